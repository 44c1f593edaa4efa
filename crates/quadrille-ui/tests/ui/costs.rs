//! What a frame costs, in counts.

use quadrille_heap::HeapUsage;
use quadrille_ui::{
    Items, Layout, Tween,
    scene::{NodeId, internal::Observe},
};

use crate::fixture::*;

/// A pane of this many rows, each a button with a label.
fn rows(count: i32) -> (Screen, NodeId) {
    let mut screen = Screen::new();
    let [_, content] = screen.pane(ROOT, [0, 0, 200, 600], |pane| pane);
    for index in 0..count {
        let row = screen.button(content, [0, index * 30, 200, 30]);
        screen.label(row, "row");
    }
    screen.send([hover(150, 45)]);
    screen.frames(2);
    (screen, content)
}

#[test]
fn an_idle_frame_visits_nothing_and_allocates_nothing() {
    let (mut screen, content) = rows(1000);
    screen.lay(content, Layout::column());
    screen.click(5, 5);
    screen.ui.play_tween(&mut screen.scene, Tween::alpha(content, 0.9)).unwrap();
    screen.frames(30);
    let before = (screen.ui.statistics(), screen.scene.revision(), HeapUsage::of_this_thread());
    for _ in 0..100 {
        screen.ui.advance(&mut screen.scene, FRAME);
        assert!(
            screen.ui.next_event(&mut screen.scene).is_none() && screen.ui.time_to_wake().is_none()
        );
    }
    assert_eq!(
        (screen.ui.statistics(), screen.scene.revision(), HeapUsage::of_this_thread()),
        before
    );
}

#[test]
fn a_pointer_move_costs_the_same_among_ten_thousand_rows() {
    let [few, many] = [100, 10_000].map(|count| {
        let (mut screen, _) = rows(count);
        let before = screen.ui.statistics().nodes_visited;
        (0..20).for_each(|row| _ = screen.send([hover(150, row * 30 + 5)]));
        screen.ui.statistics().nodes_visited - before
    });
    assert!(few == many && many <= 20 * 10, "{few} and {many}");
}

#[test]
fn a_label_that_changes_among_ten_thousand_rows_has_only_its_own_row_measured() {
    let (mut screen, content) = rows(10_000);
    let row = screen.scene.children(content).unwrap().nth(5000).unwrap();
    let label = screen.scene.children(row).unwrap().next_back().unwrap();
    let before = screen.ui.statistics().nodes_measured;
    for text in ["a longer text", "one\ntwo", "a"] {
        screen.scene.set_text(label, text).unwrap();
        screen.settle();
    }
    assert_eq!(screen.ui.statistics().nodes_measured - before, 2);
}

#[test]
fn only_what_changed_is_laid_out_again() {
    let [few, many] = [3, 300].map(|count| {
        let mut screen = Screen::new();
        let top = screen.boxed(ROOT, Layout::column());
        let mut labels = Vec::new();
        for _ in 0..count {
            let row = screen.boxed(top, Layout::row().with_width(300.0));
            labels.extend(["gold", "12"].map(|text| screen.label(row, text)));
        }
        screen.settle();
        let before = screen.ui.statistics().boxes_laid_out;
        screen.scene.set_alpha(labels[0], 0.5).unwrap();
        screen.settle();
        assert_eq!(screen.ui.statistics().boxes_laid_out, before);
        screen.scene.set_text(labels[2], "silver").unwrap();
        assert_eq!(screen.frame(labels[3]), [60, 20, 20, 20]);
        screen.ui.statistics().boxes_laid_out - before
    });
    assert!(few == many && many < 20, "{few} and {many}");
}

#[test]
fn a_million_rows_take_the_work_and_the_memory_of_a_thousand() {
    let [few, many] = [1000, 1_000_000].map(|count| {
        let start = HeapUsage::of_this_thread();
        let mut screen = Screen {
            fill: |screen, _, row| _ = screen.button(row, [0, 0, 200, 25]),
            ..Screen::new()
        };
        screen.pane(ROOT, [0, 0, 200, 600], |pane| pane.with_items(Items::measured(count, 30.0)));
        (0..100).for_each(|_| _ = screen.send([hover(5, 5), wheel(1.0)]));
        (
            screen.ui.statistics(),
            screen.scene.node_count(),
            HeapUsage::of_this_thread().live_bytes - start.live_bytes,
        )
    });
    assert_eq!(few, many);
}

#[test]
fn running_tweens_allocate_nothing_and_removed_nodes_leave_nothing() {
    let mut screen = Screen::new();
    let live = [(); 4].map(|()| {
        let panel = screen.boxed(ROOT, Layout::column());
        for _ in 0..1000 {
            let node = screen.button(panel, [0, 0, 9, 9]);
            screen
                .ui
                .play_tween(&mut screen.scene, Tween::alpha(node, 0.0).with_duration(1e4))
                .unwrap();
        }
        screen.frames(2);
        let (steps, heap) = (screen.ui.statistics().tweens_stepped, HeapUsage::of_this_thread());
        screen.ui.advance(&mut screen.scene, FRAME);
        assert_eq!(
            (screen.ui.statistics().tweens_stepped - steps, HeapUsage::of_this_thread()),
            (1000, heap)
        );
        screen.scene.remove(panel).unwrap();
        screen.frames(2);
        format!("{:?}", screen.ui).matches("node ").count()
    });
    assert_eq!(live, [0; 4]);
}
