//! A masked node: the stencil passes around its content.
//!
//! The mask's *shape* is drawn to the stencil before the content. A *cover* is a quad that changes
//! only the stencil: one may open the mask before the shape, and one closes it after the content.

use quadrille_batch::{
    MaskPasses,
    internal::{MaskLevelInternals, Piece, PieceId},
};
use quadrille_draw::{
    Color, Material, Rect, Variant,
    internal::{Attributes, QuadRef, Record, Tables},
};

use super::{
    Owner, Summary,
    context::{Context, Invalidation},
    walk::Walk,
};
use crate::{Fault, MaskMode, tree::Change};

/// A GPU may snap vertices to sixteenths of a pixel, and a cover must hold its shape all the same.
const COVER_MARGIN_PIXELS: f32 = 1.0 / 8.0;
/// In the world a pixel may be any number of units, so the margin is this share of the cover.
const COVER_MARGIN_IN_WORLD: f32 = 1.0 / 8.0;

/// Like [`Walk::content`], between the passes of the node's mask.
#[inline(never)]
pub(super) fn visit(
    walk: &mut Walk,
    owner: u32,
    (shape, mode): (u32, MaskMode),
    context: &Context,
) -> Result<Summary, Fault> {
    let is_inverted = mode == MaskMode::Outside;
    let mut inner = *context;
    let passes = match &mut inner.shape {
        None => context.level.enter(is_inverted).map_err(|_| Fault::MasksTooDeep)?,
        Some(part) => context
            .level
            .enter_in_shape(is_inverted, part)
            .map_err(|_| Fault::MasksInShapeTooDeep)?,
    };
    inner.level = passes.content;
    let mask = Mask { owner, shape, passes, before: walk.cursor };

    let shape_area = mask.visit_shape(walk, context);
    let held = &mut walk.parts.tree[owner].body.effects_mut().holdings;
    if !is_inverted {
        inner.narrow(shape_area);
        if std::mem::replace(&mut held.mask_area, shape_area) != shape_area {
            inner.invalidation = inner.invalidation.after(Change::Moved);
        }
    }
    let after_shape = walk.cursor;
    let mut summary = walk.content(owner, &inner)?;
    if summary.last_piece().is_some() {
        let content_area = || walk.flattener.order.bounds(after_shape, walk.cursor);
        let area = match (is_inverted, context.shape) {
            (false, _) => shape_area,
            (true, None) => content_area(),
            (true, Some(_)) => content_area().union(shape_area),
        };
        let area = area.intersection(context.limit);
        let mut margin = COVER_MARGIN_PIXELS / context.pixels_per_unit;
        if context.is_in_world {
            margin = margin.max(COVER_MARGIN_IN_WORLD * area.size().max_element());
        }
        mask.put_covers(walk, area.inflated(margin));
        summary = summary.then(Summary::new(Rect::NOTHING, walk.cursor));
    } else {
        mask.remove_passes(walk, context);
    }
    Ok(walk.parts.tree[shape].summary.then(summary))
}

struct Mask {
    owner: u32,
    shape: u32,
    passes: MaskPasses,
    /// The piece under all of the mask's.
    before: Option<PieceId>,
}

impl Mask {
    /// Returns the bounds of the shape's pieces.
    #[inline(never)]
    fn visit_shape(&self, walk: &mut Walk, context: &Context) -> Rect {
        let [open, close] = walk.parts.tree[self.owner].body.effects_mut().holdings.covers;
        let mut context = context.for_shape(&self.passes);
        if close.is_none() {
            // The shape was not drawn, however much of it is in view.
            context.invalidation = Invalidation::Any;
        }
        walk.cursor = open.or(self.before);
        let summary = walk.parts.tree[self.shape].summary;
        let change = walk.parts.tree.change(self.shape);
        if change != Change::None || context.affects(&summary) {
            walk.visit(self.shape, &context);
        } else {
            walk.cursor = summary.last_piece().or(walk.cursor);
        }
        walk.flattener.order.bounds(open.or(self.before), walk.cursor)
    }

    /// Leaves the cursor at the cover that closes the mask.
    #[inline(never)]
    fn put_covers(&self, walk: &mut Walk, area: Rect) {
        let Walk { flattener, parts, cursor } = walk;
        let held = &mut parts.tree[self.owner].body.effects_mut().holdings;
        let record = Record::rect(area, [0; 4], Color::WHITE, Attributes::SOLID);
        flattener.storage.store(&mut held.cover_record, &[record], parts.list.records_mut());
        let passes = [(self.passes.open, self.before), (Some(self.passes.close), *cursor)];
        for (cover, (state, after)) in held.covers.iter_mut().zip(passes) {
            let Some(state) = state else {
                debug_assert!(cover.is_none());
                continue;
            };
            let piece = Piece {
                owner: Owner::extra(self.owner).0,
                material: &Material::new(None, Variant::default(), state),
                bounds: area,
                first: QuadRef::rect(held.cover_record.start()),
                quads: 1,
            };
            match *cover {
                Some(old) => flattener.order.update(old, &piece, parts.list.order_mut()),
                None => *cover = Some(flattener.order.insert(after, &piece)),
            }
        }
        *cursor = held.covers[1];
    }

    /// Removes the covers and the shape's pieces, when the content has no piece. The shape is
    /// visited with nothing in view and is not withdrawn, so it keeps its mesh and its faults.
    #[inline(never)]
    fn remove_passes(&self, walk: &mut Walk, context: &Context) {
        let held = &mut walk.parts.tree[self.owner].body.effects_mut().holdings;
        for cover in std::mem::take(&mut held.covers) {
            walk.remove_piece(cover);
        }
        walk.cursor = self.before;
        if walk.parts.tree[self.shape].summary.last_piece().is_some() {
            let mut context = context.for_shape(&self.passes);
            context.seen = Rect::NOTHING;
            context.invalidation = Invalidation::Any;
            walk.visit(self.shape, &context);
        }
    }
}
