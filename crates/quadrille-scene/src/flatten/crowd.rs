//! Sprites that move without a build having to visit them.
//!
//! A *crowd* is a long run of sibling sprites with one material, many of which move: particles, or
//! the units of a map. Each member is given the bounds of the area that the whole crowd roams, like
//! the fat bounds of a physics engine's broad phase. The order is then right wherever in that area a
//! member is, so a move changes its record and nothing else, and the setter writes that itself.

use std::num::NonZeroU32;

use quadrille_batch::internal::{ChunkTree, Refresh};
use quadrille_draw::{
    Rect,
    glam::Vec2,
    internal::{Record, Table},
};

use super::{
    Summary,
    context::{Context, Invalidation},
    storage::Form,
    walk::Walk,
};
use crate::tree::Tree;

/// No piece can be reordered across a crowd, which may cost draws. A smaller crowd would not repay
/// that.
const LEAST_MEMBERS: usize = 256;
/// This many children of a group must move in one build, for a crowd to be looked for.
const LEAST_MOVED: u32 = 32;
/// Before a group's first search, each move counts this many times, so that search comes early.
const CHILDREN_PER_FIRST_MOVE: u64 = 256;
/// When this many areas have been used, every crowd is dissolved and they start over.
const MAX_AREAS: usize = 1024;

/// What the setter needs to move a member.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(2))]
pub(crate) struct CrowdMember {
    size: Vec2,
    record: NonZeroU32,
    area: u16,
}

impl CrowdMember {
    /// Its true bounds.
    #[inline]
    pub(crate) fn bounds(self, position: Vec2) -> Rect {
        Rect { min: position, max: position + self.size }
    }
}

/// The areas that crowds roam, each in the space of its group.
#[derive(Debug, Default)]
pub(crate) struct CrowdAreas(Vec<Rect>);

impl CrowdAreas {
    /// Moves a member's record. Returns false if it has left its area.
    #[inline]
    pub(crate) fn try_move(
        &self,
        member: CrowdMember,
        to: Vec2,
        records: &mut Table<Record>,
    ) -> bool {
        let rect = member.bounds(to);
        let is_inside = rect.overlaps(self.0[usize::from(member.area)]);
        if is_inside {
            records.modify(member.record.get(), |record| record.move_rect(rect));
        }
        is_inside
    }

    fn add(&mut self, area: Rect, tree: &mut Tree) -> u16 {
        if self.0.len() == MAX_AREAS {
            self.0.clear();
            for hot in tree.hot.iter_mut() {
                hot.crowd = None;
            }
        }
        self.0.push(area);
        self.0.len() as u16 - 1
    }
}

/// Decides when a large group is next searched for crowds. A search reads every child, so it waits
/// until the walk has visited as many moves as there are children. That amortises its cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crowd {
    moves: u64,
    was_searched: bool,
}

impl Crowd {
    /// Counts the children that moved in this build, and returns whether to search now.
    #[inline]
    pub(super) fn is_due(&mut self, moved: u32, children: u32, context: &Context) -> bool {
        // Under a group that moves, every child is visited anyway.
        if moved < LEAST_MOVED || context.invalidation != Invalidation::None {
            return false;
        }
        self.moves +=
            u64::from(moved) * if self.was_searched { 1 } else { CHILDREN_PER_FIRST_MOVE };
        let is_due = self.moves >= u64::from(children).max(LEAST_MEMBERS as u64)
            && context.allows_fat_bounds();
        if is_due {
            *self = Self { moves: 0, was_searched: true };
        }
        is_due
    }
}

/// Makes crowds of a group's children, which the walk has just visited, and returns their summary.
#[cold]
pub(super) fn gather(
    walk: &mut Walk,
    children: &mut ChunkTree<Summary>,
    context: &Context,
) -> Summary {
    let mut run = Vec::new();
    for child in children.members() {
        let Some(piece) = walk.parts.tree[child].summary.last_piece() else { continue };
        let member = candidate(walk, child);
        let is_alike = |&(first, _): &(u32, _)| {
            let first = walk.parts.tree[first].summary.last_piece();
            first.is_some_and(|first| walk.flattener.order.are_alike(first, piece))
        };
        if member.is_none() || !run.first().is_none_or(is_alike) {
            form_crowd(walk, &run, context);
            run.clear();
        }
        if let Some(member) = member {
            run.push((child, member));
        }
    }
    form_crowd(walk, &run, context);
    children.refresh(&mut Reread(walk.parts.tree))
}

/// A child as a member of a crowd, with no area yet. It can be one only if a move changes nothing
/// but the corners of its record.
fn candidate(walk: &Walk, child: u32) -> Option<CrowdMember> {
    let hot = &walk.parts.tree.hot[child as usize];
    let slot = &walk.parts.tree[child];
    hot.crowd.or_else(|| {
        let size = slot.body.content.size(walk.parts.list.textures())? * slot.body.pose().scale;
        let record = NonZeroU32::new(slot.holdings.records.start())?;
        let member = CrowdMember { size, record, area: 0 };
        let is_plain = slot.holdings.form == Form::OneRecord
            && member.bounds(hot.position) == slot.summary.bounds
            && slot.body.offset(Vec2::ZERO) == Vec2::ZERO
            && !hot.has_remainder;
        is_plain.then_some(member)
    })
}

/// Makes a crowd of a run of alike sprites, if it is long enough and in view.
fn form_crowd(walk: &mut Walk, run: &[(u32, CrowdMember)], context: &Context) {
    if run.len() < LEAST_MEMBERS {
        return;
    }
    let Some(to_ui) = context.transform().as_affine() else { return };
    let tree = &mut *walk.parts.tree;
    let flattener = &mut *walk.flattener;
    let mut all = Rect::NOTHING;
    let mut largest = Vec2::ZERO;
    for &(child, member) in run {
        all = all.union(member.bounds(tree.hot[child as usize].position));
        largest = largest.max(member.size);
    }
    // The margin saves a crowd that spreads from losing its members at once.
    let seen = context.seen.transformed(&to_ui.inverse());
    let area = all.inflated(all.size().max_element() / 4.0).intersection(seen);
    let bounds = Rect { min: area.min - largest, max: area.max + largest }.union(all);
    let is_far = context.is_far(bounds.min) || context.is_far(bounds.max);
    let Some(shown) = context.shown(bounds).filter(|_| !is_far) else { return };

    let area = flattener.crowd_areas.add(area, tree);
    for &(child, member) in run {
        tree.hot[child as usize].crowd = Some(CrowdMember { area, ..member });
        let slot = &mut tree[child];
        slot.summary.bounds = bounds;
        slot.holdings.form = Form::Unknown;
        if let Some(piece) = slot.summary.last_piece() {
            flattener.order.set_bounds(piece, shown);
        }
    }
}

/// Copies every child's summary from its node.
struct Reread<'a>(&'a Tree);

impl Refresh<Summary> for Reread<'_> {
    fn join(&self, earlier: Summary, later: Summary) -> Summary {
        earlier.then(later)
    }

    fn wants(&mut self, _: &Summary) -> bool {
        true
    }

    fn visit(&mut self, child: u32, summary: &mut Summary) -> bool {
        *summary = self.0[child].summary;
        true
    }
}
