//! What a player may type, beside a counter that must not notice.

use fastrand::Rng;
use quadrille::{
    Align, Clip, Color, FontId, Label, LayoutOptions, Loader, Markup, Node, NodeId, Picture, Scene,
    View,
    scene::{BuildStatistics, TextError},
    text::{Direction, Overflow},
};
use quadrille_tests::{
    Canvas, Result, Suite, Tolerance, assert_same, large_cjk_typeface, typeface,
};

use super::{ink, sized};

const VIEW: View = View::new(400, 200);
/// The chat is to the right of the counter's corner.
const CORNER: [u32; 2] = [100, 40];
const BUDGET: usize = 1 << 20;

pub fn register(suite: &mut Suite) {
    suite.plain(no_message_fails_a_build_or_touches_a_neighbour);
    suite.twins(labels_that_fill_the_cache_get_coarser_and_then_finer_again);
    suite.plain(piled_up_glyphs_take_a_bounded_part_of_the_default_cache);
    suite.plain(text_never_takes_all_of_a_scene_s_records);
}

struct Game {
    scene: Scene,
    fonts: [FontId; 2],
    counter: NodeId,
    chat: NodeId,
}

impl Game {
    fn new(budget: Option<usize>) -> Result<Self> {
        let mut scene = Scene::new();
        budget.into_iter().for_each(|budget| scene.set_glyph_cache_budget(budget));
        let bitmap = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance/assets/packed.fnt");
        let others = ["sans-arabic", "sans-hebrew", "sans-devanagari", "sans-thai", "color-emoji"];
        let paths = [typeface("noto-sans.ttf"), bitmap.into(), large_cjk_typeface()?];
        let paths =
            paths.into_iter().chain(others.map(|name| typeface(&format!("noto-{name}.ttf"))));
        let fonts = paths
            .map(|path| Loader::new().font(&mut scene, path))
            .collect::<Result<Vec<_>, _>>()?;
        scene.set_fallbacks(fonts[0], &fonts[2..])?;
        scene.set_fallbacks(fonts[1], &fonts[2..])?;
        scene.set_font_name("pixel", fonts[1])?;

        let pane = Node::group()
            .with_position([100.0, 0.0])
            .with_clip(Clip::new([0.0, 0.0, 300.0, 200.0]));
        let chat = scene.add(NodeId::ROOT, pane)?;
        let counter = sized(Label::new(fonts[0], "0"), 24.0).with_outline(1.0, Color::BLACK);
        let counter = scene.add(NodeId::ROOT, Node::text(counter))?;
        Ok(Self { scene, fonts: [fonts[0], fonts[1]], counter, chat })
    }

    /// The counter's part of the latest build.
    fn corner(&self, canvas: &mut Canvas) -> Result<Picture> {
        let whole = canvas.draw(self.scene.draw_list(), Color::TRANSPARENT)?;
        Ok(Picture::from_fn(CORNER, |x, y| whole.pixel(x, y)))
    }
}

#[rustfmt::skip]
const PIECES: [&str; 44] = [
    "a", "W ", "ffi", "\n", "\r\n", "\t", "\0", "\u{1c}", "\u{ad}", "\u{200b}", "\u{200d}", "\u{fffc}",
    "\u{301}", "\u{489}", "\u{fe0f}", "\u{10ffff}", "\u{202e}", "\u{202b}", "\u{202c}", "\u{2067}",
    "\u{2068}", "\u{2069}", "(", "لا", "بُّ", "\u{fdfd}", "שׁ 1", "क्", "ि", "น้ำ", "🧑\u{200d}", "🇧", "🏿", "🔥",
    "[size=1024]", "[size=0.01]", "[/size]", "[y=16]", "[b][i][u]", "[sub]", "[font=pixel]",
    "[color=#01ffffff]", "[img]x[/img]", "[align=center]",
];
const NUMBERS: [f32; 9] = [f32::NAN, f32::INFINITY, -3e38, 3e38, 1e-30, -12.0, 0.0, 7.0, 900.0];

fn pick<T: Copy>(random: &mut Rng, from: &[T]) -> T {
    from[random.usize(..from.len())]
}

fn message(random: &mut Rng, fonts: &[FontId]) -> Node {
    let mut source = String::new();
    for _ in 0..random.usize(1..12) {
        let count = pick(random, &[1, 1, 1, 2, 30, 2000]);
        match random.u8(..8) {
            0 => source.extend((0..count).map(|_| random.char('\u{4e00}'..'\u{9fa0}'))),
            1 => source.extend(
                (0..count.min(30)).map(|_| format!("[size={}]\u{301}@", random.u16(1..1025))),
            ),
            _ => source += &[pick(random, &PIECES), pick(random, &PIECES)].concat().repeat(count),
        }
    }
    let mut options = LayoutOptions::default()
        .with_width(300.0)
        .with_align(pick(random, &[Align::Start, Align::Center, Align::End]))
        .with_direction(pick(random, &[Direction::Auto, Direction::RightToLeft]))
        .with_overflow(pick(
            random,
            &[Overflow::Visible, Overflow::Visible, Overflow::Ellipsis, Overflow::Shrink],
        ));
    let number = pick(random, &NUMBERS);
    match random.u8(..14) {
        0 => options.width = Some(number),
        1 => options.height = Some(number),
        2 => options.size = Some(number),
        3 => options.letter_spacing = number,
        4 => options.line_spacing = number,
        5 => options.anchor = [number; 2],
        _ => {}
    }
    let text = pick(random, &[Markup::Ubb, Markup::Ubb, Markup::Ngui]).parse(&source);
    let label = Label::new(pick(random, fonts), text).with_layout(options);
    let label = match random.u8(..5) {
        0 => label.with_outline(2.0, Color::BLACK),
        1 => label.with_outline(number, Color::BLACK).with_shadow([number, 2.0], Color::BLACK),
        _ => label,
    };
    Node::text(label)
        .with_alpha(pick(random, &[1.0, 1.0, 0.5]))
        .with_position([0.0, random.f32() * 100.0])
}

fn no_message_fails_a_build_or_touches_a_neighbour() -> Result {
    let seeds = std::env::var("QUADRILLE_SEEDS").map_or(100, |seeds| seeds.parse().unwrap());
    let (mut game, mut calm) = (Game::new(Some(BUDGET))?, Game::new(None)?);
    let (mut lines, mut drawn) = (std::collections::VecDeque::new(), 0);
    // The last of these leave the cache fragmented, by 90,000 tiny glyphs.
    for seed in (0..seeds).chain(325..340) {
        let (random, before) = (&mut Rng::with_seed(seed), game.scene.glyph_cache_statistics());
        lines.push_back(game.scene.add(game.chat, message(random, &game.fonts))?);
        if lines.len() > 4 {
            game.scene.remove(lines.pop_front().unwrap())?;
        }
        for game in [&mut game, &mut calm] {
            game.scene.set_text(game.counter, &(seed * 7919).to_string())?;
            game.scene.build(VIEW).map_err(|error| anyhow::anyhow!("seed {seed}: {error}"))?;
        }
        let (work, cache) = (game.scene.build_statistics(), game.scene.glyph_cache_statistics());
        let quads = game.scene.draw_list().quad_count();
        // Each of the five labels may be meshed in a round, and a share is halved in each.
        assert!(
            work.nodes_meshed <= 5 * 20 && cache.bytes <= BUDGET,
            "seed {seed}: {work:?} {cache:?}"
        );
        assert!(
            cache.rasterized - before.rasterized <= 20_000 && quads <= 200_000,
            "seed {seed}: {cache:?}, {quads}"
        );
        assert_same(
            &game.corner(&mut Canvas::Cpu)?,
            &calm.corner(&mut Canvas::Cpu)?,
            Tolerance::ROUNDING,
        );

        game.scene.build(VIEW)?;
        assert_eq!(game.scene.build_statistics(), BuildStatistics::default(), "seed {seed}");
        drawn += u64::from(quads > calm.scene.draw_list().quad_count());
    }
    assert!(drawn > seeds / 2 && game.scene.take_text_warning().is_some());
    Ok(())
}

fn labels_that_fill_the_cache_get_coarser_and_then_finer_again(canvas: &mut Canvas) -> Result {
    let line = |game: &mut Game, row: u16| {
        let text = String::from_iter(('\u{4e00}'..).skip(5 * usize::from(row)).take(5));
        let node = Node::text(sized(Label::new(game.fonts[0], text), 60.0))
            .with_position([0.0, f32::from(row) * 12.0]);
        game.scene.add(game.chat, node)
    };
    let (mut tight, mut roomy) = (Game::new(Some(64 << 10))?, Game::new(None)?);
    let mut lines = Vec::new();
    for row in 0..10 {
        lines.push([line(&mut tight, row)?, line(&mut roomy, row)?]);
    }
    let mut pictures = |games: [&mut Game; 2]| {
        games.map(|game| canvas.render(&mut game.scene, VIEW.size(), Color::TRANSPARENT).unwrap())
    };
    let [coarse, fine] = pictures([&mut tight, &mut roomy]);
    let ratio = ink(&coarse) / ink(&fine);
    assert!((ratio - 1.0).abs() < 0.15 && coarse != fine, "{ratio}");
    assert_eq!(tight.scene.draw_list().quad_count(), roomy.scene.draw_list().quad_count());
    assert!(matches!(
        tight.scene.take_text_warning(),
        Some(TextError::CacheFull { budget: 65536, .. })
    ));
    assert_eq!([tight.scene.take_text_warning(), roomy.scene.take_text_warning()], [None, None]);
    assert_same(
        &tight.corner(&mut Canvas::Cpu)?,
        &roomy.corner(&mut Canvas::Cpu)?,
        Tolerance::ROUNDING,
    );

    for [one, other] in lines.drain(1..) {
        tight.scene.set_visible(one, false)?;
        roomy.scene.set_visible(other, false)?;
    }
    let [again, fine] = pictures([&mut tight, &mut roomy]);
    assert_same(&again, &fine, Tolerance::ROUNDING);
    Ok(())
}

/// All of 200 hanzi of the largest size lie on one another.
fn piled_up_glyphs_take_a_bounded_part_of_the_default_cache() -> Result {
    let mut game = Game::new(None)?;
    let options = LayoutOptions::default().with_size(1024.0).with_letter_spacing(-1024.0);
    let pile =
        Label::new(game.fonts[0], String::from_iter(('\u{4e00}'..).take(200))).with_layout(options);
    game.scene.add(game.chat, Node::text(pile).with_position([-300.0, -500.0]))?;
    assert!(game.scene.build(VIEW)?.quad_count() > 150);
    assert!(game.scene.glyph_cache_statistics().bytes <= 2 * Label::MAX_BAKED_PIXELS as usize);
    assert!(matches!(game.scene.take_text_warning(), Some(TextError::TooLarge { .. })));
    Ok(())
}

/// Each label would take 800,000 records, all in view.
fn text_never_takes_all_of_a_scene_s_records() -> Result {
    let mut game = Game::new(None)?;
    let options = LayoutOptions::default().with_size(0.6).with_width(300.0);
    let dust = Label::new(game.fonts[1], "A".repeat(100_000)).with_layout(options);
    for _ in 0..8 {
        game.scene.add(
            game.chat,
            Node::text(dust.clone().with_italic(true).with_shadow([1.0; 2], Color::BLACK)),
        )?;
    }
    game.scene.build(VIEW)?;
    assert!(game.scene.pieces().any(|(node, _)| node == game.counter));
    assert_eq!(game.scene.take_text_warning(), Some(TextError::TooManyGlyphs));
    Ok(())
}
