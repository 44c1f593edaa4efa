//! Atlases as their tools write them.

use std::{collections::HashMap, io::ErrorKind, path::PathBuf, time::Duration};

use quadrille::{
    Color, Image, Loader, Node, Scene,
    assets::{Atlas, encode_png},
    draw::Picture,
    glam::{Vec2, vec2},
};
use quadrille_tests::{Canvas, Result, Suite, Tolerance, assert_same};
use serde_json::{Value, json};

use super::{draw, formula};

const GREEN: Color = Color::hex(0x00ff00);
const TICK: Duration = Duration::from_millis(100);

pub fn register(suite: &mut Suite) {
    suite.plain(a_picture_is_found_after_it_was_moved_or_renamed);
    suite.plain(the_scale_is_the_default_density);
    suite.twins(a_polygon_shows_nothing_of_what_shares_its_rectangle);
    suite.plain(linked_sheets_are_one_atlas);
    suite.plain(a_missing_linked_sheet_is_listed_and_named_when_a_sprite_is_not_found);
    suite.plain(tags_play_in_their_direction);
    suite.plain(tags_keep_their_frames_when_a_tool_has_sorted_the_keys);
    suite.plain(a_name_is_found_with_composed_or_separate_accents);
    suite.plain(slices_are_sprites);
}

fn png(side: u32, texel: impl FnMut(u32, u32) -> Color) -> Vec<u8> {
    encode_png([side; 2], Picture::from_fn([side; 2], texel).as_rgba()).unwrap()
}

/// A texel's red and green tell where it is.
fn places() -> Vec<u8> {
    png(32, |x, y| Color::rgb(x as u8, y as u8, 255))
}

fn loader(files: impl IntoIterator<Item = (&'static str, Vec<u8>)>) -> Loader {
    let files: HashMap<_, _> =
        files.into_iter().map(|(name, bytes)| (PathBuf::from(name), bytes)).collect();
    Loader::with_reader(move |path| files.get(path).cloned().ok_or(ErrorKind::NotFound.into()))
}

fn load(scene: &mut Scene, json: &Value, picture: Vec<u8>) -> Result<Atlas> {
    let files = [("ui/a.json", json.to_string().into()), ("ui/a.png", picture)];
    Ok(loader(files).atlas(scene, "ui/a.json")?)
}

fn frame([x, y, w, h]: [u32; 4]) -> Value {
    json!({"frame": {"x": x, "y": y, "w": w, "h": h}})
}

fn a_picture_is_found_after_it_was_moved_or_renamed() -> Result {
    for (meta, found) in [
        (json!({"image": "b.png"}), "b"),
        (json!({"image": "C:\\art\\export\\b.png"}), "b"),
        (json!({"image": "old.tga"}), "a"),
        (json!({"image": ""}), "a"),
        (json!({}), "a"),
        (Value::Null, "a"),
    ] {
        let json = json!({"frames": {"dot": frame([0, 0, 1, 1])}, "meta": meta}).to_string();
        let files = [("ui/a.json", json.into()), ("ui/a.png", places()), ("ui/b.png", places())];
        let mut scene = Scene::new();
        let atlas = loader(files).atlas(&mut scene, "ui/a.json")?;
        assert_eq!(scene.texture(atlas.textures()[0]).unwrap().name(), found, "{meta}");
    }
    Ok(())
}

fn the_scale_is_the_default_density() -> Result {
    for (scale, side) in
        [(json!("2"), 16.0), (json!(0.5), 64.0), (json!("1"), 32.0), (json!(0), 32.0)]
    {
        let mut scene = Scene::new();
        let json = json!({"frames": {"it_1": frame([0, 0, 32, 32])}, "meta": {"scale": scale}});
        let atlas = load(&mut scene, &json, places())?;
        let size = |image: Image| image.size(scene.draw_list().textures()).x;
        let played = atlas.animation("it", TICK).unwrap().sprite(0).unwrap();
        assert_eq!([size(atlas.image("it_1").unwrap()), size(played.into())], [side; 2]);
        assert_eq!(size(atlas.image("it_1").unwrap().with_density(4.0)), 8.0);
    }
    Ok(())
}

fn a_polygon_shows_nothing_of_what_shares_its_rectangle(canvas: &mut Canvas) -> Result {
    let polygon = |points: [[u32; 2]; 3]| json!({"frame": {"x": 0, "y": 0, "w": 32, "h": 32}, "vertices": points, "verticesUV": points, "triangles": [[0, 1, 2]]});
    let mut json = json!({"frames": {"green": polygon([[0, 0], [0, 31], [31, 0]]),
        "red": polygon([[32, 0], [32, 32], [0, 32]])}, "meta": {"size": {"w": 32, "h": 32}}});
    // The second was enlarged after it was packed.
    for scale in [1, 2] {
        let picture =
            png(32 * scale, |x, y| if x + y < 31 * scale { GREEN } else { Color::hex(0xff0000) });
        let mut scene = Scene::new();
        let atlas = load(&mut scene, &json, picture)?;
        let green = Node::image(atlas.sprite("green").unwrap()).with_scale([scale as f32; 2]);
        let expected =
            formula(
                |at| if at.element_sum() <= 31.0 * scale as f32 { GREEN } else { Color::BLACK },
            );
        assert_same(&draw(canvas, &mut scene, green.clone())?, &expected, Tolerance::ROUNDING);
        let small = draw(canvas, &mut scene, green.with_scale([0.2; 2]))?;
        assert!(small.pixels().iter().all(|color| color.r == 0) && small.pixel(1, 1) == GREEN);
        assert_eq!(atlas.textures().len(), 1);
    }
    json["frames"]["red"]["triangles"][0][2] = 3.into();
    let error = load(&mut Scene::new(), &json, places()).unwrap_err().to_string();
    assert!(error.contains("red: `triangles` names vertex 3, but there are 3"), "{error}");
    Ok(())
}

fn linked_sheets_are_one_atlas() -> Result {
    let sheet = |name: &str, links: &[&str]| {
        let json = json!({"frames": {name: frame([0, 0, 8, 8])}, "animations": {"go": ["c", "a"]},
            "meta": {"image": "all.png", "related_multi_packs": links}});
        json.to_string().into_bytes()
    };
    let mut loader = loader([
        ("ui/a.json", sheet("a", &["b.json"])),
        ("ui/b.json", sheet("b", &["../ui/./a.json", "c.json"])),
        ("ui/c.json", sheet("c", &["b.json"])),
        ("ui/all.png", places()),
    ]);
    let atlas = loader.atlas(&mut Scene::new(), "ui/a.json")?;
    assert!(atlas.names().eq(["a", "b", "c"]));
    let played = atlas.animation("go", TICK).unwrap();
    assert!(
        played.frames().map(|frame| frame.0.texture()).eq([2, 0].map(|at| atlas.textures()[at]))
    );
    Ok(())
}

fn a_missing_linked_sheet_is_listed_and_named_when_a_sprite_is_not_found() -> Result {
    let json = json!({"frames": {}, "meta": {"related_multi_packs": ["b.json"]}});
    assert_eq!(
        load(&mut Scene::new(), &json, places())?.missing_sheets(),
        [std::path::Path::new("ui/b.json")]
    );
    let image = json!({"type": "image", "atlas": "a", "sprite": "sword"});
    let scene = json!({"size": [1, 1], "atlases": {"a": "ui/a.json"}, "nodes": [image]});
    let [scene, atlas] = [scene, json].map(|json| json.to_string().into_bytes());
    let mut loader = loader([("s.json", scene), ("ui/a.json", atlas), ("ui/a.png", places())]);
    let error = loader.scene("s.json").unwrap_err().to_string();
    assert!(error.ends_with("has no `sword`; its linked sheet ui/b.json was not found"), "{error}");
    Ok(())
}

fn tags_play_in_their_direction() -> Result {
    // In the order of the file, which is not that of the names.
    let frames = [8, 9, 10, 11]
        .map(|x| format!(r#""hero {x}.aseprite": {}"#, frame([x, 0, 1, 1])))
        .join(",");
    for (tag, expected) in [
        (r#""direction": "forward""#, [9, 10, 11, 9, 10, 11]),
        (r#""direction": "reverse""#, [11, 10, 9, 11, 10, 9]),
        (r#""direction": "pingpong""#, [9, 10, 11, 10, 9, 10]),
        (r#""direction": "pingpong_reverse""#, [11, 10, 9, 10, 11, 10]),
        (r#""repeat": "1""#, [9, 10, 11, 11, 11, 11]),
    ] {
        let json = format!(
            r#"{{"frames": {{{frames}}}, "meta": {{"frameTags": [{{"name": "run", "from": 1, "to": 7, {tag}}}]}}}}"#
        );
        let atlas = loader([("a.json", json.into()), ("a.png", places())])
            .atlas(&mut Scene::new(), "a.json")?;
        let run = atlas.animation("run", TICK).unwrap();
        let shown = [0, 1, 2, 3, 4, 5]
            .map(|step| run.sprite_at(TICK * step + TICK / 2).unwrap().region().min.x as u8);
        assert_eq!(shown, expected, "{tag}");
    }
    Ok(())
}

fn tags_keep_their_frames_when_a_tool_has_sorted_the_keys() -> Result {
    let tagged = |names: [&str; 3]| -> Result<Vec<_>> {
        let frames =
            (1..).zip(names).map(|(w, name)| format!(r#""{name}": {}"#, frame([0, 0, w, 1])));
        let tags = r#""frameTags": [{"name": "go", "from": 0.0, "to": 1}]"#;
        let json = format!(
            r#"{{"frames": {{{}}}, "meta": {{{tags}}}}}"#,
            Vec::from_iter(frames).join(",")
        );
        let atlas = loader([("a.json", json.into()), ("a.png", places())])
            .atlas(&mut Scene::new(), "a.json")?;
        Ok(atlas.animation("go", TICK).unwrap().frames().map(|frame| frame.0.size().x).collect())
    };
    assert_eq!(tagged(["hero 10.ase", "hero 8.ase", "hero 9.ase"])?, [2.0, 3.0]);
    // These numbers count within a tag, so only the file knows the order.
    assert_eq!(tagged(["walk 0", "walk 1", "idle 0"])?, [1.0, 2.0]);
    Ok(())
}

fn a_name_is_found_with_composed_or_separate_accents() -> Result {
    let (composed, separate) = ("\u{e9}p\u{e9}e", "e\u{301}pe\u{301}e");
    for (written, asked) in [(composed, separate), (separate, composed)] {
        let json = json!({"frames": {format!("{written}_1"): frame([0, 0, 3, 5])},
            "animations": {format!("{written}!"): [format!("{asked}_1")]}});
        let atlas = load(&mut Scene::new(), &json, places())?;
        assert_eq!(atlas.sprite(&format!("{asked}_1")).unwrap().size(), vec2(3.0, 5.0));
        for name in [asked.to_owned(), format!("{asked}!")] {
            assert_eq!(atlas.animation(&name, TICK).unwrap().frames().len(), 1);
        }
    }
    Ok(())
}

fn slices_are_sprites() -> Result {
    // The canvas is 20×20. Of its second frame, 12×10 texels from 4, 6 on lie at 16, 2.
    let trimmed = json!({"filename": "1", "frame": {"x": 16, "y": 2, "w": 12, "h": 10},
        "spriteSourceSize": {"x": 4, "y": 6}, "sourceSize": {"w": 20, "h": 20}});
    let key = json!({"frame": 1, "bounds": {"x": 2, "y": 8, "w": 10, "h": 6},
        "center": {"x": 3, "y": 1, "w": 5, "h": 2}, "pivot": {"x": 5, "y": 6}});
    let json = json!({"frames": [{"filename": "0", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}, trimmed],
        "meta": {"slices": [{"name": "panel", "keys": [key]}, {"name": "unused", "keys": []}]}});
    let mut scene = Scene::new();
    let atlas = load(&mut scene, &json, places())?;
    let sprite = atlas.sprite("panel").unwrap();
    assert_eq!(
        atlas.image("panel"),
        Some(Image::from(sprite).with_nine_slice([3.0, 1.0, 2.0, 3.0]))
    );
    assert_eq!((atlas.pivot("panel"), sprite.size()), (Some(vec2(5.0, 6.0)), vec2(10.0, 6.0)));
    let expected =
        formula(|at| match at.cmpgt(vec2(2.0, 0.0)).all() && at.cmplt(vec2(10.0, 6.0)).all() {
            true => Color::rgb(at.x as u8 + 14, at.y as u8 + 4, 255),
            false => Color::BLACK,
        });
    let node = Node::image(sprite).with_position(Vec2::ZERO);
    assert_same(&draw(&mut Canvas::Cpu, &mut scene, node)?, &expected, Tolerance::EXACT);
    Ok(())
}
