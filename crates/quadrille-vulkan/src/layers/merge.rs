//! Joins the draws of the layers of one pass. Layers do not overlap, so only each one's own order counts.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use quadrille_draw::{
    Layer, LayerContent, Material, TextureRegion,
    glam::UVec2,
    internal::{QuadRef, entries_of},
};

/// A draw tries to join at most this many earlier ones, which keeps the time linear.
const MOST_TRIED: usize = 32;

/// An entry of the order table of layers. The offset moves its quad to its layer's region.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Entry {
    quad: QuadRef,
    offset: [f32; 2],
    padding: u32,
}

pub(super) struct Merged {
    pub(super) material: Material,
    pub(super) slots: Range<u32>,
    pub(super) scissor: Option<TextureRegion>,
}

/// The draws that have been joined into one so far.
struct Group {
    material: Material,
    scissor: Option<TextureRegion>,
    entries: Vec<Entry>,
}

/// Appends the entries of the draws to `order`. `scale` is the texels to a UI unit.
pub(super) fn draws(layers: &[&Layer], scale: f32, order: &mut Vec<Entry>) -> Vec<Merged> {
    let mut groups: Vec<Group> = Vec::new();
    for layer in layers {
        let LayerContent::Drawing(drawing) = &layer.content else { continue };
        let offset =
            (UVec2::from(layer.region.origin).as_vec2() / scale - drawing.origin).to_array();
        let scissor = drawing.is_cut.then_some(layer.region);
        // The group of the layer's previous draw. The next may not come before it.
        let mut at = 0;
        for draw in drawing.draws() {
            let mut later = groups.iter().enumerate().skip(at).take(MOST_TRIED);
            let joined = later.find_map(|(index, group)| {
                let material = group.material.merge(&draw.material)?;
                (group.scissor == scissor).then_some((index, material))
            });
            if let Some((index, material)) = joined {
                at = index;
                groups[at].material = material;
            } else {
                at = groups.len();
                groups.push(Group { material: draw.material, scissor, entries: Vec::new() });
            }
            let quads = entries_of(drawing, draw).iter();
            groups[at].entries.extend(quads.map(|&quad| Entry { quad, offset, padding: 0 }));
        }
    }
    let append = |Group { material, scissor, entries }| {
        let start = order.len() as u32;
        order.extend(entries);
        Merged { material, slots: start..order.len() as u32, scissor }
    };
    groups.into_iter().map(append).collect()
}
