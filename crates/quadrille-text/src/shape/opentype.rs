//! Shapes with a face's OpenType tables, through harfrust.

use std::ops::Range;

use harfrust::{Buffer, BufferFlags, Direction, Script};

use super::{
    RawGlyph, Run,
    glyph::{ShapedGlyph, push_cluster},
};
use crate::{Face, OutlineFace, outline::PlanKey, source::Source};

/// Shapes each stretch of one script.
pub(super) fn shape<F: Face + ?Sized>(
    source: &Source<'_, F>,
    run: &Run<'_>,
    face: &OutlineFace,
    buffer: &mut Buffer,
    raw: &mut Vec<RawGlyph>,
    out: &mut Vec<ShapedGlyph>,
) {
    let options = &source.options;
    let style = source.style(run.graphemes[0].span);
    let is_right_to_left = run.graphemes[0].level.is_right_to_left();
    let mut start = 0;
    while start < run.graphemes.len() {
        let (script, length) = first_script(source, &run.graphemes[start..]);
        let plan = PlanKey {
            direction: if is_right_to_left {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            },
            script,
            language: style.language.or(options.language),
            features: [options.features, style.features],
            kerns: options.kerning,
            ligates: options.letter_spacing == 0.0,
        };
        let part = start..start + length;
        fill(buffer, source.text, run, part.clone());
        face.shape(&plan, buffer);
        if is_right_to_left {
            buffer.reverse();
        }
        collect(buffer, &run.graphemes[part], raw, out);
        start += length;
    }
}

/// The script that some graphemes begin in, and how many are in it. Digits, spaces and punctuation
/// go with any.
fn first_script<F: Face + ?Sized>(
    source: &Source<'_, F>,
    graphemes: &[ShapedGlyph],
) -> (Option<Script>, usize) {
    let script = |grapheme: &ShapedGlyph| match source.character(grapheme.byte) {
        ascii @ ..'\u{80}' => ascii.is_ascii_alphabetic().then_some(Script::LATIN),
        other => Some(harfrust::unicode::script(other.into())).filter(|script| {
            ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script)
        }),
    };
    let mut scripts = graphemes.iter().enumerate().filter_map(|(at, one)| Some((at, script(one)?)));
    let first = scripts.next().map(|(_, script)| script);
    let other = scripts.find(|&(_, script)| Some(script) != first);
    (first, other.map_or(graphemes.len(), |(at, _)| at))
}

/// Each character's cluster is the index of its grapheme in `part`.
fn fill(buffer: &mut Buffer, text: &str, run: &Run<'_>, part: Range<usize>) {
    buffer.clear();
    let start = run.graphemes[part.start].byte as usize;
    let end = run.graphemes.get(part.end).map_or(run.end, |next| next.byte as usize);
    for (cluster, index) in (0..).zip(part) {
        run.text_of(index, text)
            .chars()
            .for_each(|character| buffer.push(character.into(), cluster));
    }
    // Arabic joins across a change of colour or font.
    buffer.set_pre_context(&text[..start]);
    buffer.set_post_context(&text[end..]);
    buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
}

/// Appends the clusters of a buffer that is in the order of the text.
fn collect(
    buffer: &Buffer,
    graphemes: &[ShapedGlyph],
    raw: &mut Vec<RawGlyph>,
    out: &mut Vec<ShapedGlyph>,
) {
    let mut glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).peekable();
    let mut start = 0;
    while start < graphemes.len() {
        raw.clear();
        while let Some((info, at)) = glyphs.next_if(|(info, _)| info.cluster as usize <= start) {
            // The face has the grapheme's first character. A mark that it lacks is left out.
            if info.glyph_id != 0 {
                let offset = [at.x_offset as f32, -(at.y_offset as f32)];
                raw.push(RawGlyph { index: info.glyph_id, advance: at.x_advance as f32, offset });
            }
        }
        let end = glyphs.peek().map_or(graphemes.len(), |(info, _)| info.cluster as usize);
        push_cluster(&graphemes[start..end], raw, out);
        start = end;
    }
}
