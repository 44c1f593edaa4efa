//! Why a font could not be added or repacked, or a label drawn.

use quadrille_draw::TextureError;
use quadrille_text::{PackError, PackedFont};

/// Why a font could not be added or repacked, or a label drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum TextError {
    #[error("the font was removed, or belongs to another scene")]
    UnknownFont,
    #[error("a font may have {} fallbacks at most", crate::Typesetter::MAX_FALLBACKS)]
    TooManyFallbacks,
    #[error("a label may have {} glyphs at most", crate::Label::MAX_GLYPHS)]
    TooManyGlyphs,
    #[error("char id={id} is on page {page}, but the font came with {pages} pictures")]
    #[non_exhaustive]
    MissingPage { id: u32, page: u32, pages: usize },
    #[error("char id={id} lies outside page {page}, which is {width}×{height}")]
    #[non_exhaustive]
    OffPage { id: u32, page: u32, width: u32, height: u32 },
    #[error("labels in use fill the glyph cache's {budget} bytes: raise its budget")]
    #[non_exhaustive]
    CacheFull { budget: usize },
    #[error(
        "outlining or emboldening this text takes {pixels:.0} pixels, and the limit is {}",
        crate::Label::MAX_BAKED_PIXELS
    )]
    #[non_exhaustive]
    TooLarge { pixels: f64 },
    #[error(
        "{pages} pages of {width}×{height} are more than the {} texels that a font may have",
        PackedFont::MAX_TEXELS
    )]
    #[non_exhaustive]
    PagesTooLarge { pages: usize, width: u32, height: u32 },
    #[error("only a font of one colour can be repacked, and this one has {what}")]
    #[non_exhaustive]
    NotOneColor { what: &'static str },
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error(transparent)]
    Texture(#[from] TextureError),
}
