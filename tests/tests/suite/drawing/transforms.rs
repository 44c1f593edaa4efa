//! Pivot, skew and tilt.

use quadrille::{
    Clip, Color, Image, Label, Loader, Node, NodeId, Scene, View,
    glam::{Vec2, vec2},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

use super::{PACKED_FONT, SIZE, formula, gray, texture};

pub fn register(suite: &mut Suite) {
    suite.plain(skew_scale_and_rotation_act_about_the_pivot);
    suite.twins(a_tilted_card_is_projective_with_its_slices_and_clip);
    suite.twins(tilted_text_is_projective);
    suite.twins(a_floor_may_pass_the_eye);
}

fn skew_scale_and_rotation_act_about_the_pivot() -> Result {
    let (position, pivot, scale) = (vec2(20.0, 30.0), vec2(6.0, 2.0), vec2(2.0, -0.5));
    for (skew, degrees) in [
        (Vec2::ZERO, 0.0),
        (Vec2::ZERO, 70.0),
        (vec2(25.0, -10.0), 0.0),
        (vec2(25.0, -10.0), 70.0_f32),
    ] {
        let mut scene = Scene::new();
        let node =
            Node::rect([10.0, 8.0]).with_position(position).with_pivot(pivot).with_scale(scale);
        scene.add(NodeId::ROOT, node.with_skew(skew).with_rotation(degrees))?;
        let list = scene.build(View::new(64, 64))?;
        let quad = list.quads(&list.draws()[0]).next().unwrap();
        let to_ui = list.inherited(&list.draws()[0], &quad).transform;
        for (corner, own) in
            quad.vertices.iter().zip([[0.0, 0.0], [10.0, 0.0], [10.0, 8.0], [0.0, 8.0]])
        {
            let (Vec2 { x, y }, k) = (Vec2::from(own) - pivot, skew.map(f32::to_radians));
            let skewed = vec2(x * k.y.cos() - y * k.x.sin(), x * k.y.sin() + y * k.x.cos());
            let expected =
                position + pivot + Vec2::from_angle(degrees.to_radians()).rotate(skewed * scale);
            assert!(
                to_ui.transform_point2(corner.position).abs_diff_eq(expected, 1e-3),
                "{skew}, {degrees}"
            );
        }
    }
    Ok(())
}

/// The point, from its pivot, that a pixel shows of a card at the centre, turned 50° about its
/// upright axis and seen from 60 units.
fn on_card(pixel: Vec2) -> Vec2 {
    let ((sin, cos), seen) = (50f32.to_radians().sin_cos(), pixel - 32.0);
    let x = seen.x * 60.0 / (60.0 * cos - seen.x * sin);
    vec2(x, seen.y * (60.0 + x * sin) / 60.0)
}

fn card(size: Vec2) -> Node {
    Node::group()
        .with_position(32.0 - size / 2.0)
        .with_pivot(size / 2.0)
        .with_tilt([0.0, 50.0])
        .with_perspective(60.0)
}

fn a_tilted_card_is_projective_with_its_slices_and_clip(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let coordinates = scene.add_texture(texture([60, 40], |x, y| {
        Color::rgba(4 * x as u8 + 2, 6 * y as u8 + 3, 255, 255)
    }));
    let clip = Clip::new([4.0, 2.0, 52.0, 36.0]).with_softness([10.0, 0.0, 0.0, 6.0]);
    let card = scene.add(NodeId::ROOT, card(vec2(60.0, 40.0)).with_clip(clip))?;
    let face = scene.add(card, Node::image(Image::new(coordinates).with_nine_slice(9.0)))?;
    let is_in_clip =
        |own: Vec2| own.cmpge(vec2(4.0, 2.0)).all() && own.cmplt(vec2(56.0, 38.0)).all();
    let expected = formula(|at| {
        let own = on_card(at) + vec2(30.0, 20.0);
        let alpha =
            ((own.x - 4.0) / 10.0).min((38.0 - own.y) / 6.0).min(1.0) * f32::from(is_in_clip(own));
        Color::rgba((4.0 * own.x) as u8, (6.0 * own.y) as u8, 255, 255) * gray(alpha)
    });
    assert_same(&canvas.render(&mut scene, SIZE, Color::BLACK)?, &expected, Tolerance::FILTERING);
    for (at, _) in super::pixels(&expected) {
        assert_eq!(
            scene.hit_test(at),
            is_in_clip(on_card(at) + vec2(30.0, 20.0)).then_some(face),
            "{at}"
        );
    }
    Ok(())
}

fn a_floor_may_pass_the_eye(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let floor = Node::rect([20.4, 400.0]).with_position([21.8, 32.0]).with_pivot([10.2, 0.0]);
    let floor = scene.add(NodeId::ROOT, floor.with_tilt([45.0, 0.0]).with_perspective(20.0))?;
    // At 45°, what is seen d below the pivot is enlarged 1 + d / 20 times.
    let expected = formula(|at| {
        gray(f32::from(at.y > 32.0 && (at.x - 32.0).abs() < 10.2 * (at.y - 12.0) / 20.0))
    });
    assert_same(&canvas.render(&mut scene, SIZE, Color::BLACK)?, &expected, Tolerance::EDGES);
    assert_eq!(
        [[9.0, 60.0], [5.0, 60.0], [32.0, 5.0]].map(|at| scene.hit_test(at)),
        [Some(floor), None, None]
    );
    Ok(())
}

/// A glyph is enlarged until an affine mapping of it would be off by whole pixels.
fn tilted_text_is_projective(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let letter = Node::text(Label::new(Loader::new().font(&mut scene, PACKED_FONT)?, "o"));
    let flat = scene.add(NodeId::ROOT, letter.clone().with_scale([24.0, 24.0]))?;
    let large = canvas.render(&mut scene, [480, 640], Color::BLACK)?;
    scene.remove(flat)?;

    let card = scene.add(NodeId::ROOT, card(vec2(36.0, 70.0)))?;
    scene.add(card, letter.with_scale([3.0, 3.0]))?;
    let picture = canvas.render(&mut scene, SIZE, Color::BLACK)?;
    let expected = formula(|at| match (on_card(at) + vec2(18.0, 35.0)) * 8.0 {
        own if own.min_element() > 0.0 && own.x < 480.0 && own.y < 640.0 => {
            large.pixel(own.x as u32, own.y as u32)
        }
        _ => Color::BLACK,
    });
    assert!(expected.pixels().iter().filter(|color| color.g > 128).count() > 100);
    // The large picture is read at the nearest 24th of a texel, which is 5 levels on a sharp edge.
    let worst = super::pixels(&picture)
        .zip(expected.pixels())
        .map(|((_, one), other)| one.g.abs_diff(other.g))
        .max();
    assert!(worst <= Some(12), "{worst:?}");
    Ok(())
}
