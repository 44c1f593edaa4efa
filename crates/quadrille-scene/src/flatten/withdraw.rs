//! Takes a subtree out of the draw list: its pieces, its entries and its faults.

use quadrille_batch::{Refresh, Side};

use super::{Flattener, Owner, Parts, Summary};
use crate::{children::ChildVisitor, tree::Change};

/// Bounds and marks stay as they are, so the walk finds the subtree again when it is shown.
pub(super) fn withdraw(top: u32, flattener: &mut Flattener, parts: &mut Parts) {
    Withdrawal { flattener, parts }.node(top);
}

struct Withdrawal<'a, 'scene> {
    flattener: &'a mut Flattener,
    parts: &'a mut Parts<'scene>,
}

impl Withdrawal<'_, '_> {
    fn node(&mut self, index: u32) {
        self.flattener.statistics.nodes_visited += 1;
        self.own_pieces(index);
        let tree = &mut *self.parts.tree;
        if let Some((shape, _)) = tree[index].body.mask()
            && tree[shape].summary.is_active()
        {
            self.node(shape);
        }
        if self.parts.tree[index].children().is_some() {
            let mut children = self.parts.tree.take_children(index);
            children.refresh(self);
            self.parts.tree.return_children(index, children);
        }

        let Parts { tree, fonts, .. } = self.parts;
        tree.hot[index as usize].crowd = None;
        let slot = &mut tree[index];
        if slot.summary.has_fault {
            self.flattener.faults.remove(index);
        }
        slot.summary = Summary::blank(slot.summary.bounds);
        self.flattener.storage.retire(index, slot, fonts);
    }

    #[inline(never)]
    fn own_pieces(&mut self, index: u32) {
        let (order, table) = (&mut self.flattener.order, self.parts.list.order_mut());
        let slot = &mut self.parts.tree[index];
        let mut last = slot.summary.last_piece.filter(|_| slot.children().is_none());
        if let Some(effects) = &mut slot.body.effects
            && let [open, Some(close)] = std::mem::take(&mut effects.holdings.covers)
        {
            last = last
                .and_then(|_| order.neighbour(close, Side::Earlier))
                .filter(|&id| Some(id) != open);
            open.into_iter().chain([close]).for_each(|cover| order.remove(cover, table));
        }
        while let Some(piece) = last.filter(|&id| Owner(order.owner(id)) == Owner::content(index)) {
            last = order.neighbour(piece, Side::Earlier);
            order.remove(piece, table);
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
