//! A sprite on an upright rectangle: stretched, sliced, tiled, flipped or partly filled.

mod fill;
mod quads;
mod slices;

use quadrille_draw::{
    Color, Insets, Rect, Texture, TextureId, Textures, glam::Vec2, internal::RectInternals,
};

use crate::{Brush, Mesh, MeshError, Patch, PixelGrid, Sprite, Turn, sprite::Packing};
pub use fill::{Corner, Fill, Side};
pub use slices::Tiling;

const PLACEHOLDER_SIZE: Vec2 = Vec2::splat(16.0);

/// Which way an image is mirrored within its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Flip {
    /// Not at all.
    #[default]
    None,
    /// Left and right change places.
    Horizontal,
    /// Top and bottom change places.
    Vertical,
    /// Both do.
    Both,
}

/// A texture or a [`Sprite`], and the way that it covers a rectangle. Either converts to one.
///
/// All the options combine. Filtering never reaches the texels around the sprite.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub struct Image {
    /// This comes first, with `repr(C)`, so that an enum that holds an image can store its tag in
    /// this `Option`'s and be no larger.
    size: Option<Vec2>,
    texture: TextureId,
    /// [`Rect::EVERYTHING`] stands for the whole texture.
    region: Rect,
    /// Boxed, so that plain sprites stay small.
    options: Option<Box<Options>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Options {
    packing: Packing,
    flip: Flip,
    borders: Insets,
    tiling: Tiling,
    density: Option<f32>,
    fill: Option<Fill>,
    colors: [Color; 4],
}

impl Default for Options {
    fn default() -> Self {
        Self {
            packing: Packing::default(),
            flip: Flip::None,
            borders: Insets::ZERO,
            tiling: Tiling::NONE,
            density: None,
            fill: None,
            colors: [Color::WHITE; 4],
        }
    }
}

impl Options {
    fn density(&self) -> f32 {
        self.density.or(self.packing.density).unwrap_or(1.0)
    }
}

impl Image {
    /// The most tiles in one image.
    pub const MAX_TILES: u32 = 1 << 16;

    /// The whole texture, at its own size.
    #[inline]
    pub fn new(texture: TextureId) -> Self {
        Self { texture, region: Rect::EVERYTHING, size: None, options: None }
    }

    /// Shows only these texels.
    #[inline]
    #[must_use]
    pub fn with_region(self, region: impl Into<Rect>) -> Self {
        Self { region: region.into(), ..self }
    }

    /// Stretches the image to a size. By default a texel is one unit.
    #[inline]
    #[must_use]
    pub fn with_size(self, size: impl Into<Vec2>) -> Self {
        Self { size: Some(size.into()), ..self }
    }

    /// Stretches only what lies inside these borders, which count texels of the untrimmed sprite.
    /// Borders that do not fit are squeezed in proportion.
    #[must_use]
    pub fn with_nine_slice(self, borders: impl Into<Insets>) -> Self {
        self.with(|options| options.borders = borders.into())
    }

    /// Repeats cells from their top left in place of stretching them. Without a nine-slice, the
    /// whole sprite is the centre cell.
    #[must_use]
    pub fn with_tiling(self, tiling: Tiling) -> Self {
        self.with(|options| options.tiling = tiling)
    }

    /// Mirrors the sprite with its trim and borders, but not the fill or the corners' colours.
    #[must_use]
    pub fn with_flip(self, flip: Flip) -> Self {
        self.with(|options| options.flip = flip)
    }

    /// Sets the texels to a unit, for the default size, borders and tiles, in place of the sprite's.
    #[must_use]
    pub fn with_density(self, texels_per_unit: f32) -> Self {
        self.with(|options| options.density = Some(texels_per_unit))
    }

    /// Shows only a part of the rectangle, as a health bar or a cooldown does.
    #[must_use]
    pub fn with_fill(self, fill: impl Into<Option<Fill>>) -> Self {
        self.with(|options| options.fill = fill.into())
    }

    /// Multiplies the image by a colour at each corner, clockwise from the top left.
    #[must_use]
    pub fn with_corner_colors(self, colors: [Color; 4]) -> Self {
        self.with(|options| options.colors = colors)
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        self.edit(change);
        self
    }

    fn edit(&mut self, change: impl FnOnce(&mut Options)) {
        let mut options = self.options();
        change(&mut options);
        if self.options.is_some() || options != Options::default() {
            **self.options.get_or_insert_default() = options;
        }
    }

    fn options(&self) -> Options {
        self.options.as_deref().copied().unwrap_or_default()
    }

    /// [`Image::with_size`], in place.
    pub fn set_size(&mut self, size: impl Into<Vec2>) {
        self.size = Some(size.into());
    }

    /// [`Image::with_fill`], in place.
    pub fn set_fill(&mut self, fill: impl Into<Option<Fill>>) {
        self.edit(|options| options.fill = fill.into());
    }

    /// Shows another sprite in the same way.
    pub fn set_sprite(&mut self, sprite: Sprite) {
        self.texture = sprite.texture;
        self.region = sprite.region;
        self.edit(|options| options.packing = sprite.real_packing());
    }

    /// Whether `sprite` is what it shows.
    pub fn shows(&self, sprite: Sprite) -> bool {
        (self.texture, self.region, self.options().packing)
            == (sprite.texture, sprite.region, sprite.real_packing())
    }

    /// The texture.
    pub fn texture(&self) -> TextureId {
        self.texture
    }

    /// What [`Image::with_fill`] set.
    pub fn fill(&self) -> Option<Fill> {
        self.options.as_ref()?.fill
    }

    /// What [`Image::with_tiling`] set.
    #[inline]
    pub fn tiling(&self) -> Tiling {
        self.options.as_ref().map_or(Tiling::NONE, |options| options.tiling)
    }

    /// The size of its rectangle.
    #[inline]
    pub fn size(&self, textures: &Textures) -> Vec2 {
        let natural = || self.sprite(textures.get(self.texture)).size() / self.options().density();
        self.size.unwrap_or_else(natural)
    }

    /// Whether a point is in the filled part of the rectangle. Transparent texels count.
    pub fn contains(&self, point: impl Into<Vec2>, textures: &Textures) -> bool {
        let point = point.into();
        let size = self.size(textures);
        let is_filled = |fill: Fill| fill.area(size).contains(point);
        Rect::from_size(size).contains(point) && self.fill().is_none_or(is_filled)
    }

    #[inline]
    fn region(&self, texture: Option<&Texture>) -> Rect {
        let whole = || Rect::from_size(texture.map_or(PLACEHOLDER_SIZE, Texture::uv_size));
        let own = self.region.sides();
        Rect::from_sides(if own == Rect::EVERYTHING.sides() { whole().sides() } else { own })
    }

    fn sprite(&self, texture: Option<&Texture>) -> Sprite {
        let packing = self.options().packing;
        Sprite { texture: self.texture, region: self.region(texture), packing }
    }
}

impl Mesh {
    /// Adds an image at the origin, multiplied by `color`. With a `grid`, its size, borders and
    /// tiles are whole pixels.
    #[inline]
    pub fn push_image(
        &mut self,
        image: &Image,
        textures: &Textures,
        grid: Option<PixelGrid>,
        color: Color,
    ) -> Result<(), MeshError> {
        let Some(texture) = textures.get(image.texture) else {
            let patch = Patch::new(Rect::from_size(image.size(textures)), Rect::default());
            self.push_patch(&Brush::SOLID, patch, Color::PLACEHOLDER);
            return Ok(());
        };
        if let Some((brush, patch)) = image.as_patch(textures).filter(|_| grid.is_none()) {
            self.push_patch(&brush.confined_to(patch.texels), patch, color);
            return Ok(());
        }
        let brush = Brush::image(image.texture, texture);
        let sprite = image.sprite(Some(texture));
        let options = image.options();
        let size = image.size(textures);
        let texel = 2.0 * texture.half_texel() * texture.uv_size();
        quads::Layout { sprite, options, size, grid, brush, color, texel }.mesh(self)
    }

    /// Adds a sprite that is stretched over `rect`, unless its texture was removed.
    pub fn push_sprite(&mut self, sprite: Sprite, rect: Rect, textures: &Textures, color: Color) {
        let Some(texture) = textures.get(sprite.texture) else { return };
        let kept = sprite.kept();
        let scale = rect.size() / sprite.size();
        let placed = Rect { min: rect.min + kept.min * scale, max: rect.min + kept.max * scale };
        let texels = Rect { min: sprite.texel(kept.min), max: sprite.texel(kept.max) };
        let brush = Brush::image(sprite.texture, texture).confined_to(texels);
        self.push_oriented(
            &brush,
            Patch::new(placed, texels),
            sprite.packing.turn != Turn::None,
            color,
        );
    }
}

impl From<TextureId> for Image {
    #[inline]
    fn from(texture: TextureId) -> Self {
        Self::new(texture)
    }
}

impl From<Sprite> for Image {
    fn from(sprite: Sprite) -> Self {
        let mut image = Self::new(sprite.texture);
        image.set_sprite(sprite);
        image
    }
}

/// What only Quadrille's own crates need of an [`Image`].
pub trait ImageInternals {
    /// Whether its quads cover its whole rectangle: it has no trim and no fill.
    fn is_whole(&self) -> bool;

    /// The one patch that it is, if it has no options and its texture exists.
    fn as_patch(&self, textures: &Textures) -> Option<(Brush, Patch)>;
}

impl ImageInternals for Image {
    #[inline]
    fn is_whole(&self) -> bool {
        self.options
            .as_ref()
            .is_none_or(|options| options.packing.trim.is_none() && options.fill.is_none())
    }

    #[inline(always)]
    fn as_patch(&self, textures: &Textures) -> Option<(Brush, Patch)> {
        let texture = textures.get(self.texture).filter(|_| self.options.is_none())?;
        let texels = self.region(Some(texture));
        let rect = Rect::from_size(self.size.unwrap_or(texels.size()));
        Some((Brush::image(self.texture, texture), Patch::new(rect, texels)))
    }
}
