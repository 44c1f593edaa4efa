//! Cuts sized glyphs into lines, each as full as it can be.

use std::ops::Range;

use unicode_linebreak::{BreakClass, break_property};

use super::{Direction, Layout, Line, PlacedGlyph, sizing::Sizer};
use crate::{
    Face,
    shape::{Boundary, Role},
    source::Source,
};

/// Lets text fit the width that it was measured to have, despite rounding.
pub(super) const SLACK: f32 = 1e-3;

impl Layout {
    /// Fills `lines` and turns each glyph's gap into its distance from the start of its line.
    /// Returns whether a word had to be split.
    pub(super) fn break_lines<F: Face + ?Sized>(
        &mut self,
        sizer: &Sizer<'_, F>,
        limit: f32,
    ) -> bool {
        self.lines.clear();
        let mut start = 0;
        let mut splits_word = false;
        let is_end = |placed: &PlacedGlyph| placed.role == Role::LineEnd;
        while let Some(end) = self.glyphs[start..].iter().position(is_end) {
            splits_word |= self.break_paragraph(sizer, start..start + end + 1, limit);
            start += end + 1;
        }
        splits_word | self.break_paragraph(sizer, start..self.glyphs.len(), limit)
    }

    fn break_paragraph<F: Face + ?Sized>(
        &mut self,
        sizer: &Sizer<'_, F>,
        Range { mut start, end }: Range<usize>,
        limit: f32,
    ) -> bool {
        let mut splits_word = false;
        while limit.is_finite()
            && let Some(length) = first_line(sizer, &self.glyphs[start..end], limit)
        {
            let cut = start + length;
            splits_word |= self.glyphs[cut].boundary != Boundary::Word;
            if let Some(hyphen) = hyphen(sizer, &self.glyphs[start..cut]) {
                self.glyphs[cut - 1] = hyphen;
            }
            self.push_line(sizer, start..cut, true);
            start = cut;
        }
        self.push_line(sizer, start..end, false);
        splits_word
    }

    fn push_line<F: Face + ?Sized>(
        &mut self,
        sizer: &Sizer<'_, F>,
        range: Range<usize>,
        wraps: bool,
    ) {
        let byte = |index: usize| {
            self.glyphs.get(index).map_or(sizer.source.text.len(), |placed| placed.byte as usize)
        };
        let is_unseen = |placed: &&PlacedGlyph| {
            placed.role == Role::LineEnd || wraps && placed.role == Role::Space
        };
        let unseen = self.glyphs[range.clone()].iter().rev().take_while(is_unseen).count();
        let shown = range.len() - unseen;
        let bytes = byte(range.start)..byte(range.end);
        let end = byte(range.start + shown);
        let (above, below) = sizer.extent(&self.glyphs[range.clone()], self.glyphs.last());

        let glyphs = &mut self.glyphs[range.clone()];
        place(glyphs, -glyphs.first().map_or(0.0, |first| first.x));
        let is_set_right_to_left = sizer.source.options.direction == Direction::RightToLeft;
        self.lines.push(Line {
            glyphs: range,
            bytes,
            left: 0.0,
            width: glyphs[..shown].last().map_or(0.0, PlacedGlyph::right),
            top: 0.0,
            baseline: above,
            height: above + below,
            is_right_to_left: glyphs
                .first()
                .map_or(is_set_right_to_left, |first| first.level.paragraph == 1),
            shown,
            end,
        });
    }
}

/// How many glyphs of a paragraph go on its first line, unless all do.
fn first_line<F: Face + ?Sized>(
    sizer: &Sizer<'_, F>,
    glyphs: &[PlacedGlyph],
    limit: f32,
) -> Option<usize> {
    let mut pen = -glyphs.first()?.x;
    let mut last_word = None;
    // No split is possible before this glyph, so a run of punctuation is searched once.
    let mut unsearched = 1;
    for (index, placed) in glyphs.iter().enumerate() {
        if placed.boundary == Boundary::Word && index > 0 {
            let hyphen = hyphen(sizer, &glyphs[..index]);
            if last_word.is_none() || hyphen.is_none_or(|hyphen| pen + hyphen.right() <= limit) {
                last_word = Some(index);
            }
        }
        pen += placed.x + placed.advance;
        if pen > limit && !matches!(placed.role, Role::Space | Role::LineEnd) {
            let mut splits = std::mem::replace(&mut unsearched, index + 1)..=index;
            let split = || splits.rfind(|&cut| may_split(sizer.source, &glyphs[cut - 1..=cut]));
            if let Some(cut) = last_word.or_else(split) {
                return Some(cut);
            }
        }
    }
    None
}

/// What a soft hyphen at the end of a line becomes.
#[inline]
fn hyphen<F: Face + ?Sized>(sizer: &Sizer<'_, F>, line: &[PlacedGlyph]) -> Option<PlacedGlyph> {
    let (soft, earlier) = line.split_last().filter(|(last, _)| last.role == Role::SoftHyphen)?;
    let mut hyphen = sizer.added('-', soft.span, Role::Ink)?;
    let before = earlier.last().and_then(|before| before.glyph);
    if let (Some((face, first)), Some((own_face, second))) = (before, hyphen.glyph)
        && face == own_face
        && sizer.source.options.kerning
    {
        hyphen.x += sizer.source.face(face).kerning(first, second) * hyphen.scale;
    }
    Some(PlacedGlyph { byte: soft.byte, level: soft.level, ..hyphen })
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

/// Whether a word that is wider than the box may be split between two glyphs. Punctuation runs
/// over the edge rather than start a line.
fn may_split<F: Face + ?Sized>(source: &Source<'_, F>, pair: &[PlacedGlyph]) -> bool {
    use BreakClass::*;
    let [before, after] = [0, 1].map(|at| break_property(source.character(pair[at].byte).into()));
    let must_not_start_line = matches!(
        after,
        ClosePunctuation
            | CloseParenthesis
            | Exclamation
            | InfixSeparator
            | NonStarter
            | CombiningMark
            | Space
    );
    pair[1].boundary >= Boundary::Cluster && !must_not_start_line && before != OpenPunctuation
}
