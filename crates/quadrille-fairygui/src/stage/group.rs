//! Groups. A group draws nothing and has no coordinate space: it moves, hides and arranges its
//! members, which are its siblings.

use quadrille_draw::{Rect, glam::Vec2};

use super::{ObjectId, Pivot, Stage, geometry, geometry::from_axis, on_stage};
use crate::format;

/// What the main member counts for when a group's length is shared out.
const MAIN_MEMBER_LENGTH: f32 = 50.0;

#[derive(Debug)]
pub(super) struct Group {
    design: format::Group,
    pub(super) members: Vec<ObjectId>,
    /// The lengths that members are resized in proportion to. Kept, so that rounding does not add up.
    weights: Option<Vec<f32>>,
    is_moving: bool,
    is_resizing: bool,
}

pub(super) fn add_group(stage: &mut Stage, id: ObjectId, design: format::Group) {
    let group =
        Group { design, members: Vec::new(), weights: None, is_moving: false, is_resizing: false };
    stage.groups.insert(id, group);
}

/// Adds an object to a group, unless that would make a group contain itself.
pub(super) fn join_group(stage: &mut Stage, id: ObjectId, group: ObjectId) {
    let around = || std::iter::successors(Some(group), |&group| stage.objects[group].group);
    let is_loop = around().any(|group| group == id);
    let depth = around().count();
    if stage.spend(id, depth)
        && !is_loop
        && let Some(joined) = stage.groups.get_mut(group)
    {
        joined.members.push(id);
        stage.objects[id].group = Some(group);
        member_resized(stage, id);
        follow_group(stage, id, group);
    }
}

pub(super) fn is_being_arranged(stage: &Stage, member: ObjectId) -> bool {
    let group = stage.objects[member].group.map(|group| &stage.groups[group]);
    group.is_some_and(|group| group.is_moving || group.is_resizing)
}

pub(super) fn member_moved(stage: &mut Stage, member: ObjectId) {
    if let Some(group) = stage.objects[member].group
        && stage.groups[group].design.axis.is_some()
        && !is_being_arranged(stage, member)
    {
        stage.request_layout(group);
    }
}

pub(super) fn member_resized(stage: &mut Stage, member: ObjectId) {
    if let Some(group) = stage.objects[member].group
        && !is_being_arranged(stage, member)
    {
        stage.groups[group].weights = None;
        member_moved(stage, member);
    }
}

pub(super) fn member_shown_or_hidden(stage: &mut Stage, member: ObjectId) {
    if stage.objects[member].group.is_some_and(|group| stage.groups[group].design.skips_hidden) {
        member_resized(stage, member);
    }
}

/// A group's members, charged to the budget. Empty for an object that is not a group.
pub(super) fn members(stage: &mut Stage, id: ObjectId) -> Vec<ObjectId> {
    let members = stage.groups.get(id).map(|group| group.members.clone()).unwrap_or_default();
    if stage.spend(id, members.len()) { members } else { Vec::new() }
}

fn takes_room(stage: &Stage, group: ObjectId, member: ObjectId) -> bool {
    let member = &stage.objects[member];
    !stage.groups[group].design.skips_hidden || member.is_visible && !member.is_hidden_internally
}

/// Passes a group's visibility on to its members.
pub(super) fn show_members(stage: &mut Stage, id: ObjectId) {
    for member in members(stage, id) {
        follow_group(stage, member, id);
    }
}

fn follow_group(stage: &mut Stage, member: ObjectId, group: ObjectId) {
    let own = &stage.objects[member];
    let group = &stage.objects[group];
    let state = (!group.is_shown(), group.is_hidden_internally || group.is_group_hidden_internally);
    if (own.is_hidden_by_group, own.is_group_hidden_internally) != state {
        let own = stage.edit(member);
        (own.is_hidden_by_group, own.is_group_hidden_internally) = state;
        on_stage::recheck(stage, member);
        stage.react(member, |stage| show_members(stage, member));
    }
}

pub(super) fn move_members(stage: &mut Stage, id: ObjectId, step: Vec2) {
    if stage.groups.get(id).is_some_and(|group| !group.is_moving) {
        stage.groups[id].is_moving = true;
        for member in members(stage, id) {
            geometry::place(stage, member, stage.objects[member].position + step);
        }
        stage.groups[id].is_moving = false;
    }
}

pub(super) fn lay_out_group(stage: &mut Stage, id: ObjectId) {
    let design = stage.groups[id].design;
    let Some(axis) = design.axis else { return };
    if design.keeps_size {
        return resize_members(stage, id, Vec2::ZERO);
    }
    stage.groups[id].is_moving = true;
    line_up(stage, id, axis);
    let mut members = members(stage, id);
    members.retain(|&member| takes_room(stage, id, member));
    let around = members.iter().map(|&member| stage.objects[member].bounds()).reduce(Rect::union);
    if let Some(around) = around {
        geometry::place(stage, id, around.min);
    }
    stage.groups[id].is_moving = false;
    stage.groups[id].is_resizing = true;
    geometry::resize(stage, id, around.map_or(Vec2::ZERO, Rect::size), Pivot::Ignored);
    stage.groups[id].is_resizing = false;
}

fn line_up(stage: &mut Stage, id: ObjectId, axis: usize) {
    let mut pen = stage.objects[id].position[axis];
    let gap = stage.groups[id].design.gaps[axis];
    for member in members(stage, id) {
        if takes_room(stage, id, member) {
            geometry::place_edge(stage, member, axis, pen);
            let length = stage.objects[member].size[axis];
            pen += if length == 0.0 { 0.0 } else { length + gap };
        }
    }
}

/// Shares a group's length among its members, and adds its growth across to each.
pub(super) fn resize_members(stage: &mut Stage, id: ObjectId, growth: Vec2) {
    let Some(group) = stage.groups.get_mut(id).filter(|group| !group.is_resizing) else {
        return;
    };
    let design = group.design;
    let Some(axis) = design.axis else { return };
    group.is_resizing = true;
    // This takes the place of a layout that is still to come.
    stage.objects[id].awaits_layout = false;

    let members = members(stage, id);
    let shown = |member: &ObjectId| takes_room(stage, id, *member);
    let main = design.main_member.filter(|&main| members.get(main).is_some_and(shown));
    let weights = stage.groups[id].weights.clone().unwrap_or_else(|| {
        let weight = |(index, member): (usize, &ObjectId)| match shown(member) {
            true if Some(index) == main => MAIN_MEMBER_LENGTH,
            true => stage.objects[*member].size[axis],
            false => 0.0,
        };
        members.iter().enumerate().map(weight).collect()
    });
    let gaps = members.iter().filter(|member| shown(member)).count().saturating_sub(1);
    let mut room = stage.objects[id].size[axis] - gaps as f32 * design.gaps[axis];
    let mut total: f32 = weights.iter().sum();
    let surplus = main.filter(|_| room >= total).map(|main| (main, room - total));
    for (index, (&member, &weight)) in members.iter().zip(&weights).enumerate() {
        let own = stage.objects[member].raw_size;
        let length = match surplus {
            _ if !takes_room(stage, id, member) => own[axis],
            Some((main, surplus)) => weight + if index == main { surplus } else { 0.0 },
            None if total > 0.0 => (weight / total * room).round_ties_even(),
            None => 0.0,
        };
        geometry::resize(
            stage,
            member,
            from_axis(axis, length, (own + growth)[1 - axis]),
            Pivot::Ignored,
        );
        if takes_room(stage, id, member) {
            room -= stage.objects[member].size[axis];
            total -= weight;
        }
    }
    line_up(stage, id, axis);
    stage.groups[id].weights = Some(weights);
    stage.groups[id].is_resizing = false;
}
