//! Pictures made at run time, kept four to a texel in the pages of one array texture.
//!
//! Each label holds the entries that it draws. An entry that no label holds stays until its room
//! is needed, and the one that has been idle longest goes first.

use std::cmp::Reverse;

use etagere::{AllocId, AtlasAllocator, size2};
use quadrille_draw::{Channel, Rect, TexelFormat, Texture, TextureId, TextureRegion, Textures};
use quadrille_mesh::Patch;
use quadrille_text::Coverage;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;
use smallvec::SmallVec;

use crate::{
    FontId, TextError,
    sprite::{Reading, Sprite},
};

const DEFAULT_BUDGET: usize = 8 << 20;
/// The first of these that fits the budget is the side of a page.
const PAGE_SIDES: [u32; 5] = [1024, 512, 256, 128, 64];
/// A larger picture is cut into tiles, which pack well and leave out what is blank.
const MAX_TILE_SIDE: u32 = 256;

slotmap::new_key_type! { struct EntryId; }

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    /// `size` is the bits of the size in pixels, and `phase` the shift within a pixel.
    Glyph { font: FontId, index: u32, size: u32, phase: u8, bold: u8 },
    /// The outline of a whole label, by a hash of everything that shapes it.
    Outline(u64),
}

/// A picture, and where its top left corner lies in pixels.
pub(crate) type Raster = (Coverage, [i32; 2]);

/// What the glyph cache holds and has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GlyphCacheStatistics {
    /// The size of its texture, which grows from 0 to the budget as it fills.
    pub bytes: usize,
    /// The glyphs and outlines that it holds.
    pub entries: usize,
    /// How many it has ever made.
    pub rasterized: u64,
    /// How many it has dropped to make room.
    pub evicted: u64,
}

#[derive(Debug)]
struct Entry {
    key: Key,
    tiles: SmallVec<[Tile; 1]>,
    pixels: u64,
    holders: u32,
    last_released: u64,
}

#[derive(Clone, Copy, Debug)]
struct Tile {
    /// Counts channels across the pages.
    plane: usize,
    allocation: AllocId,
    patch: Patch,
}

pub(crate) struct GlyphCache {
    budget: usize,
    texture: TextureId,
    planes: Vec<AtlasAllocator>,
    entries: SlotMap<EntryId, Entry>,
    by_key: FxHashMap<Key, EntryId>,
    by_owner: FxHashMap<u32, Vec<EntryId>>,
    /// Lists that an owner has left, kept for their memory.
    spare_lists: Vec<Vec<EntryId>>,
    /// The pixels of the entries that have a holder.
    held: u64,
    /// Entries that were idle when last looked for, and since when; the oldest is last.
    victims: Vec<(Reverse<u64>, EntryId)>,
    clock: u64,
    has_overflowed: bool,
    stats: GlyphCacheStatistics,
}

impl GlyphCache {
    pub(crate) fn new(budget: usize) -> Self {
        Self {
            budget,
            texture: TextureId::default(),
            planes: Vec::new(),
            entries: SlotMap::default(),
            by_key: FxHashMap::default(),
            by_owner: FxHashMap::default(),
            spare_lists: Vec::new(),
            held: 0,
            victims: Vec::new(),
            clock: 0,
            has_overflowed: false,
            stats: GlyphCacheStatistics::default(),
        }
    }

    pub(crate) fn texture(&self) -> TextureId {
        self.texture
    }

    pub(crate) fn stats(&self) -> GlyphCacheStatistics {
        GlyphCacheStatistics { entries: self.entries.len(), ..self.stats }
    }

    /// Keeps an entry for `owner`, making it if need be, and returns its tiles in pixels.
    pub(crate) fn hold(
        &mut self,
        owner: u32,
        key: Key,
        reading: fn(Channel) -> Reading,
        textures: &mut Textures,
        rasterize: impl FnOnce(&Textures) -> Result<Raster, TextError>,
    ) -> Result<impl Iterator<Item = Sprite>, TextError> {
        let id = match self.by_key.get(&key) {
            Some(&id) => id,
            // Making it can take long, and the build has failed already.
            None if self.has_overflowed => return Err(self.full()),
            None => self.insert(key, &rasterize(textures)?, textures)?,
        };
        self.held += if self.entries[id].holders == 0 { self.entries[id].pixels } else { 0 };
        self.entries[id].holders += 1;
        let spare = || self.spare_lists.pop().unwrap_or_default();
        self.by_owner.entry(owner).or_insert_with(spare).push(id);
        let texture = self.texture;
        Ok(self.entries[id].tiles.iter().map(move |tile| {
            let channel = Channel::ALL[tile.plane % 4];
            Sprite::new(tile.patch, texture, (tile.plane / 4) as u8, reading(channel))
        }))
    }

    #[inline]
    pub(crate) fn release(&mut self, owner: u32) {
        let Some(held) = self.by_owner.get_mut(&owner) else { return };
        self.clock += 1;
        for id in held.drain(..) {
            let entry = &mut self.entries[id];
            entry.holders -= 1;
            entry.last_released = self.clock;
            self.held -= if entry.holders == 0 { entry.pixels } else { 0 };
        }
    }

    /// [`GlyphCache::release`] for an owner that may never hold anything again.
    #[inline]
    pub(crate) fn forget(&mut self, owner: u32) {
        if !self.by_owner.is_empty() {
            self.release(owner);
            self.spare_lists.extend(self.by_owner.remove(&owner));
        }
    }

    pub(crate) fn held(&self) -> u64 {
        self.held
    }

    #[inline]
    pub(crate) fn forget_overflow(&mut self) {
        self.has_overflowed = false;
    }

    fn page_side(&self) -> u32 {
        let fits = |side: &u32| (side * side * 4) as usize <= self.budget;
        PAGE_SIDES.into_iter().find(fits).unwrap_or(PAGE_SIDES[PAGE_SIDES.len() - 1])
    }

    /// Doubles the pages, within the budget. Returns false if that is spent.
    fn grow(&mut self, textures: &mut Textures) -> Result<bool, TextError> {
        let side = self.page_side();
        let (page_bytes, before) = ((side * side * 4) as usize, self.planes.len() / 4);
        let pages = (2 * before).min(self.budget / page_bytes).clamp(1, Texture::MAX_PAGES);
        if pages == before {
            return Ok(false);
        }
        if before == 0 {
            let texture = Texture::new([side; 2], TexelFormat::Data, vec![0; page_bytes])?;
            self.texture = textures.add(texture.with_name("glyph cache"));
        } else {
            textures.add_pages(self.texture, pages - before);
        }
        self.planes.resize(pages * 4, AtlasAllocator::new(size2(side as i32, side as i32)));
        self.stats.bytes = pages * page_bytes;
        Ok(true)
    }

    fn full(&self) -> TextError {
        TextError::CacheFull { budget: self.stats.bytes }
    }

    fn insert(
        &mut self,
        key: Key,
        raster: &Raster,
        textures: &mut Textures,
    ) -> Result<EntryId, TextError> {
        let mut tiles = SmallVec::new();
        let [width, height] = raster.0.size();
        let step = self.page_side().min(MAX_TILE_SIDE) - 2;
        let starts = |length: u32| (0..length).step_by(step as usize);
        for (x, y) in starts(height).flat_map(|y| starts(width).map(move |x| (x, y))) {
            let size = [step.min(width - x), step.min(height - y)];
            match self.store(raster, [x as i32, y as i32], size, textures) {
                Ok(tile) => tiles.extend(tile),
                Err(error) => {
                    self.free(&tiles);
                    return Err(error);
                }
            }
        }
        self.stats.rasterized += 1;
        let pixels = u64::from(width) * u64::from(height);
        let id = self.entries.insert(Entry { key, tiles, pixels, holders: 0, last_released: 0 });
        self.by_key.insert(key, id);
        Ok(id)
    }

    /// Stores part of a picture, unless it is blank. A border of one texel comes with it, so
    /// filtering finds the picture's own neighbours there.
    fn store(
        &mut self,
        (picture, corner): &Raster,
        [left, top]: [i32; 2],
        size: [u32; 2],
        textures: &mut Textures,
    ) -> Result<Option<Tile>, TextError> {
        let bordered = Coverage::from_fn(size.map(|side| side + 2), |x, y| {
            picture.level(left + x as i32 - 1, top + y as i32 - 1)
        });
        if bordered.is_blank() {
            return Ok(None);
        }
        let (plane, allocation) = self.allocate(bordered.size(), textures)?;
        let origin = allocation.rectangle.min.to_u32().to_array();
        let region = TextureRegion { page: plane as u32 / 4, origin, size: bordered.size() };
        let rows = textures.get(self.texture).into_iter().flat_map(|pages| pages.rows(region));
        let mut texels: Vec<u8> = rows.flatten().copied().collect();
        for (texel, &level) in texels.chunks_mut(4).zip(bordered.levels()) {
            texel[plane % 4] = level;
        }
        textures.update(self.texture, region, &texels)?;

        let at = |x: f32, y: f32| Rect::new(x, y, size[0] as f32, size[1] as f32);
        let rect = at(corner[0] as f32 + left as f32, corner[1] as f32 + top as f32);
        let patch = Patch::new(rect, at(origin[0] as f32 + 1.0, origin[1] as f32 + 1.0));
        Ok(Some(Tile { plane, allocation: allocation.id, patch }))
    }

    fn allocate(
        &mut self,
        size: [u32; 2],
        textures: &mut Textures,
    ) -> Result<(usize, etagere::Allocation), TextError> {
        let size = size2(size[0] as i32, size[1] as i32);
        loop {
            let mut planes = self.planes.iter_mut().enumerate();
            if let Some(found) =
                planes.find_map(|(index, plane)| Some((index, plane.allocate(size)?)))
            {
                return Ok(found);
            }
            if !self.grow(textures)? && self.evict_oldest().is_none() {
                self.has_overflowed = true;
                return Err(self.full());
            }
        }
    }

    fn evict_oldest(&mut self) -> Option<()> {
        if self.victims.is_empty() {
            let idle = self.entries.iter().filter(|(_, entry)| entry.holders == 0);
            self.victims.extend(idle.map(|(id, entry)| (Reverse(entry.last_released), id)));
            self.victims.sort_unstable();
        }
        let (Reverse(idle_since), id) = self.victims.pop()?;
        // It may have been used again since the list was made.
        if (self.entries[id].holders, self.entries[id].last_released) == (0, idle_since) {
            let entry = self.entries.remove(id)?;
            self.by_key.remove(&entry.key);
            self.free(&entry.tiles);
            self.stats.evicted += 1;
        }
        Some(())
    }

    fn free(&mut self, tiles: &[Tile]) {
        tiles.iter().for_each(|tile| self.planes[tile.plane].deallocate(tile.allocation));
    }
}

impl Default for GlyphCache {
    fn default() -> Self {
        Self::new(DEFAULT_BUDGET)
    }
}

impl std::fmt::Debug for GlyphCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.stats().fmt(f)
    }
}
