//! Controllers and gears.

use std::time::Duration;

use crate::{fixture::*, writer::*};

fn geared(children: impl IntoIterator<Item = Child>) -> Screen {
    let package =
        kit().clip("clip", [4, 4], 100, &[([0, 0, 4, 4], 0, "red"), ([0, 0, 4, 4], 0, "green")]);
    let main =
        main_of([100, 40], children).controller("c", &["a", "b"]).controller("d", &["x", "y"]);
    Screen::new(package.component(main))
}

fn square(gear: Gear) -> Child {
    Child::rect("it", [0, 0, 4, 4], RED).gear(gear)
}

#[test]
fn gears_of_looks_set_a_page_and_restore_the_design() {
    for (child, on_b) in [
        (square(Gear::display(0, &["a"])), CLEAR),
        (square(Gear::new(3, 0, "b", all![0.2_f32, 0.0_f32, true, true])), 0x4b4b4b33),
        (square(Gear::new(4, 0, "b", [BLUE, CLEAR])), BLUE),
        (Child::clip("it", "clip").gear(Gear::new(5, 0, "b", all![false, 1])), GREEN),
        (
            Child::loader("it", "ui://P/red", 4).at([0, 0, 4, 4]).gear(Gear::new(
                7,
                0,
                "b",
                "ui://P/green",
            )),
            GREEN,
        ),
    ] {
        let mut screen = geared([child]);
        screen.turn("c", "b");
        screen.advance(Duration::from_millis(100));
        assert_eq!(screen.pixel(1, 1), on_b);
        screen.turn("c", "a");
        assert_eq!(screen.pixel(1, 1), RED);
    }
}

#[test]
fn gears_of_geometry_and_text_set_a_page_and_restore_the_design() {
    let text = |gear| Child::text("it", "ab", TextStyle { auto_size: 1, ..blocks() }).gear(gear);
    let grown = || Gear::new(2, 0, "b", all![[8, 6], [1.0_f32; 2]]);
    for (child, on_b) in [
        (square(Gear::new(1, 0, "b", [7, 9])), [7.0, 9.0, 4.0, 4.0]),
        (square(Gear::percent(0, "b", [0.5, 0.25])), [50.0, 10.0, 4.0, 4.0]),
        (square(grown()).pivot([0.5, 0.5], false), [-2.0, -1.0, 8.0, 6.0]),
        (
            square(grown()).pivot([0.5, 0.5], false).gear(Gear::new(1, 0, "b", [7, 9])),
            [7.0, 9.0, 8.0, 6.0],
        ),
        (text(Gear::new(9, 0, "b", 20)), [0.0, 0.0, 24.0, 24.0]),
        (text(Gear::new(6, 0, "b", "abc")), [0.0, 0.0, 19.0, 14.0]),
    ] {
        let mut screen = geared([child]);
        let on_a = screen.rect("it");
        screen.turn("c", "b");
        assert_eq!(screen.rect("it"), on_b);
        screen.turn("c", "a");
        assert_eq!(screen.rect("it"), on_a);
    }
}

#[test]
fn two_display_gears_combine() {
    for (is_either, expected) in
        [(false, [true, false, false, false]), (true, [true, true, true, false])]
    {
        let mut screen = geared([square(Gear::display(0, &["a"])).gear(Gear::second_display(
            1,
            &["x"],
            is_either,
        ))]);
        let shown = [("a", "x"), ("a", "y"), ("b", "x"), ("b", "y")].map(|(c, d)| {
            screen.turn("c", c);
            screen.turn("d", d);
            screen.shows("it")
        });
        assert_eq!(shown, expected);
    }
}

#[test]
fn code_changes_one_page_and_a_relation_changes_all() {
    let mut screen = geared([square(Gear::new(1, 0, "b", [7, 9])).related(-1, 6, false)]);
    screen.on("it", |ui, id| ui.set_position(id, [1.0, 1.0]));
    screen.resize("", [110.0, 40.0]);
    assert_eq!(screen.rect("it")[..2], [11.0, 1.0]);
    screen.turn("c", "b");
    assert_eq!(screen.rect("it")[..2], [17.0, 9.0]);
    screen.turn("c", "a");
    assert_eq!(screen.rect("it")[..2], [11.0, 1.0]);
}

#[test]
fn actions_and_overrides_turn_the_controllers_of_children() {
    let lamp =
        Component::new("Lamp", [4, 4]).controller("state", &["off", "dim", "on"]).child(title());
    let overrides =
        all![-1_i16, list([all!["state", "dim"]]), list([all!["title", 0_i16, "hall"]])];
    let main = main_of(
        [4, 4],
        [Child::instance("one", "Lamp").block(4, overrides), Child::instance("two", "Lamp")],
    )
    .controller("c", &["off", "on"])
    .action(&["on"], "one", "state", "~2")
    .action(&[], "two", "state", "~1");
    let mut screen = Screen::new(kit().component(lamp).component(main));
    let pages = |screen: &Screen| {
        ["one", "two"].map(|lamp| screen.page(screen.get(lamp), "state").unwrap())
    };
    assert_eq!((pages(&screen), screen.words("one.title")), ([1, 0], "hall".into()));
    screen.turn("c", "on");
    assert_eq!(pages(&screen), [2, 1]);
}

#[test]
fn a_controller_named_grayed_takes_the_place_of_grey() {
    let inner = Component::new("Inner", [4, 4])
        .controller("grayed", &["no", "yes"])
        .child(square(Gear::new(4, 0, "yes", [BLUE, CLEAR])));
    let mut screen = Screen::new(
        kit().component(inner).component(main_of([4, 4], [Child::instance("it", "Inner")])),
    );
    screen.on("it", |ui, id| ui.set_enabled(id, false));
    assert_eq!(screen.pixel(1, 1), BLUE);
}
