//! A list's tables in device-local memory.
//!
//! There is one copy however many frames are in flight. It is written only by commands, behind a
//! barrier that waits for the draws of earlier frames.

use ash::vk;
use quadrille_draw::DrawList;

use crate::{
    descriptors::DescriptorSet,
    error::Result,
    indices::Indices,
    resources::Resources,
    table::{Contents, TableCopy},
};

#[derive(Default)]
pub(crate) struct Tables {
    /// In the order of their bindings.
    copies: [TableCopy; 5],
    set: Option<DescriptorSet>,
    indices: Indices,
    binding: TableBinding,
    /// The revision that the copies hold, if they hold one.
    revision: Option<u64>,
    written_in: u64,
}

/// What a draw binds.
#[derive(Clone, Copy, Default)]
pub(crate) struct TableBinding {
    pub(crate) set: vk::DescriptorSet,
    pub(crate) indices: vk::Buffer,
}

impl Tables {
    /// Brings the copies up to date.
    #[inline]
    pub(crate) fn sync(&mut self, list: &DrawList, shared: &mut Resources) -> Result<TableBinding> {
        // Edits that were not published belong to no revision.
        let revision = list.is_published().then_some(list.revision());
        if revision.is_some() && revision == self.revision {
            return Ok(self.binding);
        }
        let follows = self.revision.take().is_some_and(|held| Some(held + 1) == revision);
        self.written_in = shared.frame;
        let tables = [
            Contents::of(list.order()),
            Contents::of(list.records()),
            Contents::of(list.states()),
            Contents::of(list.clips()),
            Contents::of(list.filters()),
        ];
        let mut pairs = self.copies.iter().zip(&tables);
        let quads = list.order().len();
        if follows
            && self.indices.covers(quads)
            && pairs.clone().all(|(copy, table)| copy.has_room(table))
        {
            pairs.try_for_each(|(copy, table)| copy.write_changes(table, &mut shared.uploads))?;
        } else {
            self.refit(&tables, quads, follows, shared)?;
        }
        self.revision = revision;
        Ok(self.binding)
    }

    /// Grows what is too small, and uploads all of what does not hold the previous revision.
    #[cold]
    fn refit(
        &mut self,
        tables: &[Contents; 5],
        quads: usize,
        follows: bool,
        shared: &mut Resources,
    ) -> Result<()> {
        for (copy, table) in self.copies.iter_mut().zip(tables) {
            let has_room = copy.has_room(table);
            if !has_room {
                shared.discard(self.set.take());
                copy.grow(table, shared)?;
            }
            if follows && has_room {
                copy.write_changes(table, &mut shared.uploads)?;
            } else {
                copy.write_all(table, &mut shared.uploads)?;
            }
        }
        let descriptors = self.copies.each_ref().map(TableCopy::descriptor);
        let set = match &self.set {
            Some(set) => set,
            None => self.set.insert(shared.table_sets.allocate(&descriptors)?),
        };
        self.binding =
            TableBinding { set: set.handle(), indices: self.indices.sync(quads, shared)? };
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
