//! Buttons: plain, check and radio. Their look is a page of their controller `button`.

use quadrille_draw::{Color, glam::Vec2};
use quadrille_ui::{State, When};

use crate::{
    Event,
    format::{ButtonMode, Caption, DownEffect, Phrase, Settings, Str},
    stage::{ObjectId, Stage, controller, input::interaction, object, property, widget::combo_box},
};

#[derive(Debug)]
pub(crate) struct Button {
    pub(crate) mode: ButtonMode,
    down_effect: DownEffect,
    controller: Option<usize>,
    pub(in crate::stage) title: Phrase,
    pub(in crate::stage) icon: Str,
    selected_title: Option<Phrase>,
    selected_icon: Option<Str>,
    /// A controller of the parent, and the id of the page that the button stands for.
    tie: Option<(usize, Str)>,
    is_selected: bool,
    switches_on_click: bool,
    is_hovered: bool,
    is_pressed: bool,
    is_scaled: bool,
}

pub(super) fn add_button(
    stage: &mut Stage,
    id: ObjectId,
    mode: ButtonMode,
    down_effect: DownEffect,
) {
    let button = Button {
        mode,
        down_effect,
        controller: controller::controller_named(stage, id, "button"),
        title: property::text(stage, id).unwrap_or_default(),
        icon: property::icon(stage, id).unwrap_or_default(),
        selected_title: None,
        selected_icon: None,
        tie: None,
        is_selected: false,
        switches_on_click: true,
        is_hovered: false,
        is_pressed: false,
        is_scaled: false,
    };
    stage.buttons.insert(id, button);
    interaction::refresh(stage, id);
    if let DownEffect::Scale(_) = down_effect {
        stage.edit(id).pivot = Vec2::splat(0.5);
    }
    if mode == ButtonMode::Plain {
        show_button_state(stage, id);
    }
}

fn button_page(stage: &Stage, id: ObjectId, name: &str) -> Option<usize> {
    controller::controller(stage, id, stage.buttons.get(id)?.controller?)?
        .design
        .index_of_name(name)
}

pub(in crate::stage) fn has_disabled_page(stage: &Stage, id: ObjectId) -> bool {
    button_page(stage, id, "disabled").is_some()
}

pub(in crate::stage) fn show_button_state(stage: &mut Stage, id: ObjectId) {
    let button = &stage.buttons[id];
    let is_disabled = stage.objects[id].is_grayed && has_disabled_page(stage, id);
    let is_held =
        button.is_pressed && button.mode == ButtonMode::Plain || combo_box::is_open(stage, id);
    let is_over = button.is_hovered && !is_held && button_page(stage, id, "over").is_some();
    let is_down = button.is_selected || is_held;
    let name = match (is_disabled, is_down, is_over) {
        (true, true, _) => "selectedDisabled",
        (true, false, _) => "disabled",
        (false, true, true) => "selectedOver",
        (false, true, false) => "down",
        (false, false, true) => "over",
        (false, false, false) => "up",
    };
    let controller = button.controller;
    let effect = button.down_effect;
    if let Some(controller) = controller {
        controller::turn(stage, id, controller, button_page(stage, id, name).unwrap_or(0));
    }
    match effect {
        DownEffect::Darken(level) => {
            let level = if is_down { (level * 255.0).round() as u8 } else { 255 };
            for child in stage.objects[id].children.clone() {
                if !stage.fields.contains_key(child) {
                    property::set_color(stage, child, Color::rgba(level, level, level, 255));
                }
            }
        }
        DownEffect::Scale(factor) if factor != 0.0 && stage.buttons[id].is_scaled != is_down => {
            stage.buttons[id].is_scaled = is_down;
            let scale = stage.objects[id].scale;
            property::set_scale(stage, id, if is_down { scale * factor } else { scale / factor });
        }
        _ => {}
    }
}

/// Sets the title and the icon that a button shows while it is not selected. None leaves one as it
/// is.
pub(in crate::stage) fn set_caption(
    stage: &mut Stage,
    id: ObjectId,
    title: Option<&Phrase>,
    icon: Option<&Str>,
) {
    let button = &mut stage.buttons[id];
    button.title = title.unwrap_or(&button.title).clone();
    button.icon = icon.unwrap_or(&button.icon).clone();
    if title.is_some() {
        show_button_title(stage, id);
    }
    if icon.is_some() {
        show_button_icon(stage, id);
    }
}

pub(super) fn set_selected_caption(stage: &mut Stage, id: ObjectId, caption: &Caption) {
    if let Some(button) = stage.buttons.get_mut(id) {
        button.selected_title.clone_from(&caption.selected_title);
        button.selected_icon.clone_from(&caption.selected_icon);
    }
}

pub(super) fn apply_settings(stage: &mut Stage, id: ObjectId, settings: &Settings) {
    if let Some(button) = stage.buttons.get_mut(id) {
        button.tie = settings.controller.map(|controller| (controller, settings.page.clone()));
        set_selected(stage, id, settings.is_selected);
    }
}

/// Stops a button from toggling itself on a click, because its list selects it.
pub(in crate::stage) fn leave_switching_to_list(stage: &mut Stage, id: ObjectId) {
    if let Some(button) = stage.buttons.get_mut(id) {
        button.switches_on_click = false;
    }
}

fn show_button_title(stage: &mut Stage, id: ObjectId) {
    let button = &stage.buttons[id];
    let title = button.selected_title.as_ref().filter(|_| button.is_selected);
    if let Some(child) = stage.captions[id].title_child {
        property::set_text(stage, child, &title.unwrap_or(&button.title).clone());
    }
}

fn show_button_icon(stage: &mut Stage, id: ObjectId) {
    let button = &stage.buttons[id];
    let icon = button.selected_icon.as_ref().filter(|_| button.is_selected);
    if let Some(child) = stage.captions[id].icon_child {
        property::set_icon(stage, child, &icon.unwrap_or(&button.icon).clone());
    }
}

pub(crate) fn is_selected(stage: &Stage, id: ObjectId) -> bool {
    stage.buttons.get(id).is_some_and(|button| button.is_selected)
}

/// Checks or unchecks a check or a radio button. Does nothing to any other object.
pub(crate) fn set_selected(stage: &mut Stage, id: ObjectId, is_selected: bool) {
    let changes =
        |button: &Button| button.mode != ButtonMode::Plain && button.is_selected != is_selected;
    if !stage.buttons.get(id).is_some_and(changes) {
        return;
    }
    stage.react(id, |stage| {
        stage.buttons[id].is_selected = is_selected;
        show_button_state(stage, id);
        if stage.buttons[id].selected_title.is_some() {
            show_button_title(stage, id);
        }
        if stage.buttons[id].selected_icon.is_some() {
            show_button_icon(stage, id);
        }
        turn_tied_controller(stage, id);
    });
}

fn turn_tied_controller(stage: &mut Stage, id: ObjectId) -> Option<()> {
    let parent = stage.objects.holder(id)?;
    let button = &stage.buttons[id];
    let (index, page) = button.tie.clone().filter(|_| !controller::is_building(stage, parent))?;
    let controller = controller::controller(stage, parent, index)?;
    if button.is_selected {
        let raises = controller.design.raises_selected;
        controller::turn_to_id(stage, parent, index, &page);
        if raises {
            raise_over_peers(stage, parent, id, index);
        }
    } else if button.mode == ButtonMode::Check && controller.page_id() == Some(&page) {
        controller::turn(stage, parent, index, usize::from(controller.page == 0));
    }
    Some(())
}

/// Puts a tab over the others that are tied to its controller.
fn raise_over_peers(stage: &mut Stage, parent: ObjectId, id: ObjectId, controller: usize) {
    let is_peer = |&other: &ObjectId| {
        let tie = stage.buttons.get(other).and_then(|button| button.tie.as_ref());
        tie.is_some_and(|(index, _)| *index == controller)
    };
    let children = &stage.objects[parent].children;
    if let Some(top) = children.iter().rposition(is_peer) {
        stage.spend(id, children.len());
        object::reorder(stage, id, top);
    }
}

pub(in crate::stage) fn button_follows_controller(
    stage: &mut Stage,
    id: ObjectId,
    controller: usize,
) {
    if let Some((index, page)) = stage.buttons.get(id).and_then(|button| button.tie.as_ref())
        && *index == controller
        && let Some(tied) = stage
            .objects
            .holder(id)
            .and_then(|parent| controller::controller(stage, parent, controller))
    {
        set_selected(stage, id, tied.page_id() == Some(page));
    }
}

/// Shows whether a button is hovered or pressed. A focused button looks hovered.
pub(in crate::stage) fn set_button_state(stage: &mut Stage, id: ObjectId, state: State) {
    let Some(button) = stage.buttons.get_mut(id) else { return };
    let is_hovered = state.is(When::Hovered) || state.is(When::Focused);
    let is_pressed = state.is(When::Pressed);
    let hover_changes = std::mem::replace(&mut button.is_hovered, is_hovered) != is_hovered;
    let press_changes = std::mem::replace(&mut button.is_pressed, is_pressed) != is_pressed;
    if press_changes && button.mode == ButtonMode::Plain
        || hover_changes && button_page(stage, id, "over").is_some()
    {
        show_button_state(stage, id);
    }
}

pub(in crate::stage) fn click_button(stage: &mut Stage, id: ObjectId) {
    let button = &stage.buttons[id];
    let selected = button.mode == ButtonMode::Radio || !button.is_selected;
    if button.mode == ButtonMode::Plain {
        if let (Some(parent), Some((index, page))) = (stage.objects.holder(id), button.tie.clone())
        {
            controller::turn_to_id(stage, parent, index, &page);
        }
    } else if button.switches_on_click && selected != button.is_selected {
        set_selected(stage, id, selected);
        stage.router.report(Event::Toggled { button: id, selected });
    }
    stage.router.report(Event::Clicked(id));
}
