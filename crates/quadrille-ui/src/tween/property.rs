//! The properties that a tween can set, each as four numbers.

use quadrille_draw::{
    Color,
    glam::{Vec4, Vec4Swizzles},
};
use quadrille_scene::{NodeId, Scene, SceneError};

use super::pair;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Property {
    Position,
    Size,
    Scale,
    Pivot,
    Skew,
    Tilt,
    Rotation,
    Alpha,
    Blur,
    Color,
    Visible,
    Removal,
    /// A number that is only reported, and set on no node.
    Value,
}

impl Property {
    pub(super) fn read(self, scene: &Scene, node: NodeId) -> Result<Vec4, SceneError> {
        match self {
            Self::Position | Self::Removal | Self::Value => scene.position(node).map(pair),
            Self::Size => scene.size(node).map(pair),
            Self::Scale => scene.scale(node).map(pair),
            Self::Pivot => scene.pivot(node).map(pair),
            Self::Skew => scene.skew(node).map(pair),
            Self::Tilt => scene.tilt(node).map(pair),
            Self::Rotation => scene.rotation(node).map(Vec4::splat),
            Self::Alpha => scene.alpha(node).map(Vec4::splat),
            Self::Blur => scene.blur(node).map(Vec4::splat),
            Self::Color => scene.color(node).map(Color::to_vec4),
            Self::Visible => scene.visible(node).map(|visible| Vec4::splat(visible.into())),
        }
    }

    /// Returns whether the node was there.
    #[inline(always)]
    pub(super) fn write(self, scene: &mut Scene, node: NodeId, value: Vec4) -> bool {
        let written = match self {
            Self::Position => scene.set_position(node, value.xy()),
            Self::Size => scene.set_size(node, value.xy()),
            Self::Scale => scene.set_scale(node, value.xy()),
            Self::Pivot => scene.set_pivot(node, value.xy()),
            Self::Skew => scene.set_skew(node, value.xy()),
            Self::Tilt => scene.set_tilt(node, value.xy()),
            Self::Rotation => scene.set_rotation(node, value.x),
            Self::Alpha => scene.set_alpha(node, value.x),
            Self::Blur => scene.set_blur(node, value.x),
            Self::Color => scene.set_color(node, Color::from_vec4(value)),
            Self::Visible => scene.set_visible(node, value.x >= 0.5),
            Self::Removal => scene.remove(node),
            Self::Value => return scene.contains(node),
        };
        written.is_ok()
    }
}
