//! What has the window's size: the swapchain, the depth buffer and the framebuffers.

use std::sync::PoisonError;

use anyhow::Result;
use ash::vk;
use gpu_allocator::{
    MemoryLocation,
    vulkan::{Allocation, AllocationCreateDesc, AllocationScheme},
};
use winit::window::Window;

use crate::gpu::Gpu;

/// Empty until the first `acquire`. The `gpu` of every call must be the same.
#[derive(Default)]
pub(crate) struct Swapchain {
    pub(crate) extent: vk::Extent2D,
    handle: vk::SwapchainKHR,
    images: Vec<Image>,
    views: Vec<vk::ImageView>,
    depth: vk::Image,
    depth_memory: Allocation,
    is_current: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Image {
    pub(crate) drawn: vk::Semaphore,
    index: u32,
    framebuffer: vk::Framebuffer,
}

impl Swapchain {
    /// The next image, unless the window has no area or has just changed.
    ///
    /// # Safety
    /// `window` is the surface's, and `acquired` is unsignalled with no signal pending.
    pub(crate) unsafe fn acquire(
        &mut self,
        gpu: &Gpu,
        window: &Window,
        acquired: vk::Semaphore,
    ) -> Result<Option<Image>> {
        let (width, height) = window.inner_size().into();
        if width == 0 || height == 0 {
            return Ok(None);
        }
        // SAFETY: the old objects go only once the device is idle.
        unsafe {
            if !self.is_current || self.extent != (vk::Extent2D { width, height }) {
                gpu.device.device_wait_idle()?;
                self.destroy(gpu);
                self.create(gpu, width, height)?;
            }
            match gpu.swapchains.acquire_next_image(
                self.handle,
                u64::MAX,
                acquired,
                vk::Fence::null(),
            ) {
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.is_current = false,
                next => return Ok(Some(self.images[next?.0 as usize])),
            }
        }
        Ok(None)
    }

    /// # Safety
    /// `cmd` is recording, outside a pass, and `image` was just acquired.
    pub(crate) unsafe fn begin_pass(&self, gpu: &Gpu, cmd: vk::CommandBuffer, image: Image) {
        let clears = [
            vk::ClearValue { color: vk::ClearColorValue { float32: [0.03, 0.05, 0.11, 1.0] } },
            vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } },
        ];
        let info = vk::RenderPassBeginInfo::default()
            .render_pass(gpu.render_pass)
            .framebuffer(image.framebuffer)
            .render_area(self.extent.into())
            .clear_values(&clears);
        // SAFETY: the caller's contract is this call's.
        unsafe { gpu.device.cmd_begin_render_pass(cmd, &info, vk::SubpassContents::INLINE) }
    }

    /// # Safety
    /// A submission that draws `image` and signals `image.drawn` was just made.
    pub(crate) unsafe fn present(&mut self, gpu: &Gpu, image: Image) -> Result<()> {
        let (waits, handles, indices) = ([image.drawn], [self.handle], [image.index]);
        let info = vk::PresentInfoKHR::default()
            .wait_semaphores(&waits)
            .swapchains(&handles)
            .image_indices(&indices);
        // SAFETY: the caller's contract is this call's.
        self.is_current = match unsafe { gpu.swapchains.queue_present(gpu.queue, &info) } {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => false,
            is_suboptimal => !is_suboptimal?,
        };
        Ok(())
    }

    /// # Safety
    /// The swapchain is empty.
    unsafe fn create(&mut self, gpu: &Gpu, width: u32, height: u32) -> Result<()> {
        let device = &gpu.device;
        // SAFETY: the sizes and formats are ones that the surface and the device offered.
        unsafe {
            let offer = gpu
                .surfaces
                .get_physical_device_surface_capabilities(gpu.physical_device, gpu.surface)?;
            let (least, most) = (offer.min_image_extent, offer.max_image_extent);
            let (width, height) =
                (width.clamp(least.width, most.width), height.clamp(least.height, most.height));
            self.extent = vk::Extent2D { width, height };
            let info = vk::SwapchainCreateInfoKHR::default()
                .surface(gpu.surface)
                .min_image_count(offer.min_image_count)
                .image_format(gpu.color_format)
                .image_extent(self.extent)
                .image_array_layers(1)
                .image_usage(vk::ImageUsageFlags::COLOR_ATTACHMENT)
                .pre_transform(offer.current_transform)
                .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
                .present_mode(vk::PresentModeKHR::FIFO);
            self.handle = gpu.swapchains.create_swapchain(&info, None)?;

            let depth = self.create_depth(gpu)?;
            for (index, image) in (0..).zip(gpu.swapchains.get_swapchain_images(self.handle)?) {
                let views =
                    [self.view(gpu, image, gpu.color_format, vk::ImageAspectFlags::COLOR)?, depth];
                let info = vk::FramebufferCreateInfo::default()
                    .render_pass(gpu.render_pass)
                    .attachments(&views);
                let framebuffer =
                    device.create_framebuffer(&info.width(width).height(height).layers(1), None)?;
                let drawn = device.create_semaphore(&Default::default(), None)?;
                self.images.push(Image { drawn, index, framebuffer });
            }
        }
        self.is_current = true;
        Ok(())
    }

    /// # Safety
    /// The extent is one that the surface offered.
    unsafe fn create_depth(&mut self, gpu: &Gpu) -> Result<vk::ImageView> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(gpu.depth_format)
            .extent(self.extent.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT);
        // SAFETY: the memory is allocated to the image's requirements.
        unsafe {
            self.depth = gpu.device.create_image(&info, None)?;
            let wanted = AllocationCreateDesc {
                name: "depth",
                requirements: gpu.device.get_image_memory_requirements(self.depth),
                location: MemoryLocation::GpuOnly,
                linear: false,
                allocation_scheme: AllocationScheme::GpuAllocatorManaged,
            };
            self.depth_memory =
                gpu.allocator().lock().unwrap_or_else(PoisonError::into_inner).allocate(&wanted)?;
            gpu.device.bind_image_memory(
                self.depth,
                self.depth_memory.memory(),
                self.depth_memory.offset(),
            )?;
            let aspects = vk::ImageAspectFlags::DEPTH | vk::ImageAspectFlags::STENCIL;
            self.view(gpu, self.depth, gpu.depth_format, aspects)
        }
    }

    /// # Safety
    /// The image has memory, this format and these aspects.
    unsafe fn view(
        &mut self,
        gpu: &Gpu,
        image: vk::Image,
        format: vk::Format,
        aspects: vk::ImageAspectFlags,
    ) -> Result<vk::ImageView> {
        let all =
            vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1).layer_count(1);
        let info = vk::ImageViewCreateInfo::default()
            .image(image)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(format)
            .subresource_range(all);
        // SAFETY: the caller's contract is this call's.
        Ok(*self.views.push_mut(unsafe { gpu.device.create_image_view(&info, None) }?))
    }

    /// Leaves the swapchain empty.
    ///
    /// # Safety
    /// The device is idle.
    pub(crate) unsafe fn destroy(&mut self, gpu: &Gpu) {
        let Self { handle, images, views, depth, depth_memory, .. } = std::mem::take(self);
        // SAFETY: nothing is in use, and destroying a null handle does nothing.
        unsafe {
            for image in images {
                gpu.device.destroy_framebuffer(image.framebuffer, None);
                gpu.device.destroy_semaphore(image.drawn, None);
            }
            views.into_iter().for_each(|view| gpu.device.destroy_image_view(view, None));
            gpu.device.destroy_image(depth, None);
            gpu.swapchains.destroy_swapchain(handle, None);
        }
        _ = gpu.allocator().lock().unwrap_or_else(PoisonError::into_inner).free(depth_memory);
    }
}
