//! Every pane. Only those that are *awake*, because they move or have changed, cost anything.

use std::time::Duration;

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_scene::{NodeId, Scene, internal::Observe};

use super::{Pane, Scroller, items::VirtualList, pane::LivePane};
use crate::{
    Error, NodeMap,
    surface::{Surface, rect_to_local},
};

#[derive(Debug, Default)]
pub(crate) struct Panes {
    panes: NodeMap<LivePane>,
    awake: Vec<NodeId>,
    /// Whether any that is awake has to be updated before the next frame.
    is_stale: bool,
}

impl Panes {
    pub(crate) fn insert(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        node: NodeId,
        pane: Pane,
    ) -> Result<(), Error> {
        scene.watch(node)?;
        for bar in &pane.bars {
            scene.size(bar.grip)?;
            if scene.parent(bar.grip)? != Some(bar.track) {
                return Err(Error::wrong_kind(bar.grip, "a child of its bar's track"));
            }
        }
        if let Some(content) = pane.content {
            if scene.parent(content)? != Some(node) {
                return Err(Error::wrong_kind(content, "a child of its pane"));
            }
            scene.watch(content)?;
            surface.layouts.set_natural_size(scene, node, pane.size);
            surface.layouts.set_floating(scene, content, Some([None; 2]));
        }
        pane.bars
            .iter()
            .for_each(|bar| surface.layouts.set_floating(scene, bar.grip, Some([None; 2])));
        let earlier = self.panes.insert(node, LivePane::new(pane)).and_then(|earlier| earlier.list);
        earlier.iter().flat_map(VirtualList::nodes).for_each(|item| _ = scene.remove(item));
        self.wake(node);
        Ok(())
    }

    pub(crate) fn get(&self, node: NodeId) -> Option<&LivePane> {
        self.panes.get(&node)
    }

    /// The pane, for a change.
    pub(crate) fn wake(&mut self, node: NodeId) -> Option<&mut LivePane> {
        let pane = self.panes.get_mut(&node)?;
        if !std::mem::replace(&mut pane.is_awake, true) {
            self.awake.push(node);
        }
        self.is_stale = true;
        Some(pane)
    }

    pub(crate) fn scroller(&self, node: NodeId) -> Option<&Scroller> {
        self.get(node).map(|pane| &pane.design.scroller)
    }

    pub(crate) fn scroller_mut(&mut self, node: NodeId) -> Option<&mut Scroller> {
        self.wake(node).map(|pane| &mut pane.design.scroller)
    }

    pub(crate) fn grab(&mut self, node: NodeId) {
        if let Some(scroller) = self.scroller_mut(node) {
            scroller.grab();
        }
    }

    /// The panes at or above a node, the innermost first.
    pub(crate) fn around<'a>(
        &'a self,
        scene: &'a Scene,
        node: NodeId,
    ) -> impl Iterator<Item = (NodeId, &'a LivePane)> {
        scene.ancestors(node).filter_map(|node| Some((node, self.get(node)?)))
    }

    pub(crate) fn is_settled(&self) -> bool {
        !self.is_stale
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.awake.iter().any(|node| self.get(*node).is_some_and(LivePane::is_moving))
    }

    /// For a node that has changed, gone or been resized. It may be a pane, its content, or an item.
    pub(crate) fn note_change(&mut self, scene: &Scene, node: NodeId) {
        if !scene.contains(node) {
            self.panes.remove(&node);
        }
        for near in
            scene.ancestors(node).take(3).filter(|_| !self.panes.is_empty()).collect::<Vec<_>>()
        {
            if let Some(pane) = self.wake(near) {
                pane.content_size = None;
            }
        }
    }

    pub(crate) fn set_hovered(&mut self, node: NodeId, is_hovered: bool) {
        let hides_bars =
            self.get(node).is_some_and(|pane| pane.design.bars.iter().any(|bar| bar.auto_hide));
        if hides_bars && let Some(pane) = self.wake(node) {
            pane.is_hovered = is_hovered;
        }
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        for node in &self.awake {
            if let Some(pane) = self.panes.get_mut(node) {
                pane.design.scroller.advance(elapsed);
                self.is_stale = true;
            }
        }
    }

    /// `kept` is as for [`LivePane::update`].
    pub(crate) fn update(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        kept: Option<&[NodeId]>,
    ) {
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.awake.retain(|&node| {
            let Some(pane) = self.panes.get_mut(&node) else { return false };
            let is_settled = pane.update(scene, surface, node, kept);
            self.is_stale |= !is_settled;
            pane.is_awake = !is_settled || pane.is_moving();
            pane.is_awake
        });
    }

    /// The outermost pane that has been scrolled away from a node, or is gliding away from it.
    pub(crate) fn hiding(&self, scene: &Scene, surface: &Surface, node: NodeId) -> Option<NodeId> {
        let (mut inner, mut hiding) = (node, None);
        for (holder, pane) in self.around(scene, scene.parent(node).ok()??) {
            let scroller = &pane.design.scroller;
            let shift = (pane.shown - scroller.destination()).as_vec2() - scroller.origin;
            let at_rest =
                rect_to_local(scene, holder, surface.frame(scene, inner)).translated(shift);
            if !at_rest.overlaps(Rect::from_size(scroller.view_size())) {
                hiding = Some(holder);
            }
            inner = holder;
        }
        hiding
    }

    /// Scrolls every pane above a node as little as it takes to show `frame`, which is in UI units.
    pub(crate) fn reveal(
        &mut self,
        scene: &Scene,
        node: NodeId,
        mut frame: Rect,
        is_animated: bool,
    ) {
        for holder in scene.ancestors(node).skip(1) {
            let Some(pane) = self.wake(holder) else { continue };
            let (local, scroller) =
                (rect_to_local(scene, holder, frame), &mut pane.design.scroller);
            if !local.min.is_finite() {
                return;
            }
            let [min, max] = [local.min, local.max]
                .map(|corner| (corner - scroller.origin).as_dvec2() + pane.shown);
            // A glide over items that have never been measured would miss.
            let near = Rect::from_size(scroller.view_size()).inflated(local.size().max_element());
            let may_glide = pane.list.is_none() || near.overlaps(local);
            scroller.scroll_to_show(min, max, is_animated && may_glide);
            let shift: Vec2 = (pane.shown - scroller.destination()).as_vec2();
            frame = scene.rect_to_ui(holder, local.translated(shift)).unwrap_or(frame);
        }
    }
}
