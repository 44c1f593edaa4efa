//! Labels that should look alike, though they are made in different ways.

use quadrille::{
    Color, Image, Label, Loader, Node, NodeId, Rect, Scene, Texture, View,
    draw::TexelFormat,
    font::Syntax,
    scene::{BitmapFont, TextError},
    text::{LayoutOptions, Markup, OutlineFace, PackOptions, PackedFont, Rasterizer},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_color, assert_same, typeface};

use super::{ORIGIN, SIZE, draw, fonts, ink, sized};

const RED: Color = Color::hex(0xff0000);
const TEXT: &str = "AVA To\nfly, é!";

pub fn register(suite: &mut Suite) {
    suite.plain(the_short_way_gives_the_quads_of_the_general_one);
    suite.twins(packing_and_repacking_change_no_pixel);
    suite.twins(the_bmfont_crate_s_positions_draw_the_same);
    suite.twins(a_fallback_stands_on_the_same_baseline);
    suite.twins(spans_look_like_labels_in_their_style);
    suite.twins(an_inline_image_takes_only_the_text_s_alpha);
    suite.plain(a_font_in_an_atlas_shares_a_draw_with_its_sprites);
    suite.plain(huge_text_is_enlarged_from_one_picture);
    suite.twins(the_outline_of_an_enlarged_glyph_keeps_its_width);
}

/// ASCII and a few more at 16 pixels, on many small pages.
fn bake(channel_pack: bool, outline: u8) -> Result<PackedFont> {
    let face = OutlineFace::new(std::fs::read(typeface("dejavu-sans.ttf"))?, 0)?;
    let mut options = PackOptions::default();
    (options.page_size, options.channel_pack, options.outline) = (40, channel_pack, outline);
    let characters = face.characters().collect();
    Ok(Rasterizer::new(face).bake(&characters, 16, &options, || ())?)
}

fn bitmap(packed: PackedFont) -> Result<BitmapFont> {
    let size = packed.descriptor.common.page_size.map(|side| side as u32);
    let pages = packed.pages.into_iter().map(|rgba| Texture::new(size, TexelFormat::Color, rgba));
    Ok(BitmapFont::new(packed.descriptor.into(), pages.collect::<std::result::Result<_, _>>()?))
}

fn the_short_way_gives_the_quads_of_the_general_one() -> Result {
    let mut baked = bake(true, 0)?;
    for id in [0x301, 0xad, 0x9] {
        let mut copy = baked.descriptor.glyphs[1];
        copy.id = id;
        baked.descriptor.glyphs.push(copy);
    }
    let mut scene = Scene::new();
    let font = scene.add_font(bitmap(baked)?)?;
    let node = scene.add(NodeId::ROOT, Node::text(Label::new(font, "")))?;
    let mut random = fastrand::Rng::with_seed(1);
    let alphabet: Vec<char> = "AVToe.y \n\nAVToe.y é\u{301}\u{ad}\t\r中".chars().collect();
    for _ in 0..500 {
        let choices = random.usize(1..=alphabet.len());
        let text: String =
            (0..random.usize(..12)).map(|_| alphabet[random.usize(..choices)]).collect();
        let plain = LayoutOptions::default().with_size([16.0, 9.5, 41.0][random.usize(..3)]);
        let mut quads = Vec::new();
        for layout in [plain, plain.with_width(1e6)] {
            scene.set_label(node, Label::new(font, &*text).with_layout(layout))?;
            let list = scene.build(View::new(1000, 1000))?;
            let all = list.draws().iter().flat_map(|draw| list.quads(draw));
            quads.push(format!("{:?}", all.collect::<Vec<_>>()));
        }
        assert_eq!(quads[0], quads[1], "{text:?}");
    }
    Ok(())
}

fn packing_and_repacking_change_no_pixel(canvas: &mut Canvas) -> Result {
    let mut picture = |font: PackedFont| -> Result<_> {
        let mut scene = Scene::new();
        let label = Label::new(scene.add_font(bitmap(font)?)?, TEXT).with_outline(0.0, RED);
        let picture = draw(canvas, &mut scene, Node::text(label))?;
        assert!(ink(&picture) > 100.0 && scene.draw_list().draws().len() == 1);
        Ok(picture)
    };
    let plain = picture(bake(false, 0)?)?;
    assert_same(&picture(bake(true, 0)?)?, &plain, Tolerance::EXACT);
    let repacked = bitmap(bake(false, 0)?)?.repack(|_| true, &PackOptions::default())?;
    assert_same(&picture(repacked)?, &plain, Tolerance::EXACT);
    // One channel gives the glyph and its outline seven bits each.
    assert_same(&picture(bake(true, 2)?)?, &picture(bake(false, 2)?)?, Tolerance::FILTERING);

    let refusal = bitmap(bake(true, 2)?)?.repack(|_| true, &PackOptions::default());
    assert!(matches!(refusal, Err(TextError::NotOneColor { what: "a baked outline", .. })));
    Ok(())
}

fn the_bmfont_crate_s_positions_draw_the_same(canvas: &mut Canvas) -> Result {
    let (font, mut scene) = (bitmap(bake(false, 0)?)?, Scene::new());
    let file = font.font().to_bytes(Syntax::Text)?;
    let theirs = bmfont::BMFont::new(&file[..], bmfont::OrdinateOrientation::TopToBottom)?;
    let pages: Vec<_> = font.pages().iter().map(|page| scene.add_texture(page.clone())).collect();
    let label = Label::new(scene.add_font(font)?, TEXT);
    let ours = draw(canvas, &mut scene, Node::text(label).with_color(RED))?;

    let group = scene.add_char_positions(NodeId::ROOT, theirs.parse(TEXT), &pages, RED)?;
    scene.set_position(group, ORIGIN)?;
    assert!(ink(&ours) > 100.0);
    assert_same(&canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?, &ours, Tolerance::ROUNDING);
    Ok(())
}

fn a_fallback_stands_on_the_same_baseline(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let latin = scene.add_font(bitmap(bake(true, 0)?)?)?;
    let chinese = Loader::new().font(&mut scene, typeface("noto-sans-cjk.otf"))?;
    let mixed = Label::new(latin, "o中");
    let without = draw(canvas, &mut scene, Node::text(mixed.clone()))?;
    let substitute = draw(canvas, &mut scene, Node::text(Label::new(latin, "o?")))?;
    assert_same(&without, &substitute, Tolerance::EXACT);

    scene.set_fallbacks(latin, &[chinese])?;
    let together = draw(canvas, &mut scene, Node::text(mixed))?;
    // At 16 pixels, `o` is 10 wide, and the ascents are 15 and 18.56.
    for (font, text, place) in [(latin, "o", [10.0, 10.0]), (chinese, "中", [20.0, 6.0])] {
        scene.add(NodeId::ROOT, Node::text(Label::new(font, text)).with_position(place))?;
    }
    assert_same(
        &together,
        &canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?,
        Tolerance::ROUNDING,
    );
    Ok(())
}

fn spans_look_like_labels_in_their_style(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let font = scene.add_font(bitmap(bake(true, 0)?)?)?;
    let styled =
        sized(Label::new(font, "AVy"), 32.0).with_bold(true).with_italic(true).with_underline(true);
    let expected = draw(canvas, &mut scene, Node::text(styled).with_color(RED))?;
    assert!(ink(&expected) > 100.0);
    for text in [
        Markup::Ubb.parse("[size=32][color=#ff0000][b][i][u]AVy"),
        Markup::Ngui.parse("[y=2][ff0000][b][i][u]AVy"),
    ] {
        let picture = draw(canvas, &mut scene, Node::text(Label::new(font, text)))?;
        assert_same(&picture, &expected, Tolerance::EXACT);
    }
    Ok(())
}

fn an_inline_image_takes_only_the_text_s_alpha(canvas: &mut Canvas) -> Result {
    let (mut scene, gold) = (Scene::new(), Color::hex(0xffc000));
    let font = scene.add_font(fonts::font("", 15, |x, y| [fonts::glyph(x, y); 4]))?;
    let coin = scene.add_texture(Texture::solid(gold));
    scene.set_inline_image("coin", coin, [0.0, 0.0, 1.0, 1.0], [10.0, 10.0]);
    let label = Label::new(font, Markup::Ngui.parse("H[sp=coin][t][sp=coin]"));
    let picture = draw(canvas, &mut scene, Node::text(label).with_color(RED.faded(0.5)))?;
    // After an advance of 13, with 8 of their 10 pixels above the baseline at 16.
    assert_color(&picture, [10 + 22, 10 + 8], gold.faded(0.5), Tolerance::ROUNDING);
    assert_color(&picture, [10 + 32, 10 + 17], RED.faded(0.5), Tolerance::ROUNDING);
    assert_color(&picture, [10 + 32, 10 + 18], Color::TRANSPARENT, Tolerance::EXACT);
    Ok(())
}

fn a_font_in_an_atlas_shares_a_draw_with_its_sprites() -> Result {
    let mut scene = Scene::new();
    let atlas = scene.add_texture(fonts::page(|x, y| [255, 255, 255, fonts::glyph(x, y)]));
    let region = Rect::from_size([fonts::PAGE as f32; 2]);
    let font =
        scene.add_font(BitmapFont::in_atlas(fonts::descriptor("", 15), [(atlas, region)]))?;
    for node in
        [Node::image(Image::new(atlas)), Node::text(Label::new(font, "HH")), Node::image(atlas)]
    {
        scene.add(NodeId::ROOT, node)?;
    }
    let list = scene.build(View::new(64, 64))?;
    assert_eq!((list.draws().len(), list.quad_count()), (1, 4));
    Ok(())
}

fn huge_text_is_enlarged_from_one_picture() -> Result {
    let mut scene = Scene::new();
    let font = scene.add_font(bitmap(bake(true, 0)?)?)?;
    let (huge, view) = (sized(Label::new(font, "H"), 1e5), View::new(64, 64));
    let node = Node::text(huge.clone().with_bold(true)).with_position([-15_000.0, -50_000.0]);
    let node = scene.add(NodeId::ROOT, node)?;
    assert!(scene.build(view)?.quad_count() > 0);
    assert_eq!(scene.glyph_cache_statistics().rasterized, 1);
    scene.set_label(node, huge.with_outline(1.0, RED))?;
    assert!(scene.build(view)?.quad_count() > 1);
    assert_eq!(scene.glyph_cache_statistics().rasterized, 2);
    Ok(())
}

/// Enlarged three times, the thick stem's left side is half covered at x = 10 + 33.
fn the_outline_of_an_enlarged_glyph_keeps_its_width(canvas: &mut Canvas) -> Result {
    let mut scene = Scene::new();
    let font = scene.add_font(fonts::font("", 15, |x, y| [fonts::glyph(x, y); 4]))?;
    let label = sized(Label::new(font, "H"), 60.0).with_outline(3.0, RED);
    let picture = draw(canvas, &mut scene, Node::text(label))?;
    let outside: f32 = (34..43).map(|x| f32::from(picture.pixel(x, 28).a) / 255.0).sum();
    assert!((3.0..3.5).contains(&outside), "{outside}");
    Ok(())
}
