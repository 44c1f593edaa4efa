//! Scene files. `docs/scene-files.md` describes the format.

mod common;
mod fonts;
mod image;
mod layout;
mod nodes;
mod paint;
#[cfg(test)]
mod schema;
mod sections;
mod shape;
mod sprite;
mod text;
mod tree;
mod values;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    time::Duration,
};

use quadrille_draw::{AlphaBlend, Color, ColorSpace, DrawList, Texture, TextureId, View};
use quadrille_scene::{Animation, Background, FontId, NodeId, Scene};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    AssetError, Atlas, Budget, Loader,
    json::{Object, Source},
};
use sprite::Playing;
use values::{Hex, Named, Whole, names};

/// A scene that was read from a file, with what the file says of its picture.
#[derive(Debug)]
pub struct SceneFile {
    scene: Scene,
    #[cfg(feature = "ui")]
    ui: quadrille_ui::Ui,
    size: [u32; 2],
    background: Color,
    names: Names,
    path: PathBuf,
    text: String,
    /// Where in the text each node begins.
    places: Vec<(NodeId, usize)>,
    animations: Vec<(NodeId, Playing)>,
}

// Both must be `Send`, so that a game can load on another thread.
const _: fn(Loader, SceneFile) -> Box<dyn Send> = |loader, file| Box::new((loader, file));

#[derive(Debug, Default)]
struct Names {
    textures: Named<TextureId>,
    atlases: Named<Atlas>,
    fonts: Named<FontId>,
    nodes: Named<NodeId>,
}

impl SceneFile {
    /// The longest scene file.
    pub const MAX_FILE_BYTES: usize = 32 << 20;
    /// A JSON Schema of the format, for editors.
    pub const SCHEMA: &str = include_str!("scene.schema.json");

    /// The scene.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The scene, to change.
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// The scene, to keep.
    pub fn into_scene(self) -> Scene {
        self.scene
    }

    /// The UI that holds the file's layouts, with the scene. Widgets for its nodes go in the same one.
    #[cfg(feature = "ui")]
    pub fn widgets(&mut self) -> (&mut quadrille_ui::Ui, &mut Scene) {
        (&mut self.ui, &mut self.scene)
    }

    /// The UI and the scene, to keep. A file that has layouts needs both.
    #[cfg(feature = "ui")]
    pub fn into_widgets(self) -> (quadrille_ui::Ui, Scene) {
        (self.ui, self.scene)
    }

    /// The view of the file's `size`.
    pub fn view(&self) -> View {
        View::new(self.size[0], self.size[1])
    }

    /// The view that shows the same with `scale` pixels to a unit.
    pub fn view_at(&self, scale: f32) -> View {
        let [width, height] = self.size.map(|side| ((side as f32 * scale).round() as u32).max(1));
        View::new(width, height).with_scale(scale)
    }

    /// The colour to clear the target to.
    pub fn background(&self) -> Color {
        self.background
    }

    /// The node with this `name`.
    pub fn node(&self, name: &str) -> Option<NodeId> {
        self.names.nodes.get(name).copied()
    }

    /// The entry of `textures` with this name.
    pub fn texture(&self, name: &str) -> Option<TextureId> {
        self.names.textures.get(name).copied()
    }

    /// The entry of `atlases` with this name.
    pub fn atlas(&self, name: &str) -> Option<&Atlas> {
        self.names.atlases.get(name)
    }

    /// The entry of `fonts` with this name.
    pub fn font(&self, name: &str) -> Option<FontId> {
        self.names.fonts.get(name).copied()
    }

    /// Whether the file has animations for [`SceneFile::set_time`] to play.
    pub fn is_animated(&self) -> bool {
        !self.animations.is_empty()
    }

    /// Shows the frame that each of the file's animations has reached by `time`.
    pub fn set_time(&mut self, time: Duration) {
        // A node that was removed since has nothing left to animate.
        self.animations.retain(|(node, playing)| {
            playing
                .sprite_at(time)
                .is_some_and(|sprite| self.scene.set_sprite(*node, sprite).is_ok())
        });
    }

    /// [`Scene::build`], after any layout for the view, with errors that say where in the file the node is.
    pub fn build(&mut self, view: View) -> Result<&DrawList, AssetError> {
        #[cfg(feature = "ui")]
        {
            self.ui.set_view(view);
            self.ui.update_layout(&mut self.scene);
        }
        let source = Source { path: &self.path, text: &self.text };
        self.scene.build(view).map_err(|error| {
            match self.places.iter().find(|(id, _)| *id == error.node()) {
                Some(&(_, offset)) => source.error_at(offset, error.fault()),
                None => AssetError::new(&self.path, error),
            }
        })
    }
}

names!(ColorSpaceName for ColorSpace { Gamma, Linear });
names!(AlphaBlendName for AlphaBlend { Over, Additive });

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct FileFields<'a> {
    /// For editors.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    size: [Whole<1, { Texture::MAX_SIZE }>; 2],
    background: Option<Hex>,
    color_space: Option<ColorSpaceName>,
    alpha_blend: Option<AlphaBlendName>,
    #[serde(borrow)]
    #[cfg_attr(test, schemars(with = "Option<schema::Section<image::TextureFields>>"))]
    textures: Option<&'a RawValue>,
    #[serde(borrow)]
    #[cfg_attr(test, schemars(with = "Option<schema::Section<image::AtlasFields>>"))]
    atlases: Option<&'a RawValue>,
    // The module `tree` reads the value.
    #[serde(borrow, default, rename = "nodes")]
    #[cfg_attr(test, schemars(with = "Vec<schema::AnyNode>"))]
    _nodes: Vec<&'a RawValue>,
}

/// A scene file while it is being read.
struct Reader<'a> {
    source: Source<'a>,
    loader: &'a mut Loader,
    budget: Budget,
    scene: Scene,
    #[cfg(feature = "ui")]
    ui: quadrille_ui::Ui,
    names: Names,
    /// The names of the textures that hold pages of fonts, which the CPU has to read.
    font_textures: BTreeSet<String>,
    places: Vec<(NodeId, usize)>,
    animations: Vec<(NodeId, Playing)>,
    /// The atlases' animations by atlas, name and interval, so that nodes share their frames.
    named_animations: BTreeMap<(String, String, Duration), Animation>,
}

impl Loader {
    /// Reads a scene file, with the textures and fonts that it names.
    pub fn scene(&mut self, path: impl AsRef<Path>) -> Result<SceneFile, AssetError> {
        let path = path.as_ref();
        let bytes = self.read_at_most(path, SceneFile::MAX_FILE_BYTES)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        let source = Source { path, text: &text };
        let top = tree::Part::of_file(source)?;
        let mut root = Object::new(source, top.place, top.fields);
        let text_sections = root.take()?;
        let fields: FileFields<'_> = root.finish()?;

        let mut scene = Scene::new();
        scene.set_color_space(fields.color_space.map(ColorSpace::from).unwrap_or_default());
        scene.set_alpha_blend(fields.alpha_blend.map(AlphaBlend::from).unwrap_or_default());
        let size = fields.size.map(|side| side.0);
        let mut reader = Reader {
            source,
            loader: self,
            budget: Budget::default(),
            scene,
            #[cfg(feature = "ui")]
            ui: quadrille_ui::Ui::new(View::new(size[0], size[1])),
            names: Names::default(),
            font_textures: BTreeSet::new(),
            places: Vec::new(),
            animations: Vec::new(),
            named_animations: BTreeMap::new(),
        };
        let textures = reader.open_section(fields.textures, Reader::open_texture)?;
        let atlases = reader.open_section(fields.atlases, Reader::open_atlas)?;
        let fonts = reader.open_fonts(&text_sections, &textures)?;
        reader.names.textures = reader.load_section(textures, Reader::texture)?;
        reader.names.atlases = reader.load_section(atlases, Reader::atlas)?;
        reader.text_sections(text_sections, fonts)?;
        reader.nodes(top.nodes)?;

        #[cfg(feature = "ui")]
        reader.ui.update_layout(&mut reader.scene);
        let Reader {
            mut scene,
            #[cfg(feature = "ui")]
            ui,
            names,
            places,
            animations,
            ..
        } = reader;
        let background = fields.background.map_or(Color::TRANSPARENT, |color| color.0);
        scene.set_background(Background::Color(background));
        Ok(SceneFile {
            scene,
            #[cfg(feature = "ui")]
            ui,
            size,
            background,
            names,
            path: path.to_owned(),
            text,
            places,
            animations,
        })
    }
}
