//! Images and movie clips, as the scene draws them.

use std::{sync::Arc, time::Duration};

use quadrille_draw::{Rect, TextureId, glam::Vec2};
use quadrille_scene::{Animation, Image, Scene, Sprite, Tiling, Turn};

use super::{Asset, Library, Loaded};
use crate::{
    SpriteTurn,
    format::{Clip, Item, ItemData, Scaling},
};

/// What an image, a movie clip or a loader shows.
#[derive(Clone, Debug)]
pub(crate) enum Visual {
    Still(Image),
    /// A frame that is blank has no texture.
    Moving(Arc<Animation>),
}

/// Where a [`Visual`] comes from: a package, or the game.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Item(Asset),
    External(Image),
}

/// Where a picture's texels are in a texture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub(super) texture: TextureId,
    pub(super) region: Rect,
    pub(super) turn: Turn,
    /// Where the texels lie, once upright, in the untrimmed picture.
    pub(super) offset: Vec2,
    pub(super) full_size: Vec2,
}

impl Placed {
    pub(super) fn upright_size(&self) -> Vec2 {
        let size = self.region.size();
        if self.turn == Turn::None { size } else { Vec2::new(size.y, size.x) }
    }

    fn sprite(&self) -> Sprite {
        let sprite = Sprite::new(self.texture, self.region).with_turn(self.turn);
        let is_whole = self.offset == Vec2::ZERO && self.full_size == self.upright_size();
        if is_whole { sprite } else { sprite.with_trim(self.offset, self.full_size) }
    }
}

impl Loaded {
    /// The picture of an image, a frame or a font's sheet, unless it has nothing to draw.
    pub(super) fn placed(&self, id: &str) -> Option<Placed> {
        let (texture, region, turn, trim) = match self.package.sprites.get(id) {
            Some(sprite) => {
                let turn = match (sprite.is_turned, self.turn) {
                    (false, _) => Turn::None,
                    (true, SpriteTurn::Clockwise) => Turn::Clockwise,
                    (true, SpriteTurn::CounterClockwise) => Turn::CounterClockwise,
                };
                (self.textures.get(&sprite.atlas)?, sprite.region(self.turn), turn, sprite.trim)
            }
            None => {
                let whole = Rect::from_size(self.package.item(id)?.size);
                (self.textures.get(id)?, whole, Turn::None, None)
            }
        };
        let (offset, full_size) = trim.unwrap_or_default();
        let placed = Placed { texture: *texture, region, turn, offset, full_size };
        let full_size =
            if full_size.min_element() > 0.0 { full_size } else { placed.upright_size() };
        (!region.is_empty()).then_some(Placed { full_size, ..placed })
    }

    fn image(&self, item: &Item, scaling: Scaling, density: f32) -> Option<Image> {
        let placed = self.placed(&item.id)?;
        let image = Image::from(placed.sprite().with_density(density));
        Some(match scaling {
            Scaling::Stretch => image,
            Scaling::Tile => image.with_tiling(Tiling::ALL),
            Scaling::NineSlice { center, tiled } => {
                let near = center.min;
                let far = placed.full_size - center.max;
                let borders = [near.x, near.y, far.x, far.y].map(|border| border.max(0.0));
                image.with_nine_slice(borders).with_tiling(Tiling::from_bits(tiled))
            }
        })
    }

    fn animation(&self, clip: &Clip, full_size: Vec2) -> Animation {
        let frames = clip.frames.iter().map(|frame| {
            let sprite = match self.placed(&frame.sprite) {
                Some(placed) => Placed { offset: frame.offset, full_size, ..placed }.sprite(),
                None => Sprite::new(TextureId::default(), Rect::default()),
            };
            (sprite, Duration::from_millis((clip.interval_ms + frame.extra_delay_ms).into()))
        });
        Animation::new(frames)
            .with_swing(clip.swings)
            .with_repeat_delay(Duration::from_millis(clip.repeat_delay_ms.into()))
    }
}

impl Library {
    /// What a source draws. None for an item that is no picture, and for an image with nothing to
    /// draw.
    pub(crate) fn visual(&mut self, source: &Source) -> Option<Visual> {
        let asset = match source {
            Source::Item(asset) => asset,
            Source::External(image) => return Some(Visual::Still(image.clone())),
        };
        let (item, density) = asset.owner.variant(asset, self.level);
        let make = || match &item.data {
            ItemData::Image(scaling) => {
                asset.owner.image(item, *scaling, density).map(Visual::Still)
            }
            ItemData::Clip(clip) => {
                Some(Visual::Moving(Arc::new(asset.owner.animation(clip, item.size))))
            }
            _ => None,
        };
        self.visuals.entry((asset.key(), self.level)).or_insert_with(make).clone()
    }

    /// The image or clip at a URL, of a package or of the game's, and its natural size.
    pub(crate) fn picture(&self, url: &str, scene: &Scene) -> Option<(Source, Vec2)> {
        if let Some(image) = self.images.get(url) {
            return Some((
                Source::External(image.clone()),
                image.size(scene.draw_list().textures()),
            ));
        }
        self.resolve(url)
            .filter(Asset::is_picture)
            .map(|asset| (Source::Item(asset.clone()), asset.size))
    }
}
