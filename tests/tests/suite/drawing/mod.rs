//! Sprites, shapes, clips, transforms and hit tests, against formulas for each pixel.

mod atlases;
mod clips;
mod files;
mod filtering;
mod gallery;
mod hits;
mod shapes;
mod sprites;
mod steady;
mod transforms;

use fastrand::Rng;
use quadrille::{
    Color, Node, NodeId, Scene, Texture,
    draw::{Picture, TexelFormat},
    glam::{Vec2, vec2},
};
use quadrille_tests::{Canvas, Result, Suite};

/// A number for each point.
type Field = fn(Vec2) -> f32;

const SIZE: [u32; 2] = [64, 64];
const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fonts/dejavu-sans.ttf");
const PACKED_FONT: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance/assets/packed.fnt");

pub fn register(suite: &mut Suite) {
    atlases::register(suite);
    clips::register(suite);
    files::register(suite);
    filtering::register(suite);
    gallery::register(suite);
    hits::register(suite);
    shapes::register(suite);
    sprites::register(suite);
    steady::register(suite);
    transforms::register(suite);
}

fn texture(size: [u32; 2], texel: impl FnMut(u32, u32) -> Color) -> Texture {
    Texture::new(size, TexelFormat::Color, Picture::from_fn(size, texel).as_rgba().to_vec())
        .unwrap()
}

/// Draws one more node over black, and takes it out again.
fn draw(canvas: &mut Canvas, scene: &mut Scene, node: Node) -> Result<Picture> {
    let id = scene.add(NodeId::ROOT, node)?;
    let picture = canvas.render(scene, SIZE, Color::BLACK)?;
    scene.remove(id)?;
    Ok(picture)
}

/// Each pixel's centre, and its colour.
fn pixels(picture: &Picture) -> impl Iterator<Item = (Vec2, Color)> {
    let width = picture.size()[0] as usize;
    let center = move |index: usize| vec2((index % width) as f32, (index / width) as f32) + 0.5;
    picture.pixels().iter().enumerate().map(move |(index, &color)| (center(index), color))
}

/// The picture of a formula, which is given each pixel's centre.
fn formula(color: impl Fn(Vec2) -> Color) -> Picture {
    Picture::from_fn(SIZE, |x, y| color(vec2(x as f32, y as f32) + 0.5))
}

fn gray(level: f32) -> Color {
    Color::BLACK.lerp(Color::WHITE, level.clamp(0.0, 1.0))
}

/// How far inside a rounded rectangle at the origin a point is.
fn rounded_depth(point: Vec2, size: Vec2, radii: [f32; 4]) -> f32 {
    let at = point - size / 2.0;
    let radius = radii[[[0, 1], [3, 2]][usize::from(at.y > 0.0)][usize::from(at.x > 0.0)]];
    let beyond = at.abs() - size / 2.0 + radius;
    radius - beyond.max(Vec2::ZERO).length() - beyond.max_element().min(0.0)
}

fn random_point(rng: &mut Rng, least: f32, most: f32) -> Vec2 {
    least + vec2(rng.f32(), rng.f32()) * (most - least)
}
