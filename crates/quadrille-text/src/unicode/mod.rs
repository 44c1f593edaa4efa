//! What Unicode's tables say of text. `without_tables.rs` stands in without the `shaping` feature.

mod arabic;
mod bidi;

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{BidiMirroringGlyph, EmojiPresentation, GraphemeClusterBreak},
};
use icu_segmenter::{GraphemeClusterSegmenter, LineSegmenter};
use unicode_linebreak::{BreakClass, break_property};

pub(crate) use arabic::{all_presentation_forms, is_cursive, presentation};
pub(crate) use bidi::find_levels;

/// The segmenter takes time with the square of a run's words, so it is given this much at most.
const MAX_WORD_RUN_BYTES: usize = 3000;

/// The bytes of the first grapheme of a text (UAX #29).
#[inline]
pub(crate) fn grapheme_length(text: &str) -> usize {
    match *text.as_bytes() {
        [b'\r', b'\n', ..] => 2,
        [..0x80] | [..0x80, ..0x80, ..] => 1,
        _ => any_grapheme_length(text),
    }
}

fn any_grapheme_length(text: &str) -> usize {
    if text.chars().take(2).all(is_whole_grapheme) {
        return text.ceil_char_boundary(1);
    }
    GraphemeClusterSegmenter::new().segment_str(text).nth(1).unwrap_or(text.len())
}

/// Two such characters are never one grapheme.
#[inline]
fn is_whole_grapheme(character: char) -> bool {
    use GraphemeClusterBreak as Class;
    matches!(CodePointMapData::<Class>::new().get(character), Class::Other | Class::LV | Class::LVT)
}

/// Whether a character is a grapheme by itself, runs left to right, and is no emoji.
pub(crate) fn is_ordinary(character: char) -> bool {
    is_whole_grapheme(character) && !bidi::may_run_right_to_left(character) && !is_emoji(character)
}

/// Whether a character is shown as an emoji without being asked.
#[inline]
pub(crate) fn is_emoji(character: char) -> bool {
    const FIRST: char = '\u{231a}';
    const CHINESE_AND_OTHERS: std::ops::Range<char> = '\u{2c00}'..'\u{1f000}';
    character >= FIRST
        && !CHINESE_AND_OTHERS.contains(&character)
        && CodePointSetData::new::<EmojiPresentation>().contains(character)
}

/// The character that stands for this one in right-to-left text, as `)` does for `(`.
pub(crate) fn mirrored(character: char) -> Option<char> {
    CodePointMapData::<BidiMirroringGlyph>::new().get(character).mirroring_glyph
}

/// Appends the bytes at which a word begins in Thai, Lao, Khmer or Burmese, which have no spaces
/// between them.
pub(crate) fn find_word_starts(text: &str, starts: &mut Vec<usize>) {
    let is_unspaced = |character: char| {
        character >= '\u{e00}' && break_property(character.into()) == BreakClass::ComplexContext
    };
    let mut segmenter = None;
    let mut start = 0;
    while let Some(skipped) = text[start..].find(is_unspaced) {
        start += skipped;
        let rest = &text[start..text.floor_char_boundary(start + MAX_WORD_RUN_BYTES)];
        let run = &rest[..rest.find(|character| !is_unspaced(character)).unwrap_or(rest.len())];
        let segmenter =
            segmenter.get_or_insert_with(|| LineSegmenter::new_dictionary(Default::default()));
        let inside = segmenter.segment_str(run).filter(|at| (1..run.len()).contains(at));
        starts.extend(inside.map(|at| start + at).filter(|&at| !ends_syllable(&text[at..])));
        // A run that was cut goes on from its last word, which may not be whole.
        let is_cut = text[start + run.len()..].starts_with(is_unspaced);
        let last_word = starts.last().filter(|&&last| is_cut && last > start + run.len() / 2);
        start = last_word.copied().unwrap_or(start + run.len());
    }
}

/// Whether text begins with a consonant that is marked as the last of its syllable. The dictionary
/// may end a word before one, if it does not know the whole.
fn ends_syllable(text: &str) -> bool {
    const THANTHAKHAT: char = '\u{e4c}';
    const BANTOC: char = '\u{17cb}';
    const VIRAMA: char = '\u{1039}';
    const ASAT: char = '\u{103a}';
    matches!(text.chars().nth(1), Some(THANTHAKHAT | BANTOC | VIRAMA | ASAT))
}
