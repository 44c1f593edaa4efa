//! Widgets: components that find their parts by name. A part that is missing is skipped.

pub(crate) mod button;
pub(crate) mod combo_box;
pub(crate) mod gauge;
pub(super) mod scroll_bar;

pub(crate) use button::Button;
pub(crate) use combo_box::ComboBox;
pub(crate) use gauge::Gauge;
pub(super) use scroll_bar::ScrollBar;

use super::{ObjectId, Stage, property, sound, text};
use crate::format::{self, ButtonMode, DownEffect, Extension, Settings};

/// The children that show the text and the icon of a label, a button or a combo box.
#[derive(Debug)]
pub(super) struct Caption {
    pub(super) title_child: Option<ObjectId>,
    pub(super) icon_child: Option<ObjectId>,
}

pub(super) fn add_widget(stage: &mut Stage, id: ObjectId, extension: &Extension) {
    if let Extension::Label | Extension::Button { .. } | Extension::ComboBox { .. } = extension {
        let [title_child, icon_child] =
            ["title", "icon"].map(|name| stage.objects.child_named(id, name));
        stage.captions.insert(id, Caption { title_child, icon_child });
    }
    match *extension {
        Extension::None | Extension::Label => {}
        Extension::Button { mode, ref sound, down_effect } => {
            button::add_button(stage, id, mode, down_effect);
            sound::set_click_sound(stage, id, sound);
        }
        Extension::ComboBox { ref drop_down } => {
            button::add_button(stage, id, ButtonMode::Plain, DownEffect::None);
            combo_box::add_combo_box(stage, id, drop_down);
        }
        Extension::ProgressBar(design) | Extension::Slider(design) => {
            gauge::add_gauge(stage, id, design)
        }
        Extension::ScrollBar { has_fixed_grip } => {
            scroll_bar::add_scroll_bar(stage, id, has_fixed_grip)
        }
    }
}

/// Applies an instance's own settings to its widget. A gauge without settings still shows its
/// default value.
pub(super) fn apply_settings(stage: &mut Stage, id: ObjectId, settings: Option<&Settings>) {
    let Some(settings) = settings else { return gauge::show_value(stage, id) };
    apply_caption(stage, id, &settings.caption);
    if let Some(color) = settings.color {
        property::set_color(stage, id, color);
    }
    if let Some(size) = settings.font_size {
        property::set_font_size(stage, id, size);
    }
    if let (Some(input), Some(field)) = (&settings.input, property::field_of(stage, id)) {
        text::override_input(stage, field, input);
    }
    if let Some(range) = settings.range.filter(|_| stage.gauges.contains_key(id)) {
        gauge::set_range(stage, id, range);
    } else if stage.combo_boxes.contains_key(id) {
        combo_box::fill_combo_box(stage, id, settings);
    } else {
        button::apply_settings(stage, id, settings);
    }
    sound::apply_settings(stage, id, settings);
}

pub(super) fn apply_caption(stage: &mut Stage, id: ObjectId, caption: &format::Caption) {
    button::set_selected_caption(stage, id, caption);
    if let Some(title) = &caption.title {
        property::set_text(stage, id, title);
    }
    if let Some(icon) = &caption.icon {
        property::set_icon(stage, id, icon);
    }
}
