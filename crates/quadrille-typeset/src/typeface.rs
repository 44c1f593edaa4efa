//! The two kinds of font, as one source of glyphs.

use quadrille_draw::Rect;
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

    /// How far any glyph lies from its pen along either axis, in the face's units.
    #[inline]
    pub(crate) fn reach(&self) -> f32 {
        match self {
            Self::Bitmap(loaded, _) => loaded.reach,
            #[cfg(feature = "outline-fonts")]
            Self::Outline(rasterizer) => {
                quadrille_draw::glam::Vec4::from(rasterizer.face().bounds()).abs().max_element()
            }
        }
    }

    #[cfg_attr(
        not(feature = "outline-fonts"),
        expect(unused_variables, reason = "only outline fonts have layers")
    )]
    pub(crate) fn uses_foreground(&mut self, index: u32) -> bool {
        match self {
            Self::Bitmap(..) => false,
            #[cfg(feature = "outline-fonts")]
            Self::Outline(rasterizer) => rasterizer.uses_foreground(index),
        }
    }

    /// The bounds of a glyph from its pen in the face's units, unless it has no ink.
    pub(crate) fn bounds(&mut self, index: u32) -> Option<Rect> {
        match self {
            Self::Bitmap(loaded, _) => Some(loaded.sprite(index)?.patch.rect),
            #[cfg(feature = "outline-fonts")]
            Self::Outline(rasterizer) => {
                let [left, top, right, bottom] = rasterizer.bounds(index)?;
                Some(Rect { min: [left, top].into(), max: [right, bottom].into() })
            }
        }
    }
}

/// Calls a method of [`Face`] on either kind, without a call through a pointer for each character.
macro_rules! either {
    ($typeface:ident.$method:ident($($argument:ident),*)) => {
        match $typeface {
            Typeface::Bitmap(loaded, _) => Face::$method(&loaded.font, $($argument),*),
            #[cfg(feature = "outline-fonts")]
            Typeface::Outline(rasterizer) => rasterizer.face().$method($($argument),*),
        }
    };
}

impl Face for Typeface {
    #[inline]
    fn metrics(&self) -> FaceMetrics {
        either!(self.metrics())
    }

    #[inline]
    fn find(&self, character: char) -> Option<FaceGlyph> {
        either!(self.find(character))
    }

    fn fallback(&self) -> Option<FaceGlyph> {
        either!(self.fallback())
    }

    #[inline]
    fn kerning(&self, first: u32, second: u32) -> f32 {
        either!(self.kerning(first, second))
    }

    #[inline]
    fn is_color(&self) -> bool {
        either!(self.is_color())
    }

    #[cfg(feature = "outline-fonts")]
    #[inline]
    fn as_outline(&self) -> Option<&quadrille_text::OutlineFace> {
        either!(self.as_outline())
    }
}
