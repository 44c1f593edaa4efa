//! Loads pictures, atlases, fonts and scene files into a scene.
//!
//! ```no_run
//! use quadrille_assets::{Loader, scene::Scene};
//!
//! let (mut scene, mut loader) = (Scene::new(), Loader::new());
//! let atlas = scene.add_texture(loader.texture("ui/atlas.png")?);
//! let font = loader.font(&mut scene, "ui/fonts/main.fnt")?;
//! # Ok::<(), quadrille_assets::AssetError>(())
//! ```

mod atlas;
mod budget;
mod error;
mod font;
mod json;
mod loader;
mod picture;
mod scene_file;

/// What lets a package count its files and pictures as one load. It serves the FairyGUI crate alone.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        budget::Budget,
        picture::{BudgetedLoad, PictureFile},
    };
}

pub use atlas::Atlas;
pub use error::AssetError;
pub use font::FontFile;
use internal::{Budget, BudgetedLoad, PictureFile};
pub use loader::Loader;
pub use picture::encode_png;
pub use quadrille_scene as scene;
pub use scene_file::SceneFile;
