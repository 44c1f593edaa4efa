//! JSON read an object at a time, so that every error has its place and no depth needs recursion.

use std::{
    borrow::Cow,
    fmt,
    marker::PhantomData,
    path::{Path, PathBuf},
};

use serde::{
    Deserialize, Deserializer,
    de::{
        self, DeserializeSeed, IntoDeserializer, MapAccess, Visitor, value::MapAccessDeserializer,
    },
};
use serde_json::value::RawValue;

use crate::{AssetError, brackets::Brackets};

/// Serde speaks of Rust's types, which the author of a scene need not know.
const PLAIN_WORDS: [(&str, &str); 7] = [
    ("expected f32", "expected a number"),
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected an array"),
    ("expected value", "expected a JSON value, which a comment or a bare word is not"),
    ("invalid type:", "found"),
    ("unknown variant", "unknown value"),
    ("EOF while parsing", "the file ends inside"),
];

/// A file's text. Every `&str` that names a place is a slice of it.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) path: &'a Path,
    pub(crate) text: &'a str,
}

impl<'a> Source<'a> {
    /// A path in the file is relative to it, and may have been written on Windows.
    pub(crate) fn resolve(self, written: &str) -> PathBuf {
        self.path.with_file_name("").join(written.replace('\\', "/"))
    }

    pub(crate) fn offset(self, place: &str) -> usize {
        place.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub(crate) fn error(self, place: &str, cause: impl fmt::Display) -> AssetError {
        self.error_at(self.offset(place), cause)
    }

    pub(crate) fn error_at(self, offset: usize, cause: impl fmt::Display) -> AssetError {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let (line, column) = (
            before.split('\n').count(),
            before.chars().rev().take_while(|&c| c != '\n').count() + 1,
        );
        AssetError::new(self.path, cause).at(format_args!("line {line}, column {column}"))
    }

    pub(crate) fn parse<T: Deserialize<'a>>(self, json: &'a str) -> Result<T, AssetError> {
        serde_json::from_str(json).map_err(|error| self.json_error(json, "", &error))
    }

    fn json_error(self, json: &str, field: &str, error: &serde_json::Error) -> AssetError {
        let lines_before: usize =
            json.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let message = error.to_string();
        let message = message
            .strip_suffix(&format!(" at line {} column {}", error.line(), error.column()))
            .unwrap_or(&message);
        // Serde quotes the unknown name and then the known ones.
        let mut quoted = message.split('`').skip(1).step_by(2);
        let advice = quoted
            .next()
            .filter(|_| message.starts_with("unknown "))
            .map(|name| suggest(name, quoted));
        let field = if field.is_empty() { String::new() } else { format!("{field}: ") };
        let offset = self.offset(json) + lines_before + error.column().saturating_sub(1);
        let message = PLAIN_WORDS
            .iter()
            .fold(message.to_owned(), |message, (serde, plain)| message.replace(serde, plain));
        self.error_at(offset, format!("{field}{message}{}", advice.unwrap_or_default()))
    }
}

/// The end of a message about an unknown name.
pub(crate) fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // Comparing takes time and memory for each pair of characters.
    let head = |name: &'a str| &name[..name.floor_char_boundary(64)];
    let name = name[..name.floor_char_boundary(64)].to_lowercase();
    let likeness = |known: &str| {
        strsim::normalized_damerau_levenshtein(&name, known) + strsim::jaro_winkler(&name, known)
    };
    let rated = known.into_iter().map(|known| (likeness(head(known)), known));
    let nearest = rated.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, known)| known);
    nearest.map(|nearest| format!("; the nearest known name is `{nearest}`")).unwrap_or_default()
}

pub(crate) struct Field<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) key: &'a str,
    pub(crate) value: &'a str,
}

impl Field<'_> {
    /// Generators write null for what is not set, and [`Object::lift`] leaves nothing.
    fn is_set(&self) -> bool {
        !matches!(self.value, "null" | "")
    }
}

/// An object whose fields are shared out among several structs.
pub(crate) struct Object<'a> {
    source: Source<'a>,
    json: &'a str,
    fields: Vec<Field<'a>>,
    known: Vec<&'static str>,
}

impl<'a> Object<'a> {
    pub(crate) fn read(source: Source<'a>, json: &'a str) -> Result<Self, AssetError> {
        let pairs = source.parse::<Pairs<'a>>(json)?.0;
        Self::of_pairs(source, json, pairs.iter().map(|(key, value)| (key.get(), value.get())))
    }

    /// Like [`Object::read`] for a value that is known to be valid, without reading what it holds.
    pub(crate) fn split(
        source: Source<'a>,
        json: &'a str,
        brackets: &Brackets<'a>,
    ) -> Result<Self, AssetError> {
        if !json.starts_with('{') {
            return Self::read(source, json);
        }
        let mut parts = brackets.parts(json);
        Self::of_pairs(source, json, std::iter::from_fn(|| parts.next().zip(parts.next())))
    }

    fn of_pairs(
        source: Source<'a>,
        json: &'a str,
        pairs: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, AssetError> {
        let field = |(key, value): (&'a str, _)| {
            let name =
                if key.contains('\\') { source.parse(key)? } else { key.trim_matches('"').into() };
            Ok(Field { name, key, value })
        };
        Ok(Self {
            source,
            json,
            fields: pairs.map(field).collect::<Result<_, _>>()?,
            known: Vec::new(),
        })
    }

    /// Takes out a field's value unread, if it begins with `bracket`. Structs then find it unset.
    pub(crate) fn lift(&mut self, name: &str, bracket: char) -> Option<&'a str> {
        let mut named = self.fields.iter_mut().filter(|field| field.name == name && field.is_set());
        let only = named
            .next()
            .filter(|field| field.value.starts_with(bracket) && named.next().is_none())?;
        let value = only.value;
        only.value = &value[..0];
        Some(value)
    }

    pub(crate) fn fields(&self) -> &[Field<'a>] {
        &self.fields
    }

    /// An error at the value of a field, or at the object if it has no such field.
    pub(crate) fn error(&self, name: &str, cause: impl fmt::Display) -> AssetError {
        let field = self.fields.iter().find(|field| field.name == name);
        self.source
            .error(field.map_or(self.json, |field| field.value), format_args!("{name}: {cause}"))
    }

    /// Reads the fields that `T` has, and leaves the others.
    pub(crate) fn take<T: Deserialize<'a>>(&mut self) -> Result<T, AssetError> {
        self.read_struct(false)
    }

    /// Reads the fields that `T` has. One that no struct has taken is an error.
    pub(crate) fn finish<T: Deserialize<'a>>(&mut self) -> Result<T, AssetError> {
        self.read_struct(true)
    }

    fn read_struct<T: Deserialize<'a>>(&mut self, is_last: bool) -> Result<T, AssetError> {
        let mut reader = StructReader { fields: &self.fields, names: &[], next: 0, failure: None };
        let read = T::deserialize(&mut reader);
        self.known.extend(reader.names);
        // A misspelt field explains a missing one, so it is reported first.
        let stray = self.fields.iter().find(|field| is_last && !self.known.contains(&&*field.name));
        if let Some(Field { name, key, .. }) = stray {
            let advice = suggest(name, self.known.iter().copied());
            return Err(self.source.error(key, format_args!("unknown field `{name}`{advice}")));
        }
        read.map_err(|error| match &reader.failure {
            Some((value, path)) => self.source.json_error(value, path, &error),
            None => self.source.error(self.json, error),
        })
    }
}

/// Shows a struct its own fields.
struct StructReader<'o, 'a> {
    fields: &'o [Field<'a>],
    names: &'static [&'static str],
    next: usize,
    /// The value that could not be read, and the path to the fault from the object.
    failure: Option<(&'a str, String)>,
}

impl<'a> Deserializer<'a> for &mut StructReader<'_, 'a> {
    type Error = serde_json::Error;

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.names = names;
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_map(self)
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'a> MapAccess<'a> for StructReader<'_, 'a> {
    type Error = serde_json::Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Self::Error> {
        let is_wanted = |field: &Field<'_>| self.names.contains(&&*field.name) && field.is_set();
        self.next += self.fields[self.next..].iter().take_while(|field| !is_wanted(field)).count();
        self.fields
            .get(self.next)
            .map(|field| seed.deserialize((*field.name).into_deserializer()))
            .transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(
        &mut self,
        seed: V,
    ) -> Result<V::Value, Self::Error> {
        let Field { name, value, .. } = &self.fields[self.next];
        self.next += 1;
        let (mut json, mut track) =
            (serde_json::Deserializer::from_str(value), serde_path_to_error::Track::new());
        let read = seed.deserialize(serde_path_to_error::Deserializer::new(&mut json, &mut track));
        read.inspect_err(|_| {
            let path = format!("{name}.{}", track.path()).replace(".[", "[");
            self.failure = Some((value, path.trim_end_matches(['.', '?']).to_owned()));
        })
    }
}

/// An object's keys and values, unread and in order.
struct Pairs<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Pairs<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Pairs(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Pairs<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}

/// A value with a short form, which is a string, and a long one, which is an object.
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(untagged, inline, description = ""))]
pub(crate) enum Either<Short, Long> {
    Short(Short),
    Long(Long),
}

// An untagged enum would hide what is wrong inside either form.
impl<'a, Short: Deserialize<'a>, Long: Deserialize<'a>> Deserialize<'a> for Either<Short, Long> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct Forms<T>(PhantomData<T>);

        impl<'a, Short: Deserialize<'a>, Long: Deserialize<'a>> Visitor<'a> for Forms<(Short, Long)> {
            type Value = Either<Short, Long>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or an object")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                Short::deserialize(text.into_deserializer()).map(Either::Short)
            }

            fn visit_map<A: MapAccess<'a>>(self, map: A) -> Result<Self::Value, A::Error> {
                Long::deserialize(MapAccessDeserializer::new(map)).map(Either::Long)
            }
        }

        deserializer.deserialize_any(Forms(PhantomData))
    }
}
