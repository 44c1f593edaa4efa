//! Takes the events of `quadrille-ui` to the objects that they concern.

use std::collections::VecDeque;

use quadrille_draw::glam::Vec2;
use quadrille_scene::NodeId;
use quadrille_ui::{self as ui, Action, Input, Key, TouchPhase, When};

use super::{click, drag, focus, tooltip};
use crate::{
    Event, Ui,
    stage::{
        ObjectId, Stage,
        list::virtual_items,
        on_stage, overlay,
        overlay::menu,
        pane,
        text::entry,
        widget::{button, combo_box, gauge, scroll_bar},
    },
};

/// How far back an event is looked for, to report it only once.
const RECENT_EVENTS: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Router {
    pub(crate) widgets: ui::Ui,
    pub(crate) events: VecDeque<Event>,
    /// Whether the input being handled is a pointer's press or release.
    pub(in crate::stage) is_pointing: bool,
    pub(super) drags: Vec<drag::Drag>,
    /// A list, and the index of an item that gets the focus once it has an object.
    pub(crate) awaited_item: Option<focus::AwaitedItem>,
    /// Whether the focus is on a widget of the game's own, and whether it is on an object.
    pub(super) focus_holders: (bool, bool),
    pub(super) ring: Option<focus::Ring>,
    pub(super) tooltip: tooltip::Tooltip,
}

impl Router {
    pub(in crate::stage) fn report(&mut self, event: Event) {
        if self.events.len() >= Ui::MAX_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }

    /// Reports an event unless it is among the latest unread ones. A glide that the game has not
    /// polled for is then one event, and not one for each frame.
    pub(in crate::stage) fn report_once(&mut self, event: Event) {
        if !self.events.iter().rev().take(RECENT_EVENTS).any(|recent| *recent == event) {
            self.report(event);
        }
    }

    /// Whether the game has yet to fill an item of one of its own lists. The item must not be
    /// measured before then.
    fn awaits_item(&self) -> bool {
        matches!(self.events.back(), Some(Event::Widget(ui::Event::ItemShown { .. })))
    }
}

/// Acts on an input, and returns whether the UI took it.
pub(crate) fn send(stage: &mut Stage, input: Input) -> bool {
    settle(stage);
    let is_press = matches!(
        input,
        Input::Press(_) | Input::RightPress(_) | Input::Touch(_, TouchPhase::Began, _)
    );
    if is_press || matches!(input, Input::Key(_) | Input::Navigate(_)) {
        overlay::forget_dismissed(stage);
    }
    stage.router.is_pointing =
        is_press || matches!(input, Input::Release(_) | Input::RightRelease(_) | Input::Touch(..));
    let cancels = matches!(input, Input::Key(Key::Escape) | Input::Navigate(Action::Cancel));
    let is_taken = input == Input::Key(Key::Escape) && entry::revert(stage)
        || matches!(input, Input::Key(key) if virtual_items::jump(stage, key))
        || stage.router.widgets.send(&mut stage.scene, input)
        || cancels && overlay::cancel_window(stage);
    settle(stage);
    stage.router.is_pointing = false;
    is_taken
}

/// Brings the scene up to date, and acts on all that has happened.
pub(crate) fn settle(stage: &mut Stage) {
    loop {
        stage.run_layouts();
        on_stage::settle(stage);
        stage.flush();
        focus::give_awaited(stage);
        if stage.router.awaits_item() {
            return;
        }
        let Some(event) = stage.router.widgets.next_event(&mut stage.scene) else { return };
        route(stage, event);
    }
}

/// Converts a point from UI units to an object's own space.
pub(in crate::stage) fn to_local(stage: &Stage, id: ObjectId, point: Vec2) -> Option<Vec2> {
    stage.scene.to_local(stage.objects[id].node, point).ok()?
}

/// The object that a node is part of.
pub(crate) fn object_around(stage: &Stage, node: NodeId) -> Option<ObjectId> {
    stage.scene.ancestors(node).find_map(|node| stage.objects.with_node(node))
}

/// The objects at and above a node, the innermost first.
pub(super) fn chain_of(stage: &Stage, node: NodeId) -> Vec<ObjectId> {
    object_around(stage, node).into_iter().flat_map(|id| stage.objects.ancestry(id)).collect()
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
        | Stepped { node, .. }
        | PickedUp { source: node, .. }
        | Dropped { source: node, .. }
        | TooltipShown { node, .. }
        | Pulled { node, .. }
        | Closed(node)
        | CloseRequested(node)
        | Scrolled(node)
        | ScrollEnded(node)
        | TextChanged(node)
        | Submitted(node) => node,
        FocusChanged(node) => return focus::follow_focus(stage, node),
        _ => return stage.router.report(Event::Widget(event)),
    };
    match stage.objects.with_node(node) {
        Some(id) => deliver(stage, id, node, &event),
        None if stage.scene.contains(node) => stage.router.report(Event::Widget(event)),
        None => {}
    }
}

/// Passes an event to each part that may act on it. `node` is the object's own node, or one of its
/// `parts`.
fn deliver(stage: &mut Stage, id: ObjectId, node: NodeId, event: &ui::Event) {
    use ui::Event::*;
    match *event {
        StateChanged { state, .. } => {
            button::set_button_state(stage, id, state);
            pane::hover_pane(stage, id, state.is(When::Hovered));
            menu::hover_item(stage, id, state.is(When::Hovered));
            focus::show_ring(stage, id, node, state.is(When::Focused));
        }
        Pressed { target, point, pointer, .. } => {
            let pressed = chain_of(stage, target);
            entry::leave_unless_in(stage, &pressed);
            overlay::raise_pressed(stage, &pressed);
            gauge::press_slider(stage, id, &pressed, point);
            scroll_bar::press_scroll_bar(stage, id, &pressed, point);
            drag::begin(stage, id, point, pointer);
            if !pressed.iter().any(|&part| entry::is_entry(stage, part)) {
                combo_box::toggle_choices(stage, id);
            }
        }
        Dragged { point, pointer, .. } => {
            gauge::drag_slider(stage, id, point);
            scroll_bar::drag_scroll_bar(stage, id, point);
            drag::follow_pointer(stage, point, pointer);
        }
        Released { pointer, .. } => {
            scroll_bar::release_scroll_bar(stage, id);
            drag::let_go(stage, pointer);
        }
        Clicked { target, point, .. } => click::click(stage, &chain_of(stage, target), point),
        DoubleClicked { target, .. } => click::double_click(stage, &chain_of(stage, target)),
        RightClicked { target, .. } => click::right_click(stage, &chain_of(stage, target)),
        Stepped { direction, .. } => gauge::step_slider(stage, id, direction),
        PickedUp { payload, .. } => drag::pick_up(stage, id, payload),
        Dropped { target, payload, .. } => drag::put_down(stage, id, target, payload),
        TooltipShown { .. } => _ = tooltip::show(stage, id),
        Pulled { edge, .. } => stage.router.report(Event::Pulled { pane: id, edge }),
        Closed(_) => overlay::note_closed(stage, id),
        CloseRequested(_) => overlay::dismiss(stage, id),
        Scrolled(_) => pane::follow_scroller(stage, id, true),
        ScrollEnded(_) => pane::come_to_rest(stage, id),
        TextChanged(_) => _ = entry::take_text(stage, id),
        Submitted(_) => stage.router.report(Event::Submitted(id)),
        _ => {}
    }
}
