//! `cargo xtask test`.

use anyhow::Result;

use crate::{cargo, execute, tools};

pub fn run(arguments: &[String]) -> Result<()> {
    tools::ensure(&[
        tools::DRIVER,
        tools::VALIDATION_LAYER,
        tools::SPIRV_VAL,
        tools::VIRTUAL_DISPLAY,
        tools::CJK_FONT,
        tools::SCRIPT_FONTS,
        tools::UNICODE_DATA,
        tools::HB_SHAPE,
        tools::UDEV,
    ])?;
    // With this set, a test that lacks something fails instead of being ignored.
    let required = ("QUADRILLE_REQUIRE_ALL", "1");
    // Every feature that the tests do not turn on themselves, but for those of the benchmarks.
    let features = "--features=quadrille/bmfont,quadrille/custom-shaders,quadrille/gilrs";
    execute(cargo().args(["test", "--workspace", features]).args(arguments).envs([required]))
}
