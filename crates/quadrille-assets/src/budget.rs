//! The limit on what one call loads.
//!
//! A small file can name a large picture many times. So a load first *opens* all that it names,
//! which reads headers and charges for what they describe, and only then decodes anything.

use std::path::Path;

use crate::{AssetError, Loader};

/// What a scene file, an atlas, a font or a package has asked for so far.
#[derive(Debug, Default)]
pub struct Budget {
    bytes: u64,
}

impl Budget {
    /// Whether a charge has been refused.
    pub fn is_exceeded(&self) -> bool {
        self.bytes > Loader::MAX_LOAD_BYTES
    }

    /// Counts some bytes that `file` takes.
    pub fn charge(&mut self, file: &Path, bytes: u64) -> Result<(), AssetError> {
        self.bytes = self.bytes.saturating_add(bytes);
        if !self.is_exceeded() {
            return Ok(());
        }
        let most = Loader::MAX_LOAD_BYTES >> 20;
        let cause = format!("what is loaded together may take {most} MiB at most, once decoded");
        Err(AssetError::new(file, cause))
    }
}
