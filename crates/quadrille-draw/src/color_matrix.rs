//! Colour filters.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3, Vec4, Vec4Swizzles};

use crate::Color;

const LUMA: Vec3 = Vec3::new(0.299, 0.587, 0.114);

/// A colour filter: a 4×4 matrix and an offset, on straight RGBA in 0..1.
///
/// Steps act in the order of the calls, with no clamp between them. Amounts run from -1 to 1,
/// and 0 changes nothing. The formulas are FairyGUI's.
///
/// ```
/// # use quadrille_draw::{Color, ColorMatrix};
/// let frozen = ColorMatrix::IDENTITY.tint(Color::hex(0x80c0ff), 0.8).brightness(0.1);
/// ```
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct ColorMatrix {
    matrix: Mat4,
    offset: Vec4,
}

impl ColorMatrix {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { matrix: Mat4::IDENTITY, offset: Vec4::ZERO };

    /// Replaces red, green and blue by the luma.
    pub const GRAY: Self = Self {
        matrix: Mat4::from_cols(
            Vec4::new(LUMA.x, LUMA.x, LUMA.x, 0.0),
            Vec4::new(LUMA.y, LUMA.y, LUMA.y, 0.0),
            Vec4::new(LUMA.z, LUMA.z, LUMA.z, 0.0),
            Vec4::W,
        ),
        offset: Vec4::ZERO,
    };

    /// A filter from four rows of `r g b a offset`, for red, green, blue and alpha.
    pub fn from_rows(rows: [f32; 20]) -> Self {
        let column = |i: usize| Vec4::new(rows[i], rows[5 + i], rows[10 + i], rows[15 + i]);
        let matrix = Mat4::from_cols(column(0), column(1), column(2), column(3));
        Self { matrix, offset: column(4) }
    }

    /// The rows that [`ColorMatrix::from_rows`] takes.
    pub fn to_rows(&self) -> [f32; 20] {
        std::array::from_fn(|i| match (i / 5, i % 5) {
            (row, 4) => self.offset[row],
            (row, column) => self.matrix.col(column)[row],
        })
    }

    /// The filtered colour, not clamped.
    pub fn apply(&self, rgba: Vec4) -> Vec4 {
        self.matrix * rgba + self.offset
    }

    /// This filter, followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self { matrix: next.matrix * self.matrix, offset: next.apply(self.offset) }
    }

    /// Then adds `amount` to red, green and blue.
    #[must_use]
    pub fn brightness(self, amount: f32) -> Self {
        self.then_rgb(Mat3::IDENTITY, amount)
    }

    /// Then moves colours away from middle grey.
    #[must_use]
    pub fn contrast(self, amount: f32) -> Self {
        self.then_rgb(Mat3::IDENTITY * (1.0 + amount), -amount * 128.0 / 255.0)
    }

    /// Then moves colours away from their luma; -1 is grey.
    #[must_use]
    pub fn saturation(self, amount: f32) -> Self {
        self.then_rgb(Mat3::IDENTITY * (1.0 + amount) - luma_times(Vec3::ONE) * amount, 0.0)
    }

    /// Then turns the hue; 1 is half a turn.
    #[must_use]
    pub fn hue(self, amount: f32) -> Self {
        let rows = [[-0.299, -0.587, 0.886], [0.143, 0.140, -0.283], [-0.701, 0.587, 0.114]];
        let quarter_turn = Mat3::from_cols_array_2d(&rows).transpose();
        let (sin, cos) = (amount * PI).sin_cos();
        let luma = luma_times(Vec3::ONE);
        self.then_rgb(luma + (Mat3::IDENTITY - luma) * cos + quarter_turn * sin, 0.0)
    }

    /// Then takes the negative.
    #[must_use]
    pub fn invert(self) -> Self {
        self.then_rgb(-Mat3::IDENTITY, 1.0)
    }

    /// Then mixes in `color`, as bright as the luma; `amount` runs from 0 to 1.
    #[must_use]
    pub fn tint(self, color: Color, amount: f32) -> Self {
        let tinted = luma_times(color.to_vec4().xyz());
        self.then_rgb(Mat3::IDENTITY * (1.0 - amount) + tinted * amount, 0.0)
    }

    fn then_rgb(self, matrix: Mat3, offset: f32) -> Self {
        self.then(Self { matrix: Mat4::from_mat3(matrix), offset: Vec3::splat(offset).extend(0.0) })
    }
}

impl Default for ColorMatrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// The matrix that turns any colour into `color` times its luma.
fn luma_times(color: Vec3) -> Mat3 {
    Mat3::from_cols(color * LUMA.x, color * LUMA.y, color * LUMA.z)
}

/// What only Quadrille's own crates need of a [`ColorMatrix`].
pub trait ColorMatrixInternals {
    /// Whether a colour with no alpha still has none afterwards.
    fn keeps_transparency(&self) -> bool;
}

impl ColorMatrixInternals for ColorMatrix {
    fn keeps_transparency(&self) -> bool {
        self.matrix.row(3).xyz().extend(self.offset.w).max_element() <= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_give_fairyguis_worked_numbers() {
        let none = ColorMatrix::IDENTITY;
        let cases = [
            (ColorMatrix::GRAY, [0.4968; 3]),
            (none.brightness(0.1), [0.9, 0.5, 0.3]),
            (none.contrast(0.5), [0.9490, 0.3490, 0.0490]),
            (none.saturation(0.5), [0.9516, 0.3516, 0.0516]),
            (none.saturation(-1.0), [0.4968; 3]),
            (none.hue(0.5), [0.2, 0.6106, 0.1936]),
            (none.hue(1.0), [0.1936, 0.5936, 0.7936]),
            (none.invert(), [0.2, 0.6, 0.8]),
            (none.tint(Color::hex(0xff0000), 0.5), [0.6484, 0.2, 0.1]),
            (none.brightness(0.1).contrast(0.5), [1.0990, 0.4990, 0.1990]),
            (none.contrast(0.5).brightness(0.1), [1.0490, 0.4490, 0.1490]),
            (
                none.brightness(0.1).contrast(0.5).saturation(0.5).hue(0.5),
                [-0.0236, 0.9003, -0.038],
            ),
        ];
        for (filter, expected) in cases {
            let actual = filter.apply(Vec4::new(0.8, 0.4, 0.2, 0.5));
            assert!(actual.abs_diff_eq(Vec3::from(expected).extend(0.5), 1e-4), "{actual}");
        }
    }

    #[test]
    fn rows_end_with_their_offset() {
        let filter = ColorMatrix::from_rows(std::array::from_fn(|i| i as f32));
        assert_eq!(filter.apply(Vec4::Y), Vec4::new(1. + 4., 6. + 9., 11. + 14., 16. + 19.));
        assert_eq!(filter.to_rows(), std::array::from_fn(|i| i as f32));
        assert!(!filter.keeps_transparency());
        assert!(ColorMatrix::GRAY.invert().keeps_transparency());
    }
}
