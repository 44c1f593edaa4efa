//! Joins the draws of the layers of one pass. Layers do not overlap, so only each one's own order counts.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use quadrille_draw::{
    Layer, LayerContent, Material, TextureRegion,
    glam::UVec2,
    tables::{QuadRef, entries_of},
};

/// A draw looks this far for one to join, which keeps the time linear.
const MOST_TRIED: usize = 32;

/// An entry of the order table of layers. It has what moves its quad to its layer's region.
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

/// Appends the entries of the draws to `order`. `scale` is the texels to a UI unit.
pub(super) fn draws(layers: &[&Layer], scale: f32, order: &mut Vec<Entry>) -> Vec<Merged> {
    let mut groups: Vec<(Material, Option<TextureRegion>, Vec<Entry>)> = Vec::new();
    for layer in layers {
        let LayerContent::Drawing(drawing) = &layer.content else { continue };
        let offset =
            (UVec2::from(layer.region.origin).as_vec2() / scale - drawing.origin).to_array();
        let (scissor, mut at) = (drawing.is_cut.then_some(layer.region), 0);
        for draw in drawing.draws() {
            let mut later = groups.iter().enumerate().skip(at).take(MOST_TRIED);
            let joined = later.find_map(|(index, (material, own, _))| {
                Some((index, material.merge(&draw.material).filter(|_| *own == scissor)?))
            });
            let material;
            (at, material) = joined.unwrap_or((groups.len(), draw.material));
            if at == groups.len() {
                groups.push((material, scissor, Vec::new()));
            }
            groups[at].0 = material;
            groups[at].2.extend(entries_of(drawing, draw).iter().map(|&quad| Entry {
                quad,
                offset,
                padding: 0,
            }));
        }
    }
    let append = |(material, scissor, entries): (_, _, Vec<Entry>)| {
        let start = order.len() as u32;
        order.extend(entries);
        Merged { material, slots: start..order.len() as u32, scissor }
    };
    groups.into_iter().map(append).collect()
}
