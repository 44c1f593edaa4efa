//! What text gets right without being told: its sharpness under a scale, its weight in linear
//! light, and its edges on a crowded page.

use quadrille::{
    Color, Label, Node, NodeId, Picture, Rect, Scene, Texture, View,
    draw::{ColorSpace, Sampling, TexelFormat},
    font::Font,
    scene::{BitmapFont, BuildStatistics, PageContent},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};

use super::{ORIGIN, SIZE, draw, ink, pixels, scene_with, sized};

pub fn register(suite: &mut Suite) {
    suite.twins(text_in_a_scaled_node_is_text_of_that_size);
    suite.twins(an_animated_scale_reuses_a_few_sizes_and_then_settles);
    suite.twins(a_shrunk_bitmap_font_keeps_every_stem);
    suite.twins(text_has_its_gamma_weight_in_linear_light);
    suite.twins(a_glyph_shows_nothing_of_its_neighbours);
}

fn text_in_a_scaled_node_is_text_of_that_size(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("dejavu-sans.ttf")?;
    for (size, scale) in [(12.0, 3.0), (16.0, 1.25), (64.0, 0.25), (96.0, 0.125)] {
        let label = |factor: f32| {
            sized(Label::new(font, "Hill 7"), size * factor)
                .with_outline(factor / scale, Color::BLACK)
        };
        let native = draw(canvas, &mut scene, Node::text(label(scale)))?;
        assert!(ink(&native) > 100.0);
        assert_same(
            &draw(canvas, &mut scene, Node::text(label(1.0)).with_scale([scale; 2]))?,
            &native,
            Tolerance::ROUNDING,
        );

        let group = scene.add(NodeId::ROOT, Node::group().with_position(ORIGIN))?;
        scene.add(group, Node::text(label(1.0)))?;
        canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?;
        scene.set_scale(group, [scale; 2])?;
        assert_same(
            &canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?,
            &native,
            Tolerance::ROUNDING,
        );
        scene.remove(group)?;
    }
    Ok(())
}

/// The game may animate in every build, or in only some.
fn an_animated_scale_reuses_a_few_sizes_and_then_settles(canvas: &mut Canvas) -> Result {
    let view = View::new(SIZE[0], SIZE[1]);
    for builds_per_step in [1, 3] {
        let (mut scene, font) = scene_with("noto-sans-cjk.otf")?;
        let node = Node::text(sized(Label::new(font, "龙"), 20.0));
        let label = scene.add(NodeId::ROOT, node.clone().with_position(ORIGIN))?;
        let mut scale = 1.0;
        for step in 0..300 {
            scale = (0.1 * step as f32).sin().exp2();
            scene.set_scale(label, [scale; 2])?;
            for _ in 0..builds_per_step {
                let list = scene.build(view)?;
                let [near, _, far, _] = list.quads(&list.draws()[0]).next().unwrap().vertices;
                let pixels_per_texel =
                    scale * (far.position.x - near.position.x) / (far.uv.x - near.uv.x);
                assert!((0.69..1.11).contains(&pixels_per_texel), "{pixels_per_texel}");
            }
        }
        // The five steps from a half to two, and the two scales before it counts as an animation.
        assert!(
            scene.glyph_cache_statistics().rasterized <= 7,
            "{:?}",
            scene.glyph_cache_statistics()
        );

        let settled = canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?;
        scene.build(view)?;
        assert_eq!(scene.build_statistics(), BuildStatistics::default());
        scene.remove(label)?;
        assert_same(
            &settled,
            &draw(canvas, &mut scene, node.with_scale([scale; 2]))?,
            Tolerance::ROUNDING,
        );
    }
    Ok(())
}

/// `.` is the middle third of a page that is 72 by 24, and solid glyphs are the other two.
fn crowded_font(chnl: u8) -> Font {
    let glyph =
        |(id, x)| format!("char id={id} x={x} width=24 height=24 xadvance=25 chnl={chnl}\n");
    let glyphs = String::from_iter([(65, 0), (46, 24), (66, 48)].map(glyph));
    Font::parse(format!("info size=24\ncommon lineHeight=24 base=24\n{glyphs}").as_bytes()).unwrap()
}

fn crowded_page(is_ink: impl Fn(u32, u32) -> bool) -> Result<Texture> {
    let level = |x: u32, y: u32| if !(24..48).contains(&x) || is_ink(x - 24, y) { 255 } else { 0 };
    let texels = (0..72 * 24).flat_map(|index| [255, 255, 255, level(index % 72, index / 72)]);
    Ok(Texture::new([72, 24], TexelFormat::Color, texels.collect())?)
}

/// A stem is one texel wide, and lies elsewhere within a pixel in each glyph.
fn a_shrunk_bitmap_font_keeps_every_stem(canvas: &mut Canvas) -> Result {
    for (sampling, size, scale) in [(Sampling::Linear, 24.0, 0.25), (Sampling::Mipmapped, 6.0, 1.0)]
    {
        let (mut scene, page) = (Scene::new(), crowded_page(|x, _| x == 12)?);
        let font = scene
            .add_font(BitmapFont::new(crowded_font(15), vec![page]).with_sampling(sampling))?;
        let node = Node::text(sized(Label::new(font, "........"), size)).with_scale([scale; 2]);
        let picture = draw(canvas, &mut scene, node)?;
        for glyph in 0..8 {
            let left = (ORIGIN[0] + 6.25 * glyph as f32) as u32;
            let stem: f32 =
                (left..left + 6).map(|x| f32::from(picture.pixel(x, 12).a) / 255.0).sum();
            assert!((stem - 0.25).abs() < 0.02, "{sampling:?}: stem {glyph} is {stem}");
        }
    }
    Ok(())
}

fn a_glyph_shows_nothing_of_its_neighbours(canvas: &mut Canvas) -> Result {
    let page = crowded_page(|x, y| (8..16).contains(&x) && (8..16).contains(&y))?;
    let mut scene = Scene::new();
    let atlas = scene.add_texture(page.clone());
    let own = |chnl| BitmapFont::new(crowded_font(chnl), vec![page.clone()]);
    let alone =
        Font::parse(b"info size=24\ncommon lineHeight=24 base=24\nchar id=46 width=24 height=24")?;
    let fonts = [
        own(15),
        own(8),
        own(15).with_content(PageContent::Color),
        own(15).with_content(PageContent::Encoded),
        BitmapFont::in_atlas(crowded_font(15), [(atlas, Rect::from_size([72.0, 24.0]))]),
        // Here the neighbours are sprites of the atlas.
        BitmapFont::in_atlas(alone, [(atlas, Rect::new(24.0, 0.0, 24.0, 24.0))]),
    ];
    for (kind, font) in fonts.into_iter().enumerate() {
        let label = sized(Label::new(scene.add_font(font)?, "."), 50.0);
        let labels = [
            label.clone(),
            label.clone().with_ngui_encoding(true),
            label.clone().with_italic(true),
            label.clone().with_bold(true),
            label.clone().with_shadow([1.0; 2], Color::BLACK),
            label.with_outline(1.0, Color::BLACK),
        ];
        for (effect, label) in labels.into_iter().enumerate() {
            let picture = draw(canvas, &mut scene, Node::text(label))?;
            let stray =
                pixels(&picture).find(|&(x, _, color)| color.a > 0 && !(22..56).contains(&x));
            assert!(
                ink(&picture) > 200.0 && stray.is_none(),
                "font {kind}, effect {effect}: {stray:?}"
            );
        }
    }
    Ok(())
}

fn text_has_its_gamma_weight_in_linear_light(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("dejavu-sans.ttf")?;
    let label = scene.add(
        NodeId::ROOT,
        Node::text(sized(Label::new(font, "silver heron\nlands 1,250"), 13.0)),
    )?;
    let pairs =
        [[0x000000, 0xffffff], [0xffffff, 0x000000], [0x282828, 0xf0e8d0], [0xffcc00, 0x101828]];
    for [text, ground] in pairs.map(|pair| pair.map(Color::hex)) {
        scene.set_color(label, text)?;
        let weight = |picture: Picture| {
            picture.pixels().iter().map(|color| f32::from(color.g.abs_diff(ground.g))).sum::<f32>()
        };
        let mut weights = Vec::new();
        for space in [ColorSpace::Gamma, ColorSpace::Linear] {
            scene.set_color_space(space);
            weights.push(weight(canvas.render(&mut scene, SIZE, ground)?));
        }
        assert!((weights[1] / weights[0] - 1.0).abs() < 0.1, "{text:?} on {ground:?}: {weights:?}");
    }
    Ok(())
}
