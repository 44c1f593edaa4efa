//! Brings the nodes up to date, and lets go of whatever the game has hidden or removed.

use quadrille_scene::{NodeId, Scene, internal::Observe};

use super::{Embed, Ui};
use crate::{
    When,
    pointer::{Gesture, Press},
    surface::is_shown,
    widget::Role,
};

/// A size can change another, and that a third. What is unsettled after this many rounds waits a frame.
const MAX_ROUNDS: usize = 32;

impl Ui {
    /// Stops early when there are events, since the game's answers may change what is left to do.
    pub(super) fn settle(&mut self, scene: &mut Scene) {
        let has_looked = !self.may_hover || self.hovered_at == scene.revision();
        if self.settled_at == Some(scene.revision()) && self.panes.is_settled() && has_looked {
            return;
        }
        self.settled_at = None;
        for _ in 0..MAX_ROUNDS {
            let revision = scene.revision();
            self.catch_up(scene, true);
            if !self.surface.events.is_empty() {
                return;
            }
            let is_busy = self.pursue_focus(scene);
            self.overlays.show(scene, &self.surface);
            // Pointers look once a frame. A widget that moves away when it is hovered would loop for ever.
            if !is_busy
                && std::mem::take(&mut self.may_hover)
                && std::mem::replace(&mut self.hovered_at, scene.revision()) != scene.revision()
            {
                for index in 0..self.pointers.all.len() {
                    self.hover(scene, index);
                }
            }
            self.aim_cargo(scene);
            self.update_tooltip(scene);
            self.update_widgets(scene);
            let field = self.focus.node.and_then(|node| self.widgets.field(node));
            self.next_blink = field.and_then(|field| field.blink(scene, self.surface.now));
            if !self.surface.events.is_empty() {
                return;
            } else if !is_busy && scene.revision() == revision && self.panes.is_settled() {
                self.settled_at = Some(revision);
                return;
            }
        }
    }

    /// Lays out, and drops what no longer holds. Items are made only `with_items`, when the game is there
    /// to fill them.
    pub(super) fn catch_up(&mut self, scene: &mut Scene, with_items: bool) {
        self.overlays.hide_faded(scene, &mut self.surface, &self.tweens);
        self.lay_out(scene, with_items);
        if let Some(level) = self.overlays.first_lost(scene) {
            self.close_from(scene, level);
        }
        for index in 0..self.pointers.all.len() {
            let Some(mut press) = self.pointers.all[index].press else { continue };
            let holder = match press.gesture {
                Gesture::Captured(node, _) | Gesture::Scrolling(node) => Some(node),
                _ => None,
            };
            let is_lost = |node: NodeId| {
                self.widgets.get(node).is_none() && self.panes.get(node).is_none()
                    || !self.is_reachable(scene, node)
            };
            if [holder, press.listener].into_iter().flatten().any(is_lost) {
                self.end_press(scene, index, false);
                press = Press {
                    gesture: Gesture::Spent,
                    listener: None,
                    handle: None,
                    long_press: None,
                    ..press
                };
                self.pointers.all[index].press = Some(press);
            }
        }
        if self.carried.is_some_and(|carried| {
            !self.is_reachable(scene, carried.source)
                && (carried.carrier.is_none() || !scene.contains(carried.source))
        }) {
            self.put_down(scene, false);
        }
        if self.focus.node.is_some_and(|node| !self.search(scene).can_focus(node)) {
            // A player without a pointer must not be left with nothing.
            let (frame, is_shown, awaited_item) =
                (self.focus.frame, self.focus.is_shown, self.focus.awaited_item);
            let nearest =
                if is_shown && self.navigates() { self.search(scene).nearest(frame) } else { None };
            self.give_focus(scene, nearest);
            self.focus.awaited_item = awaited_item;
        }
    }

    /// Updates boxes, panes and the parts of widgets in turn, until none changes another.
    pub(super) fn lay_out(&mut self, scene: &mut Scene, with_items: bool) {
        let waiting = self.surface.events.len();
        for _ in 0..MAX_ROUNDS {
            while let Some(node) = scene.take_change() {
                self.surface.layouts.note_change(scene, node);
                self.panes.note_change(scene, node);
                if !scene.contains(node) {
                    self.widgets.remove(scene, &mut self.surface, node);
                }
            }
            let has_layouts = !self.surface.layouts.is_settled();
            if has_layouts {
                self.solve_layouts(scene);
            }
            let revision = scene.revision();
            if !self.widgets.is_settled() {
                self.update_widgets(scene);
            }
            if !self.panes.is_settled() && (has_layouts || scene.revision() == revision) {
                let kept = with_items.then(|| self.kept_nodes(scene));
                self.panes.update(scene, &mut self.surface, kept.as_deref());
            }
            let is_quiet = scene.revision() == revision && self.surface.layouts.is_settled();
            if is_quiet || with_items && self.surface.events.len() > waiting {
                return;
            }
        }
    }

    pub(super) fn update_widgets(&mut self, scene: &mut Scene) {
        let mut conditions = std::mem::take(&mut self.conditions);
        for (index, pointer) in self.pointers.all.iter().enumerate() {
            let hovered = pointer.hovered.iter().filter(|&&node| {
                self.widgets.get(node).is_some() && self.widgets.is_enabled(scene, node)
            });
            conditions.extend(hovered.map(|&node| (node, When::Hovered)));
            let Some(press) = &pointer.press else { continue };
            let is_held = matches!(press.gesture, Gesture::Captured(..) | Gesture::Held)
                || self.click_target(scene, index, press).is_some();
            conditions.extend(
                [press.listener, press.handle]
                    .into_iter()
                    .flatten()
                    .filter(|_| is_held)
                    .map(|node| (node, When::Pressed)),
            );
        }
        let singles = [
            (
                self.focus
                    .node
                    .filter(|_| self.focus.is_shown && self.navigates() || self.is_typing()),
                When::Focused,
            ),
            (self.carried.map(|carried| carried.source), When::Carried),
            (self.carried.and_then(|carried| carried.target), When::DropTarget),
        ];
        let openers = self.overlays.all().iter().map(|open| (open.opener, When::Open));
        conditions.extend(
            singles.into_iter().chain(openers).filter_map(|(node, when)| Some((node?, when))),
        );
        self.widgets.update(scene, &mut self.surface, &conditions);
        conditions.clear();
        self.conditions = conditions;
    }

    fn solve_layouts(&mut self, scene: &mut Scene) {
        self.surface.statistics.boxes_laid_out += self.surface.layouts.solve(scene);
        for moved in self.surface.layouts.moved.drain(..) {
            self.tweens.follow(scene, moved);
        }
        // These are layout's own changes, so no box has to be read again for them.
        while let Some(node) = scene.take_change() {
            self.surface.layouts.update_extents(scene, node);
        }
        while let Some(node) = self.surface.layouts.resized.pop() {
            self.panes.note_change(scene, node);
            if let Some(Role::ScrollBar(_, pane)) =
                self.widgets.edit(node).map(|widget| &widget.role)
            {
                self.panes.wake(*pane);
            }
        }
    }

    /// What the player has hold of, with its ancestors. Their items stay when they scroll away.
    fn kept_nodes(&self, scene: &Scene) -> Vec<NodeId> {
        let pressed = self.pointers.presses().map(|press| press.listener);
        let held = pressed.chain([self.focus.node, self.carried.map(|carried| carried.source)]);
        let openers = self.overlays.all().iter().map(|open| open.opener);
        held.chain(openers).flatten().flat_map(|node| scene.ancestors(node)).collect()
    }

    /// Whether a pointer could press a node.
    fn is_reachable(&self, scene: &Scene, node: NodeId) -> bool {
        let modal = self.overlays.modal_level();
        is_shown(scene, node)
            && self.widgets.is_enabled(scene, node)
            && (modal.is_none() || self.overlays.level_around(scene, node) >= modal)
    }

    /// Takes one of the steps that wait for items or for layout. Returns whether there was any.
    fn pursue_focus(&mut self, scene: &mut Scene) -> bool {
        if let Some(node) = self.focus.node {
            self.focus.frame = self.surface.frame(scene, node);
        }
        if let Some((pane, index)) = self.focus.awaited_item.take() {
            let item = self.panes.get(pane).and_then(|pane| pane.list.as_ref()?.item(index));
            if let Some(first) = item.and_then(|item| self.search(scene).first_in(item)) {
                self.give_focus(scene, Some(first));
            }
        } else if let (true, Some(node)) =
            (std::mem::take(&mut self.focus.needs_revealing), self.focus.node)
        {
            self.panes.reveal(scene, node, self.focus.frame, true);
        } else if let Some(action) = self.deferred.pop_front() {
            self.act(scene, action);
        } else {
            return false;
        }
        true
    }

    /// Shows the tooltip of what a finger holds, or else of the focus while keys are in use, or else of
    /// what is under the mouse.
    fn update_tooltip(&mut self, scene: &mut Scene) {
        let held = self
            .pointers
            .presses()
            .find(|press| press.gesture == Gesture::Held)
            .and_then(|press| press.listener);
        let focused = self.focus.node.filter(|_| self.focus.is_shown && self.navigates());
        let mouse = self.pointers.all.iter().find(|pointer| !pointer.id.is_touch());
        let tooltip_of = |node: Option<NodeId>| {
            self.widgets
                .around(scene, node?)
                .find_map(|(node, widget)| Some([node, widget.tooltip?]))
        };
        let under_mouse = tooltip_of(mouse.and_then(|mouse| mouse.hovered.first().copied()))
            .filter(|_| !self.focus.is_newest);
        let (wanted, point) = match tooltip_of(held) {
            _ if self.carried.is_some() => (None, None),
            None if under_mouse.is_some() => (under_mouse, mouse.map(|mouse| mouse.point)),
            held => (held.or(tooltip_of(focused).filter(|_| self.focus.is_newest)), None),
        };
        self.tooltips.update(scene, &mut self.surface, wanted, point);
        self.tooltips.show(scene, &self.surface);
    }
}
