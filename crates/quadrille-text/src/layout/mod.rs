//! Places shaped glyphs. `sizing` gives them widths, `words` and `breaking` make lines, `ellipsis`
//! cuts those, `reorder` turns what runs right to left, and `arrange` fits it all into the box.

mod arrange;
mod breaking;
mod carets;
mod ellipsis;
mod options;
mod reorder;
mod sizing;
mod words;

use std::{fmt, ops::Range};

use arrange::Workspace;
pub use carets::Caret;
pub use options::{Align, Direction, LayoutOptions, Overflow, VerticalAlign, WordBreak};
pub(crate) use sizing::SCRIPT_SCALE;

use crate::{
    Face, StyledText,
    characters::first_characters,
    level::Level,
    shape::{Boundary, Role},
    source::Source,
};

/// A glyph in its place. A grapheme without one, such as a line end, an inline image or the rest of
/// a ligature, has one of these too.
///
/// The first of each grapheme has all of its advance: from `x` to `x + advance` is its box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedGlyph {
    /// Where its grapheme begins in the text.
    pub byte: u32,
    /// The index of its span.
    pub span: u32,
    /// The index of its face in the chain, and that face's index for the glyph.
    pub glyph: Option<(u8, u32)>,
    /// The pen's x, which is on the left in either direction.
    pub x: f32,
    /// How far the pen moves, without spacing, and without a bitmap font's kerning.
    pub advance: f32,
    /// From the pen on its baseline to where the glyph is drawn, as for an accent.
    pub offset: [f32; 2],
    /// The text size.
    pub size: f32,
    /// Multiplies the face's lengths, or an image's.
    pub scale: f32,
    /// How far its baseline is above the line's.
    pub rise: f32,
    level: Level,
    boundary: Boundary,
    role: Role,
}

impl PlacedGlyph {
    /// Whether it is in text that runs right to left.
    #[inline]
    pub fn is_right_to_left(&self) -> bool {
        self.level.is_right_to_left()
    }

    #[inline]
    fn right(&self) -> f32 {
        self.x + self.advance
    }

    fn begins_grapheme(&self) -> bool {
        self.boundary >= Boundary::Grapheme && self.role != Role::Ellipsis
    }
}

/// One line in its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its part of [`Layout::glyphs`].
    pub glyphs: Range<usize>,
    /// Its part of the text, with any line end.
    pub bytes: Range<usize>,
    /// Its left side.
    pub left: f32,
    /// Its width, without trailing spaces where it wraps.
    pub width: f32,
    /// Its top.
    pub top: f32,
    /// The y of its baseline.
    pub baseline: f32,
    /// Its height, without line spacing.
    pub height: f32,
    /// Whether its paragraph runs right to left.
    pub is_right_to_left: bool,
    /// How many of its glyphs come before the spaces and the line end that hang over its edge.
    shown: usize,
    /// The byte at which those begin.
    end: usize,
}

/// Text that has been laid out, with x to the right and y down. Reuse one to save memory.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    glyphs: Vec<PlacedGlyph>,
    lines: Vec<Line>,
    size: [f32; 2],
    text_size: f32,
    truncated: bool,
    workspace: LazyWorkspace,
}

/// A [`Workspace`] that is not copied when its layout is cloned.
#[derive(Default)]
struct LazyWorkspace(Option<Box<Workspace>>);

impl Clone for LazyWorkspace {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl fmt::Debug for LazyWorkspace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Layout {
    /// The most characters that are laid out. Any further ones are left out.
    pub const MAX_CHARACTERS: usize = 1 << 20;
    /// A larger size or spacing counts as this, so that all sums stay finite.
    pub const MAX_LENGTH: f32 = 1e6;

    /// Lays out plain text. Each grapheme comes from the first of `faces` that has all of it.
    pub fn set<F: Face + ?Sized>(&mut self, text: &str, faces: &[&F], options: &LayoutOptions) {
        self.fit(&Source::plain(first_characters(text, Self::MAX_CHARACTERS), faces, options));
    }

    /// Lays out styled text. `image_size` gives the size of an inline image, by name.
    pub fn set_styled<F: Face + ?Sized>(
        &mut self,
        text: &StyledText,
        faces: &[&F],
        options: &LayoutOptions,
        image_size: impl Fn(&str) -> Option<[f32; 2]>,
    ) {
        self.set_with_fonts(text, faces, options, image_size, |_| None);
    }

    /// [`Layout::set_styled`] for spans that name fonts. `font` gives the faces of one, by name, as
    /// a range of `faces`; the span tries them first.
    pub fn set_with_fonts<F: Face + ?Sized>(
        &mut self,
        text: &StyledText,
        faces: &[&F],
        options: &LayoutOptions,
        image_size: impl Fn(&str) -> Option<[f32; 2]>,
        font: impl Fn(&str) -> Option<Range<usize>>,
    ) {
        self.fit(&Source {
            spans: text.spans(),
            pieces: &text.pieces,
            image_size: &image_size,
            named_font: &font,
            ..Source::plain(first_characters(text.as_str(), Self::MAX_CHARACTERS), faces, options)
        });
    }

    /// Every glyph, in the order of the text.
    #[inline]
    pub fn glyphs(&self) -> &[PlacedGlyph] {
        &self.glyphs
    }

    /// The lines, top first. Even empty text has one.
    #[inline]
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The width of the longest line and the height of all. Ink may overhang it.
    #[inline]
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// The text size, after any shrinking.
    pub fn text_size(&self) -> f32 {
        self.text_size
    }

    /// Whether an ellipsis replaced some of the text.
    pub fn is_truncated(&self) -> bool {
        self.truncated
    }

    /// How much wider bold strokes are, in text of this size.
    #[inline]
    pub fn bold_width(size: f32) -> f32 {
        (size / 24.0).round().max(1.0)
    }
}
