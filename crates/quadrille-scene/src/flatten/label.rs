//! What the mesh of a label with a state depends on: the pixels that it is drawn on, and the part of
//! it that is seen.

use quadrille_draw::{Blend, ColorMode, glam::Vec2};
use quadrille_typeset::{Typesetter, internal::TypesetterInternals};

use super::context::Context;
use crate::{Label, Scene};

/// A label up to this long may be baked. It is then meshed again when it moves, but needs no state.
pub(super) const BAKED_BYTES: usize = 32;
/// Under this scale of its node, a bitmap font may be drawn from small copies of its glyphs.
const SCALED_DOWN: f32 = 0.75;
/// Labels leave this many of the scene's records to other nodes.
const SPARED_RECORDS: u32 = Scene::MAX_RECORDS / 4;
/// A glyph and its outline, each with a shadow, and all slanted.
const MOST_RECORDS_PER_GLYPH: u32 = 16;
/// A label may draw this many glyphs however full the scene is.
const LEAST_GLYPHS: u32 = 256;

/// The pixels to a unit of a label in its own context, if it is rasterised for those.
#[inline]
pub(super) fn raster_scale(label: &Label, context: &Context, fonts: &Typesetter) -> Option<f32> {
    raster_scale_within(label, context, Vec2::ONE, fonts)
}

/// [`raster_scale`] in the context of the parent, for an upright label with a scale of its own.
#[inline]
pub(super) fn raster_scale_within(
    label: &Label,
    outer: &Context,
    own: Vec2,
    fonts: &Typesetter,
) -> Option<f32> {
    let magnification = outer.magnification() * own.abs().max_element();
    let scale = magnification * outer.pixels_per_unit;
    fonts.follows_scale(label, scale, magnification < SCALED_DOWN).then_some(scale)
}

/// Whether ink that is drawn twice looks different from ink that is drawn once.
#[inline]
pub(super) fn shows_overlaps(context: &Context, blend: Blend) -> bool {
    context.alpha < 1.0 || blend != Blend::NORMAL || context.variant.color == ColorMode::ColorFilter
}

/// How many glyphs a label may draw while nodes hold this many records, so that no text makes the
/// scene run out of them.
#[inline]
pub(super) fn most_glyphs(held_records: u32) -> usize {
    let left = (Scene::MAX_RECORDS - SPARED_RECORDS).saturating_sub(held_records);
    (left / MOST_RECORDS_PER_GLYPH).max(LEAST_GLYPHS) as usize
}
