//! The batches that can still take items, and what each must be drawn after.
//!
//! Batches are not put in a sequence as they open. Each only records those that lie under it, and
//! an item may join any batch that this does not put in a cycle. The sequence is chosen last, so a
//! batch for a new kind of icon still lands beneath the labels of earlier cells.
//!
//! Only 64 batches are open at once, so a set of them is one `u64` and an item's cost is bounded.

use quadrille_draw::{Material, Rect};

use crate::Batches;

/// A set of slots, a bit for each.
pub(crate) type Slots = u64;

#[derive(Debug, Default)]
pub(crate) struct Window {
    slots: Vec<OpenBatch>,
    /// For every batch, in the order of opening.
    statuses: Vec<Status>,
    /// The closed batches, in the order of drawing.
    closed: Vec<Material>,
    /// The slot that the previous item joined.
    latest: usize,
    /// The slots that are in use.
    open: Slots,
    /// For some recent kinds, the slots that may take them. Opening a batch clears it.
    candidates: [Option<(u32, Slots)>; 8],
}

#[derive(Clone, Copy, Debug)]
struct OpenBatch {
    number: u32,
    material: Material,
    /// The kind of its latest item, which the material is known to cover.
    kind: u32,
    bounds: Rect,
    /// Every open batch that must be drawn before this one, directly or through others.
    beneath: Slots,
}

#[derive(Clone, Copy, Debug)]
enum Status {
    Open { slot: u8 },
    Closed { draw: u32 },
}

impl Window {
    pub(crate) const SLOTS: usize = Slots::BITS as usize;

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.statuses.clear();
        self.closed.clear();
        self.latest = 0;
        self.open = 0;
        self.candidates.fill(None);
    }

    pub(crate) fn batch_in(&self, slot: usize) -> u32 {
        self.slots[slot].number
    }

    /// The slot of a batch as a set, which is empty once the batch is closed.
    #[inline]
    pub(crate) fn slot_of(&self, batch: u32) -> Slots {
        match self.statuses[batch as usize] {
            Status::Open { slot } => 1 << slot,
            Status::Closed { .. } => 0,
        }
    }

    /// Finds or opens a batch for an item, and returns its slot. `overlapped` tells which of some
    /// slots hold an item under this one.
    #[inline]
    pub(crate) fn place(
        &mut self,
        kind: u32,
        material: &Material,
        bounds: Rect,
        overlapped: impl Fn(&Self, Slots) -> Slots,
    ) -> usize {
        let mut unasked = self.open;
        let mut beneath = 0;
        let mut covered = 0;
        let mut ask_all_but = |window: &Self, known: Slots| {
            let is_near =
                |slot: usize| Slots::from(window.slots[slot].bounds.overlaps(bounds)) << slot;
            let asked = each(unasked & !known).fold(0, |asked, slot| asked | is_near(slot));
            unasked &= known;
            if asked != 0 {
                for slot in each(overlapped(window, asked)) {
                    covered |= 1 << slot;
                    beneath |= window.slots[slot].beneath;
                }
            }
            (covered, beneath)
        };

        // The latest batch comes first. Neighbours then stay together, so each draw of painter's
        // order opens at most one batch.
        let mut candidates = self.candidates(kind, material);
        while candidates != 0 {
            let is_latest = candidates & 1 << self.latest != 0;
            let slot = if is_latest { self.latest } else { self.oldest(candidates) };
            candidates &= !(1 << slot);
            let batch = &self.slots[slot];
            let mut widened = None;
            if batch.kind != kind {
                let Some(merged) = batch.material.merge(material) else { continue };
                widened = Some(merged);
            }
            // Batches that are already beneath this one are not tested for overlap, because the
            // answer would change nothing.
            let (covered, beneath) = ask_all_but(self, batch.beneath | 1 << slot);
            if beneath & 1 << slot == 0 {
                if let Some(widened) = widened {
                    self.slots[slot].material = widened;
                    self.slots[slot].kind = kind;
                }
                return self.join(slot, bounds, (covered | beneath) & !(1 << slot));
            }
        }
        let (covered, beneath) = ask_all_but(self, 0);
        let number = self.statuses.len() as u32;
        self.open(OpenBatch {
            number,
            material: *material,
            kind,
            bounds,
            beneath: covered | beneath,
        })
    }

    /// The slots whose batches may take a material, and perhaps some that cannot. The set can be
    /// cached, because widening a batch never lets it take a material that it could not before.
    #[inline]
    fn candidates(&mut self, kind: u32, material: &Material) -> Slots {
        let index = kind as usize % self.candidates.len();
        if let Some((_, slots)) = self.candidates[index].filter(|&(known, _)| known == kind) {
            return slots;
        }
        let slots = self.matching(|batch| {
            let (ours, theirs) = (batch.material.texture, material.texture);
            ours == theirs || ours.is_none() || theirs.is_none()
        });
        self.candidates[index] = Some((kind, slots));
        slots
    }

    #[inline]
    fn join(&mut self, slot: usize, bounds: Rect, beneath: Slots) -> usize {
        let batch = &mut self.slots[slot];
        batch.bounds = batch.bounds.union(bounds);
        if beneath & !batch.beneath != 0 {
            batch.beneath |= beneath;
            for above in self.slots.iter_mut().filter(|other| other.beneath & 1 << slot != 0) {
                above.beneath |= beneath;
            }
        }
        self.latest = slot;
        slot
    }

    fn open(&mut self, mut batch: OpenBatch) -> usize {
        if self.slots.len() < Self::SLOTS {
            self.latest = self.slots.len();
            self.slots.push(batch);
        } else {
            self.latest = self.close_lowest(Slots::MAX);
            batch.beneath &= !(1 << self.latest);
            self.slots[self.latest] = batch;
        }
        self.open |= 1 << self.latest;
        self.candidates.fill(None);
        self.statuses.push(Status::Open { slot: self.latest as u8 });
        self.latest
    }

    /// Gives the next draw to the oldest of `open` that has nothing beneath it.
    fn close_lowest(&mut self, open: Slots) -> usize {
        let slot = self.oldest(open & self.matching(|batch| batch.beneath == 0));
        let batch = self.slots[slot];
        match self.closed.last_mut() {
            // Merging would put both batches' items back in painter's order, which is always safe.
            Some(last) if let Some(merged) = last.merge(&batch.material) => *last = merged,
            _ => self.closed.push(batch.material),
        }
        self.statuses[batch.number as usize] =
            Status::Closed { draw: self.closed.len() as u32 - 1 };
        self.slots.iter_mut().for_each(|other| other.beneath &= !(1 << slot));
        slot
    }

    /// Closes every batch, and turns the batch numbers in `batches` into draws.
    pub(crate) fn finish(&mut self, batches: &mut Batches) {
        let mut open = self.open;
        while open != 0 {
            open &= !(1 << self.close_lowest(open));
        }
        batches.materials.clone_from(&self.closed);
        for batch in &mut batches.draw_of_items {
            if let Some(&Status::Closed { draw }) = self.statuses.get(*batch as usize) {
                *batch = draw;
            }
        }
    }

    #[inline]
    fn matching(&self, test: impl Fn(&OpenBatch) -> bool) -> Slots {
        self.slots.iter().rev().fold(0, |set, batch| set << 1 | Slots::from(test(batch)))
    }

    #[inline]
    fn oldest(&self, slots: Slots) -> usize {
        if slots.is_power_of_two() {
            return slots.trailing_zeros() as usize;
        }
        each(slots).min_by_key(|&slot| self.slots[slot].number).unwrap_or_default()
    }
}

#[inline]
fn each(mut slots: Slots) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (slots != 0).then(|| slots.trailing_zeros() as usize);
        slots &= slots.wrapping_sub(1);
        lowest
    })
}
