//! What makes a node a layer, and what lies behind one.

use quadrille_draw::{Color, Rect, TextureError, TextureId, glam::Vec2, internal::Tables};

use crate::Scene;

/// A blurred copy of a node's alpha, in one colour, under the node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DropShadow {
    /// How far it is moved, in the node's own units.
    pub offset: Vec2,
    /// The sigma of its blur, in the node's own units.
    pub blur: f32,
    /// Its colour.
    pub color: Color,
}

impl DropShadow {
    /// A shadow. With a `blur` of 0 it is as sharp as the node.
    pub fn new(offset: impl Into<Vec2>, blur: f32, color: Color) -> Self {
        Self { offset: offset.into(), blur, color }
    }
}

/// Frosted glass: what has been drawn before a node shows blurred in a rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BackdropBlur {
    /// The glass, in the node's own space; or none for that of its content. Nothing outside it is read.
    pub rect: Option<Rect>,
    /// The sigma of the blur, in the node's own units.
    pub sigma: f32,
}

impl BackdropBlur {
    /// A blur of what is behind `rect`.
    pub fn new(rect: impl Into<Rect>, sigma: f32) -> Self {
        Self { rect: Some(rect.into()), sigma }
    }

    /// A blur of what is behind the node itself: a rect, an image, or a rectangular shape with its round
    /// corners. It follows the node's size.
    pub fn behind(sigma: f32) -> Self {
        Self { rect: None, sigma }
    }
}

/// What the target holds before the UI is drawn. Only a [`BackdropBlur`] shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Background {
    /// One colour.
    Color(Color),
    /// A picture of the game's world, which covers the view and is taken for opaque.
    Texture(TextureId),
}

impl Default for Background {
    fn default() -> Self {
        Self::Color(Color::TRANSPARENT)
    }
}

/// A sigma that can be drawn. Any other is no blur.
#[inline]
pub(crate) fn usable(sigma: f32) -> f32 {
    if sigma > 0.0 { sigma.min(f32::MAX) } else { 0.0 }
}

impl Scene {
    /// How deep layers may nest.
    pub const MAX_LAYER_DEPTH: usize = 16;
    /// The most blurred backdrops in view.
    pub const MAX_BACKDROPS: usize = 64;
    /// A larger sigma, in pixels, counts as this.
    pub const MAX_SIGMA: f32 = 256.0;
    /// A shadow that is moved further along an axis, in pixels, is moved this far.
    pub const MAX_SHADOW_OFFSET: f32 = 2048.0;
    /// The bytes that the pictures of layers may take on the device, unless it is told otherwise.
    pub const DEFAULT_LAYER_BUDGET: usize = 256 << 20;

    /// Says what lies behind the UI, for blurred backdrops to show. By default nothing does.
    pub fn set_background(&mut self, background: Background) {
        self.flattener.layers.set_background(background);
    }

    /// Says that the image which was imported for a texture has new contents, so that the layers and
    /// backdrops that show it are drawn again.
    pub fn note_texture_change(&mut self, id: TextureId) -> Result<(), TextureError> {
        self.list.textures().get(id).ok_or(TextureError::Removed)?;
        self.flattener.layers.note_change(Some(id), &mut self.tree);
        Ok(())
    }

    /// Sets the most bytes for the pictures of layers. A layer that finds no room is
    /// [`Fault::NoRoomForLayer`](crate::Fault::NoRoomForLayer). It holds for those that are drawn from now on.
    pub fn set_layer_budget(&mut self, bytes: usize) {
        self.flattener.set_layer_budget(bytes);
        self.flattener.layers.trim(self.list.textures_mut());
    }

    /// The bytes that the pictures of layers take on the device.
    pub fn layer_bytes(&self) -> usize {
        self.flattener.layers.bytes()
    }
}
