//! Moves on the screen, which in text of mixed directions are not moves in the text.

use quadrille_text::{Caret, Layout, PlacedGlyph};

/// The caret past the next grapheme to the left or the right, unless the line ends first.
pub(super) fn beside(layout: &Layout, caret: Caret, is_right: bool) -> Option<Caret> {
    let line = layout.lines().get(caret.line)?;
    let way = if is_right { 1.0 } else { -1.0 };
    let ahead = |glyph: &&PlacedGlyph| (glyph.x + glyph.advance / 2.0 - caret.position[0]) * way;
    let glyphs = layout.glyphs()[line.glyphs.clone()].iter();
    let next = glyphs
        .filter(|glyph| glyph.advance > 0.0 && ahead(glyph) > 0.0)
        .min_by(|one, other| ahead(one).total_cmp(&ahead(other)))?;
    let far_side = next.x + next.advance * (0.5 + 0.4 * way);
    let moved = layout.caret_at([far_side, line.top + line.height / 2.0]);
    (moved.position != caret.position).then_some(moved)
}

/// The caret at `x`, this many lines further down, if there is such a line.
pub(super) fn below(layout: &Layout, caret: Caret, lines: isize, x: f32) -> Option<Caret> {
    let number = caret.line.saturating_add_signed(lines).min(layout.lines().len().checked_sub(1)?);
    let line = &layout.lines()[number];
    (number != caret.line).then(|| layout.caret_at([x, line.top + line.height / 2.0]))
}
