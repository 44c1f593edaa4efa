//! Quads whose texture is mapped as if seen in perspective.

use quadrille_draw::{
    Color, Rect, Vertex,
    glam::{Vec2, Vec3},
};

/// The vertices that map `texels` onto `corners` (clockwise from the texture's top left) with no
/// seam on the diagonal. A shape that is not convex is mapped affinely.
pub fn projective_quad(corners: [Vec2; 4], texels: Rect, color: Color) -> [Vertex; 4] {
    let (first, second) = (corners[2] - corners[0], corners[3] - corners[1]);
    let between = corners[1] - corners[0];
    // How far along each diagonal the two cross.
    let [t, s] = [second, first].map(|other| between.perp_dot(other) / first.perp_dot(second));
    let is_convex = [t, s].iter().all(|&along| along > 0.0 && along < 1.0);
    let weights = if is_convex { [1.0 - t, 1.0 - s, t, s].map(f32::recip) } else { [1.0; 4] };
    let uvs = texels.corners();
    std::array::from_fn(|i| {
        let mut vertex = Vertex::new(corners[i], uvs[i], color);
        vertex.q = weights[i];
        vertex
    })
}

/// The texel that a quad shows at a point, if either of its two triangles holds the point.
pub fn uv_at(&[a, b, c, d]: &[Vertex; 4], point: Vec2) -> Option<Vec2> {
    [[a, b, c], [c, d, a]].iter().find_map(|corners| {
        let [p, q, r] = corners.map(|corner| corner.position);
        let areas = [(q, r), (r, p), (p, q)].map(|(from, to)| (to - from).perp_dot(point - from));
        let weights = Vec3::from(areas) / (q - p).perp_dot(r - p);
        let weighted = |i: usize| corners[i].uv.extend(1.0) * corners[i].q * weights[i];
        let texcoord = weighted(0) + weighted(1) + weighted(2);
        let is_inside = weights.is_finite() && weights.min_element() >= 0.0;
        is_inside.then(|| texcoord.truncate() / texcoord.z)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearer_side_weighs_more() {
        let cases = [
            ([[25., 0.], [75., 0.], [100., 100.], [0., 100.]], [1.5, 1.5, 3.0, 3.0]),
            ([[10., 0.], [60., 0.], [50., 30.], [0., 30.]], [2.0; 4]),
            ([[0., 0.], [90., 0.], [10., 10.], [0., 90.]], [1.0; 4]),
            ([[0., 0.]; 4], [1.0; 4]),
        ];
        for (corners, weights) in cases {
            let quad = projective_quad(corners.map(Vec2::from), Rect::default(), Color::WHITE);
            assert!(quad.iter().zip(weights).all(|(vertex, q)| (vertex.q - q).abs() < 1e-5));
        }
    }
}
