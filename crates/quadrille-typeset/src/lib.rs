//! Turns labels into quads. It needs no scene.

mod bake;
mod bitmap;
mod cache;
mod compose;
mod error;
mod label;
mod paint;
mod plain;
mod reach;
mod sprite;
mod typeface;
mod typesetter;

pub use bitmap::{BitmapFont, PageContent};
pub use cache::GlyphCacheStatistics;
pub use error::TextError;
pub use label::Label;
use typesetter::{Chain, InlineImage};
pub use typesetter::{FontId, Typesetter};
pub use {
    quadrille_draw as draw, quadrille_font as font, quadrille_mesh as mesh, quadrille_text as text,
};
