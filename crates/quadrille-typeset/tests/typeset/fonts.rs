//! Adding, naming and removing fonts.

use quadrille_typeset::{
    BitmapFont, Label, PageContent, TextError, Typesetter, Viewport, draw::Color, mesh::Mesh,
    text::Markup,
};

use crate::{Fixture, boxes};

#[test]
fn the_content_of_pages_is_found_unless_it_is_declared() {
    let mut fixture = Fixture::new();
    let field = PageContent::Distance { range: 3.0 };
    let declared = fixture.add(boxes("a", 10).with_content(field));
    assert_eq!(fixture.typesetter.font_content(fixture.font), Some(PageContent::Coverage));
    assert_eq!(fixture.typesetter.font_content(declared), Some(field));
}

#[test]
fn a_fallback_supplies_only_what_the_font_lacks_and_only_while_it_exists() {
    let mut fixture = Fixture::new();
    let wide = fixture.add(boxes("ac", 100));
    fixture.typesetter.set_fallbacks(fixture.font, &[wide]).unwrap();
    let label = Label::new(fixture.font, "ac");
    assert_eq!(fixture.width(&label), 110.0);
    fixture.typesetter.remove_font(wide, &mut fixture.textures);
    assert_eq!(fixture.width(&label), 10.0);

    assert_eq!(
        fixture.typesetter.set_fallbacks(fixture.font, &[wide]),
        Err(TextError::UnknownFont)
    );
    let too_many = [fixture.font; Typesetter::MAX_FALLBACKS + 1];
    assert_eq!(
        fixture.typesetter.set_fallbacks(fixture.font, &too_many),
        Err(TextError::TooManyFallbacks)
    );
}

#[test]
fn a_span_finds_a_font_by_its_name() {
    let mut fixture = Fixture::new();
    let wide = fixture.add(boxes("a", 100));
    let label = Label::new(fixture.font, Markup::Ubb.parse("a[font=wide]a"));
    assert_eq!(fixture.width(&label), 20.0);
    fixture.typesetter.set_font_name("wide", wide).unwrap();
    assert_eq!(fixture.width(&label), 110.0);
}

#[test]
fn a_removed_font_takes_its_texture_along_and_fails_its_labels() {
    let mut fixture = Fixture::new();
    let label = Label::new(fixture.font, "a");
    let (quads, _) = fixture.mesh(0, &label, Color::WHITE, Viewport::default());
    let page = quads[0].0.unwrap();
    let Fixture { mut typesetter, mut textures, .. } = fixture;
    typesetter.remove_font(label.font(), &mut textures);
    assert!(textures.get(page).is_none());

    let mut mesh = Mesh::default();
    let meshed =
        typesetter.mesh(0, &label, Color::WHITE, &Viewport::default(), &mut mesh, &mut textures);
    assert_eq!(meshed, Err(TextError::UnknownFont));
    assert_eq!(typesetter.measure(&label).err(), Some(TextError::UnknownFont));
}

#[test]
fn every_page_counts_as_the_widest_and_the_highest() {
    assert_eq!(BitmapFont::check_page_sizes([[4096; 2]; 8]), Ok(()));
    for sizes in [&[[4096; 2]; 9][..], &[[16384, 1], [1, 16384]]] {
        let checked = BitmapFont::check_page_sizes(sizes.iter().copied());
        assert!(matches!(checked, Err(TextError::PagesTooLarge { .. })));
    }
}
