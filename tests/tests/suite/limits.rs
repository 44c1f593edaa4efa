//! Small inputs that ask for much, which are refused before they get it.

use std::{fs, path::Path};

use quadrille::{
    Color, Label, Loader, Node, NodeId, Scene, View,
    assets::SceneFile,
    scene::{Fault, Gradient, MeshError, Shape, TextError},
};
use quadrille_tests::{Result, Suite, typeface};
use serde_json::{Map, Value, json};

const VIEW: View = View::new(64, 64);
const LOAD_LIMIT: &str = "what is loaded together may take 1024 MiB at most, once decoded";

pub fn register(suite: &mut Suite) {
    suite.plain(a_long_scene_file_is_refused);
    suite.plain(a_load_past_its_limit_is_refused_before_any_picture_is_decoded);
    suite.plain(files_count_towards_the_limit_of_a_load);
    suite.plain(a_picture_too_short_for_its_size_is_refused_from_its_header);
    suite.plain(a_suggestion_takes_a_name_of_any_length);
    suite.plain(glyphs_and_fallbacks_are_limited);
    suite.plain(a_build_gives_up_on_shapes_after_two_that_are_too_large);
}

/// A square TGA that ends after `length` bytes, so that decoding it fails.
fn cut_picture(side: u16, length: usize) -> Vec<u8> {
    let [low, high] = side.to_le_bytes();
    let mut file = vec![0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, low, high, low, high, 32, 0];
    file.resize(length, 0);
    file
}

/// Why a scene with these sections is refused. Its `big` picture would take 256 MiB.
fn refusal(mut scene: Value) -> String {
    scene["size"] = json!([1, 1]);
    let sheet = json!({"image": "big", "frames": []});
    let read = move |path: &Path| {
        Ok(match path.to_str() {
            Some("hud.json") => scene.to_string().into(),
            Some("one.json") => json!({"textures": [sheet]}).to_string().into(),
            Some("five.json") => json!({"textures": vec![&sheet; 5]}).to_string().into(),
            Some("big.fnt") => b"common\npage file=big".into(),
            Some("small.fnt") => b"common\npage file=small".into(),
            Some("small") => cut_picture(8, 20),
            _ => cut_picture(8192, 1 << 20),
        })
    };
    Loader::with_reader(read).scene("hud.json").unwrap_err().to_string()
}

fn section(count: usize, entry: Value) -> Map<String, Value> {
    (0..count).map(|index| (index.to_string(), entry.clone())).collect()
}

fn a_long_scene_file_is_refused() -> Result {
    let mut loader = Loader::with_reader(|_| Ok(vec![0; SceneFile::MAX_FILE_BYTES + 1]));
    let error = loader.scene("hud.json").unwrap_err();
    assert_eq!(error.to_string(), "hud.json: such a file may have 32 MiB at most");
    Ok(())
}

fn a_load_past_its_limit_is_refused_before_any_picture_is_decoded() -> Result {
    let textures = |count| section(count, json!("big"));
    assert!(refusal(json!({"textures": textures(3)})).ends_with("the picture is cut short"));
    let in_atlas = json!({"file": "big.fnt", "pages": [{"texture": "0"}]});
    for scene in [
        json!({"textures": textures(4)}),
        json!({"textures": section(2, json!({"file": "big", "alpha_file": "big"}))}),
        json!({"atlases": {"a": "five.json"}}),
        json!({"fonts": section(4, json!("big.fnt"))}),
        json!({"fonts": section(2048, json!("small.fnt"))}),
        json!({"textures": textures(1), "fonts": section(3, in_atlas)}),
        json!({"textures": textures(2), "atlases": {"a": "one.json"}, "fonts": {"f": "big.fnt"}}),
    ] {
        let message = refusal(scene);
        assert!(
            message.starts_with("hud.json: line 1, ") && message.ends_with(LOAD_LIMIT),
            "{message}"
        );
    }
    Ok(())
}

fn files_count_towards_the_limit_of_a_load() -> Result {
    // Zeroed memory costs nothing until it is touched.
    let mut loader = Loader::with_reader(|path| {
        if path == "a.fnt" {
            return Ok(format!("common\n{}", "page file=p\n".repeat(9)).into());
        }
        let mut padded = vec![0; 400 << 20];
        padded[..18].copy_from_slice(&cut_picture(8, 18));
        Ok(padded)
    });
    let error = loader.bitmap_font("a.fnt").unwrap_err();
    assert_eq!(error.to_string(), format!("a.fnt: page 2: p: {LOAD_LIMIT}"));

    let (face, fonts) = (fs::read(typeface("dejavu-sans.ttf"))?, section(3, json!("a.ttf")));
    let mut loader = Loader::with_reader(move |path| match path.to_str() {
        Some("a.ttf") => Ok(face.clone()),
        Some("hud.json") => {
            // Together these leave 16 KiB.
            let textures = section(4, json!("p"));
            Ok(json!({"size": [1, 1], "textures": textures, "fonts": fonts}).to_string().into())
        }
        _ => Ok(cut_picture(8000, (1 << 28) - 4 * 8000 * 8000 - 4096)),
    });
    let error = loader.scene("hud.json").unwrap_err().to_string();
    assert!(error.ends_with(&format!("a.ttf: {LOAD_LIMIT}")), "{error}");
    Ok(())
}

fn a_picture_too_short_for_its_size_is_refused_from_its_header() -> Result {
    // Were these five believed, they would pass the limit of a load.
    let scene = json!({"size": [1, 1], "textures": section(5, json!("p"))}).to_string();
    let mut loader = Loader::with_reader(move |path| {
        Ok(if path == "p" { cut_picture(8192, 18) } else { scene.clone().into() })
    });
    let error = loader.scene("hud.json").unwrap_err().to_string();
    assert!(error.ends_with("0: p: the picture is cut short"), "{error}");
    Ok(())
}

fn a_suggestion_takes_a_name_of_any_length() -> Result {
    let long = "x".repeat(9 << 20);
    let image = json!({"type": "image", "texture": "y".repeat(64)});
    let scene = json!({"size": [1, 1], "textures": {&long: "p"}, "nodes": [image]}).to_string();
    let mut loader = Loader::with_reader(move |path| {
        Ok(if path == "p" { cut_picture(1, 22) } else { scene.clone().into() })
    });
    assert!(loader.scene("hud.json").unwrap_err().to_string().ends_with(&format!("`{long}`")));
    Ok(())
}

fn glyphs_and_fallbacks_are_limited() -> Result {
    let mut scene = Scene::new();
    let font = Loader::new().font(&mut scene, typeface("dejavu-sans.ttf"))?;
    let long = Label::new(font, "é".repeat(Label::MAX_GLYPHS + 1));
    assert_eq!(scene.measure(&long)?.glyphs().len(), Label::MAX_GLYPHS);
    scene.add(NodeId::ROOT, Node::text(long))?;
    assert!((1..100).contains(&scene.build(VIEW)?.quad_count()));
    assert_eq!(scene.take_text_warning(), Some(TextError::TooManyGlyphs));

    scene.set_fallbacks(font, &[font; Scene::MAX_FALLBACKS])?;
    let error = scene.set_fallbacks(font, &[font; Scene::MAX_FALLBACKS + 1]).unwrap_err();
    assert_eq!(error.to_string(), "a font may have 64 fallbacks at most");
    Ok(())
}

fn a_build_gives_up_on_shapes_after_two_that_are_too_large() -> Result {
    let stops = (0..256).map(|stop| (stop as f32 / 256.0, Color::WHITE));
    let rings = Gradient::radial([500.0; 2], 500.0, stops);
    let burst = Shape::star([1000.0; 2], 0.0, [1.0, 0.1].repeat(1000)).with_fill(rings);
    let mut scene = Scene::new();
    let mut add = |node| scene.add(NodeId::ROOT, node);
    let (first, dot) = (add(Node::shape(burst.clone()))?, Node::shape(Shape::ellipse([9.0; 2])));
    let (between, _, after) = (add(dot.clone())?, add(Node::shape(burst))?, add(dot)?);
    let rect = add(Node::rect([9.0; 2]))?;
    let error = scene.build(VIEW).unwrap_err();
    assert_eq!((error.node(), error.fault()), (first, &Fault::Mesh(MeshError::TooManyQuads)));
    let is_drawn = |id| scene.pieces().any(|(node, _)| node == id);
    assert_eq!([between, after, rect].map(is_drawn), [true, false, true]);
    Ok(())
}
