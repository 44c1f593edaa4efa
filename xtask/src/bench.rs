//! `cargo xtask bench`.

use std::path::PathBuf;

use anyhow::Result;

use crate::{cargo, execute, tools};

#[derive(clap::Args)]
pub struct Options {
    /// Also runs Dear ImGui and egui, which need a C++ compiler
    #[arg(long)]
    peers: bool,
    /// Times fewer frames and leaves out the layers, to take under a minute once built
    #[arg(long)]
    quick: bool,
    /// Writes the figures of each workload to this file
    #[arg(long, value_name = "FILE", value_parser = absolute)]
    json: Option<PathBuf>,
    /// Writes the tables and the chart of docs/performance.md
    #[arg(long, requires = "peers", conflicts_with = "workloads")]
    docs: bool,
    /// Runs these alone: any of the workloads of docs/performance.md, such as sprites or text
    workloads: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    tools::ensure(&[tools::DRIVER, tools::SCRIPT_FONTS])?;
    let flag = |name: &'static str, is_set: bool| is_set.then_some(name);
    let package = ["--package=quadrille-benches", "--features=layers"].into_iter();
    let package = package.chain(flag("--features=peers", options.peers));
    if options.workloads.is_empty() && !options.docs && !options.quick {
        let mut layers = cargo();
        layers.arg("bench").args(package.clone()).args(["--bench=layers", "--", "--noplot"]);
        execute(&mut layers)?;
        let others = ["--bench=parsing", "--bench=paragraphs", "--bench=behavior"];
        execute(cargo().arg("bench").args(package.clone()).args(others))?;
    }
    let flags = [("--peers", options.peers), ("--quick", options.quick), ("--docs", options.docs)];
    let mut workloads = cargo();
    workloads.args(["run", "--release"]).args(package).arg("--").args(&options.workloads);
    workloads.args(flags.into_iter().filter_map(|(name, is_set)| flag(name, is_set)));
    if let Some(file) = &options.json {
        workloads.arg("--json").arg(file);
    }
    execute(&mut workloads)
}

/// Tasks run in the workspace's root, and the path counts from where the user is.
fn absolute(path: &str) -> std::io::Result<PathBuf> {
    std::path::absolute(path)
}
