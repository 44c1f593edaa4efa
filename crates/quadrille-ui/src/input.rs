//! What goes in.

use std::fmt;

use quadrille_draw::glam::Vec2;

/// What the player did. Points are in UI units: see
/// [`View::window_to_ui`](quadrille_draw::View::window_to_ui).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// The mouse moved here.
    Move(Vec2),
    /// The main mouse button went down here.
    Press(Vec2),
    /// The main mouse button went up here.
    Release(Vec2),
    /// The secondary mouse button went down here.
    RightPress(Vec2),
    /// The secondary mouse button went up here.
    RightRelease(Vec2),
    /// The wheel turned by this many notches. A positive y scrolls towards the end.
    Wheel(Vec2),
    /// The mouse is gone, and so is any press of it. Nothing is clicked.
    Leave,
    /// The finger with this number did something here.
    Touch(u64, TouchPhase, Vec2),
    /// A key went down, or the system repeated it.
    Key(Key),
    /// These modifiers are held from now on.
    Modifiers(Modifiers),
    /// A button of a gamepad went down.
    Navigate(Action),
    /// A stick or a d-pad is held here, from -1 to 1 with y down. The focus moves that way, and keeps
    /// moving until it is back at rest.
    Stick(Vec2),
    /// A character of text, from [`Input::text`] or [`Input::composition`].
    Text(TextInput),
    /// The window has lost the focus. Every press, touch, modifier and stick is let go.
    Deactivate,
}

impl Input {
    /// Text that was typed, or that an input method has committed.
    pub fn text(text: &str) -> impl Iterator<Item = Self> {
        text.chars().map(|typed| Self::Text(TextInput(Typing::Typed(typed))))
    }

    /// The text that an input method is composing, in place of any earlier one, with the caret before
    /// this byte. Empty text ends the composition.
    pub fn composition(text: &str, caret: usize) -> impl Iterator<Item = Self> {
        let composed = text.char_indices().map(move |(at, character)| Typing::Composed {
            character,
            is_before_caret: at < caret,
        });
        let all = std::iter::once(Typing::CompositionCleared).chain(composed);
        all.map(|typing| Self::Text(TextInput(typing)))
    }
}

/// One character of text. It may be part of a password, so its `Debug` does not show it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TextInput(pub(crate) Typing);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Typing {
    Typed(char),
    CompositionCleared,
    Composed { character: char, is_before_caret: bool },
}

impl fmt::Debug for TextInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TouchPhase {
    /// It touched.
    Began,
    /// It moved.
    Moved,
    /// It lifted.
    Ended,
    /// The system took it away. Nothing is clicked.
    Cancelled,
}

/// The mouse, or a finger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerId {
    /// The mouse.
    Mouse,
    /// The finger with this number.
    Touch(u64),
}

/// A key that the UI acts on, or a shortcut by its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named after its key or command")]
pub enum Key {
    Arrow(Direction),
    Home,
    End,
    PageUp,
    PageDown,
    Tab,
    Enter,
    Space,
    Escape,
    Backspace,
    Delete,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
}

/// The keys that change what others do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Modifiers {
    /// Extends a selection, and reverses Tab.
    pub shift: bool,
    /// Moves and deletes by words. On a Mac that is the Option key.
    pub control: bool,
}

impl Modifiers {
    /// Whether each of the two is held.
    pub const fn new(shift: bool, control: bool) -> Self {
        Self { shift, control }
    }
}

/// What a gamepad's button, or a key outside text, asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The focus goes to the nearest widget that way, unless a slider or a pane takes the step.
    Move(Direction),
    /// The focus goes to the next widget in tab order.
    Next,
    /// The focus goes to the previous one.
    Previous,
    /// The focused widget is clicked.
    Accept,
    /// What is being carried is put back, or else the topmost overlay closes, or a text box is left.
    Cancel,
    /// The focused widget's menu opens.
    Menu,
}

/// A way on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say all")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// 0 for x and 1 for y.
    pub(crate) fn axis(self) -> usize {
        usize::from(matches!(self, Self::Up | Self::Down))
    }

    pub(crate) fn vector(self) -> Vec2 {
        [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y, Vec2::Y][self as usize]
    }
}
