//! What has the window's size: the swapchain, the depth buffer, a picture and the framebuffers.

use std::sync::PoisonError;

use anyhow::Result;
use ash::vk::{self, ImageUsageFlags as Usage};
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
    attachments: Vec<(vk::Image, Allocation)>,
    pub(crate) picture: Picture,
    is_current: bool,
}

/// An image to draw the world to, for shaders to read.
#[derive(Default)]
pub(crate) struct Picture {
    pub(crate) view: vk::ImageView,
    /// Whether the view is new to the engine.
    pub(crate) is_new: bool,
    /// The game's time that it shows.
    pub(crate) time: Option<f32>,
    image: vk::Image,
    framebuffer: vk::Framebuffer,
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

    /// Begins a pass to `image`, or else to the picture.
    ///
    /// # Safety
    /// `cmd` is recording, outside a pass, and any `image` was just acquired.
    pub(crate) unsafe fn begin_pass(
        &self,
        gpu: &Gpu,
        cmd: vk::CommandBuffer,
        image: Option<Image>,
    ) -> vk::RenderPass {
        let (pass, framebuffer) = match image {
            Some(image) => (gpu.render_pass, image.framebuffer),
            None => (gpu.picture_pass, self.picture.framebuffer),
        };
        let clears = [
            vk::ClearValue { color: vk::ClearColorValue { float32: [0.03, 0.05, 0.11, 1.0] } },
            vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } },
        ];
        let info = vk::RenderPassBeginInfo::default()
            .render_pass(pass)
            .framebuffer(framebuffer)
            .render_area(self.extent.into())
            .clear_values(&clears);
        // SAFETY: the caller's contract is this call's.
        unsafe { gpu.device.cmd_begin_render_pass(cmd, &info, vk::SubpassContents::INLINE) };
        pass
    }

    /// Makes the picture readable.
    ///
    /// # Safety
    /// `cmd` is recording, and has just ended a pass to the picture.
    pub(crate) unsafe fn finish_picture(&self, gpu: &Gpu, cmd: vk::CommandBuffer) {
        let barrier = vk::ImageMemoryBarrier::default()
            .image(self.picture.image)
            .subresource_range(whole(vk::ImageAspectFlags::COLOR))
            .src_access_mask(vk::AccessFlags::COLOR_ATTACHMENT_WRITE)
            .dst_access_mask(vk::AccessFlags::SHADER_READ)
            .old_layout(vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL)
            .new_layout(vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL);
        let (from, to) = (
            vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT,
            vk::PipelineStageFlags::FRAGMENT_SHADER,
        );
        // SAFETY: the caller's contract is this call's.
        unsafe {
            gpu.device.cmd_pipeline_barrier(cmd, from, to, Default::default(), &[], &[], &[barrier])
        }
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
                .image_usage(Usage::COLOR_ATTACHMENT)
                .pre_transform(offer.current_transform)
                .composite_alpha(vk::CompositeAlphaFlagsKHR::OPAQUE)
                .present_mode(vk::PresentModeKHR::FIFO);
            self.handle = gpu.swapchains.create_swapchain(&info, None)?;

            let (color, both) = (
                vk::ImageAspectFlags::COLOR,
                vk::ImageAspectFlags::DEPTH | vk::ImageAspectFlags::STENCIL,
            );
            let depth = self.attachment(gpu, gpu.depth_format, Usage::DEPTH_STENCIL_ATTACHMENT)?;
            let depth = self.view(gpu, depth, gpu.depth_format, both)?;
            let framebuffer = |pass, color| {
                let views = [color, depth];
                let info =
                    vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
                device.create_framebuffer(&info.width(width).height(height).layers(1), None)
            };
            let image =
                self.attachment(gpu, gpu.color_format, Usage::COLOR_ATTACHMENT | Usage::SAMPLED)?;
            let view = self.view(gpu, image, gpu.color_format, color)?;
            self.picture = Picture {
                view,
                is_new: true,
                time: None,
                image,
                framebuffer: framebuffer(gpu.picture_pass, view)?,
            };
            for (index, image) in (0..).zip(gpu.swapchains.get_swapchain_images(self.handle)?) {
                let framebuffer =
                    framebuffer(gpu.render_pass, self.view(gpu, image, gpu.color_format, color)?)?;
                let drawn = device.create_semaphore(&Default::default(), None)?;
                self.images.push(Image { drawn, index, framebuffer });
            }
        }
        self.is_current = true;
        Ok(())
    }

    /// # Safety
    /// The extent is one that the surface offered.
    unsafe fn attachment(
        &mut self,
        gpu: &Gpu,
        format: vk::Format,
        usage: Usage,
    ) -> Result<vk::Image> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(self.extent.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        // SAFETY: the memory is allocated to the image's requirements.
        unsafe {
            let image = gpu.device.create_image(&info, None)?;
            let wanted = AllocationCreateDesc {
                name: "attachment",
                requirements: gpu.device.get_image_memory_requirements(image),
                location: MemoryLocation::GpuOnly,
                linear: false,
                allocation_scheme: AllocationScheme::GpuAllocatorManaged,
            };
            let memory =
                gpu.allocator().lock().unwrap_or_else(PoisonError::into_inner).allocate(&wanted)?;
            let (_, memory) = self.attachments.push_mut((image, memory));
            gpu.device.bind_image_memory(image, memory.memory(), memory.offset())?;
            Ok(image)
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
        let info = vk::ImageViewCreateInfo::default()
            .image(image)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(format)
            .subresource_range(whole(aspects));
        // SAFETY: the caller's contract is this call's.
        Ok(*self.views.push_mut(unsafe { gpu.device.create_image_view(&info, None) }?))
    }

    /// Leaves the swapchain empty.
    ///
    /// # Safety
    /// The device is idle.
    pub(crate) unsafe fn destroy(&mut self, gpu: &Gpu) {
        let Self { handle, images, views, attachments, picture, .. } = std::mem::take(self);
        // SAFETY: nothing is in use, and destroying a null handle does nothing.
        unsafe {
            for image in images {
                gpu.device.destroy_framebuffer(image.framebuffer, None);
                gpu.device.destroy_semaphore(image.drawn, None);
            }
            gpu.device.destroy_framebuffer(picture.framebuffer, None);
            views.into_iter().for_each(|view| gpu.device.destroy_image_view(view, None));
            for (image, memory) in attachments {
                gpu.device.destroy_image(image, None);
                _ = gpu.allocator().lock().unwrap_or_else(PoisonError::into_inner).free(memory);
            }
            gpu.swapchains.destroy_swapchain(handle, None);
        }
    }
}

fn whole(aspects: vk::ImageAspectFlags) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1).layer_count(1)
}
