//! Upright pieces of a texture.

use quadrille_draw::{Color, Record, Rect, Vertex};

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
        self.oriented_vertices(false, colors)
    }

    pub(crate) fn oriented_vertices(self, transposed: bool, colors: [Color; 4]) -> [Vertex; 4] {
        let (positions, mut uvs) = (self.rect.corners(), self.texels.corners());
        if transposed {
            uvs.swap(1, 3);
        }
        std::array::from_fn(|i| Vertex::new(positions[i], uvs[i], colors[i]))
    }

    /// The texels as `[left, top, right, bottom]`, if those are whole numbers that a record holds.
    #[inline]
    pub(crate) fn whole_texels(self) -> Option<[u16; 4]> {
        let Rect { min, max } = self.texels;
        let exact = [min.x, min.y, max.x, max.y];
        let whole = exact.map(|side| (side as u16).min(Record::MAX_TEXEL));
        (whole.map(f32::from) == exact).then_some(whole)
    }
}
