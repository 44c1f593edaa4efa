//! Descriptors: reading, writing again, and drawing.

use quadrille::{
    Color, Label, Node, NodeId, Scene,
    font::{Font, Syntax},
    scene::BitmapFont,
};

use crate::checks::{self, VIEW, font_as};

const BINARY_MARK: &[u8] = b"BMF";

pub fn textual_seeds() -> Vec<Vec<u8>> {
    [Syntax::Text, Syntax::Xml, Syntax::Json].map(font_as).into()
}

pub fn binary_seeds() -> Vec<Vec<u8>> {
    vec![font_as(Syntax::Binary)[BINARY_MARK.len()..].to_vec()]
}

pub fn run_binary(input: &[u8]) {
    run(&[BINARY_MARK, input].concat());
}

pub fn run(input: &[u8]) {
    let Ok(font) = Font::parse(input) else { return };
    for syntax in [Syntax::Text, Syntax::Xml, Syntax::Json, Syntax::Binary] {
        if let Ok(written) = font.to_bytes(syntax) {
            assert_eq!(Font::parse(&written).unwrap().glyphs, font.glyphs, "{syntax:?}");
        }
    }

    let (mut scene, text) = (Scene::new(), String::from_iter(font.characters().take(6)) + "\nAA?");
    checks::shrink_glyph_cache(&mut scene);
    let pages = vec![checks::texture(); font.pages.len().min(2)];
    let Ok(font) = scene.add_font(BitmapFont::new(font, pages)) else { return };
    let label = Label::new(font, text);
    for label in [label.clone(), label.with_outline(1.0, Color::BLACK).with_underline(true)] {
        scene.add(NodeId::ROOT, Node::text(label)).unwrap();
    }
    checks::draw(&mut scene, VIEW);
}
