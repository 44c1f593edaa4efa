//! Relations: how an object follows the changes of another. They act on differences, so they
//! never snap an object into place.

use std::sync::Arc;

use quadrille_draw::glam::Vec2;

use super::{ObjectId, Pivot, Stage, gear, geometry, group, transition};
use crate::format::{Bond, GearKind, Relation, Tie};

#[derive(Clone, Debug)]
pub(crate) struct Link {
    target: ObjectId,
    bonds: Arc<[Bond]>,
    /// The target's position and size when they were last followed.
    position: Vec2,
    size: Vec2,
}

/// A target's resize, along one axis.
struct Resize {
    /// The target's position, and its anchor as a fraction; both 0 for the parent.
    origin: f32,
    anchor: f32,
    before: f32,
    now: f32,
    /// The target's designed length, if the follower is its parent and is still being built.
    designed: Option<f32>,
}

impl Resize {
    fn ratio(&self) -> f32 {
        if self.before == 0.0 { 0.0 } else { self.now / self.before }
    }

    /// How far a point moves that is at `at`, and follows the target's `side`.
    fn shift(&self, at: f32, side: f32, is_percent: bool) -> f32 {
        if is_percent {
            (at - self.origin) * (self.ratio() - 1.0)
        } else {
            (self.now - self.before) * (side - self.anchor)
        }
    }
}

/// Links the relations of `id`, which is `component` itself or one of its children.
pub(super) fn link(stage: &mut Stage, id: ObjectId, component: ObjectId, relations: &[Relation]) {
    stage.spend(id, relations.len());
    for relation in relations {
        let children = &stage.objects[component].children;
        let target = relation.target.map_or(Some(component), |at| children.get(at).copied());
        let Some(target) = target.filter(|&target| target != id) else { continue };
        let index = stage.objects[id].links.len();
        let followed = &mut stage.objects[target];
        followed.followers.push((id, index));
        let position = followed.position;
        let size = followed.size;
        stage.objects[id].links.push(Link {
            target,
            bonds: relation.bonds.clone(),
            position,
            size,
        });
    }
}

pub(super) fn tell_followers_of_move(stage: &mut Stage, target: ObjectId) {
    tell_followers(stage, target, |stage, id, index| {
        let link = stage.objects[id].links[index].clone();
        // Children already move with their parent.
        if stage.objects[id].parent != Some(target) {
            let step = stage.objects[target].position - link.position;
            follow(stage, id, &link, |stage, bond| follow_move(stage, id, target, bond, step));
        }
        stage.objects[id].links[index].position = stage.objects[target].position;
    });
}

pub(super) fn tell_followers_of_resize(stage: &mut Stage, target: ObjectId) {
    tell_followers(stage, target, |stage, id, index| {
        let link = stage.objects[id].links[index].clone();
        follow(stage, id, &link, |stage, bond| follow_resize(stage, id, &link, bond));
        stage.objects[id].links[index].size = stage.objects[target].size;
    });
}

fn tell_followers(stage: &mut Stage, target: ObjectId, tell: impl Fn(&mut Stage, ObjectId, usize)) {
    let count = stage.objects[target].followers.len();
    if stage.spend(target, count) {
        for number in 0..count {
            let (id, index) = stage.objects[target].followers[number];
            tell(stage, id, index);
        }
    }
}

/// Applies `act` to each bond of a link. An object that is already following, or that its group is
/// moving, is left alone, which ends any cycle.
fn follow(stage: &mut Stage, id: ObjectId, link: &Link, act: impl Fn(&mut Stage, Bond)) {
    let object = &stage.objects[id];
    let position = object.position;
    let raw_size = object.raw_size;
    if object.is_following
        || group::is_being_arranged(stage, id)
        || !stage.spend(id, link.bonds.len())
    {
        return;
    }
    stage.objects[id].is_following = true;
    for &bond in link.bonds.iter() {
        act(stage, bond);
    }
    note_move(stage, id, stage.objects[id].position - position);
    gear::shift_gear(stage, id, GearKind::Size, stage.objects[id].raw_size - raw_size);
    stage.objects[id].is_following = false;
}

fn follow_move(stage: &mut Stage, id: ObjectId, target: ObjectId, bond: Bond, step: Vec2) {
    let axis = bond.axis;
    let step = step[bond.axis];
    match bond.tie {
        Tie::Side { .. } => {
            geometry::place_along(stage, id, axis, stage.objects[id].position[axis] + step)
        }
        Tie::Edge { own, .. } => {
            let holds_target = stage.objects[target].parent == Some(id);
            move_edge(stage, id, axis, own, step, !holds_target);
        }
        Tie::Length => {}
    }
}

fn follow_resize(stage: &mut Stage, id: ObjectId, link: &Link, bond: Bond) {
    let Bond { axis, tie, is_percent } = bond;
    let object = &stage.objects[id];
    let target = &stage.objects[link.target];
    let is_parent = object.parent == Some(link.target);
    let is_child = target.parent == Some(id);
    let change = Resize {
        origin: if is_parent { 0.0 } else { target.position[axis] },
        anchor: if is_parent { 0.0 } else { target.anchor()[axis] },
        before: link.size[axis],
        now: target.size[axis],
        designed: (is_child && object.is_under_construction).then(|| target.design_size[axis]),
    };
    let edge = object.bounds().min[axis];
    let length = object.raw_size[axis];
    let source_length = object.source_size[axis];
    let scale = if is_percent { change.ratio() } else { 1.0 };
    match tie {
        Tie::Side { own, target } => {
            let step = change.shift(edge + own * length, target, is_percent);
            geometry::place_along(stage, id, axis, object.position[axis] + step);
        }
        Tie::Length => {
            let excess = change.designed.map_or(length - change.before, |at| source_length - at);
            let length = change.now + excess * scale;
            if is_parent {
                geometry::resize_along(stage, id, axis, length, Pivot::Ignored);
                if stage.objects[id].is_anchored {
                    geometry::place_edge(stage, id, axis, edge);
                }
            } else {
                geometry::resize_along(stage, id, axis, length, Pivot::Kept);
            }
        }
        // A component whose far edge follows that of its child.
        Tie::Edge { own: 1.0, target: 1.0 } if is_child => {
            let far_edge = |length: f32| change.origin + length * (1.0 - change.anchor);
            let length = match change.designed {
                Some(at) => far_edge(change.now) + (source_length - far_edge(at)) * scale,
                None => length + change.shift(length, 1.0, is_percent),
            };
            geometry::resize_along(stage, id, axis, length, Pivot::Kept);
        }
        Tie::Edge { own, target } => {
            let step = change.shift(edge + own * length, target, is_percent);
            move_edge(stage, id, axis, own, step, true);
        }
    }
}

/// Moves the near (0) or the far (1) edge, and puts the other one back if asked to.
fn move_edge(
    stage: &mut Stage,
    id: ObjectId,
    axis: usize,
    side: f32,
    step: f32,
    holds_other: bool,
) {
    let object = &stage.objects[id];
    let edge = object.bounds().min[axis];
    let length = object.raw_size[axis];
    let (edge, length) =
        if side == 0.0 { (edge + step, length - step) } else { (edge, length + step) };
    geometry::resize_along(stage, id, axis, length, Pivot::Kept);
    if holds_other {
        geometry::place_edge(stage, id, axis, edge);
    }
}

/// An object that is related by its centre or its far side keeps that in place as it grows.
pub(super) fn follow_own_resize(stage: &mut Stage, id: ObjectId, growth: Vec2, pivot_stayed: bool) {
    let object = &stage.objects[id];
    if stage.objects.holder(id).is_none() {
        return;
    }
    let fixed = if pivot_stayed { object.pivot } else { Vec2::ZERO };
    let mut step = Vec2::ZERO;
    let mut bonds = 0;
    for &Bond { axis, tie, .. } in object.links.iter().flat_map(|link| &*link.bonds) {
        bonds += 1;
        if let Tie::Side { own: own @ 0.5.., .. } = tie {
            step[axis] -= (own - fixed[axis]) * growth[axis];
        }
    }
    let position = object.position + step;
    stage.spend(id, bonds);
    geometry::place(stage, id, position);
    note_move(stage, id, step);
}

/// Shifts the positions in an object's gears and transition keys by as much as a relation has moved
/// it.
fn note_move(stage: &mut Stage, id: ObjectId, step: Vec2) {
    if step != Vec2::ZERO {
        gear::shift_gear(stage, id, GearKind::Position, step);
        transition::shift_keys(stage, id, step);
    }
}

/// Makes a change while an object's relations are switched off.
pub(super) fn without_following(stage: &mut Stage, id: ObjectId, change: impl FnOnce(&mut Stage)) {
    let was_following = std::mem::replace(&mut stage.objects[id].is_following, true);
    change(stage);
    stage.objects[id].is_following = was_following;
}
