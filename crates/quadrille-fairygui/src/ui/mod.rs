//! What game code calls. Each method checks its arguments, and leaves the work to the stage.

mod lists;
mod objects;
mod pages;
mod properties;

use std::{path::Path, time::Duration};

use quadrille_assets::Loader;
use quadrille_draw::{DrawList, View, glam::Vec2};
use quadrille_scene::{FontId, Image, Scene};

pub use pages::Page;

use crate::{
    Error, Event, Input, ObjectId, Package, Warning,
    stage::{Object, Stage, loader, picture, router, text},
};

/// Loaded packages, the live instances of their components, and the scene that they are drawn in.
///
/// Like a [`Scene`], it is plain CPU data and is `Send`.
#[derive(Debug, Default)]
pub struct Ui {
    stage: Stage,
}

impl From<Scene> for Ui {
    /// Draws over what the scene holds already.
    fn from(scene: Scene) -> Self {
        let mut ui = Self::new();
        ui.stage.scene = scene;
        ui
    }
}

const _: fn(Ui) -> Box<dyn Send> = |ui| Box::new(ui);

/// # Packages, fonts and pictures
impl Ui {
    /// How deep objects may nest.
    pub const MAX_DEPTH: usize = 100;
    /// The most objects that one call may create.
    pub const MAX_OBJECTS: usize = 100_000;
    /// How long a chain of reactions may be: a relation that moves a child that another follows,
    /// a controller that turns another, and so on.
    pub const MAX_CHAIN: usize = 500;
    /// The most work in one call. A step is one reaction, or a quarter of a byte of text.
    pub const MAX_STEPS: usize = 10_000_000;

    /// A UI with no packages, in an empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads a package with its atlases, and the packages that it needs from beside it.
    ///
    /// `path` is the descriptor, under any engine's name for it: `Bag_fui.bytes`, `Bag.fui`,
    /// `Bag.bin` or `Bag/package.xml`. [`Loader::with_reader`] serves files from an archive. A
    /// package that is loaded already stays as it is.
    ///
    /// # Errors
    /// If the descriptor itself cannot be read, or what it needs is past [`Loader::MAX_LOAD_BYTES`].
    /// Any other file that cannot be read gives a [`Warning`].
    pub fn load(&mut self, loader: &mut Loader, path: impl AsRef<Path>) -> Result<(), Error> {
        let package = Package::open(loader, &path)?;
        self.add_package(package, loader, path)
    }

    /// [`Ui::load`] for a descriptor that has been read from `path` already.
    pub fn add_package(
        &mut self,
        package: Package,
        loader: &mut Loader,
        path: impl AsRef<Path>,
    ) -> Result<(), Error> {
        let Stage { library, scene, warnings, .. } = &mut self.stage;
        Ok(library.load(package, path.as_ref(), loader, scene, warnings)?)
    }

    /// The loaded packages, in the order of their loading.
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.stage.library.packages()
    }

    /// Takes what was found unsupported or missing since the last call. Each is reported once.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.stage.warnings.take()
    }

    /// What [`Ui::set_default_font`] set.
    pub fn default_font(&self) -> Option<FontId> {
        self.stage.library.default_font
    }

    /// Sets the font of text that names no family, or one that has no font.
    pub fn set_default_font(&mut self, font: FontId) -> Result<(), Error> {
        self.stage.library.default_font = Some(font);
        self.act(text::refit_all_text)
    }

    /// Sets the font for a family that packages name, such as `Arial`. Case does not count.
    pub fn set_family_font(&mut self, family: &str, font: FontId) -> Result<(), Error> {
        self.stage.library.families.insert(family.trim().to_lowercase(), font);
        self.act(text::refit_all_text)
    }

    /// Gives a picture of your own a URL, such as `avatars/7`, for icons and rich text to show.
    /// What shows that URL already is updated.
    pub fn set_external_image(&mut self, url: &str, image: impl Into<Image>) -> Result<(), Error> {
        self.stage.library.images.insert(url.to_owned(), image.into());
        self.act(|stage| loader::reload_url(stage, url))
    }

    /// Chooses the branch, such as a language, for what is created from now on. The main branch
    /// has an empty name.
    pub fn set_branch(&mut self, branch: &str) {
        branch.clone_into(&mut self.stage.library.branch);
    }

    /// Sets a global variable, by which a controller that is created later may choose its home page.
    pub fn set_global(&mut self, name: &str, value: &str) {
        self.stage.globals.insert(name.to_owned(), value.to_owned());
    }

    /// Sets the scroll bars of panes that name none and are created from now on. The editor keeps
    /// these in its project, not in a package, so at first there are none.
    pub fn set_default_scroll_bars(
        &mut self,
        vertical: Option<&str>,
        horizontal: Option<&str>,
    ) -> Result<(), Error> {
        let url_of = |name: Option<&str>| {
            let asset = name.map(|name| self.stage.library.component(name)).transpose()?;
            let url = asset.map(|asset| format!("ui://{}{}", asset.owner.package.id(), asset.id));
            Ok::<_, Error>(url.unwrap_or_default().into())
        };
        self.stage.default_bars = [url_of(horizontal)?, url_of(vertical)?];
        Ok(())
    }
}

/// # Each frame
impl Ui {
    /// Acts on what the player did, and returns the events so far.
    pub fn handle(&mut self, input: Input) -> Result<Vec<Event>, Error> {
        self.act(|stage| router::handle(stage, input))?;
        Ok(self.stage.router.events.drain(..).collect())
    }

    /// Whether the last input was the UI's. If not, it is the game's.
    pub fn took_input(&self) -> bool {
        self.stage.router.took_input
    }

    /// The next event that [`Ui::handle`] has not returned, such as one that came with time.
    pub fn next_event(&mut self) -> Result<Option<Event>, Error> {
        if self.stage.router.events.is_empty() {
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

    /// Moves time on. Returns whether anything is moving or waiting, and so whether to keep drawing.
    pub fn advance(&mut self, elapsed: Duration) -> bool {
        let (behavior, scene) = self.widgets();
        behavior.advance(scene, elapsed);
        router::settle(&mut self.stage);
        picture::advance_clips(&mut self.stage, elapsed)
            | self.stage.router.behavior.time_to_wake().is_some()
    }

    /// Brings the scene up to date. [`Ui::build`] begins with this.
    pub fn update(&mut self) -> Result<(), Error> {
        self.act(router::settle)
    }

    /// Brings the draw list up to date, in time proportional to what has changed.
    pub fn build(&mut self, view: View) -> Result<&DrawList, Error> {
        self.stage.router.behavior.set_view(view);
        self.update()?;
        Ok(self.stage.scene.build(view)?)
    }

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.stage.scene
    }

    /// The scene, for fonts, textures and nodes of your own. Leave those of objects as they are.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.stage.scene
    }

    /// The behaviour that the objects run on, with the scene, for widgets, panes, layouts and tweens on
    /// nodes of your own. Their events come as [`Event::Widget`]. Leave its input and its clock to this.
    pub fn widgets(&mut self) -> (&mut quadrille_ui::Ui, &mut Scene) {
        (&mut self.stage.router.behavior, &mut self.stage.scene)
    }
}

impl Ui {
    fn act<T>(&mut self, change: impl FnOnce(&mut Stage) -> T) -> Result<T, Error> {
        let outcome = change(&mut self.stage);
        self.stage.finish_call().map(|()| outcome)
    }

    fn object(&self, id: ObjectId) -> Result<&Object, Error> {
        self.stage.objects.get(id).ok_or(Error::Removed)
    }

    /// What `find` finds of an object, which is then of the `expected` kind.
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
