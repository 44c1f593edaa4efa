//! Everything that a backend needs to draw a frame.

use std::{
    hash::{Hash, Hasher},
    sync::{Arc, Weak},
};

use bytemuck::Zeroable;

use crate::{
    AlphaBlend, ColorMatrix, ColorSpace, CustomMaterials, Draw, Texture, TextureError, TextureId,
    TextureRegion, Textures, View,
    clip::ClipRecord,
    layer::Layers,
    record::{QuadRef, Record, State},
    table::Table,
};

/// Tells draw lists apart, and tells a backend when one has been dropped.
#[derive(Clone, Debug)]
pub struct ListId(Weak<()>);

impl ListId {
    /// Whether this is the id of `list`.
    #[inline]
    pub fn names(&self, list: &DrawList) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&list.identity)
    }

    /// Whether the list still exists.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}

impl PartialEq for ListId {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for ListId {}

impl Hash for ListId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

/// Draws, with the quads, textures and view that they need.
///
/// A list lives from frame to frame, so that a backend can keep a copy and upload only what has
/// changed. A scene maintains its own. To write one yourself, [`clear`](DrawList::clear) it,
/// [`push`](DrawList::push) quads and [`publish`](DrawList::publish) it.
#[derive(Debug)]
pub struct DrawList {
    identity: Arc<()>,
    revision: u64,
    view: View,
    color_space: ColorSpace,
    alpha_blend: AlphaBlend,
    pub(crate) draws: Vec<Draw>,
    pub(crate) draws_revision: u64,
    pub(crate) order: Table<QuadRef>,
    pub(crate) records: Table<Record>,
    pub(crate) states: Table<State>,
    pub(crate) clips: Table<ClipRecord>,
    pub(crate) filters: Table<ColorMatrix>,
    pub(crate) textures: Textures,
    pub(crate) layers: Layers,
    custom_materials: CustomMaterials,
}

impl DrawList {
    /// A list that draws nothing.
    pub fn new(view: View) -> Self {
        Self {
            identity: Arc::new(()),
            revision: 0,
            view,
            color_space: ColorSpace::default(),
            alpha_blend: AlphaBlend::default(),
            draws: Vec::new(),
            draws_revision: 0,
            order: Table::new(&[]),
            records: Table::new(&[Record::zeroed()]),
            states: Table::new(&[State::IDENTITY]),
            clips: Table::new(&[ClipRecord::NONE]),
            filters: Table::new(&[ColorMatrix::IDENTITY]),
            textures: Textures::default(),
            layers: Layers::default(),
            custom_materials: CustomMaterials::default(),
        }
    }

    /// The draws, first to last.
    #[inline]
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// Changes whenever the draws may have.
    pub const fn draws_revision(&self) -> u64 {
        self.draws_revision
    }

    /// The textures that the draws name.
    #[inline]
    pub fn textures(&self) -> &Textures {
        &self.textures
    }

    /// Adds a texture for materials to name. A backend uploads it when it is first drawn.
    pub fn add_texture(&mut self, texture: Texture) -> TextureId {
        self.textures.add(texture)
    }

    /// Replaces some texels. A backend uploads only those.
    pub fn update_texture(
        &mut self,
        id: TextureId,
        region: TextureRegion,
        texels: &[u8],
    ) -> Result<(), TextureError> {
        self.textures.update(id, region, texels)
    }

    /// Takes a texture out. Draws that still name it turn magenta.
    pub fn remove_texture(&mut self, id: TextureId) -> Option<Texture> {
        self.textures.remove(id)
    }

    /// The custom materials that the draws name.
    #[inline]
    pub fn custom_materials(&self) -> &CustomMaterials {
        &self.custom_materials
    }

    /// [`DrawList::custom_materials`], to edit.
    pub fn custom_materials_mut(&mut self) -> &mut CustomMaterials {
        &mut self.custom_materials
    }

    /// How UI units map to the target.
    pub const fn view(&self) -> View {
        self.view
    }

    /// Sets [`DrawList::view`].
    #[inline]
    pub fn set_view(&mut self, view: View) {
        self.view = view;
    }

    /// Which values are blended.
    pub const fn color_space(&self) -> ColorSpace {
        self.color_space
    }

    /// Sets [`DrawList::color_space`].
    pub fn set_color_space(&mut self, color_space: ColorSpace) {
        self.color_space = color_space;
    }

    /// How the target's alpha is blended.
    pub const fn alpha_blend(&self) -> AlphaBlend {
        self.alpha_blend
    }

    /// Sets [`DrawList::alpha_blend`].
    pub fn set_alpha_blend(&mut self, alpha_blend: AlphaBlend) {
        self.alpha_blend = alpha_blend;
    }

    /// Ends a round of edits. Without this, a backend uploads every quad for each frame.
    #[inline]
    pub fn publish(&mut self) {
        if !self.is_published() {
            self.revision += 1;
            self.order.publish(self.revision);
            self.records.publish(self.revision);
            self.states.publish(self.revision);
            self.clips.publish(self.revision);
            self.filters.publish(self.revision);
        }
    }

    /// Whether the quads are as the last [`DrawList::publish`] left them.
    #[inline]
    pub fn is_published(&self) -> bool {
        !(self.order.has_pending()
            || self.records.has_pending()
            || self.states.has_pending()
            || self.clips.has_pending()
            || self.filters.has_pending())
    }

    /// Counts the calls of [`DrawList::publish`] that changed a quad, or what one inherits.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// What a backend keeps to recognise this list.
    #[inline]
    pub fn id(&self) -> ListId {
        ListId(Arc::downgrade(&self.identity))
    }

    /// The entries of a draw in the order, without the blanks and the joints of strips.
    pub(crate) fn quad_refs(&self, draw: &Draw) -> impl Iterator<Item = QuadRef> {
        let entries = self.order.get(draw.slots.start as usize..draw.slots.end as usize);
        entries
            .into_iter()
            .flatten()
            .copied()
            .filter(|&entry| entry != QuadRef::BLANK && !entry.is_joint(&self.records))
    }
}
