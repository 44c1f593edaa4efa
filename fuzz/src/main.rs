//! Runs the target that `QUADRILLE_FUZZ` names: under libFuzzer when `cargo xtask fuzz` builds it,
//! and otherwise once on each file that is given.
#![cfg_attr(fuzzing, no_main)]

use std::{env, fs, sync::LazyLock};

use quadrille_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("QUADRILLE_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).unwrap_or_else(|| {
        eprintln!("The targets are {}.", TARGETS.map(|target| target.name).join(", "));
        std::process::exit(2)
    })
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| (TARGET.run)(input));

/// The corpus is the working folder.
#[cfg(fuzzing)]
fn plant_seeds() {
    for (index, seed) in (TARGET.seeds)().iter().enumerate() {
        fs::write(format!("seed-{index}"), seed).unwrap();
    }
}

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    env::args_os().skip(1).try_for_each(|path| fs::read(path).map(|input| (TARGET.run)(&input)))
}
