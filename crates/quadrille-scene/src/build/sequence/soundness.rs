//! Whether a patched sequence still draws what painter's order would.

use quadrille_draw::Rect;

use super::Sequence;

/// A layout costs about as much, for each entry, as this many tests of overlap.
const TESTS_PER_LAYOUT_ENTRY: usize = 96;
/// Moved entries that are this close in the sequence share one search, as scrolled rows can.
const NEIGHBOURS: u32 = 16;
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
        let (bounds, draws) = (self.items.bounds(), &self.batches.draw_of_items);
        self.boxes.refresh(|_| false, |index| bounds[index]);
        let clash = |one: usize, other: usize| {
            draws[one.min(other)] > draws[one.max(other)] && bounds[one].overlaps(bounds[other])
        };
        let mut budget = bounds.len() * TESTS_PER_LAYOUT_ENTRY;
        self.moved.chunk_by(|one, next| one / NEIGHBOURS == next / NEIGHBOURS).all(|moved| {
            let moved = moved.iter().map(|&index| index as usize);
            let area = moved.clone().fold(Rect::NOTHING, |area, index| area.union(bounds[index]));
            let is_near = |other: Rect| other.overlaps(area);
            let trouble = self.boxes.search(is_near, |run| {
                budget = budget.saturating_sub(run.len());
                let clashes = run.filter(|&other| is_near(bounds[other])).any(|other| {
                    budget = budget.saturating_sub(moved.len());
                    moved.clone().any(|index| clash(index, other))
                });
                (clashes || budget == 0).then_some(())
            });
            trouble.is_none()
        })
    }
}
