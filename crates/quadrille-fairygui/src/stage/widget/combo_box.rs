//! Combo boxes: buttons that show one of some choices.

use crate::{
    format::{Choice, Settings, Str},
    stage::{ObjectId, Stage, controller, property},
};

#[derive(Debug, Default)]
pub(crate) struct ComboBox {
    pub(crate) choices: Vec<Choice>,
    pub(crate) selected: Option<usize>,
    /// The parent's controller whose page is the choice.
    controller: Option<usize>,
}

pub(super) fn add_combo_box(stage: &mut Stage, id: ObjectId) {
    stage.combo_boxes.insert(id, ComboBox::default());
}

pub(super) fn fill_combo_box(stage: &mut Stage, id: ObjectId, settings: &Settings) {
    let (choices, title) = (settings.choices.clone(), settings.caption.title.as_ref());
    stage.spend(id, choices.len());
    let shown = choices.iter().position(|choice| title.is_none_or(|title| choice.title == *title));
    if let (None, Some(first)) = (title, choices.first()) {
        property::set_text(stage, id, &first.title);
    }
    stage.combo_boxes[id] = ComboBox { choices, selected: shown, controller: settings.controller };
}

pub(crate) fn choose(stage: &mut Stage, id: ObjectId, index: Option<usize>) {
    let combo_box = &mut stage.combo_boxes[id];
    let index = index.filter(|&index| index < combo_box.choices.len());
    if std::mem::replace(&mut combo_box.selected, index) == index {
        return;
    }
    let choice = index.map(|index| combo_box.choices[index].clone());
    let has_icons = combo_box.choices.iter().any(|choice| choice.icon.is_some());
    let (controller, count) = (combo_box.controller, combo_box.choices.len());
    let Choice { title, icon } = choice.unwrap_or(Choice { title: Str::default(), icon: None });
    stage.spend(id, count);
    property::set_text(stage, id, &title);
    if has_icons {
        property::set_icon(stage, id, &icon.unwrap_or_default());
    }
    if let Some(index) = index {
        controller::turn_parent(stage, id, controller, index);
    }
}

pub(in crate::stage) fn combo_box_follows_controller(
    stage: &mut Stage,
    id: ObjectId,
    controller: usize,
    page: usize,
) {
    if stage.combo_boxes.get(id).is_some_and(|one| one.controller == Some(controller)) {
        choose(stage, id, Some(page));
    }
}
