//! The draw order of one layer.

use quadrille_batch::internal::DrawOrder;
use quadrille_draw::{
    Draw, DrawList, Drawing, TextureId,
    internal::{QuadRef, Table, Tables, push_entries},
};

#[derive(Debug, Default)]
pub(super) struct LayerOrder {
    pub(super) order: DrawOrder,
    entries: Table<QuadRef>,
    draws: Vec<Draw>,
}

impl LayerOrder {
    /// Swaps this order with the one that the walk is using.
    pub(super) fn swap(&mut self, order: &mut DrawOrder, list: &mut DrawList) {
        std::mem::swap(&mut self.order, order);
        list.swap_order(&mut self.entries, &mut self.draws);
    }

    pub(super) fn to_drawing(&self) -> Drawing {
        let mut drawing = Drawing::default();
        for draw in &self.draws {
            let slots = draw.slots();
            push_entries(
                &mut drawing,
                draw.material,
                &self.entries[slots.start as usize..slots.end as usize],
            );
        }
        drawing
    }

    pub(super) fn reads(&self, texture: Option<TextureId>) -> bool {
        reads(&self.draws, texture)
    }
}

/// Whether any draw reads `texture`. For `None`, whether any has a custom material.
pub(super) fn reads(draws: &[Draw], texture: Option<TextureId>) -> bool {
    draws.iter().any(|Draw { material, .. }| match texture {
        Some(_) => material.texture == texture || material.clip_texture == texture,
        None => material.custom.is_some(),
    })
}
