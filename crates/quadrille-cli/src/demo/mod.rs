//! `quadrille demo`.

mod chat;
mod film;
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
mod tour;

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use quadrille::Color;

use crate::{backend::BackendChoice, output, viewer::WindowOptions};
use film::Film;
use playable::Playable;
pub(crate) use screen::Screen;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille demo
  quadrille demo --window
  quadrille demo --tour -o tour.png
  quadrille demo -o screen.png --backend cpu")]
#[command(mut_group("WindowOptions", |group| group.requires("window")))]
pub(crate) struct Demo {
    /// The PNG to write.
    #[arg(short, long, value_name = "FILE", default_value = "demo.png")]
    output: PathBuf,
    #[command(flatten)]
    backend: BackendChoice,
    /// Play it by a script of mouse, keys and gamepad, and write an animated PNG.
    #[arg(long)]
    tour: bool,
    /// Play it in a window, and write nothing.
    #[arg(long, conflicts_with_all = ["output", "backend", "tour"])]
    window: bool,
    #[command(flatten)]
    window_options: WindowOptions,
}

impl Demo {
    pub(crate) fn run(self) -> Result<()> {
        if self.window {
            return self.window_options.open("Demo", |_| Ok(Box::new(Playable::new()?)));
        }
        if self.tour { self.film_tour() } else { self.draw_still() }
    }

    fn film_tour(self) -> Result<()> {
        let (mut backend, mut film) = (self.backend.start()?, Film::default());
        tour::play(|list| backend.render(list, Color::BLACK).map(|picture| film.push(&picture)))?;
        let size @ [width, height] = tour::SIZE;
        output::write(&self.output, &film.encode(size, tour::FRAMES_PER_SECOND)?)?;
        output::result(format_args!(
            "{}: {} frames of {width}×{height} on {}",
            self.output.display(),
            film.frame_count(),
            backend.device(),
        ))
    }

    fn draw_still(self) -> Result<()> {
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
