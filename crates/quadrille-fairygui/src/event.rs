//! The events that a [`Ui`](crate::Ui) reports to the game.

use std::path::PathBuf;

use crate::{Edge, ObjectId, TweenId};

/// Something that the player did, or that happened as time passed. A value that game code sets is
/// not reported.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A button or a combo box was clicked. A click outside any button reports the object that it
    /// hit.
    Clicked(ObjectId),
    /// The click that was just reported was the second in quick succession.
    DoubleClicked(ObjectId),
    /// An object was clicked with the secondary button. The object is chosen as for
    /// [`Event::Clicked`].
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
    /// An item of a list or a tree was clicked with the secondary button, and the selection has
    /// changed to match.
    #[non_exhaustive]
    ItemRightClicked {
        /// The list.
        list: ObjectId,
        /// The item.
        item: ObjectId,
        /// Its index in the list.
        index: usize,
    },
    /// An item of a virtual list has come into view. Its object may be a recycled one that still
    /// shows another item's content, so fill it now.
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
    /// Enter was pressed in a single-line input text, or Control and Enter in a multi-line one.
    Submitted(ObjectId),
    /// The focus has moved while keys or a gamepad are in use, or to or from an input text.
    FocusChanged(Option<ObjectId>),
    /// A link in rich text was clicked.
    #[non_exhaustive]
    LinkClicked {
        /// The text.
        text: ObjectId,
        /// The link's target.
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
        /// Which edge it was pulled past: the header's or the footer's.
        edge: Edge,
    },
    /// A window or a draggable object has been moved.
    Dragged(ObjectId),
    /// The player has let go of a window or a draggable object after moving it.
    DragEnded(ObjectId),
    /// The player has picked up an object's payload, and is carrying it with the object's icon.
    #[non_exhaustive]
    PickedUp {
        /// The object.
        source: ObjectId,
        /// The number that [`Ui::set_payload`](crate::Ui::set_payload) gave the source.
        payload: u64,
    },
    /// The player has let go of a payload.
    #[non_exhaustive]
    Dropped {
        /// The object that the payload came from.
        source: ObjectId,
        /// The drop target under the payload, if there is one.
        target: Option<ObjectId>,
        /// The number that [`Ui::set_payload`](crate::Ui::set_payload) gave the source.
        payload: u64,
    },
    /// A window, a pop-up or a menu has closed, for whatever reason.
    Closed(ObjectId),
    /// The player wants to close a window or a pop-up that was opened with
    /// [`with_dismissal(false)`](crate::Overlay::with_dismissal). It stays open until you close it.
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
    /// A transition was cut short because its component was closed, removed or hidden by a display
    /// gear.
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
        /// The path of the sound's file, beside the package's descriptor. The file has not been
        /// read.
        file: PathBuf,
        /// The volume, from 0 to 1.
        volume: f32,
    },
    /// Something happened to a widget, a pane or a tween of your own: see [`Ui::widgets`](crate::Ui::widgets).
    Widget(quadrille_ui::Event),
}
