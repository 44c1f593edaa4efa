//! From the tree to the draw list.
//!
//! Geometry and states stay where they were written. What is in view forms a [`Sequence`] of
//! pieces in painter's order, each with its own room in some draw. A build is one of two walks:
//!
//! - A *patch* follows the trail of changes, and rewrites their pieces in place.
//! - A *layout* goes over all that is in or near view, and batches it afresh. It follows a change
//!   to the shape of the tree, or a patch that found a piece without room, in the wrong draw, or
//!   moved onto one that is drawn in the wrong order.
//!
//! Neither looks into a subtree that is unchanged and far from view. The two commonest changes often
//! need no walk at all: see `tether` for sprites that move, and `retext` for labels that count.

mod context;
mod leaf;
mod mask;
mod pool;
mod retext;
mod sequence;
mod tether;
mod walk;

use quadrille_batch::Order;
use quadrille_draw::{ColorMatrix, Draw, DrawList, glam::Vec2};
use quadrille_mesh::{Mesh, Tessellator};

use crate::{
    SceneError,
    tree::{Change, Slot, Tree},
    typeset::Fonts,
};
use context::Context;
use pool::{Block, Pools};
use sequence::{Sequence, Span};
pub(crate) use tether::Tether;
use tether::Tethers;
use walk::Walk;

/// The filter entry that all nodes share whose only filter is grey.
const GRAY_ENTRY: u32 = 1;

/// What a node holds in the draw list.
#[derive(Debug, Default)]
pub(crate) struct Built {
    /// Its own state, or 0.
    state: u32,
    records: Block,
    /// The pieces of its subtree.
    span: Span,
}

#[derive(Debug)]
pub(crate) struct Builder {
    pools: Pools,
    sequence: Sequence,
    tethers: Tethers,
    mesh: Mesh,
    tessellator: Box<Tessellator>,
    order: Order,
    needs_layout: bool,
}

impl Builder {
    pub(crate) fn new(list: &mut DrawList) -> Self {
        list.filters_mut().set(GRAY_ENTRY, ColorMatrix::GRAY);
        Self {
            pools: Pools::after(list),
            sequence: Sequence::default(),
            tethers: Tethers::default(),
            mesh: Mesh::default(),
            tessellator: Box::default(),
            order: Order::default(),
            needs_layout: true,
        }
    }

    #[inline]
    pub(crate) fn build(
        &mut self,
        tree: &mut Tree,
        fonts: &mut Fonts,
        list: &mut DrawList,
    ) -> Result<(), SceneError> {
        if !self.needs_layout && tree.change(Tree::ROOT) != Change::None {
            self.patch(tree, fonts, list);
        }
        let outcome = if self.needs_layout { self.lay_out(tree, fonts, list) } else { Ok(()) };
        self.sequence.write_draws(list);
        outcome
    }

    #[inline(never)]
    fn patch(&mut self, tree: &mut Tree, fonts: &mut Fonts, list: &mut DrawList) {
        let root = Context::root(list.view(), false);
        let mut walk = Walk::new(self, tree, fonts, list);
        walk.patch(Tree::ROOT, &root);
        self.needs_layout = walk.finish().is_err() || !self.sequence.is_sound();
    }

    #[inline(never)]
    fn lay_out(
        &mut self,
        tree: &mut Tree,
        fonts: &mut Fonts,
        list: &mut DrawList,
    ) -> Result<(), SceneError> {
        let root = Context::root(list.view(), true);
        self.sequence.begin_layout();
        let mut walk = Walk::new(self, tree, fonts, list);
        walk.visit(Tree::ROOT, &root);
        let outcome = walk.finish();
        self.sequence.finish_layout(self.order, list.order_mut());
        self.needs_layout = outcome.is_err();
        outcome
    }

    /// The node and the quads of each piece that is drawn.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (u32, Draw)> {
        self.sequence.pieces()
    }

    pub(crate) fn set_order(&mut self, order: Order) {
        self.needs_layout |= std::mem::replace(&mut self.order, order) != order;
    }

    /// Makes the next build a layout.
    #[inline]
    pub(crate) fn invalidate_order(&mut self) {
        self.needs_layout = true;
    }

    /// Stops drawing a subtree that is about to be removed.
    pub(crate) fn withdraw(&mut self, top: &Slot, list: &mut DrawList) {
        self.sequence.seek(top.built.span);
        self.sequence.skip_past(top.built.span, list.order_mut());
    }

    /// Takes back what a removed node held.
    pub(crate) fn release(&mut self, slot: &Slot) {
        self.pools.states.free(slot.built.state);
        self.pools.records.free(slot.built.records);
        if let Some(effects) = &slot.body.effects {
            effects.clip_entries.iter().for_each(|&entry| self.pools.clips.free(entry));
            self.pools.filters.free(effects.filter_entry);
            self.pools.records.free(Block::single(effects.cover_record));
        }
    }

    /// Moves a tethered sprite in the list at once. Returns false if that is out of its reach.
    #[inline]
    pub(crate) fn pull(&self, tether: Tether, position: Vec2, list: &mut DrawList) -> bool {
        self.tethers.pull(tether, position, list.records_mut())
    }
}
