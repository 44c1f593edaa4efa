//! The keys of transitions, by their labels.

use quadrille_draw::{
    Color,
    glam::{Vec2, Vec4, Vec4Swizzles},
};

use super::Ui;
use crate::{
    Error, KeyValue, ObjectId,
    format::{Key, KeyAction, Numbers, Property},
    stage::{numbers::pair, transition},
};

/// # Keys
///
/// A label names a key, or the end of a key's tween. A getter reads the first key that has the
/// label. A setter changes every such key, in this instance only.
impl Ui {
    /// The time of a label in a transition, in seconds.
    pub fn key_time(&self, id: ObjectId, transition: &str, label: &str) -> Result<f32, Error> {
        let key = self.key(id, transition, label)?;
        Ok(if &*key.label == label { key.time } else { key.end_time() })
    }

    /// The value that a transition's key has at a label.
    pub fn key_value(
        &self,
        id: ObjectId,
        transition: &str,
        label: &str,
    ) -> Result<KeyValue<'_>, Error> {
        let key = self.key(id, transition, label)?;
        Ok(match &key.action {
            KeyAction::Set(property, start) => {
                let numbers = key
                    .tween
                    .as_ref()
                    .filter(|_| &*key.label != label)
                    .map_or(start, |tween| &tween.end);
                match property {
                    Property::Alpha | Property::Rotation => KeyValue::Number(numbers.values.x),
                    Property::Color => KeyValue::Color(Color::from_vec4(numbers.values)),
                    Property::Filter => KeyValue::Filter(numbers.values.into()),
                    Property::Position if numbers.is_percent => {
                        KeyValue::Pair(numbers.values.xy() * self.object(id)?.size)
                    }
                    _ => KeyValue::Pair(numbers.values.xy() + self.shift(id, key)),
                }
            }
            &KeyAction::Animation { is_playing, frame, .. } => {
                KeyValue::Animation(is_playing, frame)
            }
            &KeyAction::Visible(is_visible) => KeyValue::Visible(is_visible),
            &KeyAction::Shake { amplitude, duration } => {
                KeyValue::Pair(Vec2::new(amplitude, duration))
            }
            KeyAction::Text { text, .. } => KeyValue::Text(text),
            KeyAction::Sound(sound) => KeyValue::Name(&sound.url),
            KeyAction::Play { transition: name, .. } | KeyAction::Icon(name) => {
                KeyValue::Name(name)
            }
        })
    }

    /// Replaces the value that a transition's key has at a label. A key that has already begun
    /// keeps its old value for this round.
    pub fn set_key_value(
        &mut self,
        id: ObjectId,
        transition: &str,
        label: &str,
        value: KeyValue<'_>,
    ) -> Result<(), Error> {
        self.edit_keys(id, transition, label, |ui, key| {
            replace_value(key, &*key.label != label, value, ui.shift(id, key))
        })
    }

    /// How many seconds one run of a labelled key's tween takes; 0 for a key without a tween.
    pub fn key_duration(&self, id: ObjectId, transition: &str, label: &str) -> Result<f32, Error> {
        Ok(self
            .key(id, transition, label)?
            .tween
            .as_ref()
            .map_or(0.0, |tween| tween.timing.duration))
    }

    /// Sets how many seconds one run of a labelled key's tween takes.
    pub fn set_key_duration(
        &mut self,
        id: ObjectId,
        transition: &str,
        label: &str,
        seconds: f32,
    ) -> Result<(), Error> {
        self.edit_keys(id, transition, label, |_, key| {
            key.tween.as_mut().ok_or("no duration")?.timing.duration =
                if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
            Ok(())
        })
    }

    /// The object that a labelled key acts on, unless that object has been removed.
    pub fn key_target(
        &self,
        id: ObjectId,
        transition: &str,
        label: &str,
    ) -> Result<Option<ObjectId>, Error> {
        Ok(transition::target_of(&self.stage, id, self.key(id, transition, label)?))
    }

    /// Makes a labelled key act on another object.
    pub fn set_key_target(
        &mut self,
        id: ObjectId,
        transition: &str,
        label: &str,
        target: ObjectId,
    ) -> Result<(), Error> {
        self.key(id, transition, label).and(self.object(target))?;
        let index = transition::add_target(&mut self.stage, id, target);
        self.edit_keys(id, transition, label, |_, key| {
            key.target = Some(index);
            Ok(())
        })
    }

    fn keys(&self, id: ObjectId, transition: &str) -> Result<&[Key], Error> {
        Ok(&transition::get(&self.stage, self.transition(id, transition)?).design.keys)
    }

    fn key(&self, id: ObjectId, transition: &str, label: &str) -> Result<&Key, Error> {
        let keys = self.keys(id, transition)?;
        keys.iter().find(|key| has_label(key, label)).ok_or_else(|| {
            let owner =
                format!("the transition `{transition}` of {}", self.stage.objects.label(id));
            Error::not_found(owner, "label", label, keys.iter().flat_map(labels))
        })
    }

    /// Applies `edit` to each key with the label. If `edit` fails, its error names the kind of
    /// value that the key takes, and no key is changed.
    fn edit_keys(
        &mut self,
        id: ObjectId,
        transition: &str,
        label: &str,
        edit: impl Fn(&Self, &mut Key) -> Result<(), &'static str>,
    ) -> Result<(), Error> {
        self.key(id, transition, label)?;
        let mut keys = self.keys(id, transition)?.to_vec();
        let edited =
            keys.iter_mut().filter(|key| has_label(key, label)).try_for_each(|key| edit(self, key));
        edited.map_err(|expected| Error::WrongKeyValue {
            object: self.stage.objects.label(id),
            label: label.to_owned(),
            expected,
        })?;
        let transition = self.transition(id, transition)?;
        transition::keys_mut(&mut self.stage, transition).clone_from_slice(&keys);
        Ok(())
    }

    /// What relations have added to a position key.
    fn shift(&self, id: ObjectId, key: &Key) -> Vec2 {
        let target = transition::target_of(&self.stage, id, key)
            .filter(|_| matches!(key.action, KeyAction::Set(Property::Position, _)));
        target.map_or(Vec2::ZERO, |target| transition::shift_of(&self.stage, id, target))
    }
}

fn labels(key: &Key) -> impl Iterator<Item = &str> {
    key.tween.iter().map(|tween| &*tween.end_label).chain([&*key.label])
}

fn has_label(key: &Key, label: &str) -> bool {
    !label.is_empty() && labels(key).any(|other| other == label)
}

fn replace_value(
    key: &mut Key,
    is_end: bool,
    value: KeyValue<'_>,
    shift: Vec2,
) -> Result<(), &'static str> {
    match (&mut key.action, value) {
        (KeyAction::Set(property, start), _) => {
            let numbers = match &mut key.tween {
                Some(tween) if is_end => &mut tween.end,
                _ => start,
            };
            *numbers = numbers_of(*property, value, shift)?;
        }
        (KeyAction::Animation { is_playing, frame, .. }, KeyValue::Animation(plays, at)) => {
            *is_playing = plays;
            *frame = at;
        }
        (KeyAction::Animation { .. }, _) => return Err("an animation"),
        (KeyAction::Visible(old), KeyValue::Visible(is_visible)) => *old = is_visible,
        (KeyAction::Visible(_), _) => return Err("a visibility"),
        (KeyAction::Shake { amplitude, duration }, KeyValue::Pair(new)) if new.is_finite() => {
            *amplitude = new.x;
            *duration = new.y.max(0.0);
        }
        (KeyAction::Shake { .. }, _) => return Err("a pair"),
        (action @ KeyAction::Text { .. }, KeyValue::Text(text)) => {
            *action = KeyAction::Text { text: text.into(), is_plain: true }
        }
        (KeyAction::Text { .. }, _) => return Err("a text"),
        (KeyAction::Sound(sound), KeyValue::Name(url)) => sound.url = url.into(),
        (KeyAction::Play { transition: old, .. } | KeyAction::Icon(old), KeyValue::Name(name)) => {
            *old = name.into()
        }
        (KeyAction::Sound(_) | KeyAction::Play { .. } | KeyAction::Icon(_), _) => {
            return Err("a name");
        }
    }
    Ok(())
}

fn numbers_of(
    property: Property,
    value: KeyValue<'_>,
    shift: Vec2,
) -> Result<Numbers, &'static str> {
    Ok(Numbers::from(match (property, value) {
        (Property::Alpha | Property::Rotation, KeyValue::Number(number)) => Vec4::splat(number),
        (Property::Alpha | Property::Rotation, _) => return Err("a number"),
        (Property::Color, KeyValue::Color(color)) => color.to_vec4(),
        (Property::Color, _) => return Err("a colour"),
        (Property::Filter, KeyValue::Filter(filter)) => filter.into(),
        (Property::Filter, _) => return Err("a filter"),
        (_, KeyValue::Pair(value)) => pair(value - shift),
        _ => return Err("a pair"),
    }))
}
