//! Draws a [`DrawList`] on the CPU, stage by stage as a GPU would.
//!
//! It is the second opinion in tests and the fallback where there is no Vulkan driver, so it is
//! written to be read beside the shaders. It has no depth buffer and runs no custom shader.
//!
//! ```
//! use quadrille_draw::{Attributes, Color, Draw, DrawList, Material, QuadRef, Record, Rect, View};
//!
//! let mut list = DrawList::new(View::new(64, 64));
//! let (square, red) = (Rect::new(8.0, 8.0, 16.0, 16.0), Color::hex(0xff0000));
//! let slot = list.records_mut().push(Record::rect(square, [0; 4], red, Attributes::SOLID));
//! list.order_mut().push(QuadRef::rect(slot));
//! list.draws_mut().push(Draw::new(Material::default(), 0..1));
//!
//! let picture = quadrille_cpu::render(&list, Color::BLACK)?;
//! assert_eq!([picture.pixel(8, 8), picture.pixel(24, 8)], [red, Color::BLACK]);
//! # Ok::<(), quadrille_cpu::TargetTooLarge>(())
//! ```

mod blend;
mod fragment;
mod frustum;
mod glyph;
mod raster;
mod sampler;
mod stencil;
mod target;
mod vertex;

use std::collections::HashMap;

use quadrille_draw::{Color, Draw, DrawList, Picture, Shader, Texture};

use crate::{fragment::FragmentShader, sampler::Sampler, target::Target, vertex::Quad};

const MAX_SIDE: u32 = 16384;

/// A view that needs a larger picture than [`render`] makes.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a picture of {}×{} is more than {MAX_SIDE} pixels a side", .0[0], .0[1])]
pub struct TargetTooLarge([u32; 2]);

/// Draws `list` over `background`, into the smallest picture that holds its view.
pub fn render(list: &DrawList, background: Color) -> Result<Picture, TargetTooLarge> {
    let size = list.view().target_size();
    if size.iter().any(|&side| side > MAX_SIDE) {
        return Err(TargetTooLarge(size));
    }
    let mut target = Target::new(size, list.color_space(), background);
    let (white, placeholder) = (Texture::solid(Color::WHITE), Texture::placeholder([1, 1]));
    let mut samplers = HashMap::new();
    for draw in list.draws() {
        let mut variant = draw.material.variant;
        let texture = draw.material.texture.and_then(|id| list.textures().get(id));
        if texture.is_none() {
            variant.shader = Shader::Image;
        }
        let (main, alpha) = samplers.entry(draw.material.texture).or_insert_with(|| {
            let texture = texture.unwrap_or(&placeholder);
            let sampler = |texture| Sampler::new(texture, list.color_space());
            (sampler(texture), sampler(texture.alpha().unwrap_or(&white)))
        });
        let premultiply = draw.material.state.blend.premultiplies();
        let clip_texture = draw.material.clip_texture.and_then(|id| list.textures().get(id));
        let shader = FragmentShader { list, variant, main, alpha, clip_texture, premultiply };
        draw_quads(list, draw, &shader, &mut target);
    }
    Ok(target.into_picture())
}

fn draw_quads(list: &DrawList, draw: &Draw, shader: &FragmentShader, target: &mut Target) {
    let (view, state) = (list.view(), draw.material.state);
    let projection = view.projection();
    for quad in list.quad_records(draw).filter_map(|records| Quad::new(list, records, shader)) {
        for triangle in quad.triangles() {
            raster::fill(triangle.project(&projection), &view, |fragment| {
                if let Some(color) = shader.shade(&quad, &triangle, fragment) {
                    target.write(fragment, color, &state, list.alpha_blend());
                }
            });
        }
    }
}
