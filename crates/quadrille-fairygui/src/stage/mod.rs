//! The live objects, and how they react to each other.
//!
//! Every object has an [`Object`]; what only some kinds have is in a table of that kind, which one
//! module owns. A change sets off its reactions (relations, gears, controllers) at once, in the
//! order of FairyGUI's runtime. Layouts wait until they are needed, and the scene is told of
//! changes once a frame (`paint`).
//!
//! Reactions cannot fail. One that passes a limit stops them all and leaves its error in `budget`.
//! Objects are destroyed only between calls, so an id stays valid while reactions run.

mod backlog;
mod budget;
mod construct;
mod container;
mod controller;
mod gear;
mod geometry;
mod graph;
mod group;
mod list;
mod loader;
mod object;
mod objects;
mod paint;
mod pane;
mod picture;
mod property;
mod relation;
mod router;
mod table;
mod text;
mod widget;

use quadrille_scene::Scene;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use geometry::Pivot;
pub(crate) use object::{Object, Seat};
pub use objects::ObjectId;
use objects::Objects;
use table::Table;

use crate::{
    WarningKind,
    format::Str,
    library::{Asset, Library},
    warning::Warnings,
};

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
    backlog: backlog::Backlog,
    /// The pictures whose clips are playing.
    playing: FxHashSet<ObjectId>,
    inline_spaces: FxHashSet<String>,
    budget: budget::Budget,
    pub(crate) router: router::Router,
}

impl Stage {
    fn warn(&mut self, id: ObjectId, kind: WarningKind, message: impl Into<String>) {
        let (item, message) = (self.objects.label(id), message.into());
        if self.spend(id, item.len() + message.len()) {
            self.warnings.add(kind, item, message);
        }
    }

    fn warn_unsupported(&mut self, id: ObjectId, message: impl Into<String>) {
        self.warn(id, WarningKind::Unsupported, message);
    }
}
