//! Writes a descriptor in any syntax.

mod binary;
mod fields;
mod textual;

use crate::{Descriptor, Syntax, WriteError};

impl Descriptor {
    /// The descriptor as a file.
    ///
    /// # Errors
    /// When the syntax would lose something that affects drawing. Binary has no fractions and no
    /// distance fields, and text has no escapes. XML and JSON hold everything.
    pub fn to_bytes(&self, syntax: Syntax) -> Result<Vec<u8>, WriteError> {
        let written = match syntax {
            Syntax::Text => textual::text(self).map(String::into_bytes),
            Syntax::Xml => Ok(textual::xml(self).into_bytes()),
            Syntax::Json => Ok(textual::json(self).into_bytes()),
            Syntax::Binary => binary::write(self),
        };
        written.map_err(|what| WriteError { syntax, what })
    }
}
