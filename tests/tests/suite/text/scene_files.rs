//! The fields of scene files, against the calls that they stand for.

use std::path::Path;

use quadrille::{
    Color, Label, Loader, Node, Scene,
    assets::SceneFile,
    draw::{Channel, Picture, Sampling},
    font::Syntax,
    scene::{BitmapFont, PageContent},
    text::{
        Align, Direction, LayoutOptions, Markup, OutlineFace, Overflow, VerticalAlign, WordBreak,
    },
};
use quadrille_tests::{Canvas, Gpu, Result, Suite, Tolerance, assert_same, save_png, typeface};

use super::{draw, fonts, ink, sized};

const RED: Color = Color::hex(0xff0000);

pub fn register(suite: &mut Suite) {
    suite.plain(each_field_of_a_text_node_does_what_its_call_does);
    suite.plain(each_field_of_a_font_does_what_its_call_does);
    suite.plain(the_fields_of_shaping_reach_the_label);
    suite.plain(a_wrong_font_entry_is_named);
    suite.vulkan(the_manual_s_scenes_draw_as_on_the_cpu);
}

fn texel(x: i32, y: i32) -> [u8; 4] {
    [fonts::distance(x, y), fonts::glyph(x, y), fonts::glyph(y, x), fonts::silhouette(x, y)]
}

/// A scene with one text node in the font `f`.
fn load(font: &str, node: &str) -> Result<SceneFile> {
    let folder = tempfile::tempdir()?;
    let write = |name, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes);
    write("h.fnt", &fonts::descriptor("", 15).to_bytes(Syntax::Text)?)?;
    write("latin.ttf", &std::fs::read(typeface("dejavu-sans.ttf"))?)?;
    write("variable.ttf", &std::fs::read(typeface("boxes-variable.ttf"))?)?;
    write("pair.ttc", &std::fs::read(typeface("pair.ttc"))?)?;
    let page = fonts::page(texel);
    let page = Picture::from_fn(page.size(), |x, y| page.texel(0, x as i32, y as i32));
    save_png(&page, folder.path().join("page.png"))?;
    let scene = format!(
        r#"{{"size": [96, 64], "textures": {{"atlas": "page.png"}}, "glyph_cache_budget": 65536,
        "fonts": {{"f": {font}, "later": {{"file": "pair.ttc", "face": 1}}}},
        "inline_images": {{"icon": {{"texture": "atlas", "region": [3, 5, 20, 20], "size": [9, 9]}}}},
        "nodes": [{{"type": "text", "font": "f", "position": [10, 10], {node}}}]}}"#
    );
    write("scene.json", scene.as_bytes())?;
    Ok(Loader::new().scene(folder.path().join("scene.json"))?)
}

#[track_caller]
fn assert_draws(mut file: SceneFile, scene: &mut Scene, label: Label) -> Result {
    // As in the file, so that glyphs lie at the same texels and are filtered alike.
    scene.set_glyph_cache_budget(65536);
    let expected = draw(&mut Canvas::Cpu, scene, Node::text(label))?;
    assert!(ink(&expected) > 10.0);
    let actual = Canvas::Cpu.draw(file.build(file.view())?, Color::TRANSPARENT)?;
    assert_same(&actual, &expected, Tolerance::EXACT);
    assert!(file.scene().glyph_cache_statistics().bytes <= 65536);
    Ok(())
}

fn each_field_of_a_text_node_does_what_its_call_does() -> Result {
    const TEXT: &str = "[b]AV[ff0000] To go";
    let mut scene = Scene::new();
    let font = Loader::new().font(&mut scene, typeface("dejavu-sans.ttf"))?;
    let (label, plain) = (|| Label::new(font, TEXT), LayoutOptions::default());
    let boxed = plain.with_width(80.0).with_height(50.0);
    let layouts = [
        (r#""font_size": 11, "kerning": false"#, plain.with_size(11.0).with_kerning(false)),
        (r#""letter_spacing": 2, "bold": true"#, plain.with_letter_spacing(2.0).with_bold(true)),
        (r#""width": 80, "line_spacing": 3"#, plain.with_width(80.0).with_line_spacing(3.0)),
        (r#""width": 80, "align": "right""#, plain.with_width(80.0).with_align(Align::Right)),
        (
            r#""height": 50, "vertical_align": "bottom""#,
            plain.with_height(50.0).with_vertical_align(VerticalAlign::Bottom),
        ),
        (
            r#""width": 80, "height": 50, "wrap": false, "overflow": "shrink""#,
            boxed.with_wrap(false).with_overflow(Overflow::Shrink),
        ),
    ];
    let effects = [
        (r#""markup": "ubb""#, Label::new(font, Markup::Ubb.parse(TEXT))),
        (r#""markup": "ngui""#, Label::new(font, Markup::Ngui.parse(TEXT))),
        (r#""italic": true, "underline": true"#, label().with_italic(true).with_underline(true)),
        (
            r##""strike": true, "outline": {"width": 2, "color": "#ff0000"}"##,
            label().with_strike(true).with_outline(2.0, RED),
        ),
        (
            r##""corner_colors": ["#ffffff", "#ff0000", "#000000", "#ffffff"]"##,
            label().with_corner_colors([Color::WHITE, RED, Color::BLACK, Color::WHITE]),
        ),
    ];
    for (fields, label) in layouts
        .map(|(fields, layout)| (fields, label().with_layout(layout)))
        .into_iter()
        .chain(effects)
    {
        assert_draws(
            load(r#""latin.ttf""#, &format!(r#""text": "{TEXT}", {fields}"#))?,
            &mut scene,
            label,
        )?;
    }
    Ok(())
}

fn each_field_of_a_font_does_what_its_call_does() -> Result {
    let font = || fonts::font("", 15, texel);
    let mut scene = Scene::new();
    let atlas = scene.add_texture(fonts::page(texel));
    scene.set_inline_image("icon", atlas, [3.0, 5.0, 20.0, 20.0], [9.0; 2]);
    let chinese = OutlineFace::new(std::fs::read(typeface("pair.ttc"))?, 1)?;
    let chinese = scene.add_outline_font(chinese);
    let cases = [
        (r#""filter": "nearest""#, font().with_sampling(Sampling::Nearest)),
        (
            r#""content": "coverage", "channel": "blue""#,
            font().with_content(PageContent::Coverage).with_channel(Channel::Blue),
        ),
        (
            r#""content": "sdf", "channel": "red", "distance_range": 2"#,
            font().with_content(PageContent::Distance { range: 2.0 }).with_channel(Channel::Red),
        ),
        (r#""offsets_from_baseline": true"#, font().with_offsets_from_baseline()),
        (
            r#""pages": [{"texture": "atlas", "region": [4, 4, 16, 16]}]"#,
            BitmapFont::in_atlas(
                fonts::descriptor("", 15),
                [(atlas, [4.0, 4.0, 16.0, 16.0].into())],
            ),
        ),
    ];
    for (fields, font) in cases {
        let font = scene.add_font(font)?;
        scene.set_fallbacks(font, &[chinese])?;
        let file = load(
            &format!(r#"{{"file": "h.fnt", "fallbacks": ["later"], {fields}}}"#),
            r#""text": "H中[sp=icon]", "markup": "ngui", "font_size": 30"#,
        )?;
        assert_draws(
            file,
            &mut scene,
            sized(Label::new(font, Markup::Ngui.parse("H中[sp=icon]")), 30.0),
        )?;
    }
    Ok(())
}

fn the_fields_of_shaping_reach_the_label() -> Result {
    let file = load(
        r#"{"file": "variable.ttf", "weight": 800, "axes": {"wdth": 50}}"#,
        r#""name": "it", "text": "I1I", "font_size": 40, "direction": "right_to_left", "align": "end",
        "word_break": "keep_all", "language": "sr", "features": ["tnum", "-liga"],
        "fit_fallbacks": true, "revealed": 2"#,
    )?;
    let options = LayoutOptions::default()
        .with_size(40.0)
        .with_direction(Direction::RightToLeft)
        .with_align(Align::End)
        .with_word_break(WordBreak::KeepAll)
        .with_language("sr".parse()?)
        .with_features("tnum -liga".parse()?)
        .with_fit_fallbacks(true);
    assert_eq!(file.scene().label(file.node("it").unwrap())?.layout(), &options);

    let face = OutlineFace::new(std::fs::read(typeface("boxes-variable.ttf"))?, 0)?;
    let mut scene = Scene::new();
    let font = scene.add_outline_font(face.with_weight(800.0)?.with_axis("wdth", 50.0)?);
    assert_draws(file, &mut scene, Label::new(font, "I1I").with_layout(options).with_revealed(2))
}

fn a_wrong_font_entry_is_named() -> Result {
    let cases = [
        (r#"{"file": "h.fnt", "fallbacks": ["latter"]}"#, "the nearest known name is `later`"),
        (r#"{"file": "h.fnt", "chanel": "red"}"#, "the nearest known name is `channel`"),
        (r#"{"file": "h.fnt", "distance_range": 4}"#, "`distance_range` needs a `content`"),
        (r#"{"file": "h.fnt", "pages": []}"#, "the font came with 0 pictures"),
        (
            r#"{"file": "h.fnt", "pages": [{"texture": "atlas", "region": [9, 0, 32, 32]}]}"#,
            "not inside `atlas`",
        ),
        (r#"{"file": "latin.ttf", "content": "sdf"}"#, "`content` is for bitmap fonts"),
        (r#"{"file": "h.fnt", "weight": 700}"#, "are for variable fonts"),
        (r#"{"file": "variable.ttf", "axes": {"slnt": 9}}"#, "slnt"),
        (r#"{"face": 1}"#, "missing field `file`"),
    ];
    for (font, cause) in cases {
        let error = load(font, r#""text": "H""#).unwrap_err().to_string();
        assert!(error.contains("scene.json: line 2") && error.contains(cause), "{error}");
    }
    Ok(())
}

fn the_manual_s_scenes_draw_as_on_the_cpu(gpu: &Gpu) -> Result {
    let mut canvas = gpu.canvas()?;
    let scenes = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/scenes");
    for name in ["font-effects.json", "font-layout.json"] {
        let mut file = Loader::new().scene(scenes.join(name))?;
        let (background, list) = (file.background(), file.build(file.view())?);
        assert_same(
            &canvas.draw(list, background)?,
            &Canvas::Cpu.draw(list, background)?,
            Tolerance::EDGES,
        );
    }
    Ok(())
}
