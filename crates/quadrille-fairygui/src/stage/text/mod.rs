//! Text fields: their fonts, their size, and the label that shows them.

mod html;
mod layout;
mod markup;

use quadrille_draw::{Color, glam::Vec2};
use quadrille_scene::{Label, Node, Scene, SceneError};

pub(super) use layout::lay_out_text;

use super::{ObjectId, Pivot, Stage, geometry, paint, paint::Leaf};
use crate::{
    ObjectKind,
    format::{self, AutoSize, Str},
};

#[derive(Debug)]
pub(crate) struct Field {
    /// Its text, colour and size change here.
    pub(super) design: format::Text,
    kind: ObjectKind,
    variables: Vec<(String, String)>,
    /// What it last laid out, and where in its box that goes.
    shown: Option<(Label, Vec2)>,
    is_tintable: bool,
    is_sizing_itself: bool,
}

/// Empty until its relations are there to react to its text.
pub(super) fn add_field(stage: &mut Stage, id: ObjectId, design: &format::Text) {
    let kind = stage.objects[id].kind;
    let field = Field {
        design: format::Text { text: Str::default(), ..design.clone() },
        kind,
        variables: Vec::new(),
        shown: None,
        is_tintable: true,
        is_sizing_itself: false,
    };
    stage.fields.insert(id, field);
    stage.request_layout(id);
    if kind == ObjectKind::InputText {
        stage.warn_unsupported(id, "its text is shown, but cannot be typed into");
    }
}

/// `change` returns whether it changed anything.
pub(super) fn restyle(
    stage: &mut Stage,
    id: ObjectId,
    change: impl FnOnce(&mut format::Text) -> bool,
) {
    let design = &mut stage.fields[id].design;
    let was_empty = design.text.is_empty();
    if change(design) {
        if was_empty && design.text.is_empty() {
            stage.request_layout(id);
        } else {
            fit_to_text(stage, id);
        }
    }
}

pub(crate) fn set_variable(stage: &mut Stage, id: ObjectId, name: &str, value: &str) {
    let variables = &mut stage.fields[id].variables;
    variables.retain(|(other, _)| other != name);
    variables.push((name.to_owned(), value.to_owned()));
    fit_to_text(stage, id);
}

/// For when a font has changed.
pub(crate) fn refit_all_text(stage: &mut Stage) {
    refit_text_with(stage, "");
}

/// For when the picture at a URL has changed.
pub(super) fn refit_text_with(stage: &mut Stage, url: &str) {
    let fields = stage.fields.iter().filter(|(_, field)| field.design.text.contains(url));
    for id in fields.map(|(id, _)| id).collect::<Vec<_>>() {
        restyle(stage, id, |_| true);
    }
}

fn fit_to_text(stage: &mut Stage, id: ObjectId) {
    stage.request_layout(id);
    let auto_size = stage.fields[id].design.auto_size;
    if matches!(auto_size, AutoSize::Both | AutoSize::Height)
        && !stage.fields[id].is_sizing_itself
        && let Some(mut size) = layout::text_size(stage, id)
    {
        if auto_size == AutoSize::Height {
            size.x = stage.objects[id].raw_size.x;
        }
        stage.fields[id].is_sizing_itself = true;
        geometry::resize(stage, id, size, Pivot::Kept);
        stage.fields[id].is_sizing_itself = false;
    }
}

pub(super) fn field_resized(stage: &mut Stage, id: ObjectId) {
    stage.request_layout(id);
    let field = &stage.fields[id];
    if field.design.auto_size == AutoSize::Height
        && !field.is_sizing_itself
        && !field.design.text.is_empty()
        && let Some(size) = layout::text_size(stage, id)
    {
        geometry::set_size_quietly(stage, id, stage.objects[id].raw_size.with_y(size.y));
    }
}

pub(super) fn paint_text(stage: &mut Stage, id: ObjectId) -> Result<(), SceneError> {
    let field = &stage.fields[id];
    let color = if field.is_tintable { field.design.color } else { Color::WHITE };
    let content = field.shown.clone().map(|(label, position)| (label, Leaf { position, color }));
    paint::paint_leaf(stage, id, content, Node::text, Scene::set_label)
}

/// What the link at a point of a field's own space leads to.
pub(super) fn link_at(stage: &Stage, id: ObjectId, point: Vec2) -> Option<String> {
    let (label, origin) = stage.fields.get(id)?.shown.as_ref()?;
    let byte = stage.scene.measure(label).ok()?.glyph_at((point - *origin).into())?.byte;
    Some(html::unprotect(label.text().style_at(byte as usize).link.as_ref()?))
}

pub(super) fn set_color(stage: &mut Stage, id: ObjectId, color: Color) {
    stage.fields[id].design.color = color;
    stage.repaint(id);
}
