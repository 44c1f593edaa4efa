//! `quadrille completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::output;

#[derive(clap::Args)]
#[command(after_help = "Example:
  quadrille completions bash > ~/.local/share/bash-completion/completions/quadrille")]
pub(crate) struct Completions {
    /// The shell.
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, mut program: clap::Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "quadrille", &mut script);
        output::result(String::from_utf8(script)?)
    }
}
