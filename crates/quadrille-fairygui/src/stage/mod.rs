//! The live objects, and how they react to each other.
//!
//! The [`Stage`] only holds state. Each module is a part: it owns a table of what only its kind of object
//! has, it alone writes that, and the others call its functions.
//!
//! | Part | Owns |
//! |---|---|
//! | `objects`, `object`, `geometry`, `property` | the tree, and what every [`Object`] has |
//! | `controller`, `gear`, `relation`, `group` | the editor's rules, by which one change sets off others |
//! | `container`, `pane`, `list`, `widget`, `overlay` | what holds other objects |
//! | `picture`, `loader`, `graph`, `text`, `skeleton` | what is drawn |
//! | `on_stage`, `transition`, `tween`, `numbers`, `sound` | what plays |
//! | `input` | the behaviour of `quadrille-ui`, and the events that come out |
//! | `backlog`, `paint` | the layouts and the updates of scene nodes that wait until they are needed |
//!
//! A change sets off its reactions at once, in the order of FairyGUI's runtime.
//! Reactions cannot fail. One that passes a limit stops them all and leaves its error in `budget`.
//! Objects are destroyed only between calls, so an id stays valid while reactions run.
//!
//! A *call* is one entry from game code, through `Ui::act`. A *reaction* is a change that another sets
//! off, as when a relation moves a follower. A *design* is the read-only data from a package.

mod backlog;
mod budget;
pub(crate) mod construct;
pub(crate) mod container;
pub(crate) mod controller;
mod gear;
pub(crate) mod geometry;
mod graph;
mod group;
pub(crate) mod input;
pub(crate) mod list;
pub(crate) mod loader;
pub(crate) mod numbers;
pub(crate) mod object;
mod objects;
mod on_stage;
pub(crate) mod overlay;
mod paint;
pub(crate) mod pane;
pub(crate) mod picture;
pub(crate) mod property;
mod relation;
mod skeleton;
mod sound;
mod table;
pub(crate) mod text;
pub(crate) mod transition;
pub(crate) mod tween;
pub(crate) mod widget;

use std::{sync::Arc, time::Duration};

use quadrille_scene::Scene;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use geometry::Pivot;
pub(crate) use object::{ChildKind, Object};
pub use objects::ObjectId;
use objects::Objects;
use table::Table;

use crate::{
    Settings, WarningKind,
    format::Str,
    library::{Asset, Library, Loaded, Source},
    warning::Warnings,
};

#[derive(Debug, Default)]
pub(crate) struct Stage {
    pub(crate) scene: Scene,
    pub(crate) library: Library,
    pub(crate) warnings: Warnings,
    pub(crate) settings: Settings,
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
    pub(crate) virtual_lists: Table<list::VirtualList>,
    entries: Table<text::entry::Entry>,
    pub(crate) skeletons: Table<skeleton::Skeleton>,
    sounds: Table<sound::Sounds>,
    pub(crate) interactions: Table<input::interaction::Interaction>,
    transitions: transition::Transitions,
    tweens: tween::Tweens,
    overlays: overlay::Overlays,
    on_stage_checks: on_stage::Checks,
    editing: text::entry::Editing,

    /// The components under construction, the outermost first.
    building: Vec<Asset>,
    backlog: backlog::Backlog,
    /// The pictures whose clips are playing.
    playing: FxHashSet<ObjectId>,
    /// The names of the blank inline images that the scene has been given.
    inline_spaces: FxHashSet<String>,
    budget: budget::Budget,
    pub(crate) router: input::router::Router,
}

impl Stage {
    /// Moves time on, and returns whether anything is still moving or waiting.
    pub(crate) fn advance(&mut self, elapsed: Duration) -> bool {
        input::router::settle(self);
        let seconds = elapsed.as_secs_f64();
        self.router.widgets.advance(&mut self.scene, elapsed);
        picture::advance_clips(self, elapsed);
        tween::advance(self, seconds);
        transition::advance(self, seconds);
        overlay::menu::advance(self, seconds);
        input::router::settle(self);
        self.time_to_wake().is_some()
    }

    pub(crate) fn time_to_wake(&self) -> Option<Duration> {
        let is_moving = overlay::menu::is_waiting(self)
            || !self.playing.is_empty()
            || tween::is_any_running(self)
            || transition::is_any_moving(self);
        if is_moving { Some(Duration::ZERO) } else { self.router.widgets.time_to_wake() }
    }

    /// An object that shows a part of a package, if any does: the outermost such object.
    pub(crate) fn user_of(&self, package: &Arc<Loaded>) -> Option<ObjectId> {
        let pictures = self.pictures.iter().filter_map(|(id, picture)| match &picture.source {
            Some(Source::Item(asset)) => Some((id, asset)),
            _ => None,
        });
        let instances = self
            .containers
            .iter()
            .filter_map(|(id, _)| Some((id, self.objects[id].source.as_ref()?)));
        let fonts = self.fields.iter().filter_map(|(id, field)| Some((id, field.font_item()?)));
        let skeletons =
            self.skeletons.iter().filter_map(|(id, skeleton)| Some((id, skeleton.item.as_ref()?)));
        let lists = self.virtual_lists.iter().map(|(id, list)| (id, &list.default_item));
        let uses = instances.chain(pictures).chain(fonts).chain(skeletons).chain(lists);
        uses.filter(|(_, asset)| Arc::ptr_eq(&asset.owner, package))
            .map(|(id, _)| id)
            .min_by_key(|&id| (self.objects[id].depth, id))
    }

    fn warn(&mut self, id: ObjectId, kind: WarningKind, message: impl Into<String>) {
        let item = self.objects.label(id);
        let message = message.into();
        if self.spend(id, item.len() + message.len()) {
            self.warnings.add(kind, item, message);
        }
    }

    fn warn_unsupported(&mut self, id: ObjectId, message: impl Into<String>) {
        self.warn(id, WarningKind::Unsupported, message);
    }
}
