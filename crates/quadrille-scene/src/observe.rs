//! What `quadrille-ui` needs in order to keep its state beside the tree.

use quadrille_draw::{Rect, glam::Vec2, internal::Tables};

use crate::{NodeId, Scene, SceneError, space::Space, tree::Watch};

/// A scene has one queue of changes, so it has one observer. A game that took from the queue would hide
/// those changes from its layouts.
pub trait Observe {
    /// Has [`Observe::take_change`] report a node whenever its content, visibility, parent or set of
    /// children changes, and when it is removed.
    fn watch(&mut self, id: NodeId) -> Result<(), SceneError>;

    /// The same, and also when its position or transform changes.
    fn watch_placement(&mut self, id: NodeId) -> Result<(), SceneError>;

    /// [`Observe::watch`], and also when its clip changes.
    fn watch_clip(&mut self, id: NodeId) -> Result<(), SceneError>;

    /// A watched node that has changed since this last returned it.
    fn take_change(&mut self) -> Option<NodeId>;

    /// A number that stays the same for as long as no node changes.
    fn revision(&self) -> u64;

    /// [`Scene::hit_test`], and how many nodes it looked at.
    fn hit_test_and_count(&self, point: Vec2) -> (Option<NodeId>, u64);

    /// Encloses a node's own content in its own space, without its children or its clip.
    fn content_bounds(&self, id: NodeId) -> Result<Rect, SceneError>;

    /// The upright rectangle, in the space of a node's parent, around one of its own space.
    fn rect_to_parent(&self, id: NodeId, local: Rect) -> Result<Rect, SceneError>;
}

impl Observe for Scene {
    fn watch(&mut self, id: NodeId) -> Result<(), SceneError> {
        let index = self.tree.find(id)?;
        let watch = &mut self.tree[index].watch;
        if *watch == Watch::Off {
            *watch = Watch::On;
        }
        Ok(())
    }

    fn watch_placement(&mut self, id: NodeId) -> Result<(), SceneError> {
        let index = self.tree.find(id)?;
        self.tree.hot[index as usize].reports_placement = true;
        self.watch(id)
    }

    fn watch_clip(&mut self, id: NodeId) -> Result<(), SceneError> {
        let index = self.tree.find(id)?;
        self.tree.hot[index as usize].reports_clip = true;
        self.watch(id)
    }

    fn take_change(&mut self) -> Option<NodeId> {
        let id = self.tree.reported.pop()?;
        if let Ok(index) = self.tree.find(id) {
            self.tree[index].watch = Watch::On;
        }
        Some(id)
    }

    fn revision(&self) -> u64 {
        // A sprite that moves in a crowd, or a counter that gets new digits, writes its records without
        // marking the tree.
        self.tree.marks + self.list.records().edits()
    }

    fn hit_test_and_count(&self, point: Vec2) -> (Option<NodeId>, u64) {
        self.probe(point)
    }

    fn content_bounds(&self, id: NodeId) -> Result<Rect, SceneError> {
        self.own_bounds(self.tree.find(id)?)
    }

    fn rect_to_parent(&self, id: NodeId, local: Rect) -> Result<Rect, SceneError> {
        Ok(self.space_within(Space::UI, self.tree.find(id)?).transform().bounds(local))
    }
}
