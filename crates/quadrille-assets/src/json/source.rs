//! The text of a JSON file, and errors at places in it.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use serde::Deserialize;

use super::{
    error::ValueError,
    value::{Field, Value},
};
use crate::AssetError;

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
        let line = before.split('\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        AssetError::new(self.path, cause).at(format_args!("line {line}, column {column}"))
    }

    /// The error that `serde_json` gave for `json`, which is a slice of the file.
    pub(crate) fn parser_error(self, json: &'a str, error: &serde_json::Error) -> AssetError {
        self.value_error(ValueError::from_parser(json, error))
    }

    pub(super) fn value_error(self, error: ValueError<'a>) -> AssetError {
        self.error(error.place.unwrap_or(self.text), error)
    }

    /// Deserialises a value.
    pub(crate) fn parse<T: Deserialize<'a>>(self, json: &'a str) -> Result<T, AssetError> {
        T::deserialize(Value::new(json)).map_err(|error| self.value_error(error.at(json)))
    }

    /// Deserialises the value of a field. An error's path begins with the field's name.
    pub(crate) fn parse_field<T: Deserialize<'a>>(
        self,
        field: &Field<'a>,
    ) -> Result<T, AssetError> {
        T::deserialize(Value::new(field.value))
            .map_err(|error| self.value_error(error.at(field.value).in_field(&field.name)))
    }
}
