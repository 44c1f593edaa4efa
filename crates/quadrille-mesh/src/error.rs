//! What cannot be meshed.

use crate::{Gradient, Image, Shape};

/// Geometry that is malformed or past a limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum MeshError {
    #[error("{tiles} tiles are more than the {} that an image may have", Image::MAX_TILES)]
    #[non_exhaustive]
    TooManyTiles { tiles: u64 },
    #[error("{points} points are more than the {} that a shape may have", Shape::MAX_POINTS)]
    #[non_exhaustive]
    TooManyPoints { points: usize },
    #[error("more than {} pairs of the shape's edges cross or come close", Shape::MAX_CROSSINGS)]
    TooManyCrossings,
    #[error("the shape needs more than {} quads", Shape::MAX_QUADS)]
    TooManyQuads,
    #[error("{stops} stops are more than the {} that a gradient may have", Gradient::MAX_STOPS)]
    #[non_exhaustive]
    TooManyStops { stops: usize },
    #[error("{indices} indices are not a whole number of triangles")]
    #[non_exhaustive]
    PartialTriangle { indices: usize },
    #[error("index {index} names none of the {vertices} vertices")]
    #[non_exhaustive]
    NoSuchVertex { index: u32, vertices: usize },
}
