//! The scale that a label is rasterised for.
//!
//! At rest that is exactly its scale on screen. While the scale animates, every frame would need
//! all of its glyphs anew, so it keeps to a few steps, and settles when the animation stops.

use crate::{
    content::Content,
    tree::{Change, Tree},
};

/// A scale is animating after `LEAST_CHANGES` changes in a row, each at most `MOST_BUILDS_APART`
/// builds after the last, and by a ratio within `GRADUAL`.
const LEAST_CHANGES: u8 = 3;
const MOST_BUILDS_APART: u32 = 4;
const GRADUAL: std::ops::RangeInclusive<f32> = 0.8..=1.25;
/// How far glyphs may be shrunk and enlarged in an animation. Steps of √2 always have one in reach.
const TOLERATED: std::ops::RangeInclusive<f32> = 0.7..=1.1;

/// The history of one label's scale. All scales are pixels to a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Zoom {
    on_screen: f32,
    rasterised: f32,
    /// The build in which the scale on screen last changed, and how many gradual changes ended there.
    changed_at: u32,
    changes: u8,
    /// The builds between its last two changes, while it animates and is waiting to settle.
    pace: Option<u8>,
}

/// The labels whose scale animates.
#[derive(Debug, Default)]
pub(super) struct Zooms {
    /// Counts the builds.
    now: u32,
    unsettled: Vec<u32>,
}

impl Zooms {
    #[inline]
    pub(super) fn begin_build(&mut self) {
        self.now = self.now.wrapping_add(1);
    }

    /// The scale to rasterise the label at `index` for.
    #[inline]
    pub(super) fn follow(&mut self, index: u32, zoom: &mut Zoom, on_screen: f32) -> f32 {
        if on_screen != zoom.on_screen {
            self.change(index, zoom, on_screen);
        }
        zoom.rasterised
    }

    fn change(&mut self, index: u32, zoom: &mut Zoom, on_screen: f32) {
        let apart = self.now.wrapping_sub(zoom.changed_at);
        let earlier = if apart <= MOST_BUILDS_APART { zoom.changes } else { 0 };
        let is_gradual = GRADUAL.contains(&(on_screen / zoom.on_screen));
        zoom.changes = if is_gradual { earlier.saturating_add(1) } else { 0 };
        let animates = zoom.changes >= LEAST_CHANGES;
        if !animates {
            zoom.rasterised = on_screen;
        } else if !TOLERATED.contains(&(on_screen / zoom.rasterised)) {
            zoom.rasterised = ((2.0 * (on_screen / TOLERATED.end()).log2()).ceil() / 2.0).exp2();
        }
        if animates && zoom.pace.replace(apart as u8).is_none() {
            self.unsettled.push(index);
        }
        zoom.changed_at = self.now;
        zoom.on_screen = on_screen;
    }

    /// Marks the labels whose next change is overdue. Returns whether there were any.
    #[inline]
    pub(super) fn settle(&mut self, tree: &mut Tree) -> bool {
        let mut is_marked = false;
        self.unsettled.retain(|&index| {
            // The node may have been removed, and its place taken.
            let Content::Text(text) = &mut tree[index].body.content else { return false };
            let Zoom { on_screen, rasterised, changed_at, pace, .. } = &mut text.zoom;
            if pace.is_some_and(|pace| self.now.wrapping_sub(*changed_at) < pace.max(1).into()) {
                return true;
            }
            *pace = None;
            if std::mem::replace(rasterised, *on_screen) != *on_screen {
                tree.mark(index, Change::Any);
                is_marked = true;
            }
            false
        });
        is_marked
    }
}
