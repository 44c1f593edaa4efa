//! What must hold of any scene. `QUADRILLE_SEEDS=1000` tries more of them.

use std::ops::Range;

use quadrille::{Color, Picture, Rect, scene::Order};
use quadrille_tests::{Canvas, RandomScene, Result, Suite, Tolerance};

pub fn register(suite: &mut Suite) {
    suite.twins(batched_equals_painters_order);
    suite.twins(stepwise_equals_fresh);
    suite.twins(many_edits_between_builds_equal_fresh);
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

/// Pixels must be equal, but within `rounded`, where they may differ by rounding.
fn first_difference(
    [one, other]: &[Picture; 2],
    rounded: &[Rect],
) -> Option<([u32; 2], Color, Color)> {
    let [width, height] = one.size();
    let places = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let mut pairs = places.map(|[x, y]| ([x, y], one.pixel(x, y), other.pixel(x, y)));
    pairs.find(|&(at, one, other)| {
        let is_rounded = || rounded.iter().any(|area| area.contains(at.map(|at| at as f32 + 0.5)));
        one != other && !(Tolerance::ROUNDING.allows(one, other) && is_rounded())
    })
}

/// The pixels of the quads that read the glyph cache. Where a glyph lies in that depends on what was
/// drawn before it, and a sampler's weights round differently from place to place.
fn cached_glyphs(random: &RandomScene) -> Vec<Rect> {
    let (list, mut areas) = (random.scene.draw_list(), Vec::new());
    for draw in list.draws() {
        let texture = draw.material.texture.and_then(|id| random.scene.texture(id));
        for quad in
            list.quads(draw).filter(|_| texture.is_some_and(|it| it.name() == "glyph cache"))
        {
            let to_ui = list.inherited(draw, &quad).transform;
            let corners = quad.vertices.map(|corner| to_ui * corner.position.extend(1.0));
            let pixels = corners.map(|corner| corner.truncate() / corner.z * random.view.scale());
            let is_in_front = corners.iter().all(|corner| corner.z > 0.0);
            areas.push(if is_in_front {
                Rect::around(pixels).inflated(0.01)
            } else {
                Rect::EVERYTHING
            });
        }
    }
    areas
}

fn batched_equals_painters_order(canvas: &mut Canvas) -> Result {
    let mut draws_saved = 0;
    for seed in seeds(canvas, 300) {
        let [mut batched, mut painter] = [(); 2].map(|()| RandomScene::new(seed));
        painter.scene.set_order(Order::Painter);
        let pictures = [picture(canvas, &mut batched)?, picture(canvas, &mut painter)?];
        assert_eq!(first_difference(&pictures, &[]), None, "seed {seed}");
        let [batched, painter] =
            [batched, painter].map(|random| random.scene.draw_list().draws().len());
        assert!(batched <= painter, "seed {seed}");
        draws_saved += painter - batched;
    }
    assert!(draws_saved > 0, "nothing was reordered");
    Ok(())
}

fn stepwise_equals_fresh(canvas: &mut Canvas) -> Result {
    seeds(canvas, 64).try_for_each(|seed| compare_with_fresh(canvas, seed, 40, 1))
}

fn many_edits_between_builds_equal_fresh(canvas: &mut Canvas) -> Result {
    seeds(canvas, 64).try_for_each(|seed| compare_with_fresh(canvas, seed, 8, 15))
}

fn compare_with_fresh(canvas: &mut Canvas, seed: u64, steps: u32, edits_per_step: u32) -> Result {
    let mut stepwise = RandomScene::new(seed);
    picture(canvas, &mut stepwise)?;
    for step in 1..=steps {
        (0..edits_per_step).for_each(|_| stepwise.edit());
        let mut fresh = RandomScene::new(seed);
        (0..step * edits_per_step).for_each(|_| fresh.edit());
        fresh.scene.set_order(Order::Painter);
        let pictures = [picture(canvas, &mut stepwise)?, picture(canvas, &mut fresh)?];
        let difference = first_difference(&pictures, &cached_glyphs(&fresh));
        assert_eq!(difference, None, "seed {seed}, step {step}");
        assert!(draws(&mut stepwise) <= draws(&mut fresh), "seed {seed}, step {step}");
        let is_faulty = |random: &mut RandomScene| random.scene.build(random.view).is_err();
        assert!(is_faulty(&mut fresh) || !is_faulty(&mut stepwise), "seed {seed}, step {step}");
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
