//! Scene files, from the text to the picture.

use std::{io::ErrorKind, path::Path};

use quadrille::{Loader, Node, NodeId, Scene};

use crate::checks::{self, FONT, VIEW};

const PICTURE: &[u8] = include_bytes!("../../tests/scenes/conformance/assets/blocks.png");
const OUTLINE_FONT: &[u8] = include_bytes!("../../tests/fonts/dejavu-sans.ttf");

const ATLAS: &str = r#"{"frames": {"a": {"frame": {"x": 1, "y": 2, "w": 8, "h": 6}, "rotated": true,
    "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 9, "h": 9}, "duration": 5,
    "scale9Borders": {"x": 2, "y": 2, "w": 4, "h": 4},
    "verticesUV": [[1, 2], [7, 2], [1, 9]], "triangles": [[0, 1, 2]]}},
    "meta": {"image": "page.png", "size": {"w": 16, "h": 16}, "scale": "2",
    "related_multi_packs": ["scene.json"], "frameTags": [{"name": "c", "from": 0, "to": 1, "repeat": "2"}],
    "slices": [{"name": "d", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 2, "w": 5, "h": 5}}]}]}, "animations": {"b": ["a"]}}"#;

pub fn seeds() -> Vec<Vec<u8>> {
    let scenes = include_str!("scenes.jsonl").lines();
    let mut seeds: Vec<Vec<u8>> = scenes.map(Vec::from).collect();
    for seed in &seeds {
        loader(seed).scene("scene.json").unwrap();
    }
    loader(ATLAS.as_bytes()).atlas(&mut Scene::new(), "scene.json").unwrap();
    seeds.push(ATLAS.into());
    seeds
}

pub fn run(input: &[u8]) {
    let mut scene = Scene::new();
    if let Ok(atlas) = loader(input).atlas(&mut scene, "scene.json") {
        for image in atlas.names().filter_map(|name| atlas.image(name)) {
            scene.add(NodeId::ROOT, Node::image(image)).unwrap();
        }
        checks::draw(&mut scene, VIEW);
    }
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
