//! From places in the text to places on screen, and back.

use super::{Layout, Line, PlacedGlyph};

/// The upright line between two characters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Caret {
    /// Its top.
    pub position: [f32; 2],
    /// The height of its line.
    pub height: f32,
    /// The index of its line.
    pub line: usize,
}

impl Layout {
    /// The caret before the byte at `index`. Where a line wraps, that is on the later line.
    pub fn caret(&self, index: usize) -> Caret {
        let number = self.lines.partition_point(|line| line.bytes.start <= index).saturating_sub(1);
        let Some(line) = self.lines.get(number) else { return Caret::default() };
        let next =
            self.glyphs[line.glyphs.clone()].iter().find(|placed| placed.byte as usize >= index);
        let x = next.map_or(line.left + line.end.1, |next| next.x);
        Caret { position: [x, line.top], height: line.height, line: number }
    }

    /// The byte index of the caret that is nearest to a point.
    pub fn index_at(&self, [x, y]: [f32; 2]) -> usize {
        let above = self.lines.partition_point(|line| line.top <= y);
        let Some(line) = self.lines.get(above.saturating_sub(1)) else { return 0 };
        let is_after =
            |placed: &&PlacedGlyph| placed.advance > 0.0 && x < placed.x + placed.advance / 2.0;
        let next = self.glyphs[line.glyphs.clone()].iter().find(is_after);
        next.map_or(line.end.0, |next| line.end.0.min(next.byte as usize))
    }

    /// The character under a point, as for finding a link.
    pub fn glyph_at(&self, [x, y]: [f32; 2]) -> Option<&PlacedGlyph> {
        let spans_y = |line: &&Line| (line.top..line.top + line.height).contains(&y);
        let glyphs = &self.glyphs[self.lines.iter().find(spans_y)?.glyphs.clone()];
        glyphs.iter().find(|placed| (placed.x..placed.x + placed.advance).contains(&x))
    }
}
