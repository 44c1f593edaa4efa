//! How far the content of a group without a flow reaches.
//!
//! The bounds of each node under such a group are cached, and the scene reports every change to them. A
//! change is carried upwards only as far as it makes a difference, so one label among ten thousand rows
//! costs only itself.

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_scene::{NodeId, Scene, internal::Observe};
use rustc_hash::FxHashSet;

use super::{Layouts, Length};
use crate::NodeMap;

#[derive(Debug, Default)]
pub(super) struct Extents {
    /// The bounds of a node's content and children, in its own space and before its clip.
    contents: NodeMap<Rect>,
    /// What a node adds to the content of its parent.
    shares: NodeMap<Rect>,
    /// Nodes that add nothing, such as a focus ring.
    decorations: FxHashSet<NodeId>,
    /// How many children have been looked at.
    visits: u64,
}

impl Layouts {
    /// From a node's origin to the far corner of all that it shows. From now on, the node is among the
    /// resized whenever that changes.
    pub(crate) fn extent(&mut self, scene: &mut Scene, node: NodeId) -> Vec2 {
        self.clipped_content(scene, node, 0).max.max(Vec2::ZERO)
    }

    pub(crate) fn nodes_measured(&self) -> u64 {
        self.extents.visits
    }

    /// Sets whether a node is left out of the extent of its parent.
    pub(crate) fn set_decoration(&mut self, scene: &mut Scene, node: NodeId, is_decoration: bool) {
        let decorations = &mut self.extents.decorations;
        let has_changed = match is_decoration {
            true => scene.watch(node).is_ok() && decorations.insert(node),
            false => decorations.remove(&node),
        };
        if has_changed {
            self.update_extents(scene, node);
        }
    }

    /// Follows a change of a node, if it is part of any extent.
    pub(crate) fn update_extents(&mut self, scene: &mut Scene, mut node: NodeId) {
        if !scene.contains(node) {
            self.extents.contents.remove(&node);
            self.extents.shares.remove(&node);
            self.extents.decorations.remove(&node);
            return;
        }
        if self.extents.contents.contains_key(&node) {
            let content = self.measure_content(scene, node, 0);
            self.replace_content(node, content);
        }
        while let Some(old) = self.extents.shares.remove(&node) {
            let new = self.share(scene, node, 0);
            let Ok(Some(parent)) = scene.parent(node) else { return };
            let Some(&whole) = self.extents.contents.get(&parent).filter(|_| new != old) else {
                return;
            };
            // Only a child that draws back from an edge of its parent makes that look at the others.
            let left_near_edge = old.min.cmple(whole.min) & new.min.cmpgt(old.min);
            let left_far_edge = old.max.cmpge(whole.max) & new.max.cmplt(old.max);
            let content = if (left_near_edge | left_far_edge).any() {
                self.measure_content(scene, parent, 0)
            } else {
                whole.union(new)
            };
            self.replace_content(parent, content);
            node = parent;
        }
    }

    fn replace_content(&mut self, node: NodeId, content: Rect) {
        let has_own_size = self.layout(node).is_some_and(|layout| {
            matches!([layout.width, layout.height], [Length::Units(_), Length::Units(_)])
        });
        if self.extents.contents.insert(node, content) != Some(content) && !has_own_size {
            self.resized.push(node);
            if let Some(&key) = self.keys.get(&node) {
                self.mark_stale(key);
            }
        }
    }

    fn clipped_content(&mut self, scene: &mut Scene, node: NodeId, depth: u32) -> Rect {
        if scene.watch_clip(node).is_err() || depth > Scene::MAX_DEPTH {
            return Rect::NOTHING;
        }
        let cached = self.extents.contents.get(&node).copied();
        let content = cached.unwrap_or_else(|| self.measure_content(scene, node, depth));
        self.extents.contents.insert(node, content);
        let clip = scene.clip(node).ok().flatten();
        clip.map_or(content, |clip| content.intersection(clip.rect()))
    }

    fn measure_content(&mut self, scene: &mut Scene, node: NodeId, depth: u32) -> Rect {
        let own = scene.content_bounds(node).unwrap_or(Rect::NOTHING);
        let children = Vec::from_iter(scene.children(node).into_iter().flatten());
        self.extents.visits += children.len() as u64;
        children.into_iter().fold(own, |all, child| all.union(self.share(scene, child, depth + 1)))
    }

    /// A child with a box counts by that. One that follows its parent's size cannot also decide that.
    fn share(&mut self, scene: &mut Scene, child: NodeId, depth: u32) -> Rect {
        if let Some(&share) = self.extents.shares.get(&child) {
            return share;
        }
        let mut share = Rect::NOTHING;
        let is_decoration = self.extents.decorations.contains(&child);
        if self.takes_room(scene, child) && !self.has_share(child) && !is_decoration {
            let local = match self.size(child).or(self.natural_sizes.get(&child).copied()) {
                Some(size) if scene.label(child).is_err() => Rect::from_size(size),
                _ => self.clipped_content(scene, child, depth),
            };
            _ = scene.watch_placement(child);
            share = scene.rect_to_parent(child, local).unwrap_or(Rect::NOTHING);
        }
        _ = scene.watch(child);
        self.extents.shares.insert(child, share);
        share
    }
}
