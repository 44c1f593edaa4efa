//! Runs the workloads and prints their figures. `cargo xtask bench` starts this.

#![expect(clippy::print_stdout, clippy::print_stderr, reason = "this is a program")]
#![expect(unsafe_code, reason = "it is a Vulkan host")]

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use clap::Parser;
use quadrille::vulkan;
use quadrille_benches::{
    Workload,
    churn::Churn,
    race::{self, Host, Race},
    report::{Batching, Report},
    scaling::Scaling,
};

const PICTURES: &str = "target/bench";
const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/images/performance.svg";
const FIGURES_BEGIN: &str = "<!-- Written by `cargo xtask bench --peers --docs`. -->\n";
const FIGURES_END: &str = "<!-- End of the written part. -->\n";

#[derive(Parser)]
struct Options {
    /// Also runs Dear ImGui and egui
    #[arg(long)]
    peers: bool,
    /// Times fewer frames
    #[arg(long)]
    quick: bool,
    /// Writes the figures of each workload to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Writes the tables and the chart of docs/performance.md
    #[arg(long, requires = "peers", conflicts_with = "workloads")]
    docs: bool,
    /// Runs these alone
    workloads: Vec<Workload>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let report = measure(&options)?;
    println!("\n{}\nEach renderer's pictures are in {PICTURES}.", report.to_markdown());
    if let Some(file) = &options.json {
        write(file, &format!("{:#}\n", report.to_json()))?;
    }
    if options.docs {
        write(CHART.as_ref(), &report.to_chart())?;
        write(PAGE.as_ref(), &with_figures(&fs::read_to_string(PAGE).context(PAGE)?, &report)?)?;
    }
    Ok(())
}

fn measure(options: &Options) -> Result<Report> {
    let (seconds, rounds) = if options.quick { (3, 3) } else { (20, 7) };
    let is_whole = options.workloads.is_empty();
    let mut host = Host::new(vulkan::Context::new()?)?;
    // SAFETY: they are declared after the host, so they are dropped before it.
    let mut contenders = unsafe { race::contenders(&host, options.peers) }?;
    fs::create_dir_all(PICTURES).context(PICTURES)?;

    let mut races = Vec::new();
    for &workload in if is_whole { &Workload::ALL[..] } else { &options.workloads } {
        eprintln!("Drawing {workload}");
        let length = Duration::from_secs(seconds);
        races.push(Race::run(workload, &mut host, &mut contenders, length, PICTURES.as_ref())?);
    }
    let (mut churn, mut scene) = (Vec::new(), None);
    if is_whole {
        eprintln!("Making everyday changes");
        churn = Churn::measure_all()?;
        eprintln!("Building large and random scenes");
        scene = Some((Scaling::measure(rounds)?, Batching::count()?));
    }
    let device = host.context().info();
    let hardware = format!("{}, with {} ({})", processor(), device.name, device.driver);
    Ok(Report { hardware, races, churn, scene })
}

fn processor() -> String {
    let cpus = sysinfo::CpuRefreshKind::nothing();
    let system =
        sysinfo::System::new_with_specifics(sysinfo::RefreshKind::nothing().with_cpu(cpus));
    let brand = system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand());
    format!("{} cores of {brand}", system.cpus().len())
}

fn with_figures(page: &str, report: &Report) -> Result<String> {
    let lacks = |line: &str| format!("{PAGE} lacks the line {}", line.trim_end());
    let (before, rest) = page.split_once(FIGURES_BEGIN).with_context(|| lacks(FIGURES_BEGIN))?;
    let (_, after) = rest.split_once(FIGURES_END).with_context(|| lacks(FIGURES_END))?;
    Ok(format!("{before}{FIGURES_BEGIN}\n{}\n{FIGURES_END}{after}", report.to_markdown()))
}

fn write(file: &Path, text: &str) -> Result<()> {
    fs::write(file, text).with_context(|| format!("cannot write {}", file.display()))
}
