//! Chooses one face for the whole of a grapheme.

use unicode_linebreak::{BreakClass, break_property};

use crate::{
    Face, FaceGlyph,
    characters::{is_invisible, take_composed},
    source::Chain,
    unicode,
};

const TEXT_SELECTOR: char = '\u{fe0e}';
const EMOJI_SELECTOR: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';
const SKIN_TONES: std::ops::RangeInclusive<char> = '\u{1f3fb}'..='\u{1f3ff}';

/// The first face of the right kind that has all of a grapheme. Failing that it is one of any kind,
/// and then one that has its first character.
#[inline]
pub(super) fn choose_face<F: Face + ?Sized>(chain: &Chain<'_, F>, grapheme: &str) -> Option<u8> {
    // Nearly every grapheme is one letter that the first face has.
    let mut characters = grapheme.chars();
    if let (Some(letter), None) = (characters.next(), characters.next())
        && !unicode::is_emoji(letter)
        && chain.first_face().is_some_and(|face| face.find(letter).is_some())
    {
        return Some(chain.first());
    }
    search(chain, grapheme)
}

#[inline(never)]
fn search<F: Face + ?Sized>(chain: &Chain<'_, F>, grapheme: &str) -> Option<u8> {
    let wants_color = wants_color(grapheme);
    // Emoji fonts have digits and spaces too, so ordinary text avoids a colour face, unless that is
    // the label's own font.
    let is_right_kind = |index: u8, face: &F| match wants_color {
        Some(wants_color) => face.is_color() == wants_color,
        None => !face.is_color() || index == chain.first(),
    };
    let base = &grapheme[..grapheme.ceil_char_boundary(1)];
    let tries = [(grapheme, true), (grapheme, false), (base, true), (base, false)];
    tries.into_iter().find_map(|(text, needs_right_kind)| {
        let suits = |&(index, face): &(u8, &F)| {
            (!needs_right_kind || is_right_kind(index, face)) && covers(face, text)
        };
        Some(chain.iter().find(suits)?.0)
    })
}

/// Whether a grapheme is an emoji, or asks not to be.
fn wants_color(grapheme: &str) -> Option<bool> {
    let mut characters = grapheme.chars();
    match (characters.next()?, characters.next()) {
        (_, Some(TEXT_SELECTOR)) => Some(false),
        (_, Some(next))
            if [EMOJI_SELECTOR, KEYCAP].contains(&next) || SKIN_TONES.contains(&next) =>
        {
            Some(true)
        }
        (first, _) => unicode::is_emoji(first).then_some(true),
    }
}

fn covers<F: Face + ?Sized>(face: &F, mut text: &str) -> bool {
    let has = |character| face.find(character).is_some();
    let mut composed = std::iter::from_fn(|| take_composed(&mut text, has));
    composed.all(|character| {
        has(character) || is_invisible(character) || has_presentation_form(face, character)
    })
}

/// Whether a bitmap font has an Arabic letter as a presentation form. Some have only those, and not
/// the plain letters.
fn has_presentation_form<F: Face + ?Sized>(face: &F, letter: char) -> bool {
    #[cfg(feature = "outline-fonts")]
    if face.as_outline().is_some() {
        return false;
    }
    unicode::is_cursive(letter)
        && unicode::all_presentation_forms(letter).any(|form| face.find(form).is_some())
}

/// What shows for a character that no face has.
#[cold]
pub(super) fn stand_in<F: Face + ?Sized>(
    chain: &Chain<'_, F>,
    character: char,
    substitute: Option<char>,
) -> Option<(u8, FaceGlyph)> {
    let is_mark = break_property(character.into()) == BreakClass::CombiningMark;
    if is_mark || character.is_whitespace() {
        return None;
    }
    let own = chain.iter().find_map(|(index, face)| Some((index, face.fallback()?)));
    own.or_else(|| chain.find(substitute?))
}
