//! Where the focus goes next.

use quadrille_draw::Rect;
use quadrille_scene::{NodeId, Scene};

use crate::{
    Direction,
    scroll::Panes,
    surface::{Surface, is_within},
    widget::Widgets,
};

/// A gap to the side of the direction of travel costs this many times as much as one along it.
const SIDEWAYS_COST: f32 = 4.0;

/// A search among the widgets under `scope`.
pub(crate) struct Search<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) widgets: &'a Widgets,
    pub(crate) panes: &'a Panes,
    pub(crate) surface: &'a mut Surface,
    pub(crate) scope: NodeId,
}

impl Search<'_> {
    pub(crate) fn can_focus(&self, node: NodeId) -> bool {
        self.widgets.get(node).is_some_and(|widget| widget.focusable)
            && is_within(self.scene, node, self.scope)
            && self.scene.ancestors(node).all(|node| self.is_open(node))
    }

    /// The first in tab order, of those in view if there are any.
    pub(crate) fn first(&mut self) -> Option<NodeId> {
        let mut all = self.in_tab_order(self.scope);
        // Widgets off screen come last but still count, since their menu may be about to slide in.
        all.sort_by_cached_key(|&node| !self.is_on_screen(node));
        all.iter().find(|&&node| self.is_in_view(node, None)).or(all.first()).copied()
    }

    pub(crate) fn first_in(&mut self, top: NodeId) -> Option<NodeId> {
        self.in_tab_order(top).first().copied().filter(|&first| self.can_focus(first))
    }

    /// The next or the previous widget in tab order, which wraps round.
    pub(crate) fn after(&mut self, node: NodeId, is_forward: bool) -> Option<NodeId> {
        let mut all = self.in_tab_order(self.scope);
        all.retain(|&other| other == node || self.is_on_screen(other));
        let index = all.iter().position(|&other| other == node)?;
        Some(all[(index + if is_forward { 1 } else { all.len() - 1 }) % all.len()])
    }

    /// The next widget in a direction. The node's own panes are searched before the rest of the scope.
    pub(crate) fn towards(&mut self, node: NodeId, direction: Direction) -> Option<NodeId> {
        let mut chosen = node;
        // Neighbours that cannot have the focus pass it on, but not round in a ring.
        for _ in 0..64 {
            let Some(neighbor) =
                self.widgets.get(chosen).and_then(|widget| widget.neighbors[direction as usize])
            else {
                break;
            };
            chosen = neighbor;
            if self.can_focus(neighbor) {
                return Some(neighbor);
            }
        }
        let (scene, from) = (self.scene, self.surface.frame(self.scene, node));
        let panes = self.panes.around(scene, node).map(|(pane, _)| pane);
        let scope = self.scope;
        let mut areas = panes.take_while(|&pane| is_within(scene, pane, scope)).chain([scope]);
        areas.find_map(|area| self.cheapest(area, Some(node), |_, to| cost(from, to, direction)))
    }

    /// The widget that inherits the focus. That is no text box, which would take the whole keyboard unasked.
    pub(crate) fn nearest(&mut self, to: Rect) -> Option<NodeId> {
        let widgets = self.widgets;
        self.cheapest(self.scope, None, |node, frame| {
            widgets.field(node).is_none().then(|| frame.center().distance(to.center()))
        })
    }

    /// The nearest to `to` of the widgets that are in view in a pane.
    pub(crate) fn nearest_in_view(&mut self, pane: NodeId, to: Rect) -> Option<NodeId> {
        self.cheapest(pane, None, |_, frame| Some(frame.center().distance(to.center())))
    }

    /// The widget of a pane that is nearest to `to`, in view or not, if it is nearer than `from`.
    pub(crate) fn nearest_in(&mut self, pane: NodeId, from: NodeId, to: Rect) -> Option<NodeId> {
        let distance = |frame: Rect| frame.center().distance(to.center());
        let own = distance(self.surface.frame(self.scene, from));
        self.cheapest(pane, Some(from), |_, frame| {
            Some(distance(frame)).filter(|&other| other < own)
        })
    }

    fn cheapest(
        &mut self,
        area: NodeId,
        from: Option<NodeId>,
        cost: impl Fn(NodeId, Rect) -> Option<f32>,
    ) -> Option<NodeId> {
        let others = self
            .in_tab_order(area)
            .into_iter()
            .filter(|&other| Some(other) != from && self.is_in_view(other, from));
        let costs = others
            .filter_map(|other| Some((cost(other, self.surface.frame(self.scene, other))?, other)));
        costs
            .filter(|&(cost, other)| cost.is_finite() && self.is_on_screen(other))
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .map(|(_, other)| other)
    }

    /// Whether scrolling could show a node. A page that has slid off the screen or out of a clip cannot be shown so.
    pub(crate) fn is_on_screen(&self, node: NodeId) -> bool {
        let (scene, screen) = (self.scene, self.surface.view.bounds());
        let outermost = self.panes.around(scene, node).last().map_or(node, |(pane, _)| pane);
        let frame = self.surface.frame(scene, outermost);
        let clip_of = |node| scene.rect_to_ui(node, scene.clip(node).ok()??.rect()).ok();
        let clips = scene.ancestors(outermost).skip(1).filter_map(clip_of);
        frame.is_empty()
            || clips.chain([screen]).all(|area| area.is_empty() || area.overlaps(frame))
    }

    /// Whether no pane hides a node, other than those that `from` is in too.
    fn is_in_view(&self, node: NodeId, from: Option<NodeId>) -> bool {
        let (scene, surface) = (self.scene, &self.surface);
        let panes = self.panes.around(scene, node).map(|(pane, _)| pane);
        let mut foreign =
            panes.take_while(|&pane| !from.is_some_and(|from| is_within(scene, from, pane)));
        foreign.all(|pane| surface.frame(scene, pane).overlaps(surface.frame(scene, node)))
    }

    fn in_tab_order(&mut self, top: NodeId) -> Vec<NodeId> {
        let is_reachable = self.scene.ancestors(top).all(|node| self.is_open(node));
        let (mut found, mut pending) = (Vec::new(), Vec::from_iter(is_reachable.then_some(top)));
        while let Some(node) = pending.pop() {
            self.surface.statistics.nodes_visited += 1;
            if self.is_open(node) {
                found.extend(
                    self.widgets
                        .get(node)
                        .filter(|widget| widget.focusable)
                        .map(|widget| (widget.tab_order, node)),
                );
                pending.extend(self.scene.children(node).into_iter().flatten().rev());
            }
        }
        found.sort_by_key(|&(order, _)| order);
        found.into_iter().map(|(_, node)| node).collect()
    }

    /// Whether a node lets the focus be on it or under it.
    fn is_open(&self, node: NodeId) -> bool {
        (self.scene.visible(node), self.scene.hittable(node)) == (Ok(true), Ok(true))
            && self.widgets.get(node).is_none_or(|widget| widget.enabled)
    }
}

/// How far the focus would have to go. None unless `to` lies in that direction: its near edge is past the middle of `from`, and its far edge further out.
fn cost(from: Rect, to: Rect, direction: Direction) -> Option<f32> {
    let (way, across) = (direction.vector(), 1 - direction.axis());
    let edges = |rect: Rect| {
        [rect.min.dot(way).min(rect.max.dot(way)), rect.min.dot(way).max(rect.max.dot(way))]
    };
    let ([_, front], [near, far]) = (edges(from), edges(to));
    let sideways = (to.min[across] - from.max[across]).max(from.min[across] - to.max[across]);
    let off_center = (to.center() - from.center())[across].abs();
    // What only touches the way at a corner is not in it.
    let detour =
        if sideways > -0.5 { SIDEWAYS_COST * sideways + from.size()[across] / 2.0 } else { 0.0 };
    (near >= from.center().dot(way) && far > front)
        .then(|| (near - front).max(0.0) + detour + off_center / 100.0)
}
