//! Fonts of every kind, from their files to their pixels.

mod cache;
mod effects;
mod faces;
mod files;
mod fonts;
mod hostile;
mod labels;
mod looks;
mod presets;
mod references;
mod scene_files;
mod scrolling;

use quadrille::{
    Color, FontId, Label, Loader, Node, NodeId, Scene, draw::Picture, text::LayoutOptions,
};
use quadrille_tests::{Canvas, Result, Suite, typeface};

pub fn register(suite: &mut Suite) {
    cache::register(suite);
    effects::register(suite);
    faces::register(suite);
    files::register(suite);
    hostile::register(suite);
    labels::register(suite);
    looks::register(suite);
    presets::register(suite);
    references::register(suite);
    scene_files::register(suite);
    scrolling::register(suite);
}

const SIZE: [u32; 2] = [96, 64];
/// Where [`draw`] puts its node.
const ORIGIN: [f32; 2] = [10.0; 2];

/// A scene with one of the typefaces in `tests/fonts`.
fn scene_with(name: &str) -> Result<(Scene, FontId)> {
    let mut scene = Scene::new();
    let font = Loader::new().font(&mut scene, typeface(name))?;
    Ok((scene, font))
}

/// One node alone, on nothing.
fn draw(canvas: &mut Canvas, scene: &mut Scene, node: Node) -> Result<Picture> {
    let id = scene.add(NodeId::ROOT, node.with_position(ORIGIN))?;
    let picture = canvas.render(scene, SIZE, Color::TRANSPARENT)?;
    scene.remove(id)?;
    Ok(picture)
}

fn sized(label: Label, size: f32) -> Label {
    label.with_layout(LayoutOptions::default().with_size(size))
}

/// Every pixel of a picture, with its place.
fn pixels(picture: &Picture) -> impl Iterator<Item = (u32, u32, Color)> {
    let width = picture.size()[0];
    (0..).zip(picture.pixels()).map(move |(index, &color)| (index % width, index / width, color))
}

/// How many pixels' worth of alpha a picture has.
fn ink(picture: &Picture) -> f32 {
    picture.pixels().iter().map(|color| f32::from(color.a) / 255.0).sum()
}
