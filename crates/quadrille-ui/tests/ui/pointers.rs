//! The mouse and fingers.

use quadrille_ui::{
    Action, Direction, Event, Input, Key,
    TouchPhase::{Began, Cancelled, Ended, Moved},
    When, Widget,
    draw::Color,
    scene::{HitArea, Node},
};

use crate::fixture::*;

#[test]
fn a_click_bubbles_to_the_nearest_widget() {
    let mut screen = Screen::new();
    let outer = screen.widget(ROOT, [0, 0, 200, 100], Widget::listener());
    let inner = screen.button(outer, [10, 10, 50, 50]);
    let icon = screen.rect(inner, [0, 0, 10, 10]);
    assert!(
        has!(screen.click(12, 12), Event::Clicked { node, target, .. } if [node, target] == [inner, icon])
    );
    assert!(screen.is(inner, When::Hovered) && screen.is(outer, When::Hovered));
    assert_eq!(clicks(&screen.click(150, 50)), [outer]);
    assert!(!screen.is(inner, When::Hovered));
}

#[test]
fn a_press_is_a_click_only_if_it_ends_on_its_widget_or_near_its_start() {
    let mut screen = Screen::new();
    let button = screen.button(ROOT, [0, 0, 200, 50]);
    for (end, is_click) in [([190, 5], true), ([20, 54], true), ([20, 70], false)] {
        screen.send([press(20, 45), hover(end[0], end[1])]);
        assert_eq!(screen.is(button, When::Pressed), is_click);
        assert_eq!(clicks(&screen.send([release(end[0], end[1])])).len(), usize::from(is_click));
        assert!(!screen.is(button, When::Pressed));
    }
    for end in [Input::Leave, Input::Deactivate] {
        assert_eq!(clicks(&screen.send([press(5, 5), end, release(5, 5)])), []);
    }
}

#[test]
fn the_host_is_told_whose_input_it_is() {
    let mut screen = Screen::new();
    let (button, plain) = (screen.button(ROOT, [0, 0, 50, 50]), screen.rect(ROOT, [40, 0, 50, 50]));
    let script = [
        (press(300, 5), false),
        // The game's drag stays the game's.
        (hover(5, 5), false),
        (release(5, 5), false),
        (hover(6, 5), true),
        (press(45, 5), true),
        (hover(300, 5), true),
        (release(300, 5), true),
        (wheel(1.0), false),
        (Input::Key(Key::Escape), false),
        (Input::text("w").next().unwrap(), false),
    ];
    for (input, is_taken) in script {
        assert_eq!(
            (clicks(&screen.send([input])), screen.was_taken),
            (vec![], is_taken),
            "{input:?}"
        );
    }
    screen.scene.set_hittable(plain, false).unwrap();
    assert_eq!(clicks(&screen.click(45, 5)), [button]);
}

#[test]
fn double_right_and_long_clicks() {
    let mut screen = Screen::new();
    screen.widget(ROOT, [0, 0, 50, 50], Widget::button().with_long_press(true));
    let doubles = [0, 10, 10, 10, 30].map(|frames| {
        screen.frames(frames);
        has!(screen.click(5, 5), Event::DoubleClicked { .. })
    });
    assert_eq!(doubles, [false, true, false, true, false]);

    let point = [5.0, 5.0].into();
    assert!(matches!(
        screen.send([Input::RightPress(point), Input::RightRelease(point)])[..],
        [Event::RightClicked { .. }]
    ));
    screen.send([press(5, 5)]);
    assert_eq!(screen.frames(29), []);
    assert!(matches!(screen.frames(2)[..], [Event::LongPressed { .. }]));
    assert_eq!(screen.send([release(5, 5)]), []);
}

#[test]
fn fingers_are_independent() {
    let mut screen = Screen::new();
    let (stick, fire) = (
        screen.widget(ROOT, [0, 0, 100, 100], Widget::handle()),
        screen.button(ROOT, [500, 0, 50, 50]),
    );
    screen.send([touch(1, Began, 50, 50), touch(2, Began, 510, 10)]);
    assert!(screen.is(stick, When::Pressed) && screen.is(fire, When::Pressed));
    let events = screen.send([touch(1, Moved, 520, 20), touch(2, Ended, 510, 10)]);
    assert!(has!(events, Event::Dragged { node, point, .. } if node == stick && point.x == 520.0));
    assert_eq!(clicks(&events), [fire]);
    assert!(!screen.is(fire, When::Hovered), "a captured finger hovers over nothing else");
    assert_eq!(
        clicks(&screen.send([
            touch(3, Began, 510, 10),
            touch(3, Cancelled, 510, 10),
            touch(1, Ended, 520, 20)
        ])),
        []
    );
    assert!(!screen.is(stick, When::Pressed) && !screen.is(fire, When::Pressed));
}

#[test]
fn a_still_pointer_notices_what_moves_under_it_and_looks_follow() {
    let mut screen = Screen::new();
    let button = screen.group(ROOT, [100, 0]);
    let (plate, glow, red) = (
        screen.rect(button, [0, 0, 50, 50]),
        screen.rect(button, [0, 0, 5, 5]),
        Color::hex(0xff0000),
    );
    screen.set(
        button,
        Widget::button().showing(When::Hovered, glow).tinting(When::Hovered, plate, red),
    );
    screen.send([hover(20, 20)]);
    for (x, color) in [(100.0, Color::WHITE), (0.0, red), (60.0, Color::WHITE)] {
        screen.scene.set_position(button, [x, 0.0]).unwrap();
        screen.frames(1);
        assert_eq!((screen.shows(glow), screen.scene.color(plate)), (color == red, Ok(color)));
    }
}

#[test]
fn a_disabled_widget_blocks_and_does_nothing() {
    let mut screen = Screen::new();
    screen.button(ROOT, [0, 0, 50, 50]);
    let panel = screen.widget(ROOT, [0, 0, 50, 50], Widget::listener());
    let inner = screen.button(panel, [0, 0, 20, 20]);
    screen.send([press(5, 5)]);
    screen.ui.set_enabled(panel, false).unwrap();
    assert_eq!(clicks(&screen.send([release(5, 5), press(5, 5), release(5, 5)])), []);
    assert!(screen.was_taken && !screen.is(inner, When::Hovered) && screen.ui.focus().is_none());
}

#[test]
fn a_group_is_hit_in_its_hit_area() {
    let mut screen = Screen::new();
    let area = HitArea::new([0.0, 0.0, 40.0, 40.0]).with_bitmap(
        [0.0, 0.0, 40.0, 40.0],
        [2, 2],
        [0b1001].into(),
    );
    let group =
        screen.add(ROOT, Node::group().with_position([100.0, 0.0]).with_hit_area(area.clone()));
    let child = screen.rect(group, [20, 0, 100, 10]);
    for (area, beside) in [(area.clone(), Some(child)), (area.with_confinement(true), None)] {
        screen.scene.set_hit_area(group, area).unwrap();
        screen.settle();
        let hits = [[105.0, 5.0], [125.0, 25.0], [105.0, 25.0], [125.0, 5.0]]
            .map(|point| screen.scene.hit_test(point));
        assert_eq!(hits, [Some(group), Some(group), None, beside]);
    }
}

#[test]
fn a_payload_is_dragged_and_dropped() {
    let mut screen = Screen::new();
    let source = screen.widget(ROOT, [0, 0, 50, 50], Widget::button().with_payload(7));
    let slot = screen.widget(ROOT, [100, 0, 50, 50], Widget::button().with_drop_target(true));
    for (x, cancel, expected) in
        [(120, None, Some(slot)), (300, None, None), (120, Some(Input::Key(Key::Escape)), None)]
    {
        assert!(has!(
            screen.send([press(10, 10), hover(20, 10)]),
            Event::PickedUp { payload: 7, .. }
        ));
        let ghost = screen.rect(source, [0, 0, 20, 20]);
        screen.ui.set_ghost(&mut screen.scene, ghost).unwrap();
        screen.send([hover(x, 30)]);
        assert_eq!(screen.frame(ghost), [x - 10, 20, 20, 20]);
        assert_eq!(
            [screen.is(source, When::Carried), screen.is(slot, When::DropTarget)],
            [true, x == 120]
        );
        let events = screen.send(cancel.into_iter().chain([release(x, 30)]));
        assert!(
            matches!(events[..], [Event::Dropped { target, payload: 7, .. }] if target == expected),
            "{events:?}"
        );
        assert!(!screen.scene.contains(ghost) && !screen.is(source, When::Carried));
    }
    screen.ui.pick_up(&mut screen.scene, source).unwrap();
    screen.go(Direction::Right);
    assert!(
        matches!(screen.act(Action::Accept)[..], [Event::Dropped { target, .. }] if target == Some(slot))
    );
}

#[test]
fn a_finger_scrolls_a_list_of_payloads_and_picks_one_up_sideways_or_after_holding() {
    for (hold, end, picks_up) in [(0, [20, 0], false), (0, [60, 40], true), (40, [20, 0], true)] {
        let mut screen = Screen::new();
        let [pane, content] = screen.pane(ROOT, [0, 0, 100, 100], |pane| pane);
        screen.widget(content, [0, 0, 100, 500], Widget::button().with_payload(1));
        screen.send([touch(0, Began, 20, 40)]);
        screen.frames(hold);
        let events = screen.send([touch(0, Moved, end[0], end[1])]);
        assert_eq!(
            (has!(events, Event::PickedUp { .. }), screen.offset(pane)[1]),
            (picks_up, if picks_up { 0.0 } else { 40.0 })
        );
    }
}

#[test]
fn a_title_bar_raises_and_moves_its_window_and_its_button_still_clicks() {
    let mut screen = Screen::new();
    let window = screen.group(ROOT, [100, 100]);
    let bar = screen.widget(window, [0, 0, 200, 20], Widget::title_bar(window));
    let (close, other) = (screen.button(bar, [180, 0, 20, 20]), screen.rect(ROOT, [0, 0, 10, 10]));
    screen.send([press(110, 110), hover(-500, 300), release(-500, 300)]);
    assert_eq!(screen.frame(window), [-10, 290, 200, 20]);
    assert!(screen.scene.children(ROOT).unwrap().eq([other, window]));
    assert_eq!(clicks(&screen.click(180, 300)), [close]);
}
