//! Toggles, sliders, combo boxes, menus and tooltips.

use quadrille_ui::{
    Action, ComboBox,
    Direction::{Down, Left, Right, Up},
    Event, Input, Key, Overlay, Slider, TouchPhase, When, Widget,
    scene::NodeId,
};

use crate::fixture::*;

/// Three rows of 100×30, each with a label.
fn list(screen: &mut Screen, parent: NodeId) -> (NodeId, [NodeId; 3]) {
    let list = screen.group(parent, [0, 0]);
    let rows = [(0, "low"), (1, "fair"), (2, "high")].map(|(index, text)| {
        let row = screen.button(list, [0, index * 30, 100, 30]);
        screen.label(row, text);
        row
    });
    (list, rows)
}

#[test]
fn a_toggle_flips_and_radio_buttons_exclude_each_other() {
    let mut screen = Screen::new();
    screen.widget(ROOT, [0, 50, 20, 20], Widget::toggle(false));
    for expected in [true, false] {
        assert!(has!(screen.click(5, 55), Event::Toggled { selected, .. } if selected == expected));
    }
    let pages = [(); 2].map(|()| screen.group(ROOT, [0, 0]));
    let tabs = [0, 1].map(|index| {
        screen.widget(
            ROOT,
            [index as i32 * 30, 0, 20, 20],
            Widget::radio(ROOT, index == 0).showing(When::Selected, pages[index]),
        )
    });
    assert!(!has!(screen.click(5, 5), Event::Toggled { .. }));
    assert_eq!(pages.map(|page| screen.shows(page)), [true, false]);
    assert!(
        has!(screen.click(35, 5), Event::Toggled { node, selected: true, .. } if node == tabs[1])
    );
    assert_eq!(pages.map(|page| screen.shows(page)), [false, true]);
    screen.ui.set_selected(tabs[0], true).unwrap();
    assert_eq!(
        (screen.settle(), screen.ui.is_selected(tabs[1]), screen.shows(pages[0])),
        (vec![], Ok(false), true)
    );
}

#[test]
fn a_slider_drags_jumps_and_steps() {
    let mut screen = Screen::new();
    let node = screen.group(ROOT, [100, 0]);
    let (fill, grip) = (screen.rect(node, [0, 0, 0, 20]), screen.rect(node, [0, 0, 20, 20]));
    screen.set(
        node,
        Widget::slider(
            Slider::new([120.0, 20.0], 0.0..=1.0, 0.5)
                .with_step(0.1)
                .with_fill(fill)
                .with_grip(grip),
        ),
    );
    assert_eq!([screen.frame(grip), screen.frame(fill)], [[150, 0, 20, 20], [100, 0, 60, 20]]);
    // The grip travels 100, and is taken 8 from its middle.
    for (inputs, value) in [
        (vec![press(168, 5)], 0.5),
        (vec![hover(147, 300)], 0.3),
        (vec![release(900, 5)], 1.0),
        (vec![press(121, 5), release(121, 5)], 0.1),
    ] {
        screen.send(inputs);
        assert_eq!(screen.ui.value(node), Ok(value));
    }
    assert!(matches!(screen.act(Action::Move(Right))[..], [Event::Slid { value: 0.2, .. }]));
    screen.key(Key::Home);
    assert_eq!((screen.act(Action::Move(Left)), screen.frame(grip)[0]), (vec![], 100));

    let upright = screen.widget(
        ROOT,
        [0, 100, 20, 100],
        Widget::slider(Slider::new([20.0, 100.0], -10.0..=10.0, 0.0)),
    );
    screen.click(5, 125);
    screen.go(Up);
    assert!((screen.ui.value(upright).unwrap() - 6.0).abs() < 1e-9);
    assert_eq!(
        screen.ui.selection(upright).unwrap_err().to_string(),
        format!("{upright:?} is not a combo box")
    );
}

#[test]
fn a_combo_box_opens_out_of_its_clip_chooses_and_closes() {
    let mut screen = Screen::new();
    let [_, content] = screen.pane(ROOT, [50, 50, 100, 30], |pane| pane);
    let node = screen.button(content, [0, 0, 100, 30]);
    let (caption, (list, options)) = (screen.label(node, ""), list(&mut screen, node));
    screen.set(
        node,
        Widget::combo_box(ComboBox::new(list, options).with_selection(1).with_caption(caption)),
    );
    let caption = |screen: &Screen| screen.scene.label(caption).unwrap().text().as_str().to_owned();

    screen.click(60, 60);
    assert_eq!(
        (screen.frame(list), screen.ui.focus(), caption(&screen)),
        ([50, 80, 100, 90], Some(options[1]), "fair".into())
    );
    assert!(screen.is(node, When::Open) && screen.is(options[1], When::Selected));
    assert!(has!(screen.click(140, 150), Event::Chosen { index: 2, .. }));
    assert_eq!(
        (screen.shows(list), screen.ui.focus(), caption(&screen)),
        (false, Some(node), "high".into())
    );
    assert_eq!(screen.scene.parent(list), Ok(Some(node)));

    let opens = [[60, 60], [60, 60], [60, 60], [700, 500]].map(|[x, y]| {
        screen.click(x, y);
        screen.ui.is_open(list)
    });
    assert_eq!(opens, [true, false, true, false]);
    screen.send(
        [Action::Accept, Action::Move(Up), Action::Move(Up), Action::Move(Up), Action::Accept]
            .map(Input::Navigate),
    );
    assert_eq!((screen.ui.selection(node), screen.ui.is_open(list)), (Ok(0), false));

    screen.ui.select(node, 2).unwrap();
    assert!(screen.ui.select(node, options.len()).is_err());
    assert_eq!(screen.ui.selection(node), Ok(2));
}

#[test]
fn pop_ups_stay_in_the_safe_area() {
    let mut screen = Screen::new();
    screen.ui.set_safe_area(10.0);
    let ((popup, _), corner) = (list(&mut screen, ROOT), screen.rect(ROOT, [740, 540, 40, 30]));
    for (overlay, [x, y]) in [
        (Overlay::at([100.0, 100.0]), [100, 100]),
        (Overlay::at([780.0, 580.0]), [680, 490]),
        (Overlay::at([-50.0, 9000.0]), [10, 500]),
        (Overlay::below(corner), [680, 450]),
        (Overlay::beside(corner), [640, 480]),
    ] {
        screen.ui.open(&mut screen.scene, popup, overlay).unwrap();
        assert_eq!(screen.frame(popup), [x, y, 100, 90], "{overlay:?}");
    }
    screen.scene.remove(corner).unwrap();
    assert!(screen.settle().contains(&Event::Closed(popup)));
}

#[test]
fn a_menu_opens_three_ways_and_closes_with_its_submenu() {
    let mut screen = Screen::new();
    let ((menu, items), (submenu, more)) = (list(&mut screen, ROOT), list(&mut screen, ROOT));
    screen.set(items[1], Widget::button().with_menu(submenu));
    let owner = screen.widget(ROOT, [200, 200, 50, 50], Widget::button().with_menu(menu));
    let point = [210.0, 210.0].into();
    screen.focus(owner);
    for opening in [
        vec![Input::RightPress(point), Input::RightRelease(point)],
        vec![Input::Navigate(Action::Menu)],
        vec![touch(0, TouchPhase::Began, 210, 210)],
    ] {
        screen.send(opening);
        screen.frames(40);
        assert_eq!(clicks(&screen.send([touch(0, TouchPhase::Ended, 210, 210)])), []);
        assert_eq!(screen.go(Down), items[1]);
        screen.act(Action::Accept);
        assert_eq!(screen.frame(submenu)[0], screen.frame(menu)[0] + 100);
        assert_eq!(clicks(&screen.act(Action::Accept)), [more[0]]);
        assert_eq!(
            (screen.shows(menu), screen.shows(submenu), screen.ui.focus()),
            (false, false, Some(owner))
        );
    }
}

#[test]
fn a_tooltip_follows_the_mouse_or_the_focus_and_goes_at_a_press() {
    let mut screen = Screen::new();
    let tooltip = screen.rect(ROOT, [0, 0, 60, 20]);
    let [_, second] = [0, 100]
        .map(|x| screen.widget(ROOT, [x, 0, 50, 50], Widget::button().with_tooltip(tooltip)));
    screen.send([hover(5, 5)]);
    assert!(
        screen.frames(5).is_empty() && screen.ui.time_to_wake().is_some_and(|wait| wait <= FRAME)
    );
    assert!(has!(screen.frames(2), Event::TooltipShown { .. }));
    assert_eq!(screen.frame(tooltip), [15, 25, 60, 20]);
    screen.click(20, 30);
    screen.frames(20);
    assert!(!screen.shows(tooltip));
    screen.go(Right);
    assert!(has!(screen.frames(7), Event::TooltipShown { node, .. } if node == second));
    assert_eq!(screen.frame(tooltip), [100, 50, 60, 20]);
    screen.scene.remove(second).unwrap();
    screen.settle();
    assert!(!screen.shows(tooltip));
}
