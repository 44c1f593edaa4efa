//! A device with one graphics queue and an allocator.

use std::{
    ffi::CStr,
    fmt,
    sync::{Arc, Mutex},
};

use ash::{khr::portability_subset, vk};
use gpu_allocator::vulkan::Allocator;
use quadrille_draw::Compression;

use super::{
    DeviceInfo,
    devices::best_first,
    instance::{Instance, Listener, offers, pointers},
};
use crate::{
    Renderer,
    allocator::private_allocator,
    error::{During, Error, Result},
    gpu::Gpu,
};

/// An instance, a device, a graphics queue and an allocator. Dropping it destroys them all.
pub struct Context {
    pub(crate) gpu: Arc<Gpu>,
    allocator: Arc<Mutex<Allocator>>,
    queue: vk::Queue,
    choice: Choice,
    device: Device,
}

/// Chooses the device of a [`Context`], and what is enabled on it.
#[derive(Clone, Default)]
#[must_use]
pub struct ContextBuilder {
    index: Option<usize>,
    dynamic_rendering: bool,
    listener: Option<Arc<Listener>>,
}

struct Choice {
    physical_device: vk::PhysicalDevice,
    queue_family: u32,
    info: DeviceInfo,
}

struct Device {
    raw: ash::Device,
    instance: Arc<Instance>,
}

impl ContextBuilder {
    /// Takes the device at this place in [`devices`](crate::devices), not the first that will do.
    pub fn device(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// Asks for Vulkan 1.3, and enables dynamic rendering.
    pub fn dynamic_rendering(self) -> Self {
        Self { dynamic_rendering: true, ..self }
    }

    /// Enables the validation layer with its synchronisation checks. `listener` gets each warning
    /// and error, those about leaks included, and must not panic.
    pub fn validation(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(Box::new(listener))), ..self }
    }

    /// Makes the context.
    pub fn build(self) -> Result<Context> {
        self.build_on(self.instance(&[])?, &[], |_, _| true)
    }

    pub(crate) fn instance(&self, extensions: &[&CStr]) -> Result<Arc<Instance>> {
        let [major, minor, _] = self.api_version();
        let version = vk::make_api_version(0, major, minor, 0);
        Instance::new(version, extensions, self.listener.clone()).map(Arc::new)
    }

    /// `suits` is asked about each device and graphics queue family.
    pub(crate) fn build_on(
        &self,
        instance: Arc<Instance>,
        extensions: &[&CStr],
        suits: impl Fn(vk::PhysicalDevice, u32) -> bool,
    ) -> Result<Context> {
        let choice = self.choose(&instance, suits)?;
        let Choice { physical_device, queue_family, .. } = choice;
        let device = self.create_device(instance, &choice, extensions)?;
        let (instance, raw) = (&device.instance.raw, &device.raw);
        let allocator = Arc::new(Mutex::new(private_allocator(instance, physical_device, raw)?));
        let has_debug_utils = device.instance.has_debug_utils;
        // SAFETY: the handles belong together, and a context drops its `Gpu` before its device.
        let gpu = unsafe {
            Gpu::new(instance, physical_device, raw, Box::new(allocator.clone()), has_debug_utils)
        };
        // SAFETY: the device was made with this queue.
        let queue = unsafe { raw.get_device_queue(queue_family, 0) };
        Ok(Context { gpu, allocator, queue, choice, device })
    }

    fn api_version(&self) -> [u32; 3] {
        [1, if self.dynamic_rendering { 3 } else { 1 }, 0]
    }

    fn choose(
        &self,
        instance: &Instance,
        suits: impl Fn(vk::PhysicalDevice, u32) -> bool,
    ) -> Result<Choice> {
        let mut devices = best_first(instance)?;
        if let Some(index) = self.index {
            let count = devices.len();
            devices =
                vec![devices.into_iter().nth(index).ok_or(Error::NoSuchDevice { index, count })?];
        }
        let with_queue = |(physical_device, info): (_, DeviceInfo)| {
            // SAFETY: the device is this instance's.
            let families = unsafe {
                instance.raw.get_physical_device_queue_family_properties(physical_device)
            };
            let (queue_family, _) = (0..).zip(families).find(|(index, family)| {
                family.queue_flags.contains(vk::QueueFlags::GRAPHICS)
                    && suits(physical_device, *index)
            })?;
            Some(Choice { physical_device, queue_family, info })
        };
        let version @ [major, minor, _] = self.api_version();
        let mut recent = devices.into_iter().filter(|(_, info)| info.api_version >= version);
        recent.find_map(with_queue).ok_or_else(|| Error::NoDriver {
            cause: format!("no device has Vulkan {major}.{minor} and a queue to draw with"),
        })
    }

    fn create_device(
        &self,
        instance: Arc<Instance>,
        choice: &Choice,
        extensions: &[&CStr],
    ) -> Result<Device> {
        let mut extensions = pointers(extensions);
        // SAFETY: the device is this instance's.
        let offered =
            unsafe { instance.raw.enumerate_device_extension_properties(choice.physical_device) };
        if offers(
            &offered.during("vkEnumerateDeviceExtensionProperties")?,
            portability_subset::NAME,
        ) {
            // A device that offers it must have it enabled.
            extensions.push(portability_subset::NAME.as_ptr());
        }
        let queues = [vk::DeviceQueueCreateInfo::default()
            .queue_family_index(choice.queue_family)
            .queue_priorities(&[1.0])];
        let mut features = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true);
        let offers = |family| choice.info.compression.contains(&family);
        let formats = vk::PhysicalDeviceFeatures::default()
            .texture_compression_bc(offers(Compression::Bc))
            .texture_compression_etc2(offers(Compression::Etc2))
            .texture_compression_astc_ldr(offers(Compression::Astc));
        let mut info = vk::DeviceCreateInfo::default()
            .enabled_features(&formats)
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions);
        if self.dynamic_rendering {
            info = info.push_next(&mut features);
        }
        // SAFETY: `choose` checked the version, and every Vulkan 1.3 device has the feature.
        let raw = unsafe { instance.raw.create_device(choice.physical_device, &info, None) };
        Ok(Device { raw: raw.during("vkCreateDevice")?, instance })
    }
}

impl Context {
    /// A context on the best device, for Vulkan 1.1. Its only optional features are the compressed
    /// formats that the device offers.
    pub fn new() -> Result<Self> {
        Self::builder().build()
    }

    /// For a context on a chosen device, or with validation.
    pub fn builder() -> ContextBuilder {
        ContextBuilder::default()
    }

    /// The device's name and abilities.
    pub fn info(&self) -> &DeviceInfo {
        &self.choice.info
    }

    /// The instance.
    pub fn instance(&self) -> &ash::Instance {
        &self.device.instance.raw
    }

    /// The physical device.
    pub fn physical_device(&self) -> vk::PhysicalDevice {
        self.choice.physical_device
    }

    /// The device.
    pub fn device(&self) -> &ash::Device {
        &self.device.raw
    }

    /// The graphics queue.
    pub fn queue(&self) -> vk::Queue {
        self.queue
    }

    /// The queue's family.
    pub fn queue_family(&self) -> u32 {
        self.choice.queue_family
    }

    /// The allocator, to share.
    ///
    /// # Safety
    /// It and every clone of it are dropped before the context.
    pub unsafe fn allocator(&self) -> Arc<Mutex<Allocator>> {
        self.allocator.clone()
    }

    /// # Safety
    /// The renderer is dropped before the context, when the device is idle.
    pub(crate) unsafe fn renderer(&self) -> Result<Renderer> {
        let builder = Renderer::builder()
            .allocator(self.allocator.clone())
            .debug_utils(self.device.instance.has_debug_utils);
        // SAFETY: the handles belong together, and the caller vouches for the rest.
        unsafe { builder.build(self.instance(), self.physical_device(), self.device()) }
    }

    pub(crate) fn wait_until_idle(&mut self) -> Result<()> {
        // SAFETY: the exclusive borrow keeps other threads off the queue.
        unsafe { self.device().device_wait_idle() }.during("vkDeviceWaitIdle")
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: it is a context's last field, so the objects made on it have gone.
        unsafe { self.raw.destroy_device(None) }
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Context").field(self.info()).finish()
    }
}

impl fmt::Debug for ContextBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ContextBuilder").field("device", &self.index).finish_non_exhaustive()
    }
}
