//! Hosts for programs that have no Vulkan code of their own. They use the renderer's public calls.

mod commands;
mod context;
mod devices;
mod headless;
mod instance;
mod pass;
#[cfg(feature = "window")]
mod swapchain;
mod timer;
#[cfg(feature = "window")]
mod windowed;

pub use context::{Context, ContextBuilder};
pub use devices::{DeviceInfo, devices};
pub use headless::Headless;
#[cfg(feature = "window")]
pub use windowed::Windowed;
