//! The skills, and the numbers that their blows throw up.

use anyhow::Result;
use quadrille::{
    Color, NodeId,
    glam::Vec2,
    text::Align,
    ui::{Ease, Layout, Path, Tween, Widget},
};

use super::{
    game::Game,
    kit::{CELL, DIM, GOLD, INK, Icon, PALE, PLATE, gilded, group, text},
};

const SIZE: f32 = 64.0;
const FOE: Vec2 = Vec2::new(590.0, 440.0);

/// An icon, a key, a name, a colour, and the damage; 0 for a skill that is not learnt.
const SKILLS: [(Icon, &str, &str, u32, u32); 5] = [
    (Icon::Sword, "Q", "斩 Slash", 0xb0c8ff, 142),
    (Icon::Flame, "W", "火 Blaze", 0xff8858, 318),
    (Icon::Frost, "E", "冰 Frost", 0x68c8ff, 207),
    (Icon::Bolt, "R", "雷 Storm", 0xffe070, 0),
    (Icon::Gourd, "F", "酒 Brew", 0x80e0a0, 64),
];

pub(super) struct Skills {
    buttons: Vec<NodeId>,
    /// Under the windows.
    numbers: NodeId,
    blows: u32,
}

impl Skills {
    pub(super) fn new(game: &mut Game, numbers: NodeId) -> Result<Self> {
        let mut buttons = Vec::new();
        for (index, (icon, key, name, color, damage)) in SKILLS.into_iter().enumerate() {
            let (kit, whole) = (&game.kit, [0.0, 0.0, SIZE, SIZE]);
            let parts = [
                kit.panel(PLATE, whole).with_color(INK),
                kit.panel(CELL, whole).with_color(Color::hex(color)),
                kit.icon(icon, [6.0; 2], SIZE - 12.0),
                kit.panel(PLATE, [-6.0, -8.0, 22.0, 22.0]).with_color(GOLD),
                text(kit.aligned(key, 14.0, Align::Center, 22.0), [-6.0, -8.0], INK),
                text(
                    kit.aligned(name, 15.0, Align::Center, 80.0),
                    [-8.0, 66.0],
                    if damage > 0 { PALE } else { DIM },
                ),
            ];
            let skill =
                group(&mut game.scene, NodeId::ROOT, [420.0 + index as f32 * 86.0, 614.0], parts)?;
            game.scene.set_grayed(skill, damage == 0)?;
            game.ui.set_layout(
                &mut game.scene,
                skill,
                Layout::new().with_size([SIZE; 2]).with_pivot_share([0.5; 2]),
            )?;
            game.ringed(skill, Widget::button().with_enabled(damage > 0))?;
            buttons.push(skill);
        }
        Ok(Self { buttons, numbers, blows: 0 })
    }

    pub(super) fn with_button(&self, node: NodeId) -> Option<usize> {
        self.buttons.iter().position(|&button| button == node)
    }

    pub(super) fn with_key(key: &str) -> Option<usize> {
        SKILLS.iter().position(|skill| skill.1.eq_ignore_ascii_case(key) && skill.4 > 0)
    }

    /// `critical_interval` is none if blows show no numbers.
    pub(super) fn strike(
        &mut self,
        Game { scene, ui, kit }: &mut Game,
        skill: usize,
        critical_interval: Option<u32>,
    ) -> Result<()> {
        let (button, (.., color, damage)) = (self.buttons[skill], SKILLS[skill]);
        scene.set_scale(button, [0.85; 2])?;
        ui.play_tween(scene, Tween::scale(button, [1.0; 2]).with_ease(Ease::BackOut))?;
        let Some(interval) = critical_interval else { return Ok(()) };
        self.blows += 1;
        // An irrational step scatters them evenly.
        let luck = (self.blows as f32 * 0.618).fract();
        let damage = (damage as f32 * (0.8 + 0.4 * luck)) as u32;
        let (mut label, color) = match self.blows.is_multiple_of(interval) {
            true => (gilded(kit.label(&format!("{}!", 3 * damage), 40.0)), Color::WHITE),
            false => (kit.label(&damage.to_string(), 28.0), Color::hex(color)),
        };
        label.layout_mut().anchor = [0.5; 2];
        let number = text(label.with_outline(2.0, INK), FOE.into(), color).with_scale([0.4; 2]);
        let number = scene.add(self.numbers, number)?;
        let [side, rise] =
            [[10.0, -60.0], [-150.0, -100.0], [140.0, -170.0]][self.blows as usize % 3];
        let end = Vec2::new(side + 40.0 * (luck - 0.5), rise);
        let flight =
            Tween::along(number, Path::new().quadratic_to([end.x / 2.0, rise - 50.0], end))
                .with_duration(1.1);
        let growth = Tween::scale(number, [1.0; 2]).with_ease(Ease::BackOut).with_duration(0.25);
        let fade = Tween::alpha(number, 0.0).with_delay(0.7).with_duration(0.4);
        ui.play_tween(scene, flight.and(growth).and(fade).then(Tween::remove(number)))?;
        Ok(())
    }
}
