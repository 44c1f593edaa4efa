//! Slices and tiles, an axis at a time.

use std::ops::BitOr;

/// A last tile shorter than this share of a tile is rounding error.
const LEAST_TILE: f32 = 1e-4;

/// The cells of a nine-slice that repeat. Edges repeat along their length, and corners never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tiling(u8);

impl Tiling {
    /// Every cell stretches.
    pub const NONE: Self = Self(0);
    /// The top edge.
    pub const TOP: Self = Self(1);
    /// The bottom edge.
    pub const BOTTOM: Self = Self(2);
    /// The left edge.
    pub const LEFT: Self = Self(4);
    /// The right edge.
    pub const RIGHT: Self = Self(8);
    /// The centre, both ways.
    pub const CENTER: Self = Self(16);
    /// The four edges.
    pub const EDGES: Self = Self(15);
    /// The edges and the centre.
    pub const ALL: Self = Self(31);

    /// From FairyGUI's bits: top 1, bottom 2, left 4, right 8, centre 16. Others are ignored.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    pub(super) fn repeats(self, column: usize, row: usize) -> bool {
        const BITS: [[u8; 3]; 3] = [[0, 1, 0], [4, 16, 8], [0, 2, 0]];
        self.0 & BITS[row][column] != 0
    }

    /// Whether any cell repeats along x, and along y.
    pub(super) fn axes(self) -> [bool; 2] {
        [Self::TOP | Self::BOTTOM, Self::LEFT | Self::RIGHT]
            .map(|edges| self.0 & (edges | Self::CENTER).0 != 0)
    }

    /// With opposite edges exchanged along x, or along y.
    pub(super) fn mirrored(self, [x, y]: [bool; 2]) -> Self {
        let pair = |shift: u8, mirrors: bool| {
            let both = self.0 >> shift & 3;
            (if mirrors { both >> 1 | (both & 1) << 1 } else { both }) << shift
        };
        Self(pair(0, y) | pair(2, x) | self.0 & Self::CENTER.0)
    }
}

impl BitOr for Tiling {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The ends of a length, and of its middle between two borders.
pub(super) fn cuts(length: f32, near: f32, far: f32) -> [f32; 4] {
    if near + far <= length {
        return [0.0, near, length - far, length];
    }
    let meeting = length * near / (near + far);
    [0.0, meeting, meeting, length]
}

/// A stretch of the image, and the stretch of the sprite that it shows.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) place: [f32; 2],
    pub(super) source: [f32; 2],
}

impl Span {
    /// The part that is drawn within `limits`.
    pub(super) fn placed_within(self, limits: [f32; 2]) -> Option<Self> {
        let (place, source) = crop(self.place, self.source, limits)?;
        Some(Self { place, source })
    }

    /// The part that shows what is within `limits`.
    pub(super) fn taken_from(self, limits: [f32; 2]) -> Option<Self> {
        let (source, place) = crop(self.source, self.place, limits)?;
        Some(Self { place, source })
    }
}

/// Cuts `lead` to `limits`, and `follower` in proportion. Ends that are not cut stay exact.
fn crop(lead: [f32; 2], follower: [f32; 2], limits: [f32; 2]) -> Option<([f32; 2], [f32; 2])> {
    if lead[1] < limits[0] || lead[0] > limits[1] {
        return None;
    }
    let cut = [lead[0].max(limits[0]), lead[1].min(limits[1])];
    let follow = |end: usize| match cut[end] - lead[end] {
        0.0 => follower[end],
        moved => follower[end] + moved * (follower[1] - follower[0]) / (lead[1] - lead[0]),
    };
    Some((cut, [follow(0), follow(1)]))
}

/// A column or a row of quads.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    /// 0 and 2 in the borders, and 1 between them.
    pub(super) slice: usize,
    pub(super) stretched: Span,
    pub(super) tiled: Span,
}

pub(super) struct Axis {
    pub(super) places: [f32; 4],
    pub(super) sources: [f32; 4],
    /// The length of a tile as drawn, if any cell repeats along this axis.
    pub(super) tile: Option<f32>,
}

impl Axis {
    /// How many strips the middle is cut into.
    pub(super) fn tiles(&self) -> u32 {
        let count = |tile: f32| ((self.places[2] - self.places[1]) / tile - LEAST_TILE).ceil();
        self.tile.map_or(1, |tile| (count(tile) as u32).max(1))
    }

    /// Cells that stretch are cut wherever their neighbours are. An edge that met several shorter
    /// ones would crack when turned.
    pub(super) fn strips(&self) -> impl Iterator<Item = Strip> {
        let places = self.places;
        let sources = self.sources;
        let tiles = self.tiles();
        let whole = move |slice: usize| {
            let [place, source] = [places, sources].map(|cuts| [cuts[slice], cuts[slice + 1]]);
            Strip { slice, stretched: Span { place, source }, tiled: Span { place, source } }
        };
        let middle = (0..tiles).filter_map(move |index| {
            let Some(tile) = self.tile else { return Some(whole(1)) };
            let all = whole(1).stretched;
            let [start, full_end] = [index, index + 1].map(|at| places[1] + at as f32 * tile);
            let place = [start, if index + 1 == tiles { places[2] } else { full_end }];
            let tiled =
                Span { place: [start, full_end.max(place[1])], ..all }.placed_within(place)?;
            Some(Strip { slice: 1, stretched: all.placed_within(place)?, tiled })
        });
        let strips = [whole(0)].into_iter().chain(middle).chain([whole(2)]);
        strips.filter(|strip| strip.stretched.place[0] < strip.stretched.place[1])
    }
}
