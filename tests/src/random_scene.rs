//! Scenes and edits that follow from a seed.

use fastrand::Rng;
use quadrille::{
    Blend, Clip, Color, ColorMatrix, FontId, Image, Label, Loader, MaskMode, Node, NodeId, Scene,
    TextureId, View,
    draw::{ColorMask, Compare, Stencil, StencilOp},
    glam::Vec2,
    scene::{Cap, Fill, Flip, Gradient, Join, Paint, Shape, Side, Sprite, Stroke, Tiling, Turn},
};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance/assets");
const SIZE: [u32; 2] = [96, 72];
const ROW_HEIGHT: f32 = 9.0;

/// A scene with a bit of everything. The same seed gives the same edits, whenever it is built.
pub struct RandomScene {
    /// The scene.
    pub scene: Scene,
    /// Where it is seen. Edits change this too.
    pub view: View,
    rng: Rng,
    textures: Vec<TextureId>,
    fonts: Vec<FontId>,
    /// Removed ones too, so that stale ids are tried.
    nodes: Vec<NodeId>,
    groups: Vec<NodeId>,
    /// Nodes that most edits go to, as in an animation.
    busy: Vec<NodeId>,
    /// The share of nodes that have each effect. Scenes with none take the fast paths.
    richness: f32,
}

impl RandomScene {
    /// A scene of 10 to a few hundred nodes.
    pub fn new(seed: u64) -> Self {
        let (mut scene, mut loader, mut rng) = (Scene::new(), Loader::new(), Rng::with_seed(seed));
        let textures = ["blocks", "ring", "smooth0"]
            .map(|name| scene.add_texture(loader.texture(format!("{ASSETS}/{name}.png")).unwrap()));
        let fonts = ["packed", "plain"]
            .map(|name| loader.font(&mut scene, format!("{ASSETS}/{name}.fnt")).unwrap());
        let is_one_atlas = rng.u8(..4) == 0;
        let mut this = Self {
            scene,
            view: View::new(SIZE[0], SIZE[1]),
            textures: textures[..if is_one_atlas { 1 } else { 3 }].to_vec(),
            fonts: if is_one_atlas { Vec::new() } else { fonts.to_vec() },
            nodes: Vec::new(),
            groups: vec![NodeId::ROOT],
            busy: Vec::new(),
            richness: [0.0, 0.04, 0.15][rng.usize(..3)],
            rng,
        };
        (0..this.rng.usize(10..60)).for_each(|_| this.add());
        if this.rng.bool() {
            this.add_list();
        }
        let busy: Vec<_> = (0..3).map(|_| this.any_node()).collect();
        this.busy.extend(busy);
        this
    }

    /// Makes a few changes. Some are refused, as when a node has been removed.
    pub fn edit(&mut self) {
        for _ in 0..self.rng.usize(1..4) {
            let id =
                if self.chance(0.6) { pick(&mut self.rng, &self.busy) } else { self.any_node() };
            match self.rng.u8(..20) {
                0..10 => self.shift(id),
                10..14 => self.change_content(id),
                14..18 => self.change_look(id),
                _ => self.change_tree(id),
            }
        }
    }

    fn shift(&mut self, id: NodeId) {
        let reach = pick(&mut self.rng, &[2.0, 10.0, 10.0, 40.0, 150.0]);
        let (step, home) = (self.point(-reach, reach), self.point(-10.0, 70.0));
        let goes_home = self.chance(0.15);
        if let Ok(position) = self.scene.position(id) {
            _ = self.scene.set_position(id, if goes_home { home } else { position + step });
        }
    }

    fn change_content(&mut self, id: NodeId) {
        let (size, image, text, color) =
            (self.point(0.0, 40.0), self.image(), self.text(), self.color());
        let shape = self.shape();
        _ = match self.rng.u8(..4) {
            0 => self.scene.set_color(id, color),
            1 => self
                .scene
                .set_image(id, image)
                .or_else(|_| self.scene.set_shape(id, shape))
                .or_else(|_| self.scene.set_text(id, &text)),
            _ => self.scene.set_size(id, size).or_else(|_| self.scene.set_text(id, &text)),
        };
    }

    fn change_look(&mut self, id: NodeId) {
        let (on, amount) = (self.rng.bool(), self.rng.f32());
        let (clip, filter, blend, scale) = (self.clip(), self.filter(), self.blend(), self.scale());
        let (pair, scene) =
            (if on { self.point(-40.0, 40.0) } else { Vec2::ZERO }, &mut self.scene);
        _ = match self.rng.u8(..15) {
            0..3 => scene.visible(id).and_then(|visible| scene.set_visible(id, !visible)),
            3 => scene.set_alpha(id, if on { amount } else { amount.round() }),
            4 => scene.set_grayed(id, on),
            5 => scene.set_clip(id, on.then_some(clip)),
            6 => scene.set_filter(id, on.then_some(filter)),
            7 => scene.set_blend(id, if on { blend } else { Blend::NORMAL }),
            8 => scene.set_scale(id, scale),
            9 => scene.set_alpha_clip(id, on),
            10 => scene.set_pivot(id, pair),
            11 => scene.set_skew(id, pair),
            12 => scene.set_tilt(id, pair),
            13 => scene.set_pixel_snap(if amount < 0.3 { NodeId::ROOT } else { id }, on),
            _ => scene.set_rotation(id, if on { amount * 360.0 } else { 0.0 }),
        };
    }

    fn change_tree(&mut self, id: NodeId) {
        let (group, index) = (pick(&mut self.rng, &self.groups), self.rng.usize(..12));
        match self.rng.u8(..12) {
            0..3 => self.add(),
            3..6 => _ = self.scene.reparent(id, group, index),
            6..9 => {
                let doomed = self.any_node();
                _ = self.scene.remove(doomed);
            }
            9 => self.add_mask(id),
            10 => self.busy.push(id),
            _ => {
                let scale = pick(&mut self.rng, &[1.0, 1.25, 0.5]);
                self.view = View::new(self.rng.u32(60..=SIZE[0]), SIZE[1]).with_scale(scale);
            }
        }
    }

    fn add(&mut self) {
        let parent = if self.rng.bool() { NodeId::ROOT } else { pick(&mut self.rng, &self.groups) };
        let is_group = self.chance(0.2);
        let node = if is_group { Node::group() } else { self.leaf() };
        let position =
            if parent == NodeId::ROOT { self.point(-20.0, 90.0) } else { self.point(-15.0, 30.0) };
        let (node, index) = (self.adorn(node.with_position(position)), self.rng.usize(..40));
        let Ok(id) = self.scene.insert(parent, index, node) else { return };
        self.nodes.push(id);
        self.groups.extend(is_group.then_some(id));
        if self.chance(self.richness) {
            self.add_mask(id);
        }
    }

    /// Rows in a clip, most of them far from view.
    fn add_list(&mut self) {
        let window = Node::group().with_position(self.point(0.0, 30.0)).with_clip(self.clip());
        let Ok(pane) = self.scene.add(NodeId::ROOT, window) else { return };
        let Ok(rows) = self.scene.add(pane, Node::group().with_position([0.0, -150.0])) else {
            return;
        };
        for row in 0..self.rng.u8(33..80) {
            let place = Node::group().with_position([0.0, f32::from(row) * ROW_HEIGHT]);
            let cell = self.leaf();
            let cell = self.adorn(cell);
            let Ok(row) = self.scene.add(rows, place) else { return };
            self.nodes.extend(self.scene.add(row, cell).into_iter().chain([row]));
        }
        self.groups.push(rows);
        self.busy.extend([rows, rows, pane]);
    }

    fn add_mask(&mut self, owner: NodeId) {
        let is_group = self.chance(0.2);
        let shape =
            if is_group { Node::group() } else { self.leaf() }.with_position(self.point(-8.0, 8.0));
        let mode = if self.chance(0.35) { MaskMode::Outside } else { MaskMode::Inside };
        let Ok(shape) = self.scene.set_mask(owner, shape, mode) else { return };
        self.nodes.push(shape);
        for _ in 0..if is_group { 2 } else { 0 } {
            let part = self.leaf().with_position(self.point(-10.0, 20.0));
            self.nodes.extend(self.scene.add(shape, part));
        }
    }

    fn leaf(&mut self) -> Node {
        let node = match self.rng.u8(..10) {
            0..2 => Node::rect(self.point(2.0, 40.0)),
            2..5 if !self.fonts.is_empty() => Node::text(self.label()),
            5 if self.chance(0.4) => {
                let corners = [[0.0, 0.0], [30.0, 0.0], [30.0, 30.0], [0.0, 30.0]];
                let corners = corners.map(|corner| Vec2::from(corner) + self.point(-6.0, 6.0));
                Node::quad(pick(&mut self.rng, &self.textures), corners)
            }
            6 if self.richness > 0.0 => Node::shape(self.shape()),
            _ => Node::image(self.image()),
        };
        node.with_color(self.color())
    }

    fn adorn(&mut self, mut node: Node) -> Node {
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
        node
    }

    fn image(&mut self) -> Image {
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

    fn shape(&mut self) -> Shape {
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

    fn paint(&mut self) -> Paint {
        let stops = [(0.2, self.color()), (0.9, self.color())];
        if self.chance(0.3) {
            Gradient::linear([0.0, 0.0], [30.0, 20.0], stops).into()
        } else {
            stops[0].1.into()
        }
    }

    fn label(&mut self) -> Label {
        let label = Label::new(pick(&mut self.rng, &self.fonts), self.text());
        match self.rng.u8(..8) {
            0 => label.with_shadow([2.0, 2.0], Color::BLACK),
            1 => label.with_gradient(Color::WHITE, Color::hex(0x4080ff)),
            _ => label,
        }
    }

    fn text(&mut self) -> String {
        let letters = ['A', 'T', 'a', 'o', 'y', 'λ', 'Щ', ' ', '4', '\n'];
        let longest = pick(&mut self.rng, &[3, 3, 6, 50]);
        (0..self.rng.usize(..=longest)).map(|_| pick(&mut self.rng, &letters)).collect()
    }

    fn clip(&mut self) -> Clip {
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

    fn filter(&mut self) -> ColorMatrix {
        let mut rows = [0.0; 20];
        (rows[1], rows[7], rows[10], rows[18], rows[19]) = (1.0, 1.0, 1.0, 0.7, 0.2);
        let plain = ColorMatrix::IDENTITY;
        pick(
            &mut self.rng,
            &[plain.invert(), plain.hue(0.4), plain.brightness(0.2), ColorMatrix::from_rows(rows)],
        )
    }

    fn blend(&mut self) -> Blend {
        pick(
            &mut self.rng,
            &[Blend::ADD, Blend::MULTIPLY, Blend::SCREEN, Blend::ERASE, Blend::OFF, Blend::NONE],
        )
    }

    fn scale(&mut self) -> Vec2 {
        [(); 2].map(|()| pick(&mut self.rng, &[1.0, 1.0, 0.5, 1.7, -1.0])).into()
    }

    fn color(&mut self) -> Color {
        Color::hex(self.rng.u32(..1 << 24))
            .with_alpha(pick(&mut self.rng, &[255, 255, 255, 255, 160, 160, 0]))
    }

    /// Whole and half pixels are where edges tie, so they come often.
    fn point(&mut self, least: f32, most: f32) -> Vec2 {
        let grid = pick(&mut self.rng, &[1.0, 2.0, 1000.0]);
        [(); 2].map(|()| ((least + self.rng.f32() * (most - least)) * grid).round() / grid).into()
    }

    fn any_node(&mut self) -> NodeId {
        pick(&mut self.rng, &self.nodes)
    }

    fn chance(&mut self, probability: f32) -> bool {
        self.rng.f32() < probability
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
