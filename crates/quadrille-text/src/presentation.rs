//! Arabic presentation forms, by which a font without OpenType tables joins its letters.

/// The forms in which an Arabic letter can be shown where it stands.
pub(crate) struct Presentation {
    pub(crate) single: Option<char>,
    /// The letter after it, and the ligature of the two.
    pub(crate) ligature: Option<(char, char)>,
}
