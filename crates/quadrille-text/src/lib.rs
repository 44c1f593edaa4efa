//! Text layout, markup, and the making of channel-packed fonts. Nothing here draws.
//!
//! ```
//! use quadrille_text::{Layout, LayoutOptions, font::Font};
//!
//! let font = Font::parse(b"common lineHeight=12 base=9\nchar id=32 xadvance=4\nchar id=97 xadvance=6")?;
//! let mut layout = Layout::default();
//! layout.set("aaa aa", &[&font], &LayoutOptions::default().with_width(20.0));
//!
//! assert_eq!(layout.size(), [18.0, 24.0]);
//! assert_eq!(layout.caret(5).position, [6.0, 12.0]);
//! assert_eq!(layout.index_at([7.0, 20.0]), 5);
//! # Ok::<(), quadrille_text::font::ParseError>(())
//! ```
//!
//! Text is laid out a character at a time, left to right, with pair kerning. Scripts that need
//! shaping or reordering, such as Arabic, Hebrew and the Indic scripts, do not come out right.
//!
//! The `outline-fonts` feature adds `OutlineFace`, which rasterises TTF and OTF glyphs.

mod builders;
mod characters;
mod coverage;
mod face;
mod layout;
mod markup;
#[cfg(feature = "outline-fonts")]
mod outline;
mod pack;
mod style;

pub use characters::{composed_characters, stands_alone};
pub use coverage::Coverage;
pub use face::{Face, FaceGlyph, FaceMetrics, is_outline_font};
pub use layout::{Align, Caret, Layout, LayoutOptions, Line, Overflow, PlacedGlyph, VerticalAlign};
pub use markup::Markup;
#[cfg(feature = "outline-fonts")]
pub use outline::{FaceError, OutlineFace, RasterGlyph, Rasterizer};
pub use pack::{PackError, PackOptions, PackedFont};
pub use quadrille_font as font;
pub use style::{Rgba, Script, Span, Style, StyledText};
