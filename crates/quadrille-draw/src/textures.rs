//! The textures of a draw list, by id.

use crate::{
    Texture, TextureError, TextureRegion,
    registry::{Handle, Registry},
};

/// Names a texture of one draw list. It is never reused, it names none in any other list, and the
/// default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TextureId(Handle);

/// The textures of a draw list.
#[derive(Clone, Debug, Default)]
pub struct Textures {
    textures: Registry<Texture>,
    removals: u64,
    revision: u64,
}

impl Textures {
    /// Adds a texture. A backend uploads it when it is first drawn.
    pub fn add(&mut self, texture: Texture) -> TextureId {
        self.revision += 1;
        TextureId(self.textures.insert(texture))
    }

    /// Takes a texture out.
    pub fn remove(&mut self, id: TextureId) -> Option<Texture> {
        self.removals += 1;
        self.revision += 1;
        self.textures.remove(id.0)
    }

    /// The texture, unless it was removed.
    #[inline]
    pub fn get(&self, id: TextureId) -> Option<&Texture> {
        self.textures.get(id.0)
    }

    /// [`Texture::update`] on one of the textures.
    pub fn update(
        &mut self,
        id: TextureId,
        region: TextureRegion,
        texels: &[u8],
    ) -> Result<(), TextureError> {
        self.revision += 1;
        self.textures.get_mut(id.0).ok_or(TextureError::Removed)?.update(region, texels)
    }

    /// Frees the CPU's copy of a texture's texels. A backend that holds them goes on drawing them,
    /// and any other draws magenta.
    pub fn release_texels(&mut self, id: TextureId) -> Result<(), TextureError> {
        self.revision += 1;
        self.textures.get_mut(id.0).ok_or(TextureError::Removed).map(Texture::release)
    }

    /// Gives a texture the texels of another, which has the same size, pages and format.
    pub fn restore_texels(&mut self, id: TextureId, from: Texture) -> Result<(), TextureError> {
        self.revision += 1;
        self.textures.get_mut(id.0).ok_or(TextureError::Removed)?.restore(from)
    }

    /// Counts all changes, so that a backend knows when it need not look at any texture.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Counts the removals, so that a backend knows when to look for copies to free.
    pub const fn removals(&self) -> u64 {
        self.removals
    }
}

/// What only Quadrille's own crates need of [`Textures`].
pub trait TexturesInternals {
    /// Appends blank pages to one of the textures.
    fn add_pages(&mut self, id: TextureId, pages: usize);
}

impl TexturesInternals for Textures {
    fn add_pages(&mut self, id: TextureId, pages: usize) {
        self.revision += 1;
        if let Some(texture) = self.textures.get_mut(id.0) {
            texture.add_pages(pages);
        }
    }
}
