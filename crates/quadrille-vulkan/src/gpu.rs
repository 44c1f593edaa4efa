//! The host's device, and handles that destroy themselves so that no error path can leak one.

use std::{
    fmt::Display,
    ops::Deref,
    sync::{Arc, Mutex},
};

use ash::{ext::debug_utils, vk};

use crate::{
    MemoryAllocator,
    debug::Debug,
    error::{Error, Result},
};

/// The borrowed device.
pub(crate) struct Gpu {
    pub(crate) device: ash::Device,
    pub(crate) limits: vk::PhysicalDeviceLimits,
    pub(crate) is_cpu: bool,
    pub(crate) debug: Debug,
    pub(crate) memory: vk::PhysicalDeviceMemoryProperties,
    pub(crate) allocator: Mutex<Box<dyn MemoryAllocator>>,
    instance: ash::Instance,
    physical_device: vk::PhysicalDevice,
}

impl Gpu {
    /// # Safety
    /// The handles and the allocator belong together, and the device outlives the result. If
    /// `has_debug_utils`, the instance has that extension enabled.
    pub(crate) unsafe fn new(
        instance: &ash::Instance,
        physical_device: vk::PhysicalDevice,
        device: &ash::Device,
        allocator: Box<dyn MemoryAllocator>,
        has_debug_utils: bool,
    ) -> Arc<Self> {
        // SAFETY: the caller vouches for the handles.
        let properties = unsafe { instance.get_physical_device_properties(physical_device) };
        // SAFETY: as above.
        let memory = unsafe { instance.get_physical_device_memory_properties(physical_device) };
        Arc::new(Self {
            device: device.clone(),
            limits: properties.limits,
            is_cpu: properties.device_type == vk::PhysicalDeviceType::CPU,
            debug: Debug(has_debug_utils.then(|| debug_utils::Device::new(instance, device))),
            memory,
            allocator: Mutex::new(allocator),
            instance: instance.clone(),
            physical_device,
        })
    }

    /// Fails unless the device has these features for a format. Guaranteed features need no check.
    pub(crate) fn require(&self, format: vk::Format, needed: vk::FormatFeatureFlags) -> Result<()> {
        // SAFETY: the physical device is the instance's.
        let offered = unsafe {
            self.instance.get_physical_device_format_properties(self.physical_device, format)
        };
        let lacking = needed & !offered.optimal_tiling_features;
        if lacking.is_empty() { Ok(()) } else { Err(Error::Format { format, lacking }) }
    }

    /// [`Gpu::own`], with a name for captures.
    pub(crate) fn own_as<T: Destroy + vk::Handle>(
        self: &Arc<Self>,
        name: impl Display,
        handle: T,
    ) -> Owned<T> {
        // SAFETY: the handle was just created on this device.
        unsafe { self.debug.name(handle, name) };
        self.own(handle)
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
    QueryPool: destroy_query_pool,
    RenderPass: destroy_render_pass,
    Sampler: destroy_sampler,
    ShaderModule: destroy_shader_module,
}
