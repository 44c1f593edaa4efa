//! Screens of windows and widgets that follow from a seed.

use fastrand::Rng;
use quadrille::{
    Blend, Clip, Color, ColorMatrix, Label, MaskMode, Node, NodeId, Scene, SceneError, glam::Vec2,
};

use crate::art::{ATLASES, Art, Sprite};

/// Puts one to six windows in place of whatever the scene holds.
///
/// Each has a background and a grid or a heap of widgets, and may be clipped or masked. A widget
/// has a plate, and may have an icon, a bar, a label and a glow. Some are grey or filtered.
pub fn random_scene(scene: &mut Scene, art: &Art, seed: u64) -> Result<(), SceneError> {
    let earlier = Vec::from_iter(scene.children(NodeId::ROOT)?);
    for child in earlier {
        scene.remove(child)?;
    }
    let mut maker = Maker { scene, art, random: Rng::with_seed(seed) };
    (0..maker.random.u8(1..=6)).try_for_each(|_| maker.add_window())
}

struct Maker<'a> {
    scene: &'a mut Scene,
    art: &'a Art,
    random: Rng,
}

impl Maker<'_> {
    fn add_window(&mut self) -> Result<(), SceneError> {
        let size = 200.0 + self.point(Vec2::splat(400.0));
        let frame = Node::group().with_position(self.point(Vec2::new(1320.0, 480.0)));
        let frame = self.scene.add(NodeId::ROOT, frame)?;
        let background = self.image(0, size);
        self.scene.add(frame, background)?;

        let clip = self.chance(0.5).then(|| Clip::new([0.0, 0.0, size.x, size.y]));
        let content = self.scene.add(frame, Node::group().with_clip(clip))?;
        if self.chance(0.1) {
            let shape = self.image(1, size);
            self.scene.set_mask(content, shape, MaskMode::Inside)?;
        }
        let cell = 32.0 + self.point(Vec2::new(96.0, 32.0));
        let pitch = cell + f32::from(self.random.u8(..3)) * 4.0;
        let (columns, is_heap) = ((size.x / pitch.x) as u16, self.chance(0.25));
        for index in 0..self.random.u16(4..40) {
            let place = Vec2::new(f32::from(index % columns), f32::from(index / columns));
            let position = if is_heap { self.point(size - cell) } else { place * pitch };
            self.add_widget(content, position, cell)?;
        }
        Ok(())
    }

    fn add_widget(&mut self, parent: NodeId, position: Vec2, size: Vec2) -> Result<(), SceneError> {
        let filter = self.chance(0.05).then(|| ColorMatrix::IDENTITY.brightness(0.2));
        let widget = Node::group().with_position(position).with_filter(filter);
        let widget = widget.with_grayed(self.chance(0.1));
        let widget = self.scene.add(parent, widget)?;

        let atlas = self.random.u8(1..ATLASES as u8);
        let bar = Node::rect([size.x - 8.0, 3.0]).with_color(Color::hex(0x40c060));
        let label = Node::text(Label::new(self.art.font, self.random.u16(..1000).to_string()));
        let parts = [
            (1.0, self.image(0, size)),
            (0.7, self.image(atlas, Vec2::splat(24.0)).with_position([4.0, 4.0])),
            (0.2, bar.with_position([4.0, size.y - 6.0])),
            (0.8, label.with_position([14.0, 16.0])),
            (0.05, self.image(1, size).with_blend(Blend::ADD)),
        ];
        for (share, part) in parts {
            if self.chance(share) {
                self.scene.add(widget, part)?;
            }
        }
        Ok(())
    }

    fn image(&mut self, atlas: u8, size: Vec2) -> Node {
        Node::image(self.art.image(Sprite { atlas, tile: self.random.u8(..) }).with_size(size))
    }

    fn point(&mut self, most: Vec2) -> Vec2 {
        (Vec2::new(self.random.f32(), self.random.f32()) * most).round()
    }

    fn chance(&mut self, share: f32) -> bool {
        self.random.f32() < share
    }
}
