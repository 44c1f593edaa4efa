//! Nodes that are lifted to the root, and kept on screen.

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_scene::{NodeId, Scene};

use crate::{
    Error,
    surface::{Surface, is_within, to_local},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Below(NodeId),
    Above(NodeId),
    Beside(NodeId),
    At(Vec2),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Popup {
    pub(super) node: NodeId,
    pub(super) place: Place,
    /// The parent that it goes back to.
    home: NodeId,
}

impl Popup {
    pub(super) fn lift(
        scene: &mut Scene,
        surface: &mut Surface,
        node: NodeId,
        place: Place,
    ) -> Result<Self, Error> {
        if let Place::Below(owner) | Place::Above(owner) | Place::Beside(owner) = place
            && is_within(scene, owner, node)
        {
            return Err(Error::wrong_kind(owner, "outside the pop-up that is placed by it"));
        }
        let home = scene.parent(node)?.unwrap_or(NodeId::ROOT);
        scene.reparent(node, NodeId::ROOT, usize::MAX)?;
        scene.set_visible(node, true)?;
        surface.layouts.set_floating(scene, node, Some([None; 2]));
        Ok(Self { node, place, home })
    }

    /// Hides it and returns it to its parent. If it is to stay visible it stays at the root, and if its
    /// parent has been removed meanwhile it is removed too.
    pub(super) fn lower(self, scene: &mut Scene, surface: &mut Surface, hides: bool) {
        if !scene.contains(self.home) {
            _ = scene.remove(self.node);
        } else if hides {
            _ = scene.set_visible(self.node, false);
            _ = scene.reparent(self.node, self.home, usize::MAX);
            surface.layouts.set_floating(scene, self.node, None);
        }
    }

    pub(super) fn owner(&self) -> Option<NodeId> {
        match self.place {
            Place::Below(owner) | Place::Above(owner) | Place::Beside(owner) => Some(owner),
            Place::At(_) => None,
        }
    }

    /// Places it by its owner. Its own scale does not count, so it may grow into view.
    pub(super) fn show(&self, scene: &mut Scene, surface: &Surface) {
        let (target, flips) = match self.place {
            Place::Below(owner) | Place::Above(owner) => {
                (surface.frame(scene, owner), [false, true])
            }
            Place::Beside(owner) => (surface.frame(scene, owner), [true, false]),
            Place::At(point) => (Rect { min: point, max: point }, [true; 2]),
        };
        let in_root = |rect: Rect| {
            let [min, max] = [rect.min, rect.max]
                .map(|corner| to_local(scene, NodeId::ROOT, corner).unwrap_or(corner));
            Rect { min, max }
        };
        let (frame, target, screen) = (
            surface.local_frame(scene, self.node),
            in_root(target),
            in_root(surface.layouts.safe_area()),
        );
        let corner = Vec2::from([0, 1].map(|axis| {
            let (length, [start, end]) = (frame.size()[axis], [screen.min[axis], screen.max[axis]]);
            let [near, far] = if flips[axis] {
                [target.max[axis], target.min[axis]]
            } else {
                [target.min[axis], target.max[axis]]
            };
            let has_more_room_before = far - start > end - near;
            let turns = match self.place {
                Place::Above(_) if flips[axis] => far - length >= start || has_more_room_before,
                _ => near + length > end && has_more_room_before,
            };
            surface.snap(f64::from(
                if turns { far - length } else { near }.min(end - length).max(start),
            )) as f32
        }));
        if corner.is_finite() {
            _ = scene.set_position(self.node, corner - frame.min);
        }
    }
}
