//! What is set can be read.

use quadrille_draw::{Color, glam::Vec2};
use quadrille_fairygui::{ObjectKind, Package as Descriptor};

use crate::{fixture::*, lists::scroll_bar, widgets::gauge, writer::*};

#[test]
fn every_getter_gives_what_its_setter_set() {
    let filled = Child::new(0, "filled", all![false, 0_u8, 1_u8, 0_u8, true, 1.0_f32]).of("red");
    let children = [
        filled,
        Child::loader("icon", "", 0),
        Child::text("it", "", TextStyle { ubb: true, variables: true, ..blocks() }),
        Child::instance("bar", "Gauge"),
    ];
    let mut ui = Screen::new(
        kit()
            .component(gauge("Gauge", 14, 0, false))
            .component(scroll_bar())
            .component(main_of([1, 1], children)),
    );
    let [filled, icon, it, bar] = ["filled", "icon", "it", "bar"].map(|name| ui.get(name));
    macro_rules! round_trip {
        ($($id:ident: $set:ident, $get:ident, $value:expr;)+) => {$(
            ui.$set($id, $value).unwrap();
            assert_eq!(ui.$get($id).unwrap(), $value, stringify!($get));
        )+};
    }
    round_trip! {
        icon: set_size, size, Vec2::new(3.0, 4.0);
        icon: set_position, position, Vec2::new(1.0, 2.0);
        icon: set_scale, scale, Vec2::new(5.0, 6.0);
        icon: set_skew, skew, Vec2::new(7.0, 8.0);
        icon: set_pivot_share, pivot_share, Vec2::new(0.25, 0.5);
        icon: set_rotation, rotation, 9.0;
        icon: set_alpha, alpha, 0.5;
        icon: set_color, color, Color::BLACK;
        icon: set_visible, visible, false;
        icon: set_hittable, hittable, false;
        bar: set_opaque, is_opaque, false;
        icon: set_enabled, is_enabled, false;
        icon: set_playing, is_playing, false;
        icon: set_frame, frame, 3;
        icon: set_icon, icon, "ui://P/red";
        filled: set_fill_amount, fill_amount, 0.25;
        it: set_markup, markup, "[b]{x}";
        bar: set_range, range, 2.0..=4.0;
    }
    ui.set_variable(it, "x", "y").and(ui.set_default_scroll_bars(Some("P/Bar"), None)).unwrap();
    ui.set_branch("de");
    ui.set_global("a", "b");
    assert_eq!(
        (ui.variable(it, "x"), ui.branch(), ui.global("a"), ui.family_font("none")),
        (Ok(Some("y")), "de", Some("b"), None)
    );
    assert_eq!(ui.default_scroll_bars(), [Some("ui://P_______Bar"), None]);
}

#[test]
fn a_descriptor_tells_what_it_holds_before_it_is_loaded() {
    let style = TextStyle { font: "Arial", ..TextStyle::default() };
    let main = main_of([30, 20], [Child::text("name", "hi", style)])
        .controller("tab", &["map", "bag"])
        .transition(Transition::new("show", []));
    let bytes =
        Package::new("P").needs("Icons").component(main).replaces_in_branch("de", "Main").bytes();
    assert!(Descriptor::is_descriptor(&bytes) && !Descriptor::is_descriptor(b"{}"));
    let mut files = loader(vec![("P.fui", bytes)]);
    let package = Descriptor::open(&mut files, "P.fui").unwrap();
    assert_eq!((package.name(), package.id(), package.item_count()), ("P", &*id_of("P"), 1));
    assert!(package.dependencies().eq(["Icons"]) && package.branches().eq(["de"]));
    assert_eq!(Vec::from_iter(package.font_families()), ["Arial"]);

    let main = package.components().next().unwrap();
    assert_eq!(
        (main.name(), main.id(), main.kind(), main.size(), main.is_exported()),
        ("Main", "Main", ObjectKind::Component, [30, 20], true)
    );
    assert!(
        main.transitions().eq(["show"]) && main.controllers().eq([("tab", vec!["map", "bag"])])
    );
}

#[test]
fn an_object_tells_its_name_its_kind_and_how_to_escape_for_it() {
    let style = TextStyle { ubb: true, ..blocks() };
    let mut ui =
        Screen::of(main_of([1, 1], [Child::text("it", "", style)]).controller("tab", &["a", ""]));
    let it = ui.get("it");
    assert_eq!(
        (ui.name(it), ui.kind(it), ui.user_data(it)),
        (Ok("it"), Ok(ObjectKind::Text), Ok(""))
    );
    assert_eq!(ui.pages(ui.root, "tab"), Ok(vec!["a", ""]));
    let markup = format!("[b]{}[/b]", ui.escape(it, "[i]x").unwrap());
    ui.set_markup(it, &markup).unwrap();
    assert_eq!(ui.words("it"), "[i]x");

    let strings = quadrille_fairygui::Translation::parse(
        b"<resources><string name='a-b'>xy</string></resources>",
    );
    ui.set_translation(strings.unwrap()).unwrap();
    assert_eq!(String::from_iter(ui.translation().characters()), "xy");

    ui.settings_mut().scroll_step = 7.0;
    assert_eq!((ui.settings().scroll_step, ui.default_font()), (7.0, None));
}
