//! Makes an image's smaller levels by blitting, which every device can do for our formats.

use ash::vk;

use crate::{
    barrier::{self, Use},
    memory::Shape,
};

/// Fills each level from the one above, and returns the use that the whole image is left in.
///
/// # Safety
/// `cmd` is recording, outside a render pass. `image` has this shape and was just copied to.
#[inline]
pub(crate) unsafe fn record(
    device: &ash::Device,
    cmd: vk::CommandBuffer,
    image: vk::Image,
    shape: Shape,
) -> Use {
    if shape.levels == 1 {
        return Use::COPY_TO;
    }
    for level in 0..shape.levels {
        let mut finished = barrier::image(image, Use::COPY_TO, Use::COPY_FROM);
        finished.subresource_range =
            finished.subresource_range.base_mip_level(level).level_count(1);
        let (from, to) = (Use::COPY_FROM.layout, Use::COPY_TO.layout);
        // SAFETY: the caller vouches for `cmd`; a level is read only after its own barrier.
        unsafe {
            if level > 0 {
                let blit = [halving(shape, level)];
                device.cmd_blit_image(cmd, image, from, image, to, &blit, vk::Filter::LINEAR);
            }
            barrier::record(device, cmd, Use::COPY_TO, Use::COPY_FROM, &[finished]);
        }
    }
    Use::COPY_FROM
}

fn halving(shape: Shape, level: u32) -> vk::ImageBlit {
    let layers = |level| {
        let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        color.mip_level(level).layer_count(shape.layers)
    };
    let corners = |level: u32| {
        let [x, y] = shape.size.map(|side| (side >> level).max(1) as i32);
        [vk::Offset3D::default(), vk::Offset3D { x, y, z: 1 }]
    };
    vk::ImageBlit {
        src_subresource: layers(level - 1),
        src_offsets: corners(level - 1),
        dst_subresource: layers(level),
        dst_offsets: corners(level),
    }
}
