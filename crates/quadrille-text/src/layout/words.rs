//! Where lines may break: by Unicode's rules (UAX #14), and by a dictionary in scripts without spaces.

use unicode_linebreak::{BreakOpportunity, linebreaks};

use crate::{
    WordBreak,
    shape::{Boundary, ShapedGlyph},
    unicode,
};

/// Marks the clusters before which a line may break. `starts` is scratch space.
pub(super) fn mark_words(
    text: &str,
    word_break: WordBreak,
    starts: &mut Vec<usize>,
    glyphs: &mut [ShapedGlyph],
) {
    let is_kept = |at: usize| {
        word_break == WordBreak::KeepAll
            && text[..at].ends_with(char::is_alphanumeric)
            && text[at..].starts_with(char::is_alphanumeric)
    };
    let allowed =
        linebreaks(text).filter(|&(at, kind)| kind == BreakOpportunity::Allowed && !is_kept(at));
    mark(allowed.map(|(at, _)| at), glyphs);
    if !text.is_ascii() {
        starts.clear();
        unicode::find_word_starts(text, starts);
        mark(starts.iter().copied(), glyphs);
    }
}

/// A start inside a cluster is passed over.
fn mark(starts: impl Iterator<Item = usize>, glyphs: &mut [ShapedGlyph]) {
    let mut index = 0;
    for start in starts {
        index += glyphs[index..].iter().take_while(|glyph| (glyph.byte as usize) < start).count();
        if let Some(glyph) = glyphs.get_mut(index)
            && (glyph.byte as usize, glyph.boundary) == (start, Boundary::Cluster)
        {
            glyph.boundary = Boundary::Word;
        }
    }
}
