//! The live objects, and how they react to each other.
//!
//! The [`Stage`] only holds state. Each module is a part: it owns a table of what only its kind of object
//! has, it alone writes that, and the others call its functions.
//!
//! | Part | Owns |
//! |---|---|
//! | `objects`, `object`, `geometry`, `property` | the tree, and what every [`Object`] has |
//! | `controller`, `gear`, `relation`, `group` | the editor's rules, by which one change sets off others |
//! | `container`, `pane`, `list`, `widget` | what holds other objects |
//! | `picture`, `loader`, `graph`, `text` | what is drawn |
//! | `router` | the behaviour of `quadrille-ui`, and the events that come out |
//! | `backlog`, `paint` | the layouts that wait until they are needed, and telling the scene |
//!
//! A change sets off its reactions at once, in the order of FairyGUI's runtime.
//! Reactions cannot fail. One that passes a limit stops them all and leaves its error in `budget`.
//! Objects are destroyed only between calls, so an id stays valid while reactions run.

mod backlog;
mod budget;
pub(crate) mod construct;
pub(crate) mod container;
pub(crate) mod controller;
mod gear;
pub(crate) mod geometry;
mod graph;
mod group;
pub(crate) mod list;
pub(crate) mod loader;
pub(crate) mod object;
mod objects;
mod paint;
pub(crate) mod pane;
pub(crate) mod picture;
pub(crate) mod property;
mod relation;
pub(crate) mod router;
mod table;
pub(crate) mod text;
pub(crate) mod widget;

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
    controllers: Table<controller::Controllers>,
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
