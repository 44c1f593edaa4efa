//! A layer is drawn only when something in it changes.

use quadrille::{
    BackdropBlur, Color, DropShadow, Node, Scene, View, draw::internal::State, vulkan::Statistics,
};
use quadrille_tests::{Gpu, HeapUsage, Host, Result, Screen, Spy, Suite, Tolerance, assert_same};

use super::{BLUE, ROOT, VIEW, window};

pub(super) fn register(suite: &mut Suite) {
    suite.vulkan(moving_or_fading_uploads_one_state_and_runs_no_pass);
    suite.vulkan(ten_blurred_layers_at_rest_record_nothing);
    suite.plain(only_the_layers_that_show_an_imported_image_follow_its_changes);
    suite.vulkan(two_hundred_small_layers_share_a_pass_and_a_draw);
    suite.vulkan(glass_is_drawn_again_only_for_what_is_behind_it);
    suite.vulkan(layers_of_a_frame_that_was_thrown_away_are_drawn_again);
    suite.plain(a_layer_is_only_as_large_as_what_is_seen_of_it);
    suite.plain(a_fading_layer_allocates_nothing);
}

/// Draws a frame, and checks it against the CPU renderer, which keeps no layer.
fn frame(host: &mut Host, screen: &Screen, scene: &mut Scene) -> Result<Statistics> {
    let list = scene.build(VIEW)?;
    assert_same(
        &host.render(screen, list)?,
        &quadrille::cpu::render(list, Host::BACKGROUND)?,
        Tolerance::FILTERING,
    );
    Ok(host.renderer().statistics())
}

fn moving_or_fading_uploads_one_state_and_runs_no_pass(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let screen = host.screen(VIEW.size())?;
    let group = Node::group().with_position([40.0, 40.0]).with_drop_shadow(DropShadow::new(
        [2.0, 3.0],
        4.0,
        BLUE,
    ));
    let [group, button] = window(&mut scene, group)?;
    assert!(frame(&mut host, &screen, &mut scene)?.layer_passes > 0);
    for step in 1..=8 {
        match step % 2 {
            0 => scene.set_alpha(group, 1.0 / step as f32)?,
            _ => scene.set_position(group, [40.0 + 3.0 * step as f32, 40.0])?,
        }
        let work = frame(&mut host, &screen, &mut scene)?;
        assert_eq!(
            (work.layer_passes, work.bytes_uploaded),
            (0, size_of::<State>() as u64),
            "step {step}"
        );
    }
    scene.set_color(button, Color::WHITE)?;
    assert!(frame(&mut host, &screen, &mut scene)?.layer_passes > 0);
    Ok(())
}

fn ten_blurred_layers_at_rest_record_nothing(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::without_renderer(gpu.context().build()?)?, Scene::new());
    let (spy, screen) = (Spy::new(&host.context), host.screen(VIEW.size())?);
    host.start_renderer(host.sharing_allocator(), Some(&spy))?;
    for index in 1..=10 {
        window(
            &mut scene,
            Node::group().with_position([15.0 * index as f32, 40.0]).with_blur(index as f32),
        )?;
    }
    assert!((1..=5).contains(&frame(&mut host, &screen, &mut scene)?.layer_passes));
    assert!(!spy.take_barriers().is_empty());
    let work = frame(&mut host, &screen, &mut scene)?;
    assert_eq!((work.layer_passes, work.bytes_uploaded, spy.take_barriers().len()), (0, 0, 0));
    assert_eq!(scene.build_statistics(), Default::default());
    Ok(())
}

fn only_the_layers_that_show_an_imported_image_follow_its_changes() -> Result {
    let mut scene = Scene::new();
    let minimap = scene.add_texture(quadrille::Texture::placeholder([16, 16]));
    scene.add(ROOT, Node::image(minimap).with_blur(2.0))?;
    scene.add(ROOT, Node::rect([16.0; 2]).with_blur(2.0))?;
    scene.build(VIEW)?;
    scene.note_texture_change(minimap)?;
    scene.build(VIEW)?;
    assert_eq!(scene.build_statistics().layers_drawn, 1);
    Ok(())
}

fn two_hundred_small_layers_share_a_pass_and_a_draw(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let screen = host.screen(VIEW.size())?;
    for index in 0..200_u8 {
        let place = [index % 20 * 8, index / 20 * 9].map(f32::from);
        window(
            &mut scene,
            Node::group()
                .with_position(place)
                .with_scale([0.5; 2])
                .with_alpha(0.6)
                .with_layer(true),
        )?;
    }
    let work = frame(&mut host, &screen, &mut scene)?;
    assert_eq!((work.layer_passes, work.layer_draws, work.draws), (1, 1, 1));
    Ok(())
}

fn glass_is_drawn_again_only_for_what_is_behind_it(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let screen = host.screen(VIEW.size())?;
    let [_, behind] = window(&mut scene, Node::group())?;
    let [_, beside] = window(&mut scene, Node::group().with_position([100.0, 0.0]))?;
    let glass = Node::group().with_backdrop_blur(BackdropBlur::new([0.0, 0.0, 60.0, 60.0], 5.0));
    let [_, over] = window(&mut scene, glass.with_position([15.0, 15.0]))?;
    frame(&mut host, &screen, &mut scene)?;
    for (node, is_drawn) in [(over, false), (beside, false), (behind, true)] {
        scene.set_color(node, Color::WHITE)?;
        assert_eq!(frame(&mut host, &screen, &mut scene)?.layer_passes > 0, is_drawn);
    }
    Ok(())
}

fn layers_of_a_frame_that_was_thrown_away_are_drawn_again(gpu: &Gpu) -> Result {
    let (mut host, mut scene) = (Host::new(gpu)?, Scene::new());
    let screen = host.screen(VIEW.size())?;
    let [_, button] = window(&mut scene, Node::group().with_blur(2.0))?;
    for color in [Color::WHITE, Color::BLACK] {
        scene.set_color(button, color)?;
        host.record(&screen, &[scene.build(VIEW)?])?;
        host.drop_newest()?;
        let number = host.frame;
        // SAFETY: the frame was thrown away.
        unsafe { host.renderer().abandon(number) };
        assert!(frame(&mut host, &screen, &mut scene)?.layer_passes > 0);
    }
    Ok(())
}

fn a_layer_is_only_as_large_as_what_is_seen_of_it() -> Result {
    let mut scene = Scene::new();
    scene.add(ROOT, Node::rect([1e5; 2]).with_position([-5e4; 2]).with_layer(true))?;
    for scale in [1.0, 3.0] {
        let list = scene.build(View::new(600, 300).with_scale(scale))?;
        let sizes =
            Vec::from_iter(list.layer_passes(0).concat().iter().map(|layer| layer.region.size));
        // With a pixel all round, to be shown between pixels.
        assert_eq!(sizes, [[602, 302]]);
    }
    Ok(())
}

fn a_fading_layer_allocates_nothing() -> Result {
    let mut scene = Scene::new();
    let [group, _] = window(&mut scene, Node::group().with_blur(3.0))?;
    for step in 1..=2000 {
        let before = HeapUsage::of_this_thread();
        scene.set_alpha(group, 1.0 / step as f32)?;
        scene.build(VIEW)?;
        assert!(step < 1000 || HeapUsage::of_this_thread() == before, "step {step}");
    }
    Ok(())
}
