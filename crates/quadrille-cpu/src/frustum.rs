//! Cuts triangles that reach behind the camera, or too far off screen for fixed point.

use quadrille_draw::glam::{Vec3, Vec4};

/// How many half viewports from the centre a vertex may lie.
const GUARD_BAND: f32 = 64.0;

/// A point is inside if its dot product with every plane is at least 0.
const PLANES: [Vec4; 6] = [
    Vec4::new(0.0, 0.0, 1.0, 0.0),
    Vec4::new(0.0, 0.0, -1.0, 1.0),
    Vec4::new(1.0, 0.0, 0.0, GUARD_BAND),
    Vec4::new(-1.0, 0.0, 0.0, GUARD_BAND),
    Vec4::new(0.0, 1.0, 0.0, GUARD_BAND),
    Vec4::new(0.0, -1.0, 0.0, GUARD_BAND),
];

/// A point of a triangle.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    /// In clip space.
    pub(crate) position: Vec4,
    /// The weights of the triangle's corners here.
    pub(crate) weights: Vec3,
}

/// Calls `emit` with the triangles that make up the part of `corners` that is inside.
pub(crate) fn cut(corners: [Vec4; 3], mut emit: impl FnMut([Point; 3])) {
    let points = [0, 1, 2].map(|i| Point { position: corners[i], weights: Vec3::AXES[i] });
    if PLANES.iter().all(|plane| corners.iter().all(|&corner| plane.dot(corner) >= 0.0)) {
        return emit(points);
    }
    let polygon = PLANES.iter().fold(points.to_vec(), |polygon, &plane| inside(&polygon, plane));
    for edge in polygon.windows(2).skip(1) {
        emit([polygon[0], edge[0], edge[1]]);
    }
}

/// One step of Sutherland and Hodgman's algorithm.
fn inside(polygon: &[Point], plane: Vec4) -> Vec<Point> {
    let depth = |point: &Point| f64::from(plane.dot(point.position));
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if depth(from) >= 0.0 {
            kept.push(*from);
        }
        if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
            // Always from the inner end, so that two triangles cut their shared edge alike.
            let (inner, outer) = if depth(from) >= 0.0 { (from, to) } else { (to, from) };
            let t = depth(inner) / (depth(inner) - depth(outer));
            kept.push(Point {
                position: inner.position.as_dvec4().lerp(outer.position.as_dvec4(), t).as_vec4(),
                weights: inner.weights.lerp(outer.weights, t as f32),
            });
        }
    }
    kept
}
