//! Draws a [`DrawList`] on the CPU, stage by stage as a GPU would.
//!
//! It is the second opinion in tests and the fallback where there is no Vulkan driver, so it is
//! written to be read beside the shaders. It has no depth buffer and runs no custom shader.
//!
//! ```
//! use quadrille_cpu::draw::{Color, DrawList, Material, Quad, View};
//!
//! let (mut list, red) = (DrawList::new(View::new(64, 64)), Color::hex(0xff0000));
//! list.push(Material::default(), Quad::solid([8.0, 8.0, 16.0, 16.0], red));
//!
//! let picture = quadrille_cpu::render(&list, Color::BLACK)?;
//! assert_eq!([picture.pixel(8, 8), picture.pixel(24, 8)], [red, Color::BLACK]);
//! # Ok::<(), quadrille_cpu::Error>(())
//! ```

mod blend;
mod fragment;
mod frustum;
mod glyph;
mod raster;
mod resample;
mod sampler;
mod stencil;
mod target;
mod vertex;

use std::collections::HashMap;

use quadrille_draw::{
    BlockFormat, Color, Draw, DrawList, Picture, Shader, Texture, TextureId, Weighting,
};

use crate::{fragment::FragmentShader, sampler::Sampler, target::Target, vertex::PlacedQuad};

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
    let mut target = Target::new(size, list.color_space(), background);
    let (space, placeholder) = (list.color_space(), Texture::placeholder([1, 1]));
    let mut samplers = HashMap::new();
    for draw in list.draws() {
        let (mut variant, blend) = (draw.material.variant, draw.material.state.blend);
        readable(list, draw.material.clip_texture)?;
        let found = readable(list, draw.material.texture)?;
        if found.is_none() {
            variant.shader = Shader::Image;
        }
        let texture = found.unwrap_or(&placeholder);
        let weighting = texture.weighting(blend);
        let (main, alpha) =
            samplers.entry((draw.material.texture, weighting)).or_insert_with(|| {
                let alpha =
                    texture.alpha_texture().filter(|_| weighting != Weighting::Premultiplied);
                let alpha = alpha.map(|alpha| Sampler::new(alpha, Weighting::None, space));
                (Sampler::new(texture, weighting, space), alpha)
            });
        let alpha = alpha.as_ref().filter(|_| variant.shader == Shader::CombinedImage);
        let shader = FragmentShader { space, variant, main, alpha, blend };
        draw_quads(list, draw, &shader, &mut target);
    }
    Ok(target.into_picture())
}

/// The texture, unless it was removed or its texels were released.
fn readable(list: &DrawList, id: Option<TextureId>) -> Result<Option<&Texture>, Error> {
    let Some(texture) = id.and_then(|id| list.textures().get(id)) else { return Ok(None) };
    match texture.block_format().or(texture.alpha_texture().and_then(Texture::block_format)) {
        Some(format) => Err(Error::Compressed { name: texture.name().to_owned(), format }),
        None => Ok(Some(texture).filter(|texture| texture.is_readable())),
    }
}

fn draw_quads(list: &DrawList, draw: &Draw, shader: &FragmentShader, target: &mut Target) {
    let (view, state) = (list.view(), draw.material.state);
    let projection = view.projection();
    for quad in list.quads(draw) {
        let quad = PlacedQuad::new(&quad, list.inherited(draw, &quad), shader);
        for triangle in quad.triangles() {
            raster::fill(triangle.project(&projection), &view, |fragment| {
                if let Some(color) = shader.shade(&quad, &triangle, fragment) {
                    target.write(fragment, color, &state, list.alpha_blend());
                }
            });
        }
    }
}
