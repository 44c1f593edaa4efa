//! What a box without a flow holds: how large that would like to be, and how it takes a size.

use quadrille_draw::glam::Vec2;
use quadrille_scene::{NodeId, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    /// A group, or anything else that has no size to set.
    Rigid(Vec2),
    /// A rect, an image or a shape: the size that the game gave it, and the one that layout last did.
    Sized { own: Vec2, given: Vec2 },
    /// The same for the width and the height of a label's box.
    Label { own: [Option<f32>; 2], given: [Option<f32>; 2] },
}

impl Content {
    /// Reads a node that has a size, or a label. A size that differs from the one that layout gave it was
    /// set by the game.
    pub(super) fn read(self, scene: &Scene, node: NodeId) -> Option<Self> {
        if let Ok(label) = scene.label(node) {
            let found = [label.layout().width, label.layout().height];
            let own = [0, 1].map(|axis| match self {
                Self::Label { own, given } if given[axis] == found[axis] => own[axis],
                _ => found[axis],
            });
            return Some(Self::Label { own, given: found });
        }
        let found = scene.size(node).ok()?;
        let own = match self {
            Self::Sized { own, given } => Vec2::select(found.cmpeq(given), own, found),
            _ => found,
        };
        Some(Self::Sized { own, given: found })
    }

    /// The size that it asks for. `width` is set if that is settled already, and `room` is the most that
    /// text may take before it wraps.
    pub(super) fn measure(
        self,
        scene: &Scene,
        node: NodeId,
        width: Option<f32>,
        room: Option<f32>,
    ) -> Vec2 {
        match self {
            Self::Rigid(size) | Self::Sized { own: size, .. } => size,
            Self::Label { own: [own_width, own_height], .. } => {
                let text = text_size(scene, node, width.or(own_width).or(room));
                Vec2::new(own_width.unwrap_or(text.x), own_height.unwrap_or(text.y))
            }
        }
    }

    /// Returns how far the node's origin is from the top left of its box.
    pub(super) fn resize(&mut self, scene: &mut Scene, node: NodeId, size: Vec2) -> Vec2 {
        match self {
            Self::Sized { given, .. } if *given != size => {
                *given = size;
                _ = scene.set_size(node, size);
            }
            Self::Label { given, .. } if let Ok(label) = scene.label(node) => {
                let (anchor, wanted) =
                    (Vec2::from(label.layout().anchor), [Some(size.x), Some(size.y)]);
                if std::mem::replace(given, wanted) != wanted {
                    let mut label = label.clone();
                    [label.layout_mut().width, label.layout_mut().height] = wanted;
                    _ = scene.set_label(node, label);
                }
                return anchor * size;
            }
            _ => {}
        }
        Vec2::ZERO
    }
}

/// In whole units, so that a box of this size wraps no further.
fn text_size(scene: &Scene, node: NodeId, width: Option<f32>) -> Vec2 {
    let Ok(mut label) = scene.label(node).cloned() else { return Vec2::ZERO };
    (label.layout_mut().width, label.layout_mut().height) = (width, None);
    scene.measure(&label).map_or(Vec2::ZERO, |layout| Vec2::from(layout.size()).ceil())
}
