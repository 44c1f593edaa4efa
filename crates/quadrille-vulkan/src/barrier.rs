//! Barriers, written as a change from one use of a resource to another.

use ash::vk::{self, AccessFlags as Access, ImageLayout as Layout, PipelineStageFlags as Stages};

#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub(crate) stages: Stages,
    pub(crate) access: Access,
    pub(crate) layout: Layout,
}

impl Use {
    pub(crate) const COPY_TO: Self = Self {
        stages: Stages::TRANSFER,
        access: Access::TRANSFER_WRITE,
        layout: Layout::TRANSFER_DST_OPTIMAL,
    };

    pub(crate) const COPY_FROM: Self = Self {
        stages: Stages::TRANSFER,
        access: Access::TRANSFER_READ,
        layout: Layout::TRANSFER_SRC_OPTIMAL,
    };

    pub(crate) const TEXTURE: Self = Self {
        stages: Stages::FRAGMENT_SHADER,
        access: Access::SHADER_READ,
        layout: Layout::SHADER_READ_ONLY_OPTIMAL,
    };

    pub(crate) const ATTACHMENT: Self = Self {
        stages: Stages::COLOR_ATTACHMENT_OUTPUT,
        access: Access::from_raw(
            Access::COLOR_ATTACHMENT_READ.as_raw() | Access::COLOR_ATTACHMENT_WRITE.as_raw(),
        ),
        layout: Layout::COLOR_ATTACHMENT_OPTIMAL,
    };

    pub(crate) const TABLE: Self = Self { stages: Stages::VERTEX_SHADER, ..Self::TEXTURE };

    /// The table of clips, whose chains are followed for each fragment.
    pub(crate) const CHAINED_TABLE: Self = Self::TABLE.and(Self::TEXTURE);

    pub(crate) const INDICES: Self = Self {
        stages: Stages::VERTEX_INPUT,
        access: Access::INDEX_READ,
        layout: Layout::UNDEFINED,
    };

    #[cfg(feature = "window")]
    pub(crate) const PRESENTED: Self = Self {
        stages: Stages::BOTTOM_OF_PIPE,
        access: Access::NONE,
        layout: Layout::PRESENT_SRC_KHR,
    };

    pub(crate) const READ_BY_HOST: Self =
        Self { stages: Stages::HOST, access: Access::HOST_READ, layout: Layout::GENERAL };

    /// Both uses, in the layout of this one.
    pub(crate) const fn and(self, other: Self) -> Self {
        let stages = Stages::from_raw(self.stages.as_raw() | other.stages.as_raw());
        Self {
            stages,
            access: Access::from_raw(self.access.as_raw() | other.access.as_raw()),
            ..self
        }
    }

    /// The same use of contents that no longer matter.
    pub(crate) const fn discarded(self) -> Self {
        Self { layout: Layout::UNDEFINED, ..self }
    }
}

/// Moves every level and layer of a colour image from one use to another.
#[inline]
pub(crate) fn image(image: vk::Image, from: Use, to: Use) -> vk::ImageMemoryBarrier<'static> {
    let everything = vk::ImageSubresourceRange::default()
        .aspect_mask(vk::ImageAspectFlags::COLOR)
        .level_count(vk::REMAINING_MIP_LEVELS)
        .layer_count(vk::REMAINING_ARRAY_LAYERS);
    vk::ImageMemoryBarrier::default()
        .image(image)
        .subresource_range(everything)
        .src_access_mask(from.access)
        .dst_access_mask(to.access)
        .old_layout(from.layout)
        .new_layout(to.layout)
        .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
}

/// Orders all memory between two uses, and changes the layouts of `images` on the way.
///
/// # Safety
/// `cmd` is recording, outside a render pass. The images' uses lie within the two given.
pub(crate) unsafe fn record(
    device: &ash::Device,
    cmd: vk::CommandBuffer,
    from: Use,
    to: Use,
    images: &[vk::ImageMemoryBarrier],
) {
    let all =
        [vk::MemoryBarrier::default().src_access_mask(from.access).dst_access_mask(to.access)];
    let flags = vk::DependencyFlags::empty();
    // SAFETY: the caller's contract is this call's.
    unsafe { device.cmd_pipeline_barrier(cmd, from.stages, to.stages, flags, &all, &[], images) }
}

/// Like [`record`], but orders the memory of `images` alone.
///
/// # Safety
/// As for [`record`].
#[inline]
pub(crate) unsafe fn record_for_images(
    device: &ash::Device,
    cmd: vk::CommandBuffer,
    from: Use,
    to: Use,
    images: &[vk::ImageMemoryBarrier],
) {
    let flags = vk::DependencyFlags::empty();
    // SAFETY: the caller's contract is this call's.
    unsafe { device.cmd_pipeline_barrier(cmd, from.stages, to.stages, flags, &[], &[], images) }
}
