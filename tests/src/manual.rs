//! Compiles the Rust examples of the manual: `#[doc = include_str!("../../docs/PAGE.md")] mod page {}`.
#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
mod readme {}

#[doc = include_str!("../../docs/scene-files.md")]
mod scene_files {}

#[doc = include_str!("../../docs/shaders.md")]
mod shaders {}

#[doc = include_str!("../../docs/drawing.md")]
mod drawing {}

#[doc = include_str!("../../docs/integration.md")]
mod integration {}

#[doc = include_str!("../../docs/behavior.md")]
mod behavior {}

#[doc = include_str!("../../docs/fonts.md")]
mod fonts {}

#[doc = include_str!("../../docs/textures.md")]
mod textures {}

#[doc = include_str!("../../docs/bitmap-fonts.md")]
mod bitmap_fonts {}

#[doc = include_str!("../../docs/fairygui.md")]
mod fairygui {}

#[doc = include_str!("../first-release/README.md")]
mod first_release {}
