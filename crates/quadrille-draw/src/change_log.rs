//! Which entries of a table have changed, revision by revision.

use std::ops::Range;

/// The log holds at least this many ranges before it forgets the oldest.
const LEAST_LOGGED: usize = 256;
/// It also has room for this many publications as large as the largest so far.
const LEAST_PUBLICATIONS: usize = 4;
/// Fewer pending ranges than this are not worth joining early.
const LEAST_JOINED: usize = 4096;
/// An empty range that no change extends.
const NO_CHANGE: Range<u32> = u32::MAX..u32::MAX;

/// The changes that are not published yet, and those of recent revisions. Its memory is bounded
/// however many changes or publications go unread.
#[derive(Clone, Debug)]
pub(crate) struct ChangeLog {
    /// Ranges with at most this many entries between them are joined.
    bridged: u32,
    /// The unpublished changes, except for `latest`. That one is kept apart because most changes
    /// only extend it.
    pending: Vec<Range<u32>>,
    latest: Range<u32>,
    /// What each revision changed, oldest first. One revision's ranges are sorted and disjoint.
    published: Vec<(u64, Range<u32>)>,
    /// The changes of this revision and of earlier ones may be missing.
    forgotten: u64,
    /// Counts the changes.
    pub(crate) marks: u64,
}

impl ChangeLog {
    pub(crate) fn new(bridged: u32) -> Self {
        Self {
            bridged,
            pending: Vec::new(),
            latest: NO_CHANGE,
            published: Vec::new(),
            forgotten: 0,
            marks: 0,
        }
    }

    #[inline]
    pub(crate) fn mark(&mut self, changed: Range<u32>) {
        self.marks += 1;
        if changed.start == self.latest.end {
            self.latest.end = changed.end;
        } else {
            self.mark_apart(changed);
        }
    }

    fn mark_apart(&mut self, changed: Range<u32>) {
        let Range { start, end } = self.latest;
        if (start..=end.saturating_add(self.bridged)).contains(&changed.start) {
            self.latest.end = end.max(changed.end);
            return;
        }
        self.latest = changed;
        if start == end {
            return;
        }
        if self.pending.len() == self.pending.capacity() && self.pending.len() >= LEAST_JOINED {
            join(&mut self.pending, self.bridged);
            self.pending.reserve(self.pending.len());
        }
        self.pending.push(start..end);
    }

    #[inline]
    pub(crate) fn has_pending(&self) -> bool {
        self.latest != NO_CHANGE
    }

    #[inline]
    pub(crate) fn publish(&mut self, revision: u64) {
        if self.has_pending() {
            self.log_pending(revision);
        }
    }

    fn log_pending(&mut self, revision: u64) {
        self.pending.push(std::mem::replace(&mut self.latest, NO_CHANGE));
        if self.pending.len() > 1 {
            join(&mut self.pending, self.bridged);
        }
        let wanted = LEAST_LOGGED.max(LEAST_PUBLICATIONS * self.pending.len());
        self.published.reserve(wanted.saturating_sub(self.published.len()));
        if self.published.len() + self.pending.len() > self.published.capacity() {
            let older_half = self.published.len() - self.published.capacity() / 2;
            self.forgotten = self.published[older_half - 1].0;
            self.published.drain(..older_half);
        }
        self.published.extend(self.pending.drain(..).map(|range| (revision, range)));
    }

    /// Replaces `ranges` by what was published after `revision`, sorted and disjoint. Returns false
    /// if that is no longer known.
    #[inline]
    pub(crate) fn since(&self, revision: u64, ranges: &mut Vec<Range<u32>>) -> bool {
        let count = self.published.iter().rev().take_while(|(of, _)| *of > revision).count();
        let later = &self.published[self.published.len() - count..];
        ranges.clear();
        ranges.extend(later.iter().map(|(_, range)| range.clone()));
        if later.first().map(|(of, _)| of) != later.last().map(|(of, _)| of) {
            join(ranges, self.bridged);
        }
        revision >= self.forgotten
    }
}

/// Sorts ranges, and joins those with at most `bridged` entries between them.
fn join(ranges: &mut Vec<Range<u32>>, bridged: u32) {
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let joins = next.start <= kept.end + bridged;
        if joins {
            kept.end = kept.end.max(next.end);
        }
        joins
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn since(log: &ChangeLog, revision: u64) -> Option<Vec<Range<u32>>> {
        let mut ranges = Vec::new();
        log.since(revision, &mut ranges).then_some(ranges)
    }

    #[test]
    fn a_reader_that_missed_revisions_gets_all_their_changes() {
        let mut log = ChangeLog::new(2);
        for (revision, start) in [(1, 90), (2, 50), (4, 10), (5, 53)] {
            log.mark(start..start + 1);
            log.publish(revision);
        }
        assert_eq!(since(&log, 1), Some(vec![10..11, 50..54]));
        assert_eq!(since(&log, 3), Some(vec![10..11, 53..54]));
        assert_eq!(since(&log, 5), Some(vec![]));
    }

    #[test]
    fn a_reader_is_told_all_or_that_it_is_too_late() {
        let mut log = ChangeLog::new(0);
        for revision in 1..2000 {
            (0..3).map(|i| 6 * revision + 2 * i).for_each(|at| log.mark(at..at + 1));
            log.publish(revision.into());
            for missed in 1..revision.min(120) {
                match since(&log, (revision - missed).into()) {
                    Some(ranges) => assert_eq!(ranges.len(), 3 * missed as usize),
                    None => assert!(missed > 40),
                }
            }
        }
        assert_eq!(log.published.capacity(), LEAST_LOGGED);
    }

    #[test]
    fn changes_that_are_never_published_take_bounded_memory() {
        let mut log = ChangeLog::new(0);
        (0..1_000_000).map(|step| step % 100 * 10).rev().for_each(|at| log.mark(at..at + 1));
        assert!(log.pending.capacity() <= LEAST_JOINED);
        log.publish(1);
        assert_eq!(since(&log, 0).map(|ranges| ranges.len()), Some(100));
    }
}
