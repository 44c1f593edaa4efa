//! Where files come from.

use std::{fmt, fs, io, path::Path};

use crate::AssetError;

type Reader = dyn FnMut(&Path) -> io::Result<Vec<u8>>;

/// Reads assets from the disk, or from wherever a game keeps them.
pub struct Loader {
    pub(crate) reader: Box<Reader>,
}

impl Loader {
    /// A loader that reads the disk.
    pub fn new() -> Self {
        Self::with_reader(|path| fs::read(path))
    }

    /// A loader that asks `reader` for each file: for archives and embedded assets.
    ///
    /// A file that does not exist must give [`io::ErrorKind::NotFound`].
    pub fn with_reader(reader: impl FnMut(&Path) -> io::Result<Vec<u8>> + 'static) -> Self {
        Self { reader: Box::new(reader) }
    }

    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>, AssetError> {
        (self.reader)(path).map_err(|cause| AssetError::new(path, cause))
    }
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}
