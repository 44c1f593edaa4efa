//! From contours to coloured quads.

use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, Orientation, VertexBuffers,
    math::point,
};
use quadrille_draw::{
    Color, ColorSpace, Vertex,
    glam::{Mat2, Vec2, Vec4, Vec4Swizzles},
};

use super::{
    Paint,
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
    pub(super) last_record: usize,
    /// The fill and the stroke.
    pub(super) paints: [&'a Paint; 2],
    pub(super) tint: Vec4,
    pub(super) space: ColorSpace,
    pub(super) from_pixels: Mat2,
    /// Its width in pixels.
    pub(super) fringe: f32,
}

impl Canvas<'_> {
    pub(super) fn is_full(&self) -> bool {
        self.mesh.records().len() > self.last_record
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
        for ((a, b), (d, c)) in outer.iter().flat_map(edges).zip(inner.iter().flat_map(edges)) {
            let corners = [(a, outer_mix), (b, outer_mix), (c, inner_mix), (d, inner_mix)];
            self.convex(&corners.map(|(pixel, mix)| self.point(pixel, mix)));
        }
    }

    /// Both paints cut every polygon, so that neighbours are cut alike.
    fn convex(&mut self, polygon: &[Vec4]) {
        if self.is_full() {
            return;
        }
        let Self { paints: [fill, stroke], tint, space, last_record, .. } = *self;
        fill.cut(polygon, space, &mut |piece, fill| {
            if self.mesh.records().len() > last_record {
                return;
            }
            stroke.cut(piece, space, &mut |piece, stroke| {
                self.mesh.push_convex(&Brush::SOLID, piece, |point| {
                    let mut color = blend(fill.at(point.xy()), stroke.at(point.xy()), point.z);
                    color.w *= point.w;
                    Vertex::new(
                        point.xy(),
                        Vec2::ZERO,
                        Color::from_vec4(space.encode(color * tint)),
                    )
                });
            });
        });
    }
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
                // Nothing will cut it, so it need not be convex.
                canvas.convex(&[a, b, c, d]);
            } else {
                canvas.convex(&[a, b, c]);
                canvas.convex(&[c, d, a]);
            }
        }
    }
}
