//! What comes out.

use quadrille_draw::glam::Vec2;
use quadrille_scene::NodeId;

use crate::{Direction, Edge, PointerId, State, TweenId};

/// What happened, from [`Ui::next_event`](crate::Ui::next_event). Points are in UI units.
///
/// `node` is the widget or the pane concerned. A pointer's event goes to the nearest widget at or above
/// the node that was hit, which is its `target`. A value that game code sets is not reported.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Event {
    /// A widget's state has changed, for whatever reason.
    #[non_exhaustive]
    StateChanged { node: NodeId, state: State },
    /// A pointer went down on a widget. If that is inside a handle, the handle is told too.
    #[non_exhaustive]
    Pressed { node: NodeId, target: NodeId, point: Vec2, pointer: PointerId },
    /// The pointer that a handle has captured moved, wherever it is.
    #[non_exhaustive]
    Dragged { node: NodeId, point: Vec2, pointer: PointerId },
    /// A press that [`Event::Pressed`] told of is over: let go, cancelled, or taken by a pane.
    #[non_exhaustive]
    Released { node: NodeId, pointer: PointerId },
    /// A widget was clicked, tapped, or accepted by a key or a gamepad.
    #[non_exhaustive]
    Clicked { node: NodeId, target: NodeId, point: Vec2 },
    /// The click that was just reported was the second in quick succession.
    #[non_exhaustive]
    DoubleClicked { node: NodeId, target: NodeId },
    /// A widget was clicked with the secondary button.
    #[non_exhaustive]
    RightClicked { node: NodeId, target: NodeId, point: Vec2 },
    /// A pointer has rested on a widget that asks for long presses. No click follows.
    #[non_exhaustive]
    LongPressed { node: NodeId, target: NodeId, point: Vec2 },

    /// A toggle was switched, or a radio button was switched on.
    #[non_exhaustive]
    Toggled { node: NodeId, selected: bool },
    /// A slider has a new value.
    #[non_exhaustive]
    Slid { node: NodeId, value: f64 },
    /// A key or a gamepad stepped a widget that was made [`with_steps`](crate::Widget::with_steps).
    #[non_exhaustive]
    Stepped { node: NodeId, direction: Direction },
    /// A choice of a combo box was selected, perhaps the same one again.
    #[non_exhaustive]
    Chosen { node: NodeId, index: usize },

    /// A widget with a payload is being carried. Now is the time for
    /// [`Ui::set_ghost`](crate::Ui::set_ghost).
    #[non_exhaustive]
    PickedUp { source: NodeId, payload: u64 },
    /// The payload was let go, over a widget that takes drops or over none.
    #[non_exhaustive]
    Dropped { source: NodeId, target: Option<NodeId>, payload: u64 },

    /// Another widget has the focus, or none has.
    FocusChanged(Option<NodeId>),
    /// A modal, a pop-up or a menu has closed, for whatever reason.
    Closed(NodeId),
    /// The player wants to close an overlay that was opened without dismissal.
    CloseRequested(NodeId),
    /// A widget's tooltip has appeared. Fill it now, and it is placed for its new size.
    #[non_exhaustive]
    TooltipShown { node: NodeId, tooltip: NodeId },
    /// A widget's menu has opened.
    #[non_exhaustive]
    MenuOpened { node: NodeId, menu: NodeId },

    /// A pane's content has moved, for whatever reason.
    Scrolled(NodeId),
    /// A pane has come to rest after a drag or a glide.
    ScrollEnded(NodeId),
    /// A pane was pulled past an edge and let go.
    #[non_exhaustive]
    Pulled { node: NodeId, edge: Edge },
    /// An item of a virtual list has come into view. `item` is an empty group: fill it now.
    #[non_exhaustive]
    ItemShown { node: NodeId, index: usize, item: NodeId },

    /// The text of a text box was edited. [`Ui::text`](crate::Ui::text) gives it.
    TextChanged(NodeId),
    /// Enter was pressed in a text box of one line, or Control and Enter in one of many.
    Submitted(NodeId),
    /// This text is for the clipboard. It is never part of a password.
    Copied(String),
    /// The player wants the clipboard's text. Pass it to [`Ui::paste`](crate::Ui::paste).
    PasteRequested,

    /// A [`Tween::value`](crate::Tween::value) has a new value.
    #[non_exhaustive]
    Tweened { tween: TweenId, node: NodeId, value: f32 },
    /// A tween or a sequence has run out, or its nodes are gone.
    TweenEnded(TweenId),
}
