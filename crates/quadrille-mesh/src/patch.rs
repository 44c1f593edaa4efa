//! Upright pieces of a texture.

use quadrille_draw::{
    Color, Rect, Vertex,
    glam::Vec4,
    internal::{Record, RectInternals},
};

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
        let positions = self.rect.corners();
        let mut uvs = self.texels.corners();
        if transposed {
            uvs.swap(1, 3);
        }
        std::array::from_fn(|i| Vertex::new(positions[i], uvs[i], colors[i]))
    }

    /// The texels as `[left, top, right, bottom]`, if those are whole numbers that a record holds.
    #[inline]
    pub(crate) fn whole_texels(self) -> Option<[u16; 4]> {
        // Adding 2^23 rounds a small number, and leaves it in the lowest bits. That is several times
        // quicker than a cast, which must saturate.
        let exact = self.texels.sides();
        let shift = Vec4::splat((1 << 23) as f32);
        let shifted = exact.max(Vec4::ZERO).min(Vec4::splat(Record::MAX_TEXEL.into())) + shift;
        let [left, top, right, bottom] = shifted.to_array();
        let whole = |side: f32| side.to_bits() as u16;
        (shifted - shift == exact).then(|| [whole(left), whole(top), whole(right), whole(bottom)])
    }
}
