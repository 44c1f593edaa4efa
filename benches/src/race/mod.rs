//! Draws the same frames with each renderer in turn, and times them.

mod canvas;
mod host;
mod ours;
#[cfg(feature = "peers")]
mod peers;

use std::{
    hint::black_box,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{
    Workload,
    measure::{cpu_time, median},
    screen::Screen,
};
pub use host::{Cost, Frame, Host};
pub use ours::Ours;

/// Drivers compile a pipeline when it first draws, and buffers take a few frames to reach their size.
const WARM_UP_FRAMES: usize = 2;
/// The first frame of a turn would pay for what the previous lane left in the driver's heap.
const UNTIMED_FRAMES: usize = 1;
const TIMED_FRAMES: usize = 3;
const LEAST_ROUNDS: usize = 2;

/// A renderer, on the [`Host`]'s device.
pub trait Contender {
    /// What the report calls it.
    fn name(&self) -> &'static str;

    /// The orders in which it is worth drawing a workload.
    fn forms(&self, workload: Workload) -> &'static [Form];

    /// Gets ready for a workload, whose first frame is `screen`. This is not timed.
    fn load(&mut self, workload: Workload, screen: &Screen) -> Result<()>;

    /// Gets ready for the next frame. This is not timed either.
    fn rewind(&mut self, _host: &mut Host) -> Result<()> {
        Ok(())
    }

    /// All that a game's thread would do to draw `screen`.
    fn record(&mut self, screen: &Screen, form: Form, frame: &mut Frame) -> Result<()>;

    /// What the latest frame asked of the device.
    fn work(&self) -> Work;
}

/// The order in which a renderer is given the items of a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Widget after widget.
    Natural,
    /// Within each clip, texture after texture. What lies over the inventory keeps its order.
    ByHand,
}

/// What a frame asks of the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Draw calls.
    pub draws: usize,
    /// Bytes uploaded.
    pub bytes: u64,
}

/// How one renderer did in one form.
#[derive(Clone, Debug)]
pub struct Lane {
    /// The renderer.
    pub name: &'static str,
    /// The form.
    pub form: Form,
    /// The median of each time.
    pub cost: Cost,
    /// The most that any frame asked.
    pub work: Work,
}

/// The outcome of one workload.
#[derive(Clone, Debug)]
pub struct Race {
    /// The workload.
    pub workload: Workload,
    /// Quadrille.
    pub ours: Lane,
    /// The others.
    pub peers: Vec<Lane>,
    /// The median time for one copy of the bytes that we upload.
    pub copy: Duration,
    /// How many frames each lane was timed for.
    pub frames: usize,
}

/// Quadrille, and then the peers if they are wanted.
///
/// # Safety
/// They are dropped before `host`.
pub unsafe fn contenders(host: &Host, with_peers: bool) -> Result<Vec<Box<dyn Contender>>> {
    // SAFETY: the caller's contract is this call's.
    let ours: Box<dyn Contender> = Box::new(unsafe { Ours::new(host) }?);
    match with_peers {
        false => Ok(vec![ours]),
        // SAFETY: as above.
        #[cfg(feature = "peers")]
        true => Ok([ours].into_iter().chain(unsafe { peers::all(host) }?).collect()),
        #[cfg(not(feature = "peers"))]
        true => {
            anyhow::bail!("the peers need the feature `peers`: run `cargo xtask bench --peers`")
        }
    }
}

impl Race {
    /// Runs rounds for about `length`, and saves each lane's last frame under `pictures`.
    ///
    /// In a round each lane has a turn, in which it draws the same few frames and waits for each.
    pub fn run(
        workload: Workload,
        host: &mut Host,
        contenders: &mut [Box<dyn Contender>],
        length: Duration,
        pictures: &Path,
    ) -> Result<Self> {
        let mut runners = Vec::new();
        for (index, contender) in contenders.iter_mut().enumerate() {
            contender.load(workload, &Screen::new(workload))?;
            for &form in contender.forms(workload) {
                let mut runner = Runner::new(index, form, Screen::new(workload));
                runner.run(host, contender.as_mut(), WARM_UP_FRAMES, 0)?;
                runners.push(runner);
            }
        }
        let (mut copier, mut copies, start) = (Copier::default(), Vec::new(), Instant::now());
        for round in 1.. {
            let is_last = round >= LEAST_ROUNDS && start.elapsed() > length;
            for runner in &mut runners {
                let contender = contenders[runner.contender].as_mut();
                runner.run(host, contender, UNTIMED_FRAMES, TIMED_FRAMES)?;
                if is_last {
                    let name = format!("{workload} {}", label(contender.name(), runner.form));
                    host.save(&pictures.join(slug(&name)).with_extension("png"))?;
                }
            }
            copies.push(copier.time(runners[0].work.bytes as usize));
            if is_last {
                break;
            }
        }
        let frames = runners[0].costs.len();
        let mut peers = Vec::from_iter(runners.iter().map(|runner| runner.lane(contenders)));
        Ok(Self { workload, ours: peers.remove(0), peers, copy: median(copies), frames })
    }

    /// The peer with the least CPU time, of those in the form that the goal is set against.
    pub fn best_peer(&self) -> Option<&Lane> {
        let form = if self.workload.is_raced_by_hand() { Form::ByHand } else { Form::Natural };
        self.peers.iter().filter(|lane| lane.form == form).min_by_key(|lane| lane.cost.cpu)
    }

    /// The best peer's CPU time over ours.
    pub fn speedup(&self) -> Option<f64> {
        Some(self.speedup_over(self.best_peer()?))
    }

    /// A lane's CPU time over ours.
    pub fn speedup_over(&self, lane: &Lane) -> f64 {
        lane.cost.cpu.div_duration_f64(self.ours.cost.cpu)
    }

    /// Our time from submit to fence over the least of any peer in one of these forms.
    pub fn fence_ratio(&self, forms: &[Form]) -> Option<f64> {
        let peers = self.peers.iter().filter(|lane| forms.contains(&lane.form));
        Some(self.ours.cost.fence.div_duration_f64(peers.map(|lane| lane.cost.fence).min()?))
    }
}

impl Lane {
    /// The renderer and its form, in words.
    pub fn label(&self) -> String {
        label(self.name, self.form)
    }
}

fn label(name: &str, form: Form) -> String {
    if form == Form::ByHand { format!("{name} by hand") } else { name.to_owned() }
}

fn slug(words: &str) -> String {
    words.to_lowercase().replace(' ', "-")
}

/// A lane while it runs.
struct Runner {
    contender: usize,
    form: Form,
    screen: Screen,
    costs: Vec<Cost>,
    work: Work,
}

impl Runner {
    fn new(contender: usize, form: Form, screen: Screen) -> Self {
        Self { contender, form, screen, costs: Vec::new(), work: Work::default() }
    }

    fn run(
        &mut self,
        host: &mut Host,
        contender: &mut dyn Contender,
        untimed: usize,
        timed: usize,
    ) -> Result<()> {
        for frame in 0..untimed + timed {
            self.screen.advance();
            contender.rewind(host)?;
            let cost = host.frame(|frame| contender.record(&self.screen, self.form, frame))?;
            if frame >= untimed {
                let (most, Work { draws, bytes }) = (self.work, contender.work());
                self.work = Work { draws: most.draws.max(draws), bytes: most.bytes.max(bytes) };
                self.costs.push(cost);
            }
        }
        Ok(())
    }

    fn lane(&self, contenders: &[Box<dyn Contender>]) -> Lane {
        let cost = Cost {
            cpu: median(self.costs.iter().map(|cost| cost.cpu)),
            fence: median(self.costs.iter().map(|cost| cost.fence)),
            driver: median(self.costs.iter().map(|cost| cost.driver)),
        };
        Lane { name: contenders[self.contender].name(), form: self.form, cost, work: self.work }
    }
}

/// The least that an upload can cost.
#[derive(Default)]
struct Copier {
    from: Vec<u8>,
    to: Vec<u8>,
}

impl Copier {
    fn time(&mut self, bytes: usize) -> Duration {
        self.from.resize(bytes, 1);
        self.to.resize(bytes, 1);
        cpu_time(|| black_box(&mut self.to).copy_from_slice(black_box(&self.from))).0
    }
}
