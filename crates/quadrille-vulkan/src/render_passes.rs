//! The render passes of layers. Each keeps its colour, and clears any stencil.

use std::sync::Arc;

use ash::vk::{self, AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stages};
use quadrille_draw::ColorSpace;

use crate::{
    Target,
    barrier::Use,
    error::{During, Error, Result},
    gpu::{Gpu, Owned},
    target::STENCIL_FORMATS,
};

/// One for each colour format, with and without a stencil. Each is made when it is first needed.
#[derive(Default)]
pub(crate) struct RenderPasses(Vec<(Target, Owned<vk::RenderPass>)>);

/// Eight bits of linear light would show bands in the dark, so linear colour is stored as sRGB.
pub(crate) fn format_of(space: ColorSpace) -> vk::Format {
    if space == ColorSpace::Linear { vk::Format::R8G8B8A8_SRGB } else { vk::Format::R8G8B8A8_UNORM }
}

impl RenderPasses {
    pub(crate) fn target(
        &mut self,
        gpu: &Arc<Gpu>,
        space: ColorSpace,
        has_stencil: bool,
    ) -> Result<Target> {
        let color = format_of(space);
        let suits =
            |target: &Target| (target.pass.color, target.has_stencil()) == (color, has_stencil);
        if let Some((target, _)) = self.0.iter().find(|(target, _)| suits(target)) {
            return Ok(*target);
        }
        let can_attach = |&format: &vk::Format| {
            gpu.require(format, vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT).is_ok()
        };
        let stencil = if has_stencil {
            Some(STENCIL_FORMATS.into_iter().find(can_attach).ok_or(Error::NoStencil)?)
        } else {
            None
        };
        let pass = create(gpu, color, stencil)?;
        let target = Target::render_pass(*pass, 0, color)
            .with_stencil(stencil.unwrap_or(vk::Format::UNDEFINED));
        self.0.push((target, pass));
        Ok(target)
    }
}

fn create(
    gpu: &Arc<Gpu>,
    color: vk::Format,
    stencil: Option<vk::Format>,
) -> Result<Owned<vk::RenderPass>> {
    let single = vk::AttachmentDescription::default().samples(vk::SampleCountFlags::TYPE_1);
    let layouts = [Use::ATTACHMENT.layout, Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL];
    let mut attachments =
        vec![single.format(color).initial_layout(layouts[0]).final_layout(layouts[0])];
    attachments.extend(stencil.map(|format| {
        single
            .format(format)
            .load_op(vk::AttachmentLoadOp::DONT_CARE)
            .store_op(vk::AttachmentStoreOp::DONT_CARE)
            .stencil_load_op(vk::AttachmentLoadOp::CLEAR)
            .stencil_store_op(vk::AttachmentStoreOp::DONT_CARE)
            .final_layout(layouts[1])
    }));
    let references = [0, 1].map(|index| vk::AttachmentReference {
        attachment: index,
        layout: layouts[index as usize],
    });
    let subpass = vk::SubpassDescription::default().color_attachments(&references[..1]);
    let subpasses = [stencil.map_or(subpass, |_| subpass.depth_stencil_attachment(&references[1]))];
    // The last pass may still be writing the stencil. The colour has barriers of its own.
    let tests = Stages::EARLY_FRAGMENT_TESTS | Stages::LATE_FRAGMENT_TESTS;
    let after_the_last = vk::SubpassDependency::default()
        .src_subpass(vk::SUBPASS_EXTERNAL)
        .src_stage_mask(tests)
        .dst_stage_mask(tests)
        .src_access_mask(Access::DEPTH_STENCIL_ATTACHMENT_WRITE)
        .dst_access_mask(
            Access::DEPTH_STENCIL_ATTACHMENT_WRITE | Access::DEPTH_STENCIL_ATTACHMENT_READ,
        );
    let dependencies = Vec::from_iter(stencil.map(|_| after_the_last));
    let info = vk::RenderPassCreateInfo::default()
        .attachments(&attachments)
        .subpasses(&subpasses)
        .dependencies(&dependencies);
    // SAFETY: every device can draw to the colour formats, and the caller has checked the stencil's.
    let pass = unsafe { gpu.device.create_render_pass(&info, None) };
    Ok(gpu.own_as("quadrille layers", pass.during("vkCreateRenderPass")?))
}
