//! Closed outlines.

use quadrille_draw::{
    Rect,
    glam::{DVec2, Mat2, Vec2},
};
use smallvec::SmallVec;

/// Points nearer than this, in pixels, are one: the edge between them has no sure direction.
const SAME_POINT: f32 = 0.01;
/// The furthest that a sharp corner moves, in multiples of what its edges move.
const MITER_LIMIT: f32 = 4.0;

/// The outlines of an area, which do not cross. They run clockwise, and holes the other way.
#[derive(Clone, Debug, Default)]
pub(super) struct Contours {
    points: SmallVec<[Vec2; 96]>,
    ends: SmallVec<[usize; 2]>,
}

impl Contours {
    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    pub(super) fn push(&mut self, contour: impl IntoIterator<Item = Vec2>) {
        self.points.extend(contour);
        self.ends.push(self.points.len());
    }

    /// Adds what `i_overlay` returns.
    pub(super) fn extend(&mut self, shapes: &[Vec<Vec<[f64; 2]>>]) {
        shapes
            .iter()
            .flatten()
            .for_each(|contour| self.push(contour.iter().map(|&at| DVec2::from(at).as_vec2())));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Vec2]> {
        self.ends
            .iter()
            .scan(0, |start, &end| Some(&self.points[std::mem::replace(start, end)..end]))
    }

    /// The contour, if there is exactly one.
    pub(super) fn only(&self) -> Option<&[Vec2]> {
        (self.ends.len() == 1).then_some(&self.points)
    }

    pub(super) fn encloses(&self, point: Vec2) -> bool {
        self.iter().map(|contour| winding(contour, point)).sum::<i32>() != 0
    }

    /// Maps the contours to pixels, and drops the points and contours that are then too small.
    pub(super) fn magnify(&mut self, to_pixels: Mat2) {
        let mut read = 0;
        let mut written = 0;
        let is_apart =
            |one: Vec2, other: Vec2| one.distance_squared(other) > SAME_POINT * SAME_POINT;
        self.ends.retain(|end| {
            let start = written;
            for index in std::mem::replace(&mut read, *end)..*end {
                let point = to_pixels * self.points[index];
                if written == start || is_apart(point, self.points[written - 1]) {
                    self.points[written] = point;
                    written += 1;
                }
            }
            while written > start + 1 && !is_apart(self.points[start], self.points[written - 1]) {
                written -= 1;
            }
            if written - start < 3 {
                written = start;
            }
            *end = written;
            written > start
        });
        self.points.truncate(written);
    }

    /// The width of the rectangle that has the same area and perimeter.
    pub(super) fn thickness(&self) -> f32 {
        let mut area = 0.0;
        let mut half_perimeter = 0.0;
        for (from, to) in self.iter().flat_map(edges) {
            area += from.as_dvec2().perp_dot(to.as_dvec2()) / 2.0;
            half_perimeter += f64::from(from.distance(to)) / 2.0;
        }
        let excess = half_perimeter * half_perimeter - 4.0 * area;
        (if excess > 0.0 { (half_perimeter - excess.sqrt()) / 2.0 } else { area.sqrt() }) as f32
    }

    /// Makes two copies, each with every edge moved outwards by a distance, point for point.
    pub(super) fn offset(&self, [(one, one_by), (other, other_by)]: [(&mut Self, f32); 2]) {
        for copy in [&mut *one, &mut *other] {
            copy.clear();
            copy.points.extend_from_slice(&self.points);
            copy.ends.extend_from_slice(&self.ends);
        }
        let mut copies = one.points.iter_mut().zip(other.points.iter_mut());
        for contour in self.iter() {
            let outwards = |(from, to): (Vec2, Vec2)| (from - to).perp().normalize_or_zero();
            let mut before = edges(contour).next_back().map_or(Vec2::ZERO, outwards);
            for (index, (one, other)) in copies.by_ref().take(contour.len()).enumerate() {
                let after =
                    outwards((contour[index], *contour.get(index + 1).unwrap_or(&contour[0])));
                let mean = (std::mem::replace(&mut before, after) + after) / 2.0;
                let miter = match mean.length_squared() {
                    squared if squared * MITER_LIMIT * MITER_LIMIT >= 1.0 => mean / squared,
                    _ => mean.normalize_or_zero() * MITER_LIMIT,
                };
                *one += miter * one_by;
                *other += miter * other_by;
            }
        }
    }
}

/// Points for `i_overlay`. In single precision, its bounds would round away a thin stroke.
pub(super) fn widen(points: impl IntoIterator<Item = Vec2>) -> Vec<[f64; 2]> {
    points.into_iter().map(|point| point.as_dvec2().to_array()).collect()
}

/// Each point with the next, and the last with the first.
pub(super) fn edges(contour: &[Vec2]) -> impl DoubleEndedIterator<Item = (Vec2, Vec2)> {
    let closing = contour.last().copied().zip(contour.first().copied());
    contour.windows(2).map(|pair| (pair[0], pair[1])).chain(closing)
}

/// How many times a contour runs around a point.
pub(super) fn winding(contour: &[Vec2], point: Vec2) -> i32 {
    let crossing = |(from, to): (Vec2, Vec2)| {
        let side = (to - from).perp_dot(point - from);
        match (from.y <= point.y, to.y <= point.y) {
            (true, false) if side > 0.0 => 1,
            (false, true) if side < 0.0 => -1,
            _ => 0,
        }
    };
    edges(contour).map(crossing).sum()
}

/// Whether a contour that does not cross itself runs clockwise without a dent.
pub(super) fn is_convex(contour: &[Vec2]) -> bool {
    let mut steps = edges(contour).map(|(from, to)| to - from);
    let Some(mut before) = edges(contour).next_back().map(|(from, to)| to - from) else {
        return false;
    };
    steps.all(|step| std::mem::replace(&mut before, step).perp_dot(step) > 0.0)
}

/// The axis along which a sweep line crosses fewer edges at a time, when each is `width` thick. For
/// a line chart, that is x.
pub(super) fn sweep_axis(edges: impl Iterator<Item = (Vec2, Vec2)>, width: f32) -> usize {
    let (travel, bounds) =
        edges.fold((Vec2::ZERO, Rect::NOTHING), |(travel, bounds), (from, to)| {
            (travel + (to - from).abs() + width, bounds.union(Rect { min: to, max: to }))
        });
    let open = travel / (bounds.size() + width);
    usize::from(open.y < open.x)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chart_is_swept_along_its_length_however_flat() {
        for (height, slope) in [(80.0, 0.0), (0.0, 0.0), (0.0, 0.001)] {
            let point =
                |x: u16| Vec2::new(x.into(), f32::from(x % 2) * height + f32::from(x) * slope);
            let chart = Vec::from_iter((0..1000).map(point));
            let turned = Vec::from_iter(chart.iter().map(|point| point.perp()));
            assert_eq!([chart, turned].map(|points| sweep_axis(edges(&points), 2.0)), [0, 1]);
        }
    }
}
