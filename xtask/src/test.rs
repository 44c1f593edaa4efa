//! `cargo xtask test`.

use anyhow::Result;

use crate::{cargo, execute, tools};

pub fn run(arguments: &[String]) -> Result<()> {
    tools::ensure(&[tools::DRIVER, tools::VALIDATION_LAYER, tools::SPIRV_VAL])?;
    // With this set, a test that lacks something fails instead of being ignored.
    let required = ("QUADRILLE_REQUIRE_ALL", "1");
    execute(
        cargo().args(["test", "--workspace", "--all-features"]).args(arguments).envs([required]),
    )
}
