//! The markup languages of FairyGUI and NGUI. Nothing reads them unless it is asked to.

mod ngui;
mod ubb;
mod writer;

use crate::StyledText;
pub use writer::UbbWriter;

/// Unicode's own marks for an isolate, which localisation libraries also put around variables.
const OPEN_ISOLATE: char = '\u{2068}';
const CLOSE_ISOLATE: char = '\u{2069}';
const SPECIAL: [char; 4] = ['[', '\\', OPEN_ISOLATE, CLOSE_ISOLATE];

/// A markup language. Whatever is not one of its tags stays text, so parsing cannot fail. A
/// closing tag with nothing to close is dropped.
///
/// ```
/// # use quadrille_text::Markup;
/// let player = "[b]oss";
/// let line = Markup::Ubb.parse(&format!("[color=#ffcc00]{}[/color] joins", Markup::Ubb.escape(player)));
/// assert_eq!(line.as_str(), "[b]oss joins");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Markup {
    /// FairyGUI's UBB: `[b]`, `[color=#rrggbb]`, `[size=20]`, `[img]name[/img]` and so on.
    Ubb,
    /// NGUI's codes: `[rrggbb]` and `[-]`, `[b]`, `[sp=name]` and so on.
    Ngui,
}

impl Markup {
    /// The longest tag. A longer one stays text.
    pub const MAX_TAG_BYTES: usize = 2048;
    /// How many UBB tags may be open at once. Further ones stay text.
    pub const MAX_DEPTH: usize = 64;
    /// The largest size that a tag may set. One that asks for more stays text.
    pub const MAX_SIZE: f32 = 1024.0;
    /// The most that a tag may multiply the size by. One that asks for more stays text.
    pub const MAX_SCALE: f32 = 16.0;

    /// The text without its tags, and the styles that they give.
    pub fn parse(self, source: &str) -> StyledText {
        match self {
            Self::Ubb => Parser::<ubb::Ubb>::default().parse(source),
            Self::Ngui => Parser::<ngui::Ngui>::default().parse(source),
        }
    }

    /// Markup that reads as exactly `text`, to put between tags. It is
    /// [isolated](StyledText::push_isolated), so it cannot reorder the text around it either.
    pub fn escape(self, text: &str) -> String {
        if text.is_empty() {
            return String::new();
        }
        let escaped = |character| [SPECIAL.contains(&character).then_some('\\'), Some(character)];
        let inside = text.chars().flat_map(escaped).flatten();
        [OPEN_ISOLATE].into_iter().chain(inside).chain([CLOSE_ISOLATE]).collect()
    }
}

trait Language {
    fn style(&self) -> &crate::Style;

    /// Acts on the tag between a pair of brackets. Returns how much of `rest`, the source after
    /// it, belongs to the tag too, or `None` if this is no tag.
    fn tag(&mut self, tag: &str, rest: &str, out: &mut StyledText) -> Option<usize>;
}

#[derive(Default)]
struct Parser<L> {
    language: L,
    out: StyledText,
    /// Where the outermost open isolate begins, and how many are open.
    isolate: usize,
    depth: usize,
}

impl<L: Language> Parser<L> {
    fn parse(mut self, mut source: &str) -> StyledText {
        while let Some(special) = source.find(SPECIAL) {
            self.append(&source[..special]);
            source = self.read_special(&source[special..]);
        }
        self.append(source);
        self.finish()
    }

    fn append(&mut self, text: &str) {
        self.out.append(text, self.language.style());
    }

    /// Reads the escape, the mark or the tag that `source` begins with, or else one character. Returns the rest.
    fn read_special<'a>(&mut self, source: &'a str) -> &'a str {
        let (first, rest) = split_first(source);
        if first == "\\" && rest.starts_with(SPECIAL) {
            let (escaped, rest) = split_first(rest);
            self.append(escaped);
            return rest;
        } else if first.starts_with(OPEN_ISOLATE) {
            if self.depth == 0 {
                self.isolate = self.out.as_str().len();
            }
            self.depth += 1;
        } else if first.starts_with(CLOSE_ISOLATE) && self.depth > 0 {
            self.depth -= 1;
            if self.depth == 0 {
                self.out.isolate_from(self.isolate);
            }
        } else if let Some(length) = read_tag(source, &mut self.language, &mut self.out) {
            return &source[length..];
        } else {
            self.append(first);
        }
        rest
    }

    fn finish(mut self) -> StyledText {
        if self.depth > 0 {
            self.out.isolate_from(self.isolate);
        }
        self.out
    }
}

fn split_first(text: &str) -> (&str, &str) {
    text.split_at(text.ceil_char_boundary(1))
}

fn read_tag(source: &str, language: &mut impl Language, out: &mut StyledText) -> Option<usize> {
    let (tag, rest) = up_to_bracket(source.strip_prefix('[')?)?;
    Some(tag.len() + 2 + language.tag(&unisolated(tag), rest.strip_prefix(']')?, out)?)
}

/// Removes the isolate marks that [`Markup::escape`] adds. They mean nothing in a link or a name,
/// which is not shown.
fn unisolated(value: &str) -> String {
    value.replace([OPEN_ISOLATE, CLOSE_ISOLATE], "")
}

fn up_to_bracket(text: &str) -> Option<(&str, &str)> {
    let bracket =
        text.bytes().take(Markup::MAX_TAG_BYTES).position(|byte| matches!(byte, b'[' | b']'))?;
    Some(text.split_at(bracket))
}

/// A tag's name in lower case, and its value.
fn split_tag(tag: &str) -> (String, Option<&str>) {
    let (name, value) =
        tag.split_once('=').map_or((tag, None), |(name, value)| (name, Some(value.trim())));
    (name.to_ascii_lowercase(), value)
}

fn hex_bytes(digits: &str) -> Option<Vec<u8>> {
    let digits: Vec<_> = digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    let (pairs, odd) = digits.as_chunks();
    odd.is_empty().then(|| pairs.iter().map(|[high, low]| (high * 16 + low) as u8).collect())
}

fn positive(value: &str, most: f32) -> Option<f32> {
    value.parse().ok().filter(|&number| 0.0 < number && number <= most)
}
