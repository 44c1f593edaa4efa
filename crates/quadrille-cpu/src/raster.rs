//! Finds the pixels whose centres a triangle covers, by the top-left rule on a 1/256 pixel grid.

use std::ops::Range;

use quadrille_draw::{
    View,
    glam::{I64Vec2, UVec2, Vec2, Vec3, Vec4, Vec4Swizzles},
};

use crate::frustum::{self, Point};

const SUBPIXELS: i64 = 256;
/// Keeps the products of coordinates within 64 bits.
const MAX_COORDINATE: f32 = (1 << 29) as f32;

/// A covered pixel.
pub(crate) struct Fragment {
    pub(crate) x: usize,
    pub(crate) y: usize,
    /// Whether the corners run clockwise on screen.
    pub(crate) faces_front: bool,
    /// The corners' barycentric weights divided by w, which makes them affine on screen.
    projected: Vec3,
    /// How `projected` changes with x, and with y.
    steps: [Vec3; 2],
}

impl Fragment {
    /// The weights of the triangle's corners.
    pub(crate) fn weights(&self) -> Vec3 {
        normalized(self.projected)
    }

    /// The weights one pixel to the right and one pixel down, for derivatives.
    pub(crate) fn neighbours(&self) -> [Vec3; 2] {
        self.steps.map(|step| normalized(self.projected + step))
    }
}

fn normalized(weights: Vec3) -> Vec3 {
    weights / weights.element_sum()
}

/// Calls `shade` for each pixel of the viewport that the triangle, given in clip space, covers.
pub(crate) fn fill(corners: [Vec4; 3], view: &View, mut shade: impl FnMut(&Fragment)) {
    if corners.iter().all(|corner| corner.is_finite()) {
        frustum::cut(corners, |points| scan(points, view, &mut shade));
    }
}

fn scan(mut points: [Point; 3], view: &View, shade: &mut impl FnMut(&Fragment)) {
    let (origin, extent) = (UVec2::from(view.origin()), UVec2::from(view.extent()));
    let mut snapped = points.map(|point| snap(point.position, origin.as_vec2(), extent.as_vec2()));
    let area = (snapped[1] - snapped[0]).perp_dot(snapped[2] - snapped[0]);
    if area == 0 {
        return;
    }
    if area < 0 {
        points.swap(1, 2);
        snapped.swap(1, 2);
    }
    // A corner's weight is in proportion to the distance from the edge across from it.
    let edges = [(1, 2), (2, 0), (0, 1)].map(|(from, to)| Edge::new(snapped[from], snapped[to]));
    let per_distance = points.map(|point| point.weights / (point.position.w * area.abs() as f32));
    let weigh = |distance: &dyn Fn(&Edge) -> i64| -> Vec3 {
        (0..3).map(|i| per_distance[i] * distance(&edges[i]) as f32).sum()
    };
    let steps = [weigh(&|edge| edge.step.x), weigh(&|edge| edge.step.y)];

    let (first, end) = (origin.as_i64vec2(), (origin + extent).as_i64vec2());
    let top = snapped[0].min(snapped[1]).min(snapped[2]).y / SUBPIXELS;
    let bottom = snapped[0].max(snapped[1]).max(snapped[2]).y / SUBPIXELS + 1;
    for y in top.max(first.y)..bottom.min(end.y) {
        let span = edges.iter().fold(first.x..end.x, |span, edge| edge.narrow(span, y));
        if span.is_empty() {
            continue;
        }
        let at_start = weigh(&|edge| edge.distance(span.start, y));
        for x in span.clone() {
            let projected = at_start + steps[0] * (x - span.start) as f32;
            let (x, y) = (x as usize, y as usize);
            shade(&Fragment { x, y, faces_front: area > 0, projected, steps });
        }
    }
}

fn snap(position: Vec4, origin: Vec2, extent: Vec2) -> I64Vec2 {
    let pixel = position.xy() / position.w * (extent / 2.0) + (origin + extent / 2.0);
    let subpixel = (pixel * SUBPIXELS as f32).map(f32::round_ties_even);
    subpixel.clamp(Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE)).as_i64vec2()
}

/// An edge of a clockwise triangle, as a scaled distance that grows towards the inside.
struct Edge {
    at_first_pixel: i64,
    step: I64Vec2,
    /// The least distance that is covered: only top and left edges own the centres on them.
    threshold: i64,
}

impl Edge {
    fn new(from: I64Vec2, to: I64Vec2) -> Self {
        let inward = (to - from).perp();
        let is_top_or_left = inward.x > 0 || (inward.x == 0 && inward.y > 0);
        Self {
            at_first_pixel: inward.dot(I64Vec2::splat(SUBPIXELS / 2) - from),
            step: inward * SUBPIXELS,
            threshold: if is_top_or_left { 0 } else { 1 },
        }
    }

    fn distance(&self, x: i64, y: i64) -> i64 {
        self.at_first_pixel + self.step.x * x + self.step.y * y
    }

    /// The part of `span`, in row `y`, that lies inside.
    fn narrow(&self, span: Range<i64>, y: i64) -> Range<i64> {
        let margin = self.distance(0, y) - self.threshold;
        match self.step.x {
            0 if margin < 0 => 0..0,
            0 => span,
            step @ 1.. => span.start.max(-margin.div_euclid(step))..span.end,
            step => span.start..span.end.min(margin.div_euclid(-step) + 1),
        }
    }
}
