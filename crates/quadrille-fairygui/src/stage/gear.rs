//! Gears: they set a child's properties from the page of a controller, and remember changes.

use quadrille_draw::{
    Color,
    glam::{Vec2, Vec4},
};

use super::{
    ObjectId, Pivot, Stage, controller, numbers,
    numbers::pair,
    picture, property, skeleton, tween,
    tween::{Cause, Tween},
};
use crate::format::{Gear, GearKind, GearValue, Property, Str, Timing};

/// The locks that keep an object shown, whatever its display gear says.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DisplayLocks {
    count: u32,
    /// How often the display gear has been applied. Each time cancels all earlier locks.
    generation: u32,
}

#[derive(Debug)]
pub(super) struct DisplayLock(ObjectId, u32);

pub(super) fn add_gears(stage: &mut Stage, id: ObjectId, gears: &[Gear]) {
    for gear in gears {
        if stage.spend(id, gear.values.len() + 1) {
            let default = gear.default.clone().or_else(|| current_value(stage, id, gear));
            stage.objects[id].gears.push(Gear { default, ..gear.clone() });
        }
    }
}

fn gear_index(stage: &Stage, id: ObjectId, kind: GearKind) -> Option<usize> {
    stage.objects[id].gears.iter().position(|gear| gear.kind == kind)
}

fn gear(stage: &Stage, id: ObjectId, kind: GearKind) -> Option<&Gear> {
    gear_index(stage, id, kind).map(|index| &stage.objects[id].gears[index])
}

fn page_of<'a>(stage: &'a Stage, id: ObjectId, gear: &Gear) -> Option<&'a Str> {
    controller::controller(stage, stage.objects.holder(id)?, gear.controller)?.page_id()
}

fn value_on_page<'a>(stage: &Stage, id: ObjectId, gear: &'a Gear) -> Option<&'a GearValue> {
    let page = page_of(stage, id, gear)?;
    gear.values.iter().find(|(other, _)| other == page).map(|(_, value)| value)
}

/// What a gear's positions are multiplied by: the parent's size if they are fractions, and
/// otherwise 1.
fn position_unit(stage: &Stage, id: ObjectId, gear: &Gear) -> Vec2 {
    let parent = stage.objects.holder(id).filter(|_| gear.is_percent);
    parent.map_or(Vec2::ONE, |parent| stage.objects[parent].size)
}

fn current_value(stage: &Stage, id: ObjectId, gear: &Gear) -> Option<GearValue> {
    let object = &stage.objects[id];
    Some(match gear.kind {
        GearKind::Display | GearKind::SecondDisplay => return None,
        GearKind::Position => GearValue::Position(object.position / position_unit(stage, id, gear)),
        GearKind::Size => GearValue::Size { size: object.size, scale: object.scale },
        GearKind::Look => GearValue::Look {
            alpha: object.alpha,
            rotation: object.rotation,
            is_grayed: object.is_grayed,
            is_touchable: object.is_touchable,
        },
        GearKind::Color => {
            let outline = stage.fields.get(id).and_then(|field| field.design.outline);
            let outline = outline.map_or(Color::TRANSPARENT, |(color, _)| color);
            GearValue::Color { color: property::color(stage, id)?, outline }
        }
        GearKind::Animation => {
            let settings = stage.pictures.get(id)?.settings;
            GearValue::Animation {
                is_playing: settings.is_playing,
                frame: settings.frame,
                names: skeleton::names(stage, id),
            }
        }
        GearKind::Text => GearValue::Text(property::text(stage, id)?),
        GearKind::Icon => GearValue::Icon(property::icon(stage, id)?),
        GearKind::FontSize => {
            GearValue::FontSize(stage.fields[property::field_of(stage, id)?].design.size)
        }
    })
}

/// Applies an object's gears that follow one of its parent's controllers.
pub(super) fn apply_gears(stage: &mut Stage, id: ObjectId, controller: usize) {
    for index in 0..stage.objects[id].gears.len() {
        let gear = &stage.objects[id].gears[index];
        if gear.controller != controller || !stage.spend(id, gear.values.len() + 1) {
            continue;
        }
        let gear = &stage.objects[id].gears[index];
        if matches!(gear.kind, GearKind::Display | GearKind::SecondDisplay) {
            if gear.kind == GearKind::Display {
                let locks = &mut stage.objects[id].display_locks;
                *locks = DisplayLocks { count: 0, generation: locks.generation.wrapping_add(1) };
            }
            property::set_hidden_internally(stage, id, !passes_display_gears(stage, id));
        } else if let Some(value) = value_on_page(stage, id, gear).or(gear.default.as_ref()) {
            let value = value.clone();
            let unit = position_unit(stage, id, gear);
            let tween = gear
                .tween
                .clone()
                .filter(|_| stage.settings.tweens_gears && stage.building.is_empty());
            without_recording(stage, id, |stage| {
                apply_value(stage, id, value, &Change { controller, unit, tween })
            });
        }
    }
}

/// Makes a change that no gear of the object remembers.
pub(super) fn without_recording(stage: &mut Stage, id: ObjectId, change: impl FnOnce(&mut Stage)) {
    let was_applying = std::mem::replace(&mut stage.objects[id].is_applying_gear, true);
    change(stage);
    stage.objects[id].is_applying_gear = was_applying;
}

/// Keeps an object shown until the lock is returned. None for an object without a display gear,
/// which needs no lock.
pub(super) fn lock_display(stage: &mut Stage, id: ObjectId) -> Option<DisplayLock> {
    gear(stage, id, GearKind::Display)?;
    stage.objects[id].display_locks.count += 1;
    property::set_hidden_internally(stage, id, !passes_display_gears(stage, id));
    Some(DisplayLock(id, stage.objects[id].display_locks.generation))
}

pub(super) fn unlock_display(stage: &mut Stage, DisplayLock(id, generation): DisplayLock) {
    if let Some(object) =
        stage.objects.get_mut(id).filter(|object| object.display_locks.generation == generation)
    {
        object.display_locks.count -= 1;
        property::set_hidden_internally(stage, id, !passes_display_gears(stage, id));
    }
}

fn passes_display_gears(stage: &Stage, id: ObjectId) -> bool {
    let passes = |gear: &Gear| gear.values.is_empty() || value_on_page(stage, id, gear).is_some();
    let first = stage.objects[id].display_locks.count > 0
        || gear(stage, id, GearKind::Display).is_none_or(passes);
    match gear(stage, id, GearKind::SecondDisplay) {
        Some(second) if second.is_either => first || passes(second),
        second => first && second.is_none_or(passes),
    }
}

/// How a gear's value is reached.
struct Change {
    controller: usize,
    unit: Vec2,
    tween: Option<(Timing, f32)>,
}

impl Change {
    fn has_gear(&self, stage: &Stage, id: ObjectId, kind: GearKind) -> bool {
        gear(stage, id, kind).is_some_and(|gear| gear.controller == self.controller)
    }

    fn make(&self, stage: &mut Stage, id: ObjectId, property: Property, to: Vec4) {
        let pivot =
            if self.has_gear(stage, id, GearKind::Position) { Pivot::Ignored } else { Pivot::Kept };
        if let Some((timing, delay)) = self.tween.clone() {
            let cause =
                Cause::Gear { pivot, locks_display: self.has_gear(stage, id, GearKind::Display) };
            tween::start(stage, id, Tween { property, to, timing, delay, cause });
        } else {
            tween::stop(stage, id, property);
            numbers::write(stage, id, property, to, pivot);
        }
    }
}

fn apply_value(stage: &mut Stage, id: ObjectId, value: GearValue, change: &Change) {
    match value {
        GearValue::Shown => {}
        GearValue::Position(position) => {
            change.make(stage, id, Property::Position, pair(position * change.unit))
        }
        GearValue::Size { size, scale } => {
            change.make(stage, id, Property::Size, pair(size));
            change.make(stage, id, Property::Scale, pair(scale));
        }
        GearValue::Look { alpha, rotation, is_grayed, is_touchable } => {
            change.make(stage, id, Property::Alpha, Vec4::splat(alpha));
            change.make(stage, id, Property::Rotation, Vec4::splat(rotation));
            property::set_grayed(stage, id, is_grayed);
            property::set_touchable(stage, id, is_touchable);
        }
        GearValue::Color { color, outline } => {
            change.make(stage, id, Property::Color, color.to_vec4());
            if outline.a > 0 {
                property::set_outline_color(stage, id, outline);
            }
        }
        GearValue::Animation { is_playing, frame, names } => {
            skeleton::set_names(stage, id, &names);
            picture::set_playback(stage, id, Some(is_playing), Some(frame));
        }
        GearValue::Text(text) => property::set_text(stage, id, &text),
        GearValue::Icon(url) => property::set_icon(stage, id, &url),
        GearValue::FontSize(size) => property::set_font_size(stage, id, size),
    }
}

/// Stores a property that has just been set in the object's gear, as the value for the current
/// page.
pub(super) fn record_gear(stage: &mut Stage, id: ObjectId, kind: GearKind) {
    let object = &stage.objects[id];
    if !object.is_under_construction && !object.is_applying_gear {
        store_current_value(stage, id, kind);
    }
}

fn store_current_value(stage: &mut Stage, id: ObjectId, kind: GearKind) -> Option<()> {
    let index = gear_index(stage, id, kind)?;
    let gear = &stage.objects[id].gears[index];
    let page = page_of(stage, id, gear)?.clone();
    let value = current_value(stage, id, gear)?;
    stage.spend(id, gear.values.len());
    let values = &mut stage.objects[id].gears[index].values;
    match values.iter_mut().find(|(other, _)| *other == page) {
        Some((_, stored)) => *stored = value,
        None => values.push((page, value)),
    }
    Some(())
}

/// Adds what a relation did to the position or the size of every page.
pub(super) fn shift_gear(stage: &mut Stage, id: ObjectId, kind: GearKind, change: Vec2) {
    let Some(index) = gear_index(stage, id, kind) else { return };
    let gear = &mut stage.objects[id].gears[index];
    if change == Vec2::ZERO || gear.is_percent {
        return;
    }
    for value in gear.values.iter_mut().map(|(_, value)| value).chain(&mut gear.default) {
        if let GearValue::Position(pair) | GearValue::Size { size: pair, .. } = value {
            *pair += change;
        }
    }
    // An object in the middle of a tween is not at the page's value, so its value is not stored.
    if !tween::shift(
        stage,
        id,
        if kind == GearKind::Size { Property::Size } else { Property::Position },
        change,
    ) {
        store_current_value(stage, id, kind);
    }
}
