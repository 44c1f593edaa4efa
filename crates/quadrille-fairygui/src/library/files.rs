//! Loads and unloads packages, with the pictures beside their descriptors.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use quadrille_assets::{
    AssetError, Loader,
    internal::{Budget, BudgetedLoad, PictureFile},
};
use quadrille_draw::{Texture, TextureId, glam::Vec2};
use quadrille_scene::Scene;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Asset, Library, Loaded,
    dependencies::Search,
    naming::{Naming, plain_name},
};
use crate::{
    Error, Package, WarningKind,
    format::{Item, ItemData, Str},
    warning::Warnings,
};

impl Package {
    /// Reads a descriptor alone, without its pictures.
    pub fn open(loader: &mut Loader, path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = path.as_ref();
        let bytes = loader.read_at_most(file, Self::MAX_FILE_BYTES)?;
        Self::parse(&bytes).map_err(|cause| Error::Parse { file: file.into(), cause })
    }
}

impl Library {
    /// Adds a package and its dependencies. A package that is already loaded stays as it is. If
    /// together they pass the loader's limit, none is added.
    pub(crate) fn load(
        &mut self,
        first: (Package, PathBuf),
        search_path: &[PathBuf],
        loader: &mut Loader,
        scene: &mut Scene,
        warnings: &mut Warnings,
    ) -> Result<(), AssetError> {
        let mut opened = Vec::new();
        let mut budget = Budget::default();
        let known = self.packages().map(|known| known.id.clone()).collect();
        for (package, path) in
            Search::new(loader, &mut budget, search_path).gather(first, known, warnings)?
        {
            let pictures = open_pictures(&package, &Naming::of(&path), loader, &mut budget)?;
            opened.push((package, pictures, path));
        }
        for (package, pictures, descriptor) in opened {
            let textures = add_textures(&package, pictures, scene, warnings);
            let turn = package.turn.or_else(|| package.detect_turn());
            let turn = turn.unwrap_or(Naming::of(&descriptor).usual_turn());
            self.packages.push(Arc::new(Loaded { package, descriptor, turn, textures }));
        }
        Ok(())
    }

    /// Takes a package's textures and fonts out of the scene.
    pub(crate) fn unload(&mut self, package: &Arc<Loaded>, scene: &mut Scene) {
        self.packages.retain(|other| !Arc::ptr_eq(other, package));
        self.visuals.retain(|(key, _), _| key.0 != package.package.id);
        for (_, face) in self.faces.extract_if(|(key, _), _| key.0 == package.package.id) {
            if let Ok(face) = face {
                face.remove_from(scene);
            }
        }
        for &texture in package.textures.values() {
            _ = scene.remove_texture(texture);
        }
    }
}

impl Asset {
    /// The path of a sound's or a skeleton's file.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        let naming = Naming::of(&self.owner.descriptor);
        let file = plain_name(&self.file).ok()?;
        Some(if matches!(self.data, ItemData::Skeleton { .. }) {
            naming.folder().join(file)
        } else {
            naming.file(file)
        })
    }
}

/// A file's name, and its picture or why it has none.
type Pictures = Vec<(Str, Result<OpenPicture, String>)>;

struct OpenPicture {
    color: PictureFile,
    alpha: Option<PictureFile>,
    /// The size that the picture was published at.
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
    let mut pictures = Vec::new();
    let mut files = FxHashSet::default();
    for item in items_with_files(package).filter(|item| files.insert(&item.file)) {
        let path = plain_name(&item.file).map(|file| naming.file(file));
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
    /// Opens a picture, and the `!a` file beside it that holds its alpha, if there is one.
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
