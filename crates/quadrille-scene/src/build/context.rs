//! What a node inherits.

use quadrille_batch::MaskLevel;
use quadrille_draw::{
    ClipMode, ClipRecord, ColorMatrix, ColorMode, CustomMaterialId, DrawList, Homography, Insets,
    Rect, RenderState, ShapedClip, TextureId, Variant, View,
    glam::{Affine2, Vec2},
};
use quadrille_mesh::{PixelGrid, Placement};

use super::{GRAY_ENTRY, pool::Pools};
use crate::{Clip, Fault, node::Body};

/// Bounds are cut to this, so that one huge node cannot make those of its group infinite.
pub(super) const WORLD: Rect = Rect { min: Vec2::splat(-1e15), max: Vec2::splat(1e15) };

/// The space that quads are placed in, and all that applies to them there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Context {
    /// To UI units, in which the rectangles below are.
    pub(super) transform: Homography,
    /// Whether upright nodes keep to whole pixels.
    pub(super) snaps: bool,
    /// The pixels in this space, if it snaps and is upright.
    pub(super) grid: Option<PixelGrid>,
    pub(super) alpha: f32,
    pub(super) state: u32,
    pub(super) clip: u32,
    pub(super) clip_texture: Option<TextureId>,
    pub(super) custom: Option<CustomMaterialId>,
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
    /// How far that reaches past what is seen, in multiples of its size.
    pub(super) margin: f32,
    /// Whether it differs from that of the last build by a move at most.
    pub(super) is_rigid: bool,
    pub(super) level: MaskLevel,
    /// Inside a mask's shape, the state that replaces each node's own.
    pub(super) shape: Option<RenderState>,
    pub(super) depth: u32,
}

impl Context {
    /// A patch looks only at what is seen, since it cannot give room to anything.
    pub(super) fn root(view: View, is_layout: bool) -> Self {
        let mut root = Self {
            transform: Homography::IDENTITY,
            snaps: false,
            grid: None,
            alpha: 1.0,
            state: 0,
            clip: 0,
            clip_texture: None,
            custom: None,
            filter: 0,
            variant: Variant::default(),
            reveals: false,
            limit: WORLD,
            seen: WORLD,
            near: WORLD,
            margin: if is_layout { 1.0 } else { 0.0 },
            is_rigid: false,
            level: MaskLevel::UNMASKED,
            shape: None,
            depth: 0,
        };
        root.narrow(view.bounds());
        root
    }

    /// How a leaf without a state is placed in this space, and the pixels in its own.
    #[inline]
    pub(super) fn bake(&self, body: &Body, position: Vec2) -> (Placement, Option<PixelGrid>) {
        let (scale, offset) = (body.pose().scale, body.offset(position));
        let placement = Placement { scale, offset, alpha: body.opacity(), state: self.state };
        let Some(grid) = self.grid else { return (placement, None) };
        let snapped = grid.snap(offset);
        let own = PixelGrid::new(grid.pixels_per_unit() * scale.abs());
        (
            Placement { offset: snapped, ..placement },
            own.map(|own| own.with_shift((snapped - offset) / scale)),
        )
    }

    /// Becomes the context inside a node, and writes its clip and filter to the list. `is_hinted` if
    /// its origin belongs on a pixel even without snapping.
    #[inline(never)]
    pub(super) fn enter(
        &mut self,
        body: &mut Body,
        local: Homography,
        is_hinted: bool,
        pools: &mut Pools,
        list: &mut DrawList,
    ) -> Result<(), Fault> {
        self.transform = self.transform * local;
        (self.snaps, self.grid) = (self.snaps || body.pixel_snap, None);
        (self.alpha, self.depth) = (self.alpha * body.opacity(), self.depth + 1);
        if self.snaps || is_hinted {
            self.snap(is_hinted, list.view().scale());
        }
        if body.effects.is_some() || body.grayed {
            self.add_effects(body, pools, list)?;
        }
        Ok(())
    }

    fn add_effects(
        &mut self,
        body: &mut Body,
        pools: &mut Pools,
        list: &mut DrawList,
    ) -> Result<(), Fault> {
        self.custom = body.custom_material().or(self.custom);
        let filter = body.filter();
        if filter.is_none() && body.grayed && self.variant.color != ColorMode::ColorFilter {
            (self.filter, self.variant.color) = (GRAY_ENTRY, ColorMode::Grayed);
        } else if filter.is_some() || body.grayed {
            let gray = if body.grayed { ColorMatrix::GRAY } else { ColorMatrix::IDENTITY };
            let entry = pools.filters.ensure(&mut body.effects_mut().filter_entry);
            self.add_filter(gray.then(filter.unwrap_or_default()), entry, list);
        }
        let Some(clip) = body.clip() else { return Ok(()) };
        self.add_clip(clip, &mut body.effects_mut().clip_entries, pools, list)
    }

    fn snap(&mut self, even_if_turned: bool, pixels_per_unit: f32) {
        let Some(&Affine2 { matrix2, translation }) = self.transform.as_affine() else { return };
        let axes = [matrix2.x_axis, matrix2.y_axis];
        let is_upright = axes.iter().all(|axis| axis.x == 0.0 || axis.y == 0.0);
        let Some(screen) =
            PixelGrid::new(Vec2::splat(pixels_per_unit)).filter(|_| is_upright || even_if_turned)
        else {
            return;
        };
        let snapped = screen.snap(translation);
        self.transform = Affine2::from_mat2_translation(matrix2, snapped).into();
        if self.snaps && is_upright {
            let grid = PixelGrid::new(Vec2::from(axes.map(Vec2::length)) * pixels_per_unit);
            self.grid =
                grid.map(|grid| grid.with_shift(matrix2.inverse() * (snapped - translation)));
        }
    }

    fn add_filter(&mut self, own: ColorMatrix, entry: u32, list: &mut DrawList) {
        let filter = own.then(list.filters()[self.filter as usize]);
        list.filters_mut().set(entry, filter);
        (self.filter, self.variant.color) = (entry, ColorMode::ColorFilter);
        self.reveals = !filter.keeps_transparency();
    }

    fn add_clip(
        &mut self,
        mut clip: Clip,
        entries: &mut [u32; 4],
        pools: &mut Pools,
        list: &mut DrawList,
    ) -> Result<(), Fault> {
        if let Some(grid) = self.grid {
            let Rect { min, max } = clip.rect();
            clip = clip.with_rect(Rect { min: grid.snap(min), max: grid.snap(max) });
        }
        let (rect, rounded) = (clip.rect(), clip.rounded(&self.transform));
        let (textured, texture) = clip.textured(&self.transform, list.textures()).unzip();
        if texture.is_some_and(|texture| *self.clip_texture.get_or_insert(texture) != texture) {
            return Err(Fault::TwoClipTextures);
        }
        let (mut record, mut bounds, tilted) = match self.transform.as_affine() {
            Some(flat) => {
                (ClipRecord::new(rect, clip.softness(), flat), ClipRecord::bounds(rect, flat), None)
            }
            None => {
                let bounds = self.transform.bounds(rect).intersection(WORLD);
                let link = ShapedClip::soft(rect, clip.softness(), &self.transform);
                let is_needed = rounded.is_none() || clip.softness() != Insets::ZERO;
                (
                    ClipRecord::new(bounds, Insets::ZERO, &Affine2::IDENTITY),
                    ClipRecord::bounds(bounds, &Affine2::IDENTITY),
                    is_needed.then_some(link),
                )
            }
        };
        if rounded.is_some() {
            let half_pixel = 0.5 / list.view().scale();
            (record, bounds) = (record.loosened(half_pixel), bounds.inflated(2.0 * half_pixel));
        }
        if self.clip != 0 {
            record = record.inside(&list.clips()[self.clip as usize], self.clip);
        }
        let [first, links @ ..] = entries;
        for (link, entry) in [tilted, rounded, textured].into_iter().zip(links) {
            if let Some(link) = link {
                let entry = pools.clips.ensure(entry);
                list.clips_mut().set(entry, link.link_after(&mut record, entry));
            }
        }
        self.clip = pools.clips.ensure(first);
        list.clips_mut().set(self.clip, record);
        self.variant.clip_chain = record.next() != 0;
        let fades = record.is_soft() || self.variant.clip_chain;
        self.variant.clip = if fades { ClipMode::SoftClipped } else { ClipMode::Clipped };

        self.limit = self.limit.intersection(bounds);
        self.narrow(bounds);
        Ok(())
    }

    pub(super) fn narrow(&mut self, to: Rect) {
        self.seen = self.seen.intersection(to);
        let page = self.seen.size().max(Vec2::ZERO) * self.margin;
        self.near = Rect { min: self.seen.min - page, max: self.seen.max + page };
    }

    /// The context of a mask's shape: placed and clipped like its owner, but not faded or filtered.
    pub(super) fn for_shape(&self, state: RenderState) -> Self {
        let mut shape = Self { alpha: 1.0, filter: 0, reveals: false, shape: Some(state), ..*self };
        (shape.variant.color, shape.custom) = (ColorMode::NotGrayed, None);
        shape
    }

    /// Whether bounds in this space are in or near view.
    #[inline]
    pub(super) fn is_near(&self, bounds: Rect) -> bool {
        self.transform.bounds(bounds).overlaps(self.near)
    }
}
