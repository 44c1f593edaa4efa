//! A retained tree of game UI. It knows what has changed, and keeps a batched draw list up to date.
//!
//! ```
//! use quadrille_scene::draw::{Color, View};
//! use quadrille_scene::{Clip, Node, NodeId, Scene};
//!
//! let mut scene = Scene::new();
//! let window = Clip::new([0.0, 0.0, 200.0, 120.0]).with_softness([0.0, 12.0, 0.0, 12.0]);
//! let pane = scene.add(NodeId::ROOT, Node::group().with_clip(window))?;
//! let rows = scene.add(pane, Node::group())?;
//! for row in 0..1000 {
//!     let bar = Node::rect([200.0, 28.0]).with_color(Color::hex(0x305070));
//!     scene.add(rows, bar.with_position([0.0, row as f32 * 30.0]))?;
//! }
//!
//! scene.set_position(rows, [0.0, -4500.0])?;
//! let list = scene.build(View::new(1280, 720))?;
//! assert_eq!(list.describe(), "draw 0  quads 4  solid  NOT_COMBINED NOT_GRAYED SOFT_CLIPPED  end\n");
//! # Ok::<(), quadrille_scene::SceneError>(())
//! ```

#[cfg(feature = "bmfont")]
mod char_positions;
mod children;
mod clip;
mod content;
mod error;
mod flatten;
mod fonts;
mod hit;
mod hit_area;
mod layer;
mod node;
mod observe;
mod pages;
mod place;
mod pose;
mod position;
mod properties;
mod scene;
mod space;
mod tree;

/// What only Quadrille's other crates use. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::observe::Observe;
}

pub use clip::Clip;
pub use error::{Fault, SceneError};
pub use flatten::BuildStatistics;
pub use hit_area::HitArea;
pub use layer::{BackdropBlur, Background, DropShadow};
pub use node::{MaskMode, Node};
pub use quadrille_batch::Order;
pub use quadrille_mesh::{
    Animation, Cap, Corner, Fill, Flip, Gradient, Image, Join, MeshError, Paint, Radii, Shape,
    Side, Sprite, Stroke, Tiling, Triangles, Turn,
};
pub use quadrille_typeset::{
    BitmapFont, FontId, GlyphCacheStatistics, Label, PageContent, TextError,
};
pub use scene::Scene;
pub use tree::NodeId;
pub use {quadrille_draw as draw, quadrille_font as font, quadrille_text as text};
