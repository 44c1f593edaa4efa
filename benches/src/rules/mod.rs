//! How many draws a scene would take under the batching rules of FairyGUI and of NGUI.
//!
//! The models are given what Quadrille found to be in view, with its true bounds, and count runs of
//! equal materials. That is the least that either engine needs: both also split large meshes.
//!
//! ```
//! use quadrille::{Clip, Node, NodeId, Scene, View};
//! use quadrille_benches::rules::DrawCounts;
//!
//! let mut scene = Scene::new();
//! for left in [0.0, 50.0] {
//!     let window = Clip::new([left, 0.0, 40.0, 40.0]);
//!     scene.add(NodeId::ROOT, Node::rect([100.0, 100.0]).with_clip(window))?;
//! }
//! let draws = DrawCounts::of(&mut scene, View::new(100, 100))?;
//! assert_eq!((draws.quadrille, draws.fairygui, draws.ngui), (1, 2, 2));
//! # Ok::<(), quadrille::SceneError>(())
//! ```

mod fairygui;
mod random;

use std::{iter::successors, ops::AddAssign};

use quadrille::{
    DrawList, NodeId, Rect, Scene, SceneError, TextureId, View,
    draw::{ColorMask, Draw, RenderState, Source},
    scene::Order,
};

pub use random::random_scene;

/// The draws of one scene, or the sum over several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawCounts {
    /// Ours.
    pub quadrille: usize,
    /// Ours, without reordering.
    pub painter: usize,
    /// FairyGUI's, with its reordering turned on.
    pub fairygui: usize,
    /// NGUI's, with depths in painter's order, a panel for each clip or mask, and no mask passes.
    pub ngui: usize,
}

impl DrawCounts {
    /// Builds a scene and counts. The scene is left in [`Order::Batched`].
    pub fn of(scene: &mut Scene, view: View) -> Result<Self, SceneError> {
        scene.set_order(Order::Painter);
        let painter = scene.build(view)?.draws().len();
        let objects = scene.pieces().map(|(node, draw)| Object::new(scene, node, &draw));
        let objects = objects.collect::<Result<Vec<_>, _>>()?;
        scene.set_order(Order::Batched);

        let widgets = objects.iter().filter(|object| !object.is_mask_pass());
        Ok(Self {
            quadrille: scene.build(view)?.draws().len(),
            painter,
            fairygui: runs(fairygui::sort(&objects).iter().map(|object| object.key)),
            ngui: runs(widgets.map(|object| object.key)),
        })
    }
}

impl AddAssign for DrawCounts {
    fn add_assign(&mut self, other: Self) {
        self.quadrille += other.quadrille;
        self.painter += other.painter;
        self.fairygui += other.fairygui;
        self.ngui += other.ngui;
    }
}

/// What would be a mesh of its own in either engine.
#[derive(Debug)]
struct Object {
    key: Key,
    bounds: Rect,
    /// The nodes with a clip or a mask that it is under, outermost first.
    containers: Vec<NodeId>,
}

/// What tells materials apart. Neither engine widens a keyword or shares a draw between clips.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Key {
    /// None for shapes, which have a white texture of their own.
    texture: Option<TextureId>,
    state: RenderState,
    is_grayed: bool,
    is_filtered: bool,
    container: Option<NodeId>,
}

impl Object {
    fn new(scene: &Scene, node: NodeId, draw: &Draw) -> Result<Self, SceneError> {
        let (bounds, is_textured) = measure(scene.draw_list(), draw);
        let texture = draw.material.texture.filter(|_| is_textured);
        let mut key = Key { texture, state: draw.material.state, ..Key::default() };
        let mut containers = Vec::new();
        for ancestor in successors(Some(node), |&node| scene.parent(node).ok()?) {
            key.is_grayed |= scene.grayed(ancestor)?;
            key.is_filtered |= scene.filter(ancestor)?.is_some();
            if scene.clip(ancestor)?.is_some() || scene.mask(ancestor)?.is_some() {
                containers.insert(0, ancestor);
            }
        }
        key.container = containers.last().copied();
        Ok(Self { key, bounds, containers })
    }

    fn is_mask_pass(&self) -> bool {
        self.key.state.color_mask == ColorMask::NONE && self.key.state.stencil.is_enabled()
    }
}

/// The bounds of some quads on the screen, and whether any of them reads the draw's texture.
fn measure(list: &DrawList, draw: &Draw) -> (Rect, bool) {
    list.quads(draw).fold((Rect::NOTHING, false), |(bounds, is_textured), quad| {
        let transform = list.inherited(draw, &quad).transform;
        let corners = quad.vertices.map(|corner| transform * corner.position.extend(1.0));
        let own =
            Rect::around(corners.iter().filter(|at| at.z > 0.0).map(|at| at.truncate() / at.z));
        (bounds.union(own), is_textured || quad.source != Source::Solid)
    })
}

fn runs(keys: impl Iterator<Item = Key>) -> usize {
    let mut last = None;
    keys.filter(|&key| last.replace(key) != Some(key)).count()
}
