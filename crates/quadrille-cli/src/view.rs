//! `quadrille view`.

use std::{path::PathBuf, time::Duration};

use anyhow::Result;
use quadrille::{Color, Scene, assets::SceneFile};

use crate::{
    package::{ComponentChoice, Interactive},
    viewer::{Show, WindowOptions, fit},
};

#[derive(clap::Args)]
#[command(after_help = "Keys: D colours each draw, S shows statistics, Escape closes.

Examples:
  quadrille view hud.json
  quadrille view Bag_fui.bytes --component BagWin")]
pub(crate) struct View {
    /// A scene file, or a FairyGUI package.
    file: PathBuf,
    #[command(flatten)]
    window: WindowOptions,
    #[command(flatten)]
    component: ComponentChoice,
}

impl View {
    pub(crate) fn run(self) -> Result<()> {
        let title = self.file.display().to_string();
        self.window.open(&title, |loader| match self.component.load(loader, &self.file, false)? {
            Some(instance) => Ok(Box::new(Interactive::new(instance, title.clone()))),
            None => {
                Ok(Box::new(PlayingFile { file: loader.scene(&self.file)?, age: Duration::ZERO }))
            }
        })
    }
}

struct PlayingFile {
    file: SceneFile,
    age: Duration,
}

impl Show for PlayingFile {
    fn size(&self) -> [u32; 2] {
        self.file.view().size()
    }

    fn background(&self) -> Color {
        self.file.background()
    }

    fn is_animated(&self) -> bool {
        self.file.is_animated()
    }

    fn build(&mut self, window: quadrille::View, elapsed: Duration) -> Result<()> {
        self.age += elapsed;
        self.file.set_time(self.age);
        self.file.build(fit(self.size(), window))?;
        crate::output::text_warnings(self.file.scene_mut());
        Ok(())
    }

    fn scene(&self) -> &Scene {
        self.file.scene()
    }
}
