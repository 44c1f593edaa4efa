//! A pause menu that fades and scales in, over the blurred world.

use anyhow::Result;
use quadrille::{
    Align, BackdropBlur, Color, DropShadow, FontId, Label, LayoutOptions, Node, NodeId, Scene,
    Shape, View, glam::Vec2,
};

const SIZE: Vec2 = Vec2::new(280.0, 220.0);
const FADE_SECONDS: f32 = 0.25;

pub(crate) struct PauseMenu {
    glass: NodeId,
    window: NodeId,
    is_open: bool,
    /// When it last opened or closed, and how long it has been open before that.
    toggled_at: f32,
    paused_for: f32,
}

impl PauseMenu {
    pub(crate) fn new(ui: &mut Scene, font: FontId) -> Result<Self> {
        let centred = LayoutOptions::default().with_width(SIZE.x).with_align(Align::Center);
        let line = |text: &str, size: f32, y: f32| {
            Node::text(Label::new(font, text).with_layout(centred.with_size(size)))
                .with_position([0.0, y])
        };
        let glass = ui.add(NodeId::ROOT, Node::group())?;
        // The shadow makes it a layer, so the panel does not show through the buttons as they fade.
        let shadow = DropShadow::new([0.0, 10.0], 14.0, Color::BLACK.faded(0.7));
        let window =
            ui.add(glass, Node::group().with_pivot(SIZE / 2.0).with_drop_shadow(shadow))?;
        ui.add(
            window,
            Node::shape(Shape::rounded_rect(SIZE, 16.0).with_fill(Color::hex(0x232a48))),
        )?;
        ui.add(window, line("Paused", 32.0, 16.0))?;
        for (text, y) in [("P: resume", 84.0), ("Esc: quit", 146.0)] {
            let button =
                Shape::rounded_rect([SIZE.x - 48.0, 48.0], 10.0).with_fill(Color::hex(0x3f62c8));
            ui.add(window, Node::shape(button).with_position([24.0, y]))?;
            ui.add(window, line(text, 20.0, y + 10.0))?;
        }
        Ok(Self { glass, window, is_open: false, toggled_at: -FADE_SECONDS, paused_for: 0.0 })
    }

    pub(crate) fn toggle(&mut self, seconds: f32) {
        self.paused_for = seconds - self.game_time(seconds);
        (self.is_open, self.toggled_at) = (!self.is_open, seconds);
    }

    /// It stands still while the menu is open.
    pub(crate) fn game_time(&self, seconds: f32) -> f32 {
        (if self.is_open { self.toggled_at } else { seconds }) - self.paused_for
    }

    pub(crate) fn opacity(&self, seconds: f32) -> f32 {
        let share = ((seconds - self.toggled_at) / FADE_SECONDS).min(1.0);
        if self.is_open { share } else { 1.0 - share }
    }

    pub(crate) fn update(&self, ui: &mut Scene, view: View, seconds: f32) -> Result<()> {
        let opacity = self.opacity(seconds);
        ui.set_visible(self.glass, opacity > 0.0)?;
        ui.set_alpha(self.glass, opacity)?;
        ui.set_backdrop_blur(self.glass, BackdropBlur::new(view.bounds(), 12.0))?;
        ui.set_position(self.window, (view.bounds().center() - SIZE / 2.0).round())?;
        Ok(ui.set_scale(self.window, Vec2::splat(1.0 - 0.2 * (1.0 - opacity).powi(2)))?)
    }
}
