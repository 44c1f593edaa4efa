//! Why a call was refused.

use quadrille_scene::{NodeId, SceneError};

/// A call that does not fit the scene or the widget. It has changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum Error {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error("{node:?} is not {expected}")]
    #[non_exhaustive]
    WrongKind { node: NodeId, expected: &'static str },
    #[error("{node:?} has {count} items, so none at index {index}")]
    #[non_exhaustive]
    NoSuchItem { node: NodeId, index: usize, count: usize },
    #[error("{node:?}: layouts nest more than {} deep", crate::Layout::MAX_DEPTH)]
    #[non_exhaustive]
    LayoutTooDeep { node: NodeId },
    #[error("the filter `{pattern}` is no regular expression: {cause}")]
    #[non_exhaustive]
    Filter { pattern: String, cause: String },
}

impl Error {
    pub(crate) fn wrong_kind(node: NodeId, expected: &'static str) -> Self {
        Self::WrongKind { node, expected }
    }

    pub(crate) fn check_index(node: NodeId, index: usize, count: usize) -> Result<(), Self> {
        if index < count { Ok(()) } else { Err(Self::NoSuchItem { node, index, count }) }
    }
}
