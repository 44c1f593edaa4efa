//! `quadrille render`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use quadrille::{assets::Loader, draw::Color};

use crate::{output, package::ComponentChoice, picture::PictureOutput};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  quadrille render hud.json -o hud.png
  quadrille render hud.json -o hud@2x.png --scale 2 --backend cpu --describe
  quadrille render Bag_fui.bytes --component BagWin --size 800x600 --page page=1 -o bag.png")]
pub(crate) struct Render {
    /// A scene file, or a FairyGUI package.
    file: PathBuf,
    /// Pixels to a UI unit.
    #[arg(long, default_value_t = 1.0, value_parser = scale)]
    scale: f32,
    #[command(flatten)]
    picture: PictureOutput,
    #[command(flatten)]
    component: ComponentChoice,
}

impl Render {
    pub(crate) fn run(self) -> Result<()> {
        let backend = self.picture.start()?;
        let mut loader = Loader::new().with_compression(backend.compression());
        if let Some(mut instance) = self.component.load(&mut loader, &self.file, true)? {
            let list =
                instance.build_at(self.scale).with_context(|| self.file.display().to_string())?;
            return self.picture.write(backend, &self.file, list, Color::TRANSPARENT);
        }
        let mut file = loader.scene(&self.file)?;
        let (view, background) = (file.view_at(self.scale), file.background());
        file.build(view)?;
        output::text_warnings(file.scene_mut());
        self.picture.write(backend, &self.file, file.scene().draw_list(), background)
    }
}

fn scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse().ok().filter(|scale| (0.01..=100.0).contains(scale));
    scale.ok_or("expected a number from 0.01 to 100")
}
