//! Tells what keeps state beside the tree, such as a layout, which of its nodes have changed.

use quadrille_draw::tables::Tables;

use crate::{NodeId, Scene, SceneError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watch {
    Off,
    On,
    /// It is among the changes that have not been taken.
    Reported,
}

impl Scene {
    /// Has [`Scene::take_change`] report a node whenever its content, visibility, parent or set of
    /// children changes, and when it is removed.
    pub fn watch(&mut self, id: NodeId) -> Result<(), SceneError> {
        let index = self.tree.find(id)?;
        let watch = &mut self.tree[index].watch;
        if *watch == Watch::Off {
            *watch = Watch::On;
        }
        Ok(())
    }

    /// A watched node that has changed since this last returned it.
    pub fn take_change(&mut self) -> Option<NodeId> {
        let id = self.tree.reported.pop()?;
        if let Ok(index) = self.tree.find(id) {
            self.tree[index].watch = Watch::On;
        }
        Some(id)
    }

    /// A number that stays the same for as long as no node changes.
    pub fn revision(&self) -> u64 {
        // A crowd and a counter write their records, and mark nothing.
        self.tree.marks + self.list.records().edits()
    }
}
