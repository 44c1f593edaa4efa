//! How a span of text looks.

use std::sync::Arc;

use crate::{Align, Features, Language, builders::builders};

/// An sRGB colour with straight alpha.
pub type Rgba = [u8; 4];

/// Where text sits relative to the baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Script {
    /// On it.
    #[default]
    Normal,
    /// Smaller and lower.
    Sub,
    /// Smaller and higher.
    Super,
}

/// How a span differs from its label. The default is not at all.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// Replaces the label's colour, but not its alpha: each glyph's corners, clockwise from the
    /// top left.
    pub colors: Option<[Rgba; 4]>,
    /// Multiplies the colour.
    pub tint: Rgba,
    /// Replaces the label's size.
    pub size: Option<f32>,
    /// Multiplies the size.
    pub scale: f32,
    /// Thickens the strokes.
    pub bold: bool,
    /// Slants the glyphs.
    pub italic: bool,
    /// Draws a line under the text.
    pub underline: bool,
    /// Draws a line through the text.
    pub strike: bool,
    /// Raises or lowers the text.
    pub script: Script,
    /// Replaces the label's alignment on lines that begin in the span.
    pub align: Option<Align>,
    /// What the span links to. It changes no pixel.
    pub link: Option<Arc<str>>,
    /// The name of an image that stands in for each character.
    pub image: Option<Arc<str>>,
    /// Whether the image takes the text's colour. It always takes its alpha.
    pub tints_image: bool,
    /// The name of a font to use before the label's.
    pub font: Option<Arc<str>>,
    /// Replaces the label's language.
    pub language: Option<Language>,
    /// OpenType features, over the label's.
    pub features: Features,
}

impl Style {
    /// No difference from the label.
    pub const PLAIN: &Self = &Self {
        colors: None,
        tint: [255; 4],
        size: None,
        scale: 1.0,
        bold: false,
        italic: false,
        underline: false,
        strike: false,
        script: Script::Normal,
        align: None,
        link: None,
        image: None,
        tints_image: false,
        font: None,
        language: None,
        features: Features::NONE,
    };

    /// Gives all four corners of [`Self::colors`] one colour, such as a `Color`.
    #[must_use]
    pub fn with_color(self, color: impl Into<Rgba>) -> Self {
        Self { colors: Some([color.into(); 4]), ..self }
    }

    /// Sets [`Self::link`].
    #[must_use]
    pub fn with_link(self, link: impl Into<Arc<str>>) -> Self {
        Self { link: Some(link.into()), ..self }
    }

    /// Sets [`Self::font`].
    #[must_use]
    pub fn with_font(self, name: impl Into<Arc<str>>) -> Self {
        Self { font: Some(name.into()), ..self }
    }

    builders! {
        with_tint(tint: impl Into<Rgba>);
        with_size(size: f32);
        with_scale(scale: f32);
        with_bold(bold: bool);
        with_italic(italic: bool);
        with_underline(underline: bool);
        with_strike(strike: bool);
        with_script(script: Script);
        with_align(align: Align);
        with_language(language: Language);
        with_features(features: Features);
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::PLAIN.clone()
    }
}
