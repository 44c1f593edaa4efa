//! `quadrille font convert`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use quadrille::{
    assets::Loader,
    font::{Font, Syntax},
};

use crate::output;

#[derive(clap::Args)]
pub(crate) struct Convert {
    /// A descriptor in any syntax.
    font: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

/// Where a descriptor is written, and how.
#[derive(clap::Args)]
pub(super) struct Destination {
    /// The descriptor to write.
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Its syntax [default: by the extension .xml, .json or .bin, otherwise text].
    #[arg(long, aliases = ["format", "to"])]
    syntax: Option<SyntaxName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SyntaxName {
    Text,
    Xml,
    Json,
    #[value(alias = "bin")]
    Binary,
}

impl Destination {
    pub(super) fn encode(&self, font: &Font) -> Result<Vec<u8>> {
        let by_extension =
            || clap::ValueEnum::from_str(self.output.extension()?.to_str()?, true).ok();
        let syntax = match self.syntax.or_else(by_extension).unwrap_or(SyntaxName::Text) {
            SyntaxName::Text => Syntax::Text,
            SyntaxName::Xml => Syntax::Xml,
            SyntaxName::Json => Syntax::Json,
            SyntaxName::Binary => Syntax::Binary,
        };
        font.to_bytes(syntax).with_context(|| format!("cannot write {}", self.output.display()))
    }
}

impl Convert {
    pub(super) fn run(self) -> Result<()> {
        let font = Loader::new().font_without_pages(&self.font)?;
        let written = &self.destination.output;
        output::write(written, &self.destination.encode(&font)?)?;
        let is_beside =
            |page: &String| written.parent().is_some_and(|folder| folder.join(page).exists());
        if let Some(page) = font.pages.iter().find(|page| !is_beside(page)) {
            output::notice(format_args!(
                "note: pages are not copied, and {page} is not beside {}",
                written.display()
            ));
        }
        Ok(())
    }
}
