//! What a batcher returns.

use quadrille_draw::Material;

/// The draws, and the one that each item belongs to. Within a draw, items keep their order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batches {
    /// The material of each draw, first to last.
    pub materials: Vec<Material>,
    /// For each item, the index of its draw.
    pub draw_of_items: Vec<u32>,
}

impl Batches {
    /// The draw of an item without area.
    pub const NO_DRAW: u32 = u32::MAX;
}
