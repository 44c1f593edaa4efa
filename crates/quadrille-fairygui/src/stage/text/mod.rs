//! Text fields: their fonts, their size, and the label that shows them.

mod html;
mod layout;
mod markup;

use quadrille_draw::{Color, glam::Vec2};
use quadrille_scene::{Label, Node, Scene, SceneError};

use super::{ObjectId, Pivot, Stage, paint::Leaf};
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

impl Stage {
    /// Empty until its relations are there to react to its text.
    pub(super) fn add_field(&mut self, id: ObjectId, design: &format::Text) {
        let kind = self.objects[id].kind;
        let field = Field {
            design: format::Text { text: Str::default(), ..design.clone() },
            kind,
            variables: Vec::new(),
            shown: None,
            is_tintable: true,
            is_sizing_itself: false,
        };
        self.fields.insert(id, field);
        self.request_layout(id);
        if kind == ObjectKind::InputText {
            self.warn_unsupported(id, "its text is shown, but cannot be typed into");
        }
    }

    /// `change` returns whether it changed anything.
    pub(super) fn restyle(&mut self, id: ObjectId, change: impl FnOnce(&mut format::Text) -> bool) {
        let design = &mut self.fields[id].design;
        let was_empty = design.text.is_empty();
        if change(design) {
            if was_empty && design.text.is_empty() {
                self.request_layout(id);
            } else {
                self.fit_to_text(id);
            }
        }
    }

    pub(crate) fn set_variable(&mut self, id: ObjectId, name: &str, value: &str) {
        let variables = &mut self.fields[id].variables;
        variables.retain(|(other, _)| other != name);
        variables.push((name.to_owned(), value.to_owned()));
        self.fit_to_text(id);
    }

    /// For when a font has changed.
    pub(crate) fn refit_all_text(&mut self) {
        self.refit_text_with("");
    }

    /// For when the picture at a URL has changed.
    pub(super) fn refit_text_with(&mut self, url: &str) {
        let fields = self.fields.iter().filter(|(_, field)| field.design.text.contains(url));
        for id in fields.map(|(id, _)| id).collect::<Vec<_>>() {
            self.restyle(id, |_| true);
        }
    }

    fn fit_to_text(&mut self, id: ObjectId) {
        self.request_layout(id);
        let auto_size = self.fields[id].design.auto_size;
        if matches!(auto_size, AutoSize::Both | AutoSize::Height)
            && !self.fields[id].is_sizing_itself
            && let Some(mut size) = self.text_size(id)
        {
            if auto_size == AutoSize::Height {
                size.x = self.objects[id].raw_size.x;
            }
            self.fields[id].is_sizing_itself = true;
            self.resize(id, size, Pivot::Kept);
            self.fields[id].is_sizing_itself = false;
        }
    }

    pub(super) fn field_resized(&mut self, id: ObjectId) {
        self.request_layout(id);
        let field = &self.fields[id];
        if field.design.auto_size == AutoSize::Height
            && !field.is_sizing_itself
            && !field.design.text.is_empty()
            && let Some(size) = self.text_size(id)
        {
            self.set_size_quietly(id, self.objects[id].raw_size.with_y(size.y));
        }
    }

    pub(super) fn paint_text(&mut self, id: ObjectId) -> Result<(), SceneError> {
        let field = &self.fields[id];
        let color = if field.is_tintable { field.design.color } else { Color::WHITE };
        let content =
            field.shown.clone().map(|(label, position)| (label, Leaf { position, color }));
        self.paint_leaf(id, content, Node::text, Scene::set_label)
    }

    /// What the link at a point of a field's own space leads to.
    pub(super) fn link_at(&self, id: ObjectId, point: Vec2) -> Option<String> {
        let (label, origin) = self.fields.get(id)?.shown.as_ref()?;
        let byte = self.scene.measure(label).ok()?.glyph_at((point - *origin).into())?.byte;
        Some(html::unprotect(label.text().style_at(byte as usize).link.as_ref()?))
    }
}
