//! The still inventory that the changes are made over, and the parts that they share.

use anyhow::Result;
use quadrille::{
    Clip, FontId, Image, Label, LayoutOptions, Node, NodeId, Scene, View,
    glam::{Vec2, vec2},
    text::OutlineFace,
};

use crate::{
    art::{Art, FONT_FILE, Sprite},
    screen::VIEW,
};

pub(super) const SCREEN: Vec2 = vec2(1920.0, 1080.0);
pub(super) const ROOT: NodeId = NodeId::ROOT;

/// A cell of a grid.
pub(super) struct Cell {
    pub(super) group: NodeId,
    pub(super) icon: NodeId,
    pub(super) count: NodeId,
}

/// A scene whose view is filled by an inventory.
pub struct World {
    /// The scene.
    pub scene: Scene,
    /// Where it is seen.
    pub view: View,
    pub(super) bitmap: FontId,
    pub(super) outline: FontId,
    pub(super) inventory: NodeId,
    pub(super) cells: Vec<Cell>,
    art: Art,
}

impl World {
    pub(super) fn new(cells: usize) -> Result<Self> {
        let (mut scene, art) = Art::in_new_scene()?;
        let outline = scene.add_outline_font(OutlineFace::new(FONT_FILE, 0)?);
        let inventory = scene.add(ROOT, Node::group())?;
        let mut world = Self {
            scene,
            view: VIEW,
            bitmap: art.font,
            outline,
            inventory,
            cells: Vec::new(),
            art,
        };
        let columns = (cells as f32 * 1.25).sqrt().round().max(1.0) as usize;
        let pitch = SCREEN / vec2(columns as f32, cells.div_ceil(columns).max(1) as f32);
        world.cells = world.grid(inventory, cells, columns, pitch)?;
        Ok(world)
    }

    pub(super) fn add(
        &mut self,
        parent: NodeId,
        node: Node,
        at: impl Into<Vec2>,
    ) -> Result<NodeId> {
        Ok(self.scene.add(parent, node.with_position(at))?)
    }

    pub(super) fn group(&mut self, parent: NodeId, at: impl Into<Vec2>) -> Result<NodeId> {
        self.add(parent, Node::group(), at)
    }

    pub(super) fn image(&self, atlas: usize, size: impl Into<Vec2>) -> Image {
        self.art.image(Sprite { atlas: atlas as u8, tile: 0 }).with_size(size)
    }

    fn panel(&self, size: impl Into<Vec2>) -> Node {
        Node::image(self.image(0, size).with_nine_slice(4.0))
    }

    fn grid(&mut self, parent: NodeId, n: usize, columns: usize, pitch: Vec2) -> Result<Vec<Cell>> {
        let cell = |i: usize| {
            let group = self.group(parent, grid_point(i, columns) * pitch)?;
            self.add(group, Node::image(self.image(0, pitch * 0.95)), Vec2::ZERO)?;
            let icon = Node::image(self.image(1 + i % 3, pitch * 0.7));
            let icon = self.add(group, icon, pitch * 0.1)?;
            let count = label(self.bitmap, &(100 + i % 900).to_string(), pitch.y / 3.0);
            Ok(Cell { group, icon, count: self.add(group, Node::text(count), pitch * 0.4)? })
        };
        (0..n).map(cell).collect()
    }

    /// A panel with a title and 60 cells.
    pub(super) fn window(&mut self, at: impl Into<Vec2>) -> Result<NodeId> {
        let window = self.group(ROOT, at)?;
        self.add(window, self.panel([520.0, 360.0]), Vec2::ZERO)?;
        self.add(window, Node::text(label(self.outline, "Warehouse", 20.0)), [12.0, 8.0])?;
        let body = self.group(window, [10.0, 44.0])?;
        self.grid(body, 60, 10, Vec2::splat(50.0))?;
        Ok(window)
    }

    pub(super) fn tooltip(&mut self) -> Result<NodeId> {
        let tip = self.group(ROOT, [700.0, 400.0])?;
        self.add(tip, self.panel([260.0, 160.0]), Vec2::ZERO)?;
        self.add(tip, Node::image(self.image(2, [32.0, 32.0])), [8.0, 8.0])?;
        let text = Node::text(wrapped(self.outline, &prose(0, 80), 240.0));
        self.add(tip, text, [8.0, 44.0])?;
        Ok(tip)
    }

    /// A clipped panel; returns the group that scrolls in it.
    pub(super) fn scroller(&mut self, size: Vec2) -> Result<NodeId> {
        let frame = self.group(ROOT, [100.0, 100.0])?;
        self.add(frame, self.panel(size), Vec2::ZERO)?;
        let clipped = Node::group().with_clip(Clip::new([0.0, 0.0, size.x, size.y]));
        let clipped = self.add(frame, clipped, Vec2::ZERO)?;
        self.group(clipped, Vec2::ZERO)
    }

    /// 200 nodes, side by side in one group.
    pub(super) fn crowd(&mut self, node: impl Fn(usize) -> Node) -> Result<(NodeId, Vec<NodeId>)> {
        let group = self.group(ROOT, [200.0, 100.0])?;
        let place = |i| self.add(group, node(i), grid_point(i, 10) * vec2(130.0, 40.0));
        Ok((group, (0..200).map(place).collect::<Result<_>>()?))
    }
}

pub(super) fn label(font: FontId, text: &str, size: f32) -> Label {
    Label::new(font, text).with_layout(LayoutOptions::default().with_size(size))
}

fn wrapped(font: FontId, text: &str, width: f32) -> Label {
    Label::new(font, text).with_layout(LayoutOptions::default().with_size(16.0).with_width(width))
}

pub(super) fn prose(start: usize, length: usize) -> String {
    let words = "A blade forged in the last fire of the mountain, which gives 25 strength. ";
    words.chars().cycle().skip(start % words.len()).take(length).collect()
}

pub(super) fn grid_point(i: usize, columns: usize) -> Vec2 {
    vec2((i % columns) as f32, (i / columns) as f32)
}

pub(super) fn hash(i: usize) -> usize {
    let mixed = (i as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as usize
}

pub(super) fn scattered(i: usize) -> Vec2 {
    vec2((100 + hash(2 * i) % 1500) as f32, (100 + hash(2 * i + 1) % 800) as f32)
}

pub(super) fn wave(frame: usize) -> f32 {
    (frame as f32 * 0.1).sin()
}
