//! Random scenes with layers. `QUADRILLE_SEEDS=1000` tries more of them.

use quadrille::{Color, Picture, scene::Order};
use quadrille_tests::{Canvas, RandomScene, Result, Suite, Tolerance, assert_same};

const ONCE_FAILED: [u64; 2] = [431, 157];

pub(super) fn register(suite: &mut Suite) {
    suite.twins(cached_layers_equal_fresh_ones);
}

/// A layer that has moved by part of a pixel is sharp again one build later.
fn at_rest(canvas: &mut Canvas, random: &mut RandomScene) -> Result<Picture> {
    (0..2).for_each(|_| _ = random.scene.build(random.view));
    canvas.draw(random.scene.draw_list(), Color::hex(0x283040))
}

fn cached_layers_equal_fresh_ones(canvas: &mut Canvas) -> Result {
    let usual = if matches!(canvas, Canvas::Cpu) { 40 } else { 5 };
    let mut layers_drawn = 0;
    let seeds = std::env::var("QUADRILLE_SEEDS").map_or(Ok(usual), |seeds| seeds.parse())?;
    for seed in ONCE_FAILED.into_iter().chain(0..seeds) {
        let (mut stepwise, edits_per_step) =
            (RandomScene::with_layers(seed), [1, 6][seed as usize % 2]);
        for step in 0..20 {
            let mut fresh = RandomScene::with_layers(seed);
            (0..step * edits_per_step).for_each(|_| fresh.edit());
            fresh.scene.set_order(Order::Painter);
            let [actual, expected] =
                [at_rest(canvas, &mut stepwise)?, at_rest(canvas, &mut fresh)?];
            assert_same(&actual, &expected, Tolerance::EDGES);
            layers_drawn += fresh.scene.draw_list().layer_passes(0).len();
            (0..edits_per_step).for_each(|_| stepwise.edit());
        }
    }
    assert!(layers_drawn > 100, "the scenes have few layers");
    Ok(())
}
