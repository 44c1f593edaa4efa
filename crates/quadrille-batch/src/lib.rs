//! Puts items into few draws without changing a pixel, and plans the stencil passes of masks.
//!
//! An item may pass another only if their bounds do not overlap.
//!
//! ```
//! use quadrille_batch::draw::{Blend, Material, Rect};
//! use quadrille_batch::{Batcher, Batches, Item, Items, Order};
//!
//! let plain = Material::default();
//! let mut glow = plain;
//! glow.state.blend = Blend::ADD;
//!
//! // Three buttons side by side, each with a glow over it.
//! let items: Items = [0.0, 100.0, 200.0]
//!     .into_iter()
//!     .flat_map(|x| [plain, glow].map(|material| Item::new(material, Rect::new(x, 0.0, 100.0, 40.0))))
//!     .collect();
//!
//! let mut batcher = Batcher::default();
//! let mut batches = Batches::default();
//! batcher.batch(&items, Order::Painter, &mut batches);
//! assert_eq!(batches.materials.len(), 6);
//! batcher.batch(&items, Order::Batched, &mut batches);
//! assert_eq!(batches.draw_of_items, [0, 1, 0, 1, 0, 1]);
//! ```

mod batcher;
mod batches;
mod chunk_tree;
mod grid;
mod items;
mod mask;
mod order;
mod palette;
mod window;

pub use batcher::{Batcher, Order};
pub use batches::Batches;
pub use items::{Item, Items};
pub use mask::{MaskDepthError, MaskLevel, MaskPasses};
pub use quadrille_draw as draw;

/// What only Quadrille's own crates need of this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        chunk_tree::{ChunkTree, Entry, Place, Refresh, Side, Step},
        mask::MaskLevelInternals,
        order::{DrawOrder, Piece, PieceId, Work},
    };
}
