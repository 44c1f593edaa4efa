//! The pictures in the cache. One that no label holds stays until its room is needed, and the one
//! that has been idle longest goes first.

use std::cmp::Reverse;

use quadrille_draw::{Rect, Textures};
use quadrille_mesh::Patch;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;
use smallvec::SmallVec;

use super::{
    GlyphCacheStatistics, Key, Raster,
    atlas::{Atlas, Spot},
};
use crate::sprite::Sprite;

/// Up to this size, the texture grows in preference to evicting an idle picture.
const FREELY_GROWN_BYTES: usize = 8 << 20;

slotmap::new_key_type! { pub(super) struct EntryId; }

struct Entry {
    key: Key,
    /// In pixels.
    tiles: SmallVec<[(Sprite, Spot); 1]>,
    pixels: u64,
    holders: u32,
    last_released: u64,
}

pub(super) struct Store {
    pub(super) atlas: Atlas,
    /// Whether colour pictures may come.
    pub(super) expects_color: bool,
    entries: SlotMap<EntryId, Entry>,
    by_key: FxHashMap<Key, EntryId>,
    /// The pixels of the entries that have a holder.
    pub(super) held: u64,
    /// Entries that were idle when last looked for, and since when; the oldest is last.
    eviction_queue: Vec<(Reverse<u64>, EntryId)>,
    clock: u64,
    rasterized: u64,
    evicted: u64,
}

impl Store {
    pub(super) fn new(budget: usize) -> Self {
        Self {
            atlas: Atlas::new(budget),
            expects_color: false,
            entries: SlotMap::default(),
            by_key: FxHashMap::default(),
            held: 0,
            eviction_queue: Vec::new(),
            clock: 0,
            rasterized: 0,
            evicted: 0,
        }
    }

    pub(super) fn statistics(&self) -> GlyphCacheStatistics {
        let bytes = self.atlas.bytes();
        let entries = self.entries.len();
        GlyphCacheStatistics { bytes, entries, rasterized: self.rasterized, evicted: self.evicted }
    }

    #[inline]
    pub(super) fn find(&self, key: &Key) -> Option<EntryId> {
        self.by_key.get(key).copied()
    }

    pub(super) fn contains(&self, id: EntryId) -> bool {
        self.entries.contains_key(id)
    }

    /// Keeps an entry until it is released, and returns its tiles.
    #[inline]
    pub(super) fn hold(&mut self, id: EntryId) -> impl Iterator<Item = &Sprite> {
        let entry = &mut self.entries[id];
        if entry.holders == 0 {
            self.held += entry.pixels;
        }
        entry.holders += 1;
        entry.tiles.iter().map(|(sprite, _)| sprite)
    }

    #[inline]
    pub(super) fn release(&mut self, ids: &[EntryId]) {
        self.clock += 1;
        for &id in ids {
            let entry = &mut self.entries[id];
            entry.holders -= 1;
            entry.last_released = self.clock;
            if entry.holders == 0 {
                self.held -= entry.pixels;
            }
        }
    }

    /// Stores a picture, unless those that are held leave no room for it.
    pub(super) fn insert(
        &mut self,
        key: Key,
        raster: &Raster,
        textures: &mut Textures,
    ) -> Option<EntryId> {
        self.rasterized += 1;
        let Raster { pixels, corner } = raster;
        let mut tiles = SmallVec::<[(Sprite, Spot); 1]>::new();
        let [width, height] = pixels.size();
        let step = self.atlas.tile_side() - 2;
        let mut area = 0;
        let starts = |length: u32| (0..length).step_by(step as usize);
        for (x, y) in starts(height).flat_map(|y| starts(width).map(move |x| (x, y))) {
            // A border of one texel comes along, so filtering finds the picture's own neighbours.
            let size = [step.min(width - x), step.min(height - y)];
            let bordered = size.map(|side| side + 2);
            let Some(bytes) = pixels.cut([x as i32 - 1, y as i32 - 1], bordered) else { continue };
            let Some(spot) = self.make_room(bordered, pixels.channels(), textures) else {
                tiles.iter().for_each(|&(_, spot)| self.atlas.free(spot));
                return None;
            };
            self.atlas.write(spot, bordered, &bytes, textures);
            area += bytes.len() as u64;

            let at = |x: f32, y: f32| Rect::new(x, y, size[0] as f32, size[1] as f32);
            let rect = at(corner[0] as f32 + x as f32, corner[1] as f32 + y as f32);
            let patch =
                Patch::new(rect, at(spot.origin[0] as f32 + 1.0, spot.origin[1] as f32 + 1.0));
            tiles.push((
                Sprite::new(patch, self.atlas.texture, spot.page(), pixels.reading(spot.plane)),
                spot,
            ));
        }
        let id =
            self.entries.insert(Entry { key, tiles, pixels: area, holders: 0, last_released: 0 });
        self.by_key.insert(key, id);
        Some(id)
    }

    fn make_room(
        &mut self,
        size: [u32; 2],
        channels: usize,
        textures: &mut Textures,
    ) -> Option<Spot> {
        loop {
            if let Some(spot) = self.atlas.allocate(size, channels, self.expects_color) {
                return Some(spot);
            }
            let bytes = self.atlas.bytes();
            let is_tight = bytes < FREELY_GROWN_BYTES || self.held > bytes as u64 / 2;
            if is_tight && self.atlas.grow(textures) {
                continue;
            }
            while let Some(evicted) = self.evict_oldest() {
                let mut freed = evicted.tiles.iter().map(|&(_, spot)| spot);
                if let Some(spot) =
                    freed.find_map(|spot| self.atlas.allocate_again(spot, size, channels))
                {
                    return Some(spot);
                }
            }
            if !self.atlas.grow(textures) {
                return None;
            }
        }
    }

    pub(super) fn evict_idle(&mut self) {
        while self.evict_oldest().is_some() {}
    }

    fn evict_oldest(&mut self) -> Option<Entry> {
        loop {
            if self.eviction_queue.is_empty() {
                let idle = self.entries.iter().filter(|(_, entry)| entry.holders == 0);
                self.eviction_queue
                    .extend(idle.map(|(id, entry)| (Reverse(entry.last_released), id)));
                self.eviction_queue.sort_unstable();
            }
            let (Reverse(idle_since), id) = self.eviction_queue.pop()?;
            // It may have been used again since the list was made.
            if (self.entries[id].holders, self.entries[id].last_released) == (0, idle_since) {
                let entry = self.entries.remove(id)?;
                self.by_key.remove(&entry.key);
                entry.tiles.iter().for_each(|&(_, spot)| self.atlas.free(spot));
                self.evicted += 1;
                return Some(entry);
            }
        }
    }
}
