//! Every effect on every kind of font, each against the same text without it.

use quadrille::{
    Color, FontId, Label, Loader, Markup, Node, Rect, Scene, Texture,
    draw::{Picture, TexelFormat},
    glam::Vec2,
    scene::{BitmapFont, PageContent},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same, typeface};

use super::{ORIGIN, SIZE, draw, fonts::*, ink, pixels, sized};

const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);

type AddFont = fn(&mut Scene) -> Result<FontId>;
type Check = fn(&mut Subject<'_>) -> Result;

const KINDS: [(&str, AddFont); 9] = [
    ("plain", |scene| Ok(scene.add_font(font("", 15, white))?)),
    ("packed", |scene| Ok(scene.add_font(font("packed=1", 2, packed))?)),
    ("colour", |scene| Ok(scene.add_font(font("", 15, white).with_content(PageContent::Color))?)),
    ("encoded", |scene| {
        let declared = "packed=1 alphaChnl=2\ninfo outline=1";
        Ok(scene.add_font(font(declared, 1, |x, y| [0, 0, encoded(x, y), 0]))?)
    }),
    ("sdf", |scene| {
        let font = font("", 15, |x, y| [255, 255, 255, distance(x, y)]);
        Ok(scene.add_font(font.with_content(PageContent::Distance { range: RANGE }))?)
    }),
    ("msdf", |scene| Ok(scene.add_font(font("distanceRange=8", 15, multi_distance))?)),
    ("in_atlas", |scene| in_atlas(scene, 15, white)),
    ("packed_in_atlas", |scene| in_atlas(scene, 2, packed)),
    ("truetype", |scene| Ok(Loader::new().font(scene, typeface("dejavu-sans.ttf"))?)),
];

const CHECKS: [(&str, Check); 8] = [
    ("an_outline_is_closed_and_even", an_outline_is_closed_and_even),
    ("an_outline_fades_evenly", an_outline_fades_evenly),
    (
        "an_outline_and_a_shadow_take_their_span_s_alpha",
        an_outline_and_a_shadow_take_their_span_s_alpha,
    ),
    ("a_shadow_lies_under_all_glyphs", a_shadow_lies_under_all_glyphs),
    ("gradients_follow_the_line_or_the_glyph", gradients_follow_the_line_or_the_glyph),
    ("bold_adds_a_pixel_to_each_stroke", bold_adds_a_pixel_to_each_stroke),
    ("italics_lean_about_the_baseline", italics_lean_about_the_baseline),
    ("rules_span_the_text", rules_span_the_text),
];

pub fn register(suite: &mut Suite) {
    for (name, check) in CHECKS {
        suite.twins_named(&format!("text::effects::{name}"), move |canvas| {
            KINDS.into_iter().try_for_each(|(kind, add)| {
                let mut scene = Scene::new();
                let font = add(&mut scene)?;
                check(&mut Subject { kind, canvas, scene, font })
            })
        });
    }
}

fn white(x: i32, y: i32) -> [u8; 4] {
    [255, 255, 255, glyph(x, y)]
}

fn packed(x: i32, y: i32) -> [u8; 4] {
    [255, glyph(x, y), glyph(y, x), 0]
}

/// The page is the lower half of an atlas whose upper half is opaque.
fn in_atlas(scene: &mut Scene, chnl: u8, texel: fn(i32, i32) -> [u8; 4]) -> Result<FontId> {
    let page = page(texel);
    let texels = [&vec![255; page.texels().len()], page.texels()].concat();
    let atlas = scene.add_texture(Texture::new([PAGE, 2 * PAGE], TexelFormat::Color, texels)?);
    let region = Rect::new(0.0, PAGE as f32, PAGE as f32, PAGE as f32);
    Ok(scene.add_font(BitmapFont::in_atlas(descriptor("", chnl), [(atlas, region)]))?)
}

struct Subject<'a> {
    kind: &'static str,
    canvas: &'a mut Canvas,
    scene: Scene,
    font: FontId,
}

impl Subject<'_> {
    /// White text, with any baked outline made transparent.
    fn label(&self, text: &str) -> Label {
        sized(Label::new(self.font, text), CELL as f32).with_outline(0.0, Color::TRANSPARENT)
    }

    fn draw(&mut self, label: Label) -> Result<Picture> {
        draw(self.canvas, &mut self.scene, Node::text(label))
    }

    /// The top, the baseline and the bottom of the line, in the picture.
    fn line(&self) -> Result<[f32; 3]> {
        let line = self.scene.measure(&self.label("H"))?.lines()[0].clone();
        Ok([line.top, line.baseline.round(), line.height].map(|y| y + ORIGIN[1]))
    }

    #[track_caller]
    fn assert_same(&self, actual: &Picture, expected: impl FnMut(u32, u32) -> Color) {
        let expected = Picture::from_fn(SIZE, expected);
        assert!(ink(&expected) > 10.0, "{} draws nothing", self.kind);
        if !pixels(actual)
            .all(|(x, y, color)| Tolerance::FILTERING.allows(color, expected.pixel(x, y)))
        {
            eprintln!("in the {} font:", self.kind);
            assert_same(actual, &expected, Tolerance::FILTERING);
        }
    }
}

/// Each glyph is grown by a disc, and the three are blended over each other.
fn an_outline_is_closed_and_even(subject: &mut Subject<'_>) -> Result {
    let bare = subject.draw(subject.label("HHH"))?;
    let mut glyphs = Vec::new();
    for only in ["H[00]HH", "[00]H[ff]H[00]H", "[00]HH[ff]H"] {
        let mut label = subject.label("");
        *label.text_mut() = Markup::Ngui.parse(only);
        glyphs
            .push(Vec::from_iter(pixels(&subject.draw(label)?).filter(|(.., color)| color.a > 0)));
    }
    for width in [1.0, 2.0, 3.0, 4.0] {
        let outlined = subject.draw(subject.label("HHH").with_outline(width, RED))?;
        subject.assert_same(&outlined, |x, y| {
            // The edge of a pixel that is partly covered lies that much further in.
            let reach = |&(from_x, from_y, color): &(u32, u32, Color)| {
                let distance = (from_x as f32 - x as f32).hypot(from_y as f32 - y as f32);
                f32::from(color.a) / 255.0 + width - distance
            };
            let uncovered =
                |inked: &Vec<_>| 1.0 - inked.iter().map(reach).fold(0.0, f32::max).min(1.0);
            let silhouette = 1.0 - glyphs.iter().map(uncovered).product::<f32>();
            RED.lerp(Color::WHITE, f32::from(bare.pixel(x, y).a) / 255.0).faded(silhouette)
        });
    }
    Ok(())
}

/// The spans are too far apart to touch.
fn an_outline_and_a_shadow_take_their_span_s_alpha(subject: &mut Subject<'_>) -> Result {
    let mut label = subject.label("").with_outline(2.0, RED).with_shadow([0.0, 26.0], BLUE);
    let mut draw = |source: &str| {
        *label.text_mut() = Markup::Ngui.parse(source);
        subject.draw(label.clone())
    };
    let (first, both, faded) = (draw("H")?, draw("H\tHH")?, draw("H\t[80]HH[00]H")?);
    subject.assert_same(&faded, |x, y| match first.pixel(x, y) {
        Color { a: 0, .. } => both.pixel(x, y).faded(128.0 / 255.0),
        opaque => opaque,
    });
    Ok(())
}

/// The outlines of neighbouring glyphs overlap here.
fn an_outline_fades_evenly(subject: &mut Subject<'_>) -> Result {
    for (width, is_ruled) in [(1.0, false), (4.0, false), (3.0, true)] {
        let label = subject.label("HHH").with_outline(width, RED).with_underline(is_ruled);
        let (opaque, node) = (subject.draw(label.clone())?, Node::text(label));
        for faded in [node.clone().with_alpha(0.5), node.with_color(Color::WHITE.faded(0.5))] {
            let faded = draw(subject.canvas, &mut subject.scene, faded)?;
            subject.assert_same(&faded, |x, y| opaque.pixel(x, y).faded(0.5));
        }
    }
    Ok(())
}

/// The offset puts each glyph's shadow on the glyph before it.
fn a_shadow_lies_under_all_glyphs(subject: &mut Subject<'_>) -> Result {
    let label =
        subject.label("HHH").with_outline(if subject.kind == "encoded" { 1.0 } else { 0.0 }, RED);
    for label in [label.clone(), label.with_outline(2.0, RED)] {
        let bare = subject.draw(label.clone())?;
        let shadowed = subject.draw(label.with_shadow([-6.0, 3.0], BLUE))?;
        subject.assert_same(&shadowed, |x, y| {
            let [text, under] =
                [bare.pixel(x, y), bare.pixel(x + 6, y.saturating_sub(3))].map(Color::to_vec4);
            let shown = under.w * (1.0 - text.w);
            let sum = text.with_w(1.0) * text.w + BLUE.to_vec4() * shown;
            Color::from_vec4((sum / sum.w.max(1e-6)).with_w(sum.w))
        });
    }
    Ok(())
}

fn gradients_follow_the_line_or_the_glyph(subject: &mut Subject<'_>) -> Result {
    let (bare, [top, _, bottom]) = (subject.draw(subject.label("H"))?, subject.line()?);
    let vertical = subject.draw(subject.label("H").with_gradient(RED, BLUE))?;
    subject.assert_same(&vertical, |x, y| {
        RED.lerp(BLUE, (y as f32 + 0.5 - top) / (bottom - top)) * bare.pixel(x, y)
    });

    // Red grows to the right and blue downward.
    let corners = [Color::BLACK, RED, Color::hex(0xff00ff), BLUE];
    let cornered = subject.draw(subject.label("H").with_corner_colors(corners))?;
    let inked = pixels(&bare)
        .filter(|(.., color)| color.a > 0)
        .map(|(x, y, _)| Vec2::new(x as f32, y as f32));
    let quad = match subject.kind {
        "truetype" => Rect::around(inked.flat_map(|corner| [corner, corner + 1.0])),
        _ => Rect::from_size([CELL as f32; 2]).translated(ORIGIN.into()),
    };
    subject.assert_same(&cornered, |x, y| {
        let along = (Vec2::new(x as f32, y as f32) + 0.5 - quad.min) / quad.size();
        Color::from_vec4([along.x, 0.0, along.y, 1.0].into()) * bare.pixel(x, y)
    });
    Ok(())
}

fn bold_adds_a_pixel_to_each_stroke(subject: &mut Subject<'_>) -> Result {
    let bare = subject.draw(subject.label("H"))?;
    let bold = subject.draw(subject.label("H").with_bold(true))?;
    // Painted glyphs are drawn twice, so their soft edges add up.
    let is_painted = subject.kind == "colour";
    subject.assert_same(&bold, |x, y| {
        let [own, left] = [x, x.saturating_sub(1)].map(|x| f32::from(bare.pixel(x, y).a) / 255.0);
        Color::WHITE.faded(if is_painted { own + left - own * left } else { own.max(left) })
    });
    Ok(())
}

fn italics_lean_about_the_baseline(subject: &mut Subject<'_>) -> Result {
    let (bare, [_, baseline, _]) = (subject.draw(subject.label("H"))?, subject.line()?);
    let italic = subject.draw(subject.label("H").with_italic(true))?;
    let middle = |picture: &Picture, y: u32| {
        let row = || (0..SIZE[0]).map(|x| (x as f32, f32::from(picture.pixel(x, y).a)));
        let weight: f32 = row().map(|(_, alpha)| alpha).sum();
        (weight > 500.0).then(|| row().map(|(x, alpha)| x * alpha).sum::<f32>() / weight)
    };
    let shifts: Vec<_> =
        (0..SIZE[1]).filter_map(|y| Some((y, middle(&italic, y)? - middle(&bare, y)?))).collect();
    assert!(shifts.len() >= 8, "{}", subject.kind);
    for (y, shift) in shifts {
        let expected = 0.2 * (baseline - (y as f32 + 0.5));
        // A channel that also holds an outline is not linear between texels.
        assert!((shift - expected).abs() < 0.5, "{}: row {y} moves {shift}", subject.kind);
    }
    Ok(())
}

fn rules_span_the_text(subject: &mut Subject<'_>) -> Result {
    let (label, [_, baseline, _]) = (subject.label("HHH"), subject.line()?);
    let (bare, width) = (subject.draw(label.clone())?, subject.scene.measure(&label)?.size()[0]);
    let ruled = subject.draw(label.with_underline(true).with_strike(true))?;
    subject.assert_same(&ruled, |x, y| {
        let is_within = (0.0..width).contains(&(x as f32 + 0.5 - ORIGIN[0]));
        let is_rule = is_within && [2.0, -6.0].contains(&(y as f32 - baseline));
        if is_rule { Color::WHITE } else { bare.pixel(x, y) }
    });
    Ok(())
}
