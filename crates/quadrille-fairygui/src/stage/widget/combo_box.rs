//! Combo boxes: buttons that show one of some choices.

use crate::{
    format::{Choice, Settings, Str},
    stage::{ObjectId, Stage},
};

#[derive(Debug, Default)]
pub(crate) struct ComboBox {
    pub(crate) choices: Vec<Choice>,
    pub(crate) selected: Option<usize>,
    /// The parent's controller whose page is the choice.
    controller: Option<usize>,
}

impl Stage {
    pub(super) fn fill_combo_box(&mut self, id: ObjectId, settings: &Settings) {
        let (choices, title) = (settings.choices.clone(), settings.caption.title.as_ref());
        self.spend(id, choices.len());
        let shown =
            choices.iter().position(|choice| title.is_none_or(|title| choice.title == *title));
        if let (None, Some(first)) = (title, choices.first()) {
            self.set_text(id, &first.title);
        }
        self.combo_boxes[id] =
            ComboBox { choices, selected: shown, controller: settings.controller };
    }

    pub(crate) fn choose(&mut self, id: ObjectId, index: Option<usize>) {
        let combo_box = &mut self.combo_boxes[id];
        let index = index.filter(|&index| index < combo_box.choices.len());
        if std::mem::replace(&mut combo_box.selected, index) == index {
            return;
        }
        let choice = index.map(|index| combo_box.choices[index].clone());
        let has_icons = combo_box.choices.iter().any(|choice| choice.icon.is_some());
        let (controller, count) = (combo_box.controller, combo_box.choices.len());
        let Choice { title, icon } = choice.unwrap_or(Choice { title: Str::default(), icon: None });
        self.spend(id, count);
        self.set_text(id, &title);
        if has_icons {
            self.set_icon(id, &icon.unwrap_or_default());
        }
        if let Some(index) = index {
            self.turn_parent(id, controller, index);
        }
    }

    pub(in crate::stage) fn combo_box_follows_controller(
        &mut self,
        id: ObjectId,
        controller: usize,
        page: usize,
    ) {
        if self.combo_boxes.get(id).is_some_and(|one| one.controller == Some(controller)) {
            self.choose(id, Some(page));
        }
    }
}
