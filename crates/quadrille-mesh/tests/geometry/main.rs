//! Meshes against worked numbers and formulas.

#![cfg(test)]

mod animation;
mod building;
mod fills;
mod images;
mod shapes;

use fastrand::Rng;
use quadrille_draw::{
    Color, Texture, TextureId, Textures, Vertex,
    glam::{Vec2, vec2},
};
use quadrille_mesh::{Image, Mesh, MeshError};

type Quad = [Vertex; 4];

fn atlas() -> (Textures, TextureId) {
    let mut textures = Textures::default();
    let id = textures.add(Texture::placeholder([256, 256]));
    (textures, id)
}

fn try_mesh(image: impl FnOnce(TextureId) -> Image) -> Result<Mesh, MeshError> {
    let ((textures, id), mut mesh) = (atlas(), Mesh::default());
    mesh.push_image(&image(id), &textures, None, Color::WHITE).map(|()| mesh)
}

fn image_quads(image: impl FnOnce(TextureId) -> Image) -> Vec<Quad> {
    quads(&try_mesh(image).unwrap())
}

fn quads(mesh: &Mesh) -> Vec<Quad> {
    mesh.quads().map(|(_, quad)| quad.vertices).collect()
}

/// The integral of alpha, in which an overlap counts twice.
fn ink(quads: &[Quad]) -> f32 {
    let triangle = |corners @ [a, b, c]: [Vertex; 3]| {
        let area = (b.position - a.position).perp_dot(c.position - a.position).abs() / 2.0;
        area * corners.iter().map(|corner| corner.color.to_vec4().w).sum::<f32>() / 3.0
    };
    quads.iter().map(|&[a, b, c, d]| triangle([a, b, c]) + triangle([c, d, a])).sum()
}

fn random_point(rng: &mut Rng, least: f32, most: f32) -> Vec2 {
    least + vec2(rng.f32(), rng.f32()) * (most - least)
}
