//! Buttons: plain, check and radio. Their look is a page of their controller `button`.

use quadrille_draw::{Color, glam::Vec2};
use quadrille_ui::{State, When, Widget};

use crate::{
    Event,
    format::{ButtonMode, DownEffect, Str},
    stage::{ObjectId, Stage},
};

#[derive(Debug)]
pub(crate) struct Button {
    pub(crate) mode: ButtonMode,
    down_effect: DownEffect,
    controller: Option<usize>,
    pub(in crate::stage) title: Str,
    pub(in crate::stage) icon: Str,
    pub(super) selected_title: Option<Str>,
    pub(super) selected_icon: Option<Str>,
    /// A controller of the parent, and the id of the page that the button stands for.
    pub(super) tie: Option<(usize, Str)>,
    pub(in crate::stage) is_selected: bool,
    /// A list selects its items itself.
    pub(in crate::stage) switches_on_click: bool,
    is_hovered: bool,
    is_pressed: bool,
    is_scaled: bool,
}

impl Stage {
    pub(super) fn add_button(&mut self, id: ObjectId, mode: ButtonMode, down_effect: DownEffect) {
        let button = Button {
            mode,
            down_effect,
            controller: self.controller_named(id, "button"),
            title: self.text(id).unwrap_or_default(),
            icon: self.icon(id).unwrap_or_default(),
            selected_title: None,
            selected_icon: None,
            tie: None,
            is_selected: false,
            switches_on_click: true,
            is_hovered: false,
            is_pressed: false,
            is_scaled: false,
        };
        self.buttons.insert(id, button);
        self.listen(id, Widget::button());
        if let DownEffect::Scale(_) = down_effect {
            self.edit(id).pivot = Vec2::splat(0.5);
        }
        if mode == ButtonMode::Plain {
            self.show_button_state(id);
        }
    }

    fn button_page(&self, id: ObjectId, name: &str) -> Option<usize> {
        self.controller(id, self.buttons.get(id)?.controller?)?.design.index_of_name(name)
    }

    pub(in crate::stage) fn has_disabled_page(&self, id: ObjectId) -> bool {
        self.button_page(id, "disabled").is_some()
    }

    pub(in crate::stage) fn show_button_state(&mut self, id: ObjectId) {
        let button = &self.buttons[id];
        let is_disabled = self.objects[id].is_grayed && self.has_disabled_page(id);
        let is_held = button.is_pressed && button.mode == ButtonMode::Plain;
        let is_over = button.is_hovered && !is_held && self.button_page(id, "over").is_some();
        let is_down = button.is_selected || is_held;
        let name = match (is_disabled, is_down, is_over) {
            (true, true, _) => "selectedDisabled",
            (true, false, _) => "disabled",
            (false, true, true) => "selectedOver",
            (false, true, false) => "down",
            (false, false, true) => "over",
            (false, false, false) => "up",
        };
        let (controller, effect) = (button.controller, button.down_effect);
        if let Some(controller) = controller {
            self.turn(id, controller, self.button_page(id, name).unwrap_or(0));
        }
        match effect {
            DownEffect::Darken(level) => {
                let level = if is_down { (level * 255.0).round() as u8 } else { 255 };
                for child in self.objects[id].children.clone() {
                    if !self.fields.contains_key(child) {
                        self.set_color(child, Color::rgba(level, level, level, 255));
                    }
                }
            }
            DownEffect::Scale(factor) if factor != 0.0 && self.buttons[id].is_scaled != is_down => {
                self.buttons[id].is_scaled = is_down;
                let scale = self.objects[id].scale;
                self.set_scale(id, if is_down { scale * factor } else { scale / factor });
            }
            _ => {}
        }
    }

    pub(in crate::stage) fn show_button_title(&mut self, id: ObjectId) {
        let button = &self.buttons[id];
        let title = button.selected_title.as_ref().filter(|_| button.is_selected);
        if let Some(child) = self.captions[id].title_child {
            self.set_text(child, &title.unwrap_or(&button.title).clone());
        }
    }

    pub(in crate::stage) fn show_button_icon(&mut self, id: ObjectId) {
        let button = &self.buttons[id];
        let icon = button.selected_icon.as_ref().filter(|_| button.is_selected);
        if let Some(child) = self.captions[id].icon_child {
            self.set_icon(child, &icon.unwrap_or(&button.icon).clone());
        }
    }

    /// Does nothing to what is not a check or a radio button.
    pub(crate) fn set_selected(&mut self, id: ObjectId, is_selected: bool) {
        let changes =
            |button: &Button| button.mode != ButtonMode::Plain && button.is_selected != is_selected;
        if !self.buttons.get(id).is_some_and(changes) {
            return;
        }
        self.react(id, |stage| {
            stage.buttons[id].is_selected = is_selected;
            stage.show_button_state(id);
            if stage.buttons[id].selected_title.is_some() {
                stage.show_button_title(id);
            }
            if stage.buttons[id].selected_icon.is_some() {
                stage.show_button_icon(id);
            }
            stage.turn_tied_controller(id);
        });
    }

    fn turn_tied_controller(&mut self, id: ObjectId) -> Option<()> {
        let (parent, button) = (self.objects.holder(id)?, &self.buttons[id]);
        let (index, page) = button.tie.clone().filter(|_| !self.containers[parent].is_building)?;
        let controller = self.controller(parent, index)?;
        if button.is_selected {
            let raises = controller.design.raises_selected;
            self.turn_to_id(parent, index, &page);
            if raises {
                self.raise_over_peers(parent, id, index);
            }
        } else if button.mode == ButtonMode::Check && controller.page_id() == Some(&page) {
            self.turn(parent, index, usize::from(controller.page == 0));
        }
        Some(())
    }

    /// Puts a tab over the others that are tied to its controller.
    fn raise_over_peers(&mut self, parent: ObjectId, id: ObjectId, controller: usize) {
        let is_peer = |&other: &ObjectId| {
            let tie = self.buttons.get(other).and_then(|button| button.tie.as_ref());
            tie.is_some_and(|(index, _)| *index == controller)
        };
        let children = &self.objects[parent].children;
        if let (Some(top), count) = (children.iter().rposition(is_peer), children.len()) {
            self.spend(id, count);
            self.reorder(id, top);
        }
    }

    pub(in crate::stage) fn button_follows_controller(&mut self, id: ObjectId, controller: usize) {
        if let Some((index, page)) = self.buttons.get(id).and_then(|button| button.tie.as_ref())
            && *index == controller
            && let Some(tied) =
                self.objects.holder(id).and_then(|parent| self.controller(parent, controller))
        {
            self.set_selected(id, tied.page_id() == Some(page));
        }
    }

    /// The focus looks as hovering does.
    pub(in crate::stage) fn set_button_state(&mut self, id: ObjectId, state: State) {
        let Some(button) = self.buttons.get_mut(id) else { return };
        let (is_hovered, is_pressed) =
            (state.is(When::Hovered) || state.is(When::Focused), state.is(When::Pressed));
        let hover_changes = std::mem::replace(&mut button.is_hovered, is_hovered) != is_hovered;
        let press_changes = std::mem::replace(&mut button.is_pressed, is_pressed) != is_pressed;
        if press_changes && button.mode == ButtonMode::Plain
            || hover_changes && self.button_page(id, "over").is_some()
        {
            self.show_button_state(id);
        }
    }

    pub(in crate::stage) fn click_button(&mut self, id: ObjectId) {
        let button = &self.buttons[id];
        let selected = button.mode == ButtonMode::Radio || !button.is_selected;
        if button.mode == ButtonMode::Plain {
            if let (Some(parent), Some((index, page))) =
                (self.objects.holder(id), button.tie.clone())
            {
                self.turn_to_id(parent, index, &page);
            }
        } else if button.switches_on_click && selected != button.is_selected {
            self.set_selected(id, selected);
            self.router.report(Event::Toggled { button: id, selected });
        }
        self.router.report(Event::Clicked(id));
    }
}
