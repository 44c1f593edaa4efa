//! The two kinds of font, as one source of glyphs.

#[cfg(feature = "outline-fonts")]
use quadrille_text::Rasterizer;
use quadrille_text::{Face, FaceGlyph, FaceMetrics};

use crate::{bitmap::LoadedFont, plain::PlainGlyphs};

#[derive(Debug)]
pub(crate) enum Typeface {
    Bitmap(Box<LoadedFont>, PlainGlyphs),
    #[cfg(feature = "outline-fonts")]
    Outline(Box<Rasterizer>),
}

impl Typeface {
    pub(crate) fn bitmap(&self) -> Option<&LoadedFont> {
        match self {
            Self::Bitmap(loaded, _) => Some(loaded),
            #[cfg(feature = "outline-fonts")]
            Self::Outline(_) => None,
        }
    }

    fn face(&self) -> &dyn Face {
        match self {
            Self::Bitmap(loaded, _) => &loaded.font,
            #[cfg(feature = "outline-fonts")]
            Self::Outline(rasterizer) => rasterizer.face(),
        }
    }
}

impl Face for Typeface {
    fn metrics(&self) -> FaceMetrics {
        self.face().metrics()
    }

    fn find(&self, character: char) -> Option<FaceGlyph> {
        self.face().find(character)
    }

    fn fallback(&self) -> Option<FaceGlyph> {
        self.face().fallback()
    }

    fn kerning(&self, first: u32, second: u32) -> f32 {
        self.face().kerning(first, second)
    }
}
