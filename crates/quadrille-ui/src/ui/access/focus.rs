//! The focus, and the overlays that hold it.

use quadrille_scene::{NodeId, Scene};

use crate::{Error, Overlay, Ui};

/// # Focus and overlays
impl Ui {
    /// The widget that has the focus.
    pub fn focus(&self) -> Option<NodeId> {
        self.focus.node
    }

    /// Gives the focus to a widget, or else to the first under the node that takes it, and scrolls that into
    /// view. `None` takes the focus away.
    pub fn set_focus(
        &mut self,
        scene: &Scene,
        node: impl Into<Option<NodeId>>,
    ) -> Result<(), Error> {
        let mut search = self.search(scene);
        let find = |node: NodeId| {
            let found = if search.can_focus(node) { Some(node) } else { search.first_in(node) };
            found.ok_or(Error::wrong_kind(
                node,
                "a visible and enabled widget that takes the focus, inside any open overlay",
            ))
        };
        let widget = node.into().map(find).transpose()?;
        self.settled_at = None;
        self.give_focus(scene, widget);
        Ok(())
    }

    /// What [`Ui::set_focus_shown`] sets.
    pub fn is_focus_shown(&self) -> bool {
        self.focus.is_shown
    }

    /// Sets whether [`When::Focused`](crate::When::Focused) holds for the focus. Keys and a gamepad turn
    /// that on, and a press turns it off. Turn it on at the start if there is no pointer.
    pub fn set_focus_shown(&mut self, is_shown: bool) {
        self.settled_at = None;
        self.focus.is_shown = is_shown;
    }

    /// What [`Ui::set_navigation`] set.
    pub fn navigation(&self) -> bool {
        self.navigation
    }

    /// Sets whether keys and a gamepad move the focus and click, as they do by default. Turn it off during
    /// play, so that a HUD leaves them to the game. An open overlay and a focused text box still get them.
    pub fn set_navigation(&mut self, navigation: bool) {
        self.settled_at = None;
        self.navigation = navigation;
    }

    /// Shows a node over the others, and gives the focus to its first widget.
    pub fn open(&mut self, scene: &mut Scene, node: NodeId, overlay: Overlay) -> Result<(), Error> {
        self.settled_at = None;
        self.open_overlay(scene, node, overlay, None)
    }

    /// Closes an overlay and all that were opened after it. One that is not open stays as it is.
    pub fn close(&mut self, scene: &mut Scene, node: NodeId) {
        if let Some(level) = self.overlays.level_of(node) {
            self.settled_at = None;
            self.close_from(scene, level);
        }
    }

    /// Whether a node is open as an overlay.
    pub fn is_open(&self, node: NodeId) -> bool {
        self.overlays.level_of(node).is_some()
    }
}
