//! `quadrille package replay`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use quadrille::Loader;

use super::{
    script::Script,
    setup::{Setup, component_url, print_warnings},
};

#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '[{"play": "t0"}, {"advance": 0.25}, {"inspect": true}]' > steps.json
  quadrille package replay Transition_fui.bytes --component BOSS --script steps.json"#)]
pub(crate) struct Replay {
    /// A published descriptor, with its atlases beside it.
    package: PathBuf,
    /// The component to create.
    #[arg(long, value_name = "NAME")]
    component: String,
    /// A list of steps in JSON. Each `inspect` prints one line.
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
    #[command(flatten)]
    setup: Setup,
}

impl Replay {
    pub(super) fn run(self) -> Result<()> {
        let mut loader = Loader::new();
        let script = Script::open(&mut loader, &self.script)?;
        let (mut ui, package) = self.setup.load(&mut loader, &self.package)?;
        let root = ui
            .create(&component_url(&package, &self.component))
            .with_context(|| self.package.display().to_string());
        let outcome = root.and_then(|root| {
            script.run(&mut ui, root).with_context(|| self.script.display().to_string())
        });
        print_warnings(&mut ui);
        outcome
    }
}
