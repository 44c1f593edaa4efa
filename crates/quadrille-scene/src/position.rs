//! Where a node's origin is in its parent.

use quadrille_draw::glam::{DVec2, Vec2};
use quadrille_draw::internal::Tables;

use crate::{Node, NodeId, Scene, SceneError, node::Body, tree::Change};

impl Node {
    /// Sets where the node's origin is in its parent.
    #[inline]
    #[must_use]
    pub fn with_position(mut self, position: impl Into<Vec2>) -> Self {
        self.position = position.into();
        if let Some(pose) = &mut self.body.pose {
            pose.remainder = Vec2::ZERO;
        }
        self
    }

    /// What [`Scene::set_precise_position`] sets.
    #[must_use]
    pub fn with_precise_position(mut self, position: impl Into<DVec2>) -> Self {
        let [position, remainder] = split(position.into());
        self.position = position;
        self.body.set_remainder(remainder);
        self
    }
}

impl Scene {
    /// What [`Scene::set_position`] sets.
    pub fn position(&self, id: NodeId) -> Result<Vec2, SceneError> {
        Ok(self.tree.hot[self.tree.find(id)? as usize].position)
    }

    /// Sets where the node's origin is in its parent.
    #[inline(always)]
    pub fn set_position(
        &mut self,
        id: NodeId,
        position: impl Into<Vec2>,
    ) -> Result<(), SceneError> {
        let (index, position) = (self.tree.find(id)?, position.into());
        let hot = &mut self.tree.hot[index as usize];
        let (areas, records) = (&self.flattener.crowd_areas, self.list.records_mut());
        match hot.crowd {
            Some(_) if hot.position == position => {}
            Some(member) if !hot.reports_placement && areas.try_move(member, position, records) => {
                hot.position = position
            }
            _ => self.move_to(index, position, Vec2::ZERO),
        }
        Ok(())
    }

    /// What [`Scene::set_precise_position`] or [`Scene::set_position`] sets.
    pub fn precise_position(&self, id: NodeId) -> Result<DVec2, SceneError> {
        Ok(self.tree.precise_position(self.tree.find(id)?))
    }

    /// [`Scene::set_position`] in double precision, for a long list and its rows. Four million units
    /// down, an `f32` can only move in steps of a quarter of a unit.
    pub fn set_precise_position(
        &mut self,
        id: NodeId,
        position: impl Into<DVec2>,
    ) -> Result<(), SceneError> {
        let [position, remainder] = split(position.into());
        self.move_to(self.tree.find(id)?, position, remainder);
        Ok(())
    }

    #[inline(never)]
    fn move_to(&mut self, index: u32, position: Vec2, remainder: Vec2) {
        let hot = &mut self.tree.hot[index as usize];
        let mut has_moved = std::mem::replace(&mut hot.position, position) != position;
        let had_remainder = std::mem::replace(&mut hot.has_remainder, remainder != Vec2::ZERO);
        if had_remainder || hot.has_remainder {
            has_moved |= self.tree[index].body.set_remainder(remainder);
        }
        if has_moved {
            self.tree.mark(index, Change::Moved);
            self.tree.report_placement(index);
        }
    }
}

impl Body {
    /// Returns whether that was a change.
    #[inline]
    fn set_remainder(&mut self, remainder: Vec2) -> bool {
        let differs = self.pose().remainder != remainder;
        if differs {
            self.pose_mut().remainder = remainder;
        }
        differs
    }
}

/// The nearest single-precision position, and what that leaves.
fn split(position: DVec2) -> [Vec2; 2] {
    let nearest = position.as_vec2();
    let remainder = (position - nearest.as_dvec2()).as_vec2();
    [nearest, if remainder.is_finite() { remainder } else { Vec2::ZERO }]
}
