//! A list that scrolls behind a soft clip.

use quadrille::{Clip, Color, Node, NodeId, Scene, SceneError, text::Align};

use super::kit::{DIM, GOLD, INK, Icon, JADE, Kit, PALE, PILL, PLATE, group, text};

const ROW_SIZE: [f32; 2] = [284.0, 68.0];
const PANE_HEIGHT: f32 = 376.0;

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

pub(super) struct Quests {
    rows: NodeId,
}

impl Quests {
    pub(super) fn new(scene: &mut Scene, kit: &Kit) -> Result<Self, SceneError> {
        let window = kit.window(scene, [24.0, 164.0, 316.0, 446.0], ["任务", "Quests"])?;
        let clip =
            Clip::new([0.0, 0.0, ROW_SIZE[0], PANE_HEIGHT]).with_softness([0.0, 44.0, 0.0, 56.0]);
        let pane = scene.add(window, Node::group().with_position([16.0, 56.0]).with_clip(clip))?;
        let rows = scene.add(pane, Node::group())?;
        for (index, (icon, chinese, english, done, needed)) in QUESTS.into_iter().enumerate() {
            let (color, share) =
                (if done == needed { JADE } else { GOLD }, f32::from(done) / f32::from(needed));
            let steps = kit.aligned(&format!("{done}/{needed}"), 15.0, Align::Right, 272.0);
            let parts = [
                kit.panel(PLATE, [0.0, 0.0, ROW_SIZE[0], ROW_SIZE[1] - 4.0])
                    .with_color(Color::hex(0x2c2c54)),
                kit.icon(icon, [8.0, 8.0], 48.0),
                text(kit.label(chinese, 18.0), [66.0, 3.0], PALE),
                text(kit.label(english, 15.0), [66.0, 27.0], DIM),
                text(steps, [0.0, 6.0], color),
                kit.panel(PILL, [66.0, 52.0, 206.0, 5.0]).with_color(INK),
                kit.panel(PILL, [66.0, 52.0, 206.0 * share, 5.0]).with_color(color),
            ];
            group(scene, rows, [0.0, index as f32 * ROW_SIZE[1]], parts)?;
        }
        Ok(Self { rows })
    }

    pub(super) fn animate(&self, scene: &mut Scene, seconds: f32) -> Result<(), SceneError> {
        let travel = QUESTS.len() as f32 * ROW_SIZE[1] - PANE_HEIGHT;
        let scroll = travel * (0.5 + 0.5 * (seconds * 0.5 - 0.45).sin());
        scene.set_position(self.rows, [0.0, -scroll.round()])
    }
}
