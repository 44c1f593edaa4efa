//! The tree of objects.

use std::ops::{Index, IndexMut};

use quadrille_scene::{
    NodeId,
    draw::tables::{Handle, Registry},
};
use rustc_hash::FxHashMap;

use super::{Object, Seat};
use crate::{ObjectKind, library::Asset};

pub(super) const KNOWN: &str = "only an id that was checked is used as an index";

/// Names an object of one [`Ui`](crate::Ui): a component, or anything in one. It never names a later
/// object, though one may print alike. No other `Ui` accepts it, and the default names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub(super) Handle);

#[derive(Debug, Default)]
pub(crate) struct Objects {
    all: Registry<Object>,
    by_node: FxHashMap<NodeId, ObjectId>,
    /// Out of their parents, and destroyed when the call ends.
    discarded: Vec<ObjectId>,
}

impl Objects {
    /// Over its siblings.
    pub(super) fn insert(&mut self, object: Object) -> ObjectId {
        let node = object.node;
        let id = ObjectId(self.all.insert(object));
        self.by_node.insert(node, id);
        self.siblings(id).into_iter().for_each(|siblings| siblings.push(id));
        id
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&Object> {
        self.all.get(id.0)
    }

    pub(super) fn get_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.all.get_mut(id.0)
    }

    pub(super) fn add_part(&mut self, id: ObjectId, node: NodeId) {
        self[id].parts.push(node);
        self.by_node.insert(node, id);
    }

    pub(super) fn take_parts(&mut self, id: ObjectId) -> Vec<NodeId> {
        let parts = std::mem::take(&mut self[id].parts);
        parts.iter().for_each(|part| _ = self.by_node.remove(part));
        parts
    }

    /// The object whose group or part a node is.
    pub(super) fn with_node(&self, node: NodeId) -> Option<ObjectId> {
        self.by_node.get(&node).copied()
    }

    /// The parent whose children it is among.
    pub(super) fn holder(&self, id: ObjectId) -> Option<ObjectId> {
        self[id].parent.filter(|_| self[id].seat != Seat::Attached)
    }

    /// The object, then its parent, and so on.
    pub(super) fn ancestry(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub(crate) fn root_of(&self, id: ObjectId) -> ObjectId {
        self.ancestry(id).last().unwrap_or(id)
    }

    /// The controls of a form count as the children of its text.
    pub(super) fn child_named(&self, id: ObjectId, name: &str) -> Option<ObjectId> {
        let object = &self[id];
        if object.kind == ObjectKind::RichText { &object.attachments } else { &object.children }
            .iter()
            .copied()
            .find(|&child| &*self[child].name == name)
    }

    /// As `Package/Component`, or `Package/Component.child` for what a component was designed with.
    pub(crate) fn label(&self, id: ObjectId) -> String {
        let source = |id| self[id].source.as_ref().map(Asset::label);
        match self[id].parent {
            Some(parent) if self[id].seat == Seat::Designed => {
                format!("{}.{}", source(parent).unwrap_or_default(), self[id].name)
            }
            parent => source(id).or_else(|| Some(self.label(parent?))).unwrap_or_default(),
        }
    }

    /// Moves an object among its siblings to `index`, or to the end; or with none, out of its parent.
    pub(super) fn move_to(&mut self, id: ObjectId, index: Option<usize>) {
        if let Some(siblings) = self.siblings(id)
            && let Some(from) = siblings.iter().rposition(|&other| other == id)
        {
            siblings.remove(from);
            index.into_iter().for_each(|index| siblings.insert(index.min(siblings.len()), id));
        }
        self.discarded.extend(index.is_none().then_some(id));
    }

    pub(super) fn reseat(&mut self, id: ObjectId, seat: Seat, index: usize) {
        self.siblings(id).into_iter().for_each(|siblings| siblings.retain(|&other| other != id));
        self[id].seat = seat;
        self.siblings(id)
            .into_iter()
            .for_each(|siblings| siblings.insert(index.min(siblings.len()), id));
    }

    /// Destroys one of the objects that are out of their parents, or under such a one.
    pub(super) fn destroy_next(&mut self) -> Option<(ObjectId, Object)> {
        loop {
            let id = self.discarded.pop()?;
            if let Some(object) = self.all.remove(id.0) {
                object
                    .parts
                    .iter()
                    .chain([&object.node])
                    .for_each(|node| _ = self.by_node.remove(node));
                self.discarded.extend(object.children.iter().chain(&object.attachments));
                return Some((id, object));
            }
        }
    }

    /// The order of those without a parent is the scene's.
    fn siblings(&mut self, id: ObjectId) -> Option<&mut Vec<ObjectId>> {
        let (parent, seat) = (self[id].parent?, self[id].seat);
        Some(if seat == Seat::Attached {
            &mut self[parent].attachments
        } else {
            &mut self[parent].children
        })
    }
}

impl Index<ObjectId> for Objects {
    type Output = Object;

    #[expect(clippy::expect_used, reason = "the message gives it")]
    fn index(&self, id: ObjectId) -> &Object {
        self.get(id).expect(KNOWN)
    }
}

impl IndexMut<ObjectId> for Objects {
    #[expect(clippy::expect_used, reason = "the message gives it")]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        self.get_mut(id).expect(KNOWN)
    }
}
