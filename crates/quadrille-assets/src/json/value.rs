//! A deserialiser for one value of a file.
//!
//! `serde_json`'s own has a fixed error type, whose messages name Rust's types and do not give out
//! the names that were expected. This one has `serde_json` split a value into its parts, and passes
//! those on with [`ValueError`] as the error type.

use std::{borrow::Cow, fmt, iter::Enumerate, vec};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::error::{ValueError, one_of};

type Result<'a, T> = std::result::Result<T, ValueError<'a>>;

/// More than any field needs. It bounds the recursion of untagged enums, which read any value whole.
const MAX_DEPTH: u32 = 8;

/// A key and a value of an object, as slices of the file.
#[derive(Clone)]
pub(crate) struct Field<'a> {
    /// The key without its quotes and escapes.
    pub(crate) name: Cow<'a, str>,
    pub(crate) key: &'a str,
    /// Empty if the value is read elsewhere. Structs then find the field unset.
    pub(crate) value: &'a str,
}

impl<'a> Field<'a> {
    pub(crate) fn new<E: Error>(key: &'a str, value: &'a str) -> std::result::Result<Self, E> {
        // The parser's own error would count its column from the start of the key.
        let invalid = |_| E::custom("this key has an escape that is not a character");
        let name = match key.contains('\\') {
            true => serde_json::from_str(key).map_err(invalid)?,
            false => key.trim_matches('"').into(),
        };
        Ok(Self { name, key, value })
    }

    /// Generators write `null` for what is not set.
    fn is_set(&self) -> bool {
        !matches!(self.value, "null" | "")
    }
}

/// The fields of the object `json`, in order.
pub(super) fn split_object(json: &str) -> Result<'_, Vec<Field<'_>>> {
    struct Fields;

    impl<'a> Visitor<'a> for Fields {
        type Value = Vec<Field<'a>>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'a>>(
            self,
            mut map: A,
        ) -> std::result::Result<Self::Value, A::Error> {
            let mut fields = Vec::new();
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                fields.push(Field::new(key.get(), value.get())?);
            }
            Ok(fields)
        }
    }

    let mut parser = serde_json::Deserializer::from_str(json);
    let fields = parser.deserialize_map(Fields).and_then(|fields| parser.end().map(|()| fields));
    fields.map_err(|error| match error.is_data() && !json.trim_start().starts_with('{') {
        true => ValueError::mismatch(json.trim(), "an object").at(json),
        false => ValueError::from_parser(json, &error),
    })
}

/// Valid JSON, with no white space around it.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    json: &'a str,
    depth: u32,
}

impl<'a> Value<'a> {
    pub(super) fn new(json: &'a str) -> Self {
        Self { json, depth: 0 }
    }

    fn parse<T: Deserialize<'a>>(self) -> Result<'a, T> {
        serde_json::from_str(self.json).map_err(|error| ValueError::from_parser(self.json, &error))
    }

    fn mismatch(self, expected: impl fmt::Display) -> ValueError<'a> {
        ValueError::mismatch(self.json, expected)
    }

    fn inner_depth(self) -> Result<'a, u32> {
        if self.depth == MAX_DEPTH {
            return Err(Error::custom("no field nests this deep"));
        }
        Ok(self.depth + 1)
    }

    fn number(self) -> Result<'a, f64> {
        if !self.json.starts_with(|first: char| first == '-' || first.is_ascii_digit()) {
            return Err(self.mismatch("a number"));
        }
        self.parse()
    }

    fn elements(self) -> Result<'a, Elements<'a>> {
        if !self.json.starts_with('[') {
            return Err(self.mismatch("an array"));
        }
        let depth = self.inner_depth()?;
        Ok(Elements { rest: self.parse::<Vec<_>>()?.into_iter().enumerate(), depth })
    }

    fn entries(self) -> Result<'a, Entries<'a>> {
        Ok(Entries { depth: self.inner_depth()?, ..Entries::new(split_object(self.json)?) })
    }
}

impl<'a> Deserializer<'a> for Value<'a> {
    type Error = ValueError<'a>;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<'a, V::Value> {
        match self.json.as_bytes().first() {
            Some(b'{') => visitor.visit_map(self.entries()?),
            Some(b'[') => visitor.visit_seq(self.elements()?),
            Some(b'"') => visitor.visit_string(self.parse()?),
            Some(b't' | b'f') => visitor.visit_bool(self.parse()?),
            Some(b'n') => visitor.visit_unit(),
            _ => match self.json.parse() {
                Ok(integer) => visitor.visit_i64(integer),
                Err(_) => visitor.visit_f64(self.number()?),
            },
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<'a, V::Value> {
        if self.json == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<'a, V::Value> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<'a, V::Value> {
        visitor.visit_f64(self.number()?)
    }

    /// An index. Many generators write it as `3.0`.
    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<'a, V::Value> {
        match self.number() {
            Ok(number) if number >= 0.0 && number.fract() == 0.0 => {
                visitor.visit_u64(number as u64)
            }
            _ => Err(self.mismatch("a whole number from 0 on")),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<'a, V::Value> {
        visitor.visit_seq(self.elements()?)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<'a, V::Value> {
        if !self.json.starts_with('[') {
            return Err(self.mismatch(format_args!("an array of {length} values")));
        }
        let elements = self.elements()?;
        match elements.rest.len() {
            found if found == length => visitor.visit_seq(elements),
            found => Err(Error::custom(format_args!("expected {length} values, found {found}"))),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<'a, V::Value> {
        visitor.visit_map(self.entries()?)
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<'a, V::Value> {
        // As in `serde_json`, an array of all the fields in order is a struct too.
        match self.json.starts_with('[').then(|| self.elements()).transpose()? {
            Some(elements) if elements.rest.len() == names.len() => visitor.visit_seq(elements),
            _ => self.deserialize_map(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<'a, V::Value> {
        if self.json.starts_with('"') {
            return visitor.visit_enum(self.parse::<String>()?.into_deserializer());
        }
        // `serde_json` also takes `{"name": null}` for `"name"`.
        serde_json::Deserializer::from_str(self.json)
            .deserialize_enum("", names, visitor)
            .map_err(|_| self.mismatch(one_of(names)))
    }

    /// This is how a `RawValue` asks for its text, which only `serde_json` can give it.
    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<'a, V::Value> {
        serde_json::Deserializer::from_str(self.json)
            .deserialize_newtype_struct(name, visitor)
            .map_err(|error| ValueError::from_parser(self.json, &error))
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<'a, V::Value> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 char str string bytes byte_buf unit unit_struct tuple_struct
        identifier
    }
}

/// The elements of an array.
struct Elements<'a> {
    rest: Enumerate<vec::IntoIter<&'a RawValue>>,
    depth: u32,
}

impl<'a> SeqAccess<'a> for Elements<'a> {
    type Error = ValueError<'a>;

    fn next_element_seed<T: DeserializeSeed<'a>>(
        &mut self,
        seed: T,
    ) -> Result<'a, Option<T::Value>> {
        let Some((index, element)) = self.rest.next() else { return Ok(None) };
        let value = seed.deserialize(Value { json: element.get(), depth: self.depth });
        value.map(Some).map_err(|error| error.at(element.get()).in_element(index))
    }
}

/// The fields of an object, without those that are not set.
pub(super) struct Entries<'a> {
    fields: Vec<Field<'a>>,
    next: usize,
    depth: u32,
}

impl<'a> Entries<'a> {
    pub(super) fn new(mut fields: Vec<Field<'a>>) -> Self {
        fields.retain(Field::is_set);
        Self { fields, next: 0, depth: 0 }
    }
}

impl<'a> MapAccess<'a> for Entries<'a> {
    type Error = ValueError<'a>;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<'a, Option<K::Value>> {
        let Some(Field { name, key, .. }) = self.fields.get(self.next) else { return Ok(None) };
        let read: Result<'a, _> = seed.deserialize((**name).into_deserializer());
        read.map(Some).map_err(|error| error.at(key))
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<'a, V::Value> {
        let Field { name, value, .. } = &self.fields[self.next];
        self.next += 1;
        seed.deserialize(Value { json: value, depth: self.depth })
            .map_err(|error| error.at(value).in_field(name))
    }
}
