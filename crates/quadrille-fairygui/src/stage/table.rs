//! Ids, and the tables that they index.

use std::ops::{Index, IndexMut};

use quadrille_scene::draw::tables::{Handle, Registry};
use rustc_hash::FxHashMap;

use super::Object;

/// Names an object of one [`Ui`](crate::Ui): a component, or anything in one. It is never reused,
/// no other `Ui` accepts it, and the default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(Handle);

/// Every object.
#[derive(Debug, Default)]
pub(crate) struct Objects(Registry<Object>);

/// What only some objects have, by the index of each id.
#[derive(Debug)]
pub(crate) struct Table<T>(FxHashMap<u32, (ObjectId, T)>);

impl Objects {
    pub(super) fn insert(&mut self, object: Object) -> ObjectId {
        ObjectId(self.0.insert(object))
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&Object> {
        self.0.get(id.0)
    }

    pub(super) fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.0.get_mut(id.0)
    }

    pub(super) fn remove(&mut self, id: ObjectId) -> Option<Object> {
        self.0.remove(id.0)
    }
}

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

    pub(super) fn remove(&mut self, id: ObjectId) -> Option<T> {
        self.get(id)?;
        self.0.remove(&id.0.index()).map(|(_, value)| value)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (ObjectId, &T)> {
        self.0.values().map(|(id, value)| (*id, value))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = (ObjectId, &mut T)> {
        self.0.values_mut().map(|(id, value)| (*id, value))
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

const KNOWN: &str = "only an id that was checked is used as an index";

macro_rules! look_up_by_id {
    ($map:ident $(<$parameter:ident>)?, $value:ty) => {
        impl$(<$parameter>)? $map$(<$parameter>)? {
            pub(crate) fn contains_key(&self, id: ObjectId) -> bool {
                self.get(id).is_some()
            }
        }

        impl$(<$parameter>)? Index<ObjectId> for $map$(<$parameter>)? {
            type Output = $value;

            fn index(&self, id: ObjectId) -> &$value {
                self.get(id).expect(KNOWN)
            }
        }

        impl$(<$parameter>)? IndexMut<ObjectId> for $map$(<$parameter>)? {
            fn index_mut(&mut self, id: ObjectId) -> &mut $value {
                self.get_mut(id).expect(KNOWN)
            }
        }
    };
}

look_up_by_id!(Objects, Object);
look_up_by_id!(Table<T>, T);
