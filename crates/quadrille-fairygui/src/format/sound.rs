//! A sound that a button, a component or a transition plays.

use super::{
    Str,
    cursor::{Cursor, Result},
};

#[derive(Clone, Debug)]
pub(crate) struct Sound {
    /// Empty for none.
    pub(crate) url: Str,
    pub(crate) volume: f32,
}

impl Sound {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        Ok(Self { url: at.string()?, volume: at.f32()? })
    }
}
