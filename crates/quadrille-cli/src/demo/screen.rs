//! The whole screen of an imaginary game.

use anyhow::Result;
use quadrille::{Blend, Color, Node, NodeId, Scene, SceneError, glam::Vec2};

use super::{
    hud::Hud,
    inventory::Inventory,
    kit::{Kit, SPARK},
    quests::Quests,
};
use crate::embedded;

const FIREFLIES: usize = 28;

pub(crate) struct Screen {
    pub(crate) scene: Scene,
    fireflies: Vec<NodeId>,
    hud: Hud,
    quests: Quests,
    inventory: Inventory,
}

impl Screen {
    /// In UI units.
    pub(crate) const SIZE: [u32; 2] = [1280, 720];

    pub(crate) fn new() -> Result<Self> {
        let (mut scene, mut loader) = (Scene::new(), embedded::loader());
        let kit = Kit::load(&mut scene, &mut loader)?;
        let backdrop = scene.add_texture(loader.texture("backdrop.png")?.with_name("backdrop"));
        scene.add(NodeId::ROOT, Node::image(backdrop))?;
        let firefly = |index| {
            let light = kit.sprite(SPARK, [0.0; 2], [12.0 + (index % 4) as f32 * 5.0; 2]);
            scene.add(NodeId::ROOT, light.with_color(Color::hex(0xffd070)).with_blend(Blend::ADD))
        };
        let fireflies = (0..FIREFLIES).map(firefly).collect::<Result<_, _>>()?;
        let quests = Quests::new(&mut scene, &kit)?;
        let inventory = Inventory::new(&mut scene, &kit)?;
        let hud = Hud::new(&mut scene, &kit)?;
        let mut screen = Self { scene, fireflies, hud, quests, inventory };
        screen.animate(0.0)?;
        Ok(screen)
    }

    /// Shows the screen as it is this long after the start.
    pub(crate) fn animate(&mut self, seconds: f32) -> Result<(), SceneError> {
        for (index, &firefly) in self.fireflies.iter().enumerate() {
            // Irrational steps scatter them evenly.
            let home = (Vec2::new(0.7549, 0.5698) * index as f32).fract();
            let phase = index as f32 * 2.4 + seconds * (0.4 + home.y);
            let drift = Vec2::new(phase.sin() * 26.0, (phase * 0.7).cos() * 16.0);
            self.scene.set_position(
                firefly,
                Vec2::new(60.0, 440.0) + home * Vec2::new(800.0, 220.0) + drift,
            )?;
            self.scene.set_alpha(firefly, 0.65 + 0.35 * (phase * 3.0).sin())?;
        }
        self.hud.animate(&mut self.scene, seconds)?;
        self.quests.animate(&mut self.scene, seconds)?;
        self.inventory.animate(&mut self.scene, seconds)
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
        let sources =
            [include_str!("hud.rs"), include_str!("inventory.rs"), include_str!("quests.rs")];
        let missing: String =
            sources.concat().chars().filter(|c| !c.is_control() && !packed.contains(c)).collect();
        assert_eq!(missing, "");
    }

    #[test]
    fn an_animated_screen_equals_one_built_at_that_moment() {
        let view = quadrille::View::new(320, 180).with_scale(0.25);
        let [mut animated, mut fresh] = [(); 2].map(|()| Screen::new().unwrap());
        for frame in 0..=50 {
            animated.animate(frame as f32 / 10.0).unwrap();
            animated.scene.build(view).unwrap();
        }
        fresh.animate(5.0).unwrap();
        let draw = |screen: &mut Screen| {
            quadrille::cpu::render(screen.scene.build(view).unwrap(), Color::BLACK)
        };
        assert_eq!(draw(&mut animated), draw(&mut fresh));
    }
}
