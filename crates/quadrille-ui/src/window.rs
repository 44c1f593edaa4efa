//! From `winit`'s events to [`Input`].

use quadrille_draw::{Rect, View, glam::Vec2};
use winit::{
    dpi::{PhysicalPosition, PhysicalSize},
    event::{Ime, MouseButton, MouseScrollDelta, TouchPhase as Phase, WindowEvent},
    keyboard::{Key as WinitKey, KeyCode, ModifiersState, NamedKey, PhysicalKey},
    window::Window,
};

use crate::{Action, Direction, Input, Key, Modifiers, TouchPhase};

/// A touchpad scrolls by pixels, and a pane by this many units to a notch.
const UNITS_PER_NOTCH: f32 = 50.0;
const IS_APPLE: bool = cfg!(target_vendor = "apple");

/// Turns the events of one `winit` window into [`Input`], and drives its input method.
#[derive(Debug, Default)]
pub struct WinitInput {
    /// In the window's pixels.
    mouse: Option<Vec2>,
    buttons_down: u32,
    modifiers: ModifiersState,
    caret: Option<Rect>,
}

impl WinitInput {
    /// For a window that has had no event yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// What an event means to a UI in this view. `window_size` is the window's inner size.
    pub fn translate(
        &mut self,
        event: &WindowEvent,
        view: View,
        window_size: PhysicalSize<u32>,
    ) -> Vec<Input> {
        let to_ui = |pixel: Vec2| view.window_to_ui(pixel, window_size.into());
        let pixel =
            |position: &PhysicalPosition<f64>| Vec2::new(position.x as f32, position.y as f32);
        let input = match event {
            WindowEvent::CursorMoved { position, .. } => {
                to_ui(*self.mouse.insert(pixel(position))).map(Input::Move)
            }
            // A drag goes on outside the window.
            WindowEvent::CursorLeft { .. } => (self.buttons_down == 0).then_some(Input::Leave),
            WindowEvent::MouseInput {
                state,
                button: button @ (MouseButton::Left | MouseButton::Right),
                ..
            } => {
                self.buttons_down = self
                    .buttons_down
                    .saturating_add_signed(if state.is_pressed() { 1 } else { -1 });
                let input = match (button, state.is_pressed()) {
                    (MouseButton::Left, true) => Input::Press,
                    (MouseButton::Left, false) => Input::Release,
                    (_, true) => Input::RightPress,
                    (_, false) => Input::RightRelease,
                };
                Some(self.mouse.and_then(to_ui).map_or(Input::Leave, input))
            }
            WindowEvent::MouseWheel { delta, .. } => Some(Input::Wheel(-match delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(*x, *y),
                MouseScrollDelta::PixelDelta(pixels) => {
                    pixel(pixels) / view.scale() / UNITS_PER_NOTCH
                }
            })),
            WindowEvent::Touch(touch) => {
                let (phase, point) = match (touch.phase, to_ui(pixel(&touch.location))) {
                    (Phase::Started, Some(point)) => (TouchPhase::Began, point),
                    (Phase::Moved, Some(point)) => (TouchPhase::Moved, point),
                    (Phase::Ended, Some(point)) => (TouchPhase::Ended, point),
                    _ => (TouchPhase::Cancelled, Vec2::ZERO),
                };
                Some(Input::Touch(touch.id, phase, point))
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                let by_word =
                    if IS_APPLE { self.modifiers.alt_key() } else { self.modifiers.control_key() };
                Some(Input::Modifiers(Modifiers::new(self.modifiers.shift_key(), by_word)))
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                return self.press(
                    &event.logical_key,
                    event.physical_key,
                    event.text.as_deref(),
                    event.repeat,
                );
            }
            WindowEvent::Ime(Ime::Preedit(text, caret)) => {
                return Input::composition(text, caret.map_or(text.len(), |(_, end)| end))
                    .collect();
            }
            WindowEvent::Ime(Ime::Commit(text)) => return Input::text(text).collect(),
            WindowEvent::Ime(Ime::Disabled) => return Input::composition("", 0).collect(),
            WindowEvent::Focused(false) => {
                self.buttons_down = 0;
                self.modifiers = ModifiersState::empty();
                Some(Input::Deactivate)
            }
            _ => None,
        };
        Vec::from_iter(input)
    }

    /// Turns the window's input method on or off, and keeps it by the caret. Call it each frame with
    /// [`Ui::caret_rect`](crate::Ui::caret_rect).
    pub fn set_caret(&mut self, window: &Window, view: View, caret: Option<Rect>) {
        let size = window.inner_size().into();
        let caret = caret.map(|caret| {
            Rect::around(
                caret.corners().into_iter().filter_map(|corner| view.ui_to_window(corner, size)),
            )
        });
        let earlier = std::mem::replace(&mut self.caret, caret);
        if earlier.is_some() != caret.is_some() {
            window.set_ime_allowed(caret.is_some());
        }
        if let Some(caret) = caret.filter(|&caret| earlier != Some(caret) && !caret.is_empty()) {
            window.set_ime_cursor_area(
                PhysicalPosition::new(caret.min.x, caret.min.y),
                PhysicalSize::new(caret.size().x, caret.size().y),
            );
        }
    }

    fn press(
        &self,
        key: &WinitKey,
        place: PhysicalKey,
        text: Option<&str>,
        is_repeat: bool,
    ) -> Vec<Input> {
        let held = self.modifiers;
        // On Windows, AltGr comes as Control and Alt, and types.
        let is_command =
            if IS_APPLE { held.super_key() } else { held.control_key() && !held.alt_key() };
        let meaning = match key {
            WinitKey::Named(NamedKey::ContextMenu) => return vec![Input::Navigate(Action::Menu)],
            WinitKey::Named(named) => named_key(*named, held),
            WinitKey::Character(letter) if is_command => shortcut(letter, place, held.shift_key()),
            _ => None,
        };
        // Holding Enter must not click through one dialog after another.
        let repeats = |key: &Key| {
            !matches!(key, Key::Space | Key::Escape) && (*key != Key::Enter || self.caret.is_some())
        };
        let meaning = meaning.filter(|key| !is_repeat || repeats(key));
        let typed = text.filter(|text| !is_command && !text.starts_with(char::is_control));
        meaning.map(Input::Key).into_iter().chain(Input::text(typed.unwrap_or_default())).collect()
    }
}

fn named_key(named: NamedKey, held: ModifiersState) -> Option<Key> {
    Some(match named {
        NamedKey::ArrowLeft if IS_APPLE && held.super_key() => Key::Home,
        NamedKey::ArrowRight if IS_APPLE && held.super_key() => Key::End,
        NamedKey::ArrowLeft => Key::Arrow(Direction::Left),
        NamedKey::ArrowRight => Key::Arrow(Direction::Right),
        NamedKey::ArrowUp => Key::Arrow(Direction::Up),
        NamedKey::ArrowDown => Key::Arrow(Direction::Down),
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Tab => Key::Tab,
        NamedKey::Enter => Key::Enter,
        NamedKey::Space => Key::Space,
        NamedKey::Escape | NamedKey::BrowserBack => Key::Escape,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete if held.shift_key() => Key::Cut,
        NamedKey::Delete => Key::Delete,
        NamedKey::Insert if held.shift_key() => Key::Paste,
        NamedKey::Insert if held.control_key() => Key::Copy,
        _ => return None,
    })
}

/// On a keyboard without Latin letters, shortcuts go by the place of the key.
fn shortcut(letter: &str, place: PhysicalKey, is_shifted: bool) -> Option<Key> {
    let all = [
        ("a", KeyCode::KeyA, Key::SelectAll),
        ("c", KeyCode::KeyC, Key::Copy),
        ("x", KeyCode::KeyX, Key::Cut),
        ("v", KeyCode::KeyV, Key::Paste),
        ("y", KeyCode::KeyY, Key::Redo),
        ("z", KeyCode::KeyZ, if is_shifted { Key::Redo } else { Key::Undo }),
    ];
    let is_it = |&(name, code, _): &(&str, KeyCode, Key)| {
        if letter.is_ascii() { letter.eq_ignore_ascii_case(name) } else { place == code }
    };
    all.into_iter().find(is_it).map(|(.., key)| key)
}

#[cfg(test)]
mod tests {
    use quadrille_draw::Rotation;
    use winit::event::{DeviceId, Touch};

    use super::*;

    const WINDOW: PhysicalSize<u32> = PhysicalSize::new(200, 100);

    #[test]
    fn a_finger_is_where_the_player_sees_it_under_pre_rotation() {
        let view = View::new(200, 100).with_scale(2.0).with_rotation(Rotation::Clockwise90);
        let (device_id, location) = (DeviceId::dummy(), PhysicalPosition::new(150.0, 20.0));
        let touch = WindowEvent::Touch(Touch {
            device_id,
            phase: Phase::Started,
            location,
            force: None,
            id: 7,
        });
        let [Input::Touch(7, TouchPhase::Began, point)] =
            WinitInput::new().translate(&touch, view, WINDOW)[..]
        else {
            panic!()
        };
        assert!(point.abs_diff_eq(Vec2::new(75.0, 10.0), 1e-3), "{point}");
    }

    #[test]
    fn an_input_method_composes_and_commits() {
        let translate =
            |ime| WinitInput::new().translate(&WindowEvent::Ime(ime), View::new(200, 100), WINDOW);
        assert_eq!(
            translate(Ime::Preedit("にほ".into(), Some((3, 3)))),
            Vec::from_iter(Input::composition("にほ", 3))
        );
        assert_eq!(translate(Ime::Commit("日本".into())), Vec::from_iter(Input::text("日本")));
    }

    #[test]
    fn shortcuts_work_on_a_russian_keyboard_and_type_nothing() {
        let modifiers = if IS_APPLE { ModifiersState::SUPER } else { ModifiersState::CONTROL };
        let press = |modifiers| {
            WinitInput { modifiers, ..WinitInput::new() }.press(
                &WinitKey::Character("с".into()),
                KeyCode::KeyC.into(),
                Some("с"),
                false,
            )
        };
        assert_eq!(press(modifiers), [Input::Key(Key::Copy)]);
        assert_eq!(press(ModifiersState::empty()), Vec::from_iter(Input::text("с")));
    }
}
