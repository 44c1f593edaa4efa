//! What can go wrong.

use ash::{prelude::VkResult, vk};
use gpu_allocator::AllocationError;
use quadrille_draw::ColorSpace;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. After any but [`Error::DeviceLost`] the renderer can go on being used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum Error {
    #[error("out of memory in {call}")]
    #[non_exhaustive]
    OutOfMemory { call: &'static str },
    #[error("the device was lost in {call}")]
    #[non_exhaustive]
    DeviceLost { call: &'static str },
    #[error("{call} failed with {result:?}")]
    #[non_exhaustive]
    Vulkan { call: &'static str, result: vk::Result },
    #[error("the allocator failed: {0}")]
    Allocator(AllocationError),
    #[error("{needed} is beyond this device's {limit} of {allowed}")]
    #[non_exhaustive]
    Limit { limit: &'static str, needed: u64, allowed: u64 },
    #[error("this device lacks {lacking:?} for the format {format:?}")]
    #[non_exhaustive]
    Format { format: vk::Format, lacking: vk::FormatFeatureFlags },
    #[error("a mask or stencil test needs a stencil attachment, and the target has none")]
    NoStencil,
    #[error("a depth test needs a depth attachment, and the target has none")]
    NoDepth,
    #[error(
        "the list is in {space:?} colour, which {format:?} would show wrongly: set its colour space to `Target::color_space`"
    )]
    #[non_exhaustive]
    ColorSpace { space: ColorSpace, format: vk::Format },
    #[error("frame {frame} is over: `retire` was told that frame {completed} has completed")]
    #[non_exhaustive]
    FrameRetired { frame: u64, completed: u64 },
    #[error("frame {frame} comes after frame {latest}, but frame numbers must not fall")]
    #[non_exhaustive]
    FrameOrder { frame: u64, latest: u64 },
    #[error("frame {frame} is not the one for which this renderer last prepared the list")]
    #[non_exhaustive]
    NotPrepared { frame: u64 },
    #[error("the texture was removed from the list")]
    RemovedTexture,
    #[error("there is no shader variant `{name}`")]
    #[non_exhaustive]
    NoSuchVariant { name: String },
    #[error("a draw has a custom material that was removed from the list")]
    RemovedMaterial,
    #[error("a custom material names the shader `{name}`, which `set_shader` was not given")]
    #[non_exhaustive]
    NoSuchShader { name: String },
    #[error(
        "the shader `{shader}` has `@{attribute}`, but bindings and entry points are the renderer's"
    )]
    #[non_exhaustive]
    ReservedAttribute { shader: String, attribute: &'static str },
    #[cfg(feature = "custom-shaders")]
    #[error(transparent)]
    Shader(#[from] quadrille_shader::ShaderError),
    #[error("no Vulkan driver: {cause}")]
    #[non_exhaustive]
    NoDriver { cause: String },
    #[error("there is no device {index}: Vulkan offers {count}, counted from 0")]
    #[non_exhaustive]
    NoSuchDevice { index: usize, count: usize },
    #[error("cannot draw to the window: {cause}")]
    #[non_exhaustive]
    Window { cause: String },
    #[error("the Vulkan validation layer is not installed")]
    NoValidationLayer,
}

impl From<AllocationError> for Error {
    fn from(error: AllocationError) -> Self {
        match error {
            AllocationError::OutOfMemory => Self::OutOfMemory { call: "Allocator::allocate" },
            other => Self::Allocator(other),
        }
    }
}

pub(crate) trait During<T> {
    /// Names the Vulkan call that gave this result.
    fn during(self, call: &'static str) -> Result<T>;
}

impl<T> During<T> for VkResult<T> {
    fn during(self, call: &'static str) -> Result<T> {
        self.map_err(|result| match result {
            vk::Result::ERROR_OUT_OF_HOST_MEMORY | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => {
                Error::OutOfMemory { call }
            }
            vk::Result::ERROR_DEVICE_LOST => Error::DeviceLost { call },
            _ => Error::Vulkan { call, result },
        })
    }
}

pub(crate) fn within(limit: &'static str, allowed: impl Into<u64>, needed: u64) -> Result<()> {
    let allowed = allowed.into();
    if needed <= allowed { Ok(()) } else { Err(Error::Limit { limit, needed, allowed }) }
}
