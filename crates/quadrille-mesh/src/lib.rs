//! Geometry for game UI, as the records of a draw list.
//!
//! The functions are plain geometry, for any renderer. A [`Mesh`] collects their output.
//!
//! ```
//! use quadrille_draw::{Color, Rect};
//! use quadrille_mesh::{Brush, Mesh, Patch, nine_slice};
//!
//! let panel = Patch::new(Rect::new(0.0, 0.0, 200.0, 80.0), Rect::new(0.0, 0.0, 32.0, 32.0));
//! let mut mesh = Mesh::default();
//! for patch in nine_slice(panel, 8.0.into()) {
//!     mesh.push_patch(&Brush::SOLID, patch, Color::WHITE);
//! }
//! assert_eq!(mesh.records().len(), 9);
//! ```

mod brush;
mod mesh;
mod patch;
mod projective;

pub use brush::Brush;
pub use mesh::{Mesh, Part, Placement, Tile};
pub use patch::{Patch, nine_slice};
pub use projective::projective_quad;
