//! Layers: subtrees that are drawn to a picture, and then shown as one quad.
//!
//! Each layer has a draw order of its own (`layer_order`), which the walk swaps in while it is
//! inside, so the rest of the walk need not know of layers. `flattened` decides when a picture has
//! to be drawn again, `effects` blurs it, and `drop_shadow` puts it over its shadow. `backdrop`
//! draws again what lies behind frosted glass. `pictures` allocates all their pictures in render
//! targets, and `picture_piece` shows one.

mod backdrop;
mod box_shadow;
mod drop_shadow;
mod effects;
mod flattened;
mod glass;
mod layer_order;
mod outlined;
mod picture_piece;
mod pictures;

use quadrille_batch::internal::PieceId;
use quadrille_draw::{
    ColorMask, DrawList, Rect, TextureId, Textures, glam::Vec2, internal::Tables,
};
use rustc_hash::FxHashMap;

use super::{
    Flattener, Owner, Parts, Summary,
    context::{Context, Mode},
    storage::Storage,
    walk::Walk,
};
use crate::{
    Background, Fault, Scene,
    layer::usable,
    node::Body,
    tree::{Change, Tree},
};
use backdrop::Backdrops;
use box_shadow::BoxShadows;
use flattened::Flattened;
pub(super) use outlined::shows_through;
use pictures::Pages;

#[derive(Debug, Default)]
pub(crate) struct Layers {
    /// By node. One that is being visited is taken out.
    flattened: FxHashMap<u32, Box<Flattened>>,
    backdrops: Backdrops,
    box_shadows: BoxShadows,
    pages: Pages,
    /// The node and the window of each layer that the walk is inside.
    open: Vec<(u32, Rect)>,
    /// The layers that were last shown between pixels, and have to be drawn again once they rest.
    unsettled: Vec<u32>,
    builds: u64,
    walks: u64,
}

impl Layers {
    #[inline]
    pub(super) fn begin_walk(&mut self) {
        self.walks += 1;
    }

    /// Marks the layers that may have come to rest.
    #[inline]
    pub(super) fn begin_build(&mut self, tree: &mut Tree) {
        self.builds += 1;
        while let Some(index) = self.unsettled.pop() {
            if self.flattened.contains_key(&index) {
                tree.mark(index, Change::Below);
            }
        }
    }

    pub(crate) fn set_background(&mut self, background: Background) {
        self.backdrops.set_background(background);
    }

    /// Notes that a texture has other texels. `None` means that any custom material may have
    /// changed.
    pub(crate) fn note_change(&mut self, texture: Option<TextureId>, tree: &mut Tree) {
        for (&index, layer) in &mut self.flattened {
            if layer.note_change(texture) {
                tree.mark(index, Change::Below);
            }
        }
        self.backdrops.note_change(texture);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.pages.bytes()
    }

    pub(super) fn set_budget(&mut self, bytes: usize) {
        self.pages.budget = bytes;
    }

    /// Frees the render targets that hold nothing.
    pub(crate) fn trim(&mut self, textures: &mut Textures) {
        self.pages.drop_empty(textures);
    }

    /// The layer whose order has the pieces of a node, if any has.
    pub(super) fn around(&self, index: u32, tree: &Tree) -> Option<u32> {
        if self.flattened.is_empty() {
            return None;
        }
        // The shape of a layer's own mask is drawn outside it.
        let parents = tree.ancestry(index).filter(|&child| !tree.is_mask(child));
        parents
            .filter_map(|child| tree.parent(child))
            .find(|parent| self.flattened.contains_key(parent))
    }

    #[inline]
    pub(super) fn has_picture(&self, index: u32) -> bool {
        self.flattened.contains_key(&index)
    }

    /// Whether a node has a layer, a backdrop or a shadow.
    #[inline]
    pub(super) fn holds(&self, index: u32) -> bool {
        self.has_picture(index) || self.backdrops.holds(index) || self.box_shadows.holds(index)
    }

    pub(super) fn backdrop_count(&self) -> usize {
        self.backdrops.len()
    }

    /// Makes the next build draw every backdrop again.
    pub(crate) fn forget_backdrops(&mut self) {
        self.backdrops.forget();
    }

    /// Frees what a node has under its content, and returns those pieces, which are still in the order.
    pub(super) fn take_underlays(
        &mut self,
        index: u32,
        storage: &mut Storage,
        list: &mut DrawList,
    ) -> [Option<PieceId>; 2] {
        let backdrop = self.backdrops.take(index, &mut self.pages, storage, list);
        [backdrop, self.box_shadows.take(index, storage, list.textures_mut())]
    }

    /// Frees a node's layer, and returns the piece that shows it, which is still in the order.
    pub(super) fn take_picture(
        &mut self,
        index: u32,
        storage: &mut Storage,
        list: &mut DrawList,
    ) -> Option<PieceId> {
        self.flattened.remove(&index)?.free(&mut self.pages, storage, list)
    }

    /// Whether a label may have a picture of this many pixels. Text must never make a build fail,
    /// so this asks for much more room than the picture needs.
    fn has_room_for_label(&self, index: u32, pixels: Vec2) -> bool {
        let has_room = self.has_picture(index) || self.bytes() <= self.pages.budget / 2;
        // The bytes of four such pictures, or of four shared targets if that is more.
        let bytes_to_spare = 16.0 * pixels.element_product().max(1e6);
        self.open.len() < Scene::MAX_LAYER_DEPTH
            && has_room
            && pixels.max_element() <= pictures::MAX_SIDE as f32 / 2.0
            && bytes_to_spare < self.pages.budget as f32
    }
}

impl Flattener {
    /// Runs `job` with a layer's order in place of the scene's.
    pub(super) fn within_layer(
        &mut self,
        index: u32,
        parts: &mut Parts,
        job: impl FnOnce(&mut Self, &mut Parts),
    ) {
        let Some(mut layer) = self.layers.flattened.remove(&index) else { return };
        layer.own_order.swap(&mut self.order, parts.list);
        job(self, parts);
        layer.own_order.swap(&mut self.order, parts.list);
        self.layers.flattened.insert(index, layer);
    }

    /// Updates the backdrops and frees unused render targets, once the scene's own order is
    /// committed.
    #[inline]
    pub(super) fn finish_layers(&mut self, is_reordered: bool, list: &mut DrawList) {
        if !self.layers.backdrops.is_empty() {
            backdrop::refresh(self, None, is_reordered, list);
        }
        self.layers.pages.end_build(list.textures_mut());
    }
}

impl Mode {
    /// `context` is the node's own.
    #[inline]
    pub(super) fn of(walk: &Walk, index: u32, context: &mut Context) -> Self {
        let body = &walk.parts.tree[index].body;
        let effects = body.effects.as_deref();
        if effects.is_some_and(|effects| effects.layer || usable(effects.blur) > 0.0) {
            Self::Flattened
        } else if effects.is_some_and(|effects| effects.drop_shadow.is_some()) {
            if box_shadow::suits(body, context) { Self::OverBoxShadow } else { Self::Flattened }
        } else if shows_through(body, context.alpha, context, walk.parts)
            && outlined::find_room(walk, index, context)
        {
            Self::OutlinedLabel
        } else {
            Self::Direct
        }
    }
}

/// Whether only its blend mode decides how a leaf changes what is under it. Only then can it be
/// drawn through a picture, or in several parts, with the same result.
fn is_ordinary(body: &Body, context: &Context) -> bool {
    let state = body.render_state();
    state.color_mask == ColorMask::ALL
        && !(state.stencil.is_enabled() || body.alpha_clip || context.filter_adds_alpha)
        && context.shape.is_none()
        && context.custom.is_none()
}

/// [`Walk::plain_content`] for a node that has, or had, a backdrop, a shadow or a layer.
#[inline(never)]
pub(super) fn visit(walk: &mut Walk, index: u32, context: &Context) -> Result<Summary, Fault> {
    let mode = context.mode;
    let slot = &mut walk.parts.tree[index];
    // A leaf finds its old pieces by its summary. If that names the piece of its backdrop or
    // shadow, the leaf has none of its own, and that piece may be removed below.
    let is_underlay = |piece| Owner(walk.flattener.order.owner(piece)) == Owner::extra(index);
    if slot.children().is_none()
        && slot.body.mask().is_none()
        && slot.summary.last_piece().is_some_and(is_underlay)
    {
        slot.summary = Summary::blank(slot.summary.bounds).with_fault(slot.summary.has_fault());
    }
    let under = backdrop::visit(walk, index, context)?;
    let under = under.then(box_shadow::visit(walk, index, mode == Mode::OverBoxShadow, context)?);
    let own = if mode.is_flattened() {
        flattened::visit(walk, index, context)
    } else {
        walk.plain_content(index, context)
    };
    Ok(under.then(own?))
}
