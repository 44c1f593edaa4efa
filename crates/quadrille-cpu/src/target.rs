//! An RGBA8 colour attachment, sRGB-encoded in linear colour, and its stencil.

use quadrille_draw::{AlphaBlend, Channel, Color, ColorSpace, Picture, RenderState, glam::Vec4};

use crate::{blend::blend, raster::Fragment, stencil};

pub(crate) struct Target {
    size: [u32; 2],
    space: ColorSpace,
    /// The blendable value of each stored level of red, green or blue.
    decoded: [f32; 256],
    pixels: Vec<[u8; 4]>,
    stencil: Vec<u8>,
}

impl Target {
    pub(crate) fn new(size: [u32; 2], space: ColorSpace, background: Color) -> Self {
        let count = size[0] as usize * size[1] as usize;
        let decoded = std::array::from_fn(|level| space.decode(Vec4::splat(level as f32 / 255.)).x);
        let pixels = vec![store(space, space.clear_value(background)); count];
        Self { size, space, decoded, pixels, stencil: vec![0; count] }
    }

    /// Takes a shaded fragment through the stencil test, blending and the colour mask.
    pub(crate) fn write(
        &mut self,
        fragment: &Fragment,
        color: Vec4,
        state: &RenderState,
        alpha_blend: AlphaBlend,
    ) {
        let index = fragment.y * self.size[0] as usize + fragment.x;
        if !stencil::test(&state.stencil, fragment.faces_front, &mut self.stencil[index]) {
            return;
        }
        let src = color.clamp(Vec4::ZERO, Vec4::ONE);
        let dst = self.load(self.pixels[index]);
        let blended = store(self.space, blend(state.blend, alpha_blend, src, dst));
        for channel in Channel::ALL {
            if state.color_mask.writes(channel) {
                self.pixels[index][channel as usize] = blended[channel as usize];
            }
        }
    }

    pub(crate) fn into_picture(self) -> Picture {
        Picture::from_target(self.size, self.space, &self.pixels)
    }

    pub(crate) fn into_texels(self) -> Vec<[u8; 4]> {
        self.pixels
    }

    fn load(&self, [r, g, b, a]: [u8; 4]) -> Vec4 {
        let decode = |level: u8| self.decoded[level as usize];
        Vec4::new(decode(r), decode(g), decode(b), f32::from(a) / 255.0)
    }
}

fn store(space: ColorSpace, value: Vec4) -> [u8; 4] {
    Color::from_vec4(space.encode(value)).to_array()
}
