//! Loading packages, and supplying the fonts, pictures and translations that they do not hold.

use std::path::Path;

use quadrille_assets::Loader;
use quadrille_scene::{FontId, Image};

use super::Ui;
use crate::{
    Error, Package, Settings, Translation, Warning,
    stage::{Stage, input::tooltip, loader, text},
};

/// # Packages, fonts and pictures
impl Ui {
    /// Loads a package with its atlases, and the packages that it needs.
    ///
    /// `path` is the descriptor, under any engine's name for it: `Bag_fui.bytes`, `Bag.fui`,
    /// `Bag.bin` or `Bag/package.xml`. [`Loader::with_reader`] serves files from an archive. A
    /// package that is loaded already stays as it is.
    ///
    /// Dependencies are looked for beside the descriptor, in a folder of their own name beside or
    /// inside the descriptor's folder, and along [`Settings::search_path`]. A dependency that is
    /// not found by its name is looked for by its id, in the same places.
    ///
    /// # Errors
    /// If the descriptor itself cannot be read, or what it needs is past [`Loader::MAX_LOAD_BYTES`].
    /// Any other file that cannot be read gives a [`Warning`].
    pub fn load(&mut self, loader: &mut Loader, path: impl AsRef<Path>) -> Result<(), Error> {
        let package = Package::open(loader, &path)?;
        self.add_package(package, loader, path)
    }

    /// Loads the atlases and the dependencies of a package whose descriptor has already been read
    /// from `path`. In all else it is [`Ui::load`].
    pub fn add_package(
        &mut self,
        package: Package,
        loader: &mut Loader,
        path: impl AsRef<Path>,
    ) -> Result<(), Error> {
        let Stage { library, scene, warnings, settings, .. } = &mut self.stage;
        Ok(library.load(
            (package, path.as_ref().into()),
            &settings.search_path,
            loader,
            scene,
            warnings,
        )?)
    }

    /// Unloads the package of this name, with its textures and fonts. Its dependencies stay loaded.
    ///
    /// # Errors
    /// If any object still shows a part of it.
    pub fn unload(&mut self, package: &str) -> Result<(), Error> {
        let unknown =
            || Error::not_found("the UI", "package", package, self.packages().map(Package::name));
        let loaded = self.stage.library.with_name(package).ok_or_else(unknown)?.clone();
        self.act(|stage| {
            tooltip::discard_label(stage);
            stage.flush();
        })?;
        if let Some(user) = self.stage.user_of(&loaded) {
            return Err(Error::InUse {
                package: package.to_owned(),
                object: self.stage.objects.label(user),
            });
        }
        self.stage.library.unload(&loaded, &mut self.stage.scene);
        Ok(())
    }

    /// The loaded packages, in the order of their loading.
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.stage.library.packages()
    }

    /// Takes the warnings about unsupported or missing things since the last call. Each is reported
    /// once.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        self.stage.warnings.take()
    }

    /// The settings that apply to all packages.
    pub fn settings(&self) -> &Settings {
        &self.stage.settings
    }

    /// The settings that apply to all packages, for changing them. Do so before loading and
    /// creating what they concern.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.stage.settings
    }

    /// The font that [`Ui::set_default_font`] set.
    pub fn default_font(&self) -> Option<FontId> {
        self.stage.library.default_font
    }

    /// Sets the font of text that names no family, or names a family for which no font is set.
    pub fn set_default_font(&mut self, font: FontId) -> Result<(), Error> {
        self.stage.library.default_font = Some(font);
        self.act(text::refit_all_text)
    }

    /// The font that [`Ui::set_family_font`] set for a family.
    pub fn family_font(&self, family: &str) -> Option<FontId> {
        self.stage.library.family(family)
    }

    /// Sets the font for a family that packages name, such as `Arial`. Case does not count.
    pub fn set_family_font(&mut self, family: &str, font: FontId) -> Result<(), Error> {
        self.stage.library.families.insert(family.trim().to_lowercase(), font);
        self.act(text::refit_all_text)
    }

    /// The picture that [`Ui::set_external_image`] gave this URL to.
    pub fn external_image(&self, url: &str) -> Option<&Image> {
        self.stage.library.images.get(url)
    }

    /// Gives a picture of your own a URL, such as `avatars/7`, for icons and rich text to show.
    /// What shows that URL already is updated.
    pub fn set_external_image(&mut self, url: &str, image: impl Into<Image>) -> Result<(), Error> {
        self.stage.library.images.insert(url.to_owned(), image.into());
        self.act(|stage| loader::reload_url(stage, url))
    }

    /// Removes the picture that [`Ui::set_external_image`] gave this URL to, and returns it. No
    /// object shows the picture afterwards, so you can remove its texture.
    pub fn remove_external_image(&mut self, url: &str) -> Result<Option<Image>, Error> {
        let image = self.stage.library.images.remove(url);
        self.act(|stage| {
            loader::reload_url(stage, url);
            stage.flush();
            image
        })
    }

    /// The translation in use: see [`Ui::set_translation`].
    pub fn translation(&self) -> &Translation {
        &self.stage.library.translation
    }

    /// Switches the language of every text that came from a package, also on screens that are up. Your own texts stay.
    pub fn set_translation(&mut self, translation: Translation) -> Result<(), Error> {
        self.stage.library.translation = translation;
        self.act(text::refit_all_text)
    }

    /// The name of the branch in use: see [`Ui::set_branch`].
    pub fn branch(&self) -> &str {
        &self.stage.library.branch
    }

    /// Chooses the branch, such as a language, for what is created from now on. The main branch
    /// has an empty name.
    pub fn set_branch(&mut self, branch: &str) {
        branch.clone_into(&mut self.stage.library.branch);
    }

    /// The value of a global variable: see [`Ui::set_global`].
    pub fn global(&self, name: &str) -> Option<&str> {
        self.stage.globals.get(name).map(String::as_str)
    }

    /// Sets a global variable, by which a controller that is created later may choose its home page.
    pub fn set_global(&mut self, name: &str, value: &str) {
        self.stage.globals.insert(name.to_owned(), value.to_owned());
    }

    /// The URLs of the vertical and the horizontal bar that [`Ui::set_default_scroll_bars`] set.
    pub fn default_scroll_bars(&self) -> [Option<&str>; 2] {
        [1, 0].map(|axis| Some(&*self.stage.default_bars[axis]).filter(|url| !url.is_empty()))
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
            Ok::<_, Error>(asset.map(|asset| asset.url()).unwrap_or_default().into())
        };
        self.stage.default_bars = [url_of(horizontal)?, url_of(vertical)?];
        Ok(())
    }
}
