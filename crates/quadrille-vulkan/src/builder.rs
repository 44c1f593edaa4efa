//! Makes a renderer on the host's device.

use std::fmt;

use ash::vk;

use crate::{MemoryAllocator, Renderer, allocator::private_allocator, error::Result, gpu::Gpu};

/// A [`Renderer`] that shares the host's allocator or pipeline cache.
#[derive(Default)]
#[must_use]
pub struct RendererBuilder {
    allocator: Option<Box<dyn MemoryAllocator>>,
    pipeline_cache: vk::PipelineCache,
    debug_utils: bool,
}

impl Renderer {
    /// A renderer with an allocator of its own. It needs no extension and no optional feature.
    ///
    /// # Safety
    /// - `device` was made from `physical_device` of `instance`, for Vulkan 1.1 or later.
    /// - The renderer is dropped before the device is destroyed, and only when every frame that
    ///   it recorded has completed, was abandoned or was lost with the device.
    pub unsafe fn new(
        instance: &ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: &ash::Device,
    ) -> Result<Self> {
        // SAFETY: the caller's contract is this call's.
        unsafe { Self::builder().build(instance, physical_device, device) }
    }

    /// For a renderer that shares the host's allocator or pipeline cache.
    pub fn builder() -> RendererBuilder {
        RendererBuilder::default()
    }
}

impl RendererBuilder {
    /// Takes memory from the host's allocator instead of a private one.
    pub fn allocator(self, allocator: impl MemoryAllocator + 'static) -> Self {
        Self { allocator: Some(Box::new(allocator)), ..self }
    }

    /// Builds pipelines through the host's cache, which the host loads and saves.
    pub fn pipeline_cache(self, pipeline_cache: vk::PipelineCache) -> Self {
        Self { pipeline_cache, ..self }
    }

    /// Names the renderer's objects and labels its commands, for RenderDoc and the like.
    pub fn debug_utils(self, debug_utils: bool) -> Self {
        Self { debug_utils, ..self }
    }

    /// Makes the renderer.
    ///
    /// # Safety
    /// - All that [`Renderer::new`] asks.
    /// - The allocator and the cache belong to `device`, and the cache outlives the renderer.
    /// - Each allocation meets the requirements that were asked for, and is no one else's.
    /// - With [`RendererBuilder::debug_utils`], `instance` has `VK_EXT_debug_utils` enabled.
    pub unsafe fn build(
        self,
        instance: &ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: &ash::Device,
    ) -> Result<Renderer> {
        let allocator = match self.allocator {
            Some(shared) => shared,
            None => Box::new(private_allocator(instance, physical_device, device)?),
        };
        // SAFETY: the caller's contract is this call's.
        let gpu =
            unsafe { Gpu::new(instance, physical_device, device, allocator, self.debug_utils) };
        Renderer::on(gpu, self.pipeline_cache)
    }
}

impl fmt::Debug for RendererBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RendererBuilder").finish_non_exhaustive()
    }
}
