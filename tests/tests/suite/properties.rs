//! What must hold of any scene. `QUADRILLE_SEEDS=1000` tries more of them.

use std::ops::Range;

use quadrille::{Color, draw::Picture, scene::Order};
use quadrille_tests::{Canvas, RandomScene, Result, Suite};

pub fn register(suite: &mut Suite) {
    suite.twins(batched_equals_painters_order);
    suite.twins(stepwise_equals_fresh);
    suite.plain(draws_do_not_creep_up);
}

/// Vulkan gets fewer, since the driver compiles each new pipeline.
fn seeds(canvas: &Canvas, on_cpu: u64) -> Range<u64> {
    let usual = if matches!(canvas, Canvas::Cpu) { on_cpu } else { on_cpu / 8 };
    0..std::env::var("QUADRILLE_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

fn picture(canvas: &mut Canvas, random: &mut RandomScene) -> Result<Picture> {
    // A node that cannot be drawn is left out, which must also be the same either way.
    _ = random.scene.build(random.view);
    canvas.draw(random.scene.draw_list(), Color::hex(0x283040))
}

fn first_difference(one: &Picture, other: &Picture) -> Option<(usize, Color, Color)> {
    let pairs = one.pixels().iter().zip(other.pixels()).enumerate();
    pairs.map(|(at, (&one, &other))| (at, one, other)).find(|(_, one, other)| one != other)
}

fn batched_equals_painters_order(canvas: &mut Canvas) -> Result {
    let mut draws_saved = 0;
    for seed in seeds(canvas, 300) {
        let [mut batched, mut painter] = [(); 2].map(|()| RandomScene::new(seed));
        painter.scene.set_order(Order::Painter);
        let pictures = [picture(canvas, &mut batched)?, picture(canvas, &mut painter)?];
        assert_eq!(first_difference(&pictures[0], &pictures[1]), None, "seed {seed}");
        let [batched, painter] =
            [batched, painter].map(|random| random.scene.draw_list().draws().len());
        assert!(batched <= painter, "seed {seed}");
        draws_saved += painter - batched;
    }
    assert!(draws_saved > 0, "nothing was reordered");
    Ok(())
}

fn stepwise_equals_fresh(canvas: &mut Canvas) -> Result {
    for seed in seeds(canvas, 64) {
        let mut stepwise = RandomScene::new(seed);
        picture(canvas, &mut stepwise)?;
        for step in 1..=40 {
            stepwise.edit();
            let mut fresh = RandomScene::new(seed);
            (0..step).for_each(|_| fresh.edit());
            fresh.scene.set_order(Order::Painter);
            let pictures = [picture(canvas, &mut stepwise)?, picture(canvas, &mut fresh)?];
            assert_eq!(
                first_difference(&pictures[0], &pictures[1]),
                None,
                "seed {seed}, step {step}"
            );
            assert!(draws(&mut stepwise) <= draws(&mut fresh), "seed {seed}, step {step}");
        }
    }
    Ok(())
}

fn draws_do_not_creep_up() -> Result {
    for seed in seeds(&Canvas::Cpu, 12) {
        let mut stepwise = RandomScene::new(seed);
        // An edit is two changes on average.
        for step in 1..=5000 {
            stepwise.edit();
            let kept = draws(&mut stepwise);
            if step % 1000 == 0 {
                let mut fresh = RandomScene::new(seed);
                (0..step).for_each(|_| fresh.edit());
                let batched = draws(&mut fresh);
                fresh.scene.set_order(Order::Painter);
                let most = draws(&mut fresh).min(batched + batched / 4 + 2);
                assert!(
                    kept <= most,
                    "seed {seed}, step {step}: {kept} draws, {batched} when fresh"
                );
            }
        }
    }
    Ok(())
}

fn draws(random: &mut RandomScene) -> usize {
    _ = random.scene.build(random.view);
    random.scene.draw_list().draws().len()
}
