//! From places in the text to places on screen, and back. All of it goes by graphemes.
//!
//! Where the direction changes, one place in the text has two on screen: before the next grapheme,
//! and after the last.

use std::ops::Range;

use super::{Layout, Line, PlacedGlyph, breaking::SLACK};
use crate::shape::{Boundary, Role};

/// The upright line between two graphemes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Caret {
    /// Its top.
    pub position: [f32; 2],
    /// The height of its line.
    pub height: f32,
    /// The index of its line.
    pub line: usize,
    /// The byte of the text that it stands before.
    pub index: usize,
    /// Whether the grapheme that it stands at runs right to left.
    pub is_right_to_left: bool,
}

impl Layout {
    /// The caret before the grapheme at the byte `index`. Where a line wraps, that is on the later
    /// line.
    pub fn caret(&self, index: usize) -> Caret {
        let number = self.lines.partition_point(|line| line.bytes.start <= index).saturating_sub(1);
        let Some(line) = self.lines.get(number) else { return Caret::default() };
        match self.graphemes(line).find(|placed| placed.byte as usize >= index) {
            Some(next) => self.caret_before(number, next),
            None => self.caret_at_end(number),
        }
    }

    /// The caret after the grapheme that ends at the byte `index`, as when that has just been typed.
    /// It differs from [`Layout::caret`] where a line wraps or the direction changes.
    pub fn caret_after(&self, index: usize) -> Caret {
        let number = self.lines.partition_point(|line| line.bytes.start < index).saturating_sub(1);
        let Some(line) = self.lines.get(number) else { return Caret::default() };
        let last = self.graphemes(line).rfind(|placed| (placed.byte as usize) < index);
        let behind = last.map(|last| self.caret_behind(number, last));
        behind.filter(|caret| caret.index >= index).unwrap_or_else(|| self.caret(index))
    }

    /// The caret that is nearest to a point.
    pub fn caret_at(&self, [x, y]: [f32; 2]) -> Caret {
        let number = self.lines.partition_point(|line| line.top <= y).saturating_sub(1);
        let Some(line) = self.lines.get(number) else { return Caret::default() };
        let distance = |placed: &PlacedGlyph| (placed.x - x).max(x - placed.right());
        let is_seen =
            |placed: &&PlacedGlyph| placed.advance > 0.0 && (placed.byte as usize) < line.end;
        let seen = self.graphemes(line).filter(is_seen);
        match seen.min_by(|one, other| distance(one).total_cmp(&distance(other))) {
            Some(near) if (x < near.x + near.advance / 2.0) != near.is_right_to_left() => {
                self.caret_before(number, near)
            }
            Some(near) => self.caret_behind(number, near),
            None => self.caret(line.bytes.start),
        }
    }

    /// The byte index of the caret that is nearest to a point.
    pub fn index_at(&self, point: [f32; 2]) -> usize {
        self.caret_at(point).index
    }

    /// The first glyph of the grapheme under a point, as for finding a link.
    pub fn glyph_at(&self, [x, y]: [f32; 2]) -> Option<&PlacedGlyph> {
        let spans_y = |line: &&Line| (line.top..line.top + line.height).contains(&y);
        let glyphs = &self.glyphs[self.lines.iter().find(spans_y)?.glyphs.clone()];
        glyphs.iter().find(|placed| (placed.x..placed.right()).contains(&x))
    }

    /// The rectangles that cover the graphemes which begin in a range of bytes, each as
    /// `[x, y, width, height]`. A line in mixed directions may have several, from left to right.
    pub fn selection(&self, bytes: Range<usize>) -> Vec<[f32; 4]> {
        let first = self.lines.partition_point(|line| line.bytes.end <= bytes.start);
        let mut rects = Vec::new();
        for line in self.lines[first..].iter().take_while(|line| line.bytes.start < bytes.end) {
            let is_chosen =
                |one: &&PlacedGlyph| bytes.contains(&(one.byte as usize)) && one.advance > 0.0;
            let chosen = Vec::from_iter(self.graphemes(line).filter(is_chosen));
            // Graphemes of one level lie side by side, whatever the spacing between them.
            let runs = chosen.chunk_by(|one, next| one.level == next.level);
            let mut spans = Vec::from_iter(runs.map(|run| {
                let one = run[0];
                let other = run[run.len() - 1];
                [one.x.min(other.x), one.right().max(other.right())]
            }));
            spans.sort_by(|one, other| one[0].total_cmp(&other[0]));
            for touching in spans.chunk_by(|one, next| next[0] <= one[1] + SLACK) {
                let left = touching[0][0];
                let right = touching[touching.len() - 1][1];
                rects.push([left, line.top, right - left, line.height]);
            }
        }
        rects
    }

    /// The byte at which each grapheme that is shown begins, in order: the steps of a caret, and of
    /// dialogue that types itself.
    pub fn grapheme_starts(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.glyphs
            .iter()
            .filter(|placed| placed.begins_grapheme())
            .map(|placed| placed.byte as usize)
    }

    /// How many of [`Layout::glyphs`] show only the first `graphemes`. A ligature comes with the
    /// last of its own.
    pub fn glyphs_of_first(&self, graphemes: usize) -> usize {
        let mut starts = (0..self.glyphs.len()).filter(|&at| self.glyphs[at].begins_grapheme());
        let Some(hidden) = starts.nth(graphemes) else { return self.glyphs.len() };
        let begins_cluster = |placed: &PlacedGlyph| placed.boundary >= Boundary::Cluster;
        self.glyphs[..=hidden].iter().rposition(begins_cluster).unwrap_or(0)
    }

    /// The first glyph of each grapheme of a line, but for its line end.
    fn graphemes(&self, line: &Line) -> impl DoubleEndedIterator<Item = &PlacedGlyph> {
        let glyphs = self.glyphs[line.glyphs.clone()].iter();
        glyphs.filter(|placed| placed.begins_grapheme() && placed.role != Role::LineEnd)
    }

    fn caret_before(&self, line: usize, next: &PlacedGlyph) -> Caret {
        let x = if next.is_right_to_left() { next.right() } else { next.x };
        self.caret_on(line, x, next.byte as usize, next.is_right_to_left())
    }

    fn caret_behind(&self, line: usize, last: &PlacedGlyph) -> Caret {
        let x = if last.is_right_to_left() { last.x } else { last.right() };
        let Line { glyphs, bytes, .. } = &self.lines[line];
        let next = self.glyphs[glyphs.clone()].iter().find(|next| next.byte > last.byte);
        let index = next.map_or(bytes.end, |next| next.byte as usize);
        self.caret_on(line, x, index, last.is_right_to_left())
    }

    fn caret_at_end(&self, number: usize) -> Caret {
        let line = &self.lines[number];
        match self.graphemes(line).next_back() {
            Some(last) => self.caret_behind(number, last),
            None => {
                let x = if line.is_right_to_left { line.left + line.width } else { line.left };
                self.caret_on(number, x, line.bytes.start, line.is_right_to_left)
            }
        }
    }

    fn caret_on(&self, line: usize, x: f32, index: usize, is_right_to_left: bool) -> Caret {
        let Line { top, height, .. } = self.lines[line];
        Caret { position: [x, top], height, line, index, is_right_to_left }
    }
}
