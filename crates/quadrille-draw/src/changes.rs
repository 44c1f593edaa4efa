//! What has changed in a list, for a backend that keeps a copy.

use std::ops::Range;

use crate::{DrawList, Quad, record::QuadRef, table::Table};

impl DrawList {
    /// The quad in one of the [`Draw::slots`](crate::Draw::slots) of a draw of the list's own, unless that is blank.
    pub fn quad_at(&self, slot: u32) -> Option<Quad> {
        self.order.get(slot as usize).filter(|&&entry| entry != QuadRef::BLANK)?.read(&self.records)
    }

    /// The slots whose quad, or what it inherits, may differ from what it was at an earlier
    /// [`DrawList::revision`], sorted and disjoint. `None` if that is too long ago to tell, or if the
    /// list has not been published. It takes a look at every slot.
    pub fn changed_slots(&self, since: u64) -> Option<Vec<Range<u32>>> {
        if !self.is_published() {
            return None;
        }
        let order = changes(&self.order, since)?;
        let records = changes(&self.records, since)?;
        let states = changes(&self.states, since)?;
        let clips = changes(&self.clips, since)?;
        let filters = changes(&self.filters, since)?;
        let has_new_clip = |first: u32| {
            let next = |&index: &u32| {
                Some(self.clips.get(index as usize)?.next()).filter(|&next| next != 0)
            };
            std::iter::successors(Some(first), next)
                .take(self.clips.len())
                .any(|index| touches(&clips, index..index + 1))
        };
        let is_new = |slot: u32, entry: QuadRef| {
            let state = self
                .records
                .get(entry.slot() as usize)
                .map_or(0, |record| record.attributes().state());
            touches(&order, slot..slot + 1)
                || touches(
                    &records,
                    entry.slot()..entry.slot() + if entry.stride() == 1 { 1 } else { 4 },
                )
                || touches(&states, state..state + 1)
                || self.states.get(state as usize).is_some_and(|own| {
                    touches(&filters, own.filter()..own.filter() + 1) || has_new_clip(own.clip())
                })
        };
        let mut changed: Vec<Range<u32>> = Vec::new();
        for (slot, _) in (0..).zip(self.order.iter()).filter(|&(slot, &entry)| is_new(slot, entry))
        {
            match changed.last_mut() {
                Some(last) if last.end == slot => last.end += 1,
                _ => changed.push(slot..slot + 1),
            }
        }
        Some(changed)
    }
}

fn changes<T: bytemuck::Pod>(table: &Table<T>, since: u64) -> Option<Vec<Range<u32>>> {
    let mut ranges = Vec::new();
    table.changes_since(since, &mut ranges).then_some(ranges)
}

fn touches(sorted: &[Range<u32>], range: Range<u32>) -> bool {
    sorted
        .get(sorted.partition_point(|one| one.end <= range.start))
        .is_some_and(|one| one.start < range.end)
}

#[cfg(test)]
mod tests {
    use glam::{Affine2, Vec2};

    use crate::{
        Color, ColorMatrix, DrawList, Insets, Material, Quad, View,
        internal::{Attributes, ClipRecord, QuadRef, Record, State, draw},
    };

    #[test]
    fn a_slot_changes_with_its_quad_and_with_all_that_it_inherits() {
        let mut list = DrawList::new(View::new(9, 9));
        let square = [0.0, 0.0, 4.0, 4.0];
        // Far apart in each table, since changes that are close count as one.
        for slot in 0..3 {
            let index = 100 * (slot + 1);
            list.records.set(
                index,
                Record::rect(
                    square.into(),
                    [0; 4],
                    Color::WHITE,
                    Attributes::SOLID.with_state(index),
                ),
            );
            list.states.set(index, State::new(&Affine2::IDENTITY, 1.0, index, index));
            list.clips.set(index, ClipRecord::NONE);
            list.filters.set(index, ColorMatrix::IDENTITY);
            list.order.set(slot, QuadRef::rect(index));
        }
        list.draws.push(draw(Material::default(), 0..3));
        assert_eq!(list.changed_slots(0), None);
        list.publish();
        assert_eq!(
            list.quad_at(1).map(|quad| quad.vertices),
            Some(Quad::solid(square, Color::WHITE).vertices)
        );

        type Edit = fn(&mut DrawList);
        let edits: [(Edit, u32); 4] = [
            (|list| list.records.modify(100, |_| {}), 0),
            (
                |list| {
                    _ = list
                        .states
                        .set(200, State::new(&Affine2::from_translation(Vec2::X), 1.0, 200, 200))
                },
                1,
            ),
            (|list| _ = list.filters.set(300, ColorMatrix::GRAY), 2),
            (
                |list| {
                    _ = list.clips.set(
                        200,
                        ClipRecord::new(
                            [0.0, 0.0, 2.0, 2.0].into(),
                            Insets::ZERO,
                            &Affine2::IDENTITY,
                        ),
                    )
                },
                1,
            ),
        ];
        for (edit, slot) in edits {
            let since = list.revision();
            edit(&mut list);
            list.publish();
            assert_eq!(list.changed_slots(since), Some(vec![slot..slot + 1; 1]));
        }
        assert_eq!(list.changed_slots(list.revision()), Some(Vec::new()));
    }
}
