//! The copies of one `prepare`. They are gathered first, so that a failure records nothing and
//! two barriers serve them all.

use std::{ops::Range, sync::Arc};

use ash::vk;
use quadrille_draw::{Texture, TextureRegion};

use crate::{
    barrier::{self, Use},
    error::Result,
    gpu::Gpu,
    memory::{Buffer, Image, Shape},
    mipmaps,
    staging::Staging,
};

pub(crate) struct Uploads {
    gpu: Arc<Gpu>,
    pub(crate) staging: Staging,
    frame: u64,
    bytes: u64,
    buffer_writes: Vec<BufferWrite>,
    buffer_regions: Vec<vk::BufferCopy>,
    image_writes: Vec<ImageWrite>,
    image_regions: Vec<vk::BufferImageCopy>,
    barriers: Vec<vk::ImageMemoryBarrier<'static>>,
}

struct BufferWrite {
    from: vk::Buffer,
    to: vk::Buffer,
    regions: Range<usize>,
}

struct ImageWrite {
    from: vk::Buffer,
    to: vk::Image,
    shape: Shape,
    before: Use,
    regions: Range<usize>,
}

impl Uploads {
    pub(crate) fn new(gpu: Arc<Gpu>) -> Self {
        Self {
            gpu,
            staging: Staging::default(),
            frame: 0,
            bytes: 0,
            buffer_writes: Vec::new(),
            buffer_regions: Vec::new(),
            image_writes: Vec::new(),
            image_regions: Vec::new(),
            barriers: Vec::new(),
        }
    }

    pub(crate) fn begin(&mut self, frame: u64) {
        (self.frame, self.bytes) = (frame, 0);
        self.buffer_writes.clear();
        self.buffer_regions.clear();
        self.image_writes.clear();
        self.image_regions.clear();
    }

    /// Writes each piece at its offset in `buffer`.
    pub(crate) fn write_buffer<'a>(
        &mut self,
        buffer: &Buffer,
        pieces: impl Iterator<Item = (u64, &'a [u8])> + Clone,
    ) -> Result<()> {
        let total: u64 = pieces.clone().map(|(_, bytes)| bytes.len() as u64).sum();
        if total == 0 {
            return Ok(());
        }
        let stage = self.staging.reserve(&self.gpu, self.frame, total)?;
        let (first_region, mut filled) = (self.buffer_regions.len(), 0);
        for (dst_offset, bytes) in pieces.filter(|(_, bytes)| !bytes.is_empty()) {
            stage.bytes[filled..][..bytes.len()].copy_from_slice(bytes);
            let (src_offset, size) = (stage.offset + filled as u64, bytes.len() as u64);
            self.buffer_regions.push(vk::BufferCopy { src_offset, dst_offset, size });
            filled += bytes.len();
        }
        let regions = first_region..self.buffer_regions.len();
        self.buffer_writes.push(BufferWrite { from: stage.buffer, to: buffer.handle(), regions });
        self.bytes += total;
        Ok(())
    }

    /// Writes regions of `texture` to its image, which was last put to the use `before`.
    pub(crate) fn write_image(
        &mut self,
        image: &Image,
        before: Use,
        texture: &Texture,
        regions: impl Iterator<Item = TextureRegion> + Clone,
    ) -> Result<()> {
        let total = regions.clone().map(|region| staged_bytes(texture, region)).sum();
        let stage = self.staging.reserve(&self.gpu, self.frame, total)?;
        let (first_region, mut filled) = (self.image_regions.len(), 0);
        for region in regions {
            let rows = stage.bytes[filled as usize..].chunks_mut(row_bytes(texture, region));
            rows.zip(texture.rows(region)).for_each(|(to, from)| to.copy_from_slice(from));
            self.image_regions.push(image_copy(stage.offset + filled, region));
            filled += staged_bytes(texture, region);
        }
        let (from, to, shape) = (stage.buffer, image.handle(), Shape::of(texture));
        let regions = first_region..self.image_regions.len();
        self.image_writes.push(ImageWrite { from, to, shape, before, regions });
        self.bytes += total;
        Ok(())
    }

    /// Records the copies, and returns how many bytes they carry.
    ///
    /// # Safety
    /// `cmd` is recording, outside a render pass, and the buffers and images written still exist.
    pub(crate) unsafe fn record(&mut self, cmd: vk::CommandBuffer) -> Result<u64> {
        if self.bytes == 0 {
            return Ok(0);
        }
        self.staging.flush(self.frame)?;
        let device = &self.gpu.device;
        // SAFETY: the caller vouches for `cmd`, and every region lies inside its resources.
        unsafe {
            // Earlier frames may still be reading what the copies overwrite.
            self.barriers.clear();
            let open = |write: &ImageWrite| barrier::image(write.to, write.before, Use::COPY_TO);
            self.barriers.extend(self.image_writes.iter().map(open));
            barrier::record(device, cmd, Use::DISCARDED, Use::COPY_TO, &self.barriers);

            for BufferWrite { from, to, regions } in &self.buffer_writes {
                device.cmd_copy_buffer(cmd, *from, *to, &self.buffer_regions[regions.clone()]);
            }
            self.barriers.clear();
            for &ImageWrite { from, to, shape, ref regions, .. } in &self.image_writes {
                let regions = &self.image_regions[regions.clone()];
                device.cmd_copy_buffer_to_image(cmd, from, to, Use::COPY_TO.layout, regions);
                let last_use = mipmaps::record(device, cmd, to, shape);
                self.barriers.push(barrier::image(to, last_use, Use::SAMPLED));
            }
            barrier::record(device, cmd, Use::COPY_TO, Use::DRAWN, &self.barriers);
        }
        Ok(self.bytes)
    }
}

fn row_bytes(texture: &Texture, region: TextureRegion) -> usize {
    region.size[0] as usize * texture.format().bytes()
}

/// Rounded up, because each region must start on a multiple of four bytes.
pub(crate) fn staged_bytes(texture: &Texture, region: TextureRegion) -> u64 {
    (row_bytes(texture, region) as u64 * u64::from(region.size[1])).next_multiple_of(4)
}

pub(crate) fn image_copy(buffer_offset: u64, region: TextureRegion) -> vk::BufferImageCopy {
    let TextureRegion { page, origin: [x, y], size: [width, height] } = region;
    let layer = vk::ImageSubresourceLayers::default().base_array_layer(page).layer_count(1);
    vk::BufferImageCopy::default()
        .buffer_offset(buffer_offset)
        .image_subresource(layer.aspect_mask(vk::ImageAspectFlags::COLOR))
        .image_offset(vk::Offset3D { x: x as i32, y: y as i32, z: 0 })
        .image_extent(vk::Extent3D { width, height, depth: 1 })
}
