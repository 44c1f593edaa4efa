//! What game code calls. Each method checks its arguments, and leaves the work to the stage.

mod input;
mod keys;
mod lists;
mod objects;
mod overlays;
mod packages;
mod pages;
mod placement;
mod properties;
mod scrolling;
mod skeleton;
mod transitions;

use std::{fmt, time::Duration};

use quadrille_draw::{DrawList, Insets, Rect, View, glam::Vec2};
use quadrille_scene::Scene;

pub use pages::Page;
pub use skeleton::Skeleton;

use crate::{
    Error, Event, Input, ObjectId,
    stage::{Object, Stage, input::router, overlay::screen},
};

/// Loaded packages, the live instances of their components, and the scene that they are drawn in.
///
/// Like a [`Scene`], it is plain CPU data and is `Send`.
#[derive(Default)]
pub struct Ui {
    stage: Stage,
    /// The error that stopped [`Ui::advance`], kept until the next update reports it.
    failure: Option<Error>,
}

/// The objects are left out, because their texts may be passwords.
impl fmt::Debug for Ui {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ui")
            .field("packages", &Vec::from_iter(self.packages().map(|package| package.name())))
            .finish_non_exhaustive()
    }
}

impl From<Scene> for Ui {
    /// Makes a UI that draws over what the scene already holds.
    fn from(scene: Scene) -> Self {
        let mut ui = Self::new();
        ui.stage.scene = scene;
        ui
    }
}

const _: fn(Ui) -> Box<dyn Send> = |ui| Box::new(ui);

impl Ui {
    /// How deep objects may nest.
    pub const MAX_DEPTH: usize = 100;
    /// The most objects that one call may create.
    pub const MAX_OBJECTS: usize = 100_000;
    /// How long a chain of reactions may be: a relation that moves a child that another follows,
    /// a controller that turns another, and so on.
    pub const MAX_CHAIN: usize = 500;
    /// The most steps of work that one call may do, beyond those needed to lay out again all that
    /// existed before it. A step is one reaction, or a quarter of a byte of text.
    pub const MAX_STEPS: usize = 10_000_000;
    /// The most events that wait to be read. Older ones are dropped.
    pub const MAX_EVENTS: usize = 100_000;

    /// A UI with no packages, in an empty scene.
    pub fn new() -> Self {
        Self::default()
    }
}

/// # Each frame
impl Ui {
    /// Acts on an input from the player, and returns whether the UI took it. An input that the UI
    /// did not take is for the game to handle.
    pub fn send(&mut self, input: Input) -> Result<bool, Error> {
        self.act(|stage| router::send(stage, input))
    }

    /// Calls [`Ui::send`], then takes and returns all the events so far. This suits a game that
    /// answers input at once.
    pub fn handle(&mut self, input: Input) -> Result<Vec<Event>, Error> {
        self.send(input)?;
        Ok(self.stage.router.events.drain(..).collect())
    }

    /// The next thing that happened. Call it each frame until there is none, between [`Ui::advance`] and
    /// [`Ui::build`].
    pub fn next_event(&mut self) -> Result<Option<Event>, Error> {
        let Stage { router, objects, .. } = &mut self.stage;
        let is_obsolete = |event: &mut Event| matches!(event, Event::ItemShown { item, .. } if objects.get(*item).is_none());
        // An answer to an earlier event may have removed the list.
        while router.events.pop_front_if(is_obsolete).is_some() {}
        if router.events.is_empty() {
            self.update()?;
        }
        Ok(self.stage.router.events.pop_front())
    }

    /// The object that would take the pointer at a point in UI units. There is none under a node of
    /// your own, unless that is inside an object.
    pub fn hit_test(&mut self, point: impl Into<Vec2>) -> Result<Option<ObjectId>, Error> {
        self.act(Stage::flush)?;
        Ok(self
            .stage
            .scene
            .hit_test(point)
            .and_then(|node| router::object_around(&self.stage, node)))
    }

    /// Moves time on. Returns whether anything is moving or waiting, and so whether to keep
    /// drawing. If the work passes a limit, the next [`Ui::update`] returns the error.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        self.act(|stage| stage.advance(elapsed)).unwrap_or_else(|error| {
            self.failure.get_or_insert(error);
            true
        })
    }

    /// How long the host can sleep if no input comes: zero while anything moves, and none if nothing will.
    pub fn time_to_wake(&self) -> Option<Duration> {
        self.stage.time_to_wake()
    }

    /// Brings the scene up to date. [`Ui::build`] begins with this.
    pub fn update(&mut self) -> Result<(), Error> {
        if let Some(error) = self.failure.take() {
            return Err(error);
        }
        self.act(router::settle)
    }

    /// The view that [`Ui::set_view`] or [`Ui::build`] was last given.
    pub fn view(&self) -> View {
        self.stage.router.widgets.view()
    }

    /// Sets the view that windows and pop-ups keep to, and whose scale chooses among `@2x` variants.
    /// [`Ui::build`] does this too.
    pub fn set_view(&mut self, view: View) -> Result<(), Error> {
        self.act(|stage| screen::set_view(stage, view))
    }

    /// The view less what [`Ui::set_safe_area`] keeps clear.
    pub fn safe_area(&self) -> Rect {
        self.stage.router.widgets.safe_area()
    }

    /// Sets how far, in UI units, pop-ups, centred windows and [`FullScreen::SafeArea`](crate::FullScreen::SafeArea)
    /// keep from each edge of the view, as for a notch.
    pub fn set_safe_area(&mut self, insets: impl Into<Insets>) -> Result<(), Error> {
        self.act(|stage| screen::set_safe_area(stage, insets.into()))
    }

    /// Brings the draw list up to date, in time proportional to what has changed.
    pub fn build(&mut self, view: View) -> Result<&DrawList, Error> {
        self.set_view(view)?;
        self.update()?;
        Ok(self.stage.scene.build(view)?)
    }

    /// The scene that the objects are drawn in.
    pub fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    /// The scene, for adding fonts, textures and nodes of your own. Do not change the nodes of
    /// objects.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.stage.scene
    }

    /// The `quadrille-ui` instance that the objects run on, and the scene. Use them for widgets,
    /// panes, layouts and tweens on nodes of your own, whose events come as [`Event::Widget`]. Do
    /// not send input to the instance or advance it: [`Ui::send`] and [`Ui::advance`] do that.
    pub fn widgets(&mut self) -> (&mut quadrille_ui::Ui, &mut Scene) {
        (&mut self.stage.router.widgets, &mut self.stage.scene)
    }
}

impl Ui {
    /// Runs `change` as one call, with a work budget of its own, and reports any limit that it
    /// passed.
    fn act<T>(&mut self, change: impl FnOnce(&mut Stage) -> T) -> Result<T, Error> {
        let outcome = change(&mut self.stage);
        self.stage.finish_call().map(|()| outcome)
    }

    /// [`Ui::act`], after a check that the object exists.
    fn change(&mut self, id: ObjectId, change: impl FnOnce(&mut Stage)) -> Result<(), Error> {
        self.object(id)?;
        self.act(change)
    }

    fn object(&self, id: ObjectId) -> Result<&Object, Error> {
        self.stage.objects.get(id).ok_or(Error::Removed)
    }

    /// Returns what `find` finds. If it finds nothing, the error says that the object is not
    /// `expected`.
    fn require<'a, T>(
        &'a self,
        id: ObjectId,
        expected: &'static str,
        find: impl FnOnce(&'a Stage) -> Option<T>,
    ) -> Result<T, Error> {
        let kind = self.object(id)?.kind;
        find(&self.stage).ok_or_else(|| Error::WrongKind {
            object: self.stage.objects.label(id),
            kind,
            expected,
        })
    }
}
