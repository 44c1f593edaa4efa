//! Rectangle clips as the shaders read them; see `shaders/clip.wgsl`.

mod shaped_clip;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

use crate::{ClipLink, Insets, Rect};
pub use shaped_clip::ShapedClip;

/// Moves hard edges off pixel centres, so that an edge at x.5 is straight and neighbours tile.
const EDGE_BIAS: Vec4 = Vec4::new(-1. / 256., -1. / 256., 1. / 256., 1. / 256.);
/// Stands for an edge at infinity: beyond any screen, but small enough for a GPU to interpolate.
const FAR: f32 = 1e9;

/// Four edges, each hard or soft, and a link to further clips that also apply.
///
/// A point's *depths* are its distances along the two axes, and their negatives: one number per
/// edge that grows towards the inside. Clips with the same axes therefore compare edge by edge.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct ClipRecord {
    /// Two unit normals, in UI units.
    axes: Vec4,
    /// The least depths that are inside.
    edges: Vec4,
    /// The depths at which alpha is 0.
    fade_start: Vec4,
    /// Alpha gained per unit of depth; 0 on a hard edge.
    fade_rate: Vec4,
    next: u32,
    /// Not 0 where the entry is really a [`ShapedClip`].
    kind: u32,
    padding: [u32; 2],
}

impl ClipRecord {
    /// Clips nothing; entry 0 of every draw list.
    pub const NONE: Self = Self {
        axes: Vec4::new(1.0, 0.0, 0.0, 1.0),
        edges: Vec4::splat(-FAR),
        fade_start: Vec4::ZERO,
        fade_rate: Vec4::ZERO,
        next: 0,
        kind: 0,
        padding: [0; 2],
    };

    /// The most records that a backend follows from one quad.
    pub const MAX_CHAIN: u32 = 4096;

    /// The clip to `rect`, whose space `transform` maps to UI units.
    pub fn new(rect: Rect, softness: Insets, transform: &Affine2) -> Self {
        let (x_axis, y_axis) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let [left, top, right, bottom] = softness.to_array();
        let slab = |own: Vec2, other: Vec2, ends: [f32; 2], softness: [f32; 2]| {
            Slab::new(own, other, transform.translation, ends, softness)
        };
        let mut u = slab(x_axis, y_axis, [rect.min.x, rect.max.x], [left, right]);
        let mut v = slab(y_axis, x_axis, [rect.min.y, rect.max.y], [top, bottom]);
        if u.normal.x.abs() < v.normal.x.abs() {
            std::mem::swap(&mut u, &mut v);
        }
        let edges = Vec4::new(u.ends[0], v.ends[0], -u.ends[1], -v.ends[1]);
        let fade_rate = Vec4::new(u.rates[0], v.rates[0], u.rates[1], v.rates[1]);
        let axes = Vec4::from((u.normal, v.normal));
        if rect.is_empty() || !(axes + edges + fade_rate).is_finite() {
            return Self { edges: Vec4::splat(FAR), ..Self::NONE };
        }
        let hard_edges = (edges + EDGE_BIAS).max(Self::NONE.edges);
        Self { axes, edges: hard_edges, fade_start: edges, fade_rate, ..Self::NONE }
    }

    /// Moves the hard edges outwards, to leave room for a smooth edge further down the chain.
    #[must_use]
    pub fn loosened(self, margin: f32) -> Self {
        Self { edges: self.edges - margin, ..self }
    }

    /// Moves upright hard edges to the nearest boundary between pixels, which lets the same pixels
    /// through. A GPU may snap vertices to sixteenths of a pixel, and what it interpolates from them is
    /// then off by far more than the bias.
    #[must_use]
    pub fn between_pixels(self, pixels_per_unit: f32) -> Self {
        let edges = (self.edges * pixels_per_unit - 0.5).ceil() / pixels_per_unit;
        if self.axes == Self::NONE.axes && edges.is_finite() {
            Self { edges, ..self }
        } else {
            self
        }
    }

    /// Encloses every point that the clip to `rect` lets through.
    pub fn bounds(rect: Rect, transform: &Affine2) -> Rect {
        let bounds = rect.transformed(transform);
        let is_along_an_axis = |axis: Vec2| axis.x == 0.0 || axis.y == 0.0;
        if is_along_an_axis(transform.x_axis) && is_along_an_axis(transform.y_axis) {
            // Moved and not grown, so that clips which touch do not come to overlap.
            bounds.translated(EDGE_BIAS.xy())
        } else {
            bounds.inflated(4.0 * EDGE_BIAS.w)
        }
    }

    /// This clip inside `outer`, which is entry `outer_index` of the table.
    ///
    /// The two become one record where that is exact; otherwise this one links to the other.
    #[must_use]
    pub fn inside(self, outer: &Self, outer_index: u32) -> Self {
        self.fold(outer).unwrap_or(Self { next: outer_index, ..self })
    }

    fn fold(mut self, outer: &Self) -> Option<Self> {
        if self.axes != outer.axes {
            return None;
        }
        self.edges = self.edges.max(outer.edges);
        for side in 0..4 {
            let [ours, theirs] = [&self, outer].map(|c| (c.fade_start[side], c.fade_rate[side]));
            (self.fade_start[side], self.fade_rate[side]) =
                lower_ramp(ours, theirs, self.edges[side])?;
        }
        Some(Self { next: outer.next, ..self })
    }

    /// The next record that applies, or 0.
    pub const fn next(&self) -> u32 {
        self.next
    }

    fn replace_next(&mut self, next: u32) -> u32 {
        std::mem::replace(&mut self.next, next)
    }

    /// The entry as plain data, whether it is really this type or a [`ShapedClip`]. Unless `fades`,
    /// its soft edges are given as hard ones.
    #[inline]
    pub fn link(&self, fades: bool) -> ClipLink {
        if self.kind != 0 {
            return bytemuck::cast_ref::<_, ShapedClip>(self).link();
        }
        ClipLink::Edges {
            axes: [self.axes.xy(), self.axes.zw()],
            least_depths: self.edges,
            fade_starts: self.fade_start,
            fade_rates: if fades { self.fade_rate } else { Vec4::ZERO },
        }
    }

    /// Whether any edge is soft.
    pub fn is_soft(&self) -> bool {
        self.fade_rate != Vec4::ZERO
    }
}

/// The space between two opposite edges.
struct Slab {
    normal: Vec2,
    ends: [f32; 2],
    rates: [f32; 2],
}

impl Slab {
    fn new(own: Vec2, other: Vec2, origin: Vec2, ends: [f32; 2], softness: [f32; 2]) -> Self {
        // Pointing right or down, so that mirrored and quarter-turned clips share upright axes.
        let normal = other.perp() / other.length();
        let leading = if normal.x.abs() >= normal.y.abs() { normal.x } else { normal.y };
        let normal = normal * leading.signum();
        let scale = normal.dot(own);
        let mut ends = ends.map(|end| normal.dot(origin) + end * scale);
        let mut rates =
            softness.map(|soft| if soft > 1e-6 { 1.0 / (soft * scale.abs()) } else { 0.0 });
        if scale < 0.0 {
            ends.reverse();
            rates.reverse();
        }
        Self { normal, ends, rates }
    }
}

/// Of two fades `(start, rate)`, the one whose alpha is nowhere higher than the other's from `edge`
/// inwards. None if they cross, since one ramp then cannot stand for both.
fn lower_ramp(one: (f32, f32), other: (f32, f32), edge: f32) -> Option<(f32, f32)> {
    let alpha = |(start, rate): (f32, f32), depth: f32| {
        if rate > 0.0 { ((depth - start) * rate).clamp(0.0, 1.0) } else { 1.0 }
    };
    let end =
        |(start, rate): (f32, f32)| if rate > 0.0 { edge.max(start + 1.0 / rate) } else { edge };
    let is_below = |low, high| alpha(low, edge) <= alpha(high, edge) && end(low) >= end(high);
    [(one, other), (other, one)].into_iter().find(|&(low, high)| is_below(low, high)).map(|r| r.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn upright(rect: [f32; 4], softness: [f32; 4]) -> ClipRecord {
        ClipRecord::new(rect.into(), softness.into(), &Affine2::IDENTITY)
    }

    fn factor(clip: &ClipRecord, x: f32, y: f32) -> f32 {
        sample(clip, Vec2::new(x, y)).unwrap_or(0.0)
    }

    fn sample(clip: &ClipRecord, point: Vec2) -> Option<f32> {
        clip.link(true).factor(point, || Vec2::AXES, None)
    }

    #[test]
    fn each_side_has_its_own_ramp() {
        let clip = upright([100.0, 40.0, 400.0, 200.0], [5.0, 2.0, 0.0, 8.0]);
        let points = [(300, 140), (102, 140), (499, 140), (300, 41), (300, 239), (99, 140)];
        let factors = points.map(|(x, y)| factor(&clip, x as f32, y as f32));
        assert_eq!(factors, [1.0, 0.4, 1.0, 0.5, 0.125, 0.0]);
    }

    #[test]
    fn softness_scales_and_mirrors_with_the_node() {
        let mirror = Affine2::from_scale(Vec2::new(-2.0, 1.0));
        let clip = ClipRecord::new([0., 0., 50., 50.].into(), [10., 0., 0., 0.].into(), &mirror);
        assert_eq!([-5.0, -99.0, -101.0].map(|x| factor(&clip, x, 25.0)), [0.25, 1.0, 0.0]);
    }

    #[test]
    fn a_hard_clip_inside_a_soft_one_keeps_the_fade() {
        let list = upright([0.0, 0.0, 100.0, 100.0], [0.0, 20.0, 0.0, 20.0]);
        let cell = upright([10.0, 5.0, 50.0, 50.0], [0.0; 4]).inside(&list, 7);
        assert_eq!(cell.next(), 0);
        assert_eq!([4.0, 10.0, 54.0, 56.0].map(|y| factor(&cell, 20.0, y)), [0.0, 0.5, 1.0, 0.0]);
    }

    #[test]
    fn crossing_ramps_and_turned_clips_are_chained() {
        let outer = upright([0.0, 0.0, 100.0, 100.0], [40.0, 0.0, 0.0, 0.0]);
        assert_eq!(upright([5., 0., 50., 50.], [5., 0., 0., 0.]).inside(&outer, 7).next(), 7);
        assert_eq!(upright([5., 0., 90., 50.], [50., 0., 0., 0.]).inside(&outer, 7).next(), 0);
        let turn = Affine2::from_angle(0.3);
        let turned = ClipRecord::new(Rect::from_size([9.0, 9.0]), Insets::ZERO, &turn);
        assert_eq!(turned.inside(&outer, 7).next(), 7);
    }

    #[test]
    fn a_clip_without_area_hides_everything() {
        assert_eq!(
            sample(&upright([20.0, 20.0, 0.0, 50.0], [0.0; 4]), Vec2::new(20.0, 30.0)),
            None
        );
        let flat = Affine2::from_scale(Vec2::new(1.0, 0.0));
        assert_eq!(
            sample(&ClipRecord::new(Rect::from_size([9., 9.]), Insets::ZERO, &flat), Vec2::X),
            None
        );
    }
}
