//! Smooth edges and gradients.

use fastrand::Rng;
use quadrille::{
    Color, Image, Node, NodeId, Scene, Shape, Stroke, View,
    draw::internal::Tables,
    draw::{ColorSpace, Vertex},
    glam::{Affine2, Vec2, vec2},
    scene::{Cap, Fault, Gradient, Join, Tiling, Triangles},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

use super::{Field, SIZE, draw, formula, gray, pixels, random_point, rounded_depth, texture};

pub fn register(suite: &mut Suite) {
    suite.twins(an_edge_is_as_dark_as_it_covers_its_pixel);
    suite.twins(a_faded_border_meets_its_fill_without_a_line);
    suite.twins(a_thin_bar_keeps_its_fill);
    suite.twins(gradients_follow_their_stops);
    suite.twins(a_mesh_shows_its_texture_and_colours);
    suite.twins(a_bad_node_spoils_no_other);
    suite.plain(shapes_share_a_draw_with_sprites);
    suite.plain(a_moving_shape_keeps_its_records);
}

fn an_edge_is_as_dark_as_it_covers_its_pixel(canvas: &mut Canvas) -> Result {
    const PATH: [Vec2; 4] = [vec2(2.0, 26.0), vec2(30.0, 8.0), vec2(18.0, 2.0), vec2(20.0, 28.0)];
    const ELL: [[f32; 2]; 6] = [[0., 0.], [0., 30.], [30., 30.], [30., 20.], [10., 20.], [10., 0.]];
    let size = vec2(32.0, 28.0);
    let to_path = |at: Vec2| {
        let to_edge = |ends: &[Vec2]| {
            let along = ends[1] - ends[0];
            at.distance(
                ends[0]
                    + along * ((at - ends[0]).dot(along) / along.length_squared()).clamp(0.0, 1.0),
            )
        };
        PATH.windows(2).map(to_edge).fold(f32::INFINITY, f32::min)
    };
    let round = Stroke::new(5.0, Color::WHITE).with_join(Join::Round).with_cap(Cap::Round);
    let cases: [(Shape, &dyn Fn(Vec2) -> bool); 5] = [
        (Shape::rounded_rect(size, [12.0, 0.0, 6.0, 3.0]), &|at| {
            rounded_depth(at, size, [12.0, 0.0, 6.0, 3.0]) > 0.0
        }),
        (Shape::ellipse(size), &|at| (at / size - 0.5).length() < 0.5),
        (Shape::arc([30.0, 30.0], 7.0, 20.0, 250.0), &|at| {
            (8.0..15.0).contains(&(at - 15.0).length())
                && ((at - 15.0).to_angle().to_degrees() - 20.0).rem_euclid(360.0) < 250.0
        }),
        (Shape::polygon(ELL), &|at| {
            at.min_element() > 0.0 && at.max_element() < 30.0 && (at.x < 10.0 || at.y > 20.0)
        }),
        (Shape::line(PATH, round), &|at| to_path(at) < 2.5),
    ];
    let (mut scene, rng) = (Scene::new(), &mut Rng::with_seed(1));
    for (shape, holds) in cases.iter().cycle().take(20) {
        let (position, scale, degrees) =
            (random_point(rng, 14.0, 18.0), random_point(rng, 0.6, 1.4), rng.f32() * 360.0);
        let node = Node::shape(shape.clone()).with_pivot([16.0, 16.0]).with_position(position);
        // Half transparent, so that a pixel drawn twice shows.
        let picture = draw(
            canvas,
            &mut scene,
            node.with_scale(scale).with_rotation(degrees).with_alpha(0.5),
        )?;
        let to_own =
            Affine2::from_scale_angle_translation(scale, degrees.to_radians(), position + 16.0)
                .inverse();
        let (mut total_error, mut edge_pixels) = (0.0, 0.0);
        for (at, color) in pixels(&picture) {
            let samples =
                (0..256u16).map(|i| at + (vec2(f32::from(i % 16), f32::from(i / 16)) - 7.5) / 16.0);
            let covered = samples
                .filter(|&sample| holds(to_own.transform_point2(sample) + 16.0))
                .count() as f32
                / 256.0;
            let error = (f32::from(color.g) / 127.5 - covered).abs();
            // A ramp is not a square filter: at a corner the two differ by up to a quarter.
            assert!(error < 0.3 && color.g <= 128, "{error} at {at}: {shape:?}");
            total_error += (error - 0.5 / 127.5).max(0.0);
            edge_pixels += f32::from(covered.fract() != 0.0);
        }
        // A hard edge is off by 0.25 on average.
        assert!(total_error / edge_pixels < 0.04, "{}: {shape:?}", total_error / edge_pixels);
    }
    Ok(())
}

fn a_faded_border_meets_its_fill_without_a_line(canvas: &mut Canvas) -> Result {
    let (size, origin) = (vec2(50.0, 44.0), vec2(6.3, 9.6));
    let shape = Shape::rounded_rect(size, 16.0)
        .with_fill(Color::hex(0x00ff00))
        .with_stroke(Stroke::new(4.0, Color::hex(0xff0000)));
    let picture =
        draw(canvas, &mut Scene::new(), Node::shape(shape).with_position(origin).with_alpha(0.4))?;
    let expected = formula(|at| {
        let within = |inset: f32| {
            (rounded_depth(at - origin, size, [16.0; 4]) - inset + 0.5).clamp(0.0, 1.0) * 102.0
        };
        Color::rgba((within(0.0) - within(4.0)).round() as u8, within(4.0).round() as u8, 0, 255)
    });
    assert_same(&picture, &expected, canvas.on_smooth_edges(Tolerance::FILTERING));
    Ok(())
}

fn a_thin_bar_keeps_its_fill(canvas: &mut Canvas) -> Result {
    let (red, green) = (Color::hex(0xff0000), Color::hex(0x00ff00));
    for size in [vec2(4.0, 3.0), vec2(3.0, 3.0), vec2(3.0, 40.0)] {
        let bar = Shape::rect(size).with_fill(green).with_stroke(Stroke::new(1.0, red));
        let expected = formula(|at| match rounded_depth(at, size, [0.0; 4]) {
            ..0.0 => Color::BLACK,
            ..1.0 => red,
            _ => green,
        });
        assert_same(
            &draw(canvas, &mut Scene::new(), Node::shape(bar))?,
            &expected,
            Tolerance::ROUNDING,
        );
    }
    Ok(())
}

fn gradients_follow_their_stops(canvas: &mut Canvas) -> Result {
    let stops = [(0.1, 0xff4040), (0.5, 0x40ff80), (0.5, 0x4060ff), (0.9, 0xffffff)]
        .map(|(at, rgb)| (at, Color::hex(rgb)));
    let cases: [(Gradient, Field); 2] = [
        (Gradient::linear([8.0, 8.0], [56.0, 40.0], stops), |at| {
            (at - 8.0).dot(vec2(48.0, 32.0)) / 3328.0
        }),
        (Gradient::radial([20.0, 26.0], 44.0, stops), |at| at.distance(vec2(20.0, 26.0)) / 44.0),
    ];
    let around = [[-9.0, -9.0], [32.0, -2.0], [73.0, -9.0], [73.0, 73.0], [-9.0, 73.0]];
    for ((gradient, offset), space) in
        cases.iter().flat_map(|case| [(case, ColorSpace::Gamma), (case, ColorSpace::Linear)])
    {
        let expected = formula(|at| {
            let [(start, from), (end, to)] =
                if offset(at) < 0.5 { [stops[0], stops[1]] } else { [stops[2], stops[3]] };
            let [from, to] = [from, to].map(|color| space.decode(color.to_vec4()));
            Color::from_vec4(
                space.encode(from.lerp(to, ((offset(at) - start) / (end - start)).clamp(0.0, 1.0))),
            )
        });
        for shape in [Shape::rect([64.0, 64.0]), Shape::polygon(around)] {
            let mut scene = Scene::new();
            scene.set_color_space(space);
            let picture = draw(canvas, &mut scene, Node::shape(shape.with_fill(gradient.clone())))?;
            assert_same(&picture, &expected, Tolerance::EDGES);
        }
    }
    Ok(())
}

fn a_mesh_shows_its_texture_and_colours(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let ramp = scene.add_texture(texture([64, 1], |x, _| gray((x as f32 + 0.5) / 64.0)));
    let corners = [(vec2(0.0, 0.0), 0.0), (vec2(64.0, 0.0), 0.0), (vec2(0.0, 128.0), 1.0)];
    let vertices = corners.map(|(at, level)| Vertex::new(at, at, gray(1.0 - level)));
    let picture = draw(
        canvas,
        &mut scene,
        Node::mesh(Triangles::new(vertices, &[0, 2, 1])?.with_texture(ramp)),
    )?;
    let expected = formula(|at| {
        gray(f32::from(at.x + at.y / 2.0 < 64.0) * at.x / 64.0 * (1.0 - at.y / 128.0))
    });
    assert_same(&picture, &expected, Tolerance::FILTERING);
    Ok(())
}

fn a_bad_node_spoils_no_other(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let dot = scene.add_texture(texture([1, 1], |_, _| Color::WHITE));
    let group = scene.add(NodeId::ROOT, Node::group())?;
    let good = scene
        .add(group, Node::shape(Shape::ellipse([40.0, 40.0])).with_color(Color::hex(0x3070ff)))?;
    let expected = canvas.render(&mut scene, SIZE, Color::BLACK)?;

    for wrong in [f32::NAN, f32::INFINITY] {
        for leaf in [
            Node::shape(Shape::ellipse([30.0, 30.0])),
            Node::image(Image::new(dot).with_size([30.0, 30.0])),
        ] {
            let pair = [wrong, 1.0];
            for node in [
                leaf.clone().with_pivot(pair).with_rotation(10.0),
                leaf.clone().with_pivot(pair).with_scale([2.0, 2.0]),
                leaf.clone().with_skew(pair),
                leaf.clone().with_tilt(pair),
                leaf.clone().with_tilt([20.0, 0.0]).with_perspective(-wrong),
                leaf.clone().with_scale([0.0, 1.0]).with_pixel_snap(true),
                leaf.clone().with_position(pair).with_pixel_snap(true),
                leaf.with_clip(quadrille::Clip::new([0.0, 0.0, wrong, 20.0]).with_radii(4.0)),
            ] {
                scene.add(group, node)?;
            }
        }
    }
    assert_eq!(canvas.render(&mut scene, SIZE, Color::BLACK)?, expected);
    assert_eq!(scene.hit_test([20.0, 20.0]), Some(good));

    let floor = scene
        .add(group, Node::image(Image::new(dot).with_tiling(Tiling::ALL).with_size([1e4, 1e4])))?;
    let error = scene.build(View::new(SIZE[0], SIZE[1])).unwrap_err();
    assert!(error.node() == floor && matches!(error.fault(), Fault::Mesh(_)), "{error}");
    assert_eq!(canvas.draw(scene.draw_list(), Color::BLACK)?, expected);
    Ok(())
}

fn shapes_share_a_draw_with_sprites() -> Result {
    let mut scene = Scene::new();
    let atlas = scene.add_texture(texture([8, 8], |_, _| Color::WHITE));
    let glow = Gradient::radial([4.0, 4.0], 4.0, [(0.0, Color::WHITE), (1.0, Color::BLACK)]);
    for shape in [Shape::ellipse([8.0, 8.0]).with_fill(glow), Shape::ring([8.0, 8.0], 2.0)] {
        scene.add(NodeId::ROOT, Node::shape(shape))?;
        scene.add(NodeId::ROOT, Node::image(atlas))?;
    }
    assert_eq!(scene.build(View::new(64, 64))?.draws().len(), 1);
    Ok(())
}

fn a_moving_shape_keeps_its_records() -> Result {
    let (mut scene, view) = (Scene::new(), View::new(64, 64).with_scale(1.25));
    let spinner =
        scene.add(NodeId::ROOT, Node::shape(Shape::arc([20.0, 20.0], 4.0, 0.0, 270.0)))?;
    let records = scene.build(view)?.records().to_vec();
    for step in 1..40u8 {
        scene.set_rotation(spinner, f32::from(step) * 7.0)?;
        scene.set_position(spinner, [20.0, 20.0 + f32::from(step) / 3.0])?;
        scene.set_alpha(spinner, 1.0 / f32::from(step))?;
        assert_eq!(scene.build(view)?.records()[..], records);
    }
    Ok(())
}
