//! Boxes for nodes.
//!
//! A box *flows* in a row, a column or a grid, or else it is a *root*: it has anchors, or a pane or an
//! overlay places it, or its parent has no flow. A change empties the cached sizes from its box up to the
//! root, and `roots` has `solver` lay that root out again, passing over each box whose cache holds. Anchored boxes
//! follow when their parent's size has changed.

mod content;
mod extents;
mod roots;
mod solver;
mod style;

use quadrille_draw::{Insets, Rect, glam::Vec2};
use quadrille_scene::{NodeId, Scene, internal::Observe};
use slotmap::{DefaultKey as Key, SlotMap};

use crate::{Error, NodeMap};
use content::Content;
use extents::Extents;
use solver::Solver;
pub(crate) use style::clamp_size;
pub use style::{Alignment, Anchor, Layout, Length};
use style::{Flow, clamp_length};

/// The width and the height that a root is given, if it is.
pub(crate) type Given = [Option<f32>; 2];

#[derive(Debug)]
struct LayoutBox {
    node: NodeId,
    /// None for a child that only takes part in its parent's flow.
    layout: Option<Layout>,
    content: Content,
    /// The box that it flows in.
    container: Option<Key>,
    flowing: Vec<Key>,
    anchored: Vec<Key>,
    cache: taffy::Cache,
    size: Option<Vec2>,
    /// Where layout last put the node. Until that changes, a tween or a drag may move it.
    position: Option<Vec2>,
    is_stale: bool,
    is_due: bool,
}

/// The place that a node's anchors hold it to has moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub(crate) node: NodeId,
    /// Where the node was. A tween may have had it away from that place.
    pub(crate) from: Vec2,
    pub(crate) distance: Vec2,
}

#[derive(Debug, Default)]
pub(crate) struct Layouts {
    boxes: SlotMap<Key, LayoutBox>,
    keys: NodeMap<Key>,
    /// Nodes that another part of the UI places, which take no part in any flow.
    floating: NodeMap<Given>,
    /// Widgets and panes that know their own size, whatever is in them.
    natural_sizes: NodeMap<Vec2>,
    extents: Extents,
    screen: Rect,
    unsafe_edges: Insets,
    /// The boxes whose nodes have to be read again, and the roots that have to be laid out.
    stale: Vec<Key>,
    due: Vec<Key>,
    /// The nodes whose size has changed.
    pub(crate) resized: Vec<NodeId>,
    pub(crate) moved: Vec<Move>,
}

impl Layouts {
    pub(crate) fn new(screen: Rect) -> Self {
        Self { screen, ..Self::default() }
    }

    pub(crate) fn size(&self, node: NodeId) -> Option<Vec2> {
        self.boxes[*self.keys.get(&node)?].size
    }

    pub(crate) fn layout(&self, node: NodeId) -> Option<&Layout> {
        self.boxes[*self.keys.get(&node)?].layout.as_ref()
    }

    pub(crate) fn is_floating(&self, node: NodeId) -> bool {
        self.floating.contains_key(&node)
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.stale.is_empty() && self.due.is_empty() && self.resized.is_empty()
    }

    pub(crate) fn safe_area(&self) -> Rect {
        let [left, top, right, bottom] = self.unsafe_edges.to_array().map(clamp_length);
        Rect {
            min: self.screen.min + Vec2::new(left, top),
            max: self.screen.max - Vec2::new(right, bottom),
        }
    }

    pub(crate) fn set_screen(&mut self, screen: Rect) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.invalidate_roots();
        }
    }

    pub(crate) fn set_unsafe_edges(&mut self, edges: Insets) {
        if std::mem::replace(&mut self.unsafe_edges, edges) != edges {
            self.invalidate_roots();
        }
    }

    fn invalidate_roots(&mut self) {
        let roots = self.boxes.iter().filter(|(_, one)| one.container.is_none());
        for key in Vec::from_iter(roots.map(|(key, _)| key)) {
            self.invalidate(key);
        }
    }

    pub(crate) fn set(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        layout: Option<Layout>,
    ) -> Result<(), Error> {
        scene.watch(node)?;
        if layout.as_ref().is_some_and(|layout| layout.flow != Flow::None) {
            let flows =
                |&node: &NodeId| self.layout(node).is_some_and(|layout| layout.flow != Flow::None);
            if scene.ancestors(node).skip(1).take_while(flows).count() >= Layout::MAX_DEPTH {
                return Err(Error::LayoutTooDeep { node });
            }
        }
        if self.layout(node) != layout.as_ref() {
            let key = self.adopt(scene, node);
            self.boxes[key].layout = layout;
            // Its parent lists the children that follow its size.
            let parent = scene.parent(node)?.and_then(|parent| self.keys.get(&parent).copied());
            if let Some(parent) = parent.filter(|_| self.is_anchored(node) || self.has_share(node))
            {
                self.mark_stale(parent);
            }
            self.note_change(scene, node);
        }
        Ok(())
    }

    /// Takes a node out of its parent's flow, and gives it this size. With `None`, it goes back to its parent's flow.
    pub(crate) fn set_floating(&mut self, scene: &mut Scene, node: NodeId, given: Option<Given>) {
        if self.floating.get(&node) != given.as_ref() && scene.watch(node).is_ok() {
            match given {
                Some(given) => self.floating.insert(node, given),
                None => self.floating.remove(&node),
            };
            self.note_change(scene, node);
        }
    }

    pub(crate) fn set_natural_size(&mut self, scene: &mut Scene, node: NodeId, size: Vec2) {
        self.natural_sizes.insert(node, size);
        self.note_change(scene, node);
    }

    pub(crate) fn note_change(&mut self, scene: &mut Scene, node: NodeId) {
        self.update_extents(scene, node);
        if !scene.contains(node) {
            self.floating.remove(&node);
            self.natural_sizes.remove(&node);
        }
        let Some(&key) = self.keys.get(&node) else { return };
        let parent =
            scene.parent(node).ok().flatten().and_then(|parent| self.keys.get(&parent).copied());
        let is_in_flow = self.takes_room(scene, node);
        // Only a box that comes or goes makes its parent look at all its children.
        if self.boxes[key].container != parent.filter(|_| is_in_flow) {
            for affected in [self.boxes[key].container, parent].into_iter().flatten() {
                self.mark_stale(affected);
            }
        }
        self.mark_stale(key);
    }

    /// Lays out what has changed, and returns how many boxes that took.
    pub(crate) fn solve(&mut self, scene: &mut Scene) -> u64 {
        while let Some(key) = self.stale.pop() {
            self.read(scene, key);
        }
        // Outer roots first, since anchored boxes inside them depend on their size.
        let mut due = std::mem::take(&mut self.due);
        due.sort_by_cached_key(|&key| {
            self.boxes.get(key).map(|one| std::cmp::Reverse(scene.ancestors(one.node).count()))
        });
        self.due = due;
        let mut work = 0;
        while let Some(key) = self.due.pop() {
            if self
                .boxes
                .get_mut(key)
                .is_some_and(|one| std::mem::take(&mut one.is_due) && one.container.is_none())
            {
                work += self.solve_root(scene, key);
            }
        }
        work
    }

    fn adopt(&mut self, scene: &mut Scene, node: NodeId) -> Key {
        if let Some(&key) = self.keys.get(&node) {
            return key;
        }
        _ = scene.watch(node);
        let key = self.boxes.insert(LayoutBox {
            node,
            layout: None,
            content: Content::Rigid(Vec2::ZERO),
            container: None,
            flowing: Vec::new(),
            anchored: Vec::new(),
            cache: taffy::Cache::new(),
            size: None,
            position: None,
            is_stale: false,
            is_due: false,
        });
        self.keys.insert(node, key);
        self.mark_stale(key);
        key
    }

    fn mark_stale(&mut self, key: Key) {
        if self.boxes.get_mut(key).is_some_and(|one| !std::mem::replace(&mut one.is_stale, true)) {
            self.stale.push(key);
        }
    }

    fn is_anchored(&self, node: NodeId) -> bool {
        self.layout(node).is_some_and(|layout| layout.anchors.is_some())
    }

    fn has_share(&self, node: NodeId) -> bool {
        let is_share = |length| matches!(length, Length::Share(_));
        self.layout(node).is_some_and(|layout| is_share(layout.width) || is_share(layout.height))
    }

    /// Whether a node is the screen, or is anchored and has no side that its content decides.
    fn is_sized_from_outside(&self, node: NodeId) -> bool {
        let Some(layout) = self.layout(node).filter(|_| !self.is_floating(node)) else {
            return false;
        };
        node == NodeId::ROOT
            || layout.anchors.is_some() && layout.gives_length(0) && layout.gives_length(1)
    }

    /// Whether a node takes room in its parent.
    fn takes_room(&self, scene: &Scene, node: NodeId) -> bool {
        scene.visible(node) == Ok(true) && !self.is_anchored(node) && !self.is_floating(node)
    }

    /// Brings a box up to date with its node, and with the node's children.
    fn read(&mut self, scene: &mut Scene, key: Key) {
        let Some(one) = self.boxes.get_mut(key) else { return };
        let (node, has_flow) =
            (one.node, one.layout.as_ref().is_some_and(|layout| layout.flow != Flow::None));
        one.is_stale = false;
        let (mut flowing, mut anchored) =
            (std::mem::take(&mut one.flowing), std::mem::take(&mut one.anchored));
        for child in flowing.drain(..) {
            if let Some(child) =
                self.boxes.get_mut(child).filter(|child| child.container == Some(key))
            {
                child.container = None;
            }
        }
        self.invalidate(key);
        let Ok(children) = scene.children(node).map(Vec::from_iter) else {
            if let Some(container) = self.boxes.remove(key).and_then(|one| one.container) {
                self.mark_stale(container);
            }
            self.keys.remove(&node);
            return;
        };
        anchored.clear();
        for child in children {
            if self.is_anchored(child) || !has_flow && self.has_share(child) {
                anchored.push(self.adopt(scene, child));
            } else if has_flow {
                // A hidden child is watched too, for when it is shown.
                let child_key = self.adopt(scene, child);
                if self.takes_room(scene, child) {
                    self.boxes[child_key].container = Some(key);
                    flowing.push(child_key);
                }
            }
        }
        let content = match self.natural_sizes.get(&node) {
            Some(&size) => Content::Rigid(size),
            None if has_flow => Content::Rigid(Vec2::ZERO),
            None if let Some(content) = self.boxes[key].content.read(scene, node) => content,
            // Measuring would have every node under it watched, for nothing.
            None if self.is_sized_from_outside(node) => Content::Rigid(Vec2::ZERO),
            None => Content::Rigid(self.extent(scene, node)),
        };
        let one = &mut self.boxes[key];
        one.content = content;
        one.flowing = flowing;
        one.anchored = anchored;
    }

    /// Empties the caches from a box up to its root, and has that laid out.
    fn invalidate(&mut self, key: Key) {
        let mut next = Some(key);
        // While boxes are being read, their containers can form a ring.
        for _ in 0..=Scene::MAX_DEPTH {
            let Some((key, one)) = next.and_then(|key| Some((key, self.boxes.get_mut(key)?)))
            else {
                return;
            };
            one.cache.clear();
            next = one.container;
            if !std::mem::replace(&mut one.is_due, true) {
                self.due.push(key);
            }
        }
    }
}
