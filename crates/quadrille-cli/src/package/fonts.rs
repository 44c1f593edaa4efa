//! Outline fonts are not in a package, so the program has to find some.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result};
use quadrille::{
    FontId, Loader,
    fairygui::{Package, Ui},
};

use super::system_fonts::{Found, SystemFonts};
use crate::{embedded, output};

#[derive(clap::Args)]
pub(super) struct FontChoice {
    /// A TTF, OTF or BMFont for all text, or for one family. Further ones for all text supply what
    /// the first lacks [default: system fonts that have the characters, else the embedded font].
    #[arg(long = "font", value_name = "[FAMILY=]FILE")]
    fonts: Vec<String>,
    /// Use no font of this system, so that the picture is the same everywhere.
    #[arg(long)]
    no_system_fonts: bool,
}

impl FontChoice {
    /// Gives the UI its fonts, and says which they are.
    pub(super) fn apply(&self, ui: &mut Ui, loader: &mut Loader) -> Result<()> {
        let mut families: BTreeSet<_> =
            ui.packages().flat_map(Package::font_families).map(str::to_owned).collect();
        let mut chain = Vec::new();
        let mut named = Vec::new();
        for argument in &self.fonts {
            let split = argument.split_once('=').filter(|_| !Path::new(argument).exists());
            let font = loader.font(ui.scene_mut(), split.map_or(&**argument, |(_, file)| file))?;
            match split {
                Some((family, file)) => {
                    families.retain(|other| !other.eq_ignore_ascii_case(family));
                    named.push((family.to_owned(), font, file.to_owned()));
                }
                None => chain.push((font, argument.clone())),
            }
        }

        if chain.is_empty() && !self.no_system_fonts {
            let system = SystemFonts::load();
            // Progress bars and sliders show numbers that are not among the package's texts.
            let characters = ui
                .packages()
                .flat_map(Package::characters)
                .chain(ui.translation().characters())
                .chain("0123456789%/*".chars());
            chain = system
                .covering(characters.collect())
                .into_iter()
                .map(|found| add(ui, found))
                .collect();
            for family in families {
                if let Some((font, source)) = system.family(&family).map(|found| add(ui, found)) {
                    named.push((family, font, source));
                }
            }
        }
        if chain.is_empty() {
            let font = embedded::loader().font(ui.scene_mut(), embedded::FONT)?;
            chain.push((font, "the embedded one, which has little besides ASCII".to_owned()));
        }

        let (fonts, sources): (Vec<_>, Vec<_>) = chain.into_iter().unzip();
        let (&default, fallbacks) = fonts.split_first().context("there is no font")?;
        ui.scene_mut().set_fallbacks(default, fallbacks)?;
        ui.set_default_font(default)?;
        output::notice(format_args!("font: {}", sources.join(", then ")));
        for (family, font, source) in named {
            ui.scene_mut().set_fallbacks(font, &fonts)?;
            ui.set_family_font(&family, font)?;
            output::notice(format_args!("font for {family}: {source}"));
        }
        Ok(())
    }
}

fn add(ui: &mut Ui, Found { face, description }: Found) -> (FontId, String) {
    (ui.scene_mut().add_outline_font(face), description)
}
