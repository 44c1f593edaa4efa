//! Geometry for game UI, as quads for a draw list or for a renderer of your own.
//!
//! An [`Image`], a [`Shape`] or [`Triangles`] says what to draw, and a [`Mesh`] collects the quads.
//!
//! ```
//! use quadrille_mesh::draw::{Color, Texture, Textures};
//! use quadrille_mesh::{Image, Mesh};
//!
//! let mut textures = Textures::default();
//! let frame = textures.add(Texture::placeholder([32, 32]));
//! let panel = Image::new(frame).with_nine_slice(8.0).with_size([200.0, 80.0]);
//!
//! let mut mesh = Mesh::default();
//! mesh.push_image(&panel, &textures, None, Color::WHITE)?;
//!
//! let (material, corner) = mesh.quads().last().unwrap();
//! assert_eq!((mesh.quads().count(), material.texture), (9, Some(frame)));
//! assert_eq!(corner.vertices[0].position.to_array(), [192.0, 72.0]);
//! assert_eq!(corner.vertices[0].uv.to_array(), [24.0, 24.0]);
//! # Ok::<(), quadrille_mesh::MeshError>(())
//! ```

mod animation;
mod brush;
mod cut;
mod error;
mod grid;
mod image;
#[doc(hidden)]
pub mod internal;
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
pub use mesh::Mesh;
pub use patch::Patch;
pub use projective::projective_quad;
pub use quadrille_draw as draw;
pub use shape::{Cap, Gradient, Join, Paint, Radii, Shape, Stroke, Surface, Tessellator};
pub use sprite::{Sprite, Turn};
pub use triangles::Triangles;
