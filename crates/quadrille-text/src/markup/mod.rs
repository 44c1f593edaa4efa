//! The markup languages of FairyGUI and NGUI. Nothing reads them unless it is asked to.

mod ngui;
mod ubb;

use crate::StyledText;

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
            Self::Ubb => parse(source, ubb::Ubb::default()),
            Self::Ngui => parse(source, ngui::Ngui::default()),
        }
    }

    /// Markup that reads as exactly `text`, to put between tags.
    pub fn escape(self, text: &str) -> String {
        text.replace('\\', "\\\\").replace('[', "\\[")
    }
}

trait Language {
    fn style(&self) -> &crate::Style;

    /// Acts on the tag between a pair of brackets. Returns how much of `rest`, the source after
    /// it, belongs to the tag too, or `None` if this is no tag.
    fn tag(&mut self, tag: &str, rest: &str, out: &mut StyledText) -> Option<usize>;
}

fn parse(mut source: &str, mut language: impl Language) -> StyledText {
    let mut out = StyledText::default();
    while let Some(special) = source.find(['[', '\\']) {
        out.push(&source[..special], language.style());
        source = &source[special..];
        if source.starts_with("\\[") || source.starts_with("\\\\") {
            out.push(&source[1..2], language.style());
            source = &source[2..];
        } else if let Some(length) = read_tag(source, &mut language, &mut out) {
            source = &source[length..];
        } else {
            out.push(&source[..1], language.style());
            source = &source[1..];
        }
    }
    out.push(source, language.style());
    out
}

fn read_tag(source: &str, language: &mut impl Language, out: &mut StyledText) -> Option<usize> {
    let (tag, rest) = up_to_bracket(source.strip_prefix('[')?)?;
    Some(tag.len() + 2 + language.tag(tag, rest.strip_prefix(']')?, out)?)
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
