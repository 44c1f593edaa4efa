//! The steps by which text is edited.

use std::ops::Range;

use crate::unicode::{find_word_starts, grapheme_length};

/// The bytes of each grapheme of a text, in order.
pub fn graphemes(text: &str) -> impl Iterator<Item = Range<usize>> {
    let from =
        |start: usize| (start < text.len()).then(|| start..start + grapheme_length(&text[start..]));
    std::iter::successors(from(0), move |last| from(last.end))
}

/// The bytes of each word of a text, and of each run of spaces or of punctuation between them.
///
/// With `shaping`, the words of Thai, Lao, Khmer and Burmese come from a dictionary. A run of Chinese
/// characters, or of one kind of kana, is one word.
pub fn words(text: &str) -> Vec<Range<usize>> {
    let mut starts = Vec::new();
    find_word_starts(text, &mut starts);
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut last_class = None;
    for grapheme in graphemes(text) {
        let mut class = Class::of(&text[grapheme.start..]);
        if class == Class::Apostrophe {
            let is_inside = last_class == Some(Class::Letter)
                && Class::of(&text[grapheme.end..]) == Class::Letter;
            class = if is_inside { Class::Letter } else { Class::Other };
        }
        let goes_on = last_class.replace(class) == Some(class) && class != Class::LineEnd;
        match words.last_mut() {
            Some(word) if goes_on && starts.binary_search(&grapheme.start).is_err() => {
                word.end = grapheme.end
            }
            _ => words.push(grapheme),
        }
    }
    words
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    LineEnd,
    Space,
    Apostrophe,
    Letter,
    Hiragana,
    Katakana,
    Han,
    Other,
}

impl Class {
    /// Of the first character.
    fn of(text: &str) -> Self {
        match text.chars().next() {
            None | Some('\n' | '\r') => Self::LineEnd,
            Some('\'' | '’') => Self::Apostrophe,
            Some('\u{3041}'..='\u{309f}') => Self::Hiragana,
            Some('\u{30a1}'..='\u{30ff}') => Self::Katakana,
            Some('\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}') => Self::Han,
            Some(space) if space.is_whitespace() => Self::Space,
            Some(letter) if letter.is_alphanumeric() || letter == '_' => Self::Letter,
            Some(_) => Self::Other,
        }
    }
}
