//! The fields that every node has.

use quadrille_draw::ColorMatrix;
use quadrille_scene::{Clip, MaskMode, Node};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::values::{Hex, Numbers, Optionally};

#[derive(Deserialize)]
pub(super) struct CommonFields<'a> {
    pub(super) name: Option<String>,
    position: Option<Numbers<2>>,
    rotation: Option<f32>,
    scale: Option<Numbers<2>>,
    visible: Option<bool>,
    alpha: Option<f32>,
    grayed: Option<bool>,
    hittable: Option<bool>,
    filter: Option<FilterFields>,
    clip: Option<ClipFields>,
    #[serde(borrow)]
    pub(super) mask: Option<MaskFields<'a>>,
}

impl CommonFields<'_> {
    pub(super) fn apply(&self, node: Node) -> Node {
        node.with(self.position, |node, at| node.with_position(at.0))
            .with(self.rotation, Node::with_rotation)
            .with(self.scale, |node, scale| node.with_scale(scale.0))
            .with(self.visible, Node::with_visible)
            .with(self.alpha, Node::with_alpha)
            .with(self.grayed, Node::with_grayed)
            .with(self.hittable, Node::with_hittable)
            .with(self.filter.as_ref().map(FilterFields::matrix), Node::with_filter)
            .with(self.clip.as_ref().map(ClipFields::clip), Node::with_clip)
    }
}

/// The steps act in the order of the fields here.
#[derive(Deserialize)]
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
#[serde(deny_unknown_fields)]
struct ClipFields {
    rect: Numbers<4>,
    softness: Option<Numbers<4>>,
}

impl ClipFields {
    fn clip(&self) -> Clip {
        Clip::new(self.rect.0).with(self.softness, |clip, softness| clip.with_softness(softness.0))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MaskFields<'a> {
    #[serde(borrow)]
    pub(super) node: &'a RawValue,
    inverted: Option<bool>,
}

impl MaskFields<'_> {
    pub(super) fn mode(&self) -> MaskMode {
        if self.inverted == Some(true) { MaskMode::Outside } else { MaskMode::Inside }
    }
}
