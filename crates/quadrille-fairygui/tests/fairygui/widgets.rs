//! Buttons, labels, gauges and combo boxes, as designed and as set from code.

use quadrille_fairygui::Ui;

use crate::{fixture::*, writer::*};

/// 20×10: red when up, green when down, blue under the pointer, and white when both.
pub(crate) fn button(name: &str, mode: u8) -> Component {
    let looks = [("up", RED), ("down", GREEN), ("over", BLUE), ("selectedOver", WHITE)];
    let looks = looks.map(|(page, color)| {
        Child::rect(page, [0, 0, 20, 10], color).gear(Gear::display(0, &[page]))
    });
    Component::new(name, [20, 10]).button(mode, 0).children(looks).child(title())
}

/// A progress bar (14) or a slider (15), 110 wide, whose bar is 100 wide when full.
pub(crate) fn gauge(name: &str, kind: u8, title_format: u8, is_reversed: bool) -> Component {
    let grip = Child::rect("grip", [100, 0, 10, 10], BLUE).related(0, 6, false);
    Component::new(name, [110, 10])
        .children([Child::rect("bar", [5, 0, 100, 10], RED), title(), grip])
        .extension(kind, all![title_format, is_reversed, since(2, [true, true])])
}

#[test]
fn a_title_and_an_icon_pass_through_nested_labels() {
    let inner = Component::new("Inner", [20, 20])
        .children([title(), Child::loader("icon", "", 4).at([0, 0, 1, 1])]);
    let outer = Component::new("Outer", [20, 20])
        .children([Child::instance("title", "Inner"), Child::instance("icon", "Inner")]);
    let settings =
        all![11_u8, "a", "ui://P/green", Some(BLUE), 0, false, since(5, all![NULL, 1.0_f32])];
    let main = main_of([20, 20], [Child::instance("it", "Outer").block(6, settings)]);
    let labels =
        kit().component(inner.extension(11, all![])).component(outer.extension(11, all![]));
    let mut screen = Screen::new(labels.component(main));
    assert_eq!(
        (screen.words("it.title.title"), screen.pixel(0, 0), screen.pixel(3, 3)),
        ("a".into(), GREEN, BLUE)
    );
}

#[test]
fn a_progress_bar_shows_its_value_by_length_and_title() {
    for (format, is_reversed, words, x) in [
        (0, false, "29%", 5.0),
        (1, false, "58/200", 5.0),
        (2, true, "58", 76.0),
        (3, true, "200", 76.0),
    ] {
        let main = main_of([110, 10], [Child::instance("it", "Bar").value(14, 58, 200)]);
        let mut screen =
            Screen::new(kit().component(gauge("Bar", 14, format, is_reversed)).component(main));
        assert_eq!(
            (screen.words("it.title"), screen.rect("it.bar")),
            (words.into(), [x, 0.0, 29.0, 10.0])
        );
    }
}

#[test]
fn a_progress_bar_follows_its_size_and_range() {
    let mut screen = Screen::of(gauge("Main", 14, 0, false));
    assert_eq!(screen.rect("bar")[2], 100.0, "on its own it keeps its design");
    screen.resize("", [210.0, 10.0]);
    assert_eq!(screen.rect("bar")[2], 100.0, "half of 200");
    screen.on("", |ui, id| ui.set_range(id, 40.0..=80.0));
    assert_eq!(screen.rect("bar")[2], 50.0);
    for (value, width) in [(1e9, 200.0), (-1.0, 0.0), (f64::NAN, 0.0)] {
        screen.on("", |ui, id| ui.set_value(id, value));
        assert_eq!(screen.rect("bar")[2], width);
    }
}

#[test]
fn a_bar_with_a_fill_method_is_filled_and_not_resized() {
    let bar = Child::image("bar", "red").block(5, all![false, 0_u8, 1_u8, 0_u8, true, 1.0_f32]);
    let mut screen = Screen::of(main_of([4, 1], [bar]).extension(14, all![0_u8, false]));
    screen.on("", |ui, id| ui.set_value(id, 75.0));
    assert_eq!((screen.rows(), screen.rect("bar")[2]), (vec!["rrr.".into()], 4.0));
}

#[test]
fn a_tied_radio_button_is_selected_exactly_on_its_page() {
    let tab = |page| Child::instance(page, "Radio").button(["off", "on"], (0, page));
    let main = main_of([20, 10], [tab("a"), tab("b")]).controller("tab", &["a", "b"]);
    let mut screen = Screen::new(kit().component(button("Radio", 2)).component(main));
    assert_eq!([screen.words("a"), screen.words("b")], ["on", "off"]);
    screen.on("b", |ui, id| ui.set_selected(id, true));
    assert_eq!(
        ([screen.words("a"), screen.words("b")], screen.page(screen.root, "tab")),
        (["off".into(), "on".into()], Ok(1))
    );
    screen.turn("tab", "a");
    assert_eq!(["a", "b"].map(|name| screen.is_selected(screen.get(name)).unwrap()), [true, false]);
}

#[test]
fn a_disabled_button_uses_its_own_page_if_it_has_one() {
    let own = Component::new("Own", [20, 10])
        .controller("button", &["up", "disabled"])
        .extension(12, all![0_u8, NULL, 1.0_f32, 0_u8, 0.0_f32])
        .child(Child::rect("it", [0, 0, 20, 10], RED).gear(Gear::new(
            4,
            0,
            "disabled",
            [BLUE, CLEAR],
        )));
    let main = main_of(
        [40, 10],
        [Child::instance("own", "Own"), Child::instance("plain", "Plain").moved([20, 0])],
    );
    let mut screen =
        Screen::new(kit().component(own).component(button("Plain", 0)).component(main));
    ["own", "plain"]
        .into_iter()
        .for_each(|name| screen.on(name, |ui, id| ui.set_enabled(id, false)));
    assert_eq!([screen.pixel(1, 1), screen.pixel(21, 1)], [BLUE, 0x4c4c4cff]);
    assert_eq!(screen.click([1.0, 1.0]), [quadrille_fairygui::Event::Clicked(screen.root)]);
}

pub(crate) fn combo_box(name: &str) -> Child {
    let choices = records(["low", "high"].map(|title| all![title, NULL, NULL]));
    Child::instance(name, "Combo").block(
        6,
        all![13_u8, choices, NULL, NULL, false, 10, 0_u8, 0_i16, since(5, all![NULL, 1.0_f32])],
    )
}

#[test]
fn a_combo_box_and_its_controller_follow_each_other() {
    let main = main_of([20, 10], [combo_box("it")]).controller("quality", &["a", "b"]);
    let mut screen =
        Screen::new(kit().component(button("Combo", 0).extension(13, all![NULL])).component(main));
    assert_eq!(
        (screen.words("it"), screen.choices(screen.get("it"))),
        ("low".into(), Ok(vec!["low", "high"]))
    );
    screen.turn("quality", "b");
    assert_eq!(
        (screen.words("it"), screen.on("it", |ui, id| Ui::selection(ui, id))),
        ("high".into(), vec![1])
    );
    screen.on("it", |ui, id| ui.select(id, 0));
    assert_eq!(screen.page(screen.root, "quality"), Ok(0));
}
