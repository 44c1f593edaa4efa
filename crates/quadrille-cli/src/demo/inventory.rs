//! A grid of items, some greyed and some recoloured by a filter.

use quadrille::{Color, ColorMatrix, NodeId, Scene, SceneError, text::Align};

use super::kit::{
    CELL, DIM, GOLD, HIGHLIGHT, Icon, JADE, Kit, PALE, PLATE, gilded, group, shadowed, text,
};

const COLUMNS: usize = 5;
const CELLS: usize = 25;
const PITCH: f32 = 68.0;
const WIDTH: f32 = 376.0;

const COMMON: Color = Color::hex(0x7880b0);
const RARE: Color = Color::hex(0x50a8ff);
const EPIC: Color = Color::hex(0xd078ff);
const FABLED: Color = Color::hex(0xffb040);

#[derive(Clone, Copy)]
enum Look {
    AsDrawn,
    /// Turned round the colour wheel, where 1 is half a turn.
    Hue(f32),
    Locked,
}

const ITEMS: [(Icon, Color, u8, Look); 22] = [
    (Icon::Sword, FABLED, 1, Look::AsDrawn),
    (Icon::Bow, RARE, 1, Look::AsDrawn),
    (Icon::Shield, EPIC, 1, Look::AsDrawn),
    (Icon::Fan, RARE, 1, Look::AsDrawn),
    (Icon::Ring, FABLED, 1, Look::AsDrawn),
    (Icon::Potion, COMMON, 24, Look::AsDrawn),
    (Icon::Potion, COMMON, 9, Look::Hue(-0.75)),
    (Icon::Potion, RARE, 3, Look::Hue(0.7)),
    (Icon::Potion, EPIC, 2, Look::Hue(-0.4)),
    (Icon::Gourd, COMMON, 5, Look::AsDrawn),
    (Icon::Gem, RARE, 18, Look::AsDrawn),
    (Icon::Gem, RARE, 7, Look::Hue(0.35)),
    (Icon::Gem, EPIC, 4, Look::Hue(0.75)),
    (Icon::Herb, COMMON, 12, Look::AsDrawn),
    (Icon::Herb, COMMON, 31, Look::Hue(-0.5)),
    (Icon::Lantern, COMMON, 2, Look::AsDrawn),
    (Icon::Scroll, RARE, 2, Look::AsDrawn),
    (Icon::Key, EPIC, 1, Look::AsDrawn),
    (Icon::Sword, FABLED, 1, Look::Locked),
    (Icon::Shield, EPIC, 1, Look::Locked),
    (Icon::Fan, RARE, 1, Look::Locked),
    (Icon::Ring, FABLED, 1, Look::Locked),
];

pub(super) struct Inventory {
    selection: NodeId,
}

impl Inventory {
    pub(super) fn new(scene: &mut Scene, kit: &Kit) -> Result<Self, SceneError> {
        let window = kit.window(scene, [880.0, 88.0, WIDTH, 608.0], ["行囊", "Inventory"])?;
        let used =
            kit.aligned(&format!("{} / {CELLS}", ITEMS.len()), 16.0, Align::Right, WIDTH - 24.0);
        scene.add(window, text(used, [0.0, 21.0], DIM))?;
        for index in 0..CELLS {
            let [column, row] = [index % COLUMNS, index / COLUMNS].map(|step| step as f32 * PITCH);
            let cell = group(scene, window, [20.0 + column, 68.0 + row], [])?;
            fill_cell(scene, kit, cell, ITEMS.get(index).copied())?;
        }
        let selection =
            scene.add(window, kit.panel(HIGHLIGHT, [17.0, 65.0, 70.0, 70.0]).with_color(GOLD))?;
        details(scene, kit, window)?;
        Ok(Self { selection })
    }

    pub(super) fn animate(&self, scene: &mut Scene, seconds: f32) -> Result<(), SceneError> {
        scene.set_alpha(self.selection, 0.7 + 0.3 * (seconds * 4.0).cos())
    }
}

fn fill_cell(
    scene: &mut Scene,
    kit: &Kit,
    cell: NodeId,
    item: Option<(Icon, Color, u8, Look)>,
) -> Result<(), SceneError> {
    let rarity = item.map_or(COMMON.with_alpha(90), |(_, rarity, ..)| rarity);
    scene.add(cell, kit.panel(CELL, [0.0, 0.0, 64.0, 64.0]).with_color(rarity))?;
    let Some((icon, _, count, look)) = item else { return Ok(()) };
    let icon = scene.add(cell, kit.icon(icon, [6.0; 2], 52.0))?;
    if count > 1 {
        let count = kit.aligned(&count.to_string(), 16.0, Align::Right, 58.0);
        scene.add(cell, text(shadowed(count), [0.0, 39.0], Color::WHITE))?;
    }
    match look {
        Look::AsDrawn => Ok(()),
        Look::Hue(turn) => scene.set_filter(icon, ColorMatrix::IDENTITY.hue(turn)),
        Look::Locked => scene.set_grayed(cell, true).and(scene.set_alpha(cell, 0.6)),
    }
}

fn details(scene: &mut Scene, kit: &Kit, window: NodeId) -> Result<(), SceneError> {
    let lore = "剑身映着最后一缕晚霞。\nIts blade holds the last light of day.";
    let parts = [
        kit.panel(PLATE, [0.0, 0.0, WIDTH - 40.0, 172.0]).with_color(Color::hex(0x2c2c54)),
        kit.icon(Icon::Sword, [12.0, 12.0], 88.0),
        text(gilded(kit.label("落霞剑", 24.0)), [114.0, 8.0], Color::WHITE),
        text(kit.label("Sunset Blade", 16.0), [198.0, 17.0], FABLED),
        text(kit.label("攻击 Attack\n暴击 Critical", 16.0), [114.0, 50.0], PALE),
        text(kit.aligned("+142\n+18%", 16.0, Align::Right, 318.0), [0.0, 50.0], JADE),
        text(kit.label(lore, 16.0), [16.0, 112.0], DIM),
    ];
    group(scene, window, [20.0, 416.0], parts).map(drop)
}
