//! From `gilrs`'s events to [`Input`].

use gilrs::{Axis, Button, EventType};
use quadrille_draw::glam::Vec2;

use crate::{Action, Input};

/// Turns the events of one gamepad, as `gilrs` reports them, into [`Input`].
///
/// The d-pad and the left stick move the focus. The bottom button accepts, the right one cancels, the top
/// one opens a menu, and the bumpers go through the tab order.
#[derive(Debug, Default)]
pub struct GilrsInput {
    stick: Vec2,
    pad: Vec2,
}

impl GilrsInput {
    /// For a gamepad at rest.
    pub fn new() -> Self {
        Self::default()
    }

    /// What an event means to a UI.
    pub fn translate(&mut self, event: EventType) -> Option<Input> {
        match event {
            EventType::AxisChanged(axis, value, _) => self.tilt(axis, value),
            EventType::ButtonPressed(button, _) => self.push(button, true),
            EventType::ButtonReleased(button, _) => self.push(button, false),
            EventType::Disconnected => {
                *self = Self::new();
                Some(self.held())
            }
            _ => None,
        }
    }

    fn tilt(&mut self, axis: Axis, value: f32) -> Option<Input> {
        match axis {
            Axis::LeftStickX => self.stick.x = value,
            Axis::LeftStickY => self.stick.y = -value,
            _ => return None,
        }
        Some(self.held())
    }

    fn push(&mut self, button: Button, is_down: bool) -> Option<Input> {
        let action = |action| is_down.then_some(Input::Navigate(action));
        let way = match button {
            Button::South => return action(Action::Accept),
            Button::East => return action(Action::Cancel),
            Button::North => return action(Action::Menu),
            Button::LeftTrigger => return action(Action::Previous),
            Button::RightTrigger => return action(Action::Next),
            Button::DPadLeft => Vec2::NEG_X,
            Button::DPadRight => Vec2::X,
            Button::DPadUp => Vec2::NEG_Y,
            Button::DPadDown => Vec2::Y,
            _ => return None,
        };
        if is_down || self.pad == way {
            self.pad = if is_down { way } else { Vec2::ZERO };
        }
        Some(self.held())
    }

    fn held(&self) -> Input {
        Input::Stick(if self.pad == Vec2::ZERO { self.stick } else { self.pad })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_d_pad_overrides_the_stick_whose_y_points_up() {
        let mut pad = GilrsInput::new();
        assert_eq!(pad.tilt(Axis::LeftStickY, 0.75), Some(Input::Stick(Vec2::new(0.0, -0.75))));
        assert_eq!(pad.push(Button::DPadDown, true), Some(Input::Stick(Vec2::Y)));
        assert_eq!(pad.translate(EventType::Disconnected), Some(Input::Stick(Vec2::ZERO)));
        assert_eq!(
            [true, false].map(|is_down| pad.push(Button::South, is_down)),
            [Some(Input::Navigate(Action::Accept)), None]
        );
    }
}
