//! Attachments of any kind, and their read-back.

use ash::vk::{
    self, AccessFlags as Access, Format, ImageAspectFlags as Aspects, ImageLayout as Layout,
    PipelineStageFlags as Stages, SampleCountFlags as Samples,
};
use quadrille::{
    Color,
    draw::{ColorSpace, Picture},
    glam::Vec4,
    vulkan::Target,
};

use super::Host;
use crate::Result;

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

impl Screen {
    /// The colour space that lists for this screen are in.
    pub fn color_space(&self) -> ColorSpace {
        let is_gamma =
            [Format::R8G8B8A8_UNORM, Format::B8G8R8A8_UNORM].contains(&self.attachments.color);
        if is_gamma { ColorSpace::Gamma } else { ColorSpace::Linear }
    }

    /// Begins a pass that clears everything. Its barriers reach no stage that the renderer's
    /// uploads depend on, so they cannot stand in for one that the renderer lacks.
    ///
    /// # Safety
    /// `cmd` is recording on the screen's device, outside a pass.
    pub unsafe fn begin(&self, device: &ash::Device, cmd: vk::CommandBuffer) {
        let float32 = self.color_space().decode(Host::BACKGROUND.to_vec4()).to_array();
        let clears = [
            vk::ClearValue { color: vk::ClearColorValue { float32 } },
            vk::ClearValue {
                depth_stencil: vk::ClearDepthStencilValue { depth: self.depth, stencil: 0 },
            },
        ];
        let aspects = self.attachments.aspects();
        // SAFETY: the caller vouches for `cmd`, and the handles were made for each other.
        unsafe {
            barrier(device, cmd, (self.color, Aspects::COLOR), discarded(DRAWN), DRAWN);
            if let Some((image, _)) = self.depth_stencil {
                barrier(device, cmd, (image, aspects), discarded(DRAWN), DRAWN);
            }
            if let (Some((pass, framebuffer)), Pass::Subpasses(count)) =
                (self.pass, self.attachments.pass)
            {
                let info =
                    vk::RenderPassBeginInfo::default().render_pass(pass).framebuffer(framebuffer);
                let info = info.render_area(self.extent.into()).clear_values(&clears);
                device.cmd_begin_render_pass(cmd, &info, vk::SubpassContents::INLINE);
                return (1..count)
                    .for_each(|_| device.cmd_next_subpass(cmd, vk::SubpassContents::INLINE));
            }
            let cleared = vk::RenderingAttachmentInfo::default()
                .image_layout(Layout::GENERAL)
                .load_op(vk::AttachmentLoadOp::CLEAR);
            let colors = [cleared.image_view(self.view).clear_value(clears[0])];
            let [depth, stencil] = [Aspects::DEPTH, Aspects::STENCIL].map(|aspect| {
                let view =
                    self.depth_stencil.filter(|_| aspects.contains(aspect)).unwrap_or_default().1;
                cleared.image_view(view).clear_value(clears[1])
            });
            let info = vk::RenderingInfo::default().render_area(self.extent.into()).layer_count(1);
            let info = info
                .color_attachments(&colors)
                .depth_attachment(&depth)
                .stencil_attachment(&stencil);
            device.cmd_begin_rendering(cmd, &info);
        }
    }

    /// # Safety
    /// `cmd` is inside the pass of [`Screen::begin`].
    pub unsafe fn end(&self, device: &ash::Device, cmd: vk::CommandBuffer) {
        // SAFETY: the caller's contract is this call's.
        unsafe {
            match self.pass {
                Some(_) => device.cmd_end_render_pass(cmd),
                None => device.cmd_end_rendering(cmd),
            }
        }
    }

    /// Copies the colour for [`Screen::picture`], and leaves it in `SHADER_READ_ONLY_OPTIMAL`.
    ///
    /// # Safety
    /// `cmd` is recording, after [`Screen::end`].
    pub unsafe fn copy_back(&self, device: &ash::Device, cmd: vk::CommandBuffer) {
        let layer =
            vk::ImageSubresourceLayers::default().aspect_mask(Aspects::COLOR).layer_count(1);
        let (color, extent) = ((self.color, Aspects::COLOR), self.extent.into());
        // SAFETY: the caller vouches for `cmd`, and the images and the buffer have one size.
        unsafe {
            barrier(device, cmd, color, DRAWN, COPY_FROM);
            if let Some(resolved) = self.resolved {
                let all = vk::ImageResolve::default()
                    .src_subresource(layer)
                    .dst_subresource(layer)
                    .extent(extent);
                barrier(device, cmd, (resolved, Aspects::COLOR), discarded(COPY_TO), COPY_TO);
                device.cmd_resolve_image(cmd, self.color, COPY_FROM.2, resolved, COPY_TO.2, &[all]);
                barrier(device, cmd, (resolved, Aspects::COLOR), COPY_TO, COPY_FROM);
            }
            let all = vk::BufferImageCopy::default().image_subresource(layer).image_extent(extent);
            device.cmd_copy_image_to_buffer(
                cmd,
                self.resolved.unwrap_or(self.color),
                COPY_FROM.2,
                self.buffer,
                &[all],
            );
            barrier(device, cmd, color, COPY_FROM, SAMPLED);
            let visible = vk::BufferMemoryBarrier::default()
                .buffer(self.buffer)
                .size(vk::WHOLE_SIZE)
                .src_access_mask(Access::TRANSFER_WRITE)
                .dst_access_mask(Access::HOST_READ | Access::TRANSFER_WRITE);
            let to = Stages::HOST | Stages::TRANSFER;
            device.cmd_pipeline_barrier(
                cmd,
                Stages::TRANSFER,
                to,
                Default::default(),
                &[],
                &[visible],
                &[],
            );
        }
    }

    /// What the last completed [`Screen::copy_back`] read. The host must still exist.
    pub fn picture(&self) -> Picture {
        let (vk::Extent2D { width, height }, format) = (self.extent, self.attachments.color);
        let length = (width * height) as usize * self.attachments.texel_bytes();
        // SAFETY: the buffer is mapped and this long, and the host waits for each submission.
        let bytes = unsafe { std::slice::from_raw_parts(self.mapped, length) };
        let stored = |texel: &[u8]| match (format, texel) {
            (Format::B8G8R8A8_UNORM | Format::B8G8R8A8_SRGB, &[b, g, r, a]) => [r, g, b, a],
            (_, &[r, g, b, a]) => [r, g, b, a],
            _ => {
                let light =
                    std::array::from_fn(|i| half(u16::from_le_bytes(texel.as_chunks().0[i])));
                Color::from_vec4(ColorSpace::Linear.encode(Vec4::from_array(light))).to_array()
            }
        };
        let texels: Vec<_> = bytes.chunks(self.attachments.texel_bytes()).map(stored).collect();
        Picture::from_target([width, height], self.color_space(), &texels)
    }
}

type Use = (Stages, Access, Layout);

const DRAWN: Use = (
    Stages::from_raw(
        Stages::COLOR_ATTACHMENT_OUTPUT.as_raw()
            | Stages::EARLY_FRAGMENT_TESTS.as_raw()
            | Stages::LATE_FRAGMENT_TESTS.as_raw(),
    ),
    Access::from_raw(
        Access::COLOR_ATTACHMENT_READ.as_raw()
            | Access::COLOR_ATTACHMENT_WRITE.as_raw()
            | Access::DEPTH_STENCIL_ATTACHMENT_READ.as_raw()
            | Access::DEPTH_STENCIL_ATTACHMENT_WRITE.as_raw(),
    ),
    Layout::GENERAL,
);
const COPY_FROM: Use = (Stages::TRANSFER, Access::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL);
const COPY_TO: Use = (Stages::TRANSFER, Access::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL);
const SAMPLED: Use =
    (Stages::FRAGMENT_SHADER, Access::SHADER_READ, Layout::SHADER_READ_ONLY_OPTIMAL);

fn discarded((stages, access, _): Use) -> Use {
    (stages, access, Layout::UNDEFINED)
}

/// # Safety
/// `cmd` is recording, outside a pass, and the image has these aspects and the first use's layout.
unsafe fn barrier(
    device: &ash::Device,
    cmd: vk::CommandBuffer,
    (image, aspects): (vk::Image, Aspects),
    from: Use,
    to: Use,
) {
    let barrier = vk::ImageMemoryBarrier::default().image(image).subresource_range(whole(aspects));
    let barrier =
        barrier.old_layout(from.2).new_layout(to.2).src_access_mask(from.1).dst_access_mask(to.1);
    // SAFETY: the caller's contract is this call's.
    unsafe {
        device.cmd_pipeline_barrier(cmd, from.0, to.0, Default::default(), &[], &[], &[barrier])
    }
}

fn whole(aspects: Aspects) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default().aspect_mask(aspects).level_count(1).layer_count(1)
}

/// A finite 16-bit float that is not negative.
fn half(bits: u16) -> f32 {
    f32::from_bits(u32::from(bits & 0x7fff) << 13) * 2f32.powi(112)
}
