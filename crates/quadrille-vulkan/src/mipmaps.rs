//! Makes an image's smaller levels by blitting, which every device can do for our formats.

use ash::vk;

use crate::{
    barrier::{self, Use},
    memory::Shape,
};

/// Fills each level from the one above, and returns the use that the whole image is left in.
///
/// # Safety
/// `cmd` is recording, outside a render pass. `image` has this shape and is ready to be copied to.
pub(crate) unsafe fn record(
    device: &ash::Device,
    cmd: vk::CommandBuffer,
    image: vk::Image,
    shape: Shape,
) -> Use {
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
            barrier::record_for_images(device, cmd, Use::COPY_TO, Use::COPY_FROM, &[finished]);
        }
    }
    Use::COPY_FROM
}

fn halving(shape: Shape, level: u32) -> vk::ImageBlit {
    let layers = |level| {
        let color = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        color.mip_level(level).layer_count(shape.layers)
    };
    let corners = |[x, y]: [u32; 2]| {
        [vk::Offset3D::default(), vk::Offset3D { x: x as i32, y: y as i32, z: 1 }]
    };
    // An odd last row or column is left out, so that texels of all levels keep to one grid.
    let even = shape.size_of_level(level - 1).map(|side| (side & !1).max(1));
    vk::ImageBlit {
        src_subresource: layers(level - 1),
        src_offsets: corners(even),
        dst_subresource: layers(level),
        dst_offsets: corners(shape.size_of_level(level)),
    }
}
