//! Ids, and the tables that they index. Both are wrappers, which keeps `slotmap` out of the API.

use std::{
    hash::BuildHasherDefault,
    ops::{Index, IndexMut},
};

use rustc_hash::FxHasher;
use slotmap::{DefaultKey, SlotMap, SparseSecondaryMap};

use super::Object;

/// Names an object of one [`Ui`](crate::Ui): a component, or anything in one. It is never reused,
/// and the default names none.
///
/// In another `Ui` it may name another object, which is not detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(DefaultKey);

/// Every object.
#[derive(Debug, Default)]
pub(crate) struct Objects(SlotMap<DefaultKey, Object>);

/// What only some objects have.
#[derive(Debug)]
pub(crate) struct Table<T>(SparseSecondaryMap<DefaultKey, T, BuildHasherDefault<FxHasher>>);

macro_rules! look_up_by_id {
    ($map:ident $(<$parameter:ident>)?, $value:ty) => {
        impl$(<$parameter>)? $map$(<$parameter>)? {
            pub(crate) fn contains_key(&self, id: ObjectId) -> bool {
                self.0.contains_key(id.0)
            }

            pub(crate) fn get(&self, id: ObjectId) -> Option<&$value> {
                self.0.get(id.0)
            }

            pub(super) fn get_mut(&mut self, id: ObjectId) -> Option<&mut $value> {
                self.0.get_mut(id.0)
            }

            pub(super) fn remove(&mut self, id: ObjectId) -> Option<$value> {
                self.0.remove(id.0)
            }
        }

        impl$(<$parameter>)? Index<ObjectId> for $map$(<$parameter>)? {
            type Output = $value;

            fn index(&self, id: ObjectId) -> &$value {
                &self.0[id.0]
            }
        }

        impl$(<$parameter>)? IndexMut<ObjectId> for $map$(<$parameter>)? {
            fn index_mut(&mut self, id: ObjectId) -> &mut $value {
                &mut self.0[id.0]
            }
        }
    };
}

look_up_by_id!(Objects, Object);
look_up_by_id!(Table<T>, T);

impl Objects {
    pub(super) fn insert(&mut self, object: Object) -> ObjectId {
        ObjectId(self.0.insert(object))
    }
}

impl<T> Table<T> {
    pub(super) fn insert(&mut self, id: ObjectId, value: T) {
        self.0.insert(id.0, value);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (ObjectId, &T)> {
        self.0.iter().map(|(key, value)| (ObjectId(key), value))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (ObjectId, &mut T)> {
        self.0.iter_mut().map(|(key, value)| (ObjectId(key), value))
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(SparseSecondaryMap::default())
    }
}
