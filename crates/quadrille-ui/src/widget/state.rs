//! What a widget's look follows.

use std::fmt;

/// A condition on a widget's [`State`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum When {
    /// A pointer is over it.
    Hovered,
    /// A pointer holds it.
    Pressed,
    /// It has the focus, and the player should see that: keys or a gamepad are in use, or it is a text box.
    Focused,
    /// It is a toggle or a radio button that is on, or the selected choice of a combo box.
    Selected,
    /// It is not selected.
    Unselected,
    /// It is disabled.
    Disabled,
    /// Its list or its menu is open.
    Open,
    /// Its payload is being carried.
    Carried,
    /// A payload would be dropped on it.
    DropTarget,
}

/// The conditions that hold for a widget.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State(u16);

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use When::*;
        let all =
            [Hovered, Pressed, Focused, Selected, Unselected, Disabled, Open, Carried, DropTarget];
        f.debug_set().entries(all.into_iter().filter(|&when| self.is(when))).finish()
    }
}

impl State {
    /// Whether one holds.
    pub fn is(self, when: When) -> bool {
        self.0 >> when as u16 & 1 == 1
    }

    pub(crate) fn with(self, when: When, holds: bool) -> Self {
        Self(self.0 | u16::from(holds) << when as u16)
    }
}
