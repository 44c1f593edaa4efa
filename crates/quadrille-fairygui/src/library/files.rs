//! Finds the files beside a descriptor: its pictures, and the packages that it needs.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use quadrille_assets::{AssetError, Budget, Loader, PictureFile};
use quadrille_draw::{Texture, TextureId, glam::Vec2};
use quadrille_scene::Scene;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Library, Loaded};
use crate::{
    Error, Package, SpriteTurn, WarningKind,
    format::{Item, ItemData, Str},
    warning::Warnings,
};

/// What Unity adds to a descriptor's name.
const UNITY_SUFFIX: &str = "_fui";
/// The descriptor of a package that is published as a folder, for the DOM runtime.
const FOLDER_DESCRIPTOR: &str = "package.xml";
/// About how much memory a byte of a descriptor takes, once it is parsed.
const PARSED_BYTES: u64 = 16;

impl Package {
    /// Reads a descriptor alone, without its pictures.
    pub fn open(loader: &mut Loader, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = path.as_ref();
        let bytes = loader.read_at_most(file, Self::MAX_FILE_BYTES)?;
        Self::parse(&bytes).map_err(|cause| Error::Parse { file: file.into(), cause })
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

    fn usual_turn(&self) -> SpriteTurn {
        match self.ending.ends_with(".bytes") {
            true => SpriteTurn::CounterClockwise,
            false => SpriteTurn::Clockwise,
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
    /// stays as it is. If they are past the limit, none is added.
    pub(crate) fn load(
        &mut self,
        package: Package,
        path: &Path,
        loader: &mut Loader,
        scene: &mut Scene,
        warnings: &mut Warnings,
    ) -> Result<(), AssetError> {
        let (mut opened, mut budget) = (Vec::new(), Budget::default());
        for (package, path) in
            self.with_dependencies(package, path, loader, &mut budget, warnings)?
        {
            let naming = Naming::of(&path);
            let pictures = open_pictures(&package, &naming, loader, &mut budget)?;
            opened.push((package, pictures, naming.usual_turn()));
        }
        for (package, pictures, usual_turn) in opened {
            let textures = add_textures(&package, pictures, scene, warnings);
            let turn = package.turn.or_else(|| package.detect_turn());
            let turn = turn.unwrap_or(usual_turn);
            self.packages.push(Arc::new(Loaded { package, turn, textures }));
        }
        Ok(())
    }

    /// Those that are not loaded yet, each with its path.
    fn with_dependencies(
        &self,
        package: Package,
        path: &Path,
        loader: &mut Loader,
        budget: &mut Budget,
        warnings: &mut Warnings,
    ) -> Result<Vec<(Package, PathBuf)>, AssetError> {
        let (mut waiting, mut found) = (vec![(package, path.to_owned())], Vec::new());
        let mut ids: FxHashSet<_> = self.packages().map(|known| known.id.clone()).collect();
        let mut sought = FxHashSet::default();
        while let Some((package, path)) = waiting.pop() {
            if !ids.insert(package.id.clone()) {
                continue;
            }
            for (id, name) in &package.dependencies {
                if ids.contains(id) || !sought.insert(name.clone()) {
                    continue;
                }
                match Naming::of(&path).dependency(name, loader) {
                    Ok((needed, path)) => {
                        budget.charge(&path, PARSED_BYTES * needed.bytes as u64)?;
                        waiting.push((needed, path));
                    }
                    Err(cause) => warnings.add(
                        WarningKind::Missing,
                        package.name().to_owned(),
                        format!("the package `{name}` that it needs was not loaded: {cause}"),
                    ),
                }
            }
            found.push((package, path));
        }
        Ok(found)
    }
}

/// A file's name, and its picture or why it has none.
type Pictures = Vec<(Str, Result<OpenPicture, String>)>;

struct OpenPicture {
    color: PictureFile,
    alpha: Option<PictureFile>,
    /// As it was published.
    size: Vec2,
}

fn items_with_files(package: &Package) -> impl Iterator<Item = &Item> {
    package.items.iter().filter(|item| match item.data {
        ItemData::Atlas => true,
        ItemData::Image(_) => !item.file.is_empty() && !package.sprites.contains_key(&item.id),
        _ => false,
    })
}

fn open_pictures(
    package: &Package,
    naming: &Naming<'_>,
    loader: &mut Loader,
    budget: &mut Budget,
) -> Result<Pictures, AssetError> {
    let (mut pictures, mut files) = (Vec::new(), FxHashSet::default());
    for item in items_with_files(package).filter(|item| files.insert(&item.file)) {
        let path = plain_name(&item.file).map(|file| naming.picture(file));
        let picture = match path.map(|path| OpenPicture::new(&path, item.size, loader, budget)) {
            Ok(Err(error)) if budget.is_exceeded() => return Err(error),
            Ok(picture) => picture.map_err(|error| error.to_string()),
            Err(cause) => Err(cause),
        };
        pictures.push((item.file.clone(), picture));
    }
    Ok(pictures)
}

/// Returns the texture of each item that has a file of its own, by the item's id.
fn add_textures(
    package: &Package,
    pictures: Pictures,
    scene: &mut Scene,
    warnings: &mut Warnings,
) -> FxHashMap<Str, TextureId> {
    let mut by_file = FxHashMap::default();
    for (file, picture) in pictures {
        match picture.and_then(|picture| picture.decode().map_err(|error| error.to_string())) {
            Ok(texture) => _ = by_file.insert(file, scene.add_texture(texture)),
            Err(cause) => {
                let item = format!("{}/{file}", package.name);
                warnings.add(WarningKind::Missing, item, format!("not drawn: {cause}"));
            }
        }
    }
    let texture_of = |item: &Item| Some((item.id.clone(), *by_file.get(&item.file)?));
    items_with_files(package).filter_map(texture_of).collect()
}

impl OpenPicture {
    /// With its alpha from the `!a` file beside it, if there is one.
    fn new(
        path: &Path,
        size: Vec2,
        loader: &mut Loader,
        budget: &mut Budget,
    ) -> Result<Self, AssetError> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let color = loader.open_picture(path, budget)?;
        let alpha = match loader
            .open_picture(&path.with_file_name(format!("{stem}!a.{extension}")), budget)
        {
            Err(error) if error.is_not_found() => None,
            other => Some(other?),
        };
        Ok(Self { color, alpha, size })
    }

    fn decode(self) -> Result<Texture, AssetError> {
        let mut texture = self.color.decode()?;
        if self.size.min_element() > 0.0 {
            // Games shrink atlases after publishing them.
            texture = texture.with_uv_size(self.size);
        }
        Ok(match self.alpha {
            Some(alpha) => texture.with_alpha_texture(alpha.decode()?),
            None => texture,
        })
    }
}
