//! A texture, or a part of one, on an upright rectangle.

use quadrille_draw::{Color, Insets, Rect, Texture, TextureId, Textures, glam::Vec2};
use quadrille_mesh::{Brush, Mesh, Patch, nine_slice};

/// What a node shows in place of a texture that was removed.
pub(crate) const PLACEHOLDER: Color = Color::hex(0xff00ff);
const PLACEHOLDER_SIZE: Vec2 = Vec2::splat(16.0);

/// A whole texture or a sprite of an atlas. A [`TextureId`] converts to the former.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    texture: TextureId,
    /// [`Rect::EVERYTHING`] stands for the whole texture.
    region: Rect,
    size: Option<Vec2>,
    /// Boxed, so that plain sprites stay small.
    borders: Option<Box<Insets>>,
}

impl Image {
    /// The whole texture, at its own size.
    pub fn new(texture: TextureId) -> Self {
        Self { texture, region: Rect::EVERYTHING, size: None, borders: None }
    }

    /// Shows only these texels.
    #[must_use]
    pub fn with_region(self, region: impl Into<Rect>) -> Self {
        Self { region: region.into(), ..self }
    }

    /// Stretches the image to a size. By default a texel is one unit.
    #[must_use]
    pub fn with_size(mut self, size: impl Into<Vec2>) -> Self {
        self.set_size(size.into());
        self
    }

    /// Stretches only what lies inside these borders.
    #[must_use]
    pub fn with_nine_slice(self, borders: impl Into<Insets>) -> Self {
        Self { borders: Some(Box::new(borders.into())), ..self }
    }

    /// The texture.
    pub fn texture(&self) -> TextureId {
        self.texture
    }

    pub(crate) fn set_size(&mut self, size: Vec2) {
        self.size = Some(size);
    }

    pub(crate) fn size(&self, textures: &Textures) -> Vec2 {
        self.patch(textures.get(self.texture)).rect.max
    }

    #[inline]
    fn patch(&self, texture: Option<&Texture>) -> Patch {
        let whole = || Rect::from_size(texture.map_or(PLACEHOLDER_SIZE, Texture::uv_size));
        let texels = if self.region == Rect::EVERYTHING { whole() } else { self.region };
        Patch::new(Rect::from_size(self.size.unwrap_or(texels.size())), texels)
    }

    #[inline]
    pub(crate) fn mesh(&self, color: Color, textures: &Textures, mesh: &mut Mesh) {
        let texture = textures.get(self.texture);
        let patch = self.patch(texture);
        let Some(texture) = texture else {
            return mesh.push_patch(&Brush::SOLID, patch, PLACEHOLDER);
        };
        let brush = Brush::image(self.texture, texture);
        match &self.borders {
            None => mesh.push_patch(&brush, patch, color),
            Some(borders) => {
                nine_slice(patch, **borders).for_each(|cell| mesh.push_patch(&brush, cell, color));
            }
        }
    }
}

impl From<TextureId> for Image {
    fn from(texture: TextureId) -> Self {
        Self::new(texture)
    }
}
