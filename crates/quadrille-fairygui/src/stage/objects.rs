//! The tree of objects.

use std::ops::{Index, IndexMut};

use quadrille_scene::{
    NodeId,
    draw::internal::{Handle, Registry},
};
use rustc_hash::FxHashMap;

use super::{ChildKind, Object};
use crate::{ObjectKind, library::Asset};

pub(super) const KNOWN: &str = "only an id that was checked is used as an index";

/// Names an object of one [`Ui`](crate::Ui): a component, or anything in one. The id of a removed
/// object never names a later one, although the two may print alike. No other `Ui` accepts the id,
/// and the default id names nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub(super) Handle);

#[derive(Debug, Default)]
pub(crate) struct Objects {
    all: Registry<Object>,
    by_node: FxHashMap<NodeId, ObjectId>,
    /// Objects that have been taken out of their parents, and are destroyed when the call ends.
    discarded: Vec<ObjectId>,
}

impl Objects {
    /// Adds an object over its siblings.
    pub(super) fn insert(&mut self, object: Object) -> ObjectId {
        let node = object.node;
        let id = ObjectId(self.all.insert(object));
        self.by_node.insert(node, id);
        if let Some(siblings) = self.siblings(id) {
            siblings.push(id);
        }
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
        for part in &parts {
            _ = self.by_node.remove(part);
        }
        parts
    }

    /// The object whose group or part a node is.
    pub(super) fn with_node(&self, node: NodeId) -> Option<ObjectId> {
        self.by_node.get(&node).copied()
    }

    /// The parent that has this object among its `children`. None for an attachment.
    pub(super) fn holder(&self, id: ObjectId) -> Option<ObjectId> {
        self[id].parent.filter(|_| self[id].child_kind != ChildKind::Attached)
    }

    /// The object, then its parent, and so on.
    pub(super) fn ancestry(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub(crate) fn root_of(&self, id: ObjectId) -> ObjectId {
        self.ancestry(id).last().unwrap_or(id)
    }

    /// The first child of this name. For rich text, the controls of its form count as children.
    pub(super) fn child_named(&self, id: ObjectId, name: &str) -> Option<ObjectId> {
        let object = &self[id];
        if object.kind == ObjectKind::RichText { &object.attachments } else { &object.children }
            .iter()
            .copied()
            .find(|&child| &*self[child].name == name)
    }

    /// An object's name for messages: `Package/Component`, or `Package/Component.child` for a
    /// designed child.
    pub(crate) fn label(&self, id: ObjectId) -> String {
        let source = |id| self[id].source.as_ref().map(Asset::label);
        match self[id].parent {
            Some(parent) if self[id].child_kind == ChildKind::Designed => {
                format!("{}.{}", source(parent).unwrap_or_default(), self[id].name)
            }
            parent => source(id).or_else(|| Some(self.label(parent?))).unwrap_or_default(),
        }
    }

    /// Moves an object among its siblings, to `index` or to the end. With no index, the object is
    /// taken out of its parent and discarded.
    pub(super) fn move_to(&mut self, id: ObjectId, index: Option<usize>) {
        if let Some(siblings) = self.siblings(id)
            && let Some(from) = siblings.iter().rposition(|&other| other == id)
        {
            siblings.remove(from);
            if let Some(index) = index {
                siblings.insert(index.min(siblings.len()), id);
            }
        }
        if index.is_none() {
            self.discarded.push(id);
        }
    }

    pub(super) fn set_child_kind(&mut self, id: ObjectId, child_kind: ChildKind, index: usize) {
        if let Some(siblings) = self.siblings(id) {
            siblings.retain(|&other| other != id);
        }
        self[id].child_kind = child_kind;
        if let Some(siblings) = self.siblings(id) {
            siblings.insert(index.min(siblings.len()), id);
        }
    }

    /// Destroys one discarded object, and discards its children and attachments in turn.
    pub(super) fn destroy_next(&mut self) -> Option<(ObjectId, Object)> {
        loop {
            let id = self.discarded.pop()?;
            if let Some(object) = self.all.remove(id.0) {
                for node in object.parts.iter().chain([&object.node]) {
                    _ = self.by_node.remove(node);
                }
                self.discarded.extend(object.children.iter().chain(&object.attachments));
                return Some((id, object));
            }
        }
    }

    /// The list in its parent that holds an object. Objects without a parent are ordered by the
    /// scene alone.
    fn siblings(&mut self, id: ObjectId) -> Option<&mut Vec<ObjectId>> {
        let parent = self[id].parent?;
        let child_kind = self[id].child_kind;
        Some(if child_kind == ChildKind::Attached {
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
