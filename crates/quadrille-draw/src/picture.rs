//! A finished picture in memory.

use glam::Vec4Swizzles;

use crate::{Color, ColorSpace};

/// Rows of sRGB pixels with straight alpha, as a PNG holds them.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: [u32; 2],
    pixels: Vec<Color>,
}

impl Picture {
    /// A picture whose pixels come from a function of x and y.
    pub fn from_fn(size: [u32; 2], mut pixel: impl FnMut(u32, u32) -> Color) -> Self {
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        Self { size, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    /// A picture from the premultiplied pixels of a target that was blended in `space`.
    pub fn from_target(size: [u32; 2], space: ColorSpace, stored: &[[u8; 4]]) -> Self {
        Self::from_fn(size, |x, y| match stored.get(y as usize * size[0] as usize + x as usize) {
            None | Some([.., 0]) => Color::TRANSPARENT,
            Some(&[r, g, b, 255]) => Color::rgba(r, g, b, 255),
            Some(&[r, g, b, a]) => {
                let blended = space.decode(Color::rgba(r, g, b, a).to_vec4());
                Color::from_vec4(space.encode((blended.xyz() / blended.w).extend(blended.w)))
            }
        })
    }

    /// Width and height.
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// One pixel; transparent outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let index = y as usize * self.size[0] as usize + x as usize;
        self.pixels.get(index).filter(|_| x < self.size[0]).copied().unwrap_or_default()
    }

    /// Every pixel, row by row from the top.
    pub fn pixels(&self) -> &[Color] {
        &self.pixels
    }

    /// The pixels as bytes.
    pub fn as_rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    pub(crate) fn into_rgba(self) -> Vec<u8> {
        self.as_rgba().to_vec()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}×{})", self.size[0], self.size[1])
    }
}
