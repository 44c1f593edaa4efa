//! Virtual lists and grids, in a pane of 200×100.

use quadrille_ui::{Action, Direction, Event, Input, Items, Key, Layout, Widget, scene::NodeId};

use crate::fixture::*;

fn height(index: usize) -> i32 {
    10 + (index % 5) as i32 * 10
}

fn list(rows: Items, sticks: bool, fill: fn(&mut Screen, usize, NodeId)) -> (Screen, NodeId) {
    let mut screen = Screen { fill, ..Screen::new() };
    let [pane, _] =
        screen.pane(ROOT, [0, 0, 200, 100], |pane| pane.with_items(rows).with_sticking(sticks));
    screen.settle();
    (screen, pane)
}

fn even(rows: Items) -> (Screen, NodeId) {
    list(rows, false, |screen, _, row| {
        screen.lay(row, Layout::new());
        screen.set(row, Widget::button());
    })
}

fn uneven(count: usize, sticks: bool) -> (Screen, NodeId) {
    list(Items::measured(count, 20.0), sticks, |screen, index, row| {
        _ = screen.button(row, [0, 0, 200, height(index)])
    })
}

/// The row at a point, and the top of that.
fn row_at(screen: &mut Screen, x: f32, y: f32) -> (usize, i32) {
    screen.settle();
    let hit = screen.scene.hit_test([x, y]).unwrap();
    (screen.ui.item_index(&screen.scene, hit).unwrap(), screen.frame(hit)[1])
}

#[test]
fn a_million_rows_have_the_nodes_of_those_in_view() {
    let (mut screen, pane) = even(Items::new(1_000_000, 30.0).with_gap([0.0, 3.0]));
    assert_eq!(screen.scene.node_count(), 3 + 4);
    screen.ui.scroll_to_item(pane, 999_998).unwrap();
    assert_eq!(row_at(&mut screen, 199.0, 99.0), (999_998, 70));
    let events = screen.send([hover(5, 5), wheel(0.2)]);
    assert!(
        matches!(events[..], [Event::ItemShown { index: 999_999, .. }, Event::Scrolled(_)]),
        "{events:?}"
    );
    assert_eq!((row_at(&mut screen, 5.0, 99.0), screen.scene.node_count()), ((999_999, 93), 3 + 4));
    assert!(screen.ui.scroll_to_item(pane, 1_000_000).is_err());
    screen.ui.set_item_count(pane, 2).unwrap();
    assert_eq!((row_at(&mut screen, 5.0, 40.0), screen.scene.node_count()), ((1, 33), 3 + 2));
}

#[test]
fn a_grid_shares_or_fills_its_breadth() {
    for (rows, x, index) in [
        (Items::new(100, 40.0).with_columns(3), 140.0, 5),
        (Items::new(100, 40.0).with_cell_breadth(40.0), 150.0, 7),
    ] {
        let (mut screen, _) = even(rows.with_gap([10.0, 10.0]));
        assert_eq!(row_at(&mut screen, x, 50.0), (index, 50));
        assert_ne!(screen.scene.hit_test([x - 1.0, 50.0]), screen.scene.hit_test([x, 50.0]));
    }
}

#[test]
fn rows_of_any_height_meet_and_nothing_jumps_when_scrolling_back() {
    let (mut screen, pane) = uneven(1_000_000, false);
    screen.ui.scroll_to_item(pane, 500_003).unwrap();
    assert_eq!(row_at(&mut screen, 5.0, 99.0), (500_003, 60));
    screen.send([hover(5, 5)]);
    let (mut index, mut top) = row_at(&mut screen, 5.0, 0.0);
    for _ in 0..60 {
        screen.send([wheel(-0.14)]);
        top += 7;
        while top > 0 {
            index -= 1;
            top -= height(index);
        }
        assert_eq!(row_at(&mut screen, 5.0, 0.0), (index, top));
    }
}

#[test]
fn a_chat_sticks_to_its_end_unless_it_was_left_and_keeps_its_place_under_older_rows() {
    let (mut screen, pane) = uneven(1000, true);
    for count in [1000, 1001, 1004, 1500] {
        screen.ui.set_item_count(pane, count).unwrap();
        assert_eq!(row_at(&mut screen, 5.0, 99.0), (count - 1, 100 - height(count - 1)));
    }
    screen.send([hover(5, 5), wheel(-3.0)]);
    let (index, top) = row_at(&mut screen, 5.0, 50.0);
    screen.ui.set_item_count(pane, 1600).unwrap();
    assert_eq!(row_at(&mut screen, 5.0, 50.0), (index, top));
    screen.ui.replace_items(pane, 0..0, 200).unwrap();
    assert_eq!(row_at(&mut screen, 5.0, 50.0), (index + 200, top));
}

#[test]
fn rows_wrap_their_text_to_the_pane_and_follow_its_changes() {
    let (mut screen, _) = list(Items::measured(50, 20.0), false, |screen, index, row| {
        screen.lay(row, Layout::column());
        screen.label(row, &"word ".repeat(1 + index * 4));
    });
    assert_eq!([25.0, 65.0].map(|y| row_at(&mut screen, 5.0, y)), [(1, 20), (2, 60)]);
    let first = screen.scene.hit_test([5.0, 5.0]).unwrap();
    screen.scene.set_text(first, "one\ntwo\nthree").unwrap();
    assert_eq!(row_at(&mut screen, 5.0, 65.0), (1, 60));
}

#[test]
fn the_focus_walks_through_rows_that_do_not_exist_yet() {
    let (mut screen, pane) = uneven(1_000_000, false);
    screen.button(ROOT, [0, 100, 200, 20]);
    let focused = |screen: &mut Screen| {
        screen.frames(20);
        let node = screen.ui.focus().unwrap();
        let [_, top, _, height] = screen.frame(node);
        assert!(top >= 0 && top + height <= 100, "the focus is at {top}");
        screen.ui.item_index(&screen.scene, node)
    };
    // All in one frame.
    screen.send([Input::Navigate(Action::Move(Direction::Down)); 30]);
    assert_eq!(focused(&mut screen), Some(29));
    screen.send([hover(5, 5), wheel(100.0)]);
    let (top, _) = row_at(&mut screen, 5.0, 0.0);
    screen.go(Direction::Up);
    assert_eq!(focused(&mut screen), Some(top), "after the wheel, it goes on from what is in view");
    screen.go(Direction::Up);
    assert_eq!(focused(&mut screen), Some(top - 1));
    screen.key(Key::End);
    assert_eq!(focused(&mut screen), Some(999_999));
    screen.ui.focus_item(pane, 77).unwrap();
    assert_eq!(focused(&mut screen), Some(77));
    assert!(screen.scene.node_count() < 40);
}

#[test]
fn trimming_a_chat_keeps_the_heights_that_were_measured() {
    let (mut screen, pane) = list(Items::measured(0, 20.0), true, |screen, _, item| {
        screen.rect(item, [0, 0, 200, 56]);
    });
    for count in 1..=30 {
        screen.ui.set_item_count(pane, count).unwrap();
        screen.settle();
    }
    screen.ui.replace_items(pane, 0..1, 0).unwrap();
    screen.settle();
    assert_eq!(
        (screen.ui.item_count(pane), screen.ui.scroll_reach(pane).unwrap().y),
        (Ok(29), 29.0 * 56.0 - 100.0)
    );
}

#[test]
fn page_down_passes_an_item_that_is_taller_than_the_view() {
    let (mut screen, pane) = even(Items::new(10, 150.0));
    screen.ui.focus_item(pane, 0).unwrap();
    screen.key(Key::PageDown);
    assert_eq!(screen.ui.item_index(&screen.scene, screen.ui.focus().unwrap()), Some(1));
}
