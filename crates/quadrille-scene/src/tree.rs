//! The arena of nodes: ids, links, and the record of what has changed.

use std::{
    fmt,
    ops::{Index, IndexMut},
    sync::atomic::{AtomicU32, Ordering},
};

use quadrille_draw::{
    glam::{DVec2, Vec2},
    push_gently,
};

use crate::{
    Fault, Node, SceneError,
    children::Children,
    content::Content,
    flatten::{CrowdMember, Holdings, Status, Summary},
    node::Body,
};

/// The root's parent.
const NOBODY: u32 = u32::MAX;
/// The chunk of a mask's node, which is not among its parent's children.
const MASK: u32 = u32::MAX;

/// Names a node of one scene. Using it in another scene is an error, and so is every use once the
/// node is removed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    index: u32,
    generation: u32,
    scene: u32,
}

impl NodeId {
    /// The group that every scene begins with.
    pub const ROOT: Self = Self { index: 0, generation: 0, scene: 0 };
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}v{}", self.index, self.generation / 2)
    }
}

/// How a node differs from what the last build saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    None,
    /// Only a descendant has changed.
    Below,
    Moved,
    Any,
}

/// All that moving a node needs, kept apart so that moving a crowd reads little memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hot {
    /// Even while the node lives, so no id names a free slot.
    generation: u32,
    pub(crate) position: Vec2,
    pub(crate) crowd: Option<CrowdMember>,
    pub(crate) change: Change,
    /// Whether its pose adds to the position.
    pub(crate) has_remainder: bool,
}

#[derive(Debug)]
pub(crate) struct Slot {
    pub(crate) body: Body,
    pub(crate) summary: Summary,
    pub(crate) holdings: Holdings,
    parent: u32,
    /// Where it is among the children of a large group.
    chunk: u32,
}

impl Slot {
    pub(crate) fn parent(&self) -> Option<u32> {
        (self.parent != NOBODY).then_some(self.parent)
    }

    pub(crate) fn is_mask(&self) -> bool {
        self.chunk == MASK
    }

    pub(crate) fn children(&self) -> Option<&Children> {
        if let Content::Group(children) = &self.body.content { Some(children) } else { None }
    }

    #[inline]
    pub(crate) fn children_mut(&mut self) -> Option<&mut Children> {
        if let Content::Group(children) = &mut self.body.content { Some(children) } else { None }
    }
}

#[derive(Debug)]
pub(crate) struct Tree {
    /// Tells its ids from those of other trees.
    number: u32,
    pub(crate) hot: Vec<Hot>,
    slots: Vec<Slot>,
    free: Vec<u32>,
    /// The nodes that a removal has yet to reach.
    doomed: Vec<u32>,
}

impl Tree {
    pub(crate) const ROOT: u32 = 0;

    pub(crate) fn new() -> Self {
        static TREES: AtomicU32 = AtomicU32::new(0);
        let mut tree = Self {
            number: TREES.fetch_add(1, Ordering::Relaxed),
            hot: Vec::new(),
            slots: Vec::new(),
            free: Vec::new(),
            doomed: Vec::new(),
        };
        tree.create(Node::group());
        tree
    }

    /// The index of a living node.
    #[inline]
    pub(crate) fn find(&self, id: NodeId) -> Result<u32, SceneError> {
        let is_ours = id.scene == self.number || id.index == Self::ROOT;
        match self.hot.get(id.index as usize) {
            Some(hot) if is_ours && hot.generation == id.generation => Ok(id.index),
            _ => Err(SceneError::new(id, if is_ours { Fault::Removed } else { Fault::OtherScene })),
        }
    }

    #[inline]
    pub(crate) fn precise_position(&self, index: u32) -> DVec2 {
        let Hot { position, has_remainder, .. } = self.hot[index as usize];
        let remainder = if has_remainder { self[index].body.pose().remainder } else { Vec2::ZERO };
        position.as_dvec2() + remainder.as_dvec2()
    }

    #[inline]
    pub(crate) fn change(&self, index: u32) -> Change {
        self.hot[index as usize].change
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> NodeId {
        let scene = if index == Self::ROOT { NodeId::ROOT.scene } else { self.number };
        NodeId { index, generation: self.hot[index as usize].generation, scene }
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Every index, free ones included. Those hold empty groups.
    pub(crate) fn indices(&self) -> std::ops::Range<u32> {
        0..self.slots.len() as u32
    }

    /// Stores a node that has no parent yet.
    #[inline]
    pub(crate) fn create(&mut self, Node { position, body }: Node) -> u32 {
        let has_remainder = body.pose().remainder != Vec2::ZERO;
        let new = Hot { generation: 0, position, crowd: None, change: Change::Any, has_remainder };
        let (summary, holdings) = Default::default();
        let slot = Slot { body, summary, holdings, parent: NOBODY, chunk: 0 };
        let Some(index) = self.free.pop() else {
            push_gently(&mut self.hot, new);
            push_gently(&mut self.slots, slot);
            return self.slots.len() as u32 - 1;
        };
        let hot = &mut self.hot[index as usize];
        *hot = Hot { generation: hot.generation.wrapping_add(1), ..new };
        self[index] = slot;
        index
    }

    /// Makes a node the child at `position` of a group, or its last.
    #[inline]
    pub(crate) fn attach(&mut self, child: u32, parent: u32, position: usize) {
        let mut children = self.take_children(parent);
        children.insert(position, child, |child, chunk| self[child].chunk = chunk);
        self.return_children(parent, children);
        self.link(child, parent);
        self.mark(parent, Change::Below);
    }

    pub(crate) fn attach_mask(&mut self, mask: u32, owner: u32) {
        self[mask].chunk = MASK;
        self.link(mask, owner);
        self.mark(owner, Change::Any);
    }

    #[inline]
    fn link(&mut self, child: u32, parent: u32) {
        self.hot[child as usize].change = Change::Any;
        self[child].parent = parent;
    }

    pub(crate) fn detach(&mut self, child: u32) {
        let Slot { parent, chunk, .. } = self[child];
        if chunk == MASK {
            self[parent].body.effects_mut().mask = None;
            return self.mark(parent, Change::Any);
        }
        let mut children = self.take_children(parent);
        children.remove(child, chunk, |child, chunk| self[child].chunk = chunk);
        self.return_children(parent, children);
        self.mark(parent, Change::Below);
    }

    /// Lends a group's children, so that the tree can change while they are walked.
    #[inline]
    pub(crate) fn take_children(&mut self, group: u32) -> Children {
        self[group].children_mut().map(std::mem::take).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn return_children(&mut self, group: u32, children: Children) {
        if let Some(place) = self[group].children_mut() {
            *place = children;
        }
    }

    /// Frees a detached node and all under it. `release` sees each first.
    pub(crate) fn destroy(&mut self, top: u32, mut release: impl FnMut(u32, &mut Slot)) {
        self.doomed.push(top);
        while let Some(index) = self.doomed.pop() {
            let (slot, hot) = (&mut self.slots[index as usize], &mut self.hot[index as usize]);
            release(index, slot);
            self.doomed.extend(slot.children().into_iter().flat_map(Children::iter));
            self.doomed.extend(slot.body.mask().map(|(mask, _)| mask));
            slot.body = Node::group().body;
            slot.holdings = Holdings::default();
            hot.generation += 1;
            self.free.push(index);
        }
    }

    /// The node, its parent, and so on up to the root.
    pub(crate) fn ancestry(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| self[index].parent())
    }

    /// Notes a change, and leaves a trail to it from the root.
    #[inline]
    pub(crate) fn mark(&mut self, index: u32, change: Change) {
        let hot = &mut self.hot[index as usize];
        let before = hot.change;
        hot.change = before.max(change);
        hot.crowd = None;
        if before == Change::None {
            self.leave_trail(index);
        }
    }

    /// Notes that a node's content must be meshed again.
    #[inline]
    pub(crate) fn remesh(&mut self, index: u32) {
        if let Some(meshed) = self[index].body.content.meshed_mut() {
            meshed.status = Status::Outdated;
        }
        self.mark(index, Change::Any);
    }

    fn leave_trail(&mut self, mut index: u32) {
        while let Slot { parent, chunk, .. } = self[index]
            && parent != NOBODY
        {
            if let Some(siblings) = self[parent].children_mut().filter(|_| chunk != MASK) {
                siblings.invalidate(index, chunk);
            }
            let above = &mut self.hot[parent as usize].change;
            if std::mem::replace(above, Change::Below.max(*above)) != Change::None {
                return;
            }
            index = parent;
        }
    }
}

impl Index<u32> for Tree {
    type Output = Slot;

    #[inline]
    fn index(&self, index: u32) -> &Slot {
        &self.slots[index as usize]
    }
}

impl IndexMut<u32> for Tree {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Slot {
        &mut self.slots[index as usize]
    }
}
