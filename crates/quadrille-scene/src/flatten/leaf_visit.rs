//! The walk's visit to a leaf, which brings its records and its pieces up to date.

use quadrille_batch::internal::{DrawOrder, Piece};
use quadrille_draw::{
    DrawList, Rect,
    internal::{Record, Table, Tables},
};
use quadrille_mesh::internal::{MeshTables, Part};

use super::{
    Flattener, Parts, Status, Summary, counter,
    leaf::Leaf,
    mesher::{Mesher, Need},
    pieces::Pieces,
    storage::{Form, Storage},
    walk::Walk,
};
use crate::{
    Fault,
    content::{Content, Figure},
    tree::Slot,
};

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
            if let Some(old) = old {
                flattener.order.remove(old, parts.list.order_mut());
            }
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
            _ if let Some(bounds) = self.try_postpone(flattener, parts) => {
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
        if !self.is_baked
            && let Content::Text(text) = &slot.body.content
        {
            ink = ink.union(text.culled.bounds());
        }
        if is_meshed {
            // A leaf that is near the view keeps its records too, or it would be meshed again as it
            // scrolls in.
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
    fn try_postpone(&self, flattener: &mut Flattener, parts: &Parts) -> Option<Rect> {
        let slot = &parts.tree[self.index];
        let Content::Geometry(geometry) = &slot.body.content else { return None };
        let Figure::Shape(shape) = &geometry.figure else { return None };
        if !flattener.mesher.has_given_up() || slot.summary.last_piece().is_some() {
            return None;
        }
        flattener.faults.postpone(self.index);
        Some(shape.bounds())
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
        let owner = pieces.owner.0;
        let material = &self.material(part, slot, list.textures());
        let first = part.first.offset(slot.holdings.records.start());
        pieces.put(
            &Piece { owner, material, bounds, first, quads: part.quads },
            order,
            list.order_mut(),
        );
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
        let before = slot.holdings.records;
        let records = mesher.mesh.records();
        if storage.refuses(before, records.len()) {
            return Err(Fault::TooManyRecords);
        }
        storage.store(&mut slot.holdings.records, records, table);
        if slot.holdings.records.capacity() > before.capacity() {
            // The idle queue counted the smaller block.
            slot.holdings.is_in_idle_queue = false;
        }
        if let Some(meshed) = slot.body.content.meshed_mut() {
            meshed.status = Status::Stored;
        }
        Ok(())
    }

    #[inline]
    fn shows_any(&self, slot: &Slot, mesher: &Mesher) -> bool {
        mesh_parts(slot, mesher).iter().any(|part| self.shown(part, slot).is_some())
    }
}

/// The parts of the leaf that was last checked.
#[inline]
fn mesh_parts<'a>(slot: &'a Slot, mesher: &'a Mesher) -> &'a [Part] {
    slot.body.content.meshed().map_or(mesher.mesh.parts(), |meshed| &meshed.parts)
}
