//! Shapes with a face that has no OpenType tables: a glyph to a character, with pair kerning.

use super::{
    RawGlyph, Run,
    glyph::{ShapedGlyph, push_cluster},
};
use crate::{
    Face, FaceGlyph,
    characters::{is_invisible, take_composed},
    presentation::Presentation,
    source::Source,
    unicode,
};

pub(super) fn shape<F: Face + ?Sized>(
    source: &Source<'_, F>,
    run: &Run<'_>,
    raw: &mut Vec<RawGlyph>,
    out: &mut Vec<ShapedGlyph>,
) {
    let face = source.face(run.face());
    let graphemes = run.graphemes;
    let has = |character| face.find(character).is_some();
    let mut index = 0;
    let mut previous = None;
    while let Some(grapheme) = graphemes.get(index) {
        let next = graphemes.get(index + 1).map(|next| source.character(next.byte));
        let (form, length) = match unicode::presentation(source.text, grapheme.byte as usize, has) {
            Some(Presentation { ligature: Some((second, form)), .. }) if next == Some(second) => {
                (Some(form), 2)
            }
            Some(Presentation { single, .. }) => (single, 1),
            None if grapheme.level.is_right_to_left() => {
                let mirrored = unicode::mirrored(source.character(grapheme.byte));
                (mirrored.filter(|&mirrored| has(mirrored)), 1)
            }
            None => (None, 1),
        };
        raw.clear();
        raw.extend(form.and_then(|form| face.find(form)).map(RawGlyph::from));
        for part in index..index + length {
            let text = run.text_of(part, source.text);
            let mut rest = if form.is_some() { &text[text.ceil_char_boundary(1)..] } else { text };
            let shown = std::iter::from_fn(|| take_composed(&mut rest, has));
            let found = shown.filter(|&one| !is_invisible(one)).filter_map(|one| face.find(one));
            raw.extend(found.map(RawGlyph::from));
        }
        if raw.is_empty() {
            raw.extend(face.fallback().map(RawGlyph::from));
        }

        let start = out.len();
        let base = raw.first().map(|glyph| glyph.index);
        push_cluster(&graphemes[index..index + length], raw, out);
        if source.options.kerning
            && let (Some(first), Some(second)) = (previous, base)
        {
            out[start].kerning = face.kerning(first, second);
        }
        previous = base;
        index += length;
    }
}

impl From<FaceGlyph> for RawGlyph {
    #[inline]
    fn from(FaceGlyph { index, advance }: FaceGlyph) -> Self {
        Self { index, advance, offset: [0.0; 2] }
    }
}
