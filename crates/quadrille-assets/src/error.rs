//! Why a file could not be loaded.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// A file that cannot be loaded. It reads as `file: place: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {message}", file.display())]
pub struct AssetError {
    file: PathBuf,
    message: String,
}

impl AssetError {
    pub(crate) fn new(file: &Path, cause: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), message: cause.to_string() }
    }

    /// Says where in the file the fault is, such as `line 3`.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The file that was being loaded.
    pub fn file(&self) -> &Path {
        &self.file
    }
}
