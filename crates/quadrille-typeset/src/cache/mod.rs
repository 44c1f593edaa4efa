//! Pictures made at run time, and the labels that hold them.
//!
//! A label that is seen *holds* the pictures that it draws, and those are never evicted. One that
//! has left the view *rests*: it remembers its pictures, but they may be evicted.
//!
//! When the labels in view need more than the budget, some find no room for their pictures.
//! [`GlyphCache::rebalance`] then halves the *share*, which is the most pixels that any one label
//! may take, until all fit. So the labels that take most get coarser, and a small one beside them
//! stays sharp. The share is unlimited again once a quarter of what was held has been released.

mod atlas;
mod raster;
mod store;

use quadrille_draw::{Color, TextureId, Textures};
use rustc_hash::FxHashMap;

use crate::{FontId, sprite::Sprite};
pub(crate) use raster::{Pixels, Raster};
use store::{EntryId, Store};

pub(crate) const DEFAULT_BUDGET: usize = 64 << 20;
/// The smallest share, in pixels. With less, a label would hardly have room for one glyph.
const LEAST_SHARE: f32 = 64.0;
/// A cache that overflows while under an eighth of it is held is fragmented, not full. It is then
/// emptied and filled again.
const FRAGMENTED_BELOW: u64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Glyph(GlyphKey),
    /// The outline of a glyph, with the bits of its width in pixels, and whether the glyph leans.
    Outline(GlyphKey, u32, bool),
    /// A tile of several outlines, by a hash of those and their places.
    Merged(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub(crate) font: FontId,
    pub(crate) index: u32,
    /// The bits of the size in pixels.
    pub(crate) size: u32,
    /// The shift within a pixel, across and down.
    pub(crate) phase: (u8, u8),
    /// How many pixels thicker the strokes are.
    pub(crate) bold: u8,
    /// The text's colour, opaque, for a colour glyph that has layers in it. White for any other.
    pub(crate) foreground: Color,
}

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

/// What one label has of the cache.
#[derive(Default)]
struct Holder {
    entries: Vec<EntryId>,
    /// The most pixels that those come to.
    demand: f32,
    is_resting: bool,
    lacks_room: bool,
    /// Whether it would look better with a larger share.
    is_limited_by_share: bool,
}

pub(crate) struct GlyphCache {
    store: Store,
    holders: FxHashMap<u32, Holder>,
    /// The empty lists of removed holders, kept so that new holders do not allocate.
    spare_lists: Vec<Vec<EntryId>>,
    /// The holder for the label that is being meshed.
    current: Holder,
    /// How many pictures may still be made, while they are made ahead of need.
    pub(crate) allowance: Option<u32>,
    share: f32,
    /// What was held once the share had settled.
    held_when_settled: Option<u64>,
    has_overflowed: bool,
    /// Whether the labels that lacked room have had a second try at the present share.
    has_retried: bool,
    /// Whether the last step emptied the cache.
    was_emptied: bool,
}

impl GlyphCache {
    pub(crate) fn new(budget: usize) -> Self {
        Self {
            store: Store::new(budget),
            holders: FxHashMap::default(),
            spare_lists: Vec::new(),
            current: Holder::default(),
            allowance: None,
            share: f32::INFINITY,
            held_when_settled: None,
            has_overflowed: false,
            has_retried: false,
            was_emptied: false,
        }
    }

    pub(crate) fn texture(&self) -> TextureId {
        self.store.atlas.texture
    }

    pub(crate) fn statistics(&self) -> GlyphCacheStatistics {
        self.store.statistics()
    }

    /// The most bytes that the texture may come to.
    pub(crate) fn limit(&self) -> usize {
        self.store.atlas.limit()
    }

    /// The most pixels that a label may take.
    pub(crate) fn share(&self) -> f32 {
        self.share
    }

    /// Keeps a picture for the label that is being meshed, making it if need be, and appends its
    /// tiles in pixels. If there is no room, it appends nothing.
    #[inline]
    pub(crate) fn hold(
        &mut self,
        key: Key,
        textures: &mut Textures,
        tiles: &mut Vec<Sprite>,
        make: impl FnOnce(&Textures) -> Raster,
    ) {
        if let Some(id) = self.store.find(&key).or_else(|| self.insert(key, textures, make)) {
            self.current.entries.push(id);
            tiles.extend(self.store.hold(id));
        }
    }

    #[cold]
    fn insert(
        &mut self,
        key: Key,
        textures: &mut Textures,
        make: impl FnOnce(&Textures) -> Raster,
    ) -> Option<EntryId> {
        if let Some(allowance) = &mut self.allowance {
            *allowance = allowance.checked_sub(1)?;
            return self.store.insert(key, &make(textures), textures);
        }
        // After an overflow the label will be meshed again anyway, so no time is spent on a picture
        // that may not fit.
        let raster = (!self.has_overflowed).then(|| make(textures));
        let id = raster.and_then(|raster| self.store.insert(key, &raster, textures));
        self.has_overflowed |= id.is_none();
        self.current.lacks_room |= id.is_none();
        id
    }

    /// A number for the picture that was held last, which no other ever has.
    #[inline]
    pub(crate) fn latest_entry(&self) -> Option<u64> {
        self.current.entries.last().map(|id| slotmap::Key::data(id).as_ffi())
    }

    pub(crate) fn expect_color(&mut self, expects_color: bool) {
        self.store.expects_color = expects_color;
    }

    /// Gives what was held since the last call to `owner`, which holds nothing else.
    pub(crate) fn assign(&mut self, owner: u32, demand: f32, is_limited_by_share: bool) {
        if self.current.entries.is_empty() && !self.current.lacks_room {
            return;
        }
        self.current.demand = demand;
        self.current.is_limited_by_share = is_limited_by_share;
        let spare =
            || Holder { entries: self.spare_lists.pop().unwrap_or_default(), ..Holder::default() };
        std::mem::swap(self.holders.entry(owner).or_insert_with(spare), &mut self.current);
    }

    /// Lets go of what was held since the last [`GlyphCache::assign`].
    pub(crate) fn discard(&mut self) {
        self.current.clear(&mut self.store);
    }

    /// Lets go of what `owner` holds, before it is meshed again.
    #[inline]
    pub(crate) fn release(&mut self, owner: u32) {
        if let Some(holder) = self.holders.get_mut(&owner) {
            holder.clear(&mut self.store);
        }
    }

    /// [`GlyphCache::release`] for an owner that may never hold anything again.
    #[inline]
    pub(crate) fn forget(&mut self, owner: u32) {
        if !self.holders.is_empty()
            && let Some(mut holder) = self.holders.remove(&owner)
        {
            holder.clear(&mut self.store);
            self.spare_lists.push(holder.entries);
        }
    }

    /// Whether some pictures of a label found no room. It may then seem out of view only because
    /// those glyphs are missing.
    #[inline]
    pub(crate) fn lacks_room(&self, owner: u32) -> bool {
        self.needs_rebalancing() && self.holders.get(&owner).is_some_and(|holder| holder.lacks_room)
    }

    #[inline]
    pub(crate) fn rest(&mut self, owner: u32) {
        let is_awake = |holder: &&mut Holder| !(holder.is_resting || holder.lacks_room);
        if let Some(holder) = self.holders.get_mut(&owner).filter(is_awake) {
            self.store.release(&holder.entries);
            holder.is_resting = true;
        }
    }

    /// Ends a rest. Returns false if the label has to be meshed again.
    pub(crate) fn wake(&mut self, owner: u32) -> bool {
        let Some(holder) = self.holders.get_mut(&owner).filter(|holder| holder.is_resting) else {
            return true;
        };
        let is_whole = !(holder.is_limited_by_share || holder.demand > self.share)
            && holder.entries.iter().all(|&id| self.store.contains(id));
        if is_whole {
            for &id in &holder.entries {
                // The label's mesh already has the tiles.
                _ = self.store.hold(id);
            }
            holder.is_resting = false;
        }
        is_whole
    }

    /// Whether [`GlyphCache::rebalance`] has anything to look at.
    #[inline]
    pub(crate) fn needs_rebalancing(&self) -> bool {
        self.has_overflowed || self.has_retried || self.share.is_finite()
    }

    /// Takes one step towards a share at which all labels fit. Appends those to mesh again, which
    /// then hold nothing. Returns false once the share has settled.
    pub(crate) fn rebalance(&mut self, stale: &mut Vec<u32>) -> bool {
        let has_overflowed = std::mem::take(&mut self.has_overflowed);
        let has_retried = std::mem::replace(&mut self.has_retried, has_overflowed);
        let was_emptied = std::mem::take(&mut self.was_emptied);
        let is_fragmented = self.store.held * FRAGMENTED_BELOW < self.limit() as u64;
        let awake = self.holders.values().filter(|holder| !holder.is_resting);
        let is_lifted = match (has_overflowed, has_retried) {
            // Labels that left the view later in the same frame may have made room.
            (true, false) => false,
            (true, true) if is_fragmented && !was_emptied => {
                self.was_emptied = true;
                false
            }
            (true, true) if self.share > LEAST_SHARE => {
                let largest = awake.map(|holder| holder.demand).fold(0.0, f32::max);
                self.share = largest.min(self.share) / 2.0;
                self.held_when_settled = None;
                false
            }
            _ => {
                self.has_retried = false;
                let settled = *self.held_when_settled.get_or_insert(self.store.held);
                if self.share.is_infinite() || self.store.held * 4 >= settled * 3 {
                    return false;
                }
                self.share = f32::INFINITY;
                true
            }
        };
        for (&owner, holder) in self.holders.iter_mut().filter(|(_, holder)| !holder.is_resting) {
            let is_over = holder.demand > self.share || is_lifted && holder.is_limited_by_share;
            if holder.lacks_room || is_over || self.was_emptied {
                holder.clear(&mut self.store);
                stale.push(owner);
            }
        }
        if self.was_emptied {
            self.store.evict_idle();
        }
        true
    }
}

impl Holder {
    #[inline]
    fn clear(&mut self, store: &mut Store) {
        if !self.is_resting {
            store.release(&self.entries);
        }
        self.entries.clear();
        *self = Self { entries: std::mem::take(&mut self.entries), ..Self::default() };
    }
}

impl Default for GlyphCache {
    fn default() -> Self {
        Self::new(DEFAULT_BUDGET)
    }
}

impl std::fmt::Debug for GlyphCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.statistics().fmt(f)
    }
}
