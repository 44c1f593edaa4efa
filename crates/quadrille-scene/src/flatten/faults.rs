//! The nodes that cannot be drawn, and when each is worth trying again.

use std::collections::BTreeMap;

use crate::{
    Fault, SceneError,
    tree::{Change, Tree},
};

/// A thing that a scene can run out of.
#[derive(Clone, Copy)]
pub(super) enum Resource {
    Records,
    States,
    LayerBytes,
    Backdrops,
}

/// How much is held of each [`Resource`].
pub(super) type Usage = [usize; 4];

/// A faulty node is tried again when it changes. One that only lacked room is also tried when less
/// is held than at its last try.
#[derive(Debug, Default)]
pub(super) struct Faults {
    by_node: BTreeMap<u32, SceneError>,
    /// How many of those lacked room.
    out_of_room: usize,
    /// What was held when they last failed, unless one of them has come or gone since.
    usage_at_failure: Option<Usage>,
    /// The shapes that a walk left for the next build without trying them.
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
        self.out_of_room > 0
    }

    pub(super) fn insert(&mut self, index: u32, fault: Fault, tree: &Tree) {
        if self.of(index) != Some(&fault) {
            self.remove(index);
            if lacking(&fault).is_some() {
                self.out_of_room += 1;
                self.usage_at_failure = None;
            }
            self.by_node.insert(index, SceneError::new(tree.id(index), fault));
        }
    }

    pub(super) fn remove(&mut self, index: u32) {
        if self.by_node.remove(&index).is_some_and(|error| lacking(error.fault()).is_some()) {
            self.out_of_room -= 1;
            self.usage_at_failure = None;
        }
    }

    pub(super) fn postpone(&mut self, index: u32) {
        self.postponed.push(index);
    }

    /// Marks the postponed nodes, for the next build.
    pub(super) fn mark_postponed(&mut self, tree: &mut Tree) {
        for index in self.postponed.drain(..) {
            tree.mark(index, Change::Any);
        }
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
            if lacking(error.fault()).is_some_and(|resource| has_fallen(resource as usize)) {
                tree.remesh(index);
                is_marked = true;
            }
        }
        self.note_usage(usage);
        is_marked
    }

    /// Makes the next build try every node that lacked room.
    pub(super) fn forget_usage(&mut self) {
        self.usage_at_failure = None;
    }

    /// Notes what is held after a try.
    pub(super) fn note_usage(&mut self, usage: Usage) {
        self.usage_at_failure = Some(usage);
    }
}

/// What ran out, if that is the fault.
fn lacking(fault: &Fault) -> Option<Resource> {
    match fault {
        Fault::TooManyRecords => Some(Resource::Records),
        Fault::TooManyStates => Some(Resource::States),
        Fault::NoRoomForLayer { .. } => Some(Resource::LayerBytes),
        Fault::TooManyBackdrops => Some(Resource::Backdrops),
        _ => None,
    }
}
