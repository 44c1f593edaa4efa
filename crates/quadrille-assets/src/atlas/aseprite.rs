//! What Aseprite adds to an atlas: tags and slices.

use quadrille_draw::{Insets, Rect, glam::Vec2};
use serde::Deserialize;

use super::{
    Entry, Sequence,
    frame::{Area, Number, Point},
};

/// Sorts the frames of a hash by number, if their names differ only in a number at the end, as in
/// `hero 9.aseprite`. Tags and slices count frames by position, and JSON tools reorder keys.
pub(super) fn restore_order(names: &mut [String]) {
    let Some((prefix, _)) = names.first().and_then(|name| split_number(name)) else { return };
    if names.iter().all(|name| split_number(name).is_some_and(|(own, _)| own == prefix)) {
        names.sort_by_key(|name| split_number(name).map(|(_, number)| number));
    }
}

/// What comes before the number at the end of a name without its extension, and that number.
fn split_number(name: &str) -> Option<(&str, u64)> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let prefix = stem.trim_end_matches(|character: char| character.is_ascii_digit());
    Some((prefix, stem[prefix.len()..].parse().ok()?))
}

/// An animation, by the places of its frames in the file.
#[derive(Deserialize)]
pub(super) struct Tag {
    pub(super) name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    repeat: Option<Number>,
}

impl Tag {
    /// A range past the last frame is cut short, since an export may leave out empty frames.
    pub(super) fn sequence(&self, frames: &[String]) -> Sequence {
        let own = frames.iter().take(self.to.saturating_add(1)).skip(self.from);
        let mut frames = Vec::from_iter(own.cloned());
        if self.direction.ends_with("reverse") {
            frames.reverse();
        }
        let swings = self.direction.starts_with("pingpong");
        // Aseprite counts there and back as two repeats, where we count one loop.
        let repeats = self.repeat.as_ref().and_then(Number::positive).map(|count| count as u32);
        Sequence {
            frames,
            swings,
            loops: repeats.map(|count| if swings { count.div_ceil(2) } else { count }),
        }
    }

    pub(super) fn frame_count(&self, frames: &[String]) -> usize {
        frames.len().min(self.to.saturating_add(1)).saturating_sub(self.from)
    }
}

/// A named part of the canvas.
#[derive(Deserialize)]
pub(super) struct Slice {
    pub(super) name: String,
    #[serde(default)]
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    #[serde(default)]
    frame: usize,
    bounds: Area,
    /// This and the pivot are relative to the top left of the bounds.
    center: Option<Area>,
    pivot: Option<Point>,
}

impl Slice {
    /// The slice as it is in the first frame that has it.
    pub(super) fn entry(&self, frame: impl Fn(usize) -> Option<Entry>) -> Option<Entry> {
        let key = self.keys.iter().find(|key| !Rect::from(key.bounds).is_empty())?;
        let bounds = Rect::from(key.bounds);
        Some(Entry {
            sprite: frame(key.frame)?.sprite.cropped(bounds),
            borders: key.center.map(|center| Insets::from(center.borders_in(bounds.size()))),
            pivot: key.pivot.map(|pivot| Vec2::from(pivot) / bounds.size()),
            duration: None,
        })
    }
}
