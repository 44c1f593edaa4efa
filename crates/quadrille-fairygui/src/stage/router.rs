//! Takes the events of `quadrille-ui` to the objects that they concern.

use std::collections::VecDeque;

use quadrille_draw::glam::Vec2;
use quadrille_scene::NodeId;
use quadrille_ui::{self as ui, Input, When, Widget};

use super::{ObjectId, Stage};
use crate::Event;

#[derive(Debug, Default)]
pub(crate) struct Router {
    pub(crate) behavior: ui::Ui,
    pub(crate) events: VecDeque<Event>,
    pub(crate) took_input: bool,
}

impl Router {
    pub(super) fn report(&mut self, event: Event) {
        // A glide that no one asks about is one event, and not one for each frame.
        if !matches!(event, Event::Scrolled(_)) || !self.events.contains(&event) {
            self.events.push_back(event);
        }
    }

    /// Whether the game has a row of its own to fill, before that can be measured.
    fn awaits_row(&self) -> bool {
        matches!(self.events.back(), Some(Event::Widget(ui::Event::RowShown { .. })))
    }
}

impl Stage {
    pub(crate) fn handle(&mut self, input: Input) {
        self.flush();
        self.router.took_input = self.router.behavior.handle(&mut self.scene, input);
        self.settle();
    }

    /// Brings the scene up to date, and acts on all that has happened.
    pub(crate) fn settle(&mut self) {
        self.flush();
        while !self.router.awaits_row()
            && let Some(event) = self.router.behavior.next_event(&mut self.scene)
        {
            self.route(event);
            self.flush();
        }
    }

    pub(super) fn listen(&mut self, id: ObjectId, widget: Widget) {
        let listening =
            self.router.behavior.set_widget(&mut self.scene, self.objects[id].node, widget);
        listening.unwrap_or_else(|error| self.fail(error));
    }

    /// `point` is in UI units.
    pub(super) fn to_local(&self, id: ObjectId, point: Vec2) -> Option<Vec2> {
        self.scene.to_local(self.objects[id].node, point).ok()?
    }

    /// The object that a node is part of.
    pub(crate) fn object_around(&self, node: NodeId) -> Option<ObjectId> {
        self.scene.ancestors(node).find_map(|node| self.objects.with_node(node))
    }

    fn route(&mut self, event: ui::Event) {
        use ui::Event::*;
        let node = match event {
            StateChanged { node, .. }
            | Pressed { node, .. }
            | Dragged { node, .. }
            | Released { node, .. }
            | Clicked { node, .. }
            | DoubleClicked { node, .. }
            | RightClicked { node, .. }
            | Pulled { node, .. }
            | Scrolled(node)
            | ScrollEnded(node)
            | FocusChanged(Some(node)) => node,
            FocusChanged(None) => return,
            _ => return self.router.report(Event::Widget(event)),
        };
        let Some(id) = self.objects.with_node(node) else {
            let is_the_games = self.scene.contains(node);
            return self.router.events.extend(is_the_games.then_some(Event::Widget(event)));
        };
        match event {
            StateChanged { state, .. } => {
                self.set_button_state(id, state);
                self.hover_pane(id, state.is(When::Hovered));
            }
            Pressed { target, point, .. } => {
                let pressed = self.chain_of(target);
                self.press_slider(id, &pressed, point);
                self.press_scroll_bar(id, &pressed, point);
            }
            Dragged { point, .. } => {
                self.drag_slider(id, point);
                self.drag_scroll_bar(id, point);
            }
            Clicked { target, point, .. } => self.click(&self.chain_of(target), point),
            Scrolled(_) => self.follow_scroller(id, true),
            _ => {}
        }
    }

    /// The objects at and above a node, the innermost first.
    fn chain_of(&self, node: NodeId) -> Vec<ObjectId> {
        self.object_around(node).into_iter().flat_map(|id| self.objects.ancestry(id)).collect()
    }

    fn click(&mut self, chain: &[ObjectId], point: Vec2) {
        let Some(&target) = chain.first() else { return };
        if let Some(href) =
            self.to_local(target, point).and_then(|point| self.link_at(target, point))
        {
            self.router.report(Event::LinkClicked { text: target, href });
        } else if !chain.iter().any(|&id| self.buttons.contains_key(id)) {
            self.router.report(Event::Clicked(target));
        }
        for &id in chain {
            if self.buttons.contains_key(id) {
                self.click_button(id);
            }
            if let Some(list) =
                self.objects.holder(id).filter(|&list| self.lists.contains_key(list))
            {
                self.click_item(list, id, target);
            }
        }
    }
}
