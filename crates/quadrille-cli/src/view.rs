//! `quadrille view`.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use quadrille::{Color, DrawList, assets::SceneFile};

use crate::viewer::{Show, WindowOptions, fit};

#[derive(clap::Args)]
#[command(after_help = "Keys: D colours each draw, S shows statistics, Escape closes.

Example:
  quadrille view hud.json")]
pub(crate) struct View {
    /// A scene file.
    file: PathBuf,
    #[command(flatten)]
    window: WindowOptions,
}

impl View {
    pub(crate) fn run(self) -> Result<()> {
        let title = self.file.display().to_string();
        self.window.open(&title, |loader| Ok(Box::new(loader.scene(&self.file)?)))
    }
}

impl Show for SceneFile {
    fn size(&self) -> [u32; 2] {
        self.view().size()
    }

    fn background(&self) -> Color {
        SceneFile::background(self)
    }

    fn build(&mut self, window: quadrille::View, _: Duration) -> Result<&DrawList> {
        Ok(SceneFile::build(self, fit(self.size(), window))?)
    }
}
