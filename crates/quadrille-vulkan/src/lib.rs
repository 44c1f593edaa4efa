//! Draws a [`DrawList`](quadrille_draw::DrawList) into a command buffer of your own engine.
//!
//! The host owns Vulkan. A [`Renderer`] borrows the device, takes no queue, never submits or waits,
//! and needs Vulkan 1.1 with no optional feature.
//!
//! ```no_run
//! use quadrille_vulkan::{Error, Renderer, Target, ash::vk, draw::DrawList};
//!
//! # fn begin_pass() {}
//! # unsafe fn frame(
//! #     renderer: &mut Renderer, cmd: vk::CommandBuffer, list: &DrawList, number: u64, completed: u64,
//! # ) -> Result<(), Error> { unsafe {
//! let target = Target::dynamic_rendering(vk::Format::B8G8R8A8_UNORM)
//!     .with_stencil(vk::Format::D32_SFLOAT_S8_UINT);
//!
//! renderer.retire(completed); // the last frame that the device has finished
//! let frame = renderer.prepare(cmd, number, list)?; // copies and barriers
//! begin_pass();
//! renderer.draw(cmd, &target, &frame)?;
//! # Ok(()) } }
//! ```
//!
//! A program with no Vulkan code of its own can use [`Headless`], or `Windowed` with the feature
//! `window`. Both are hosts like any other. The feature `custom-shaders` adds
//! `Renderer::set_shader`, and with it a shader compiler.
#![expect(unsafe_code, reason = "this is the crate that calls Vulkan")]

mod allocator;
mod archive;
mod barrier;
mod builder;
mod constants;
mod custom;
mod debug;
mod descriptors;
mod error;
mod gpu;
mod indices;
mod layers;
#[cfg(feature = "custom-shaders")]
mod linker;
mod list;
mod lists;
mod lock;
mod memory;
mod mipmaps;
mod pipeline;
mod pipelines;
mod render_passes;
mod render_target;
mod renderer;
mod resources;
mod script;
mod staging;
mod standalone;
mod statistics;
mod table;
mod tables;
mod target;
mod texels;
mod texture;
mod textures;
mod uploads;

pub use allocator::MemoryAllocator;
pub use ash;
pub use builder::RendererBuilder;
pub use error::Error;
pub use gpu_allocator;
pub use quadrille_draw as draw;
#[cfg(feature = "custom-shaders")]
pub use quadrille_shader as shader;
pub use renderer::{Frame, Renderer};
#[cfg(feature = "window")]
pub use standalone::Windowed;
pub use standalone::{Context, ContextBuilder, DeviceInfo, Headless, devices};
pub use statistics::Statistics;
pub use target::Target;
