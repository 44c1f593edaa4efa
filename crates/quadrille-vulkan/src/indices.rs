//! The index buffer. It repeats one pattern of six indices for every quad, since the vertex shader
//! fetches the vertices from the tables.

use ash::vk;
use gpu_allocator::MemoryLocation;

use crate::{
    error::{Result, within},
    memory::Buffer,
    resources::Resources,
};

const QUAD: [u32; 6] = [0, 1, 2, 2, 3, 0];
const LEAST_BYTES: u64 = 1024;

#[derive(Default)]
pub(crate) struct Indices {
    buffer: Option<Box<Buffer>>,
    /// How many quads it is known to hold the indices of.
    quads: Option<u64>,
}

impl Indices {
    #[inline]
    pub(crate) fn covers(&self, quads: usize) -> bool {
        self.quads >= Some(quads as u64)
    }

    /// Stops trusting the buffer's contents.
    pub(crate) fn forget(&mut self) {
        self.quads = None;
    }

    /// Fills the buffer with the indices of at least this many quads, and returns it.
    pub(crate) fn sync(&mut self, quads: usize, shared: &mut Resources) -> Result<vk::Buffer> {
        self.forget();
        let quads = quads as u64;
        let quad_bytes = size_of_val(&QUAD) as u64;
        let highest = shared.gpu.limits.max_draw_indexed_index_value;
        within("maxDrawIndexedIndexValue", highest, (4 * quads).saturating_sub(1))?;
        shared.discard(self.buffer.take_if(|buffer| buffer.size() < quads * quad_bytes));
        let buffer = match &self.buffer {
            Some(buffer) => buffer,
            None => {
                let size = ((quads + quads / 4) * quad_bytes).max(LEAST_BYTES);
                let usage = vk::BufferUsageFlags::INDEX_BUFFER | vk::BufferUsageFlags::TRANSFER_DST;
                let location = MemoryLocation::GpuOnly;
                let buffer = Buffer::new(&shared.gpu, "quadrille indices", size, usage, location)?;
                self.buffer.insert(Box::new(buffer))
            }
        };
        let capacity = (buffer.size() / quad_bytes).min((u64::from(highest) + 1) / 4);
        let staged = shared.uploads.write_buffer(buffer, capacity * quad_bytes)?;
        for (quad, bytes) in (0..).zip(staged.chunks_exact_mut(size_of_val(&QUAD))) {
            bytes.copy_from_slice(bytemuck::bytes_of(&QUAD.map(|corner| 4 * quad + corner)));
        }
        self.quads = Some(capacity);
        Ok(buffer.handle())
    }
}
