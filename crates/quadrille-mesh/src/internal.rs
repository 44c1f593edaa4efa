//! What only Quadrille's own crates need of this one. It may change in any release.

pub use crate::{
    brush::BrushInternals,
    grid::PixelGridInternals,
    image::ImageInternals,
    mesh::{MeshTables, Part, Placement, Tile},
    projective::uv_at,
    shape::{RadiiInternals, ShapeInternals, SurfaceInternals},
    sprite::SpriteInternals,
};
