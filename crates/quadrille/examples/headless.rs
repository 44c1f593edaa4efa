//! Draws a scene on Vulkan with no window, and writes `headless.png`.
//!
//! `cargo run --example headless`
#![expect(clippy::print_stdout, reason = "an example reports what it did")]

use anyhow::Result;
use quadrille::{
    Clip, Color, Label, Loader, Node, NodeId, Scene, View, assets::encode_png, vulkan::Headless,
};

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../quadrille-cli/assets/sans.fnt");

fn main() -> Result<()> {
    let mut ui = Scene::new();
    let font = Loader::new().font(&mut ui, FONT)?;
    let window = Clip::new([20.0, 20.0, 280.0, 200.0]).with_softness([0.0, 40.0, 0.0, 40.0]);
    let pane = ui.add(NodeId::ROOT, Node::group().with_clip(window))?;
    let rows = ui.add(pane, Node::group())?;
    for index in 0..1000 {
        let row = ui.add(rows, Node::group().with_position([20.0, index as f32 * 52.0]))?;
        ui.add(row, Node::rect([280.0, 48.0]).with_color(Color::hex(0x305080)))?;
        ui.add(
            row,
            Node::text(Label::new(font, format!("Quest {index}"))).with_position([12.0, 0.0]),
        )?;
    }

    let (mut headless, view) = (Headless::new()?, View::new(320, 240));
    println!("drawing on {}", headless.context().info().name);
    for scroll in [0.0, 10.0] {
        ui.set_position(rows, [0.0, -scroll])?;
        let picture = headless.render(ui.build(view)?, Color::hex(0x10142c))?;
        std::fs::write("headless.png", encode_png(picture.size(), picture.as_rgba())?)?;
        let counts = headless.statistics();
        println!(
            "scrolled by {scroll}: {} draws, {} bytes uploaded",
            counts.draws, counts.bytes_uploaded
        );
    }
    Ok(())
}
