//! Tells the syntaxes apart, and reads each into one builder.

mod binary;
mod builder;
mod json;
pub(crate) mod text;
mod usual;
mod xml;

use std::fmt;

use crate::{Font, ParseError, Place};

/// The four ways to store a descriptor. A file's extension says nothing about which it uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// A record per line.
    Text,
    /// An element per record.
    Xml,
    /// The usual shape is written; the flat shape is read too.
    Json,
    /// Version 3 is written; versions 1 and 2 are read too.
    Binary,
}

impl Syntax {
    /// The syntax of a descriptor, from its content.
    pub fn detect(bytes: &[u8]) -> Self {
        // What is skipped here is white space and byte order marks, in UTF-8 or UTF-16.
        match (bytes, bytes.iter().find(|byte| byte.is_ascii_graphic())) {
            ([b'B', b'M', b'F', 0..=8, ..], _) => Self::Binary,
            (_, Some(b'<')) => Self::Xml,
            (_, Some(b'{')) => Self::Json,
            _ => Self::Text,
        }
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["text", "XML", "JSON", "binary"][*self as usize])
    }
}

impl Font {
    /// The longest descriptor. One of 60,000 glyphs in XML has 8 MiB.
    pub const MAX_FILE_BYTES: usize = 128 << 20;

    /// Reads a descriptor in any syntax.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        if bytes.len() > Self::MAX_FILE_BYTES {
            let cause = format!("a descriptor may have {} MiB at most", Self::MAX_FILE_BYTES >> 20);
            return Err(ParseError::new(Place::Whole, cause));
        }
        let read_text = match Syntax::detect(bytes) {
            Syntax::Binary => return binary::read(bytes)?.finish(),
            Syntax::Text => text::read,
            Syntax::Xml => xml::read,
            Syntax::Json => json::read,
        };
        read_text(&encoding_rs::UTF_8.decode(bytes).0)?.finish()
    }
}
