//! Labels with an outline, which are flattened where their glyphs and outlines would show through
//! each other.

use quadrille_draw::{Blend, Rect, internal::BlendInternals};
use quadrille_typeset::internal::LabelInternals;

use super::is_ordinary;
use crate::{
    PageContent,
    content::Content,
    flatten::{Parts, context::Context, walk::Walk},
    node::Body,
};

/// How far, in pixels, ink may lie outside the lines of a label in a view without useful bounds.
const OVERHANG: f32 = 512.0;

/// Whether a node is such a label at this alpha.
#[inline]
pub(in crate::flatten) fn shows_through(
    body: &Body,
    alpha: f32,
    context: &Context,
    parts: &Parts,
) -> bool {
    let Content::Text(text) = &body.content else { return false };
    let overlaps_show = match body.blend {
        Blend::NORMAL | Blend::PREMULTIPLIED => alpha < 1.0 || body.color.a < u8::MAX,
        // Added quads fade together correctly, so an outline that is baked into the font needs no
        // layer.
        Blend::ADD => text.label.is_outlined(),
        other => other.ignores_transparent(),
    };
    let is_baked = || {
        let content = parts.fonts.font_content(text.label.font());
        matches!(content, Some(PageContent::Outlined | PageContent::Encoded))
    };
    overlaps_show && (text.label.is_outlined() || is_baked()) && is_ordinary(body, context)
}

/// Whether the label's picture is sure to fit. If one of all that is seen would not, as in a view in
/// the world, the context is narrowed to the label's lines.
pub(super) fn find_room(walk: &Walk, index: u32, context: &mut Context) -> bool {
    let scale = context.pixels_per_unit;
    let fits = |area: Rect| walk.flattener.layers.has_room_for_label(index, area.size() * scale);
    if fits(context.seen) {
        return true;
    }
    let Content::Text(text) = &walk.parts.tree[index].body.content else { return false };
    // Measuring is slow, so it is skipped if not even an empty picture would fit.
    if !fits(Rect::default()) {
        return false;
    }
    let Ok(layout) = walk.parts.fonts.measure(&text.label) else { return false };
    let lines = context.space().bounds(crate::place::line_bounds(&layout));
    let area = lines.inflated(OVERHANG / scale).intersection(context.seen);
    let has_room = !area.is_empty() && fits(area);
    if has_room {
        context.narrow(area);
    }
    has_room
}
