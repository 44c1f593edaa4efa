//! What a scene refuses.

use std::sync::Arc;

use quadrille_draw::internal::Attributes;

use crate::{MeshError, NodeId, Scene, TextError};

/// A call that the scene refused, or a node that it cannot draw.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{node:?}: {fault}")]
pub struct SceneError {
    node: NodeId,
    /// Shared, so that a build reports a lasting fault without allocating.
    fault: Arc<Fault>,
}

impl SceneError {
    #[cold]
    pub(crate) fn new(node: NodeId, fault: Fault) -> Self {
        Self { node, fault: Arc::new(fault) }
    }

    /// The node at fault.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// What is wrong with it.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }
}

/// The cause of a [`SceneError`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum Fault {
    #[error("the node was removed")]
    Removed,
    #[error("the node belongs to another scene")]
    OtherScene,
    #[error("the node is {found}, not {expected}")]
    #[non_exhaustive]
    WrongKind { expected: &'static str, found: &'static str },
    #[error("the root cannot be removed or given a parent")]
    Root,
    #[error("a mask's node belongs to the node that it masks")]
    IsMask,
    #[error("a node cannot go inside itself")]
    Cycle,
    #[error("nodes nest more than {} deep", Scene::MAX_DEPTH)]
    TooDeep,
    #[error("masks nest more than 255 deep, which is all that an 8-bit stencil can count")]
    MasksTooDeep,
    #[error("masks inside a mask's shape nest too deep: each takes one of the stencil's 8 bits")]
    MasksInShapeTooDeep,
    #[error("a node under a mask cannot set the stencil, which the mask is using")]
    StencilUnderMask,
    #[error("clips with sprites nest only if those are on one texture")]
    TwoClipTextures,
    #[error("more than {} nodes need a transform of their own", Attributes::MAX_STATES - 1)]
    TooManyStates,
    #[error(
        "other nodes hold all the {} records of geometry that a scene may have",
        Scene::MAX_RECORDS
    )]
    TooManyRecords,
    #[error("layers nest more than {} deep", Scene::MAX_LAYER_DEPTH)]
    LayersTooDeep,
    #[error("more than {} blurred backdrops are in view", Scene::MAX_BACKDROPS)]
    TooManyBackdrops,
    #[error("the layer's picture does not fit in what is left of the budget of {budget} bytes")]
    #[non_exhaustive]
    NoRoomForLayer { budget: usize },
    #[error(transparent)]
    Text(TextError),
    #[error(transparent)]
    Mesh(MeshError),
}
