//! Takes the events of `quadrille-ui` to the objects that they concern.

use std::collections::VecDeque;

use quadrille_draw::glam::Vec2;
use quadrille_scene::NodeId;
use quadrille_ui::{self as ui, Input, When, Widget};

use super::{
    ObjectId, Stage, list, pane, text,
    widget::{button, gauge, scroll_bar},
};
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

pub(crate) fn handle(stage: &mut Stage, input: Input) {
    stage.flush();
    stage.router.took_input = stage.router.behavior.handle(&mut stage.scene, input);
    settle(stage);
}

/// Brings the scene up to date, and acts on all that has happened.
pub(crate) fn settle(stage: &mut Stage) {
    stage.flush();
    while !stage.router.awaits_row()
        && let Some(event) = stage.router.behavior.next_event(&mut stage.scene)
    {
        route(stage, event);
        stage.flush();
    }
}

pub(super) fn listen(stage: &mut Stage, id: ObjectId, widget: Widget) {
    let listening =
        stage.router.behavior.set_widget(&mut stage.scene, stage.objects[id].node, widget);
    listening.unwrap_or_else(|error| stage.fail(error));
}

/// `point` is in UI units.
pub(super) fn to_local(stage: &Stage, id: ObjectId, point: Vec2) -> Option<Vec2> {
    stage.scene.to_local(stage.objects[id].node, point).ok()?
}

/// The object that a node is part of.
pub(crate) fn object_around(stage: &Stage, node: NodeId) -> Option<ObjectId> {
    stage.scene.ancestors(node).find_map(|node| stage.objects.with_node(node))
}

fn route(stage: &mut Stage, event: ui::Event) {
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
        _ => return stage.router.report(Event::Widget(event)),
    };
    let Some(id) = stage.objects.with_node(node) else {
        let is_the_games = stage.scene.contains(node);
        return stage.router.events.extend(is_the_games.then_some(Event::Widget(event)));
    };
    match event {
        StateChanged { state, .. } => {
            button::set_button_state(stage, id, state);
            pane::hover_pane(stage, id, state.is(When::Hovered));
        }
        Pressed { target, point, .. } => {
            let pressed = chain_of(stage, target);
            gauge::press_slider(stage, id, &pressed, point);
            scroll_bar::press_scroll_bar(stage, id, &pressed, point);
        }
        Dragged { point, .. } => {
            gauge::drag_slider(stage, id, point);
            scroll_bar::drag_scroll_bar(stage, id, point);
        }
        Clicked { target, point, .. } => click(stage, &chain_of(stage, target), point),
        Scrolled(_) => pane::follow_scroller(stage, id, true),
        _ => {}
    }
}

/// The objects at and above a node, the innermost first.
fn chain_of(stage: &Stage, node: NodeId) -> Vec<ObjectId> {
    object_around(stage, node).into_iter().flat_map(|id| stage.objects.ancestry(id)).collect()
}

fn click(stage: &mut Stage, chain: &[ObjectId], point: Vec2) {
    let Some(&target) = chain.first() else { return };
    if let Some(href) =
        to_local(stage, target, point).and_then(|point| text::link_at(stage, target, point))
    {
        stage.router.report(Event::LinkClicked { text: target, href });
    } else if !chain.iter().any(|&id| stage.buttons.contains_key(id)) {
        stage.router.report(Event::Clicked(target));
    }
    for &id in chain {
        if stage.buttons.contains_key(id) {
            button::click_button(stage, id);
        }
        if let Some(list) = stage.objects.holder(id).filter(|&list| stage.lists.contains_key(list))
        {
            list::click_item(stage, list, id, target);
        }
    }
}
