//! Frosted glass. The host's target cannot be read, so what lies behind is drawn once more, to a picture.

use std::hash::{DefaultHasher, Hash, Hasher};

use quadrille_batch::internal::PieceId;
use quadrille_draw::{
    Blend, Color, ColorMatrix, ColorMode, DrawList, Drawing, LayerContent, Material, Rect,
    RenderState, TextureId, Vertex,
    glam::{Affine2, Vec2},
    internal::{Block, QuadRef, State, Tables, entries_of, push_entries},
};
use quadrille_mesh::{
    Brush, Patch,
    internal::{BrushInternals, MeshTables, Placement},
};

use super::{
    effects::{Gaussian, PictureWriter, scaled, whole_pixels},
    glass::Glass,
    layer_order,
    picture_piece::{Look, PicturePiece},
    pictures::{Chain, Kind, Pages, Picture, Step},
};
use crate::{
    Background, Fault, Scene,
    flatten::{Flattener, Owner, Summary, context::Context, storage::Storage, walk::Walk},
};

#[derive(Debug, Default)]
pub(super) struct Backdrops {
    all: Vec<Backdrop>,
    background: Background,
    /// The entries of the quad that shows the background.
    state: u32,
    filter: u32,
    record: Block,
}

#[derive(Debug)]
struct Backdrop {
    node: u32,
    /// The layer that it is in.
    within: Option<u32>,
    quads: PicturePiece,
    chain: Chain,
    /// The pixels that are read, their blur, and the view's scale.
    setting: (Rect, Gaussian, f32),
    picture: Option<Picture>,
    /// What was last drawn behind it.
    drawing: Drawing,
    /// A hash of all that decides the pixels of that drawing. None if it must be drawn again.
    hash: Option<u64>,
    /// The list's revision of layers once it was drawn.
    revision: u64,
    /// The list's count of edits when it was last checked.
    checked_at: u64,
    /// The last walk that reached it before making any edit. Nothing behind it changed in that
    /// walk.
    untouched_in: u64,
}

impl Backdrops {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn set_background(&mut self, background: Background) {
        if std::mem::replace(&mut self.background, background) != background {
            self.forget();
        }
    }

    pub(super) fn forget(&mut self) {
        for backdrop in &mut self.all {
            backdrop.hash = None;
        }
    }

    pub(super) fn len(&self) -> usize {
        self.all.len()
    }

    #[inline]
    pub(super) fn holds(&self, node: u32) -> bool {
        self.all.iter().any(|one| one.node == node)
    }

    /// See [`Layers::note_change`](super::Layers::note_change).
    pub(super) fn note_change(&mut self, texture: Option<TextureId>) {
        for backdrop in &mut self.all {
            if layer_order::reads(backdrop.drawing.draws(), texture) {
                backdrop.hash = None;
            }
        }
    }

    /// Frees a node's backdrop, and returns its piece, which is still in the order.
    pub(super) fn take(
        &mut self,
        node: u32,
        pages: &mut Pages,
        storage: &mut Storage,
        list: &mut DrawList,
    ) -> Option<PieceId> {
        let mut backdrop = self.all.swap_remove(self.all.iter().position(|one| one.node == node)?);
        backdrop.chain.free(pages, list);
        backdrop.quads.free(storage)
    }
}

/// Puts a node's glass after the cursor. [`refresh`] says what it shows.
pub(super) fn visit(walk: &mut Walk, node: u32, context: &Context) -> Result<Summary, Fault> {
    let glass = Glass::of(&walk.parts.tree[node].body, walk.parts.list.textures());
    let glass @ Glass { rect, sigma, .. } = glass.unwrap_or(Glass::NONE);
    let scale = context.pixels_per_unit;
    let Flattener { layers, storage, order, .. } = &mut *walk.flattener;
    let gaussian = Gaussian::new(context.transform().derivative(rect.center()) * scale, sigma);
    let (within, window) = layers
        .open
        .last()
        .map_or((None, walk.parts.list.view().bounds()), |&(node, window)| (Some(node), window));
    let area = whole_pixels(context.space().bounds(rect).intersection(window), scale);
    let has_effect =
        gaussian.is_visible() && !area.is_empty() && context.alpha > 0.0 && context.shape.is_none();
    let Some(bounds) = context.shown(rect).filter(|_| has_effect) else {
        let piece = layers.backdrops.take(node, &mut layers.pages, storage, walk.parts.list);
        walk.remove_piece(piece);
        return Ok(Summary::blank(if rect.is_empty() { Rect::NOTHING } else { rect }));
    };

    let all = &mut layers.backdrops.all;
    let setting = (area, gaussian, scale);
    let mut backdrop = match all.iter().position(|one| one.node == node) {
        Some(index) => all.swap_remove(index),
        None if all.len() >= Scene::MAX_BACKDROPS => return Err(Fault::TooManyBackdrops),
        None => Backdrop::new(node, within, setting),
    };
    if backdrop.checked_at == walk.parts.list.edit_count() && !order.is_edited() {
        backdrop.untouched_in = layers.walks;
    }
    let outcome = backdrop.put(walk, context, setting, glass, bounds);
    let piece = backdrop.quads.piece;
    walk.flattener.layers.backdrops.all.push(backdrop);
    outcome.map(|()| Summary::new(rect, piece))
}

impl Backdrop {
    fn new(node: u32, within: Option<u32>, setting: (Rect, Gaussian, f32)) -> Self {
        Self {
            node,
            within,
            quads: PicturePiece::default(),
            chain: Chain::default(),
            setting,
            picture: None,
            drawing: Drawing::default(),
            hash: None,
            revision: 0,
            checked_at: 0,
            untouched_in: 0,
        }
    }

    fn put(
        &mut self,
        walk: &mut Walk,
        context: &Context,
        setting @ (area, gaussian, scale): (Rect, Gaussian, f32),
        glass: Glass,
        bounds: Rect,
    ) -> Result<(), Fault> {
        let picture = match self.picture.filter(|_| self.setting == setting) {
            Some(picture) => picture,
            None => {
                let layers = &mut walk.flattener.layers;
                let list = &mut *walk.parts.list;
                let kind = Kind { depth: layers.open.len(), is_backdrop: true };
                self.chain.rewind();
                let mut writer =
                    PictureWriter { chain: &mut self.chain, kind, pages: &mut layers.pages, list };
                let behind = writer.full_size(
                    Step::Content,
                    area,
                    LayerContent::Drawing(Drawing::default()),
                )?;
                let picture = writer.blur_mirrored(behind, gaussian)?;
                self.chain.finish(&mut layers.pages, list);
                self.setting = setting;
                self.hash = None;
                *self.picture.insert(picture)
            }
        };
        let mut material = context.material(Some(picture.texture), RenderState::default());
        material.variant.color = ColorMode::NotGrayed;
        material.custom = None;
        let texels = picture.texels();
        let state = State::new(&Affine2::IDENTITY, context.alpha, context.clip, 0);
        // The picture is upright on screen, however the glass is turned.
        let vertex = |corner: Vec2| {
            let at = context.transform().point(corner).unwrap_or(Vec2::NAN);
            Vertex::new(
                at,
                texels.min + (at * scale - area.min) * texels.size() / area.size(),
                Color::WHITE,
            )
        };
        let brush = Brush::plain_image(picture.texture).confined_to(texels);
        self.quads.put(walk, self.node, Look { state, material, bounds }, |mesh, _| {
            for corners in glass.quads() {
                mesh.push_quad(&brush, corners.map(vertex));
            }
        })
    }
}

/// Draws again the backdrops of one order behind which anything has changed. The order has just been
/// committed; `is_reordered` if that changed it.
#[inline(never)]
pub(super) fn refresh(
    flattener: &mut Flattener,
    within: Option<u32>,
    is_reordered: bool,
    list: &mut DrawList,
) {
    let mut all = std::mem::take(&mut flattener.layers.backdrops.all);
    // One backdrop may lie behind another, so they are drawn in painter's order.
    all.sort_unstable_by_key(|one| {
        one.quads
            .piece
            .filter(|_| one.within == within)
            .map(|piece| flattener.order.position(piece))
    });
    let mut is_any_drawn = false;
    for index in 0..all.len() {
        let own = &all[index];
        let Some(piece) = own.quads.piece.filter(|_| own.within == within) else { continue };
        let is_untouched = own.untouched_in == flattener.layers.walks
            || own.checked_at == list.edit_count() && !is_reordered;
        if own.hash.is_some() && is_untouched && !is_any_drawn {
            continue;
        }
        let (area, _, scale) = own.setting;
        let mut hasher = DefaultHasher::new();
        let mut drawing = Drawing::default();
        drawing.origin = area.min / scale;
        drawing.is_cut = true;
        if within.is_none() {
            push_background(&mut drawing, flattener, list);
        }
        for (owner, draw) in flattener.order.under(piece, scaled(area, scale.recip())) {
            let slots = draw.slots();
            let node = Owner(owner).node();
            push_entries(
                &mut drawing,
                draw.material,
                &list.order()[slots.start as usize..slots.end as usize],
            );
            if Owner(owner) == Owner::extra(node) {
                // The picture of a backdrop or a layer can change while its quad stays the same.
                all.iter().find(|one| one.node == node).map(|one| one.revision).hash(&mut hasher);
                flattener.layers.flattened.get(&node).map(|layer| layer.revision).hash(&mut hasher);
            }
        }
        hash(&drawing, list, &mut hasher);
        let own = &mut all[index];
        let new_hash = Some(hasher.finish());
        if own.hash != new_hash {
            own.hash = new_hash;
            own.chain.repeat(LayerContent::Drawing(drawing.clone()), list);
            own.drawing = drawing;
            own.revision = list.layer_revision();
            is_any_drawn = true;
            flattener.statistics.layers_drawn += 1;
        } else {
            // The same quads may now be in other records.
            own.chain.restate(LayerContent::Drawing(drawing), list);
        }
    }
    for own in all.iter_mut().filter(|own| own.within == within) {
        own.checked_at = list.edit_count();
        own.untouched_in = 0;
    }
    flattener.layers.backdrops.all = all;
}

fn push_background(drawing: &mut Drawing, flattener: &mut Flattener, list: &mut DrawList) {
    let Flattener { layers, storage, mesher, .. } = flattener;
    let Backdrops { background, state, filter, record, .. } = &mut layers.backdrops;
    let mesh = &mut mesher.mesh;
    let view = list.view().bounds();
    let mut material = Material::default();
    match *background {
        Background::Texture(id) if let Some(texture) = list.textures().get(id) => {
            let state = storage.states.ensure(state);
            let filter = storage.filters.ensure(filter);
            mesh.reset(Placement { state, ..Placement::default() });
            mesh.push_patch(
                &Brush::plain_image(id),
                Patch::new(view, Rect::from_size(texture.uv_size())),
                Color::WHITE,
            );
            // The last row of this filter makes alpha 1.
            let mut opaque = ColorMatrix::IDENTITY.to_rows();
            opaque[18..].copy_from_slice(&[0.0, 1.0]);
            list.filters_mut().set(filter, ColorMatrix::from_rows(opaque));
            list.states_mut().set(state, State::new(&Affine2::IDENTITY, 1.0, 0, filter));
            material.texture = Some(id);
            material.variant.color = ColorMode::ColorFilter;
            material.state.blend = Blend::OFF;
        }
        Background::Color(color) => {
            mesh.clear();
            mesh.push_patch(&Brush::SOLID, Patch::new(view, Rect::default()), color);
        }
        Background::Texture(_) => return,
    }
    if let Some(part) = mesh.parts().first() {
        storage.store(record, mesh.records(), list.records_mut());
        push_entries(drawing, material, &[part.first.offset(record.start())]);
    }
}

/// Hashes all that the tables say of a drawing's quads.
fn hash(drawing: &Drawing, list: &DrawList, hasher: &mut DefaultHasher) {
    list.color_space().hash(hasher);
    let mut last_state = None;
    for draw in drawing.draws() {
        draw.material.hash(hasher);
        let textures = [draw.material.texture, draw.material.clip_texture];
        let exists = |id: TextureId| list.textures().get(id).is_some();
        textures.map(|id| id.is_some_and(exists)).hash(hasher);
        for &entry in entries_of(drawing, draw) {
            let count = if entry == QuadRef::rect(entry.slot()) { 1 } else { 4 };
            let records = &list.records()[entry.slot() as usize..][..count];
            hasher.write(bytemuck::cast_slice(records));
            let index = records[0].attributes().state();
            if last_state.replace(index) != Some(index) {
                let state = &list.states()[index as usize];
                hasher.write(bytemuck::bytes_of(state));
                hasher.write(bytemuck::bytes_of(&list.filters()[state.filter() as usize]));
                let clip = |index: u32| (index != 0).then(|| &list.clips()[index as usize]);
                for link in std::iter::successors(clip(state.clip()), |link| clip(link.next())) {
                    hasher.write(bytemuck::bytes_of(link));
                }
            }
        }
    }
}
