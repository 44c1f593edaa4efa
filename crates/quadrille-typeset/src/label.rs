//! Text, and how it looks.

use quadrille_draw::{Color, glam::Vec2};
use quadrille_text::{LayoutOptions, StyledText};

use crate::{FontId, TextError};

/// Text in a font, with its layout and effects. Every effect works on every kind of font.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub(crate) font: FontId,
    pub(crate) text: StyledText,
    pub(crate) layout: LayoutOptions,
    pub(crate) effects: Effects,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Effects {
    pub(crate) gradient: Option<[Color; 2]>,
    pub(crate) corners: Option<[Color; 4]>,
    pub(crate) shadow: Option<(Vec2, Color)>,
    pub(crate) outline: Option<(f32, Color)>,
    pub(crate) italic: bool,
    pub(crate) underline: bool,
    pub(crate) strike: bool,
    pub(crate) ngui_encoding: bool,
}

impl Effects {
    /// The width of the outline that has to be made at run time.
    pub(crate) fn outline_width(&self) -> Option<f32> {
        self.outline.map(|(width, _)| width).filter(|&width| width > 0.0)
    }
}

impl Label {
    /// The largest size, in pixels, at which a glyph is rasterised. Larger text is enlarged from it.
    pub const MAX_RASTER_SIZE: f32 = 1024.0;
    /// The most pixels on screen that an outlined label may span.
    pub const MAX_BAKED_PIXELS: u32 = 1 << 23;
    /// The most characters of a label, and the most glyphs that it draws. A glyph counts several
    /// times if it is bold and in colour, or larger than 254 pixels.
    pub const MAX_GLYPHS: usize = 1 << 20;

    /// A label whose first line has its top left corner at the origin. A string is shown as it
    /// is; [`Markup::parse`](quadrille_text::Markup::parse) gives text with styles.
    #[inline]
    pub fn new(font: FontId, text: impl Into<StyledText>) -> Self {
        let (layout, effects) = Default::default();
        Self { font, text: text.into(), layout, effects }
    }

    /// Sets the size, box, alignment and spacing. A label that is bold stays so.
    #[must_use]
    pub fn with_layout(self, mut layout: LayoutOptions) -> Self {
        layout.bold |= self.layout.bold;
        Self { layout, ..self }
    }

    /// Multiplies the colour by a gradient that runs over the height of each line.
    #[must_use]
    pub fn with_gradient(mut self, top: Color, bottom: Color) -> Self {
        self.effects.gradient = Some([top, bottom]);
        self
    }

    /// Multiplies the colour at each glyph's corners, clockwise from the top left.
    #[must_use]
    pub fn with_corner_colors(mut self, corners: [Color; 4]) -> Self {
        self.effects.corners = Some(corners);
        self
    }

    /// Draws the text and its outline once more, under all of it and in `color` alone.
    #[must_use]
    pub fn with_shadow(mut self, offset: impl Into<Vec2>, color: Color) -> Self {
        self.effects.shadow = Some((offset.into(), color));
        self
    }

    /// Surrounds the text by an outline, from 1 to 64 pixels wide on screen. It takes the place of
    /// one that is baked into the font, which a `width` of 0 keeps and recolours.
    ///
    /// The outline is made on the CPU whenever the text changes, and kept in the glyph cache.
    #[must_use]
    pub fn with_outline(mut self, width: f32, color: Color) -> Self {
        self.effects.outline = Some((width, color));
        self
    }

    /// Thickens all of the text. This sets [`LayoutOptions::bold`].
    #[must_use]
    pub fn with_bold(mut self, bold: bool) -> Self {
        self.layout.bold = bold;
        self
    }

    /// Slants all of the text.
    #[must_use]
    pub fn with_italic(mut self, italic: bool) -> Self {
        self.effects.italic = italic;
        self
    }

    /// Draws a line under all of the text.
    #[must_use]
    pub fn with_underline(mut self, underline: bool) -> Self {
        self.effects.underline = underline;
        self
    }

    /// Draws a line through all of the text.
    #[must_use]
    pub fn with_strike(mut self, strike: bool) -> Self {
        self.effects.strike = strike;
        self
    }

    /// Carries the channel of each glyph in its colour, as NGUI does, which halves the colour's
    /// precision. Glyphs that are not the coverage in one channel are drawn as usual.
    #[must_use]
    pub fn with_ngui_encoding(mut self, ngui_encoding: bool) -> Self {
        self.effects.ngui_encoding = ngui_encoding;
        self
    }

    #[inline]
    pub(crate) fn check_length(&self) -> Result<(), TextError> {
        let text = self.text.as_str();
        let is_too_long = text.len() > Self::MAX_GLYPHS && text.chars().count() > Self::MAX_GLYPHS;
        if is_too_long { Err(TextError::TooManyGlyphs) } else { Ok(()) }
    }

    /// The font.
    pub fn font(&self) -> FontId {
        self.font
    }

    /// The text.
    #[inline]
    pub fn text(&self) -> &StyledText {
        &self.text
    }

    /// The text, to edit.
    #[inline]
    pub fn text_mut(&mut self) -> &mut StyledText {
        &mut self.text
    }

    /// The size, box, alignment and spacing.
    pub fn layout(&self) -> &LayoutOptions {
        &self.layout
    }

    /// The size, box, alignment and spacing, to edit.
    pub fn layout_mut(&mut self) -> &mut LayoutOptions {
        &mut self.layout
    }
}
