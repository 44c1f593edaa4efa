//! Attachments of any kind.

mod commands;

use ash::vk::{
    self, Format, ImageAspectFlags as Aspects, ImageLayout as Layout, SampleCountFlags as Samples,
};
use quadrille::vulkan::Target;

use super::Host;
use crate::Result;
use commands::DRAWN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    /// The last of this many subpasses.
    Subpasses(u32),
    Dynamic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attachments {
    pub pass: Pass,
    pub color: Format,
    /// `UNDEFINED` for none.
    pub depth_stencil: Format,
    pub samples: Samples,
}

/// Something to draw to. It lasts as long as its host.
#[derive(Clone, Copy)]
pub struct Screen {
    pub target: Target,
    /// The depth that each frame starts with.
    pub depth: f32,
    /// That of the colour attachment.
    pub view: vk::ImageView,
    attachments: Attachments,
    extent: vk::Extent2D,
    color: vk::Image,
    resolved: Option<vk::Image>,
    depth_stencil: Option<(vk::Image, vk::ImageView)>,
    pass: Option<(vk::RenderPass, vk::Framebuffer)>,
    buffer: vk::Buffer,
    mapped: *const u8,
}

impl Attachments {
    fn aspects(self) -> Aspects {
        match self.depth_stencil {
            Format::UNDEFINED => Aspects::NONE,
            Format::S8_UINT => Aspects::STENCIL,
            Format::D16_UNORM | Format::D32_SFLOAT => Aspects::DEPTH,
            _ => Aspects::DEPTH | Aspects::STENCIL,
        }
    }

    fn texel_bytes(self) -> usize {
        if self.color == Format::R16G16B16A16_SFLOAT { 8 } else { 4 }
    }
}

impl Host {
    /// RGBA8 with a depth and a stencil, in a render pass.
    pub fn attachments(&self) -> Attachments {
        let depth_stencil =
            *self.context.info().stencil_formats.last().expect("Vulkan requires one");
        let (pass, color) = (Pass::Subpasses(1), Format::R8G8B8A8_UNORM);
        Attachments { pass, color, depth_stencil, samples: Samples::TYPE_1 }
    }

    pub fn screen(&mut self, size: [u32; 2]) -> Result<Screen> {
        self.screen_with(size, self.attachments())
    }

    /// Screens with the same attachments share a render pass.
    pub fn screen_with(
        &mut self,
        [width, height]: [u32; 2],
        attachments: Attachments,
    ) -> Result<Screen> {
        use vk::ImageUsageFlags as Usage;
        let Attachments { color: format, samples, .. } = attachments;
        let (extent, aspects) = (vk::Extent2D { width, height }, attachments.aspects());
        let usage =
            Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC | Usage::TRANSFER_DST | Usage::SAMPLED;
        let (color, view) = self.image(extent, format, samples, usage, Aspects::COLOR)?;
        let resolved = (samples != Samples::TYPE_1)
            .then(|| self.image(extent, format, Samples::TYPE_1, usage, Aspects::COLOR))
            .transpose()?
            .map(|(image, _)| image);
        let usage = Usage::DEPTH_STENCIL_ATTACHMENT;
        let depth_stencil = (!aspects.is_empty())
            .then(|| self.image(extent, attachments.depth_stencil, samples, usage, aspects))
            .transpose()?;

        let (mut target, pass) = match attachments.pass {
            Pass::Dynamic => (Target::dynamic_rendering(format), None),
            Pass::Subpasses(count) => {
                let pass = self.render_pass(attachments, count)?;
                let views: Vec<_> =
                    [view].into_iter().chain(depth_stencil.map(|(_, view)| view)).collect();
                let framebuffer = self.framebuffer(pass, &views, extent)?;
                (Target::render_pass(pass, count - 1, format), Some((pass, framebuffer)))
            }
        };
        if aspects.contains(Aspects::DEPTH) {
            target = target.with_depth(attachments.depth_stencil);
        }
        if aspects.contains(Aspects::STENCIL) {
            target = target.with_stencil(attachments.depth_stencil);
        }
        let (buffer, mapped) =
            self.mapped_buffer((width * height) as usize * attachments.texel_bytes())?;
        let (target, depth) = (target.with_samples(samples), 1.0);
        Ok(Screen {
            target,
            depth,
            view,
            attachments,
            extent,
            color,
            resolved,
            depth_stencil,
            pass,
            buffer,
            mapped,
        })
    }

    fn render_pass(&mut self, attachments: Attachments, subpasses: u32) -> Result<vk::RenderPass> {
        if let Some(&pass) = self.passes.get(&attachments) {
            return Ok(pass);
        }
        let cleared = vk::AttachmentDescription::default()
            .samples(attachments.samples)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .stencil_load_op(vk::AttachmentLoadOp::CLEAR)
            .initial_layout(Layout::GENERAL)
            .final_layout(Layout::GENERAL);
        let references = [0, 1]
            .map(|attachment| vk::AttachmentReference { attachment, layout: Layout::GENERAL });
        let mut descriptions = vec![cleared.format(attachments.color)];
        let mut subpass = vk::SubpassDescription::default().color_attachments(&references[..1]);
        if attachments.depth_stencil != Format::UNDEFINED {
            descriptions.push(cleared.format(attachments.depth_stencil));
            subpass = subpass.depth_stencil_attachment(&references[1]);
        }
        let after = |earlier| vk::SubpassDependency {
            src_subpass: earlier,
            dst_subpass: earlier + 1,
            src_stage_mask: DRAWN.0,
            dst_stage_mask: DRAWN.0,
            src_access_mask: DRAWN.1,
            dst_access_mask: DRAWN.1,
            ..Default::default()
        };
        let dependencies: Vec<_> = (0..subpasses - 1).map(after).collect();
        let subpasses = vec![subpass; subpasses as usize];
        let info = vk::RenderPassCreateInfo::default()
            .attachments(&descriptions)
            .subpasses(&subpasses)
            .dependencies(&dependencies);
        // SAFETY: the test chose formats that the device has, and `defer` runs when it is idle.
        unsafe {
            let pass = self.context.device().create_render_pass(&info, None)?;
            self.defer(move |device| device.destroy_render_pass(pass, None));
            Ok(*self.passes.entry(attachments).or_insert(pass))
        }
    }

    fn framebuffer(
        &mut self,
        pass: vk::RenderPass,
        views: &[vk::ImageView],
        extent: vk::Extent2D,
    ) -> Result<vk::Framebuffer> {
        let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(views);
        let info = info.width(extent.width).height(extent.height).layers(1);
        // SAFETY: the views were made for the pass, and `defer` runs when the device is idle.
        unsafe {
            let framebuffer = self.context.device().create_framebuffer(&info, None)?;
            self.defer(move |device| device.destroy_framebuffer(framebuffer, None));
            Ok(framebuffer)
        }
    }

    fn image(
        &mut self,
        extent: vk::Extent2D,
        format: Format,
        samples: Samples,
        usage: vk::ImageUsageFlags,
        aspects: Aspects,
    ) -> Result<(vk::Image, vk::ImageView)> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .mip_levels(1)
            .array_layers(1);
        let info = info.format(format).extent(extent.into()).samples(samples).usage(usage);
        let device = self.context.device().clone();
        // SAFETY: the test chose formats that the device has, and `defer` runs when it is idle.
        unsafe {
            let image = device.create_image(&info, None)?;
            let memory =
                self.memory(device.get_image_memory_requirements(image), Default::default())?;
            device.bind_image_memory(image, memory, 0)?;
            let info = vk::ImageViewCreateInfo::default()
                .image(image)
                .view_type(vk::ImageViewType::TYPE_2D);
            let view = device
                .create_image_view(&info.format(format).subresource_range(whole(aspects)), None)?;
            self.defer(move |device| {
                device.destroy_image_view(view, None);
                device.destroy_image(image, None);
            });
            Ok((image, view))
        }
    }

    fn mapped_buffer(&mut self, size: usize) -> Result<(vk::Buffer, *const u8)> {
        let info = vk::BufferCreateInfo::default()
            .size(size as u64)
            .usage(vk::BufferUsageFlags::TRANSFER_DST);
        let coherent =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        let device = self.context.device().clone();
        // SAFETY: the memory meets the buffer's requirements, and `defer` runs when the device is idle.
        unsafe {
            let buffer = device.create_buffer(&info, None)?;
            let memory = self.memory(device.get_buffer_memory_requirements(buffer), coherent)?;
            device.bind_buffer_memory(buffer, memory, 0)?;
            self.defer(move |device| device.destroy_buffer(buffer, None));
            Ok((buffer, device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast()))
        }
    }

    /// Not from the shared allocator, so that all which that holds is the renderer's.
    fn memory(
        &mut self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        let context = &self.context;
        // SAFETY: the type is one that the device offers, and `defer` runs when it is idle.
        unsafe {
            let offer =
                context.instance().get_physical_device_memory_properties(context.physical_device());
            let suits = |&index: &u32| {
                needs.memory_type_bits >> index & 1 == 1
                    && offer.memory_types[index as usize].property_flags.contains(flags)
            };
            let index = (0..offer.memory_type_count).find(suits).expect("Vulkan requires one");
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(needs.size)
                .memory_type_index(index);
            let memory = context.device().allocate_memory(&info, None)?;
            self.defer(move |device| device.free_memory(memory, None));
            Ok(memory)
        }
    }
}

fn whole(aspects: Aspects) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1).layer_count(1)
}
