//! The direction of each character, by Unicode's bidirectional algorithm (UAX #9).
//!
//! The pieces of a styled text are put between isolate controls in a copy of their paragraph, and
//! the algorithm runs on that copy.

use std::ops::Range;

use unicode_bidi::{BidiClass, ParagraphBidiInfo, bidi_class, get_base_direction};

use crate::{Direction, Face, Style, level::Level, source::Source};

const LEFT_TO_RIGHT_ISOLATE: char = '\u{2066}';
const RIGHT_TO_LEFT_ISOLATE: char = '\u{2067}';
const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_ISOLATE: char = '\u{2069}';
/// Replaces an unmatched closing control: it has no direction, and as many bytes, so offsets do not
/// move.
const ZERO_WIDTH_SPACE: char = '\u{200b}';
const PARAGRAPH_ENDS: [char; 4] = ['\n', '\r', '\u{85}', '\u{2029}'];
/// Some inputs take the algorithm time with the square of their length, so a longer paragraph is
/// given to it in parts.
const MAX_PART_BYTES: usize = 8192;

/// Which stretches decide a paragraph's direction: those of the first of these kinds that has any
/// text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    /// The sentence itself.
    Plain,
    /// Something that was pushed into it with a style.
    Styled,
    Isolate,
}

struct Stretch {
    range: Range<usize>,
    precedence: Precedence,
    is_piece: bool,
}

/// The blocks of right-to-left scripts, and the controls that ask for that direction.
#[inline]
pub(super) fn may_run_right_to_left(character: char) -> bool {
    matches!(
        character,
        '\u{590}'..='\u{8ff}'
            | '\u{200f}'
            | '\u{202b}'
            | '\u{202e}'
            | RIGHT_TO_LEFT_ISOLATE
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefe}'
            | '\u{10800}'..='\u{10fff}'
            | '\u{1e800}'..='\u{1efff}'
    )
}

/// Fills the empty `levels` with one for each byte, unless all of the text runs left to right.
#[inline]
pub(crate) fn find_levels<F: Face + ?Sized>(source: &Source<'_, F>, levels: &mut Vec<Level>) {
    let text = source.text;
    let told = source.options.direction;
    if told != Direction::RightToLeft
        && (text.is_ascii() || !text.chars().any(may_run_right_to_left))
    {
        return;
    }
    for paragraph in text.split_inclusive(PARAGRAPH_ENDS) {
        let end = levels.len() + paragraph.len();
        let is_right_to_left = match told {
            Direction::Auto => runs_right_to_left(text, &stretches(source, levels.len()..end)),
            _ => told == Direction::RightToLeft,
        };
        while levels.len() < end {
            let part = levels.len()..end_of_part(&text[..end], levels.len());
            resolve(text, &stretches(source, part), is_right_to_left, levels);
        }
    }
}

/// A part ends after a space if it can.
fn end_of_part(paragraph: &str, start: usize) -> usize {
    let end = paragraph.floor_char_boundary(start + MAX_PART_BYTES);
    let space = paragraph[start..end].rfind(' ').filter(|_| end < paragraph.len());
    space.map_or(end, |space| start + space + 1)
}

fn stretches<F: Face + ?Sized>(source: &Source<'_, F>, all: Range<usize>) -> Vec<Stretch> {
    let between = |range| Stretch { range, precedence: Precedence::Plain, is_piece: false };
    let first = source.pieces.partition_point(|piece| piece.range.end <= all.start);
    let mut stretches = Vec::new();
    let mut start = all.start;
    for piece in source.pieces[first..].iter().take_while(|piece| piece.range.start < all.end) {
        let range = piece.range.start.max(all.start)..piece.range.end.min(all.end);
        let span = source.spans.partition_point(|span| span.range.end <= range.start);
        let precedence = match piece.is_isolate {
            true => Precedence::Isolate,
            false if source.style(span as u32) == Style::PLAIN => Precedence::Plain,
            false => Precedence::Styled,
        };
        stretches.push(between(start..range.start));
        start = range.end;
        stretches.push(Stretch { range, precedence, is_piece: true });
    }
    stretches.push(between(start..all.end));
    stretches
}

fn runs_right_to_left(text: &str, stretches: &[Stretch]) -> bool {
    use unicode_bidi::Direction::{Mixed, Rtl};
    let is_written = |character: char| !character.is_whitespace() && character != '\u{fffc}';
    let inked = || stretches.iter().filter(|one| text[one.range.clone()].contains(is_written));
    let least = inked().map(|one| one.precedence).min();
    let deciding = inked().filter(|one| Some(one.precedence) == least);
    let mut directions = deciding.map(|one| get_base_direction(&text[one.range.clone()]));
    directions.find(|direction| *direction != Mixed) == Some(Rtl)
}

/// Appends the levels of consecutive stretches.
fn resolve(text: &str, stretches: &[Stretch], is_right_to_left: bool, levels: &mut Vec<Level>) {
    let mut copy = String::new();
    let mut places = Vec::new();
    for stretch in stretches {
        let own = &text[stretch.range.clone()];
        let opener = match stretch.precedence {
            Precedence::Isolate => Some(FIRST_STRONG_ISOLATE),
            _ if !(stretch.is_piece && may_reorder(own, is_right_to_left)) => None,
            _ if is_right_to_left => Some(RIGHT_TO_LEFT_ISOLATE),
            _ => Some(LEFT_TO_RIGHT_ISOLATE),
        };
        copy.extend(opener);
        places.push(copy.len()..copy.len() + own.len());
        match opener {
            Some(_) => push_sealed(own, &mut copy),
            None => copy.extend(own.chars().map(within_paragraph)),
        }
    }
    let base = u8::from(is_right_to_left);
    let resolved = ParagraphBidiInfo::new(&copy, Some(base.into())).reordered_levels(0..copy.len());
    let mut level = Level { paragraph: base, ..Level::default() };
    let mut end = 0;
    for place in places.into_iter().filter(|place| !place.is_empty()) {
        if let Some(control) = resolved[end..place.start].iter().min() {
            level.part = level.part.wrapping_add(1);
            level.fence = control.number();
        }
        end = place.end;
        levels.extend(resolved[place].iter().map(|own| Level { own: own.number(), ..level }));
    }
}

/// Whether a piece has anything that runs against its paragraph. If not it is left alone, so that
/// a number that was pushed in parts stays one.
fn may_reorder(piece: &str, is_right_to_left: bool) -> bool {
    use BidiClass::*;
    piece.chars().any(|character| match bidi_class(character) {
        L => is_right_to_left,
        R | AL | AN => !is_right_to_left,
        class => matches!(class, LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI),
    })
}

/// Appends the text of an isolate and closes it. Controls in it can neither close it early nor
/// stay open after it.
fn push_sealed(text: &str, copy: &mut String) {
    let mut open = 1;
    copy.extend(text.chars().map(|character| match character {
        LEFT_TO_RIGHT_ISOLATE..=FIRST_STRONG_ISOLATE => {
            open += 1;
            character
        }
        POP_ISOLATE if open == 1 => ZERO_WIDTH_SPACE,
        POP_ISOLATE => {
            open -= 1;
            character
        }
        _ => within_paragraph(character),
    }));
    copy.extend(std::iter::repeat_n(POP_ISOLATE, open));
}

/// Replaces the separators U+001C to U+001E, which would end a paragraph for the algorithm although
/// they end no line.
fn within_paragraph(character: char) -> char {
    if matches!(character, '\u{1c}'..='\u{1e}') { '\0' } else { character }
}
