//! A node that draws, and how its quads appear in its context. `leaf_visit` keeps its pieces up to
//! date.

use quadrille_draw::{
    ClipMode, Color, Material, Rect, RenderState, Shader, Textures,
    internal::{BlendInternals, QuadRef},
};
use quadrille_mesh::{
    PixelGrid,
    internal::{ImageInternals, Part, Placement},
};

use super::{
    context::{Context, Mode},
    storage::Form,
};
use crate::{Tiling, content::Content, tree::Slot};

/// A leaf, and the space that its quads are placed in: its parent's if it is baked, or its own.
pub(super) struct Leaf<'a> {
    pub(super) index: u32,
    pub(super) context: &'a Context,
    pub(super) placement: Placement,
    pub(super) grid: Option<PixelGrid>,
    pub(super) is_baked: bool,
}

impl Leaf<'_> {
    /// Its form, provided that its bounds are those of its parts.
    #[inline]
    pub(super) fn form(&self, own_parts: &[Part], content: &Content) -> Form {
        match (own_parts, content) {
            _ if !self.is_baked || self.grid.is_some() => Form::Unknown,
            ([_], Content::Text(_)) if self.context.allows_fat_bounds() => Form::Counter,
            ([part], _) if part.quads == 1 && part.first == QuadRef::rect(0) => Form::OneRecord,
            ([_], _) => Form::OnePiece,
            _ => Form::Unknown,
        }
    }

    #[inline(always)]
    pub(super) fn material(&self, part: &Part, slot: &Slot, textures: &Textures) -> Material {
        let context = self.context;
        let mut material = context.material(part.texture, self.render_state(slot));
        material.variant.shader = part.shader;
        if !matches!(part.shader, Shader::Text(_))
            && let Some(texture) = part.texture.and_then(|id| textures.get(id))
        {
            material.variant.resampled =
                texture.needs_resampling(part.density / context.least_pixels, material.state.blend);
        }
        if slot.body.alpha_clip && !self.is_flattened() {
            material.variant.clip = ClipMode::AlphaMask;
        }
        material
    }

    #[inline(always)]
    fn is_flattened(&self) -> bool {
        !self.is_baked && self.context.mode.is_flattened()
    }

    /// The state that its quads are drawn with. If the leaf is a layer, its own state applies to
    /// the layer's picture instead.
    #[inline(always)]
    pub(super) fn render_state(&self, slot: &Slot) -> RenderState {
        if self.is_flattened() { RenderState::default() } else { slot.body.render_state() }
    }

    /// The colour to mesh it in. The alpha of an outlined label that is a layer fades the picture
    /// instead.
    #[inline(always)]
    pub(super) fn color(&self, own: Color) -> Color {
        if self.context.mode == Mode::OutlinedLabel { Color { a: u8::MAX, ..own } } else { own }
    }

    /// The bounds of a part's piece, if it is seen and has any effect.
    #[inline(always)]
    pub(super) fn shown(&self, part: &Part, slot: &Slot) -> Option<Rect> {
        let context = self.context;
        // Quads without alpha still count under some blend modes, filters and stencil operations.
        let acts_without_alpha = || {
            let RenderState { stencil, blend, .. } = self.render_state(slot);
            context.shape.is_none() && (stencil.is_enabled() || !blend.ignores_transparent())
        };
        let has_effect = part.has_ink && context.alpha > 0.0
            || context.filter_adds_alpha
            || acts_without_alpha();
        if has_effect { context.shown(part.bounds) } else { None }
    }

    /// The bounds for its summary, which must also hold at another scale of the view.
    #[inline(always)]
    pub(super) fn bounds(&self, ink: Rect, content: &Content, textures: &Textures) -> Rect {
        let bounds = ink.union(self.outline(content, textures));
        let pixel = match (self.context.grid, content) {
            (_, Content::Text(text)) if let Some(scale) = text.meshed.raster_scale() => {
                scale.recip()
            }
            (Some(grid), _) => grid.pixels_per_unit().min_element().recip(),
            (None, _) => return bounds,
        };
        bounds.inflated(2.0 * pixel)
    }

    /// What a hit test may find, where that can be more than the quads cover.
    #[inline]
    pub(super) fn outline(&self, content: &Content, textures: &Textures) -> Rect {
        match content {
            Content::Geometry(geometry) => geometry.figure.bounds(),
            Content::Image(image) if !image.is_whole() || image.tiling() != Tiling::NONE => {
                let Placement { offset, scale, .. } = self.placement;
                let far_corner = offset + image.size(textures) * scale;
                Rect::around([offset, far_corner]).intersection(Rect::EVERYTHING)
            }
            _ => Rect::NOTHING,
        }
    }
}
