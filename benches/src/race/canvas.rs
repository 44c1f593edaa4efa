//! The image that every renderer draws into, and the way to read it.

use anyhow::{Result, anyhow};
use ash::vk;
use quadrille::vulkan::{
    Context, Target,
    gpu_allocator::{
        MemoryLocation,
        vulkan::{Allocation, AllocationCreateDesc, AllocationScheme},
    },
};

use crate::screen::VIEW;

const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const EXTENT: vk::Extent2D = vk::Extent2D { width: VIEW.size()[0], height: VIEW.size()[1] };
const BYTES: usize = 4 * EXTENT.width as usize * EXTENT.height as usize;
const BACKGROUND: [f32; 4] = [0.06, 0.07, 0.09, 1.0];
const COLOR: vk::ImageAspectFlags = vk::ImageAspectFlags::COLOR;
const READABLE: vk::ImageLayout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;

pub(super) struct Canvas {
    pub(super) pass: vk::RenderPass,
    framebuffer: vk::Framebuffer,
    view: vk::ImageView,
    image: vk::Image,
    read_back: vk::Buffer,
    /// The image's, then the buffer's.
    memory: [Allocation; 2],
}

impl Canvas {
    /// # Safety
    /// It is used only with `context`, and destroyed before that.
    pub(super) unsafe fn new(context: &Context) -> Result<Self> {
        let device = context.device();
        let image = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(FORMAT)
            .extent(EXTENT.into())
            .mip_levels(1)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC);
        let buffer = vk::BufferCreateInfo::default().usage(vk::BufferUsageFlags::TRANSFER_DST);
        let whole = vk::ImageSubresourceRange::default().level_count(1).layer_count(1);
        let view = vk::ImageViewCreateInfo::default()
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(FORMAT)
            .subresource_range(whole.aspect_mask(COLOR));
        // SAFETY: each object is made from valid parameters, and bound before it is used.
        unsafe {
            let image = device.create_image(&image, None)?;
            let read_back = device.create_buffer(&buffer.size(BYTES as u64), None)?;
            let memory = [
                allocate(context, device.get_image_memory_requirements(image), false)?,
                allocate(context, device.get_buffer_memory_requirements(read_back), true)?,
            ];
            device.bind_image_memory(image, memory[0].memory(), memory[0].offset())?;
            device.bind_buffer_memory(read_back, memory[1].memory(), memory[1].offset())?;
            let (pass, views) =
                (pass(device)?, [device.create_image_view(&view.image(image), None)?]);
            let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
            let info = info.width(EXTENT.width).height(EXTENT.height).layers(1);
            let framebuffer = device.create_framebuffer(&info, None)?;
            Ok(Self { pass, framebuffer, view: views[0], image, read_back, memory })
        }
    }

    /// # Safety
    /// `cmd` is recording, outside a pass.
    pub(super) unsafe fn begin_pass(&self, device: &ash::Device, cmd: vk::CommandBuffer) -> Target {
        let clear = [vk::ClearValue { color: vk::ClearColorValue { float32: BACKGROUND } }];
        let info = vk::RenderPassBeginInfo::default()
            .render_pass(self.pass)
            .framebuffer(self.framebuffer)
            .render_area(EXTENT.into())
            .clear_values(&clear);
        // SAFETY: the caller vouches for `cmd`.
        unsafe { device.cmd_begin_render_pass(cmd, &info, vk::SubpassContents::INLINE) };
        Target::render_pass(self.pass, 0, FORMAT)
    }

    /// # Safety
    /// `cmd` is recording, outside a pass, and runs after one.
    pub(super) unsafe fn copy_back(&self, device: &ash::Device, cmd: vk::CommandBuffer) {
        let layer = vk::ImageSubresourceLayers::default().aspect_mask(COLOR).layer_count(1);
        let all =
            vk::BufferImageCopy::default().image_subresource(layer).image_extent(EXTENT.into());
        let (from, to) = (vk::PipelineStageFlags::TRANSFER, vk::PipelineStageFlags::HOST);
        let for_host = vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::TRANSFER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ);
        // SAFETY: the pass has left the image ready to be copied, and the buffer holds all of it.
        unsafe {
            device.cmd_copy_image_to_buffer(cmd, self.image, READABLE, self.read_back, &[all]);
            device.cmd_pipeline_barrier(cmd, from, to, Default::default(), &[for_host], &[], &[]);
        }
    }

    /// The RGBA rows that [`Canvas::copy_back`] has fetched.
    pub(super) fn pixels(&self) -> &[u8] {
        self.memory[1].mapped_slice().map_or(&[], |bytes| &bytes[..BYTES])
    }

    /// # Safety
    /// No command uses it any more, or will.
    pub(super) unsafe fn destroy(&mut self, context: &Context) {
        // SAFETY: the caller vouches that all are idle, and the allocator is let go at once.
        unsafe {
            context.device().destroy_framebuffer(self.framebuffer, None);
            context.device().destroy_render_pass(self.pass, None);
            context.device().destroy_image_view(self.view, None);
            context.device().destroy_image(self.image, None);
            context.device().destroy_buffer(self.read_back, None);
            if let Ok(mut allocator) = context.allocator().lock() {
                for memory in std::mem::take(&mut self.memory) {
                    let _ = allocator.free(memory);
                }
            }
        }
    }
}

fn allocate(
    context: &Context,
    requirements: vk::MemoryRequirements,
    is_buffer: bool,
) -> Result<Allocation> {
    // SAFETY: it is dropped before this returns.
    let allocator = unsafe { context.allocator() };
    let mut allocator = allocator.lock().map_err(|_| anyhow!("the allocator is poisoned"))?;
    Ok(allocator.allocate(&AllocationCreateDesc {
        name: "canvas",
        requirements,
        location: if is_buffer { MemoryLocation::GpuToCpu } else { MemoryLocation::GpuOnly },
        linear: is_buffer,
        allocation_scheme: AllocationScheme::GpuAllocatorManaged,
    })?)
}

/// It clears the image, and leaves it ready to be copied.
fn pass(device: &ash::Device) -> Result<vk::RenderPass> {
    let attachments = [vk::AttachmentDescription::default()
        .format(FORMAT)
        .samples(vk::SampleCountFlags::TYPE_1)
        .load_op(vk::AttachmentLoadOp::CLEAR)
        .final_layout(READABLE)];
    let layout = vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL;
    let colors = [vk::AttachmentReference { attachment: 0, layout }];
    let subpasses = [vk::SubpassDescription::default().color_attachments(&colors)];
    let dependencies = [vk::SubpassDependency::default()
        .dst_subpass(vk::SUBPASS_EXTERNAL)
        .src_stage_mask(vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT)
        .src_access_mask(vk::AccessFlags::COLOR_ATTACHMENT_WRITE)
        .dst_stage_mask(vk::PipelineStageFlags::TRANSFER)
        .dst_access_mask(vk::AccessFlags::TRANSFER_READ)];
    let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
    // SAFETY: the description is valid, and its arrays outlive the call.
    Ok(unsafe { device.create_render_pass(&info.dependencies(&dependencies), None) }?)
}
