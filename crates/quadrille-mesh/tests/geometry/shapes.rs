//! The ink of shapes, and what they refuse.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use quadrille_draw::{
    Color, Rect, Vertex,
    glam::{Mat2, Vec2, vec2},
};
use quadrille_mesh::{
    Cap, Gradient, Join, Mesh, MeshError, Shape, Stroke, Surface, Tessellator, Triangles,
};

use crate::{Quad, ink, quads, random_point};

fn try_quads(shape: &Shape, to_pixels: Mat2) -> Result<Vec<Quad>, MeshError> {
    let mut mesh = Mesh::default();
    Tessellator::default().push(&mut mesh, shape, &Surface::new(to_pixels), Color::WHITE)?;
    Ok(quads(&mesh))
}

fn shape_quads(shape: &Shape) -> Vec<Quad> {
    try_quads(shape, Mat2::IDENTITY).unwrap()
}

fn white(width: f32) -> Stroke {
    Stroke::new(width, Color::WHITE)
}

#[test]
fn ink_is_the_area_of_the_formula() {
    let square = [100.0, 100.0];
    let elbow = |stroke| Shape::line([[0.0, 0.0], [50.0, 0.0], [50.0, 50.0]], stroke);
    let ell = [[0., 0.], [20., 0.], [20., 40.], [60., 40.], [60., 60.], [0., 60.]];
    let border = |shape: Shape, width| shape.without_fill().with_stroke(white(width));
    let hexagon = |radius: f32| 3.0 * radius * radius * (TAU / 6.0).sin();
    let cases = [
        (Shape::rect([100.0, 40.0]), 4000.0),
        (Shape::rect([100.0, 0.25]), 25.0),
        (Shape::rounded_rect(square, [0.0, 10.0, 20.0, 500.0]), 1e4 - (1.0 - PI / 4.0) * 3000.0),
        (Shape::ellipse([100.0, 40.0]), PI * 1000.0),
        (Shape::sector(square, 30.0, 300.0), PI * 2500.0 * 300.0 / 360.0),
        (Shape::sector(square, 30.0, -45.0), PI * 2500.0 / 8.0),
        (Shape::ring(square, 10.0), PI * 900.0),
        (Shape::ring(square, 0.5), PI * 49.75),
        (Shape::arc(square, 10.0, 0.0, 90.0), PI * 225.0),
        (Shape::regular_polygon([100.0, 300.0], 6, 10.0), hexagon(50.0)),
        (Shape::star(square, 0.0, [1.0, 0.5].repeat(4)), 8.0 * 625.0 * (TAU / 8.0).sin()),
        (Shape::polygon(ell), 2000.0),
        (Shape::polygon(ell.into_iter().rev()), 2000.0),
        (Shape::polygon([[0., 0.], [60., 60.], [60., 0.], [0., 60.]]), 1800.0),
        (border(Shape::rect(square), 5.0), 1900.0),
        (border(Shape::rect(square), 0.5), 199.0),
        (border(Shape::rect(square), 70.0), 1e4),
        (border(Shape::rect([100.0, 3.0]), 1.0), 202.0),
        (border(Shape::rect([100.0, 4.4]), 2.0), 401.6),
        (border(Shape::rounded_rect(square, 20.0), 5.0), 1200.0 + PI * 175.0),
        (border(Shape::ellipse(square), 1.0), PI * 99.0),
        (border(Shape::ring(square, 20.0), 2.0), PI * (196.0 + 124.0)),
        (border(Shape::regular_polygon(square, 6, 0.0), 10.0), hexagon(50.0) - hexagon(40.0)),
        (border(Shape::polygon(ell), 4.0), 240.0 * 4.0),
        (Shape::sector(square, 0.0, 90.0).with_stroke(white(3.0)), PI * 625.0),
        (elbow(white(10.0)), 1000.0),
        (elbow(white(0.2)), 20.0),
        (elbow(white(10.0).with_join(Join::Bevel)), 987.5),
        (elbow(white(10.0).with_join(Join::Round)), 975.0 + PI * 6.25),
        (elbow(white(10.0).with_cap(Cap::Square)), 1100.0),
        (elbow(white(10.0).with_cap(Cap::Round)), 1000.0 + PI * 25.0),
        (Shape::line([[0., 0.], [50., 0.], [10., 0.]], white(10.0).with_join(Join::Bevel)), 500.0),
    ];
    for (shape, area) in cases {
        // Alpha has 8 bits, and each sharp corner gains a fraction of a pixel.
        let drawn = ink(&shape_quads(&shape));
        assert!((drawn - area).abs() < 0.004 * area + 1.0, "{drawn} for {area}: {shape:?}");
    }
}

#[test]
fn curves_are_cut_by_their_size_in_pixels() {
    let sides = |size: f32, scale: f32| {
        let quads = try_quads(&Shape::ellipse([size; 2]), Mat2::IDENTITY * scale).unwrap();
        quads.iter().filter(|quad| quad[0].color.a == 0).count()
    };
    assert_eq!([sides(100.0, 1.0), sides(10.0, 10.0), sides(1e6, 1.0)], [79, 79, 800]);
}

#[test]
fn a_corner_is_cut_in_equal_steps() {
    let quads = shape_quads(&Shape::rounded_rect([40.0, 40.0], 8.0).with_smooth_edges(false));
    let offsets = quads.iter().flatten().map(|corner| corner.position - 32.0);
    let mut angles: Vec<_> =
        offsets.filter(|at| at.min_element() > -0.01).map(Vec2::to_angle).collect();
    angles.sort_by(f32::total_cmp);
    angles.dedup();
    let step = PI / 2.0 / (angles.len() - 1) as f32;
    assert!(
        angles.len() >= 5 && angles.windows(2).all(|pair| (pair[1] - pair[0] - step).abs() < 1e-4)
    );
}

#[test]
fn a_regular_polygon_lies_at_the_top_left() {
    let diamond = Shape::regular_polygon([300.0, 100.0], 4, 0.0).with_smooth_edges(false);
    let bounds = Rect::around(shape_quads(&diamond).iter().flatten().map(|corner| corner.position));
    assert!(
        bounds.min.abs_diff_eq(Vec2::ZERO, 1e-3) && bounds.max.abs_diff_eq(vec2(100., 100.), 1e-3)
    );
}

#[test]
fn turning_and_mirroring_keep_a_surface() {
    let upright = Surface::new(Mat2::IDENTITY * 1.25);
    for degrees in 0..360 {
        let turned = Mat2::from_scale_angle(vec2(-1.25, 1.25), (degrees as f32).to_radians());
        assert_eq!(Surface::new(turned), upright);
    }
}

#[test]
fn degenerate_shapes_draw_nothing() {
    let (size, nan) = ([20.0, 20.0], f32::NAN);
    let mut shapes = vec![
        Shape::polygon([[0.0, 0.0], [9.0, 9.0]]).with_stroke(white(2.0)),
        Shape::polygon([[0.0, 0.0], [5.0, 5.0], [9.0, 9.0]]),
        Shape::polygon([[0.0, 0.0], [9.0, 0.0], [nan, 9.0]]),
        Shape::line([[3.0, 3.0]], white(2.0)),
        Shape::line([[3.0, 3.0]; 2], white(2.0)),
        Shape::regular_polygon(size, 2, 0.0),
        Shape::regular_polygon(size, 0, 0.0),
        Shape::regular_polygon(size, 5, nan),
        Shape::star(size, 0.0, [1.0, nan, 1.0]),
        Shape::sector(size, 0.0, 0.0),
        Shape::sector(size, nan, 90.0),
        Shape::sector(size, 0.0, nan),
    ];
    for wrong in [0.0, -5.0, nan, f32::INFINITY] {
        shapes.push(Shape::rounded_rect([wrong, 9.0], 2.0).with_stroke(white(1.0)));
        shapes.push(Shape::ellipse([9.0, wrong]));
        shapes.push(Shape::line([[0.0, 0.0], [9.0, 9.0]], white(wrong)));
        shapes.extend(wrong.ne(&f32::INFINITY).then(|| Shape::ring(size, wrong)));
        assert_eq!(
            try_quads(&Shape::ellipse(size), Mat2::IDENTITY * wrong).unwrap().is_empty(),
            wrong != -5.0
        );
    }
    for shape in shapes {
        assert_eq!(shape_quads(&shape).len(), 0, "{shape:?}");
        assert!(!shape.contains(vec2(10.0, 1.0)), "{shape:?}");
    }
}

#[test]
fn wild_numbers_never_panic() {
    let numbers = [
        0.0,
        -0.0,
        1e-30,
        1e-4,
        0.3,
        1.0,
        7.0,
        90.0,
        359.99,
        -40.0,
        1e5,
        9e8,
        1e30,
        f32::NAN,
        f32::INFINITY,
    ];
    let mut drawn = 0;
    for seed in 0..6000 {
        let rng = &mut Rng::with_seed(seed);
        let (kind, join, count) =
            (rng.u8(..6), [Join::Miter, Join::Round][rng.usize(..2)], rng.usize(..7));
        let mut any =
            || if rng.bool() { rng.f32() * 50.0 } else { numbers[rng.usize(..numbers.len())] };
        let stops = [(any(), Color::BLACK), (any(), Color::WHITE)];
        let stroke = Stroke::new(any(), Gradient::linear([any(), any()], [any(), any()], stops));
        let (size, points): (_, Vec<_>) =
            ([any(), any()], (0..count).map(|_| [any(), any()]).collect());
        let shape = match kind {
            0 => Shape::rounded_rect(size, [any(), any(), any(), any()]),
            1 => Shape::arc(size, any(), any(), any()),
            2 => Shape::star(size, any(), points.iter().map(|point| point[0] / 30.0)),
            3 => Shape::ellipse(size).with_fill(Gradient::radial([any(), any()], any(), stops)),
            4 => Shape::polygon(points),
            _ => Shape::line(points, white(1.0)),
        };
        let shape = shape.with_stroke(stroke.with_join(join).with_cap(Cap::Round));
        let to_pixels = if seed % 2 == 0 {
            Mat2::IDENTITY
        } else {
            Mat2::from_cols_array(&[any(), any(), any(), any()])
        };
        shape.contains(vec2(any(), any()));
        let quads = try_quads(&shape, to_pixels).unwrap();
        assert!(quads.iter().flatten().all(|corner| corner.position.is_finite()), "seed {seed}");
        drawn += usize::from(!quads.is_empty());
    }
    assert!(drawn > 1500, "{drawn}");
}

#[test]
fn limits_are_named() {
    let refusal = |shape: Shape| try_quads(&shape, Mat2::IDENTITY).unwrap_err().to_string();
    let rng = &mut Rng::with_seed(1);
    let chart =
        |count: usize| (0..count).map(|i| vec2(i as f32 * 3.0, (i as f32 * 0.7).sin() * 40.0));
    assert!(!shape_quads(&Shape::line(chart(Shape::MAX_POINTS), white(2.0))).is_empty());
    assert!(refusal(Shape::line(chart(Shape::MAX_POINTS + 1), white(2.0))).contains("the 16384"));
    assert!(refusal(Shape::regular_polygon([9.0, 9.0], u32::MAX, 0.0)).contains("the 16384"));
    let scribble = Shape::polygon((0..5000).map(|_| random_point(rng, 0.0, 500.0)));
    assert!(refusal(scribble).contains(&Shape::MAX_CROSSINGS.to_string()));

    let rings = |stops: usize| {
        Gradient::radial(
            [500.0, 500.0],
            500.0,
            (0..stops).map(move |i| (i as f32 / stops as f32, Color::WHITE)),
        )
    };
    assert!(refusal(Shape::rect([9.0, 9.0]).with_fill(rings(257))).contains("the 256"));
    let burst = Shape::star([1000.0, 1000.0], 0.0, [1.0, 0.1].repeat(1000)).with_fill(rings(256));
    assert!(refusal(burst).contains("262144 quads"));
}

#[test]
fn triangles_are_checked_and_paired() {
    let corners =
        Rect::from_size([10.0, 6.0]).corners().map(|at| Vertex::new(at, at, Color::WHITE));
    let refusal = |indices: &[u32]| Triangles::new(corners, indices).unwrap_err().to_string();
    assert_eq!(refusal(&[0, 1]), "2 indices are not a whole number of triangles");
    assert_eq!(refusal(&[0, 1, 4]), "index 4 names none of the 4 vertices");
    for (indices, count) in
        [([0, 1, 2, 0, 2, 3], 1), ([1, 2, 3, 0, 1, 3], 1), ([0, 1, 2, 0, 3, 2], 2)]
    {
        let mut mesh = Mesh::default();
        mesh.push_triangles(
            &Triangles::new(corners, &indices).unwrap(),
            &crate::atlas().0,
            Color::WHITE,
        );
        assert_eq!((quads(&mesh).len(), ink(&quads(&mesh))), (count, 60.0));
    }
}
