//! Runs draws, with the textures of a list and the layers that have been drawn so far.

use std::collections::HashMap;

use quadrille_draw::{
    AlphaBlend, Color, ColorSpace, Draw, DrawList, Layer, LayerContent, Quad, Shader, TexelFormat,
    Texture, TextureId, View, Weighting, glam::Mat4,
};

use crate::{
    Error, blur, fragment::FragmentShader, raster, sampler::Sampler, target::Target,
    vertex::VertexShader,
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
    samplers: HashMap<(Option<TextureId>, Weighting), Samplers<'list>>,
    render_targets: HashMap<TextureId, Texture>,
}

/// What a draw reads a texture through.
struct Samplers<'a> {
    main: Sampler<'a>,
    /// For the alpha texture, unless premultiplying has merged that into the main one.
    alpha: Option<Sampler<'a>>,
}

impl<'a> Samplers<'a> {
    fn new(texture: &'a Texture, weighting: Weighting, space: ColorSpace) -> Self {
        let alpha = texture.alpha_texture().filter(|_| weighting != Weighting::Premultiplied);
        Self {
            main: Sampler::new(texture, weighting, space),
            alpha: alpha.map(|alpha| Sampler::new(alpha, Weighting::None, space)),
        }
    }
}

impl<'list> Painter<'list> {
    pub(crate) fn new(list: &'list DrawList, placeholder: &'list Texture) -> Self {
        Self { list, placeholder, samplers: HashMap::new(), render_targets: HashMap::new() }
    }

    /// Draws a layer into its region of its render target.
    pub(crate) fn layer(&mut self, layer: &Layer) -> Result<(), Error> {
        let list = self.list;
        let size @ [width, height] = layer.region.size;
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
            // This cannot fail, because a layer's region lies inside its target.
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
        let list = self.list;
        let space = list.color_space();
        let material = draw.material;
        let blend = material.state.blend;
        // Clips sample their texture through the list, so it is only checked here.
        readable(list, material.clip_texture)?;
        let texture = readable(list, material.texture)?;
        let mut variant = material.variant;
        if texture.is_none() {
            variant.shader = Shader::Image;
        }
        let samplers = match material.texture.and_then(|id| self.render_targets.get(&id)) {
            Some(target) => &Samplers {
                main: Sampler::of_premultiplied(target, target.weighting(blend), space),
                alpha: None,
            },
            None => {
                let texture = texture.unwrap_or(self.placeholder);
                let weighting = texture.weighting(blend);
                let entry = self.samplers.entry((material.texture, weighting));
                &*entry.or_insert_with(|| Samplers::new(texture, weighting, space))
            }
        };
        let main = &samplers.main;
        let alpha = samplers.alpha.as_ref().filter(|_| variant.shader == Shader::CombinedImage);
        let vertex_shader = VertexShader { space, shader: variant.shader, texture: main.texture() };
        let fragment_shader = FragmentShader { space, variant, main, alpha, blend };
        let Surface { target, view, projection, alpha_blend } = surface;
        for quad in quads {
            let quad = vertex_shader.place(&quad, list.inherited(draw, &quad));
            for triangle in quad.triangles() {
                raster::fill(triangle.project(projection), view, |fragment| {
                    if let Some(color) = fragment_shader.shade(&quad, &triangle, fragment) {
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
