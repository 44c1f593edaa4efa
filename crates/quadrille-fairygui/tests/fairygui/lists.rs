//! Lists, trees and scroll panes. Items are 20×10.

use quadrille_draw::glam::Vec2;
use quadrille_fairygui::scene::internal::Observe;
use quadrille_fairygui::{Event, Input, Ui};

use crate::{fixture::*, widgets::button, writer::*};

/// 4 wide, with arrows of 5 at both ends.
pub(crate) fn scroll_bar() -> Component {
    Component::new("Bar", [4, 30]).extension(16, all![false]).children([
        Child::rect("bar", [0, 5, 4, 20], WHITE).related(-1, 15, false),
        Child::rect("grip", [0, 5, 4, 5], BLUE),
        Child::rect("arrow1", [0, 0, 4, 5], GREEN),
        Child::rect("arrow2", [0, 25, 4, 5], GREEN).related(-1, 13, false),
    ])
}

/// A list `list` of 50×30, whose items are named by their index.
fn list_of(count: usize, style: ListStyle) -> Screen {
    let items = (0..count).map(|index| list_item(&index.to_string()));
    let list = Child::list("list", "ui://P/Item", style, items).at([0, 0, 50, 30]);
    let main = main_of([60, 40], [list]).controller("c", &["a", "b", "c"]);
    Screen::new(kit().component(button("Item", 2)).component(scroll_bar()).component(main))
}

fn scrolling(flags: i32, vertical_bar: &'static str) -> ListStyle {
    ListStyle {
        pane: Some(Pane { flags, vertical_bar, ..Pane::VERTICAL }),
        resizes: true,
        ..ListStyle::default()
    }
}

fn scrolled(screen: &mut Screen) -> [f32; 2] {
    screen.on("list", Ui::scroll_position).into()
}

#[test]
fn each_layout_places_the_fifth_item() {
    let style = |layout, counts, resizes| ListStyle {
        layout,
        counts,
        resizes,
        gaps: [1, 2],
        ..ListStyle::default()
    };
    for (style, expected) in [
        (style(0, [0, 0], false), [0.0, 44.0, 20.0, 10.0]),
        (style(0, [0, 0], true), [0.0, 44.0, 50.0, 10.0]),
        (style(1, [0, 0], true), [88.0, 0.0, 20.0, 30.0]),
        (style(2, [0, 0], false), [0.0, 22.0, 20.0, 10.0]),
        (style(2, [0, 3], false), [22.0, 11.0, 20.0, 10.0]),
        (style(2, [0, 3], true), [26.0, 11.0, 24.0, 10.0]),
        (style(3, [0, 0], false), [44.0, 0.0, 20.0, 10.0]),
        (style(3, [4, 0], true), [22.0, 0.0, 20.0, 30.0]),
        (style(4, [0, 0], false), [50.0, 0.0, 20.0, 10.0]),
        (style(4, [2, 1], true), [100.0, 0.0, 50.0, 14.0]),
    ] {
        assert_eq!(
            list_of(5, style).rect("list.4"),
            expected,
            "layout {} of {:?}",
            style.layout,
            style.counts
        );
    }
}

#[test]
fn few_items_are_aligned_as_a_whole() {
    let mut screen = list_of(2, ListStyle { align: [1, 2], ..ListStyle::default() });
    assert_eq!(screen.on("list.0", Ui::bounds).min, Vec2::new(15.0, 10.0));
}

#[test]
fn items_come_go_and_fold() {
    let mut screen = list_of(3, ListStyle { folds: true, ..ListStyle::default() });
    let first = screen.on("list", |ui, list| ui.insert_item(list, 0, Some("P/Bar")));
    let last = screen.on("list", Ui::add_item);
    assert_eq!([first, last].map(|item| screen.bounds_in_parent(item).unwrap().min.y), [0.0, 60.0]);
    screen.on("list.0", Ui::remove);
    screen.on("list.1", |ui, id| ui.set_visible(id, false));
    assert_eq!(screen.bounds_in_parent(last).unwrap().min.y, 40.0);
    screen.on("list", Ui::clear_items);
    assert!(!screen.contains(last) && screen.rows().concat().chars().all(|letter| letter == '.'));
}

#[test]
fn overlapping_items_are_drawn_and_hit_in_the_lists_order() {
    for (order, top) in [(0, 1), (1, 0)] {
        let mut screen = list_of(2, ListStyle { gaps: [-5, 0], order, ..ListStyle::default() });
        screen.on("list", |ui, id| ui.select(id, top));
        assert_eq!(screen.pixel(15, 7), GREEN);
        assert!(
            matches!(screen.click([15.0, 7.0])[..], [.., Event::ItemClicked { index, .. }] if index == top)
        );
    }
}

#[test]
fn clicks_select_by_the_lists_mode() {
    for (selection, expected) in [(0, vec![1]), (2, vec![0, 2]), (3, vec![])] {
        let mut screen = list_of(3, ListStyle { selection, ..ListStyle::default() });
        [5.0, 15.0, 25.0, 15.0].into_iter().for_each(|y| _ = screen.click([5.0, y]));
        assert_eq!(screen.selection(screen.get("list")), Ok(expected));
    }
}

#[test]
fn a_selection_and_its_controller_follow_each_other() {
    let mut screen =
        list_of(3, ListStyle { selection_controller: Some(0), ..ListStyle::default() });
    let (list, item) = (screen.get("list"), screen.get("list.2"));
    assert_eq!(screen.selection(list), Ok(vec![0]));
    let [Event::Clicked(clicked), Event::ItemClicked { list: of, item: it, index, .. }] =
        screen.click([5.0, 25.0])[..]
    else {
        panic!("no item was clicked")
    };
    assert_eq!((clicked, of, it, index), (item, list, item, 2));
    assert_eq!(screen.page(screen.root, "c"), Ok(2));
    assert_eq!(
        screen.select(list, 3).unwrap_err().to_string(),
        "P/Main.list has 3 items, so none at index 3"
    );
}

#[test]
fn a_pane_scrolls_by_wheel_and_drag_within_its_content() {
    let mut screen = list_of(10, scrolling(0, ""));
    assert_eq!([screen.pixel(15, 29), screen.pixel(15, 30)], [RED, CLEAR]);
    screen.input(Input::Move([5.0, 5.0].into()));
    for (notches, y) in [(1.0, 25.0), (2.0, 70.0), (-1.0, 45.0)] {
        assert_eq!(
            screen.input(Input::Wheel([0.0, notches].into())),
            [Event::Scrolled(screen.get("list"))]
        );
        assert_eq!(scrolled(&mut screen), [0.0, y]);
    }
    let events = screen.drag([5.0, 5.0], [5.0, 25.0]);
    assert_eq!(
        (events, scrolled(&mut screen)),
        (
            [Event::Scrolled, Event::ScrollEnded].map(|event| event(screen.get("list"))).into(),
            [0.0, 25.0]
        )
    );
    screen.on("list.9", Ui::scroll_into_view);
    assert_eq!(scrolled(&mut screen), [0.0, 70.0]);
    screen.on("list.0", Ui::remove);
    assert_eq!(scrolled(&mut screen), [0.0, 60.0]);
}

#[test]
fn a_scroll_bar_takes_room_shows_the_position_and_scrolls() {
    let mut screen = list_of(12, scrolling(0, "ui://P/Bar"));
    assert_eq!(screen.rect("list.0")[2], 46.0);
    let bar = |screen: &mut Screen| {
        screen.rows()[..30].iter().map(|row| &row[47..48]).collect::<String>()
    };
    assert_eq!(bar(&mut screen), "gggggbbbbbwwwwwwwwwwwwwwwggggg");
    // The grip travels 15 while the content travels 90.
    screen.drag([47.0, 7.0], [47.0, 12.0]);
    assert_eq!(
        (scrolled(&mut screen), bar(&mut screen)),
        ([0.0, 30.0], "gggggwwwwwbbbbbwwwwwwwwwwggggg".into())
    );
    for (y, expected) in [(27.0, 55.0), (2.0, 30.0), (22.0, 90.0), (6.0, 0.0)] {
        screen.click([47.0, y]);
        assert_eq!(scrolled(&mut screen)[1], expected);
    }
}

#[test]
fn a_bar_on_demand_gives_its_strip_back() {
    let mut screen = list_of(3, scrolling(4, "ui://P/Bar"));
    assert_eq!((screen.rect("list.0")[2], screen.pixel(47, 15)), (50.0, CLEAR));
    screen.on("list", Ui::add_item);
    assert_eq!((screen.rect("list.0")[2], screen.pixel(47, 15)), (46.0, BLUE));
}

#[test]
fn a_pane_without_a_bar_takes_the_games() {
    let mut screen = list_of(12, scrolling(0, ""));
    screen.set_default_scroll_bars(Some("P/Bar"), None).unwrap();
    screen.root = screen.create("P/Main").unwrap();
    assert_eq!(screen.pixel(47, 7), BLUE);
}

#[test]
fn pages_snap_and_follow_their_controller() {
    let pane = Some(Pane { flags: 8, ..Pane::default() });
    let mut screen = list_of(
        18,
        ListStyle { layout: 4, pane, page_controller: Some(0), ..ListStyle::default() },
    );
    screen.drag([45.0, 5.0], [36.0, 5.0]);
    assert_eq!(scrolled(&mut screen), [0.0, 0.0]);
    screen.drag([45.0, 5.0], [30.0, 5.0]);
    assert_eq!((scrolled(&mut screen), screen.page(screen.root, "c")), ([50.0, 0.0], Ok(1)));
    screen.turn("c", "c");
    assert_eq!(scrolled(&mut screen), [100.0, 0.0]);
}

#[test]
fn a_pane_fades_only_the_sides_that_hide_content() {
    let mut screen = Screen::of(
        main_of([4, 20], [Child::rect("it", [0, 0, 4, 50], RED)])
            .scrolling(Pane::VERTICAL)
            .soft([0, 4]),
    );
    for (y, alphas) in [(0.0, [255, 32]), (10.0, [32, 32]), (f32::INFINITY, [32, 255])] {
        screen.on("", |ui, id| ui.scroll_to(id, [0.0, y]));
        assert_eq!([0, 19].map(|y| screen.pixel(1, y) & 0xff), alphas);
    }
}

pub(crate) fn tree_cell() -> Component {
    let parts = [Child::rect("indent", [0, 0, 1, 1], RED)];
    button("Cell", 2)
        .controller("expanded", &["no", "yes"])
        .controller("leaf", &["no", "yes"])
        .children(parts)
}

#[test]
fn a_tree_indents_and_folds() {
    let items = [
        tree_item("a", 0, true),
        tree_item("b", 1, true),
        tree_item("c", 2, false),
        tree_item("d", 0, false),
    ];
    let tree = Child::list(
        "tree",
        "ui://P/Cell",
        ListStyle { indent: Some(7), ..ListStyle::default() },
        items,
    );
    let mut screen = Screen::new(
        kit().component(tree_cell()).component(main_of([50, 50], [tree.at([0, 0, 50, 50])])),
    );
    assert_eq!(
        (screen.rect("tree.c.indent")[2], screen.page(screen.get("tree.c"), "leaf")),
        (14.0, Ok(1))
    );
    screen.click([5.0, 5.0]);
    assert_eq!((screen.rect("tree.d")[1], screen.shows("tree.c")), (10.0, false));
    screen.on("tree.a", |ui, id| ui.set_page(id, "expanded", "yes"));
    let added = screen.on("tree.a", Ui::add_item_under);
    assert_eq!(
        [screen.bounds_in_parent(added).unwrap().min.y, screen.rect("tree.d")[1]],
        [30.0, 40.0]
    );
    screen.on("tree.b", |ui, id| ui.set_expanded(id, false));
    assert_eq!((screen.rect("tree.d")[1], screen.shows("tree.c")), (30.0, false));
    screen.on("tree.a", Ui::remove);
    assert_eq!(screen.children(screen.get("tree")), Ok(&[screen.get("tree.d")][..]));
}

#[test]
fn an_arch_rises_to_its_apex_from_both_ends_as_items_go() {
    let style = ListStyle { gaps: [-5, 0], order: 2, apex: 2, ..ListStyle::default() };
    let mut screen = list_of(5, style);
    for (count, tops) in [(5, &[1, 2, 2, 3][..]), (4, &[1, 2, 2])] {
        let list = screen.get("list");
        assert_eq!(screen.children(list).unwrap().len(), count);
        // Each item overlaps the next, from 5 below its own top.
        for (y, &top) in (7..).step_by(5).zip(tops) {
            screen.select(list, top).unwrap();
            assert_eq!(screen.pixel(15, y), GREEN, "{count} items, at {y}");
            let hit = screen.hit_test([15.0, y as f32]).unwrap().unwrap();
            let item = screen.children(list).unwrap()[top];
            assert!(hit == item || screen.parent(hit) == Ok(Some(item)));
        }
        let first = screen.children(list).unwrap()[0];
        screen.remove(first).unwrap();
    }
}

#[test]
fn a_pane_that_snaps_stops_at_an_item_or_at_its_end() {
    // Items begin every 40, and the greatest position is 5 × 40 + 10 - 30.
    let style = ListStyle { gaps: [30, 0], folds: true, ..scrolling(2, "ui://P/Bar") };
    let mut screen = list_of(7, style);
    screen.on("list.6", |ui, id| ui.set_visible(id, false));
    for (pull, y) in [(19.0, 0.0), (21.0, 40.0), (500.0, 180.0), (-9.0, 160.0)] {
        screen.drag([5.0, 15.0], [5.0, 15.0 - pull]);
        assert_eq!(scrolled(&mut screen)[1], y, "a drag of {pull}");
    }
    screen.input(Input::Move([5.0, 5.0].into()));
    for (notches, y) in [(-1.0, 120.0), (-0.5, 120.0), (-0.5, 80.0), (4.0, 180.0)] {
        screen.input(Input::Wheel([0.0, notches].into()));
        assert_eq!(scrolled(&mut screen)[1], y, "{notches} notches");
    }
    for y in [160.0, 120.0] {
        screen.click([47.0, 2.0]);
        assert_eq!(scrolled(&mut screen)[1], y, "the upper arrow");
    }
}

#[test]
fn a_pointer_move_costs_the_same_among_ten_thousand_items_and_an_idle_frame_nothing() {
    let [few, many] = [100, 10_000].map(|count| {
        let mut screen = list_of(0, scrolling(0, ""));
        (0..count).for_each(|_| _ = screen.on("list", Ui::add_item));
        screen.picture();
        let start = screen.widgets().0.statistics().nodes_visited;
        screen.input(Input::Move([5.0, 15.0].into()));
        let visited = screen.widgets().0.statistics().nodes_visited - start;
        let frame = |screen: &mut Screen| {
            let is_moving = screen.advance(std::time::Duration::from_millis(16));
            screen.picture();
            (is_moving, screen.widgets().0.statistics(), screen.scene().revision())
        };
        let frames = [(); 4].map(|()| frame(&mut screen));
        assert!(frames[2] == frames[3] && !frames[3].0);
        visited
    });
    assert!(few == many && many < 40, "{few} and {many}");
}
