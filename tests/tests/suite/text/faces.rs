//! Colour fonts, variable fonts and symbol fonts. `tests/fonts/make.py` draws them out of boxes.

use quadrille::{
    Color, FontId, Label, LayoutOptions, Loader, Markup, Node, NodeId, Picture, Scene, StyledText,
    draw::ColorSpace,
    glam::{Vec2, vec2},
    text::{Features, OutlineFace, Style},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_color, assert_same, typeface};

use super::{ORIGIN, SIZE, draw, ink, pixels, scene_with, sized};

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);
const GREEN: Color = Color::hex(0x00ff00);
const EM: f32 = 40.0;

pub fn register(suite: &mut Suite) {
    suite.twins(colour_glyphs_are_their_formulas_in_text_of_any_colour);
    suite.twins(emoji_share_a_draw_with_their_text_and_take_its_effects);
    suite.twins(a_variable_font_is_regular_until_it_is_told);
    suite.twins(overlapping_contours_leave_no_step);
    suite.twins(a_symbol_font_has_its_characters_at_their_low_codes);
    suite.twins(a_span_looks_like_a_label_in_the_font_that_it_names);
    suite.plain(a_span_s_features_go_over_the_label_s);
}

/// The colour at a point of the em, from its bottom left corner.
type Formula = fn(Vec2) -> Color;

fn colour_glyphs_are_their_formulas_in_text_of_any_colour(canvas: &mut Canvas) -> Result {
    let halves: Formula = |at| if at.y > 0.5 { RED } else { BLUE };
    let glyphs: [(&str, &str, Formula); 6] = [
        ("boxes-sbix.ttf", "A", halves),
        ("boxes-colr.ttf", "A", halves),
        ("boxes-colr.ttf", "B", |at| RED.lerp(BLUE, at.y)),
        ("boxes-colr.ttf", "C", |at| RED.lerp(BLUE, at.length().min(1.0))),
        ("boxes-colr.ttf", "D", |at| RED.lerp(BLUE, at.to_angle().to_degrees() / 90.0)),
        ("boxes-colr.ttf", "E", |at| if at.y > 0.5 { Color::hex(0xffff00) } else { GREEN }),
    ];
    for (file, text, formula) in glyphs {
        let (mut scene, font) = scene_with(file)?;
        let expected = Picture::from_fn(SIZE, |x, y| {
            let at = (vec2(x as f32, y as f32) + 0.5 - Vec2::from(ORIGIN)) / EM;
            let is_inside = at.min_element() > 0.0 && at.max_element() < 1.0;
            if is_inside { formula(at.with_y(1.0 - at.y)).faded(0.5) } else { Color::TRANSPARENT }
        });
        for space in [ColorSpace::Gamma, ColorSpace::Linear] {
            scene.set_color_space(space);
            let node = Node::text(sized(Label::new(font, text), EM)).with_color(GREEN.faded(0.5));
            assert_same(&draw(canvas, &mut scene, node)?, &expected, Tolerance::ROUNDING);
        }
    }
    Ok(())
}

fn emoji_share_a_draw_with_their_text_and_take_its_effects(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("dejavu-sans.ttf")?;
    let emoji = Loader::new().font(&mut scene, typeface("noto-color-emoji.ttf"))?;
    scene.set_fallbacks(font, &[emoji])?;
    // One page of four cells, which the two kinds have to share.
    scene.set_glyph_cache_budget(64 << 10);
    let label = sized(Label::new(font, "1🔥"), 32.0);
    let bare = draw(canvas, &mut scene, Node::text(label.clone()).with_color(BLUE))?;
    let count = |picture: &Picture, is_it: fn(Color) -> bool| {
        pixels(picture).filter(|&(.., color)| color.a > 200 && is_it(color)).count()
    };
    assert!(
        count(&bare, |color| color == BLUE) > 50
            && count(&bare, |color| color.r > 200 && color.b < 100) > 300
    );
    assert_eq!(scene.draw_list().draws().len(), 1);

    let outlined =
        draw(canvas, &mut scene, Node::text(label.with_outline(2.0, GREEN)).with_color(BLUE))?;
    assert_eq!(scene.draw_list().draws().len(), 1);
    for (x, y, color) in pixels(&bare).filter(|(.., color)| color.a == 255) {
        assert_color(&outlined, [x, y], color, Tolerance::ROUNDING);
        assert_eq!(outlined.pixel(x + 2, y).a, 255);
    }
    Ok(())
}

fn variable() -> Result<OutlineFace> {
    Ok(OutlineFace::new(std::fs::read(typeface("boxes-variable.ttf"))?, 0)?)
}

fn row_ink(picture: &Picture, y: u32) -> f32 {
    (0..SIZE[0]).map(|x| f32::from(picture.pixel(x, y).a) / 255.0).sum()
}

/// A stem is a quarter of the weight wide, in thousandths of the em.
fn a_variable_font_is_regular_until_it_is_told(canvas: &mut Canvas) -> Result {
    let weighted =
        |weight: f32| Ok::<_, anyhow::Error>((variable()?.with_weight(weight)?, weight.min(900.0)));
    for (face, weight) in
        [(variable()?, 400.0), weighted(100.0)?, weighted(700.0)?, weighted(5000.0)?]
    {
        let mut scene = Scene::new();
        let label = sized(Label::new(scene.add_outline_font(face), "I"), EM);
        let stem = row_ink(&draw(canvas, &mut scene, Node::text(label))?, 40);
        assert!((stem - weight / 4000.0 * EM).abs() < 0.05, "{stem} at {weight}");
    }
    let error = variable()?.with_axis("slnt", 5.0).unwrap_err();
    assert_eq!(error.to_string(), "the face has no axis `slnt`: it has `wght`, `wdth`");
    Ok(())
}

/// The stem and the foot of `L` both begin half way through a pixel.
fn overlapping_contours_leave_no_step(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("boxes-variable.ttf")?;
    let picture = draw(canvas, &mut scene, Node::text(sized(Label::new(font, "L"), 20.0)))?;
    for y in 17..30 {
        assert_color(&picture, [12, y], Color::WHITE.faded(0.5), Tolerance::ROUNDING);
    }
    Ok(())
}

fn a_symbol_font_has_its_characters_at_their_low_codes(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("boxes-symbol.ttf")?;
    for text in ["A", "\u{f041}"] {
        assert_eq!(
            ink(&draw(canvas, &mut scene, Node::text(sized(Label::new(font, text), EM)))?),
            EM * EM
        );
    }
    Ok(())
}

fn a_span_looks_like_a_label_in_the_font_that_it_names(canvas: &mut Canvas) -> Result {
    let (mut scene, font) = scene_with("dejavu-sans.ttf")?;
    let mut add = |name| Loader::new().font(&mut scene, typeface(name));
    let (arabic, latin) = (add("noto-sans-arabic.ttf")?, add("noto-sans.ttf")?);
    scene.set_fallbacks(arabic, &[latin])?;
    let node = |font: FontId, source: &str| {
        Node::text(sized(Label::new(font, Markup::Ubb.parse(source)), 20.0))
    };

    // The letters come from the named font's own fallback, before the label's font.
    let source = "[font=title]Wag لعبة[/font]";
    let live = scene.add(NodeId::ROOT, node(font, source).with_position(ORIGIN))?;
    let unnamed = canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?;
    scene.set_font_name("title", arabic)?;
    let named = canvas.render(&mut scene, SIZE, Color::TRANSPARENT)?;
    scene.remove(live)?;
    for (picture, font) in [(unnamed, font), (named, arabic)] {
        assert!(ink(&picture) > 50.0);
        assert_same(
            &picture,
            &draw(canvas, &mut scene, node(font, "Wag لعبة"))?,
            Tolerance::ROUNDING,
        );
    }
    Ok(())
}

/// `1` is 300 wide, and 600 as a tabular digit.
fn a_span_s_features_go_over_the_label_s() -> Result {
    let (scene, font) = scene_with("boxes-variable.ttf")?;
    let mut text = StyledText::from("1");
    text.push("1", &Style::default().with_features("-tnum".parse()?));
    text.push("1", &Style::default().with_features("liga".parse()?));
    let options = LayoutOptions::default().with_size(10.0).with_features(Features::TABULAR_DIGITS);
    let layout = scene.measure(&Label::new(font, text).with_layout(options))?;
    assert_eq!(
        Vec::from_iter(layout.glyphs().iter().map(|placed| placed.advance.round())),
        [6.0, 3.0, 6.0]
    );
    Ok(())
}
