//! Warnings about the parts of a package that are not drawn.

use std::fmt;

use rustc_hash::FxHashSet;

/// Something in a package that is not supported or was not found. The rest is still drawn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Warning {
    kind: WarningKind,
    item: String,
    message: String,
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A feature of the editor that is not shown, such as a SWF.
    Unsupported,
    /// A package, an atlas, an item or a font that is not there.
    Missing,
}

impl Warning {
    /// Whether something is unsupported or missing.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// The item that the warning concerns, such as `Bag/BagWin.list`.
    pub fn item(&self) -> &str {
        &self.item
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.item, self.message)
    }
}

/// Reports each warning once, however many instances share it.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    seen: FxHashSet<Warning>,
    unread: Vec<Warning>,
}

impl Warnings {
    pub(crate) fn add(&mut self, kind: WarningKind, item: String, message: String) {
        let warning = Warning { kind, item, message };
        if self.seen.insert(warning.clone()) {
            self.unread.push(warning);
        }
    }

    pub(crate) fn take(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.unread)
    }
}
