//! Input texts, here called *entries*. A text box of `quadrille-ui` edits and draws the text; the
//! field itself draws only the prompt.

use quadrille_draw::{Color, Insets, glam::Vec2};
use quadrille_scene::{Label, Node, NodeId};
use quadrille_ui::{TextBox, TextFilter, Widget};

use super::layout::GUTTER;
use crate::{
    Error, Event, ObjectKind,
    format::{self, AutoSize, Phrase, Str},
    stage::{ObjectId, Stage, input::focus, input::interaction, property},
};

/// What compiling a byte of a pattern may cost, as steps of the budget.
const STEPS_PER_PATTERN_BYTE: usize = 256;

#[derive(Debug)]
pub(in crate::stage) struct Entry {
    node: NodeId,
    look: Look,
    /// The text when the box and the field were last in step.
    synced_text: Str,
}

/// What a text box is made from. The box is made again when any of this changes.
#[derive(Debug, PartialEq)]
struct Look {
    label: Label,
    size: Vec2,
    padding: Insets,
    color: Color,
    is_multiline: bool,
    is_focusable: bool,
    input: format::Input,
}

/// The input text that has the focus, and its text when it got the focus, which Escape restores.
#[derive(Debug, Default)]
pub(in crate::stage) struct Editing(Option<(ObjectId, Phrase)>);

pub(in crate::stage) fn is_entry(stage: &Stage, id: ObjectId) -> bool {
    stage.objects[id].kind == ObjectKind::InputText
}

pub(super) fn shows_prompt(stage: &Stage, id: ObjectId) -> bool {
    super::is_empty(stage, id) && stage.editing.0.as_ref().is_none_or(|(edited, _)| *edited != id)
}

/// Has an input text's box made again after a change to whether it is focusable. Does nothing to
/// any other object.
pub(crate) fn refresh(stage: &mut Stage, id: ObjectId) {
    if is_entry(stage, id) {
        stage.request_layout(id);
    }
}

/// Fits an input text's box to its field. `down` is how far vertical alignment has lowered the
/// text.
pub(super) fn fit_entry(stage: &mut Stage, id: ObjectId, label: &Label, down: f32) {
    if is_entry(stage, id) {
        update_box(stage, id, look_of(stage, id, label, down))
            .unwrap_or_else(|error| stage.fail(error));
    }
}

fn look_of(stage: &Stage, id: ObjectId, label: &Label, down: f32) -> Look {
    let field = &stage.fields[id];
    let size = stage.objects[id].size;
    let mut label = label.clone();
    *label.text_mut() = " ".into();
    label.layout_mut().width = None;
    let design = &field.design;
    let line = stage.scene.measure(&label).map_or(0.0, |layout| layout.size()[1]);
    let above = GUTTER + ((size.y - line - 2.0 * GUTTER) * design.vertical_align).trunc().max(0.0);
    let below = size.y - above - line;
    let (top, bottom) = match design.is_single_line {
        // A box centres its one line, so the room over and under that is made equal.
        true => [above, below].map(|room| room - above.min(below).max(0.0)).into(),
        false if super::is_empty(stage, id) && design.auto_size == AutoSize::Fixed => {
            (above, GUTTER)
        }
        false => (GUTTER + down, GUTTER),
    };
    // A box that is exactly as wide as its text must not wrap that.
    let right = if design.auto_size == AutoSize::Both { 0.0 } else { GUTTER };
    Look {
        label,
        size,
        padding: Insets { left: GUTTER, top, right, bottom },
        color: field.color(),
        is_multiline: !design.is_single_line,
        is_focusable: interaction::is_focusable(stage, id),
        input: design.input.clone(),
    }
}

fn update_box(stage: &mut Stage, id: ObjectId, look: Look) -> Result<(), Error> {
    let text = stage.library.translation.of(&stage.fields[id].design.text).clone();
    let old = stage.entries.remove(id);
    let node = old.as_ref().map_or_else(
        || stage.scene.add(stage.objects[id].node, Node::group()),
        |old| Ok(old.node),
    )?;
    let is_same_text = old.as_ref().is_some_and(|old| old.synced_text == text);
    let is_same_look = old.as_ref().is_some_and(|old| old.look == look);
    let widget = if is_same_look { None } else { Some(widget_of(stage, id, &look)) };
    if old.is_none() {
        stage.objects.add_part(id, node);
    }
    stage.entries.insert(id, Entry { node, look, synced_text: text.clone() });
    let widgets = &mut stage.router.widgets;
    if let Some(widget) = widget {
        let selection = widgets.text_selection(node).ok().filter(|_| is_same_text);
        widgets.set_widget(&mut stage.scene, node, widget)?;
        widgets.set_text(node, &text)?;
        if let Some(selection) = selection {
            widgets.set_text_selection(node, selection)?;
        }
    } else if !is_same_text {
        widgets.set_text(node, &text)?;
    }
    Ok(())
}

fn widget_of(stage: &mut Stage, id: ObjectId, look: &Look) -> Widget {
    let mut text_box = TextBox::new(look.label.clone(), look.size)
        .with_padding(look.padding)
        .with_color(look.color)
        .with_multiline(look.is_multiline)
        .with_password(look.input.is_password)
        .with_max_length(look.input.max_length.unwrap_or(TextBox::MAX_LENGTH));
    let pattern = look.input.pattern.as_ref().filter(|pattern| {
        !pattern.is_empty() && stage.spend(id, pattern.len() * STEPS_PER_PATTERN_BYTE)
    });
    match pattern.map(|pattern| TextFilter::new(pattern)) {
        Some(Ok(filter)) => text_box = text_box.with_filter(filter),
        Some(Err(error)) => stage.warn_unsupported(id, format!("anything can be typed: {error}")),
        None => {}
    }
    Widget::text_box(text_box).with_focusable(look.is_focusable).with_strict_click(true)
}

/// Notes where the focus is now, and returns whether an input text has gained or lost it.
pub(in crate::stage) fn follow_focus(stage: &mut Stage, id: Option<ObjectId>) -> bool {
    let id = id.filter(|&id| is_entry(stage, id));
    let now = id.map(|id| (id, stage.fields[id].design.text.clone()));
    let earlier = std::mem::replace(&mut stage.editing.0, now).map(|(earlier, _)| earlier);
    for id in [earlier, id].into_iter().flatten() {
        if stage.entries.contains_key(id) {
            stage.repaint(id);
        }
    }
    earlier.or(id).is_some()
}

/// Copies the text from the box to the field, after the player has edited it.
pub(in crate::stage) fn take_text(stage: &mut Stage, id: ObjectId) -> Option<()> {
    let entry = stage.entries.get_mut(id)?;
    let text = Phrase::from(stage.router.widgets.text(entry.node).ok()?);
    entry.synced_text = text.text.clone();
    property::set_text(stage, id, &text);
    stage.router.report_once(Event::TextChanged(id));
    Some(())
}

/// The node of the text box that edits an input text, once that is laid out.
pub(crate) fn text_box(stage: &Stage, id: ObjectId) -> Option<NodeId> {
    stage.entries.get(id).map(|entry| entry.node)
}

/// Restores the text from when the editing began, and drops the focus. Returns whether anything was
/// being edited.
pub(in crate::stage) fn revert(stage: &mut Stage) -> bool {
    let Some((id, text)) =
        stage.editing.0.clone().filter(|(id, _)| focus::focus(stage) == Some(*id))
    else {
        return false;
    };
    if stage.fields[id].design.text != text {
        property::set_text(stage, id, &text);
        stage.router.report(Event::TextChanged(id));
    }
    leave(stage);
    true
}

/// Ends the editing, unless the press is on the input text itself.
pub(in crate::stage) fn leave_unless_in(stage: &mut Stage, pressed: &[ObjectId]) {
    if focus::focus(stage).is_some_and(|id| is_entry(stage, id) && !pressed.contains(&id)) {
        leave(stage);
    }
}

fn leave(stage: &mut Stage) {
    stage.router.widgets.set_focus(&stage.scene, None).unwrap_or_else(|error| stage.fail(error));
}
