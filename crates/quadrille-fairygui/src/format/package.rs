//! The container: a header, a string table, and the lists of items and sprites.

use std::sync::Arc;

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use rustc_hash::FxHashMap;

use super::{
    Child, Component, HitBitmap, Item, ItemData, ObjectKind, ParseError, Sprite, SpriteTurn, Str,
    cursor::{Cursor, Result, Strings},
};

const MAGIC: &[u8] = b"FGUI";
const RESERVED_BYTES: usize = 20;
const LATEST_VERSION: i32 = 7;
/// A reference to a string has 16 bits.
const MAX_STRINGS: usize = 1 << 16;

/// A published package's descriptor, without its pictures.
#[derive(Clone, Debug)]
pub struct Package {
    pub(crate) id: Str,
    pub(crate) name: Str,
    version: u32,
    /// The descriptor's length, inflated.
    pub(crate) bytes: usize,
    /// The id and name of each package that it takes items from.
    pub(crate) dependencies: Vec<(Str, Str)>,
    /// Every `ui://` URL among its strings.
    pub(crate) urls: Vec<Str>,
    pub(crate) branches: Vec<Str>,
    pub(crate) items: Vec<Item>,
    pub(crate) sprites: FxHashMap<Str, Sprite>,
    pub(crate) hit_bitmaps: FxHashMap<Str, Arc<HitBitmap>>,
    by_id: FxHashMap<Str, usize>,
    by_name: FxHashMap<Str, usize>,
    /// Set by the caller, in place of what the sprites suggest.
    pub(crate) turn: Option<SpriteTurn>,
}

impl Package {
    /// The most bytes that a descriptor may have, or inflate to.
    pub const MAX_FILE_BYTES: usize = 16 << 20;
    /// The most bytes that a descriptor's strings may have, counting each as often as it is used.
    pub const MAX_STRING_BYTES: usize = 64 << 20;

    /// Whether a file's bytes begin as a descriptor's do. The file's name is no guide, since each
    /// engine names descriptors in its own way.
    pub fn is_descriptor(file: &[u8]) -> bool {
        file.starts_with(MAGIC)
    }

    /// Reads a descriptor of version 1 to 7, compressed or not, and checks all of it.
    pub fn parse(file: &[u8]) -> Result<Self> {
        if !Self::is_descriptor(file) {
            return Err(ParseError::new(
                "this is not a FairyGUI package in the binary format, which begins with `FGUI`; \
                 one in the older XML or zip format must be published again as binary",
            ));
        }
        let no_strings = Strings::default();
        let mut header = Cursor::new(file, &no_strings, 0);
        header.take(MAGIC.len())?;
        let version = header.i32()?;
        if !(1..=LATEST_VERSION).contains(&version) {
            let message = format!("format version {version} is not from 1 to {LATEST_VERSION}");
            return Err(ParseError::new(message));
        }
        let is_compressed = header.bool()?;
        let id = header.inline_string()?;
        let name = header.inline_string()?;
        header.take(RESERVED_BYTES)?;
        if file.len() > Self::MAX_FILE_BYTES {
            return Err(too_large());
        }
        let inflated = is_compressed.then(|| inflate(header.rest())).transpose()?;
        let body = inflated.as_deref().unwrap_or(header.rest());
        Self::read_body(id, name, version as u32, body)
    }

    /// The id in a descriptor's header.
    pub(crate) fn id_in(file: &[u8]) -> Option<Str> {
        let no_strings = Strings::default();
        let mut header = Cursor::new(file.strip_prefix(MAGIC)?, &no_strings, 0);
        let _version = header.i32().ok()?;
        let _is_compressed = header.bool().ok()?;
        header.inline_string().ok()
    }

    fn read_body(id: Str, name: Str, version: u32, body: &[u8]) -> Result<Self> {
        let strings = read_strings(body).map_err(|error| error.within("the string table"))?;
        let blocks = Cursor::new(body, &strings, version).blocks()?;

        let mut head = blocks.require(0)?;
        head.enter(0, &id);
        let mut dependencies = head.list(|at| Ok((at.string()?, at.string()?)))?;
        dependencies.retain(|(other, _)| *other != id);
        let branches = head.since(2, |at| at.list(Cursor::string))?;
        let items = blocks
            .require(1)?
            .list(|at| Item::read(&mut at.long_record()?, !branches.is_empty()))?;
        let sprites = blocks.or_default(2, |at| at.records(Sprite::read));
        let sprites = sprites.map_err(|error| error.within("the sprites"))?;
        let bitmaps = blocks.or_default(3, |at| at.list(|at| HitBitmap::read(at.long_record()?)));
        let bitmaps = bitmaps.map_err(|error| error.within("the hit-test data"))?;

        let mut by_id = FxHashMap::default();
        let mut by_name = FxHashMap::default();
        for (index, item) in items.iter().enumerate() {
            by_id.insert(item.id.clone(), index);
            by_name.insert(item.name.clone(), index);
            // Without a list of branches, the one id that an item gives is another name for it.
            if branches.is_empty()
                && let Some(Some(alias)) = item.branches.first()
            {
                by_id.insert(alias.clone(), index);
            }
        }
        Ok(Self {
            id,
            name,
            version,
            bytes: body.len(),
            dependencies,
            urls: strings.urls(),
            branches,
            items,
            sprites: sprites.into_iter().collect(),
            hit_bitmaps: bitmaps.into_iter().collect(),
            by_id,
            by_name,
            turn: None,
        })
    }

    /// Sets which way the turned sprites lie in the atlases. This is needed only where their sizes
    /// do not show it.
    #[must_use]
    pub fn with_sprite_turn(self, turn: SpriteTurn) -> Self {
        Self { turn: Some(turn), ..self }
    }

    /// The package's id: the eight characters that follow `ui://` in the URLs of its items.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The package's name in the editor.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The version of the format.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// How many items the package has, of every kind: images, atlases, fonts, sounds and
    /// components.
    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    /// The names of the other packages that this one takes items from.
    pub fn dependencies(&self) -> impl Iterator<Item = &str> {
        self.dependencies.iter().map(|(_, name)| &**name)
    }

    /// The names of the package's branches, such as one for each language.
    pub fn branches(&self) -> impl Iterator<Item = &str> {
        self.branches.iter().map(|name| &**name)
    }

    /// The package's components, in stored order. If several share a name, that name finds the
    /// last.
    pub fn components(&self) -> impl Iterator<Item = ComponentInfo<'_>> {
        self.items.iter().filter_map(|item| match &item.data {
            ItemData::Component(component) => {
                Some(ComponentInfo { package: self, item, component })
            }
            _ => None,
        })
    }

    pub(crate) fn index_of_id(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub(crate) fn index_of_name(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn item(&self, id: &str) -> Option<&Item> {
        self.items.get(self.index_of_id(id)?)
    }

    /// The item that a child is an instance of, if it is in this package.
    pub(super) fn source_of(&self, child: &Child) -> Option<&Item> {
        self.item(child.source.as_ref().filter(|_| child.package.is_none())?)
    }

    /// A child's kind. For an instance, only its source component says whether it is a button, a
    /// label and so on.
    pub(super) fn kind_of(&self, child: &Child) -> ObjectKind {
        match self.source_of(child).map(|item| &item.data) {
            Some(ItemData::Component(component)) => component.extension.kind(),
            _ => child.kind,
        }
    }
}

/// A component, as its package describes it.
#[derive(Clone, Copy, Debug)]
pub struct ComponentInfo<'a> {
    package: &'a Package,
    item: &'a Item,
    component: &'a Component,
}

impl<'a> ComponentInfo<'a> {
    /// The component's name, which is `branch/name` if it belongs to a branch.
    pub fn name(self) -> &'a str {
        &self.item.name
    }

    /// The component's id, which follows the package's id in its URL.
    pub fn id(self) -> &'a str {
        &self.item.id
    }

    /// Whether this is a plain component, a button, a label and so on.
    pub fn kind(self) -> ObjectKind {
        self.component.extension.kind()
    }

    /// The width and height that the component was designed at.
    pub fn size(self) -> [u32; 2] {
        self.component.size.to_array().map(|side| side as u32)
    }

    /// Whether the designer marked the component for use by code. Unmarked ones can be created too.
    pub fn is_exported(self) -> bool {
        self.item.is_exported
    }

    /// The name and kind of each direct child, the lowest first. An instance from another package
    /// counts as a plain component.
    pub fn children(self) -> impl ExactSizeIterator<Item = (&'a str, ObjectKind)> {
        self.component.children.iter().map(move |child| (&*child.name, self.package.kind_of(child)))
    }

    /// The names of the component's transitions.
    pub fn transitions(self) -> impl Iterator<Item = &'a str> {
        self.component.transitions.iter().map(|transition| &*transition.name)
    }

    /// The name of each controller, with the names of its pages. A page's name may be empty.
    pub fn controllers(self) -> impl Iterator<Item = (&'a str, Vec<&'a str>)> {
        self.component.controllers.iter().map(|controller| {
            (&*controller.name, controller.pages.iter().map(|page| &*page.name).collect())
        })
    }
}

fn too_large() -> ParseError {
    let limit = Package::MAX_FILE_BYTES >> 20;
    ParseError::new(format!("the descriptor is larger than the limit of {limit} MiB"))
}

fn inflate(stream: &[u8]) -> Result<Vec<u8>> {
    decompress_to_vec_with_limit(stream, Package::MAX_FILE_BYTES).map_err(|error| {
        match error.status {
            TINFLStatus::HasMoreOutput => too_large(),
            _ => ParseError::new("the compressed data is cut or corrupt"),
        }
    })
}

fn read_strings(body: &[u8]) -> Result<Strings> {
    let no_strings = Strings::default();
    let blocks = Cursor::new(body, &no_strings, 0).blocks()?;
    let mut table = blocks.require(4)?;
    let count = table.count()?.min(MAX_STRINGS);
    let mut strings = table.repeat(count, Cursor::inline_string)?;
    if let Some(mut long) = blocks.get(5) {
        for _ in 0..long.count()?.min(MAX_STRINGS) {
            let index = usize::from(long.u16()?);
            let length = long.count()?;
            let stray = || long.fault(format!("string {index} is not among the {count} stored"));
            let slot = strings.get_mut(index).ok_or_else(stray)?;
            *slot = long.utf8(length)?;
        }
    }
    Ok(strings.into())
}
