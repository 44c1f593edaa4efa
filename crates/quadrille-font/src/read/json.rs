//! The JSON syntax: its usual shape, its flat shape, and what converters make of the XML.
//!
//! It is read in one pass, with no tree in between.

use std::{borrow::Cow, fmt};

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::builder::Builder;
use crate::{ParseError, Place};

const ROOT: &str = "font";
/// The keys of the root that hold records, and the name of those records.
const HOLDERS: [(&str, &str); 9] = [
    (ROOT, ROOT),
    ("info", "info"),
    ("common", "common"),
    ("distanceField", "distanceField"),
    ("file", "page"),
    ("pages", "page"),
    ("chars", "char"),
    ("kernings", "kerning"),
    ("kerning", "kerning"),
];

pub(super) fn read(text: &str) -> Result<Builder, ParseError> {
    let mut reader = Reader::default();
    let mut json = serde_json::Deserializer::from_str(text);
    let root = Records { reader: &mut reader, key: ROOT, name: ROOT, index: None };
    match root.deserialize(&mut json).and_then(|()| json.end()) {
        Ok(()) => Ok(reader.builder),
        Err(error) => Err(reader.fault.unwrap_or_else(|| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            ParseError::new(Place::Line(error.line()), cause)
        })),
    }
}

type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

#[derive(Default)]
struct Reader<'a> {
    builder: Builder,
    /// The fields of the objects that are open, the outermost first.
    fields: Vec<Field<'a>>,
    /// Why reading was stopped, if the JSON itself was sound.
    fault: Option<ParseError>,
}

/// A value that is one record, a list of them, or an object around either.
struct Records<'r, 'a> {
    reader: &'r mut Reader<'a>,
    key: &'static str,
    name: &'static str,
    index: Option<usize>,
}

impl Records<'_, '_> {
    /// Gives the builder the fields from `first` on, as a record.
    fn emit<E: de::Error>(&mut self, name: &str, first: usize) -> Result<(), E> {
        let Reader { builder, fields, fault } = &mut *self.reader;
        let fields = fields[first..].iter().map(|(key, value)| (key, value));
        builder.record(name, fields).map_err(|cause| {
            let index = self.index.map(|index| format!("[{index}]")).unwrap_or_default();
            *fault = Some(ParseError::new(Place::Record(format!("{}{index}", self.key)), &cause));
            E::custom(cause)
        })
    }

    fn holder(&self, key: &str) -> Option<(&'static str, &'static str)> {
        match self.name {
            ROOT => HOLDERS.into_iter().find(|holder| holder.0 == key),
            name => (self.index.is_none() && key == name).then_some((self.key, name)),
        }
    }
}

impl<'a> DeserializeSeed<'a> for Records<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Records<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` records", self.name)
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<(), A::Error> {
        let first = self.reader.fields.len();
        while let Some(Text(key)) = map.next_key()? {
            if let Some((key, name)) = self.holder(&key) {
                map.next_value_seed(Records { reader: self.reader, key, name, index: None })?;
            } else {
                let value = as_text(&key, map.next_value()?);
                self.reader.fields.push((key, value));
            }
        }
        let mut keys = self.reader.fields[first..].iter().map(|(key, _)| key);
        match self.name {
            ROOT if keys.any(|key| key == "lineHeight") => {
                self.emit("info", first)?;
                self.emit("common", first)?;
            }
            ROOT => {}
            "page" | "char" | "kerning" if keys.all(|key| key == "count") => {}
            name => self.emit(name, first)?,
        }
        self.reader.fields.truncate(first);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        for index in (0..).map(Some) {
            if list.next_element_seed(Records { reader: self.reader, index, ..self })?.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        if self.name == "page" && text.parse::<u32>().is_err() {
            let first = self.reader.fields.len();
            self.reader.fields.push(("file".into(), text.to_owned().into()));
            self.emit("page", first)?;
            self.reader.fields.truncate(first);
        }
        Ok(())
    }

    /// In the flat shape, `pages` is only a count.
    fn visit_u64<E>(self, _: u64) -> Result<(), E> {
        Ok(())
    }

    fn visit_f64<E>(self, _: f64) -> Result<(), E> {
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }
}

/// A value as the text syntax would have it.
fn as_text<'a>(key: &str, value: &'a RawValue) -> Cow<'a, str> {
    let json = value.get();
    match json.as_bytes() {
        [b'"', ..] => serde_json::from_str(json).map(|Text(text)| text).unwrap_or_default(),
        // Some generators list the font's characters here.
        [b'[', ..] if key == "charset" => "".into(),
        [b'[', ..] => json.replace(['[', ']', '"'], "").into(),
        b"null" => "".into(),
        _ => json.into(),
    }
}

/// A string, borrowed unless it has escapes.
struct Text<'a>(Cow<'a, str>);

impl<'a> Deserialize<'a> for Text<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_str(Text("".into()))
    }
}

impl<'a> Visitor<'a> for Text<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Self, E> {
        Ok(Self(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self(text.to_owned().into()))
    }
}
