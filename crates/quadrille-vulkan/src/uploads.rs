//! The copies of one `prepare`. They are gathered first, so that a failure records nothing and few
//! barriers serve them all.
//!
//! Tables and textures have barriers of their own. A tile GPU runs a frame's vertex stage beside the
//! last frame's fragment stage, unless a barrier makes the one wait for the other.

use std::{ops::Range, sync::Arc};

use ash::vk;
use quadrille_draw::TextureRegion;
use smallvec::SmallVec;

use crate::{
    barrier::{self, Use},
    error::Result,
    gpu::Gpu,
    memory::{Buffer, Shape},
    mipmaps,
    staging::{Reservation, Staging},
};

type Regions = SmallVec<[vk::BufferImageCopy; 4]>;
type Barriers = SmallVec<[vk::ImageMemoryBarrier<'static>; 4]>;

/// The lists are `SmallVec`s, so that those of a small frame lie inline and cost no extra cache
/// miss.
pub(crate) struct Uploads {
    gpu: Arc<Gpu>,
    pub(crate) staging: Staging,
    frame: u64,
    bytes: u64,
    buffer_writes: Vec<BufferWrite>,
    image_writes: SmallVec<[ImageWrite; 4]>,
    regions: Regions,
    barriers: Barriers,
}

struct BufferWrite {
    from: vk::Buffer,
    to: vk::Buffer,
    region: vk::BufferCopy,
}

/// An image that is written, the use that it was last put to, and the one that comes next.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub(crate) image: vk::Image,
    pub(crate) before: Use,
    pub(crate) after: Use,
}

struct ImageWrite {
    from: vk::Buffer,
    to: Destination,
    regions: Range<usize>,
    /// Its shape, if its smaller levels are to be made.
    mipmaps: Option<Shape>,
}

impl ImageWrite {
    fn is_texture(&self) -> bool {
        self.to.after.stages == Use::TEXTURE.stages
    }
}

/// Takes the regions that are written to one image.
pub(crate) struct ImageWriter<'a> {
    reserved: Reservation<'a>,
    filled: usize,
    write: &'a mut ImageWrite,
    regions: &'a mut Regions,
}

impl ImageWriter<'_> {
    /// Adds a region of a level, and returns the `bytes` that will be copied to it. It may not overlap
    /// another.
    #[inline]
    pub(crate) fn add(&mut self, level: u32, region: TextureRegion, bytes: usize) -> &mut [u8] {
        let start = self.filled;
        let mut copy = image_copy(self.reserved.offset + start as u64, region);
        copy.image_subresource.mip_level = level;
        self.regions.push(copy);
        self.write.regions.end += 1;
        self.filled += bytes;
        &mut self.reserved.bytes[start..self.filled]
    }
}

impl Uploads {
    pub(crate) fn new(gpu: Arc<Gpu>) -> Self {
        Self {
            gpu,
            staging: Staging::default(),
            frame: 0,
            bytes: 0,
            buffer_writes: Vec::new(),
            image_writes: SmallVec::new(),
            regions: Regions::new(),
            barriers: Barriers::new(),
        }
    }

    #[inline]
    pub(crate) fn begin(&mut self, frame: u64) {
        self.frame = frame;
        self.bytes = 0;
        self.buffer_writes.clear();
        self.image_writes.clear();
        self.regions.clear();
    }

    /// Returns the `size` bytes that will be copied to the start of an index buffer.
    pub(crate) fn write_buffer(&mut self, buffer: &Buffer, size: u64) -> Result<&mut [u8]> {
        let reserved = self.staging.reserve(&self.gpu, self.frame, size)?;
        let region = vk::BufferCopy { src_offset: reserved.offset, dst_offset: 0, size };
        self.buffer_writes.push(BufferWrite { from: reserved.buffer, to: buffer.handle(), region });
        self.bytes += size;
        Ok(reserved.bytes)
    }

    /// Begins to write one region or more, of `bytes` in all.
    #[inline]
    pub(crate) fn write_image(&mut self, to: Destination, bytes: u64) -> Result<ImageWriter<'_>> {
        let reserved = self.staging.reserve(&self.gpu, self.frame, bytes)?;
        let index = self.image_writes.len();
        let regions = self.regions.len()..self.regions.len();
        self.image_writes.push(ImageWrite { from: reserved.buffer, to, regions, mipmaps: None });
        self.bytes += bytes;
        let write = &mut self.image_writes[index];
        Ok(ImageWriter { reserved, filled: 0, write, regions: &mut self.regions })
    }

    /// Fills the smaller levels of a texture from its largest, after any write to that.
    pub(crate) fn make_mipmaps(&mut self, image: vk::Image, shape: Shape) {
        let to = Destination { image, before: Use::TEXTURE, after: Use::TEXTURE };
        let from = vk::Buffer::null();
        let mipmaps = Some(shape);
        match self.image_writes.iter_mut().rfind(|write| write.to.image == image) {
            Some(write) => write.mipmaps = mipmaps,
            None => self.image_writes.push(ImageWrite { from, to, regions: 0..0, mipmaps }),
        }
    }

    /// Records the copies, and returns how many bytes they carry.
    ///
    /// # Safety
    /// `cmd` is recording, outside a render pass, and the buffers and images written still exist.
    #[inline]
    pub(crate) unsafe fn record(&mut self, cmd: vk::CommandBuffer) -> Result<u64> {
        if self.bytes == 0 && self.image_writes.is_empty() {
            return Ok(0);
        }
        self.staging.flush(self.frame)?;
        let Self { gpu, buffer_writes, image_writes, regions, barriers, .. } = self;
        let images =
            |are_textures| image_writes.iter().filter(move |one| one.is_texture() == are_textures);
        // SAFETY: the caller's contract is these calls'.
        unsafe {
            gpu.debug.label(cmd, c"quadrille uploads", || {
                record_copies(&gpu.device, cmd, buffer_writes, images(false), regions, barriers);
                record_copies(&gpu.device, cmd, &[], images(true), regions, barriers);
            });
        }
        Ok(self.bytes)
    }
}

/// Records some copies between two barriers, which name only the stages that read what is written.
///
/// # Safety
/// As for [`Uploads::record`].
#[inline]
unsafe fn record_copies<'a>(
    device: &ash::Device,
    cmd: vk::CommandBuffer,
    buffers: &[BufferWrite],
    images: impl Iterator<Item = &'a ImageWrite> + Clone,
    regions: &[vk::BufferImageCopy],
    barriers: &mut Barriers,
) {
    let uses = images.clone().map(|write| [write.to.before, write.to.after]);
    let uses = uses.chain(buffers.iter().map(|_| [Use::INDICES; 2]));
    let Some([before, after]) = uses.reduce(|[a, b], [c, d]| [a.and(c), b.and(d)]) else { return };
    let record_barrier =
        if buffers.is_empty() { barrier::record_for_images } else { barrier::record };
    barriers.clear();
    barriers.extend(
        images.clone().map(|write| barrier::image(write.to.image, write.to.before, Use::COPY_TO)),
    );
    // SAFETY: the caller vouches for `cmd`, and every region lies inside its resources.
    unsafe {
        // Earlier frames may still be reading what the copies overwrite.
        record_barrier(device, cmd, before, Use::COPY_TO, barriers);
        for &BufferWrite { from, to, region } in buffers {
            device.cmd_copy_buffer(cmd, from, to, &[region]);
        }
        for (write, barrier) in images.zip(barriers.iter_mut()) {
            let image = write.to.image;
            let regions = &regions[write.regions.clone()];
            if !regions.is_empty() {
                device.cmd_copy_buffer_to_image(
                    cmd,
                    write.from,
                    image,
                    Use::COPY_TO.layout,
                    regions,
                );
            }
            let last = match write.mipmaps {
                Some(shape) => mipmaps::record(device, cmd, image, shape),
                None => Use::COPY_TO,
            };
            *barrier = barrier::image(image, last, write.to.after);
        }
        record_barrier(device, cmd, Use::COPY_TO, after, barriers);
    }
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
