//! The outline outside which a node changes no pixel.

use quadrille_draw::{
    Insets, Rect, TextureId, Textures,
    glam::Vec2,
    internal::{Homography, ShapedClip},
};
use quadrille_mesh::{
    Radii, Sprite,
    internal::{RadiiInternals, SpriteInternals},
};

/// A rectangle, in a node's own space, outside which the node and its children change no pixel.
///
/// Under several clips, the smallest factor on alpha wins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    rect: Rect,
    softness: Insets,
    radii: Radii,
    sprite: Option<Sprite>,
}

impl Clip {
    /// A clip with hard edges.
    pub fn new(rect: impl Into<Rect>) -> Self {
        Self { rect: rect.into(), softness: Insets::ZERO, radii: Radii::default(), sprite: None }
    }

    /// Makes alpha rise from 0 at each edge to 1 this far inside it.
    #[must_use]
    pub fn with_softness(self, softness: impl Into<Insets>) -> Self {
        Self { softness: softness.into(), ..self }
    }

    /// Rounds the corners, and makes the whole outline smooth.
    #[must_use]
    pub fn with_radii(self, radii: impl Into<Radii>) -> Self {
        Self { radii: radii.into(), ..self }
    }

    /// Takes the factor on alpha from a sprite that is stretched over the rectangle: NGUI's texture
    /// clip. Such clips nest if their sprites are on one texture.
    #[must_use]
    pub fn with_sprite(self, sprite: Sprite) -> Self {
        Self { sprite: Some(sprite), ..self }
    }

    /// The rectangle.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The width of each edge's ramp.
    pub fn softness(&self) -> Insets {
        self.softness
    }

    /// The corners' radii as drawn, clockwise from the top left.
    pub fn radii(&self) -> [f32; 4] {
        self.radii.fitted(self.rect.size())
    }

    /// What [`Clip::with_sprite`] set.
    pub fn sprite(&self) -> Option<Sprite> {
        self.sprite
    }

    pub(crate) fn with_rect(self, rect: Rect) -> Self {
        Self { rect, ..self }
    }

    /// The link that rounds the corners, if any is round.
    #[inline]
    pub(crate) fn rounded(&self, transform: &Homography) -> Option<ShapedClip> {
        let is_round =
            self.radii != Radii::default() && self.radii().iter().any(|&radius| radius > 0.0);
        is_round.then(|| ShapedClip::rounded(self.rect, self.radii(), transform))
    }

    /// The link that reads the sprite, with its texture, unless that was removed.
    #[inline]
    pub(crate) fn textured(
        &self,
        transform: &Homography,
        textures: &Textures,
    ) -> Option<(ShapedClip, TextureId)> {
        let sprite = self.sprite?;
        let from_texels = *transform * sprite.mapping(self.rect).inverse().into();
        let link =
            ShapedClip::textured(textures.get(sprite.texture())?, sprite.region(), &from_texels);
        Some((link, sprite.texture()))
    }

    /// Whether anything shows at a point in the node's space.
    pub(crate) fn contains(&self, point: Vec2, textures: &Textures) -> bool {
        let own = &Homography::IDENTITY;
        let is_in_corners =
            |clip: ShapedClip| clip.link().factor(point, || Vec2::AXES, None) >= Some(0.5);
        let is_in_sprite = |(clip, id): (ShapedClip, _)| {
            clip.link().factor(point, || Vec2::AXES, textures.get(id)).is_some()
        };
        self.rect.contains(point)
            && self.rounded(own).is_none_or(is_in_corners)
            && self.textured(own, textures).is_none_or(is_in_sprite)
    }
}
