//! What the engine makes once: the device, its allocator, and the render pass.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use ash::{khr, vk};
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use winit::{
    raw_window_handle::{HasDisplayHandle, HasWindowHandle},
    window::Window,
};

pub(crate) struct Gpu {
    pub(crate) instance: ash::Instance,
    pub(crate) surfaces: khr::surface::Instance,
    pub(crate) surface: vk::SurfaceKHR,
    pub(crate) physical_device: vk::PhysicalDevice,
    pub(crate) device: ash::Device,
    pub(crate) swapchains: khr::swapchain::Device,
    pub(crate) queue: vk::Queue,
    pub(crate) command_pool: vk::CommandPool,
    pub(crate) color_format: vk::Format,
    pub(crate) depth_format: vk::Format,
    pub(crate) render_pass: vk::RenderPass,
    /// The same, to a picture.
    pub(crate) picture_pass: vk::RenderPass,
    /// Taken in `drop`, to go before the device.
    allocator: Option<Arc<Mutex<Allocator>>>,
    _entry: ash::Entry,
}

impl Gpu {
    /// # Safety
    /// The window outlives the result, and the result outlives all that is made on it.
    pub(crate) unsafe fn new(window: &Window, validate: bool) -> Result<Self> {
        let (display, window) =
            (window.display_handle()?.as_raw(), window.window_handle()?.as_raw());
        // SAFETY: each object is made from those before it, with choices that the device offered.
        unsafe {
            let entry = ash::Entry::load();
            // macOS searches neither the Vulkan SDK's folder nor Homebrew's.
            let entry =
                ["/usr/local/lib", "/opt/homebrew/lib"].iter().fold(entry, |found, folder| {
                    found.or_else(|error| {
                        ash::Entry::load_from(format!("{folder}/libvulkan.1.dylib")).or(Err(error))
                    })
                })?;
            let mut extensions = ash_window::enumerate_required_extensions(display)?.to_vec();
            let mut device_extensions = vec![khr::swapchain::NAME.as_ptr()];
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_1);
            let mut info = vk::InstanceCreateInfo::default().application_info(&application);
            if cfg!(target_os = "macos") {
                info.flags = vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
                extensions.push(khr::portability_enumeration::NAME.as_ptr());
            }
            let layers =
                Vec::from_iter(validate.then_some(c"VK_LAYER_KHRONOS_validation".as_ptr()));
            let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&[
                vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION,
            ]);
            if validate {
                extensions.push(ash::ext::validation_features::NAME.as_ptr());
                info = info.push_next(&mut checks);
            }
            let info = info.enabled_extension_names(&extensions).enabled_layer_names(&layers);
            let instance = entry.create_instance(&info, None)?;
            let surfaces = khr::surface::Instance::new(&entry, &instance);
            let surface = ash_window::create_surface(&entry, &instance, display, window, None)?;

            let with_queue = |device| {
                let mut families =
                    (0..).zip(instance.get_physical_device_queue_family_properties(device));
                let (family, _) = families.find(|(index, family)| {
                    family.queue_flags.contains(vk::QueueFlags::GRAPHICS)
                        && surfaces.get_physical_device_surface_support(device, *index, surface)
                            == Ok(true)
                })?;
                Some((device, family))
            };
            let found = instance.enumerate_physical_devices()?.into_iter().find_map(with_queue);
            let (physical_device, family) = found.context("no device can draw to the window")?;
            let offered = instance.enumerate_device_extension_properties(physical_device)?;
            let subset = khr::portability_subset::NAME;
            if offered.iter().any(|extension| extension.extension_name_as_c_str() == Ok(subset)) {
                device_extensions.push(subset.as_ptr());
            }
            let queues = [vk::DeviceQueueCreateInfo::default()
                .queue_family_index(family)
                .queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .enabled_extension_names(&device_extensions);
            let device = instance.create_device(physical_device, &info, None)?;

            let offered = surfaces.get_physical_device_surface_formats(physical_device, surface)?;
            let color_format = [vk::Format::B8G8R8A8_SRGB, vk::Format::R8G8B8A8_SRGB]
                .into_iter()
                .find(|&format| offered.iter().any(|offer| offer.format == format))
                .context("the window has no sRGB format")?;
            let depth_format = [vk::Format::D24_UNORM_S8_UINT, vk::Format::D32_SFLOAT_S8_UINT]
                .into_iter()
                .find(|&format| {
                    let offer =
                        instance.get_physical_device_format_properties(physical_device, format);
                    offer
                        .optimal_tiling_features
                        .contains(vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT)
                })
                .context("the device has no depth and stencil format")?;

            let allocator = Allocator::new(&AllocatorCreateDesc {
                instance: instance.clone(),
                device: device.clone(),
                physical_device,
                debug_settings: Default::default(),
                buffer_device_address: false,
                allocation_sizes: Default::default(),
            })?;
            let pool = vk::CommandPoolCreateInfo::default()
                .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER)
                .queue_family_index(family);
            let pass = |layout| render_pass(&device, color_format, depth_format, layout);
            Ok(Self {
                swapchains: khr::swapchain::Device::new(&instance, &device),
                queue: device.get_device_queue(family, 0),
                command_pool: device.create_command_pool(&pool, None)?,
                render_pass: pass(vk::ImageLayout::PRESENT_SRC_KHR)?,
                picture_pass: pass(vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL)?,
                allocator: Some(Arc::new(Mutex::new(allocator))),
                _entry: entry,
                instance,
                surfaces,
                surface,
                physical_device,
                device,
                color_format,
                depth_format,
            })
        }
    }

    #[expect(clippy::unwrap_used, reason = "only `drop` takes it")]
    pub(crate) fn allocator(&self) -> Arc<Mutex<Allocator>> {
        self.allocator.clone().unwrap()
    }
}

/// # Safety
/// The device can attach both formats.
unsafe fn render_pass(
    device: &ash::Device,
    color: vk::Format,
    depth: vk::Format,
    final_layout: vk::ImageLayout,
) -> Result<vk::RenderPass> {
    use vk::{AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stages};
    let cleared = vk::AttachmentDescription::default()
        .samples(vk::SampleCountFlags::TYPE_1)
        .load_op(vk::AttachmentLoadOp::CLEAR)
        .stencil_load_op(vk::AttachmentLoadOp::CLEAR);
    let attachments = [
        cleared.format(color).final_layout(final_layout),
        cleared.format(depth).final_layout(Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL),
    ];
    let reference = |attachment, layout| vk::AttachmentReference { attachment, layout };
    let colors = [reference(0, Layout::COLOR_ATTACHMENT_OPTIMAL)];
    let depth = reference(1, Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    let subpasses = [vk::SubpassDescription::default()
        .color_attachments(&colors)
        .depth_stencil_attachment(&depth)];
    // The frames in flight share one depth buffer.
    let stages = Stages::COLOR_ATTACHMENT_OUTPUT
        | Stages::EARLY_FRAGMENT_TESTS
        | Stages::LATE_FRAGMENT_TESTS;
    let dependencies = [vk::SubpassDependency::default()
        .src_subpass(vk::SUBPASS_EXTERNAL)
        .src_stage_mask(stages)
        .src_access_mask(Access::DEPTH_STENCIL_ATTACHMENT_WRITE)
        .dst_stage_mask(stages)
        .dst_access_mask(Access::COLOR_ATTACHMENT_WRITE | Access::DEPTH_STENCIL_ATTACHMENT_WRITE)];
    let info = vk::RenderPassCreateInfo::default()
        .attachments(&attachments)
        .subpasses(&subpasses)
        .dependencies(&dependencies);
    // SAFETY: the caller's contract is this call's.
    Ok(unsafe { device.create_render_pass(&info, None) }?)
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.allocator = None;
        // SAFETY: all that was made on the device has gone.
        unsafe {
            self.device.destroy_render_pass(self.render_pass, None);
            self.device.destroy_render_pass(self.picture_pass, None);
            self.device.destroy_command_pool(self.command_pool, None);
            self.device.destroy_device(None);
            self.surfaces.destroy_surface(self.surface, None);
            self.instance.destroy_instance(None);
        }
    }
}
