//! How UI units map to the target.

use glam::{Mat2, Mat3, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::Rect;

/// How far the picture is turned in the target, as `VkSurfaceTransformFlagBitsKHR` counts it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// `IDENTITY`.
    #[default]
    Upright,
    /// `ROTATE_90`: the top left of the UI lies at the top right of the target.
    Clockwise90,
    /// `ROTATE_180`.
    Clockwise180,
    /// `ROTATE_270`.
    Clockwise270,
}

impl Rotation {
    /// Written out, because the sine of a right angle in floats would shift edges.
    fn matrix(self) -> Mat4 {
        let right = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][self as usize];
        Mat4::from_mat3(Mat3::from_mat2(Mat2::from_cols(right, right.perp())))
    }
}

/// The part of the target that the UI covers, and how UI units map to it.
///
/// ```
/// # use quadrille_draw::{View, glam::vec2};
/// // The right half of a split screen, on a display of double density.
/// let view = View::new(960, 1080).with_origin(960, 0).with_scale(2.0);
/// assert_eq!(view.bounds().size(), vec2(480.0, 540.0));
/// assert!(view.to_ui(vec2(1000.0, 100.0)).unwrap().abs_diff_eq(vec2(20.0, 50.0), 1e-3));
/// assert_eq!(view.to_ui(vec2(500.0, 100.0)), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    size: [u32; 2],
    scale: f32,
    origin: [u32; 2],
    rotation: Rotation,
    world: Option<WorldPlacement>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct WorldPlacement {
    clip_from_ui: Mat4,
    bounds: Rect,
}

impl View {
    /// A target of this many pixels, one to a UI unit.
    pub const fn new(width: u32, height: u32) -> Self {
        let rotation = Rotation::Upright;
        Self { size: [width, height], scale: 1.0, origin: [0, 0], rotation, world: None }
    }

    /// Sets the pixels per UI unit. A scale that is not a positive number is ignored.
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        if scale.is_normal() && scale > 0.0 { Self { scale, ..self } } else { self }
    }

    /// Moves the viewport's top left corner to this pixel of the target.
    #[must_use]
    pub const fn with_origin(self, x: u32, y: u32) -> Self {
        Self { origin: [x, y], ..self }
    }

    /// Turns the picture, for Android's pre-rotation. [`View::size`] stays what the player sees.
    #[must_use]
    pub const fn with_rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// Whether it was placed by [`View::in_world`].
    pub const fn is_in_world(&self) -> bool {
        self.world.is_some()
    }

    /// Places the UI in a 3D world: `clip_from_ui` takes `(x, y, 0, 1)` to Vulkan's clip space.
    ///
    /// A scene leaves out what lies wholly outside `bounds`, in UI units. The scale then only says
    /// how finely to rasterise glyphs.
    #[must_use]
    pub const fn in_world(self, clip_from_ui: Mat4, bounds: Rect) -> Self {
        Self { world: Some(WorldPlacement { clip_from_ui, bounds }), ..self }
    }

    /// Width and height in pixels, before any rotation.
    pub const fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Pixels per UI unit.
    pub const fn scale(&self) -> f32 {
        self.scale
    }

    /// How far the picture is turned in the target.
    pub const fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// The top left pixel of the viewport.
    pub const fn origin(&self) -> [u32; 2] {
        self.origin
    }

    /// Width and height of the viewport: [`View::size`] after the rotation.
    pub const fn extent(&self) -> [u32; 2] {
        match self.rotation {
            Rotation::Upright | Rotation::Clockwise180 => self.size,
            Rotation::Clockwise90 | Rotation::Clockwise270 => [self.size[1], self.size[0]],
        }
    }

    /// The smallest target that holds the viewport.
    #[inline]
    pub fn target_size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.origin[axis].saturating_add(self.extent()[axis]))
    }

    /// What can be seen, in UI units.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.world.map_or(Rect::from_size(to_vec2(self.size) / self.scale), |world| world.bounds)
    }

    /// From UI units to Vulkan's clip space.
    #[inline]
    pub fn projection(&self) -> Mat4 {
        let flat = || {
            let scale = (2.0 / self.bounds().size()).extend(1.0);
            Mat4::from_translation(Vec3::new(-1.0, -1.0, 0.0)) * Mat4::from_scale(scale)
        };
        self.rotation.matrix() * self.world.map_or_else(flat, |world| world.clip_from_ui)
    }

    /// The UI point that a position in the target shows, for hit tests.
    ///
    /// There is none outside the viewport, or where the UI's plane is behind the camera.
    pub fn to_ui(&self, pixel: impl Into<Vec2>) -> Option<Vec2> {
        let across = self.across(pixel.into());
        let in_viewport = across.cmpge(Vec2::ZERO).all() && across.cmplt(Vec2::ONE).all();
        self.unproject(across).filter(|_| in_viewport)
    }

    /// The UI point under the mouse or a finger, in a window of this size.
    ///
    /// A window reports positions as the player holds it, so under pre-rotation they are not those
    /// of the target. They count outside the viewport too, so that a drag can go on there.
    pub fn window_to_ui(&self, position: impl Into<Vec2>, window: [u32; 2]) -> Option<Vec2> {
        let near = position.into();
        let far = to_vec2(window) - near;
        let pixel = match self.rotation {
            Rotation::Upright => near,
            Rotation::Clockwise90 => Vec2::new(far.y, near.x),
            Rotation::Clockwise180 => far,
            Rotation::Clockwise270 => Vec2::new(near.y, far.x),
        };
        self.unproject(self.across(pixel))
    }

    /// The reverse of [`View::window_to_ui`], as for the window of an input method.
    pub fn ui_to_window(&self, point: impl Into<Vec2>, window: [u32; 2]) -> Option<Vec2> {
        let clip = self.projection() * point.into().extend(0.0).extend(1.0);
        let Vec2 { x, y } =
            (clip.xy() / clip.w + 1.0) / 2.0 * to_vec2(self.extent()) + to_vec2(self.origin);
        let Vec2 { x: width, y: height } = to_vec2(window);
        let position = match self.rotation {
            Rotation::Upright => Vec2::new(x, y),
            Rotation::Clockwise90 => Vec2::new(y, height - x),
            Rotation::Clockwise180 => Vec2::new(width - x, height - y),
            Rotation::Clockwise270 => Vec2::new(width - y, x),
        };
        (clip.w > 0.0 && position.is_finite()).then_some(position)
    }

    /// A position in the target as a share of the viewport, from 0 to 1 along each axis.
    fn across(&self, pixel: Vec2) -> Vec2 {
        (pixel - to_vec2(self.origin)) / to_vec2(self.extent())
    }

    fn unproject(&self, across: Vec2) -> Option<Vec2> {
        // The UI is the plane z = 0, so without z the projection can be inverted.
        let Mat4 { x_axis, y_axis, w_axis, .. } = self.projection();
        let [x_axis, y_axis, w_axis] = [x_axis, y_axis, w_axis].map(Vec4::xyw);
        let ui = Mat3::from_cols(x_axis, y_axis, w_axis).inverse() * (across * 2. - 1.).extend(1.);
        let point = ui.truncate() / ui.z;
        (ui.z > 0.0 && point.is_finite()).then_some(point)
    }
}

fn to_vec2(pixels: [u32; 2]) -> Vec2 {
    pixels.map(|count| count as f32).into()
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn each_rotation_puts_the_top_left_in_the_next_corner() {
        use Rotation::*;
        let pixels = [vec2(4., 2.), vec2(98., 4.), vec2(196., 98.), vec2(2., 196.)];
        for (rotation, pixel) in
            [Upright, Clockwise90, Clockwise180, Clockwise270].iter().zip(pixels)
        {
            let view = View::new(200, 100).with_scale(2.0).with_rotation(*rotation);
            assert!(view.to_ui(pixel).unwrap().abs_diff_eq(vec2(2.0, 1.0), 1e-4), "{rotation:?}");
            // A finger is where the player sees it, here in a window with 10 spare pixels all round.
            let touched = view.with_origin(10, 10).window_to_ui([14.0, 6.0], [220, 120]);
            assert!(touched.unwrap().abs_diff_eq(vec2(2.0, -2.0), 1e-3), "{rotation:?}");
            let back = view.with_origin(10, 10).ui_to_window([2.0, -2.0], [220, 120]);
            assert!(back.unwrap().abs_diff_eq(vec2(14.0, 6.0), 1e-3), "{rotation:?}");
        }
    }

    #[test]
    fn a_floor_has_no_points_above_the_horizon() {
        // The camera is one unit above the floor, and the UI's y runs away from it.
        let floor = Mat4::from_cols(Vec4::X, Vec4::W, Vec4::ZERO, Vec4::Y);
        let view = View::new(100, 100).in_world(floor, Rect::EVERYTHING);
        assert!(view.to_ui(vec2(75.0, 75.0)).unwrap().abs_diff_eq(vec2(1.0, 2.0), 1e-5));
        assert_eq!(view.to_ui(vec2(75.0, 25.0)), None);
        assert_eq!(View::new(0, 0).to_ui(Vec2::ZERO), None);
    }
}
