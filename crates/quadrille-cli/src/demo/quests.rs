//! A list to fling, behind a soft clip.

use anyhow::Result;
use quadrille::{
    Node,
    text::Align,
    ui::{Axis, Layout, Pane, ScrollBar, Widget},
};

use super::{
    game::Game,
    kit::{DIM, GOLD, INK, Icon, JADE, PALE, PILL, PLATE, SLATE, group, text},
};

const ROW_SIZE: [f32; 2] = [304.0, 64.0];
const PANE_SIZE: [f32; 2] = [310.0, 222.0];

/// An icon, two names, and the steps done and needed.
const QUESTS: [(Icon, &str, &str, u8, u8); 10] = [
    (Icon::Coin, "偿还旧债", "Settle an old debt", 1, 1),
    (Icon::Bow, "林中狩猎", "The forest hunt", 4, 6),
    (Icon::Lantern, "点亮山路", "Light the mountain road", 7, 9),
    (Icon::Herb, "采集月光草", "Gather moon grass", 12, 12),
    (Icon::Key, "古塔之门", "The pagoda's door", 1, 3),
    (Icon::Scroll, "失落的剑谱", "The lost sword manual", 2, 5),
    (Icon::Fan, "远方来客", "A guest from afar", 1, 2),
    (Icon::Shield, "守住关口", "Hold the pass", 3, 8),
    (Icon::Gourd, "桂花美酒", "Osmanthus wine", 2, 4),
    (Icon::Ring, "湖底的约定", "A vow under the lake", 1, 5),
];

pub(super) fn add(game: &mut Game) -> Result<()> {
    let window =
        game.kit.window(&mut game.scene, [24.0, 152.0, 344.0, 292.0], ["任务", "Quests"])?;
    let pane = group(&mut game.scene, window, [13.0, 56.0], [])?;
    let rows =
        game.add(pane, Node::group(), Layout::column().with_padding(3.0).with_gap([4.0; 2]))?;
    for (icon, chinese, english, done, needed) in QUESTS {
        let (Game { scene, kit, .. }, share) = (&mut *game, f32::from(done) / f32::from(needed));
        let color = if done == needed { JADE } else { GOLD };
        let steps = kit.aligned(&format!("{done}/{needed}"), 15.0, Align::Right, 292.0);
        let parts = [
            kit.panel(PLATE, [0.0, 0.0, ROW_SIZE[0], ROW_SIZE[1]]).with_color(SLATE),
            kit.icon(icon, [8.0, 8.0], 48.0),
            text(kit.label(chinese, 18.0), [66.0, 3.0], PALE),
            text(kit.label(english, 15.0), [66.0, 27.0], DIM),
            text(steps, [0.0, 6.0], color),
            kit.panel(PILL, [66.0, 52.0, 226.0, 5.0]).with_color(INK),
            kit.panel(PILL, [66.0, 52.0, 226.0 * share, 5.0]).with_color(color),
        ];
        let row = group(scene, rows, [0.0; 2], parts)?;
        game.ui.set_layout(&mut game.scene, row, Layout::new().with_size(ROW_SIZE))?;
        game.ringed(row, Widget::button())?;
    }
    let Game { scene, ui, kit } = game;
    let track = group(scene, window, [326.0, 56.0], [])?;
    let grip =
        scene.add(track, kit.panel(PILL, [0.0, 0.0, 5.0, 0.0]).with_color(GOLD.with_alpha(150)))?;
    let bar = ScrollBar::new(Axis::Vertical, track, grip);
    ui.set_pane(scene, pane, Pane::new(rows, PANE_SIZE).with_fade(36.0).with_bar(bar))?;
    ui.scroll_to(scene, pane, [0.0, 96.0])?;
    Ok(())
}
