//! The demo's sprites, colours and text styles.

use anyhow::Result;
use quadrille::{
    Color, FontId, Image, Label, Loader, Node, NodeId, Rect, Scene, SceneError, TextureId,
    text::{Align, LayoutOptions},
};

use crate::embedded;

pub(super) const GOLD: Color = Color::hex(0xf2c870);
pub(super) const PALE: Color = Color::hex(0xf0ecf8);
pub(super) const DIM: Color = Color::hex(0xa0a0c4);
pub(super) const JADE: Color = Color::hex(0x70e0b0);
pub(super) const INK: Color = Color::hex(0x120e24);
pub(super) const SLATE: Color = Color::hex(0x2c2c54);

pub(super) const PORTRAIT: Rect = Rect::new(4.0, 196.0, 184.0, 184.0);
pub(super) const FRAME: Rect = Rect::new(192.0, 192.0, 192.0, 192.0);
pub(super) const DISC: Rect = Rect::new(385.0, 193.0, 94.0, 94.0);
pub(super) const SPARK: Rect = Rect::new(481.0, 193.0, 94.0, 94.0);

/// A sprite with borders of this width that do not stretch.
pub(super) type Sliced = (Rect, f32);
pub(super) const WINDOW: Sliced = (Rect::new(576.0, 192.0, 96.0, 96.0), 26.0);
pub(super) const CELL: Sliced = (Rect::new(672.0, 192.0, 64.0, 64.0), 10.0);
pub(super) const PILL: Sliced = (Rect::new(384.0, 288.0, 32.0, 16.0), 8.0);
pub(super) const PLATE: Sliced = (Rect::new(480.0, 288.0, 32.0, 32.0), 10.0);
pub(super) const HIGHLIGHT: Sliced = (Rect::new(576.0, 288.0, 64.0, 64.0), 12.0);

/// In the order of the atlas.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub(super) enum Icon {
    Sword, Potion, Scroll, Gem, Coin, Key, Shield, Bow,
    Lantern, Herb, Ring, Fan, Flame, Bolt, Frost, Gourd,
}

pub(super) struct Kit {
    atlas: TextureId,
    font: FontId,
}

impl Kit {
    pub(super) fn load(scene: &mut Scene, loader: &mut Loader) -> Result<Self> {
        let atlas = scene.add_texture(loader.texture("atlas.png")?.with_name("atlas"));
        let font = loader.font(scene, embedded::FONT)?;
        let fallbacks = embedded::FALLBACKS.iter().map(|name| loader.font(scene, name));
        let fallbacks = fallbacks.collect::<Result<Vec<_>, _>>()?;
        scene.set_fallbacks(font, &fallbacks)?;
        Ok(Self { atlas, font })
    }

    pub(super) fn sprite(&self, region: Rect, position: [f32; 2], size: [f32; 2]) -> Node {
        Node::image(Image::new(self.atlas).with_region(region).with_size(size))
            .with_position(position)
    }

    pub(super) fn icon(&self, icon: Icon, position: [f32; 2], size: f32) -> Node {
        let [column, row] = [icon as u8 % 8, icon as u8 / 8].map(f32::from);
        self.sprite(Rect::new(column * 96.0, row * 96.0, 96.0, 96.0), position, [size; 2])
    }

    pub(super) fn panel(&self, (region, border): Sliced, [x, y, width, height]: [f32; 4]) -> Node {
        let image = Image::new(self.atlas).with_region(region).with_nine_slice([border; 4]);
        Node::image(image.with_size([width, height])).with_position([x, y])
    }

    pub(super) fn label(&self, text: &str, size: f32) -> Label {
        Label::new(self.font, text).with_layout(LayoutOptions::default().with_size(size))
    }

    /// A label in a box of this width.
    pub(super) fn aligned(&self, text: &str, size: f32, align: Align, width: f32) -> Label {
        let layout = LayoutOptions::default().with_size(size).with_align(align).with_width(width);
        Label::new(self.font, text).with_layout(layout)
    }

    /// Adds a framed group with a heading in both languages.
    pub(super) fn window(
        &self,
        scene: &mut Scene,
        [x, y, width, height]: [f32; 4],
        [chinese, english]: [&str; 2],
    ) -> Result<NodeId, SceneError> {
        let parts = [
            self.panel(WINDOW, [0.0, 0.0, width, height]),
            text(gilded(self.label(chinese, 24.0)), [22.0, 12.0], Color::WHITE),
            text(self.label(english, 16.0), [80.0, 21.0], DIM),
            Node::rect([width - 40.0, 1.0])
                .with_position([20.0, 54.0])
                .with_color(GOLD.with_alpha(70)),
        ];
        group(scene, NodeId::ROOT, [x, y], parts)
    }
}

pub(super) fn text(label: Label, position: [f32; 2], color: Color) -> Node {
    Node::text(label).with_position(position).with_color(color)
}

pub(super) fn gilded(label: Label) -> Label {
    label.with_gradient(Color::hex(0xfffbe0), Color::hex(0xe8a038))
}

/// For text over art.
pub(super) fn shadowed(label: Label) -> Label {
    label.with_shadow([1.0, 1.0], INK)
}

pub(super) fn group(
    scene: &mut Scene,
    parent: NodeId,
    position: [f32; 2],
    children: impl IntoIterator<Item = Node>,
) -> Result<NodeId, SceneError> {
    let group = scene.add(parent, Node::group().with_position(position))?;
    children.into_iter().try_for_each(|child| scene.add(group, child).map(drop))?;
    Ok(group)
}
