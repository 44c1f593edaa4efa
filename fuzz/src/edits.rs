//! Calls on a scene, in any order and with any numbers.

use quadrille::{
    Blend, Clip, Color, ColorMatrix, FontId, Image, Label, MaskMode, Node, NodeId, Scene,
    TextureId, View,
    scene::{Cap, Corner, Fill, Flip, Gradient, Join, Shape, Side, Sprite, Stroke, Tiling, Turn},
    text::{LayoutOptions, Overflow},
};

use crate::checks::{self, VIEW};

const MOST_CALLS: usize = 64;
const ODD_NUMBERS: [f32; 12] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    f32::MIN_POSITIVE,
    1e-9,
    1e9,
    -0.0,
    0.01,
    90.0,
    1000.0,
];

pub fn seeds() -> Vec<Vec<u8>> {
    let noise = |seed: u32| {
        (0..300)
            .map(|index: u32| ((index + seed * 300).pow(2).wrapping_mul(0x9e37_79b9) >> 24) as u8)
            .collect()
    };
    (0..24).map(noise).collect()
}

pub fn run(input: &[u8]) {
    let mut scene = Scene::new();
    let (font, texture) = (checks::add_font(&mut scene), scene.add_texture(checks::texture()));
    let mut choices = Choices { bytes: input.iter(), font, texture };
    let mut nodes = vec![NodeId::ROOT];
    for _ in 0..MOST_CALLS {
        if choices.bytes.len() > 0 {
            call(&mut scene, &mut nodes, &mut choices);
        }
    }
    checks::draw(&mut scene, VIEW);
}

fn call(scene: &mut Scene, nodes: &mut Vec<NodeId>, any: &mut Choices<'_>) {
    let id = any.of(nodes);
    let mut keep = |added| nodes.push(added);
    _ = match any.byte() % 32 {
        0..7 => scene.add(NodeId::ROOT, any.node()).map(keep),
        7..10 => scene.insert(id, any.byte().into(), any.node()).map(&mut keep),
        10 => {
            scene.set_mask(id, any.node(), any.of(&[MaskMode::Inside, MaskMode::Outside])).map(keep)
        }
        11 => scene.reparent(id, any.of(nodes), any.byte().into()),
        12 => scene.remove(id),
        13 | 14 => scene.set_position(id, any.numbers::<2>()),
        15 => scene.set_size(id, any.numbers::<2>()),
        16 => scene.set_scale(id, any.numbers::<2>()),
        17 => scene.set_rotation(id, any.number()).and(scene.set_pivot(id, any.numbers::<2>())),
        18 => scene.set_skew(id, any.numbers::<2>()),
        19 => scene.set_tilt(id, any.numbers::<2>()).and(scene.set_perspective(id, any.number())),
        20 => scene.set_alpha(id, any.number()),
        21 => scene.set_visible(id, any.flag()),
        22 => scene.set_pixel_snap(id, any.flag()),
        23 => scene.set_clip(id, any.clip()),
        24 => scene.set_filter(id, ColorMatrix::IDENTITY.contrast(any.number())),
        25 => scene.set_blend(id, any.of(&[Blend::NORMAL, Blend::OFF, Blend::ADD])),
        26 => scene.set_text(id, any.text()),
        27 if any.byte() == 0 => return drop(scene.remove_texture(any.texture)),
        28 => return checks::draw(scene, View::new(8, 8).with_scale(any.number())),
        _ => return checks::draw(scene, VIEW),
    };
}

/// Turns bytes into arguments. After the last byte they are all zero.
struct Choices<'a> {
    bytes: std::slice::Iter<'a, u8>,
    font: FontId,
    texture: TextureId,
}

impl Choices<'_> {
    fn byte(&mut self) -> u8 {
        self.bytes.next().copied().unwrap_or(0)
    }

    fn flag(&mut self) -> bool {
        self.byte() % 2 == 1
    }

    fn of<T: Copy>(&mut self, options: &[T]) -> T {
        options[usize::from(self.byte()) % options.len()]
    }

    fn number(&mut self) -> f32 {
        match self.byte() {
            byte @ 0..200 => f32::from(byte) / 8.0,
            byte @ 200..230 => f32::from(byte - 200) * -0.5,
            230..250 => self.of(&ODD_NUMBERS),
            _ => f32::from_le_bytes([(); 4].map(|()| self.byte())),
        }
    }

    fn numbers<const N: usize>(&mut self) -> [f32; N] {
        [(); N].map(|()| self.number())
    }

    fn text(&mut self) -> &'static str {
        self.of(&["", "A", "AA 中\n?", "A A A A A A A A A A A A A A A A A A"])
    }

    fn clip(&mut self) -> Option<Clip> {
        let clip = Clip::new(self.numbers::<4>());
        match self.byte() % 5 {
            0 => None,
            1 => Some(clip.with_softness(self.numbers::<4>())),
            2 => Some(clip.with_radii(self.numbers::<4>())),
            3 => Some(clip.with_sprite(Sprite::new(self.texture, self.numbers::<4>()))),
            _ => Some(clip),
        }
    }

    fn node(&mut self) -> Node {
        match self.byte() % 10 {
            0 | 1 => Node::group(),
            2 => Node::rect(self.numbers::<2>()),
            3 => Node::quad(self.texture, [(); 4].map(|()| self.numbers::<2>())),
            4 | 5 => Node::image(self.image()),
            6 | 7 => Node::shape(self.shape()),
            _ => Node::text(self.label()),
        }
    }

    fn image(&mut self) -> Image {
        let mut image = Image::new(self.texture);
        for _ in 0..self.byte() % 5 {
            image = match self.byte() % 8 {
                0 => {
                    let sprite =
                        Sprite::new(self.texture, self.numbers::<4>()).with_turn(Turn::Clockwise);
                    sprite.with_trim(self.numbers::<2>(), self.numbers::<2>()).into()
                }
                1 => image.with_size(self.numbers::<2>()),
                2 => image.with_nine_slice(self.numbers::<4>()),
                3 => image.with_tiling(Tiling::from_bits(self.byte())),
                4 => image.with_flip(Flip::Both).with_density(self.number()),
                5 => image.with_fill(Fill::radial_360(Side::Left, self.number() / 16.0)),
                6 => image.with_fill(Fill::radial_90(Corner::TopLeft, self.number() / 16.0)),
                _ => image.with_region(self.numbers::<4>()),
            };
        }
        image
    }

    fn shape(&mut self) -> Shape {
        let (join, cap) =
            (self.of(&[Join::Miter, Join::Round, Join::Bevel]), self.of(&[Cap::Butt, Cap::Round]));
        let stroke = Stroke::new(self.number(), Color::WHITE).with_join(join).with_cap(cap);
        let points: Vec<[f32; 2]> = (0..self.byte() % 8).map(|_| self.numbers()).collect();
        let size = self.numbers::<2>();
        let shape = match self.byte() % 6 {
            0 => Shape::rounded_rect(size, self.numbers::<4>()),
            1 => Shape::arc(size, self.number(), self.number() * 16.0, self.number() * 16.0),
            2 => Shape::regular_polygon(size, self.number() as u32, self.number()),
            3 => Shape::polygon(points),
            4 => Shape::line(points, stroke.clone()),
            _ => Shape::ellipse(size),
        };
        let stops = [(self.number() / 16.0, Color::BLACK), (self.number() / 16.0, Color::WHITE)];
        match self.byte() % 4 {
            0 => shape.with_stroke(stroke),
            1 => shape.with_fill(Gradient::linear(self.numbers::<2>(), self.numbers::<2>(), stops)),
            2 => shape.with_fill(Gradient::radial(self.numbers::<2>(), self.number(), stops)),
            _ => shape,
        }
    }

    fn label(&mut self) -> Label {
        let label = Label::new(self.font, self.text());
        let overflow = self.of(&[Overflow::Visible, Overflow::Shrink, Overflow::Ellipsis]);
        let layout = LayoutOptions::default().with_overflow(overflow);
        match self.byte() % 6 {
            0 => label.with_layout(layout.with_width(self.number()).with_height(self.number())),
            1 => label.with_layout(layout.with_size(self.number()).with_bold(self.flag())),
            2 => label.with_layout(
                layout.with_letter_spacing(self.number()).with_line_spacing(self.number()),
            ),
            3 => label.with_outline(self.number(), Color::BLACK),
            4 => label.with_shadow(self.numbers::<2>(), Color::BLACK).with_italic(true),
            _ => label,
        }
    }
}
