//! Finds the files beside a descriptor: its pictures, and the packages that it needs.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use quadrille_assets::{AssetError, Loader};
use quadrille_draw::{Texture, TextureId, glam::Vec2};
use quadrille_scene::Scene;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Library, Loaded};
use crate::{
    Error, Package, SpriteRotation, WarningKind,
    format::{Item, ItemData, Str},
    warning::Warnings,
};

/// What Unity adds to a descriptor's name.
const UNITY_SUFFIX: &str = "_fui";
/// The descriptor of a package that is published as a folder, for the DOM runtime.
const FOLDER_DESCRIPTOR: &str = "package.xml";

impl Package {
    /// Reads a descriptor alone, without its pictures.
    pub fn open(loader: &mut Loader, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = path.as_ref();
        Self::parse(&loader.read(file)?).map_err(|cause| Error::Parse { file: file.into(), cause })
    }
}

/// How one engine's files are named.
struct Naming<'a> {
    descriptor: &'a Path,
    /// The descriptor's name, in two parts: the package's, and the engine's ending.
    name: &'a str,
    ending: &'a str,
}

impl<'a> Naming<'a> {
    fn of(descriptor: &'a Path) -> Self {
        let file = descriptor.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let (name, ending) = file.split_at(stem.strip_suffix(UNITY_SUFFIX).unwrap_or(stem).len());
        Self { descriptor, name, ending }
    }

    fn is_folder(&self) -> bool {
        self.descriptor.ends_with(FOLDER_DESCRIPTOR)
    }

    fn picture(&self, file: &str) -> PathBuf {
        match self.is_folder() {
            true => self.descriptor.with_file_name(file),
            false => self.descriptor.with_file_name(format!("{}_{file}", self.name)),
        }
    }

    fn dependency(&self, name: &str, loader: &mut Loader) -> Result<(Package, PathBuf), String> {
        let name = plain_name(name)?;
        let folder = self.descriptor.parent().unwrap_or(Path::new(""));
        let path = match (self.is_folder(), folder.file_name()) {
            (false, _) => folder.join(format!("{name}{}", self.ending)),
            (true, Some(_)) => folder.with_file_name(name).join(FOLDER_DESCRIPTOR),
            (true, None) => folder.join("..").join(name).join(FOLDER_DESCRIPTOR),
        };
        Ok((Package::open(loader, &path).map_err(|error| error.to_string())?, path))
    }

    fn usual_rotation(&self) -> SpriteRotation {
        match self.ending.ends_with(".bytes") {
            true => SpriteRotation::CounterClockwise,
            false => SpriteRotation::Clockwise,
        }
    }
}

/// A name from a package never leads to another folder.
fn plain_name(name: &str) -> Result<&str, String> {
    match name.contains(['/', '\\', ':']) || name.trim_end_matches(['.', ' ']).is_empty() {
        true => Err(format!("`{name}` is not the name of a file")),
        false => Ok(name),
    }
}

impl Library {
    /// Adds a package that was read from `path`, and all that it needs. One that is there already
    /// stays as it is.
    pub(crate) fn load(
        &mut self,
        package: Package,
        path: &Path,
        loader: &mut Loader,
        scene: &mut Scene,
        warnings: &mut Warnings,
    ) {
        let mut waiting = vec![(package, path.to_owned())];
        let mut sought = FxHashSet::default();
        while let Some((package, path)) = waiting.pop() {
            if self.with_id(package.id()).is_some() {
                continue;
            }
            let naming = Naming::of(&path);
            for (id, name) in &package.dependencies {
                if self.with_id(id).is_some() || !sought.insert(name.clone()) {
                    continue;
                }
                match naming.dependency(name, loader) {
                    Ok(found) => waiting.push(found),
                    Err(cause) => warnings.add(
                        WarningKind::Missing,
                        package.name().to_owned(),
                        format!("the package `{name}` that it needs was not loaded: {cause}"),
                    ),
                }
            }
            let textures = load_textures(&package, &naming, loader, scene, warnings);
            let rotation = package.rotation.or_else(|| package.detect_rotation());
            let rotation = rotation.unwrap_or(naming.usual_rotation());
            self.packages.push(Arc::new(Loaded { package, rotation, textures }));
        }
    }
}

fn load_textures(
    package: &Package,
    naming: &Naming<'_>,
    loader: &mut Loader,
    scene: &mut Scene,
    warnings: &mut Warnings,
) -> FxHashMap<Str, TextureId> {
    let has_own_file = |item: &&Item| match item.data {
        ItemData::Atlas => true,
        ItemData::Image(_) => !item.file.is_empty() && !package.sprites.contains_key(&item.id),
        _ => false,
    };
    let mut by_file = FxHashMap::default();
    let mut add = |item: &Item| {
        let texture = plain_name(&item.file).and_then(|file| {
            let texture = load_texture(&naming.picture(file), item.size, loader);
            texture.map_err(|error| error.to_string())
        });
        let warn = |cause| {
            let item = format!("{}/{}", package.name, item.file);
            warnings.add(WarningKind::Missing, item, format!("not drawn: {cause}"));
        };
        texture.map(|texture| scene.add_texture(texture)).map_err(warn).ok()
    };
    let texture_of = |item: &Item| {
        let texture = by_file.entry(item.file.clone()).or_insert_with(|| add(item));
        Some((item.id.clone(), (*texture)?))
    };
    package.items.iter().filter(has_own_file).filter_map(texture_of).collect()
}

/// With its alpha from the `!a` file beside it, if there is one.
fn load_texture(path: &Path, size: Vec2, loader: &mut Loader) -> Result<Texture, AssetError> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let alpha_path = path.with_file_name(format!("{stem}!a.{extension}"));

    let mut texture = loader.texture(path)?;
    if size.min_element() > 0.0 {
        // Games shrink atlases after publishing them.
        texture = texture.with_uv_size(size);
    }
    match loader.texture(alpha_path) {
        Ok(alpha) => Ok(texture.with_alpha_texture(alpha)),
        Err(error) if error.is_not_found() => Ok(texture),
        Err(error) => Err(error),
    }
}
