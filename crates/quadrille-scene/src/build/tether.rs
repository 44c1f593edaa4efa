//! Sprites that move without a build having to visit them.
//!
//! Take a plain sprite that has just moved, and whose place in the order is right whatever it
//! overlaps. While it stays in view, a move changes its record and nothing else. So it is given
//! all that is in view as its bounds, and the setter writes the record itself.

use std::num::NonZeroU32;

use quadrille_batch::MaskLevel;
use quadrille_draw::{Record, Rect, Table, glam::Vec2};

use super::{context::Context, walk::Walk};
use crate::tree::Change;

/// When this many areas have been used, every tether is cut and they start over.
const MAX_AREAS: usize = 1024;

#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(2))]
pub(crate) struct Tether {
    size: Vec2,
    record: NonZeroU32,
    area: u16,
}

/// What is in view, in the spaces of the parents of tethered sprites.
#[derive(Debug, Default)]
pub(super) struct Tethers {
    areas: Vec<Rect>,
}

impl Tethers {
    #[inline]
    pub(super) fn pull(&self, tether: Tether, position: Vec2, records: &mut Table<Record>) -> bool {
        let rect = Rect { min: position, max: position + tether.size };
        let is_in_view = rect.overlaps(self.areas[tether.area as usize]);
        if is_in_view {
            records.modify(tether.record.get(), |record| record.move_rect(rect));
        }
        is_in_view
    }
}

impl Walk<'_> {
    /// Tethers the baked leaf that was just visited, if it can be. Returns the bounds it then has.
    #[inline]
    pub(super) fn tether(&mut self, index: u32, context: &Context, bounds: Rect) -> Rect {
        let slot = &self.tree[index];
        if self.tree.change(index) != Change::Moved
            || !self.builder.sequence.is_pinned_quad(slot.built.span)
        {
            return bounds;
        }
        let (Some(size), Some(record)) = (
            slot.body.content.size(self.list.textures()),
            NonZeroU32::new(slot.built.records.start),
        ) else {
            return bounds;
        };
        let (size, position) =
            (size * slot.body.pose().scale, self.tree.hot[index as usize].position);
        let is_plain = self.builder.mesh.records().len() == 1
            && bounds == Rect { min: position, max: position + size };
        let is_masked = context.level != MaskLevel::UNMASKED || context.shape.is_some();
        let Some(transform) = context.transform.as_affine().filter(|_| context.grid.is_none())
        else {
            return bounds;
        };
        let area = context.seen.transformed(&transform.inverse());
        if !is_plain || is_masked || !bounds.overlaps(area) {
            return bounds;
        }

        let areas = &mut self.builder.tethers.areas;
        if areas.last() != Some(&area) {
            if areas.len() == MAX_AREAS {
                areas.clear();
                self.tree.hot.iter_mut().for_each(|hot| hot.tether = None);
            }
            areas.push(area);
        }
        self.tree.hot[index as usize].tether =
            Some(Tether { size, record, area: areas.len() as u16 - 1 });
        Rect { min: area.min - size, max: area.max + size }
    }
}
