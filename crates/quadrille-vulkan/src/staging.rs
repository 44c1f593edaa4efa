//! Mapped memory that carries uploads, reused once the frame that filled it has completed.

use std::sync::Arc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use crate::{error::Result, gpu::Gpu, memory::Buffer};

const MIN_CHUNK_BYTES: u64 = 64 << 10;
/// A chunk that no frame has needed for this long is freed, so that the memory for a loading screen
/// is not kept.
const IDLE_FRAMES: u32 = 240;
/// A copy to an image needs an offset that is a multiple of its texel block, which is at most this.
const ALIGNMENT: u64 = 16;

#[derive(Default)]
pub(crate) struct Staging {
    /// Smallest first.
    chunks: Vec<Chunk>,
}

struct Chunk {
    buffer: Buffer,
    /// 0 while the chunk is free.
    used: u64,
    /// The last frame that wrote to it.
    frame: u64,
    /// Counted and not derived from `frame`, because frame numbers may skip.
    idle_frames: u32,
}

/// The staging memory of one upload.
pub(crate) struct Reservation<'a> {
    pub(crate) buffer: vk::Buffer,
    pub(crate) offset: u64,
    pub(crate) bytes: &'a mut [u8],
}

impl Staging {
    /// `size` bytes that nothing else touches until `frame` has completed.
    #[inline]
    pub(crate) fn reserve(
        &mut self,
        gpu: &Arc<Gpu>,
        frame: u64,
        size: u64,
    ) -> Result<Reservation<'_>> {
        let has_room = |chunk: &Chunk| {
            (chunk.used == 0 || chunk.frame == frame) && chunk.used + size <= chunk.buffer.size()
        };
        let index = match self.chunks.iter().position(has_room) {
            Some(index) => index,
            None => self.add_chunk(gpu, size)?,
        };
        let chunk = &mut self.chunks[index];
        let offset = chunk.used;
        chunk.used = (offset + size).next_multiple_of(ALIGNMENT);
        chunk.frame = frame;
        chunk.idle_frames = 0;
        let buffer = chunk.buffer.handle();
        let bytes = &mut chunk.buffer.mapped()?[offset as usize..][..size as usize];
        Ok(Reservation { buffer, offset, bytes })
    }

    #[cold]
    fn add_chunk(&mut self, gpu: &Arc<Gpu>, size: u64) -> Result<usize> {
        let size = size.next_power_of_two().max(MIN_CHUNK_BYTES);
        let usage = vk::BufferUsageFlags::TRANSFER_SRC;
        let buffer = Buffer::new(gpu, "quadrille staging", size, usage, MemoryLocation::CpuToGpu)?;
        let index = self.chunks.partition_point(|chunk| chunk.buffer.size() <= size);
        self.chunks.insert(index, Chunk { buffer, used: 0, frame: 0, idle_frames: 0 });
        Ok(index)
    }

    #[inline]
    pub(crate) fn flush(&self, frame: u64) -> Result<()> {
        let mut written = self.chunks.iter().filter(|chunk| chunk.frame == frame);
        written.try_for_each(|chunk| chunk.buffer.flush())
    }

    pub(crate) fn abandon(&mut self, frame: u64) {
        for chunk in self.chunks.iter_mut().filter(|chunk| chunk.frame == frame) {
            chunk.used = 0;
        }
    }

    #[inline]
    pub(crate) fn retire(&mut self, completed: u64) {
        let mut longest_idle = 0;
        for chunk in self.chunks.iter_mut().filter(|chunk| chunk.frame <= completed) {
            chunk.used = 0;
            chunk.idle_frames += 1;
            longest_idle = chunk.idle_frames.max(longest_idle);
        }
        if longest_idle >= IDLE_FRAMES {
            self.chunks.retain(|chunk| chunk.idle_frames < IDLE_FRAMES);
        }
    }
}
