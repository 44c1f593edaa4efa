//! Keys and the gamepad.

use quadrille_ui::{
    Action,
    Direction::{Down, Left, Right, Up},
    Event, Input, Key, Modifiers, Overlay, When, Widget,
    scene::NodeId,
};

use crate::fixture::*;

fn column(screen: &mut Screen, parent: NodeId, count: i32) -> Vec<NodeId> {
    (0..count).map(|row| screen.button(parent, [0, row * 40, 100, 30])).collect()
}

#[test]
fn tab_goes_round_in_order_past_what_is_hidden_or_disabled() {
    let mut screen = Screen::new();
    let buttons = column(&mut screen, ROOT, 4);
    let first = screen.widget(ROOT, [300, 0, 9, 9], Widget::button().with_tab_order(-1));
    let hidden = screen.group(ROOT, [0, 0]);
    screen.button(hidden, [0, 0, 9, 9]);
    screen.scene.set_visible(hidden, false).unwrap();
    screen.ui.set_enabled(buttons[1], false).unwrap();
    for expected in [first, buttons[0], buttons[2], buttons[3], first] {
        assert_eq!(screen.key(Key::Tab), [Event::FocusChanged(Some(expected))]);
    }
    screen.keys(Modifiers::new(true, false), [Key::Tab]);
    assert_eq!(clicks(&screen.key(Key::Enter)), [buttons[3]]);
}

#[test]
fn arrows_find_the_neighbours_of_a_grid_and_of_uneven_rows() {
    let mut screen = Screen::new();
    let cells: Vec<_> =
        (0..9).map(|index| screen.button(ROOT, [index % 3 * 50, index / 3 * 50, 50, 50])).collect();
    let (wide, narrow) =
        (screen.button(ROOT, [0, 200, 300, 30]), screen.button(ROOT, [0, 240, 60, 30]));
    screen.focus(cells[4]);
    let walk = [Right, Right, Up, Up, Left, Down, Down, Down, Down, Down].map(|way| screen.go(way));
    let [a, b, c, d, e] = [5, 2, 1, 4, 7].map(|index| cells[index]);
    assert_eq!(walk, [a, a, b, b, c, d, e, wide, narrow, narrow]);

    screen.set(narrow, Widget::button().with_neighbor(Down, cells[0]).with_neighbor(Up, narrow));
    assert_eq!([Up, Down].map(|way| screen.go(way)), [narrow, cells[0]]);
}

#[test]
fn the_focus_shows_only_while_keys_are_in_use() {
    let mut screen = Screen::new();
    let buttons = column(&mut screen, ROOT, 2);
    screen.click(5, 5);
    assert!(screen.ui.focus() == Some(buttons[0]) && !screen.is(buttons[0], When::Focused));
    screen.go(Down);
    assert!(screen.is(buttons[1], When::Focused));
    assert_eq!(screen.click(500, 500), [Event::FocusChanged(None)]);
}

#[test]
fn a_held_stick_repeats_after_a_delay() {
    let mut screen = Screen::new();
    let buttons = column(&mut screen, ROOT, 14);
    screen.focus(buttons[0]);
    let tilt = |y: f32| Input::Stick([0.1, y].into());
    let row = |screen: &Screen| {
        buttons.iter().position(|&button| Some(button) == screen.ui.focus()).unwrap()
    };
    screen.send([0.3, 0.6, 0.45, 0.9].map(tilt));
    screen.frames(23);
    assert_eq!(row(&screen), 1);
    // At 0.4 seconds, and then every 0.08: four more by 0.65.
    screen.frames(16);
    assert_eq!(row(&screen), 5);
    screen.send([tilt(0.0)]);
    assert_eq!((screen.frames(60), screen.ui.time_to_wake()), (vec![], None));
}

#[test]
fn a_modal_traps_the_pointer_and_the_focus_and_gives_them_back() {
    let mut screen = Screen::new();
    let modal = screen.group(ROOT, [300, 0]);
    let (inside, outside) = (column(&mut screen, modal, 2), column(&mut screen, ROOT, 2));
    screen.scene.set_visible(modal, false).unwrap();
    screen.focus(outside[1]);
    screen.ui.open(&mut screen.scene, modal, Overlay::modal()).unwrap();
    assert_eq!([Left, Down, Down].map(|way| screen.go(way)), [inside[0], inside[1], inside[1]]);
    assert_eq!(screen.key(Key::Tab), [Event::FocusChanged(Some(inside[0]))]);
    assert!(screen.click(5, 5).is_empty() && screen.was_taken);
    assert!(screen.ui.set_focus(&screen.scene, outside[0]).is_err());
    assert_eq!(
        screen.act(Action::Cancel),
        [Event::Closed(modal), Event::FocusChanged(Some(outside[1]))]
    );
    assert!(!screen.shows(modal) && !screen.ui.is_open(modal));

    screen.ui.open(&mut screen.scene, modal, Overlay::modal().with_dismissal(false)).unwrap();
    assert_eq!(screen.act(Action::Cancel).last(), Some(&Event::CloseRequested(modal)));
    screen.scene.remove(modal).unwrap();
    assert_eq!(screen.settle(), [Event::Closed(modal), Event::FocusChanged(Some(outside[1]))]);
}

#[test]
fn the_focus_passes_to_the_nearest_when_its_widget_goes() {
    let mut screen = Screen::new();
    let buttons = column(&mut screen, ROOT, 3);
    assert_eq!([Down; 3].map(|way| screen.go(way)), buttons[..]);
    screen.scene.remove(buttons[2]).unwrap();
    assert_eq!(screen.settle(), [Event::FocusChanged(Some(buttons[1]))]);
}

#[test]
fn a_pane_follows_the_focus_and_is_left_only_at_its_end() {
    let mut screen = Screen::new();
    let [pane, content] = screen.pane(ROOT, [0, 0, 100, 100], |pane| pane);
    let (rows, below) = (column(&mut screen, content, 6), screen.button(ROOT, [0, 105, 100, 30]));
    assert_eq!([Down; 6].map(|way| screen.go(way)), rows[..]);
    screen.frames(20);
    assert_eq!(screen.offset(pane), [0.0, 130.0]);
    assert_eq!([Down, Up].map(|way| screen.go(way)), [below, rows[5]]);
    screen.key(Key::Home);
    screen.frames(20);
    assert_eq!((screen.ui.focus(), screen.offset(pane)), (Some(rows[0]), [0.0; 2]));
    screen.focus(below);
    assert_eq!(screen.go(Up), rows[2], "what the pane hides is no candidate");
}

#[test]
fn the_focus_goes_on_from_the_shelf_that_the_page_was_scrolled_to() {
    let mut screen = Screen::new();
    let [page, content] = screen.pane(ROOT, [0, 0, 200, 100], |pane| pane);
    let buttons = Vec::from_iter((0..20).map(|shelf| {
        let [_, row] =
            screen.pane(content, [0, shelf * 50, 200, 50], |pane| pane.with_axes(true, false));
        screen.button(row, [0, 0, 50, 50])
    }));
    screen.focus(buttons[0]);
    screen.ui.scroll_to(&mut screen.scene, page, [0.0, 500.0]).unwrap();
    assert_eq!(screen.go(Down), buttons[10]);
}
