//! UI in a 3D world: perspective, the depth test, and the stencil operations that only it reaches.

use ash::vk::CompareOp;
use quadrille::{
    Clip, Color, Node, NodeId, Rect, Scene, View,
    draw::{ColorMask, Compare, Picture, Stencil, StencilOp},
    glam::{Mat4, Vec2, Vec3, Vec4, vec2},
};
use quadrille_tests::{Canvas, Gpu, Host, Result, Screen, Suite, Tolerance, assert_same};

use super::{BLUE, GREEN, RED, SIZE, VIEW};

pub(super) fn register(suite: &mut Suite) {
    suite.twins(a_floor_recedes_with_its_clip_and_its_hits);
    suite.vulkan(the_world_hides_ui_which_writes_no_depth);
    suite.vulkan(depth_bias_lifts_ui_off_a_surface);
    suite.vulkan(depth_fail_marks_what_is_hidden);
    suite.vulkan(a_mask_that_the_world_cuts_leaves_no_stencil);
    suite.vulkan(a_panel_seen_from_behind_takes_the_back_operations);
}

fn a_floor_recedes_with_its_clip_and_its_hits(canvas: &mut Canvas) -> Result {
    // The eye is 10 above the floor and the UI's y runs away from it, starting behind the eye.
    let floor = Mat4::from_cols(
        Vec4::X,
        Vec4::new(0.0, 0.0, 1.0, 1.0),
        Vec4::ZERO,
        Vec4::new(0.0, 10.0, -1.0, 0.0),
    );
    let (rug, mut scene) = (Rect::new(-9.3, -20.0, 21.1, 61.0), Scene::new());
    let pane = scene.add(
        NodeId::ROOT,
        Node::group().with_clip(Clip::new(rug).with_softness([0.0, 0.0, 0.0, 20.0])),
    )?;
    let node = scene.add(pane, Node::rect([100.0; 2]).with_position([-50.0; 2]))?;
    let view = View::new(96, 96).in_world(floor, Rect::new(-50.0, -50.0, 100.0, 100.0));
    let picture = canvas.draw(scene.build(view)?, Color::BLACK)?;
    let expected = Picture::from_fn([96, 96], |x, y| {
        let pixel = vec2(x as f32, y as f32) + 0.5;
        let across = pixel / 48.0 - 1.0;
        let ui = vec2(across.x, 1.0) * 10.0 / across.y;
        let is_on_rug = across.y > 0.0 && rug.contains_rect(Rect { min: ui, max: ui });
        assert_eq!(
            view.to_ui(pixel).and_then(|point| scene.hit_test(point)),
            is_on_rug.then_some(node)
        );
        Color::BLACK
            .lerp(Color::WHITE, if is_on_rug { ((rug.max.y - ui.y) / 20.0).min(1.0) } else { 0.0 })
    });
    assert_same(&picture, &expected, Tolerance::EDGES);
    Ok(())
}

/// Fills [`VIEW`] unit for pixel, at a depth that runs from `left` to `right`.
fn wall(left: f32, right: f32) -> View {
    let size = VIEW.bounds().size();
    let (x, y) = (Vec4::new(2.0, 0.0, right - left, 0.0) / size.x, Vec4::Y * 2.0 / size.y);
    VIEW.in_world(
        Mat4::from_cols(x, y, Vec4::ZERO, Vec4::new(-1.0, -1.0, left, 1.0)),
        VIEW.bounds(),
    )
}

fn flood(color: Color) -> Node {
    Node::rect(VIEW.bounds().size()).with_color(color)
}

fn scene_of(nodes: impl IntoIterator<Item = Node>) -> Result<Scene> {
    let mut scene = Scene::new();
    for node in nodes {
        scene.add(NodeId::ROOT, node)?;
    }
    Ok(scene)
}

fn halves(left: Color, right: Color) -> Picture {
    Picture::from_fn(SIZE, |x, _| if x < SIZE[0] / 2 { left } else { right })
}

/// The world is at depth 0.5 everywhere.
fn screen_with_world(host: &mut Host) -> Result<Screen> {
    let mut screen = host.screen(SIZE)?;
    screen.depth = 0.5;
    Ok(screen)
}

fn the_world_hides_ui_which_writes_no_depth(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let mut screen = screen_with_world(&mut host)?;
    let [mut near, mut crossing] = [scene_of([flood(RED)])?, scene_of([flood(GREEN)])?];
    let lists = [near.build(wall(0.1, 0.1))?, crossing.build(wall(0.25, 0.75))?];
    let untested = screen.target;
    for (target, expected) in [
        (untested, halves(GREEN, GREEN)),
        (untested.with_depth_test(CompareOp::LESS), halves(GREEN, RED)),
        (untested.with_depth_test(CompareOp::GREATER), halves(Host::BACKGROUND, GREEN)),
    ] {
        screen.target = target;
        host.record(&screen, &lists)?;
        assert_same(&host.finish()?, &expected, Tolerance::EXACT);
    }
    Ok(())
}

fn depth_bias_lifts_ui_off_a_surface(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, scene_of([flood(GREEN)])?);
    let mut screen = screen_with_world(&mut host)?;
    let tested = screen.target.with_depth_test(CompareOp::LESS);
    // On the slope, a factor of -4 takes off the depth of four pixels.
    let (flat, slope) = (wall(0.5, 0.5), wall(0.25, 0.75));
    for (view, constant, per_slope, shown) in
        [(flat, 0.0, 0.0, 0), (flat, -16.0, 0.0, 64), (slope, 0.0, -4.0, 36)]
    {
        screen.target = tested.with_depth_bias(constant, per_slope);
        let expected =
            Picture::from_fn(SIZE, |x, _| if x < shown { GREEN } else { Host::BACKGROUND });
        assert_same(&host.render(&screen, scene.build(view)?)?, &expected, Tolerance::EXACT);
    }
    Ok(())
}

/// A cover and its shape differ in depth by rounding alone, so the test gives them opposite results
/// along the line where the wall meets the world.
fn a_mask_that_the_world_cuts_leaves_no_stencil(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let mut screen = screen_with_world(&mut host)?;
    screen.target = screen.target.with_depth_test(CompareOp::LESS);
    let mut probe = stencil_values()?;
    for step in 0..32_u8 {
        let (mut masked, shift) = (Scene::new(), f32::from(step) * 0.37);
        let node = masked.add(NodeId::ROOT, flood(Color::TRANSPARENT.with_alpha(1)))?;
        let shape = Node::rect([40.0; 2]).with_position([12.0 + shift, -4.0]).with_rotation(20.0);
        masked.set_mask(node, shape, quadrille::MaskMode::Inside)?;
        host.record(
            &screen,
            &[masked.build(wall(0.499_999_8, 0.500_000_2))?, probe.build(wall(0.1, 0.1))?],
        )?;
        let picture = host.finish()?;
        assert!(!picture.pixels().iter().any(|color| [RED, BLUE].contains(color)), "{step}");
    }
    Ok(())
}

/// Paints red where the stencil holds 1, and blue where it holds 2.
fn stencil_values() -> Result<Scene> {
    scene_of(
        [(RED, 1), (BLUE, 2)]
            .map(|(color, value)| flood(color).with_stencil(Stencil::new(Compare::Equal, value))),
    )
}

fn depth_fail_marks_what_is_hidden(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let mut screen = screen_with_world(&mut host)?;
    screen.target = screen.target.with_depth_test(CompareOp::LESS);
    let marks = Stencil::new(Compare::Always, 2)
        .on_pass(StencilOp::IncrementClamp)
        .on_depth_fail(StencilOp::Replace);
    let mut marker = scene_of([flood(GREEN).with_stencil(marks).with_color_mask(ColorMask::NONE)])?;
    host.record(
        &screen,
        &[marker.build(wall(0.25, 0.75))?, stencil_values()?.build(wall(0.1, 0.1))?],
    )?;
    assert_same(&host.finish()?, &halves(RED, BLUE), Tolerance::EXACT);
    Ok(())
}

fn a_panel_seen_from_behind_takes_the_back_operations(gpu: &Gpu) -> Result {
    let mut host = Host::new(gpu)?;
    let mut marks = Stencil::new(Compare::Always, 2).on_pass(StencilOp::IncrementClamp);
    marks.back.pass = StencilOp::Replace;
    let left_half = VIEW.bounds().size() * Vec2::new(0.5, 1.0);
    let (screen, mut panel) =
        (host.screen(SIZE)?, scene_of([Node::rect(left_half).with_stencil(marks)])?);
    let front = wall(0.0, 0.0).projection();
    let turned =
        Mat4::from_translation(Vec3::Z * 0.5) * Mat4::from_rotation_y(std::f32::consts::PI) * front;
    for (placement, expected) in
        [(front, halves(RED, Host::BACKGROUND)), (turned, halves(Host::BACKGROUND, BLUE))]
    {
        let view = VIEW.in_world(placement, VIEW.bounds());
        host.record(&screen, &[panel.build(view)?, stencil_values()?.build(VIEW)?])?;
        assert_same(&host.finish()?, &expected, Tolerance::EXACT);
    }
    Ok(())
}
