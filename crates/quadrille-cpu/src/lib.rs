//! Draws a [`DrawList`] on the CPU, stage by stage as a GPU would.
//!
//! Tests compare Vulkan with it, and it is the fallback where there is no driver, so it is
//! written to be read beside the shaders. It has no depth buffer and runs no custom shader.
//!
//! ```
//! use quadrille_cpu::draw::{Color, DrawList, Material, Quad, View};
//!
//! let red = Color::hex(0xff0000);
//! let mut list = DrawList::new(View::new(64, 64));
//! list.push(Material::default(), Quad::solid([8.0, 8.0, 16.0, 16.0], red));
//!
//! let picture = quadrille_cpu::render(&list, Color::BLACK)?;
//! assert_eq!([picture.pixel(8, 8), picture.pixel(24, 8)], [red, Color::BLACK]);
//! # Ok::<(), quadrille_cpu::Error>(())
//! ```

mod blend;
mod blur;
mod fragment;
mod frustum;
mod glyph;
mod painter;
mod raster;
mod resample;
mod sampler;
mod stencil;
mod target;
mod vertex;

use quadrille_draw::{BlockFormat, Color, DrawList, Picture, Texture};

use crate::{
    painter::{Painter, Surface},
    target::Target,
};

pub use quadrille_draw as draw;

/// A list that cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum Error {
    #[error("a picture of {width}×{height} is more than {} pixels a side", Texture::MAX_SIZE)]
    #[non_exhaustive]
    TooLarge { width: u32, height: u32 },
    #[error("the texture `{name}` is {format}, which only a GPU draws")]
    #[non_exhaustive]
    Compressed { name: String, format: BlockFormat },
}

/// Draws `list` over `background`, into the smallest picture that holds its view.
pub fn render(list: &DrawList, background: Color) -> Result<Picture, Error> {
    let size @ [width, height] = list.view().target_size();
    if width.max(height) > Texture::MAX_SIZE {
        return Err(Error::TooLarge { width, height });
    }
    let placeholder = Texture::placeholder([1, 1]);
    let mut painter = Painter::new(list, &placeholder);
    for layer in list.layer_passes(0).into_iter().flatten() {
        painter.layer(layer)?;
    }
    let mut surface = Surface {
        target: Target::new(size, list.color_space(), background),
        view: list.view(),
        projection: list.view().projection(),
        alpha_blend: list.alpha_blend(),
    };
    for draw in list.draws() {
        painter.draw(draw, list.quads(draw), &mut surface)?;
    }
    Ok(surface.target.into_picture())
}
