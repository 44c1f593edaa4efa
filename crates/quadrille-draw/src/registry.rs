//! A slot map whose handles no other one accepts.

use std::{
    fmt,
    num::NonZeroU32,
    ops::{Index, IndexMut},
    sync::atomic::{AtomicU32, Ordering},
};

/// Names an entry of one [`Registry`]. The default names none.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Handle {
    index: u32,
    /// Counts the entries of all registries, so it tells apart both a removed entry from its
    /// successor and one registry from another.
    serial: NonZeroU32,
}

impl Handle {
    /// A small number that no other entry of its registry has at the same time.
    #[inline]
    pub const fn index(self) -> u32 {
        self.index
    }
}

impl Default for Handle {
    fn default() -> Self {
        Self { index: u32::MAX, serial: NonZeroU32::MAX }
    }
}

impl fmt::Debug for Handle {
    /// Without the serial, which depends on what other threads have done.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.index.fmt(f)
    }
}

/// A slot map. Its handles find nothing in any other, except in its clones.
#[derive(Clone, Debug)]
pub struct Registry<T> {
    entries: Vec<Option<(NonZeroU32, T)>>,
    free: Vec<u32>,
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), free: Vec::new() }
    }
}

impl<T> Registry<T> {
    /// Adds an entry.
    pub fn insert(&mut self, value: T) -> Handle {
        static ENTRIES: AtomicU32 = AtomicU32::new(0);
        let serial = NonZeroU32::MIN.saturating_add(ENTRIES.fetch_add(1, Ordering::Relaxed));
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() as u32 - 1
        });
        self.entries[index as usize] = Some((serial, value));
        Handle { index, serial }
    }

    /// Takes an entry out.
    pub fn remove(&mut self, handle: Handle) -> Option<T> {
        let entry = self.entries.get_mut(handle.index as usize)?;
        let (_, value) = entry.take_if(|(serial, _)| *serial == handle.serial)?;
        self.free.push(handle.index);
        Some(value)
    }

    /// An entry, if it is of this registry and was not removed.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&T> {
        let (serial, value) = self.entries.get(handle.index as usize)?.as_ref()?;
        (*serial == handle.serial).then_some(value)
    }

    /// Every entry.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().flatten().map(|(_, value)| value)
    }

    /// [`Registry::get`], to edit.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut T> {
        let (serial, value) = self.entries.get_mut(handle.index as usize)?.as_mut()?;
        (*serial == handle.serial).then_some(value)
    }
}

const KNOWN: &str = "only a handle that was checked is used as an index";

#[expect(clippy::expect_used, reason = "indexing panics by convention")]
impl<T> Index<Handle> for Registry<T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: Handle) -> &T {
        self.get(handle).expect(KNOWN)
    }
}

#[expect(clippy::expect_used, reason = "indexing panics by convention")]
impl<T> IndexMut<Handle> for Registry<T> {
    #[inline]
    fn index_mut(&mut self, handle: Handle) -> &mut T {
        self.get_mut(handle).expect(KNOWN)
    }
}
