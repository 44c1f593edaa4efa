//! What comes out.

use std::path::PathBuf;

use crate::{Edge, ObjectId, TweenId};

/// What the player did, or what came with time. A value that game code sets is not reported.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A button or a combo box was clicked or, if the click was in none, this other object.
    Clicked(ObjectId),
    /// The click that was just reported was the second in quick succession.
    DoubleClicked(ObjectId),
    /// As [`Event::Clicked`], with the secondary button.
    RightClicked(ObjectId),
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
    /// The same with the secondary button.
    #[non_exhaustive]
    ItemRightClicked {
        /// The list.
        list: ObjectId,
        /// The item.
        item: ObjectId,
        /// Its index in the list.
        index: usize,
    },
    /// An item of a virtual list has come into view. It still shows what it last did: fill it now.
    #[non_exhaustive]
    ItemShown {
        /// The list.
        list: ObjectId,
        /// The item.
        item: ObjectId,
        /// Its index in the list.
        index: usize,
    },
    /// An entry of a combo box was chosen, perhaps the same one again.
    #[non_exhaustive]
    Chosen {
        /// The combo box.
        combo_box: ObjectId,
        /// The index of the entry.
        index: usize,
    },
    /// The player has edited an input text.
    TextChanged(ObjectId),
    /// Enter was pressed in an input text of one line, or Control and Enter in one of many.
    Submitted(ObjectId),
    /// The focus has moved while keys or a gamepad are in use, or to or from an input text.
    FocusChanged(Option<ObjectId>),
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
    /// A pane has come to rest after a drag or a glide.
    ScrollEnded(ObjectId),
    /// A pane was pulled past an edge and let go.
    #[non_exhaustive]
    Pulled {
        /// The pane or the list.
        pane: ObjectId,
        /// Its header's edge, or its footer's.
        edge: Edge,
    },
    /// A window or a draggable object has been moved.
    Dragged(ObjectId),
    /// It was let go.
    DragEnded(ObjectId),
    /// An object's payload is being carried, with its icon.
    #[non_exhaustive]
    PickedUp {
        /// The object.
        source: ObjectId,
        /// What [`Ui::set_payload`](crate::Ui::set_payload) set.
        payload: u64,
    },
    /// The payload was let go.
    #[non_exhaustive]
    Dropped {
        /// The object that it came from.
        source: ObjectId,
        /// The object under it that takes drops, if there is any.
        target: Option<ObjectId>,
        /// What [`Ui::set_payload`](crate::Ui::set_payload) set.
        payload: u64,
    },
    /// A window, a pop-up or a menu has closed, for whatever reason.
    Closed(ObjectId),
    /// The player wants to close one that was opened without dismissal.
    CloseRequested(ObjectId),
    /// A transition has come to a key with a label, or to the end of a tween with one.
    #[non_exhaustive]
    LabelReached {
        /// The component.
        component: ObjectId,
        /// The transition's name.
        transition: String,
        /// The label.
        label: String,
    },
    /// A transition has played to its end, or was finished early.
    #[non_exhaustive]
    TransitionEnded {
        /// The component.
        component: ObjectId,
        /// The transition's name.
        transition: String,
    },
    /// A transition was cut short because its component left the stage, as when its window closed.
    #[non_exhaustive]
    TransitionStopped {
        /// The component.
        component: ObjectId,
        /// The transition's name.
        transition: String,
    },
    /// A tween from [`Ui::play_tween`](crate::Ui::play_tween) has reached its end.
    TweenEnded(TweenId),
    /// A gear of this object has tweened to its new page.
    GearStopped(ObjectId),
    /// A sound is to be played, once.
    #[non_exhaustive]
    Sound {
        /// Its path beside the package's descriptor. It has not been read.
        file: PathBuf,
        /// From 0 to 1.
        volume: f32,
    },
    /// Something happened to a widget, a pane or a tween of your own: see [`Ui::widgets`](crate::Ui::widgets).
    Widget(quadrille_ui::Event),
}
