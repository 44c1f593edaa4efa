//! The arena of nodes: ids, links, and the record of what has changed.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use quadrille_draw::{Rect, glam::Vec2};

use crate::{
    Fault, Node, SceneError,
    build::{Built, Tether},
    children::Children,
    content::Content,
    node::Body,
};

/// The root's parent.
const NOBODY: u32 = u32::MAX;
/// The place of a mask's node, which is not among its parent's children.
const MASK: u32 = u32::MAX;

/// Names a node of one scene. Once the node is removed, every use of its id is an error.
///
/// In another scene it may name another node, which is not detected.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId {
    index: u32,
    generation: u32,
}

impl NodeId {
    /// The group that every scene begins with.
    pub const ROOT: Self = Self { index: 0, generation: 0 };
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
    pub(crate) tether: Option<Tether>,
    pub(crate) change: Change,
}

#[derive(Debug)]
pub(crate) struct Slot {
    pub(crate) body: Body,
    /// Encloses the subtree, in the parent's space. Holds only while there is no change.
    pub(crate) bounds: Rect,
    pub(crate) built: Built,
    parent: u32,
    place: u32,
}

impl Slot {
    pub(crate) fn parent(&self) -> Option<u32> {
        (self.parent != NOBODY).then_some(self.parent)
    }

    pub(crate) fn is_mask(&self) -> bool {
        self.place == MASK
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
    pub(crate) hot: Vec<Hot>,
    slots: Vec<Slot>,
    free: Vec<u32>,
    /// The nodes that a removal has yet to reach.
    doomed: Vec<u32>,
}

impl Tree {
    pub(crate) const ROOT: u32 = 0;

    pub(crate) fn new() -> Self {
        let mut tree =
            Self { hot: Vec::new(), slots: Vec::new(), free: Vec::new(), doomed: Vec::new() };
        tree.create(Node::group());
        tree
    }

    /// The index of a living node.
    #[inline]
    pub(crate) fn find(&self, id: NodeId) -> Result<u32, SceneError> {
        match self.hot.get(id.index as usize) {
            Some(hot) if hot.generation == id.generation => Ok(id.index),
            _ => Err(SceneError::new(id, Fault::Removed)),
        }
    }

    #[inline]
    pub(crate) fn change(&self, index: u32) -> Change {
        self.hot[index as usize].change
    }

    #[inline]
    pub(crate) fn id(&self, index: u32) -> NodeId {
        NodeId { index, generation: self.hot[index as usize].generation }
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
        let slot =
            Slot { body, bounds: Rect::NOTHING, built: Built::default(), parent: NOBODY, place: 0 };
        let new = Hot { generation: 0, position, tether: None, change: Change::Any };
        let Some(index) = self.free.pop() else {
            self.hot.push(new);
            self.slots.push(slot);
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
        match self[parent].children_mut().filter(|children| position >= children.len()) {
            Some(children) => self[child].place = children.push(child),
            None => self
                .edit_children(parent, |children, moved| children.insert(position, child, moved)),
        }
        self.link(child, parent);
    }

    pub(crate) fn attach_mask(&mut self, mask: u32, owner: u32) {
        self[mask].place = MASK;
        self.link(mask, owner);
    }

    #[inline]
    fn link(&mut self, child: u32, parent: u32) {
        let hot = &mut self.hot[child as usize];
        (hot.change, hot.tether) = (Change::Any, None);
        self[child].parent = parent;
        self.mark(parent, Change::Below);
    }

    pub(crate) fn detach(&mut self, child: u32) {
        let Slot { parent, place, .. } = self[child];
        if place == MASK {
            self[parent].body.effects_mut().mask = None;
            self.mark(parent, Change::Any);
        } else {
            self.edit_children(parent, |children, moved| children.remove(place, moved));
            self.mark(parent, Change::Below);
        }
    }

    fn edit_children(
        &mut self,
        parent: u32,
        edit: impl FnOnce(&mut Children, &mut dyn FnMut(u32, u32)),
    ) {
        let mut children = self.take_children(parent);
        edit(&mut children, &mut |child, place| self[child].place = place);
        self.return_children(parent, children);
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
    pub(crate) fn destroy(&mut self, top: u32, mut release: impl FnMut(u32, &Slot)) {
        self.doomed.push(top);
        while let Some(index) = self.doomed.pop() {
            let (slot, hot) = (&mut self.slots[index as usize], &mut self.hot[index as usize]);
            release(index, slot);
            self.doomed.extend(slot.children().into_iter().flat_map(Children::iter));
            self.doomed.extend(slot.body.mask().map(|(mask, _)| mask));
            slot.body = Node::group().body;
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
        (hot.change, hot.tether) = (before.max(change), None);
        if before == Change::None {
            self.leave_trail(index);
        }
    }

    fn leave_trail(&mut self, mut index: u32) {
        while let Slot { parent, place, .. } = self[index]
            && parent != NOBODY
        {
            if let Some(siblings) = self[parent].children_mut().filter(|_| place != MASK) {
                siblings.invalidate(place);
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
