//! Whether a patched sequence still draws what painter's order would.

use quadrille_draw::Rect;

use super::Sequence;

/// A layout costs about as much, for each entry, as this many tests of overlap.
const TESTS_PER_LAYOUT_ENTRY: usize = 64;
/// Fewer blanked quads than this are never worth a layout.
const IDLE_QUADS: u32 = 1024;

impl Sequence {
    /// Ends a patch. If this is false, a layout must follow.
    pub(in crate::build) fn is_sound(&mut self) -> bool {
        let is_mostly_blank = self.quads_at_layout > 2 * self.quads + IDLE_QUADS;
        let is_sound = !self.is_broken && !is_mostly_blank && self.moves_keep_order();
        self.moved.clear();
        is_sound
    }

    /// Also false once finding out would cost more than a layout.
    fn moves_keep_order(&mut self) -> bool {
        if self.moved.is_empty() {
            return true;
        }
        let entries = &self.entries;
        self.boxes.refresh(|index| entries[index].bounds);
        let mut budget = entries.len() * TESTS_PER_LAYOUT_ENTRY;
        self.moved.iter().map(|&index| index as usize).all(|index| {
            let (moved, mut next) = (&entries[index], 0);
            while let Some(near) =
                self.boxes.next_near(next, |bounds: Rect| bounds.overlaps(moved.bounds))
            {
                (next, budget) = (near.end, budget.saturating_sub(near.len()));
                let is_swapped = |other: usize| (other < index) != (entries[other].at < moved.at);
                if budget == 0
                    || near.into_iter().any(|other| {
                        entries[other].bounds.overlaps(moved.bounds) && is_swapped(other)
                    })
                {
                    return false;
                }
            }
            true
        })
    }
}
