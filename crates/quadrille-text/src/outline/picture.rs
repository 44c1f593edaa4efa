//! The pictures that a rasteriser makes.

use crate::Coverage;

/// A glyph's picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RasterGlyph {
    /// The picture, which has no size if the glyph has no ink.
    pub coverage: Coverage,
    /// From the pen on the baseline to the picture's top left corner.
    pub offset: [i32; 2],
}

/// The picture of a glyph that has colours of its own, such as an emoji.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColorGlyph {
    /// Row by row from the top, in sRGB with straight alpha.
    pub pixels: Vec<[u8; 4]>,
    /// Width and height.
    pub size: [u32; 2],
    /// From the pen on the baseline to the picture's top left corner.
    pub offset: [i32; 2],
}

impl ColorGlyph {
    pub(super) fn from_premultiplied(
        mut pixels: Vec<[u8; 4]>,
        size: [u32; 2],
        offset: [i32; 2],
    ) -> Self {
        for [color @ .., alpha] in &mut pixels {
            let alpha = u16::from(*alpha).max(1);
            *color =
                color.map(|level| ((u16::from(level) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
        Self { pixels, size, offset }
    }
}
