//! Groups the layers that have changed into render passes.

use std::collections::HashMap;

use super::{Layer, LayerContent};
use crate::DrawList;

impl DrawList {
    /// The highest [`Layer::revision`] so far; 0 if there has never been a layer.
    #[inline]
    pub const fn layer_revision(&self) -> u64 {
        self.layers.revision
    }

    /// The layers with a revision above `since`, which is 0 for all of them, in passes to draw in this
    /// order. Those of a pass have one target, and may be drawn in any order.
    pub fn layer_passes(&self, since: u64) -> Vec<Vec<&Layer>> {
        let mut stale =
            Vec::from_iter(self.layers.layers.values().filter(|layer| layer.revision > since));
        stale.sort_unstable_by_key(|layer| layer.revision);
        let mut passes = Vec::<Vec<&Layer>>::new();
        let mut pass_of = HashMap::new();
        for layer in stale {
            let last_source = match &layer.content {
                LayerContent::Blur(blur) => pass_of.get(&(blur.source, blur.region)).copied(),
                LayerContent::Drawing(drawing) => {
                    passes.iter().rposition(|pass| drawing.reads(pass[0].target))
                }
            };
            let mut later = last_source.map_or(0, |source| source + 1)..passes.len();
            let index = later
                .find(|&index| passes[index][0].target == layer.target)
                .unwrap_or(passes.len());
            passes.resize_with(passes.len().max(index + 1), Vec::new);
            passes[index].push(layer);
            pass_of.insert((layer.target, layer.region), index);
        }
        passes
    }
}
