//! The typesetter without a scene, through nothing but this crate and what it re-exports.

#![cfg(test)]

mod cache;
mod fonts;
mod labels;
#[cfg(feature = "outline-fonts")]
mod outline_fonts;

use quadrille_typeset::{
    BitmapFont, Culled, FontId, Label, Typesetter, Viewport,
    draw::{Color, Quad, Rect, Source, TexelFormat, Texture, TextureId, Textures},
    font::Font,
    mesh::Mesh,
};

/// A font of size 10, on lines of 12. Each character is a full box of 4×6 at (1, 2) from its pen at
/// the top of the line.
fn boxes(characters: &str, advance: u32) -> BitmapFont {
    let mut descriptor = "info size=10\ncommon lineHeight=12 base=9\n".to_owned();
    for id in characters.chars().map(u32::from) {
        descriptor += &format!(
            "char id={id} x=2 y=2 width=4 height=6 xoffset=1 yoffset=2 xadvance={advance}\n"
        );
    }
    let is_ink = |index: u32| (2..6).contains(&(index % 16)) && (2..8).contains(&(index / 16));
    let levels = (0..256).map(|index| if is_ink(index) { 255 } else { 0 }).collect();
    let page = Texture::new([16, 16], TexelFormat::Coverage, levels).unwrap();
    BitmapFont::new(Font::parse(descriptor.as_bytes()).unwrap(), vec![page])
}

/// Where a box lies, for a pen on the first line.
fn box_at(pen: f32) -> Rect {
    Rect::new(pen + 1.0, 2.0, 4.0, 6.0)
}

/// A typesetter with its textures, and a font whose `a` and `b` advance by 10.
struct Fixture {
    typesetter: Typesetter,
    textures: Textures,
    font: FontId,
}

/// A quad, and the texture that it reads.
type Drawn = (Option<TextureId>, Quad);

impl Fixture {
    fn new() -> Self {
        let mut typesetter = Typesetter::new();
        let mut textures = Textures::default();
        let font = typesetter.add_font(boxes("ab", 10), &mut textures).unwrap();
        Self { typesetter, textures, font }
    }

    fn add(&mut self, font: BitmapFont) -> FontId {
        self.typesetter.add_font(font, &mut self.textures).unwrap()
    }

    fn mesh(
        &mut self,
        owner: u32,
        label: &Label,
        color: Color,
        viewport: Viewport,
    ) -> (Vec<Drawn>, Culled) {
        let mut mesh = Mesh::default();
        let culled = self
            .typesetter
            .mesh(owner, label, color, &viewport, &mut mesh, &mut self.textures)
            .unwrap();
        (mesh.quads().map(|(material, quad)| (material.texture, quad)).collect(), culled)
    }

    fn rects(&mut self, label: &Label) -> Vec<Rect> {
        rects(&self.mesh(0, label, Color::WHITE, Viewport::default()).0)
    }

    fn width(&self, label: &Label) -> f32 {
        self.typesetter.measure(label).unwrap().size()[0]
    }
}

fn rects(quads: &[Drawn]) -> Vec<Rect> {
    quads
        .iter()
        .map(|(_, quad)| Rect::around(quad.vertices.map(|vertex| vertex.position)))
        .collect()
}

fn outlines(quads: &[Drawn]) -> Vec<Drawn> {
    let is_outline = |(_, quad): &Drawn| matches!(quad.source, Source::EncodedOutline(_));
    quads.iter().copied().filter(is_outline).collect()
}
