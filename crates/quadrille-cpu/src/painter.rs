//! Runs draws, with the textures of a list and the layers that have been drawn so far.

use std::collections::HashMap;

use quadrille_draw::{
    AlphaBlend, Color, Draw, DrawList, Layer, LayerContent, Quad, Shader, TexelFormat, Texture,
    TextureId, View, Weighting, glam::Mat4,
};

use crate::{
    Error, blur, fragment::FragmentShader, raster, sampler::Sampler, target::Target,
    vertex::PlacedQuad,
};

/// Where draws go.
pub(crate) struct Surface {
    pub(crate) target: Target,
    pub(crate) view: View,
    pub(crate) projection: Mat4,
    pub(crate) alpha_blend: AlphaBlend,
}

pub(crate) struct Painter<'list> {
    list: &'list DrawList,
    placeholder: &'list Texture,
    /// For a texture, and for any alpha texture that is not merged into it.
    samplers: HashMap<(Option<TextureId>, Weighting), (Sampler<'list>, Option<Sampler<'list>>)>,
    render_targets: HashMap<TextureId, Texture>,
}

impl<'list> Painter<'list> {
    pub(crate) fn new(list: &'list DrawList, placeholder: &'list Texture) -> Self {
        Self { list, placeholder, samplers: HashMap::new(), render_targets: HashMap::new() }
    }

    pub(crate) fn layer(&mut self, layer: &Layer) -> Result<(), Error> {
        let (list, size @ [width, height]) = (self.list, layer.region.size);
        let texels = match &layer.content {
            LayerContent::Drawing(drawing) => {
                let view = View::new(width, height).with_scale(list.view().scale());
                let mut surface = Surface {
                    target: Target::new(size, list.color_space(), Color::TRANSPARENT),
                    view,
                    projection: view.projection()
                        * Mat4::from_translation(-drawing.origin.extend(0.0)),
                    alpha_blend: AlphaBlend::Over,
                };
                for draw in drawing.draws() {
                    self.draw(draw, list.quads_in(drawing, draw), &mut surface)?;
                }
                surface.target.into_texels()
            }
            LayerContent::Blur(own) if let Some(source) = self.render_targets.get(&own.source) => {
                blur::blurred(own, source, size, list.color_space())
            }
            _ => return Ok(()),
        };
        let Some(size) = list.textures().get(layer.target).map(Texture::size) else {
            return Ok(());
        };
        let blank = || {
            Texture::new(size, TexelFormat::Color, vec![0; 4 * size[0] as usize * size[1] as usize])
        };
        if let Ok(mut target) = self.render_targets.remove(&layer.target).map_or_else(blank, Ok) {
            // A region lies inside its target.
            _ = target.update(layer.region, texels.as_flattened());
            self.render_targets.insert(layer.target, target);
        }
        Ok(())
    }

    pub(crate) fn draw(
        &mut self,
        draw: &Draw,
        quads: impl Iterator<Item = Quad>,
        surface: &mut Surface,
    ) -> Result<(), Error> {
        let (list, space, material) = (self.list, self.list.color_space(), draw.material);
        let (mut variant, blend) = (material.variant, material.state.blend);
        readable(list, material.clip_texture)?;
        let found = readable(list, material.texture)?;
        if found.is_none() {
            variant.shader = Shader::Image;
        }
        let of_layer = material.texture.and_then(|id| self.render_targets.get(&id));
        let of_layer = of_layer.map(|texture| {
            (Sampler::of_premultiplied(texture, texture.weighting(blend), space), None)
        });
        let (main, alpha) = of_layer.as_ref().unwrap_or_else(|| {
            let texture = found.unwrap_or(self.placeholder);
            let weighting = texture.weighting(blend);
            self.samplers.entry((material.texture, weighting)).or_insert_with(|| {
                let alpha =
                    texture.alpha_texture().filter(|_| weighting != Weighting::Premultiplied);
                let alpha = alpha.map(|alpha| Sampler::new(alpha, Weighting::None, space));
                (Sampler::new(texture, weighting, space), alpha)
            })
        });
        let alpha = alpha.as_ref().filter(|_| variant.shader == Shader::CombinedImage);
        let shader = FragmentShader { space, variant, main, alpha, blend };
        let Surface { target, view, projection, alpha_blend } = surface;
        for quad in quads {
            let quad = PlacedQuad::new(&quad, list.inherited(draw, &quad), &shader);
            for triangle in quad.triangles() {
                raster::fill(triangle.project(projection), view, |fragment| {
                    if let Some(color) = shader.shade(&quad, &triangle, fragment) {
                        target.write(fragment, color, &material.state, *alpha_blend);
                    }
                });
            }
        }
        Ok(())
    }
}

/// The texture, unless it was removed or has no texels.
fn readable(list: &DrawList, id: Option<TextureId>) -> Result<Option<&Texture>, Error> {
    let Some(texture) = id.and_then(|id| list.textures().get(id)) else { return Ok(None) };
    match texture.block_format().or(texture.alpha_texture().and_then(Texture::block_format)) {
        Some(format) => Err(Error::Compressed { name: texture.name().to_owned(), format }),
        None => Ok(Some(texture).filter(|texture| texture.is_readable())),
    }
}
