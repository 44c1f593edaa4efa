//! `quadrille demo`.

mod chat;
mod game;
mod hud;
mod inventory;
mod items;
mod kit;
mod playable;
mod quests;
mod screen;
mod settings;
mod skills;

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use quadrille::Color;

use crate::{backend::BackendChoice, output, viewer::WindowOptions};
use playable::Playable;
pub(crate) use screen::Screen;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille demo
  quadrille demo --window
  quadrille demo -o screen.png --backend cpu")]
#[command(mut_group("WindowOptions", |group| group.requires("window")))]
pub(crate) struct Demo {
    /// The PNG to write.
    #[arg(short, long, value_name = "FILE", default_value = "demo.png")]
    output: PathBuf,
    #[command(flatten)]
    backend: BackendChoice,
    /// Play it in a window, and write nothing.
    #[arg(long, conflicts_with_all = ["output", "backend"])]
    window: bool,
    #[command(flatten)]
    window_options: WindowOptions,
}

impl Demo {
    pub(crate) fn run(self) -> Result<()> {
        if self.window {
            return self.window_options.open("Demo", |_| Ok(Box::new(Playable::new()?)));
        }
        let (mut backend, mut screen) = (self.backend.start()?, Screen::new()?);
        let [width, height] = Screen::SIZE;
        let start = Instant::now();
        let list = screen.build()?;
        let built = start.elapsed();
        let picture = backend.render(list, Color::BLACK)?;
        let drawn = start.elapsed() - built;
        output::write_picture(&self.output, &picture)?;
        output::result(format_args!(
            "{}: {width}×{height} on {}\n{} quads in {} draws; built in {built:.1?}, first drawn and read back in {drawn:.0?}",
            self.output.display(),
            backend.device(),
            list.quad_count(),
            list.draws().len(),
        ))
    }
}
