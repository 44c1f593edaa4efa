//! What a build did.

use quadrille_batch::internal::Work;

/// The work of one [`Scene::build`](crate::Scene::build), and of the calls since the one before.
/// After no change, all of it is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuildStatistics {
    /// The nodes that were looked into: those that changed, their ancestors, and those under them
    /// that are in view or were.
    pub nodes_visited: u64,
    /// The nodes whose quads were made again.
    pub nodes_meshed: u64,
    /// The pieces for which a draw was chosen. A piece is a node's quads of one material.
    pub pieces_placed: u64,
    /// The bounds that were compared to place single pieces, or to find that they can stay.
    pub overlap_tests: u64,
    /// How often all that is in view was batched, as it is by the first build.
    pub full_batchings: u64,
    /// The layers and backdrops whose pictures have to be drawn again.
    pub layers_drawn: u64,
}

impl BuildStatistics {
    #[inline]
    pub(super) fn add(&mut self, work: Work) {
        self.add_within_layer(work);
        self.full_batchings += work.full_batchings;
    }

    /// Leaves out full batchings, which count only for the scene's own order.
    #[inline]
    pub(super) fn add_within_layer(&mut self, work: Work) {
        self.pieces_placed += work.pieces_placed;
        self.overlap_tests += work.overlap_tests;
    }
}
