//! The overlays that are open, the lowest first.

use quadrille_scene::{NodeId, Scene};

use super::{Overlay, popup::Popup};
use crate::{
    Error, Event,
    surface::{Surface, is_shown, is_within},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Open {
    pub(crate) node: NodeId,
    pub(crate) design: Overlay,
    popup: Option<Popup>,
    /// The widget whose list or menu it is.
    pub(crate) opener: Option<NodeId>,
    earlier_focus: Option<NodeId>,
}

#[derive(Debug, Default)]
pub(crate) struct Overlays(Vec<Open>);

impl Overlays {
    pub(crate) fn push(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        (node, design): (NodeId, Overlay),
        opener: Option<NodeId>,
        earlier_focus: Option<NodeId>,
    ) -> Result<(), Error> {
        let popup =
            design.place.map(|place| Popup::lift(scene, surface, node, place)).transpose()?;
        if popup.is_none() {
            scene.reparent(node, scene.parent(node)?.unwrap_or(NodeId::ROOT), usize::MAX)?;
            scene.set_visible(node, true)?;
        }
        if !design.is_embedded {
            scene.set_hittable(node, true)?;
        }
        self.0.push(Open { node, design, popup, opener, earlier_focus });
        Ok(())
    }

    /// Closes one and all above it, and returns what had the focus before it.
    pub(crate) fn close_from(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        level: usize,
    ) -> Option<NodeId> {
        let earlier_focus = self.0.get(level)?.earlier_focus;
        for open in self.0.drain(level..).rev() {
            let Overlay { hiding, fade, is_embedded, .. } = open.design;
            let lingers = !hiding || fade > 0.0;
            if lingers && !is_embedded {
                // A dialog that was cancelled must not be confirmed on its way out.
                _ = scene.set_hittable(open.node, false);
            }
            match open.popup {
                Some(popup) => popup.lower(scene, surface, !lingers),
                None if !lingers => _ = scene.set_visible(open.node, false),
                None => {}
            }
            surface.emit(Event::Closed(open.node));
        }
        earlier_focus
    }

    pub(crate) fn all(&self) -> &[Open] {
        &self.0
    }

    pub(crate) fn level_of(&self, node: NodeId) -> Option<usize> {
        self.0.iter().position(|open| open.node == node)
    }

    /// The level of the topmost overlay that holds a node.
    pub(crate) fn level_around(&self, scene: &Scene, node: NodeId) -> Option<usize> {
        self.0.iter().rposition(|open| is_within(scene, node, open.node))
    }

    /// What the focus stays inside.
    pub(crate) fn scope(&self) -> NodeId {
        self.0.last().map_or(NodeId::ROOT, |open| open.node)
    }

    pub(crate) fn modal_level(&self) -> Option<usize> {
        self.0.iter().rposition(|open| open.popup.is_none())
    }

    /// The lowest of the pop-ups that a press on `target` closes.
    pub(crate) fn dismissed_by(&self, scene: &Scene, target: Option<NodeId>) -> Option<usize> {
        let staying =
            self.0.iter().rposition(|open| open.popup.is_none() || !open.design.dismissal);
        let level = staying
            .max(target.and_then(|target| self.level_around(scene, target)))
            .map_or(0, |level| level + 1);
        (level < self.0.len()).then_some(level)
    }

    /// The lowest level whose node, or the widget that it belongs to, the game has hidden or removed.
    pub(crate) fn first_lost(&self, scene: &Scene) -> Option<usize> {
        self.0.iter().position(|open| {
            let owner = open.popup.and_then(|popup| popup.owner());
            [Some(open.node), owner, open.opener]
                .into_iter()
                .flatten()
                .any(|node| !is_shown(scene, node))
        })
    }

    pub(crate) fn show(&self, scene: &mut Scene, surface: &Surface) {
        self.0
            .iter()
            .filter(|open| !open.design.is_embedded)
            .filter_map(|open| open.popup)
            .for_each(|popup| popup.show(scene, surface));
    }
}
