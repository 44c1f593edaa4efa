//! The last show that loaded, with the overlays that go over it.

use std::time::{Duration, Instant};

use anyhow::Result;
use quadrille::{Color, DrawList, Scene, View, draw::ColorSpace, vulkan::Windowed};

use super::{Load, Show, draw_colors, panel::Panel, watch::Watch};
use crate::output;

const ERROR_PLATE: Color = Color::hex(0xa01818);
const STATISTICS_PLATE: Color = Color::BLACK.with_alpha(200);

pub(super) struct Stage<'a> {
    pub(super) show: Box<dyn Show>,
    pub(super) shows_draws: bool,
    pub(super) shows_statistics: bool,
    load: &'a mut Load<'a>,
    watch: Watch,
    /// Why the files as they are now cannot be shown.
    error: Option<String>,
    /// The view of the last list built.
    pub(super) view: View,
    last_frame: Instant,
    /// The sum over the frames that were shown, without the trial build after loading.
    full_batchings: u64,
    draw_colors: DrawList,
    panel: Panel,
}

impl<'a> Stage<'a> {
    pub(super) fn new(load: &'a mut Load<'a>) -> Result<Self> {
        let watch = Watch::default();
        let show = load_and_try(load, &watch)?;
        Ok(Self {
            show,
            shows_draws: false,
            shows_statistics: false,
            load,
            watch,
            error: None,
            view: View::new(0, 0),
            last_frame: Instant::now(),
            full_batchings: 0,
            draw_colors: DrawList::new(View::new(0, 0)),
            panel: Panel::new()?,
        })
    }

    /// Returns whether a file had changed.
    pub(super) fn follow_files(&mut self) -> bool {
        if !self.watch.has_changed() {
            return false;
        }
        self.watch = Watch::default();
        match load_and_try(self.load, &self.watch) {
            Ok(show) => {
                self.show = show;
                self.error = None;
                self.full_batchings = 0;
                self.last_frame = Instant::now();
                output::notice("reloaded");
            }
            Err(error) => output::notice(self.error.insert(format!("error: {error:#}"))),
        }
        true
    }

    /// Returns whether the frame was shown.
    pub(super) fn draw(&mut self, renderer: &mut Windowed, window: View) -> Result<bool> {
        let background = self.show.background();
        let start = Instant::now();
        let elapsed = start - self.last_frame;
        self.last_frame = start;
        // Not fatal: enlarging the window can bring a faulty node into view, and shrinking it cures that.
        if let Err(error) = self.show.build(window, elapsed) {
            let text = format!("error: {error:#}");
            let panel = self.panel.build(&text, ERROR_PLATE, window, ColorSpace::Gamma)?;
            return Ok(renderer.present(window.size(), &[panel], background)?);
        }
        let build_time = start.elapsed();
        let scene = self.show.scene();
        let list = scene.draw_list();
        self.full_batchings += scene.build_statistics().full_batchings;
        self.view = list.view();

        let mut lists = vec![list];
        if self.shows_draws {
            draw_colors::paint(&mut self.draw_colors, list);
            lists.push(&self.draw_colors);
        }
        let counts = self
            .shows_statistics
            .then(|| statistics(scene, build_time, self.full_batchings, renderer));
        let lines: Vec<_> = self.error.iter().chain(&counts).map(String::as_str).collect();
        if !lines.is_empty() {
            let plate = if self.error.is_some() { ERROR_PLATE } else { STATISTICS_PLATE };
            lists.push(self.panel.build(&lines.join("\n"), plate, window, list.color_space())?);
        }
        Ok(renderer.present(window.size(), &lists, background)?)
    }
}

/// Some faults, such as masks nested too deep, show only in a build.
fn load_and_try(load: &mut Load, watch: &Watch) -> Result<Box<dyn Show>> {
    let mut show = load(&mut watch.loader())?;
    let [width, height] = show.size();
    show.build(View::new(width, height), Duration::ZERO)?;
    Ok(show)
}

fn statistics(
    scene: &Scene,
    build_time: Duration,
    full_batchings: u64,
    renderer: &Windowed,
) -> String {
    let (draws, quads) = (scene.draw_list().draws().len(), scene.draw_list().quad_count());
    let work = scene.build_statistics();
    let previous = renderer.statistics();
    let millis = build_time.as_secs_f64() * 1e3;
    [
        format!("{draws} draws, {quads} quads, built in {millis:.2} ms"),
        format!(
            "{} nodes visited, {} meshed, {} pieces placed; {full_batchings} full batchings since loading",
            work.nodes_visited, work.nodes_meshed, work.pieces_placed,
        ),
        format!(
            "previous frame, with overlays: {} bytes uploaded, {} pipelines",
            previous.bytes_uploaded, previous.pipelines,
        ),
        renderer.context().info().name.clone(),
    ]
    .join("\n")
}
