//! Relations and groups, against the table of the format's rules.

use crate::{fixture::*, writer::*};

/// The kinds of relation along x, and the same along y.
const KINDS: [(u8, u8); 12] = [
    (0, 7),
    (1, 8),
    (2, 9),
    (3, 10),
    (4, 11),
    (5, 12),
    (6, 13),
    (14, 15),
    (16, 20),
    (17, 21),
    (18, 22),
    (19, 23),
];

/// For each kind, the start and length of a follower from 50 to 70 after `change` to a target from
/// 10 to 110. Both axes must agree.
fn followed(is_percent: bool, change: fn(&mut Screen)) -> [[f32; 2]; 12] {
    KINDS.map(|(along_x, along_y)| {
        let follower = Child::rect("it", [50, 50, 20, 20], RED)
            .related(0, along_x, is_percent)
            .related(0, along_y, is_percent);
        let mut screen = Screen::of(main_of(
            [300, 300],
            [Child::rect("target", [10, 10, 100, 100], RED), follower],
        ));
        change(&mut screen);
        let [x, y, width, height] = screen.rect("it");
        assert_eq!([x, width], [y, height], "kind {along_x}");
        [x, width]
    })
}

#[test]
fn every_relation_follows_a_resize() {
    let grow = |screen: &mut Screen| screen.resize("target", [150.0; 2]);
    let sides = |starts: [f32; 7]| starts.map(|start| [start, 20.0]);
    let by_distance = followed(false, grow);
    assert_eq!(by_distance[..7], sides([50.0, 75.0, 100.0, 75.0, 50.0, 75.0, 100.0]));
    assert_eq!(
        by_distance[7..],
        [[50.0, 70.0], [50.0, 20.0], [100.0, 0.0], [50.0, 20.0], [50.0, 70.0]]
    );
    let by_proportion = followed(true, grow);
    assert_eq!(by_proportion[..7], sides([70.0, 70.0, 70.0, 75.0, 80.0, 80.0, 80.0]));
    assert_eq!(
        by_proportion[7..],
        [[50.0, 30.0], [70.0, 0.0], [70.0, 0.0], [50.0, 50.0], [50.0, 50.0]]
    );
}

#[test]
fn every_relation_follows_a_move() {
    let moved =
        followed(false, |screen| screen.on("target", |ui, id| ui.set_position(id, [15.0; 2])));
    assert_eq!(moved[..7], [[55.0, 20.0]; 7]);
    assert_eq!(moved[7..], [[50.0, 20.0], [55.0, 15.0], [55.0, 15.0], [50.0, 25.0], [50.0, 25.0]]);
}

#[test]
fn an_instances_size_sets_off_the_relations_inside_it() {
    let window = Component::new("Window", [100, 50]).children([
        Child::rect("back", [0, 0, 100, 50], RED).pivot([0.5, 0.5], false).related(-1, 24, false),
        Child::rect("close", [90, 0, 10, 10], RED).related(-1, 6, false),
        Child::rect("capped", [0, 0, 100, 5], RED)
            .related(-1, 14, false)
            .with(|it| it.limits = Some([0, 120, 0, 0])),
    ]);
    let main = main_of(
        [300, 300],
        [Child::instance("it", "Window").at([5, 5, 200, 80]).related(-1, 14, false)],
    );
    let mut screen = Screen::new(kit().component(window).component(main));
    assert_eq!(
        [screen.rect("it.back"), screen.rect("it.close")],
        [[0.0, 0.0, 200.0, 80.0], [190.0, 0.0, 10.0, 10.0]]
    );
    assert_eq!(screen.rect("it.capped")[2], 120.0);
    // The width that was asked for is remembered, so it comes back in step.
    screen.resize("", [210.0, 300.0]);
    assert_eq!([screen.rect("it.close")[0], screen.rect("it.capped")[2]], [100.0, 110.0]);
}

#[test]
fn a_bubble_grows_with_its_text_and_keeps_its_right_edge() {
    let text =
        Child::text("title", "ab", TextStyle { auto_size: 1, ..blocks() }).at([3, 0, 14, 14]);
    let bubble = Component::new("Bubble", [20, 14]).child(text).related(0, 14, false);
    let main =
        main_of([100, 14], [Child::instance("it", "Bubble").moved([80, 0]).related(-1, 6, false)]);
    let mut screen = Screen::new(kit().component(bubble).component(main));
    screen.on("it.title", |ui, id| ui.set_text(id, "abcd"));
    assert_eq!(screen.rect("it"), [70.0, 0.0, 30.0, 14.0]);
}

#[test]
fn relations_in_a_circle_come_to_rest() {
    let pair = [
        Child::rect("a", [0, 0, 10, 10], RED).related(1, 14, false),
        Child::rect("b", [0, 0, 20, 10], RED).related(0, 14, false),
    ];
    let mut screen = Screen::of(main_of([50, 50], pair));
    screen.resize("a", [15.0, 10.0]);
    assert_eq!(screen.rect("b")[2], 25.0);
}

fn grouped(layout: u8) -> Screen {
    let members = [("a", 10), ("b", 30), ("c", 20)]
        .map(|(name, width)| Child::rect(name, [5, 5, width, 10], RED).in_group(3));
    Screen::of(
        main_of([200, 50], members).child(Child::group("group", layout, 2).at([5, 5, 30, 10])),
    )
}

#[test]
fn a_group_moves_hides_and_fades_its_members() {
    let mut screen = grouped(0);
    screen.on("group", |ui, id| ui.set_position(id, [8.0, 4.0]));
    assert_eq!(screen.rect("b"), [8.0, 4.0, 30.0, 10.0]);
    screen.on("group", |ui, id| ui.set_alpha(id, 0.2));
    assert_eq!(screen.pixel(35, 5), 0xff000033);
    screen.on("group", |ui, id| ui.set_visible(id, false));
    assert_eq!((screen.shows("b"), screen.pixel(35, 5)), (false, CLEAR));
}

#[test]
fn a_group_lines_its_members_up_and_shares_its_length() {
    let mut screen = grouped(1);
    assert_eq!(["a", "b", "c"].map(|name| screen.rect(name)[0]), [5.0, 17.0, 49.0]);
    assert_eq!(screen.rect("group"), [5.0, 5.0, 64.0, 10.0]);
    screen.resize("group", [124.0, 15.0]);
    assert_eq!(
        [screen.rect("b"), screen.rect("c")],
        [[27.0, 5.0, 60.0, 15.0], [89.0, 5.0, 40.0, 15.0]]
    );
    screen.on("b", |ui, id| ui.set_visible(id, false));
    assert_eq!([screen.rect("c")[0], screen.rect("group")[2]], [27.0, 62.0]);
}

#[test]
fn a_groups_main_member_takes_the_surplus_and_counts_as_fifty_in_a_squeeze() {
    let members = [("a", 20), ("main", 70), ("c", 30)]
        .map(|(name, width)| Child::rect(name, [0, 0, width, 10], RED).in_group(3));
    let group = Child::group_with_main("group", 1, 5, 1).at([0, 0, 130, 10]);
    let mut screen = Screen::of(main_of([300, 10], members).child(group));
    assert_eq!(screen.rect("group")[2], 130.0);
    for (width, expected) in [
        (210.0, [[0.0, 20.0], [25.0, 150.0], [180.0, 30.0]]),
        (60.0, [[0.0, 10.0], [15.0, 25.0], [45.0, 15.0]]),
        (130.0, [[0.0, 20.0], [25.0, 70.0], [100.0, 30.0]]),
    ] {
        screen.resize("group", [width, 10.0]);
        let boxes = ["a", "main", "c"].map(|name| screen.rect(name));
        assert_eq!(boxes.map(|[x, _, width, _]| [x, width]), expected, "at {width}");
    }
}
