//! One draw call.

use std::ops::Range;

use crate::Material;

/// One draw call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// What its quads share.
    pub material: Material,
    pub(crate) slots: Range<u32>,
}

impl Draw {
    /// Its places in the list's order of quads, or in that of its layer. Some may be blank: they keep
    /// room for changes, so that other quads stay where they are.
    #[inline]
    pub fn slots(&self) -> Range<u32> {
        self.slots.clone()
    }
}
