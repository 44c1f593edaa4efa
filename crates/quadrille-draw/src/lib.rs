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
//! # A draw list by hand
//!
//! ```
//! use quadrille_draw::{Attributes, Color, Draw, DrawList, Material, QuadRef, Record, Rect, View};
//!
//! let mut list = DrawList::new(View::new(640, 360));
//! let bar = Rect::new(16.0, 16.0, 200.0, 12.0);
//! let slot = list.records_mut().push(Record::rect(bar, [0; 4], Color::WHITE, Attributes::SOLID));
//! list.order_mut().push(QuadRef::rect(slot));
//! list.draws_mut().push(Draw::new(Material::default(), 0..1));
//! list.publish();
//!
//! assert_eq!(list.describe(), "draw 0  quads 1  solid  NOT_COMBINED NOT_GRAYED NOT_CLIPPED  end\n");
//! ```

mod blend;
mod channel;
mod clip;
mod color;
mod color_matrix;
mod custom;
mod describe;
mod homography;
mod limits;
mod list;
mod material;
mod picture;
mod record;
mod rect;
mod render_state;
mod shaped_clip;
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
pub use clip::ClipRecord;
pub use color::{Color, ColorSpace, ParseColorError, linear_to_srgb, srgb_to_linear};
pub use color_matrix::ColorMatrix;
pub use custom::{CustomMaterial, CustomMaterialId, CustomMaterials};
pub use glam;
pub use homography::Homography;
pub use limits::TexelLimits;
pub use list::{Draw, DrawList, ListId};
pub use material::Material;
pub use picture::Picture;
pub use record::{Attributes, QuadRef, Record, State, Vertex};
pub use rect::{Insets, Rect};
pub use render_state::{ColorMask, RenderState};
pub use shaped_clip::ShapedClip;
pub use source::Source;
pub use stencil::{Compare, Stencil, StencilFace, StencilOp};
pub use table::Table;
pub use texture::{Sampling, TexelFormat, Texture, TextureError, TextureRegion};
pub use textures::{TextureId, Textures};
pub use unity::{UnityError, UnityProperties};
pub use variant::{ClipMode, ColorMode, GlyphMode, Shader, Variant};
pub use view::{Rotation, View};
