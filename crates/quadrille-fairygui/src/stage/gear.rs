//! Gears: they set a child's properties from the page of a controller, and remember changes.

use quadrille_draw::{Color, glam::Vec2};

use super::{ObjectId, Pivot, Stage};
use crate::format::{Gear, GearKind, GearValue, Str};

impl Stage {
    pub(super) fn add_gears(&mut self, id: ObjectId, gears: &[Gear]) {
        for gear in gears {
            if self.spend(id, gear.values.len() + 1) {
                let default = gear.default.clone().or_else(|| self.current_value(id, gear));
                self.objects[id].gears.push(Gear { default, ..gear.clone() });
            }
        }
        if gears.iter().any(|gear| gear.is_tweened) {
            self.warn_unsupported(id, "its gears change at once, without their tween");
        }
    }

    fn gear_index(&self, id: ObjectId, kind: GearKind) -> Option<usize> {
        self.objects[id].gears.iter().position(|gear| gear.kind == kind)
    }

    fn gear(&self, id: ObjectId, kind: GearKind) -> Option<&Gear> {
        self.gear_index(id, kind).map(|index| &self.objects[id].gears[index])
    }

    fn page_of(&self, id: ObjectId, gear: &Gear) -> Option<&Str> {
        self.controller(self.objects.holder(id)?, gear.controller)?.page_id()
    }

    fn value_on_page<'a>(&self, id: ObjectId, gear: &'a Gear) -> Option<&'a GearValue> {
        let page = self.page_of(id, gear)?;
        gear.values.iter().find(|(other, _)| other == page).map(|(_, value)| value)
    }

    /// What a gear's positions are multiples of.
    fn position_unit(&self, id: ObjectId, gear: &Gear) -> Vec2 {
        let parent = self.objects.holder(id).filter(|_| gear.is_percent);
        parent.map_or(Vec2::ONE, |parent| self.objects[parent].size)
    }

    fn current_value(&self, id: ObjectId, gear: &Gear) -> Option<GearValue> {
        let object = &self.objects[id];
        Some(match gear.kind {
            GearKind::Display | GearKind::SecondDisplay => return None,
            GearKind::Position => {
                GearValue::Position(object.position / self.position_unit(id, gear))
            }
            GearKind::Size => GearValue::Size { size: object.size, scale: object.scale },
            GearKind::Look => GearValue::Look {
                alpha: object.alpha,
                rotation: object.rotation,
                is_grayed: object.is_grayed,
                is_touchable: object.is_touchable,
            },
            GearKind::Color => {
                let outline = self.fields.get(id).and_then(|field| field.design.outline);
                let outline = outline.map_or(Color::TRANSPARENT, |(color, _)| color);
                GearValue::Color { color: self.color(id)?, outline }
            }
            GearKind::Animation => {
                let settings = self.pictures.get(id)?.settings;
                GearValue::Animation { is_playing: settings.is_playing, frame: settings.frame }
            }
            GearKind::Text => GearValue::Text(self.text(id)?),
            GearKind::Icon => GearValue::Icon(self.icon(id)?),
            GearKind::FontSize => GearValue::FontSize(self.fields[self.field_of(id)?].design.size),
        })
    }

    /// Applies an object's gears that follow one of its parent's controllers.
    pub(super) fn apply_gears(&mut self, id: ObjectId, controller: usize) {
        for index in 0..self.objects[id].gears.len() {
            let gear = &self.objects[id].gears[index];
            if gear.controller != controller || !self.spend(id, gear.values.len() + 1) {
                continue;
            }
            let gear = &self.objects[id].gears[index];
            if matches!(gear.kind, GearKind::Display | GearKind::SecondDisplay) {
                self.set_withheld(id, !self.passes_display_gears(id));
            } else if let Some(value) = self.value_on_page(id, gear).or(gear.default.as_ref()) {
                let (value, unit) = (value.clone(), self.position_unit(id, gear));
                let was_applying = std::mem::replace(&mut self.objects[id].is_applying_gear, true);
                self.apply_value(id, value, unit, controller);
                self.objects[id].is_applying_gear = was_applying;
            }
        }
    }

    fn passes_display_gears(&self, id: ObjectId) -> bool {
        let passes = |gear: &Gear| gear.values.is_empty() || self.value_on_page(id, gear).is_some();
        let first = self.gear(id, GearKind::Display).is_none_or(passes);
        match self.gear(id, GearKind::SecondDisplay) {
            Some(second) if second.is_either => first || passes(second),
            second => first && second.is_none_or(passes),
        }
    }

    fn apply_value(&mut self, id: ObjectId, value: GearValue, unit: Vec2, controller: usize) {
        match value {
            GearValue::Shown => {}
            GearValue::Position(position) => self.place(id, position * unit),
            GearValue::Size { size, scale } => {
                let position_gear = self.gear(id, GearKind::Position);
                let is_placed = position_gear.is_some_and(|gear| gear.controller == controller);
                self.resize(id, size, if is_placed { Pivot::Ignored } else { Pivot::Kept });
                self.set_scale(id, scale);
            }
            GearValue::Look { alpha, rotation, is_grayed, is_touchable } => {
                self.set_alpha(id, alpha);
                self.set_rotation(id, rotation);
                self.set_grayed(id, is_grayed);
                self.set_touchable(id, is_touchable);
            }
            GearValue::Color { color, outline } => {
                self.set_color(id, color);
                if outline.a > 0 {
                    self.set_outline_color(id, outline);
                }
            }
            GearValue::Animation { is_playing, frame } => {
                self.set_playback(id, Some(is_playing), Some(frame));
            }
            GearValue::Text(text) => self.set_text(id, &text),
            GearValue::Icon(url) => self.set_icon(id, &url),
            GearValue::FontSize(size) => self.set_font_size(id, size),
        }
    }

    /// Makes a property that has just been set the value for the current page.
    pub(super) fn record_gear(&mut self, id: ObjectId, kind: GearKind) {
        let object = &self.objects[id];
        if !object.is_under_construction && !object.is_applying_gear {
            self.store_current_value(id, kind);
        }
    }

    fn store_current_value(&mut self, id: ObjectId, kind: GearKind) -> Option<()> {
        let index = self.gear_index(id, kind)?;
        let gear = &self.objects[id].gears[index];
        let (page, value) = (self.page_of(id, gear)?.clone(), self.current_value(id, gear)?);
        self.spend(id, gear.values.len());
        let values = &mut self.objects[id].gears[index].values;
        match values.iter_mut().find(|(other, _)| *other == page) {
            Some((_, stored)) => *stored = value,
            None => values.push((page, value)),
        }
        Some(())
    }

    /// Adds what a relation did to the position or the size of every page.
    pub(super) fn shift_gear(&mut self, id: ObjectId, kind: GearKind, change: Vec2) {
        let Some(index) = self.gear_index(id, kind) else { return };
        let gear = &mut self.objects[id].gears[index];
        if change == Vec2::ZERO || gear.is_percent {
            return;
        }
        for value in gear.values.iter_mut().map(|(_, value)| value).chain(&mut gear.default) {
            if let GearValue::Position(pair) | GearValue::Size { size: pair, .. } = value {
                *pair += change;
            }
        }
        self.store_current_value(id, kind);
    }
}
