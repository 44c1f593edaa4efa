//! Labels whose text can change without a build having to visit them.
//!
//! A *counter* is a short, baked label whose text keeps changing. Its bounds are left a little fat:
//! they also cover its earlier texts, as long as those were about as large. A text that fits them
//! changes the label's records and nothing else, so the setter writes those itself.

use quadrille_draw::{Rect, internal::Tables};
use quadrille_mesh::internal::{MeshTables, Part, Placement};
use quadrille_typeset::Viewport;

use super::{Flattener, Parts, Status, label, storage::Form};
use crate::{content::Content, node::Body, tree::Change};

/// A counter's ink takes at least this share of its bounds.
const LEAST_FILL: f32 = 0.6;

/// The bounds for a counter whose text covers `ink`, and whose bounds were `before`.
#[inline]
pub(super) fn fatten(ink: Rect, before: Rect) -> Rect {
    let fat = ink.union(before);
    if fills(ink, fat) { fat } else { ink }
}

#[inline]
fn fills(ink: Rect, bounds: Rect) -> bool {
    ink.size().element_product() >= LEAST_FILL * bounds.size().element_product()
}

/// Meshes a label whose plain text has just been replaced. Returns false if it is no counter, or
/// needs a visit all the same.
#[inline]
pub(super) fn try_retext(index: u32, flattener: &mut Flattener, parts: &mut Parts) -> bool {
    let Parts { tree, fonts, list } = parts;
    let is_unchanged = tree.change(index) == Change::None;
    let slot = &mut tree[index];
    if !is_unchanged || slot.holdings.form != Form::Counter {
        return false;
    }
    let Some(piece) = slot.summary.last_piece() else { return false };
    let Body { content: Content::Text(text), color, .. } = &mut slot.body else { return false };
    debug_assert!(text.meshed.status == Status::Stored);
    if text.label.text().as_str().len() > label::BAKED_BYTES {
        return false;
    }
    let block = &mut slot.holdings.records;
    let mesh = &mut flattener.mesher.mesh;
    let state = list.records()[block.start() as usize].attributes().state();
    mesh.reset(Placement { state, ..text.meshed.placement() });
    let made =
        fonts.mesh(index, &text.label, *color, &Viewport::default(), mesh, list.textures_mut());
    let (Ok(_), &[part], [old]) = (made, mesh.parts(), &mut text.meshed.parts[..]) else {
        return false;
    };
    let fits =
        slot.summary.bounds.contains_rect(part.bounds) && fills(part.bounds, slot.summary.bounds);
    let kind = |part: &Part| (part.texture, part.shader, part.has_ink, part.density);
    if !fits || kind(&part) != kind(old) {
        return false;
    }

    let old_first = old.first.offset(block.start());
    flattener.storage.store(block, mesh.records(), list.records_mut());
    let first = part.first.offset(block.start());
    if first != old_first || part.quads != old.quads {
        flattener.order.set_quads(piece, first, part.quads, list.order_mut());
    }
    *old = part;
    flattener.statistics.nodes_meshed += 1;
    true
}
