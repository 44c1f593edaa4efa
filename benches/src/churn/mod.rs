//! What the everyday changes of a game cost, over a still inventory of two sizes. No device takes part.

mod changes;
mod world;

use std::time::Duration;

use anyhow::{Context, Result};
use quadrille::scene::BuildStatistics;

use crate::measure::cpu_time;
pub use changes::CHANGES;
pub use world::World;

/// The cells of the two inventories. Both fill the view.
pub const BACKGROUNDS: [usize; 2] = [2_000, 20_000];
const WARM_UP_FRAMES: usize = 3;
const FRAMES: usize = 1000;
/// A slow change is timed for this many frames once it has taken `BUDGET`.
const LEAST_FRAMES: usize = 100;
const BUDGET: Duration = Duration::from_millis(800);

/// Makes the changes of one frame, given its number.
type Step = Box<dyn FnMut(&mut World, usize) -> Result<()>>;

/// Something that a game does in every frame.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    /// What the report calls it.
    pub name: &'static str,
    set_up: fn(&mut World) -> Result<Step>,
}

impl Change {
    /// Sets it up over an inventory of this many cells, and plays its first frames.
    pub fn start(&self, cells: usize) -> Result<Playing> {
        let mut world = World::new(cells)?;
        let step = (self.set_up)(&mut world)?;
        world.scene.build(world.view)?;
        let mut playing = Playing { world, step, frame: 0 };
        (0..WARM_UP_FRAMES).try_for_each(|_| playing.frame().map(drop))?;
        Ok(playing)
    }
}

/// A [`Change`] under way.
pub struct Playing {
    /// What it changes.
    pub world: World,
    step: Step,
    frame: usize,
}

impl Playing {
    /// Makes the next frame's changes, and builds.
    pub fn frame(&mut self) -> Result<BuildStatistics> {
        (self.step)(&mut self.world, self.frame)?;
        self.frame += 1;
        self.world.scene.build(self.world.view)?;
        Ok(self.world.scene.build_statistics())
    }
}

/// The times of a [`Change`].
#[derive(Clone, Debug)]
pub struct Churn {
    /// The change's.
    pub name: &'static str,
    /// Over each of the [`BACKGROUNDS`].
    pub runs: [Run; 2],
}

/// The CPU time of a frame's changes and its build.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// That of the middle frame.
    pub median: Duration,
    /// What 99 frames in 100 stay within.
    pub slow: Duration,
    /// In all the frames.
    pub full_batchings: u64,
}

impl Churn {
    /// Times each of the [`CHANGES`].
    pub fn measure_all() -> Result<Vec<Self>> {
        let measure = |change: &Change| {
            let [small, large] =
                BACKGROUNDS.map(|cells| Run::measure(change, cells).context(change.name));
            Ok(Self { name: change.name, runs: [small?, large?] })
        };
        CHANGES.iter().map(measure).collect()
    }
}

impl Run {
    fn measure(change: &Change, cells: usize) -> Result<Self> {
        let mut playing = change.start(cells)?;
        let (mut times, mut spent, mut full_batchings) = (Vec::new(), Duration::ZERO, 0);
        while times.len() < if spent < BUDGET { FRAMES } else { LEAST_FRAMES } {
            let (time, statistics) = cpu_time(|| playing.frame());
            full_batchings += statistics?.full_batchings;
            spent += time;
            times.push(time);
        }
        times.sort_unstable();
        let [median, slow] =
            [50, 99].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
        Ok(Self { median, slow, full_batchings })
    }

    /// The slow frame over the median.
    pub fn hitch(&self) -> f64 {
        self.slow.div_duration_f64(self.median)
    }
}
