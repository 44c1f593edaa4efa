//! Text fields. A string goes through `markup` and `html` to become `content`, which `layout` sets in the box.

mod content;
pub(crate) mod entry;
mod html;
mod inline;
mod layout;
mod links;
mod markup;

use std::sync::Arc;

use quadrille_draw::{Color, glam::Vec2};
use quadrille_scene::{Label, Node, Scene, SceneError};

pub(super) use layout::lay_out_text;
pub(super) use links::link_at;

use super::{ObjectId, Pivot, Stage, geometry, paint, paint::Leaf};
use crate::{
    ObjectKind,
    format::{self, AutoSize, Phrase},
    library::Asset,
};

/// What one byte costs to parse, lay out and mesh, as steps of the budget.
const STEPS_PER_BYTE: usize = 4;

#[derive(Debug)]
pub(crate) struct Field {
    /// The field's own copy of its design, in which its text, colour and size are changed.
    pub(crate) design: format::Text,
    kind: ObjectKind,
    variables: Vec<(String, String)>,
    content: Option<Arc<content::Content>>,
    /// What auto-size measured, until that is laid out.
    measured: Option<Box<layout::Typeset>>,
    /// The label that was last laid out, and where in the box it goes.
    shown: Option<(Label, Vec2)>,
    /// Whether its box is the one that auto-size gave it.
    is_fitted: bool,
    is_sizing_itself: bool,
    /// What laying it out costs, as steps of the budget.
    pub(super) steps: usize,
}

impl Field {
    fn color(&self) -> Color {
        let face = self.content.as_ref().and_then(|content| content.face.as_ref());
        if face.is_none_or(|face| face.is_tintable) { self.design.color } else { Color::WHITE }
    }

    pub(crate) fn variable(&self, name: &str) -> Option<&str> {
        self.variables.iter().find(|(other, _)| other == name).map(|(_, value)| &**value)
    }

    /// The bitmap font that it is set in.
    pub(super) fn font_item(&self) -> Option<&Asset> {
        Some(&self.content.as_ref()?.face.as_ref()?.asset)
    }
}

/// Adds a field with no text. The designed text is set later, once relations exist to follow the
/// field's size.
pub(super) fn add_field(stage: &mut Stage, id: ObjectId, design: &format::Text) {
    let field = Field {
        design: format::Text { text: Phrase::default(), ..design.clone() },
        kind: stage.objects[id].kind,
        variables: Vec::new(),
        content: None,
        measured: None,
        shown: None,
        is_fitted: false,
        is_sizing_itself: false,
        steps: 0,
    };
    stage.fields.insert(id, field);
    stage.request_layout(id);
}

fn is_empty(stage: &Stage, id: ObjectId) -> bool {
    stage.library.translation.of(&stage.fields[id].design.text).is_empty()
}

fn byte_count(stage: &Stage, id: ObjectId) -> usize {
    let design = &stage.fields[id].design;
    design
        .input
        .prompt
        .iter()
        .chain([&design.text])
        .map(|phrase| stage.library.translation.of(phrase).len())
        .sum::<usize>()
        + design.font.len()
}

/// Sets a field's text. Even an unchanged text restores the auto-size, if something else has
/// resized the box.
pub(super) fn set_text(stage: &mut Stage, id: ObjectId, text: &Phrase) {
    let field = &mut stage.fields[id];
    if field.design.text != *text {
        field.design.text = text.clone();
        text_changed(stage, id);
    }
    if !stage.fields[id].is_fitted {
        fit_to_text(stage, id);
    }
}

/// Sets the text that a field was designed with. An empty field keeps its designed size.
pub(super) fn set_designed_text(stage: &mut Stage, id: ObjectId, text: &Phrase) {
    stage.fields[id].design.text = text.clone();
    refit(stage, id);
}

/// Changes a field's style, and measures it again if `change` returns true.
pub(super) fn restyle(
    stage: &mut Stage,
    id: ObjectId,
    change: impl FnOnce(&mut format::Text) -> bool,
) {
    if change(&mut stage.fields[id].design) {
        remeasure(stage, id);
        if !is_empty(stage, id) {
            fit_to_text(stage, id);
        }
    }
}

pub(super) fn override_input(stage: &mut Stage, id: ObjectId, input: &format::Input) {
    let design = &mut stage.fields[id].design;
    design.input = design.input.overridden_by(input);
    refit(stage, id);
}

pub(crate) fn set_variable(stage: &mut Stage, id: ObjectId, name: &str, value: &str) {
    let variables = &mut stage.fields[id].variables;
    variables.retain(|(other, _)| other != name);
    variables.push((name.to_owned(), value.to_owned()));
    refit(stage, id);
}

/// Parses and measures every text again, after a font or the language has changed.
pub(crate) fn refit_all_text(stage: &mut Stage) {
    refit_text_with(stage, "");
}

/// Parses and measures again the rich texts that mention a URL, or all texts if the URL is empty.
pub(super) fn refit_text_with(stage: &mut Stage, url: &str) {
    let shows_it = |field: &Field| {
        url.is_empty()
            || field.kind == ObjectKind::RichText
                && stage.library.translation.of(&field.design.text).contains(url)
    };
    let mut fields =
        Vec::from_iter(stage.fields.iter().filter(|(_, field)| shows_it(field)).map(|(id, _)| id));
    fields.sort();
    for id in fields {
        refit(stage, id);
    }
}

fn refit(stage: &mut Stage, id: ObjectId) {
    text_changed(stage, id);
    if !is_empty(stage, id) {
        fit_to_text(stage, id);
    }
}

/// Drops what was made from a field's old text. The new text is charged to this call's budget,
/// although a later call may lay it out.
fn text_changed(stage: &mut Stage, id: ObjectId) {
    content::forget(stage, id);
    remeasure(stage, id);
    let steps = byte_count(stage, id) * STEPS_PER_BYTE;
    let earlier = std::mem::replace(&mut stage.fields[id].steps, steps);
    stage.spend(id, steps.saturating_sub(earlier));
    stage.change_existing_work(earlier, steps);
}

fn remeasure(stage: &mut Stage, id: ObjectId) {
    let field = &mut stage.fields[id];
    field.measured = None;
    field.is_fitted = false;
    stage.request_layout(id);
}

fn fit_to_text(stage: &mut Stage, id: ObjectId) {
    let Field { design: format::Text { auto_size, .. }, is_sizing_itself, .. } = stage.fields[id];
    if matches!(auto_size, AutoSize::Both | AutoSize::Height)
        && !is_sizing_itself
        && let Some(mut size) = layout::text_size(stage, id)
    {
        if auto_size == AutoSize::Height {
            size.x = stage.objects[id].raw_size.x;
        }
        stage.fields[id].is_sizing_itself = true;
        geometry::resize(stage, id, size, Pivot::Kept);
        stage.fields[id].is_sizing_itself = false;
        stage.fields[id].is_fitted = stage.objects[id].raw_size == size;
        if !stage.fields[id].is_fitted {
            stage.fields[id].measured = None;
        }
        stage.request_layout(id);
    }
}

pub(super) fn field_resized(stage: &mut Stage, id: ObjectId) {
    if stage.fields[id].is_sizing_itself {
        return;
    }
    remeasure(stage, id);
    if stage.fields[id].design.auto_size == AutoSize::Height
        && !is_empty(stage, id)
        && let Some(size) = layout::text_size(stage, id)
    {
        geometry::set_size_quietly(stage, id, stage.objects[id].raw_size.with_y(size.y));
    }
}

pub(super) fn paint_text(stage: &mut Stage, id: ObjectId) -> Result<(), SceneError> {
    let field = &stage.fields[id];
    let shown = field
        .shown
        .as_ref()
        .filter(|_| !entry::is_entry(stage, id) || entry::shows_prompt(stage, id));
    let content =
        shown.cloned().map(|(label, position)| (label, Leaf { position, color: field.color() }));
    paint::paint_leaf(stage, id, content, Node::text, Scene::set_label)
}

pub(super) fn set_color(stage: &mut Stage, id: ObjectId, color: Color) {
    stage.fields[id].design.color = color;
    stage.repaint(id);
    if entry::is_entry(stage, id) {
        stage.request_layout(id);
    }
}
