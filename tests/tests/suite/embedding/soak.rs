//! A long run with three frames in flight.

use fastrand::Rng;
use quadrille::{
    BackdropBlur, Clip, Color, DropShadow, FontId, Image, Label, Loader, MaskMode, Node, NodeId,
    Scene, TextureId,
    draw::{Sampling, TextureRegion},
    glam::Vec2,
};
use quadrille_tests::{Gpu, HeapUsage, Host, Result, Suite, Tolerance, assert_same};

use super::{FONT, SIZE, VIEW, texture};

const FRAMES: usize = 5000;
const WIDGETS: usize = 24;

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(five_thousand_frames_end_flat_and_right);
}

fn five_thousand_frames_end_flat_and_right(gpu: &Gpu) -> Result {
    let (mut host, mut game) = (Host::new(gpu)?, Game::new()?);
    let (screen, mut usage) = (host.screen(SIZE)?, Vec::with_capacity(FRAMES));
    for _ in 0..FRAMES {
        game.edit()?;
        host.record(&screen, &[game.scene.build(VIEW)?])?;
        if host.frames_in_flight() == 3 {
            host.finish()?;
        }
        let (allocations, bytes) = host.device_memory();
        usage.push([
            allocations as i64,
            bytes as i64,
            HeapUsage::of_this_thread().live_bytes as i64,
        ]);
    }
    host.finish()?;
    let last = host.finish()?;

    // What is alive varies from frame to frame, so each stretch is judged by its least.
    for (index, measure) in ["device allocations", "device bytes", "heap bytes"].iter().enumerate()
    {
        let least = |frames: &[[i64; 3]]| frames.iter().map(|frame| frame[index]).min().unwrap();
        let (early, late) = (least(&usage[1000..2000]), least(&usage[4000..]));
        assert!(late <= early + early / 20, "{measure} grew from {early} to {late}");
    }

    let (mut fresh, mut replayed) = (Host::new(gpu)?, Game::new()?);
    (0..FRAMES).try_for_each(|_| replayed.edit())?;
    let screen = fresh.screen(SIZE)?;
    assert_same(&last, &fresh.render(&screen, replayed.scene.build(VIEW)?)?, Tolerance::EXACT);
    Ok(())
}

/// A fixed number of widgets, each with a texture of its own, edited and replaced at random.
struct Game {
    scene: Scene,
    font: FontId,
    widgets: Vec<Widget>,
    rng: Rng,
}

#[derive(Clone, Copy)]
struct Widget {
    group: NodeId,
    label: NodeId,
    texture: TextureId,
}

impl Game {
    fn new() -> Result<Self> {
        let mut scene = Scene::new();
        let font = Loader::new().font(&mut scene, FONT)?;
        let mut game = Self { scene, font, widgets: Vec::new(), rng: Rng::with_seed(5) };
        game.widgets = (0..WIDGETS).map(|_| game.widget()).collect::<Result<_>>()?;
        Ok(game)
    }

    fn widget(&mut self) -> Result<Widget> {
        let (color, place, size) =
            (self.color(), self.place(), [self.rng.u32(4..12), self.rng.u32(4..12)]);
        let sampling =
            [Sampling::Linear, Sampling::Nearest, Sampling::Mipmapped][self.rng.usize(..3)];
        let texels = texture(size, |x, y| color.with_alpha((255 - 9 * x - 7 * y) as u8))?;
        let (scene, index) = (&mut self.scene, self.rng.usize(..WIDGETS));
        let texture = scene.add_texture(texels.with_sampling(sampling));
        let group = scene.insert(NodeId::ROOT, index, Node::group().with_position(place))?;
        scene.add(group, Node::image(Image::new(texture).with_size([10.0; 2])))?;
        let label =
            scene.add(group, Node::text(Label::new(self.font, "A")).with_scale([0.5; 2]))?;
        match self.rng.u8(..8) {
            0 => scene.set_clip(group, Clip::new([1.0, 1.0, 12.0, 8.0]).with_softness([3.0; 4]))?,
            1 => _ = scene.set_mask(group, Node::rect([5.0; 2]), MaskMode::Outside)?,
            2 => scene.set_blur(group, 1.5)?,
            3 => scene.set_drop_shadow(group, DropShadow::new([1.0, 2.0], 1.0, color))?,
            4 => scene.set_backdrop_blur(group, BackdropBlur::new([0.0, 0.0, 14.0, 14.0], 2.0))?,
            _ => {}
        }
        Ok(Widget { group, label, texture })
    }

    fn edit(&mut self) -> Result {
        for _ in 0..self.rng.u8(..4) {
            let (index, color, place) = (self.rng.usize(..WIDGETS), self.color(), self.place());
            let (Widget { group, label, texture }, scene) = (self.widgets[index], &mut self.scene);
            match self.rng.u8(..6) {
                0 => scene.set_position(group, place)?,
                1 => scene.set_alpha(group, self.rng.f32())?,
                2 => scene.set_text(label, &"AyTo4aTy"[..self.rng.usize(..=8)])?,
                3 => scene.set_visible(group, self.rng.u8(..4) > 0)?,
                4 => {
                    let region =
                        TextureRegion { page: 0, origin: [self.rng.u32(..3), 1], size: [2, 2] };
                    scene.update_texture(texture, region, &color.to_array().repeat(4))?;
                }
                _ => {
                    scene.remove(group)?;
                    scene.remove_texture(texture);
                    self.widgets[index] = self.widget()?;
                }
            }
        }
        Ok(())
    }

    fn color(&mut self) -> Color {
        Color::hex(self.rng.u32(..1 << 24))
    }

    fn place(&mut self) -> Vec2 {
        Vec2::from(SIZE.map(|side| self.rng.u32(..side) as f32 - 4.0))
    }
}
