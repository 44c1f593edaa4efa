//! How the scene's own cost grows with its size. No device takes part.

use std::time::Duration;

use anyhow::Result;
use fastrand::Rng;
use quadrille::{Clip, Label, Node, NodeId, Scene, SceneError, View, glam::Vec2};

use crate::{
    Nodes, Workload,
    art::{Art, Sprite},
    measure::{cpu_time, heap_use, median},
    screen::{Screen, VIEW},
};

/// The sizes of the full builds.
pub const BUILD_SIZES: [u32; 3] = [10_000, 100_000, 1_000_000];
/// The height of a row of a [`List`].
pub const ROW_HEIGHT: f32 = 20.0;
/// A frame is too short for the clock, so this many are timed together.
const FRAMES: u32 = 1000;

/// The times are medians of interleaved rounds.
#[derive(Clone, Debug)]
pub struct Scaling {
    /// Changing one label among 2,000 cells, and among 20,000.
    pub label: [Duration; 2],
    /// Scrolling a list that just overflows its window, and one of 100,000 rows.
    pub scroll: [Duration; 2],
    /// Adding and building each of [`BUILD_SIZES`] sprites, none of which overlap.
    pub disjoint: [Duration; 3],
    /// The same, with all in one pile.
    pub piled: [Duration; 3],
    /// Heap bytes for each node of `sprites`, with the draw list and all spare capacity.
    pub bytes_per_sprite: usize,
    /// The same for `inventory`, which has a group, two images and a label to a cell.
    pub bytes_per_inventory_node: usize,
}

impl Scaling {
    /// Measures each figure this many times.
    pub fn measure(rounds: usize) -> Result<Self> {
        let mut counters = [Counters::new(40)?, Counters::new(400)?];
        let mut lists = [List::new(60)?, List::new(100_000)?];
        Ok(Self {
            label: interleave(3 * rounds, |which| per_frame(|| counters[which].count()))?,
            scroll: interleave(3 * rounds, |which| per_frame(|| lists[which].scroll()))?,
            disjoint: interleave(rounds, |which| full_build(BUILD_SIZES[which], false))?,
            piled: interleave(rounds, |which| full_build(BUILD_SIZES[which], true))?,
            bytes_per_sprite: bytes_per_node(Screen::new(Workload::Sprites))?,
            bytes_per_inventory_node: bytes_per_node(Screen::new(Workload::Inventory))?,
        })
    }
}

/// What a screen's scene holds on the heap after a few frames, over the number of its nodes.
pub fn bytes_per_node(mut screen: Screen) -> Result<usize> {
    let (mut scene, art) = Art::in_new_scene()?;
    let (heap, built) = heap_use(|| {
        let mut nodes = Nodes::add(&mut scene, &art, &screen)?;
        (0..3).try_for_each(|_| {
            scene.build(VIEW)?;
            screen.advance();
            nodes.update(&mut scene, &art, &screen)
        })
    });
    built?;
    Ok(heap.growth / scene.node_count())
}

/// An inventory, all in view, in which 50 labels take turns to change.
pub struct Counters {
    /// The scene.
    pub scene: Scene,
    view: View,
    labels: Vec<NodeId>,
    frame: usize,
}

impl Counters {
    /// An inventory with this many rows of 50 cells.
    pub fn new(rows: u16) -> Result<Self> {
        let (mut scene, art) = Art::in_new_scene()?;
        let nodes = Nodes::add(&mut scene, &art, &Screen::inventory(rows))?;
        let labels = nodes.labels.iter().copied().step_by(rows.into()).collect();
        let view = View::new(1920, 27 * u32::from(rows));
        scene.build(view)?;
        Ok(Self { scene, view, labels, frame: 0 })
    }

    /// Changes a label and builds.
    pub fn count(&mut self) -> Result<(), SceneError> {
        self.frame += 1;
        let label = self.labels[self.frame % self.labels.len()];
        self.scene.set_text(label, ["123", "456", "789"][self.frame % 3])?;
        self.scene.build(self.view).map(drop)
    }
}

/// A window of 50 rows onto a list, each row an image and a label.
pub struct List {
    /// The scene.
    pub scene: Scene,
    content: NodeId,
    offset: f32,
    step: f32,
    end: f32,
}

impl List {
    /// A list of more than 50 rows.
    pub fn new(rows: u32) -> Result<Self> {
        let (mut scene, art) = Art::in_new_scene()?;
        let clip = Clip::new([0.0, 0.0, 400.0, 50.0 * ROW_HEIGHT]);
        let window = scene.add(NodeId::ROOT, Node::group().with_clip(clip))?;
        let content = scene.add(window, Node::group())?;
        for index in 0..rows {
            let row = Node::group().with_position([0.0, index as f32 * ROW_HEIGHT]);
            let row = scene.add(content, row)?;
            let plate = art.image(Sprite { atlas: 0, tile: index as u8 });
            scene.add(row, Node::image(plate.with_size([400.0, ROW_HEIGHT])))?;
            let label = Node::text(Label::new(art.font, format!("Row{index:06}")));
            scene.add(row, label.with_position([4.0, 4.0]))?;
        }
        scene.build(VIEW)?;
        Ok(Self { scene, content, offset: 0.0, step: 4.0, end: (rows - 50) as f32 * ROW_HEIGHT })
    }

    /// Scrolls by four pixels, turning round at either end, and builds.
    pub fn scroll(&mut self) -> Result<(), SceneError> {
        if !(0.0..=self.end).contains(&(self.offset + self.step)) {
            self.step = -self.step;
        }
        self.offset += self.step;
        self.scene.set_position(self.content, [0.0, -self.offset])?;
        self.scene.build(VIEW).map(drop)
    }
}

/// The sprites come from three atlases at random, so that the batcher has all its work to do.
fn full_build(count: u32, is_piled: bool) -> Result<Duration> {
    let ((mut scene, art), mut random) = (Art::in_new_scene()?, Rng::with_seed(1));
    let size = Vec2::splat(if is_piled { 64.0 } else { 1.0 });
    let sprite = |index: u32| {
        let spread = [index % 1920, index / 1920].map(|at| at as f32);
        let position = if is_piled { [(); 2].map(|()| random.f32() * 96.0) } else { spread };
        (Sprite { atlas: random.u8(1..4), tile: 0 }, position)
    };
    let sprites = Vec::from_iter((0..count).map(sprite));
    let (time, built) = cpu_time(|| {
        for &(sprite, position) in &sprites {
            let node = Node::image(art.image(sprite).with_size(size));
            scene.add(NodeId::ROOT, node.with_position(position))?;
        }
        scene.build(VIEW).map(drop)
    });
    Ok(built.map(|()| time)?)
}

fn per_frame(mut frame: impl FnMut() -> Result<(), SceneError>) -> Result<Duration> {
    let (time, outcome) = cpu_time(|| (0..FRAMES).try_for_each(|_| frame()));
    Ok(outcome.map(|()| time / FRAMES)?)
}

fn interleave<const CASES: usize>(
    rounds: usize,
    mut time: impl FnMut(usize) -> Result<Duration>,
) -> Result<[Duration; CASES]> {
    let mut times = [const { Vec::new() }; CASES];
    for case in (0..rounds).flat_map(|_| 0..CASES) {
        times[case].push(time(case)?);
    }
    Ok(times.map(median))
}
