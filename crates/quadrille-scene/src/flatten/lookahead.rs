//! Rasterises the glyphs that a scroll is about to bring into view, a few in each build.
//!
//! A line of Chinese can have forty new glyphs, which would all be made in the frame that first
//! shows it. What is made ahead is held by no label, so it never takes the room of what is seen.

use quadrille_draw::{Rect, glam::Vec2, internal::Tables};
use quadrille_typeset::{Viewport, internal::TypesetterInternals};

use super::{Parts, context::Context, label};
use crate::{content::Content, tree::Tree};

/// The look ahead reaches as far as a scroll goes in this many builds, and at least this many
/// pixels.
const BUILDS_AHEAD: f32 = 16.0;
const LEAST_PIXELS_AHEAD: f32 = 64.0;
/// How many glyph pictures a build rasterises for each pixel scrolled, and the limits of that
/// number.
const PICTURES_PER_PIXEL: f32 = 3.0;
const LEAST_PICTURES: f32 = 8.0;
const MOST_PICTURES: f32 = 96.0;
/// Looking ahead stops once no glyph has had to be rasterised for this many builds.
const QUIET_BUILDS: u32 = 600;
const MOST_SCROLLS: usize = 4;
const MOST_LABELS: usize = 256;

/// A node that has moved, and has more to show in the direction that it comes from.
#[derive(Debug)]
struct Scroll {
    index: u32,
    /// The node's context, with only the strip in view that the scroll will show next.
    ahead: Context,
    /// The centre of what is seen. The labels nearest to it come first.
    from: Vec2,
    /// How far the node has moved.
    pixels: f32,
}

#[derive(Debug, Default)]
pub(super) struct Lookahead {
    scrolls: Vec<Scroll>,
    /// The labels ahead of one scroll, with their distances.
    labels: Vec<(f32, u32, Viewport)>,
    /// The glyph cache's count of rasterised glyphs after the last walk.
    rasterized: u64,
    /// How many more builds look ahead, unless a glyph is rasterised meanwhile.
    builds_left: u32,
}

impl Lookahead {
    #[inline]
    pub(super) fn is_looking(&self) -> bool {
        self.builds_left > 0 && self.scrolls.len() < MOST_SCROLLS
    }

    /// Notes a node that has moved by `step` in UI units. `bounds` are in its own space.
    pub(super) fn note(&mut self, index: u32, context: &Context, bounds: Rect, step: Vec2) {
        let seen = context.seen;
        let axis = step.abs().max_position();
        let pixels = step[axis].abs() * context.pixels_per_unit;
        let depth = (BUILDS_AHEAD * pixels).max(LEAST_PIXELS_AHEAD) / context.pixels_per_unit;
        let depth = depth.min(seen.size()[axis]);
        let mut next = seen;
        if step[axis] < 0.0 {
            next.min[axis] = seen.max[axis];
            next.max[axis] = seen.max[axis] + depth;
        } else {
            next.min[axis] = seen.min[axis] - depth;
            next.max[axis] = seen.min[axis];
        }
        let ahead = context.seeing(next);
        if pixels > 0.0 && ahead.shows_any_of(bounds) {
            self.scrolls.push(Scroll { index, ahead, from: seen.center(), pixels });
        }
    }

    /// Does the work for the scrolls of a walk.
    #[inline]
    pub(super) fn work(&mut self, parts: &mut Parts) {
        while let Some(scroll) = self.scrolls.pop() {
            self.prepare(&scroll, parts);
        }
        let rasterized = parts.fonts.glyph_cache_statistics().rasterized;
        let is_new = std::mem::replace(&mut self.rasterized, rasterized) != rasterized;
        self.builds_left = if is_new { QUIET_BUILDS } else { self.builds_left.saturating_sub(1) };
    }

    fn prepare(&mut self, scroll: &Scroll, parts: &mut Parts) {
        self.gather(scroll.index, &scroll.ahead, scroll.from, parts);
        let labels = &mut self.labels;
        labels.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        let mut allowance =
            (scroll.pixels * PICTURES_PER_PIXEL).clamp(LEAST_PICTURES, MOST_PICTURES) as u32;
        for (_, index, viewport) in labels.drain(..) {
            if allowance > 0
                && let Content::Text(text) = &parts.tree[index].body.content
            {
                let textures = parts.list.textures_mut();
                allowance = parts.fonts.prepare(index, &text.label, &viewport, allowance, textures);
            }
        }
    }

    /// Finds the rasterised labels of a subtree. `context` is that of its top. Returns `Some` once
    /// there are enough.
    fn gather(&mut self, index: u32, context: &Context, from: Vec2, parts: &Parts) -> Option<()> {
        let tree: &Tree = parts.tree;
        if let Content::Text(text) = &tree[index].body.content {
            let scale = label::raster_scale(&text.label, context, parts.fonts)?;
            let viewport = Viewport::default().with_scale(scale).with_visible(context.near_here());
            let distance = context.transform().point(Vec2::ZERO)?.distance_squared(from);
            self.labels.push((distance, index, viewport));
            return (self.labels.len() >= MOST_LABELS).then_some(());
        }
        tree[index].children()?.search(
            |bounds| context.shows_any_of(bounds),
            |child| {
                let slot = &tree[child];
                if !(slot.body.visible && context.shows_any_of(slot.summary.bounds))
                    || slot.summary.has_fault()
                {
                    return None;
                }
                let mut inner = *context;
                inner.enter(
                    &slot.body,
                    tree.precise_position(child),
                    slot.body.transform().as_ref(),
                );
                self.gather(child, &inner, from, parts)
            },
        )
    }
}
