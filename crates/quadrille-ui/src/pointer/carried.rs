//! The payload that is being carried.

use quadrille_draw::glam::Vec2;
use quadrille_scene::{NodeId, Scene};

use crate::{
    Event, PointerId,
    surface::{Surface, to_local},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Carried {
    pub(crate) source: NodeId,
    payload: u64,
    /// The pointer that carries it; none if it follows the focus.
    pub(crate) carrier: Option<PointerId>,
    pub(crate) ghost: Option<NodeId>,
    /// The widget that it would be dropped on.
    pub(crate) target: Option<NodeId>,
}

impl Carried {
    pub(crate) fn pick_up(
        surface: &mut Surface,
        source: NodeId,
        payload: u64,
        carrier: Option<PointerId>,
    ) -> Self {
        surface.emit(Event::PickedUp { source, payload });
        Self { source, payload, carrier, ghost: None, target: None }
    }

    /// Centres the ghost on a point in UI units.
    pub(crate) fn show(&self, scene: &mut Scene, surface: &Surface, point: Vec2) -> Option<()> {
        let (ghost, point) = (self.ghost?, to_local(scene, NodeId::ROOT, point)?);
        let corner = point - surface.local_frame(scene, ghost).center();
        scene.set_position(ghost, corner.map(|length| surface.snap(length.into()) as f32)).ok()
    }

    pub(crate) fn put_down(self, scene: &mut Scene, surface: &mut Surface, is_dropped: bool) {
        if let Some(ghost) = self.ghost {
            _ = scene.remove(ghost);
        }
        let target = self.target.filter(|_| is_dropped);
        surface.emit(Event::Dropped { source: self.source, target, payload: self.payload });
    }
}
