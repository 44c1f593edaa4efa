//! The pointer: what it hovers over, presses and clicks.

mod drag;
mod hit;

use quadrille_draw::glam::Vec2;

use super::{ObjectId, Stage};
use drag::Drag;

/// What the pointer did, for [`Ui::handle`](crate::Ui::handle). Points are in UI units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// It moved here.
    Move(Vec2),
    /// The main button went down, or a finger touched, here.
    Press(Vec2),
    /// The button went up, or the finger lifted, here.
    Release(Vec2),
    /// The wheel turned by this many notches. A positive y scrolls towards the end.
    Wheel(Vec2),
    /// It left the window, or the touch ended or was cancelled. Nothing is clicked.
    Leave,
}

/// What the player did. Changes that game code makes are not reported.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A button or a combo box was clicked or, if the click was in none, this other object.
    Clicked(ObjectId),
    /// A click switched a check or radio button. [`Event::Clicked`] follows.
    #[non_exhaustive]
    Toggled {
        /// The button.
        button: ObjectId,
        /// Its new state.
        selected: bool,
    },
    /// An item of a list or a tree was clicked, and the selection has changed to match.
    #[non_exhaustive]
    ItemClicked {
        /// The list.
        list: ObjectId,
        /// The item.
        item: ObjectId,
        /// Its index in the list.
        index: usize,
    },
    /// A link in rich text was clicked.
    #[non_exhaustive]
    LinkClicked {
        /// The text.
        text: ObjectId,
        /// What it links to.
        href: String,
    },
    /// A slider was moved.
    #[non_exhaustive]
    Slid {
        /// The slider.
        slider: ObjectId,
        /// Its new value.
        value: f64,
    },
    /// A pane or a list was scrolled.
    Scrolled(ObjectId),
}

#[derive(Debug, Default)]
pub(super) struct Pointer {
    position: Option<Vec2>,
    /// What is under it, and the ancestors of that, the innermost first.
    hovered: Vec<ObjectId>,
    /// The same from when it was pressed, while releasing it would still be a click.
    pressed: Vec<ObjectId>,
    drag: Option<Drag>,
    /// Notches that have not yet added up to a step of a pane that snaps.
    wheel: Vec2,
    events: Vec<Event>,
}

impl Stage {
    pub(crate) fn handle(&mut self, input: Input) -> Vec<Event> {
        self.run_layouts();
        self.forget_removed();
        match input {
            Input::Move(point) => self.move_pointer(Some(point)),
            Input::Press(point) => {
                self.let_go();
                self.move_pointer(Some(point));
                self.pointer.pressed = self.pointer.hovered.clone();
                self.pointer.hovered.clone().into_iter().for_each(|id| self.press_button(id, true));
                self.pointer.drag = self.begin_drag(point);
            }
            Input::Release(point) => {
                self.move_pointer(Some(point));
                let mut clicked = self.let_go();
                clicked.retain(|id| self.pointer.hovered.contains(id));
                self.click(&clicked, point);
            }
            Input::Wheel(notches) => {
                self.move_pointer(self.pointer.position);
                self.turn_wheel(notches);
            }
            Input::Leave => {
                self.let_go();
                self.move_pointer(None);
            }
        }
        // A click or a scroll may have put something else under the pointer.
        if matches!(input, Input::Release(_) | Input::Wheel(_)) {
            self.run_layouts();
            self.move_pointer(self.pointer.position);
        }
        std::mem::take(&mut self.pointer.events)
    }

    pub(super) fn report(&mut self, event: Event) {
        self.pointer.events.push(event);
    }

    fn forget_removed(&mut self) {
        let is_alive = |id: &ObjectId| self.objects.contains_key(*id);
        self.pointer.hovered.retain(is_alive);
        self.pointer.pressed.retain(is_alive);
        self.pointer.drag.take_if(|drag| drag.object().is_some_and(|id| !is_alive(&id)));
    }

    fn move_pointer(&mut self, position: Option<Vec2>) {
        self.pointer.position = position.filter(|point| point.is_finite());
        if let Some(point) = self.pointer.position {
            self.continue_drag(point);
        }
        let target = self.pointer.position.and_then(|point| self.hit_test(point));
        let now: Vec<_> = target.into_iter().flat_map(|target| self.ancestry(target)).collect();
        let before = std::mem::replace(&mut self.pointer.hovered, now.clone());
        for (ids, others, is_hovered) in [(&before, &now, false), (&now, &before, true)] {
            for &id in ids.iter().filter(|id| !others.contains(id)) {
                self.hover_button(id, is_hovered);
                self.hover_pane(id, is_hovered);
            }
        }
    }

    /// Ends the press and any drag. Returns what was pressed.
    fn let_go(&mut self) -> Vec<ObjectId> {
        self.end_drag();
        self.unpress()
    }

    fn unpress(&mut self) -> Vec<ObjectId> {
        let pressed = std::mem::take(&mut self.pointer.pressed);
        pressed.iter().for_each(|&id| self.press_button(id, false));
        pressed
    }

    /// A click goes to what was both pressed and released on, the innermost first.
    fn click(&mut self, chain: &[ObjectId], point: Vec2) {
        let Some(&target) = chain.first() else { return };
        if let Some(href) = self.link_at(target, self.to_local(target, point)) {
            self.report(Event::LinkClicked { text: target, href });
        } else if !chain.iter().any(|&id| self.buttons.contains_key(id)) {
            self.report(Event::Clicked(target));
        }
        for &id in chain {
            if self.buttons.contains_key(id) {
                self.click_button(id);
            }
            if let Some(list) = self.holder(id).filter(|&list| self.lists.contains_key(list)) {
                self.click_item(list, id, target);
            }
        }
    }
}
