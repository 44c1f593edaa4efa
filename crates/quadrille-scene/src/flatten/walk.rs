//! The walk down the tree.
//!
//! It recurses, so steps with many locals are kept out of line, which lets the deepest tree fit in
//! 1 MiB of stack. `mask`, `layers` and `crowd` have the steps for their kinds of node, and call
//! back here.

use quadrille_batch::internal::{PieceId, Refresh};
use quadrille_draw::internal::{Attributes, Homography, State, Tables};
use quadrille_mesh::internal::Placement;

use super::{
    Flattener, Parts, Summary,
    context::{Context, Invalidation, Mode, WORLD},
    crowd, label, layers,
    leaf::Leaf,
    mask,
    storage::Form,
    withdraw::withdraw,
};
use crate::{
    Fault, Scene, Tiling,
    children::{ChildVisitor, Children},
    content::Content,
    space::rounding_error,
    tree::{Change, Slot},
};

pub(super) struct Walk<'a, 'scene> {
    pub(super) flattener: &'a mut Flattener,
    pub(super) parts: &'a mut Parts<'scene>,
    /// The last piece of all that the walk has visited or passed. A new piece goes after it.
    pub(super) cursor: Option<PieceId>,
}

impl<'a, 'scene> Walk<'a, 'scene> {
    pub(super) fn new(flattener: &'a mut Flattener, parts: &'a mut Parts<'scene>) -> Self {
        flattener.mesher.begin_walk();
        flattener.layers.begin_walk();
        Self { flattener, parts, cursor: None }
    }

    /// Brings a subtree's pieces and its summary up to date.
    #[inline]
    pub(super) fn visit(&mut self, index: u32, outer: &Context) {
        self.flattener.statistics.nodes_visited += 1;
        if !self.try_move_bounds(index, outer) {
            self.rebuild(index, outer);
        }
    }

    /// The fast path for an unchanged leaf under an ancestor that has moved. If it has neither
    /// entered nor left the view, only its piece's bounds need updating. Returns false for any
    /// other node.
    #[inline]
    fn try_move_bounds(&mut self, index: u32, outer: &Context) -> bool {
        let tree = &self.parts.tree;
        let Slot { holdings, summary, .. } = &tree[index];
        let is_unchanged = holdings.form != Form::Unknown
            && tree.change(index) == Change::None
            && outer.invalidation != Invalidation::Any;
        if !is_unchanged {
            return false;
        }
        match (summary.last_piece(), outer.shown(summary.bounds)) {
            (Some(piece), Some(shown)) => {
                self.flattener.order.set_bounds(piece, shown);
                self.cursor = Some(piece);
                true
            }
            (None, None) => !summary.has_fault(),
            _ => false,
        }
    }

    #[inline]
    fn rebuild(&mut self, index: u32, outer: &Context) {
        if !self.parts.tree[index].body.visible {
            self.hide(index);
        } else if self.needs_state(index, outer) {
            self.in_own_space(index, outer);
        } else {
            self.baked(index, outer);
        }
    }

    #[inline(never)]
    fn hide(&mut self, index: u32) {
        if self.parts.tree[index].summary.is_active() {
            withdraw(index, self.flattener, self.parts);
        }
        self.finish_visit(index, self.cursor, Ok(Summary::default()));
    }

    /// Stores what a visit found. `before` is where the cursor was.
    #[inline(always)]
    fn finish_visit(
        &mut self,
        index: u32,
        before: Option<PieceId>,
        outcome: Result<Summary, Fault>,
    ) {
        let summary = match outcome {
            Ok(summary) => {
                if self.parts.tree[index].summary.has_fault() {
                    self.flattener.faults.remove(index);
                }
                summary
            }
            Err(fault) => self.fail(index, before, fault),
        };
        debug_assert!(summary.last_piece().or(before) == self.cursor);
        let Parts { tree, fonts, .. } = self.parts;
        let hot = &mut tree.hot[index as usize];
        hot.change = Change::None;
        hot.crowd = None;
        let slot = &mut tree[index];
        slot.summary = summary.with_bounds(summary.bounds.intersection(WORLD));
        if summary.last_piece().is_none() {
            self.flattener.storage.release_or_idle(index, slot, fonts);
        }
    }

    #[cold]
    fn fail(&mut self, index: u32, before: Option<PieceId>, fault: Fault) -> Summary {
        // Its own fault stays on record, so that the same one again is not taken for a new one.
        let summary = &mut self.parts.tree[index].summary;
        *summary = summary.with_fault(false);
        withdraw(index, self.flattener, self.parts);
        self.flattener.faults.insert(index, fault, self.parts.tree);
        self.cursor = before;
        // Its true bounds are not known.
        Summary::blank(WORLD).with_fault(true)
    }

    /// Whether a node needs a state of its own. If not, it is baked into its parent's space.
    #[inline]
    fn needs_state(&self, index: u32, outer: &Context) -> bool {
        let Parts { tree, fonts, .. } = &self.parts;
        let body = &tree[index].body;
        let is_costly = match &body.content {
            Content::Group(_) | Content::Geometry(_) => return true,
            Content::Image(image) => image.tiling() != Tiling::NONE,
            Content::Text(text) => {
                text.label.text().as_str().len() > label::BAKED_BYTES
                    || label::raster_scale_within(&text.label, outer, body.pose().scale, fonts)
                        .is_some()
                    || layers::shows_through(body, outer.alpha * body.opacity(), outer, self.parts)
            }
            Content::Rect(_) | Content::Quad(..) => false,
        };
        let has_effects = body.effects.as_ref().is_some_and(|effects| {
            effects.clip.is_some()
                || effects.filter.is_some()
                || effects.mask.is_some()
                || effects.custom_material.is_some()
                || effects.hit_area.is_some()
                || effects.layer
                || effects.blur > 0.0
                || effects.drop_shadow.is_some()
                || effects.backdrop_blur.is_some()
        });
        is_costly
            || outer.depth > Scene::MAX_DEPTH
            || has_effects
            || !body.is_upright()
            || body.pixel_snap
            || body.grayed
            || tree.is_mask(index)
            || outer.is_far(tree.hot[index as usize].position)
    }

    /// Visits a leaf without a state.
    #[inline(never)]
    fn baked(&mut self, index: u32, outer: &Context) {
        let before = self.cursor;
        if self.parts.tree[index].holdings.state != 0 {
            self.give_up_state(index);
        }
        let tree = &self.parts.tree;
        let position = tree.hot[index as usize].position;
        let (placement, grid) = outer.bake(&tree[index].body, position);
        let leaf = Leaf { index, context: outer, placement, grid, is_baked: true };
        match leaf.visit_sprite(self) {
            Some(summary) => self.finish_visit(index, before, Ok(summary)),
            None => {
                let outcome = leaf.visit(self);
                self.finish_visit(index, before, outcome);
            }
        }
    }

    #[cold]
    fn give_up_state(&mut self, index: u32) {
        if self.flattener.layers.holds(index) {
            withdraw(index, self.flattener, self.parts);
        }
        self.flattener.storage.release(index, &mut self.parts.tree[index], self.parts.fonts);
    }

    /// Visits a node in its own context.
    #[inline(never)]
    fn in_own_space(&mut self, index: u32, outer: &Context) {
        let before = self.cursor;
        let mut inner = *outer;
        let pose = self.parts.tree[index].body.transform();
        let outcome = self.enter(index, pose.as_ref(), &mut inner).and_then(|()| {
            if self.parts.tree[index].body.may_have_pictures() {
                self.choose_mode(index, pose.as_ref(), outer, &mut inner)?;
            }
            match self.parts.tree[index].body.mask() {
                Some(mask) => mask::visit(self, index, mask, &inner),
                None => self.content(index, &inner),
            }
        });
        let outcome = outcome.map(|summary| self.leave(index, &inner, pose.as_ref(), summary));
        self.finish_visit(index, before, outcome);
    }

    /// Sets the mode of a context from [`Walk::enter`]. A node that has become a layer, or has
    /// ceased to be one, is withdrawn and entered again, because its pieces belong in another order
    /// now.
    #[inline(never)]
    fn choose_mode(
        &mut self,
        index: u32,
        pose: Option<&Homography>,
        outer: &Context,
        inner: &mut Context,
    ) -> Result<(), Fault> {
        let mode = Mode::of(self, index, inner);
        if mode.is_flattened() != self.flattener.layers.has_picture(index)
            && self.parts.tree[index].summary.last_piece().is_some()
        {
            withdraw(index, self.flattener, self.parts);
            *inner = *outer;
            inner.invalidation = Invalidation::Any;
            self.enter(index, pose, inner)?;
        }
        inner.mode = mode;
        Ok(())
    }

    /// Turns a parent's context into a node's own.
    #[inline(never)]
    fn enter(
        &mut self,
        index: u32,
        pose: Option<&Homography>,
        context: &mut Context,
    ) -> Result<(), Fault> {
        if context.depth > Scene::MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let Parts { tree, fonts, list } = &mut *self.parts;
        let storage = &mut self.flattener.storage;
        let position = tree.precise_position(index);
        let change = tree.change(index);
        let slot = &mut tree[index];
        if slot.holdings.state == 0 && slot.holdings.records.capacity() != 0 {
            // It was baked, so its records are in another space.
            storage.release(index, slot, fonts);
        }
        // A node that failed was withdrawn, so nothing under it is as the last build left it.
        let has_failed = slot.summary.has_fault() && self.flattener.faults.of(index).is_some();
        context.invalidation =
            context.invalidation.after(if has_failed { Change::Any } else { change });
        context.enter(&slot.body, position, pose);
        let is_rasterised = match &slot.body.content {
            Content::Text(text) => label::raster_scale(&text.label, context, fonts).is_some(),
            _ => false,
        };
        context.align(is_rasterised);
        context.add_effects(&mut slot.body, storage, list)?;
        context.state = storage.states.ensure(&mut slot.holdings.state);
        if context.state >= Attributes::MAX_STATES { Err(Fault::TooManyStates) } else { Ok(()) }
    }

    /// Writes a node's state if anything reads it, and takes its summary to the parent's space.
    #[inline]
    fn leave(
        &mut self,
        index: u32,
        inner: &Context,
        pose: Option<&Homography>,
        summary: Summary,
    ) -> Summary {
        let Parts { tree, list, .. } = self.parts;
        let is_as_written =
            inner.invalidation == Invalidation::None && tree[index].summary.last_piece().is_some();
        // A layer writes the state of its content itself.
        if summary.last_piece().is_some() && !is_as_written && !inner.mode.is_flattened() {
            let state =
                State::in_perspective(inner.transform(), inner.alpha, inner.clip, inner.filter);
            let has_scrolled =
                tree.change(index) == Change::Moved && tree[index].summary.last_piece().is_some();
            if has_scrolled && self.flattener.lookahead.is_looking() {
                let [now, before] = [state, list.states()[inner.state as usize]]
                    .map(|state| state.transform().to_mat3().z_axis);
                self.flattener.lookahead.note(
                    index,
                    inner,
                    summary.bounds,
                    (now - before).truncate(),
                );
            }
            list.states_mut().set(inner.state, state);
        }
        if summary.has_fault() {
            // Bounds that are always in view lead the walk back here, even after the subtree has
            // been withdrawn.
            return summary.with_bounds(WORLD);
        }
        // A clipped node has the bounds of its whole clip. The intersection of clip and content
        // would be too tight: snapping can move content into the clip, and after a turn their
        // bounding boxes can overlap where the rectangles do not.
        let mut bounds = summary.bounds;
        if let Some(effects) = &tree[index].body.effects {
            if let Some(area) = &effects.hit_area {
                bounds = bounds.union(area.rect());
            }
            if let Some(clip) = effects.clip
                && !bounds.is_empty()
            {
                bounds = clip.rect();
            }
        }
        let bounds = bounds.intersection(WORLD);
        let position = tree.hot[index as usize].position;
        let bounds = pose.map_or(bounds, |pose| pose.bounds(bounds));
        summary.with_bounds(bounds.translated(position).inflated(rounding_error(position)))
    }

    /// Visits what a node with a state shows. The summary is in its own space.
    #[inline(always)]
    pub(super) fn content(&mut self, index: u32, inner: &Context) -> Result<Summary, Fault> {
        let has_underlay = self.parts.tree[index]
            .body
            .effect(|own| own.backdrop_blur.is_some() || self.flattener.layers.holds(index));
        if inner.mode != Mode::Direct || has_underlay {
            layers::visit(self, index, inner)
        } else {
            self.plain_content(index, inner)
        }
    }

    pub(super) fn remove_piece(&mut self, piece: Option<PieceId>) {
        if let Some(piece) = piece {
            self.flattener.order.remove(piece, self.parts.list.order_mut());
        }
    }

    /// [`Walk::content`], without any layer, shadow or backdrop.
    #[inline(always)]
    pub(super) fn plain_content(&mut self, index: u32, inner: &Context) -> Result<Summary, Fault> {
        if self.parts.tree[index].children().is_none() {
            let placement = Placement { state: inner.state, ..Placement::default() };
            return Leaf { index, context: inner, placement, grid: inner.grid, is_baked: false }
                .visit(self);
        }
        let mut children = self.parts.tree.take_children(index);
        let mut visitor = Visitor { walk: self, context: inner, moved: 0 };
        let mut summary = children.refresh(&mut visitor);
        if let Children::Many(many) = &mut children
            && many.crowd.is_due(visitor.moved, many.tree.count(), inner)
        {
            summary = crowd::gather(self, &mut many.tree, inner);
        }
        self.parts.tree.return_children(index, children);
        Ok(summary)
    }
}

/// The walk among the children of one group.
struct Visitor<'a, 'walk, 'scene> {
    walk: &'a mut Walk<'walk, 'scene>,
    context: &'a Context,
    /// Counts the sprites that have moved and done nothing else.
    moved: u32,
}

impl Refresh<Summary> for Visitor<'_, '_, '_> {
    #[inline]
    fn join(&self, earlier: Summary, later: Summary) -> Summary {
        earlier.then(later)
    }

    #[inline]
    fn wants(&mut self, summary: &Summary) -> bool {
        let is_wanted = self.context.affects(summary);
        if !is_wanted {
            self.walk.cursor = summary.last_piece().or(self.walk.cursor);
        }
        is_wanted
    }

    #[inline]
    fn visit(&mut self, child: u32, summary: &mut Summary) -> bool {
        let tree = &self.walk.parts.tree;
        let has_moved = tree.change(child) == Change::Moved;
        self.moved += u32::from(has_moved && tree[child].holdings.form == Form::OneRecord);
        self.walk.visit(child, self.context);
        *summary = self.walk.parts.tree[child].summary;
        true
    }
}

impl ChildVisitor for Visitor<'_, '_, '_> {
    #[inline]
    fn stored(&self, child: u32) -> (Summary, bool) {
        let tree = &self.walk.parts.tree;
        (tree[child].summary, tree.change(child) != Change::None)
    }
}
