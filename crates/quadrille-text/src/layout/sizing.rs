//! Gives shaped glyphs their size, and lines their height.

use super::{Layout, PlacedGlyph};
use crate::{
    Face, FaceMetrics, Script,
    level::Level,
    shape::{Boundary, Role, ShapedGlyph},
    source::Source,
    unicode,
};

/// The size of subscripts and superscripts.
pub(crate) const SCRIPT_SCALE: f32 = 0.7;
/// How much of an inline image is above the baseline.
const IMAGE_ASCENT: f32 = 0.8;
const SPACES_PER_TAB: f32 = 4.0;

/// A text at one size.
pub(super) struct Sizer<'a, F: ?Sized> {
    pub(super) source: &'a Source<'a, F>,
    /// Multiplies every size, to shrink the text.
    pub(super) zoom: f32,
}

/// The lengths that the glyphs of a span share.
struct Lengths {
    size: f32,
    rise: f32,
    bold: f32,
}

impl<F: Face + ?Sized> Sizer<'_, F> {
    pub(super) fn letter_spacing(&self) -> f32 {
        self.source.options.letter_spacing * self.zoom
    }

    fn lengths(&self, span: u32) -> Lengths {
        let style = self.source.style(span);
        let full = style.size.unwrap_or_else(|| self.source.size()) * style.scale;
        let full = if full > 0.0 { full.min(Layout::MAX_LENGTH) * self.zoom } else { 0.0 };
        let (size, rise) = match style.script {
            Script::Normal => (full, 0.0),
            Script::Sub => (full * SCRIPT_SCALE, (full * -0.15).round()),
            Script::Super => (full * SCRIPT_SCALE, (full * 0.35).round()),
        };
        let is_bold = style.bold || self.source.options.bold;
        Lengths { size, rise, bold: if is_bold { Layout::bold_width(size) } else { 0.0 } }
    }

    /// Appends every glyph. Each `x` is the gap before it: kerning and letter spacing.
    pub(super) fn size_all(&self, shaped: &[ShapedGlyph], out: &mut Vec<PlacedGlyph>) {
        let start = out.len();
        for run in shaped.chunk_by(|one, next| (one.span, one.face) == (next.span, next.face)) {
            let lengths = self.lengths(run[0].span);
            let first = out.len();
            let scale = lengths.size / self.source.metrics(run[0].face).units;
            let is_new_size = out.last().is_some_and(|last| last.size != lengths.size);
            out.extend(run.iter().map(|glyph| self.size(glyph, &lengths, scale)));
            if is_new_size {
                out[first].x = 0.0;
            }
        }
        if self.letter_spacing() != 0.0 {
            self.space(&mut out[start..]);
        }
    }

    #[inline]
    fn size(&self, glyph: &ShapedGlyph, lengths: &Lengths, scale: f32) -> PlacedGlyph {
        let mut placed = PlacedGlyph {
            byte: glyph.byte,
            span: glyph.span,
            glyph: glyph.index.map(|index| (glyph.face, index)),
            x: glyph.kerning * scale,
            advance: glyph.advance * scale,
            offset: glyph.offset.map(|offset| offset * scale),
            size: lengths.size,
            scale,
            rise: lengths.rise,
            level: glyph.level,
            boundary: glyph.boundary,
            role: glyph.role,
        };
        match glyph.index {
            _ if glyph.boundary < Boundary::Cluster => {}
            Some(_) => placed.advance += lengths.bold,
            None => self.size_blank(&mut placed, glyph.face),
        }
        placed
    }

    /// Sizes an image, or a character that has no glyph.
    fn size_blank(&self, placed: &mut PlacedGlyph, face: u8) {
        if let Some([width, _]) = self.source.image(self.source.style(placed.span)) {
            placed.advance = width * self.zoom;
            placed.scale = self.zoom;
            return;
        }
        let space = self.source.faces.get(usize::from(face)).and_then(|face| face.find(' '));
        let space = space.map_or((placed.size / 3.0).round(), |space| space.advance * placed.scale);
        placed.advance = match self.source.character(placed.byte) {
            '\t' => space * SPACES_PER_TAB,
            '\u{3000}' => placed.size,
            other if other.is_whitespace() && placed.role != Role::LineEnd => space,
            _ => 0.0,
        };
    }

    /// Adds letter spacing, which would tear joined letters apart.
    fn space(&self, glyphs: &mut [PlacedGlyph]) {
        let is_spaced =
            |one: &&mut PlacedGlyph| one.boundary >= Boundary::Cluster && one.advance != 0.0;
        let mut follows_cursive = false;
        for placed in glyphs.iter_mut().filter(is_spaced) {
            let is_cursive = unicode::is_cursive(self.source.character(placed.byte));
            if !(is_cursive && follows_cursive) {
                placed.x += self.letter_spacing();
            }
            follows_cursive = is_cursive;
        }
    }

    /// The glyph of a character that layout adds, in the style of a span. Its `x` is the gap
    /// before it.
    pub(super) fn added(&self, character: char, span: u32, role: Role) -> Option<PlacedGlyph> {
        let (face, found) = self.source.chain(self.source.style(span)).find(character)?;
        let glyph = ShapedGlyph {
            byte: 0,
            span,
            face,
            index: Some(found.index),
            advance: found.advance,
            kerning: 0.0,
            offset: [0.0; 2],
            level: Level::default(),
            boundary: Boundary::Cluster,
            role,
        };
        let lengths = self.lengths(span);
        let placed = self.size(&glyph, &lengths, lengths.size / self.source.metrics(face).units);
        Some(PlacedGlyph { x: self.letter_spacing(), ..placed })
    }

    /// How far a line reaches above and below its baseline. `last` is the last glyph of the text.
    pub(super) fn extent(&self, line: &[PlacedGlyph], last: Option<&PlacedGlyph>) -> (f32, f32) {
        let source = self.source;
        if line.is_empty() || source.spans.is_empty() && !source.options.fit_fallbacks {
            let size = last.map_or_else(|| source.size() * self.zoom, |last| last.size);
            return self.of_face(source.metrics(0), size);
        }
        let face = |placed: &PlacedGlyph| {
            placed.glyph.filter(|_| source.options.fit_fallbacks).map(|(face, _)| face)
        };
        let runs = line.chunk_by(|one, next| (one.span, face(one)) == (next.span, face(next)));
        let extents = runs.map(|run| {
            let placed = &run[0];
            let style = source.style(run[0].span);
            if let Some([_, height]) = source.image(style) {
                let above = placed.image_ascent(height);
                return (above, height * placed.scale - above);
            }
            let face = face(placed).unwrap_or_else(|| source.chain(style).first());
            let (above, below) = self.of_face(source.metrics(face), placed.size);
            (above + placed.rise, below - placed.rise)
        });
        extents.reduce(|most, one| (most.0.max(one.0), most.1.max(one.1))).unwrap_or_default()
    }

    fn of_face(&self, face: FaceMetrics, size: f32) -> (f32, f32) {
        match self.source.options.line_metrics {
            Some(shares) => {
                let [ascent, height] = shares.map(|share| (share * size).round_ties_even());
                (ascent, height - ascent)
            }
            None => (face.ascent * (size / face.units), face.descent * (size / face.units)),
        }
    }
}

impl PlacedGlyph {
    /// How far above the baseline an inline image of this height begins.
    pub fn image_ascent(&self, height: f32) -> f32 {
        (height * self.scale * IMAGE_ASCENT).round() + self.rise
    }
}
