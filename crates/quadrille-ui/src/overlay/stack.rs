//! The overlays that are open, the lowest first.

use quadrille_scene::{NodeId, Scene};

use super::{Overlay, popup::Popup};
use crate::{
    Error, Event, Tween, TweenId,
    surface::{Surface, is_shown, is_within},
    tween::Player,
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

impl Open {
    fn hide(self, scene: &mut Scene, surface: &mut Surface) {
        _ = scene.set_visible(self.node, false);
        if let Some(popup) = self.popup {
            popup.lower(scene, surface, true);
        }
    }

    /// Hides it, and leaves it ready to be shown in any way.
    fn end_fade(self, scene: &mut Scene, surface: &mut Surface) {
        _ = scene.set_alpha(self.node, 1.0);
        _ = scene.set_hittable(self.node, true);
        self.hide(scene, surface);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Overlays {
    open: Vec<Open>,
    /// Those that have closed and are fading out.
    fading: Vec<(Open, TweenId)>,
}

impl Overlays {
    pub(crate) fn push(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        tweens: &mut Player,
        (node, design): (NodeId, Overlay),
        opener: Option<NodeId>,
        earlier_focus: Option<NodeId>,
    ) -> Result<(), Error> {
        // One that is opened again on its way out goes on from the alpha that it has.
        let mut alpha = 0.0;
        if let Some((earlier, fade)) =
            self.fading.extract_if(.., |(open, _)| open.node == node).last()
        {
            alpha = scene.alpha(node)?;
            tweens.stop(fade);
            earlier.end_fade(scene, surface);
        }
        let popup =
            design.place.map(|place| Popup::lift(scene, surface, node, place)).transpose()?;
        if popup.is_none() {
            scene.reparent(node, scene.parent(node)?.unwrap_or(NodeId::ROOT), usize::MAX)?;
            scene.set_visible(node, true)?;
        }
        if !design.is_embedded {
            scene.set_hittable(node, true)?;
        }
        if design.fade > 0.0 {
            scene.set_alpha(node, alpha)?;
            tweens.play(
                scene,
                surface,
                Tween::alpha(node, 1.0).with_duration(design.fade).into(),
            )?;
        }
        self.open.push(Open { node, design, popup, opener, earlier_focus });
        Ok(())
    }

    /// Closes one and all above it, and returns what had the focus before it.
    pub(crate) fn close_from(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        tweens: &mut Player,
        level: usize,
    ) -> Option<NodeId> {
        let earlier_focus = self.open.get(level)?.earlier_focus;
        for open in self.open.drain(level..).rev() {
            let Overlay { hiding, fade, is_embedded, .. } = open.design;
            if (!hiding || fade > 0.0) && !is_embedded {
                // A dialog that was cancelled must not be confirmed on its way out.
                _ = scene.set_hittable(open.node, false);
            }
            let out = Tween::alpha(open.node, 0.0).with_duration(fade);
            if fade > 0.0
                && let Ok(tween) = tweens.play(scene, surface, out.into())
            {
                self.fading.push((open, tween));
            } else if hiding {
                open.hide(scene, surface);
            } else if let Some(popup) = open.popup {
                popup.lower(scene, surface, false);
            }
            surface.emit(Event::Closed(open.node));
        }
        earlier_focus
    }

    pub(crate) fn hide_faded(&mut self, scene: &mut Scene, surface: &mut Surface, tweens: &Player) {
        for (open, _) in self.fading.extract_if(.., |(_, fade)| !tweens.is_playing(*fade)) {
            open.end_fade(scene, surface);
        }
    }

    pub(crate) fn all(&self) -> &[Open] {
        &self.open
    }

    pub(crate) fn level_of(&self, node: NodeId) -> Option<usize> {
        self.open.iter().position(|open| open.node == node)
    }

    /// The level of the topmost overlay that holds a node.
    pub(crate) fn level_around(&self, scene: &Scene, node: NodeId) -> Option<usize> {
        self.open.iter().rposition(|open| is_within(scene, node, open.node))
    }

    /// What the focus stays inside.
    pub(crate) fn scope(&self) -> NodeId {
        self.open.last().map_or(NodeId::ROOT, |open| open.node)
    }

    pub(crate) fn modal_level(&self) -> Option<usize> {
        self.open.iter().rposition(|open| open.popup.is_none())
    }

    /// The lowest of the pop-ups that a press on `target` closes.
    pub(crate) fn dismissed_by(&self, scene: &Scene, target: Option<NodeId>) -> Option<usize> {
        let staying =
            self.open.iter().rposition(|open| open.popup.is_none() || !open.design.dismissal);
        let level = staying
            .max(target.and_then(|target| self.level_around(scene, target)))
            .map_or(0, |level| level + 1);
        (level < self.open.len()).then_some(level)
    }

    /// The lowest level whose node, or the widget that it belongs to, the game has hidden or removed.
    pub(crate) fn first_lost(&self, scene: &Scene) -> Option<usize> {
        self.open.iter().position(|open| {
            let owner = open.popup.and_then(|popup| popup.owner());
            [Some(open.node), owner, open.opener]
                .into_iter()
                .flatten()
                .any(|node| !is_shown(scene, node))
        })
    }

    pub(crate) fn show(&self, scene: &mut Scene, surface: &Surface) {
        self.open
            .iter()
            .filter(|open| !open.design.is_embedded)
            .filter_map(|open| open.popup)
            .for_each(|popup| popup.show(scene, surface));
    }
}
