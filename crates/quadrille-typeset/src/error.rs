//! Why a font could not be added or repacked, or a label drawn in full.

use quadrille_draw::TextureError;
use quadrille_text::{PackError, PackedFont};

/// Why a font could not be added or repacked, or a label drawn in full.
///
/// The causes that lie in a text are only warnings, since it may be a player's.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum TextError {
    #[error("the font was removed, or belongs to another scene or typesetter")]
    UnknownFont,
    #[error("a font may have {} fallbacks at most", crate::Typesetter::MAX_FALLBACKS)]
    TooManyFallbacks,
    #[error(
        "some text is left out: a label has {} characters at most, and draws {} at once",
        crate::Label::MAX_GLYPHS,
        crate::Label::MAX_DRAWN_GLYPHS
    )]
    TooManyGlyphs,
    #[error("char id={id} is on page {page}, but the font came with {pages} pictures")]
    #[non_exhaustive]
    MissingPage { id: u32, page: u32, pages: usize },
    #[error("char id={id} lies outside page {page}, which is {width}×{height}")]
    #[non_exhaustive]
    OffPage { id: u32, page: u32, width: u32, height: u32 },
    #[error("some text is drawn coarser: the labels in view fill the glyph cache's {budget} bytes")]
    #[non_exhaustive]
    CacheFull { budget: usize },
    #[error("some text is drawn coarser: the glyphs of one label take over {pixels:.0} pixels")]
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

/// The warnings that were given, each of another kind.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    given: Vec<TextError>,
    taken: usize,
}

impl Warnings {
    pub(crate) fn give(&mut self, warning: TextError) {
        let kind = std::mem::discriminant;
        if self.given.iter().all(|earlier| kind(earlier) != kind(&warning)) {
            self.given.push(warning);
        }
    }

    pub(crate) fn take(&mut self) -> Option<TextError> {
        let next = self.given.get(self.taken)?.clone();
        self.taken += 1;
        Some(next)
    }
}
