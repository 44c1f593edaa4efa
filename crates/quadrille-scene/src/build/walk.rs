//! The walk down the tree.
//!
//! It recurses, so steps with many locals are kept out of line: the deepest tree fits 1 MiB of stack.

use quadrille_draw::{Attributes, DrawList, Rect, State};
use quadrille_mesh::Placement;

use super::{
    Builder,
    context::{Context, WORLD},
};
use crate::{
    Fault, Scene, SceneError, Tiling,
    content::Content,
    tree::{Change, Hot, Tree},
    typeset::Fonts,
};

/// A label up to this long is meshed again when it moves, which saves it a state.
const BAKED_LABEL_BYTES: usize = 32;

#[inline]
pub(super) fn has_own_state(label: &str) -> bool {
    label.len() > BAKED_LABEL_BYTES
}

/// Which nodes under another are walked.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// Those on the trail of changes.
    Changes,
    /// Those, and all that are near view.
    All,
}

pub(super) struct Walk<'a> {
    pub(super) builder: &'a mut Builder,
    pub(super) tree: &'a mut Tree,
    pub(super) fonts: &'a mut Fonts,
    pub(super) list: &'a mut DrawList,
    /// Counts the leaves found near view.
    pub(super) leaves: u32,
    /// Encloses the pieces drawn since a mask last emptied it.
    pub(super) drawn: Rect,
    /// Counts the shapes that had too many quads.
    pub(super) overflowed_shapes: u32,
    error: Option<SceneError>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        builder: &'a mut Builder,
        tree: &'a mut Tree,
        fonts: &'a mut Fonts,
        list: &'a mut DrawList,
    ) -> Self {
        fonts.forget_overflow();
        let drawn = Rect::NOTHING;
        Self { builder, tree, fonts, list, leaves: 0, drawn, overflowed_shapes: 0, error: None }
    }

    /// The first fault that the walk met.
    pub(super) fn finish(self) -> Result<(), SceneError> {
        self.error.map_or(Ok(()), Err)
    }

    /// Follows the changes under a node, and visits the topmost nodes that have changed.
    pub(super) fn patch(&mut self, index: u32, outer: &Context) {
        let slot = &self.tree[index];
        // A mask's covers depend on all that is under it.
        if self.tree.change(index) == Change::Below
            && slot.body.visible
            && slot.body.mask().is_none()
        {
            let bounds = self.in_own_space(index, outer, Reach::Changes);
            self.settle(index, bounds);
        } else {
            let span = slot.built.span;
            self.builder.sequence.seek(span);
            // Nothing above it has changed.
            let mut outer = *outer;
            outer.is_rigid = true;
            self.rebuild(index, &outer);
            self.builder.sequence.skip_past(span, self.list.order_mut());
        }
    }

    /// Puts a subtree's pieces in the sequence.
    #[inline]
    pub(super) fn visit(&mut self, index: u32, outer: &Context) {
        if !(outer.is_rigid && self.slide(index, outer)) {
            self.rebuild(index, outer);
        }
    }

    /// Deals with an unchanged leaf that is drawn and still seen, as in a list that scrolls: its
    /// records hold, and only its bounds are new. Returns false for any other node.
    #[inline]
    fn slide(&mut self, index: u32, outer: &Context) -> bool {
        let (hot, slot) = (&self.tree.hot[index as usize], &self.tree[index]);
        let fills_its_bounds = match &slot.body.content {
            Content::Image(image) => image.is_whole(),
            content => matches!(content, Content::Rect(_) | Content::Text(_)),
        };
        let is_baked = slot.built.state == 0 && hot.tether.is_none();
        if hot.change != Change::None || !is_baked || !fills_its_bounds {
            return false;
        }
        let (Some(entry), Some(transform)) =
            (self.builder.sequence.sole_entry(slot.built.span), outer.transform.as_affine())
        else {
            return false;
        };
        let placed = slot.bounds.transformed(transform);
        let is_seen = placed.overlaps(outer.seen) && !outer.seen.is_empty();
        if is_seen {
            let shown = placed.intersection(outer.limit);
            self.builder.sequence.slide(entry, shown, self.list.order_mut());
            (self.leaves, self.drawn) = (self.leaves + 1, self.drawn.union(shown));
        }
        is_seen
    }

    fn rebuild(&mut self, index: u32, outer: &Context) {
        let start = self.builder.sequence.cursor();
        self.tree.hot[index as usize].tether = None;
        let bounds = if !self.tree[index].body.visible {
            Ok(Rect::NOTHING)
        } else if self.needs_state(index) {
            self.in_own_space(index, outer, Reach::All)
        } else {
            self.baked(index, outer)
        };
        self.builder.sequence.note_span(start, &mut self.tree[index].built.span);
        self.settle(index, bounds);
    }

    /// Visits a leaf without a state.
    #[inline(never)]
    fn baked(&mut self, index: u32, outer: &Context) -> Result<Rect, Fault> {
        let (position, body) = (self.tree.hot[index as usize].position, &self.tree[index].body);
        let (placement, grid) = outer.bake(body, position);
        self.builder.pools.states.free(std::mem::take(&mut self.tree[index].built.state));
        self.leaf(index, outer, placement, grid).map(|bounds| self.tether(index, outer, bounds))
    }

    /// Visits what a node with a state shows, and returns its bounds in its own space.
    pub(super) fn content(&mut self, index: u32, inner: &Context) -> Result<Rect, Fault> {
        if self.tree[index].children().is_none() {
            return self.leaf(
                index,
                inner,
                Placement { state: inner.state, ..Placement::default() },
                inner.grid,
            );
        }
        Ok(self.children(index, inner, Reach::All))
    }

    /// Other nodes are baked into their parent's space.
    #[inline]
    fn needs_state(&self, index: u32) -> bool {
        let slot = &self.tree[index];
        let body = &slot.body;
        let has_effects = body.effects.as_ref().is_some_and(|effects| {
            effects.clip.is_some()
                || effects.filter.is_some()
                || effects.mask.is_some()
                || effects.custom_material.is_some()
        });
        has_effects
            || !body.is_upright()
            || body.pixel_snap
            || body.grayed
            || slot.is_mask()
            || match &body.content {
                Content::Group(_) | Content::Geometry(_) => true,
                Content::Image(image) => image.tiling() != Tiling::NONE,
                Content::Text(text) => {
                    has_own_state(text.label.text().as_str())
                        || self.fonts.follows_scale(&text.label)
                }
                _ => false,
            }
    }

    /// Walks a node in its own context, and returns its bounds in the parent's space.
    fn in_own_space(&mut self, index: u32, outer: &Context, reach: Reach) -> Result<Rect, Fault> {
        if outer.depth > Scene::MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        let Hot { position, change, .. } = self.tree.hot[index as usize];
        let (slot, pools) = (&mut self.tree[index], &mut self.builder.pools);
        let local = slot.body.transform(position);
        let is_hinted = matches!(&slot.body.content, Content::Text(text) if self.fonts.follows_scale(&text.label));
        let mut inner = *outer;
        inner.enter(&mut slot.body, local, is_hinted, pools, self.list)?;
        // Where a clip or a pixel grid lies decides keywords and records.
        inner.is_rigid &= change != Change::Any && slot.body.effects.is_none() && !inner.snaps;
        let (is_new, leaves_before) = (slot.built.state == 0, self.leaves);
        inner.state = pools.states.ensure(&mut slot.built.state);

        let bounds = match (reach, slot.body.mask()) {
            _ if inner.state >= Attributes::MAX_STATES => Err(Fault::TooManyStates),
            (Reach::Changes, _) => Ok(self.children(index, &inner, reach)),
            (Reach::All, Some(mask)) => self.masked(index, mask, &inner),
            (Reach::All, None) => self.content(index, &inner),
        };

        let slot = &mut self.tree[index];
        if is_new && self.leaves == leaves_before {
            // Nothing reads it, so a long list holds states only for the rows that have been near.
            self.builder.pools.states.free(std::mem::take(&mut slot.built.state));
        } else {
            let state =
                State::in_perspective(&inner.transform, inner.alpha, inner.clip, inner.filter);
            self.list.states_mut().set(inner.state, state);
        }
        let clip = slot.body.clip().map_or(WORLD, |clip| clip.rect());
        Ok(local.bounds(bounds?.intersection(clip)))
    }

    /// Walks the children that are within reach, and returns the bounds of all.
    fn children(&mut self, group: u32, inner: &Context, reach: Reach) -> Rect {
        let wanted = |bounds| reach == Reach::All && inner.is_near(bounds);
        let mut children = self.tree.take_children(group);
        let bounds = children.refresh(wanted, |child| {
            if self.tree.change(child) != Change::None || wanted(self.tree[child].bounds) {
                match reach {
                    Reach::Changes => self.patch(child, inner),
                    Reach::All => self.visit(child, inner),
                }
            }
            self.tree[child].bounds
        });
        self.tree.return_children(group, children);
        bounds
    }

    #[inline]
    fn settle(&mut self, index: u32, bounds: Result<Rect, Fault>) {
        // A faulty node is near everything, so that the next build meets it again.
        let bounds = bounds.unwrap_or_else(|fault| {
            self.error.get_or_insert_with(|| SceneError::new(self.tree.id(index), fault));
            WORLD
        });
        self.tree[index].bounds = bounds.intersection(WORLD);
        self.tree.hot[index as usize].change = Change::None;
    }
}
