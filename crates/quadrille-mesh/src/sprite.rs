//! An entry of an atlas.

use quadrille_draw::{
    Rect, TextureId,
    glam::{Affine2, Vec2},
};

/// How a packer turned a sprite to fit it into the atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// It is stored as it is shown.
    #[default]
    None,
    /// A quarter turn clockwise, as by TexturePacker.
    Clockwise,
    /// A quarter turn counter-clockwise, as by FairyGUI for Unity.
    CounterClockwise,
}

/// A picture in an atlas, which a packer may have trimmed and turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub(crate) texture: TextureId,
    pub(crate) region: Rect,
    pub(crate) packing: Packing,
}

/// What a packer did to a sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Packing {
    pub(crate) turn: Turn,
    /// Where the region lay in the original, and the original's size.
    pub(crate) trim: Option<(Vec2, Vec2)>,
    /// The texels to a unit, unless that is 1.
    pub(crate) density: Option<f32>,
}

impl Sprite {
    /// The texels of `region`, which is measured as it lies in the atlas even if it is turned.
    pub fn new(texture: TextureId, region: impl Into<Rect>) -> Self {
        Self { texture, region: region.into(), packing: Packing::default() }
    }

    /// Says how the sprite is stored. It is shown upright.
    #[must_use]
    pub fn with_turn(mut self, turn: Turn) -> Self {
        self.packing.turn = turn;
        self
    }

    /// Says that the upright region lies at `offset` in a transparent picture of `full_size`.
    #[must_use]
    pub fn with_trim(mut self, offset: impl Into<Vec2>, full_size: impl Into<Vec2>) -> Self {
        self.packing.trim = Some((offset.into(), full_size.into()));
        self
    }

    /// Sets the texels to a unit of an image that does not say: 2 for "@2x" art.
    #[must_use]
    pub fn with_density(mut self, texels_per_unit: f32) -> Self {
        self.packing.density = Some(texels_per_unit).filter(|&density| density != 1.0);
        self
    }

    /// What [`Sprite::with_density`] set.
    pub fn density(&self) -> f32 {
        self.packing.density.unwrap_or(1.0)
    }

    /// The atlas.
    pub fn texture(&self) -> TextureId {
        self.texture
    }

    /// Its texels in the atlas.
    pub fn region(&self) -> Rect {
        self.region
    }

    /// Its size in texels, upright and with what was trimmed.
    pub fn size(&self) -> Vec2 {
        self.packing.trim.map_or(self.kept().max, |(_, full_size)| full_size)
    }

    /// The part of it that lies in `area`, which counts texels of the upright, untrimmed picture.
    #[must_use]
    pub fn cropped(&self, area: Rect) -> Self {
        let kept = self.kept();
        let inside = |point: Vec2| point.max(kept.min).min(kept.max);
        let corners = [inside(area.min), inside(area.max)];
        let region = Rect::around(corners.map(|corner| self.texel(corner)));
        Self { region, ..*self }.with_trim(corners[0] - area.min, area.size())
    }

    /// Without the trim that packers write even where they cut nothing.
    pub(crate) fn real_packing(&self) -> Packing {
        let cuts = |_: &_| self.kept() != Rect::from_size(self.size());
        Packing { trim: self.packing.trim.filter(cuts), ..self.packing }
    }

    /// The part of the original picture that is in the atlas.
    pub(crate) fn kept(&self) -> Rect {
        let stored = self.region.size();
        let size =
            if self.packing.turn == Turn::None { stored } else { Vec2::new(stored.y, stored.x) };
        Rect::from_size(size).translated(self.packing.trim.map_or(Vec2::ZERO, |trim| trim.0))
    }

    /// Where a point of the original picture is in the atlas.
    pub(crate) fn texel(&self, point: Vec2) -> Vec2 {
        let at = point - self.kept().min;
        let Rect { min, max } = self.region;
        match self.packing.turn {
            Turn::None => min + at,
            Turn::Clockwise => Vec2::new(max.x - at.y, min.y + at.x),
            Turn::CounterClockwise => Vec2::new(min.x + at.y, max.y - at.x),
        }
    }
}

/// What only Quadrille's own crates need of a [`Sprite`].
pub trait SpriteInternals {
    /// The map from points of `rect` to texels, when the sprite is stretched over it.
    fn mapping(&self, rect: Rect) -> Affine2;
}

impl SpriteInternals for Sprite {
    fn mapping(&self, rect: Rect) -> Affine2 {
        let origin = self.texel(Vec2::ZERO);
        let scale = self.size() / rect.size();
        let [x_axis, y_axis] = Vec2::AXES.map(|axis| (self.texel(axis) - origin) * scale.dot(axis));
        Affine2::from_cols(x_axis, y_axis, origin) * Affine2::from_translation(-rect.min)
    }
}
