//! Why a file could not be loaded.

use std::{
    fmt, io,
    path::{Path, PathBuf},
};

/// A file that cannot be loaded. It reads as `file: place: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {message}", file.display())]
pub struct AssetError {
    file: PathBuf,
    message: String,
    is_not_found: bool,
}

impl AssetError {
    pub(crate) fn new(file: &Path, cause: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), message: cause.to_string(), is_not_found: false }
    }

    pub(crate) fn unreadable(file: &Path, cause: &io::Error) -> Self {
        Self { is_not_found: cause.kind() == io::ErrorKind::NotFound, ..Self::new(file, cause) }
    }

    /// Says where in the file the fault is, such as `line 3`.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The file that was being loaded.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Whether that file does not exist.
    pub fn is_not_found(&self) -> bool {
        self.is_not_found
    }
}
