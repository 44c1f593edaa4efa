//! Turns labels into quads. It needs no scene.
//!
//! ```
//! use quadrille_typeset::{BitmapFont, Label, Typesetter, Viewport};
//! use quadrille_typeset::{draw::{Color, Texture, Textures}, font::Font, mesh::Mesh};
//!
//! # let descriptor = b"common lineHeight=9\nchar id=65 width=1 height=1 xadvance=2";
//! # let page = Texture::solid(Color::WHITE);
//! let (mut typesetter, mut textures) = (Typesetter::new(), Textures::default());
//! let font = BitmapFont::new(Font::parse(descriptor)?, vec![page]);
//! let font = typesetter.add_font(font, &mut textures)?;
//!
//! let (label, mut mesh) = (Label::new(font, "AA").with_outline(1.0, Color::BLACK), Mesh::default());
//! typesetter.mesh(0, &label, Color::WHITE, &Viewport::default(), &mut mesh, &mut textures)?;
//! // Two outlines and two glyphs. Each names its texture among `textures`.
//! assert_eq!(mesh.quads().count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A plain label goes straight from characters to records (`plain`). Any other is laid out, cut down
//! to the glyphs that can be seen (`cull`), turned into sprites (`compose`) and drawn in passes:
//! shadow, outline, glyphs (`paint`). What no font holds ready, such as outlines, bold strokes and
//! TrueType glyphs, is made on the CPU (`pictures`, `bake`) and kept while a label uses it (`cache`).
//!
//! No text is an error here. What is too much to keep or to draw gets coarser or is left out, and
//! [`Typesetter::take_warning`] says so.

mod bake;
mod bitmap;
mod cache;
mod compose;
mod cull;
mod error;
mod font_id;
mod fonts;
mod label;
mod layouts;
mod merge;
mod paint;
mod pictures;
mod plain;
mod sprite;
mod typeface;
mod typesetter;
mod viewport;

pub use bitmap::{BitmapFont, PageContent};
pub use cache::GlyphCacheStatistics;
pub use error::TextError;
pub use font_id::FontId;
pub use label::Label;
pub use typesetter::Typesetter;
pub use viewport::{Culled, Viewport};
pub use {
    quadrille_draw as draw, quadrille_font as font, quadrille_mesh as mesh, quadrille_text as text,
};

/// What only Quadrille's own crates need of this one. It may change in any release.
#[doc(hidden)]
pub mod tables {
    pub use crate::{
        label::LabelInternals, typesetter::TypesetterInternals, viewport::ViewportInternals,
    };
}
