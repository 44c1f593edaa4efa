//! What every part of the demo builds with.

use anyhow::Result;
use quadrille::{
    Color, Node, NodeId, Scene,
    ui::{Anchor, Layout, Ui, When, Widget},
};

use super::kit::{GOLD, HIGHLIGHT, Kit, PALE, PLATE, SLATE, Sliced};

const LIT_SLATE: Color = Color::hex(0x44447c);

pub(super) struct Game {
    pub(super) scene: Scene,
    pub(super) ui: Ui,
    pub(super) kit: Kit,
}

impl Game {
    pub(super) fn add(&mut self, parent: NodeId, node: Node, layout: Layout) -> Result<NodeId> {
        Ok(self.ui.add(&mut self.scene, parent, node, layout)?)
    }

    /// A group on a panel that follows its box. Returns both.
    pub(super) fn panel(
        &mut self,
        parent: NodeId,
        art: Sliced,
        color: Color,
        layout: Layout,
    ) -> Result<[NodeId; 2]> {
        let group = self.add(parent, Node::group(), layout)?;
        Ok([
            group,
            self.add(group, self.kit.panel(art, [0.0; 4]).with_color(color), Layout::fill())?,
        ])
    }

    pub(super) fn text(
        &mut self,
        parent: NodeId,
        text: &str,
        size: f32,
        color: Color,
    ) -> Result<NodeId> {
        Ok(self.scene.add(parent, Node::text(self.kit.label(text, size)).with_color(color))?)
    }

    /// Makes a node that has a layout a widget, with a ring for the focus.
    pub(super) fn ringed(&mut self, node: NodeId, widget: Widget) -> Result<()> {
        let around = Anchor::Stretch(-3.0, -3.0);
        let ring =
            self.kit.panel(HIGHLIGHT, [0.0; 4]).with_color(Color::WHITE).with_hittable(false);
        let ring = self.add(node, ring, Layout::new().with_anchors(around, around))?;
        let widget = widget.showing(When::Focused, ring).showing(When::DropTarget, ring);
        Ok(self.ui.set_widget(&mut self.scene, node, widget)?)
    }

    /// A plate with a text, which lights up. `make` gets that text.
    pub(super) fn control(
        &mut self,
        parent: NodeId,
        text: &str,
        layout: Layout,
        make: impl FnOnce(NodeId) -> Widget,
    ) -> Result<NodeId> {
        let [node, plate] =
            self.panel(parent, PLATE, SLATE, layout.with_padding([14.0, 4.0, 14.0, 5.0]))?;
        let text = self.text(node, text, 16.0, PALE)?;
        let widget = make(text)
            .tinting(When::Hovered, plate, LIT_SLATE)
            .tinting(When::Selected, text, GOLD)
            .tinting(When::Pressed, text, GOLD);
        self.ringed(node, widget)?;
        Ok(node)
    }
}
