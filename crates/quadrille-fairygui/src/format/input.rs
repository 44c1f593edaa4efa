//! The settings of an input text.

use super::{
    Phrase, Str,
    cursor::{Cursor, Result},
};

/// What the player may type.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Input {
    pub(crate) prompt: Option<Phrase>,
    /// A regular expression.
    pub(crate) pattern: Option<Str>,
    pub(crate) max_length: Option<usize>,
    pub(crate) keyboard: i32,
    pub(crate) is_password: bool,
}

impl Input {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        Ok(Self {
            prompt: at.nullable_phrase("-prompt")?,
            pattern: at.nullable()?,
            max_length: usize::try_from(at.i32()?).ok().filter(|&length| length > 0),
            keyboard: at.i32()?,
            is_password: at.bool()?,
        })
    }

    /// These settings with an instance's on top. What the instance leaves unset is kept, so a
    /// password field stays one.
    pub(crate) fn overridden_by(&self, other: &Self) -> Self {
        Self {
            prompt: other.prompt.clone().or(self.prompt.clone()),
            pattern: other.pattern.clone().or(self.pattern.clone()),
            max_length: other.max_length.or(self.max_length),
            keyboard: if other.keyboard == 0 { self.keyboard } else { other.keyboard },
            is_password: other.is_password || self.is_password,
        }
    }
}
