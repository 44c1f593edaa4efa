//! `quadrille package`, and what `render` and `view` do with a FairyGUI package.

mod component;
mod fonts;
mod inspect;
mod pages;
mod preview;
mod replay;
mod script;
mod setup;
mod show;
mod state;
mod system_fonts;

use anyhow::Result;
use quadrille::Color;

pub(crate) use component::ComponentChoice;
pub(crate) use show::Interactive;

/// What components are shown on: a grey on which both black and white text can be read.
const BACKDROP: Color = Color::hex(0x8c9096);

#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  quadrille package inspect Bag_fui.bytes
  quadrille package preview Bag_fui.bytes -o sheet.png
  quadrille package replay Bag_fui.bytes --component BagWin --script steps.json")]
pub(crate) enum Command {
    /// List a FairyGUI package's components and other items. Only its descriptor is read.
    Inspect(inspect::Inspect),
    /// Draw all of a FairyGUI package's exported components on one sheet.
    Preview(preview::Preview),
    /// Run a script of steps on a component, and print its state. This needs no window and no Vulkan.
    Replay(replay::Replay),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Inspect(command) => command.run(),
            Self::Preview(command) => command.run(),
            Self::Replay(command) => command.run(),
        }
    }
}
