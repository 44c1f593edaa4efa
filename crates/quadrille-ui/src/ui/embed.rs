//! What a layer with objects of its own, such as `quadrille-fairygui`, needs beyond what a game does.

use quadrille_scene::{NodeId, Scene};

use super::Ui;
use crate::{Error, Modifiers, Overlay, Pane, focus::Focus, scroll::Scroller};

/// For a layer that moves the nodes itself.
pub trait Embed {
    /// Makes a node a pane that takes the pointer and changes no node. Its owner tells the scroller the
    /// sizes, and moves the content upon [`Event::Scrolled`](crate::Event::Scrolled).
    fn set_detached_pane(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        axes: [bool; 2],
    ) -> Result<(), Error>;

    /// The physics of a pane.
    fn scroller(&self, pane: NodeId) -> Result<&Scroller, Error>;

    /// The same, to scroll it. Pending layouts run first, so that it knows its reach.
    fn scroller_mut(&mut self, scene: &mut Scene, pane: NodeId) -> Result<&mut Scroller, Error>;

    /// Opens an overlay that its owner places and hides.
    fn open_in_place(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        overlay: Overlay,
    ) -> Result<(), Error>;

    /// [`Ui::set_focus`] without scrolling, for when another node now stands for what has the focus.
    fn hand_over_focus(&mut self, scene: &Scene, node: NodeId) -> Result<(), Error>;

    /// Whether keys and a gamepad move the focus now.
    fn navigates(&self) -> bool;

    /// The modifiers that are held.
    fn modifiers(&self) -> Modifiers;
}

impl Embed for Ui {
    fn set_detached_pane(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        axes: [bool; 2],
    ) -> Result<(), Error> {
        self.set_pane(scene, node, Pane::detached(axes))
    }

    fn scroller(&self, pane: NodeId) -> Result<&Scroller, Error> {
        self.panes.scroller(pane).ok_or(Error::wrong_kind(pane, "a pane"))
    }

    fn scroller_mut(&mut self, scene: &mut Scene, pane: NodeId) -> Result<&mut Scroller, Error> {
        if self.panes.get(pane).is_some_and(|pane| pane.design.content.is_some()) {
            self.lay_out(scene, false);
        }
        self.settled_at = None;
        self.panes.scroller_mut(pane).ok_or(Error::wrong_kind(pane, "a pane"))
    }

    fn open_in_place(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        mut overlay: Overlay,
    ) -> Result<(), Error> {
        overlay.is_embedded = true;
        self.open(scene, node, overlay.with_hiding(false))
    }

    fn hand_over_focus(&mut self, scene: &Scene, node: NodeId) -> Result<(), Error> {
        let Focus { needs_revealing, is_from_press, .. } = self.focus;
        self.set_focus(scene, node)?;
        self.focus.needs_revealing = needs_revealing;
        self.focus.is_from_press = is_from_press;
        Ok(())
    }

    fn navigates(&self) -> bool {
        self.navigation || !self.overlays.all().is_empty()
    }

    fn modifiers(&self) -> Modifiers {
        self.modifiers
    }
}
