//! What only Quadrille's own crates need of this one. It may change in any release.
//!
//! Most of it is the layout of a list's tables, which changes with the shaders:
//! draw → order → record → state → clip, filter.
//!
//! A backend that holds a recent revision copies each table's changes. Entry 0 of all but the order must
//! stay neutral.

use std::ops::Range;

use crate::{ColorMatrix, Draw, DrawList, Drawing, Material, Textures};
pub use crate::{
    blend::BlendInternals,
    blocks::{Block, Blocks},
    clip::{ClipRecord, ShapedClip},
    color_matrix::ColorMatrixInternals,
    growth::{push_gently, reserve_gently},
    homography::{Homography, stretches},
    layer::{BlurInternals, Layers},
    record::{Attributes, QuadRef, Record, State, TexelLimits},
    rect::RectInternals,
    registry::{Handle, Registry},
    table::Table,
    texture::TextureInternals,
    textures::TexturesInternals,
};

macro_rules! parts {
    ($($(#[$doc:meta])+ $name:ident, $name_mut:ident: $type:ty;)+) => {
        /// What is inside a [`DrawList`]. An edit must keep the indices and revisions that backends rely on.
        pub trait Tables {
            $(
                $(#[$doc])+
                fn $name(&self) -> &$type;
                $(#[$doc])+
                fn $name_mut(&mut self) -> &mut $type;
            )+
            /// The textures.
            fn textures_mut(&mut self) -> &mut Textures;
            /// The draws.
            fn draws_mut(&mut self) -> &mut Vec<Draw>;
            /// Exchanges the order and the draws for those of a layer, or back.
            fn swap_order(&mut self, order: &mut Table<QuadRef>, draws: &mut Vec<Draw>);
            /// Changes whenever an entry does, of any table but the order, or a layer.
            fn edit_count(&self) -> u64;
        }

        impl Tables for DrawList {
            $(
                #[inline]
                fn $name(&self) -> &$type {
                    &self.$name
                }

                #[inline]
                fn $name_mut(&mut self) -> &mut $type {
                    &mut self.$name
                }
            )+

            #[inline]
            fn textures_mut(&mut self) -> &mut Textures {
                &mut self.textures
            }

            #[inline]
            fn draws_mut(&mut self) -> &mut Vec<Draw> {
                self.draws_revision += 1;
                &mut self.draws
            }

            fn swap_order(&mut self, order: &mut Table<QuadRef>, draws: &mut Vec<Draw>) {
                std::mem::swap(&mut self.order, order);
                std::mem::swap(&mut self.draws, draws);
            }

            fn edit_count(&self) -> u64 {
                let tables = self.records.edits() + self.states.edits() + self.clips.edits();
                tables + self.filters.edits() + self.layer_revision()
            }
        }
    };
}

parts! {
    /// The quads in the order of drawing. Reordering rewrites this alone.
    order, order_mut: Table<QuadRef>;
    /// The geometry, in no particular order.
    records, records_mut: Table<Record>;
    /// What the records inherit.
    states, states_mut: Table<State>;
    /// The states' clips.
    clips, clips_mut: Table<ClipRecord>;
    /// The states' colour filters.
    filters, filters_mut: Table<ColorMatrix>;
    /// The layers.
    layers, layers_mut: Layers;
}

/// A draw of some entries of an order.
pub const fn draw(material: Material, slots: Range<u32>) -> Draw {
    Draw { material, slots }
}

/// The entries of a layer's own order that one of its draws has.
pub fn entries_of<'a>(drawing: &'a Drawing, draw: &Draw) -> &'a [QuadRef] {
    drawing.order().get(draw.slots.start as usize..draw.slots.end as usize).unwrap_or_default()
}

/// Adds quads to a layer, over its others.
pub fn push_entries(drawing: &mut Drawing, material: Material, entries: &[QuadRef]) {
    drawing.push(material, entries);
}
