//! What comes out.

use crate::ObjectId;

/// What the player did. Changes that game code makes are not reported.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A button or a combo box was clicked or, if the click was in none, this other object.
    Clicked(ObjectId),
    /// A click switched a check or radio button. [`Event::Clicked`] follows.
    #[non_exhaustive]
    Toggled {
        /// The button.
        button: ObjectId,
        /// Its new state.
        selected: bool,
    },
    /// An item of a list or a tree was clicked, and the selection has changed to match.
    #[non_exhaustive]
    ItemClicked {
        /// The list.
        list: ObjectId,
        /// The item.
        item: ObjectId,
        /// Its index in the list.
        index: usize,
    },
    /// A link in rich text was clicked.
    #[non_exhaustive]
    LinkClicked {
        /// The text.
        text: ObjectId,
        /// What it links to.
        href: String,
    },
    /// A slider was moved.
    #[non_exhaustive]
    Slid {
        /// The slider.
        slider: ObjectId,
        /// Its new value.
        value: f64,
    },
    /// A pane or a list was scrolled.
    Scrolled(ObjectId),
    /// Something happened to a widget, a pane or a tween of your own: see [`Ui::widgets`](crate::Ui::widgets).
    Widget(quadrille_ui::Event),
}
