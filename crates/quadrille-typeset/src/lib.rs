//! Turns labels into quads. It needs no scene, and re-exports every crate whose types it takes.
//!
//! ```
//! use quadrille_typeset::draw::{Color, Texture, Textures};
//! use quadrille_typeset::{BitmapFont, Label, Typesetter, Viewport, font::Font, mesh::Mesh};
//!
//! let descriptor = b"common lineHeight=9\nchar id=65 width=1 height=1 xadvance=6";
//! let pages = vec![Texture::solid(Color::WHITE)];
//!
//! let mut typesetter = Typesetter::new();
//! let mut textures = Textures::default();
//! let font = typesetter.add_font(BitmapFont::new(Font::parse(descriptor)?, pages), &mut textures)?;
//!
//! let label = Label::new(font, "AA").with_outline(1.0, Color::BLACK);
//! let owner = 0; // Your own number for this label.
//! let mut mesh = Mesh::default();
//! typesetter.mesh(owner, &label, Color::WHITE, &Viewport::default(), &mut mesh, &mut textures)?;
//!
//! // Two outlines, and then two glyphs. Each material names a texture among `textures`.
//! let quads: Vec<_> = mesh.quads().collect();
//! assert_eq!(quads.len(), 4);
//! let (material, last) = quads[3];
//! assert_eq!(last.vertices[0].position.to_array(), [6.0, 0.0]);
//! assert!(material.texture.and_then(|id| textures.get(id)).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # In each frame
//!
//! 1. [Mesh](Typesetter::mesh) the labels that are new or have changed. Keep the other meshes.
//! 2. [Release](Typesetter::release) the owners of labels that are gone.
//! 3. Mesh again the owners that [`Typesetter::take_stale`] returns, until it returns none.
//! 4. Upload the texels that have changed, by [`Texture::updates_since`](draw::Texture::updates_since).
//!    The texture of the glyph cache gains pages as it fills.
//! 5. Draw the quads. The [`Source`](draw::Source) of each says how to read its texture.
//!
//! No text is an error here. What is too much to keep or to draw gets coarser or is left out, and
//! [`Typesetter::take_warning`] says so.
//!
//! | Feature | Adds |
//! |---|---|
//! | `shaping` | right-to-left text, and the rest of that feature of [`text`] |
//! | `outline-fonts` | that, and `Typesetter::add_outline_font` for TTF and OTF fonts |

// A plain label goes straight from characters to records (`plain`). Any other is laid out, cut down
// to the glyphs that can be seen (`cull`), turned into sprites (`compose`) and drawn in passes:
// shadow, outline, glyphs (`paint`). What no font holds ready, such as outlines, bold strokes and
// TrueType glyphs, is made on the CPU (`pictures`, `bake`) and kept while a label uses it (`cache`).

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
pub mod internal {
    pub use crate::{
        label::LabelInternals, typesetter::TypesetterInternals, viewport::ViewportInternals,
    };
}
