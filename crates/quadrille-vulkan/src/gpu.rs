//! The host's device, and handles that destroy themselves so that no error path can leak one.

use std::{
    ops::Deref,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use ash::vk;

use crate::MemoryAllocator;

/// The borrowed device.
pub(crate) struct Gpu {
    pub(crate) device: ash::Device,
    pub(crate) limits: vk::PhysicalDeviceLimits,
    pub(crate) allocator: Mutex<Box<dyn MemoryAllocator>>,
}

impl Gpu {
    /// # Safety
    /// The handles and the allocator belong together, and the device outlives the result.
    pub(crate) unsafe fn new(
        instance: &ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: &ash::Device,
        allocator: Box<dyn MemoryAllocator>,
    ) -> Arc<Self> {
        // SAFETY: the caller vouches for the handles.
        let limits = unsafe { instance.get_physical_device_properties(physical_device) }.limits;
        Arc::new(Self { device: device.clone(), limits, allocator: Mutex::new(allocator) })
    }

    /// Takes over a handle that was just created on this device.
    pub(crate) fn own<T: Destroy>(self: &Arc<Self>, handle: T) -> Owned<T> {
        Owned { handle, gpu: self.clone() }
    }
}

/// A Vulkan object that is destroyed on drop. Its holder keeps it while the device may use it.
pub(crate) struct Owned<T: Destroy> {
    handle: T,
    gpu: Arc<Gpu>,
}

impl<T: Destroy> Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.handle
    }
}

impl<T: Destroy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: this is the handle's only owner, and is dropped once the device is done with it.
        unsafe { self.handle.destroy(&self.gpu.device) }
    }
}

pub(crate) trait Destroy: Copy {
    /// # Safety
    /// The handle belongs to `device`, no pending work uses it, and it is never used again.
    unsafe fn destroy(self, device: &ash::Device);
}

macro_rules! destroyed_by {
    ($($handle:ident: $destroy:ident,)+) => {$(
        impl Destroy for vk::$handle {
            unsafe fn destroy(self, device: &ash::Device) {
                // SAFETY: the caller's contract is this call's.
                unsafe { device.$destroy(self, None) }
            }
        }
    )+};
}

destroyed_by! {
    Buffer: destroy_buffer,
    CommandPool: destroy_command_pool,
    DescriptorPool: destroy_descriptor_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    Fence: destroy_fence,
    Framebuffer: destroy_framebuffer,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineLayout: destroy_pipeline_layout,
    RenderPass: destroy_render_pass,
    Sampler: destroy_sampler,
    ShaderModule: destroy_shader_module,
}

/// Locks through a panic on another thread, because memory must still be freed while unwinding.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
