//! Atlases, and the fields of scene files for drawing.

use std::{fs, path::Path, time::Duration};

use quadrille::{
    Image, Loader, Scene, Sprite,
    assets::{AssetError, Atlas},
    glam::vec2,
    scene::Turn,
};
use quadrille_tests::{Result, Suite};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/drawing/assets");
const SWORD: &str = r#""frame": {"x": 2, "y": 4, "w": 10, "h": 30}, "rotated": true, "trimmed": true,
    "spriteSourceSize": {"x": 3, "y": 1, "w": 10, "h": 30}, "sourceSize": {"w": 16, "h": 32},
    "pivot": {"x": 0.5, "y": 1}, "borders": {"left": 1, "top": 2, "right": 3, "bottom": 4}"#;
const META: &str = r#""image": "atlas.png", "size": {"w": 160, "h": 104}, "scale": "1""#;

pub fn register(suite: &mut Suite) {
    suite.plain(every_layout_of_an_atlas_reads_alike);
    suite.plain(animations_are_listed_or_numbered);
    suite.plain(a_wrong_atlas_is_refused_with_its_place);
    suite.plain(a_file_plays_on_the_callers_clock);
    suite.plain(a_wrong_field_is_refused_with_its_cause);
}

fn loader(json: String) -> Loader {
    Loader::with_reader(move |path| {
        if path == "ui.json" {
            Ok(json.clone().into())
        } else {
            fs::read(Path::new(ASSETS).join(path))
        }
    })
}

fn atlas(json: String) -> std::result::Result<Atlas, AssetError> {
    loader(json).atlas(&mut Scene::new(), "ui.json")
}

fn every_layout_of_an_atlas_reads_alike() -> Result {
    let hash = format!(r#"{{"frames": {{"épée.png": {{{SWORD}}}}}, "meta": {{{META}}}}}"#);
    let frames = format!(r#""frames": [{{"filename": "épée.png", {SWORD}}}]"#);
    let center = r#""scale9Borders": {"x": 1, "y": 2, "w": 12, "h": 26}, "other": {"#;
    for json in [
        format!("\u{feff}{}", hash.replace('\n', "\r\n").replace('é', r"\u00e9")),
        hash.replace("pivot", "anchor").replace(r#""borders": {"#, center),
        hash,
        format!(r#"{{"meta": {{{META}}}, {frames}}}"#),
        format!(r#"{{"textures": [{{{META}, {frames}}}], "meta": {{"version": "3.0"}}}}"#),
    ] {
        let atlas = atlas(json)?;
        let sword = Sprite::new(atlas.textures()[0], [2.0, 4.0, 30.0, 10.0])
            .with_turn(Turn::Clockwise)
            .with_trim([3.0, 1.0], [16.0, 32.0]);
        assert_eq!(
            atlas.image("épée.png"),
            Some(Image::from(sword).with_nine_slice([1.0, 2.0, 3.0, 4.0]))
        );
        assert_eq!(atlas.pivot("épée.png"), Some(vec2(8.0, 32.0)));
    }
    Ok(())
}

fn animations_are_listed_or_numbered() -> Result {
    let frame = |name: &str, x: u8, more: &str| {
        format!(r#""{name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}{more}}}"#)
    };
    let frames = [
        frame("walk_10.png", 10, ""),
        frame("walk_2.png", 2, r#", "duration": 250"#),
        frame("walker_1.png", 1, ""),
    ]
    .join(",");
    let atlas = atlas(format!(
        r#"{{"frames": {{{frames}}}, "meta": {{{META}}}, "animations": {{"back": ["walk_10.png", "walker_1.png"]}}}}"#
    ))?;
    let read = |name| {
        let animation = atlas.animation(name, Duration::from_millis(40))?;
        Some(
            animation
                .frames()
                .map(|(sprite, time)| (sprite.region().min.x, time.as_millis()))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(read("walk"), Some(vec![(2.0, 250), (10.0, 40)]));
    assert_eq!(read("back"), Some(vec![(10.0, 40), (1.0, 40)]));
    assert_eq!(read("run"), None);
    Ok(())
}

fn a_wrong_atlas_is_refused_with_its_place() -> Result {
    let clean = format!("{{\"meta\": {{{META}}},\n\"frames\": {{\"a\": {{{SWORD}}}}}}}");
    for (from, to, message) in [
        (
            r#""x": 2"#,
            r#""x": 140"#,
            "line 2, column 17: a: 30×10 texels at 140, 4 are not inside the picture's 160×104",
        ),
        (r#""x": 2, "#, "", "frame: missing field `x`"),
        ("atlas.png", "lost.png", "line 1, column 20: image: lost.png"),
        ("meta", "about", "ui.png"),
        ("frames", "sprites", "needs `frames`"),
        ("\n\"frames\"", r#""animations": {"go": ["b"]}, "frames""#, "`frames` has no `b`"),
    ] {
        let error = atlas(clean.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.starts_with("ui.json: line ") && error.contains(message), "{error}");
    }
    Ok(())
}

fn scene_json(node: &str) -> String {
    format!(
        r#"{{"size": [64, 64], "textures": {{"all": "atlas.png"}}, "atlases": {{"ui": "atlas.json"}}, "nodes": [{node}]}}"#
    )
}

fn a_file_plays_on_the_callers_clock() -> Result {
    let node = r#"{"type": "image", "name": "coin", "atlas": "ui", "animation":
        {"frames": ["coin_1", {"sprite": "coin_2", "duration": 2}, "coin_3"], "interval": 1, "loops": 1, "time": 0.5}}"#;
    let mut file = loader(scene_json(node)).scene("ui.json")?;
    for (seconds, name) in [
        (0.0, "coin_1"),
        (0.6, "coin_2"),
        (2.4, "coin_2"),
        (2.6, "coin_3"),
        (99.0, "coin_3"),
        (0.1, "coin_1"),
    ] {
        file.set_time(Duration::from_secs_f32(seconds));
        let sprite = file.atlas("ui").unwrap().sprite(name).unwrap();
        assert!(file.scene().image(file.node("coin").unwrap())?.shows(sprite), "at {seconds}");
    }
    Ok(())
}

fn a_wrong_field_is_refused_with_its_cause() -> Result {
    let image = |fields: &str| format!(r#"{{"type": "image", "texture": "all", {fields}}}"#);
    let rect = |fields: &str| format!(r#"{{"type": "rect", "size": [9, 9], {fields}}}"#);
    let mesh = |fields: &str| {
        format!(r#"{{"type": "mesh", "points": [[0, 0], [9, 0], [0, 9]], {fields}}}"#)
    };
    for (node, message) in [
        (
            r#"{"type": "image", "atlas": "ui", "sprite": "flg"}"#.into(),
            "`ui` has no `flg`; the nearest known name is `flag`",
        ),
        (r#"{"type": "image"}"#.into(), "texture: name one, or an `atlas` and a `sprite`"),
        (image(r#""atlas": "ui", "sprite": "flag""#), "takes the place of `texture`"),
        (
            image(r#""fill": {"method": "linear", "origin": "left", "amount": 1.5}"#),
            "the amount 1.5 is not from 0 to 1",
        ),
        (
            image(r#""fill": {"method": "radial_90", "origin": "left", "amount": 1}"#),
            "origin is a corner",
        ),
        (image(r#""tile": ["centre"]"#), "the nearest known name is `center`"),
        (image(r#""tile": ["all"], "size": [1e6, 1e6]"#), "more than the 65536"),
        (image(r#""animation": {"frames": []}"#), "it has no frames"),
        (image(r#""animation": {"frames": [{}], "interval": -1}"#), "not a number of seconds"),
        (rect(r#""radius": [1, 2]"#), "expected a number, or four"),
        (rect(r##""fill": {"stops": [[0, "#ffffff"]]}"##), "either `linear` or `radial`"),
        (rect(r#""stroke": {"widht": 1}"#), "the nearest known name is `width`"),
        (
            rect(r#""clip": {"rect": [0, 0, 9, 9], "image": {"texture": "al"}}"#),
            "clip: image: texture: `textures` has no `al`",
        ),
        (
            r#"{"type": "regular_polygon", "size": [9, 9], "sides": 5, "distances": [1, 2]}"#
                .into(),
            "evenly over 5 sides",
        ),
        (mesh(r#""indices": [0, 1, 3]"#), "index 3 names none of the 3 vertices"),
        (mesh(r#""indices": [0, 1, 2], "texture": "all""#), "uvs: there are 0 for 3 points"),
    ] {
        let loaded = loader(scene_json(&node)).scene("ui.json");
        let error =
            loaded.and_then(|mut file| file.build(file.view()).map(drop)).unwrap_err().to_string();
        assert!(
            error.starts_with("ui.json: line 1, column ") && error.contains(message),
            "{error}"
        );
    }
    Ok(())
}
