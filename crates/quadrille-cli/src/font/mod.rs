//! `quadrille font`: the tools for bitmap fonts.

mod characters;
mod convert;
mod inspect;
mod pack;
mod preview;

use anyhow::Result;

#[derive(clap::Subcommand)]
#[command(after_help = "Examples:
  quadrille font pack face.ttf --size 32 -o main.fnt
  quadrille font preview main.fnt -o specimen.png")]
pub(crate) enum Command {
    /// Describe a BMFont. Only its descriptor is read.
    #[command(after_help = "Example:\n  quadrille font inspect main.fnt --json")]
    Inspect(inspect::Inspect),
    /// Draw a specimen of a font, and the channels of a page side by side.
    #[command(after_help = "Example:\n  quadrille font preview main.fnt -o specimen.png")]
    Preview(preview::Preview),
    /// Write a BMFont's descriptor in another syntax.
    #[command(after_help = "Example:\n  quadrille font convert main.fnt -o main.bin")]
    Convert(convert::Convert),
    /// Make a channel-packed BMFont from a TTF, OTF or TTC file, or from a BMFont of one colour.
    #[command(after_help = "Examples:
  quadrille font pack face.ttf --size 32 --set ascii --chars-file strings.txt -o main.fnt
  quadrille font pack face.ttc --face 2 --set gb2312-level1 --outline 2 -o titles.fnt
  quadrille font pack old.fnt -o packed.fnt")]
    Pack(pack::Pack),
}

impl Command {
    pub(crate) fn run(self) -> Result<()> {
        match self {
            Self::Inspect(command) => command.run(),
            Self::Preview(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Pack(command) => command.run(),
        }
    }
}
