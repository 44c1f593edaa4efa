//! Typing, and what keys and a gamepad reach.

use quadrille_draw::{Color, View};
use quadrille_fairygui::{Action, Direction, Event, Input, Key};

use crate::{
    fixture::*,
    widgets::{button, gauge},
    writer::{Child, Component, Field, Gear, NULL, Pane, TextStyle, all, since},
};

/// 40×14, of one line.
pub(crate) fn input(
    name: &str,
    prompt: &str,
    pattern: &str,
    max_length: i32,
    is_password: bool,
) -> Child {
    let style = TextStyle { single_line: true, ubb: true, variables: true, ..blocks() };
    Child::text(name, "", style)
        .input(all![prompt, pattern, max_length, 4, is_password])
        .at([0, 0, 40, 14])
}

fn type_in(screen: &mut Screen, text: &str) -> Vec<Event> {
    Input::text(text).flat_map(|input| screen.input(input)).collect()
}

fn step(screen: &mut Screen, direction: Direction) -> Vec<Event> {
    screen.input(Input::Navigate(Action::Move(direction)))
}

#[test]
fn an_input_shows_its_prompt_until_it_is_typed_in() {
    let mut screen =
        Screen::of(main_of([60, 30], [input("it", "[color=#ff0000]a[/color]", "", 0, false)]));
    let it = screen.get("it");
    assert_eq!(&screen.rows()[5][..14], "..rrrr........");
    screen.click([20.0, 5.0]);
    assert_eq!(
        (screen.focus(), screen.pixel(4, 5), screen.keyboard_type(it)),
        (Some(it), CLEAR, Ok(4))
    );
    assert_eq!(type_in(&mut screen, "[b]{"), vec![Event::TextChanged(it); 4]);
    screen.input(Input::Key(Key::Backspace));
    assert_eq!(
        (screen.words("it"), screen.caret_rect().map(|caret| caret.min.x)),
        ("[b]".into(), Some(17.0))
    );
    assert_eq!(screen.input(Input::Key(Key::Enter)), [Event::Submitted(it)]);
    assert!(screen.is_typing(), "a chat goes on with the next message");
    screen.set_text_selection(it, 1..2).unwrap();
    assert_eq!(screen.text_selection(it), Ok(1..2));
    screen.set_focus(None).unwrap();
    let rows = screen.rows();
    assert_eq!(
        [1, 2, 11, 12].map(|y| &rows[y][..19]),
        [
            "...................",
            "..wwww.wwww.wwww...",
            "..wwww.wwww.wwww...",
            "..................."
        ]
    );
    screen.set_text(it, "{a}").unwrap();
    screen.set_focus(it).and_then(|()| screen.paste("c")).unwrap();
    assert_eq!(screen.words("it"), "{a}c");
    screen.input(Input::Key(Key::Escape));
    assert_eq!((screen.words("it"), screen.focus()), ("{a}".into(), None));
    screen.click([20.0, 5.0]);
    screen.click([50.0, 25.0]);
    assert_eq!((screen.focus(), screen.paste("x")), (None, Ok(false)));
}

#[test]
fn a_pattern_and_a_length_limit_what_is_typed() {
    for (pattern, length, expected) in [
        ("[0-9]", 0, "123"),
        ("", 3, "a1汉"),
        ("[\\u4e00-\\u9fa5]", 0, "汉"),
        ("^[0-9]+$", 2, "12"),
    ] {
        let mut screen = Screen::of(main_of([60, 30], [input("it", "", pattern, length, false)]));
        screen.click([5.0, 5.0]);
        type_in(&mut screen, "a1汉2 3");
        assert_eq!(screen.words("it"), expected);
    }
}

#[test]
fn a_password_stays_one_under_an_instances_settings() {
    let settings = all![
        11_u8,
        NULL,
        NULL,
        false,
        0,
        Some(all!["b", NULL, 0, 0, false]),
        since(5, all![NULL, 1.0_f32])
    ];
    let label = Component::new("Field", [40, 14])
        .extension(11, all![])
        .child(input("title", "", "", 0, true));
    let mut screen = Screen::new(
        kit()
            .component(label)
            .component(main_of([40, 14], [Child::instance("it", "Field").block(6, settings)])),
    );
    screen.click([5.0, 5.0]);
    let mut events = type_in(&mut screen, "secret");
    events.extend(
        [Key::SelectAll, Key::Copy, Key::Enter]
            .into_iter()
            .flat_map(|key| screen.input(Input::Key(key))),
    );
    assert_eq!(screen.words("it"), "secret");
    assert!(!format!("{events:?} {:?} {:?}", *screen, screen.scene()).contains("secret"));
    screen.set_focus(None).unwrap();
    assert!(!screen.rows().concat().contains('w'), "the font has letters, and no star");
}

#[test]
fn rich_text_has_the_controls_of_a_form() {
    let html = "<input name=who value='a&amp;' width=30><input type=hidden name=key value=k><input type=submit name=go value=b>";
    let form =
        Child::text("form", html, TextStyle { is_rich: true, ..blocks() }).at([0, 0, 90, 40]);
    let mut screen =
        Screen::new(kit().component(button("Plain", 0)).component(main_of([90, 40], [form])));
    screen.settings_mut().form_button = "ui://P/Plain".into();
    screen.update().unwrap();
    assert_eq!(
        ["form.who", "form.key", "form.go"].map(|name| screen.words(name)),
        ["a&", "k", "b"]
    );
    let ([x, y, width, height], go) = (screen.rect("form.who"), screen.rect("form.go"));
    assert_eq!(
        (x, width, height, go[0], screen.pixel(4, y as u32)),
        (3.0, 30.0, 20.0, 35.0, 0xa9a9a9ff)
    );
    screen.click([28.0, y + 10.0]);
    type_in(&mut screen, "z");
    screen.resize("form", [80.0, 40.0]);
    assert_eq!(screen.words("form.who"), "a&z");
    let button = screen.get("form.go");
    assert_eq!(
        screen.click([go[0] + 1.0, go[1] + 1.0]),
        [Event::FocusChanged(Some(button)), Event::Clicked(button)]
    );
}

#[test]
fn a_select_in_rich_text_is_a_combo_box() {
    let html = "<select name=pick value=y><option value=x>a</option><option value=y>b &lt;</option></select>c";
    let form =
        Child::text("form", html, TextStyle { is_rich: true, ..blocks() }).at([0, 0, 90, 40]);
    let combo = button("Combo", 0).extension(13, all![NULL]);
    let mut screen = Screen::new(kit().component(combo).component(main_of([90, 40], [form])));
    assert_eq!(
        screen.warnings(),
        [
            "P/Main.form: a control of its form is not shown, as `Settings::form_combo_box` is not set"
        ]
    );
    screen.settings_mut().form_combo_box = "ui://P/Combo".into();
    screen.root = screen.create("P/Main").unwrap();
    screen.update().unwrap();
    let pick = screen.get("form.pick");
    assert_eq!(
        (screen.choices(pick), screen.choice_values(pick), screen.words("form.pick")),
        (Ok(vec!["a", "b <"]), Ok(vec!["x", "y"]), "b <".into())
    );
}

#[test]
fn a_gamepad_reaches_every_kind_of_control_and_shows_where_it_is() {
    let link =
        Child::text("rich", "a <a href='x&amp;y'>bc</a>", TextStyle { is_rich: true, ..blocks() })
            .at([0, 60, 60, 14]);
    let story = Component::new("Story", [60, 20]).scrolling(Pane::VERTICAL).child(Child::rect(
        "long",
        [0, 0, 60, 60],
        RED,
    ));
    let children = [
        Child::instance("check", "Check"),
        Child::instance("away", "Check").moved([0, -500]),
        Child::instance("hidden", "Check").moved([0, 10]).gear(Gear::display(0, &["b"])),
        Child::instance("slider", "Slider").value(15, 3, 10).moved([0, 20]),
        input("input", "", "", 0, false).moved([0, 40]),
        link,
        Child::instance("story", "Story").moved([0, 80]),
    ];
    let package = kit()
        .component(button("Check", 1))
        .component(gauge("Slider", 15, 2, false))
        .component(story);
    let mut screen =
        Screen::new(package.component(main_of([120, 100], children).controller("c", &["a", "b"])));
    screen.settings_mut().focus_color = Color::BLACK;
    screen.set_view(View::new(120, 100)).unwrap();
    let reach = |screen: &mut Screen, direction, name| {
        step(screen, direction);
        assert_eq!(screen.focus(), Some(screen.get(name)), "{name}");
    };
    reach(&mut screen, Direction::Down, "check");
    reach(&mut screen, Direction::Up, "check");
    assert_eq!([screen.pixel(10, 0), screen.pixel(10, 5)], [0x000000ff, BLUE]);
    screen.input(Input::Navigate(Action::Accept));
    assert_eq!(screen.is_selected(screen.get("check")), Ok(true));
    reach(&mut screen, Direction::Down, "slider");
    assert!(matches!(step(&mut screen, Direction::Right)[..], [Event::Slid { value: 4.0, .. }]));
    assert_eq!([screen.pixel(10, 0), screen.pixel(80, 20)], [GREEN, 0x000000ff]);
    reach(&mut screen, Direction::Down, "input");
    reach(&mut screen, Direction::Down, "rich");
    assert!(
        matches!(&screen.input(Input::Navigate(Action::Accept))[..], [Event::LinkClicked { href, .. }] if href == "x&y")
    );
    reach(&mut screen, Direction::Down, "story");
    reach(&mut screen, Direction::Down, "story");
    assert_eq!(screen.on("story", |ui, id| ui.scroll_position(id)).y, 40.0);

    screen.on("input", |ui, id| ui.set_focusable(id, false));
    screen.on("slider", |ui, id| ui.set_focus(id));
    reach(&mut screen, Direction::Down, "rich");
    assert_eq!(
        ["input", "check"].map(|name| screen.is_focusable(screen.get(name))),
        [Ok(false), Ok(true)]
    );
}
