//! Text boxes.

use std::ops::Range;

use quadrille_draw::Rect;
use quadrille_scene::{NodeId, Scene};

use crate::{Error, Ui, edit::Field};

/// # Text
impl Ui {
    /// The text of a text box, without what an input method is still composing.
    pub fn text(&self, node: NodeId) -> Result<&str, Error> {
        self.field(node).map(Field::text)
    }

    /// Replaces the text of a text box, and empties its history. Its filter and its length do not apply.
    pub fn set_text(&mut self, node: NodeId, text: &str) -> Result<(), Error> {
        self.edit_field(node).map(|field| field.set_text(text))
    }

    /// The selected bytes of a text box. With none, the range is empty and at the caret.
    pub fn text_selection(&self, node: NodeId) -> Result<Range<usize>, Error> {
        self.field(node).map(Field::selection)
    }

    /// Selects some bytes of a text box, and puts the caret at their end.
    pub fn set_text_selection(&mut self, node: NodeId, bytes: Range<usize>) -> Result<(), Error> {
        self.edit_field(node).map(|field| field.select(bytes))
    }

    /// Inserts text in the text box that has the focus, as one step to undo. Returns whether there is one.
    pub fn paste(&mut self, text: &str) -> bool {
        self.settled_at = None;
        self.edit_text(|field| field.insert(text, false))
    }

    /// Whether a text box has the focus. The keyboard is then the UI's, and a phone should show its own.
    pub fn is_typing(&self) -> bool {
        self.focus.node.is_some_and(|node| self.widgets.field(node).is_some())
    }

    /// The caret in UI units, for an input method's window. With none, the input method should be off:
    /// no text box has the focus, or it is for a password.
    pub fn caret_rect(&self, scene: &Scene) -> Option<Rect> {
        self.widgets.field(self.focus.node?).filter(|field| !field.is_password())?.caret_rect(scene)
    }

    fn field(&self, node: NodeId) -> Result<&Field, Error> {
        self.widgets.field(node).ok_or(Error::wrong_kind(node, "a text box"))
    }

    fn edit_field(&mut self, node: NodeId) -> Result<&mut Field, Error> {
        self.settled_at = None;
        self.widgets.edit_field(node).ok_or(Error::wrong_kind(node, "a text box"))
    }
}
