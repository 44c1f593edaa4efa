//! The copies of all the lists that a renderer has been given.

use quadrille_draw::{DrawList, ListId};

use crate::list::ListCopy;

#[derive(Default)]
pub(crate) struct Lists {
    copies: Vec<(ListId, ListCopy)>,
    /// Lists come in the same order in every frame, so a search begins where the last one ended.
    latest: usize,
}

impl Lists {
    #[inline]
    pub(crate) fn get(&mut self, list: &DrawList) -> Option<&mut ListCopy> {
        self.latest = self.position(list)?;
        Some(&mut self.copies[self.latest].1)
    }

    #[inline]
    pub(crate) fn get_or_add(&mut self, list: &DrawList) -> &mut ListCopy {
        self.latest = self.position(list).unwrap_or_else(|| self.add(list));
        &mut self.copies[self.latest].1
    }

    pub(crate) fn find(&self, list: &DrawList) -> Option<&ListCopy> {
        Some(&self.copies[self.position(list)?].1)
    }

    pub(crate) fn all(&mut self) -> impl Iterator<Item = &mut ListCopy> {
        self.copies.iter_mut().map(|(_, copy)| copy)
    }

    /// Frees the copies of dropped lists that no frame after `completed` has drawn.
    #[inline]
    pub(crate) fn retire(&mut self, completed: u64) {
        let is_needed = |(id, copy): &(ListId, ListCopy)| id.is_alive() || copy.frame > completed;
        if !self.copies.iter().all(is_needed) {
            self.copies.retain(is_needed);
        }
    }

    #[inline]
    fn position(&self, list: &DrawList) -> Option<usize> {
        let (count, start) = (self.copies.len(), self.latest.min(self.copies.len()));
        (start..count).chain(0..start).find(|&index| self.copies[index].0.names(list))
    }

    #[cold]
    fn add(&mut self, list: &DrawList) -> usize {
        self.copies.push((list.id(), ListCopy::default()));
        self.copies.len() - 1
    }
}
