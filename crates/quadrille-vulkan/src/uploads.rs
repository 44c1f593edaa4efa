//! The copies of one `prepare`. They are gathered first, so that a failure records nothing and
//! two barriers serve them all.

use std::{ops::Range, sync::Arc};

use ash::vk;
use quadrille_draw::{Texture, TextureRegion};
use smallvec::SmallVec;

use crate::{
    barrier::{self, Use},
    error::Result,
    gpu::Gpu,
    memory::{Buffer, Image, Shape},
    mipmaps,
    staging::{Stage, Staging},
};

type Regions = SmallVec<[vk::BufferImageCopy; 4]>;

/// Its lists have room for a small frame in place, where they cost no cache miss of their own.
pub(crate) struct Uploads {
    gpu: Arc<Gpu>,
    pub(crate) staging: Staging,
    frame: u64,
    bytes: u64,
    buffer_writes: Vec<BufferWrite>,
    image_writes: SmallVec<[ImageWrite; 4]>,
    regions: Regions,
    barriers: SmallVec<[vk::ImageMemoryBarrier<'static>; 4]>,
}

struct BufferWrite {
    from: vk::Buffer,
    to: vk::Buffer,
    region: vk::BufferCopy,
}

struct ImageWrite {
    from: vk::Buffer,
    to: vk::Image,
    shape: Shape,
    before: Use,
    regions: Range<usize>,
}

/// Takes the regions that are written to one image.
pub(crate) struct ImageWriter<'a> {
    stage: Stage<'a>,
    filled: usize,
    write: &'a mut ImageWrite,
    regions: &'a mut Regions,
}

impl ImageWriter<'_> {
    /// Adds a region, and returns the `bytes` that will be copied to it.
    #[inline]
    pub(crate) fn add(&mut self, region: TextureRegion, bytes: usize) -> &mut [u8] {
        let start = self.filled;
        self.regions.push(image_copy(self.stage.offset + start as u64, region));
        self.write.regions.end += 1;
        self.filled += bytes;
        &mut self.stage.bytes[start..self.filled]
    }
}

impl Uploads {
    pub(crate) fn new(gpu: Arc<Gpu>) -> Self {
        let (staging, buffer_writes, image_writes, regions, barriers) = Default::default();
        Self { gpu, staging, frame: 0, bytes: 0, buffer_writes, image_writes, regions, barriers }
    }

    #[inline]
    pub(crate) fn begin(&mut self, frame: u64) {
        (self.frame, self.bytes) = (frame, 0);
        self.buffer_writes.clear();
        self.image_writes.clear();
        self.regions.clear();
    }

    /// Returns the `size` bytes that will be copied to the start of `buffer`.
    pub(crate) fn write_buffer(&mut self, buffer: &Buffer, size: u64) -> Result<&mut [u8]> {
        let stage = self.staging.reserve(&self.gpu, self.frame, size)?;
        let region = vk::BufferCopy { src_offset: stage.offset, dst_offset: 0, size };
        self.buffer_writes.push(BufferWrite { from: stage.buffer, to: buffer.handle(), region });
        self.bytes += size;
        Ok(stage.bytes)
    }

    /// Begins to write one region or more, of `bytes` in all, to an image that was last put to
    /// the use `before`.
    #[inline]
    pub(crate) fn write_image(
        &mut self,
        (to, shape): (vk::Image, Shape),
        before: Use,
        bytes: u64,
    ) -> Result<ImageWriter<'_>> {
        let stage = self.staging.reserve(&self.gpu, self.frame, bytes)?;
        let (index, regions) = (self.image_writes.len(), self.regions.len()..self.regions.len());
        self.image_writes.push(ImageWrite { from: stage.buffer, to, shape, before, regions });
        self.bytes += bytes;
        let (write, regions) = (&mut self.image_writes[index], &mut self.regions);
        Ok(ImageWriter { stage, filled: 0, write, regions })
    }

    /// Writes regions of `texture` to its image, which was last put to the use `before`.
    pub(crate) fn write_texture(
        &mut self,
        image: &Image,
        before: Use,
        texture: &Texture,
        regions: impl Iterator<Item = TextureRegion> + Clone,
    ) -> Result<()> {
        let total = regions.clone().map(|region| staged_bytes(texture, region)).sum();
        let mut writer = self.write_image((image.handle(), Shape::of(texture)), before, total)?;
        for region in regions {
            let staged = writer.add(region, staged_bytes(texture, region) as usize);
            let rows = staged.chunks_mut(row_bytes(texture, region));
            rows.zip(texture.rows(region)).for_each(|(to, from)| to.copy_from_slice(from));
        }
        Ok(())
    }

    /// Records the copies, and returns how many bytes they carry.
    ///
    /// # Safety
    /// `cmd` is recording, outside a render pass, and the buffers and images written still exist.
    #[inline]
    pub(crate) unsafe fn record(&mut self, cmd: vk::CommandBuffer) -> Result<u64> {
        if self.bytes == 0 {
            return Ok(0);
        }
        self.staging.flush(self.frame)?;
        let device = &self.gpu.device;
        let record_barrier = if self.buffer_writes.is_empty() {
            barrier::record_for_images
        } else {
            barrier::record
        };
        self.barriers.clear();
        for write in &self.image_writes {
            self.barriers.push(barrier::image(write.to, write.before, Use::COPY_TO));
        }
        // SAFETY: the caller vouches for `cmd`, and every region lies inside its resources.
        unsafe {
            // Earlier frames may still be reading what the copies overwrite.
            record_barrier(device, cmd, Use::DISCARDED, Use::COPY_TO, &self.barriers);
            for &BufferWrite { from, to, region } in &self.buffer_writes {
                device.cmd_copy_buffer(cmd, from, to, &[region]);
            }
            for (write, barrier) in self.image_writes.iter().zip(&mut self.barriers) {
                let ImageWrite { from, to, shape, ref regions, .. } = *write;
                let regions = &self.regions[regions.clone()];
                device.cmd_copy_buffer_to_image(cmd, from, to, Use::COPY_TO.layout, regions);
                *barrier =
                    barrier::image(to, mipmaps::record(device, cmd, to, shape), Use::SAMPLED);
            }
            record_barrier(device, cmd, Use::COPY_TO, Use::DRAWN, &self.barriers);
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

#[inline]
pub(crate) fn image_copy(buffer_offset: u64, region: TextureRegion) -> vk::BufferImageCopy {
    let TextureRegion { page, origin: [x, y], size: [width, height] } = region;
    let layer = vk::ImageSubresourceLayers::default().base_array_layer(page).layer_count(1);
    vk::BufferImageCopy::default()
        .buffer_offset(buffer_offset)
        .image_subresource(layer.aspect_mask(vk::ImageAspectFlags::COLOR))
        .image_offset(vk::Offset3D { x: x as i32, y: y as i32, z: 0 })
        .image_extent(vk::Extent3D { width, height, depth: 1 })
}
