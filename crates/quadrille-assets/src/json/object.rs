//! An object whose fields are shared out among several structs.
//!
//! Serde's `flatten` does that too, but it cannot refuse unknown fields or say where a fault is.

use std::fmt;

use serde::{Deserialize, Deserializer, de::Visitor};

use super::{
    error::{ValueError, suggest},
    source::Source,
    value::{Entries, Field, split_object},
};
use crate::AssetError;

pub(crate) struct Object<'a> {
    source: Source<'a>,
    /// A slice of the file that begins at the opening brace.
    place: &'a str,
    fields: Vec<Field<'a>>,
    /// The field names of the structs that have been read.
    known: Vec<&'static str>,
}

impl<'a> Object<'a> {
    pub(crate) fn new(source: Source<'a>, place: &'a str, fields: Vec<Field<'a>>) -> Self {
        Self { source, place, fields, known: Vec::new() }
    }

    pub(crate) fn read(source: Source<'a>, json: &'a str) -> Result<Self, AssetError> {
        let fields = split_object(json).map_err(|error| source.value_error(error))?;
        Ok(Self::new(source, json, fields))
    }

    pub(crate) fn place(&self) -> &'a str {
        self.place
    }

    pub(crate) fn fields(&self) -> &[Field<'a>] {
        &self.fields
    }

    /// An error at the value of a field, or at the object if it has no such field.
    pub(crate) fn error(&self, name: &str, cause: impl fmt::Display) -> AssetError {
        let field = self.fields.iter().find(|field| field.name == name);
        self.source
            .error(field.map_or(self.place, |field| field.value), format_args!("{name}: {cause}"))
    }

    /// Reads the fields that `T` has, and leaves the others.
    pub(crate) fn take<T: Deserialize<'a>>(&mut self) -> Result<T, AssetError> {
        T::deserialize(&mut *self).map_err(|error| self.source.value_error(error.at(self.place)))
    }

    /// Reads the fields that `T` has. One that no struct has taken is an error.
    pub(crate) fn finish<T: Deserialize<'a>>(&mut self) -> Result<T, AssetError> {
        let read = self.take();
        // A misspelt field explains a missing one, so it is reported first.
        let unknown = self.fields.iter().find(|field| !self.known.contains(&&*field.name));
        if let Some(Field { name, key, .. }) = unknown {
            let advice = suggest(name, self.known.iter().copied());
            return Err(self.source.error(key, format_args!("unknown field `{name}`{advice}")));
        }
        read
    }
}

/// Shows a struct only its own fields.
impl<'a> Deserializer<'a> for &mut Object<'a> {
    type Error = ValueError<'a>;

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.known.extend(names);
        let own = self.fields.iter().filter(|field| names.contains(&&*field.name));
        visitor.visit_map(Entries::new(own.cloned().collect()))
    }

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        visitor.visit_map(Entries::new(self.fields.clone()))
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
