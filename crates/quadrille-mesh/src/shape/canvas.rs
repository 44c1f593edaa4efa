//! From contours to coloured quads.

use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, Orientation, VertexBuffers,
    math::point,
};
use quadrille_draw::{
    Color, ColorSpace, Vertex,
    glam::{Mat2, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles},
};

use super::{
    Paint, Shape,
    contours::{Contours, edges, is_convex, sweep_axis},
};
use crate::{Brush, Mesh, triangles::pair_up};

/// The stroke's share of a colour that is all fill, and of one that is all stroke.
pub(super) const FILL: f32 = 0.0;
pub(super) const STROKE: f32 = 1.0;

/// Colours polygons and adds them to a mesh. Points come in pixels, each with a *mix*: the
/// stroke's share of its colour, and its coverage.
pub(super) struct Canvas<'a> {
    pub(super) mesh: &'a mut Mesh,
    /// How many quads it has been given.
    pub(super) quads: usize,
    /// The fill and the stroke.
    pub(super) paints: [&'a Paint; 2],
    pub(super) tint: Vec4,
    pub(super) space: ColorSpace,
    pub(super) from_pixels: Mat2,
    /// The width in pixels of the smooth edge, across which alpha falls to 0.
    pub(super) fringe: f32,
}

impl Canvas<'_> {
    pub(super) fn is_full(&self) -> bool {
        self.quads > Shape::MAX_QUADS
    }

    fn point(&self, pixel: Vec2, mix: Vec2) -> Vec4 {
        Vec4::from((self.from_pixels * pixel, mix))
    }

    /// Joins contours that match point for point.
    pub(super) fn strip(
        &mut self,
        (outer, outer_mix): (&Contours, Vec2),
        (inner, inner_mix): (&Contours, Vec2),
    ) {
        if let Some((outer_color, inner_color)) = self.solid(outer_mix).zip(self.solid(inner_mix)) {
            for (outer, inner) in outer.iter().zip(inner.iter()) {
                // The last rung is the first again.
                let rung = |index: usize| {
                    let index = if index == outer.len() { 0 } else { index };
                    (outer[index], inner[index])
                };
                self.solid_strip([outer_color, inner_color], (0..outer.len() + 1).map(rung));
            }
            return;
        }
        for ((a, b), (d, c)) in outer.iter().flat_map(edges).zip(inner.iter().flat_map(edges)) {
            let corners = [(a, outer_mix), (b, outer_mix), (c, inner_mix), (d, inner_mix)];
            self.convex(&corners.map(|(pixel, mix)| self.point(pixel, mix)));
        }
    }

    /// The colour of a mix, unless it depends on the place.
    fn solid(&self, mix: Vec2) -> Option<Color> {
        let [&Paint::Solid(fill), &Paint::Solid(stroke)] = self.paints else { return None };
        let [fill, stroke] = [fill, stroke].map(|color| self.space.decode(color.to_vec4()));
        Some(shade(fill, stroke, mix, self.tint, self.space))
    }

    #[inline]
    fn solid_strip(
        &mut self,
        colors: [Color; 2],
        rungs: impl ExactSizeIterator<Item = (Vec2, Vec2)>,
    ) {
        let [x_axis, y_axis] = [self.from_pixels.x_axis.xyxy(), self.from_pixels.y_axis.xyxy()];
        let in_shape = |pixels: Vec4| x_axis * pixels.xxzz() + y_axis * pixels.yyww();
        self.quads += rungs.len();
        if !self.is_full() {
            self.mesh.push_strip(colors, rungs.map(|rung| in_shape(rung.into())));
        }
    }

    /// Adds a convex polygon. It is cut along the bands of both gradients even if it shows only
    /// one, so that neighbouring polygons have the same points on their shared edge and no crack
    /// opens.
    fn convex(&mut self, polygon: &[Vec4]) {
        if self.is_full() {
            return;
        }
        let Self { paints: [fill, stroke], tint, space, .. } = *self;
        fill.cut(polygon, space, &mut |piece, fill| {
            if self.is_full() {
                return;
            }
            stroke.cut(piece, space, &mut |piece, stroke| {
                self.quads += piece.len().saturating_sub(1) / 2;
                self.mesh.push_convex(&Brush::SOLID, piece, |point| {
                    let color =
                        shade(fill.at(point.xy()), stroke.at(point.xy()), point.zw(), tint, space);
                    Vertex::new(point.xy(), Vec2::ZERO, color)
                });
            });
        });
    }
}

/// The colour of a point with this mix of two paints.
fn shade(fill: Vec4, stroke: Vec4, mix: Vec2, tint: Vec4, space: ColorSpace) -> Color {
    let mut color = blend(fill, stroke, mix.x);
    color.w *= mix.y;
    Color::from_vec4(space.encode(color * tint))
}

/// Mixes two colours by their alpha, so that a transparent one lends no tinge.
fn blend(fill: Vec4, stroke: Vec4, share: f32) -> Vec4 {
    let alpha = fill.w + (stroke.w - fill.w) * share;
    let weight = match alpha {
        1e-6.. => stroke.w * share / alpha,
        _ if fill == Vec4::ZERO => 1.0,
        _ => share,
    };
    fill.lerp(stroke, weight).with_w(alpha)
}

#[derive(Default)]
pub(super) struct Triangulator {
    lyon: FillTessellator,
    triangles: VertexBuffers<Vec2, u32>,
    polygon: Vec<Vec4>,
}

impl Triangulator {
    /// Draws what an odd number of the contours enclose. They may cross, as thin parts do once
    /// their fringe is taken off.
    pub(super) fn fill(&mut self, canvas: &mut Canvas, contours: &[&Contours], mix: Vec2) {
        if let [contours] = contours
            && let Some(convex) = contours.only().filter(|contour| is_convex(contour))
        {
            if let Some(color) = canvas.solid(mix) {
                // A convex outline is one strip, whose rungs pair its points from both ends of the
                // list.
                let rung = |index: usize| (convex[index], convex[convex.len() - 1 - index]);
                return canvas.solid_strip([color; 2], (0..convex.len().div_ceil(2)).map(rung));
            }
            self.polygon.clear();
            self.polygon.extend(convex.iter().map(|&pixel| canvas.point(pixel, mix)));
            return canvas.convex(&self.polygon);
        }
        self.triangles.clear();
        let all_edges = contours.iter().flat_map(|contours| contours.iter()).flat_map(edges);
        let sweep = [Orientation::Horizontal, Orientation::Vertical][sweep_axis(all_edges, 0.0)];
        let options = FillOptions::even_odd().with_tolerance(1e-3).with_sweep_orientation(sweep);
        let position = |vertex: FillVertex| Vec2::from(vertex.position().to_array());
        let mut output = BuffersBuilder::new(&mut self.triangles, position);
        let mut path = self.lyon.builder(&options, &mut output);
        for contour in contours.iter().flat_map(|contours| contours.iter()) {
            path.begin(point(contour[0].x, contour[0].y));
            for next in &contour[1..] {
                path.line_to(point(next.x, next.y));
            }
            path.close();
        }
        // On failure there are no triangles, and the fringe alone is drawn.
        path.build().ok();

        let VertexBuffers { vertices, indices } = &self.triangles;
        for quad in pair_up(indices.as_chunks().0) {
            let pixels = quad.map(|index| vertices[index as usize]);
            let [a, b, c, d] = pixels.map(|pixel| canvas.point(pixel, mix));
            if canvas.paints.iter().all(|paint| matches!(paint, Paint::Solid(_))) {
                // Only gradients cut polygons, so with solid paints the quad need not be convex.
                canvas.convex(&[a, b, c, d]);
            } else {
                canvas.convex(&[a, b, c]);
                canvas.convex(&[c, d, a]);
            }
        }
    }
}
