//! The named fields of each record, in BMFont's order, which some readers rely on.

use crate::{Descriptor, DistanceField, Glyph, Kerning};

pub(super) enum Value<'a> {
    Text(&'a str),
    Number(f32),
    Whole(i64),
    Id(u32),
    List(&'a [f32]),
}

use Value::{Id, List, Number, Text, Whole};

pub(super) type Fields<'a> = Vec<(&'static str, Value<'a>)>;

pub(super) fn info(font: &Descriptor) -> Fields<'_> {
    let info = &font.info;
    let mut fields = vec![
        ("face", Text(&info.face)),
        ("size", Number(info.size)),
        ("bold", Whole(info.bold.into())),
        ("italic", Whole(info.italic.into())),
        ("charset", Text(&info.charset)),
        ("unicode", Whole(info.unicode.into())),
        ("stretchH", Number(info.stretch)),
        ("smooth", Whole(info.smooth.into())),
        ("aa", Number(info.supersampling)),
        ("padding", List(&info.padding)),
        ("spacing", List(&info.spacing)),
        ("outline", Number(info.outline)),
    ];
    fields.extend(info.fixed_height.then_some(("fixedHeight", Whole(1))));
    fields
}

pub(super) fn common(font: &Descriptor) -> Fields<'_> {
    let common = &font.common;
    vec![
        ("lineHeight", Number(common.line_height)),
        ("base", Number(common.base)),
        ("scaleW", Number(common.page_size[0])),
        ("scaleH", Number(common.page_size[1])),
        ("pages", Whole(font.pages.len() as i64)),
        ("packed", Whole(common.packed.into())),
        ("alphaChnl", Whole(common.alpha as i64)),
        ("redChnl", Whole(common.red as i64)),
        ("greenChnl", Whole(common.green as i64)),
        ("blueChnl", Whole(common.blue as i64)),
    ]
}

pub(super) fn page((id, file): (usize, &String)) -> Fields<'_> {
    vec![("id", Whole(id as i64)), ("file", Text(file))]
}

pub(super) fn distance_field(field: &DistanceField) -> Fields<'_> {
    vec![("fieldType", Text(field.kind.name())), ("distanceRange", Number(field.range))]
}

pub(super) fn count(records: usize) -> Fields<'static> {
    vec![("count", Whole(records as i64))]
}

pub(super) fn glyph(glyph: &Glyph) -> Fields<'_> {
    vec![
        ("id", Id(glyph.id)),
        ("x", Number(glyph.origin[0])),
        ("y", Number(glyph.origin[1])),
        ("width", Number(glyph.size[0])),
        ("height", Number(glyph.size[1])),
        ("xoffset", Number(glyph.offset[0])),
        ("yoffset", Number(glyph.offset[1])),
        ("xadvance", Number(glyph.advance)),
        ("page", Whole(glyph.page.into())),
        ("chnl", Whole(glyph.channels.chnl().into())),
    ]
}

pub(super) fn kerning(pair: &Kerning) -> Fields<'_> {
    vec![("first", Id(pair.first)), ("second", Id(pair.second)), ("amount", Number(pair.amount))]
}

impl Value<'_> {
    /// The value with no quotes or escapes.
    pub(super) fn bare(&self) -> String {
        match self {
            Text(text) => (*text).to_owned(),
            Number(number) => number.to_string(),
            Whole(whole) => whole.to_string(),
            Id(Glyph::FALLBACK_ID) => "-1".to_owned(),
            Id(id) => id.to_string(),
            List(numbers) => numbers.iter().map(f32::to_string).collect::<Vec<_>>().join(","),
        }
    }
}
