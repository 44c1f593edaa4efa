//! Where files come from.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::AssetError;

type Reader = dyn FnMut(&Path) -> io::Result<Vec<u8>> + Send;

/// Reads assets from the disk, or from wherever a game keeps them. It is `Send`.
pub struct Loader {
    pub(crate) reader: Box<Reader>,
    /// The bytes of the files and the pictures so far, by which a scene file is held to its limit.
    pub(crate) loaded: u64,
}

impl Loader {
    /// The longest file that is read from the disk.
    pub const MAX_FILE_BYTES: usize = 512 << 20;

    /// A loader that reads the disk.
    pub fn new() -> Self {
        Self::with_reader(Self::read_disk)
    }

    /// A loader that asks `reader` for each file: for archives and embedded assets.
    ///
    /// A file that does not exist must give [`io::ErrorKind::NotFound`].
    pub fn with_reader(reader: impl FnMut(&Path) -> io::Result<Vec<u8>> + Send + 'static) -> Self {
        Self { reader: Box::new(reader), loaded: 0 }
    }

    /// The reader of [`Loader::new`], for one of your own to fall back on. It refuses a file that
    /// is longer than [`Loader::MAX_FILE_BYTES`].
    pub fn read_disk(path: &Path) -> io::Result<Vec<u8>> {
        let (file, mut bytes, most) = (File::open(path)?, Vec::new(), Self::MAX_FILE_BYTES as u64);
        // A pipe or a device has no length until it has been read.
        let mut length = file.metadata()?.len();
        if length <= most {
            bytes.reserve(length as usize);
            length = file.take(most + 1).read_to_end(&mut bytes)? as u64;
        }
        if length > most {
            let cause = format!("a file may have {} MiB at most", most >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(bytes)
    }

    /// The bytes of a file, for a format that is read elsewhere.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>, AssetError> {
        let path = path.as_ref();
        let bytes = (self.reader)(path).map_err(|cause| AssetError::unreadable(path, &cause))?;
        self.loaded += bytes.len() as u64;
        Ok(bytes)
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
