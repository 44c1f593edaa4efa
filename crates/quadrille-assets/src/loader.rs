//! Where files come from.

use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use quadrille_draw::Compression;

use crate::AssetError;

/// Takes a path and a limit in bytes. It may refuse a longer file without reading it.
type Reader = dyn FnMut(&Path, usize) -> io::Result<Vec<u8>> + Send;

type Lister = dyn FnMut(&Path) -> io::Result<Vec<PathBuf>> + Send;

/// Reads assets from the disk, or from wherever a game keeps them. It is `Send`.
pub struct Loader {
    reader: Box<Reader>,
    lister: Box<Lister>,
    pub(crate) compression: Vec<Compression>,
}

impl Loader {
    /// The longest file that is read.
    pub const MAX_FILE_BYTES: usize = 512 << 20;
    /// The most that a scene file, an atlas, a font or a package may come to, counting the files
    /// that it names and their decoded pictures.
    pub const MAX_LOAD_BYTES: u64 = 1 << 30;

    /// A loader that reads the disk.
    pub fn new() -> Self {
        Self {
            reader: Box::new(read_disk),
            lister: Box::new(Self::list_disk),
            compression: Vec::new(),
        }
    }

    /// A loader that asks `reader` for each file: for archives and embedded assets.
    ///
    /// A file that does not exist must give [`io::ErrorKind::NotFound`].
    pub fn with_reader(
        mut reader: impl FnMut(&Path) -> io::Result<Vec<u8>> + Send + 'static,
    ) -> Self {
        Self { reader: Box::new(move |path, _| reader(path)), ..Self::new() }
            .with_lister(|_| Ok(Vec::new()))
    }

    /// Sets what gives the paths of the files and folders in a folder. Without it, a loader from
    /// [`Loader::with_reader`] finds a file only by its name.
    #[must_use]
    pub fn with_lister(
        self,
        lister: impl FnMut(&Path) -> io::Result<Vec<PathBuf>> + Send + 'static,
    ) -> Self {
        Self { lister: Box::new(lister), ..self }
    }

    /// Says which compressed formats the device has enabled. Textures and atlases in those go to it
    /// as they are, with their own mip levels.
    #[must_use]
    pub fn with_compression(self, enabled: impl IntoIterator<Item = Compression>) -> Self {
        Self { compression: enabled.into_iter().collect(), ..self }
    }

    /// The reader of [`Loader::new`], for one of your own to fall back on. It refuses a file that
    /// is longer than [`Loader::MAX_FILE_BYTES`].
    pub fn read_disk(path: &Path) -> io::Result<Vec<u8>> {
        read_disk(path, Self::MAX_FILE_BYTES)
    }

    /// The lister of [`Loader::new`], for a loader whose own reader reads the disk.
    pub fn list_disk(folder: &Path) -> io::Result<Vec<PathBuf>> {
        Path::new(".")
            .join(folder)
            .read_dir()?
            .map(|entry| Ok(folder.join(entry?.file_name())))
            .collect()
    }

    /// The paths of the files and folders in a folder, sorted.
    pub fn list(&mut self, folder: &Path) -> Result<Vec<PathBuf>, AssetError> {
        let mut paths =
            (self.lister)(folder).map_err(|cause| AssetError::unreadable(folder, &cause))?;
        paths.sort();
        Ok(paths)
    }

    /// The bytes of a file, for a format that is read elsewhere.
    pub fn read(&mut self, path: impl AsRef<Path>) -> Result<Vec<u8>, AssetError> {
        self.read_at_most(path.as_ref(), Self::MAX_FILE_BYTES)
    }

    /// [`Loader::read`], for a format with a lower limit.
    pub fn read_at_most(&mut self, path: &Path, most: usize) -> Result<Vec<u8>, AssetError> {
        self.fetch(path, most).map_err(|cause| AssetError::unreadable(path, &cause))
    }

    pub(crate) fn fetch(&mut self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        let bytes = (self.reader)(path, most)?;
        check_length(bytes.len() as u64, most).map(|()| bytes)
    }
}

fn read_disk(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_length(length, most)?;
    // A pipe or a device has no length until it has been read.
    let mut bytes = Vec::with_capacity(length as usize);
    check_length(file.take(most as u64 + 1).read_to_end(&mut bytes)? as u64, most)?;
    Ok(bytes)
}

fn check_length(length: u64, most: usize) -> io::Result<()> {
    if length <= most as u64 {
        return Ok(());
    }
    let cause = format!("such a file may have {} MiB at most", most >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, cause))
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
