//! A list's tables in device-local buffers.
//!
//! There is one copy however many frames are in flight. It is written only by commands, behind a
//! barrier that waits for the draws of earlier frames.

use std::{iter::once, ops::Range};

use ash::vk;
use bytemuck::{Pod, cast_slice};
use gpu_allocator::MemoryLocation;
use quadrille_draw::{ClipRecord, ColorMatrix, DrawList, Table};

use crate::{
    descriptors::{Descriptor, DescriptorSet},
    error::{Result, within},
    memory::Buffer,
    resources::Resources,
};

const MIN_BUFFER_BYTES: u64 = 1024;
const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 3, 0];
const EFFECT_BYTES: u64 = size_of::<ClipRecord>() as u64;
const _: () = assert!(size_of::<ClipRecord>() == size_of::<ColorMatrix>());

#[derive(Default)]
pub(crate) struct Tables {
    set: Option<DescriptorSet>,
    order: Slot,
    records: Slot,
    states: Slot,
    /// The clips, and from `first_filter` on the filters.
    effects: Slot,
    indices: Slot,
    first_filter: u32,
    /// The revision that the buffers hold, if they hold one.
    revision: Option<u64>,
    written_in: u64,
}

/// What a draw binds.
#[derive(Clone, Copy)]
pub(crate) struct TableBinding {
    pub(crate) set: vk::DescriptorSet,
    pub(crate) indices: vk::Buffer,
    pub(crate) first_filter: u32,
}

impl Tables {
    /// Brings the buffers up to date.
    pub(crate) fn sync(&mut self, list: &DrawList, shared: &mut Resources) -> Result<TableBinding> {
        // Edits that were not published belong to no revision.
        let revision = list.is_published().then_some(list.revision());
        if revision.is_none() || revision != self.revision {
            let follows = self.revision.take().is_some_and(|held| Some(held + 1) == revision);
            if !follows {
                self.storage().into_iter().for_each(|slot| slot.is_filled = false);
            }
            self.written_in = shared.frame;
            self.grow(list, shared)?;
            self.upload(list, shared)?;
            self.revision = revision;
        }
        let descriptors = self.storage().map(|slot| Descriptor::Buffer(slot.handle()));
        let set = match &self.set {
            Some(set) => set,
            None => self.set.insert(shared.table_sets.allocate(descriptors)?),
        };
        let (indices, first_filter) = (self.indices.handle(), self.first_filter);
        Ok(TableBinding { set: set.handle(), indices, first_filter })
    }

    /// Stops trusting what was uploaded in `frame` or later.
    pub(crate) fn forget_uploads_since(&mut self, frame: u64) {
        if self.written_in >= frame {
            (self.revision, self.indices.is_filled) = (None, false);
        }
    }

    fn storage(&mut self) -> [&mut Slot; 4] {
        [&mut self.order, &mut self.records, &mut self.states, &mut self.effects]
    }

    fn grow(&mut self, list: &DrawList, shared: &mut Resources) -> Result<()> {
        let first_filter = list.clips().len().next_power_of_two() as u32;
        self.effects.is_filled &= first_filter == self.first_filter;
        self.first_filter = first_filter;
        let effects = (u64::from(first_filter) + list.filters().len() as u64) * EFFECT_BYTES;
        let needs = [bytes(list.order()), bytes(list.records()), bytes(list.states()), effects];

        if self.storage().iter().zip(needs).any(|(slot, needed)| slot.size() < needed) {
            shared.discard(self.set.take());
        }
        let limit = shared.gpu.limits.max_storage_buffer_range;
        for (slot, needed) in self.storage().into_iter().zip(needs) {
            within("maxStorageBufferRange", limit, needed)?;
            slot.grow(shared, needed, limit.into(), vk::BufferUsageFlags::STORAGE_BUFFER)?;
        }

        let quads = list.order().len() as u64;
        let limit = shared.gpu.limits.max_draw_indexed_index_value;
        within("maxDrawIndexedIndexValue", limit, (4 * quads).saturating_sub(1))?;
        let needed = quads * size_of_val(&QUAD_INDICES) as u64;
        self.indices.grow(shared, needed, u64::MAX, vk::BufferUsageFlags::INDEX_BUFFER)
    }

    fn upload(&mut self, list: &DrawList, shared: &mut Resources) -> Result<()> {
        self.order.write(shared, 0, list.order())?;
        self.records.write(shared, 0, list.records())?;
        self.states.write(shared, 0, list.states())?;
        self.effects.write(shared, 0, list.clips())?;
        self.effects.write(shared, u64::from(self.first_filter) * EFFECT_BYTES, list.filters())?;
        self.storage().into_iter().for_each(|slot| slot.is_filled = true);

        if let Slot { buffer: Some(buffer), is_filled: is_filled @ false } = &mut self.indices {
            let quads = (buffer.size() / size_of_val(&QUAD_INDICES) as u64) as u32;
            let indices = (0..quads).map(|quad| QUAD_INDICES.map(|corner| 4 * quad + corner));
            shared.uploads.write_buffer(buffer, once((0, cast_slice(&Vec::from_iter(indices)))))?;
            *is_filled = true;
        }
        Ok(())
    }
}

/// A buffer that is replaced when it is too small.
#[derive(Default)]
struct Slot {
    buffer: Option<Buffer>,
    /// Whether it holds the previous revision, so that the changes are enough.
    is_filled: bool,
}

impl Slot {
    fn size(&self) -> u64 {
        self.buffer.as_ref().map_or(0, Buffer::size)
    }

    fn handle(&self) -> vk::Buffer {
        self.buffer.as_ref().map_or(vk::Buffer::null(), Buffer::handle)
    }

    fn grow(
        &mut self,
        shared: &mut Resources,
        needed: u64,
        limit: u64,
        usage: vk::BufferUsageFlags,
    ) -> Result<()> {
        if self.buffer.is_none() || self.size() < needed {
            let size = needed.next_power_of_two().max(MIN_BUFFER_BYTES).min(limit);
            let (usage, location) =
                (usage | vk::BufferUsageFlags::TRANSFER_DST, MemoryLocation::GpuOnly);
            let larger = Buffer::new(&shared.gpu, "quadrille table", size, usage, location)?;
            shared.discard(self.buffer.replace(larger));
            self.is_filled = false;
        }
        Ok(())
    }

    #[inline]
    fn write<T: Pod>(&self, shared: &mut Resources, base: u64, table: &Table<T>) -> Result<()> {
        let everything = 0..table.len() as u32;
        let ranges =
            if self.is_filled { table.changes() } else { std::slice::from_ref(&everything) };
        match &self.buffer {
            Some(buffer) if !ranges.is_empty() => {
                write_entries(shared, (buffer, base), cast_slice(table), size_of::<T>(), ranges)
            }
            _ => Ok(()),
        }
    }
}

/// Not generic: a small frame spends most of its time fetching code, so all tables share this.
fn write_entries(
    shared: &mut Resources,
    (buffer, base): (&Buffer, u64),
    table: &[u8],
    entry_bytes: usize,
    ranges: &[Range<u32>],
) -> Result<()> {
    let pieces = ranges.iter().map(|range| {
        let [start, end] = [range.start, range.end].map(|entry| entry as usize * entry_bytes);
        (base + start as u64, &table[start..end])
    });
    shared.uploads.write_buffer(buffer, pieces)
}

fn bytes<T>(table: &Table<T>) -> u64 {
    size_of_val::<[T]>(table) as u64
}
