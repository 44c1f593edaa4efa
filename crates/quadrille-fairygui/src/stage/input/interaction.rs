//! Which input each object wants, as a widget of `quadrille-ui`.

use quadrille_draw::Rect;
use quadrille_ui::Widget;

use super::tooltip;
use crate::{
    ObjectKind,
    format::Phrase,
    stage::{
        ObjectId, Stage, pane,
        widget::{gauge, scroll_bar},
    },
};

/// How the player can interact with an object, beyond what its kind provides.
#[derive(Debug, Default)]
pub(crate) struct Interaction {
    pub(crate) tooltip: Phrase,
    /// The object that a drag on this one moves: itself, or its window.
    pub(crate) moves: Option<ObjectId>,
    /// The area that the object stays inside while it is dragged, in UI units.
    pub(crate) drag_bounds: Option<Rect>,
    pub(crate) payload: Option<u64>,
    pub(crate) is_drop_target: bool,
    /// Overrides the default for the object's kind.
    pub(crate) is_focusable: Option<bool>,
}

pub(crate) fn change(stage: &mut Stage, id: ObjectId, change: impl FnOnce(&mut Interaction)) {
    change(stage.interactions.get_or_insert(id, Interaction::default));
    stage.repaint(id);
    refresh(stage, id);
}

/// Whether an object takes the pointer in all of its box whatever its kind, as it must to be
/// dragged or dropped on.
pub(in crate::stage) fn is_solid(stage: &Stage, id: ObjectId) -> bool {
    stage
        .interactions
        .get(id)
        .is_some_and(|one| one.moves.is_some() || one.payload.is_some() || one.is_drop_target)
}

pub(crate) fn is_focusable(stage: &Stage, id: ObjectId) -> bool {
    let interaction = stage.interactions.get(id);
    let by_kind = || {
        stage.buttons.contains_key(id)
            || matches!(stage.objects[id].kind, ObjectKind::Slider | ObjectKind::InputText)
            || interaction.is_some_and(|one| one.payload.is_some() || one.is_drop_target)
    };
    interaction.and_then(|one| one.is_focusable).unwrap_or_else(by_kind)
}

/// Makes an item or a pane focusable if nothing in it is, so that keys can still reach it.
pub(in crate::stage) fn make_focusable_as_fallback(stage: &mut Stage, id: ObjectId) {
    fn has_focusable(stage: &Stage, id: ObjectId) -> bool {
        is_focusable(stage, id)
            || stage.objects[id].children.iter().any(|&child| has_focusable(stage, child))
    }
    if stage.interactions.get(id).is_none_or(|one| one.is_focusable.is_none())
        && !has_focusable(stage, id)
    {
        change(stage, id, |interaction| interaction.is_focusable = Some(true));
    }
}

/// Keeps the focus off the grip and the arrows of a slider or a scroll bar.
pub(in crate::stage) fn make_parts_unfocusable(stage: &mut Stage, id: ObjectId) {
    let mut parts = stage.objects[id].children.clone();
    while let Some(part) = parts.pop().filter(|_| stage.spend(id, 1)) {
        if stage.buttons.contains_key(part) {
            change(stage, part, |interaction| interaction.is_focusable = Some(false));
        }
        parts.extend(&stage.objects[part].children);
    }
}

/// Registers an object as a widget of `quadrille-ui`, if it wants any input.
pub(in crate::stage) fn refresh(stage: &mut Stage, id: ObjectId) {
    let has_tooltip = stage.interactions.get(id).is_some_and(|one| !one.tooltip.is_empty());
    let tooltip = if has_tooltip { tooltip::holder(stage) } else { None };
    let object = &stage.objects[id];
    let interaction = stage.interactions.get(id);
    let slides = gauge::slider_axis(stage, id);
    let captures = slides.is_some()
        || scroll_bar::is_bound(stage, id)
        || interaction.is_some_and(|one| one.moves.is_some());
    // An input text is focused through its text box, which is a widget of its own.
    let is_focusable = is_focusable(stage, id) && object.kind != ObjectKind::InputText;
    if !(captures
        || is_focusable
        || interaction.is_some()
        || object.parent.is_none()
        || pane::hides_bars(stage, id))
    {
        return;
    }
    let mut widget = if captures { Widget::handle() } else { Widget::listener() };
    widget = widget
        .with_focusable(is_focusable)
        .with_strict_click(true)
        .with_drop_target(interaction.is_some_and(|one| one.is_drop_target));
    if let Some(axis) = slides {
        widget = widget.with_steps(axis);
    }
    if let Some(tooltip) = tooltip {
        widget = widget.with_tooltip(tooltip);
    }
    if let Some(payload) = interaction.and_then(|one| one.payload) {
        widget = widget.with_payload(payload);
    }
    let listening = stage.router.widgets.set_widget(&mut stage.scene, object.node, widget);
    listening.unwrap_or_else(|error| stage.fail(error));
}
