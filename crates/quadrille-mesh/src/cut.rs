//! Cuts convex polygons along lines.

use quadrille_draw::glam::{Vec2, Vec4, Vec4Swizzles};
use smallvec::SmallVec;

/// A convex polygon. Each point is a position, and two values that vary linearly with it.
pub(crate) type Convex = SmallVec<[Vec4; 10]>;

/// The parts of `polygon` where the affine function `side` is negative, and where it is not.
///
/// Two polygons cut an edge that they share at the very same point, so no crack opens.
pub(crate) fn split(polygon: &[Vec4], side: impl Fn(Vec2) -> f32) -> [Convex; 2] {
    let mut parts = [Convex::new(), Convex::new()];
    let measure = |point: &Vec4| (*point, side(point.xy()));
    let Some(mut from) = polygon.last().map(measure) else { return parts };
    for to in polygon.iter().map(measure) {
        let (below, above) = if from.1 < to.1 { (from, to) } else { (to, from) };
        if below.1 < 0.0 && above.1 > 0.0 {
            let crossing = below.0 + (above.0 - below.0) * (below.1 / (below.1 - above.1));
            parts.iter_mut().for_each(|part| part.push(crossing));
        }
        if to.1 <= 0.0 {
            parts[0].push(to.0);
        }
        if to.1 >= 0.0 {
            parts[1].push(to.0);
        }
        from = to;
    }
    parts.iter_mut().filter(|part| part.len() < 3).for_each(Convex::clear);
    parts
}
