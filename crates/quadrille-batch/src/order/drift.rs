//! Decides when edits may have left more draws than a fresh batching would take.

use std::ops::Range;

use quadrille_draw::Material;
use smallvec::SmallVec;

use super::{assignment::Assignment, sequence::PieceId};
use crate::chunk_tree::{Side, Step};

/// Each edit pays for batching this many pieces in an audit, if the number of draws has grown.
const PIECES_PER_EDIT_AFTER_GROWTH: u64 = 128;
/// What an edit pays for if it has not. An audit can still help, because the edits may have made
/// fewer draws possible.
const PIECES_PER_EDIT: u64 = 64;
const MOST_BACK_OFF: u64 = 1 << 12;

/// What has been edited since the last full batching, and how the number of draws has moved.
///
/// An *audit* batches the edited run, and is adopted if it saves a draw. One is due when
///
/// ```text
/// edits × pieces per edit ÷ (1 + back-off) ≥ the pieces in the run
/// ```
///
/// so audits add a constant to the cost of an edit. Each audit that saves nothing raises the
/// back-off by half, so a screen that repeats the same changes soon has no audits. The back-off
/// does not apply once there are more draws than any audit has accepted.
#[derive(Debug, Default)]
pub(super) struct Drift {
    /// How many pieces lie before the first edit and after the last, if there was one.
    untouched: Option<[u32; 2]>,
    /// The edits since the last audit.
    edits: u64,
    /// The fewest draws since then.
    fewest_draws: u32,
    /// The most draws that an audit has found no fault with.
    most_passed_draws: u32,
    back_off: u64,
    /// Painter's order takes at least this many draws.
    painter_draws: u32,
}

impl Drift {
    /// Starts over from a full batching.
    pub(super) fn reset(&mut self, draws: u32) {
        *self = Self {
            fewest_draws: draws,
            most_passed_draws: draws,
            painter_draws: draws,
            back_off: self.back_off,
            ..Self::default()
        };
    }

    /// Notes edits to some positions of a sequence that now has `len` pieces.
    #[inline]
    pub(super) fn note(&mut self, run: Range<u32>, len: u32, edits: u64) {
        let [before, after] = self.untouched.get_or_insert([len; 2]);
        *before = run.start.min(*before);
        *after = (len - run.end).min(*after);
        self.edits += edits;
    }

    /// Notes that a run was batched. If that was all that has been edited, an audit would find nothing.
    pub(super) fn note_batching(&mut self, run: Range<u32>, len: u32) {
        if self
            .untouched
            .is_some_and(|[before, after]| run.start <= before && len - run.end <= after)
        {
            self.edits = 0;
        }
    }

    /// Notes that a piece has gone or has changed its material. That saves painter's order two draws
    /// at most: its own, and one of its two neighbours'.
    #[inline]
    pub(super) fn note_lost_material(&mut self) {
        self.painter_draws = self.painter_draws.saturating_sub(2);
    }

    /// The run to audit, if that is due.
    #[inline]
    pub(super) fn due(&mut self, state: &Assignment) -> Option<Range<u32>> {
        let len = state.sequence.len();
        let draws = state.draws.len();
        self.fewest_draws = self.fewest_draws.min(draws);
        let [before, after] = self.untouched.filter(|_| draws > 2)?;
        let edited = before..len.saturating_sub(after);
        let run = if edited.len() > len as usize / 2 { 0..len } else { edited };
        let exceeds = |known: u32| draws > known + known / 16 + 1;
        let paid = if exceeds(self.most_passed_draws) {
            self.edits * PIECES_PER_EDIT_AFTER_GROWTH
        } else if exceeds(self.fewest_draws) {
            self.edits * PIECES_PER_EDIT_AFTER_GROWTH / (self.back_off + 1)
        } else {
            self.edits * PIECES_PER_EDIT / (self.back_off + 1)
        };
        if run.is_empty() || paid < run.len() as u64 {
            return None;
        }
        let is_near_best = is_near_fewest_possible(state);
        if is_near_best {
            self.edits = 0;
        }
        (!is_near_best).then_some(run)
    }

    /// Notes an audit, and the draws that it has left.
    pub(super) fn audited(&mut self, was_adopted: bool, draws: u32) {
        self.edits = 0;
        self.fewest_draws = draws;
        self.most_passed_draws =
            if was_adopted { draws } else { self.most_passed_draws.max(draws) };
        self.back_off =
            if was_adopted { 0 } else { MOST_BACK_OFF.min(self.back_off + self.back_off / 2 + 1) };
    }

    /// Whether there are more draws than painter's order would take.
    #[inline]
    pub(super) fn is_worse_than_painter(&mut self, state: &Assignment) -> bool {
        let draws = state.draws.len();
        if draws > self.painter_draws.max(1) {
            // Counts up to twice what is needed, so that the next removals do not each need a new
            // count.
            self.painter_draws = count_painter_draws(state, 2 * draws + 16, true);
            if draws > self.painter_draws {
                self.painter_draws = count_painter_draws(state, draws, false);
            }
        }
        draws > self.painter_draws.max(1)
    }
}

/// Whether the number of draws is near a lower bound: at most a quarter more, plus two. The bound
/// counts materials of which no two can merge, since any order needs a draw for each.
fn is_near_fewest_possible(state: &Assignment) -> bool {
    let mut distinct = SmallVec::<[&Material; 32]>::new();
    for draw in state.draws.iter() {
        if distinct.len() < distinct.inline_size()
            && distinct.iter().all(|other| other.merge(&draw.material).is_none())
        {
            distinct.push(&draw.material);
        }
    }
    state.draws.len() as usize <= distinct.len() + distinct.len() / 4 + 2
}

/// Counts the draws of painter's order, and stops at `enough`. If `samples`, it looks at only one
/// piece of each chunk that is all in one draw. That is quick over many like sprites, but may count
/// too few.
fn count_painter_draws(state: &Assignment, enough: u32, samples: bool) -> u32 {
    let Assignment { sequence, palette, .. } = state;
    let mut draws = 0;
    let mut position = 0;
    let mut merged: Option<Material> = None;
    sequence.tree().search(None, Side::Later, |entry| {
        let is_sampled = samples && !entry.is_stale && entry.summary.is_one_draw();
        let piece = match entry.member {
            Some(member) => Some(PieceId::from_member(member)),
            None if is_sampled => sequence.tree().nth(position).map(|place| sequence.at(place)),
            None => None,
        };
        let Some(piece) = piece else { return Step::Enter };
        let material = &palette[sequence[piece].kind];
        merged = merged.and_then(|merged| merged.merge(material));
        draws += u32::from(merged.is_none());
        merged.get_or_insert(*material);
        position += entry.count;
        if draws < enough { Step::Skip } else { Step::Stop }
    });
    draws
}
