//! The loaded packages, and how a URL finds an item among them.

mod dependencies;
mod files;
mod font;
mod naming;
mod visual;

use std::{ops::Deref, path::PathBuf, sync::Arc};

use quadrille_draw::TextureId;
use quadrille_scene::{FontId, Image};
use rustc_hash::FxHashMap;

pub(crate) use font::BitmapFace;
pub(crate) use visual::{Source, Visual};

use crate::{
    Error, Package, SpriteTurn, Translation,
    format::{Item, ItemData, Str},
};

const SCHEME: &str = "ui://";
const PACKAGE_ID_LENGTH: usize = 8;

/// A package whose pictures are among the scene's textures.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub(crate) package: Package,
    descriptor: PathBuf,
    turn: SpriteTurn,
    /// By the id of an atlas or of a loose image. One that could not be read is absent.
    textures: FxHashMap<Str, TextureId>,
}

/// An item, with the package that it is in.
#[derive(Clone, Debug)]
pub(crate) struct Asset {
    pub(crate) owner: Arc<Loaded>,
    index: usize,
}

/// Tells assets apart.
type AssetKey = (Str, usize);

impl Loaded {
    /// The variant of an item for a resolution level, and its density: texels for each texel of the
    /// item. It is the item itself if there is no such variant.
    fn variant<'a>(&'a self, item: &'a Item, level: usize) -> (&'a Item, f32) {
        let slot = level.min(item.variants.len()).checked_sub(1);
        let variant = slot.and_then(|slot| self.package.item(item.variants[slot].as_ref()?));
        let variant = variant.map(|variant| (variant, variant.size.x / item.size.x));
        variant.filter(|(_, density)| density.is_normal() && *density > 0.0).unwrap_or((item, 1.0))
    }
}

impl Asset {
    /// The asset's URL: `ui://`, the package's id and the item's id.
    pub(crate) fn url(&self) -> String {
        format!("{SCHEME}{}{}", self.owner.package.id, self.id)
    }

    pub(crate) fn is_picture(&self) -> bool {
        matches!(self.data, ItemData::Image(_) | ItemData::Clip(_))
    }

    /// The asset's name for messages, as `Package/Item`.
    pub(crate) fn label(&self) -> String {
        format!("{}/{}", self.owner.package.name, self.name)
    }

    fn key(&self) -> AssetKey {
        (self.owner.package.id.clone(), self.index)
    }
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.owner, &other.owner) && self.index == other.index
    }
}

impl Deref for Asset {
    type Target = Item;

    fn deref(&self) -> &Item {
        &self.owner.package.items[self.index]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Library {
    packages: Vec<Arc<Loaded>>,
    pub(crate) branch: String,
    /// By lower-case name.
    pub(crate) families: FxHashMap<String, FontId>,
    pub(crate) default_font: Option<FontId>,
    /// Pictures of the game's own, by the URL that it gave them.
    pub(crate) images: FxHashMap<String, Image>,
    pub(crate) translation: Translation,
    /// Which variants are shown: 0 for the items themselves, 1 for `@2x`, and so on.
    pub(crate) level: usize,
    /// This cache and the next are keyed by asset and resolution level.
    faces: FxHashMap<(AssetKey, usize), Result<Arc<BitmapFace>, String>>,
    visuals: FxHashMap<(AssetKey, usize), Option<Visual>>,
}

impl Library {
    pub(crate) fn packages(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().map(|loaded| &loaded.package)
    }

    pub(crate) fn with_id(&self, id: &str) -> Option<&Arc<Loaded>> {
        self.packages.iter().find(|loaded| loaded.package.id() == id)
    }

    pub(crate) fn with_name(&self, name: &str) -> Option<&Arc<Loaded>> {
        self.packages.iter().rfind(|loaded| loaded.package.name() == name)
    }

    /// The item of this id, or its replacement in the active branch.
    pub(crate) fn item(&self, owner: &Arc<Loaded>, id: &str) -> Option<Asset> {
        Some(self.in_branch(owner, owner.package.index_of_id(id)?))
    }

    fn in_branch(&self, owner: &Arc<Loaded>, index: usize) -> Asset {
        let package = &owner.package;
        let replacement = || {
            let slot = package.branches.iter().position(|name| **name == *self.branch)?;
            package.index_of_id(package.items[index].branches.get(slot)?.as_ref()?)
        };
        Asset { owner: owner.clone(), index: replacement().unwrap_or(index) }
    }

    /// The item at `ui://Package/Name`, or at `ui://` and two ids.
    pub(crate) fn resolve(&self, url: &str) -> Option<Asset> {
        let path = url.strip_prefix(SCHEME)?;
        if let Some((package, name)) = path.split_once('/') {
            let owner = self.with_name(package)?;
            return Some(self.in_branch(owner, owner.package.index_of_name(name)?));
        }
        let (package, id) = path.split_at_checked(PACKAGE_ID_LENGTH)?;
        self.item(self.with_id(package)?, id)
    }

    /// The component that game code names, with or without `ui://`.
    pub(crate) fn component(&self, url: &str) -> Result<Asset, Error> {
        let is_component = |item: &Item| matches!(item.data, ItemData::Component(_));
        let path = url.strip_prefix(SCHEME).unwrap_or(url);
        let Some((package, name)) = path.split_once('/') else {
            let all = self.packages().flat_map(|package| {
                let exported = package.components().filter(|one| one.is_exported());
                exported.map(|one| format!("{}/{}", package.name(), one.name()))
            });
            let found = self.resolve(url).filter(|asset| is_component(asset));
            return found.ok_or_else(|| Error::not_found("the UI", "component", url, all));
        };
        let owner = self.with_name(package).ok_or_else(|| {
            Error::not_found("the UI", "package", package, self.packages().map(Package::name))
        })?;
        // An image may have the same name.
        let is_it = |item: &Item| &*item.name == name && is_component(item);
        let index = owner.package.items.iter().rposition(is_it).ok_or_else(|| {
            let mut all: Vec<_> = owner.package.components().collect();
            all.sort_by_key(|one| (!one.is_exported(), one.name()));
            Error::not_found(package, "component", name, all.iter().map(|one| one.name()))
        })?;
        Ok(self.in_branch(owner, index))
    }

    /// The component that game code names, or else the image or movie clip of that name.
    pub(crate) fn component_or_picture(&self, url: &str) -> Result<Asset, Error> {
        let picture = || {
            self.resolve(&format!("{SCHEME}{}", url.strip_prefix(SCHEME).unwrap_or(url)))
                .filter(Asset::is_picture)
        };
        self.component(url).or_else(|error| picture().ok_or(error))
    }

    /// Whether any package would show other pictures at another level.
    pub(crate) fn has_variants(&self) -> bool {
        self.packages().flat_map(|package| &package.items).any(|item| !item.variants.is_empty())
    }

    /// The font for a family, or for the first known one of several between commas.
    pub(crate) fn family(&self, names: &str) -> Option<FontId> {
        names.split(',').find_map(|name| self.families.get(&name.trim().to_lowercase())).copied()
    }
}

/// Whether a string names an item of some package, rather than a family or a file.
pub(crate) fn is_url(text: &str) -> bool {
    text.starts_with(SCHEME)
}
