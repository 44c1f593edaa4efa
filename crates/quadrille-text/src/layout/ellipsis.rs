//! Cuts text that does not fit, between clusters and at the end in the order of reading.

use super::{Layout, Line, PlacedGlyph, arrange::within, breaking::place, sizing::Sizer};
use crate::{
    Face,
    level::Level,
    shape::{Boundary, Role},
};

/// The span of text that has no style.
const NO_SPAN: u32 = u32::MAX;

impl Layout {
    /// Cuts the lines that do not fit. `uncut` is scratch space.
    pub(super) fn truncate<F: Face + ?Sized>(
        &mut self,
        sizer: &Sizer<'_, F>,
        uncut: &mut Vec<PlacedGlyph>,
    ) {
        let options = &sizer.source.options;
        let fits = |line: &&Line| within(line.top + line.height, options.height);
        let kept = self.lines.iter().take_while(fits).count().max(1);
        let drops_lines = self.lines.drain(kept..).any(|line| !line.glyphs.is_empty());

        std::mem::swap(&mut self.glyphs, uncut);
        self.glyphs.clear();
        for (index, line) in self.lines.iter_mut().enumerate() {
            let start = self.glyphs.len();
            let whole = &uncut[line.glyphs.clone()];
            if within(line.width, options.width) && !(drops_lines && index + 1 == kept) {
                self.glyphs.extend(whole);
            } else {
                cut(sizer, line, whole, &mut self.glyphs);
                self.truncated = true;
            }
            line.glyphs = start..self.glyphs.len();
        }
    }
}

/// Appends as much of a line as fits with an ellipsis after it, and that.
fn cut<F: Face + ?Sized>(
    sizer: &Sizer<'_, F>,
    line: &mut Line,
    whole: &[PlacedGlyph],
    out: &mut Vec<PlacedGlyph>,
) {
    let limit = sizer.source.options.width;
    let may_keep = |&count: &usize| {
        let last = &whole[count - 1];
        within(last.right(), limit)
            && whole.get(count).is_none_or(|next| next.boundary >= Boundary::Cluster)
            && !matches!(last.role, Role::Space | Role::LineEnd)
            && within(
                ellipsis(sizer, Some(last)).fold(last.right(), |pen, dot| pen + dot.right()),
                limit,
            )
    };
    let (shown, rest) = whole.split_at((1..=whole.len()).rfind(may_keep).unwrap_or(0));
    line.end = rest.first().map_or(line.bytes.end, |first| first.byte as usize);

    let paragraph = u8::from(line.is_right_to_left);
    let byte = line.end as u32;
    let level = Level { own: paragraph, paragraph, ..Level::default() };
    let start = out.len();
    out.extend(shown);
    out.extend(ellipsis(sizer, shown.last()).map(|dot| PlacedGlyph { byte, level, ..dot }));
    line.width =
        place(&mut out[start + shown.len()..], shown.last().map_or(0.0, PlacedGlyph::right));
    line.shown = out.len() - start;
}

/// One glyph or three dots, in the style of the glyph before them.
fn ellipsis<F: Face + ?Sized>(
    sizer: &Sizer<'_, F>,
    last: Option<&PlacedGlyph>,
) -> impl Iterator<Item = PlacedGlyph> {
    let span = last.filter(|last| last.role != Role::Image).map_or(NO_SPAN, |last| last.span);
    let repeated = |character, count| {
        Some(std::iter::repeat_n(sizer.added(character, span, Role::Ellipsis)?, count))
    };
    repeated('…', 1).or_else(|| repeated('.', 3)).into_iter().flatten()
}
