//! Transitions and their keys.

use super::{Field, NULL, all, records, since};

#[derive(Clone)]
pub(crate) struct Transition {
    name: String,
    options: i32,
    /// The times that it plays by itself.
    auto_play: Option<i32>,
    keys: Vec<Key>,
}

impl Transition {
    pub(crate) fn new(name: &str, keys: impl IntoIterator<Item = Key>) -> Self {
        Self { name: name.into(), options: 0, auto_play: None, keys: keys.into_iter().collect() }
    }

    pub(crate) fn options(self, options: i32) -> Self {
        Self { options, ..self }
    }

    pub(crate) fn auto_play(self, times: i32) -> Self {
        Self { auto_play: Some(times), ..self }
    }
}

impl From<Transition> for Field {
    fn from(it: Transition) -> Self {
        all![
            &*it.name,
            it.options,
            it.auto_play.is_some(),
            it.auto_play.unwrap_or(1),
            0.0_f32,
            records(it.keys)
        ]
    }
}

#[derive(Clone)]
pub(crate) struct Key {
    action: u8,
    time: f32,
    /// -1 for the component.
    target: i16,
    labels: [&'static str; 2],
    value: Field,
    /// Its duration and its last value. It is linear.
    tween: Option<(f32, Field)>,
    /// The points of a path of straight lines.
    path: Vec<[f32; 2]>,
}

fn xy(x: f32, y: f32) -> Field {
    all![true, true, x, y, since(2, false)]
}

impl Key {
    pub(crate) fn new(action: u8, time: f32, target: i16, value: impl Into<Field>) -> Self {
        Self {
            action,
            time,
            target,
            labels: ["", ""],
            value: value.into(),
            tween: None,
            path: Vec::new(),
        }
    }

    /// Moves a child along x.
    pub(crate) fn slide(time: f32, target: i16, [from, to]: [f32; 2], duration: f32) -> Self {
        Self::new(0, time, target, xy(from, 0.0)).to(xy(to, 0.0), duration)
    }

    pub(crate) fn grow(target: i16, from: [f32; 2], to: [f32; 2]) -> Self {
        Self::new(1, 0.0, target, all![true, true, from]).to(all![true, true, to], 1.0)
    }

    pub(crate) fn play(time: f32, target: i16, name: &str, times: i32) -> Self {
        Self::new(10, time, target, all![name, times])
    }

    pub(crate) fn clip(time: f32, target: i16, is_playing: bool, frame: i32) -> Self {
        Self::new(7, time, target, all![is_playing, frame, since(6, [NULL, NULL])])
    }

    pub(crate) fn to(self, end: impl Into<Field>, duration: f32) -> Self {
        Self { tween: Some((duration, end.into())), ..self }
    }

    pub(crate) fn along(self, path: &[[f32; 2]]) -> Self {
        Self { path: path.into(), ..self }
    }

    pub(crate) fn labelled(self, start: &'static str, end: &'static str) -> Self {
        Self { labels: [start, end], ..self }
    }
}

impl From<Key> for Field {
    fn from(key: Key) -> Self {
        let head = all![key.action, key.time, key.target, key.labels[0], key.tween.is_some()];
        let path = all![
            key.path.len() as i32,
            Self::All(key.path.iter().map(|&point| all![3_u8, point]).collect())
        ];
        let (timing, end) = key
            .tween
            .map(|(duration, end)| {
                (all![duration, 0_u8, 0, false, key.labels[1]], all![end, since(2, path)])
            })
            .unwrap_or_default();
        Self::Table(vec![head, timing, key.value, end])
    }
}
