//! Glyphs that are rasterised at run time, and the cache that holds them.

use quadrille::{Color, Label, Loader, Node, NodeId, Scene, View, draw::ColorMask};
use quadrille_tests::{
    Canvas, Gpu, HeapUsage, Result, Suite, Tolerance, assert_same, large_cjk_typeface,
};

use super::{SIZE, ink, scene_with, sized};

pub fn register(suite: &mut Suite) {
    suite.twins(glyphs_are_rasterised_at_the_view_s_scale);
    suite.vulkan(only_new_glyphs_are_uploaded);
    suite.twins(twenty_thousand_hanzi_pass_through_a_small_cache);
    suite.twins(labels_that_scrolled_away_give_up_their_room);
    suite.twins(the_cache_grows_under_the_glyphs_that_it_holds);
    suite.twins(a_label_is_rasterised_only_when_its_ink_may_be_near_view);
    suite.twins(what_is_seen_takes_the_room_of_what_is_not);
    suite.plain(changing_outlined_labels_allocate_and_rasterise_nothing);
}

fn glyphs_are_rasterised_at_the_view_s_scale(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("noto-sans-cjk.otf")?;
    let label = |scale: f32| {
        sized(Label::new(font, "AV中国"), 12.0 * scale).with_outline(scale, Color::BLACK)
    };
    let text = scene.add(NodeId::ROOT, Node::text(label(1.0)))?;
    let view = View::new(SIZE[0], SIZE[1]);
    for scale in [1.0, 2.0, 1.5] {
        scene.set_label(text, label(1.0))?;
        let scaled = canvas.draw(scene.build(view.with_scale(scale))?, Color::TRANSPARENT)?;
        scene.set_label(text, label(scale))?;
        assert!(ink(&scaled) > 100.0);
        assert_same(
            &scaled,
            &canvas.draw(scene.build(view)?, Color::TRANSPARENT)?,
            Tolerance::ROUNDING,
        );
    }
    Ok(())
}

fn only_new_glyphs_are_uploaded(gpu: &Gpu) -> Result {
    let (mut canvas, (mut scene, font)) = (gpu.canvas()?, scene_with("noto-sans-cjk.otf")?);
    let text = scene.add(NodeId::ROOT, Node::text(sized(Label::new(font, ""), 20.0)))?;
    let mut show = |characters| -> Result<_> {
        scene.set_text(text, characters)?;
        canvas.render(&mut scene, SIZE, Color::BLACK)?;
        Ok((scene.glyph_cache_statistics().rasterized, canvas.statistics().unwrap().bytes_uploaded))
    };
    assert_eq!(show("中国中")?.0, 2);
    let (known, one_new) = (show("国中国")?, show("国中龙")?);
    assert_eq!((known.0, one_new.0), (2, 3));
    // A glyph of 20 pixels with its border, at four bytes to a texel.
    assert!(known.1 < 1024 && one_new.1 - known.1 <= 23 * 23 * 4, "{known:?} {one_new:?}");
    Ok(())
}

fn the_cache_grows_under_the_glyphs_that_it_holds(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("dejavu-sans.ttf")?;
    scene.set_glyph_cache_budget(1 << 30);
    scene.add(NodeId::ROOT, Node::text(sized(Label::new(font, "AV"), 20.0)))?;
    let before = canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?;
    assert_eq!(scene.glyph_cache_statistics().bytes, 4 << 20);

    // More than a page of glyphs, all in view but writing no pixel.
    for letter in "ABCDEGHKMNOQRSUVXZ".chars() {
        let large = Node::text(sized(Label::new(font, letter.to_string()), 900.0));
        scene.add(
            NodeId::ROOT,
            large
                .with_position([-300.0, -500.0])
                .with_color(Color::BLACK)
                .with_color_mask(ColorMask::NONE),
        )?;
    }
    let late = Node::text(sized(Label::new(font, "W"), 900.0)).with_position([-9.0, -200.0]);
    let late = scene.add(NodeId::ROOT, late)?;
    assert!(ink(&canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?) > ink(&before) + 1000.0);
    assert!((8 << 20..=16 << 20).contains(&scene.glyph_cache_statistics().bytes));
    scene.remove(late)?;
    assert_same(&canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?, &before, Tolerance::EXACT);
    Ok(())
}

fn a_label_is_rasterised_only_when_its_ink_may_be_near_view(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("dejavu-sans.ttf")?;
    let row =
        |row: u16| sized(Label::new(font, format!("{row}")), 20.0).with_outline(2.0, Color::BLACK);
    let list = scene.add(NodeId::ROOT, Node::group())?;
    for index in 0..1000 {
        scene.add(list, Node::text(row(index)).with_position([0.0, 100.0 * f32::from(index)]))?;
    }
    scene.build(View::new(SIZE[0], SIZE[1]))?;
    // Only row 0 can reach the view. It has a digit and an outline.
    assert_eq!(scene.glyph_cache_statistics().rasterized, 2);
    scene.set_position(list, [0.0, -70_000.0])?;
    let scrolled = canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?;
    scene.remove(list)?;

    // The same ink, from labels whose origins lie far away.
    let mut alone = |label: Label, position: [f32; 2]| -> Result<_> {
        let id = scene.add(NodeId::ROOT, Node::text(label).with_position(position))?;
        let picture = canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?;
        Ok(scene.remove(id).map(|()| picture)?)
    };
    assert_same(&scrolled, &alone(row(700), [0.0; 2])?, Tolerance::EXACT);
    let shadow = alone(row(700).with_shadow([-5000.0, 0.0], Color::BLACK), [5000.0, 0.0])?;
    assert!((ink(&shadow) - ink(&scrolled)).abs() < 0.02 * ink(&scrolled) && ink(&shadow) > 300.0);
    let mut boxed = row(700);
    (boxed.layout_mut().height, boxed.layout_mut().anchor) = (Some(5000.0), [0.0, 1.0]);
    assert_same(&scrolled, &alone(boxed, [0.0, 5000.0])?, Tolerance::ROUNDING);
    Ok(())
}

fn twenty_thousand_hanzi_pass_through_a_small_cache(canvas: &mut Canvas) -> Result {
    const BUDGET: usize = 64 << 10;
    let hanzi: Vec<char> = ('\u{4e00}'..).take(20_000).collect();
    let start = || -> Result<_> {
        let mut scene = Scene::new();
        let font = Loader::new().font(&mut scene, large_cjk_typeface()?)?;
        let label = |text| Node::text(sized(Label::new(font, text), 12.0));
        scene.add(NodeId::ROOT, label("龙龚龛龟"))?;
        let ticker = scene.add(NodeId::ROOT, label("").with_position([0.0, 20.0]))?;
        Ok((scene, ticker))
    };
    let ((mut small, ticker), (mut roomy, roomy_ticker)) = (start()?, start()?);
    small.set_glyph_cache_budget(BUDGET);
    for (frame, line) in hanzi.chunks(100).map(String::from_iter).enumerate() {
        small.set_text(ticker, &line)?;
        small.build(View::new(1200, 40))?;
        if frame % 20 == 19 {
            roomy.set_text(roomy_ticker, &line)?;
            let [actual, expected] = [&mut small, &mut roomy]
                .map(|scene| canvas.render(scene, [1200, 40], Color::BLACK));
            assert_same(&actual?, &expected?, Tolerance::EXACT);
        }
    }
    // The four that stayed on screen were rasterised once.
    let stats = small.glyph_cache_statistics();
    assert_eq!((stats.rasterized, stats.bytes), (20_004, BUDGET));
    assert!(stats.evicted > 19_000 && roomy.glyph_cache_statistics().evicted == 0, "{stats:?}");
    Ok(())
}

fn labels_that_scrolled_away_give_up_their_room(canvas: &mut Canvas) -> Result {
    let list = |budget| -> Result<_> {
        let (mut scene, font) = scene_with("dejavu-sans.ttf")?;
        scene.set_glyph_cache_budget(budget);
        let rows = scene.add(NodeId::ROOT, Node::group())?;
        for row in 0..200 {
            let label = sized(Label::new(font, "row"), 10.0 + row as f32 / 20.0)
                .with_outline(2.0, Color::BLACK);
            scene.add(rows, Node::text(label).with_position([4.0, row as f32 * 32.0]))?;
        }
        Ok((scene, rows))
    };
    let mut lists = [list(64 << 10)?, list(1 << 20)?];
    for step in (0..100).chain((0..100).rev()) {
        for (scene, rows) in &mut lists {
            scene.set_position(*rows, [0.0, step as f32 * -61.0])?;
            scene.build(View::new(SIZE[0], SIZE[1]))?;
        }
        if step % 7 == 0 {
            let [small, roomy] =
                lists.each_ref().map(|list| canvas.draw(list.0.draw_list(), Color::WHITE));
            assert_same(&small?, &roomy?, Tolerance::EXACT);
        }
    }
    assert!(lists[0].0.glyph_cache_statistics().evicted > 200);
    Ok(())
}

/// A hidden label keeps its mesh, but not the room of its glyphs.
fn what_is_seen_takes_the_room_of_what_is_not(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("noto-sans-cjk.otf")?;
    scene.set_glyph_cache_budget(16 << 10);
    // Each of these glyphs takes one of the 16 channels of the cache's four cells.
    let tab = |text| Node::text(sized(Label::new(font, text), 26.0)).with_visible(false);
    let tabs = [
        scene.add(NodeId::ROOT, tab("勇者欢迎来到龙之谷你准备"))?,
        scene.add(NodeId::ROOT, tab("好了吗按任意键继续金币生"))?,
    ];
    let mut pictures = Vec::new();
    for shown in [0, 1, 0, 1] {
        scene.set_visible(tabs[shown], true)?;
        scene.set_visible(tabs[1 - shown], false)?;
        pictures.push(canvas.render(&mut scene, [320, 40], Color::TRANSPARENT)?);
        assert_eq!((scene.draw_list().quad_count(), scene.take_text_warning()), (12, None));
    }
    assert!(scene.glyph_cache_statistics().evicted >= 24);
    (0..2).for_each(|tab| assert_same(&pictures[tab + 2], &pictures[tab], Tolerance::ROUNDING));
    Ok(())
}

fn changing_outlined_labels_allocate_and_rasterise_nothing() -> Result {
    let (mut scene, outline_font) = scene_with("dejavu-sans.ttf")?;
    let bitmap = concat!(env!("CARGO_MANIFEST_DIR"), "/../crates/quadrille-cli/assets/sans.fnt");
    let fonts = [outline_font, Loader::new().font(&mut scene, bitmap)?];
    let mut add = |index: usize| {
        let label =
            sized(Label::new(fonts[index % 2], "88888"), 24.0).with_outline(2.0, Color::BLACK);
        scene.add(NodeId::ROOT, Node::text(label).with_position([0.0, 30.0 * index as f32]))
    };
    let labels = (0..20).map(&mut add).collect::<Result<Vec<_>, _>>()?;
    let numbers = Vec::from_iter((0..8000).map(|step| (10_000 + step * 7919 % 90_000).to_string()));
    let mut play = |numbers: &[String]| -> Result<_> {
        for frame in numbers.chunks(labels.len()) {
            labels.iter().zip(frame).try_for_each(|(&label, text)| scene.set_text(label, text))?;
            assert_eq!(scene.build(View::new(200, 640))?.quad_count(), 200);
        }
        Ok((HeapUsage::of_this_thread().allocations, scene.glyph_cache_statistics().rasterized))
    };
    assert_eq!(play(&numbers[..4000])?, play(&numbers[4000..])?);
    Ok(())
}
