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
//! | Feature | Adds |
//! |---|---|
//! | `shaping` | right-to-left order, joined Arabic in bitmap fonts, Unicode's graphemes, and the words of Thai, Lao, Khmer and Burmese |
//! | `outline-fonts` | that, and `OutlineFace`: TTF and OTF fonts, shaped by their OpenType tables and rasterised |

mod builders;
mod characters;
mod coverage;
mod face;
mod features;
mod language;
mod layout;
mod level;
mod markup;
#[cfg(feature = "outline-fonts")]
mod outline;
mod pack;
mod presentation;
mod resample;
mod segments;
mod shape;
mod source;
mod style;
mod styled_text;
#[cfg_attr(feature = "shaping", path = "unicode/mod.rs")]
#[cfg_attr(not(feature = "shaping"), path = "unicode/without_tables.rs")]
mod unicode;

pub use characters::{composed_characters, stand_ins};
pub use coverage::Coverage;
pub use face::{Face, FaceGlyph, FaceMetrics, is_outline_font};
pub use features::{FeatureError, Features};
pub use language::{Language, LanguageError};
pub use layout::{
    Align, Caret, Direction, Layout, LayoutOptions, Line, Overflow, PlacedGlyph, VerticalAlign,
    WordBreak,
};
pub use markup::Markup;
#[cfg(feature = "outline-fonts")]
pub use outline::{ColorGlyph, FaceError, OutlineFace, RasterGlyph, Rasterizer};
pub use pack::{PackError, PackOptions, PackedFont};
pub use quadrille_font as font;

pub use segments::{graphemes, words};
pub use style::{Rgba, Script, Style};
pub use styled_text::{Span, StyledText};

/// What only Quadrille's own crates need of this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        characters::stands_alone, coverage::CoverageInternals, markup::UbbWriter,
        pack::PackOptionsInternals, resample::resample, styled_text::StyledTextInternals,
    };
}
