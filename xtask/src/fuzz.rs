//! `cargo xtask fuzz`.

use std::fs;

use anyhow::Result;

use crate::{cargo, execute};

/// The coverage counters that libFuzzer steers by. None of them needs a nightly compiler.
const INSTRUMENTATION: &str = "--cfg fuzzing -C passes=sancov-module \
    -C llvm-args=-sanitizer-coverage-level=3 -C llvm-args=-sanitizer-coverage-inline-8bit-counters \
    -C llvm-args=-sanitizer-coverage-pc-table -C llvm-args=-sanitizer-coverage-trace-compares";

#[derive(clap::Args)]
pub struct Options {
    /// A name from fuzz/src/lib.rs
    target: String,
    /// How long to run
    #[arg(long, default_value_t = 10)]
    minutes: u32,
}

/// Leaves the corpus in `target/corpus/TARGET`, and an input that fails in `target/corpus`.
pub fn run(Options { target, minutes }: &Options) -> Result<()> {
    let corpus = format!("target/corpus/{target}");
    fs::create_dir_all(&corpus)?;
    let mut command = cargo();
    // Naming the platform keeps the flags from build scripts.
    command.args([
        "run",
        "--package=quadrille-fuzz",
        "--profile=fuzz",
        "--target=host-tuple",
        "--",
    ]);
    command.args([".", "-timeout=10", "-rss_limit_mb=2048", "-max_len=4096"]);
    command.args([
        format!("-max_total_time={}", minutes * 60),
        format!("-artifact_prefix=../{target}-"),
    ]);
    execute(
        command.current_dir(corpus).env("RUSTFLAGS", INSTRUMENTATION).env("QUADRILLE_FUZZ", target),
    )
}
