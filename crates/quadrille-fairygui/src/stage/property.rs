//! Properties that objects of several kinds have, each in its own way.

use quadrille_draw::{Color, glam::Vec2};

use super::{ObjectId, Stage};
use crate::format::{GearKind, Str};

/// A component with a controller of this name turns it, in place of being desaturated.
const GRAYED_CONTROLLER: &str = "grayed";

impl Stage {
    pub(crate) fn set_visible(&mut self, id: ObjectId, is_visible: bool) {
        if std::mem::replace(&mut self.objects[id].is_visible, is_visible) != is_visible {
            self.content_changed(id);
            self.visibility_changed(id);
        }
    }

    pub(super) fn set_withheld(&mut self, id: ObjectId, is_withheld: bool) {
        if std::mem::replace(&mut self.objects[id].is_withheld, is_withheld) != is_withheld {
            self.visibility_changed(id);
        }
    }

    fn visibility_changed(&mut self, id: ObjectId) {
        self.edit(id);
        self.show_members(id);
        self.member_shown_or_hidden(id);
    }

    /// A group's alpha replaces that of its members.
    pub(crate) fn set_alpha(&mut self, id: ObjectId, alpha: f32) {
        self.edit(id).alpha = alpha;
        self.record_gear(id, GearKind::Look);
        for member in self.members(id) {
            self.react(member, |stage| stage.set_alpha(member, alpha));
        }
    }

    pub(crate) fn set_rotation(&mut self, id: ObjectId, degrees: f32) {
        self.edit(id).rotation = degrees;
        self.record_gear(id, GearKind::Look);
    }

    pub(crate) fn set_scale(&mut self, id: ObjectId, scale: Vec2) {
        if self.objects[id].scale != scale {
            self.edit(id).scale = scale;
            self.content_changed(id);
            self.record_gear(id, GearKind::Size);
        }
    }

    pub(crate) fn set_touchable(&mut self, id: ObjectId, is_touchable: bool) {
        self.edit(id).is_touchable = is_touchable;
        self.record_gear(id, GearKind::Look);
    }

    pub(crate) fn set_grayed(&mut self, id: ObjectId, is_grayed: bool) {
        if self.objects[id].is_grayed == is_grayed {
            return;
        }
        self.edit(id).is_grayed = is_grayed;
        if self.has_disabled_page(id) {
            self.show_button_state(id);
        } else {
            self.turn_named(id, GRAYED_CONTROLLER, is_grayed.into());
        }
        self.record_gear(id, GearKind::Look);
    }

    pub(super) fn has_own_gray_look(&self, id: ObjectId) -> bool {
        self.has_disabled_page(id) || self.controller_named(id, GRAYED_CONTROLLER).is_some()
    }

    /// The text field that shows an object's text: itself, or a title at any depth.
    pub(crate) fn field_of(&self, id: ObjectId) -> Option<ObjectId> {
        std::iter::successors(Some(id), |&id| self.captions.get(id)?.title_child)
            .find(|&id| self.fields.contains_key(id))
    }

    /// With its markup. None for an object that cannot have text.
    pub(crate) fn text(&self, id: ObjectId) -> Option<Str> {
        match (self.buttons.get(id), self.captions.get(id)) {
            (Some(button), _) => Some(button.title.clone()),
            (_, Some(caption)) => {
                Some(caption.title_child.and_then(|child| self.text(child)).unwrap_or_default())
            }
            _ => self.fields.get(id).map(|field| field.design.text.clone()),
        }
    }

    pub(crate) fn set_text(&mut self, id: ObjectId, text: &Str) {
        if let Some(button) = self.buttons.get_mut(id) {
            button.title = text.clone();
            self.show_button_title(id);
        } else if let Some(child) = self.captions.get(id).and_then(|caption| caption.title_child) {
            self.set_text(child, text);
        } else if self.fields.contains_key(id) {
            self.restyle(id, |design| std::mem::replace(&mut design.text, text.clone()) != *text);
        }
        self.record_gear(id, GearKind::Text);
    }

    /// None for an object that cannot have an icon.
    pub(crate) fn icon(&self, id: ObjectId) -> Option<Str> {
        match (self.buttons.get(id), self.captions.get(id)) {
            (Some(button), _) => Some(button.icon.clone()),
            (_, Some(caption)) => {
                Some(caption.icon_child.and_then(|child| self.icon(child)).unwrap_or_default())
            }
            _ => self.loaders.get(id).map(|loader| loader.design.url.clone()),
        }
    }

    pub(crate) fn set_icon(&mut self, id: ObjectId, url: &Str) {
        if let Some(button) = self.buttons.get_mut(id) {
            button.icon = url.clone();
            self.show_button_icon(id);
        } else if let Some(child) = self.captions.get(id).and_then(|caption| caption.icon_child) {
            self.set_icon(child, url);
        } else if self.loaders.contains_key(id) {
            self.set_url(id, url);
        }
        self.record_gear(id, GearKind::Icon);
    }

    /// A picture's tint, a graph's fill, or the colour of a text or a title.
    pub(crate) fn color(&self, id: ObjectId) -> Option<Color> {
        let tint = self.pictures.get(id).map(|picture| picture.settings.color);
        let fill = || self.graphs.get(id).map(|graph| graph.fill);
        tint.or_else(fill).or_else(|| Some(self.fields[self.field_of(id)?].design.color))
    }

    pub(crate) fn set_color(&mut self, id: ObjectId, color: Color) {
        if self.color(id).is_none_or(|old| old == color) {
            return;
        }
        if let Some(picture) = self.pictures.get_mut(id) {
            picture.settings.color = color;
        } else if let Some(graph) = self.graphs.get_mut(id) {
            graph.fill = color;
        } else if let Some(field) = self.fields.get_mut(id) {
            field.design.color = color;
        } else if let Some(child) = self.captions.get(id).and_then(|caption| caption.title_child) {
            self.set_color(child, color);
        }
        self.repaint(id);
        self.record_gear(id, GearKind::Color);
    }

    pub(super) fn set_outline_color(&mut self, id: ObjectId, color: Color) {
        if self.fields.contains_key(id) {
            self.restyle(id, |design| {
                design
                    .outline
                    .as_mut()
                    .is_some_and(|(old, _)| std::mem::replace(old, color) != color)
            });
        }
    }

    pub(super) fn set_font_size(&mut self, id: ObjectId, size: f32) {
        if let Some(field) = self.field_of(id) {
            self.restyle(field, |design| std::mem::replace(&mut design.size, size) != size);
            self.record_gear(field, GearKind::FontSize);
        }
    }
}
