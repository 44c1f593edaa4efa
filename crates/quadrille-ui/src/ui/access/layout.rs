//! Layouts, and the boxes that they give.

use quadrille_draw::Rect;
use quadrille_scene::{Node, NodeId, Scene};

use crate::{Error, Layout, Ui};

/// # Layout
impl Ui {
    /// Adds a node to the scene, with a layout.
    pub fn add(
        &mut self,
        scene: &mut Scene,
        parent: NodeId,
        node: Node,
        layout: Layout,
    ) -> Result<NodeId, Error> {
        let node = scene.add(parent, node)?;
        self.set_layout(scene, node, layout).inspect_err(|_| _ = scene.remove(node))?;
        Ok(node)
    }

    /// What [`Ui::set_layout`] set.
    pub fn layout(&self, node: NodeId) -> Option<&Layout> {
        self.surface.layouts.layout(node)
    }

    /// Sets how a node is sized and placed. Its box follows by itself when children come, go, hide or get
    /// other text or sizes.
    pub fn set_layout(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        layout: impl Into<Option<Layout>>,
    ) -> Result<(), Error> {
        self.settled_at = None;
        self.surface.layouts.set(scene, node, layout.into())
    }

    /// Runs pending layouts now, as [`Ui::next_event`] would.
    pub fn update_layout(&mut self, scene: &mut Scene) {
        self.lay_out(scene, false);
    }

    /// A node's box in UI units: that of its layout, or else its hit area, or else its content. Pending
    /// layouts run first.
    pub fn bounds(&mut self, scene: &mut Scene, node: NodeId) -> Result<Rect, Error> {
        scene.visible(node)?;
        self.lay_out(scene, false);
        Ok(self.surface.frame(scene, node))
    }
}
