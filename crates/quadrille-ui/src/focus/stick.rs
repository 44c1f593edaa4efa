//! Turns a stick or a d-pad that is held into steps.

use std::time::Duration;

use quadrille_draw::glam::Vec2;

use crate::Direction;

/// A direction begins further out than it ends, so that a shaky thumb takes one step.
const PUSHED: f32 = 0.5;
const RELEASED: f32 = 0.35;
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const LATER_REPEATS: Duration = Duration::from_millis(80);

/// The direction that is held, and when it next repeats.
#[derive(Debug, Default)]
pub(crate) struct Stick(Option<(Direction, Duration)>);

impl Stick {
    /// Returns a direction that has just begun.
    pub(crate) fn tilt(&mut self, tilt: Vec2, now: Duration) -> Option<Direction> {
        use Direction::{Down, Left, Right, Up};
        let strength = |direction: &Direction| tilt.dot(direction.vector());
        let strongest = [Left, Right, Up, Down]
            .into_iter()
            .max_by(|one, other| strength(one).total_cmp(&strength(other)))?;
        let lasts = |held: &Direction| {
            strength(held) >= RELEASED
                && strength(held) >= strength(&strongest) - (PUSHED - RELEASED)
        };
        if self.0.is_some_and(|(held, _)| lasts(&held)) {
            return None;
        }
        self.0 =
            (strength(&strongest) >= PUSHED).then(|| (strongest, now.saturating_add(FIRST_REPEAT)));
        self.0.map(|(direction, _)| direction)
    }

    /// A frame takes one step at most, so that a hitch does not throw the focus far.
    pub(crate) fn repeat(&mut self, now: Duration) -> Option<Direction> {
        let (direction, due) = self.0.as_mut().filter(|(_, due)| *due <= now)?;
        *due = due.saturating_add(LATER_REPEATS).max(now);
        Some(*direction)
    }

    pub(crate) fn next_repeat(&self) -> Option<Duration> {
        self.0.map(|(_, due)| due)
    }
}
