//! Joins Arabic in a font without OpenType tables, from Unicode's presentation forms.

use std::{collections::BTreeMap, sync::LazyLock};

use icu_properties::{CodePointMapData, props::JoiningType};
use unicode_normalization::UnicodeNormalization;

use crate::presentation::Presentation;

/// The search for a letter's neighbour gives up after this many marks, so that a pile of them is cheap.
const MAX_SEARCHED: usize = 32;
const LAM: char = '\u{644}';
/// Each alef, and the isolated and final forms of its ligature with a lam before it.
const LAM_ALEF: [(char, [char; 2]); 4] = [
    ('\u{622}', ['\u{fef5}', '\u{fef6}']),
    ('\u{623}', ['\u{fef7}', '\u{fef8}']),
    ('\u{625}', ['\u{fef9}', '\u{fefa}']),
    ('\u{627}', ['\u{fefb}', '\u{fefc}']),
];

/// The isolated, final, initial and medial forms of each letter, as far as it has them. Unicode
/// lists them in that order, and each decomposes to its letter.
static FORMS: LazyLock<BTreeMap<char, Vec<char>>> = LazyLock::new(|| {
    let mut forms = BTreeMap::<char, Vec<char>>::new();
    for form in ('\u{fe80}'..='\u{fef4}').chain('\u{fb50}'..='\u{fbff}') {
        if let [letter] = Vec::from_iter(form.nfkc())[..]
            && letter != form
        {
            forms.entry(letter).or_default().push(form);
        }
    }
    forms
});

fn joining(character: char) -> JoiningType {
    CodePointMapData::<JoiningType>::new().get(character)
}

/// Whether a letter belongs to a script whose letters join.
pub(crate) fn is_cursive(character: char) -> bool {
    !matches!(joining(character), JoiningType::NonJoining | JoiningType::Transparent)
}

/// Every form that a letter may take, with the ligatures that it begins.
pub(crate) fn all_presentation_forms(letter: char) -> impl Iterator<Item = char> {
    let ligatures = LAM_ALEF.into_iter().filter(move |_| letter == LAM).flat_map(|(_, both)| both);
    FORMS.get(&letter).into_iter().flatten().copied().chain(ligatures)
}

/// The form that the letter at `byte` takes among its neighbours, if that is `available`.
pub(crate) fn presentation(
    text: &str,
    byte: usize,
    available: impl Fn(char) -> bool,
) -> Option<Presentation> {
    use JoiningType as Type;
    let mut later = text[byte..].chars();
    let letter = later.next().filter(|letter| ('\u{621}'..='\u{6d3}').contains(letter))?;
    let forms = FORMS.get(&letter)?;
    let before = neighbour(text[..byte].chars().rev());
    let after = neighbour(later);
    let joins = |other: Option<char>, one_way: Type| {
        other.is_some_and(|other| {
            [Type::DualJoining, Type::JoinCausing, one_way].contains(&joining(other))
        })
    };
    let joins_before = forms.len() > 1 && joins(before, Type::LeftJoining);
    let joins_after = forms.len() > 3 && joins(after, Type::RightJoining);

    let ligature = LAM_ALEF.iter().find(|(alef, _)| letter == LAM && after == Some(*alef));
    let ligature = ligature.map(|&(alef, both)| (alef, both[usize::from(joins_before)]));
    let single = forms[usize::from(joins_before) + 2 * usize::from(joins_after)];
    let single = available(single).then_some(single);
    let ligature = ligature.filter(|&(_, form)| available(form));
    (single.is_some() || ligature.is_some()).then_some(Presentation { single, ligature })
}

/// The nearest character that is no mark.
fn neighbour(characters: impl Iterator<Item = char>) -> Option<char> {
    let mut near = characters.take(MAX_SEARCHED);
    near.find(|&character| joining(character) != JoiningType::Transparent)
}
