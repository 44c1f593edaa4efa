//! The syntaxes of a descriptor, and how to tell them apart.

use std::fmt;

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
