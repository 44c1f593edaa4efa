//! A retained tree of game UI.

mod scene;
mod text;

pub use scene::Scene;
pub use text::{BitmapFont, FontId, GlyphCacheStats, Label, PageContent, TextError};
