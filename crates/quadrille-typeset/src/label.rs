//! Text, and how it looks.

use quadrille_draw::{Color, glam::Vec2};
use quadrille_text::{Coverage, Layout, LayoutOptions, StyledText};

use crate::FontId;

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
    pub(crate) revealed: Option<u32>,
}

impl Effects {
    /// The width in pixels of the outline that has to be made at run time.
    #[inline]
    pub(crate) fn outline_pixels(&self, pixels_per_unit: f32) -> Option<f32> {
        let (width, _) = self.outline.filter(|&(width, _)| width > 0.0)?;
        Some((width * pixels_per_unit).clamp(1.0, Coverage::MAX_OUTLINE))
    }
}

impl Label {
    /// The largest size, in pixels, at which a glyph is rasterised. Larger text is enlarged from it.
    pub const MAX_RASTER_SIZE: f32 = 1024.0;
    /// The pixels that the glyphs and outlines of a label may take of the cache, or three times
    /// those that can be seen if that is more. Past that, its largest glyphs get coarser.
    pub const MAX_BAKED_PIXELS: u32 = 1 << 23;
    /// The most characters of a label. Further ones are left out.
    pub const MAX_GLYPHS: usize = Layout::MAX_CHARACTERS;
    /// The most glyphs of a label that are drawn at once. A glyph counts several times if it is bold
    /// and in colour, or larger than 254 pixels.
    pub const MAX_DRAWN_GLYPHS: usize = 1 << 17;

    /// A label whose first line has its top left corner at the origin. A string is shown as it
    /// is; [`Markup::parse`](quadrille_text::Markup::parse) gives text with styles.
    #[inline]
    pub fn new(font: FontId, text: impl Into<StyledText>) -> Self {
        Self {
            font,
            text: text.into(),
            layout: LayoutOptions::default(),
            effects: Effects::default(),
        }
    }

    /// Sets the size, box, alignment and spacing. A label that is bold stays so.
    #[must_use]
    pub fn with_layout(self, mut layout: LayoutOptions) -> Self {
        layout.bold |= self.layout.bold;
        Self { layout, ..self }
    }

    /// Sets the size of the text, and leaves its other [`LayoutOptions`] as they are.
    #[must_use]
    pub fn with_size(self, size: f32) -> Self {
        Self { layout: self.layout.with_size(size), ..self }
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
    /// The outline of each glyph is made on the CPU, and kept in the glyph cache.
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

    /// Shows only the first `graphemes`, each where it is in the whole text, as for dialogue that
    /// types itself. [`Layout::grapheme_starts`] counts them. `None` shows all.
    #[must_use]
    pub fn with_revealed(mut self, graphemes: impl Into<Option<usize>>) -> Self {
        self.set_revealed(graphemes);
        self
    }

    /// [`Label::with_revealed`] in place.
    pub fn set_revealed(&mut self, graphemes: impl Into<Option<usize>>) {
        self.effects.revealed = graphemes.into().map(|count| count.min(Self::MAX_GLYPHS) as u32);
    }

    /// How many graphemes it shows, unless it shows all.
    pub fn revealed(&self) -> Option<usize> {
        self.effects.revealed.map(|count| count as usize)
    }

    /// Whether it has effects that are made on the CPU, for the pixels that it is drawn on.
    #[inline]
    pub(crate) fn has_baked_effects(&self) -> bool {
        self.is_outlined()
            || self.layout.bold
            || self.text.spans().iter().any(|span| span.style.bold)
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

/// What only Quadrille's own crates need of a [`Label`].
pub trait LabelInternals {
    /// Whether it has an outline that is made at run time.
    fn is_outlined(&self) -> bool;
}

impl LabelInternals for Label {
    #[inline]
    fn is_outlined(&self) -> bool {
        self.effects.outline_pixels(1.0).is_some()
    }
}
