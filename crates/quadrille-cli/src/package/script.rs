//! Scripts: what a player and a game do to a component, as a list of steps in JSON.

use std::{fmt, path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use quadrille::{
    Loader, Texture, View,
    fairygui::{Input, ObjectId, Ui},
    ui::{Action, Direction, Key, Modifiers},
};
use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::Value;

use super::{pages::turn, state};
use crate::output;

const MAX_FILE_BYTES: usize = 1 << 20;
/// The most seconds of one step.
const MAX_ADVANCE: f64 = 1e6;
const FRAME_RATE: f64 = 60.0;
/// An `advance` that would need more frames than this makes each frame longer.
const MOST_FRAMES: f64 = 120.0;

#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Script(Vec<StepObject>);

/// A step as it is written: an object with one key. For any other object, serde alone would only say
/// "expected value".
#[derive(Debug)]
struct StepObject(Step);

impl<'de> Deserialize<'de> for StepObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneKey;

        impl<'de> Visitor<'de> for OneKey {
            type Value = StepObject;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"a step, such as {"advance": 0.5}"#)
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<StepObject, A::Error> {
                let step = Step::deserialize(MapAccessDeserializer::new(&mut map))?;
                match map.next_key::<String>()? {
                    None => Ok(StepObject(step)),
                    Some(key) => Err(de::Error::custom(format_args!(
                        "a step has one key, but this one also has `{key}`"
                    ))),
                }
            }
        }

        deserializer.deserialize_map(OneKey)
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Resize([f32; 2]),
    /// A controller, and a page's index or name.
    Page(String, Value),
    Play(String),
    Advance(f64),
    Move([f32; 2]),
    Press([f32; 2]),
    Release([f32; 2]),
    Click([f32; 2]),
    RightClick([f32; 2]),
    Wheel([f32; 2]),
    Text(String),
    Key(KeyName),
    /// The modifier keys that are held from now on.
    Hold(Vec<Modifier>),
    Navigate(Button),
    Inspect(bool),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum KeyName {
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    #[serde(alias = "pageup")]
    PageUp,
    #[serde(alias = "pagedown")]
    PageDown,
    Tab,
    #[serde(alias = "return")]
    Enter,
    Space,
    Escape,
    Backspace,
    Delete,
    SelectAll,
    Undo,
    Redo,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Modifier {
    Shift,
    Control,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Button {
    Left,
    Right,
    Up,
    Down,
    Accept,
    Cancel,
}

impl Script {
    pub(super) fn open(loader: &mut Loader, path: &Path) -> Result<Self> {
        let bytes = loader.read_at_most(path, MAX_FILE_BYTES)?;
        serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
            .with_context(|| path.display().to_string())
    }

    /// Runs the steps in a view that is as large as the component.
    pub(super) fn run(&self, ui: &mut Ui, root: ObjectId) -> Result<()> {
        fit_view(ui, root)?;
        (1..).zip(&self.0).try_for_each(|(number, StepObject(step))| {
            step.run(ui, root).with_context(|| format!("step {number}"))
        })
    }
}

impl Step {
    fn run(&self, ui: &mut Ui, root: ObjectId) -> Result<()> {
        let inputs = match self {
            Self::Resize(size) => {
                ui.set_size(root, *size)?;
                return fit_view(ui, root);
            }
            Self::Page(controller, page) => {
                match page {
                    Value::String(name) => turn(ui, root, controller, name, true)?,
                    index => turn(ui, root, controller, &index.to_string(), false)?,
                }
                return drain_events(ui);
            }
            Self::Play(path) => return play(ui, root, path),
            Self::Advance(seconds) => return advance(ui, *seconds),
            Self::Inspect(true) => return output::result(state::of(ui, root)?),
            Self::Inspect(false) => Vec::new(),
            &Self::Move(at) => vec![Input::Move(at.into())],
            &Self::Press(at) => vec![Input::Press(at.into())],
            &Self::Release(at) => vec![Input::Release(at.into())],
            &Self::Click(at) => vec![Input::Press(at.into()), Input::Release(at.into())],
            &Self::RightClick(at) => {
                vec![Input::RightPress(at.into()), Input::RightRelease(at.into())]
            }
            &Self::Wheel(notches) => vec![Input::Wheel(notches.into())],
            Self::Text(text) => return Ok(ui.paste(text).map(drop)?),
            Self::Key(name) => vec![Input::Key(name.key())],
            Self::Hold(held) => vec![Input::Modifiers(Modifiers::new(
                held.contains(&Modifier::Shift),
                held.contains(&Modifier::Control),
            ))],
            Self::Navigate(button) => vec![Input::Navigate(button.action())],
        };
        Ok(inputs.into_iter().try_for_each(|input| ui.handle(input).map(drop))?)
    }
}

impl KeyName {
    fn key(self) -> Key {
        match self {
            Self::Left => Key::Arrow(Direction::Left),
            Self::Right => Key::Arrow(Direction::Right),
            Self::Up => Key::Arrow(Direction::Up),
            Self::Down => Key::Arrow(Direction::Down),
            Self::Home => Key::Home,
            Self::End => Key::End,
            Self::PageUp => Key::PageUp,
            Self::PageDown => Key::PageDown,
            Self::Tab => Key::Tab,
            Self::Enter => Key::Enter,
            Self::Space => Key::Space,
            Self::Escape => Key::Escape,
            Self::Backspace => Key::Backspace,
            Self::Delete => Key::Delete,
            Self::SelectAll => Key::SelectAll,
            Self::Undo => Key::Undo,
            Self::Redo => Key::Redo,
        }
    }
}

impl Button {
    fn action(self) -> Action {
        match self {
            Self::Left => Action::Move(Direction::Left),
            Self::Right => Action::Move(Direction::Right),
            Self::Up => Action::Move(Direction::Up),
            Self::Down => Action::Move(Direction::Down),
            Self::Accept => Action::Accept,
            Self::Cancel => Action::Cancel,
        }
    }
}

/// Lets the UI react, and drops its events, since no game is there to answer them.
fn drain_events(ui: &mut Ui) -> Result<()> {
    while ui.next_event()?.is_some() {}
    Ok(())
}

fn fit_view(ui: &mut Ui, root: ObjectId) -> Result<()> {
    let [width, height] =
        ui.size(root)?.ceil().as_uvec2().to_array().map(|side| side.min(Texture::MAX_SIZE));
    ui.set_view(View::new(width, height))?;
    drain_events(ui)
}

/// The path `child.transition` names a child's transition.
fn play(ui: &mut Ui, root: ObjectId, path: &str) -> Result<()> {
    let (owner, name) = match path.rsplit_once('.') {
        Some((child, name)) if !ui.transitions(root)?.contains(&path) => {
            (ui.find(root, child)?, name)
        }
        _ => (root, path),
    };
    ui.play_transition(owner, name)?;
    drain_events(ui)
}

fn advance(ui: &mut Ui, seconds: f64) -> Result<()> {
    ensure!(
        (0.0..=MAX_ADVANCE).contains(&seconds),
        "`advance` takes from 0 to {MAX_ADVANCE} seconds, not {seconds}"
    );
    let frames = (seconds * FRAME_RATE).ceil().clamp(1.0, MOST_FRAMES) as u32;
    let time_at = |frame: u32| Duration::from_secs_f64(seconds) * frame / frames;
    (0..frames).try_for_each(|frame| {
        ui.advance(time_at(frame + 1) - time_at(frame));
        drain_events(ui)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_with_two_keys_is_refused_with_the_second() {
        let error = serde_json::from_str::<Script>(r#"[{"click": [1, 2], "advance": 1}]"#);
        let message = error.unwrap_err().to_string();
        assert!(
            message.starts_with("a step has one key, but this one also has `advance` at line 1")
        );
    }

    /// Scripts of random steps, some of them damaged, run or are refused, and never panic or hang.
    #[test]
    fn any_script_is_survived() {
        let package = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/packages/P.fui");
        let steps = [
            r#"{"resize":[#,#]}"#,
            r#"{"page":["c",1]}"#,
            r#"{"page":["c","a"]}"#,
            r#"{"play":"show"}"#,
            r#"{"play":"masked.t"}"#,
            r#"{"advance":#}"#,
            r#"{"move":[#,#]}"#,
            r#"{"press":[#,#]}"#,
            r#"{"release":[#,#]}"#,
            r#"{"click":[#,#]}"#,
            r#"{"right_click":[#,#]}"#,
            r#"{"wheel":[#,#]}"#,
            r#"{"text":"a\n[b]"}"#,
            r#"{"key":"tab"}"#,
            r#"{"key":"backspace"}"#,
            r#"{"hold":["shift"]}"#,
            r#"{"navigate":"down"}"#,
            r#"{"navigate":"accept"}"#,
            r#"{"navigate":"cancel"}"#,
        ];
        let mut finished = 0;
        for seed in 0..300 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let template =
                Vec::from_iter((0..20).map(|_| steps[rng.usize(..steps.len())])).join(",");
            let mut fill = |part: &str| match (part.strip_suffix('#'), rng.u8(..60)) {
                (Some(part), 0) => {
                    format!("{part}{}", ["-1", "1e38", "1e300", "999999", "null"][rng.usize(..5)])
                }
                (Some(part), _) => format!("{part}{}", rng.u8(..120)),
                (None, _) => part.to_owned(),
            };
            let json =
                format!("[{}]", String::from_iter(template.split_inclusive('#').map(&mut fill)));
            let Ok(script) = serde_json::from_str::<Script>(&json) else { continue };
            let mut ui = Ui::new();
            let atlas = include_bytes!("../../../../tests/scenes/conformance/assets/blocks.png");
            let mut loader = Loader::with_reader(|path| {
                if path.ends_with("P_atlas0.png") {
                    Ok(atlas.into())
                } else {
                    Loader::read_disk(path)
                }
            });
            ui.load(&mut loader, package).unwrap();
            let root = ui.create("P/Main").unwrap();
            finished +=
                usize::from(script.run(&mut ui, root).is_ok() && state::of(&mut ui, root).is_ok());
        }
        assert!((150..300).contains(&finished), "{finished} ran to their end");
    }
}
