//! Textures, and the nodes that show them.

use std::time::Duration;

use quadrille_draw::{Sampling, Texture, TextureId};
use quadrille_scene::{Corner, Fill, Flip, Image, Node, Side, Tiling};
use serde::Deserialize;

use super::{
    Reader,
    sprite::{AnimationFields, Playing, SpriteFields},
    values::{Hex, Numbers, Optionally, look_up, names},
};
use crate::{
    AssetError, Atlas, BudgetedLoad, PictureFile,
    atlas::OpenAtlas,
    json::{Either, Object},
};

names!(SamplingName for Sampling { Smooth, Linear, Nearest, Mipmapped });

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct TextureFields {
    file: String,
    alpha_file: Option<String>,
    filter: Option<SamplingName>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct AtlasFields {
    file: String,
    filter: Option<SamplingName>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct ImageFields {
    size: Option<Numbers<2>>,
    nine_slice: Option<Numbers<4>>,
    tile: Option<Vec<TilingName>>,
    flip: Option<FlipName>,
    density: Option<f32>,
    fill: Option<FillField>,
    corner_colors: Option<[Hex; 4]>,
    animation: Option<AnimationFields>,
}

names!(FlipName for Flip { None, Horizontal, Vertical, Both });
names!(TilingName for Tiling {
    All = ALL, Center = CENTER, Edges = EDGES, Left = LEFT, Top = TOP, Right = RIGHT, Bottom = BOTTOM,
});

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "FillFields")]
struct FillField(#[cfg_attr(test, schemars(with = "FillFields"))] Fill);

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct FillFields {
    method: Method,
    origin: Origin,
    amount: f32,
    clockwise: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
enum Method {
    #[serde(rename = "linear")]
    Linear,
    #[serde(rename = "radial_90")]
    Radial90,
    #[serde(rename = "radial_180")]
    Radial180,
    #[serde(rename = "radial_360")]
    Radial360,
}

/// The sides and then the corners, each clockwise.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Origin {
    Left,
    Top,
    Right,
    Bottom,
    TopLeft,
    TopRight,
    BottomRight,
    BottomLeft,
}

impl Origin {
    fn side(self) -> Option<Side> {
        match self {
            Self::Left => Some(Side::Left),
            Self::Top => Some(Side::Top),
            Self::Right => Some(Side::Right),
            Self::Bottom => Some(Side::Bottom),
            _ => None,
        }
    }

    fn corner(self) -> Option<Corner> {
        match self {
            Self::TopLeft => Some(Corner::TopLeft),
            Self::TopRight => Some(Corner::TopRight),
            Self::BottomRight => Some(Corner::BottomRight),
            Self::BottomLeft => Some(Corner::BottomLeft),
            _ => None,
        }
    }
}

impl TryFrom<FillFields> for FillField {
    type Error = String;

    fn try_from(
        FillFields { method, origin, amount, clockwise }: FillFields,
    ) -> Result<Self, String> {
        if !(0.0..=1.0).contains(&amount) {
            return Err(format!("the amount {amount} is not from 0 to 1"));
        }
        let side = origin.side().ok_or("this method's origin is a side, such as `left`");
        let corner = origin.corner().ok_or("this method's origin is a corner, such as `top_left`");
        let fill = match method {
            Method::Linear => Fill::linear(side?, amount),
            Method::Radial90 => Fill::radial_90(corner?, amount),
            Method::Radial180 => Fill::radial_180(side?, amount),
            Method::Radial360 => Fill::radial_360(side?, amount),
        };
        Ok(Self(fill.with(clockwise, Fill::with_clockwise)))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct QuadFields {
    texture: String,
    corners: [Numbers<2>; 4],
}

pub(super) struct OpenTexture {
    pub(super) color: PictureFile,
    alpha: Option<PictureFile>,
    sampling: Sampling,
}

impl Reader<'_> {
    pub(super) fn open_texture(
        &mut self,
        _name: &str,
        entry: Either<String, TextureFields>,
    ) -> Result<OpenTexture, AssetError> {
        let TextureFields { file, alpha_file, filter } = match entry {
            Either::Short(file) => TextureFields { file, alpha_file: None, filter: None },
            Either::Long(fields) => fields,
        };
        let mut open =
            |file: String| self.loader.open_picture(&self.source.resolve(&file), &mut self.budget);
        let sampling = filter.map(Sampling::from).unwrap_or_default();
        Ok(OpenTexture { color: open(file)?, alpha: alpha_file.map(open).transpose()?, sampling })
    }

    pub(super) fn texture(
        &mut self,
        name: &str,
        opened: OpenTexture,
    ) -> Result<TextureId, AssetError> {
        let load =
            if self.font_textures.contains(name) { PictureFile::decode } else { PictureFile::load };
        let texture = load(opened.color)?.with_name(name).with_sampling(opened.sampling);
        let alpha = opened.alpha.map(load).transpose()?;
        Ok(self.scene.add_texture(texture.with(alpha, Texture::with_alpha_texture)))
    }

    pub(super) fn open_atlas(
        &mut self,
        _name: &str,
        entry: Either<String, AtlasFields>,
    ) -> Result<(OpenAtlas, Sampling), AssetError> {
        let AtlasFields { file, filter } = match entry {
            Either::Short(file) => AtlasFields { file, filter: None },
            Either::Long(fields) => fields,
        };
        let atlas = self.loader.open_atlas(&self.source.resolve(&file), &mut self.budget)?;
        Ok((atlas, filter.map(Sampling::from).unwrap_or_default()))
    }

    pub(super) fn atlas(
        &mut self,
        _name: &str,
        (atlas, sampling): (OpenAtlas, Sampling),
    ) -> Result<Atlas, AssetError> {
        atlas.add_to(&mut self.scene, sampling, &mut self.budget)
    }

    /// If the image is animated, its animation is put in `playing`.
    pub(super) fn image(
        &mut self,
        object: &mut Object<'_>,
        playing: &mut Option<Playing>,
    ) -> Result<Node, AssetError> {
        let sprite: SpriteFields = object.take()?;
        let fields: ImageFields = object.finish()?;
        let image = match fields.animation {
            None => {
                self.sliced_sprite(&sprite).map_err(|(field, cause)| object.error(field, cause))?
            }
            Some(animation) => {
                let animation = self
                    .animation(animation, &sprite)
                    .map_err(|cause| object.error("animation", cause))?;
                let first = playing.insert(animation).sprite_at(Duration::ZERO);
                first.ok_or_else(|| object.error("animation", "it has no frames"))?.into()
            }
        };
        let tiling = fields
            .tile
            .map(|cells| cells.into_iter().fold(Tiling::NONE, |all, one| all | one.into()));
        let image = image
            .with(fields.size, |image, size| image.with_size(size.0))
            .with(fields.nine_slice, |image, borders| image.with_nine_slice(borders.0))
            .with(tiling, Image::with_tiling)
            .with(fields.flip.map(Flip::from), Image::with_flip)
            .with(fields.density, Image::with_density)
            .with(fields.fill, |image, fill| image.with_fill(fill.0))
            .with(fields.corner_colors, |image, colors| {
                image.with_corner_colors(colors.map(|color| color.0))
            });
        Ok(Node::image(image))
    }

    pub(super) fn quad(&self, object: &mut Object<'_>) -> Result<Node, AssetError> {
        let QuadFields { texture, corners } = object.finish()?;
        Ok(Node::quad(self.texture_named(object, &texture)?, corners.map(|corner| corner.0)))
    }

    pub(super) fn texture_named(
        &self,
        object: &Object<'_>,
        name: &str,
    ) -> Result<TextureId, AssetError> {
        look_up(&self.names.textures, name, "textures")
            .copied()
            .map_err(|cause| object.error("texture", cause))
    }
}
