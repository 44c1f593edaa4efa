//! Storage for the state that only some objects have.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::{ObjectId, objects::KNOWN};

/// A map from objects to values. It is keyed by an id's index, and stores the whole id to tell a
/// removed object from a later one.
#[derive(Debug)]
pub(crate) struct Table<T>(FxHashMap<u32, (ObjectId, T)>);

impl<T> Table<T> {
    pub(super) fn insert(&mut self, id: ObjectId, value: T) {
        self.0.insert(id.0.index(), (id, value));
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&T> {
        self.0.get(&id.0.index()).filter(|(owner, _)| *owner == id).map(|(_, value)| value)
    }

    pub(super) fn get_mut(&mut self, id: ObjectId) -> Option<&mut T> {
        self.0.get_mut(&id.0.index()).filter(|(owner, _)| *owner == id).map(|(_, value)| value)
    }

    pub(super) fn get_or_insert(&mut self, id: ObjectId, make: impl FnOnce() -> T) -> &mut T {
        if !self.contains_key(id) {
            self.insert(id, make());
        }
        &mut self[id]
    }

    pub(super) fn remove(&mut self, id: ObjectId) -> Option<T> {
        self.get(id)?;
        self.0.remove(&id.0.index()).map(|(_, value)| value)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (ObjectId, &T)> {
        self.0.values().map(|(id, value)| (*id, value))
    }

    pub(crate) fn contains_key(&self, id: ObjectId) -> bool {
        self.get(id).is_some()
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> Index<ObjectId> for Table<T> {
    type Output = T;

    #[expect(clippy::expect_used, reason = "the message gives it")]
    fn index(&self, id: ObjectId) -> &T {
        self.get(id).expect(KNOWN)
    }
}

impl<T> IndexMut<ObjectId> for Table<T> {
    #[expect(clippy::expect_used, reason = "the message gives it")]
    fn index_mut(&mut self, id: ObjectId) -> &mut T {
        self.get_mut(id).expect(KNOWN)
    }
}
