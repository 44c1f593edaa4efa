//! Moves the glyphs of a line from the order of reading to the order of showing: rules L1 and L2
//! of UAX #9. Only their `x` changes.

use super::{Line, PlacedGlyph};
use crate::shape::Role;

/// Keeps its memory from one line to the next.
#[derive(Default)]
pub(super) struct Reorderer {
    /// From left to right.
    order: Vec<Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    level: u8,
    /// The index of a glyph, and the gap before it in the order of reading. None for the slot that
    /// stands for an isolate's control character.
    glyph: Option<(usize, f32)>,
}

impl Reorderer {
    pub(super) fn reorder(&mut self, line: &mut Line, glyphs: &mut [PlacedGlyph], spacing: f32) {
        if glyphs.iter().all(|placed| placed.level.own == 0) {
            return;
        }
        let is_blank =
            |placed: &&mut PlacedGlyph| matches!(placed.role, Role::Space | Role::LineEnd);
        for placed in glyphs.iter_mut().rev().take_while(is_blank) {
            placed.level = placed.level.of_paragraph();
        }
        let (shown, hanging) = glyphs.split_at_mut(line.shown);
        self.sort(shown);

        let mut pen = 0.0;
        let mut previous = None;
        for (index, gap) in self.order.iter().filter_map(|slot| slot.glyph) {
            pen += match previous.replace((index, gap)) {
                None => 0.0,
                Some((left, _)) if left + 1 == index => gap,
                Some((left, its_gap)) if left == index + 1 => its_gap,
                Some(_) => spacing,
            };
            shown[index].x = pen;
            pen += shown[index].advance;
        }
        for placed in hanging {
            let beyond = placed.x - line.width;
            placed.x = if line.is_right_to_left { -beyond - placed.advance } else { pen + beyond };
        }
        line.width = pen;
    }

    /// Reverses each stretch of the highest level, then of that and the next, down to level 1.
    fn sort(&mut self, glyphs: &[PlacedGlyph]) {
        self.order.clear();
        for (index, placed) in glyphs.iter().enumerate() {
            let level = placed.level;
            let before = index.checked_sub(1).map(|at| &glyphs[at]);
            if before.is_some_and(|before| before.level.part != level.part) {
                self.order.push(Slot { level: level.fence.max(level.paragraph), glyph: None });
            }
            let gap = before.map_or(0.0, |before| placed.x - before.right());
            self.order.push(Slot { level: level.own, glyph: Some((index, gap)) });
        }
        let highest = glyphs.iter().map(|placed| placed.level.own).max().unwrap_or(0);
        for level in (1..=highest).rev() {
            self.order.split_mut(|slot| slot.level < level).for_each(<[_]>::reverse);
        }
    }
}
