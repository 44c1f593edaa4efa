//! One component of a package, for `render` and `view`.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use quadrille::{
    DrawList, Loader, Texture, View,
    fairygui::{ObjectId, Package, Ui},
    glam::Vec2,
};

use super::{
    pages::turn,
    script::Script,
    setup::{Setup, component_url, print_warnings},
};

#[derive(clap::Args)]
#[command(next_help_heading = "For a FairyGUI package", mut_args(needs_component))]
pub(crate) struct ComponentChoice {
    /// The component to show.
    #[arg(long, value_name = "NAME")]
    component: Option<String>,
    /// Resize the component, so that its relations act.
    #[arg(long, value_name = "WxH", value_parser = size, requires = "component")]
    size: Option<[u32; 2]>,
    /// Turn a controller to a page, by name or by index. `child.controller` is a child's.
    #[arg(long = "page", value_name = "CONTROLLER=PAGE", value_parser = page, requires = "component")]
    pages: Vec<(String, String)>,
    /// Run these steps first, as `package replay` does.
    #[arg(long, value_name = "FILE", requires = "component")]
    script: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

/// A component with its top left corner at the origin.
pub(crate) struct Instance {
    pub(super) ui: Ui,
    pub(super) root: ObjectId,
    pub(super) size: [u32; 2],
}

impl ComponentChoice {
    /// Returns `None` if the file is not a package and no component was asked for.
    ///
    /// A picture without a script shows the component as designed, so its transitions do not play by
    /// themselves.
    pub(crate) fn load(
        &self,
        loader: &mut Loader,
        path: &Path,
        is_picture: bool,
    ) -> Result<Option<Instance>> {
        let Some(name) = &self.component else {
            return if is_package(path) { ask_for_component(loader, path) } else { Ok(None) };
        };
        let (mut ui, package) = self.setup.load(loader, path)?;
        ui.settings_mut().auto_plays = !is_picture || self.script.is_some();
        // The pages that were asked for are there from the start, with no tween to them.
        ui.settings_mut().tweens_gears = false;
        let root = self
            .create(&mut ui, &component_url(&package, name))
            .with_context(|| path.display().to_string());
        ui.settings_mut().tweens_gears = true;
        let root = root.and_then(|root| self.run_script(&mut ui, root, loader).map(|()| root));
        print_warnings(&mut ui);
        let root = root?;
        let size = ui.size(root)?.ceil().max(Vec2::ONE).as_uvec2().into();
        Ok(Some(Instance {
            size: self.size.filter(|_| self.script.is_none()).unwrap_or(size),
            root,
            ui,
        }))
    }

    fn create(&self, ui: &mut Ui, url: &str) -> Result<ObjectId> {
        let root = ui.create(url)?;
        if let Some(size) = self.size {
            ui.set_size(root, size.map(|side| side as f32))?;
        }
        for (path, page) in &self.pages {
            turn(ui, root, path, page, true)?;
        }
        ui.set_position(root, Vec2::ZERO)?;
        let bounds = ui.bounds_in_parent(root)?;
        ui.set_position(root, -bounds.min)?;
        Ok(root)
    }

    fn run_script(&self, ui: &mut Ui, root: ObjectId, loader: &mut Loader) -> Result<()> {
        let Some(path) = &self.script else { return Ok(()) };
        Script::open(loader, path)?.run(ui, root).with_context(|| path.display().to_string())
    }
}

impl Instance {
    /// All of it, at this many pixels to a UI unit.
    pub(crate) fn build_at(&mut self, scale: f32) -> Result<&DrawList> {
        let [width, height] = self.size.map(|side| ((side as f32 * scale).round() as u32).max(1));
        self.ui.build(View::new(width, height).with_scale(scale))?;
        crate::output::text_warnings(self.ui.scene_mut());
        Ok(self.ui.scene().draw_list())
    }
}

/// Makes the options of `Setup` require `--component` here. `package preview` takes them without it.
fn needs_component(argument: clap::Arg) -> clap::Arg {
    let shared = [
        "fonts",
        "no_system_fonts",
        "branch",
        "vertical_bar",
        "horizontal_bar",
        "strings",
        "search_path",
        "tooltip",
    ];
    if shared.contains(&argument.get_id().as_str()) {
        argument.requires("component")
    } else {
        argument
    }
}

/// Only a regular file is looked at: reading from a pipe would take the start of a scene file away.
fn is_package(path: &Path) -> bool {
    let mut start = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && Package::is_descriptor(&start)
}

fn ask_for_component<T>(loader: &mut Loader, path: &Path) -> Result<T> {
    let package = Package::open(loader, path)?;
    let mut components: Vec<_> = package.components().collect();
    components.sort_by_key(|one| (!one.is_exported(), one.name()));
    let names: Vec<_> = components.iter().map(|one| one.name()).collect();
    bail!(
        "{}: this is a FairyGUI package, so give --component: {}",
        path.display(),
        names.join(", ")
    )
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let most = Texture::MAX_SIZE;
    let side = |text: &str| text.parse().ok().filter(|side| (1..=most).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or(format!("expected a width and a height from 1 to {most}, such as 1280x720"))
}

fn page(text: &str) -> Result<(String, String), &'static str> {
    let (controller, page) =
        text.split_once('=').ok_or("expected CONTROLLER=PAGE, such as tab=2")?;
    Ok((controller.to_owned(), page.to_owned()))
}
