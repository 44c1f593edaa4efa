//! Why a descriptor could not be read or written.

use std::fmt;

use crate::Syntax;

/// Where in a descriptor a fault is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A line, from 1.
    Line(usize),
    /// An offset into a binary file.
    Byte(usize),
    /// A record, such as `chars[3]` or `char id=65`.
    Record(String),
    /// The descriptor as a whole.
    Whole,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
            Self::Record(record) => f.write_str(record),
            Self::Whole => f.write_str("the descriptor"),
        }
    }
}

/// A descriptor that cannot be read. It reads as `place: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    place: Place,
    cause: String,
}

impl ParseError {
    pub(crate) fn new(place: Place, cause: impl fmt::Display) -> Self {
        Self { place, cause: cause.to_string() }
    }

    /// Where the fault is.
    pub fn place(&self) -> &Place {
        &self.place
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::Whole => f.write_str(&self.cause),
            place => write!(f, "{place}: {}", self.cause),
        }
    }
}

/// A font that has something which the chosen syntax has no way to say.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the {syntax} syntax cannot hold {what}")]
pub struct WriteError {
    pub(crate) syntax: Syntax,
    pub(crate) what: String,
}
