//! How scene files are read, and what is said of wrong ones.

use std::{fs, path::Path, time::Duration};

use quadrille::{
    Color, Loader,
    assets::{AssetError, SceneFile},
};
use quadrille_tests::{Result, Suite};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance");

pub fn register(suite: &mut Suite) {
    suite.plain(layouts_follow_the_view_and_bad_ones_name_their_field);
    suite.plain(a_file_as_people_save_it_reads_like_a_clean_one);
    suite.plain(an_error_has_the_file_the_place_and_the_cause);
    suite.plain(nesting_past_the_limit_is_refused);
    suite.plain(named_things_can_be_found);
    suite.plain(a_file_is_animated_while_it_has_an_animated_node);
    suite.plain(code_takes_over_the_scene_with_or_without_its_layouts);
}

fn load(json: impl Into<Vec<u8>>) -> std::result::Result<SceneFile, AssetError> {
    let json = json.into();
    let read = move |path: &Path| {
        if path == "hud.json" { Ok(json.clone()) } else { fs::read(Path::new(ASSETS).join(path)) }
    };
    let mut file = Loader::with_reader(read).scene("hud.json")?;
    file.build(file.view())?;
    Ok(file)
}

fn a_file_as_people_save_it_reads_like_a_clean_one() -> Result {
    let clean = r##"{"size": [40, 30], "fonts": {"f": "assets/packed.fnt"},
        "nodes": [{"type": "text", "font": "f", "text": "λA", "color": "#ffcc00"}]}"##;
    let picture = |json: Vec<u8>| -> Result<_> {
        Ok(quadrille::cpu::render(load(json)?.scene().draw_list(), Color::BLACK)?)
    };
    let expected = picture(clean.into())?;
    assert!(expected.pixels().contains(&Color::hex(0xffcc00)));
    let forms = [
        format!("\u{feff}{}\r\n", clean.replace('\n', "\r\n")),
        clean.replace("[40, 30]", "[40.0, 3e1]"),
        clean.replace(r#""text": "#, "\"\\u0074ext\"\t:"),
        clean.replace("assets/", r"assets\\"),
        clean.replace(r#""assets/packed.fnt""#, r#"{"file": "assets/packed.fnt", "axes": null}"#),
        clean.replace('λ', r"\u03bb").replace("ffcc00", "FFCC00FF"),
        clean
            .replace(r#""type": "text", "#, "")
            .replace("}]", r#", "mask": null, "type": "text"}]"#),
    ];
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(picture(form)?, expected);
    }
    Ok(())
}

fn an_error_has_the_file_the_place_and_the_cause() -> Result {
    // Each node, the text in it that the error points at, and the cause.
    let cases = [
        (
            r#"{"type": "rect", "sise": [1, 1]}"#,
            r#""sise"#,
            "unknown field `sise`; the nearest known name is `size`",
        ),
        (r#"{"typ": "rect"}"#, r#""rect"#, "the nearest known name is `type`"),
        (r#"{"type": "imgae"}"#, r#""imgae"#, "the nearest known name is `image`"),
        (r#"{"type": "rect"}"#, "{", "missing field `size`"),
        (r#"{"type": "rect", "size": [1, 2, 3]}"#, "[", "size: expected 2 numbers, found 3"),
        (
            r#"{"type": "group", "alpha": "1"}"#,
            r#""1"#,
            r#"alpha: found string "1", expected a number"#,
        ),
        (
            r#"{"type": "group", "clip": {"rect": [0, 0, 1, 1], "soft": 1}}"#,
            r#""soft"#,
            "the nearest known name is `softness`",
        ),
        (r#"{"type": "group", "children": [7]}"#, "7", "expected an object"),
        (r#"{"type": "group", "children": 7}"#, "7", "expected an array for `children`"),
        (r#"{"type": "group", "children": [], "children": []}"#, "}", "duplicate field"),
        (r#"{"type": "rect", "size": [1, 1], "children": []}"#, r#""chi"#, "unknown field"),
        (r#"{"type": "group", "mask": {"inverted": true}}"#, r#"{"inv"#, "missing field `node`"),
        (r#"{"type": "group", "mask": {"nod": {}}}"#, r#""nod"#, "nearest known name is `node`"),
        (r#"{"type": "group", "mask": [{}, true]}"#, "[", "expected an object for `mask`"),
        (r#"{"type": "group", "blend": "add"}"#, r#""add"#, "blend: a group has one only with"),
        (r##"{"type": "group", "color": "#fff"}"##, r#""color"#, "unknown field `color`"),
        (r##"{"type": "rect", "size": [1, 1], "color": "#12345"}"##, "\"#", "#12345"),
        (
            r#"{"type": "rect", "size": [1, 1], "stencil": {"ref": 256}}"#,
            "256",
            "stencil.ref: 256 is not a whole number from 0 to 255",
        ),
        (
            r#"{"type": "image", "texture": "rnig"}"#,
            r#""rnig"#,
            "`textures` has no `rnig`; the nearest known name is `ring`",
        ),
        (r#"{"type": "text", "font": "f", "text": ""}"#, r#""f""#, "`fonts` has no `f`"),
        (r#"{"type": "group", "alpha": NaN}"#, "NaN", "not valid JSON at `NaN"),
        (r#"{"type": "group" /* a note */}"#, "/*", "JSON has no comments"),
        (r#"{"type": 3}"#, "3", "type: found `3`, expected one of `group`, `rect`"),
        (r#"{"type": "group", "clip": 3}"#, "3", "clip: found `3`, expected an object"),
        (r#"{"name": "金", "type": "group", "skew": [1, true]}"#, "true", "skew[1]: found `true`"),
        (r#"{"type": "group", "layout": {"span": [1]}}"#, "[", "span: expected 2 values, found 1"),
        (r#"{"type": "group", "\ud800": 1}"#, r#"": 1"#, "an escape that is not a character"),
        ("{}", "}", "type: every node needs one"),
        (r#"{"type": "group", "alpha": 1, "alpha": 0}"#, "{", "duplicate field `alpha`"),
        (
            r#"{"type": "rect", "size": [1, 1], "stencil": {"compare": "never"}, "mask": {"node": {"type": "rect", "size": [1, 1]}}}"#,
            "{",
            "cannot set the stencil",
        ),
    ];
    for (node, place, cause) in cases {
        let top = r#"{"size": [8, 8], "textures": {"ring": "assets/ring.png"}, "nodes": ["#;
        let message = load(format!("{top}\n{node}\n]}}")).unwrap_err().to_string();
        let column = node[..node.find(place).unwrap()].chars().count() + 1;
        let place = format!("hud.json: line 2, column {column}: ");
        assert!(
            message.starts_with(&place) && message.contains(cause),
            "{node}\n{place}\n{message}"
        );
    }
    let missing =
        load(r#"{"size": [8, 8], "textures": {"ui": "none.png"}}"#).unwrap_err().to_string();
    assert!(missing.starts_with("hud.json: line 1, column 37: ui: none.png: "), "{missing}");
    Ok(())
}

fn nesting_past_the_limit_is_refused() -> Result {
    let nested = |depth: usize| {
        let (open, close) =
            (r#"{"type": "group", "children": ["#.repeat(depth), "]}".repeat(depth));
        load(format!(r#"{{"size": [1, 1], "nodes": [{open}{close}]}}"#))
    };
    assert_eq!(nested(512)?.scene().node_count(), 513);
    for depth in [513, 500_000] {
        assert!(nested(depth).unwrap_err().to_string().ends_with("nodes nest more than 512 deep"));
    }
    let masks = |depth: usize| {
        let open = r#"{"type": "group", "mask": {"node": "#.repeat(depth - 1);
        let nodes = format!(r#"{open}{{"type": "group"}}{}"#, "}}".repeat(depth - 1));
        let file = format!(r#"{{"size": [1, 1], "nodes": [{nodes}]}}"#);
        let load = move || Loader::with_reader(move |_| Ok(file.clone().into())).scene("hud.json");
        // Half of the stack that a main thread has on Windows.
        std::thread::Builder::new().stack_size(512 << 10).spawn(load).unwrap().join().unwrap()
    };
    assert_eq!(masks(512)?.scene().node_count(), 513);
    assert!(masks(513).unwrap_err().to_string().ends_with("nodes nest more than 512 deep"));
    let radius = format!("{}{}", "[".repeat(100_000), "]".repeat(100_000));
    let rect = format!(r#"{{"type": "rect", "size": [1, 1], "radius": {radius}}}"#);
    let error = load(format!(r#"{{"size": [1, 1], "nodes": [{rect}]}}"#)).unwrap_err();
    assert!(error.to_string().ends_with("no field nests this deep"), "{error}");
    let name = format!(r#"\"{}"#, "[".repeat(5000));
    load(format!(r#"{{"size": [1, 1], "nodes": [{{"type": "group", "name": "{name}"}}]}}"#))?;
    Ok(())
}

fn named_things_can_be_found() -> Result {
    let file = load(
        r#"{"size": [8, 8], "textures": {"ring": "assets/ring.png"},
            "nodes": [{"type": "image", "name": "icon", "texture": "ring", "position": [3, 4]}]}"#,
    )?;
    let icon = file.node("icon").unwrap();
    assert_eq!(file.scene().position(icon)?, [3.0, 4.0].into());
    assert_eq!(Some(file.scene().image(icon)?.texture()), file.texture("ring"));
    assert_eq!((file.node("ring"), file.font("ring")), (None, None));
    Ok(())
}

fn a_file_is_animated_while_it_has_an_animated_node() -> Result {
    let mut file = load(
        r#"{"size": [8, 8], "textures": {"ring": "assets/ring.png"}, "nodes": [{"type": "image",
            "name": "icon", "texture": "ring", "animation": {"frames": [{}, {}]}}]}"#,
    )?;
    assert!(file.is_animated());
    let icon = file.node("icon").unwrap();
    file.scene_mut().remove(icon)?;
    file.set_time(Duration::ZERO);
    assert!(!file.is_animated());
    Ok(())
}

fn code_takes_over_the_scene_with_or_without_its_layouts() -> Result {
    let json = r#"{"size": [100, 50], "nodes": [
        {"type": "rect", "name": "box", "size": [20, 10], "layout": {"anchors": {"right": 5}}}]}"#;
    let mut file = load(json)?;
    let node = file.node("box").unwrap();
    let (ui, scene) = file.widgets();
    ui.set_view(quadrille::View::new(200, 50));
    ui.update_layout(scene);
    assert_eq!(file.scene().position(node)?.x, 175.0);

    let (mut ui, mut scene) = file.into_widgets();
    ui.set_view(quadrille::View::new(300, 50));
    ui.update_layout(&mut scene);
    assert_eq!(scene.position(node)?.x, 275.0);

    let file = load(json)?;
    let node = file.node("box").unwrap();
    assert_eq!(file.into_scene().position(node)?.x, 75.0);
    Ok(())
}

fn layouts_follow_the_view_and_bad_ones_name_their_field() -> Result {
    let read = |layout: &str| {
        let rect = r#"{"type": "rect", "size": [20, 10]}"#;
        let last =
            r#"{"type": "rect", "name": "last", "size": [0, 10], "layout": {"min_width": "10%"}}"#;
        let file = format!(
            r#"{{"size": [200, 100], "nodes": [{{"type": "group", "layout": {layout}, "children": [{rect}, {last}]}}]}}"#
        );
        let load = move || Loader::with_reader(move |_| Ok(file.clone().into())).scene("hud.json");
        // Half of the stack that a main thread has on Windows.
        std::thread::Builder::new().stack_size(512 << 10).spawn(load).unwrap().join().unwrap()
    };
    let grid = r#""flow": "grid", "columns": ["auto", "1fr"], "gap": 5, "padding": [1, 2, 3, 4]"#;
    let mut file =
        read(&format!(r#"{{{grid}, "anchors": {{"left": 10, "right": 10, "bottom": 0}}}}"#))?;
    let last = file.node("last").unwrap();
    assert_eq!(file.scene().bounds(last)?, [36.0, 86.0, 151.0, 10.0].into());
    file.build(quadrille::View::new(400, 300))?;
    assert_eq!(file.scene().bounds(last)?, [36.0, 286.0, 351.0, 10.0].into());
    for (layout, cause) in [
        (r#"{"width": "wide"}"#, "width: `wide` is not a number"),
        (r#"{"anchors": {"left": 1, "center_x": 2}}"#, "`center_x` cannot stand with"),
        (r#"{"flow": "row", "columns": [1]}"#, "columns: only a grid has them"),
        (r#"{"padding": [1, 2]}"#, "or 4 numbers"),
        (r#"{"grwo": 1}"#, "grow"),
    ] {
        let message = read(layout).unwrap_err().to_string();
        assert!(message.starts_with("hud.json: line 1") && message.contains(cause), "{message}");
    }
    Ok(())
}
