//! Scenes and edits that follow from a seed.

mod dice;

use std::sync::LazyLock;

use fastrand::Rng;
use quadrille::{
    Blend, Image, Loader, MaskMode, Node, NodeId, Scene, View, glam::Vec2, text::OutlineFace,
};

use crate::typeface;
use dice::{Dice, INLINE_IMAGE, pick};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/conformance/assets");
const SIZE: [u32; 2] = [96, 72];
const ROW_HEIGHT: f32 = 9.0;

/// A scene with a bit of everything. The same seed gives the same edits, whenever it is built.
pub struct RandomScene {
    /// The scene.
    pub scene: Scene,
    /// Where it is seen. Edits change this too.
    pub view: View,
    dice: Dice,
    /// Removed ones too, so that stale ids are tried.
    nodes: Vec<NodeId>,
    groups: Vec<NodeId>,
    /// Nodes that most edits go to, as in an animation.
    busy: Vec<NodeId>,
    /// Sprites of one atlas that move together.
    crowd: Vec<NodeId>,
}

impl RandomScene {
    /// A scene of 10 to a few hundred nodes.
    pub fn new(seed: u64) -> Self {
        Self::generate(seed, false)
    }

    /// One that also has layers, blurs, shadows and frosted glass.
    pub fn with_layers(seed: u64) -> Self {
        Self::generate(seed, true)
    }

    fn generate(seed: u64, has_layers: bool) -> Self {
        let (mut scene, mut loader, mut rng) = (Scene::new(), Loader::new(), Rng::with_seed(seed));
        let textures = ["blocks", "ring", "smooth0"]
            .map(|name| scene.add_texture(loader.texture(format!("{ASSETS}/{name}.png")).unwrap()));
        let fonts = ["packed", "plain"]
            .map(|name| loader.font(&mut scene, format!("{ASSETS}/{name}.fnt")).unwrap());
        static FACE: LazyLock<Vec<u8>> =
            LazyLock::new(|| std::fs::read(typeface("dejavu-sans.ttf")).unwrap());
        let outline_font = scene.add_outline_font(OutlineFace::new(FACE.clone(), 0).unwrap());
        // One page of this size is quick to clear, and holds the glyphs of any of these scenes.
        scene.set_glyph_cache_budget(1 << 20);
        scene.set_inline_image(INLINE_IMAGE, textures[1], [0.0, 0.0, 16.0, 16.0], [10.0; 2]);
        let is_one_atlas = rng.u8(..4) == 0;
        let dice = Dice {
            textures: textures[..if is_one_atlas { 1 } else { 3 }].to_vec(),
            fonts: if is_one_atlas { Vec::new() } else { [&fonts[..], &[outline_font]].concat() },
            richness: [0.0, 0.04, 0.15][rng.usize(..3)],
            has_layers,
            rng,
        };
        let mut this = Self {
            scene,
            view: View::new(SIZE[0], SIZE[1]),
            dice,
            nodes: Vec::new(),
            groups: vec![NodeId::ROOT],
            busy: Vec::new(),
            crowd: Vec::new(),
        };
        (0..this.dice.rng.usize(10..60)).for_each(|_| this.add());
        if this.dice.rng.bool() {
            this.add_list();
        }
        if this.dice.chance(0.1) {
            this.add_crowd();
        }
        let busy: Vec<_> = (0..3).map(|_| this.any_node()).collect();
        this.busy.extend(busy);
        this
    }

    /// Makes a few changes. Some are refused, as when a node has been removed.
    pub fn edit(&mut self) {
        for _ in 0..self.dice.rng.usize(1..4) {
            let id = if self.dice.chance(0.6) {
                pick(&mut self.dice.rng, &self.busy)
            } else {
                self.any_node()
            };
            match self.dice.rng.u8(..21) {
                0..3 if self.dice.has_layers => self.change_layer(id),
                0..10 => self.shift(id),
                10..14 => self.change_content(id),
                14..18 => self.change_look(id),
                18..20 => self.change_tree(id),
                _ => self.change_view(),
            }
        }
        if self.dice.chance(0.7) {
            self.stir_crowd();
        }
    }

    fn shift(&mut self, id: NodeId) {
        let reach = pick(&mut self.dice.rng, &[2.0, 10.0, 10.0, 40.0, 150.0]);
        let (step, home) = (self.dice.point(-reach, reach), self.dice.point(-10.0, 70.0));
        let goes_home = self.dice.chance(0.15);
        if let Ok(position) = self.scene.position(id) {
            _ = self.scene.set_position(id, if goes_home { home } else { position + step });
        }
    }

    fn change_content(&mut self, id: NodeId) {
        let (size, image, text, color) =
            (self.dice.point(0.0, 40.0), self.dice.image(), self.dice.text(), self.dice.color());
        let (shape, triangles) = (self.dice.shape(), self.dice.triangles());
        _ = match self.dice.rng.u8(..4) {
            0 => self.scene.set_color(id, color),
            1 => self
                .scene
                .set_image(id, image)
                .or_else(|_| self.scene.set_shape(id, shape))
                .or_else(|_| self.scene.set_mesh(id, triangles))
                .or_else(|_| self.scene.set_text(id, &text)),
            _ => self.scene.set_size(id, size).or_else(|_| self.scene.set_text(id, &text)),
        };
    }

    fn change_look(&mut self, id: NodeId) {
        let (on, amount) = (self.dice.rng.bool(), self.dice.rng.f32());
        let (clip, filter, blend, scale) =
            (self.dice.clip(), self.dice.filter(), self.dice.blend(), self.dice.scale());
        let (pair, scene) =
            (if on { self.dice.point(-40.0, 40.0) } else { Vec2::ZERO }, &mut self.scene);
        _ = match self.dice.rng.u8(..15) {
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

    fn change_layer(&mut self, id: NodeId) {
        let (on, sigma, shadow, glass) =
            (self.dice.rng.bool(), self.dice.sigma(), self.dice.shadow(), self.dice.glass());
        let id = if self.dice.chance(0.3) { pick(&mut self.dice.rng, &self.groups) } else { id };
        _ = match self.dice.rng.u8(..4) {
            0 => self.scene.set_layer(id, on),
            1 => self.scene.set_blur(id, if on { sigma } else { 0.0 }),
            2 => self.scene.set_drop_shadow(id, on.then_some(shadow)),
            _ => self.scene.set_backdrop_blur(id, on.then_some(glass)),
        };
    }

    fn change_tree(&mut self, id: NodeId) {
        let (group, index) = (pick(&mut self.dice.rng, &self.groups), self.dice.rng.usize(..12));
        match self.dice.rng.u8(..12) {
            0..3 => self.add(),
            3..6 => _ = self.scene.reparent(id, group, index),
            6..9 => {
                let doomed = self.any_node();
                _ = self.scene.remove(doomed);
            }
            9 => self.add_mask(id),
            10 if self.dice.chance(0.15) => {
                self.scene.remove_texture(pick(&mut self.dice.rng, &self.dice.textures));
            }
            _ => self.busy.push(id),
        }
    }

    fn change_view(&mut self) {
        let rng = &mut self.dice.rng;
        let scale =
            if rng.bool() { self.view.scale() } else { pick(rng, &[1.0, 1.25, 0.5, 0.2, 2.0]) };
        self.view = View::new(rng.u32(30..=SIZE[0]), rng.u32(30..=SIZE[1])).with_scale(scale);
    }

    /// Enough sprites to be batched as a run, or to move without a walk if they are of one atlas.
    fn add_crowd(&mut self) {
        let parent = pick(&mut self.dice.rng, &self.groups);
        let Ok(group) = self.scene.add(parent, Node::group()) else { return };
        let atlases = if self.dice.rng.bool() { 1 } else { self.dice.textures.len() };
        for _ in 0..300 {
            let image = Image::new(pick(&mut self.dice.rng, &self.dice.textures[..atlases]));
            let sprite = Node::image(image.with_size([5.0; 2]))
                .with_color(self.dice.color().with_alpha(200));
            self.crowd
                .extend(self.scene.add(group, sprite.with_position(self.dice.point(0.0, 60.0))));
        }
        self.nodes.extend(self.crowd.iter().step_by(40).chain([&group]));
        self.groups.push(group);
    }

    fn stir_crowd(&mut self) {
        for &sprite in self.crowd.iter().step_by(self.dice.rng.usize(1..6)) {
            let step = self.dice.point(-6.0, 6.0);
            _ = self
                .scene
                .position(sprite)
                .and_then(|at| self.scene.set_position(sprite, at + step));
        }
    }

    fn add(&mut self) {
        let parent = if self.dice.rng.bool() {
            NodeId::ROOT
        } else {
            pick(&mut self.dice.rng, &self.groups)
        };
        let is_group = self.dice.chance(0.2);
        let node = if is_group { Node::group() } else { self.dice.leaf() };
        let position = if parent == NodeId::ROOT {
            self.dice.point(-20.0, 90.0)
        } else {
            self.dice.point(-15.0, 30.0)
        };
        let (node, index) =
            (self.dice.adorn(node.with_position(position)), self.dice.rng.usize(..40));
        let Ok(id) = self.scene.insert(parent, index, node) else { return };
        self.nodes.push(id);
        self.groups.extend(is_group.then_some(id));
        if self.dice.chance(self.dice.richness) {
            self.add_mask(id);
        }
    }

    /// Rows in a clip, most of them far from view.
    fn add_list(&mut self) {
        let window =
            Node::group().with_position(self.dice.point(0.0, 30.0)).with_clip(self.dice.clip());
        let Ok(pane) = self.scene.add(NodeId::ROOT, window) else { return };
        let Ok(rows) = self.scene.add(pane, Node::group().with_position([0.0, -150.0])) else {
            return;
        };
        for row in 0..self.dice.rng.u8(33..80) {
            let place = Node::group().with_position([0.0, f32::from(row) * ROW_HEIGHT]);
            let cell = self.dice.leaf();
            let cell = self.dice.adorn(cell);
            let Ok(row) = self.scene.add(rows, place) else { return };
            self.nodes.extend(self.scene.add(row, cell).into_iter().chain([row]));
        }
        self.groups.push(rows);
        self.busy.extend([rows, rows, pane]);
    }

    fn add_mask(&mut self, owner: NodeId) {
        let is_group = self.dice.chance(0.2);
        let shape = if is_group { Node::group() } else { self.dice.leaf() }
            .with_position(self.dice.point(-8.0, 8.0));
        let mode = if self.dice.chance(0.35) { MaskMode::Outside } else { MaskMode::Inside };
        let Ok(shape) = self.scene.set_mask(owner, shape, mode) else { return };
        self.nodes.push(shape);
        for _ in 0..if is_group { 2 } else { 0 } {
            let part = self.dice.leaf().with_position(self.dice.point(-10.0, 20.0));
            self.nodes.extend(self.scene.add(shape, part));
        }
    }

    fn any_node(&mut self) -> NodeId {
        pick(&mut self.dice.rng, &self.nodes)
    }
}
