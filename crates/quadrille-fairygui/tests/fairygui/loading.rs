//! Dependencies, unloading, variants, translations and skeletons.

use quadrille_draw::{Color, Texture, View, glam::Vec2};
use quadrille_fairygui::{Fit, FullScreen, Translation, Ui};
use quadrille_scene::Image;

use crate::{
    fixture::*,
    keys::input,
    widgets::{button, combo_box},
    writer::*,
};

fn shared() -> Vec<u8> {
    Package::new("Shared")
        .component(Component::new("Tile", [2, 2]).child(Child::rect("it", [0, 0, 2, 2], GREEN)))
        .bytes()
}

#[test]
fn a_dependency_is_found_wherever_projects_keep_it_listed_or_not() {
    let users = [
        Child::instance("it", "Shared/Tile"),
        Child::loader("it", "ui://Shared__Tile", 0).at([0, 0, 2, 2]),
    ];
    let places = [
        "ui/P/Shared.fui",
        "ui/Shared/Shared.fui",
        "ui/P/Shared/Shared.fui",
        "far/Shared.fui",
        "far/Shared/Shared.fui",
        "ui/P/Renamed.fui",
    ];
    for (user, is_listed) in users.iter().flat_map(|user| [(user, true), (user, false)]) {
        for place in places.into_iter().chain(["ui/Shared.fui", "other/Shared/Shared.fui"]) {
            let package =
                if is_listed { Package::new("P").needs("Shared") } else { Package::new("P") };
            let files = vec![
                ("ui/P/P.fui", package.component(main_of([2, 2], [user.clone()])).bytes()),
                (place, shared()),
                ("ui/P/Junk.fui", vec![0]),
            ];
            let mut ui = Ui::new();
            ui.settings_mut().search_path.push("far".into());
            ui.load(&mut loader(files), "ui/P/P.fui").and_then(|()| ui.create("P/Main")).unwrap();
            let is_found = places.contains(&place);
            assert_eq!(
                (ui.packages().count(), ui.take_warnings().is_empty()),
                (1 + usize::from(is_found), is_found),
                "{place}, listed: {is_listed}"
            );
        }
    }
}

#[test]
fn unloading_returns_textures_and_fonts_once_nothing_shows_them() {
    let mut screen = Screen::of(main_of(
        [60, 14],
        [
            Child::text("it", "ab", blocks()).at([0, 0, 60, 14]),
            Child::loader("icon", "mine", 4).at([50, 0, 4, 4]),
            Child::image("art", "red"),
        ],
    ));
    let own = screen.scene_mut().add_texture(
        Texture::try_from(quadrille_draw::Picture::from_fn([1, 1], |_, _| Color::hex(0x0000ff)))
            .unwrap(),
    );
    screen.set_external_image("mine", Image::new(own)).unwrap();
    assert_eq!(
        (screen.pixel(51, 1), screen.external_image("mine").map(Image::texture)),
        (BLUE, Some(own))
    );
    let image = screen.remove_external_image("mine").unwrap().unwrap();
    screen.scene_mut().remove_texture(image.texture()).unwrap();
    assert_eq!(screen.pixel(51, 1), CLEAR);

    assert_eq!(
        screen.unload("P").unwrap_err().to_string(),
        "the package `P` cannot be unloaded while P/Main shows a part of it"
    );
    let (root, scene) = (screen.root, screen.scene());
    let [text, art] = ["it", "art"].map(|name| {
        scene.children(screen.node(screen.get(name)).unwrap()).unwrap().next().unwrap()
    });
    let (label, atlas) = (scene.label(text).unwrap().clone(), scene.image(art).unwrap().texture());
    screen.remove(root).and_then(|()| screen.unload("P")).unwrap();
    assert!(screen.scene().texture(atlas).is_none() && screen.scene().measure(&label).is_err());
    assert_eq!((screen.packages().count(), screen.scene().node_count()), (0, 1));
    assert!(screen.create("P/Main").is_err() && screen.unload("P").is_err());
}

#[test]
fn the_views_scale_chooses_variants_also_for_what_is_up() {
    let package = kit().image("small", [4, 0, 2, 2]).variants(&["green"]).font(
        "digits",
        false,
        0,
        &[('1', "small", [0; 7])],
    );
    let children = [
        Child::image("art", "small"),
        Child::loader("icon", "ui://P/small", 0).at([3, 0, 2, 2]),
        Child::text(
            "it",
            "11",
            TextStyle { font: "ui://P/digits", size: 2, auto_size: 1, ..blocks() },
        )
        .moved([4, 0]),
    ];
    let mut screen = Screen::new(package.component(main_of([12, 6], children)));
    for (scale, color) in [(1, RED), (2, GREEN), (4, GREEN), (1, RED)] {
        let list = screen.build(View::new(12 * scale, 6 * scale).with_scale(scale as f32)).unwrap();
        let picture = quadrille_cpu::render(list, Color::TRANSPARENT).unwrap();
        let pixel =
            |[x, y]: [u32; 2]| u32::from_be_bytes(picture.pixel(x * scale, y * scale).to_array());
        assert_eq!(
            [[1, 1], [2, 1], [4, 1], [7, 3], [9, 3], [11, 3]]
                .map(pixel)
                .map(|rgba| rgba & 0x80808080),
            [color, CLEAR, color, color, color, CLEAR].map(|rgba| rgba & 0x80808080),
            "at {scale}"
        );
        assert_eq!(screen.rect("it"), [4.0, 0.0, 8.0, 6.0]);
    }
}

#[test]
fn a_full_screen_instance_takes_the_fitted_view() {
    let mut screen = Screen::of(main_of([1136, 640], []));
    screen.on("", |ui, id| ui.set_full_screen(id, FullScreen::View));
    for (window, size) in [([1920, 1200], [1136.0, 710.0]), ([1200, 1920], [710.0, 1136.0])] {
        let view = Fit::Expand.view_either_way(View::new(window[0], window[1]), [1136.0, 640.0]);
        screen.build(view).unwrap();
        assert_eq!((screen.on("", Ui::size), screen.view()), (size.into(), view));
    }
    screen.on("", |ui, id| ui.set_full_screen(id, FullScreen::SafeArea));
    screen.set_safe_area([10.0, 20.0, 30.0, 40.0]).unwrap();
    assert_eq!(
        (screen.rect(""), screen.safe_area().min),
        ([10.0, 20.0, 670.0, 1076.0], Vec2::new(10.0, 20.0))
    );
}

#[test]
fn a_translation_is_switched_while_a_screen_is_up() {
    let auto = TextStyle { auto_size: 1, ..blocks() };
    let children = [
        Child::text("one", "a", auto).with(|it| it.tooltip = "a"),
        Child::text("two", "a", auto),
        Child::text("mine", "a", auto),
        Child::text("empty", "", auto),
        Child::text("geared", "a", auto).gear(Gear::new(6, 0, "b", "a")),
        Child::instance("check", "Check").button(["a", "a"], (-1, "")),
        Child::list("list", "ui://P/Check", ListStyle::default(), ["a", "a"].map(list_item)),
        combo_box("combo"),
        input("input", "a", "", 0, false).moved([0, 20]),
    ];
    let package =
        kit().component(button("Check", 1)).component(button("Combo", 0).extension(13, all![NULL]));
    let mut screen =
        Screen::new(package.component(main_of([40, 40], children).controller("c", &["a", "b"])));
    screen.on("mine", |ui, id| ui.set_text(id, "a"));
    let keys = [
        "one",
        "one-tips",
        "mine",
        "empty",
        "geared-texts_0",
        "check",
        "check-0",
        "list-1",
        "combo-0",
        "combo-1",
        "input-prompt",
        "unknown",
    ];
    let strings = keys.map(|key| {
        format!("<string name=\"P_______Main-{key}\" mz=\"n\">{}</string>", key.replace('-', ""))
    });
    screen
        .set_translation(
            Translation::parse(format!("<resources>{}</resources>", strings.concat()).as_bytes())
                .unwrap(),
        )
        .unwrap();
    assert_eq!(
        ["one", "two", "mine", "empty", "check", "combo"].map(|name| screen.words(name)),
        ["one", "a", "a", "empty", "check", "combo0"]
    );
    assert_eq!((screen.rect("one")[2], screen.tooltip(screen.get("one"))), (19.0, Ok("onetips")));
    assert_eq!(&screen.rows()[25][..13], "..wwww.wwww.w", "the prompt");
    screen.turn("c", "b");
    screen.on("check", |ui, id| ui.set_selected(id, true));
    let second = screen.children(screen.get("list")).unwrap()[1];
    assert_eq!(
        [
            screen.words("geared"),
            screen.words("check"),
            screen.text(second).unwrap(),
            screen.words("combo")
        ],
        ["gearedtexts_0", "check0", "list1", "combo1"]
    );
    screen.set_translation(Translation::default()).unwrap();
    assert_eq!(
        ["one", "geared", "check", "combo"].map(|name| screen.words(name)),
        ["a", "a", "a", "high"]
    );
}

#[test]
fn a_string_file_reads_alike_however_it_was_saved() {
    let clean = "<resources>\n<string name=\"k\">é &lt;b&gt;\n&#x41;</string>\n<string name=\"e\"></string></resources>";
    let other = "<?xml version='1.0'?><!-- é --><resources ><string mz='' name='k' >é <![CDATA[<b>]]>\nA</string><string name='e'/></resources>\n";
    let utf16 =
        "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let expected = Translation::parse(clean.as_bytes()).unwrap();
    assert_eq!(String::from_iter(expected.characters()), "<>Abé");
    for file in
        [other.into(), format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(), utf16]
    {
        assert_eq!(Translation::parse(&file).as_ref(), Ok(&expected));
    }
    for (file, error) in [
        (&b"<r>\n<string>a</string></r>"[..], "de.xml: line 2: a <string> has no `name`"),
        (b"<r>\n\n<string name='k'>a", "de.xml: line 3: the file ends early: it is cut"),
        (b"<r><string name='k'>&nbsp;</string></r>", "de.xml: line 1: XML has no entity `&nbsp;`"),
        (b"<r>\n\xe9</r>", "de.xml: line 2: this is not UTF-8"),
        (b"{}", "de.xml: line 1: this is not a string file: it has no XML element"),
    ] {
        assert_eq!(
            Translation::open(&mut loader(vec![("de.xml", file.into())]), "de.xml")
                .unwrap_err()
                .to_string(),
            error
        );
    }
}

pub(crate) fn skeleton(name: &str) -> Child {
    Child::new(
        18,
        name,
        all!["ui://P/hero", [1_u8; 2], 1_u8, [false; 2], "idle", "red", true, 0, true, false],
    )
    .at([10, 0, 100, 40])
}

#[test]
fn a_skeletons_placeholder_gives_its_names_and_its_place() {
    let run = Transition::new("t", [Key::new(7, 0.0, 0, all![false, 40, "run", NULL])]);
    let main = main_of([120, 40], [skeleton("it"), Child::new(2, "movie", all![])]).transition(run);
    let mut screen = Screen::new(
        kit().item(9, "hero", "hero.skel", [10, 20], all![[5.0_f32, 20.0]]).component(main),
    );
    screen.on("", |ui, id| ui.play_transition(id, "t"));
    assert_eq!(
        screen.warnings(),
        [
            "P/Main.it: a skeleton is not drawn; `Ui::skeleton` gives its place",
            "P/Main.movie: SWF files are not drawn"
        ]
    );
    let it = screen.skeleton(screen.get("it")).unwrap().unwrap();
    assert_eq!(
        (it.name, it.animation, it.skin, it.is_playing, it.frame, it.file),
        ("hero", "run", "red", false, 40, Some("hero.skel".into()))
    );
    // It is twice its size, in the middle, with its origin at its feet.
    assert_eq!(screen.scene().to_ui(it.node, Vec2::X), Ok(Some(Vec2::new(62.0, 40.0))));
}
