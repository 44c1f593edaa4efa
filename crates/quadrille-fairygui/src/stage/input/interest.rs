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

/// What an object wants beyond what its kind does.
#[derive(Debug, Default)]
pub(crate) struct Interest {
    pub(crate) tooltip: Phrase,
    /// What a drag on it moves: itself, or its window.
    pub(crate) moves: Option<ObjectId>,
    /// What it stays in while it is dragged, in UI units.
    pub(crate) drag_bounds: Option<Rect>,
    pub(crate) payload: Option<u64>,
    pub(crate) is_drop_target: bool,
    /// None leaves it to its kind.
    pub(crate) is_focusable: Option<bool>,
}

pub(crate) fn change(stage: &mut Stage, id: ObjectId, change: impl FnOnce(&mut Interest)) {
    change(stage.interests.get_or_insert(id, Interest::default));
    stage.repaint(id);
    refresh(stage, id);
}

/// Whether it takes the pointer in all of its box, whatever its kind.
pub(in crate::stage) fn is_solid(stage: &Stage, id: ObjectId) -> bool {
    stage
        .interests
        .get(id)
        .is_some_and(|one| one.moves.is_some() || one.payload.is_some() || one.is_drop_target)
}

pub(crate) fn is_focusable(stage: &Stage, id: ObjectId) -> bool {
    let interest = stage.interests.get(id);
    let by_kind = || {
        stage.buttons.contains_key(id)
            || matches!(stage.objects[id].kind, ObjectKind::Slider | ObjectKind::InputText)
            || interest.is_some_and(|one| one.payload.is_some() || one.is_drop_target)
    };
    interest.and_then(|one| one.is_focusable).unwrap_or_else(by_kind)
}

/// An item or a pane takes the focus itself only if nothing in it does.
pub(in crate::stage) fn stand_in_for_contents(stage: &mut Stage, id: ObjectId) {
    fn has_focusable(stage: &Stage, id: ObjectId) -> bool {
        is_focusable(stage, id)
            || stage.objects[id].children.iter().any(|&child| has_focusable(stage, child))
    }
    if stage.interests.get(id).is_none_or(|one| one.is_focusable.is_none())
        && !has_focusable(stage, id)
    {
        change(stage, id, |interest| interest.is_focusable = Some(true));
    }
}

/// The grip and the arrows of a slider or a scroll bar are no stops for the focus.
pub(in crate::stage) fn pass_over_parts(stage: &mut Stage, id: ObjectId) {
    let mut parts = stage.objects[id].children.clone();
    while let Some(part) = parts.pop().filter(|_| stage.spend(id, 1)) {
        if stage.buttons.contains_key(part) {
            change(stage, part, |interest| interest.is_focusable = Some(false));
        }
        parts.extend(&stage.objects[part].children);
    }
}

pub(in crate::stage) fn refresh(stage: &mut Stage, id: ObjectId) {
    let tooltip = stage
        .interests
        .get(id)
        .is_some_and(|one| !one.tooltip.is_empty())
        .then(|| tooltip::holder(stage))
        .flatten();
    let (object, interest, slides) =
        (&stage.objects[id], stage.interests.get(id), gauge::slider_axis(stage, id));
    let captures = slides.is_some()
        || scroll_bar::is_bound(stage, id)
        || interest.is_some_and(|one| one.moves.is_some());
    // The box in an input text has its focus.
    let is_focusable = is_focusable(stage, id) && object.kind != ObjectKind::InputText;
    if !(captures
        || is_focusable
        || interest.is_some()
        || object.parent.is_none()
        || pane::hides_bars(stage, id))
    {
        return;
    }
    let mut widget = if captures { Widget::handle() } else { Widget::listener() };
    widget = widget
        .with_focusable(is_focusable)
        .with_strict_click(true)
        .with_drop_target(interest.is_some_and(|one| one.is_drop_target));
    widget = slides.into_iter().fold(widget, Widget::with_steps);
    widget = tooltip.into_iter().fold(widget, Widget::with_tooltip);
    widget = interest.and_then(|one| one.payload).into_iter().fold(widget, Widget::with_payload);
    let listening = stage.router.widgets.set_widget(&mut stage.scene, object.node, widget);
    listening.unwrap_or_else(|error| stage.fail(error));
}
