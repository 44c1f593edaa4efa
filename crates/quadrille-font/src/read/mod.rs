//! Reads each syntax into one builder.

mod binary;
mod builder;
mod json;
pub(crate) mod text;
mod usual;
mod xml;

use crate::{Font, ParseError, Place, Syntax};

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
