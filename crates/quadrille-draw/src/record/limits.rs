//! The texels that a quad may read; see `texel_limits` in `shaders/tables.wgsl`.

use glam::Vec2;

use super::Record;
use crate::Rect;

/// The bit above a 14-bit texture coordinate. It is set if that side is a limit.
const APPLIES: u16 = 1 << 14;

/// The sides of a sprite in its atlas. The image shader and `RICH_GLYPHS` sample no nearer to them than half a
/// texel, so that filtering never reaches a neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TexelLimits([u16; 4]);

impl TexelLimits {
    /// The whole texture may be read.
    pub const NONE: Self = Self([0; 4]);
    /// The flags that make both 16-bit coordinates in a word limits.
    pub(crate) const BOTH_FLAGS: u32 = APPLIES as u32 | (APPLIES as u32) << 16;

    /// The texels that `region` touches.
    #[inline]
    pub fn new(region: Rect) -> Self {
        let (min, max) = (region.min.min(region.max), region.min.max(region.max) + 0.999);
        // A side that does not fit in 14 bits is the edge of the largest texture. It needs no
        // limit, because the sampler clamps there.
        let limit = |side: u16| if side <= Record::MAX_TEXEL { side | APPLIES } else { 0 };
        Self([min.x, min.y, max.x, max.y].map(|side| limit(side as u16)))
    }

    /// The limits in texels; infinite on a side that has none.
    pub fn to_rect(self) -> Rect {
        let side = |index: usize, none: f32| match self.0[index] {
            side if side & APPLIES == 0 => none,
            side => f32::from(side & Record::MAX_TEXEL),
        };
        let corner = |first: usize, none: f32| Vec2::new(side(first, none), side(first + 1, none));
        Rect { min: corner(0, f32::NEG_INFINITY), max: corner(2, f32::INFINITY) }
    }

    #[inline]
    pub(crate) fn to_words(self) -> [u32; 2] {
        [0, 2].map(|first| u32::from(self.0[first]) | u32::from(self.0[first + 1]) << 16)
    }

    #[inline]
    pub(crate) fn from_words([min, max]: [u32; 2]) -> Self {
        Self([min, min >> 16, max, max >> 16].map(|half| half as u16))
    }

    pub(crate) fn from_flags(flagged_texels: [u32; 2]) -> Self {
        let sides = sorted(flagged_texels);
        let flags = Self::from_words(flagged_texels).0;
        Self(std::array::from_fn(|i| sides[i] | flags[i] & APPLIES))
    }
}

/// The left, top, right and bottom of two opposite corners.
#[inline]
fn sorted(corners: [u32; 2]) -> [u16; 4] {
    let [x0, y0, x1, y1] = TexelLimits::from_words(corners).0.map(|half| half & Record::MAX_TEXEL);
    [x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Color, internal::Attributes};

    #[test]
    fn both_forms_of_a_quad_keep_their_limits() {
        let sprite = Rect::new(10.0, 20.0, 30.0, 40.0);
        let mirrored = Record::rect(sprite, [40, 20, 10, 60], Color::WHITE, Attributes::SOLID);
        let (corners, limits) = Record::unpack(&[mirrored.confined_to_itself()]).unwrap();
        assert_eq!((corners, limits.to_rect()), (mirrored.as_rect(), sprite));

        let records = Record::corners(corners, Attributes::SOLID, TexelLimits::new(sprite));
        assert_eq!(Record::unpack(&records).unwrap().1.to_rect(), sprite);
    }
}
