//! Labels that count, in a window that scrolls, under a cursor that moves.

use fastrand::Rng;
use quadrille::{Clip, Color, Image, Label, Loader, Node, NodeId, Scene, glam::Vec2, scene::Order};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance/assets");
const SIZE: [u32; 2] = [120, 90];

pub(super) fn register(suite: &mut Suite) {
    suite.twins(counting_and_scrolling_draw_what_a_fresh_scene_draws);
}

/// A window onto close-packed cells, so that a label which grows reaches under the next cell.
struct Shop {
    scene: Scene,
    content: NodeId,
    cursor: NodeId,
    labels: Vec<NodeId>,
    random: Rng,
}

impl Shop {
    fn new(seed: u64) -> Result<Self> {
        let (mut scene, mut loader) = (Scene::new(), Loader::new());
        let plate = scene.add_texture(loader.texture(format!("{ASSETS}/blocks.png"))?);
        let font = loader.font(&mut scene, format!("{ASSETS}/packed.fnt"))?;
        let image = |size: [f32; 2]| Node::image(Image::new(plate).with_size(size));
        let window = Node::group().with_clip(Clip::new([4.0, 4.0, 110.0, 70.0]));
        let window = scene.add(NodeId::ROOT, window)?;
        let content = scene.add(window, Node::group())?;
        let mut labels = Vec::new();
        for index in 0..40u8 {
            let place = Vec2::new(f32::from(index % 2) * 56.0, f32::from(index / 2) * 34.0);
            let cell = scene.add(content, Node::group().with_position(place))?;
            scene.add(cell, image([54.0, 32.0]))?;
            labels.push(scene.add(cell, Node::text(Label::new(font, "T")))?);
        }
        let cursor = scene.add(NodeId::ROOT, image([12.0, 12.0]).with_position([100.0, 76.0]))?;
        Ok(Self { scene, content, cursor, labels, random: Rng::with_seed(seed) })
    }

    fn edit(&mut self) -> Result {
        let Self { scene, random, .. } = self;
        if random.u8(..3) == 0 {
            let step = Vec2::new(0.0, f32::from(random.i8(-20..20)));
            let position = (scene.position(self.content)? + step).clamp_length_max(70.0);
            scene.set_position(self.content, position.round())?;
        }
        if random.u8(..6) == 0 {
            scene.set_position(self.cursor, [(); 2].map(|()| f32::from(random.u8(..100))))?;
        }
        for _ in 0..random.u8(..3) {
            let length = if random.u8(..6) == 0 { random.usize(..9) } else { random.usize(1..3) };
            let text: String =
                (0..length).filter_map(|_| random.choice(['T', 'o', 'g', 'W'])).collect();
            scene.set_text(self.labels[random.usize(..6)], &text)?;
        }
        Ok(())
    }
}

fn counting_and_scrolling_draw_what_a_fresh_scene_draws(canvas: &mut Canvas) -> Result {
    for seed in 0..4 {
        let mut stepwise = Shop::new(seed)?;
        for step in 0..60 {
            let mut fresh = Shop::new(seed)?;
            (0..step).try_for_each(|_| fresh.edit())?;
            fresh.scene.set_order(Order::Painter);
            let expected = canvas.render(&mut fresh.scene, SIZE, Color::BLACK)?;
            let drawn = canvas.render(&mut stepwise.scene, SIZE, Color::BLACK)?;
            assert_same(&drawn, &expected, Tolerance::EXACT);
            stepwise.edit()?;
        }
    }
    Ok(())
}
