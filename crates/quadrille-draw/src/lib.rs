//! The contract between a scene and a backend: colours, render state and the [`DrawList`].
//!
//! # Conventions
//!
//! These hold in every Quadrille crate.
//!
//! - Lengths are UI units, which a [`View`] turns into pixels. The origin is top left, y points
//!   down, and positive angles turn clockwise.
//! - Texture coordinates are texels.
//! - Colours are sRGB with straight alpha. A target holds premultiplied alpha.
//!
//! # Writing and reading a draw list
//!
//! A scene usually writes the list, and one of Quadrille's backends reads it. Either can be yours.
//!
//! ```
//! use quadrille_draw::{Color, DrawList, Material, Quad, View, glam::vec3};
//!
//! let mut list = DrawList::new(View::new(640, 360));
//! list.push(Material::default(), Quad::solid([16.0, 16.0, 200.0, 12.0], Color::WHITE));
//! list.publish();
//!
//! for draw in list.draws() {
//!     // Bind what `draw.material` names, then:
//!     for quad in list.quads(draw) {
//!         let to_ui = list.inherited(draw, &quad).transform;
//!         assert_eq!(to_ui * quad.vertices[2].position.extend(1.0), vec3(216.0, 28.0, 1.0));
//!     }
//! }
//! ```

mod blend;
mod blocks;
mod change_log;
mod changes;
mod channel;
mod clip;
mod clip_link;
mod color;
mod color_matrix;
mod custom;
mod describe;
mod draw;
mod growth;
mod homography;
#[doc(hidden)]
pub mod internal;
mod layer;
mod list;
mod material;
mod picture;
mod quad;
mod record;
mod rect;
mod registry;
mod render_state;
mod source;
mod stencil;
mod table;
mod texture;
mod textures;
mod unity;
mod variant;
mod view;

pub use blend::{AlphaBlend, Blend, BlendFactor, BlendFactors};
pub use channel::Channel;
pub use clip_link::{ClipLink, ClipShape};
pub use color::{Color, ColorSpace, ParseColorError};
pub use color_matrix::ColorMatrix;
pub use custom::{CustomMaterial, CustomMaterialId, CustomMaterials};
pub use draw::Draw;
pub use glam;
pub use layer::{Blur, Drawing, Layer, LayerContent};
pub use list::{DrawList, ListId};
pub use material::Material;
pub use picture::Picture;
pub use quad::{Inherited, Quad};
pub use record::Vertex;
pub use rect::{Insets, Rect};
pub use render_state::{ColorMask, RenderState};
pub use source::Source;
pub use stencil::{Compare, Stencil, StencilFace, StencilOp};
pub use texture::{
    BlockFormat, Compression, Sampling, TexelFormat, Texture, TextureError, TextureRegion,
    Weighting,
};
pub use textures::{TextureId, Textures};
pub use unity::{UnityError, UnityProperties};
pub use variant::{ClipMode, ColorMode, GlyphMode, Shader, Variant};
pub use view::{Rotation, View};
