//! The scene.

use quadrille_draw::{DrawList, Texture, TextureId, View};

use crate::text::Fonts;

/// A retained tree of game UI.
#[derive(Debug)]
pub struct Scene {
    pub(crate) fonts: Fonts,
    pub(crate) list: DrawList,
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self { fonts: Fonts::default(), list: DrawList::new(View::new(1, 1)) }
    }

    /// Adds a texture.
    pub fn add_texture(&mut self, texture: Texture) -> TextureId {
        self.list.textures_mut().add(texture)
    }

    pub(crate) fn remesh_labels(&mut self) {}
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}
