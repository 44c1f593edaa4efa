//! The limits of layers, and values that make no sense.

use quadrille::{
    BackdropBlur, Color, DropShadow, Node, Scene, View,
    draw::{Layer, LayerContent},
    scene::Fault,
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

use super::{BLUE, ROOT, VIEW, window};

pub(super) fn register(suite: &mut Suite) {
    suite.twins(a_sigma_that_is_no_length_draws_without_the_effect);
    suite.twins(a_sigma_beyond_the_limit_counts_as_the_limit);
    suite.plain(a_squeezed_blur_takes_few_samples);
    suite.plain(layers_nest_to_their_limit);
    suite.plain(one_backdrop_too_many_waits_for_another_to_go);
    suite.plain(memory_keeps_to_its_budget_and_is_given_back);
}

fn a_sigma_that_is_no_length_draws_without_the_effect(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let [group, _] = window(&mut scene, Node::group().with_position([30.0; 2]))?;
    let plain = canvas.draw(scene.build(VIEW)?, Color::BLACK)?;
    for bad in [f32::NAN, -3.0, f32::NEG_INFINITY] {
        scene.set_blur(group, bad)?;
        scene.set_drop_shadow(group, DropShadow::new([f32::NAN, 0.0], bad, BLUE))?;
        for glass in
            [BackdropBlur::new(VIEW.bounds(), bad), BackdropBlur::new([0.0, 0.0, bad, 9.0], 4.0)]
        {
            scene.set_backdrop_blur(group, glass)?;
            assert_same(&canvas.draw(scene.build(VIEW)?, Color::BLACK)?, &plain, Tolerance::EXACT);
        }
    }
    Ok(())
}

fn a_sigma_beyond_the_limit_counts_as_the_limit(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let node = scene.add(ROOT, Node::rect([400.0; 2]).with_blur(Scene::MAX_SIGMA))?;
    let widest = canvas.draw(scene.build(VIEW)?, Color::BLACK)?;
    // A Gaussian has 0.441 of its weight from its centre to 400/256 sigmas, along each axis.
    assert!(widest.pixel(0, 0).r.abs_diff((255.0 * 0.441 * 0.441) as u8) <= 3);
    for sigma in [1e6, f32::INFINITY] {
        scene.set_blur(node, sigma)?;
        assert_same(&canvas.draw(scene.build(VIEW)?, Color::BLACK)?, &widest, Tolerance::ROUNDING);
    }
    Ok(())
}

fn a_squeezed_blur_takes_few_samples() -> Result {
    let mut scene = Scene::new();
    scene.add(ROOT, Node::rect([20.0, 2000.0]).with_scale([25.0, 0.05]).with_blur(10.0))?;
    let samples = |layer: &&Layer| match &layer.content {
        LayerContent::Blur(blur) => {
            blur.samples().len() as u32 * layer.region.size[0] * layer.region.size[1]
        }
        _ => 0,
    };
    // At full size, it would take 385 for each pixel.
    let all: u32 = scene.build(VIEW)?.layer_passes(0).concat().iter().map(samples).sum();
    assert!((1..1_000_000).contains(&all), "{all}");
    Ok(())
}

fn layers_nest_to_their_limit() -> Result {
    let (mut scene, mut parent) = (Scene::new(), ROOT);
    for _ in 0..Scene::MAX_LAYER_DEPTH {
        parent = scene.add(parent, Node::group().with_layer(true))?;
    }
    let leaf = scene.add(parent, Node::rect([9.0; 2]).with_layer(true))?;
    let error = scene.build(VIEW).unwrap_err();
    assert_eq!((error.node(), error.fault()), (leaf, &Fault::LayersTooDeep));
    scene.set_layer(leaf, false)?;
    assert_eq!(quadrille::cpu::render(scene.build(VIEW)?, Color::BLACK)?.pixel(4, 4), Color::WHITE);
    Ok(())
}

fn one_backdrop_too_many_waits_for_another_to_go() -> Result {
    let mut scene = Scene::new();
    let glass = Node::group().with_backdrop_blur(BackdropBlur::new([0.0, 0.0, 9.0, 9.0], 2.0));
    let all = (0..=Scene::MAX_BACKDROPS)
        .map(|_| scene.add(ROOT, glass.clone()))
        .collect::<Result<Vec<_>, _>>()?;
    assert_eq!(scene.build(VIEW).unwrap_err().fault(), &Fault::TooManyBackdrops);
    scene.remove(all[0])?;
    assert_eq!(scene.build(VIEW).map(drop).map(|()| scene.pieces().count())?, Scene::MAX_BACKDROPS);
    Ok(())
}

fn memory_keeps_to_its_budget_and_is_given_back() -> Result {
    let (mut scene, view, budget) = (Scene::new(), View::new(1000, 1000), 6 << 20);
    scene.set_layer_budget(budget);
    let [first, second] =
        [(); 2].map(|()| scene.add(ROOT, Node::rect([1000.0; 2]).with_layer(true)).unwrap());
    let error = scene.build(view).unwrap_err();
    assert!(
        error.node() == second && matches!(error.fault(), Fault::NoRoomForLayer { .. }),
        "{error}"
    );
    assert!((4_000_000..=budget).contains(&scene.layer_bytes()));

    scene.remove(first)?;
    assert_eq!(scene.build(view)?.layer_passes(0).concat().len(), 1);
    scene.set_size(second, [9.0; 2])?;
    scene.build(view)?;
    assert_eq!(scene.layer_bytes(), 4 * 512 * 512);
    scene.set_visible(second, false)?;
    (0..=120).try_for_each(|_| scene.build(view).map(drop))?;
    assert_eq!(scene.layer_bytes(), 0);
    Ok(())
}
