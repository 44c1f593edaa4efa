//! Textures, and the nodes that show them.

use quadrille_draw::{Sampling, TextureId};
use quadrille_scene::{Image, Node};
use serde::Deserialize;

use super::{
    Reader,
    json::{Either, Object},
    values::{Numbers, Optionally, look_up, names},
};
use crate::AssetError;

names!(SamplingName for Sampling { Linear, Nearest });

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TextureFields {
    file: String,
    alpha_file: Option<String>,
    filter: Option<SamplingName>,
}

#[derive(Deserialize)]
struct ImageFields {
    texture: String,
    region: Option<Numbers<4>>,
    size: Option<Numbers<2>>,
    nine_slice: Option<Numbers<4>>,
}

#[derive(Deserialize)]
struct QuadFields {
    texture: String,
    corners: [Numbers<2>; 4],
}

impl Reader<'_> {
    pub(super) fn texture(
        &mut self,
        name: &str,
        entry: Either<String, TextureFields>,
    ) -> Result<TextureId, AssetError> {
        let TextureFields { file, alpha_file, filter } = match entry {
            Either::Short(file) => TextureFields { file, alpha_file: None, filter: None },
            Either::Long(fields) => fields,
        };
        let mut texture = self.loader.texture(self.resolve(&file))?.with_name(name);
        if let Some(file) = alpha_file {
            texture = texture.with_alpha(self.loader.texture(self.resolve(&file))?);
        }
        Ok(self.scene.add_texture(
            texture.with(filter, |texture, filter| texture.with_sampling(filter.into())),
        ))
    }

    pub(super) fn image(&self, object: &mut Object<'_>) -> Result<Node, AssetError> {
        let fields: ImageFields = object.finish()?;
        let image = Image::new(self.texture_named(object, &fields.texture)?)
            .with(fields.region, |image, region| image.with_region(region.0))
            .with(fields.size, |image, size| image.with_size(size.0))
            .with(fields.nine_slice, |image, borders| image.with_nine_slice(borders.0));
        Ok(Node::image(image))
    }

    pub(super) fn quad(&self, object: &mut Object<'_>) -> Result<Node, AssetError> {
        let QuadFields { texture, corners } = object.finish()?;
        Ok(Node::quad(self.texture_named(object, &texture)?, corners.map(|corner| corner.0)))
    }

    fn texture_named(&self, object: &Object<'_>, name: &str) -> Result<TextureId, AssetError> {
        look_up(&self.names.textures, name, "textures")
            .map_err(|cause| object.error("texture", cause))
    }
}
