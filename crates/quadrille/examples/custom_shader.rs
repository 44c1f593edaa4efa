//! Burns cards away with `dissolve.wgsl`, under a soft clip, and writes `dissolve.png`.
//!
//! `cargo run --example custom_shader --features custom-shaders`
#![expect(clippy::print_stdout, reason = "an example reports what it did")]

use anyhow::Result;
use quadrille::{
    Clip, Color, Label, Loader, Node, NodeId, Scene, View, assets::encode_png,
    draw::CustomMaterial, glam::vec4, scene::Shape, shader::ShaderSource, vulkan::Headless,
};

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../quadrille-cli/assets/sans.fnt");

fn main() -> Result<()> {
    // `Renderer::set_shader` is the same call.
    let mut headless = Headless::new()?;
    headless.set_shader(
        "dissolve",
        ShaderSource::parse("dissolve.wgsl", include_str!("dissolve.wgsl"))?,
    )?;

    let mut ui = Scene::new();
    let font = Loader::new().font(&mut ui, FONT)?;
    let fading = Clip::new([0.0, 0.0, 720.0, 184.0]).with_softness([0.0, 0.0, 0.0, 48.0]);
    let hand = ui.add(NodeId::ROOT, Node::group().with_clip(fading))?;
    for (index, gone) in [0.0, 0.3, 0.45, 0.6, 0.75].into_iter().enumerate() {
        let parameters = [vec4(gone, 28.0, 0.0, 0.0), vec4(1.0, 0.6, 0.1, 0.0)];
        let burning =
            CustomMaterial::new("dissolve").with_keyword("GLOW").with_parameters(parameters);
        let burning = ui.custom_materials_mut().add(burning);

        let card = Node::group().with_position([16.0 + index as f32 * 140.0, 16.0]);
        let card = ui.add(hand, card.with_custom_material(burning))?;
        let face = Shape::rounded_rect([128.0, 176.0], [12.0; 4]).with_fill(Color::hex(0x3c64b4));
        ui.add(card, Node::shape(face))?;
        ui.add(card, Node::text(Label::new(font, "Ember")).with_position([14.0, 40.0]))?;
    }

    let list = ui.build(View::new(720, 200))?;
    let picture = headless.render(list, Color::hex(0x10142c))?;
    std::fs::write("dissolve.png", encode_png(picture.size(), picture.as_rgba())?)?;
    print!("{}", list.describe());
    println!("{} pipelines", headless.statistics().pipelines);
    Ok(())
}
