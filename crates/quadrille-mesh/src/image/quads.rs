//! From an image with options to its quads: slice and tile, crop to the trim, cut to the fill.

use quadrille_draw::{
    Color, Rect, Vertex,
    glam::{BVec2, Vec2, Vec4, Vec4Swizzles},
};

use super::{
    Flip, Image, Options,
    fill::Area,
    slices::{Axis, Span, Strip, cuts},
};
use crate::{Brush, Mesh, MeshError, Patch, PixelGrid, Sprite, Turn, grid::PixelGridInternals};

/// An image, and all that is needed to mesh it. A *source* is a point of the sprite as it is shown:
/// untrimmed, upright and flipped.
pub(super) struct Layout {
    pub(super) sprite: Sprite,
    pub(super) options: Options,
    pub(super) size: Vec2,
    pub(super) grid: Option<PixelGrid>,
    pub(super) brush: Brush,
    pub(super) color: Color,
    /// The size of a real texel in texture coordinates, which is not 1 in an atlas that was resized.
    pub(super) texel: Vec2,
}

impl Layout {
    pub(super) fn mesh(mut self, mesh: &mut Mesh) -> Result<(), MeshError> {
        self.size = self.grid.map_or(self.size, |grid| grid.snap_size(self.size));
        let has_area = |size: Vec2| size.is_finite() && size.min_element() > 0.0;
        let sizes = [
            self.size,
            self.sprite.size(),
            self.sprite.kept().size(),
            Vec2::splat(self.options.density()),
        ];
        if !sizes.into_iter().all(has_area) {
            return Ok(());
        }
        let axes = self.axes();
        let tiles = u64::from(axes[0].tiles()) * u64::from(axes[1].tiles());
        if tiles > Image::MAX_TILES.into() {
            return Err(MeshError::TooManyTiles { tiles });
        }
        let area =
            self.options.fill.map_or(Area::Box(Rect::EVERYTHING), |fill| fill.area(self.size));
        for row in axes[1].strips() {
            for column in axes[0].strips() {
                if let Some((patch, brush)) = self.cell(&axes, [column, row], &area) {
                    self.push(patch, &brush, &area, mesh);
                }
            }
        }
        Ok(())
    }

    fn axes(&self) -> [Axis; 2] {
        let Options { borders, tiling, .. } = self.options;
        let density = self.options.density();
        let near = Vec2::new(borders.left, borders.top).max(Vec2::ZERO);
        let far = Vec2::new(borders.right, borders.bottom).max(Vec2::ZERO);
        let [near, far] =
            [(near, far), (far, near)].map(|(own, other)| Vec2::select(self.mirrors(), other, own));
        let full = self.sprite.size();
        let drawn = |texels: Vec2| self.snap_length(texels / density);
        let tile = drawn(full - near - far);
        [0, 1].map(|axis| Axis {
            places: cuts(self.size[axis], drawn(near)[axis], drawn(far)[axis]),
            sources: cuts(full[axis], near[axis], far[axis]),
            tile: (tiling.axes()[axis] && tile[axis] > 0.0).then_some(tile[axis]),
        })
    }

    /// The quad where a column and a row cross, cut to the trim and to a linear fill, unless
    /// nothing is left of it.
    fn cell(&self, axes: &[Axis; 2], strips: [Strip; 2], area: &Area) -> Option<(Patch, Brush)> {
        let tiling = self.options.tiling.mirrored(self.mirrors().into());
        let repeats = tiling.repeats(strips[0].slice, strips[1].slice);
        let kept = Rect::around(self.sprite.kept().corners().map(|corner| self.flipped(corner)));
        let along = |axis: usize| {
            let strip = strips[axis];
            let mut span = if repeats && strip.slice == 1 { strip.tiled } else { strip.stretched };
            let [start, end] = [0, 1].map(|side| axes[axis].sources[strip.slice + side]);
            let readable = self.readable([start, end], ends(kept, axis));
            span = self.snap_trim(span, span.taken_from(ends(kept, axis))?, axis);
            if let Area::Box(filled) = area {
                span = span.placed_within(ends(*filled, axis))?;
            }
            Some((span, readable))
        };
        let (x, readable_x) = along(0)?;
        let (y, readable_y) = along(1)?;
        let patch = Patch::new(between(x.place, y.place), self.texels(x.source, y.source));
        Some((patch, self.brush.confined_to(self.texels(readable_x, readable_y))))
    }

    /// What a slice of the sprite may read. If it read the next, a stretched centre would fade into
    /// its border, and a tile would show a line at every repeat.
    fn readable(&self, [start, end]: [f32; 2], [first, last]: [f32; 2]) -> [f32; 2] {
        let texel = self.texel.max_element();
        let [start, end] = [start.max(first), end.min(last)];
        // A centre without texels shows the seam between the borders.
        let margin = if end - start < 0.999 * texel { texel } else { 0.0 };
        [(start - margin).max(first), (end + margin).min(last)]
    }

    fn push(&self, patch: Patch, brush: &Brush, area: &Area, mesh: &mut Mesh) {
        let transposed = self.sprite.packing.turn != Turn::None;
        let colors = self.options.colors;
        if matches!(area, Area::Box(_)) && colors == [colors[0]; 4] {
            return mesh.push_oriented(brush, patch, transposed, colors[0] * self.color);
        }
        let corners = patch.oriented_vertices(transposed, colors);
        let corners = corners.map(|corner| Vec4::from((corner.position, corner.uv)));
        let vertex = |point: &Vec4| Vertex::new(point.xy(), point.zw(), self.color_at(point.xy()));
        match area {
            _ if patch.rect.is_empty() => {}
            Area::Box(_) => mesh.push_convex(brush, &corners, vertex),
            Area::Sector(sector) => {
                sector.cut(&corners, |piece| mesh.push_convex(brush, piece, vertex))
            }
        }
    }

    fn color_at(&self, point: Vec2) -> Color {
        let [top_left, top_right, bottom_right, bottom_left] =
            self.options.colors.map(Color::to_vec4);
        let at = point / self.size;
        let blended =
            top_left.lerp(top_right, at.x).lerp(bottom_left.lerp(bottom_right, at.x), at.y);
        Color::from_vec4(blended * self.color.to_vec4())
    }

    fn mirrors(&self) -> BVec2 {
        let flip = self.options.flip;
        BVec2::new(
            matches!(flip, Flip::Horizontal | Flip::Both),
            matches!(flip, Flip::Vertical | Flip::Both),
        )
    }

    fn flipped(&self, point: Vec2) -> Vec2 {
        Vec2::select(self.mirrors(), self.sprite.size() - point, point)
    }

    /// The texels at the top left and the bottom right of a source rectangle.
    fn texels(&self, x: [f32; 2], y: [f32; 2]) -> Rect {
        let [min, max] =
            [0, 1].map(|end| self.sprite.texel(self.flipped(Vec2::new(x[end], y[end]))));
        Rect { min, max }
    }

    fn snap_length(&self, length: Vec2) -> Vec2 {
        self.grid.map_or(length, |grid| grid.snap_length(length))
    }

    /// Puts the ends that the trim moved on the grid.
    fn snap_trim(&self, whole: Span, mut trimmed: Span, axis: usize) -> Span {
        for (end, before) in trimmed.place.iter_mut().zip(whole.place) {
            if let Some(grid) = self.grid.filter(|_| *end != before) {
                *end = grid.snap(Vec2::splat(*end))[axis].max(whole.place[0]).min(whole.place[1]);
            }
        }
        trimmed
    }
}

fn ends(rect: Rect, axis: usize) -> [f32; 2] {
    [rect.min[axis], rect.max[axis]]
}

fn between(x: [f32; 2], y: [f32; 2]) -> Rect {
    Rect { min: Vec2::new(x[0], y[0]), max: Vec2::new(x[1], y[1]) }
}
