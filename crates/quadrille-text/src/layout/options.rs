//! What a label asks of its layout.

use crate::{Features, Language, Layout, builders::builders};

/// Where lines sit in the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// At its left side.
    Left,
    /// In its middle.
    Center,
    /// At its right side.
    Right,
    /// Where the paragraph begins: at the right side if it runs right to left.
    #[default]
    Start,
    /// At the other side.
    End,
}

/// The way that a paragraph runs. Words of the other direction keep their own within it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// That of its first letter; left to right if it has none.
    #[default]
    Auto,
    /// As English does.
    LeftToRight,
    /// As Arabic and Hebrew do.
    RightToLeft,
}

/// Where lines may break between letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WordBreak {
    /// Between any two of Chinese, Japanese or Korean.
    #[default]
    Normal,
    /// Not there either, which keeps Korean words whole.
    KeepAll,
}

/// Where the text sits in a box that has a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VerticalAlign {
    /// At its top.
    #[default]
    Top,
    /// In its middle.
    Middle,
    /// At its bottom.
    Bottom,
}

/// What becomes of text that does not fit its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Overflow {
    /// It runs over, past the end of its lines and down.
    #[default]
    Visible,
    /// It is cut, and ends in an ellipsis. The first line is always kept. Text that wraps is cut
    /// only by a height: for one line, turn [`LayoutOptions::wrap`] off.
    Ellipsis,
    /// It takes the largest whole size that fits.
    Shrink,
}

/// The size, box and spacing of text. A box without a width or height takes that of the text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayoutOptions {
    /// The text size; by default the first face's own.
    pub size: Option<f32>,
    /// The width of the box.
    pub width: Option<f32>,
    /// The height of the box.
    pub height: Option<f32>,
    /// Whether lines break at the width, by Unicode's rules. They do by default.
    pub wrap: bool,
    /// Where lines sit in the box.
    pub align: Align,
    /// Where the text sits in the box.
    pub vertical_align: VerticalAlign,
    /// The point of the box that lies at the origin, as shares of its width and height: `[0, 0]`,
    /// the top left, by default. With `[1, 0]` a counter grows to the left.
    pub anchor: [f32; 2],
    /// Added between characters, but not between joined letters. It turns optional ligatures off.
    pub letter_spacing: f32,
    /// Added between lines.
    pub line_spacing: f32,
    /// What becomes of text that does not fit.
    pub overflow: Overflow,
    /// Whether pairs are kerned. They are by default.
    pub kerning: bool,
    /// The ascent and the height of a line per unit of text size, in place of every face's own.
    /// Each product is rounded, and a half to the even neighbour.
    pub line_metrics: Option<[f32; 2]>,
    /// Whether all of the text is bold, which widens it.
    pub bold: bool,
    /// Shown for a character that no face has, if none has a fallback glyph. `?` by default.
    pub substitute: Option<char>,
    /// The way that each paragraph runs.
    pub direction: Direction,
    /// Where lines may break between letters.
    pub word_break: WordBreak,
    /// The language, for outline fonts whose glyphs differ by it.
    pub language: Option<Language>,
    /// The OpenType features to turn on or off, in outline fonts.
    pub features: Features,
    /// Whether a line grows to the ascent and descent of the fallback faces in it. By default it
    /// has those of the first face.
    pub fit_fallbacks: bool,
}

impl Default for LayoutOptions {
    fn default() -> Self {
        Self {
            size: None,
            width: None,
            height: None,
            wrap: true,
            align: Align::Start,
            vertical_align: VerticalAlign::Top,
            anchor: [0.0; 2],
            letter_spacing: 0.0,
            line_spacing: 0.0,
            overflow: Overflow::Visible,
            kerning: true,
            line_metrics: None,
            bold: false,
            substitute: Some('?'),
            direction: Direction::Auto,
            word_break: WordBreak::Normal,
            language: None,
            features: Features::NONE,
            fit_fallbacks: false,
        }
    }
}

impl LayoutOptions {
    builders! {
        with_size(size: f32);
        with_width(width: f32);
        with_height(height: f32);
        with_wrap(wrap: bool);
        with_align(align: Align);
        with_vertical_align(vertical_align: VerticalAlign);
        with_anchor(anchor: impl Into<[f32; 2]>);
        with_letter_spacing(letter_spacing: f32);
        with_line_spacing(line_spacing: f32);
        with_overflow(overflow: Overflow);
        with_kerning(kerning: bool);
        with_line_metrics(line_metrics: [f32; 2]);
        with_bold(bold: bool);
        with_substitute(substitute: Option<char>);
        with_direction(direction: Direction);
        with_word_break(word_break: WordBreak);
        with_language(language: Language);
        with_features(features: Features);
        with_fit_fallbacks(fit_fallbacks: bool);
    }

    /// The same options with every length finite and within the limits. An infinite width or height
    /// counts as none.
    pub(crate) fn sanitized(&self) -> Self {
        let sanitize = |length: f32| {
            if length.is_nan() {
                0.0
            } else {
                length.clamp(-Layout::MAX_LENGTH, Layout::MAX_LENGTH)
            }
        };
        let side = |length: Option<f32>| length.filter(|length| length.is_finite());
        Self {
            size: self.size.map(|size| sanitize(size).max(0.0)),
            width: side(self.width),
            height: side(self.height),
            anchor: self.anchor.map(sanitize),
            letter_spacing: sanitize(self.letter_spacing),
            line_spacing: sanitize(self.line_spacing),
            line_metrics: self.line_metrics.map(|shares| shares.map(sanitize)),
            ..*self
        }
    }
}
