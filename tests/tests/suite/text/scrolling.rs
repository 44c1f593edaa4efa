//! Long text, of which only a part is seen.

use quadrille::{
    Clip, Color, FontId, Label, LayoutOptions, Loader, Node, NodeId, Scene, View,
    scene::BuildStatistics,
};
use quadrille_tests::{
    Canvas, HeapUsage, Result, Suite, Tolerance, assert_same, large_cjk_typeface,
};

use super::{SIZE, ink, scene_with, sized};

pub fn register(suite: &mut Suite) {
    suite.twins(a_long_label_that_scrolls_shows_what_a_whole_one_does);
    suite.plain(a_long_outlined_label_costs_only_what_is_seen);
    suite.plain(the_glyphs_of_a_scroll_are_made_a_few_at_a_time);
    suite.twins(a_label_that_types_itself_moves_nothing);
}

fn prose(bytes: usize) -> String {
    "Waves of jackdaws fly past the old quay, ".chars().cycle().take(bytes).collect()
}

fn wrapped(font: FontId, text: &str, width: f32) -> Label {
    Label::new(font, text).with_layout(LayoutOptions::default().with_size(14.0).with_width(width))
}

/// The whole one lies in a view that is large enough for it.
fn a_long_label_that_scrolls_shows_what_a_whole_one_does(canvas: &mut Canvas) -> Result {
    const WHOLE: [u32; 2] = [256, 512];
    for alpha in [1.0, 0.5] {
        let (mut scene, font) = scene_with("dejavu-sans.ttf")?;
        let label = wrapped(font, &prose(800), 240.0)
            .with_outline(2.0, Color::BLACK)
            .with_shadow([30.0, 25.0], Color::BLACK);
        let node = scene.add(
            NodeId::ROOT,
            Node::text(label.with_underline(true).with_italic(true)).with_alpha(alpha),
        )?;
        let whole = canvas.render(&mut scene, WHOLE, Color::TRANSPARENT)?;
        let all_quads = scene.draw_list().quad_count();
        let label = scene.label(node)?.clone();
        scene.remove(node)?;

        let node = scene.add(NodeId::ROOT, Node::text(label).with_alpha(alpha))?;
        for step in (0..40).chain((0..20).rev()) {
            let [left, top] = [step * 4, step * 9];
            scene.set_position(node, [left, top].map(|at| -(at as f32)))?;
            let part = canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?;
            let expected = quadrille::Picture::from_fn(SIZE, |x, y| whole.pixel(x + left, y + top));
            assert_same(&part, &expected, Tolerance::ROUNDING);
            assert!(ink(&part) > 500.0 && scene.draw_list().quad_count() < all_quads / 2);
        }
    }
    Ok(())
}

fn a_long_outlined_label_costs_only_what_is_seen() -> Result {
    let work = |bytes: usize| -> Result<_> {
        let ((mut scene, font), view) = (scene_with("dejavu-sans.ttf")?, View::new(400, 300));
        let node = Node::text(wrapped(font, &prose(bytes), 400.0).with_outline(2.0, Color::BLACK));
        let node = scene.add(NodeId::ROOT, node)?;
        let seen = (scene.build(view)?.quad_count(), scene.glyph_cache_statistics());
        scene.build(view)?;
        assert_eq!(scene.build_statistics(), BuildStatistics::default());

        // Once each picture is made, a scroll neither shapes nor allocates.
        let mut scroll = || -> Result<_> {
            for step in (0..200).chain((0..200).rev()) {
                scene.set_position(node, [0.0, -3.0 * step as f32])?;
                scene.build(view)?;
            }
            Ok(HeapUsage::of_this_thread().allocations)
        };
        assert_eq!(scroll()?, scroll()?);
        Ok(seen)
    };
    assert_eq!(work(10_000)?, work(300_000)?);
    Ok(())
}

/// Each line has 40 hanzi that no other has.
fn the_glyphs_of_a_scroll_are_made_a_few_at_a_time() -> Result {
    let hanzi = Vec::from_iter(('\u{4e00}'..).take(40 * 60));
    let lines = Vec::from_iter(hanzi.chunks(40).map(String::from_iter));
    for is_one_label in [false, true] {
        let (mut scene, view) = (Scene::new(), View::new(1280, 720));
        let font = Loader::new().font(&mut scene, large_cjk_typeface()?)?;
        let pane = scene
            .add(NodeId::ROOT, Node::group().with_clip(Clip::new([0.0, 0.0, 1000.0, 300.0])))?;
        let content = scene.add(pane, Node::group())?;
        let texts = if is_one_label { vec![lines.join("\n")] } else { lines.clone() };
        for (index, text) in texts.iter().enumerate() {
            let row =
                scene.add(content, Node::group().with_position([0.0, 28.0 * index as f32]))?;
            scene.add(row, Node::text(sized(Label::new(font, text), 24.0)))?;
        }
        scene.build(view)?;
        // Eleven lines are seen, and one more is within the margin.
        assert_eq!(scene.glyph_cache_statistics().rasterized, 12 * 40);

        let mut made = Vec::new();
        for step in 1..300 {
            let before = scene.glyph_cache_statistics().rasterized;
            scene.set_position(content, [0.0, -4.0 * step as f32])?;
            scene.build(view)?;
            made.push(scene.glyph_cache_statistics().rasterized - before);
        }
        // The line that is next when the scroll begins cannot be foreseen.
        assert!(made[8..].iter().all(|&count| count <= 12), "{made:?}");
        assert!(made.iter().sum::<u64>() > 40 * 40);
    }
    Ok(())
}

fn a_label_that_types_itself_moves_nothing(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("noto-sans.ttf")?;
    let options = LayoutOptions::default().with_width(90.0).with_align(quadrille::Align::Center);
    let label = Label::new(font, "a fin e\u{301}clair wraps").with_layout(options);
    let node = scene.add(NodeId::ROOT, Node::text(label.clone()))?;
    let quads = |scene: &mut Scene| -> Result<Vec<_>> {
        let list = scene.build(View::new(SIZE[0], SIZE[1]))?;
        Ok(list
            .draws()
            .iter()
            .flat_map(|draw| list.quads(draw))
            .map(|quad| quad.vertices)
            .collect())
    };
    let (all, whole) = (quads(&mut scene)?, canvas.render(&mut scene, SIZE, Color::BLACK)?);
    let mut counts = Vec::new();
    for graphemes in 0..=scene.measure(&label)?.grapheme_starts().count() {
        scene.set_revealed(node, graphemes)?;
        let shown = quads(&mut scene)?;
        assert_eq!(shown, all[..shown.len()]);
        counts.push(shown.len());
    }
    // `fi` is one glyph, which comes with its second letter.
    assert_eq!(counts[..7], [0, 1, 1, 1, 2, 3, 3]);
    assert_same(&canvas.render(&mut scene, SIZE, Color::BLACK)?, &whole, Tolerance::EXACT);
    Ok(())
}
