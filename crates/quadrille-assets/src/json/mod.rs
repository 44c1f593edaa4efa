//! Reads JSON so that each error has its line, its column and the path to its field.
//!
//! `serde_json` does all the parsing. It hands values over as slices of the file, so a slice is also
//! a place in the file. An [`Object`] shares its fields out among several structs, and each value
//! is then deserialised with an error type that words serde's complaints for the file's author.

mod either;
mod error;
mod object;
mod source;
mod value;

pub(crate) use either::Either;
pub(crate) use error::suggest;
pub(crate) use object::Object;
pub(crate) use source::Source;
pub(crate) use value::Field;
