//! What users stored with the first release opens whole, and draws as it did then.

use std::path::Path;

use quadrille::{Loader, font::Font};
use quadrille_tests::{Result, Suite, Tolerance, assert_same, load_png};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/first-release");

pub fn register(suite: &mut Suite) {
    for (name, scale) in [("shapes", 1.25), ("font-effects", 1.0)] {
        suite.twins_named(&format!("first_release::{name}"), move |canvas| {
            let path = Path::new(FOLDER).join(name);
            let mut file = Loader::new().scene(path.with_extension("json"))?;
            let (view, background) = (file.view_at(scale), file.background());
            let drawn = canvas.draw(file.build(view)?, background)?;
            assert_same(&drawn, &load_png(path.with_extension("png"))?, Tolerance::EDGES);
            Ok(())
        });
    }
    suite.plain(a_packed_font_keeps_every_glyph_and_pair);
}

fn a_packed_font_keeps_every_glyph_and_pair() -> Result {
    let descriptor = std::fs::read_to_string(Path::new(FOLDER).join("sans.fnt"))?;
    let lines = |tag: &str| descriptor.lines().filter(|line| line.starts_with(tag)).count();
    let font = Font::parse(descriptor.as_bytes())?;
    assert!(font.common.packed);
    assert_eq!(
        (font.characters().count(), font.kernings.len()),
        (lines("char "), lines("kerning "))
    );
    Ok(())
}
