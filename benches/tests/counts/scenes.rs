//! Counts that the draw list alone shows.

use anyhow::Result;
use quadrille::{
    Clip, Color, ColorMatrix, DrawList, Label, Node, NodeId, Scene, draw::internal::Table,
    draw::internal::Tables,
};
use quadrille_benches::{
    Nodes, Workload,
    art::{self, Art},
    measure::heap_use,
    report::Batching,
    scaling::{Counters, List, bytes_per_node},
    screen::{Screen, VIEW},
};

fn scene_of(workload: Workload) -> Result<(Scene, Nodes)> {
    let (mut scene, art) = Art::in_new_scene()?;
    let nodes = Nodes::add(&mut scene, &art, &Screen::new(workload))?;
    scene.build(VIEW)?;
    Ok((scene, nodes))
}

fn quads(list: &DrawList) -> usize {
    list.draws().iter().map(|draw| list.quads(draw).count()).sum()
}

/// What a backend uploads for the list's latest revision.
fn changed_bytes(list: &DrawList) -> usize {
    fn of<T: bytemuck::Pod>(table: &Table<T>, since: u64) -> usize {
        let mut changes = Vec::new();
        assert!(table.changes_since(since, &mut changes));
        changes.iter().map(|range| range.len() * size_of::<T>()).sum()
    }
    let since = list.revision() - 1;
    of(list.order(), since)
        + of(list.records(), since)
        + of(list.states(), since)
        + of(list.clips(), since)
        + of(list.filters(), since)
}

pub(crate) fn effects_on_some_cells_or_panels_add_no_draw() -> Result<()> {
    let soft = Clip::new([0.0, 0.0, 1920.0, 1080.0]).with_softness(4.0);
    for workload in [Workload::Inventory, Workload::Panels] {
        let (mut scene, nodes) = scene_of(workload)?;
        let groups = if nodes.windows.is_empty() { &nodes.widgets } else { &nodes.windows };
        for (effect, keyword) in ["COLOR_FILTER", "COLOR_FILTER", "SOFT_CLIPPED"].iter().enumerate()
        {
            for &group in groups.iter().skip(effect).step_by(5 + effect) {
                match effect {
                    0 => scene.set_grayed(group, true)?,
                    1 => scene.set_filter(group, ColorMatrix::IDENTITY.hue(0.3))?,
                    _ => scene
                        .set_clip(group, scene.clip(group)?.unwrap_or(soft).with_softness(4.0))?,
                }
            }
            let draws = scene.build(VIEW)?.describe();
            assert_eq!(draws.lines().count(), workload.goal().draws, "{draws}");
            assert!(draws.lines().all(|draw| draw.contains(keyword)), "{draws}");
        }
    }
    Ok(())
}

pub(crate) fn a_font_of_many_pages_is_one_draw() -> Result<()> {
    let ((mut scene, art), font) = (Art::in_new_scene()?, art::bitmap_font(16)?);
    let pages = font.font().pages.len();
    assert!(pages >= 4, "{pages} pages");
    let font = scene.add_font(font)?;
    Nodes::add(&mut scene, &Art { font, ..art }, &Screen::new(Workload::Text))?;
    scene.add(NodeId::ROOT, Node::text(Label::new(font, String::from_iter('!'..='~'))))?;
    let list = scene.build(VIEW)?;
    assert_eq!((list.draws().len(), quads(list)), (1, 50_000 + 94));
    let last_page = list.quads(&list.draws()[0]).map(|quad| usize::from(quad.page)).max();
    assert_eq!(last_page, Some(pages - 1));
    Ok(())
}

pub(crate) fn changing_a_label_writes_as_much_in_a_scene_ten_times_larger() -> Result<()> {
    for rows in [40, 400] {
        let mut counters = Counters::new(rows)?;
        (0..150).try_for_each(|_| counters.count())?;
        let (heap, counted) = heap_use(|| counters.count());
        counted?;
        let list = counters.scene.draw_list();
        assert_eq!(quads(list), usize::from(rows) * 50 * 5);
        assert_eq!((changed_bytes(list), heap.allocations), (3 * 32, 0), "{rows} rows");
    }
    Ok(())
}

pub(crate) fn what_is_hidden_transparent_or_clipped_away_is_not_drawn() -> Result<()> {
    let (mut scene, nodes) = scene_of(Workload::Inventory)?;
    let [hidden, faded, clipped, gone] = [0, 1, 2, 3].map(|cell| nodes.widgets[cell]);
    scene.set_visible(hidden, false)?;
    scene.set_alpha(faded, 0.0)?;
    scene.set_clip(clipped, Clip::new([100.0, 100.0, 10.0, 10.0]))?;
    scene.set_position(gone, [-100.0, 0.0])?;
    scene.set_color(nodes.labels[4], Color::TRANSPARENT)?;
    // A cell has two images and three digits.
    assert_eq!(quads(scene.build(VIEW)?), (2000 - 4) * 5 - 3);
    Ok(())
}

pub(crate) fn a_long_list_holds_and_draws_only_the_rows_near_view() -> Result<()> {
    // An image and nine glyphs to a row. Three windows' worth of rows are near, 150 in all.
    const ROW: usize = 10;
    let mut list = List::new(100_000)?;
    let mut bytes = 0;
    for _ in 0..1000 {
        list.scroll()?;
        let list = list.scene.draw_list();
        assert_eq!(list.draws().len(), 2);
        assert!((49 * ROW..=51 * ROW).contains(&quads(list)), "{} quads", quads(list));
        assert!(list.order().len() < 2 * 150 * ROW, "room for {} quads", list.order().len());
        bytes += changed_bytes(list);
    }
    // Less than the records of the rows in view.
    assert!(bytes / 1000 < 50 * ROW * 32, "{} bytes a frame", bytes / 1000);
    // 200 rows have gone by.
    let records = list.scene.draw_list().records().len();
    assert!(records < 2 * (200 + 150) * ROW, "{records} records");
    Ok(())
}

pub(crate) fn a_sprite_takes_under_360_bytes() -> Result<()> {
    let bytes = bytes_per_node(Screen::new(Workload::Sprites))?;
    assert!((32..360).contains(&bytes), "{bytes} bytes");
    Ok(())
}

pub(crate) fn no_scene_takes_more_draws_than_painters_order() -> Result<()> {
    let batching = Batching::count()?;
    for (seed, counts) in batching.random.iter().enumerate() {
        assert!((1..=counts.painter).contains(&counts.quadrille), "seed {seed}: {counts:?}");
    }
    let total = batching.random_total();
    assert!(total.quadrille < total.fairygui && total.fairygui < total.ngui, "{total:?}");

    // Both engines need a draw for each clip, and NGUI one for each change of texture.
    let figures = batching.workloads.iter().map(|(_, of)| [of.quadrille, of.fairygui, of.ngui]);
    assert_eq!(Vec::from_iter(figures), [[1, 1, 1], [1, 1, 1], [5, 5, 6000], [2, 400, 4000]]);
    Ok(())
}
