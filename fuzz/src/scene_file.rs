//! Scene files, from the text to the picture.

use std::{io::ErrorKind, path::Path};

use quadrille::Loader;

use crate::checks::{self, FONT, VIEW};

const PICTURE: &[u8] = include_bytes!("../../tests/scenes/conformance/assets/blocks.png");
const OUTLINE_FONT: &[u8] = include_bytes!("../../tests/fonts/dejavu-sans.ttf");

pub fn seeds() -> Vec<Vec<u8>> {
    let scenes = include_str!("scenes.jsonl").lines();
    let seeds: Vec<Vec<u8>> = scenes.map(Vec::from).collect();
    for seed in &seeds {
        loader(seed).scene("scene.json").unwrap();
    }
    seeds
}

pub fn run(input: &[u8]) {
    if let Ok(mut file) = loader(input).scene("scene.json") {
        _ = file.build(VIEW);
        checks::check(file.scene().draw_list());
    }
}

fn loader(scene: &[u8]) -> Loader {
    let scene = scene.to_vec();
    Loader::with_reader(move |path: &Path| match path.to_str() {
        Some("scene.json") => Ok(scene.clone()),
        Some("page.png") => Ok(PICTURE.to_vec()),
        Some("a.fnt") => Ok(FONT.into()),
        Some("a.ttf") => Ok(OUTLINE_FONT.to_vec()),
        _ => Err(ErrorKind::NotFound.into()),
    })
}
