//! A list's tables in device-local memory.
//!
//! There is one copy however many frames are in flight. It is written only by commands, behind a
//! barrier that waits for the draws of earlier frames.

use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use quadrille_draw::{DrawList, internal::Tables as _};

use crate::{
    barrier::Use, descriptors::DescriptorSet, error::Result, indices::Indices,
    resources::Resources, table::TableCopy,
};

/// In the order of their bindings.
struct Copies([TableCopy; 5]);

impl Default for Copies {
    fn default() -> Self {
        Self([
            TableCopy::new("quadrille order", Use::TABLE),
            TableCopy::new("quadrille records", Use::TABLE),
            TableCopy::new("quadrille states", Use::TABLE),
            TableCopy::new("quadrille clips", Use::CHAINED_TABLE),
            TableCopy::new("quadrille filters", Use::TABLE),
        ])
    }
}

#[derive(Default)]
pub(crate) struct Tables {
    copies: Copies,
    set: Option<DescriptorSet>,
    /// The capacities of the images in the set. A new capacity means a new image, and so a new set.
    set_capacities: [u32; 5],
    /// The order of the layers that a frame draws, and a set that has it in place of the list's.
    layer_order: Option<TableCopy>,
    layer_set: Option<(DescriptorSet, [u32; 5])>,
    indices: Indices,
    binding: TableBinding,
    /// The revision that the copies hold, if they hold one.
    revision: Option<u64>,
    written_in: u64,
    /// Working memory, kept so that a frame does not allocate.
    changes: Vec<Range<u32>>,
}

/// What a draw binds.
#[derive(Clone, Copy, Default)]
pub(crate) struct TableBinding {
    pub(crate) set: vk::DescriptorSet,
    pub(crate) indices: vk::Buffer,
}

impl Tables {
    /// Brings the copies up to date, for draws of at most `longest_draw` quads.
    #[inline]
    pub(crate) fn sync(
        &mut self,
        list: &DrawList,
        longest_draw: usize,
        shared: &mut Resources,
    ) -> Result<TableBinding> {
        if !self.indices.covers(longest_draw) {
            self.written_in = shared.frame;
            self.binding.indices = self.indices.sync(longest_draw, shared)?;
        }
        // Edits that were not published belong to no revision.
        let revision = list.is_published().then_some(list.revision());
        if revision.is_some() && revision == self.revision {
            return Ok(self.binding);
        }
        // After a failure below, the copies hold no known revision.
        let held = self.revision.take().filter(|_| revision.is_some());
        self.written_in = shared.frame;
        let [order, records, states, clips, filters] = &mut self.copies.0;
        order.sync(list.order(), held, &mut self.changes, shared)?;
        records.sync(list.records(), held, &mut self.changes, shared)?;
        states.sync(list.states(), held, &mut self.changes, shared)?;
        clips.sync(list.clips(), held, &mut self.changes, shared)?;
        filters.sync(list.filters(), held, &mut self.changes, shared)?;

        let capacities = self.copies.0.each_ref().map(TableCopy::capacity);
        if capacities != self.set_capacities {
            self.replace_set(shared)?;
            self.set_capacities = capacities;
        }
        self.revision = revision;
        Ok(self.binding)
    }

    /// Uploads the order of this frame's layers. It comes after [`Tables::sync`].
    #[cold]
    pub(crate) fn sync_layers(
        &mut self,
        entries: &[impl Pod],
        shared: &mut Resources,
    ) -> Result<TableBinding> {
        let order = self
            .layer_order
            .get_or_insert_with(|| TableCopy::new("quadrille layers' order", Use::TABLE));
        order.replace(entries, shared)?;
        let mut copies = self.copies.0.each_ref();
        copies[0] = order;
        let capacities = copies.map(TableCopy::capacity);
        let set = match &self.layer_set {
            Some((set, named)) if *named == capacities => set.handle(),
            _ => {
                let set = shared.table_sets.allocate(&copies.map(TableCopy::descriptor))?;
                let handle = set.handle();
                shared.discard(self.layer_set.replace((set, capacities)));
                handle
            }
        };
        Ok(TableBinding { set, ..self.binding })
    }

    /// Says that a draw reads clips in its fragment stage, which later writes must then wait for.
    pub(crate) fn note_clip_chain(&mut self) {
        let [.., clips, _] = &mut self.copies.0;
        clips.past_use = Use::CHAINED_TABLE;
    }

    #[cold]
    fn replace_set(&mut self, shared: &mut Resources) -> Result<()> {
        let set =
            shared.table_sets.allocate(&self.copies.0.each_ref().map(TableCopy::descriptor))?;
        self.binding.set = set.handle();
        shared.discard(self.set.replace(set));
        Ok(())
    }

    /// Stops trusting what was uploaded in `frame` or later.
    pub(crate) fn forget_uploads_since(&mut self, frame: u64) {
        if self.written_in >= frame {
            self.revision = None;
            self.indices.forget();
        }
    }
}
