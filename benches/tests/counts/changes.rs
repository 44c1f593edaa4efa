//! The work of a build after each everyday change, over a small background and a large one.

use anyhow::{Context, Result};
use quadrille::{View, scene::BuildStatistics};
use quadrille_benches::churn::{BACKGROUNDS, CHANGES, Playing};

const FRAMES: usize = 120;

/// The most nodes visited, nodes meshed and pieces placed in a frame of each change.
pub(crate) const MOST_WORK: &[(&str, [u64; 3])] = &[
    // The root, the inventory, the cell and its label.
    ("one_label_counts", [4, 2, 3]),
    ("label_under_mask", [4, 1, 3]),
    // The root, the layer, the number that comes and the one that goes. All are visited once, when
    // the layer outgrows its array of 16 children.
    ("add_one_node", [19, 1, 1]),
    // Two cells of four nodes, under the root and the inventory.
    ("highlight_cell", [10, 4, 0]),
    ("swap_icon", [4, 1, 1]),
    // A cell is taken out, and put in again.
    ("reorder_cell", [10, 3, 3]),
    ("tooltip_toggle", [6, 2, 3]),
    // A window has 244 nodes. Its title keeps its mesh, so 181 of its 182 pieces are made again.
    ("window_toggle", [246, 181, 182]),
    ("switch_tabs", [490, 181, 182]),
    // The 15 lines in view, and those that have just left it.
    ("chat_line", [24, 1, 1]),
    // A sweep is one piece or two.
    ("cooldowns_50", [101, 50, 100]),
    ("drag_icon", [2, 1, 1]),
    ("move_window", [245, 0, 182]),
    ("move_window_underneath", [245, 0, 182]),
    ("nameplates_500", [2502, 1, 2000]),
    ("ttf_labels_200", [202, 200, 0]),
    ("outlined_ttf_labels_200", [202, 200, 0]),
    ("outlined_labels_200", [202, 200, 0]),
    // The labels are meshed when the scale passes one of its steps.
    ("scale_ttf_200", [202, 200, 0]),
    ("resize_rounded_200", [202, 200, 0]),
    ("scale_rounded_200", [202, 200, 0]),
    // 20 rows of four nodes are in view, and a fling brings in eight more.
    ("scroll_100k_rows", [100, 9, 3]),
    ("fling_100k_rows", [130, 50, 24]),
];

fn start(name: &str, cells: usize) -> Result<Playing> {
    CHANGES.iter().find(|change| change.name == name).context("no such change")?.start(cells)
}

pub(crate) fn check(name: &str, [visited, meshed, placed]: [u64; 3]) -> Result<()> {
    let mut overlap_tests = Vec::new();
    for cells in BACKGROUNDS {
        let mut playing = start(name, cells)?;
        let frames = (0..FRAMES).map(|_| playing.frame()).collect::<Result<Vec<_>>>()?;
        let total = |count: fn(&BuildStatistics) -> u64| frames.iter().map(count).sum::<u64>();
        for (frame, work) in frames.iter().enumerate() {
            let is_within = work.nodes_visited <= visited && work.nodes_meshed <= meshed;
            assert!(
                is_within && work.full_batchings == 0,
                "{cells} cells, frame {frame}: {work:?}"
            );
        }
        // An audit for drift places more in one frame, and is paid for by the others.
        let all_placed = total(|work| work.pieces_placed);
        assert!(all_placed <= placed * FRAMES as u64 * 2, "{cells} cells: {all_placed} placed");
        assert!(total(|work| work.nodes_visited + work.nodes_meshed) > 0, "nothing changed");
        overlap_tests.push(total(|work| work.overlap_tests));
    }
    // A search grows with the logarithm of the background.
    assert!(overlap_tests[1] <= 2 * overlap_tests[0] + 100 * FRAMES as u64, "{overlap_tests:?}");
    Ok(())
}

pub(crate) fn a_build_after_no_change_does_nothing() -> Result<()> {
    let mut playing = start("switch_tabs", BACKGROUNDS[0])?;
    playing.world.scene.build(playing.world.view)?;
    assert_eq!(playing.world.scene.build_statistics(), BuildStatistics::default());
    Ok(())
}

pub(crate) fn a_larger_window_builds_only_what_comes_into_view() -> Result<()> {
    for cells in BACKGROUNDS {
        let scene = &mut start("window_resize", cells)?.world.scene;
        for step in 1..40 {
            let before = scene.pieces().count() as u64;
            let draws = scene.build(View::new(1564 + 8 * step, 902 + 4 * step))?.draws().len();
            let (new, work) = (scene.pieces().count() as u64 - before, scene.build_statistics());
            assert_eq!((work.pieces_placed, work.full_batchings, draws), (new, 0, 5));
            // The other visits are to cells within 16 pixels of the right and bottom edges.
            assert_eq!(work.nodes_meshed, new);
            assert!(work.nodes_visited < 4 * cells as u64 / 6, "{cells} cells: {work:?}");
        }
    }
    Ok(())
}
