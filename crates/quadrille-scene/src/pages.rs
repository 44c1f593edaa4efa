//! An array that grows without moving what it holds.

use std::ops::{Index, IndexMut};

const PAGE: usize = 64;

/// An array in pages. Growing it copies nothing, and leaves less than a page unused.
#[derive(Debug, Default)]
pub(crate) struct Pages<T>(Vec<Box<[T; PAGE]>>);

impl<T: Default> Pages<T> {
    /// Makes sure that there is an entry at `index`.
    #[inline]
    pub(crate) fn reach(&mut self, index: u32) {
        while self.0.len() <= index as usize / PAGE {
            self.add_page();
        }
    }

    #[cold]
    fn add_page(&mut self) {
        let page: Box<[T]> = std::iter::repeat_with(T::default).take(PAGE).collect();
        self.0.extend(page.try_into().ok());
    }
}

impl<T> Index<u32> for Pages<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.0[index as usize / PAGE][index as usize % PAGE]
    }
}

impl<T> IndexMut<u32> for Pages<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.0[index as usize / PAGE][index as usize % PAGE]
    }
}
