//! Atlases in TexturePacker's JSON, which Aseprite and most other packers write too.

mod aseprite;
mod frame;
mod open;
mod polygons;
mod read;

use std::{
    borrow::Cow,
    collections::BTreeMap,
    iter,
    ops::Bound,
    path::{Path, PathBuf},
    time::Duration,
};

use quadrille_draw::{Insets, Sampling, TextureId, glam::Vec2};
use quadrille_scene::{Animation, Image, Scene, Sprite};
use unicode_normalization::UnicodeNormalization;

use crate::{AssetError, Budget, Loader};
pub(crate) use open::OpenAtlas;

/// Named sprites, on one texture or several.
///
/// A name is found whether its accents are composed, as they are typed, or separate, as macOS has
/// them in the names of files.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    entries: BTreeMap<String, Entry>,
    sequences: BTreeMap<String, Sequence>,
    textures: Vec<TextureId>,
    missing_sheets: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    sprite: Sprite,
    borders: Option<Insets>,
    /// As a share of the size.
    pivot: Option<Vec2>,
    duration: Option<Duration>,
}

#[derive(Clone, Debug)]
struct Sequence {
    frames: Vec<String>,
    swings: bool,
    loops: Option<u32>,
}

impl Atlas {
    /// The sprite with this name.
    pub fn sprite(&self, name: &str) -> Option<Sprite> {
        Some(self.entry(name)?.sprite)
    }

    /// The sprite with this name, nine-sliced if the file gives it borders.
    pub fn image(&self, name: &str) -> Option<Image> {
        let Entry { sprite, borders, .. } = *self.entry(name)?;
        Some(Image::from(sprite).with_nine_slice(borders.unwrap_or_default()))
    }

    /// The pivot that the file gives a sprite, in texels from its untrimmed top left. Divide by
    /// [`Sprite::density`] for units.
    pub fn pivot(&self, name: &str) -> Option<Vec2> {
        let entry = self.entry(name)?;
        Some(entry.pivot? * entry.sprite.size())
    }

    /// The animation that the file lists or tags as `name`. Failing that, the sprites that are called
    /// `name` and a number, such as `walk_2.png` and `walk_10.png`, in the order of the numbers.
    ///
    /// A frame lasts `interval`, unless the file gives it a duration.
    pub fn animation(&self, name: &str, interval: Duration) -> Option<Animation> {
        let listed = spellings(name).find_map(|name| self.sequences.get(&*name));
        let entries: Vec<_> = match listed {
            Some(listed) => listed.frames.iter().filter_map(|name| self.entry(name)).collect(),
            None => spellings(name).map(|name| self.numbered(&name)).find(|all| !all.is_empty())?,
        };
        if entries.is_empty() {
            return None;
        }
        let frames = entries.iter().map(|entry| (entry.sprite, entry.duration.unwrap_or(interval)));
        let animation = Animation::new(frames).with_swing(listed.is_some_and(|one| one.swings));
        Some(match listed.and_then(|listed| listed.loops) {
            Some(loops) => animation.with_loops(loops),
            None => animation,
        })
    }

    /// The names of the sprites, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }

    /// The textures that were added to the scene.
    pub fn textures(&self) -> &[TextureId] {
        &self.textures
    }

    /// The linked sheets that were not found, and whose sprites it therefore lacks.
    pub fn missing_sheets(&self) -> &[PathBuf] {
        &self.missing_sheets
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        spellings(name).find_map(|name| self.entries.get(&*name))
    }

    /// The sprites that are called `name` and a number, in the order of the numbers.
    fn numbered(&self, name: &str) -> Vec<&Entry> {
        let later = self.entries.range::<str, _>((Bound::Included(name), Bound::Unbounded));
        let mut numbered: Vec<_> = later
            .take_while(|(own, _)| own.starts_with(name))
            .filter_map(|(own, entry)| Some((frame_number(own, name)?, entry)))
            .collect();
        numbered.sort_by_key(|&(number, _)| number);
        numbered.into_iter().map(|(_, entry)| entry).collect()
    }
}

/// A name as it is given, and then in Unicode's composed and decomposed forms.
fn spellings(name: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let composed = iter::once_with(|| name.nfc().collect());
    let decomposed = iter::once_with(|| name.nfd().collect());
    iter::once(name.into()).chain(composed).chain(decomposed)
}

fn frame_number(sprite: &str, animation: &str) -> Option<u64> {
    let rest = sprite.strip_prefix(animation)?.trim_start_matches([' ', '_', '-', '/']);
    rest.split('.').next()?.parse().ok()
}

impl Loader {
    /// Reads an atlas in TexturePacker's JSON, hash or array, with the sheets that it links to, and adds
    /// their pictures to `scene`. For links that lead nowhere, see [`Atlas::missing_sheets`].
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
        let budget = &mut Budget::default();
        self.open_atlas(path.as_ref(), budget)?.add_to(scene, sampling, budget)
    }
}
