//! `quadrille demo`.

mod hud;
mod inventory;
mod kit;
mod quests;
mod screen;

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use quadrille::{Color, View};

use crate::{backend::BackendChoice, output};
pub(crate) use screen::Screen;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille demo
  quadrille demo -o screen.png --backend cpu")]
pub(crate) struct Demo {
    /// The PNG to write.
    #[arg(short, long, value_name = "FILE", default_value = "demo.png")]
    output: PathBuf,
    #[command(flatten)]
    backend: BackendChoice,
}

impl Demo {
    pub(crate) fn run(self) -> Result<()> {
        let (mut backend, mut screen) = (self.backend.start()?, Screen::new()?);
        let [width, height] = Screen::SIZE;
        let start = Instant::now();
        let list = screen.scene.build(View::new(width, height))?;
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
