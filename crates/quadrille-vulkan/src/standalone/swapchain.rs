//! A window's surface, and the images that are shown on it.

use std::sync::Arc;

use ash::{khr, vk};
use quadrille_draw::ColorSpace;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};

use super::{
    Context,
    instance::Instance,
    pass::{Framebuffer, Pass},
};
use crate::{
    Target,
    error::{During, Error, Result},
    gpu::Owned,
};

pub(crate) struct Surface {
    handle: vk::SurfaceKHR,
    calls: khr::surface::Instance,
    _instance: Arc<Instance>,
}

impl Surface {
    /// # Safety
    /// The instance has the display's extensions, and the window outlives the result.
    pub(crate) unsafe fn new(
        instance: Arc<Instance>,
        display: RawDisplayHandle,
        window: RawWindowHandle,
    ) -> Result<Self> {
        let (entry, raw) = (instance.entry, &instance.raw);
        // SAFETY: the caller's contract is this call's.
        let handle = unsafe { ash_window::create_surface(entry, raw, display, window, None) };
        let handle = handle.during("vkCreateSurfaceKHR")?;
        let calls = khr::surface::Instance::new(entry, raw);
        Ok(Self { handle, calls, _instance: instance })
    }

    /// # Safety
    /// The device belongs to the surface's instance, and has this queue family.
    pub(crate) unsafe fn is_served_by(
        &self,
        device: vk::PhysicalDevice,
        queue_family: u32,
    ) -> bool {
        // SAFETY: the caller's contract is this call's.
        unsafe {
            self.calls.get_physical_device_surface_support(device, queue_family, self.handle)
                == Ok(true)
        }
    }

    /// A format that shows colours which were blended in `space`.
    ///
    /// # Safety
    /// The context's queue serves the surface.
    pub(crate) unsafe fn format(&self, context: &Context, space: ColorSpace) -> Result<vk::Format> {
        use vk::Format as F;
        // SAFETY: the caller's contract is this call's.
        let offered = unsafe {
            self.calls.get_physical_device_surface_formats(context.physical_device(), self.handle)
        };
        let offered = offered.during("vkGetPhysicalDeviceSurfaceFormatsKHR")?;
        let color_space = vk::ColorSpaceKHR::SRGB_NONLINEAR;
        [F::B8G8R8A8_UNORM, F::R8G8B8A8_UNORM, F::B8G8R8A8_SRGB, F::R8G8B8A8_SRGB]
            .into_iter()
            .filter(|&format| Target::dynamic_rendering(format).color_space() == space)
            .find(|&format| offered.contains(&vk::SurfaceFormatKHR { format, color_space }))
            .ok_or_else(|| Error::Window {
                cause: format!("it has no 8-bit format for {space:?} colour"),
            })
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: its swapchain is dropped first.
        unsafe { self.calls.destroy_surface(self.handle, None) }
    }
}

pub(crate) struct Swapchain {
    pub(crate) framebuffers: Vec<Framebuffer>,
    pub(crate) size: [u32; 2],
    handle: vk::SwapchainKHR,
    acquired: Owned<vk::Fence>,
    calls: khr::swapchain::Device,
}

impl Swapchain {
    /// There is none while the surface has another size, as it does in the middle of a resize.
    ///
    /// # Safety
    /// - The context's queue serves the surface, which has the pass's format and no swapchain.
    /// - The result is dropped before all three, when the device is idle.
    pub(crate) unsafe fn new(
        context: &Context,
        surface: &Surface,
        pass: &Pass,
        size @ [width, height]: [u32; 2],
    ) -> Result<Option<Self>> {
        let physical_device = context.physical_device();
        // SAFETY: the caller's contract is this call's.
        let offer = unsafe {
            surface.calls.get_physical_device_surface_capabilities(physical_device, surface.handle)
        };
        let offer = offer.during("vkGetPhysicalDeviceSurfaceCapabilitiesKHR")?;
        let (least, most) = (offer.min_image_extent, offer.max_image_extent);
        if !(least.width.max(1)..=most.width).contains(&width)
            || !(least.height.max(1)..=most.height).contains(&height)
        {
            return Ok(None);
        }
        // The lowest bit is `OPAQUE` where that is offered.
        let alpha = 1 << offer.supported_composite_alpha.as_raw().trailing_zeros();
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.handle)
            .min_image_count(offer.min_image_count)
            .image_format(pass.target.pass.color)
            .image_extent(vk::Extent2D { width, height })
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
            .pre_transform(vk::SurfaceTransformFlagsKHR::IDENTITY)
            .composite_alpha(vk::CompositeAlphaFlagsKHR::from_raw(alpha))
            .present_mode(vk::PresentModeKHR::FIFO)
            .clipped(true);
        let calls = khr::swapchain::Device::new(context.instance(), context.device());
        // SAFETY: `info` is within the surface's offer, and `drop` frees the framebuffers first.
        unsafe {
            let fence = context.device().create_fence(&Default::default(), None);
            let acquired = context.gpu.own(fence.during("vkCreateFence")?);
            let handle = calls.create_swapchain(&info, None).during("vkCreateSwapchainKHR")?;
            let mut this = Self { framebuffers: Vec::new(), size, handle, acquired, calls };
            for image in
                this.calls.get_swapchain_images(handle).during("vkGetSwapchainImagesKHR")?
            {
                this.framebuffers.push(pass.framebuffer(&context.gpu, image, size)?);
            }
            Ok(Some(this))
        }
    }

    /// Waits for an image to draw to.
    ///
    /// # Safety
    /// The context is the swapchain's, and every image acquired before was presented.
    pub(crate) unsafe fn acquire(&mut self, context: &Context) -> Result<u32> {
        let device = context.device();
        let fence = *self.acquired;
        // SAFETY: the fence is unsignalled here, and is so again on success.
        unsafe {
            let next =
                self.calls.acquire_next_image(self.handle, u64::MAX, Default::default(), fence);
            let (image, _is_suboptimal) = next.during("vkAcquireNextImageKHR")?;
            device.wait_for_fences(&[fence], true, u64::MAX).during("vkWaitForFences")?;
            device.reset_fences(&[fence]).during("vkResetFences")?;
            Ok(image)
        }
    }

    /// # Safety
    /// The context is the swapchain's, and a pass that drew the acquired `image` has completed.
    pub(crate) unsafe fn present(&mut self, context: &mut Context, image: u32) -> Result<()> {
        let (handles, images) = ([self.handle], [image]);
        let info = vk::PresentInfoKHR::default().swapchains(&handles).image_indices(&images);
        // SAFETY: the caller vouches for the image; the borrow keeps others off the queue.
        unsafe { self.calls.queue_present(context.queue(), &info) }
            .during("vkQueuePresentKHR")
            .map(drop)
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.framebuffers.clear();
        // SAFETY: the device is idle, and no view of an image is left.
        unsafe { self.calls.destroy_swapchain(self.handle, None) }
    }
}
