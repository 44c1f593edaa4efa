//! What a widget's look follows.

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
    /// It is a toggle or a radio button that is on, or the chosen option of a drop-down.
    On,
    /// It is not on.
    Off,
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State(u16);

impl State {
    /// Whether one holds.
    pub fn is(self, when: When) -> bool {
        self.0 >> when as u16 & 1 == 1
    }

    pub(crate) fn with(self, when: When, holds: bool) -> Self {
        Self(self.0 | u16::from(holds) << when as u16)
    }
}
