//! Upright pieces of a texture.

use quadrille_draw::{Color, Insets, Rect, Vertex, glam::Vec2};

/// An upright rectangle, and the texels that fill it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// Where it is drawn.
    pub rect: Rect,
    /// What it shows.
    pub texels: Rect,
}

impl Patch {
    /// A patch that stretches `texels` over `rect`.
    #[inline]
    pub const fn new(rect: Rect, texels: Rect) -> Self {
        Self { rect, texels }
    }

    /// Its corners, clockwise from the top left, each in its own colour.
    pub fn vertices(self, colors: [Color; 4]) -> [Vertex; 4] {
        let (positions, uvs) = (self.rect.corners(), self.texels.corners());
        std::array::from_fn(|i| Vertex::new(positions[i], uvs[i], colors[i]))
    }

    /// The texels as `[left, top, right, bottom]`, if those are whole numbers.
    #[inline]
    pub(crate) fn whole_texels(self) -> Option<[u16; 4]> {
        let Rect { min, max } = self.texels;
        let exact = [min.x, min.y, max.x, max.y];
        let whole = exact.map(|side| side as u16);
        (whole.map(f32::from) == exact).then_some(whole)
    }
}

/// Cuts a patch so that its borders keep their width and only the middle stretches.
///
/// Borders that do not fit are squeezed in proportion. Cells without area are left out.
pub fn nine_slice(patch: Patch, borders: Insets) -> impl Iterator<Item = Patch> {
    let near = Vec2::new(borders.left, borders.top).max(Vec2::ZERO);
    let far = Vec2::new(borders.right, borders.bottom).max(Vec2::ZERO);
    let cuts = |rect: Rect| {
        let fits = (near + far).cmple(rect.size());
        let meeting = rect.min + rect.size() * near / (near + far);
        let inner = [rect.min + near, rect.max - far].map(|cut| Vec2::select(fits, cut, meeting));
        [rect.min, inner[0], inner[1], rect.max]
    };
    let (places, texels) = (cuts(patch.rect), cuts(patch.texels));
    let cell = |cuts: &[Vec2; 4], column: usize, row: usize| Rect {
        min: Vec2::new(cuts[column].x, cuts[row].y),
        max: Vec2::new(cuts[column + 1].x, cuts[row + 1].y),
    };
    (0..9)
        .map(move |i| Patch::new(cell(&places, i % 3, i / 3), cell(&texels, i % 3, i / 3)))
        .filter(|patch| !patch.rect.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Left and right edges, then left and right texels, of each cell.
    fn row(width: f32, left: f32, right: f32) -> Vec<[f32; 4]> {
        let patch = Patch::new(Rect::from_size([width, 4.0]), Rect::from_size([50.0, 4.0]));
        let cells = nine_slice(patch, [left, 0.0, right, 0.0].into());
        cells
            .map(|cell| [cell.rect.min.x, cell.rect.max.x, cell.texels.min.x, cell.texels.max.x])
            .collect()
    }

    #[test]
    fn only_the_middle_stretches() {
        let expected = [[0., 10., 0., 10.], [10., 80., 10., 30.], [80., 100., 30., 50.]];
        assert_eq!(row(100.0, 10.0, 20.0), expected);
    }

    #[test]
    fn borders_are_squeezed_below_the_least_size() {
        assert_eq!(row(15.0, 10.0, 20.0), [[0., 5., 0., 10.], [5., 15., 30., 50.]]);
        assert_eq!(row(5.0, 10.0, 0.0), [[0., 5., 0., 10.]]);
        assert!(row(-5.0, 10.0, 20.0).is_empty() && row(f32::NAN, 10.0, 20.0).is_empty());
    }
}
