//! What must hold of any scene.

#[expect(unreachable_pub, reason = "it is written as a library module")]
#[path = "../src/random_scene.rs"]
mod random_scene;

use quadrille::{Color, draw::Picture, scene::Order};
use random_scene::RandomScene;

#[cfg(test)]
fn picture(random: &mut RandomScene) -> Picture {
    // A node that cannot be drawn is left out, which must also be the same either way.
    _ = random.scene.build(random.view);
    quadrille::cpu::render(random.scene.draw_list(), Color::hex(0x283040)).unwrap()
}

fn differing(one: &Picture, other: &Picture) -> Vec<(usize, Color, Color)> {
    one.pixels()
        .iter()
        .zip(other.pixels())
        .enumerate()
        .filter(|(_, (a, b))| a != b)
        .map(|(i, (a, b))| (i, *a, *b))
        .collect()
}

fn seeds(count: u64) -> std::ops::Range<u64> {
    0..std::env::var("QUADRILLE_SEEDS").ok().and_then(|seeds| seeds.parse().ok()).unwrap_or(count)
}

#[test]
fn batched_equals_painters_order() {
    for seed in seeds(300) {
        let [mut batched, mut painter] = [(); 2].map(|()| RandomScene::new(seed));
        painter.scene.set_order(Order::Painter);
        let wrong = differing(&picture(&mut batched), &picture(&mut painter));
        assert_eq!(wrong.first(), None, "seed {seed}");
        assert!(
            batched.scene.draw_list().draws().len() <= painter.scene.draw_list().draws().len(),
            "{seed}"
        );
    }
}

#[test]
fn stepwise_equals_fresh() {
    for seed in seeds(60) {
        let mut stepwise = RandomScene::new(seed);
        picture(&mut stepwise);
        for step in 1..=40 {
            stepwise.edit();
            let mut fresh = RandomScene::new(seed);
            (0..step).for_each(|_| fresh.edit());
            fresh.scene.set_order(Order::Painter);
            let wrong = differing(&picture(&mut stepwise), &picture(&mut fresh));
            assert_eq!(wrong.first(), None, "seed {seed}, step {step}");
        }
    }
}
