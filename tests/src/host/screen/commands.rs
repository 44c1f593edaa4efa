//! Beginning and ending a screen's pass, and reading it back.

use ash::vk::{
    self, AccessFlags as Access, Format, ImageAspectFlags as Aspects, ImageLayout as Layout,
    PipelineStageFlags as Stages,
};
use quadrille::{
    Color,
    draw::{ColorSpace, Picture},
    glam::Vec4,
};

use super::{Host, Pass, Screen, whole};

type Use = (Stages, Access, Layout);

pub(super) const DRAWN: Use = (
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
        let stored = |texel: &[u8]| match (format, texel) {
            (Format::B8G8R8A8_UNORM | Format::B8G8R8A8_SRGB, &[b, g, r, a]) => [r, g, b, a],
            (_, &[r, g, b, a]) => [r, g, b, a],
            _ => Color::from_vec4(ColorSpace::Linear.encode(floats(texel))).to_array(),
        };
        let texels: Vec<_> =
            self.bytes().chunks(self.attachments.texel_bytes()).map(stored).collect();
        Picture::from_target([width, height], self.color_space(), &texels)
    }

    /// The texels of a floating-point screen, as they are.
    pub fn floats(&self) -> Vec<Vec4> {
        self.bytes().chunks(8).map(floats).collect()
    }

    fn bytes(&self) -> &[u8] {
        let texels = (self.extent.width * self.extent.height) as usize;
        // SAFETY: the buffer is mapped and this long, and the host waits for each submission.
        unsafe { std::slice::from_raw_parts(self.mapped, texels * self.attachments.texel_bytes()) }
    }
}

fn floats(texel: &[u8]) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|i| half(u16::from_le_bytes(texel.as_chunks().0[i]))))
}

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

/// A finite 16-bit float.
fn half(bits: u16) -> f32 {
    f32::from_bits(u32::from(bits & 0x7fff) << 13 | u32::from(bits >> 15) << 31) * 2f32.powi(112)
}
