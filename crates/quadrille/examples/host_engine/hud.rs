//! The game's UI: a HUD, a pause menu, and a sign in the world. There is no Vulkan here.

use anyhow::Result;
use quadrille::{
    Background, Clip, Color, DrawList, Label, Loader, Node, NodeId, Rect, Scene, Texture,
    TextureId, View,
    draw::ColorSpace,
    glam::{Mat4, Vec2, Vec3},
    text::{Align, LayoutOptions},
};

use crate::pause::PauseMenu;

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../quadrille-cli/assets/sans.fnt");
const GOLD: Color = Color::hex(0xffc850);
const PLATE: Color = Color::hex(0x10142c).with_alpha(230);
const SIGN: Rect = Rect::new(-100.0, -30.0, 200.0, 60.0);

pub(crate) struct Hud {
    overlay: Scene,
    sign: Scene,
    view: View,
    shield: NodeId,
    reading: NodeId,
    ticker: NodeId,
    slots: Vec<NodeId>,
    reticle: NodeId,
    pub(crate) menu: PauseMenu,
    world: TextureId,
}

impl Hud {
    pub(crate) fn new() -> Result<Self> {
        let (mut ui, root) = (linear_scene(), NodeId::ROOT);
        let font = Loader::new().font(&mut ui, FONT)?;
        let small = LayoutOptions::default().with_size(20.0);
        let text = |text: &str| Node::text(Label::new(font, text).with_layout(small));

        let panel = ui.add(root, Node::group().with_position([20.0, 20.0]))?;
        ui.add(panel, Node::rect([280.0, 100.0]).with_color(PLATE))?;
        let reading = ui.add(panel, text("").with_position([12.0, 4.0]))?;
        let bar = Node::rect([0.0; 2]).with_position([12.0, 38.0]).with_color(Color::hex(0x40d0a0));
        let shield = ui.add(panel, bar)?;
        let slit = Clip::new([12.0, 60.0, 256.0, 36.0]).with_softness([32.0, 0.0, 32.0, 0.0]);
        let slit = ui.add(panel, Node::group().with_clip(slit))?;
        let ticker = ui.add(slit, text("The slots light up. Press P to pause."))?;

        let slot = |index| {
            let place = [20.0, 136.0 + index as f32 * 64.0];
            ui.add(root, Node::rect([56.0; 2]).with_position(place).with_color(PLATE))
        };
        let slots = (0..4).map(slot).collect::<Result<_, _>>()?;
        let menu = PauseMenu::new(&mut ui, font)?;
        let world = ui.add_texture(Texture::placeholder([4096, 4096]));
        ui.set_background(Background::Texture(world));
        let reticle = ui.add(root, Node::group().with_hittable(false).with_visible(false))?;
        for quarter in 0..4 {
            let arm = ui.add(reticle, Node::group().with_rotation(quarter as f32 * 90.0))?;
            ui.add(arm, Node::rect([12.0, 4.0]).with_position([10.0, -2.0]))?;
        }
        Ok(Self {
            overlay: ui,
            sign: sign()?,
            view: View::new(0, 0),
            shield,
            reading,
            ticker,
            slots,
            reticle,
            menu,
            world,
        })
    }

    pub(crate) fn point_at(&mut self, pixel: [f32; 2]) -> Result<()> {
        let Some(point) = self.view.to_ui(pixel) else { return Ok(()) };
        let ui = &mut self.overlay;
        ui.set_visible(self.reticle, true)?;
        ui.set_position(self.reticle, point)?;
        let hovered = ui.hit_test(point);
        for &slot in &self.slots {
            ui.set_color(slot, if hovered == Some(slot) { GOLD } else { PLATE })?;
        }
        Ok(())
    }

    /// The texture that stands for the engine's picture of the world.
    pub(crate) fn world_picture(&mut self, has_changed: bool) -> Result<TextureId> {
        if has_changed {
            self.overlay.note_texture_change(self.world)?;
        }
        Ok(self.world)
    }

    /// The sign's list and the HUD's.
    pub(crate) fn build(
        &mut self,
        view: View,
        clip_from_cube: Mat4,
        seconds: f32,
    ) -> Result<[&DrawList; 2]> {
        self.menu.update(&mut self.overlay, view, seconds)?;
        let seconds = self.menu.game_time(seconds);
        let (ui, charge) = (&mut self.overlay, 0.6 + 0.4 * seconds.sin());
        ui.set_size(self.shield, [256.0 * charge, 14.0])?;
        ui.set_text(self.reading, &format!("Shield {:.0}%", charge * 100.0))?;
        ui.set_position(self.ticker, Vec2::new(280.0 - (seconds * 50.0 + 240.0) % 640.0, 62.0))?;
        ui.set_rotation(self.reticle, seconds * 90.0)?;
        self.view = view;

        // Just off the front face, at 100 UI units to one of the world's, whose y points up.
        let cube_from_sign =
            Mat4::from_translation(Vec3::Z * 1.1) * Mat4::from_scale(Vec3::new(0.01, -0.01, 1.0));
        Ok([
            self.sign.build(view.in_world(clip_from_cube * cube_from_sign, SIGN))?,
            ui.build(view)?,
        ])
    }
}

fn sign() -> Result<Scene> {
    let mut sign = linear_scene();
    let font = Loader::new().font(&mut sign, FONT)?;
    let centred = LayoutOptions::default().with_width(SIGN.size().x).with_align(Align::Center);
    let name = Node::text(Label::new(font, "Quadrille").with_layout(centred)).with_color(GOLD);
    sign.add(NodeId::ROOT, Node::rect(SIGN.size()).with_position(SIGN.min).with_color(PLATE))?;
    sign.add(NodeId::ROOT, name.with_position(SIGN.min + Vec2::Y * 4.0))?;
    Ok(sign)
}

/// The engine's swapchain is sRGB, so it blends in linear colour.
fn linear_scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_color_space(ColorSpace::Linear);
    scene
}
