//! What a label asks of its layout.

use crate::builders::builders;

/// Where lines sit in the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// At its left side.
    #[default]
    Left,
    /// In its middle.
    Center,
    /// At its right side.
    Right,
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
    /// It runs over, to the right and down.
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
    /// Added between characters.
    pub letter_spacing: f32,
    /// Added between lines.
    pub line_spacing: f32,
    /// What becomes of text that does not fit.
    pub overflow: Overflow,
    /// Whether pairs are kerned. They are by default.
    pub kerning: bool,
    /// The ascent and the height of a line per unit of text size, in place of every face's own.
    /// Each product is rounded.
    pub line_metrics: Option<[f32; 2]>,
    /// Whether all of the text is bold, which widens it.
    pub bold: bool,
    /// Shown for a character that no face has, if none has a fallback glyph. `?` by default.
    pub substitute: Option<char>,
}

impl Default for LayoutOptions {
    fn default() -> Self {
        Self {
            size: None,
            width: None,
            height: None,
            wrap: true,
            align: Align::Left,
            vertical_align: VerticalAlign::Top,
            anchor: [0.0; 2],
            letter_spacing: 0.0,
            line_spacing: 0.0,
            overflow: Overflow::Visible,
            kerning: true,
            line_metrics: None,
            bold: false,
            substitute: Some('?'),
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
    }
}
