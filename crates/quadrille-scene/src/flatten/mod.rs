//! Turns the changes of the tree into changes of the draw list.
//!
//! Each leaf that is seen has one or more *pieces* in a [`DrawOrder`], which decides the draws. A
//! setter only marks its node and leaves a trail to it from the root. A build is one walk, in
//! painter's order, that turns the marks into insertions, updates and removals of pieces.
//!
//! The walk enters a node that is marked. Under a node that has moved or changed, it also enters
//! those that have pieces, and those whose bounds are now near what is seen. Of any other it reads
//! only the [`Summary`], and a large group keeps those in a tree, so most are passed by the thousand.
//! A summary names the last piece under it, which is how the walk knows where a new piece goes
//! without looking at what lies before.
//!
//! A simple leaf is *baked*: its position, scale and alpha are applied to its records, which share
//! the state of its parent. Any other node has a state of its own, and its records are in its own
//! space.
//!
//! A node that loses its pieces gives back its entries in the tables (`storage`), and a node that
//! cannot be drawn is remembered rather than tried again (`faults`). Two changes often need no
//! walk: the move of a sprite in a crowd (`crowd`), and the new text of a counter (`counter`).
//!
//! A label is meshed for its scale on screen (`zoom`), and only as far as it is seen (`label`). The
//! glyphs that a scroll will need are made a few at a time before it does (`lookahead`).
//!
//! A subtree may be drawn to a picture, with an order of its own (`layers`).

mod context;
mod counter;
mod crowd;
mod faults;
mod label;
mod layers;
mod leaf;
mod leaf_visit;
mod lookahead;
mod mask;
mod mesher;
mod pieces;
mod statistics;
mod storage;
mod summary;
mod walk;
mod withdraw;
mod zoom;

use quadrille_batch::{Order, internal::DrawOrder};
use quadrille_draw::{Draw, DrawList, View, internal::Tables};
use quadrille_typeset::Typesetter;

use crate::{
    SceneError,
    tree::{Change, Tree},
};
use context::{Context, Invalidation};
pub(crate) use crowd::{Crowd, CrowdAreas, CrowdMember};
use faults::{Faults, Resource, Usage};
use layers::Layers;
use lookahead::Lookahead;
use mesher::Mesher;
pub(crate) use mesher::{Meshed, Status};
pub use statistics::BuildStatistics;
use storage::Storage;
pub(crate) use storage::{Holdings, RareHoldings};
pub(crate) use summary::Summary;
use walk::Walk;
pub(crate) use zoom::Zoom;

/// The parts of a scene that a build reads and writes.
pub(crate) struct Parts<'a> {
    pub(crate) tree: &'a mut Tree,
    pub(crate) fonts: &'a mut Typesetter,
    pub(crate) list: &'a mut DrawList,
}

/// All that is kept from one build to the next, outside the nodes.
#[derive(Debug)]
pub(crate) struct Flattener {
    /// The context of the root, for the list's view.
    root: Context,
    order: DrawOrder,
    batching: Order,
    pub(crate) layers: Layers,
    storage: Storage,
    mesher: Mesher,
    faults: Faults,
    lookahead: Lookahead,
    pub(crate) crowd_areas: CrowdAreas,
    /// The work since the latest build.
    statistics: BuildStatistics,
    latest_statistics: BuildStatistics,
}

impl Flattener {
    pub(crate) fn new(list: &mut DrawList) -> Self {
        Self {
            root: Context::root(list.view(), list.view()),
            order: DrawOrder::default(),
            batching: Order::default(),
            layers: Layers::default(),
            storage: Storage::after(list),
            mesher: Mesher::default(),
            faults: Faults::default(),
            lookahead: Lookahead::default(),
            crowd_areas: CrowdAreas::default(),
            statistics: BuildStatistics::default(),
            latest_statistics: BuildStatistics::default(),
        }
    }

    #[inline]
    pub(crate) fn build(&mut self, view: View, parts: &mut Parts) -> Result<(), SceneError> {
        self.mesher.zooms.begin_build();
        self.layers.begin_build(parts.tree);
        if view != parts.list.view() {
            self.layers.forget_backdrops();
            self.root = Context::root(view, parts.list.view());
            parts.list.set_view(view);
            self.walk(parts);
        } else if parts.tree.change(Tree::ROOT) != Change::None {
            self.walk(parts);
        }
        self.settle_text(parts);
        if !self.faults.is_empty() {
            self.retry_faults(parts);
        }
        let is_reordered = self.order.is_edited();
        self.statistics.add(self.order.commit(parts.list));
        self.finish_layers(is_reordered, parts.list);
        self.latest_statistics = std::mem::take(&mut self.statistics);
        self.faults.first().map_or(Ok(()), |error| Err(error.clone()))
    }

    #[inline(never)]
    fn walk(&mut self, parts: &mut Parts) {
        let root = self.root;
        self.root.invalidation = Invalidation::None;
        Walk::new(self, parts).visit(Tree::ROOT, &root);
        self.storage.trim_idle(parts.tree, parts.fonts);
        self.lookahead.work(parts);
    }

    /// Walks again to the labels whose scale has stopped animating, and to those whose resolution
    /// the glyph cache has lowered to make room, or can raise again.
    #[inline]
    fn settle_text(&mut self, parts: &mut Parts) {
        let mut is_stale = self.mesher.zooms.settle(parts.tree);
        loop {
            if is_stale {
                self.walk(parts);
            }
            let stale = parts.fonts.take_stale();
            for &index in &stale {
                parts.tree.remesh(index);
            }
            is_stale = !stale.is_empty();
            if !is_stale {
                return;
            }
        }
    }

    /// Walks again if a node that lacked room may find some now.
    #[cold]
    fn retry_faults(&mut self, parts: &mut Parts) {
        if self.faults.lacks_room() {
            self.storage.release_idle(parts.tree, parts.fonts);
            self.layers.trim(parts.list.textures_mut());
        }
        if self.faults.mark_for_retry(self.usage(), parts.tree) {
            self.walk(parts);
            self.settle_text(parts);
            self.faults.note_usage(self.usage());
        }
        self.faults.mark_postponed(parts.tree);
    }

    fn usage(&self) -> Usage {
        let mut usage = Usage::default();
        usage[Resource::Records as usize] = self.storage.held_records() as usize;
        usage[Resource::States as usize] = self.storage.held_states() as usize;
        usage[Resource::LayerBytes as usize] = self.layers.bytes();
        usage[Resource::Backdrops as usize] = self.layers.backdrop_count();
        usage
    }

    pub(crate) fn set_layer_budget(&mut self, bytes: usize) {
        self.layers.set_budget(bytes);
        self.faults.forget_usage();
    }

    pub(crate) fn latest_statistics(&self) -> BuildStatistics {
        self.latest_statistics
    }

    /// The node and the quads of each piece.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (u32, Draw)> {
        self.order.pieces().map(|(owner, draw)| (Owner(owner).node(), draw))
    }

    pub(crate) fn set_order(&mut self, order: Order) {
        self.batching = order;
        self.order.set_order(order);
    }

    /// Deals with a label whose plain text has just been replaced.
    #[inline]
    pub(crate) fn retext(&mut self, index: u32, parts: &mut Parts) {
        if !counter::try_retext(index, self, parts) {
            parts.tree.remesh(index);
        }
    }

    /// Takes a subtree's pieces out of the order, before it leaves its place in painter's order or
    /// changes its mask.
    pub(crate) fn withdraw(&mut self, top: u32, parts: &mut Parts) {
        match self.layers.around(top, parts.tree) {
            Some(layer) => self.within_layer(layer, parts, |flattener, parts| {
                withdraw::withdraw(top, flattener, parts)
            }),
            None => withdraw::withdraw(top, self, parts),
        }
    }

    /// Removes a detached subtree that was withdrawn.
    pub(crate) fn destroy(&mut self, top: u32, parts: &mut Parts) {
        parts.tree.destroy(top, |index, slot| {
            self.storage.release(index, slot, parts.fonts);
            parts.fonts.release(index);
        });
    }
}

/// The node that a piece belongs to. The lowest bit is set for a piece that is not the node's own
/// content: a cover of its mask, or the picture of its layer, backdrop or shadow.
#[derive(Clone, Copy, PartialEq)]
struct Owner(u32);

impl Owner {
    fn content(node: u32) -> Self {
        Self(node << 1)
    }

    fn extra(node: u32) -> Self {
        Self(node << 1 | 1)
    }

    fn node(self) -> u32 {
        self.0 >> 1
    }
}
