//! The textures of a draw list, by id.

use slotmap::{DefaultKey, KeyData, SlotMap};

use crate::{Texture, TextureError, TextureRegion};

/// Names a texture of one draw list. It is never reused, and the default names none.
///
/// In another list or scene it may name another texture, which is not detected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextureId(KeyData);

/// The textures of a draw list.
#[derive(Clone, Debug, Default)]
pub struct Textures {
    textures: SlotMap<DefaultKey, Texture>,
    removals: u64,
    revision: u64,
}

impl Textures {
    /// Adds a texture. A backend uploads it when it is first drawn.
    pub fn add(&mut self, texture: Texture) -> TextureId {
        self.revision += 1;
        TextureId(slotmap::Key::data(&self.textures.insert(texture)))
    }

    /// Takes a texture out.
    pub fn remove(&mut self, id: TextureId) -> Option<Texture> {
        (self.removals, self.revision) = (self.removals + 1, self.revision + 1);
        self.textures.remove(id.0.into())
    }

    /// The texture, unless it was removed.
    #[inline]
    pub fn get(&self, id: TextureId) -> Option<&Texture> {
        self.textures.get(id.0.into())
    }

    /// [`Texture::update`] on one of the textures.
    pub fn update(
        &mut self,
        id: TextureId,
        region: TextureRegion,
        texels: &[u8],
    ) -> Result<(), TextureError> {
        self.revision += 1;
        self.textures.get_mut(id.0.into()).ok_or(TextureError::Removed)?.update(region, texels)
    }

    /// Appends blank pages to one of the textures.
    #[doc(hidden)] // For the scene's glyph cache.
    pub fn add_pages(&mut self, id: TextureId, pages: usize) {
        self.revision += 1;
        self.textures.get_mut(id.0.into()).into_iter().for_each(|texture| texture.add_pages(pages));
    }

    /// Counts all changes, so that a backend knows when it need not look at any texture.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Counts the removals, so that a backend knows when to look for copies to free.
    #[doc(hidden)] // Serves the Vulkan renderer alone.
    pub const fn removals(&self) -> u64 {
        self.removals
    }
}
