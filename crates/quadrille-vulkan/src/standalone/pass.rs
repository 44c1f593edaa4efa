//! A render pass that clears one colour attachment and a stencil.

use std::sync::Arc;

use ash::vk::{self, AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stages};
use quadrille_draw::Color;

use super::Context;
use crate::{
    Target,
    barrier::Use,
    error::{During, Error, Result, within},
    gpu::{Gpu, Owned},
    memory::{Image, Shape, create_view},
};

pub(crate) struct Pass {
    handle: Owned<vk::RenderPass>,
    pub(crate) target: Target,
}

/// A colour image's framebuffer, with a stencil of its own.
pub(crate) struct Framebuffer {
    handle: Owned<vk::Framebuffer>,
    _views: [Owned<vk::ImageView>; 2],
    _stencil: Image,
    pub(crate) size: [u32; 2],
}

impl Pass {
    /// `after` is the use that the colour is left ready for.
    pub(crate) fn new(context: &Context, color: vk::Format, after: Use) -> Result<Self> {
        let stencil = *context.info().stencil_formats.first().ok_or(Error::NoStencil)?;
        let cleared = vk::AttachmentDescription::default()
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .stencil_load_op(vk::AttachmentLoadOp::CLEAR)
            .stencil_store_op(vk::AttachmentStoreOp::DONT_CARE);
        let attachments = [
            cleared.format(color).final_layout(after.layout),
            cleared
                .format(stencil)
                .store_op(vk::AttachmentStoreOp::DONT_CARE)
                .final_layout(Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL),
        ];
        let reference = |attachment, layout| vk::AttachmentReference { attachment, layout };
        let colors = [reference(0, Layout::COLOR_ATTACHMENT_OPTIMAL)];
        let stencils = reference(1, Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
        let subpasses = [vk::SubpassDescription::default()
            .color_attachments(&colors)
            .depth_stencil_attachment(&stencils)];

        let stages = Stages::COLOR_ATTACHMENT_OUTPUT
            | Stages::EARLY_FRAGMENT_TESTS
            | Stages::LATE_FRAGMENT_TESTS;
        let writes = Access::COLOR_ATTACHMENT_WRITE | Access::DEPTH_STENCIL_ATTACHMENT_WRITE;
        let drawn = vk::SubpassDependency::default().src_stage_mask(stages).src_access_mask(writes);
        let dependencies = [
            drawn.src_subpass(vk::SUBPASS_EXTERNAL).dst_stage_mask(stages).dst_access_mask(writes),
            drawn
                .dst_subpass(vk::SUBPASS_EXTERNAL)
                .dst_stage_mask(after.stages)
                .dst_access_mask(after.access),
        ];
        let info = vk::RenderPassCreateInfo::default()
            .attachments(&attachments)
            .subpasses(&subpasses)
            .dependencies(&dependencies);
        // SAFETY: the device can attach both formats.
        let handle = unsafe { context.device().create_render_pass(&info, None) };
        let handle = context.gpu.own(handle.during("vkCreateRenderPass")?);
        Ok(Self { target: Target::render_pass(*handle, 0, color).with_stencil(stencil), handle })
    }

    /// # Safety
    /// `color` has this size and the pass's format, can be attached, and outlives the result.
    pub(crate) unsafe fn framebuffer(
        &self,
        gpu: &Arc<Gpu>,
        color: vk::Image,
        size @ [width, height]: [u32; 2],
    ) -> Result<Framebuffer> {
        use vk::ImageAspectFlags as Aspects;
        within("maxFramebufferWidth", gpu.limits.max_framebuffer_width, width.into())?;
        within("maxFramebufferHeight", gpu.limits.max_framebuffer_height, height.into())?;
        let formats = self.target.pass;
        let flat = vk::ImageViewType::TYPE_2D;
        let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT;
        let stencil =
            Image::new(gpu, "quadrille stencil", Shape::flat(size), formats.stencil, usage)?;
        let views = [
            create_view(gpu, color, formats.color, flat, Aspects::COLOR, 1)?,
            stencil.view(flat, Aspects::STENCIL)?,
        ];
        let attachments = [*views[0], *views[1]];
        let info = vk::FramebufferCreateInfo::default()
            .render_pass(*self.handle)
            .attachments(&attachments)
            .width(width)
            .height(height)
            .layers(1);
        // SAFETY: the views match the pass, and the size is within the limits.
        let handle = unsafe { gpu.device.create_framebuffer(&info, None) };
        let handle = gpu.own(handle.during("vkCreateFramebuffer")?);
        Ok(Framebuffer { handle, _views: views, _stencil: stencil, size })
    }

    /// # Safety
    /// `cmd` is recording, outside a render pass, and the framebuffer is this pass's.
    pub(crate) unsafe fn begin(
        &self,
        device: &ash::Device,
        cmd: vk::CommandBuffer,
        framebuffer: &Framebuffer,
        background: Color,
    ) {
        let float32 = self.target.color_space().clear_value(background).to_array();
        let clears =
            [vk::ClearValue { color: vk::ClearColorValue { float32 } }, Default::default()];
        let [width, height] = framebuffer.size;
        let info = vk::RenderPassBeginInfo::default()
            .render_pass(*self.handle)
            .framebuffer(*framebuffer.handle)
            .render_area(vk::Extent2D { width, height }.into())
            .clear_values(&clears);
        // SAFETY: the caller's contract is this call's.
        unsafe { device.cmd_begin_render_pass(cmd, &info, vk::SubpassContents::INLINE) }
    }
}
