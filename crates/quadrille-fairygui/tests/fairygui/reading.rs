//! Versions, file names, atlases, branches and dependencies.

use quadrille_fairygui::{self as fairygui, ObjectKind, SpriteTurn, Ui, WarningKind};

use crate::{fixture::*, mutation::everything, writer::*};

pub(crate) fn deflate(body: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(body, 1)
}

#[test]
fn every_version_draws_the_same_compressed_or_not() {
    let latest = Screen::new(everything()).picture();
    assert!(latest.pixels().iter().any(|pixel| pixel.a > 0));
    for version in 1..=7 {
        for deflate in [None, Some(deflate as _)] {
            let mut package = everything();
            (package.version, package.deflate) = (version, deflate);
            let mut screen = Screen::new(package);
            assert_eq!(screen.packages().next().unwrap().version(), u32::from(version));
            assert!(screen.picture() == latest, "version {version}");
        }
    }
}

#[test]
fn pictures_are_found_under_each_engines_names() {
    let bytes = kit().component(main_of([4, 1], [Child::image("it", "red")])).bytes();
    for (descriptor, atlas) in [
        ("ui/P_fui.bytes", "ui/P_atlas0.png"),
        ("P.bin", "P_atlas0.png"),
        ("背包 v1.2.fui", "背包 v1.2_atlas0.png"),
        ("P/package.xml", "P/atlas0.png"),
    ] {
        let mut screen =
            Screen::load(vec![(descriptor, bytes.clone()), (atlas, kit_atlas())]).unwrap();
        assert_eq!(screen.rows(), ["rrrr"], "{descriptor}");
        assert!(screen.warnings().is_empty());
    }
}

#[test]
fn a_loose_image_is_its_own_texture() {
    let package = Package::new("P").item(0, "logo", "x1.png", [2, 1], all![0_u8, true]);
    let package = package.component(main_of([2, 1], [Child::image("it", "logo")]));
    let files = vec![("P/package.xml", package.bytes()), ("P/x1.png", png(&["rb"]))];
    assert_eq!(Screen::load(files).unwrap().rows(), ["rb"]);
}

#[test]
fn an_alpha_file_beside_the_atlas_cuts_it_by_its_green() {
    let package = Package::new("P").atlas([4, 1]).image("bar", [0, 0, 4, 1]);
    let bytes = package.component(main_of([4, 1], [Child::image("it", "bar")])).bytes();
    let files = vec![
        ("P.fui", bytes),
        ("P_atlas0.png", png(&["bbbb"])),
        ("P_atlas0!a.png", png(&["wkgr"])),
    ];
    let mut screen = Screen::load(files).unwrap();
    assert_eq!(screen.rows(), ["b.b."]);
    assert!(screen.scene().draw_list().describe().contains(" COMBINED"));
}

#[test]
fn an_atlas_that_was_resized_keeps_its_sprites() {
    let package = Package::new("P").atlas([4, 2]).image("half", [2, 0, 2, 2]);
    let bytes = package.component(main_of([2, 1], [Child::image("it", "half")])).bytes();
    let files = vec![("P.fui", bytes), ("P_atlas0.png", png(&["rrrrgggg"; 4]))];
    assert_eq!(Screen::load(files).unwrap().rows(), ["gg"]);
}

const UPRIGHT: [&str; 2] = ["rgb", "wkw"];
const COUNTER_CLOCKWISE: [&str; 3] = ["bw", "gk", "rw"];
const CLOCKWISE: [&str; 3] = ["wr", "kg", "wb"];

#[test]
fn the_sizes_of_turned_sprites_tell_their_style_whatever_the_file_is_called() {
    for (stored_size, atlas, file) in
        [([2, 3], COUNTER_CLOCKWISE, "P.bin"), ([3, 2], CLOCKWISE, "P_fui.bytes")]
    {
        let package = Package::new("P").atlas([2, 3]).bare_image("it", [3, 2]);
        let package = package.sprite("it", [0, 0, stored_size[0], stored_size[1]], true, None);
        let bytes = package.component(main_of([3, 2], [Child::image("it", "it")])).bytes();
        let mut screen = Screen::load(vec![(file, bytes), ("P_atlas0.png", png(&atlas))]).unwrap();
        assert_eq!(screen.rows(), UPRIGHT, "{file}");
    }
}

#[test]
fn a_square_sprite_turns_by_the_files_name_unless_the_caller_says() {
    let package = Package::new("P").atlas([2, 2]).bare_image("it", [2, 2]).sprite(
        "it",
        [0, 0, 2, 2],
        true,
        None,
    );
    let bytes = package.component(main_of([2, 2], [Child::image("it", "it")])).bytes();
    let files = |name| vec![(name, bytes.clone()), ("P_atlas0.png", png(&["rg", "bw"]))];
    assert_eq!(Screen::load(files("P_fui.bytes")).unwrap().rows(), ["br", "wg"]);
    assert_eq!(Screen::load(files("P.bin")).unwrap().rows(), ["gw", "rb"]);

    let told = quadrille_fairygui::Package::parse(&bytes)
        .unwrap()
        .with_sprite_turn(SpriteTurn::CounterClockwise);
    let mut screen =
        Screen::load(vec![("P.fui", Package::new("P").component(main_of([2, 2], [])).bytes())])
            .unwrap();
    *screen = Ui::new();
    screen.add_package(told, &mut loader(files("P.bin")), "P.bin").unwrap();
    screen.root = screen.create("P/Main").unwrap();
    assert_eq!(screen.rows(), ["br", "wg"]);
}

#[test]
fn glyphs_are_upright_in_both_kinds_of_font_and_both_styles() {
    let text =
        Child::text("it", "a", TextStyle { font: "ui://P/font", size: 2, ..TextStyle::default() });
    for (rect, atlas, file) in
        [([0, 0, 2, 3], COUNTER_CLOCKWISE, "P_fui.bytes"), ([0, 0, 3, 2], CLOCKWISE, "P.bin")]
    {
        let base = Package::new("P")
            .atlas([2, 3])
            .component(main_of([3, 2], [text.clone().at([-2, -2, 9, 9])]));
        let sheet = base
            .clone()
            .font("font", true, 2, &[('a', "", [0, 0, 0, 0, 3, 2, 3])])
            .sprite("font", rect, true, None);
        let images = base
            .font("font", false, 0, &[('a', "a", [0; 7])])
            .bare_image("a", [3, 2])
            .sprite("a", rect, true, None);
        for package in [sheet, images] {
            let mut screen =
                Screen::load(vec![(file, package.bytes()), ("P_atlas0.png", png(&atlas))]).unwrap();
            assert_eq!(screen.rows(), UPRIGHT, "{file}");
        }
    }
}

#[test]
fn a_branch_replaces_items_and_chooses_home_pages() {
    let package = kit()
        .image("flag", [4, 0, 4, 4])
        .image("flag2", [4, 4, 4, 4])
        .replaces_in_branch("fr", "flag2");
    let main = main_of([1, 1], [Child::image("it", "flag")])
        .controller_at("language", &["en", "fr"], all![2_u8])
        .controller_at("skin", &["day", "night"], all![3_u8, "theme"]);
    let mut screen = Screen::new(package.component(main));
    assert_eq!((screen.pixel(0, 0), screen.page(screen.root, "language")), (RED, Ok(0)));
    screen.set_branch("fr");
    screen.set_global("theme", "night");
    screen.root = screen.create("P/Main").unwrap();
    assert_eq!((screen.pixel(0, 0), screen.page(screen.root, "language")), (GREEN, Ok(1)));
    assert_eq!(screen.page(screen.root, "skin"), Ok(1));
}

fn needing_art() -> Vec<u8> {
    let children =
        [Child::rect("own", [0, 0, 1, 1], BLUE), Child::image("other", "Art/dot").moved([1, 0])];
    Package::new("P").needs("P").needs("Art").component(main_of([2, 1], children)).bytes()
}

#[test]
fn dependencies_load_from_beside_the_package_even_in_a_circle() {
    let art = Package::new("Art").needs("P").atlas([1, 1]).image("dot", [0, 0, 1, 1]).bytes();
    for [own, other, atlas] in [
        ["ui/P_fui.bytes", "ui/Art_fui.bytes", "ui/Art_atlas0.png"],
        ["ui/P/package.xml", "ui/Art/package.xml", "ui/Art/atlas0.png"],
    ] {
        let mut screen =
            Screen::load(vec![(own, needing_art()), (other, art.clone()), (atlas, png(&["g"]))])
                .unwrap();
        assert_eq!((screen.rows(), screen.warnings()), (vec!["bg".to_owned()], vec![]));
    }
}

#[test]
fn what_is_missing_is_named_and_the_rest_is_drawn() {
    let mut screen = Screen::load(vec![("P.fui", needing_art())]).unwrap();
    assert_eq!(screen.rows(), ["b."]);
    assert_eq!(
        screen.warnings(),
        [
            "P: the package `Art` that it needs was not loaded: Art.fui: entity not found",
            "P/Main.other: `ui://Art_____dot` was not found",
        ]
    );

    let children = [Child::image("image", "red"), Child::rect("own", [0, 0, 1, 1], BLUE)];
    let mut screen =
        Screen::load(vec![("P.fui", kit().component(main_of([2, 1], children)).bytes())]).unwrap();
    assert_eq!(screen.rows(), ["b."]);
    let warnings = screen.take_warnings();
    assert_eq!(
        (warnings.len(), warnings[0].kind(), warnings[0].item()),
        (1, WarningKind::Missing, "P/atlas0.png")
    );
}

#[test]
fn no_file_is_read_from_another_folder() {
    let package = Package::new("P").needs("../Art").item(4, "atlas0", "../x.png", [1, 1], all![]);
    let mut screen =
        Screen::load(vec![("P/package.xml", package.component(main_of([1, 1], [])).bytes())])
            .unwrap();
    let warnings = screen.warnings();
    assert!(
        warnings.len() == 2
            && warnings.iter().all(|one| one.ends_with("is not the name of a file")),
        "{warnings:?}"
    );
}

#[test]
fn a_long_string_replaces_its_entry() {
    let long = "a".repeat(70_000);
    assert_eq!(Screen::of(main_of([1, 1], [Child::text("it", &long, blocks())])).words("it"), long);
}

#[test]
fn wrong_names_list_the_right_ones() {
    let inner = Component::new("_Inner", [1, 1]).child(title());
    let main = main_of([1, 1], [Child::instance("frame", "_Inner"), Child::image("art", "red")]);
    let mut screen =
        Screen::new(kit().component(inner).component(main.controller("tab", &["bag", ""])));
    let (root, art) = (screen.root, screen.get("art"));
    let errors = [
        screen.create("P/Nain").unwrap_err(),
        screen.create("Q/Main").unwrap_err(),
        screen.create("Main").unwrap_err(),
        screen.find(root, "frame.titel").unwrap_err(),
        screen.set_page(root, "tabs", 0).unwrap_err(),
        screen.set_page(root, "tab", "map").unwrap_err(),
        screen.set_value(art, 1.0).unwrap_err(),
        screen.remove(art).unwrap_err(),
        screen.remove(root).and_then(|()| screen.set_visible(art, true)).unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.to_string()),
        [
            "P has no component `Nain`; it has Main, _Inner",
            "the UI has no package `Q`; it has P",
            "the UI has no component `Main`; it has P/Main",
            "P/Main.frame has no child `titel`; it has title",
            "P/Main has no controller `tabs`; it has tab",
            "the controller `tab` of P/Main has no page `map`; it has 0 (bag), 1",
            "the image P/Main.art is not a progress bar or a slider",
            "P/Main.art is part of its component's design: hide it, or remove the whole component",
            "the object was removed, or belongs to another `Ui`",
        ]
    );
    assert_eq!(screen.scene().node_count(), 1);
}

#[test]
fn an_id_of_another_ui_is_refused() {
    let [mut screen, other] =
        [(); 2].map(|()| Screen::of(main_of([1, 1], [Child::image("it", "red")])));
    assert!(
        screen.remove(other.root).is_err() && screen.set_visible(other.get("it"), false).is_err()
    );
    assert_eq!(screen.pixel(0, 0), RED);
}

#[test]
fn a_ui_can_move_to_another_thread() {
    let screen = Screen::of(main_of([1, 1], [Child::image("it", "red")]));
    assert_eq!(std::thread::spawn(move || { screen }.pixel(0, 0)).join().unwrap(), RED);
}

#[test]
fn a_ui_can_be_loaded_on_another_thread() {
    let package = kit().component(main_of([1, 1], [Child::image("it", "red")]));
    let mut files = loader(vec![("P.fui", package.bytes()), ("P_atlas0.png", kit_atlas())]);
    let loading = std::thread::spawn(move || {
        let mut ui = Ui::new();
        ui.load(&mut files, "P.fui").map(|()| ui)
    });
    let mut ui = loading.join().unwrap().unwrap();
    assert!(ui.create("P/Main").is_ok() && ui.take_warnings().is_empty());
}

#[test]
fn a_package_gives_a_child_the_kind_that_it_has_when_built() {
    let main = main_of([1, 1], [Child::instance("ok", "Ok"), Child::image("it", "red")]);
    let package = kit().component(Component::new("Ok", [1, 1]).button(0, 0)).component(main);
    let package = fairygui::Package::parse(&package.bytes()).unwrap();
    let children: Vec<_> = package.components().last().unwrap().children().collect();
    assert_eq!(children, [("ok", ObjectKind::Button), ("it", ObjectKind::Image)]);
}
