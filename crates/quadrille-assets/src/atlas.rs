//! Atlases in TexturePacker's JSON.

use std::{
    collections::BTreeMap,
    ops::Bound,
    path::{Path, PathBuf},
    time::Duration,
};

use quadrille_draw::{Insets, Rect, Sampling, TextureId, glam::Vec2};
use quadrille_scene::{Animation, Image, Scene, Sprite, Turn};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    AssetError, Budget, Loader, PictureFile,
    json::{Object, Source},
};

/// Named sprites, on one texture or several.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    entries: BTreeMap<String, Entry>,
    sequences: BTreeMap<String, Vec<String>>,
    textures: Vec<TextureId>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    sprite: Sprite,
    borders: Option<Insets>,
    /// As a share of the size.
    pivot: Option<Vec2>,
    duration: Option<Duration>,
}

impl Atlas {
    /// The sprite with this name.
    pub fn sprite(&self, name: &str) -> Option<Sprite> {
        Some(self.entries.get(name)?.sprite)
    }

    /// The sprite with this name, nine-sliced if the file gives it borders.
    pub fn image(&self, name: &str) -> Option<Image> {
        let Entry { sprite, borders, .. } = *self.entries.get(name)?;
        Some(Image::from(sprite).with_nine_slice(borders.unwrap_or_default()))
    }

    /// The pivot that the file gives a sprite, in texels from its untrimmed top left.
    pub fn pivot(&self, name: &str) -> Option<Vec2> {
        let entry = self.entries.get(name)?;
        Some(entry.pivot? * entry.sprite.size())
    }

    /// The animation that the file lists under `name`. Failing that, the sprites that are called
    /// `name` and a number, such as `walk_2.png` and `walk_10.png`, in the order of the numbers.
    ///
    /// A frame lasts `interval`, unless the file gives it a duration.
    pub fn animation(&self, name: &str, interval: Duration) -> Option<Animation> {
        let entries: Vec<_> = match self.sequences.get(name) {
            Some(listed) => listed.iter().filter_map(|name| self.entries.get(name)).collect(),
            None => {
                let number = |(own, entry): (&String, _)| Some((frame_number(own, name)?, entry));
                let later = self.entries.range::<str, _>((Bound::Included(name), Bound::Unbounded));
                let alike = later.take_while(|(own, _)| own.starts_with(name));
                let mut numbered: Vec<_> = alike.filter_map(number).collect();
                numbered.sort_by_key(|frame| frame.0);
                numbered.into_iter().map(|frame| frame.1).collect()
            }
        };
        let frames = entries.iter().map(|entry| (entry.sprite, entry.duration.unwrap_or(interval)));
        (!entries.is_empty()).then(|| Animation::new(frames))
    }

    /// The names of the sprites, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// The textures that were added to the scene.
    pub fn textures(&self) -> &[TextureId] {
        &self.textures
    }
}

fn frame_number(sprite: &str, animation: &str) -> Option<u64> {
    let rest = sprite.strip_prefix(animation)?.trim_start_matches([' ', '_', '-', '/']);
    rest.split('.').next()?.parse().ok()
}

#[derive(Deserialize)]
struct FileFields<'a> {
    #[serde(borrow)]
    frames: Option<&'a RawValue>,
    #[serde(borrow)]
    meta: Option<&'a RawValue>,
    /// In place of the two above, in a file of several pictures. Each is its own `meta`.
    #[serde(borrow)]
    textures: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    animations: Option<&'a RawValue>,
}

impl<'a> FileFields<'a> {
    /// The fields, and the object that describes each picture.
    fn read(source: Source<'a>) -> Result<(Self, Vec<&'a RawValue>), AssetError> {
        let mut file: Self = Object::read(source, source.text)?.take()?;
        let pictures = file.textures.take().or(file.meta.map(|meta| vec![meta]));
        let no_picture =
            || source.error(source.text, "an atlas needs `meta`, with the name of its `image`");
        Ok((file, pictures.ok_or_else(no_picture)?))
    }
}

#[derive(Deserialize)]
struct PictureFields<'a> {
    image: String,
    size: Option<Size>,
    #[serde(borrow)]
    frames: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FrameFields {
    filename: Option<String>,
    /// The size is that of the upright sprite.
    frame: Area,
    rotated: Option<bool>,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    borders: Option<Borders>,
    /// The centre cell.
    scale9_borders: Option<Area>,
    /// In milliseconds.
    duration: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Borders {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl FrameFields {
    fn entry(&self, texture: TextureId, room: Vec2) -> Result<Entry, String> {
        let Area { x, y, w, h } = self.frame;
        let (region, turn) = match self.rotated {
            Some(true) => (Rect::new(x, y, h, w), Turn::Clockwise),
            _ => (Rect::new(x, y, w, h), Turn::None),
        };
        if w < 0.0 || h < 0.0 || !Rect::from_size(room).contains_rect(region) {
            let (size, Vec2 { x: width, y: height }) = (region.size(), room);
            return Err(format!(
                "{}×{} texels at {x}, {y} are not inside the picture's {width}×{height}",
                size.x, size.y
            ));
        }
        let offset = self.sprite_source_size.map_or(Vec2::ZERO, |at| Vec2::new(at.x, at.y));
        let full =
            self.source_size.map_or(offset + Vec2::new(w, h), |size| Vec2::new(size.w, size.h));
        let sprite = Sprite::new(texture, region).with_turn(turn).with_trim(offset, full);
        let around = |Area { x, y, w, h }| [x, y, full.x - x - w, full.y - y - h];
        let borders =
            self.borders.map(|Borders { left, top, right, bottom }| [left, top, right, bottom]);
        let duration = self.duration.map(|ms| Duration::try_from_secs_f64(f64::from(ms) / 1000.0));
        Ok(Entry {
            sprite,
            borders: borders.or(self.scale9_borders.map(around)).map(Insets::from),
            pivot: self.pivot.or(self.anchor).map(|at| Vec2::new(at.x, at.y)),
            duration: duration.transpose().map_err(|cause| format!("duration: {cause}"))?,
        })
    }
}

impl Loader {
    /// Reads an atlas in TexturePacker's JSON, hash or array, and adds its pictures to `scene`.
    ///
    /// ```no_run
    /// # use quadrille_scene::{Node, NodeId, Scene};
    /// let mut scene = Scene::new();
    /// let atlas = quadrille_assets::Loader::new().atlas(&mut scene, "ui/atlas.json")?;
    /// let coin = atlas.sprite("coin.png").ok_or("the atlas has no coin")?;
    /// scene.add(NodeId::ROOT, Node::image(coin))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn atlas(
        &mut self,
        scene: &mut Scene,
        path: impl AsRef<Path>,
    ) -> Result<Atlas, AssetError> {
        self.atlas_with_sampling(scene, path, Sampling::default())
    }

    /// [`Loader::atlas`], with pictures that are read between texels in another way.
    pub fn atlas_with_sampling(
        &mut self,
        scene: &mut Scene,
        path: impl AsRef<Path>,
        sampling: Sampling,
    ) -> Result<Atlas, AssetError> {
        self.open_atlas(path.as_ref(), &mut Budget::default())?.add_to(scene, sampling)
    }

    pub(crate) fn open_atlas(
        &mut self,
        path: &Path,
        budget: &mut Budget,
    ) -> Result<OpenAtlas, AssetError> {
        let text = encoding_rs::UTF_8.decode(&self.read(path)?).0.into_owned();
        budget.charge(path, text.len() as u64)?;
        let source = Source { path, text: &text };
        let open = |json: &RawValue| {
            let mut object = Object::read(source, json.get())?;
            let file = source.resolve(&object.take::<PictureFields<'_>>()?.image);
            self.open_picture(&file, budget).map_err(|cause| object.error("image", cause))
        };
        let pictures =
            FileFields::read(source)?.1.into_iter().map(open).collect::<Result<_, _>>()?;
        Ok(OpenAtlas { path: path.to_owned(), text, pictures })
    }
}

/// An atlas whose pictures have not been decoded.
pub(crate) struct OpenAtlas {
    path: PathBuf,
    text: String,
    pictures: Vec<PictureFile>,
}

impl OpenAtlas {
    /// After an error, the scene is as it was.
    pub(crate) fn add_to(self, scene: &mut Scene, sampling: Sampling) -> Result<Atlas, AssetError> {
        let source = Source { path: &self.path, text: &self.text };
        let mut reader = Reader { source, scene, sampling, atlas: Atlas::default() };
        let read = reader.read(self.pictures);
        let Reader { scene, atlas, .. } = reader;
        if read.is_err() {
            atlas.textures.iter().for_each(|&texture| drop(scene.remove_texture(texture)));
        }
        read.map(|()| atlas)
    }
}

struct Reader<'a> {
    source: Source<'a>,
    scene: &'a mut Scene,
    sampling: Sampling,
    atlas: Atlas,
}

impl<'a> Reader<'a> {
    fn read(&mut self, pictures: Vec<PictureFile>) -> Result<(), AssetError> {
        let source = self.source;
        let (file, described) = FileFields::read(source)?;
        for (json, picture) in described.into_iter().zip(pictures) {
            self.picture(json.get(), picture, file.frames)?;
        }
        let Some(animations) = file.animations else { return Ok(()) };
        for field in Object::read(source, animations.get())?.fields() {
            let frames: Vec<String> = source.parse(field.value)?;
            if let Some(missing) =
                frames.iter().find(|&name| !self.atlas.entries.contains_key(name))
            {
                return Err(source.error(field.value, format_args!("`frames` has no `{missing}`")));
            }
            self.atlas.sequences.insert(field.name.to_string(), frames);
        }
        Ok(())
    }

    fn picture(
        &mut self,
        json: &'a str,
        file: PictureFile,
        frames: Option<&'a RawValue>,
    ) -> Result<(), AssetError> {
        let source = self.source;
        let mut object = Object::read(source, json)?;
        let fields: PictureFields<'a> = object.take()?;
        let frames = fields
            .frames
            .or(frames)
            .ok_or_else(|| source.error(source.text, "an atlas needs `frames`"))?;
        let texture = file.decode().map_err(|cause| object.error("image", cause))?;
        // The frames count texels of the picture as it was packed, which may since have been resized.
        let room = fields.size.map_or(texture.uv_size(), |size| Vec2::new(size.w, size.h));
        let texture =
            self.scene.add_texture(texture.with_uv_size(room).with_sampling(self.sampling));
        self.atlas.textures.push(texture);

        let frames: Vec<_> = if frames.get().starts_with('[') {
            source
                .parse::<Vec<&RawValue>>(frames.get())?
                .iter()
                .map(|frame| (None, frame.get()))
                .collect()
        } else {
            let named = Object::read(source, frames.get())?;
            named.fields().iter().map(|field| (Some(field.name.to_string()), field.value)).collect()
        };
        for (key, json) in frames {
            let mut frame: FrameFields = Object::read(source, json)?.take()?;
            let name = key
                .or(frame.filename.take())
                .ok_or_else(|| source.error(json, "missing field `filename`"))?;
            let entry = frame
                .entry(texture, room)
                .map_err(|cause| source.error(json, format_args!("{name}: {cause}")))?;
            if self.atlas.entries.insert(name.clone(), entry).is_some() {
                return Err(source.error(json, format_args!("`{name}` is defined twice")));
            }
        }
        Ok(())
    }
}
