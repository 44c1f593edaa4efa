//! Characters that are not simply a glyph each.

use unicode_normalization::char::{compose, is_combining_mark};

use crate::unicode;

/// Whether a character is always shown as a glyph of its own, left to right, by the first face that
/// has it.
pub fn stands_alone(character: char) -> bool {
    !is_invisible(character) && !may_join(character) && unicode::is_ordinary(character)
}

/// The characters that a bitmap font may show in place of this one: its Arabic presentation forms,
/// and its mirror image in right-to-left text.
pub fn stand_ins(character: char) -> impl Iterator<Item = char> {
    unicode::all_presentation_forms(character).chain(unicode::mirrored(character))
}

/// The characters of a text, with accents and Hangul jamo joined as layout would join them.
pub fn composed_characters(mut text: &str) -> impl Iterator<Item = char> {
    std::iter::from_fn(move || take_composed(&mut text, |_| true))
}

/// The text, cut after `count` characters.
#[inline]
pub(crate) fn first_characters(text: &str, count: usize) -> &str {
    if text.len() <= count {
        return text;
    }
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

/// Takes the first character off `text`, together with as many more as compose into one that
/// is `available`. macOS saves `é` as `e` and an accent.
#[inline]
pub(crate) fn take_composed(text: &mut &str, available: impl Fn(char) -> bool) -> Option<char> {
    let mut rest = text.chars();
    let mut best = rest.next()?;
    let mut joined = best;
    *text = rest.as_str();
    while let Some(next) = rest.next().filter(|&next| may_join(next))
        && let Some(longer) = compose(joined, next)
    {
        joined = longer;
        if available(joined) {
            best = joined;
            *text = rest.as_str();
        }
    }
    Some(best)
}

#[inline]
pub(crate) fn may_join(character: char) -> bool {
    character >= '\u{300}'
        && (is_combining_mark(character) || matches!(character, '\u{1161}'..='\u{11c2}'))
}

/// The ASCII controls, line ends, the soft hyphen, zero-width marks, the controls of direction,
/// variation selectors and tags. Many fonts hold pictures for them.
#[inline]
pub(crate) fn is_invisible(character: char) -> bool {
    if character < '\u{85}' {
        return character < ' ';
    }
    matches!(
        character,
        '\u{85}'
            | '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2028}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

#[inline]
pub(crate) fn ends_line(character: char) -> bool {
    matches!(character, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}
