//! Quads whose texture is mapped as if seen in perspective.

use quadrille_draw::{Color, Rect, Vertex, glam::Vec2};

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
