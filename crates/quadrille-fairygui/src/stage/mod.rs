//! The live objects, and how they react to each other.
//!
//! Every object has an [`Object`]; what only some kinds have is in a table of that kind, which one
//! module owns. A change sets off its reactions (relations, gears, controllers) at once, in the
//! order of FairyGUI's runtime. Layouts wait until they are needed, and the scene is told of
//! changes once a frame (`paint`).
//!
//! Reactions cannot fail. One that passes a limit stops them all and leaves its error in `budget`.
//! Objects are destroyed only between calls, so an id stays valid while reactions run.

mod budget;
mod construct;
mod container;
mod controller;
mod gear;
mod geometry;
mod graph;
mod group;
mod input;
mod list;
mod loader;
mod object;
mod paint;
mod pane;
mod picture;
mod property;
mod relation;
mod table;
mod text;
mod widget;

use quadrille_scene::Scene;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use geometry::Pivot;
pub use input::{Event, Input};
pub(crate) use object::{Object, Seat};
pub use table::ObjectId;
use table::{Objects, Table};

use crate::{
    WarningKind,
    format::Str,
    library::{Asset, Library},
    warning::Warnings,
};

/// A layout can ask for another. What is still unsettled after this many waits for the next frame.
const MAX_LAYOUT_ROUNDS: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Stage {
    pub(crate) scene: Scene,
    pub(crate) library: Library,
    pub(crate) warnings: Warnings,
    /// The URLs of the horizontal and vertical bar of panes that name none.
    pub(crate) default_bars: [Str; 2],
    /// What controllers may choose their home page by.
    pub(crate) globals: FxHashMap<String, String>,

    pub(crate) objects: Objects,
    /// The lowest first.
    roots: Vec<ObjectId>,
    pub(crate) containers: Table<container::Container>,
    pub(crate) pictures: Table<picture::Picture>,
    graphs: Table<graph::Graph>,
    loaders: Table<loader::Loader>,
    pub(crate) fields: Table<text::Field>,
    groups: Table<group::Group>,
    pub(crate) panes: Table<pane::Pane>,
    pub(crate) lists: Table<list::List>,
    pub(crate) tree_nodes: Table<list::TreeNode>,
    captions: Table<widget::Caption>,
    pub(crate) buttons: Table<widget::Button>,
    pub(crate) gauges: Table<widget::Gauge>,
    pub(crate) combo_boxes: Table<widget::ComboBox>,
    scroll_bars: Table<widget::ScrollBar>,

    /// The components under construction, the outermost first.
    building: Vec<Asset>,
    awaiting_layout: Vec<ObjectId>,
    awaiting_paint: Vec<ObjectId>,
    discarded: Vec<ObjectId>,
    inline_spaces: FxHashSet<String>,
    budget: budget::Budget,
    pointer: input::Pointer,
}

impl Stage {
    /// Has the object laid out before it is next drawn, hit or measured.
    fn request_layout(&mut self, id: ObjectId) {
        if !std::mem::replace(&mut self.objects[id].awaits_layout, true) {
            self.awaiting_layout.push(id);
        }
    }

    pub(crate) fn run_layouts(&mut self) {
        for _ in 0..MAX_LAYOUT_ROUNDS {
            for id in std::mem::take(&mut self.awaiting_layout) {
                self.run_layout(id);
            }
        }
    }

    /// Does nothing unless it was requested.
    fn run_layout(&mut self, id: ObjectId) {
        if !self.objects.get_mut(id).is_some_and(|one| std::mem::take(&mut one.awaits_layout)) {
            return;
        }
        if self.fields.contains_key(id) {
            self.lay_out_text(id);
        } else if self.groups.contains_key(id) {
            self.lay_out_group(id);
        } else if self.lists.contains_key(id) {
            self.lay_out_list(id);
        } else {
            self.measure_content(id);
        }
    }

    /// As `Package/Component`, or `Package/Component.child` for what a component was designed with.
    pub(crate) fn label(&self, id: ObjectId) -> String {
        let object = &self.objects[id];
        let source = |id| self.objects[id].source.as_ref().map(Asset::label);
        match object.parent {
            Some(parent) if object.seat == Seat::Designed => {
                format!("{}.{}", source(parent).unwrap_or_default(), object.name)
            }
            parent => source(id).or_else(|| Some(self.label(parent?))).unwrap_or_default(),
        }
    }

    fn warn(&mut self, id: ObjectId, kind: WarningKind, message: impl Into<String>) {
        let (item, message) = (self.label(id), message.into());
        if self.spend(id, item.len() + message.len()) {
            self.warnings.add(kind, item, message);
        }
    }

    fn warn_unsupported(&mut self, id: ObjectId, message: impl Into<String>) {
        self.warn(id, WarningKind::Unsupported, message);
    }
}
