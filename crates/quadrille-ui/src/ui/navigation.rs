//! Keys and the gamepad.

use quadrille_draw::glam::Vec2;
use quadrille_scene::{NodeId, Scene};

use super::{Embed, Ui};
use crate::{Action, Direction, Event, Key, Overlay, Widget, edit, focus::Search, widget::Role};

/// How far a pane scrolls for a step that finds no widget, in UI units.
const PANE_STEP: f32 = 50.0;
/// Further actions are dropped while this many wait.
const MOST_DEFERRED: usize = 64;

impl Ui {
    pub(super) fn press_key(&mut self, scene: &mut Scene, key: Key) -> bool {
        if let Some(node) = self.focus.node
            && let Some(field) = self.widgets.edit_field(node)
            && edit::press_key(field, scene, &mut self.surface, node, key, self.modifiers)
        {
            return true;
        }
        let is_unseen = self.focus.is_from_press && !self.focus.is_shown;
        let action = match key {
            Key::Arrow(direction) => Action::Move(direction),
            Key::Tab if self.modifiers.shift => Action::Previous,
            Key::Tab => Action::Next,
            // After a click on a HUD's button, Space still makes the player jump.
            Key::Space if is_unseen && self.overlays.all().is_empty() => return false,
            Key::Enter | Key::Space => Action::Accept,
            Key::Escape => Action::Cancel,
            Key::Home | Key::End | Key::PageUp | Key::PageDown if self.navigates() => {
                return self.jump(scene, key).is_some();
            }
            _ => return false,
        };
        self.navigate(scene, action)
    }

    pub(super) fn navigate(&mut self, scene: &mut Scene, action: Action) -> bool {
        if !self.navigates() && !self.is_typing() && action != Action::Cancel {
            return false;
        }
        let is_in_list = |node| self.panes.around(scene, node).any(|(_, pane)| pane.list.is_some());
        if !self.deferred.is_empty()
            || !self.panes.is_settled()
                && self.focus.node.is_some_and(is_in_list)
                && action != Action::Cancel
        {
            if self.deferred.len() < MOST_DEFERRED {
                self.deferred.push_back(action);
            }
            return true;
        }
        self.act(scene, action)
    }

    pub(super) fn act(&mut self, scene: &mut Scene, action: Action) -> bool {
        if action == Action::Cancel {
            return self.cancel(scene);
        }
        self.focus.is_newest = true;
        let Some(node) = self.focus.node.filter(|&node| self.search(scene).is_on_screen(node))
        else {
            let first = self
                .search(scene)
                .first()
                .filter(|_| !matches!(action, Action::Accept | Action::Menu));
            self.focus.is_shown |= first.is_some();
            self.give_focus(scene, first);
            return first.is_some() || !self.overlays.all().is_empty();
        };
        self.focus.is_shown = true;
        match action {
            Action::Move(_) if let Some(seen) = self.replacement_in_view(scene, node) => {
                self.give_focus(scene, Some(seen))
            }
            Action::Move(direction) => self.step(scene, node, direction),
            Action::Next | Action::Previous => {
                let next = self.search(scene).after(node, action == Action::Next);
                self.give_focus(scene, next);
                if let Some(field) = next.and_then(|next| self.widgets.edit_field(next)) {
                    field.select(0..usize::MAX);
                }
            }
            Action::Accept if self.carried.is_some_and(|carried| carried.carrier.is_none()) => {
                self.aim_cargo(scene);
                self.put_down(scene, true);
            }
            Action::Accept => {
                self.click(scene, node, node, self.surface.frame(scene, node).center(), None)
            }
            Action::Menu | Action::Cancel => {
                return self.open_menu(scene, node, Overlay::below(node));
            }
        }
        true
    }

    pub(super) fn give_focus(&mut self, scene: &Scene, node: Option<NodeId>) {
        self.focus.awaited_item = None;
        self.focus.is_from_press = false;
        self.focus.needs_revealing = node.is_some();
        if std::mem::replace(&mut self.focus.node, node) != node {
            self.surface.emit(Event::FocusChanged(node));
        }
        if let Some(node) = node {
            self.focus.frame = self.surface.frame(scene, node);
            // A virtual list makes the items around it.
            for pane in Vec::from_iter(self.panes.around(scene, node).map(|(pane, _)| pane)) {
                self.panes.wake(pane);
            }
        }
    }

    pub(super) fn search<'a>(&'a mut self, scene: &'a Scene) -> Search<'a> {
        let Self { widgets, panes, surface, overlays, .. } = self;
        Search { scene, widgets, panes, surface, scope: overlays.scope() }
    }

    /// Where the focus goes on from if its pane has been scrolled away from it, as by the wheel.
    fn replacement_in_view(&mut self, scene: &Scene, node: NodeId) -> Option<NodeId> {
        let frame = self.surface.frame(scene, node);
        let pane = self
            .panes
            .hiding(scene, &self.surface, node)
            .filter(|_| !self.focus.needs_revealing)?;
        self.search(scene).nearest_in_view(pane, frame).filter(|&seen| seen != node && seen != pane)
    }

    fn step(&mut self, scene: &Scene, node: NodeId, direction: Direction) {
        if let Some(Widget { role: Role::Slider(slider), .. }) = self.widgets.edit(node)
            && let Some(has_changed) = slider.nudge(direction)
        {
            if has_changed {
                self.surface.emit(Event::Slid { node, value: slider.value() });
            }
            return;
        }
        if self
            .widgets
            .get(node)
            .and_then(|widget| widget.steps)
            .is_some_and(|axis| axis as usize == direction.axis())
        {
            return self.surface.emit(Event::Stepped { node, direction });
        }
        let distance = direction.vector() * PANE_STEP;
        if self.panes.scroller_mut(node).is_some_and(|scroller| scroller.step(distance, true)) {
            return;
        }
        match self.search(scene).towards(node, direction) {
            Some(next) => self.give_focus(scene, Some(next)),
            // There may be more to read past the last widget.
            None => {
                _ = scene.ancestors(node).any(|pane| {
                    self.panes
                        .scroller_mut(pane)
                        .is_some_and(|scroller| scroller.step(distance, true))
                })
            }
        }
    }

    /// Home and End go to the ends of a slider or a pane, and the page keys scroll by its size.
    fn jump(&mut self, scene: &Scene, key: Key) -> Option<()> {
        let (node, is_forward) = (self.focus.node?, matches!(key, Key::End | Key::PageDown));
        let is_to_end = matches!(key, Key::Home | Key::End);
        if let Some(Widget { role: Role::Slider(slider), .. }) =
            self.widgets.edit(node).filter(|_| is_to_end)
        {
            if slider.slide_to(is_forward.into()) {
                self.surface.emit(Event::Slid { node, value: slider.value() });
            }
            return Some(());
        }
        let (holder, _) = self.panes.around(scene, node).next()?;
        let pane = self.panes.wake(holder)?;
        let (scroller, way) = (&mut pane.design.scroller, if is_forward { 1.0 } else { -1.0 });
        let axis = scroller.main_axis();
        let distance = way * if is_to_end { f32::MAX } else { scroller.view_size()[axis as usize] };
        self.focus.is_shown = true;
        let item = pane
            .list
            .as_ref()
            .and_then(|list| scene.ancestors(node).find_map(|item| list.index_of(item)));
        if let Some((list, index)) = pane.list.as_mut().zip(item) {
            let index = list.item_beyond(index, distance.into());
            list.target = Some(index);
            self.focus.awaited_item = Some((holder, index));
        } else if holder == node {
            scroller.step(axis.vector::<_, Vec2>(distance, 0.0), true);
        } else {
            let reach = scroller.content_size()[axis as usize] as f32;
            let goal = self.focus.frame.translated(axis.vector(distance.clamp(-reach, reach), 0.0));
            let next = self.search(scene).nearest_in(holder, node, goal);
            self.give_focus(scene, next.or(Some(node)));
        }
        Some(())
    }

    fn cancel(&mut self, scene: &mut Scene) -> bool {
        match self.overlays.all().last() {
            _ if self.carried.is_some() => self.put_down(scene, false),
            Some(open) if open.design.dismissal => {
                self.close_from(scene, self.overlays.all().len() - 1)
            }
            Some(open) => self.surface.emit(Event::CloseRequested(open.node)),
            None if self.is_typing() => self.give_focus(scene, None),
            None => return false,
        }
        true
    }
}
