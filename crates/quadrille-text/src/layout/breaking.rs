//! Cuts shaped text into lines, by Unicode's rules (UAX #14).

use std::ops::Range;

use unicode_linebreak::{BreakClass, BreakOpportunity, break_property, linebreaks};

use super::{
    Layout, Line, PlacedGlyph,
    shape::{Shaper, ends_line},
};
use crate::Face;

/// Lets text fit the width that it was measured to have, despite rounding.
pub(super) const SLACK: f32 = 1e-3;

impl Layout {
    /// Fills `lines` and turns each glyph's gap into its distance from the start of its line.
    /// Returns whether a word had to be split.
    pub(super) fn break_lines<F: Face + ?Sized>(&mut self, shaper: &Shaper<'_, F>) -> bool {
        self.lines.clear();
        let limit =
            shaper.options.width.filter(|_| shaper.options.wrap).unwrap_or(f32::INFINITY) + SLACK;
        let mut splits_word = false;
        let mut start = 0;
        let mut from = 0;
        while let Some(offset) =
            self.glyphs[from..].iter().position(|placed| placed.glyph.is_none())
        {
            from += offset + 1;
            let character = shaper.character(&self.glyphs[from - 1]);
            let rest = &shaper.text[self.glyphs[from - 1].byte as usize..];
            if ends_line(character) && !rest.starts_with("\r\n") {
                splits_word |= self.break_paragraph(shaper, start..from, limit);
                start = from;
            }
        }
        splits_word | self.break_paragraph(shaper, start..self.glyphs.len(), limit)
    }

    fn break_paragraph<F: Face + ?Sized>(
        &mut self,
        shaper: &Shaper<'_, F>,
        all: Range<usize>,
        limit: f32,
    ) -> bool {
        let (mut start, mut splits_word) = (all.start, false);
        if limit.is_finite() && width(&self.glyphs[all.clone()]) > limit {
            let bytes = self.bytes(shaper, all.clone());
            let mut opportunities = linebreaks(&shaper.text[bytes.clone()])
                .filter(|(_, kind)| *kind == BreakOpportunity::Allowed)
                .map(|(offset, _)| bytes.start + offset)
                .peekable();
            let (mut pen, mut last_break) = (0.0, start);
            // No split is possible before this glyph, so a run of punctuation is searched once.
            let mut unsearched = start + 1;
            let mut index = start;
            while let Some(placed) = self.glyphs[..all.end].get(index) {
                if opportunities.next_if(|&byte| byte <= placed.byte as usize).is_some() {
                    last_break = index;
                }
                pen += placed.advance + if index > start { placed.x } else { 0.0 };
                // Spaces hang over the edge.
                let overflows = pen > limit && !hangs(shaper.character(placed));
                let cut = match overflows {
                    true if last_break > start => Some(last_break),
                    true => (std::mem::replace(&mut unsearched, index + 1)..=index)
                        .rev()
                        .find(|&cut| may_split(shaper, &self.glyphs[cut - 1..=cut])),
                    false => None,
                };
                index += 1;
                if let Some(cut) = cut {
                    splits_word |= cut != last_break;
                    self.push_line(shaper, start..cut, true);
                    (start, index, unsearched, pen) = (cut, cut, cut + 1, 0.0);
                }
            }
        }
        self.push_line(shaper, start..all.end, false);
        splits_word
    }

    fn push_line<F: Face + ?Sized>(
        &mut self,
        shaper: &Shaper<'_, F>,
        range: Range<usize>,
        wraps: bool,
    ) {
        let bytes = self.bytes(shaper, range.clone());
        let glyphs = &mut self.glyphs[range.clone()];
        let pen = place(glyphs, -glyphs.first().map_or(0.0, |first| first.x));
        let is_unseen = |placed: &&PlacedGlyph| {
            let character = shaper.character(placed);
            ends_line(character) || wraps && hangs(character)
        };
        let shown = glyphs.len() - glyphs.iter().rev().take_while(is_unseen).count();
        let width = glyphs[..shown].last().map_or(0.0, |last| last.x + last.advance);
        let end = glyphs.get(shown).map_or((bytes.end, pen), |next| (next.byte as usize, next.x));
        let (above, below) = shaper.extent(&self.glyphs, range.clone());
        let height = above + below;
        self.lines.push(Line {
            glyphs: range,
            bytes,
            left: 0.0,
            width,
            top: 0.0,
            baseline: above,
            height,
            end,
        });
    }

    fn bytes<F: ?Sized>(&self, shaper: &Shaper<'_, F>, glyphs: Range<usize>) -> Range<usize> {
        let byte =
            |index: usize| self.glyphs.get(index).map_or(shaper.text.len(), |at| at.byte as usize);
        byte(glyphs.start)..byte(glyphs.end)
    }
}

/// Turns gaps into positions, and returns where the pen ends.
#[inline]
pub(super) fn place(glyphs: &mut [PlacedGlyph], mut pen: f32) -> f32 {
    for placed in glyphs {
        let gap = placed.x;
        placed.x += pen;
        pen += gap + placed.advance;
    }
    pen
}

/// The width of glyphs that are not yet placed.
pub(super) fn width(glyphs: &[PlacedGlyph]) -> f32 {
    glyphs.iter().map(|placed| placed.x + placed.advance).sum()
}

pub(super) fn hangs(character: char) -> bool {
    character.is_whitespace() && break_property(character.into()) != BreakClass::NonBreakingGlue
}

/// Whether a word that is wider than the box may be split between two glyphs. Punctuation runs
/// over the edge rather than start a line.
fn may_split<F: Face + ?Sized>(shaper: &Shaper<'_, F>, pair: &[PlacedGlyph]) -> bool {
    use BreakClass::*;
    let [before, after] = [0, 1].map(|index| break_property(shaper.character(&pair[index]).into()));
    let clings = matches!(
        after,
        ClosePunctuation
            | CloseParenthesis
            | Exclamation
            | InfixSeparator
            | NonStarter
            | CombiningMark
            | Space
    );
    !clings && before != OpenPunctuation
}
