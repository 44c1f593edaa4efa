//! `quadrille font`: the tools for bitmap fonts.

mod characters;
mod convert;
mod inspect;
mod pack;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Describe a BMFont. Only its descriptor is read.
    Inspect(inspect::Inspect),
    /// Write a BMFont's descriptor in another syntax.
    Convert(convert::Convert),
    /// Make a channel-packed BMFont from a TTF, OTF or TTC file, or from a BMFont of one colour.
    Pack(pack::Pack),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Inspect(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Pack(command) => command.run(),
        }
    }
}
