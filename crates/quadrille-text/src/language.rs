//! The language of a text.

use std::{fmt, str::FromStr};

const MAX_BYTES: usize = 16;

/// A BCP 47 tag, such as `tr` or `zh-Hant`. It chooses among a font's forms of a letter.
///
/// ```
/// # use quadrille_text::{Language, LayoutOptions};
/// let options = LayoutOptions::default().with_language("sr-Cyrl".parse::<Language>()?);
/// # Ok::<(), quadrille_text::LanguageError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Language([u8; MAX_BYTES]);

/// A string that is no [`Language`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a language tag of {MAX_BYTES} characters at most, such as `zh-Hant`")]
pub struct LanguageError(String);

impl Language {
    /// The tag, in lower case and with hyphens.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl FromStr for Language {
    type Err = LanguageError;

    /// Case does not matter, and `_` is read as `-`.
    fn from_str(text: &str) -> Result<Self, LanguageError> {
        let tag = text.trim().to_ascii_lowercase().replace('_', "-");
        let is_subtag = |part: &str| {
            (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        if tag.len() > MAX_BYTES || !tag.split('-').all(is_subtag) {
            return Err(LanguageError(text.to_owned()));
        }
        let mut bytes = [0; MAX_BYTES];
        bytes[..tag.len()].copy_from_slice(tag.as_bytes());
        Ok(Self(bytes))
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
