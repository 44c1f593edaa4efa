//! A masked node: the stencil passes around its content.

use quadrille_batch::Item;
use quadrille_draw::{Attributes, Color, Material, QuadRef, Record, Rect, RenderState, Variant};

use super::{
    context::Context,
    pool::Block,
    sequence::{Key, Piece},
    walk::Walk,
};
use crate::{Fault, MaskMode};

/// More than the rounding error between bounds here and vertices on a GPU.
const COVER_MARGIN: f32 = 1.0 / 64.0;

impl Walk<'_> {
    /// Like [`Walk::content`], between the passes of the node's mask.
    #[inline(never)]
    pub(super) fn masked(
        &mut self,
        owner: u32,
        (shape, mode): (u32, MaskMode),
        context: &Context,
    ) -> Result<Rect, Fault> {
        let inverted = mode == MaskMode::Outside;
        let (mut inner, mut outer) = (*context, *context);
        let passes = match &mut inner.shape {
            None => context.level.enter(inverted).map_err(|_| Fault::MasksTooDeep)?,
            Some(part) => {
                let passes = context.level.enter_in_shape(inverted, part);
                let passes = passes.map_err(|_| Fault::MasksInShapeTooDeep)?;
                outer.level = passes.content;
                passes
            }
        };
        let (start, span) = (self.builder.sequence.cursor(), self.tree[owner].built.span);
        let (drawn_before, leaves_before) =
            (std::mem::replace(&mut self.drawn, Rect::NOTHING), self.leaves);

        // The first cover's size is known only after the content, so it is filled in last.
        let mut claim = |key| self.builder.sequence.claim(key, span, self.list.order_mut());
        let open = passes.open.map(|state| (claim(Key::open(owner)), state));
        self.visit(shape, &outer.for_shape(passes.shape));
        let shape_area = std::mem::replace(&mut self.drawn, Rect::NOTHING);

        inner.level = passes.content;
        if !inverted {
            inner.narrow(shape_area);
        }
        let bounds = self.content(owner, &inner);
        let content_area = std::mem::replace(&mut self.drawn, drawn_before);
        if self.leaves == leaves_before {
            self.builder.sequence.retract(start, self.list.order_mut());
            return bounds;
        }

        let close = (
            self.builder.sequence.claim(Key::close(owner), span, self.list.order_mut()),
            passes.close,
        );
        let area = match (inverted, context.shape) {
            (false, _) => shape_area,
            (true, None) => content_area,
            (true, Some(_)) => content_area.union(shape_area),
        };
        let area = if content_area.is_empty() {
            Rect::NOTHING
        } else {
            area.intersection(context.limit).inflated(COVER_MARGIN)
        };
        let first = self.write_cover(owner, area);
        for (claimed, state) in open.into_iter().chain([close]) {
            self.builder.sequence.fill(claimed, &cover(first, area, state), self.list.order_mut());
        }
        if content_area.is_empty() {
            self.builder.sequence.clear_from(start, self.list.order_mut());
        }
        self.drawn = self.drawn.union(area);
        bounds
    }

    fn write_cover(&mut self, owner: u32, area: Rect) -> QuadRef {
        let slot = &mut self.tree[owner].body.effects_mut().cover_record;
        let mut block = Block::single(*slot);
        self.builder.pools.records.fit(&mut block, 1);
        *slot = block.start;
        if !area.is_empty() {
            self.list
                .records_mut()
                .set(*slot, Record::rect(area, [0; 4], Color::WHITE, Attributes::SOLID));
        }
        QuadRef::rect(*slot)
    }
}

fn cover(first: QuadRef, area: Rect, state: RenderState) -> Piece {
    Piece {
        item: Item::new(Material::new(None, Variant::default(), state), area),
        first,
        quads: 1,
        room: 1,
    }
}
