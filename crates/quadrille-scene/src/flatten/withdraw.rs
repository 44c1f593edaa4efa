//! Takes a subtree out of the draw list: its pieces, its entries and its faults.

use quadrille_batch::internal::{PieceId, Refresh, Side};
use quadrille_draw::internal::Tables;

use super::{Flattener, Owner, Parts, Status, Summary};
use crate::{children::ChildVisitor, tree::Change};

/// Bounds and marks stay as they are, so the walk finds the subtree again when it is shown.
pub(super) fn withdraw(top: u32, flattener: &mut Flattener, parts: &mut Parts) {
    let mut withdrawal = Withdrawal { flattener, parts, run: None, is_in_layer: false };
    withdrawal.node(top);
    if let Some(run) = withdrawal.run {
        flattener.order.remove_run(run, parts.list.order_mut());
    }
}

struct Withdrawal<'a, 'scene> {
    flattener: &'a mut Flattener,
    parts: &'a mut Parts<'scene>,
    /// The first and the last piece found so far. A subtree's pieces lie together.
    run: Option<[PieceId; 2]>,
    /// Pieces in a layer are dropped with the layer's own order, and so are left out of the run.
    is_in_layer: bool,
}

impl Withdrawal<'_, '_> {
    fn node(&mut self, index: u32) {
        self.flattener.statistics.nodes_visited += 1;
        let tree = &mut *self.parts.tree;
        let effects = tree[index].body.effects.as_mut();
        let [open, close] =
            effects.map_or([None; 2], |effects| std::mem::take(&mut effects.holdings.covers));
        self.add_to_run(open);
        let tree = &mut *self.parts.tree;
        if let Some((shape, _)) = tree[index].body.mask()
            && tree[shape].summary.is_active()
        {
            self.node(shape);
        }
        let was_in_layer = self.is_in_layer;
        if self.parts.tree[index].body.may_have_pictures() && self.flattener.layers.holds(index) {
            self.take_pictures(index);
        }
        if self.parts.tree[index].children().is_some() {
            let mut children = self.parts.tree.take_children(index);
            children.refresh(self);
            self.parts.tree.return_children(index, children);
        } else if !self.is_in_layer {
            self.add_content(index);
        }
        self.is_in_layer = was_in_layer;
        self.add_to_run(close);

        let Parts { tree, fonts, .. } = self.parts;
        tree.hot[index as usize].crowd = None;
        let slot = &mut tree[index];
        if slot.summary.has_fault() {
            self.flattener.faults.remove(index);
            // With its fault forgotten, it must be tried again.
            if let Some(meshed) = slot.body.content.meshed_mut() {
                meshed.status = Status::Outdated;
            }
        }
        slot.summary = Summary::blank(slot.summary.bounds);
        self.flattener.storage.release_or_idle(index, slot, fonts);
    }

    #[inline(never)]
    fn take_pictures(&mut self, index: u32) {
        let Flattener { layers, storage, .. } = self.flattener;
        let is_layer = layers.has_picture(index);
        let [backdrop, shadow] = layers.take_underlays(index, storage, self.parts.list);
        for piece in [backdrop, shadow, layers.take_picture(index, storage, self.parts.list)] {
            self.add_to_run(piece);
        }
        self.is_in_layer |= is_layer;
    }

    #[inline]
    fn add_content(&mut self, leaf: u32) {
        let order = &self.flattener.order;
        let last = self.parts.tree[leaf].summary.last_piece();
        if self.run.is_none() {
            // The run begins with this leaf's first piece.
            let is_own = |&id: &PieceId| Owner(order.owner(id)).node() == leaf;
            let before = |&id: &PieceId| order.neighbour(id, Side::Earlier).filter(is_own);
            self.add_to_run(std::iter::successors(last, before).last());
        }
        self.add_to_run(last);
    }

    #[inline]
    fn add_to_run(&mut self, piece: Option<PieceId>) {
        if let Some(piece) = piece.filter(|_| !self.is_in_layer) {
            let first = self.run.map_or(piece, |[first, _]| first);
            self.run = Some([first, piece]);
        }
    }
}

impl Refresh<Summary> for Withdrawal<'_, '_> {
    #[inline]
    fn join(&self, earlier: Summary, later: Summary) -> Summary {
        earlier.then(later)
    }

    #[inline]
    fn wants(&mut self, summary: &Summary) -> bool {
        summary.is_active()
    }

    fn visit(&mut self, child: u32, summary: &mut Summary) -> bool {
        if self.parts.tree[child].summary.is_active() {
            self.node(child);
        }
        *summary = self.parts.tree[child].summary;
        self.parts.tree.change(child) == Change::None
    }
}

impl ChildVisitor for Withdrawal<'_, '_> {
    #[inline]
    fn stored(&self, child: u32) -> (Summary, bool) {
        (self.parts.tree[child].summary, false)
    }
}
