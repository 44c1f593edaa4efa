//! The text, XML and JSON syntaxes.

use quick_xml::escape::escape;

use super::fields::{self, Fields, Value};
use crate::{Descriptor, read};

pub(super) fn text(font: &Descriptor) -> Result<String, String> {
    for name in [&font.info.face, &font.info.charset].into_iter().chain(&font.pages) {
        let line = format!("name=\"{name}\" next=0");
        if name.contains(['\n', '\r']) || read::text::Fields(&line).next() != Some(("name", name)) {
            return Err(format!("the name {name:?}"));
        }
    }
    let mut text = String::new();
    let mut line = |name: &str, fields: Fields<'_>| {
        text += name;
        for (key, value) in fields {
            let written = match value {
                Value::Text(text) => format!("\"{text}\""),
                // Not -1 for the fallback glyph, which the `bmfont` crate refuses.
                Value::Id(id) => id.to_string(),
                _ => value.bare(),
            };
            text.extend([" ", key, "=", &written]);
        }
        text += "\n";
    };
    line("info", fields::info(font));
    line("common", fields::common(font));
    font.pages.iter().enumerate().for_each(|page| line("page", fields::page(page)));
    line("chars", fields::count(font.glyphs.len()));
    font.glyphs.iter().for_each(|glyph| line("char", fields::glyph(glyph)));
    line("kernings", fields::count(font.kernings.len()));
    font.kernings.iter().for_each(|pair| line("kerning", fields::kerning(pair)));
    // This record is an extension. It comes last, so that it does not disturb readers that expect
    // the others in a fixed order.
    if let Some(field) = &font.distance_field {
        line("distanceField", fields::distance_field(field));
    }
    Ok(text)
}

pub(super) fn xml(font: &Descriptor) -> String {
    let tag = |name: &str, fields: Fields<'_>| {
        let attribute =
            |(key, value): &(_, Value<'_>)| format!(" {key}=\"{}\"", escape(value.bare()));
        format!("<{name}{}", fields.iter().map(attribute).collect::<String>())
    };
    let single = |name, fields| format!("  {}/>\n", tag(name, fields));
    let list = |name, count, member, members: Vec<Fields<'_>>| {
        let members = members.into_iter().map(|fields| format!("    {}/>\n", tag(member, fields)));
        format!("  {}>\n{}  </{name}>\n", tag(name, count), members.collect::<String>())
    };
    let Descriptor { pages, glyphs, kernings, distance_field, .. } = font;
    [
        "<?xml version=\"1.0\"?>\n<font>\n".to_owned(),
        single("info", fields::info(font)),
        single("common", fields::common(font)),
        list("pages", Vec::new(), "page", pages.iter().enumerate().map(fields::page).collect()),
        distance_field
            .iter()
            .map(|field| single("distanceField", fields::distance_field(field)))
            .collect(),
        list(
            "chars",
            fields::count(glyphs.len()),
            "char",
            glyphs.iter().map(fields::glyph).collect(),
        ),
        list(
            "kernings",
            fields::count(kernings.len()),
            "kerning",
            kernings.iter().map(fields::kerning).collect(),
        ),
        "</font>\n".to_owned(),
    ]
    .concat()
}

pub(super) fn json(font: &Descriptor) -> String {
    let string = |text: &str| serde_json::Value::from(text).to_string();
    let object = |fields: Fields<'_>| {
        let member = |(key, value): &(_, Value<'_>)| match value {
            Value::Text(text) => format!("\"{key}\": {}", string(text)),
            Value::List(_) => format!("\"{key}\": [{}]", value.bare()),
            _ => format!("\"{key}\": {}", value.bare()),
        };
        format!("{{{}}}", fields.iter().map(member).collect::<Vec<_>>().join(", "))
    };
    let array = |members: Vec<String>| match members.is_empty() {
        true => "[]".to_owned(),
        false => format!("[\n    {}\n  ]", members.join(",\n    ")),
    };
    let mut members = vec![
        ("info", object(fields::info(font))),
        ("common", object(fields::common(font))),
        ("pages", array(font.pages.iter().map(|file| string(file)).collect())),
        ("chars", array(font.glyphs.iter().map(fields::glyph).map(object).collect())),
        ("kernings", array(font.kernings.iter().map(fields::kerning).map(object).collect())),
    ];
    members.extend(
        font.distance_field.map(|field| ("distanceField", object(fields::distance_field(&field)))),
    );
    let members: Vec<_> =
        members.iter().map(|(key, value)| format!("  \"{key}\": {value}")).collect();
    format!("{{\n{}\n}}\n", members.join(",\n"))
}
