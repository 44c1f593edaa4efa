//! Geometry for game UI, as the records of a draw list.
//!
//! An [`Image`], a [`Shape`] or [`Triangles`] says what to draw, and a [`Mesh`] collects the quads.
//!
//! ```
//! use quadrille_draw::{Color, Texture, Textures};
//! use quadrille_mesh::{Image, Mesh};
//!
//! let mut textures = Textures::default();
//! let frame = textures.add(Texture::placeholder([32, 32]));
//! let panel = Image::new(frame).with_nine_slice(8.0).with_size([200.0, 80.0]);
//!
//! let mut mesh = Mesh::default();
//! mesh.push_image(&panel, &textures, None, Color::WHITE)?;
//! assert_eq!(mesh.records().len(), 9);
//! # Ok::<(), quadrille_mesh::MeshError>(())
//! ```

mod animation;
mod brush;
mod cut;
mod error;
mod grid;
mod image;
mod mesh;
mod patch;
mod projective;
mod shape;
mod sprite;
mod triangles;

pub use animation::Animation;
pub use brush::Brush;
pub use error::MeshError;
pub use grid::PixelGrid;
pub use image::{Corner, Fill, Flip, Image, Side, Tiling};
pub use mesh::{Mesh, Part, Placement, Tile};
pub use patch::Patch;
pub use projective::{projective_quad, uv_at};
pub use shape::{Cap, Gradient, Join, Paint, Radii, Shape, Stroke, Surface, Tessellator};
pub use sprite::{Sprite, Turn};
pub use triangles::Triangles;
