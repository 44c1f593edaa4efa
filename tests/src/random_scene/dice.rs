//! Random nodes, and the values of their properties.

use fastrand::Rng;
use quadrille::{
    BackdropBlur, Blend, Clip, Color, ColorMatrix, DropShadow, FontId, Image, Label, LayoutOptions,
    Markup, Node, TextureId,
    draw::{ColorMask, Compare, Stencil, StencilOp, Vertex},
    glam::Vec2,
    scene::{
        Cap, Fill, Flip, Gradient, Join, Paint, Shape, Side, Sprite, Stroke, Tiling, Triangles,
        Turn,
    },
};

/// The name of the image that labels may show.
pub(super) const INLINE_IMAGE: &str = "gem";

pub(super) struct Dice {
    pub(super) rng: Rng,
    pub(super) textures: Vec<TextureId>,
    pub(super) fonts: Vec<FontId>,
    /// The share of nodes that have each effect. Scenes with none take the fast paths.
    pub(super) richness: f32,
    pub(super) has_layers: bool,
}

impl Dice {
    pub(super) fn leaf(&mut self) -> Node {
        let node = match self.rng.u8(..10) {
            0..2 => Node::rect(self.point(2.0, 40.0)),
            2..5 if !self.fonts.is_empty() => Node::text(self.label()),
            5 if self.chance(0.4) => {
                let corners = [[0.0, 0.0], [30.0, 0.0], [30.0, 30.0], [0.0, 30.0]];
                let corners = corners.map(|corner| Vec2::from(corner) + self.point(-6.0, 6.0));
                Node::quad(pick(&mut self.rng, &self.textures), corners)
            }
            6 if self.richness > 0.0 => Node::shape(self.shape()),
            7 if self.richness > 0.0 && self.chance(0.4) => Node::mesh(self.triangles()),
            _ => Node::image(self.image()),
        };
        node.with_color(self.color())
    }

    pub(super) fn adorn(&mut self, mut node: Node) -> Node {
        for effect in 0..13 {
            if !self.chance(self.richness) {
                continue;
            }
            node = match effect {
                0 => node.with_rotation(pick(&mut self.rng, &[90.0, 180.0, 17.0, -48.0])),
                1 => node.with_scale(self.scale()),
                2 => node.with_alpha(pick(&mut self.rng, &[0.0, 0.3, 0.8])),
                3 => node.with_grayed(true),
                4 => node.with_filter(self.filter()),
                5 => node.with_clip(self.clip()),
                6 => node.with_blend(self.blend()),
                7 if self.chance(0.3) => node.with_color_mask(ColorMask::R | ColorMask::A),
                8 if self.chance(0.1) => node.with_stencil(
                    Stencil::new(Compare::Equal, 0).on_pass(StencilOp::IncrementClamp),
                ),
                9 => node.with_pivot(self.point(0.0, 20.0)),
                10 if self.chance(0.5) => node.with_skew(self.point(-30.0, 30.0)),
                11 if self.chance(0.5) => {
                    node.with_tilt(self.point(-70.0, 70.0)).with_perspective(80.0)
                }
                12 => node.with_pixel_snap(true),
                _ => node,
            };
        }
        if self.has_layers && self.chance(0.15) {
            node = match self.rng.u8(..4) {
                0 => node.with_layer(true),
                1 => node.with_blur(self.sigma()),
                2 => node.with_drop_shadow(self.shadow()),
                _ => node.with_backdrop_blur(self.glass()),
            };
        }
        node
    }

    pub(super) fn sigma(&mut self) -> f32 {
        pick(&mut self.rng, &[0.0, 1.0, 2.5, 7.0])
    }

    pub(super) fn shadow(&mut self) -> DropShadow {
        DropShadow::new(self.point(-6.0, 6.0), self.sigma(), self.color())
    }

    pub(super) fn glass(&mut self) -> BackdropBlur {
        BackdropBlur::new(self.clip().rect(), self.sigma())
    }

    pub(super) fn image(&mut self) -> Image {
        let image =
            Image::new(pick(&mut self.rng, &self.textures)).with_size(self.point(4.0, 32.0));
        match self.rng.u8(..if self.richness > 0.0 { 10 } else { 6 }) {
            0 => image.with_nine_slice([3.0; 4]),
            1 => image.with_region([2.0, 2.0, 8.0, 8.0]),
            6 => image
                .with_region([2.0, 2.0, 9.0, 9.0])
                .with_nine_slice(2.0)
                .with_tiling(Tiling::from_bits(self.rng.u8(..))),
            7 => image.with_fill(Fill::radial_360(Side::Top, self.rng.f32())),
            8 => image.with_fill(Fill::linear(Side::Right, self.rng.f32())).with_flip(Flip::Both),
            9 => Sprite::new(image.texture(), [2.0, 2.0, 8.0, 12.0])
                .with_turn(Turn::Clockwise)
                .with_trim([3.0, 1.0], [20.0, 14.0])
                .into(),
            _ => image,
        }
    }

    pub(super) fn shape(&mut self) -> Shape {
        let (size, angle) = (self.point(3.0, 40.0), self.rng.f32() * 360.0);
        let points: Vec<_> = (0..self.rng.u8(3..6)).map(|_| self.point(0.0, 40.0)).collect();
        let stroke = Stroke::new(pick(&mut self.rng, &[0.0, 0.5, 1.0, 4.0]), self.paint());
        let shape = match self.rng.u8(..6) {
            0 => Shape::rounded_rect(size, self.rng.f32() * 12.0),
            1 => Shape::ellipse(size),
            2 => Shape::arc(size, 6.0, 20.0, angle),
            3 => Shape::regular_polygon(size, 5, angle),
            4 => Shape::polygon(points),
            _ => return Shape::line(points, stroke.with_join(Join::Round).with_cap(Cap::Square)),
        };
        shape.with_fill(self.paint()).with_stroke(stroke)
    }

    pub(super) fn triangles(&mut self) -> Triangles {
        let vertices = [(); 5]
            .map(|()| Vertex::new(self.point(0.0, 30.0), self.point(0.0, 16.0), self.color()));
        let triangles = Triangles::new(vertices, &[0, 1, 2, 2, 3, 0, 1, 3, 4]).unwrap();
        if self.rng.bool() {
            triangles.with_texture(pick(&mut self.rng, &self.textures))
        } else {
            triangles
        }
    }

    fn paint(&mut self) -> Paint {
        let stops = [(0.2, self.color()), (0.9, self.color())];
        if self.chance(0.3) {
            Gradient::linear([0.0, 0.0], [30.0, 20.0], stops).into()
        } else {
            stops[0].1.into()
        }
    }

    fn label(&mut self) -> Label {
        let (font, text) = (pick(&mut self.rng, &self.fonts), self.text());
        let mut label = Label::new(font, text.as_str());
        if self.chance(0.1) {
            label =
                Label::new(font, Markup::Ubb.parse(&format!("[img]{INLINE_IMAGE}[/img][b]{text}")));
        }
        if self.chance(0.3) {
            label = label.with_layout(
                LayoutOptions::default().with_size(pick(&mut self.rng, &[6.0, 11.0, 20.0])),
            );
        }
        match self.rng.u8(..8) {
            0 => label.with_shadow([2.0, 2.0], Color::BLACK),
            1 => label.with_gradient(Color::WHITE, Color::hex(0x4080ff)),
            2 => label.with_outline(pick(&mut self.rng, &[1.0, 2.5]), Color::BLACK),
            3 => label.with_underline(true),
            _ => label,
        }
    }

    pub(super) fn text(&mut self) -> String {
        let letters = ['A', 'T', 'a', 'o', 'y', 'λ', 'Щ', ' ', '4', '\n'];
        let longest = pick(&mut self.rng, &[3, 3, 6, 50]);
        (0..self.rng.usize(..=longest)).map(|_| pick(&mut self.rng, &letters)).collect()
    }

    pub(super) fn clip(&mut self) -> Clip {
        let (origin, size) = (self.point(-8.0, 8.0), self.point(8.0, 60.0));
        let softness =
            if self.rng.bool() { [0.0; 4] } else { [(); 4].map(|()| self.rng.u8(..9).into()) };
        let clip = Clip::new([origin.x, origin.y, size.x, size.y]).with_softness(softness);
        match self.rng.u8(..8) {
            0 => clip.with_radii(self.rng.f32() * 20.0),
            1 => clip.with_sprite(Sprite::new(
                pick(&mut self.rng, &self.textures),
                [0.0, 0.0, 16.0, 16.0],
            )),
            _ => clip,
        }
    }

    pub(super) fn filter(&mut self) -> ColorMatrix {
        let mut rows = [0.0; 20];
        (rows[1], rows[7], rows[10], rows[18], rows[19]) = (1.0, 1.0, 1.0, 0.7, 0.2);
        let plain = ColorMatrix::IDENTITY;
        pick(
            &mut self.rng,
            &[plain.invert(), plain.hue(0.4), plain.brightness(0.2), ColorMatrix::from_rows(rows)],
        )
    }

    pub(super) fn blend(&mut self) -> Blend {
        pick(
            &mut self.rng,
            &[Blend::ADD, Blend::MULTIPLY, Blend::SCREEN, Blend::ERASE, Blend::OFF, Blend::NONE],
        )
    }

    pub(super) fn scale(&mut self) -> Vec2 {
        [(); 2].map(|()| pick(&mut self.rng, &[1.0, 1.0, 0.5, 1.7, -1.0])).into()
    }

    pub(super) fn color(&mut self) -> Color {
        Color::hex(self.rng.u32(..1 << 24))
            .with_alpha(pick(&mut self.rng, &[255, 255, 255, 255, 160, 160, 0]))
    }

    /// Whole and half pixels are where edges tie, so they come often.
    pub(super) fn point(&mut self, least: f32, most: f32) -> Vec2 {
        let grid = pick(&mut self.rng, &[1.0, 2.0, 1000.0]);
        [(); 2].map(|()| ((least + self.rng.f32() * (most - least)) * grid).round() / grid).into()
    }

    pub(super) fn chance(&mut self, probability: f32) -> bool {
        self.rng.f32() < probability
    }
}

pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
