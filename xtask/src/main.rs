//! Project chores, run as `cargo xtask`.

mod bench;
mod fuzz;
mod shaders;
mod test;
mod tools;

use std::{path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Times the layers, then whole frames, and saves a picture of each workload
    Bench(bench::Options),
    /// Runs a fuzz target under libFuzzer, which needs a C++ compiler
    Fuzz(fuzz::Options),
    /// Runs every test, Vulkan included, under the validation layer
    Test {
        /// Passed on to `cargo test`
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        arguments: Vec<String>,
    },
    /// Compiles every shader variant into the archive that quadrille-vulkan embeds
    Shaders {
        /// Fails if the archive is stale, instead of writing it
        #[arg(long)]
        check: bool,
    },
}

fn main() -> Result<()> {
    let task = Task::parse();
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))?;
    match task {
        Task::Bench(options) => bench::run(&options),
        Task::Fuzz(options) => fuzz::run(&options),
        Task::Test { arguments } => test::run(&arguments),
        Task::Shaders { check } => shaders::run(check),
    }
}

fn cargo() -> Command {
    Command::new(env!("CARGO"))
}

/// Shows a command, runs it, and fails if it does.
fn execute(command: &mut Command) -> Result<()> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed with {status}");
    Ok(())
}
