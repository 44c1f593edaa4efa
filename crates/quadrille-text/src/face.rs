//! What layout needs to know of a font.

use quadrille_font::Font;

/// A font's own measures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FaceMetrics {
    /// The text size at which the face's lengths hold as they are.
    pub units: f32,
    /// The size of text that asks for none.
    pub default_size: f32,
    /// From the top of a line down to the baseline.
    pub ascent: f32,
    /// From the baseline down to the top of the next line.
    pub descent: f32,
}

impl FaceMetrics {
    /// Measures that hold at the text size `units`, which is also the default size.
    #[inline]
    pub const fn new(units: f32, ascent: f32, descent: f32) -> Self {
        Self { units, default_size: units, ascent, descent }
    }
}

/// A glyph, as its face numbers and measures it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FaceGlyph {
    /// The face's own number for it.
    pub index: u32,
    /// How far it moves the pen.
    pub advance: f32,
}

impl FaceGlyph {
    /// The glyph with this number and advance.
    #[inline]
    pub const fn new(index: u32, advance: f32) -> Self {
        Self { index, advance }
    }
}

/// A source of glyph metrics. Faces of different types make one chain as `&dyn Face`.
pub trait Face {
    /// The measures of a line.
    fn metrics(&self) -> FaceMetrics;
    /// The glyph of a character.
    fn find(&self, character: char) -> Option<FaceGlyph>;
    /// The glyph that stands for missing characters.
    fn fallback(&self) -> Option<FaceGlyph>;
    /// The extra pen movement between two glyphs, given by index.
    fn kerning(&self, first: u32, second: u32) -> f32;

    /// Whether its glyphs have colours of their own. Emoji prefer such a face.
    fn is_color(&self) -> bool {
        false
    }

    /// The face whose OpenType tables shape the text. Without one, each character is a glyph.
    #[cfg(feature = "outline-fonts")]
    fn as_outline(&self) -> Option<&crate::OutlineFace> {
        None
    }
}

/// Whether a file begins as TTF, OTF and TTC files do.
pub fn is_outline_font(file: &[u8]) -> bool {
    matches!(file.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf"))
}

/// Indices are into the font's `glyphs`.
impl Face for Font {
    #[inline]
    fn metrics(&self) -> FaceMetrics {
        let size = self.size();
        let common = &self.common;
        // Generators that know no line height write 0 or 1.
        let height = if common.line_height > 1.0 { common.line_height } else { size };
        FaceMetrics::new(size, common.base, height - common.base)
    }

    #[inline]
    fn find(&self, character: char) -> Option<FaceGlyph> {
        glyph_at(self, self.glyph_index(character)?)
    }

    fn fallback(&self) -> Option<FaceGlyph> {
        glyph_at(self, self.fallback_index()?)
    }

    #[inline]
    fn kerning(&self, first: u32, second: u32) -> f32 {
        match [first, second].map(|index| self.glyphs.get(index as usize)) {
            [Some(first), Some(second)] => Font::kerning(self, first, second),
            _ => 0.0,
        }
    }
}

#[inline]
fn glyph_at(font: &Font, index: usize) -> Option<FaceGlyph> {
    Some(FaceGlyph::new(index as u32, font.glyphs.get(index)?.advance))
}
