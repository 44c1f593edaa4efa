//! Lines of text over the top of the window.

use anyhow::Result;
use quadrille::{
    Color, DrawList, FontId, Label, Node, NodeId, Scene, View, draw::ColorSpace,
    text::LayoutOptions,
};

use crate::embedded;

const MARGIN: f32 = 8.0;
const TEXT_SIZE: f32 = 16.0;

pub(super) struct Panel {
    scene: Scene,
    font: FontId,
    plate: NodeId,
    text: NodeId,
}

impl Panel {
    pub(super) fn new() -> Result<Self> {
        let mut scene = Scene::new();
        let font = embedded::loader().font(&mut scene, embedded::FONT)?;
        let plate = scene.add(NodeId::ROOT, Node::rect([0.0; 2]))?;
        let text = Node::text(Label::new(font, "")).with_position([MARGIN; 2]);
        let text = scene.add(NodeId::ROOT, text)?;
        Ok(Self { scene, font, plate, text })
    }

    pub(super) fn build(
        &mut self,
        text: &str,
        plate: Color,
        window: View,
        space: ColorSpace,
    ) -> Result<&DrawList> {
        let width = window.bounds().size().x;
        let layout = LayoutOptions::default()
            .with_size(TEXT_SIZE)
            .with_width((width - 2.0 * MARGIN).max(1.0));
        let label = Label::new(self.font, text).with_layout(layout);
        let [_, height] = self.scene.measure(&label)?.size();
        self.scene.set_label(self.text, label)?;
        self.scene.set_size(self.plate, [width, height + 2.0 * MARGIN])?;
        self.scene.set_color(self.plate, plate)?;
        self.scene.set_color_space(space);
        Ok(self.scene.build(window)?)
    }
}
