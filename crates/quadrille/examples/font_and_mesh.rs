//! The vertices of a button, for a renderer of your own: no scene, no draw list, no Vulkan.
//!
//! `cargo run --example font_and_mesh`
#![expect(clippy::print_stdout, reason = "an example reports what it did")]

use anyhow::{Context, Result};
use quadrille_draw::{Color, Rect, Texture, Textures, Vertex};
use quadrille_font::Font;
use quadrille_mesh::{Image, Mesh, Patch};

const FONT: &[u8] = include_bytes!("../../quadrille-cli/assets/sans.fnt");
const PADDING: f32 = 12.0;

fn main() -> Result<()> {
    let font = Font::parse(FONT)?;
    let (mut pen, mut previous) = (PADDING, None);
    for character in "Travel".chars() {
        let glyph = font.glyph(character).with_context(|| format!("the font lacks {character}"))?;
        pen += previous.replace(glyph).map_or(0.0, |previous| font.kerning(previous, glyph));
        let ([x, y], [u, v], [width, height]) = (glyph.offset, glyph.origin, glyph.size);
        let patch =
            Patch::new(Rect::new(pen + x, y, width, height), Rect::new(u, v, width, height));
        // A packed page holds other glyphs in the other three channels of these texels.
        let channel = glyph.channels.rgba_index().map_or("rgba", |index| &"rgba"[index..=index]);
        print_quad(
            &format!("'{character}' page {}.{channel}", glyph.page),
            patch.vertices([Color::WHITE; 4]),
        );
        pen += glyph.advance;
    }

    // The mesh needs only the size of the frame's texture.
    let (mut textures, mut mesh) = (Textures::default(), Mesh::default());
    let frame = Image::new(textures.add(Texture::placeholder([32, 32]))).with_nine_slice(10.0);
    let frame = frame.with_size([pen + PADDING, font.common.line_height]);
    mesh.push_image(&frame, &textures, None, Color::WHITE)?;
    mesh.quads().for_each(|(_, cell)| print_quad("frame", cell.vertices));
    Ok(())
}

/// Each corner as `x,y (u,v)`, clockwise from the top left.
fn print_quad(name: &str, corners: [Vertex; 4]) {
    let corners = corners.map(|Vertex { position, uv, .. }| {
        format!("{:>4},{:<3} ({:>3},{:>3})", position.x, position.y, uv.x, uv.y)
    });
    println!("{name:<13}{}", corners.join(" "));
}
