//! The whole screen of an imaginary game.

use std::time::Duration;

use anyhow::Result;
use quadrille::{
    Blend, Color, DrawList, Node, NodeId, Scene, View,
    glam::Vec2,
    ui::{Event, Ui},
};

use super::{
    chat::Chat,
    game::Game,
    hud::Hud,
    inventory::Inventory,
    kit::{Kit, SPARK},
    quests,
    settings::Settings,
    skills::Skills,
};
use crate::embedded;

const FIREFLIES: usize = 28;

pub(crate) struct Screen {
    pub(super) game: Game,
    age: Duration,
    fireflies: Vec<NodeId>,
    hud: Hud,
    skills: Skills,
    inventory: Inventory,
    chat: Chat,
    pub(super) settings: Settings,
}

impl Screen {
    /// In UI units.
    pub(crate) const SIZE: [u32; 2] = [1280, 720];
    const VIEW: View = View::new(Self::SIZE[0], Self::SIZE[1]);

    /// A moment after three blows.
    pub(crate) fn new() -> Result<Self> {
        let (mut scene, mut loader) = (Scene::new(), embedded::loader());
        let kit = Kit::load(&mut scene, &mut loader)?;
        let backdrop = scene.add_texture(loader.texture("backdrop.png")?.with_name("backdrop"));
        let world = scene.add(NodeId::ROOT, Node::group().with_hittable(false))?;
        scene.add(world, Node::image(backdrop))?;
        let firefly = |index| {
            let light = kit.sprite(SPARK, [0.0; 2], [12.0 + (index % 4) as f32 * 5.0; 2]);
            scene.add(world, light.with_color(Color::hex(0xffd070)).with_blend(Blend::ADD))
        };
        let fireflies = (0..FIREFLIES).map(firefly).collect::<Result<_, _>>()?;
        let hud = Hud::new(&mut scene, &kit)?;
        let mut game = Game { scene, ui: Ui::new(Self::VIEW), kit };
        let inventory = Inventory::new(&mut game)?;
        let skills = Skills::new(&mut game, world)?;
        quests::add(&mut game)?;
        let (chat, settings) = (Chat::new(&mut game)?, Settings::new(&mut game)?);
        let mut screen =
            Self { game, age: Duration::ZERO, fireflies, hud, skills, inventory, chat, settings };
        for key in ["e", "w", "q"] {
            screen.press_hotkey(key)?;
            screen.advance(Duration::from_millis(if key == "q" { 300 } else { 190 }), |_, _| {})?;
        }
        Ok(screen)
    }

    /// The still picture.
    pub(crate) fn build(&mut self) -> Result<&DrawList> {
        Ok(self.game.scene.build(Self::VIEW)?)
    }

    pub(super) fn press_hotkey(&mut self, key: &str) -> Result<()> {
        Skills::with_key(key).map_or(Ok(()), |skill| self.strike(skill))
    }

    /// Moves time on, and answers the events. `host` sees each too.
    pub(super) fn advance(
        &mut self,
        elapsed: Duration,
        mut host: impl FnMut(&mut Ui, &Event),
    ) -> Result<()> {
        self.age += elapsed;
        self.animate()?;
        self.game.ui.advance(&mut self.game.scene, elapsed);
        while let Some(event) = self.game.ui.next_event(&mut self.game.scene) {
            if let Event::Clicked { node, .. } = event
                && let Some(skill) = self.skills.with_button(node)
            {
                self.strike(skill)?;
            }
            self.inventory.react(&mut self.game, &event)?;
            self.chat.react(&mut self.game, &event)?;
            self.settings.react(&mut self.game, &event)?;
            host(&mut self.game.ui, &event);
        }
        Ok(())
    }

    fn strike(&mut self, skill: usize) -> Result<()> {
        let critical_interval = self.settings.critical_interval(&self.game)?;
        self.skills.strike(&mut self.game, skill, critical_interval)
    }

    fn animate(&mut self) -> Result<()> {
        let shown = self.settings.share_of_fireflies(&self.game)? * FIREFLIES as f64;
        let (scene, seconds) = (&mut self.game.scene, self.age.as_secs_f32());
        for (index, &firefly) in self.fireflies.iter().enumerate() {
            // Irrational steps scatter them evenly.
            let home = (Vec2::new(0.7549, 0.5698) * index as f32).fract();
            let phase = index as f32 * 2.4 + seconds * (0.4 + home.y);
            let drift = Vec2::new(phase.sin() * 26.0, (phase * 0.7).cos() * 16.0);
            scene.set_position(
                firefly,
                Vec2::new(380.0, 440.0) + home * Vec2::new(480.0, 200.0) + drift,
            )?;
            scene.set_alpha(firefly, 0.65 + 0.35 * (phase * 3.0).sin())?;
            scene.set_visible(firefly, (index as f64) < shown)?;
        }
        Ok(self.hud.animate(scene, seconds)?)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_font_is_packed_and_has_every_character() {
        let font = embedded::loader().font_without_pages(embedded::FONT).unwrap();
        assert!(font.common.packed);
        let packed: BTreeSet<char> = font.characters().collect();
        let sources = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/demo")).unwrap();
        let sources: String =
            sources.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        assert_eq!(
            String::from_iter(sources.chars().filter(|c| !c.is_control() && !packed.contains(c))),
            ""
        );
    }

    #[test]
    fn an_animated_screen_equals_one_built_at_that_moment() {
        let view = View::new(320, 180).with_scale(0.25);
        let [mut animated, mut fresh] = [(); 2].map(|()| Screen::new().unwrap());
        for _ in 0..50 {
            animated.advance(Duration::from_millis(100), |_, _| {}).unwrap();
            animated.game.scene.build(view).unwrap();
        }
        fresh.advance(Duration::from_secs(5), |_, _| {}).unwrap();
        let draw = |screen: &mut Screen| {
            quadrille::cpu::render(screen.game.scene.build(view).unwrap(), Color::BLACK)
        };
        assert_eq!(draw(&mut animated), draw(&mut fresh));
    }
}
