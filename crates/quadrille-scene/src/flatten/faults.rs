//! The nodes that cannot be drawn, and when each is worth trying again.

use std::collections::BTreeMap;

use crate::{
    Fault, SceneError,
    tree::{Change, Tree},
};

/// How much is held of each thing that can run out: records, states, bytes of layers and backdrops.
pub(super) type Usage = [usize; 4];

/// A faulty node is tried again when it changes. One that only lacked room is also tried when less
/// is held than at its last try.
#[derive(Debug, Default)]
pub(super) struct Faults {
    by_node: BTreeMap<u32, SceneError>,
    /// How many of those lacked room.
    starved: usize,
    /// What was held when they last failed, unless one of them has come or gone since.
    usage_at_failure: Option<Usage>,
    /// The nodes that a walk gave up on without trying them.
    postponed: Vec<u32>,
}

impl Faults {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.by_node.is_empty()
    }

    #[inline]
    pub(super) fn first(&self) -> Option<&SceneError> {
        self.by_node.values().next()
    }

    pub(super) fn of(&self, index: u32) -> Option<&Fault> {
        self.by_node.get(&index).map(SceneError::fault)
    }

    pub(super) fn lacks_room(&self) -> bool {
        self.starved > 0
    }

    pub(super) fn insert(&mut self, index: u32, fault: Fault, tree: &Tree) {
        if self.of(index) != Some(&fault) {
            self.remove(index);
            if lacking(&fault).is_some() {
                self.starved += 1;
                self.usage_at_failure = None;
            }
            self.by_node.insert(index, SceneError::new(tree.id(index), fault));
        }
    }

    pub(super) fn remove(&mut self, index: u32) {
        if self.by_node.remove(&index).is_some_and(|error| lacking(error.fault()).is_some()) {
            self.starved -= 1;
            self.usage_at_failure = None;
        }
    }

    pub(super) fn postpone(&mut self, index: u32) {
        self.postponed.push(index);
    }

    /// Marks the postponed nodes, for the next build.
    pub(super) fn mark_postponed(&mut self, tree: &mut Tree) {
        self.postponed.drain(..).for_each(|index| tree.mark(index, Change::Any));
    }

    /// Marks the nodes that lacked what there is now more of. Returns whether there were any.
    pub(super) fn mark_for_retry(&mut self, usage: Usage, tree: &mut Tree) -> bool {
        let has_fallen =
            |what: usize| self.usage_at_failure.is_none_or(|then| usage[what] < then[what]);
        if !self.lacks_room() || !(0..usage.len()).any(has_fallen) {
            return false;
        }
        let mut is_marked = false;
        for (&index, error) in &self.by_node {
            if lacking(error.fault()).is_some_and(has_fallen) {
                tree.remesh(index);
                is_marked = true;
            }
        }
        self.settle(usage);
        is_marked
    }

    /// Has all that lacked room tried again.
    pub(super) fn unsettle(&mut self) {
        self.usage_at_failure = None;
    }

    /// Notes what is held after a try.
    pub(super) fn settle(&mut self, usage: Usage) {
        self.usage_at_failure = Some(usage);
    }
}

/// The place in a [`Usage`] of what ran out, if that is the fault.
fn lacking(fault: &Fault) -> Option<usize> {
    match fault {
        Fault::TooManyRecords => Some(0),
        Fault::TooManyStates => Some(1),
        Fault::NoRoomForLayer { .. } => Some(2),
        Fault::TooManyBackdrops => Some(3),
        _ => None,
    }
}
