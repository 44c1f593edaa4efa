//! A pointer's moves, presses and releases.

use quadrille_draw::glam::Vec2;
use quadrille_scene::{NodeId, Scene, internal::Observe};

use super::Ui;
use crate::{
    Event, Overlay, PointerId,
    pointer::{Gesture, Press},
    surface::is_within,
    widget::Role,
};

impl Ui {
    pub(super) fn move_pointer(&mut self, scene: &mut Scene, id: PointerId, point: Vec2) -> bool {
        let Some(index) = self.place_pointer(scene, id, point) else { return false };
        let pointer = &self.pointers.all[index];
        pointer.press.map_or_else(|| self.takes(pointer.hovered.first()), |press| press.is_taken)
    }

    pub(super) fn press(&mut self, scene: &mut Scene, id: PointerId, point: Vec2) -> bool {
        if let Some(index) = self.pointers.index_of(id) {
            self.end_press(scene, index, false);
        }
        let Some(index) = self.place_pointer(scene, id, point) else { return false };
        let target = self.pointers.all[index].hovered.first().copied();
        let mut press = Press::new(point, self.takes(target.as_ref()), target);
        if let Some(opener) = self.interrupt(scene, target) {
            (press.is_taken, press.dismissed) = (true, opener);
        }
        match target.filter(|&target| self.widgets.is_enabled(scene, target)) {
            Some(target) if let Some(pane) = self.coasting_pane(scene, target) => {
                self.panes.grab(pane);
                press.gesture = Gesture::Scrolling(pane);
            }
            Some(target) => self.press_widgets(scene, id, target, &mut press),
            None if !press.is_taken => self.give_focus(scene, None),
            None => {}
        }
        self.pointers.all[index].press = Some(press);
        press.is_taken
    }

    pub(super) fn release(&mut self, scene: &mut Scene, id: PointerId, point: Vec2) -> bool {
        let is_taken = self.move_pointer(scene, id, point);
        let Some(index) = self.pointers.index_of(id) else { return false };
        let is_taken = self.pointers.all[index].press.map_or(is_taken, |press| press.is_taken);
        self.end_press(scene, index, point.is_finite());
        self.hover(scene, index);
        is_taken
    }

    pub(super) fn remove_pointer(&mut self, scene: &mut Scene, id: PointerId) -> bool {
        let Some(index) = self.pointers.index_of(id) else { return false };
        let is_taken = self.pointers.all[index].press.is_some_and(|press| press.is_taken);
        self.end_press(scene, index, false);
        self.pointers
            .all
            .remove(index)
            .hovered
            .into_iter()
            .for_each(|node| self.panes.set_hovered(node, false));
        is_taken
    }

    pub(super) fn right_press(&mut self, scene: &mut Scene, point: Vec2) -> bool {
        let Some(index) = self.place_pointer(scene, PointerId::Mouse, point) else { return false };
        let target = self.pointers.all[index].hovered.first().copied();
        let is_taken = self.takes(target.as_ref()) | self.interrupt(scene, target).is_some();
        self.pointers.all[index].right_press =
            Some((is_taken, target.and_then(|target| self.listener(scene, target))));
        is_taken
    }

    pub(super) fn right_release(&mut self, scene: &mut Scene, point: Vec2) -> bool {
        let Some(index) = self.place_pointer(scene, PointerId::Mouse, point) else { return false };
        let pointer = &mut self.pointers.all[index];
        let Some((is_taken, pressed)) = pointer.right_press.take() else { return false };
        if let (Some(node), Some(&target)) = (pressed, pointer.hovered.first())
            && self.listener(scene, target) == pressed
        {
            self.surface.emit(Event::RightClicked { node, target, point });
            self.open_menu(scene, node, Overlay::at(point));
        }
        is_taken
    }

    /// The wheel goes to the innermost text box or pane under the mouse that can still scroll that way.
    pub(super) fn turn_wheel(&mut self, scene: &mut Scene, notches: Vec2) -> bool {
        let Some(index) = self.pointers.index_of(PointerId::Mouse).filter(|_| notches.is_finite())
        else {
            return false;
        };
        self.hover(scene, index);
        let hovered = &self.pointers.all[index].hovered;
        for &node in
            hovered.iter().filter(|&&node| self.widgets.is_enabled(scene, node)).collect::<Vec<_>>()
        {
            let pane = match self.widgets.get(node).map(|widget| &widget.role) {
                Some(Role::ScrollBar(_, pane)) => *pane,
                _ => node,
            };
            if self.widgets.edit_field(node).is_some_and(|field| field.turn_wheel(scene, notches.y))
                || self
                    .panes
                    .scroller_mut(pane)
                    .is_some_and(|scroller| scroller.turn_wheel(notches))
            {
                break;
            }
        }
        self.takes(hovered.first())
    }

    /// Finds what is under a pointer. A press that is the game's, or a widget's, hovers over nothing else.
    pub(super) fn hover(&mut self, scene: &Scene, index: usize) {
        let pointer = &mut self.pointers.all[index];
        let (hit, visited) = scene.hit_test_and_count(pointer.point);
        self.surface.statistics.nodes_visited += visited;
        let modal = self.overlays.modal_level();
        let target = hit.filter(|&hit| {
            (modal.is_none() || self.overlays.level_around(scene, hit) >= modal)
                && pointer.press.is_none_or(|press| match press.gesture {
                    Gesture::Captured(captor, _) => is_within(scene, hit, captor),
                    Gesture::Scrolling(_) => false,
                    _ => press.is_taken,
                })
        });
        let ancestry = || target.into_iter().flat_map(|target| scene.ancestors(target));
        if !ancestry().eq(pointer.hovered.iter().copied()) {
            pointer.hovered.drain(..).for_each(|node| self.panes.set_hovered(node, false));
            pointer.hovered.extend(ancestry());
            pointer.hovered.iter().for_each(|&node| self.panes.set_hovered(node, true));
        }
    }

    /// Ends any press. With `is_released` it has its effect: a click, a drop or a fling.
    pub(super) fn end_press(&mut self, scene: &mut Scene, index: usize, is_released: bool) {
        let pointer = &mut self.pointers.all[index];
        let (id, point) = (pointer.id, pointer.point);
        let Some(mut press) = pointer.press.take() else { return };
        let is_strict =
            |node: &NodeId| self.widgets.get(*node).is_some_and(|widget| widget.strict_click);
        let click = match press.listener.filter(is_strict) {
            Some(node) => {
                let is_click = matches!(press.gesture, Gesture::Undecided | Gesture::Captured(..))
                    && press.is_strict_click(id);
                is_click.then(|| {
                    [node, press.target.filter(|&target| scene.contains(target)).unwrap_or(node)]
                })
            }
            None => self.click_target(scene, index, &press),
        };
        let click = click.filter(|_| is_released);
        self.tell_release(id, &mut press);
        match press.gesture {
            Gesture::Scrolling(pane) => self.release_pane(id, pane, is_released),
            Gesture::Carrying => self.put_down(scene, is_released),
            _ => {}
        }
        if let Some([node, target]) = click {
            self.click(scene, node, target, point, press.dismissed);
            if self.pointers.press_count(node).is_multiple_of(2) {
                self.surface.emit(Event::DoubleClicked { node, target });
            }
        }
    }

    /// The widget that a release would click now, and the innermost node under both it and the press.
    pub(super) fn click_target(
        &self,
        scene: &Scene,
        index: usize,
        press: &Press,
    ) -> Option<[NodeId; 2]> {
        let (node, hovered) = (press.listener?, &self.pointers.all[index].hovered);
        let target = press.target.filter(|&target| scene.contains(target)).unwrap_or(node);
        match press.gesture {
            Gesture::Undecided | Gesture::Captured(..)
                if !press.has_strayed(self.pointers.all[index].id) =>
            {
                Some([node, target])
            }
            Gesture::Undecided if hovered.contains(&node) => {
                Some([node, scene.ancestors(target).find(|above| hovered.contains(above))?])
            }
            _ => None,
        }
    }

    pub(super) fn tell_release(&mut self, pointer: PointerId, press: &mut Press) {
        press.long_press = None;
        for node in [press.listener.take(), press.handle.take()].into_iter().flatten() {
            self.surface.emit(Event::Released { node, pointer });
        }
    }

    /// Returns its index, unless the point is no point or there are too many fingers.
    fn place_pointer(&mut self, scene: &mut Scene, id: PointerId, point: Vec2) -> Option<usize> {
        if !point.is_finite() {
            return None;
        }
        let index = self.pointers.find_or_add(id, point)?;
        let has_moved = std::mem::replace(&mut self.pointers.all[index].point, point) != point;
        if has_moved {
            self.continue_press(scene, index);
        }
        self.hover(scene, index);
        self.hovered_at =
            if self.pointers.all.len() == 1 { scene.revision() } else { self.hovered_at };
        self.aim_cargo(scene);
        Some(index)
    }

    fn takes(&self, target: Option<&NodeId>) -> bool {
        target.is_some() || self.overlays.modal_level().is_some()
    }

    /// The widget that hears of a pointer on `target`.
    fn listener(&self, scene: &Scene, target: NodeId) -> Option<NodeId> {
        let (node, _) = self.widgets.around(scene, target).next()?;
        self.widgets.is_enabled(scene, node).then_some(node)
    }

    /// What any press does first. If it closes pop-ups, it returns the widget that opened the lowest.
    fn interrupt(&mut self, scene: &mut Scene, target: Option<NodeId>) -> Option<Option<NodeId>> {
        self.focus.is_shown = false;
        self.tooltips.hide(scene, &mut self.surface);
        if self.carried.is_some_and(|carried| carried.carrier.is_none()) {
            self.put_down(scene, false);
        }
        let level = self.overlays.dismissed_by(scene, target)?;
        let opener = self.overlays.all()[level].opener;
        self.close_from(scene, level);
        Some(opener)
    }

    fn coasting_pane(&self, scene: &Scene, target: NodeId) -> Option<NodeId> {
        let is_captured = self
            .widgets
            .around(scene, target)
            .any(|(_, widget)| matches!(widget.role, Role::ScrollBar(..)));
        let mut panes = self.panes.around(scene, target).filter(|_| !is_captured);
        panes.find(|(_, pane)| pane.design.scroller.is_coasting()).map(|(node, _)| node)
    }

    fn press_widgets(
        &mut self,
        scene: &mut Scene,
        pointer: PointerId,
        target: NodeId,
        press: &mut Press,
    ) {
        let point = press.origin;
        let focusable = self
            .widgets
            .around(scene, target)
            .find(|(_, widget)| widget.focusable)
            .map(|(node, _)| node);
        let captor = self
            .widgets
            .around(scene, target)
            .find(|(_, widget)| widget.captures())
            .map(|(node, _)| node);
        press.listener = self.listener(scene, target);
        // A widget that takes no focus leaves it where it is, as a chat's Send button should.
        // So does the background of an overlay, unless that ends typing.
        let blurs =
            press.listener.is_none() && (self.overlays.all().is_empty() || self.is_typing());
        if focusable.is_some() || blurs {
            self.give_focus(scene, focusable);
            self.focus.needs_revealing = false;
            self.focus.is_from_press = true;
        }
        let Some(node) = press.listener else { return };
        let reach = pointer.click_pixels() / self.surface.view.scale();
        self.pointers.count_press(node, point, reach, self.surface.now);
        self.surface.emit(Event::Pressed { node, target, point, pointer });

        let is_free = |captor: &NodeId| {
            !self
                .pointers
                .presses()
                .any(|other| matches!(other.gesture, Gesture::Captured(held, _) if held == *captor))
        };
        if let Some(captor) = captor.filter(is_free) {
            press.handle = Some(captor).filter(|&captor| captor != node);
            if let Some(node) = press.handle {
                self.surface.emit(Event::Pressed { node, target, point, pointer });
            }
            press.gesture = self
                .grasp(scene, captor, point)
                .map_or(Gesture::Spent, |grasp| Gesture::Captured(captor, grasp));
        } else if self.widgets.get(node).is_some_and(|widget| {
            widget.long_press
                || pointer.is_touch()
                    && (widget.menu.is_some()
                        || widget.tooltip.is_some()
                        || widget.payload.is_some())
        }) {
            press.await_long_press(self.surface.now);
        }
    }
}
