//! Where the quads of a label lie, and which are left out.

use quadrille_typeset::{
    Label, TextError, Viewport,
    draw::{Color, Rect, Texture},
    mesh::Sprite,
    text::{Layout, Markup},
};

use crate::{Fixture, box_at, outlines, rects};

#[test]
fn glyphs_lie_where_the_descriptor_puts_them_at_any_scale_of_the_view() {
    let mut fixture = Fixture::new();
    let label = Label::new(fixture.font, "ab\na");
    assert_eq!(fixture.typesetter.measure(&label).unwrap().size(), [20.0, 24.0]);
    let color = Color::hex(0x123456);
    for viewport in [Viewport::default(), Viewport::default().with_scale(2.0)] {
        let (quads, culled) = fixture.mesh(0, &label, color, viewport);
        assert_eq!(rects(&quads), [box_at(0.0), box_at(10.0), Rect::new(1.0, 14.0, 4.0, 6.0)]);
        assert!(quads.iter().all(|(_, quad)| quad.vertices[0].color == color));
        assert!(culled.holds_for(Rect::EVERYTHING));
    }
}

#[test]
fn only_the_revealed_graphemes_are_drawn_but_all_are_measured() {
    let mut fixture = Fixture::new();
    let mut label = Label::new(fixture.font, "aba");
    label.set_revealed(2);
    assert_eq!(label.revealed(), Some(2));
    assert_eq!(fixture.rects(&label), [box_at(0.0), box_at(10.0)]);
    assert_eq!(fixture.width(&label), 30.0);
    label.set_revealed(None);
    assert_eq!((label.revealed(), fixture.rects(&label).len()), (None, 3));
}

#[test]
fn lines_far_out_of_view_are_left_out_until_the_view_nears_them() {
    let mut fixture = Fixture::new();
    let label = Label::new(fixture.font, "a\n".repeat(100));
    let visible = Rect::new(0.0, 600.0, 100.0, 24.0);
    let viewport = Viewport::default().with_scale(1.0).with_visible(visible);
    let (quads, culled) = fixture.mesh(0, &label, Color::WHITE, viewport);
    let drawn = rects(&quads);
    assert!(drawn.len() <= 4, "{drawn:?}");
    for line in 0..100 {
        let ink = Rect::new(1.0, 12.0 * line as f32 + 2.0, 4.0, 6.0);
        let is_left_out = !ink.overlaps(visible) && culled.bounds().contains_rect(ink);
        assert!(drawn.contains(&ink) || is_left_out, "line {line}");
    }
    assert!(culled.holds_for(visible) && !culled.holds_for(Rect::new(0.0, 700.0, 100.0, 24.0)));
}

#[test]
fn outlines_that_will_be_faded_are_merged_into_one_quad() {
    let mut fixture = Fixture::new();
    let label = Label::new(fixture.font, "ab").with_outline(4.0, Color::BLACK);
    let each = [box_at(0.0).inflated(4.0), box_at(10.0).inflated(4.0)];
    let mut outline_rects =
        |viewport| rects(&outlines(&fixture.mesh(0, &label, Color::WHITE, viewport).0));
    assert_eq!(outline_rects(Viewport::default()), each);
    assert_eq!(
        outline_rects(Viewport::default().with_translucency(true)),
        [each[0].union(each[1])]
    );
}

#[test]
fn an_inline_sprite_takes_room_in_the_line_while_it_has_its_name() {
    let mut fixture = Fixture::new();
    let coin =
        Sprite::new(fixture.textures.add(Texture::solid(Color::WHITE)), [0.0, 0.0, 1.0, 1.0]);
    fixture.typesetter.set_inline_sprite("coin", coin, [7.0, 10.0]);
    let label = Label::new(fixture.font, Markup::Ubb.parse("a[img]coin[/img]b"));
    // The baseline is at 9, and four fifths of an image are above it.
    assert_eq!(fixture.rects(&label), [box_at(0.0), box_at(17.0), Rect::new(10.0, 1.0, 7.0, 10.0)]);

    assert!(fixture.typesetter.remove_inline_sprite("coin"));
    assert!(!fixture.typesetter.remove_inline_sprite("coin"));
    assert_eq!(fixture.rects(&label), [box_at(0.0), box_at(10.0)]);
}

#[test]
fn a_text_past_the_limit_is_cut_with_one_warning() {
    let mut fixture = Fixture::new();
    // Zero-width spaces, which have no glyphs to draw.
    let text = "a".to_owned() + &"\u{200b}".repeat(Layout::MAX_CHARACTERS) + "b";
    assert_eq!(fixture.rects(&Label::new(fixture.font, text)), [box_at(0.0)]);
    assert_eq!(fixture.typesetter.take_warning(), Some(TextError::TooManyGlyphs));
    assert_eq!(fixture.typesetter.take_warning(), None);
}
