//! Geometry and per-node state as the vertex shader reads them; see `shaders/tables.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use crate::{Color, Rect, Source};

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
    pub const fn page(self) -> u8 {
        (self.0 >> 19) as u8
    }

    /// What the quad takes from the page.
    pub fn source(self) -> Source {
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
    /// Two opposite corners, or a position and its texel.
    floats: [f32; 4],
    /// The two corners' texels, or q and a spare word.
    words: [u32; 2],
    color: Color,
    attributes: Attributes,
}

// Uploaded for every sprite that moves and every glyph that changes.
const _: () = assert!(size_of::<Record>() == 32);

impl Record {
    /// An upright quad that shows the whole texels `[left, top, right, bottom]`.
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

    /// One of four consecutive corners, clockwise from the top left.
    #[inline]
    pub const fn corner(vertex: Vertex, attributes: Attributes) -> Self {
        let Vertex { position, uv, q, color } = vertex;
        let floats = [position.x, position.y, uv.x, uv.y];
        Self { floats, words: [q.to_bits(), 0], color, attributes }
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
    pub fn as_rect(&self) -> [Vertex; 4] {
        let [left, top, right, bottom] = self.floats;
        let [min, max] =
            self.words.map(|word| Vec2::new((word & 0xffff) as f32, (word >> 16) as f32));
        let positions = Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }.corners();
        let uvs = Rect { min, max }.corners();
        std::array::from_fn(|i| Vertex::new(positions[i], uvs[i], self.color))
    }

    /// The vertex of a record made by [`Record::corner`].
    pub fn as_corner(&self) -> Vertex {
        let [x, y, u, v] = self.floats;
        let (position, uv) = (Vec2::new(x, y), Vec2::new(u, v));
        Vertex { position, uv, q: f32::from_bits(self.words[0]), color: self.color }
    }
}

/// An entry of the draw order: where a quad's records are, and which form they have.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct QuadRef(u32);

impl QuadRef {
    const CORNERS: u32 = 1 << 31;

    /// Draws nothing. It keeps room for a neighbour to grow into.
    pub const BLANK: Self = Self(0);

    /// The quad in one record.
    #[inline]
    pub const fn rect(slot: u32) -> Self {
        Self(slot & !Self::CORNERS)
    }

    /// The quad in four records, from `slot` on.
    #[inline]
    pub const fn corners(slot: u32) -> Self {
        Self(slot | Self::CORNERS)
    }

    /// Its first record.
    #[inline]
    pub const fn slot(self) -> u32 {
        self.0 & !Self::CORNERS
    }

    /// How many records it takes: 1 or 4.
    #[inline]
    pub const fn records(self) -> u32 {
        if self.0 & Self::CORNERS == 0 { 1 } else { 4 }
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
    filter: u32,
    padding: [u32; 3],
}

impl State {
    /// Changes nothing; entry 0 of every draw list.
    pub const IDENTITY: Self = Self::new(&Affine2::IDENTITY, 1.0, 0, 0);

    /// A state. `clip` and `filter` index the draw list's tables, where 0 means none.
    #[inline]
    pub const fn new(transform: &Affine2, alpha: f32, clip: u32, filter: u32) -> Self {
        let ([a, b, c, d], moved) = (transform.matrix2.to_cols_array(), transform.translation);
        Self { transform: [a, b, c, d, moved.x, moved.y], alpha, clip, filter, padding: [0; 3] }
    }

    /// From the quads' space to UI units.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_cols_array(&self.transform)
    }

    /// Multiplies the quads' alpha.
    pub const fn alpha(&self) -> f32 {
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
