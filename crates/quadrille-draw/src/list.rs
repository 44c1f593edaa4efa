//! Everything that a backend needs to draw a frame.

use std::{
    hash::{Hash, Hasher},
    ops::Range,
    sync::{Arc, Weak},
};

use bytemuck::Zeroable;

use crate::{
    AlphaBlend, Attributes, ClipRecord, ColorMatrix, ColorSpace, CustomMaterials, Material,
    QuadRef, Record, State, Table, Textures, Vertex, View,
};

/// One draw call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// What its quads share.
    pub material: Material,
    /// Its part of [`DrawList::order`].
    pub quads: Range<u32>,
}

impl Draw {
    /// A draw of some entries of the order.
    pub const fn new(material: Material, quads: Range<u32>) -> Self {
        Self { material, quads }
    }
}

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

/// Draws, and the retained tables that they read.
///
/// ```text
/// draw → order → record → state → clip, filter
/// ```
///
/// A list lives from frame to frame. Its writer edits the tables and then calls
/// [`DrawList::publish`]; a backend that holds the previous revision copies only the
/// [`Table::changes`]. Entry 0 of every table but the order is neutral, and must stay so.
#[derive(Debug)]
pub struct DrawList {
    identity: Arc<()>,
    revision: u64,
    view: View,
    color_space: ColorSpace,
    alpha_blend: AlphaBlend,
    draws: Vec<Draw>,
    order: Table<QuadRef>,
    records: Table<Record>,
    states: Table<State>,
    clips: Table<ClipRecord>,
    filters: Table<ColorMatrix>,
    textures: Textures,
    custom_materials: CustomMaterials,
}

macro_rules! parts {
    ($($(#[$doc:meta])+ $name:ident, $name_mut:ident: $type:ty;)+) => {$(
        $(#[$doc])+
        #[inline]
        pub fn $name(&self) -> &$type {
            &self.$name
        }

        #[doc = concat!("[`DrawList::", stringify!($name), "`], to edit.")]
        #[inline]
        pub fn $name_mut(&mut self) -> &mut $type {
            &mut self.$name
        }
    )+};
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
            order: Table::new(&[]),
            records: Table::new(&[Record::zeroed()]),
            states: Table::new(&[State::IDENTITY]),
            clips: Table::new(&[ClipRecord::NONE]),
            filters: Table::new(&[ColorMatrix::IDENTITY]),
            textures: Textures::default(),
            custom_materials: CustomMaterials::default(),
        }
    }

    parts! {
        /// The draws, first to last.
        draws, draws_mut: Vec<Draw>;
        /// The quads in the order of drawing. Reordering rewrites this alone.
        order, order_mut: Table<QuadRef>;
        /// The geometry, in no particular order.
        records, records_mut: Table<Record>;
        /// What the records inherit.
        states, states_mut: Table<State>;
        /// The states' clips.
        clips, clips_mut: Table<ClipRecord>;
        /// The states' colour filters.
        filters, filters_mut: Table<ColorMatrix>;
        /// The textures that the draws name.
        textures, textures_mut: Textures;
        /// The custom materials that the draws name.
        custom_materials, custom_materials_mut: CustomMaterials;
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

    /// Ends a round of edits. If any table changed, that makes a new revision.
    #[inline]
    pub fn publish(&mut self) {
        if !self.is_published() {
            self.order.publish();
            self.records.publish();
            self.states.publish();
            self.clips.publish();
            self.filters.publish();
            self.revision += 1;
        }
    }

    /// Whether the tables are as the last [`DrawList::publish`] left them.
    #[inline]
    pub fn is_published(&self) -> bool {
        !(self.order.has_pending()
            || self.records.has_pending()
            || self.states.has_pending()
            || self.clips.has_pending()
            || self.filters.has_pending())
    }

    /// Counts the publications that changed a table.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// What a backend keeps to recognise this list.
    #[inline]
    pub fn id(&self) -> ListId {
        ListId(Arc::downgrade(&self.identity))
    }

    /// How many quads all the draws have, without the blanks.
    pub fn quad_count(&self) -> usize {
        self.draws.iter().map(|draw| self.quads(draw).count()).sum()
    }

    /// The quads of a draw, without the blanks: corners clockwise from the top left.
    pub fn quads(&self, draw: &Draw) -> impl Iterator<Item = ([Vertex; 4], Attributes)> {
        let unpack = |records| Some((Record::unpack(records)?.0, records[0].attributes()));
        self.quad_records(draw).filter_map(unpack)
    }

    /// The one record or four of each quad of a draw, without the blanks.
    pub fn quad_records(&self, draw: &Draw) -> impl Iterator<Item = &[Record]> {
        let entries = self.order.get(draw.quads.start as usize..draw.quads.end as usize);
        let drawn = entries.into_iter().flatten().filter(|&&entry| entry != QuadRef::BLANK);
        drawn.filter_map(|entry| {
            let first = entry.slot() as usize;
            self.records.get(first..first + entry.records() as usize)
        })
    }
}
