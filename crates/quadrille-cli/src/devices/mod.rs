//! `quadrille devices`.

mod check;
mod specimens;

use anyhow::{Result, ensure};
use quadrille::vulkan::{self, DeviceInfo, Headless};
use serde_json::{Value, json};

use crate::{device_choice, output};

#[derive(clap::Args)]
#[command(
    after_help = "The other commands take the first device that can do their work, or the one whose
number is in the environment variable QUADRILLE_DEVICE.

Examples:
  quadrille devices
  quadrille devices --check --json > report.json
  QUADRILLE_DEVICE=1 quadrille demo"
)]
pub(crate) struct Devices {
    /// Draw scenes with every keyword on the chosen device and on the CPU, and report any difference
    /// and the device's times. A difference exits with 1.
    #[arg(long)]
    check: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

impl Devices {
    pub(crate) fn run(self) -> Result<()> {
        let devices = vulkan::devices()?;
        match (self.check, self.json) {
            (false, false) => devices.iter().enumerate().map(describe).try_for_each(output::result),
            (false, true) => output::result(Value::from_iter(devices.iter().map(to_json))),
            (true, _) => self.check(&devices),
        }
    }

    fn check(&self, devices: &[DeviceInfo]) -> Result<()> {
        let mut headless = Headless::with_context(device_choice::context()?.build()?)?;
        let outcomes = check::run(&mut headless)?;
        let used = headless.context().info();
        let passes = outcomes.iter().all(|one| one.passes);
        // The list has details of the driver that a context for Vulkan 1.1 cannot ask for.
        let index = device_choice::index()?
            .or(devices.iter().position(|one| one.name == used.name))
            .unwrap_or(0);
        let device = devices.get(index).unwrap_or(used);
        let version = env!("CARGO_PKG_VERSION");
        if self.json {
            let scenes = Value::from_iter(outcomes.iter().map(check::Outcome::to_json));
            output::result(
                json!({"version": version, "device": to_json(device), "passes": passes, "scenes": scenes}),
            )?;
        } else {
            let (device, results) = (describe((index, device)), check::describe(&outcomes));
            output::result(format_args!("Quadrille {version}\n{device}\n{results}"))?;
        }
        ensure!(passes, "{} draws differently from the CPU renderer", device.name);
        Ok(())
    }
}

fn names<T: std::fmt::Debug>(all: &[T]) -> Vec<String> {
    all.iter().map(|one| format!("{one:?}").to_uppercase()).collect()
}

fn sample_counts(device: &DeviceInfo) -> Vec<u32> {
    (0..7).map(|bit| 1 << bit).filter(|count| device.sample_counts.as_raw() & count != 0).collect()
}

fn to_json(device: &DeviceInfo) -> Value {
    json!({
        "name": device.name,
        "type": format!("{:?}", device.kind),
        "driver": device.driver,
        "vulkan": device.api_version,
        "stencil_formats": names(&device.stencil_formats),
        "sample_counts": sample_counts(device),
        "max_texture_size": device.max_texture_size,
        "compression": names(&device.compression),
    })
}

fn describe((index, device): (usize, &DeviceInfo)) -> String {
    let DeviceInfo { name, kind, driver, api_version: [major, minor, patch], .. } = device;
    format!(
        "{index}: {name}
   type      {kind:?}
   driver    {driver}
   Vulkan    {major}.{minor}.{patch}
   stencil   {}
   samples   {}
   textures  up to {} a side; compressed: {}",
        names(&device.stencil_formats).join(", "),
        names(&sample_counts(device)).join(", "),
        device.max_texture_size,
        if device.compression.is_empty() {
            "none".into()
        } else {
            names(&device.compression).join(", ")
        },
    )
}
