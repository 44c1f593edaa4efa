//! Errors that point into the source as it was written.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use crate::KeywordSet;

/// A fault in a shader: `image.wgsl:12: cause [with GRAYED CLIPPED]`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ShaderError {
    file: PathBuf,
    line: Option<usize>,
    keywords: Option<KeywordSet>,
    cause: String,
}

impl ShaderError {
    pub(crate) fn new(file: &Path, line: Option<usize>, cause: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line, keywords: None, cause: cause.to_string() }
    }

    pub(crate) fn with_keywords(self, keywords: &KeywordSet) -> Self {
        Self { keywords: Some(keywords.clone()), ..self }
    }

    /// The file at fault, which may be an included one.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line in that file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The set being compiled, unless the fault comes before any set.
    pub fn keywords(&self) -> Option<&KeywordSet> {
        self.keywords.as_ref()
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.file.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.cause)?;
        match &self.keywords {
            Some(keywords) if keywords.iter().len() == 0 => write!(f, " [with no keywords]"),
            Some(keywords) => write!(f, " [with {keywords}]"),
            None => Ok(()),
        }
    }
}
