//! Geometry and per-node state as the vertex shader reads them; see `shaders/tables.wgsl`.

mod limits;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec3};

use crate::{Color, Rect, Source, homography::Homography};
pub use limits::TexelLimits;

/// A flag in the first word of an upright quad. If it is set, the texels' x runs down the quad, and
/// their y across.
const TRANSPOSED: u32 = 1 << 31;

/// A quad's [`State`] index (19 bits), texture page (8) and [`Source`] (5).
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Attributes(u32);

impl Attributes {
    /// How many states a draw list can index.
    pub const MAX_STATES: u32 = 1 << 19;
    /// An untextured quad in state 0.
    pub const SOLID: Self = Self::new(Source::Solid, 0);

    /// A quad in state 0.
    #[inline]
    pub const fn new(source: Source, page: u8) -> Self {
        Self(source.number() << 27 | (page as u32) << 19)
    }

    /// The same quad in another state, below [`Attributes::MAX_STATES`].
    #[inline]
    #[must_use]
    pub const fn with_state(self, state: u32) -> Self {
        Self(self.0 & !(Self::MAX_STATES - 1) | state & (Self::MAX_STATES - 1))
    }

    /// The index into [`DrawList::states`](crate::DrawList::states).
    #[inline]
    pub const fn state(self) -> u32 {
        self.0 % Self::MAX_STATES
    }

    /// The page of the texture.
    pub(crate) const fn page(self) -> u8 {
        (self.0 >> 19) as u8
    }

    /// What the quad takes from the page.
    pub(crate) fn source(self) -> Source {
        Source::from_number(self.0 >> 27)
    }
}

/// One corner of a quad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: Vec2,
    /// Where it samples, in texels.
    pub uv: Vec2,
    /// The weight that makes the mapping projective; the same on all corners for an affine one.
    pub q: f32,
    /// Multiplies the texture.
    pub color: Color,
}

impl Vertex {
    /// A corner of an affinely mapped quad.
    #[inline]
    pub const fn new(position: Vec2, uv: Vec2, color: Color) -> Self {
        Self { position, uv, q: 1.0, color }
    }
}

/// A slot of retained geometry: a whole upright quad, or one corner of any other.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Record {
    /// For an upright quad, two opposite corners. For a corner, its position and its texel.
    floats: [f32; 4],
    /// For an upright quad, the texels of its two corners, each 14 bits with flags above them. For
    /// a corner, q, and in the first two corners half of the quad's [`TexelLimits`].
    words: [u32; 2],
    color: Color,
    attributes: Attributes,
}

// A record is uploaded for every sprite that moves and every glyph that changes, so it must stay
// small.
const _: () = assert!(size_of::<Record>() == 32);

impl Record {
    /// The largest texture coordinate that [`Record::rect`] holds.
    pub const MAX_TEXEL: u16 = (1 << 14) - 1;

    /// An upright quad that shows the whole texels `[left, top, right, bottom]`, each at most
    /// [`Record::MAX_TEXEL`].
    #[inline]
    pub const fn rect(rect: Rect, texels: [u16; 4], color: Color, attributes: Attributes) -> Self {
        let [left, top, right, bottom] = texels;
        Self {
            floats: [rect.min.x, rect.min.y, rect.max.x, rect.max.y],
            words: [left as u32 | (top as u32) << 16, right as u32 | (bottom as u32) << 16],
            color,
            attributes,
        }
    }

    /// One corner of a quad that may read all of its texture.
    #[inline]
    pub const fn corner(vertex: Vertex, attributes: Attributes) -> Self {
        let Vertex { position, uv, q, color } = vertex;
        let floats = [position.x, position.y, uv.x, uv.y];
        Self { floats, words: [q.to_bits(), 0], color, attributes }
    }

    /// Any quad: its four corners, clockwise from the top left.
    #[inline]
    pub fn corners(
        vertices: [Vertex; 4],
        attributes: Attributes,
        limits: TexelLimits,
    ) -> [Self; 4] {
        let mut records = vertices.map(|vertex| Self::corner(vertex, attributes));
        [records[0].words[1], records[1].words[1]] = limits.to_words();
        records
    }

    /// A record made by [`Record::rect`], kept inside its own texels.
    #[inline]
    #[must_use]
    pub const fn confined_to_itself(mut self) -> Self {
        self.words =
            [self.words[0] | TexelLimits::BOTH_FLAGS, self.words[1] | TexelLimits::BOTH_FLAGS];
        self
    }

    /// A record made by [`Record::rect`], with its texels mirrored about the line through its top
    /// left and bottom right corners. That shows a sprite which was packed on its side.
    #[inline]
    #[must_use]
    pub const fn transposed(mut self) -> Self {
        self.words[0] ^= TRANSPOSED;
        self
    }

    /// The corners of the quad that one record or four hold, and the texels that it may read.
    pub fn unpack(records: &[Self]) -> Option<([Vertex; 4], TexelLimits)> {
        match records {
            [rect] => Some((rect.as_rect(), TexelLimits::from_flags(rect.words))),
            [a, b, c, d] => {
                let limits = TexelLimits::from_words([a.words[1], b.words[1]]);
                Some(([a, b, c, d].map(Self::as_corner), limits))
            }
            _ => None,
        }
    }

    /// Moves a record made by [`Record::rect`].
    #[inline]
    pub const fn move_rect(&mut self, to: Rect) {
        self.floats = [to.min.x, to.min.y, to.max.x, to.max.y];
    }

    /// The state, page and source.
    pub const fn attributes(&self) -> Attributes {
        self.attributes
    }

    /// The corners of a record made by [`Record::rect`], clockwise from the top left.
    pub(crate) fn as_rect(&self) -> [Vertex; 4] {
        let [left, top, right, bottom] = self.floats;
        let texel = |half: u32| f32::from(half as u16 & Self::MAX_TEXEL);
        let [min, max] = self.words.map(|word| Vec2::new(texel(word), texel(word >> 16)));
        let positions = Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }.corners();
        let mut uvs = Rect { min, max }.corners();
        if self.words[0] & TRANSPOSED != 0 {
            uvs.swap(1, 3);
        }
        std::array::from_fn(|i| Vertex::new(positions[i], uvs[i], self.color))
    }

    /// The vertex of a record made by [`Record::corner`].
    fn as_corner(&self) -> Vertex {
        let [x, y, u, v] = self.floats;
        let position = Vec2::new(x, y);
        let uv = Vec2::new(u, v);
        Vertex { position, uv, q: f32::from_bits(self.words[0]), color: self.color }
    }
}

/// An entry of the draw order: where a quad's records are, and which form they have.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct QuadRef(u32);

impl QuadRef {
    const CORNERS: u32 = 1 << 31;
    const STRIP: u32 = 1 << 30;
    const SLOT: u32 = Self::STRIP - 1;

    /// Draws nothing. It keeps room for a neighbour to grow into.
    pub const BLANK: Self = Self(0);

    /// The quad in one record.
    #[inline]
    pub const fn rect(slot: u32) -> Self {
        Self(slot & Self::SLOT)
    }

    /// The quad in four records, from `slot` on.
    #[inline]
    pub const fn corners(slot: u32) -> Self {
        Self(slot | Self::CORNERS)
    }

    /// The quad between two rungs of a strip, from `slot` on. A rung is two records: a corner on
    /// the strip's left as it runs, and one on its right.
    #[inline]
    pub const fn strip(slot: u32) -> Self {
        Self(slot | Self::CORNERS | Self::STRIP)
    }

    /// Its first record.
    #[inline]
    pub const fn slot(self) -> u32 {
        self.0 & Self::SLOT
    }

    /// How many records further on the next quad of its form begins.
    #[inline]
    pub const fn stride(self) -> u32 {
        [1, 1, 4, 2][self.0 as usize >> 30]
    }

    /// The quad that follows `index` others of its form.
    #[inline]
    #[must_use]
    pub const fn nth(self, index: u32) -> Self {
        self.offset(index * self.stride())
    }

    /// Whether it only joins two strips, and so has no area.
    pub(crate) fn is_joint(self, records: &[Record]) -> bool {
        let own = records.get(self.slot() as usize..).unwrap_or_default();
        self.stride() == 2 && matches!(own, [left, _, _, next_right, ..] if left == next_right)
    }

    /// The quad of the same form that lies `records` slots further on.
    #[inline]
    #[must_use]
    pub const fn offset(self, records: u32) -> Self {
        Self(self.0.wrapping_add(records))
    }
}

/// What quads inherit from their node. Changing one entry moves or fades all of them.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct State {
    transform: [f32; 6],
    alpha: f32,
    clip: u32,
    depth: [f32; 3],
    filter: u32,
}

impl State {
    /// Changes nothing; entry 0 of every draw list.
    pub const IDENTITY: Self = Self::new(&Affine2::IDENTITY, 1.0, 0, 0);

    /// A state. `clip` and `filter` index the draw list's tables, where 0 means none.
    #[inline]
    pub const fn new(transform: &Affine2, alpha: f32, clip: u32, filter: u32) -> Self {
        let [a, b, c, d] = transform.matrix2.to_cols_array();
        let moved = transform.translation;
        let transform = [a, b, c, d, moved.x, moved.y];
        Self { transform, alpha, clip, depth: [0.0, 0.0, 1.0], filter }
    }

    /// [`State::new`] for quads that may be tilted.
    #[inline]
    pub const fn in_perspective(
        transform: &Homography,
        alpha: f32,
        clip: u32,
        filter: u32,
    ) -> Self {
        let depth = transform.depth.to_array();
        Self { depth, ..Self::new(&transform.affine, alpha, clip, filter) }
    }

    /// From the quads' space to UI units.
    pub fn transform(&self) -> Homography {
        let affine = Affine2::from_cols_array(&self.transform);
        Homography { affine, depth: Vec3::from(self.depth) }
    }

    /// Multiplies the quads' alpha.
    pub(crate) const fn alpha(&self) -> f32 {
        self.alpha
    }

    /// The index into [`DrawList::clips`](crate::DrawList::clips).
    pub const fn clip(&self) -> u32 {
        self.clip
    }

    /// The index into [`DrawList::filters`](crate::DrawList::filters).
    pub const fn filter(&self) -> u32 {
        self.filter
    }
}
