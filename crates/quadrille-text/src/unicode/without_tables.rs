//! What is known of text without the `shaping` feature: it runs left to right, and a grapheme is a
//! character with its accents. The functions are those of `mod.rs`.

use crate::{Face, characters::may_join, level::Level, presentation::Presentation, source::Source};

#[inline]
pub(crate) fn grapheme_length(text: &str) -> usize {
    if text.starts_with("\r\n") {
        return 2;
    }
    let takes_marks = !text.starts_with(char::is_control);
    let mut later = text.char_indices().skip(1);
    later.find(|&(_, next)| !(takes_marks && may_join(next))).map_or(text.len(), |(at, _)| at)
}

pub(crate) fn is_ordinary(_: char) -> bool {
    true
}

pub(crate) fn is_emoji(_: char) -> bool {
    false
}

pub(crate) fn is_cursive(_: char) -> bool {
    false
}

pub(crate) fn mirrored(_: char) -> Option<char> {
    None
}

pub(crate) fn presentation(_: &str, _: usize, _: impl Fn(char) -> bool) -> Option<Presentation> {
    None
}

pub(crate) fn all_presentation_forms(_: char) -> impl Iterator<Item = char> {
    std::iter::empty()
}

pub(crate) fn find_levels<F: Face + ?Sized>(source: &Source<'_, F>, levels: &mut Vec<Level>) {
    _ = (source.pieces, levels);
}

pub(crate) fn find_word_starts(_: &str, _: &mut Vec<usize>) {}
