//! Which widget the keys and the gamepad act on.

mod search;
mod stick;

use quadrille_draw::Rect;
use quadrille_scene::NodeId;

pub(crate) use search::Search;
pub(crate) use stick::Stick;

#[derive(Debug, Default)]
pub(crate) struct Focus {
    pub(crate) node: Option<NodeId>,
    /// Where it was last seen. If it is hidden or removed, the focus passes to the widget nearest to that.
    pub(crate) frame: Rect,
    /// Whether keys or a gamepad were used more lately than a pointer was pressed.
    pub(crate) is_shown: bool,
    /// Whether they were used more lately than the mouse was moved.
    pub(crate) is_newest: bool,
    /// Whether a pointer's press gave it, and nothing has shown it since.
    pub(crate) is_from_press: bool,
    /// Whether its panes have yet to bring it into view.
    pub(crate) needs_revealing: bool,
    /// A virtual list and an item of it, which gets the focus once it is filled.
    pub(crate) awaited_item: Option<(NodeId, usize)>,
}
