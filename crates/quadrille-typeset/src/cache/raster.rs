//! A picture on its way into the cache.

use quadrille_draw::{TexelFormat, Texture};
use quadrille_text::Coverage;

use crate::sprite::Reading;

/// A picture, and where its top left corner lies in pixels.
#[derive(Debug, Default)]
pub(crate) struct Raster {
    pub(crate) pixels: Pixels,
    pub(crate) corner: [i32; 2],
}

#[derive(Debug)]
pub(crate) enum Pixels {
    Coverage(Coverage),
    /// A shape and its outline in the two halves of the range.
    Encoded(Coverage),
    /// Rows of straight sRGB colour, and their size.
    Color(Vec<[u8; 4]>, [u32; 2]),
}

impl Default for Pixels {
    fn default() -> Self {
        Self::Coverage(Coverage::default())
    }
}

impl Pixels {
    pub(super) fn size(&self) -> [u32; 2] {
        match self {
            Self::Coverage(picture) | Self::Encoded(picture) => picture.size(),
            Self::Color(_, size) => *size,
        }
    }

    pub(super) fn channels(&self) -> usize {
        if matches!(self, Self::Color(..)) { 4 } else { 1 }
    }

    /// How to read it from the channel that it is given.
    pub(super) fn reading(&self, plane: u8) -> Reading {
        let channel = quadrille_draw::Channel::ALL[usize::from(plane)];
        match self {
            Self::Coverage(_) => Reading::Coverage(channel),
            Self::Encoded(_) => Reading::Encoded(channel),
            Self::Color(..) => Reading::Icon,
        }
    }

    /// The bytes of a rectangle that may reach outside the picture, unless they are blank.
    pub(super) fn cut(&self, corner: [i32; 2], size: [u32; 2]) -> Option<Vec<u8>> {
        match self {
            Self::Coverage(picture) | Self::Encoded(picture) => {
                let levels = cut(picture.levels(), picture.size(), corner, size);
                levels.iter().any(|&level| level > 0).then_some(levels)
            }
            Self::Color(pixels, whole) => {
                let pixels = cut(pixels, *whole, corner, size);
                let has_ink = pixels.iter().any(|pixel| pixel[3] > 0);
                let tile = Texture::new(size, TexelFormat::Color, pixels.into_flattened());
                // Filtering would give the edge the black of the clear texels.
                tile.ok().filter(|_| has_ink).map(|tile| tile.with_bled_edges().texels().to_vec())
            }
        }
    }
}

fn cut<T: Copy + Default>(
    rows: &[T],
    whole: [u32; 2],
    [left, top]: [i32; 2],
    size: [u32; 2],
) -> Vec<T> {
    let [width, height] = size.map(|side| side as usize);
    let mut part = vec![T::default(); width * height];
    let skipped = left.min(0).unsigned_abs() as usize;
    let first = left.max(0) as usize;
    for (y, to) in
        (top..).zip(part.chunks_mut(width)).filter(|(y, _)| (0..whole[1] as i32).contains(y))
    {
        let from = &rows[y as usize * whole[0] as usize..][first..whole[0] as usize];
        to[skipped..].iter_mut().zip(from).for_each(|(to, from)| *to = *from);
    }
    part
}
