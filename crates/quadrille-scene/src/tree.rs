//! The arena of nodes: ids, links, and the record of what has changed.

use std::{
    fmt,
    ops::{Index, IndexMut},
    sync::atomic::{AtomicU32, Ordering},
};

use quadrille_draw::{
    glam::{DVec2, Vec2},
    internal::push_gently,
};

use crate::{
    Fault, Node, SceneError,
    children::Children,
    content::Content,
    flatten::{CrowdMember, Holdings, Status, Summary},
    node::Body,
    pages::Pages,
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

/// Whether an [observer](crate::internal::Observe) hears of a node's changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watch {
    Off,
    On,
    /// It is among the changes that have not been taken.
    Reported,
}

/// All that moving a node needs, kept apart so that moving a crowd reads little memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hot {
    /// It is even while the node lives and odd while its slot is free, so no id names a free slot.
    generation: u32,
    pub(crate) position: Vec2,
    pub(crate) crowd: Option<CrowdMember>,
    pub(crate) change: Change,
    /// Whether its pose holds the rest of a precise position.
    pub(crate) has_remainder: bool,
    /// Whether the observer hears of its moves too.
    pub(crate) reports_placement: bool,
    /// Whether it hears of a change of its clip.
    pub(crate) reports_clip: bool,
}

#[derive(Debug)]
pub(crate) struct Slot {
    pub(crate) body: Body,
    pub(crate) summary: Summary,
    pub(crate) holdings: Holdings,
    pub(crate) watch: Watch,
}

impl Default for Slot {
    #[inline]
    fn default() -> Self {
        Self {
            body: Node::group().body,
            summary: Summary::default(),
            holdings: Holdings::default(),
            watch: Watch::Off,
        }
    }
}

impl Slot {
    pub(crate) fn children(&self) -> Option<&Children> {
        if let Content::Group(children) = &self.body.content { Some(children) } else { None }
    }

    #[inline]
    pub(crate) fn children_mut(&mut self) -> Option<&mut Children> {
        if let Content::Group(children) = &mut self.body.content { Some(children) } else { None }
    }
}

/// Where a node hangs.
#[derive(Clone, Copy, Debug)]
struct Link {
    parent: u32,
    /// Its chunk among the children of a large group.
    chunk: u32,
}

#[derive(Debug)]
pub(crate) struct Tree {
    /// Tells its ids from those of other trees.
    number: u32,
    pub(crate) hot: Vec<Hot>,
    slots: Pages<Slot>,
    links: Vec<Link>,
    free: Vec<u32>,
    /// The nodes that a removal has yet to reach.
    doomed: Vec<u32>,
    /// The watched nodes that have changed.
    pub(crate) reported: Vec<NodeId>,
    pub(crate) marks: u64,
}

impl Tree {
    pub(crate) const ROOT: u32 = 0;

    pub(crate) fn new() -> Self {
        static TREES: AtomicU32 = AtomicU32::new(0);
        let mut tree = Self {
            number: TREES.fetch_add(1, Ordering::Relaxed),
            hot: Vec::new(),
            slots: Pages::default(),
            links: Vec::new(),
            free: Vec::new(),
            doomed: Vec::new(),
            reported: Vec::new(),
            marks: 0,
        };
        tree.create(Node::group());
        tree
    }

    /// The index of a living node.
    #[inline]
    pub(crate) fn find(&self, id: NodeId) -> Result<u32, SceneError> {
        let is_ours = || id.scene == self.number || id.index == Self::ROOT;
        match self.hot.get(id.index as usize) {
            Some(hot) if hot.generation == id.generation && is_ours() => Ok(id.index),
            _ => Err(self.refusal(id)),
        }
    }

    #[cold]
    fn refusal(&self, id: NodeId) -> SceneError {
        SceneError::new(
            id,
            if id.scene == self.number { Fault::Removed } else { Fault::OtherScene },
        )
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
        self.hot.len() - self.free.len()
    }

    /// Every index, free ones included. Those hold empty groups.
    pub(crate) fn indices(&self) -> std::ops::Range<u32> {
        0..self.hot.len() as u32
    }

    /// Stores a node that has no parent yet.
    #[inline(always)]
    pub(crate) fn create(&mut self, Node { position, body }: Node) -> u32 {
        let has_remainder = body.pose.as_ref().is_some_and(|pose| pose.remainder != Vec2::ZERO);
        let index = self.allocate(position, has_remainder);
        self[index].body = body;
        index
    }

    fn allocate(&mut self, position: Vec2, has_remainder: bool) -> u32 {
        let new = Hot {
            generation: 0,
            position,
            crowd: None,
            change: Change::Any,
            has_remainder,
            reports_placement: false,
            reports_clip: false,
        };
        let index = self.free.pop().unwrap_or(self.hot.len() as u32);
        if let Some(hot) = self.hot.get_mut(index as usize) {
            *hot = Hot { generation: hot.generation.wrapping_add(1), ..new };
        } else {
            push_gently(&mut self.hot, new);
            push_gently(&mut self.links, Link { parent: NOBODY, chunk: 0 });
            self.slots.reach(index);
        }
        index
    }

    /// Makes a node the child at `position` of a group, or its last.
    pub(crate) fn attach(&mut self, child: u32, parent: u32, position: usize) {
        self.links[child as usize] = Link { parent, chunk: 0 };
        self.hot[child as usize].change = Change::Any;
        if let Some(children) = self.slots[parent].children_mut() {
            children
                .insert(position, child, |child, chunk| self.links[child as usize].chunk = chunk);
        }
        self.mark(parent, Change::Below);
        self.report(parent);
    }

    /// Makes a new node the shape of a mask.
    pub(crate) fn attach_mask(&mut self, mask: u32, owner: u32) {
        self.links[mask as usize] = Link { parent: owner, chunk: MASK };
        self.mark(owner, Change::Any);
    }

    pub(crate) fn detach(&mut self, child: u32) {
        let Link { parent, chunk } = self.links[child as usize];
        if chunk == MASK {
            self[parent].body.effects_mut().mask = None;
            self.mark(parent, Change::Any);
        } else if let Some(children) = self.slots[parent].children_mut() {
            children.remove(child, chunk, |child, chunk| self.links[child as usize].chunk = chunk);
            self.mark(parent, Change::Below);
            self.report(parent);
            self.report(child);
        }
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
            self.report(index);
            let (slot, hot) = (&mut self.slots[index], &mut self.hot[index as usize]);
            release(index, slot);
            self.doomed.extend(slot.children().into_iter().flat_map(Children::iter));
            self.doomed.extend(slot.body.mask().map(|(mask, _)| mask));
            *slot = Slot::default();
            hot.generation += 1;
            self.free.push(index);
        }
    }

    /// A node's parent, or the owner of a mask's shape.
    pub(crate) fn parent(&self, index: u32) -> Option<u32> {
        Some(self.links[index as usize].parent).filter(|&parent| parent != NOBODY)
    }

    #[inline]
    pub(crate) fn is_mask(&self, index: u32) -> bool {
        self.links[index as usize].chunk == MASK
    }

    /// The node, its parent, and so on up to the root.
    pub(crate) fn ancestry(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| self.parent(index))
    }

    /// Notes a change, and leaves a trail to it from the root.
    #[inline]
    pub(crate) fn mark(&mut self, index: u32, change: Change) {
        self.marks += 1;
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
        self.report(index);
    }

    /// Notes a change of the kind that [`Observe::watch`](crate::internal::Observe::watch) names.
    #[inline]
    pub(crate) fn report(&mut self, index: u32) {
        let watch = &mut self[index].watch;
        if *watch == Watch::On {
            *watch = Watch::Reported;
            self.reported.push(self.id(index));
        }
    }

    /// Notes a change of a node's position or transform.
    #[inline]
    pub(crate) fn report_placement(&mut self, index: u32) {
        if self.hot[index as usize].reports_placement {
            self.report(index);
        }
    }

    pub(crate) fn report_clip(&mut self, index: u32) {
        if self.hot[index as usize].reports_clip {
            self.report(index);
        }
    }

    fn leave_trail(&mut self, mut index: u32) {
        while let Link { parent, chunk } = self.links[index as usize]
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
        &self.slots[index]
    }
}

impl IndexMut<u32> for Tree {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Slot {
        &mut self.slots[index]
    }
}
