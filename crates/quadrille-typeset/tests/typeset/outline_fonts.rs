//! Glyphs that are rasterised at run time. Those of `boxes-colr.ttf` fill the em, over the baseline.

use quadrille_typeset::{
    FontId, Label, Viewport,
    draw::{Color, Rect},
    text::{LayoutOptions, Markup, OutlineFace},
};

use crate::{Drawn, Fixture, rects};

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

fn with_colour_font() -> (Fixture, FontId) {
    let mut fixture = Fixture::new();
    let file: &[u8] = include_bytes!("../../../../tests/fonts/boxes-colr.ttf");
    let font = fixture.typesetter.add_outline_font(OutlineFace::new(file, 0).unwrap());
    (fixture, font)
}

fn label(font: FontId, markup: &str) -> Label {
    Label::new(font, Markup::Ubb.parse(markup)).with_layout(LayoutOptions::default().with_size(8.0))
}

/// What the first and the last texel of a glyph show.
fn top_and_bottom(fixture: &Fixture, (texture, quad): Drawn) -> [Color; 2] {
    let texture = fixture.textures.get(texture.unwrap()).unwrap();
    [quad.vertices[0].uv + 0.5, quad.vertices[2].uv - 0.5].map(|at| {
        texture.texel(quad.page.into(), at.x as i32, at.y as i32) * quad.vertices[0].color
    })
}

#[test]
fn a_glyph_has_a_texel_for_each_pixel_at_the_scale_of_the_view() {
    let (mut fixture, font) = with_colour_font();
    for scale in [1.0, 4.0] {
        let viewport = Viewport::default().with_scale(scale);
        let (quads, _) = fixture.mesh(0, &label(font, "A"), Color::WHITE, viewport);
        assert_eq!(rects(&quads), [Rect::from_size([8.0, 8.0])]);
        let [top_left, _, bottom_right, _] = quads[0].1.vertices;
        assert_eq!((bottom_right.uv - top_left.uv).to_array(), [8.0 * scale; 2]);
    }
}

#[test]
fn foreground_layers_take_the_colour_of_their_span_and_its_alpha_once() {
    let (mut fixture, font) = with_colour_font();
    // `F` is blue, with its top half in the foreground.
    let label = label(font, "F[color=#ff0000]F");
    let (quads, _) = fixture.mesh(0, &label, GREEN.with_alpha(100), Viewport::default());
    for (index, top) in [GREEN, RED].into_iter().enumerate() {
        assert_eq!(
            top_and_bottom(&fixture, quads[index]),
            [top, BLUE].map(|color| color.with_alpha(100))
        );
    }
}

#[test]
fn foreground_layers_take_the_middle_of_a_gradient() {
    let (mut fixture, font) = with_colour_font();
    let label = label(font, "F").with_gradient(Color::rgb(200, 0, 0), Color::rgb(0, 100, 0));
    let (quads, _) = fixture.mesh(0, &label, Color::WHITE, Viewport::default());
    assert_eq!(top_and_bottom(&fixture, quads[0]), [Color::rgb(100, 50, 0), BLUE]);
}

#[test]
fn a_colour_glyph_is_rasterised_again_only_for_a_colour_that_it_shows() {
    for (text, pictures) in [("A", 1), ("F", 2)] {
        let (mut fixture, font) = with_colour_font();
        for color in [RED, GREEN, GREEN.with_alpha(9)] {
            fixture.mesh(0, &label(font, text), color, Viewport::default());
        }
        assert_eq!(fixture.typesetter.glyph_cache_statistics().rasterized, pictures, "{text}");
    }
}
