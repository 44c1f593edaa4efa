//! What only Quadrille's own crates need of this one. It may change in any release.

pub use crate::{
    mesh::{MeshTables, Part, Placement, Tile},
    projective::uv_at,
};
