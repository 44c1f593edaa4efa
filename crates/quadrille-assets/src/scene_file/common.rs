//! The fields that every node has.

use quadrille_draw::ColorMatrix;
use quadrille_scene::{BackdropBlur, Clip, DropShadow, MaskMode, Node};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Reader,
    layout::BoxFields,
    shape::RadiusField,
    sprite::SpriteFields,
    values::{Hex, Numbers, Optionally},
};
use crate::{AssetError, json::Object};

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct CommonFields<'a> {
    pub(super) name: Option<String>,
    position: Option<Numbers<2>>,
    rotation: Option<f32>,
    scale: Option<Numbers<2>>,
    pivot: Option<Numbers<2>>,
    skew: Option<Numbers<2>>,
    tilt: Option<Numbers<2>>,
    perspective: Option<f32>,
    pixel_snap: Option<bool>,
    visible: Option<bool>,
    alpha: Option<f32>,
    grayed: Option<bool>,
    hittable: Option<bool>,
    filter: Option<FilterFields>,
    layer: Option<bool>,
    blur: Option<f32>,
    drop_shadow: Option<ShadowFields>,
    backdrop_blur: Option<BackdropFields>,
    pub(super) layout: Option<Box<BoxFields>>,
    pub(super) clip: Option<ClipFields>,
    // The module `tree` reads the value. This makes the name known, also to the schema.
    #[serde(borrow, rename = "mask")]
    _mask: Option<MaskFields<'a>>,
}

impl CommonFields<'_> {
    pub(super) fn apply(&self, node: Node) -> Node {
        node.with(self.position, |node, at| node.with_position(at.0))
            .with(self.rotation, Node::with_rotation)
            .with(self.scale, |node, scale| node.with_scale(scale.0))
            .with(self.pivot, |node, pivot| node.with_pivot(pivot.0))
            .with(self.skew, |node, skew| node.with_skew(skew.0))
            .with(self.tilt, |node, tilt| node.with_tilt(tilt.0))
            .with(self.perspective, Node::with_perspective)
            .with(self.pixel_snap, Node::with_pixel_snap)
            .with(self.visible, Node::with_visible)
            .with(self.alpha, Node::with_alpha)
            .with(self.grayed, Node::with_grayed)
            .with(self.hittable, Node::with_hittable)
            .with(self.filter.as_ref().map(FilterFields::matrix), Node::with_filter)
            .with(self.layer, Node::with_layer)
            .with(self.blur, Node::with_blur)
            .with(self.drop_shadow, |node, ShadowFields { offset, blur, color }| {
                node.with_drop_shadow(DropShadow::new(
                    offset.map_or([0.0; 2], |offset| offset.0),
                    blur.unwrap_or(0.0),
                    color.0,
                ))
            })
            .with(self.backdrop_blur, |node, glass| {
                node.with_backdrop_blur(BackdropBlur::new(glass.rect.0, glass.sigma))
            })
    }

    pub(super) fn is_layer(&self) -> bool {
        self.layer == Some(true) || self.blur.is_some() || self.drop_shadow.is_some()
    }
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct ShadowFields {
    offset: Option<Numbers<2>>,
    blur: Option<f32>,
    color: Hex,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct BackdropFields {
    rect: Numbers<4>,
    sigma: f32,
}

/// The steps act in the order of the fields here.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct FilterFields {
    matrix: Option<Numbers<20>>,
    invert: Option<bool>,
    brightness: Option<f32>,
    contrast: Option<f32>,
    saturation: Option<f32>,
    hue: Option<f32>,
    tint: Option<TintFields>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct TintFields {
    color: Hex,
    amount: Option<f32>,
}

impl FilterFields {
    fn matrix(&self) -> ColorMatrix {
        self.matrix
            .map_or(ColorMatrix::IDENTITY, |rows| ColorMatrix::from_rows(rows.0))
            .with(self.invert.filter(|&invert| invert), |matrix, _| matrix.invert())
            .with(self.brightness, ColorMatrix::brightness)
            .with(self.contrast, ColorMatrix::contrast)
            .with(self.saturation, ColorMatrix::saturation)
            .with(self.hue, ColorMatrix::hue)
            .with(self.tint, |matrix, tint| matrix.tint(tint.color.0, tint.amount.unwrap_or(1.0)))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ClipFields {
    rect: Numbers<4>,
    softness: Option<Numbers<4>>,
    radius: Option<RadiusField>,
    image: Option<SpriteFields>,
}

impl Reader<'_> {
    pub(super) fn clip(&self, fields: &ClipFields, node: &Object<'_>) -> Result<Clip, AssetError> {
        let sprite = fields.image.as_ref().map(|image| self.sprite(image)).transpose();
        let refusal = |(field, cause)| node.error("clip", format_args!("image: {field}: {cause}"));
        Ok(Clip::new(fields.rect.0)
            .with(fields.softness, |clip, softness| clip.with_softness(softness.0))
            .with(fields.radius, Clip::with_radii)
            .with(sprite.map_err(refusal)?, Clip::with_sprite))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct MaskFields<'a> {
    // The module `tree` reads the value.
    #[serde(borrow, rename = "node")]
    #[cfg_attr(test, schemars(with = "super::schema::AnyNode"))]
    _node: Option<&'a RawValue>,
    inverted: Option<bool>,
}

impl MaskFields<'_> {
    pub(super) fn mode(&self) -> MaskMode {
        if self.inverted == Some(true) { MaskMode::Outside } else { MaskMode::Inside }
    }
}
