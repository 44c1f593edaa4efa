//! How UI units map to the target.

use glam::{Mat4, Vec2, Vec3};

use crate::Rect;

/// The size of the target, and how many of its pixels a UI unit takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    size: [u32; 2],
    scale: f32,
}

impl View {
    /// A target of this many pixels, one to a UI unit.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { size: [width, height], scale: 1.0 }
    }

    /// Sets the pixels per UI unit. A scale that is not a positive number is ignored.
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        if scale.is_normal() && scale > 0.0 { Self { scale, ..self } } else { self }
    }

    /// Width and height in pixels.
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Pixels per UI unit.
    pub const fn scale(&self) -> f32 {
        self.scale
    }

    /// What can be seen, in UI units.
    pub fn bounds(&self) -> Rect {
        Rect::from_size(Vec2::from(self.size.map(|side| side as f32)) / self.scale)
    }

    /// From UI units to Vulkan's clip space.
    pub fn projection(&self) -> Mat4 {
        let scale = 2.0 / self.bounds().size();
        Mat4::from_translation(Vec3::new(-1.0, -1.0, 0.0)) * Mat4::from_scale(scale.extend(1.0))
    }
}
