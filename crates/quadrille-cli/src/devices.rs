//! `quadrille devices`.

use anyhow::{Context as _, Result};
use quadrille::vulkan::{self, Context, ContextBuilder, DeviceInfo};

use crate::output;

#[derive(clap::Args)]
#[command(
    after_help = "The other commands take the first device that can do their work, or the one whose
number is in the environment variable QUADRILLE_DEVICE.

Examples:
  quadrille devices
  QUADRILLE_DEVICE=1 quadrille demo"
)]
pub(crate) struct Devices {}

impl Devices {
    pub(crate) fn run(self) -> Result<()> {
        vulkan::devices()?.iter().enumerate().map(describe).try_for_each(output::result)
    }
}

/// For a context on the device that the user chose, or else on the best.
pub(crate) fn chosen() -> Result<ContextBuilder> {
    match std::env::var("QUADRILLE_DEVICE").unwrap_or_default().trim() {
        "" => Ok(Context::builder()),
        text => Ok(Context::builder().device(text.parse().with_context(|| {
            format!("QUADRILLE_DEVICE is `{text}`, not a number from `quadrille devices`")
        })?)),
    }
}

fn describe((index, device): (usize, &DeviceInfo)) -> String {
    let DeviceInfo { name, kind, driver, api_version: [major, minor, patch], .. } = device;
    let stencils: Vec<_> =
        device.stencil_formats.iter().map(|format| format!("{format:?}")).collect();
    let counts =
        (0..7).map(|bit| 1 << bit).filter(|count| device.sample_counts.as_raw() & count != 0);
    let counts: Vec<_> = counts.map(|count| count.to_string()).collect();
    format!(
        "{index}: {name}
   type      {kind:?}
   driver    {driver}
   Vulkan    {major}.{minor}.{patch}
   stencil   {}
   samples   {}
   textures  up to {} a side",
        stencils.join(", "),
        counts.join(", "),
        device.max_texture_size,
    )
}
