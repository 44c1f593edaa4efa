//! Finds each character's glyph and width.

use std::ops::Range;

use unicode_linebreak::{BreakClass, break_property};

use super::{Layout, LayoutOptions, PlacedGlyph};
use crate::{
    Face, FaceGlyph, FaceMetrics, Script, Span, Style,
    characters::{is_invisible, take_composed},
};

/// The size of subscripts and superscripts.
pub(crate) const SCRIPT_SCALE: f32 = 0.7;
/// How much of an inline image is above the baseline.
const IMAGE_ASCENT: f32 = 0.8;
const SPACES_PER_TAB: f32 = 4.0;
const NO_FACE: FaceMetrics =
    FaceMetrics { units: 1.0, default_size: 0.0, ascent: 0.0, descent: 0.0 };

type ImageSize<'a> = &'a dyn Fn(&str) -> Option<[f32; 2]>;

pub(super) struct Shaper<'a, F: ?Sized> {
    pub(super) text: &'a str,
    pub(super) options: &'a LayoutOptions,
    /// The label's text size, before shrinking.
    pub(super) size: f32,
    /// Multiplies every size, to shrink the text.
    pub(super) zoom: f32,
    spans: &'a [Span],
    faces: &'a [&'a F],
    primary: FaceMetrics,
    image_size: ImageSize<'a>,
}

impl<'a, F: Face + ?Sized> Shaper<'a, F> {
    pub(super) fn new(
        text: &'a str,
        spans: &'a [Span],
        faces: &'a [&'a F],
        options: &'a LayoutOptions,
        image_size: ImageSize<'a>,
    ) -> Self {
        let primary = faces.first().map_or(NO_FACE, |face| face.metrics());
        let size = options.size.unwrap_or(primary.default_size).max(0.0);
        Self { text, options, size, zoom: 1.0, spans, faces, primary, image_size }
    }

    pub(super) fn style(&self, span: u32) -> &'a Style {
        self.spans.get(span as usize).map_or(Style::PLAIN, |span| &span.style)
    }

    /// Appends every character. Each `x` is the gap before it: kerning and letter spacing.
    pub(super) fn shape(&self, out: &mut Vec<PlacedGlyph>) {
        if self.spans.is_empty() {
            self.shape_run(self.text, 0, 0, out);
        }
        for (index, span) in (0..).zip(self.spans) {
            self.shape_run(&self.text[span.range.clone()], span.range.start, index, out);
        }
    }

    #[inline]
    pub(super) fn shape_run(
        &self,
        text: &str,
        start: usize,
        span: u32,
        out: &mut Vec<PlacedGlyph>,
    ) {
        let style = self.style(span);
        let full_size = style.size.unwrap_or(self.size) * style.scale * self.zoom;
        let (size, rise) = match style.script {
            Script::Normal => (full_size, 0.0),
            Script::Sub => (full_size * SCRIPT_SCALE, (full_size * -0.15).round()),
            Script::Super => (full_size * SCRIPT_SCALE, (full_size * 0.35).round()),
        };
        let blank = PlacedGlyph {
            byte: 0,
            span,
            glyph: None,
            x: 0.0,
            advance: 0.0,
            size,
            scale: 0.0,
            rise,
        };
        let bold = if style.bold || self.options.bold { Layout::bold_width(size) } else { 0.0 };
        let primary_scale = size / self.primary.units;
        let (image, kerns) = (self.image(style), self.options.kerning);

        let mut previous = out.last().filter(|last| last.size == size).and_then(|last| last.glyph);
        let mut rest = text;
        out.extend(std::iter::from_fn(|| {
            let offset = text.len() - rest.len();
            let character = take_composed(&mut rest, |composed| self.has(composed))?;
            let mut placed = PlacedGlyph { byte: (start + offset) as u32, ..blank };
            if let Some([width, _]) = image {
                (placed.advance, placed.scale) = (width * self.zoom, self.zoom);
            } else if let Some((face, glyph)) = self.find(character) {
                let ours = self.faces[usize::from(face)];
                placed.scale = if face == 0 { primary_scale } else { size / ours.metrics().units };
                placed.glyph = Some((face, glyph.index));
                placed.advance = glyph.advance * placed.scale + bold;
                if let Some((_, before)) = previous.filter(|before| kerns && before.0 == face) {
                    placed.x = ours.kerning(before, glyph.index) * placed.scale;
                }
            } else {
                placed.advance = self.blank_width(character, size);
            }
            if placed.advance != 0.0 {
                placed.x += self.options.letter_spacing * self.zoom;
            }
            previous = placed.glyph;
            Some(placed)
        }));
    }

    #[inline]
    fn find(&self, character: char) -> Option<(u8, FaceGlyph)> {
        if is_invisible(character) {
            return None;
        }
        self.in_chain(|face| face.find(character)).or_else(|| self.stand_in(character))
    }

    #[cold]
    fn stand_in(&self, character: char) -> Option<(u8, FaceGlyph)> {
        let is_mark = break_property(character.into()) == BreakClass::CombiningMark;
        if is_mark || character.is_whitespace() {
            return None;
        }
        self.in_chain(Face::fallback)
            .or_else(|| self.in_chain(|face| face.find(self.options.substitute?)))
    }

    #[inline]
    fn in_chain(&self, find: impl Fn(&F) -> Option<FaceGlyph>) -> Option<(u8, FaceGlyph)> {
        self.faces.iter().zip(0..=u8::MAX).find_map(|(face, index)| Some((index, find(face)?)))
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.in_chain(|face| face.find(character)).is_some()
    }

    fn blank_width(&self, character: char, size: f32) -> f32 {
        let space = self.faces.first().and_then(|face| face.find(' '));
        let space =
            space.map_or((size / 3.0).round(), |space| space.advance * size / self.primary.units);
        match character {
            '\t' => space * SPACES_PER_TAB,
            '\u{3000}' => size,
            _ if character.is_whitespace() && !ends_line(character) => space,
            _ => 0.0,
        }
    }

    fn image(&self, style: &Style) -> Option<[f32; 2]> {
        (self.image_size)(style.image.as_deref()?)
    }

    /// How far some glyphs reach above and below the baseline. `all` is the whole text's.
    pub(super) fn extent(&self, all: &[PlacedGlyph], line: Range<usize>) -> (f32, f32) {
        let of_face = |face: FaceMetrics, size: f32| match self.options.line_metrics {
            Some(shares) => {
                let [ascent, height] = shares.map(|share| (share * size).round());
                (ascent, height - ascent)
            }
            None => (face.ascent * (size / face.units), face.descent * (size / face.units)),
        };
        if line.is_empty() || self.spans.is_empty() && self.faces.len() == 1 {
            return of_face(
                self.primary,
                all.last().map_or(self.size * self.zoom, |last| last.size),
            );
        }
        let extents = all[line].iter().map(|placed| {
            let (above, below) = match (placed.glyph, self.image(self.style(placed.span))) {
                (Some((face, _)), _) => {
                    of_face(self.faces[usize::from(face)].metrics(), placed.size)
                }
                (None, Some([_, height])) => {
                    let above = placed.image_ascent(height) - placed.rise;
                    (above, height * placed.scale - above)
                }
                (None, None) => of_face(self.primary, placed.size),
            };
            (above + placed.rise, below - placed.rise)
        });
        extents.reduce(|most, one| (most.0.max(one.0), most.1.max(one.1))).unwrap_or_default()
    }

    pub(super) fn character(&self, glyph: &PlacedGlyph) -> char {
        self.text[glyph.byte as usize..].chars().next().unwrap_or_default()
    }
}

pub(super) fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

impl PlacedGlyph {
    /// How far above the baseline an inline image of this height begins.
    pub fn image_ascent(&self, height: f32) -> f32 {
        (height * self.scale * IMAGE_ASCENT).round() + self.rise
    }
}
