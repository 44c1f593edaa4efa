//! What a node inherits.

use quadrille_batch::MaskLevel;
use quadrille_draw::{
    ClipMode, ClipRecord, ColorMatrix, ColorMode, DrawList, Rect, RenderState, Variant, View,
    glam::{Affine2, Vec2},
};

use super::{GRAY_ENTRY, pool::Pools};
use crate::{Clip, node::Body};

/// Bounds are cut to this, so that one huge node cannot make those of its group infinite.
pub(super) const WORLD: Rect = Rect { min: Vec2::splat(-1e15), max: Vec2::splat(1e15) };

/// The space that quads are placed in, and all that applies to them there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    /// To UI units, in which the rectangles below are.
    pub(super) transform: Affine2,
    pub(super) alpha: f32,
    pub(super) state: u32,
    pub(super) clip: u32,
    pub(super) filter: u32,
    /// The colour and clip keywords.
    pub(super) variant: Variant,
    /// Whether the filter can give alpha to what has none.
    pub(super) reveals: bool,
    /// No fragment outside this survives the clips.
    pub(super) limit: Rect,
    /// Nothing outside this is seen: the limit, cut by the masks too.
    pub(super) seen: Rect,
    /// What is in this but not seen is given room, so that scrolling it in needs no layout.
    pub(super) near: Rect,
    pub(super) level: MaskLevel,
    /// Inside a mask's shape, the state that replaces each node's own.
    pub(super) shape: Option<RenderState>,
    pub(super) depth: u32,
}

impl Context {
    pub(super) fn root(view: View) -> Self {
        let mut root = Self {
            transform: Affine2::IDENTITY,
            alpha: 1.0,
            state: 0,
            clip: 0,
            filter: 0,
            variant: Variant::default(),
            reveals: false,
            limit: WORLD,
            seen: WORLD,
            near: WORLD,
            level: MaskLevel::UNMASKED,
            shape: None,
            depth: 0,
        };
        root.narrow(view.bounds());
        root
    }

    /// The context inside a node, whose clip and filter this writes to the list.
    #[inline]
    pub(super) fn inside(
        &self,
        body: &mut Body,
        transform: Affine2,
        pools: &mut Pools,
        list: &mut DrawList,
    ) -> Self {
        let mut inner =
            Self { transform, alpha: self.alpha * body.opacity(), depth: self.depth + 1, ..*self };
        let filter = body.filter();
        if filter.is_none() && body.grayed && self.variant.color != ColorMode::ColorFilter {
            (inner.filter, inner.variant.color) = (GRAY_ENTRY, ColorMode::Grayed);
        } else if filter.is_some() || body.grayed {
            let gray = if body.grayed { ColorMatrix::GRAY } else { ColorMatrix::IDENTITY };
            let entry = pools.filters.ensure(&mut body.effects_mut().filter_entry);
            inner.add_filter(gray.then(filter.unwrap_or_default()), entry, list);
        }
        if let Some(clip) = body.clip() {
            inner.add_clip(clip, pools.clips.ensure(&mut body.effects_mut().clip_entry), list);
        }
        inner
    }

    fn add_filter(&mut self, own: ColorMatrix, entry: u32, list: &mut DrawList) {
        let filter = own.then(list.filters()[self.filter as usize]);
        list.filters_mut().set(entry, filter);
        (self.filter, self.variant.color) = (entry, ColorMode::ColorFilter);
        self.reveals = !filter.keeps_transparency();
    }

    fn add_clip(&mut self, clip: Clip, entry: u32, list: &mut DrawList) {
        let mut record = ClipRecord::new(clip.rect(), clip.softness(), &self.transform);
        if self.clip != 0 {
            record = record.inside(&list.clips()[self.clip as usize], self.clip);
        }
        list.clips_mut().set(entry, record);
        self.clip = entry;
        self.variant.clip_chain = record.next() != 0;
        let fades = record.is_soft() || self.variant.clip_chain;
        self.variant.clip = if fades { ClipMode::SoftClipped } else { ClipMode::Clipped };

        let bounds = ClipRecord::bounds(clip.rect(), &self.transform);
        self.limit = self.limit.intersection(bounds);
        self.narrow(bounds);
    }

    pub(super) fn narrow(&mut self, to: Rect) {
        self.seen = self.seen.intersection(to);
        let page = self.seen.size().max(Vec2::ZERO);
        self.near = Rect { min: self.seen.min - page, max: self.seen.max + page };
    }

    /// The context of a mask's shape: placed and clipped like its owner, but not faded or filtered.
    pub(super) fn for_shape(&self, state: RenderState) -> Self {
        let mut shape = Self { alpha: 1.0, filter: 0, reveals: false, shape: Some(state), ..*self };
        shape.variant.color = ColorMode::NotGrayed;
        shape
    }

    /// Whether bounds in this space are in or near view.
    #[inline]
    pub(super) fn is_near(&self, bounds: Rect) -> bool {
        bounds.transformed(&self.transform).overlaps(self.near)
    }
}
