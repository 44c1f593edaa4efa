//! Loads a package with what it does not hold itself: fonts, a language, scroll bars and a tooltip.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use quadrille::{
    Loader,
    fairygui::{Package, Translation, Ui},
};

use super::fonts::FontChoice;
use crate::output;

#[derive(clap::Args)]
pub(super) struct Setup {
    #[command(flatten)]
    fonts: FontChoice,
    /// The branch to show, such as a language.
    #[arg(long, value_name = "NAME")]
    branch: Option<String>,
    /// A string file that translates its texts.
    #[arg(long, value_name = "FILE")]
    strings: Option<PathBuf>,
    /// A further folder in which to look for the packages that it needs.
    #[arg(long, value_name = "FOLDER")]
    search_path: Vec<PathBuf>,
    /// The component that shows tooltips.
    #[arg(long, value_name = "NAME")]
    tooltip: Option<String>,
    /// The component for vertical scroll bars, where a pane names none.
    #[arg(long, value_name = "NAME")]
    vertical_bar: Option<String>,
    /// The same for horizontal scroll bars.
    #[arg(long, value_name = "NAME")]
    horizontal_bar: Option<String>,
}

impl Setup {
    /// Returns the package's name too.
    pub(super) fn load(&self, loader: &mut Loader, path: &Path) -> Result<(Ui, String)> {
        let package = Package::open(loader, path)?;
        let mut ui = Ui::new();
        let name = package.name().to_owned();
        ui.settings_mut().search_path.clone_from(&self.search_path);
        ui.add_package(package, loader, path)?;
        if let Some(strings) = &self.strings {
            ui.set_translation(Translation::open(loader, strings)?)?;
        }
        self.choose(&mut ui, &name).with_context(|| path.display().to_string())?;
        self.fonts.apply(&mut ui, loader)?;
        Ok((ui, name))
    }

    fn choose(&self, ui: &mut Ui, package: &str) -> Result<()> {
        if let Some(branch) = &self.branch {
            let known: Vec<_> = ui.packages().flat_map(Package::branches).collect();
            let names = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            ensure!(
                known.contains(&&**branch),
                "{package} has no branch `{branch}`; it has {names}"
            );
            ui.set_branch(branch);
        }
        if let Some(name) = &self.tooltip {
            ui.settings_mut().tooltip =
                format!("ui://{}", component_url(package, name).trim_start_matches("ui://"));
        }
        let [vertical, horizontal] = [&self.vertical_bar, &self.horizontal_bar]
            .map(|name| name.as_deref().map(|name| component_url(package, name)));
        Ok(ui.set_default_scroll_bars(vertical.as_deref(), horizontal.as_deref())?)
    }
}

/// A name is one of this package's, unless it is a whole URL.
pub(super) fn component_url(package: &str, name: &str) -> String {
    if name.starts_with("ui://") { name.to_owned() } else { format!("{package}/{name}") }
}

pub(super) fn print_warnings(ui: &mut Ui) {
    for warning in ui.take_warnings() {
        output::notice(format_args!("warning: {warning}"));
    }
}
