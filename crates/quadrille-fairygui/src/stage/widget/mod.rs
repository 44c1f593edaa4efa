//! Widgets: components that find their parts by name. A part that is missing is skipped.

mod button;
mod combo_box;
mod gauge;
mod scroll_bar;

pub(crate) use button::Button;
pub(crate) use combo_box::ComboBox;
pub(crate) use gauge::Gauge;
pub(super) use scroll_bar::ScrollBar;

use super::{ObjectId, Stage};
use crate::format::{self, ButtonMode, DownEffect, Extension, Settings};

/// The children that show the text and the icon of a label, a button or a combo box.
#[derive(Debug)]
pub(super) struct Caption {
    pub(super) title_child: Option<ObjectId>,
    pub(super) icon_child: Option<ObjectId>,
}

impl Stage {
    pub(super) fn add_widget(&mut self, id: ObjectId, extension: &Extension) {
        if let Extension::Label | Extension::Button { .. } | Extension::ComboBox = extension {
            let [title_child, icon_child] =
                ["title", "icon"].map(|name| self.objects.child_named(id, name));
            self.captions.insert(id, Caption { title_child, icon_child });
        }
        match *extension {
            Extension::None | Extension::Label => {}
            Extension::Button { mode, has_sound, down_effect } => {
                self.add_button(id, mode, down_effect);
                if has_sound {
                    self.warn_of_source(id, "its sound is not played".to_owned());
                }
            }
            Extension::ComboBox => {
                self.add_button(id, ButtonMode::Plain, DownEffect::None);
                self.combo_boxes.insert(id, ComboBox::default());
                self.warn_of_source(id, "its list of choices does not pop up".to_owned());
            }
            Extension::ProgressBar(design) | Extension::Slider(design) => {
                self.add_gauge(id, design)
            }
            Extension::ScrollBar { has_fixed_grip } => self.add_scroll_bar(id, has_fixed_grip),
        }
    }

    /// What the design of an instance says. A gauge shows its value even if that is nothing.
    pub(super) fn apply_settings(&mut self, id: ObjectId, settings: Option<&Settings>) {
        let Some(settings) = settings else { return self.show_value(id) };
        self.apply_caption(id, &settings.caption);
        if let Some(color) = settings.color {
            self.set_color(id, color);
        }
        if let Some(size) = settings.font_size {
            self.set_font_size(id, size);
        }
        if let (Some((prompt, is_password)), Some(field)) = (&settings.input, self.field_of(id)) {
            self.restyle(field, |design| {
                design.prompt = prompt.as_ref().unwrap_or(&design.prompt).clone();
                design.is_password = *is_password;
                true
            });
        }
        if let (Some(range), Some(gauge)) = (settings.range, self.gauges.get_mut(id)) {
            gauge.range = range;
            self.show_value(id);
        } else if self.combo_boxes.contains_key(id) {
            self.fill_combo_box(id, settings);
        } else if let Some(button) = self.buttons.get_mut(id) {
            button.tie = settings.controller.map(|controller| (controller, settings.page.clone()));
            self.set_selected(id, settings.is_selected);
        }
        if settings.has_sound {
            self.warn_unsupported(id, "its sound is not played");
        }
    }

    pub(super) fn apply_caption(&mut self, id: ObjectId, caption: &format::Caption) {
        if let Some(button) = self.buttons.get_mut(id) {
            button.selected_title.clone_from(&caption.selected_title);
            button.selected_icon.clone_from(&caption.selected_icon);
        }
        if let Some(title) = &caption.title {
            self.set_text(id, title);
        }
        if let Some(icon) = &caption.icon {
            self.set_icon(id, icon);
        }
    }
}
