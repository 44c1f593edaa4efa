//! Scene files against pictures that were computed per pixel from the shader formulas.

use std::{fs, path::Path};

use quadrille::{Color, Loader};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, load_png};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance");
const SCENES: usize = 34;
const STRAY_PIXELS: usize = 3;

pub fn register(suite: &mut Suite) {
    let files = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let scenes: Vec<_> = files.filter(|path| path.extension() == Some("json".as_ref())).collect();
    assert_eq!(scenes.len(), SCENES);
    for path in scenes {
        let name = format!("conformance::{}", path.file_stem().unwrap().display());
        suite.twins_named(&name, move |canvas| matches_its_picture(canvas, &path));
    }
}

fn matches_its_picture(canvas: &mut Canvas, path: &Path) -> Result {
    let mut file = Loader::new().scene(path)?;
    let (view, background) = (file.view(), file.background());
    let actual = canvas.draw(file.build(view)?, background)?;
    let expected = load_png(path.with_extension("expected.png"))?;
    let counted = load_png(path.with_extension("counted.png"))?;
    assert_eq!(actual.size(), expected.size());

    let counted = (0..expected.pixels().len()).filter(|&at| counted.pixels()[at] != Color::BLACK);
    let pairs: Vec<_> =
        counted.map(|at| (at, actual.pixels()[at], expected.pixels()[at])).collect();
    assert!(pairs.len() > expected.pixels().len() / 2, "most pixels count");
    let is_wrong = |&(_, actual, expected): &_| !Tolerance::FILTERING.allows(actual, expected);
    let wrong: Vec<_> = pairs.into_iter().filter(is_wrong).collect();
    assert!(wrong.len() <= STRAY_PIXELS, "{} wrong pixels, from {:?}", wrong.len(), wrong[0]);
    Ok(())
}
