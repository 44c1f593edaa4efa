//! Words that a translation can replace.

use std::{ops::Deref, sync::Arc};

use super::Str;

/// A text, and the key that string files have for this one use of it. The key goes wherever the text does, so
/// a language can be switched at any time. The game's own texts have none.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Phrase {
    pub(crate) text: Str,
    /// The ids of the package, the component and the child; and a suffix.
    key: Option<Arc<([Str; 3], String)>>,
}

impl Phrase {
    pub(super) fn new(text: Str, owner: [Str; 3], suffix: String) -> Self {
        Self { text, key: Some(Arc::new((owner, suffix))) }
    }

    /// Whether it came from a package.
    pub(crate) fn is_designed(&self) -> bool {
        self.key.is_some()
    }

    /// The phrase's key in a string file. None if it has no key, or if the key would be longer than
    /// `most` and so could match nothing.
    pub(crate) fn key(&self, most: usize) -> Option<String> {
        let ([package, component, child], suffix) = &**self.key.as_ref()?;
        let parts = [&**package, component, "-", child, suffix];
        (parts.iter().map(|part| part.len()).sum::<usize>() <= most).then(|| parts.concat())
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self { text: text.into(), key: None }
    }
}

impl Deref for Phrase {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
