//! All that is given to lay a text out.

use std::ops::Range;

use crate::{Face, FaceGlyph, FaceMetrics, LayoutOptions, Span, Style, styled_text::Piece};

const NO_FACE: FaceMetrics =
    FaceMetrics { units: 1.0, default_size: 0.0, ascent: 0.0, descent: 0.0 };
/// A glyph names its face in a byte.
const MAX_FACES: usize = 256;

pub(crate) type ImageSize<'a> = &'a dyn Fn(&str) -> Option<[f32; 2]>;
pub(crate) type NamedFont<'a> = &'a dyn Fn(&str) -> Option<Range<usize>>;

pub(crate) struct Source<'a, F: ?Sized> {
    pub(crate) text: &'a str,
    pub(crate) spans: &'a [Span],
    pub(crate) pieces: &'a [Piece],
    pub(crate) options: LayoutOptions,
    pub(crate) faces: &'a [&'a F],
    pub(crate) image_size: ImageSize<'a>,
    pub(crate) named_font: NamedFont<'a>,
}

impl<'a, F: Face + ?Sized> Source<'a, F> {
    pub(crate) fn plain(text: &'a str, faces: &'a [&'a F], options: &LayoutOptions) -> Self {
        Self {
            text,
            spans: &[],
            pieces: &[],
            options: options.sanitized(),
            faces: &faces[..faces.len().min(MAX_FACES)],
            image_size: &|_| None,
            named_font: &|_| None,
        }
    }

    /// The label's text size, before shrinking.
    pub(crate) fn size(&self) -> f32 {
        self.options.size.unwrap_or(self.metrics(0).default_size).max(0.0)
    }

    pub(crate) fn style(&self, span: u32) -> &'a Style {
        self.spans.get(span as usize).map_or(Style::PLAIN, |span| &span.style)
    }

    pub(crate) fn image(&self, style: &Style) -> Option<[f32; 2]> {
        let size = (self.image_size)(style.image.as_deref()?)?;
        Some(size.map(|side| if side.is_finite() { side } else { 0.0 }))
    }

    #[inline]
    pub(crate) fn face(&self, index: u8) -> &'a F {
        self.faces[usize::from(index)]
    }

    pub(crate) fn metrics(&self, face: u8) -> FaceMetrics {
        self.faces.get(usize::from(face)).map_or(NO_FACE, |face| face.metrics())
    }

    /// The faces that text in a style tries.
    pub(crate) fn chain(&self, style: &Style) -> Chain<'a, F> {
        let named = style.font.as_deref().and_then(self.named_font);
        let is_valid = |own: &Range<usize>| !own.is_empty() && own.end <= self.faces.len();
        Chain { own: named.filter(is_valid).unwrap_or_default(), all: self.faces }
    }

    /// The character that begins at a byte.
    #[inline]
    pub(crate) fn character(&self, byte: u32) -> char {
        self.text[byte as usize..].chars().next().unwrap_or_default()
    }
}

/// The faces of a span's own font, and then all of them.
pub(crate) struct Chain<'a, F: ?Sized> {
    own: Range<usize>,
    all: &'a [&'a F],
}

impl<'a, F: Face + ?Sized> Chain<'a, F> {
    /// The face that gives a line its height.
    #[inline]
    pub(crate) fn first(&self) -> u8 {
        self.own.start as u8
    }

    #[inline]
    pub(crate) fn first_face(&self) -> Option<&'a F> {
        self.all.get(self.own.start).copied()
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u8, &'a F)> {
        let all = self.all;
        self.own.clone().chain(0..all.len()).map(move |index| (index as u8, all[index]))
    }

    /// The glyph of the first face that has a character.
    pub(crate) fn find(&self, character: char) -> Option<(u8, FaceGlyph)> {
        self.iter().find_map(|(index, face)| Some((index, face.find(character)?)))
    }
}
