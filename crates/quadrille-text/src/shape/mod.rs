//! From characters to glyphs.
//!
//! The text is cut into *graphemes*, which are what a reader takes for characters. Each gets a bidi
//! level and a face (`fallback`). Graphemes that have the same level, face and span are a *run*,
//! which is shaped as one: by the face's OpenType tables (`opentype`), or a character at a time
//! (`simple`). A *cluster* is the fewest graphemes that share no glyph with any other.
//!
//! Nothing here depends on the size or the box, so shrinking and wrapping shape once.

mod fallback;
mod glyph;
#[cfg(feature = "outline-fonts")]
mod opentype;
mod simple;

use std::ops::Range;

use crate::{
    Face,
    characters::{first_characters, is_invisible},
    level::Level,
    source::{Chain, Source},
    unicode,
};
pub(crate) use glyph::{Boundary, Role, ShapedGlyph};
use glyph::{RawGlyph, push_cluster};

/// Further characters of a grapheme are not shown. No language needs as many, but a player may
/// pile up thousands of accents.
const MAX_GRAPHEME_CHARACTERS: usize = 32;
/// A run ends at the first space after this many graphemes, or at twice as many.
const LONG_RUN: usize = 1024;

/// Graphemes that are shaped together. There is at least one.
struct Run<'a> {
    graphemes: &'a [ShapedGlyph],
    /// The byte after the last.
    end: usize,
}

impl Run<'_> {
    fn face(&self) -> u8 {
        self.graphemes[0].face
    }

    /// The characters of a grapheme that are shown.
    #[inline]
    fn text_of<'text>(&self, index: usize, text: &'text str) -> &'text str {
        let end = self.graphemes.get(index + 1).map_or(self.end, |next| next.byte as usize);
        first_characters(&text[self.graphemes[index].byte as usize..end], MAX_GRAPHEME_CHARACTERS)
    }
}

/// Shapes text, and keeps its memory from one text to the next.
#[derive(Default)]
pub(crate) struct Shaper {
    /// The result, in the order of the text.
    pub(crate) glyphs: Vec<ShapedGlyph>,
    /// One for each byte, or none if all are 0.
    levels: Vec<Level>,
    /// The graphemes of the run so far.
    run: Vec<ShapedGlyph>,
    /// The face and the glyph that the next run is kerned against.
    last_glyph: Option<(u8, u32)>,
    cluster: Vec<RawGlyph>,
    #[cfg(feature = "outline-fonts")]
    buffer: harfrust::Buffer,
}

impl Shaper {
    pub(crate) fn shape<F: Face + ?Sized>(&mut self, source: &Source<'_, F>) {
        self.glyphs.clear();
        self.levels.clear();
        self.last_glyph = None;
        unicode::find_levels(source, &mut self.levels);
        if source.spans.is_empty() {
            self.shape_span(source, 0, 0..source.text.len());
        }
        for (index, span) in (0..).zip(source.spans) {
            self.shape_span(source, index, span.range.start..span.range.end.min(source.text.len()));
        }
    }

    fn shape_span<F: Face + ?Sized>(
        &mut self,
        source: &Source<'_, F>,
        span: u32,
        bytes: Range<usize>,
    ) {
        let style = source.style(span);
        let chain = source.chain(style);
        let is_image = source.image(style).is_some();
        let mut at = bytes.start;
        while at < bytes.end {
            let length = unicode::grapheme_length(&source.text[at..bytes.end]);
            let text = &source.text[at..at + length];
            let first = source.character(at as u32);
            let mut grapheme = ShapedGlyph {
                byte: at as u32,
                span,
                face: chain.first(),
                index: None,
                advance: 0.0,
                kerning: 0.0,
                offset: [0.0; 2],
                level: self.levels.get(at).copied().unwrap_or_default(),
                boundary: Boundary::Cluster,
                role: if is_image { Role::Image } else { Role::of(first) },
            };
            let has_ink = !is_image && !is_invisible(first);
            match has_ink.then(|| self.face_of(source, &chain, &grapheme, text)).flatten() {
                Some(face) => {
                    grapheme.face = face;
                    if !self.continues_run(&grapheme) {
                        self.end_run(source, at);
                    }
                    self.run.push(grapheme);
                }
                None => {
                    self.end_run(source, at);
                    let substitute = source.options.substitute;
                    let stand_in = has_ink.then(|| fallback::stand_in(&chain, first, substitute));
                    self.push_alone(grapheme, first, stand_in.flatten());
                }
            }
            at += length;
        }
        self.end_run(source, bytes.end);
    }

    #[inline]
    fn face_of<F: Face + ?Sized>(
        &self,
        source: &Source<'_, F>,
        chain: &Chain<'_, F>,
        grapheme: &ShapedGlyph,
        text: &str,
    ) -> Option<u8> {
        // A space after a word in a fallback face is taken from that face too, so that a phrase is
        // shaped as one run.
        let is_spaced = |last: &&ShapedGlyph| {
            let face = source.face(last.face);
            last.level == grapheme.level && !face.is_color() && face.find(' ').is_some()
        };
        let own = self.run.last().filter(|_| text == " ").filter(is_spaced);
        own.map(|last| last.face).or_else(|| {
            fallback::choose_face(chain, first_characters(text, MAX_GRAPHEME_CHARACTERS))
        })
    }

    #[inline]
    fn continues_run(&self, next: &ShapedGlyph) -> bool {
        self.run.last().is_none_or(|last| {
            let most = if last.role == Role::Space { LONG_RUN } else { 2 * LONG_RUN };
            (last.face, last.level) == (next.face, next.level) && self.run.len() < most
        })
    }

    /// Appends a grapheme that is in no run.
    fn push_alone(
        &mut self,
        grapheme: ShapedGlyph,
        character: char,
        stand_in: Option<(u8, crate::FaceGlyph)>,
    ) {
        match stand_in {
            Some((face, glyph)) => {
                push_cluster(&[ShapedGlyph { face, ..grapheme }], &[glyph.into()], &mut self.glyphs)
            }
            None => self.glyphs.push(grapheme),
        }
        // Letters are still kerned across a soft hyphen or a mark of direction.
        if !is_invisible(character) || character.is_whitespace() {
            self.last_glyph = None;
        }
    }

    /// Shapes the run so far, which ends at the byte `end`.
    fn end_run<F: Face + ?Sized>(&mut self, source: &Source<'_, F>, end: usize) {
        if self.run.is_empty() {
            return;
        }
        let run = Run { graphemes: &self.run, end };
        let start = self.glyphs.len();
        let index = run.face();
        let face = source.face(run.face());
        let cluster = &mut self.cluster;
        let out = &mut self.glyphs;
        #[cfg(feature = "outline-fonts")]
        match face.as_outline() {
            Some(face) => opentype::shape(source, &run, face, &mut self.buffer, cluster, out),
            None => simple::shape(source, &run, cluster, out),
        }
        #[cfg(not(feature = "outline-fonts"))]
        simple::shape(source, &run, cluster, out);

        // Pairs are kerned across the end of a run too, so that a change of colour does not move
        // the letters.
        let before = self.last_glyph.filter(|&(other, _)| other == index && source.options.kerning);
        if let (Some((_, first)), Some(second)) = (before, out[start].index) {
            out[start].kerning = face.kerning(first, second);
        }
        let last = out[start..].iter().rfind(|glyph| glyph.boundary == Boundary::Cluster);
        self.last_glyph = last.and_then(|last| Some((index, last.index?)));
        self.run.clear();
    }
}
