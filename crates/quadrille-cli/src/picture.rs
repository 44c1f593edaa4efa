//! The options of every command that draws a picture into a file.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use quadrille::draw::{Color, DrawList};
use serde_json::json;

use crate::{
    backend::{Backend, BackendChoice},
    output,
};

/// Where a picture goes, what draws it, and what is said of it.
#[derive(clap::Args)]
pub(crate) struct PictureOutput {
    /// The PNG to write.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    backend: BackendChoice,
    /// Print the backend and the counts of draws and quads, as JSON.
    #[arg(long)]
    stats: bool,
    /// Print each draw, its keywords, and why it ended.
    #[arg(long, conflicts_with = "stats")]
    describe: bool,
}

impl PictureOutput {
    pub(crate) fn start(&self) -> Result<Backend> {
        self.backend.start()
    }

    /// Draws a list that was made from the file `source`.
    pub(crate) fn write(
        &self,
        mut backend: Backend,
        source: &Path,
        list: &DrawList,
        background: Color,
    ) -> Result<()> {
        let picture =
            backend.render(list, background).with_context(|| source.display().to_string())?;
        output::write_picture(&self.output, &picture)?;
        if self.stats {
            output::result(json!({
                "backend": backend.name(),
                "device": backend.device(),
                "size": picture.size(),
                "draw_calls": list.draws().len(),
                "quads": list.quad_count(),
            }))?;
        }
        if self.describe {
            output::result(list.describe().trim_end())?;
        }
        Ok(())
    }
}
