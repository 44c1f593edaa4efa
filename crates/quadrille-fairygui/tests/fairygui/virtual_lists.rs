//! Lists with objects only for the items in view, and what only long lists meet.

use quadrille_draw::{View, glam::Vec2};
use quadrille_fairygui::{Action, Direction, Event, Input, Key, Modifiers, ObjectId};

use crate::{fixture::*, widgets::button, writer::*};

const SCROLLING: Option<Pane> = Some(Pane::VERTICAL);

/// A list of 50×30. `Item` is 20×10, and `Tall` 20×25.
fn list_of(style: ListStyle) -> (Screen, ObjectId) {
    let list = Child::list("list", "ui://P/Item", style, [list_item("stored")]).at([0, 0, 50, 30]);
    let tall = Component::new("Tall", [20, 25]).button(2, 0).child(title());
    let screen = Screen::new(
        kit().component(button("Item", 2)).component(tall).component(main_of([60, 40], [list])),
    );
    let list = screen.get("list");
    (screen, list)
}

/// Titles each item with its index; `is_tall` ones are of another component. Returns how many it filled.
fn fill(screen: &mut Screen, is_tall: fn(usize) -> bool) -> usize {
    let mut filled = 0;
    while let Some(event) = screen.next_event().unwrap() {
        if let Event::ItemShown { item, index, .. } = event {
            let item = screen
                .exchange_item(item, if is_tall(index) { "P/Tall" } else { "P/Item" })
                .unwrap();
            screen.set_text(item, &index.to_string()).unwrap();
            filled += 1;
        }
    }
    filled
}

/// The title and the corner on screen of each item that has an object.
fn seen(screen: &mut Screen, list: ObjectId) -> Vec<(usize, [f32; 2])> {
    let items = screen.children(list).unwrap().to_vec();
    items
        .into_iter()
        .map(|item| {
            (screen.text(item).unwrap().parse().unwrap(), screen.bounds(item).unwrap().min.into())
        })
        .collect()
}

#[test]
fn ten_million_items_take_the_nodes_of_those_in_view_and_stay_on_whole_pixels() {
    let (mut screen, list) =
        list_of(ListStyle { pane: SCROLLING, gaps: [1, 0], ..ListStyle::default() });
    screen.set_item_count(list, 10_000_000).unwrap();
    assert_eq!(fill(&mut screen, |_| false), 3);
    let nodes = screen.scene().node_count();
    screen.scroll_to(list, [0.0, 12.0]).unwrap();
    assert_eq!(fill(&mut screen, |_| false), 1, "only what comes into view is filled");
    assert_eq!(seen(&mut screen, list), [(1, [0.0, -1.0]), (2, [0.0, 10.0]), (3, [0.0, 21.0])]);
    screen.scroll_to(list, Vec2::INFINITY).unwrap();
    fill(&mut screen, |_| false);
    assert_eq!(
        seen(&mut screen, list),
        [(9_999_997, [0.0, -2.0]), (9_999_998, [0.0, 9.0]), (9_999_999, [0.0, 20.0])]
    );
    assert_eq!((screen.scene().node_count(), screen.item_count(list)), (nodes, Ok(10_000_000)));
    let last = screen.item_at(list, 9_999_999).unwrap().unwrap();
    assert_eq!((screen.item_index(last), screen.item_at(list, 5)), (Ok(9_999_999), Ok(None)));
    assert!(screen.remove(last).is_err() && screen.add_item(list).is_err());
    screen.clear_items(list).unwrap();
    assert_eq!((fill(&mut screen, |_| false), seen(&mut screen, list)), (0, vec![]));
}

#[test]
fn a_list_that_is_removed_asks_for_nothing_more() {
    let (mut screen, list) = list_of(ListStyle { pane: SCROLLING, ..ListStyle::default() });
    screen.set_item_count(list, 5).unwrap();
    assert!(matches!(screen.next_event(), Ok(Some(Event::ItemShown { index: 0, .. }))));
    screen.on("", |ui, id| ui.remove(id));
    assert_eq!(screen.next_event(), Ok(None));
}

#[test]
fn items_of_several_kinds_take_their_own_sizes_and_nothing_in_view_jumps() {
    let (mut screen, list) = list_of(ListStyle { pane: SCROLLING, ..ListStyle::default() });
    let is_odd = |index| index % 2 == 1;
    screen.set_item_count(list, 100).and(screen.scroll_to_item(list, 99)).unwrap();
    // A frame may pass before the game reads its events.
    screen.advance(std::time::Duration::ZERO);
    fill(&mut screen, is_odd);
    assert_eq!(seen(&mut screen, list), [(98, [0.0, -5.0]), (99, [0.0, 5.0])]);
    screen.input(Input::Move([5.0, 5.0].into()));
    let mut events = screen.input(Input::Wheel([0.0, -1.0].into())).into_iter();
    let Some(Event::ItemShown { item, index: 97, .. }) = events.next_back() else {
        panic!("{events:?}")
    };
    let tall = screen.exchange_item(item, "P/Tall").unwrap();
    screen.set_text(tall, "97").unwrap();
    fill(&mut screen, is_odd);
    assert_eq!(seen(&mut screen, list), [(97, [0.0, -20.0]), (98, [0.0, 5.0]), (99, [0.0, 15.0])]);
}

#[test]
fn virtual_flows_and_pages_place_items_as_ordinary_ones_do() {
    let sideways = Some(Pane { axes: 0, ..Pane::VERTICAL });
    for (layout, pane, counts) in [
        (1, sideways, [0, 0]),
        (2, SCROLLING, [0, 0]),
        (2, SCROLLING, [0, 3]),
        (3, sideways, [0, 0]),
        (4, sideways, [0, 0]),
        (4, sideways, [2, 3]),
    ] {
        let style =
            ListStyle { layout, pane, counts, gaps: [2, 1], resizes: true, ..ListStyle::default() };
        let [(mut ordinary, all), (mut virtual_, some)] = [list_of(style), list_of(style)];
        ordinary.clear_items(all).unwrap();
        (0..30).for_each(|index| {
            _ = ordinary.add_item(all).and_then(|item| ordinary.set_text(item, &index.to_string()))
        });
        virtual_.set_item_count(some, 30).unwrap();
        ordinary.scroll_to(all, [60.0; 2]).and(virtual_.scroll_to(some, [60.0; 2])).unwrap();
        fill(&mut virtual_, |_| false);
        let (expected, found) = (seen(&mut ordinary, all), seen(&mut virtual_, some));
        assert!(
            found.len() > 2 && found.iter().all(|item| expected.contains(item)),
            "layout {layout}: {found:?}"
        );
        assert_eq!(ordinary.rows(), virtual_.rows(), "layout {layout}");
    }
}

#[test]
fn a_looping_list_has_no_end_either_way() {
    let (mut screen, list) = list_of(ListStyle { pane: SCROLLING, ..ListStyle::default() });
    screen.set_item_count(list, 7).and(screen.set_looping(list, true)).unwrap();
    fill(&mut screen, |_| false);
    let mut first = 0_i32;
    for step in [-1, -300, -300, -300, -300, -300, 350, 350, 350, 350, 350, 350, 350, 350] {
        let position = screen.scroll_position(list).unwrap();
        screen.scroll_to(list, position + Vec2::Y * 10.0 * step as f32).unwrap();
        fill(&mut screen, |_| false);
        first += step;
        assert_eq!(
            seen(&mut screen, list),
            [0, 1, 2].map(|row| ((first + row).rem_euclid(7) as usize, [0.0, 10.0 * row as f32]))
        );
    }
    assert_eq!(screen.is_looping(list), Ok(true));
}

#[test]
fn shift_and_control_select_several_also_out_of_view() {
    for is_virtual in [false, true] {
        let (mut screen, list) =
            list_of(ListStyle { pane: SCROLLING, selection: 1, ..ListStyle::default() });
        if is_virtual {
            screen.set_item_count(list, 50).unwrap();
        } else {
            (1..50).for_each(|_| _ = screen.add_item(list));
        }
        let mut click = |index: usize, [shift, control]: [bool; 2]| {
            screen.scroll_to(list, [0.0, 10.0 * index as f32]).unwrap();
            screen.input(Input::Modifiers(Modifiers::new(shift, control)));
            screen.click([5.0, 5.0]);
            screen.selection(list).unwrap()
        };
        assert_eq!(click(20, [false, false]), [20]);
        assert_eq!(click(24, [true, false]), [20, 21, 22, 23, 24]);
        assert_eq!(click(22, [false, true]), [20, 21, 23, 24]);
        assert_eq!(click(3, [false, true]), [3, 20, 21, 23, 24]);
        assert_eq!(click(21, [false, false]), [21]);
        screen.set_item_selected(list, 22, true).unwrap();
        screen.input(Input::RightPress([5.0, 15.0].into()));
        let events = screen.input(Input::RightRelease([5.0, 15.0].into()));
        assert!(
            matches!(
                events[..],
                [Event::RightClicked(_), Event::ItemRightClicked { index: 22, .. }]
            ),
            "{events:?}"
        );
        assert_eq!(
            (screen.selection(list), screen.pixel(15, 5), screen.pixel(15, 25)),
            (Ok(vec![21, 22]), GREEN, RED)
        );
    }
}

#[test]
fn a_gamepad_walks_a_virtual_list_past_its_view() {
    let (mut screen, list) = list_of(ListStyle { pane: SCROLLING, ..ListStyle::default() });
    screen.set_item_count(list, 1000).unwrap();
    (0..41).for_each(|_| _ = screen.input(Input::Navigate(Action::Move(Direction::Down))));
    let events = screen.input(Input::Navigate(Action::Accept));
    assert!(
        events.iter().any(|event| matches!(event, Event::ItemClicked { index: 40, .. })),
        "{events:?}"
    );
    screen.wait(1.0);
    let focus = screen.focus().unwrap();
    assert!((0.0..=20.0).contains(&screen.bounds(focus).unwrap().min.y));
}

#[test]
fn appending_lays_out_as_a_fresh_list_does() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let style = ListStyle {
            layout: rng.u8(..5),
            pane: SCROLLING,
            gaps: [rng.i16(0..3), rng.i16(0..3)],
            counts: [rng.i16(0..3), rng.i16(0..4)],
            resizes: rng.bool(),
            ..ListStyle::default()
        };
        let kinds = Vec::from_iter(
            (0..25).map(|_| (["P/Item", "P/Tall", "P/red"][rng.usize(..3)], rng.u8(..3) > 0)),
        );
        let [stepwise, at_once] = [true, false].map(|builds| {
            let (mut screen, list) = list_of(style);
            for &(kind, is_frame) in &kinds {
                screen.insert_item(list, usize::MAX, Some(kind)).unwrap();
                if builds && is_frame {
                    screen.update().unwrap();
                }
            }
            let items = screen.children(list).unwrap().to_vec();
            (
                Vec::from_iter(items.into_iter().map(|item| screen.bounds(item).unwrap())),
                screen.scroll_reach(list),
            )
        });
        assert_eq!(stepwise, at_once, "seed {seed}");
    }
}

#[test]
fn items_that_change_after_their_first_layout_lie_as_in_a_fresh_list() {
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let style = ListStyle {
            layout: rng.u8(..5),
            pane: SCROLLING,
            gaps: [rng.i16(0..3), rng.i16(0..3)],
            counts: [rng.i16(0..3), rng.i16(0..4)],
            folds: true,
            ..ListStyle::default()
        };
        // Each round appends some items, and then resizes or hides one of the last four.
        let rounds = Vec::from_iter((0..12).map(|_| {
            let size = [rng.u8(5..45), rng.u8(5..25)].map(f32::from);
            (rng.usize(1..4), rng.usize(..4), size, rng.u8(..5) > 0)
        }));
        let [stepwise, at_once] = [true, false].map(|updates| {
            let (mut screen, list) = list_of(style);
            for &(added, from_end, size, is_visible) in &rounds {
                for _ in 0..added {
                    screen.add_item(list).unwrap();
                }
                if updates {
                    screen.update().unwrap();
                }
                let items = screen.children(list).unwrap();
                let item = items[items.len().saturating_sub(from_end + 1)];
                screen.set_size(item, size).unwrap();
                screen.set_visible(item, is_visible).unwrap();
                if updates {
                    screen.update().unwrap();
                }
            }
            let mut items = screen.children(list).unwrap().to_vec();
            items.retain(|&item| screen.visible(item).unwrap());
            let bounds = Vec::from_iter(items.into_iter().map(|item| screen.bounds(item).unwrap()));
            (bounds, screen.scroll_reach(list))
        });
        assert_eq!(stepwise, at_once, "seed {seed}");
    }
}

#[test]
fn appending_under_the_other_items_restacks_none_of_them() {
    // Descending, and an arch whose apex is the third item.
    for (order, apex) in [(1, 0), (2, 2)] {
        let [few, many] = [100, 1000].map(|count| {
            let (mut screen, list) =
                list_of(ListStyle { pane: SCROLLING, order, apex, ..ListStyle::default() });
            for _ in 0..count {
                screen.add_item(list).unwrap();
            }
            screen.picture();
            screen.add_item(list).unwrap();
            screen.picture();

            let items = screen.children(list).unwrap();
            let (rising, falling) = items.split_at(apex as usize);
            let lowest_first = rising.iter().chain(falling.iter().rev());
            let nodes = Vec::from_iter(lowest_first.map(|&item| screen.node(item).unwrap()));
            let content = screen.scene().parent(nodes[0]).unwrap().unwrap();
            assert_eq!(Vec::from_iter(screen.scene().children(content).unwrap()), nodes);
            screen.scene().build_statistics().nodes_visited
        });
        assert!(few == many && many < 40, "{few} and {many}");
    }
}

#[test]
fn ten_thousand_long_titles_are_all_laid_out() {
    let (mut screen, list) = list_of(ListStyle { pane: SCROLLING, ..ListStyle::default() });
    let long = format!("a{}", "汉".repeat(99));
    (0..10_000)
        .for_each(|_| screen.add_item(list).and_then(|item| screen.set_text(item, &long)).unwrap());
    screen.build(View::new(60, 40)).unwrap();
    for position in [10.0, 50_000.0, f32::INFINITY] {
        screen.scroll_to(list, [0.0, position]).unwrap();
        assert_eq!(screen.pixel(3, 25), WHITE, "at {position}");
    }
    screen
        .set_translation(quadrille_fairygui::Translation::default())
        .and_then(|()| screen.update())
        .unwrap();
}

fn long_list(count: usize) -> (Screen, ObjectId) {
    let (mut screen, list) = list_of(ListStyle { pane: SCROLLING, ..ListStyle::default() });
    screen.set_item_count(list, count).and(screen.set_view(View::new(60, 40))).unwrap();
    fill(&mut screen, |_| false);
    (screen, list)
}

fn focused_index(screen: &mut Screen) -> usize {
    for _ in 0..2 {
        fill(screen, |_| false);
        screen.advance(std::time::Duration::from_secs(1));
    }
    fill(screen, |_| false);
    screen.item_index(screen.focus().unwrap()).unwrap()
}

#[test]
fn keys_take_the_focus_to_items_that_have_no_objects_yet() {
    let (mut screen, list) = long_list(100_000);
    screen.focus_item(list, 50_000).unwrap();
    assert_eq!(focused_index(&mut screen), 50_000);
    for (key, index) in
        [(Key::PageDown, 50_003), (Key::End, 99_999), (Key::PageUp, 99_996), (Key::Home, 0)]
    {
        assert_eq!(screen.send(Input::Key(key)), Ok(true));
        assert_eq!(focused_index(&mut screen), index, "{key:?}");
    }
    screen.scroll_to(list, [0.0, 400.0]).unwrap();
    fill(&mut screen, |_| false);
    screen.send(Input::Navigate(Action::Move(Direction::Down))).unwrap();
    assert_eq!(focused_index(&mut screen), 40, "the focus goes on from what is in view");
}

#[test]
fn the_selection_the_focus_and_the_view_stay_with_their_items_when_others_come_and_go() {
    let (mut screen, list) = long_list(1000);
    screen.focus_item(list, 501).and(screen.select(list, 500)).unwrap();
    focused_index(&mut screen);
    let top = screen.scroll_position(list).unwrap().y;
    screen.replace_items(list, 10..15, 2).unwrap();
    assert_eq!((focused_index(&mut screen), screen.selection(list)), (498, Ok(vec![497])));
    assert_eq!(
        (screen.scroll_position(list).unwrap().y, screen.item_count(list)),
        (top - 30.0, Ok(997))
    );
    screen.replace_items(list, 497..498, 0).unwrap();
    assert_eq!((focused_index(&mut screen), screen.selection(list)), (497, Ok(vec![])));
}

#[test]
fn a_chat_sticks_to_its_end_until_it_is_scrolled_away() {
    let (mut screen, list) = long_list(0);
    screen.set_sticking(list, true).unwrap();
    assert_eq!(screen.is_sticking(list), Ok(true));
    let position_with = |screen: &mut Screen, count| {
        screen.set_item_count(list, count).unwrap();
        fill(screen, |_| false);
        screen.scroll_position(list).unwrap().y
    };
    assert_eq!([2, 5, 50].map(|count| position_with(&mut screen, count)), [0.0, 20.0, 470.0]);
    screen.scroll_to(list, [0.0, 100.0]).unwrap();
    assert_eq!(position_with(&mut screen, 60), 100.0);
}

#[test]
fn replacing_items_keeps_a_focus_that_is_out_of_view_without_scrolling_to_it() {
    let (mut screen, list) = long_list(1000);
    screen.focus_item(list, 1).unwrap();
    focused_index(&mut screen);
    screen.replace_items(list, 0..0, 5).unwrap();
    assert_eq!((focused_index(&mut screen), screen.scroll_position(list)), (6, Ok(Vec2::ZERO)));
    screen.scroll_to(list, [0.0, 5000.0]).unwrap();
    screen.replace_items(list, 0..1, 0).and(screen.replace_items(list, 0..1, 0)).unwrap();
    assert_eq!(
        (focused_index(&mut screen), screen.scroll_position(list)),
        (4, Ok(Vec2::Y * 4980.0))
    );
}

#[test]
fn appending_to_a_looping_list_leaves_its_view() {
    for count in [7, 10, 50] {
        let (mut screen, list) = long_list(count);
        screen.set_looping(list, true).unwrap();
        fill(&mut screen, |_| false);
        let before = seen(&mut screen, list);
        screen.replace_items(list, count..count, 1).unwrap();
        fill(&mut screen, |_| false);
        assert_eq!(seen(&mut screen, list), before, "{count}");
    }
}

#[test]
fn an_item_keeps_the_focus_when_it_is_exchanged_and_a_tall_one_is_paged_past() {
    let (mut screen, list) = long_list(1000);
    let focused = |screen: &mut Screen| {
        fill(screen, |_| true);
        screen.item_index(screen.focus().unwrap()).unwrap()
    };
    screen.set_size(list, [50.0, 20.0]).and(screen.focus_item(list, 501)).unwrap();
    assert_eq!(focused(&mut screen), 501);
    screen.send(Input::Key(Key::PageDown)).unwrap();
    assert_eq!(focused(&mut screen), 502);
}
