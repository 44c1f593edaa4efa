//! The pictures of `docs/drawing.md`, and that of the scripts in `docs/fonts.md`, are what their
//! scene files draw today, on both backends.

use std::path::Path;

use quadrille::Loader;
use quadrille_tests::{Suite, Tolerance, assert_same, load_png};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");

pub fn register(suite: &mut Suite) {
    let drawing = ["sprites", "fills", "shapes", "clips", "layers", "transforms", "snapping"];
    let drawing = drawing.map(|name| (name, format!("drawing/{name}"), format!("drawing-{name}")));
    let scripts = ("scripts", "scenes/font-scripts".to_owned(), "font-scripts".to_owned());
    for (name, scene, picture) in drawing.into_iter().chain([scripts]) {
        suite.twins_named(&format!("drawing::gallery::{name}"), move |canvas| {
            let mut file = Loader::new().scene(Path::new(DOCS).join(format!("{scene}.json")))?;
            let (view, background) = (file.view_at(1.25), file.background());
            let shown = load_png(Path::new(DOCS).join(format!("images/{picture}.png")))?;
            assert_same(&canvas.draw(file.build(view)?, background)?, &shown, Tolerance::EDGES);
            Ok(())
        });
    }
}
