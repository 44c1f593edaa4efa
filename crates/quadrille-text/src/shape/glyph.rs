//! What shaping makes: glyphs in the order of the text, in their faces' own units.

use unicode_linebreak::{BreakClass, break_property};

use crate::{characters::ends_line, level::Level};

/// What begins at a glyph. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Boundary {
    /// Nothing: it is a mark, or another part of the glyph before it.
    None,
    /// A grapheme, where the caret may stand.
    Grapheme,
    /// A cluster, where the text may be cut.
    Cluster,
    /// A word, where a line may break.
    Word,
}

/// What a grapheme does in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Ink,
    /// It hangs over the edge where a line wraps.
    Space,
    LineEnd,
    SoftHyphen,
    Image,
    /// It is not in the text.
    Ellipsis,
}

impl Role {
    #[inline]
    pub(crate) fn of(character: char) -> Self {
        match character {
            '!'..='~' => Self::Ink,
            '\u{ad}' => Self::SoftHyphen,
            _ if !character.is_whitespace() => Self::Ink,
            _ if ends_line(character) => Self::LineEnd,
            _ if break_property(character.into()) == BreakClass::NonBreakingGlue => Self::Ink,
            _ => Self::Space,
        }
    }
}

/// A glyph, or a grapheme that has none of its own.
///
/// The first of each grapheme has all of its advance, so that is the grapheme's box. The graphemes
/// of a ligature share its advance evenly, and the first has the glyph.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShapedGlyph {
    /// Where its grapheme begins.
    pub(crate) byte: u32,
    pub(crate) span: u32,
    pub(crate) face: u8,
    pub(crate) index: Option<u32>,
    pub(crate) advance: f32,
    /// The gap before it, where that is not part of an advance.
    pub(crate) kerning: f32,
    /// From the left of its box to where it is drawn, with y down.
    pub(crate) offset: [f32; 2],
    pub(crate) level: Level,
    pub(crate) boundary: Boundary,
    pub(crate) role: Role,
}

/// A glyph as a font or a shaper gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawGlyph {
    pub(crate) index: u32,
    pub(crate) advance: f32,
    pub(crate) offset: [f32; 2],
}

/// Appends a cluster. `graphemes` have no glyph yet, and both are in the order of the text.
#[inline(always)]
pub(super) fn push_cluster(
    graphemes: &[ShapedGlyph],
    glyphs: &[RawGlyph],
    out: &mut Vec<ShapedGlyph>,
) {
    match (graphemes, glyphs) {
        // The fast path: nearly every cluster is one grapheme with one glyph.
        (&[grapheme], &[RawGlyph { index, advance, offset }]) => {
            out.push(ShapedGlyph { index: Some(index), advance, offset, ..grapheme })
        }
        _ => push_any_cluster(graphemes, glyphs, out),
    }
}

#[inline(never)]
fn push_any_cluster(graphemes: &[ShapedGlyph], glyphs: &[RawGlyph], out: &mut Vec<ShapedGlyph>) {
    let [first, later @ ..] = graphemes else { return };
    let width: f32 = glyphs.iter().map(|glyph| glyph.advance).sum();
    let share = width / graphemes.len() as f32;
    let mut next = ShapedGlyph { advance: share, ..*first };
    let mut passed = 0.0;
    for glyph in glyphs {
        let left = match first.level.is_right_to_left() {
            true => share - passed - glyph.advance,
            false => passed - (share - next.advance),
        };
        let offset = [left + glyph.offset[0], glyph.offset[1]];
        out.push(ShapedGlyph { index: Some(glyph.index), offset, ..next });
        passed += glyph.advance;
        next.advance = 0.0;
        next.boundary = Boundary::None;
    }
    if glyphs.is_empty() {
        out.push(next);
    }
    let within =
        |one: &ShapedGlyph| ShapedGlyph { advance: share, boundary: Boundary::Grapheme, ..*one };
    out.extend(later.iter().map(within));
}
