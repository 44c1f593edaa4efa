//! The portrait, the bars and the purse.

use quadrille::{Color, MaskMode, NodeId, Scene, SceneError, text::Align};

use super::kit::{
    DISC, FRAME, GOLD, INK, Icon, JADE, Kit, PALE, PILL, PLATE, PORTRAIT, gilded, group, shadowed,
    text,
};

const BAR_SIZE: [f32; 2] = [230.0, 20.0];

pub(super) struct Hud {
    health: Bar,
    energy: Bar,
}

impl Hud {
    pub(super) fn new(scene: &mut Scene, kit: &Kit) -> Result<Self, SceneError> {
        portrait(scene, kit)?;
        title(scene, kit)?;
        purse(scene, kit)?;
        let health = Bar::new(scene, kit, [146.0, 66.0], Color::hex(0xf04858), 1200.0)?;
        let energy = Bar::new(scene, kit, [146.0, 92.0], Color::hex(0x38a0f0), 300.0)?;
        Ok(Self { health, energy })
    }

    pub(super) fn animate(&self, scene: &mut Scene, seconds: f32) -> Result<(), SceneError> {
        self.health.show(scene, 0.78 + 0.2 * (seconds * 0.9).sin())?;
        self.energy.show(scene, 0.55 - 0.4 * (seconds * 0.5).sin())
    }
}

struct Bar {
    fill: NodeId,
    figure: NodeId,
    most: f32,
}

impl Bar {
    fn new(
        scene: &mut Scene,
        kit: &Kit,
        position: [f32; 2],
        color: Color,
        most: f32,
    ) -> Result<Self, SceneError> {
        let [width, height] = BAR_SIZE;
        let trough = kit.panel(PLATE, [-2.0, -2.0, width + 4.0, height + 4.0]).with_color(INK);
        let bar = group(scene, NodeId::ROOT, position, [trough])?;
        let fill = scene.add(bar, kit.panel(PILL, [0.0, 0.0, width, height]).with_color(color))?;
        let figure = text(shadowed(kit.label("", 14.0)), [12.0, -1.0], Color::WHITE);
        Ok(Self { fill, figure: scene.add(bar, figure)?, most })
    }

    fn show(&self, scene: &mut Scene, share: f32) -> Result<(), SceneError> {
        scene.set_size(self.fill, [BAR_SIZE[0] * share, BAR_SIZE[1]])?;
        scene.set_text(self.figure, &format!("{:.0} / {}", share * self.most, self.most))
    }
}

fn portrait(scene: &mut Scene, kit: &Kit) -> Result<(), SceneError> {
    let face = scene.add(NodeId::ROOT, kit.sprite(PORTRAIT, [30.0, 24.0], [100.0; 2]))?;
    scene.set_mask(face, kit.sprite(DISC, [0.0; 2], [100.0; 2]), MaskMode::Inside)?;
    let parts = [
        kit.sprite(FRAME, [0.0; 2], [116.0; 2]),
        kit.sprite(DISC, [41.0, 91.0], [34.0; 2]).with_color(GOLD),
        kit.sprite(DISC, [43.0, 93.0], [30.0; 2]).with_color(INK),
        text(kit.aligned("27", 16.0, Align::Center, 34.0), [41.0, 96.0], GOLD),
        text(shadowed(kit.label("赤狐", 24.0)), [126.0, 9.0], PALE),
        text(shadowed(kit.label("Red Fox, Wanderer", 16.0)), [184.0, 18.0], GOLD),
    ];
    group(scene, NodeId::ROOT, [22.0, 16.0], parts).map(drop)
}

fn title(scene: &mut Scene, kit: &Kit) -> Result<(), SceneError> {
    let mut name =
        gilded(kit.aligned("落霞关", 32.0, Align::Center, 300.0)).with_shadow([0.0, 2.0], INK);
    name.layout_mut().letter_spacing = 8.0;
    let mut english = kit.aligned("SUNSET PASS", 15.0, Align::Center, 300.0);
    english.layout_mut().letter_spacing = 4.0;
    let parts = [text(name, [0.0, 0.0], Color::WHITE), text(english, [0.0, 48.0], PALE)];
    group(scene, NodeId::ROOT, [460.0, 22.0], parts).map(drop)
}

fn purse(scene: &mut Scene, kit: &Kit) -> Result<(), SceneError> {
    for (x, icon, amount, color) in
        [(980.0, Icon::Coin, "12,480", GOLD), (1128.0, Icon::Gem, "365", JADE)]
    {
        let parts = [
            kit.panel(PLATE, [12.0, 5.0, 116.0, 32.0]).with_color(INK.with_alpha(200)),
            kit.icon(icon, [-6.0, -3.0], 48.0),
            text(kit.aligned(amount, 18.0, Align::Right, 116.0), [0.0, 7.0], color),
        ];
        group(scene, NodeId::ROOT, [x, 24.0], parts)?;
    }
    Ok(())
}
