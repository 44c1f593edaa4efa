//! Places glyphs: shaping gives each character a width, breaking makes lines, and arranging
//! fits those into the box.

mod arrange;
mod breaking;
mod measure;
mod options;
mod shape;

use std::ops::Range;

pub use measure::Caret;
pub use options::{Align, LayoutOptions, Overflow, VerticalAlign};
pub(crate) use shape::SCRIPT_SCALE;
use shape::Shaper;

use crate::{Face, StyledText};

/// One character in its place. Spaces, line ends and inline images have one too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedGlyph {
    /// Where the character begins in the text.
    pub byte: u32,
    /// The index of its span.
    pub span: u32,
    /// The index of its face in the chain, and that face's index for the glyph.
    pub glyph: Option<(u8, u32)>,
    /// The pen's x.
    pub x: f32,
    /// How far the pen moves, without kerning and spacing.
    pub advance: f32,
    /// The text size.
    pub size: f32,
    /// Multiplies the face's lengths, or an image's.
    pub scale: f32,
    /// How far its baseline is above the line's.
    pub rise: f32,
}

/// One line in its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its part of [`Layout::glyphs`].
    pub glyphs: Range<usize>,
    /// Its part of the text, with any line end.
    pub bytes: Range<usize>,
    /// Where it begins.
    pub left: f32,
    /// Its width, without trailing spaces where it wraps.
    pub width: f32,
    /// Its top.
    pub top: f32,
    /// The y of its baseline.
    pub baseline: f32,
    /// Its height, without line spacing.
    pub height: f32,
    /// Where the caret stops at its end: the byte, and the distance from `left`.
    end: (usize, f32),
}

/// Text that has been laid out, with x to the right and y down. Reuse one to save memory.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    glyphs: Vec<PlacedGlyph>,
    lines: Vec<Line>,
    size: [f32; 2],
    text_size: f32,
    truncated: bool,
    /// The glyphs before the ellipses were put in.
    uncut: Vec<PlacedGlyph>,
}

impl Layout {
    /// Lays out plain text. Each character comes from the first of `faces` that has it.
    pub fn set<F: Face + ?Sized>(&mut self, text: &str, faces: &[&F], options: &LayoutOptions) {
        self.fit(Shaper::new(text, &[], faces, options, &|_| None));
    }

    /// Lays out styled text. `image_size` gives the size of an inline image, by name.
    pub fn set_styled<F: Face + ?Sized>(
        &mut self,
        text: &StyledText,
        faces: &[&F],
        options: &LayoutOptions,
        image_size: impl Fn(&str) -> Option<[f32; 2]>,
    ) {
        self.fit(Shaper::new(text.as_str(), text.spans(), faces, options, &image_size));
    }

    /// Every character that is shown, in order.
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
    #[doc(hidden)] // For the scene, which thickens glyphs by as much.
    #[inline]
    pub fn bold_width(size: f32) -> f32 {
        (size / 24.0).round().max(1.0)
    }
}
