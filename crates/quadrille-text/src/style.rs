//! Text whose parts differ in style.

use std::{ops::Range, sync::Arc};

use crate::{Align, builders::builders};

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
    }
}

impl Default for Style {
    fn default() -> Self {
        Self::PLAIN.clone()
    }
}

/// A stretch of text in one style.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Its style.
    pub style: Style,
}

/// Text and its spans. A string converts to it as it is, with no markup read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StyledText {
    text: String,
    /// Empty for plain text; otherwise they cover it, in order.
    spans: Vec<Span>,
}

impl StyledText {
    /// The characters. An inline image is U+FFFC.
    #[inline]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The spans, in order; none if all of the text is plain.
    #[inline]
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The style of the character at a byte.
    pub fn style_at(&self, index: usize) -> &Style {
        let span = self.spans.partition_point(|span| span.range.end <= index);
        self.spans.get(span).map_or(Style::PLAIN, |span| &span.style)
    }

    /// Replaces everything by plain text, keeping the memory.
    #[inline]
    pub fn set_plain(&mut self, text: &str) {
        self.spans.clear();
        text.clone_into(&mut self.text);
    }

    /// Appends text in a style.
    pub fn push(&mut self, text: &str, style: &Style) {
        let range = self.text.len()..self.text.len() + text.len();
        self.text += text;
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == *style => last.range.end = range.end,
            None if style == Style::PLAIN => {}
            None if range.start > 0 => {
                let before = Span { range: 0..range.start, style: Style::default() };
                self.spans.extend([before, Span { range, style: style.clone() }]);
            }
            _ => self.spans.push(Span { range, style: style.clone() }),
        }
    }

    /// Appends the image of this name.
    pub fn push_image(&mut self, name: &str, style: &Style) {
        self.push("\u{fffc}", &Style { image: Some(name.into()), ..style.clone() });
    }
}

impl From<String> for StyledText {
    fn from(text: String) -> Self {
        Self { text, spans: Vec::new() }
    }
}

impl From<&String> for StyledText {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&str> for StyledText {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
