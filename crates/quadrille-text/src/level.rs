//! The direction of a character, as the bidirectional algorithm resolves it.

/// A bidi embedding level: even runs left to right, and odd right to left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Level {
    pub(crate) own: u8,
    pub(crate) paragraph: u8,
    /// Changes where an isolate begins or ends. The isolate's control characters are not in the
    /// text, but reordering must separate the two sides as if one stood there. `fence` is the level
    /// that it would have.
    pub(crate) part: u8,
    pub(crate) fence: u8,
}

impl Level {
    #[inline]
    pub(crate) fn is_right_to_left(self) -> bool {
        self.own % 2 == 1
    }

    /// The level of what belongs to the paragraph and to none of its words.
    pub(crate) fn of_paragraph(self) -> Self {
        Self { own: self.paragraph, ..self }
    }
}
