//! Groups without a flow, which are as large as their content.

use quadrille_ui::{
    Arrangement, Axis, Direction, Items, Layout, Length, When, Widget, draw::glam::Vec2,
    scene::Clip,
};

use crate::fixture::*;

#[test]
fn a_group_is_as_large_as_its_content_after_any_edit() {
    for seed in 0..200 {
        let (mut screen, mut rng) = (Screen::new(), fastrand::Rng::with_seed(seed));
        let row = screen.boxed(ROOT, Layout::column());
        let top = screen.group(row, [0, 0]);
        let below = screen.rect(row, [0, 0, 1, 1]);
        let mut nodes = vec![top];
        for step in 0..60 {
            nodes.retain(|&node| screen.scene.contains(node));
            let [node, other] = [(); 2].map(|()| nodes[rng.usize(..nodes.len())]);
            let parent = if screen.scene.local_bounds(node).is_ok()
                && screen.scene.size(node).is_err()
                && screen.scene.label(node).is_err()
            {
                node
            } else {
                top
            };
            let [x, y] = [rng.i32(-20..100), rng.i32(-20..100)];
            let (point, scene) = (Vec2::new(x as f32, y as f32), &mut screen.scene);
            match rng.u8(..11) {
                0 => nodes.push(screen.group(parent, [x, y])),
                1 => nodes.push(screen.rect(parent, [x, y, 30, 10])),
                2 => nodes.push(screen.label(parent, "a")),
                _ if node == top => {}
                3 => _ = scene.remove(node),
                4 => _ = scene.set_position(node, point),
                5 => _ = scene.set_size(node, point.abs() + 1.0),
                6 => _ = scene.set_text(node, &"line\n".repeat(rng.usize(1..5))),
                7 => _ = scene.set_visible(node, rng.bool()),
                8 => _ = scene.set_scale(node, [rng.f32_inclusive().round() + 1.0; 2]),
                9 => _ = scene.reparent(node, other, 0),
                _ => _ = scene.set_clip(node, Clip::new([-1e4, -1e4, 2e4, 2e4])),
            }
            if rng.bool() {
                let height = screen.scene.local_bounds(top).unwrap().max.y.max(0.0);
                assert_eq!(
                    screen.frame(below)[1],
                    height.round() as i32,
                    "seed {seed}, step {step}"
                );
            }
        }
    }
}

#[test]
fn a_focus_ring_and_an_anchored_child_take_no_room() {
    let mut screen = Screen::new();
    let column = screen.boxed(ROOT, Layout::column());
    let button = screen.boxed(column, Layout::new());
    let plate = screen.rect(button, [0, 0, 100, 40]);
    let ring = screen.rect(button, [-4, -4, 108, 48]);
    let back = screen.rect(button, [0, 0, 500, 500]);
    screen.lay(back, Layout::fill());
    screen.set(button, Widget::button().showing(When::Focused, ring));
    screen.go(Direction::Down);
    assert_eq!((screen.shows(ring), screen.frame(button)), (true, [0, 0, 100, 40]));
    screen.scene.set_size(plate, [50.0, 20.0]).unwrap();
    assert_eq!(screen.frame(back), [0, 0, 50, 20]);
}

#[test]
fn panes_follow_a_change_deep_in_their_content() {
    let designs: [fn(_) -> _; 3] = [
        |pane| pane,
        |pane: quadrille_ui::Pane| pane.with_arrangement(Arrangement::line(Axis::Vertical)),
        |pane| pane.with_items(Items::measured(1, 20.0)),
    ];
    for (kind, design) in designs.into_iter().enumerate() {
        let mut screen = Screen::new();
        let [pane, content] = screen.pane(ROOT, [0, 0, 100, 50], design);
        screen.settle();
        let item = screen.scene.children(content).unwrap().next();
        let item = item.unwrap_or_else(|| screen.group(content, [0, 0]));
        let inner = screen.group(item, [0, 10]);
        let label = screen.label(inner, "a");
        for (text, reach) in [("a", 0.0), ("a\nb\nc\nd", 40.0), ("a\nb\nc", 20.0)] {
            screen.scene.set_text(label, text).unwrap();
            screen.settle();
            assert_eq!(screen.ui.scroll_reach(pane).unwrap().y, reach, "{kind}: {text:?}");
        }
    }
}

#[test]
fn a_group_follows_its_clip_a_childs_layout_and_what_its_widget_shows() {
    let mut screen = Screen::new();
    let column = screen.boxed(ROOT, Layout::column());
    let group = screen.group(column, [0, 0]);
    let child = screen.boxed(group, Layout::new().with_size([100.0, 200.0]));
    screen.rect(child, [0, 0, 10, 10]);
    for height in [50, 150] {
        screen.scene.set_clip(group, Clip::new([0.0, 0.0, 100.0, height as f32])).unwrap();
        assert_eq!(screen.frame(group)[3], height);
    }
    screen.ui.set_layout(&mut screen.scene, child, None).unwrap();
    assert_eq!(screen.frame(group)[3], 10);

    let mark = screen.rect(group, [0, 0, 40, 40]);
    screen.set(group, Widget::button().showing(When::Hovered, mark));
    screen.set(group, Widget::toggle(true).showing(When::Selected, mark));
    assert_eq!(screen.frame(group)[3], 40);
}

#[test]
fn a_groups_size_does_not_feed_back_into_its_children() {
    let mut screen = Screen::new();
    let group = screen.boxed(ROOT, Layout::new());
    let column = screen.boxed(group, Layout::column());
    let label = screen.label(column, "Hi");
    let line = screen.rect(group, [10, 0, 1, 1]);
    screen.settle();
    screen.lay(line, Layout::new().with_width(Length::Share(1.0)));
    for (text, width) in [("Hello there my friend", 210), ("Bye", 30)] {
        screen.scene.set_text(label, text).unwrap();
        assert_eq!(
            [screen.frame(group), screen.frame(line)],
            [[0, 0, width, 20], [10, 0, width, 1]]
        );
    }
}
