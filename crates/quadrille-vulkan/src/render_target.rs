//! An image that holds layers.

use std::sync::Arc;

use ash::vk::{self, ImageAspectFlags as Aspects, ImageUsageFlags as Usage, ImageViewType};
use quadrille_draw::{ColorSpace, Sampling};

use crate::{
    Target,
    barrier::Use,
    descriptors::{Descriptor, DescriptorSet},
    error::{During, Result, within},
    gpu::{Gpu, Owned},
    memory::{Image, Shape},
    render_passes::format_of,
    resources::Resources,
};

pub(crate) struct RenderTarget {
    /// Without a stencil, and with one.
    framebuffers: [Option<Owned<vk::Framebuffer>>; 2],
    stencil: Option<(Owned<vk::ImageView>, Image)>,
    set: DescriptorSet,
    view: Owned<vk::ImageView>,
    image: Image,
    pub(crate) size: [u32; 2],
    /// Whether it holds layers that the next pass must preserve.
    pub(crate) is_in_use: bool,
}

impl RenderTarget {
    pub(crate) fn new(size: [u32; 2], space: ColorSpace, shared: &mut Resources) -> Result<Self> {
        within("maxFramebufferWidth", shared.gpu.limits.max_framebuffer_width, size[0].into())?;
        within("maxFramebufferHeight", shared.gpu.limits.max_framebuffer_height, size[1].into())?;
        let usage = Usage::COLOR_ATTACHMENT | Usage::SAMPLED;
        let image = Image::new(
            &shared.gpu,
            "quadrille layers",
            Shape::flat(size),
            format_of(space),
            usage,
        )?;
        let view = image.view(ImageViewType::TYPE_2D, Aspects::COLOR)?;
        let sampler = shared.sampler(Sampling::Smooth);
        let flat = Descriptor::Image(*view, Use::TEXTURE.layout);
        let set = shared.texture_sets.allocate(&[
            Descriptor::Sampler(sampler),
            flat,
            flat,
            Descriptor::Unused,
        ])?;
        Ok(Self {
            framebuffers: [None, None],
            stencil: None,
            set,
            view,
            image,
            size,
            is_in_use: false,
        })
    }

    pub(crate) fn set(&self) -> vk::DescriptorSet {
        self.set.handle()
    }

    pub(crate) fn image(&self) -> vk::Image {
        self.image.handle()
    }

    /// Returns the use that the image is in before a pass.
    pub(crate) fn begin_pass(&mut self) -> Use {
        if std::mem::replace(&mut self.is_in_use, true) {
            Use::TEXTURE
        } else {
            Use::TEXTURE.discarded()
        }
    }

    /// `target` is one of those of `RenderPasses`, in the image's colour space.
    pub(crate) fn framebuffer(
        &mut self,
        target: &Target,
        gpu: &Arc<Gpu>,
    ) -> Result<vk::Framebuffer> {
        let kept = &mut self.framebuffers[usize::from(target.has_stencil())];
        if let Some(framebuffer) = kept {
            return Ok(**framebuffer);
        }
        let mut views = vec![*self.view];
        if target.has_stencil() {
            let image = Image::new(
                gpu,
                "quadrille layers' stencil",
                Shape::flat(self.size),
                target.pass.stencil,
                Usage::DEPTH_STENCIL_ATTACHMENT,
            )?;
            let view = image.view(ImageViewType::TYPE_2D, Aspects::STENCIL)?;
            views.push(*view);
            self.stencil = Some((view, image));
        }
        let info = vk::FramebufferCreateInfo::default()
            .render_pass(target.pass.render_pass)
            .attachments(&views);
        let info = info.width(self.size[0]).height(self.size[1]).layers(1);
        // SAFETY: the views were made for this pass, and the size is within the limits.
        let framebuffer = unsafe { gpu.device.create_framebuffer(&info, None) };
        Ok(**kept.insert(gpu.own(framebuffer.during("vkCreateFramebuffer")?)))
    }
}
