//! Combo boxes: buttons that show one of some choices, and pop up a list of all.

use crate::{
    Event, Overlay,
    format::{Choice, ListItem, Phrase, Settings, Str},
    overlay::{OverlayKind, Place},
    stage::{
        ChildKind, ObjectId, Stage, construct, controller, list, object, overlay, overlay::menu,
        property, widget::button,
    },
};

const USUAL_ROWS: usize = 10;

#[derive(Debug)]
pub(crate) struct ComboBox {
    pub(crate) choices: Vec<Choice>,
    pub(crate) selected: Option<usize>,
    /// The parent's controller whose page is the choice.
    controller: Option<usize>,
    rows: usize,
    pops_upwards: Option<bool>,
    drop_down: Str,
    /// The instance of `drop_down`, which is made when the combo box first opens.
    popup: Option<ObjectId>,
}

pub(super) fn add_combo_box(stage: &mut Stage, id: ObjectId, drop_down: &Str) {
    let combo_box = ComboBox {
        choices: Vec::new(),
        selected: None,
        controller: None,
        rows: USUAL_ROWS,
        pops_upwards: None,
        drop_down: drop_down.clone(),
        popup: None,
    };
    stage.combo_boxes.insert(id, combo_box);
}

pub(in crate::stage) fn forget(stage: &mut Stage, id: ObjectId) {
    if let Some(popup) = stage
        .combo_boxes
        .remove(id)
        .and_then(|gone| gone.popup)
        .filter(|&popup| stage.objects.get(popup).is_some())
    {
        object::discard(stage, popup);
    }
}

pub(super) fn fill_combo_box(stage: &mut Stage, id: ObjectId, settings: &Settings) {
    let choices = settings.choices.clone();
    let title = settings.caption.title.as_ref();
    stage.spend(id, choices.len());
    let shown =
        choices.iter().position(|choice| title.is_none_or(|title| choice.title.text == title.text));
    if let (None, Some(first)) = (title, choices.first()) {
        property::set_text(stage, id, &first.title);
    }
    let combo_box = &mut stage.combo_boxes[id];
    combo_box.choices = choices;
    combo_box.selected = shown;
    combo_box.controller = settings.controller;
    combo_box.pops_upwards = settings.pops_upwards;
    combo_box.rows =
        usize::try_from(settings.rows).ok().filter(|&rows| rows > 0).unwrap_or(USUAL_ROWS);
}

pub(crate) fn set_choices(
    stage: &mut Stage,
    id: ObjectId,
    choices: Vec<Choice>,
    selected: Option<usize>,
) {
    if let Some(popup) = stage.combo_boxes[id].popup {
        overlay::close(stage, popup);
    }
    stage.combo_boxes[id].choices = choices;
    show_choice(stage, id, selected);
}

pub(crate) fn choose(stage: &mut Stage, id: ObjectId, index: Option<usize>) {
    let combo_box = &stage.combo_boxes[id];
    if combo_box.selected != index.filter(|&index| index < combo_box.choices.len()) {
        show_choice(stage, id, index);
    }
}

fn show_choice(stage: &mut Stage, id: ObjectId, index: Option<usize>) {
    let combo_box = &mut stage.combo_boxes[id];
    let index = index.filter(|&index| index < combo_box.choices.len());
    combo_box.selected = index;
    let Choice { title, icon, .. } =
        index.map(|index| combo_box.choices[index].clone()).unwrap_or_default();
    let has_icons = combo_box.choices.iter().any(|choice| choice.icon.is_some());
    let controller = combo_box.controller;
    let count = combo_box.choices.len();
    stage.spend(id, count);
    set_title(stage, id, &title);
    if has_icons {
        property::set_icon(stage, id, &icon.unwrap_or_default());
    }
    if let Some(index) = index {
        controller::turn_parent(stage, id, controller, index);
    }
}

fn set_title(stage: &mut Stage, id: ObjectId, title: &Phrase) {
    property::set_text(stage, id, &property::as_markup(stage, id, title));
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

pub(in crate::stage) fn is_open(stage: &Stage, id: ObjectId) -> bool {
    stage
        .combo_boxes
        .get(id)
        .and_then(|one| one.popup)
        .is_some_and(|popup| overlay::is_open(stage, popup))
}

/// Opens or closes a combo box's list of choices. Does nothing to any other object.
pub(in crate::stage) fn toggle_choices(stage: &mut Stage, id: ObjectId) -> Option<()> {
    let ComboBox { choices, selected, rows, pops_upwards, drop_down, popup, .. } =
        stage.combo_boxes.get(id)?;
    let choices = choices.clone();
    let selected = *selected;
    let rows = *rows;
    let place = Place::By(id, *pops_upwards);
    let url = Some(drop_down.clone()).filter(|url| !url.is_empty())?;
    let popup = popup.filter(|&popup| stage.objects.get(popup).is_some());
    let popup = popup.or_else(|| {
        let asset = construct::component_at(stage, &url, id)?;
        let popup = construct::instantiate(stage, &asset, None, ChildKind::Added)
            .map_err(|error| stage.fail(error))
            .ok()?;
        property::set_hidden_internally(stage, popup, true);
        Some(popup)
    })?;
    stage.combo_boxes[id].popup = Some(popup);
    let list = menu::list_in(stage, popup)?;
    let entry =
        construct::component_at(stage, &stage.lists[list].design.default_item.clone(), list)?;
    list::clear_items(stage, list);
    for Choice { title, value, icon } in choices {
        let item =
            list::add_item(stage, list, &entry, &ListItem { name: value, ..ListItem::default() })
                .map_err(|error| stage.fail(error))
                .ok()?;
        set_title(stage, item, &title);
        if let Some(icon) = icon {
            property::set_icon(stage, item, &icon);
        }
    }
    menu::fit_to_items(stage, popup, rows, Some(stage.objects[id].size.x));
    overlay::toggle(stage, popup, Overlay::of(OverlayKind::Popup(place)));
    if let Some(&chosen) = selected
        .and_then(|index| stage.objects[list].children.get(index))
        .filter(|_| is_open(stage, id))
    {
        _ = stage.router.widgets.set_focus(&stage.scene, stage.objects[chosen].node);
    }
    button::show_button_state(stage, id);
    Some(())
}

/// The combo box that a pop-up belongs to.
pub(in crate::stage) fn owner_of(stage: &Stage, popup: ObjectId) -> Option<ObjectId> {
    stage.combo_boxes.iter().find(|(_, combo_box)| combo_box.popup == Some(popup)).map(|(id, _)| id)
}

pub(in crate::stage) fn click_choice(
    stage: &mut Stage,
    list: ObjectId,
    item: ObjectId,
) -> Option<()> {
    let popup = stage.objects[list].parent.filter(|&popup| overlay::is_open(stage, popup))?;
    let combo_box = owner_of(stage, popup)?;
    let index = list::index_of(stage, list, item)?;
    overlay::close(stage, popup);
    show_choice(stage, combo_box, Some(index));
    stage.router.report(Event::Chosen { combo_box, index });
    Some(())
}
