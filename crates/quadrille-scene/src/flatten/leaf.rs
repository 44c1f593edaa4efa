//! The nodes that draw: their records, and their pieces.

use quadrille_batch::tables::{DrawOrder, Piece};
use quadrille_draw::{
    ClipMode, Color, DrawList, Material, Rect, RenderState, Shader, Textures,
    tables::{BlendInternals, QuadRef, Record, Table, Tables},
};
use quadrille_mesh::{
    PixelGrid,
    tables::{ImageInternals, MeshTables, Part, Placement},
};

use super::{
    Flattener, Parts, Status, Summary,
    context::Context,
    counter,
    layers::Mode,
    mesher::{Mesher, Need},
    pieces::Pieces,
    storage::{Form, Storage},
    walk::Walk,
};
use crate::{
    Fault, Tiling,
    content::{Content, Figure},
    tree::Slot,
};

/// A leaf, and the space that its quads are placed in: its parent's if it is baked, or its own.
pub(super) struct Leaf<'a> {
    pub(super) index: u32,
    pub(super) context: &'a Context,
    pub(super) placement: Placement,
    pub(super) grid: Option<PixelGrid>,
    pub(super) is_baked: bool,
}

impl Leaf<'_> {
    /// [`Leaf::visit`] without a mesh, for the commonest leaf: a baked sprite or rect of one record
    /// that had no other kind of piece. For any other leaf this does nothing, and returns none.
    #[inline(always)]
    pub(super) fn visit_sprite(&self, walk: &mut Walk) -> Option<Summary> {
        let Walk { flattener, parts, cursor } = walk;
        let slot = &mut parts.tree[self.index];
        let old = slot.summary.last_piece();
        let (brush, patch) = slot.body.content.as_patch(parts.list.textures())?;
        let is_simple = self.context.grid.is_none()
            && slot.body.effects.is_none()
            && (old.is_none() || slot.holdings.form == Form::OneRecord)
            && !flattener.storage.refuses(slot.holdings.records, 1);
        let sprite = self.placement.sprite(&brush, patch, slot.body.color);
        let (record, part) = sprite.filter(|_| is_simple)?;
        flattener.statistics.nodes_meshed += 1;
        slot.holdings.form = Form::OneRecord;

        let Some(bounds) = self.shown(&part, slot) else {
            old.into_iter().for_each(|old| flattener.order.remove(old, parts.list.order_mut()));
            return Some(Summary::blank(part.bounds));
        };
        flattener.storage.store(&mut slot.holdings.records, &[record], parts.list.records_mut());
        let mut pieces = Pieces::new(self.index, slot, *cursor, &flattener.order);
        self.put(&part, bounds, slot, &mut pieces, &mut flattener.order, parts.list);
        *cursor = pieces.cursor;
        Some(Summary::new(part.bounds, *cursor))
    }

    /// Brings its records and its pieces up to date. After a fault its pieces are as they were.
    #[inline(never)]
    pub(super) fn visit(&self, walk: &mut Walk) -> Result<Summary, Fault> {
        let Walk { flattener, parts, cursor } = walk;
        if self.context.is_masked()
            && parts.tree[self.index].body.render_state().stencil.is_enabled()
        {
            return Err(Fault::StencilUnderMask);
        }
        let was_at =
            parts.tree[self.index].body.content.meshed().map(|meshed| meshed.placement().offset);
        let is_in_place = was_at == Some(self.placement.offset);
        let is_meshed = match flattener.mesher.check(self, parts) {
            Need::Nothing(bounds) => {
                let slot = &mut parts.tree[self.index];
                let mut pieces = Pieces::new(self.index, slot, *cursor, &flattener.order);
                pieces.remove_rest(&mut flattener.order, parts.list.order_mut());
                slot.holdings.form = Form::Unknown;
                return Ok(Summary::blank(bounds));
            }
            Need::SameFault
                if let Some(fault @ (Fault::Text(_) | Fault::Mesh(_))) =
                    flattener.faults.of(self.index) =>
            {
                return Err(fault.clone());
            }
            Need::Known(Status::Stored) => false,
            Need::Known(_) if !self.shows_any(&parts.tree[self.index], &flattener.mesher) => false,
            Need::Known(_) if flattener.storage.refuses(Default::default(), 1) => {
                return Err(Fault::TooManyRecords);
            }
            _ if let Some(bounds) = self.postponed(flattener, parts) => {
                return Ok(Summary::blank(bounds));
            }
            _ => {
                flattener.statistics.nodes_meshed += 1;
                flattener.mesher.make(self, flattener.storage.held_records(), parts)?;
                true
            }
        };

        let Flattener { order, storage, mesher, .. } = flattener;
        let slot = &mut parts.tree[self.index];
        let own_parts = mesh_parts(slot, mesher);
        let mut ink = own_parts.iter().fold(Rect::NOTHING, |all, part| all.union(part.bounds));
        if let (Content::Text(text), false) = (&slot.body.content, self.is_baked) {
            ink = ink.union(text.culled.bounds());
        }
        if is_meshed {
            // What is about to scroll into view would only be meshed a second time.
            if self.shows_any(slot, mesher) || !self.is_baked && self.context.is_near(ink) {
                self.store(slot, mesher, storage, parts.list.records_mut())?;
            } else if !self.is_baked {
                storage.release_records(self.index, slot, parts.fonts);
            }
        }

        let mut pieces = Pieces::new(self.index, slot, *cursor, order);
        let own_parts = mesh_parts(slot, mesher);
        let form = self.form(own_parts, &slot.body.content);
        if form == Form::Counter && slot.holdings.form == Form::Counter && is_in_place {
            ink = counter::fatten(ink, slot.summary.bounds);
        }
        for part in own_parts {
            let mut shown = self.shown(part, slot);
            if form == Form::Counter {
                shown = shown.and_then(|_| self.context.shown(ink));
            }
            if let Some(bounds) = shown {
                self.put(part, bounds, slot, &mut pieces, order, parts.list);
            }
        }
        pieces.remove_rest(order, parts.list.order_mut());
        let last_piece = pieces.cursor.filter(|&last| Some(last) != *cursor);
        *cursor = pieces.cursor;

        let bounds = self.bounds(ink, &slot.body.content, parts.list.textures());
        slot.holdings.form = if bounds == ink { form } else { Form::Unknown };
        Ok(Summary::new(bounds, last_piece))
    }

    /// Leaves a shape that is not drawn yet to the next build, if this one meshes no more of those.
    /// Returns its bounds then.
    #[inline]
    fn postponed(&self, flattener: &mut Flattener, parts: &Parts) -> Option<Rect> {
        let slot = &parts.tree[self.index];
        let Content::Geometry(geometry) = &slot.body.content else { return None };
        let Figure::Shape(shape) = &geometry.figure else { return None };
        (flattener.mesher.has_given_up() && slot.summary.last_piece().is_none()).then(|| {
            flattener.faults.postpone(self.index);
            shape.bounds()
        })
    }

    #[inline(always)]
    fn put(
        &self,
        part: &Part,
        bounds: Rect,
        slot: &Slot,
        pieces: &mut Pieces,
        order: &mut DrawOrder,
        list: &mut DrawList,
    ) {
        let (owner, material) = (pieces.owner.0, &self.material(part, slot, list.textures()));
        let first = part.first.offset(slot.holdings.records.start());
        pieces.put(
            &Piece { owner, material, bounds, first, quads: part.quads },
            order,
            list.order_mut(),
        );
    }

    /// Its form, provided that its bounds are those of its parts.
    #[inline]
    fn form(&self, own_parts: &[Part], content: &Content) -> Form {
        match (own_parts, content) {
            _ if !self.is_baked || self.grid.is_some() => Form::Unknown,
            ([_], Content::Text(_)) if self.context.allows_fat_bounds() => Form::Counter,
            ([part], _) if part.quads == 1 && part.first == QuadRef::rect(0) => Form::OneRecord,
            ([_], _) => Form::OnePiece,
            _ => Form::Unknown,
        }
    }

    /// Keeps the records that were just made.
    #[inline]
    fn store(
        &self,
        slot: &mut Slot,
        mesher: &Mesher,
        storage: &mut Storage,
        table: &mut Table<Record>,
    ) -> Result<(), Fault> {
        let (before, records) = (slot.holdings.records, mesher.mesh.records());
        if storage.refuses(before, records.len()) {
            return Err(Fault::TooManyRecords);
        }
        storage.store(&mut slot.holdings.records, records, table);
        slot.holdings.is_in_idle_queue &= slot.holdings.records.capacity() <= before.capacity();
        if let Some(meshed) = slot.body.content.meshed_mut() {
            meshed.status = Status::Stored;
        }
        Ok(())
    }

    #[inline(always)]
    fn material(&self, part: &Part, slot: &Slot, textures: &Textures) -> Material {
        let context = self.context;
        let mut material = context.material(part.texture, self.render_state(slot));
        material.variant.shader = part.shader;
        if !matches!(part.shader, Shader::Text(_))
            && let Some(texture) = part.texture.and_then(|id| textures.get(id))
        {
            material.variant.resampled =
                texture.needs_resampling(part.density / context.least_pixels, material.state.blend);
        }
        if slot.body.alpha_clip && !self.is_flattened() {
            material.variant.clip = ClipMode::AlphaMask;
        }
        material
    }

    #[inline(always)]
    fn is_flattened(&self) -> bool {
        !self.is_baked && self.context.mode.is_flattened()
    }

    /// That of a leaf which is a layer goes to its picture instead.
    #[inline(always)]
    pub(super) fn render_state(&self, slot: &Slot) -> RenderState {
        if self.is_flattened() { RenderState::default() } else { slot.body.render_state() }
    }

    /// The colour to mesh it in.
    #[inline(always)]
    pub(super) fn color(&self, own: Color) -> Color {
        if self.context.mode == Mode::OutlinedLabel { Color { a: u8::MAX, ..own } } else { own }
    }

    #[inline]
    fn shows_any(&self, slot: &Slot, mesher: &Mesher) -> bool {
        mesh_parts(slot, mesher).iter().any(|part| self.shown(part, slot).is_some())
    }

    /// The bounds of a part's piece, if it is seen and has any effect.
    #[inline(always)]
    fn shown(&self, part: &Part, slot: &Slot) -> Option<Rect> {
        let context = self.context;
        // Quads without alpha still count under some blend modes, filters and stencil operations.
        let acts_without_alpha = || {
            let RenderState { stencil, blend, .. } = self.render_state(slot);
            context.shape.is_none() && (stencil.is_enabled() || !blend.ignores_transparent())
        };
        let has_effect =
            part.has_ink && context.alpha > 0.0 || context.reveals || acts_without_alpha();
        has_effect.then(|| context.shown(part.bounds)).flatten()
    }

    /// The bounds for its summary, which must also hold at another scale of the view.
    #[inline(always)]
    fn bounds(&self, ink: Rect, content: &Content, textures: &Textures) -> Rect {
        let bounds = ink.union(self.outline(content, textures));
        let pixel = match (self.context.grid, content) {
            (_, Content::Text(text)) if let Some(scale) = text.meshed.raster_scale() => {
                scale.recip()
            }
            (Some(grid), _) => grid.pixels_per_unit().min_element().recip(),
            (None, _) => return bounds,
        };
        bounds.inflated(2.0 * pixel)
    }

    /// What a hit test may find, where that can be more than the quads cover.
    #[inline]
    pub(super) fn outline(&self, content: &Content, textures: &Textures) -> Rect {
        match content {
            Content::Geometry(geometry) => geometry.figure.bounds(),
            Content::Image(image) if !image.is_whole() || image.tiling() != Tiling::NONE => {
                let Placement { offset, scale, .. } = self.placement;
                let far_corner = offset + image.size(textures) * scale;
                Rect::around([offset, far_corner]).intersection(Rect::EVERYTHING)
            }
            _ => Rect::NOTHING,
        }
    }
}

/// The parts of the leaf that was last checked.
#[inline]
fn mesh_parts<'a>(slot: &'a Slot, mesher: &'a Mesher) -> &'a [Part] {
    slot.body.content.meshed().map_or(mesher.mesh.parts(), |meshed| &meshed.parts)
}
