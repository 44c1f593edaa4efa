//! A node whose content is drawn to a picture.
//!
//! The content lives in the *anchor*: the node's space as it was when the picture was last placed. While
//! the node only moves, the anchor stays, so nothing inside changes and one state shifts the picture.

use quadrille_batch::internal::PieceId;
use quadrille_draw::{
    ClipMode, Color, ColorSpace, DrawList, LayerContent, Rect, TextureId,
    glam::{Affine2, Vec2},
    internal::{BlendInternals, State, Tables},
};

use super::{
    Layers, backdrop,
    drop_shadow::ShadowQuads,
    effects::{Gaussian, PictureWriter, scaled, whole_pixels, widened},
    layer_order::LayerOrder,
    picture_piece::{Look, PicturePiece},
    pictures::{Chain, Kind, Pages, Picture, Step},
};
use crate::{
    Fault, Scene,
    flatten::{
        Flattener, Summary,
        context::{Context, Invalidation, Mode, WORLD},
        storage::Storage,
        walk::Walk,
    },
    layer::usable,
    node::Body,
    space::Space,
};

/// A shift that is this near to whole pixels is whole.
const PIXEL_TOLERANCE: f32 = 1.0 / 256.0;
/// How far ink may lie outside the bounds of a summary, in pixels.
const INK_MARGIN: f32 = 4.0;
/// A layer that has moved out of its picture gets one that is larger by this share of what is seen.
const SLACK: f32 = 0.25;

#[derive(Debug)]
pub(super) struct Flattened {
    pub(super) own_order: LayerOrder,
    /// The summary of its content, whose pieces are in that order.
    summary: Summary,
    anchor: Space,
    setting: Setting,
    /// The part of the anchor that the last picture is right for.
    visible: Rect,
    /// From the anchor to where the picture is shown.
    shift: Vec2,
    /// The build in which the shift last changed.
    moved_in: u64,
    is_stale: bool,
    /// The list's revision of layers once it was last drawn.
    pub(super) revision: u64,
    chain: Chain,
    picture: Option<Picture>,
    quads: PicturePiece,
    shadow: ShadowQuads,
}

/// All that a picture depends on, but for its content and its anchor. Lengths are pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Setting {
    pixels_per_unit: f32,
    color_space: ColorSpace,
    snaps: bool,
    blur: Gaussian,
    /// The shadow's blur, offset and colour. The blur includes the layer's own.
    shadow: Option<(Gaussian, Vec2, Color)>,
}

impl Setting {
    fn of(body: &Body, context: &Context, color_space: ColorSpace) -> Self {
        let axes = context.transform().derivative(Vec2::ZERO) * context.pixels_per_unit;
        let (sigma, shadow) =
            body.effects.as_ref().map_or((0.0, None), |own| (usable(own.blur), own.drop_shadow));
        let shadow = shadow.filter(|shadow| (axes * shadow.offset).is_finite()).map(|shadow| {
            let most = Vec2::splat(Scene::MAX_SHADOW_OFFSET);
            (
                Gaussian::new(axes, sigma.hypot(usable(shadow.blur))),
                (axes * shadow.offset).clamp(-most, most),
                shadow.color,
            )
        });
        Self {
            pixels_per_unit: context.pixels_per_unit,
            color_space,
            snaps: context.snaps,
            blur: Gaussian::new(axes, sigma),
            shadow,
        }
    }

    /// How far the content's effects reach, in UI units. One pixel is for a shift between pixels.
    fn reach(&self) -> Vec2 {
        let shadow =
            self.shadow.map_or(Vec2::ZERO, |(blur, offset, _)| blur.reach() + offset.abs().ceil());
        (self.blur.reach().max(shadow) + 1.0) / self.pixels_per_unit
    }
}

#[inline(never)]
pub(super) fn visit(walk: &mut Walk, index: u32, context: &Context) -> Result<Summary, Fault> {
    let body = &walk.parts.tree[index].body;
    let layers = &mut walk.flattener.layers;
    if layers.open.len() >= Scene::MAX_LAYER_DEPTH {
        return Err(Fault::LayersTooDeep);
    }
    if context.is_masked() && body.render_state().stencil.is_enabled() {
        return Err(Fault::StencilUnderMask);
    }
    let setting = Setting::of(body, context, walk.parts.list.color_space());
    let (mut layer, invalidation) = match layers.flattened.remove(&index) {
        Some(old) if old.setting == setting => (old, Invalidation::None),
        Some(old) => (old, Invalidation::Any),
        None => (Flattened::new(setting, context.space()), Invalidation::Any),
    };
    layer.setting = setting;
    let outcome = layer.update(walk, index, context, invalidation);
    let is_shown = layer.quads.piece.is_some();
    if is_shown || outcome.is_err() {
        // After a fault, the withdrawal of the node frees it.
        walk.flattener.layers.flattened.insert(index, layer);
    } else {
        let Flattener { layers, storage, .. } = walk.flattener;
        layer.free(&mut layers.pages, storage, walk.parts.list);
    }
    outcome
}

impl Flattened {
    fn new(setting: Setting, anchor: Space) -> Box<Self> {
        Box::new(Self {
            own_order: LayerOrder::default(),
            summary: Summary::default(),
            anchor,
            setting,
            visible: Rect::NOTHING,
            shift: Vec2::ZERO,
            moved_in: 0,
            is_stale: true,
            revision: 0,
            chain: Chain::default(),
            picture: None,
            quads: PicturePiece::default(),
            shadow: ShadowQuads::default(),
        })
    }

    /// See [`Layers::note_change`]. Returns whether the picture has to be drawn again for that.
    pub(super) fn note_change(&mut self, texture: Option<TextureId>) -> bool {
        let is_read = self.own_order.reads(texture);
        self.is_stale |= is_read;
        is_read
    }

    /// Returns the piece that shows it, which is still in the order.
    pub(super) fn free(
        &mut self,
        pages: &mut Pages,
        storage: &mut Storage,
        list: &mut DrawList,
    ) -> Option<PieceId> {
        self.chain.free(pages, list);
        self.shadow.free(storage);
        self.quads.free(storage)
    }

    fn update(
        &mut self,
        walk: &mut Walk,
        index: u32,
        context: &Context,
        mut invalidation: Invalidation,
    ) -> Result<Summary, Fault> {
        let body = &walk.parts.tree[index].body;
        let alpha = context.alpha
            * if context.mode == Mode::OutlinedLabel { body.color.to_vec4().w } else { 1.0 };
        let state = body.render_state();
        // Some filters and blend modes make even the transparent margin of the picture visible.
        let shows_margin = context.filter_adds_alpha || !state.blend.ignores_transparent();
        let has_effect = alpha > 0.0 || shows_margin;
        let wanted = if has_effect { context.seen } else { Rect::NOTHING };

        let shift =
            self.anchor.shift_to(&context.space()).filter(|_| invalidation != Invalidation::Any);
        // A margin that shows must not depend on where the layer has been.
        let may_follow =
            |&shift: &Vec2| !shows_margin || shift == Vec2::ZERO && self.visible == wanted;
        let has_followed = match shift.filter(may_follow) {
            Some(shift) => self.follow(shift, &walk.flattener.layers),
            None => false,
        };
        if !has_followed {
            self.place(context, wanted);
            invalidation = if shift.is_some() { Invalidation::Moved } else { Invalidation::Any };
        }
        self.visit_content(walk, index, context, invalidation)?;
        let needed = wanted.translated(-self.shift).intersection(self.ink());
        if !needed.is_empty() && !self.visible.contains_rect(needed) {
            let slack = if self.shift == Vec2::ZERO { Vec2::ZERO } else { SLACK * wanted.size() };
            self.place(context, widened(wanted, slack));
            self.visit_content(walk, index, context, Invalidation::Moved)?;
        }
        if std::mem::take(&mut self.is_stale) {
            self.picture = if needed.is_empty() { None } else { self.draw(walk)? };
            self.revision = walk.parts.list.layer_revision();
        }

        let rect = self.picture.map_or(Rect::NOTHING, |picture| {
            scaled(picture.area, self.setting.pixels_per_unit.recip())
        });
        match (self.picture, context.shown_in_ui(rect.translated(self.shift))) {
            (Some(picture), Some(bounds)) if has_effect => {
                self.show(walk, index, context, (picture, rect), bounds, alpha)?
            }
            _ => self.hide(walk, index, context)?,
        }
        let bounds = widened(self.summary.bounds, own_reach(body_of(walk, index)));
        Ok(Summary::new(bounds, self.quads.piece).with_fault(self.summary.has_fault()))
    }

    /// Encloses all that it could show, in the anchor.
    fn ink(&self) -> Rect {
        let margin = self.setting.reach() + INK_MARGIN / self.setting.pixels_per_unit;
        widened(self.anchor.bounds(self.summary.bounds.intersection(WORLD)), margin)
    }

    /// Shifts the picture to where the node is now. Returns false if that will not do.
    fn follow(&mut self, mut shift: Vec2, layers: &Layers) -> bool {
        let scale = self.setting.pixels_per_unit;
        let whole = (shift * scale).round();
        let is_whole = (shift * scale).abs_diff_eq(whole, PIXEL_TOLERANCE);
        if is_whole {
            shift = whole / scale;
        }
        if std::mem::replace(&mut self.shift, shift) != shift {
            self.moved_in = layers.builds;
        }
        // A picture between pixels is blurred by filtering, which is acceptable only while it
        // moves. Inside another layer it would be filtered twice, and become sharp a build later.
        is_whole || self.moved_in == layers.builds && layers.open.is_empty()
    }

    /// Moves the anchor to where the node is now, so the picture has to be drawn again.
    fn place(&mut self, context: &Context, visible: Rect) {
        self.anchor = context.space();
        self.shift = Vec2::ZERO;
        self.visible = visible;
        self.is_stale = true;
    }

    /// The part of the anchor whose content can have an effect on what is visible.
    fn window(&self) -> Rect {
        widened(self.visible, self.setting.reach()).intersection(WORLD)
    }

    /// Walks the content in the layer's own order.
    fn visit_content(
        &mut self,
        walk: &mut Walk,
        index: u32,
        context: &Context,
        invalidation: Invalidation,
    ) -> Result<(), Fault> {
        let mut inner = context.for_layer(self.anchor, self.window(), invalidation);
        if walk.parts.tree[index].children().is_some() {
            // Baked children share this context.
            inner.mode = Mode::Direct;
        }
        let edits = walk.parts.list.edit_count();
        let state = State::in_perspective(inner.transform(), 1.0, 0, 0);
        walk.parts.list.states_mut().set(inner.state, state);

        let cursor = walk.cursor.take();
        self.swap(walk, index);
        walk.flattener.layers.open.push((index, inner.seen));
        let outcome = walk.plain_content(index, &inner);
        if let Ok(summary) = outcome {
            walk.parts.tree[index].summary = summary;
            let Walk { flattener, parts, .. } = walk;
            let is_reordered = flattener.order.is_edited();
            flattener.order.set_order(flattener.batching);
            let work = flattener.order.commit(parts.list);
            flattener.statistics.add_within_layer(work);
            if !flattener.layers.backdrops.is_empty() {
                backdrop::refresh(flattener, Some(index), is_reordered, parts.list);
            }
            self.is_stale |= is_reordered || parts.list.edit_count() != edits;
        }
        walk.flattener.layers.open.pop();
        self.swap(walk, index);
        walk.cursor = cursor;
        outcome.map(drop)
    }

    /// Swaps the layer's order with the walk's. A leaf finds its pieces by its summary, so the
    /// node's summary is swapped too.
    fn swap(&mut self, walk: &mut Walk, index: u32) {
        self.own_order.swap(&mut walk.flattener.order, walk.parts.list);
        std::mem::swap(&mut self.summary, &mut walk.parts.tree[index].summary);
    }

    /// Makes the pictures, and returns the last.
    fn draw(&mut self, walk: &mut Walk) -> Result<Option<Picture>, Fault> {
        let Setting { pixels_per_unit: scale, blur, shadow, .. } = self.setting;
        let window = whole_pixels(self.window(), scale);
        // The clear pixel around it lets the picture be shown between pixels.
        let ink = widened(
            whole_pixels(self.own_order.order.bounds(None, self.summary.last_piece()), scale),
            Vec2::ONE,
        );
        let area = ink.intersection(window);
        if area.is_empty() {
            return Ok(None);
        }
        let Flattener { layers, storage, mesher, statistics, .. } = walk.flattener;
        statistics.layers_drawn += 1;
        let kind = Kind { depth: layers.open.len(), is_backdrop: false };
        self.chain.rewind();
        let mut writer = PictureWriter {
            chain: &mut self.chain,
            kind,
            pages: &mut layers.pages,
            list: walk.parts.list,
        };
        let mut drawing = self.own_order.to_drawing();
        drawing.origin = area.min / scale;
        drawing.is_cut = area != ink;
        let sharp = writer.full_size(Step::Content, area, LayerContent::Drawing(drawing))?;

        let origin = self.anchor.transform().point(Vec2::ZERO).filter(|origin| origin.is_finite());
        let grid = (origin.unwrap_or(Vec2::ZERO) * scale + 0.25).floor();
        let mut last = Some(writer.blur_outwards(sharp, blur, window, grid)?);
        if let Some(((blur, offset, color), own)) = shadow.zip(last) {
            let mut under = writer.blur_outwards(sharp, blur, window, grid)?;
            under.area = under.area.translated(offset);
            let both = whole_pixels(own.area.union(under.area), 1.0);
            let area = both.intersection(widened(whole_pixels(self.visible, scale), Vec2::ONE));
            let mut drawing = self.shadow.write(
                [under, own],
                color,
                scale,
                &mut mesher.mesh,
                storage,
                writer.list,
            );
            drawing.origin = area.min / scale;
            drawing.is_cut = area != both;
            let content = LayerContent::Drawing(drawing);
            last = if area.is_empty() {
                None
            } else {
                Some(writer.full_size(Step::Even, area, content)?)
            };
        }
        self.chain.finish(&mut layers.pages, walk.parts.list);
        Ok(last)
    }

    fn show(
        &mut self,
        walk: &mut Walk,
        index: u32,
        context: &Context,
        (picture, rect): (Picture, Rect),
        bounds: Rect,
        alpha: f32,
    ) -> Result<(), Fault> {
        let scale = self.setting.pixels_per_unit;
        if !(self.shift * scale).abs_diff_eq((self.shift * scale).round(), PIXEL_TOLERANCE) {
            walk.flattener.layers.unsettled.push(index);
        }
        let body = body_of(walk, index);
        let mut material = context.material(Some(picture.texture), body.render_state());
        // A stencil follows the ink, and not the margin of the picture.
        if body.alpha_clip || body.render_state().stencil.is_enabled() {
            material.variant.clip = ClipMode::AlphaMask;
        }
        let state =
            State::new(&Affine2::from_translation(self.shift), alpha, context.clip, context.filter);
        self.quads.put(walk, index, Look { state, material, bounds }, |mesh, _| {
            picture.push_quad(mesh, rect)
        })
    }

    /// Removes the picture's piece. The content is visited with nothing in view, which removes its
    /// pieces and keeps its faults.
    fn hide(&mut self, walk: &mut Walk, index: u32, context: &Context) -> Result<(), Fault> {
        walk.remove_piece(self.quads.piece.take());
        if self.summary.last_piece().is_some() {
            self.place(context, Rect::NOTHING);
            self.visit_content(walk, index, context, Invalidation::Moved)?;
        }
        Ok(())
    }
}

/// How far a node's effects reach in its own units, at any scale. Shrinking a picture adds two sigmas.
fn own_reach(body: &Body) -> Vec2 {
    let Some(effects) = &body.effects else { return Vec2::ZERO };
    let shadow = effects.drop_shadow.filter(|shadow| shadow.offset.is_finite());
    let (offset, sigma) =
        shadow.map_or((Vec2::ZERO, 0.0), |shadow| (shadow.offset.abs(), usable(shadow.blur)));
    (offset + 5.0 * sigma.hypot(usable(effects.blur))).min(WORLD.max)
}

fn body_of<'a>(walk: &'a Walk, index: u32) -> &'a Body {
    &walk.parts.tree[index].body
}
