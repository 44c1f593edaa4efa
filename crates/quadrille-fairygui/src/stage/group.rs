//! Groups. One draws nothing, and is no space of its own: it moves, hides and arranges siblings.

use quadrille_draw::{Rect, glam::Vec2};

use super::{ObjectId, Pivot, Stage, geometry::from_axis};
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

impl Stage {
    pub(super) fn add_group(&mut self, id: ObjectId, design: format::Group) {
        let group = Group {
            design,
            members: Vec::new(),
            weights: None,
            is_moving: false,
            is_resizing: false,
        };
        self.groups.insert(id, group);
    }

    pub(super) fn join_group(&mut self, id: ObjectId, group: ObjectId) {
        if let Some(joined) = self.groups.get_mut(group) {
            joined.members.push(id);
            self.objects[id].group = Some(group);
            self.member_resized(id);
        }
    }

    pub(super) fn is_being_arranged(&self, member: ObjectId) -> bool {
        let group = self.objects[member].group.map(|group| &self.groups[group]);
        group.is_some_and(|group| group.is_moving || group.is_resizing)
    }

    pub(super) fn member_moved(&mut self, member: ObjectId) {
        if let Some(group) = self.objects[member].group
            && self.groups[group].design.axis.is_some()
            && !self.is_being_arranged(member)
        {
            self.request_layout(group);
        }
    }

    pub(super) fn member_resized(&mut self, member: ObjectId) {
        if let (Some(group), false) = (self.objects[member].group, self.is_being_arranged(member)) {
            self.groups[group].weights = None;
            self.member_moved(member);
        }
    }

    pub(super) fn member_shown_or_hidden(&mut self, member: ObjectId) {
        if self.objects[member].group.is_some_and(|group| self.groups[group].design.skips_hidden) {
            self.member_resized(member);
        }
    }

    /// Empty for an object that is not a group.
    pub(super) fn members(&mut self, id: ObjectId) -> Vec<ObjectId> {
        let members = self.groups.get(id).map(|group| group.members.clone()).unwrap_or_default();
        if self.spend(id, members.len()) { members } else { Vec::new() }
    }

    fn takes_room(&self, group: ObjectId, member: ObjectId) -> bool {
        let member = &self.objects[member];
        !self.groups[group].design.skips_hidden || member.is_visible && !member.is_withheld
    }

    /// Passes a group's visibility on.
    pub(super) fn show_members(&mut self, id: ObjectId) {
        let is_hidden = !self.objects[id].is_shown();
        for member in self.members(id) {
            if self.objects[member].is_hidden_by_group != is_hidden {
                self.edit(member).is_hidden_by_group = is_hidden;
                self.react(member, |stage| stage.show_members(member));
            }
        }
    }

    pub(super) fn move_members(&mut self, id: ObjectId, step: Vec2) {
        if self.groups.get(id).is_some_and(|group| !group.is_moving) {
            self.groups[id].is_moving = true;
            for member in self.members(id) {
                self.place(member, self.objects[member].position + step);
            }
            self.groups[id].is_moving = false;
        }
    }

    pub(super) fn lay_out_group(&mut self, id: ObjectId) {
        let design = self.groups[id].design;
        let Some(axis) = design.axis else { return };
        if design.keeps_size {
            return self.resize_members(id, Vec2::ZERO);
        }
        self.groups[id].is_moving = true;
        self.line_up(id, axis);
        let mut members = self.members(id);
        members.retain(|&member| self.takes_room(id, member));
        let around =
            members.iter().map(|&member| self.objects[member].bounds()).reduce(Rect::union);
        if let Some(around) = around {
            self.place(id, around.min);
        }
        (self.groups[id].is_moving, self.groups[id].is_resizing) = (false, true);
        self.resize(id, around.map_or(Vec2::ZERO, Rect::size), Pivot::Ignored);
        self.groups[id].is_resizing = false;
    }

    fn line_up(&mut self, id: ObjectId, axis: usize) {
        let (mut pen, gap) = (self.objects[id].position[axis], self.groups[id].design.gaps[axis]);
        for member in self.members(id) {
            if self.takes_room(id, member) {
                self.place_edge(member, axis, pen);
                let length = self.objects[member].size[axis];
                pen += if length == 0.0 { 0.0 } else { length + gap };
            }
        }
    }

    /// Shares a group's length among its members, and adds its growth across to each.
    pub(super) fn resize_members(&mut self, id: ObjectId, growth: Vec2) {
        let Some(group) = self.groups.get_mut(id).filter(|group| !group.is_resizing) else {
            return;
        };
        let design = group.design;
        let Some(axis) = design.axis else { return };
        group.is_resizing = true;
        // This takes the place of a layout that is still to come.
        self.objects[id].awaits_layout = false;

        let members = self.members(id);
        let shown = |member: &ObjectId| self.takes_room(id, *member);
        let main = design.main_member.filter(|&main| members.get(main).is_some_and(shown));
        let weights = self.groups[id].weights.clone().unwrap_or_else(|| {
            let weight = |(index, member): (usize, &ObjectId)| match shown(member) {
                true if Some(index) == main => MAIN_MEMBER_LENGTH,
                true => self.objects[*member].size[axis],
                false => 0.0,
            };
            members.iter().enumerate().map(weight).collect()
        });
        let gaps = members.iter().filter(|member| shown(member)).count().saturating_sub(1);
        let mut room = self.objects[id].size[axis] - gaps as f32 * design.gaps[axis];
        let mut total: f32 = weights.iter().sum();
        let surplus = main.filter(|_| room >= total).map(|main| (main, room - total));
        for (index, (&member, &weight)) in members.iter().zip(&weights).enumerate() {
            let own = self.objects[member].raw_size;
            let length = match surplus {
                _ if !self.takes_room(id, member) => own[axis],
                Some((main, surplus)) => weight + if index == main { surplus } else { 0.0 },
                None if total > 0.0 => (weight / total * room).round(),
                None => 0.0,
            };
            self.resize(member, from_axis(axis, length, (own + growth)[1 - axis]), Pivot::Ignored);
            if self.takes_room(id, member) {
                (room, total) = (room - self.objects[member].size[axis], total - weight);
            }
        }
        self.line_up(id, axis);
        (self.groups[id].weights, self.groups[id].is_resizing) = (Some(weights), false);
    }
}
