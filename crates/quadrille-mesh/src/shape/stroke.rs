//! Lines along outlines.

use std::f32::consts::PI;

use i_overlay::{
    core::fill_rule::FillRule,
    float::simplify::SimplifyShape,
    mesh::float::{
        stroke::offset::StrokeOffset,
        style::{LineCap, LineJoin, StrokeStyle},
    },
};
use quadrille_draw::{Rect, glam::Vec2};

use super::{
    Paint, Shape,
    contours::{Contours, edges, sweep_axis, widen},
    figure::chord_angle,
};
use crate::MeshError;

/// How far a mitre reaches from its corner, in half widths.
const MITER_LIMIT: f32 = 4.0;
/// Round joins get coarser where a line would need more points for them all.
const MAX_JOIN_POINTS: f32 = 65536.0;

/// The outside of a corner of a line or a polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// A point, which is cut off two widths from the corner.
    #[default]
    Miter,
    /// Cut straight across.
    Bevel,
    /// An arc.
    Round,
}

/// The ends of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// Cut at the end point.
    #[default]
    Butt,
    /// Cut half a width beyond it.
    Square,
    /// A half circle.
    Round,
}

/// A line along an outline. One thinner than a pixel is drawn a pixel wide, and fainter.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    pub(super) width: f32,
    pub(super) paint: Paint,
    join: Join,
    cap: Cap,
}

impl Stroke {
    /// A stroke in a [`Color`](quadrille_draw::Color) or a [`Gradient`](crate::Gradient).
    pub fn new(width: f32, paint: impl Into<Paint>) -> Self {
        Self { width, paint: paint.into(), join: Join::default(), cap: Cap::default() }
    }

    /// Sets the corners of a line or a polygon.
    #[must_use]
    pub fn with_join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Sets the ends of a line.
    #[must_use]
    pub fn with_cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// No part of the stroke is further from its path.
    pub(super) fn reach(&self) -> f32 {
        self.width / 2.0 * if self.join == Join::Miter { MITER_LIMIT + 1.0 } else { 1.5 }
    }

    /// Adds the outline of all that the stroke covers, for `scale` pixels to a unit.
    pub(super) fn trace(&self, points: &[Vec2], is_closed: bool, scale: f32, out: &mut Contours) {
        self.trace_with_caps(points, is_closed, [self.cap; 2], scale, out);
    }

    fn trace_with_caps(
        &self,
        points: &[Vec2],
        is_closed: bool,
        caps: [Cap; 2],
        scale: f32,
        out: &mut Contours,
    ) {
        let reach = points.iter().map(|at| at.abs().max_element()).fold(1.0, f32::max);
        if self.width < reach * f32::EPSILON {
            // Its two sides would be the same points.
            return;
        }
        let least_step = PI * points.len() as f32 / MAX_JOIN_POINTS;
        let step = f64::from(chord_angle(self.width / 2.0 * scale).max(least_step));
        let join = match self.join {
            Join::Miter => LineJoin::Miter(2.0 * f64::from(MITER_LIMIT).recip().asin()),
            Join::Bevel => LineJoin::Bevel,
            Join::Round => LineJoin::Round(step),
        };
        let [start, end] = caps.map(|cap| match cap {
            Cap::Butt => LineCap::Butt,
            Cap::Square => LineCap::Square,
            Cap::Round => LineCap::Round(step),
        });
        let style =
            StrokeStyle::new(self.width.into()).line_join(join).start_cap(start).end_cap(end);
        out.extend(&widen(points.iter().copied()).stroke(style, is_closed));
    }

    /// Whether the stroke covers a point. Only the edges near it are traced, each with its joins.
    pub(super) fn covers(&self, points: &[Vec2], is_closed: bool, point: Vec2) -> bool {
        let spot = Rect { min: point, max: point };
        let count = points.len();
        let near = edges(points).take(count - usize::from(!is_closed)).enumerate();
        let mut near = near.filter(|&(_, (from, to))| {
            Rect::around([from, to]).inflated(self.reach()).contains_rect(spot)
        });
        near.any(|(edge, _)| {
            let (first, end) = if is_closed {
                (edge + count - 1, edge + count + 3)
            } else {
                (edge.saturating_sub(1), count.min(edge + 3))
            };
            let stretch: Vec<_> = (first..end).map(|index| points[index % count]).collect();
            let caps = [first == 0, end == count]
                .map(|is_an_end| if is_an_end { self.cap } else { Cap::Butt });
            let mut outline = Contours::default();
            self.trace_with_caps(&stretch, false, caps, 1.0, &mut outline);
            outline.encloses(point)
        })
    }
}

/// Adds the outline of all that a polygon winds around.
pub(super) fn trace_polygon(points: &[Vec2], out: &mut Contours) {
    out.extend(&widen(points.iter().copied()).simplify_shape(FillRule::NonZero));
}

/// Refuses a path that would take too long to untangle: crossings grow as the square of its points.
pub(super) fn check(points: &[Vec2], width: f32) -> Result<(), MeshError> {
    if points.len() > Shape::MAX_POINTS {
        return Err(MeshError::TooManyPoints { points: points.len() });
    }
    let mut boxes: Vec<_> =
        edges(points).map(|(from, to)| Rect::around([from, to]).inflated(width / 2.0)).collect();
    let axis = sweep_axis(edges(points), width);
    boxes.sort_unstable_by(|one, other| one.min[axis].total_cmp(&other.min[axis]));
    let mut pairs = boxes.iter().enumerate().flat_map(|(index, one)| {
        let later = boxes[index + 1..].iter().take_while(|other| other.min[axis] < one.max[axis]);
        later.filter(|other| other.overlaps(*one))
    });
    pairs.nth(Shape::MAX_CROSSINGS).map_or(Ok(()), |_| Err(MeshError::TooManyCrossings))
}
