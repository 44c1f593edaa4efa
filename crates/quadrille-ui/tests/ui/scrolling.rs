//! Panes. The worked values are those of FairyGUI's rules.

use std::time::Duration;

use quadrille_ui::{
    Arrangement, Axis, Edge, Event, Layout, Pane, ScrollBar, Snap, When, scene::NodeId,
};

use crate::fixture::*;

/// A pane of 100×500 at the origin, over content this long.
fn tall(length: i32, design: impl FnOnce(Pane) -> Pane) -> (Screen, NodeId) {
    let mut screen = Screen::new();
    let [pane, content] = screen.pane(ROOT, [0, 0, 100, 500], design);
    screen.button(content, [0, 0, 100, length]);
    (screen, pane)
}

/// Drags up at a steady speed for long enough that the pane knows it, and lets go.
fn fling(screen: &mut Screen, step: i32, frames: i32) {
    screen.send([press(50, 400)]);
    for frame in 1..=frames {
        screen.ui.send(&mut screen.scene, hover(50, 400 - step * frame));
        screen.frames(1);
    }
    screen.send([release(50, 400 - step * frames)]);
}

#[test]
fn a_drag_scrolls_and_cancels_the_click() {
    let (mut screen, pane) = tall(2000, |pane| pane);
    assert_eq!(clicks(&screen.send([press(50, 400), hover(50, 395), release(50, 395)])).len(), 1);
    let events = screen.send([press(50, 400), hover(50, 391)]);
    assert_eq!((events, screen.offset(pane)), (vec![Event::Scrolled(pane)], [0.0, 9.0]));
    assert!(!screen.is(screen.ui.focus().unwrap(), When::Pressed));
    assert_eq!(screen.send([release(50, 391)]), [Event::ScrollEnded(pane)]);
}

#[test]
fn a_fling_glides_as_far_and_as_long_as_in_fairygui() {
    // 480, 1,020 and 3,000 a second. The glide lasts ln(60 / v) / (60 ln 0.967), and covers 0.4 v of that.
    for (step, distance, frames) in [(8, 0.0, 0), (17, 574.0, 85), (50, 2331.0, 117)] {
        let (mut screen, pane) = tall(100_000, |pane| pane);
        fling(&mut screen, step, 90);
        let (start, mut counted) = (screen.offset(pane)[1], 0);
        while screen.ui.time_to_wake().is_some() {
            screen.frames(1);
            counted += 1;
        }
        assert_eq!((screen.offset(pane)[1] - start, counted), (distance, frames));
    }
}

#[test]
fn a_press_stops_a_glide_and_clicks_nothing_and_a_pause_leaves_no_speed() {
    let (mut screen, pane) = tall(100_000, |pane| pane);
    fling(&mut screen, 50, 20);
    screen.frames(5);
    let caught = screen.offset(pane);
    assert_eq!(clicks(&screen.click(50, 50)), []);
    screen.send([press(50, 400), hover(50, 100)]);
    screen.frames(40);
    screen.send([release(50, 100)]);
    screen.frames(40);
    assert_eq!(screen.offset(pane)[1], caught[1] + 300.0);
}

#[test]
fn a_glide_bounces_alike_at_any_frame_rate() {
    let run = |bounce: bool, step: u64, total: u64| {
        let (mut screen, pane) = tall(1700, |pane| pane.with_bounce(bounce));
        fling(&mut screen, 50, 20);
        let offsets = (0..total / step).map(|_| {
            screen.wait(Duration::from_millis(step));
            screen.offset(pane)[1]
        });
        offsets.fold([0.0; 2], |[most, _], offset| [offset.max(most), offset])
    };
    assert!(
        (run(true, 1, 200)[0] - 1220.0).abs() < 0.5
            && (run(true, 1, 200)[1] - run(true, 100, 200)[1]).abs() < 1e-6
    );
    assert_eq!([run(true, 500, 1000)[1], run(false, 1, 200)[0]], [1200.0; 2]);
}

#[test]
fn pulling_past_an_edge_is_reported_and_can_be_held_open() {
    let (mut screen, pane) = tall(100, |pane| pane);
    screen.send([press(50, 10), hover(50, 110)]);
    assert_eq!((screen.offset(pane)[1], screen.ui.scroll_position(pane).unwrap().y), (-50.0, 0.0));
    assert!(has!(screen.send([release(50, 110)]), Event::Pulled { edge: Edge::Start, .. }));
    for header in [35.0, 0.0] {
        screen.ui.hold_open(&mut screen.scene, pane, Edge::Start, header).unwrap();
        screen.frames(20);
        assert_eq!(screen.offset(pane)[1], f64::from(-header));
    }
}

#[test]
fn pages_turn_at_three_tenths_and_one_at_a_time() {
    let (mut screen, pane) = tall(1800, |pane| pane.with_snap(Snap::Pages));
    for (pull, expected) in [(149, 0.0), (151, 500.0), (-149, 500.0), (-151, 0.0)] {
        screen.send([press(50, 300), hover(50, 300 - pull), release(50, 300 - pull)]);
        screen.frames(20);
        assert_eq!(screen.offset(pane)[1], expected, "{pull}");
    }
    fling(&mut screen, 90, 4);
    screen.frames(120);
    assert_eq!(screen.offset(pane)[1], 500.0);
    screen.send([hover(50, 50), wheel(1.0), wheel(1.0)]);
    assert_eq!((screen.offset(pane)[1], screen.ui.scroll_page(pane).unwrap()), (1300.0, 3));
}

#[test]
fn an_arranged_pane_snaps_to_its_items() {
    let mut screen = Screen::new();
    let design = |pane: Pane| {
        let lines = Arrangement::lines(Axis::Horizontal)
            .with_gap([10.0, 10.0])
            .with_counts([2, 0])
            .with_stretch(true);
        pane.with_arrangement(lines).with_snap(Snap::Items)
    };
    let [pane, content] = screen.pane(ROOT, [0, 0, 110, 100], design);
    let items = [(); 20].map(|()| screen.rect(content, [0, 0, 20, 110]));
    assert_eq!(screen.frame(items[3]), [60, 120, 50, 110]);
    screen.send([press(5, 90), hover(5, 20), release(5, 20)]);
    screen.frames(20);
    assert_eq!(screen.offset(pane)[1], 120.0);
    screen.send([wheel(1.0)]);
    assert_eq!(screen.offset(pane)[1], 240.0, "a notch shorter than half an item still moves");
}

#[test]
fn nested_panes_share_drags_by_direction_and_the_wheel_by_need() {
    let mut screen = Screen::new();
    let [outer, content] = screen.pane(ROOT, [0, 0, 200, 200], |pane| pane);
    let [inner, row] = screen.pane(content, [0, 0, 200, 150], |pane| pane.with_axes(true, false));
    let far = screen.rect(row, [250, 0, 50, 150]);
    screen.rect(content, [0, 150, 200, 500]);
    screen.send([
        press(100, 100),
        hover(70, 95),
        hover(70, 0),
        release(70, 0),
        press(100, 100),
        hover(95, 80),
        release(0, 80),
    ]);
    assert_eq!([screen.offset(inner), screen.offset(outer)], [[30.0, 0.0], [0.0, 20.0]]);
    screen.send([hover(50, 20), wheel(2.0), wheel(1.0)]);
    assert_eq!([screen.offset(inner), screen.offset(outer)], [[100.0, 0.0], [0.0, 70.0]]);
    screen.ui.scroll_to(&mut screen.scene, inner, [0.0; 2]).unwrap();
    screen.ui.scroll_into_view(&mut screen.scene, far).unwrap();
    assert_eq!(screen.frame(far), [150, 0, 50, 150]);
}

#[test]
fn a_bar_shows_drags_pages_and_hides() {
    let mut screen = Screen::new();
    let track = screen.widget(ROOT, [100, 0, 10, 200], quadrille_ui::Widget::listener());
    let grip = screen.rect(track, [0, 0, 10, 1]);
    let bar = ScrollBar::new(Axis::Vertical, track, grip).with_auto_hide(true);
    let [pane, content] =
        screen.pane(ROOT, [0, 0, 100, 200], |pane| pane.with_bar(bar).with_fade(30.0));
    screen.lay(content, Layout::column());
    let row = screen.rect(content, [0, 0, 50, 800]);
    assert_eq!((screen.frame(grip), screen.scene.alpha(track)), ([100, 0, 10, 50], Ok(0.0)));
    screen.send([press(105, 10), hover(300, 15), release(300, 15)]);
    assert_eq!(
        (screen.offset(pane)[1], screen.frame(grip)[1], screen.scene.alpha(track)),
        (20.0, 5, Ok(1.0))
    );
    assert_eq!(
        screen.scene.clip(pane).unwrap().unwrap().softness().to_array(),
        [0.0, 20.0, 0.0, 30.0]
    );
    screen.click(105, 190);
    screen.frames(90);
    assert_eq!(
        (screen.offset(pane)[1], screen.scene.alpha(track), screen.ui.time_to_wake()),
        (220.0, Ok(0.0), None)
    );
    screen.scene.set_size(row, [50.0, 100.0]).unwrap();
    screen.settle();
    assert_eq!((screen.offset(pane)[1], screen.scene.hit_test([105.0, 5.0])), (0.0, None));
}

#[test]
fn code_glides_to_a_position_in_three_tenths_of_a_second() {
    let (mut screen, pane) = tall(2000, |pane| pane);
    screen.ui.glide_to(&mut screen.scene, pane, [0.0, 800.0]).unwrap();
    screen.wait(Duration::from_millis(150));
    assert_eq!(
        (screen.offset(pane)[1], screen.ui.scroll_position(pane).unwrap().y),
        (700.0, 800.0)
    );
}

#[test]
fn dragging_inertia_and_the_wheel_can_each_be_turned_off() {
    let travel = |design: fn(Pane) -> Pane| {
        let (mut screen, pane) = tall(100_000, design);
        fling(&mut screen, 50, 6);
        screen.frames(200);
        screen.send([hover(5, 5), wheel(1.0)]);
        screen.offset(pane)[1]
    };
    assert_eq!(travel(|pane| pane.with_inertia(false).with_scroll_step(7.0)), 307.0);
    assert_eq!(travel(|pane| pane.with_dragging(false).with_scroll_step(0.0)), 0.0);
}

#[test]
fn icons_fill_one_page_after_another() {
    let mut screen = Screen::new();
    let design = |pane: Pane| pane.with_axes(true, false).with_arrangement(Arrangement::pages());
    let [pane, content] = screen.pane(ROOT, [0, 0, 100, 100], design);
    let icons = [(); 6].map(|()| screen.rect(content, [0, 0, 40, 40]));
    assert_eq!(
        [3, 5].map(|index| screen.frame(icons[index])),
        [[40, 40, 40, 40], [140, 0, 40, 40]]
    );
    assert_eq!(screen.ui.scroll_reach(pane).unwrap().x, 100.0);
}
