//! Finds the pictures of one glyph and of its outline: in its font, or in the cache.

use quadrille_draw::{Color, Textures, glam::Vec2};
use quadrille_text::{Layout, PlacedGlyph};

use crate::{
    FontId, bake,
    cache::{GlyphCache, GlyphKey, Key},
    fonts::Fonts,
    sprite::Sprite,
    typeface::Typeface,
};

/// A glyph is drawn at one of this many shifts within a pixel.
const PHASES: f32 = 4.0;
/// Up to this size, rounding joined letters to a pixel would open gaps between them.
pub(crate) const MAX_SHIFTED_JOINED_SIZE: f32 = 256.0;

/// One glyph to draw.
pub(crate) struct Request<'a> {
    pub(crate) font: FontId,
    pub(crate) index: u32,
    pub(crate) placed: &'a PlacedGlyph,
    /// The text from its grapheme on.
    #[cfg_attr(
        not(feature = "outline-fonts"),
        expect(dead_code, reason = "only outline fonts ask")
    )]
    pub(crate) text: &'a str,
    pub(crate) pen: Vec2,
    pub(crate) is_bold: bool,
    /// As in [`GlyphKey::foreground`].
    pub(crate) foreground: Color,
}

/// How the sprites that were found lie in the label.
pub(crate) struct Found {
    /// Multiplies their lengths.
    pub(crate) scale: f32,
    /// Is then added to them.
    pub(crate) origin: Vec2,
    /// Whether they have colours that the text's leaves alone.
    pub(crate) is_emoji: bool,
    /// The key of the glyph, if the sprites were made for a scale and so are measured in pixels.
    key: Option<GlyphKey>,
}

pub(crate) struct Pictures<'a> {
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) cache: &'a mut GlyphCache,
    pub(crate) textures: &'a mut Textures,
    pub(crate) pixels_per_unit: f32,
    /// Whether the label is meshed again for another scale. If not, it must not depend on that.
    pub(crate) follows_scale: bool,
    /// Whether pens go to whole pixels, which outline fonts do not give them by themselves.
    pub(crate) snaps: bool,
    /// A glyph that is larger in pixels is enlarged from a picture of this size.
    pub(crate) raster_size: f32,
    /// The width of the outline in pixels.
    pub(crate) outline: Option<f32>,
}

impl Pictures<'_> {
    #[inline]
    pub(crate) fn snap(&self, length: f32) -> f32 {
        nearest(length * self.pixels_per_unit) as f32 / self.pixels_per_unit
    }

    /// Appends the sprites of a glyph.
    #[inline]
    pub(crate) fn glyph(&mut self, request: &Request<'_>, out: &mut Vec<Sprite>) -> Option<Found> {
        match self.fonts.face(request.font)? {
            Typeface::Bitmap(loaded, _) => {
                let is_shrunk = self.follows_scale
                    && loaded.is_shrunk(request.placed.scale * self.pixels_per_unit);
                let sprite = loaded.sprite(request.index)?;
                Some(self.bitmap_glyph(
                    request,
                    sprite,
                    is_shrunk && sprite.reading.is_linear(),
                    out,
                ))
            }
            #[cfg(feature = "outline-fonts")]
            Typeface::Outline(_) => self.outline_glyph(request, out),
        }
    }

    /// Puts a glyph's pen on a pixel, or on a phase of one along each axis that `is_shifted`. Returns
    /// its key, and how its pictures lie.
    #[inline]
    fn locate(&self, request: &Request<'_>, is_shifted: [bool; 2]) -> (GlyphKey, Found) {
        let on_screen = request.placed.size * self.pixels_per_unit;
        let size = on_screen.min(self.raster_size);
        let (is_shifted, pixels_per_unit) = match size < on_screen {
            true => ([false; 2], size / request.placed.size),
            false => (is_shifted, self.pixels_per_unit),
        };
        let pen = request.pen * self.pixels_per_unit;
        let (x, y) = (quantize(pen.x, is_shifted[0]), quantize(pen.y, is_shifted[1]));
        let bold = || Layout::bold_width(request.placed.size) * pixels_per_unit;
        let key = GlyphKey {
            font: request.font,
            index: request.index,
            size: size.to_bits(),
            phase: (x.1, y.1),
            bold: if request.is_bold { bold().round().max(1.0) as u8 } else { 0 },
            foreground: request.foreground,
        };
        let scale = pixels_per_unit.recip();
        let origin = Vec2::new(x.0 as f32, y.0 as f32) / self.pixels_per_unit;
        (key, Found { scale, origin, is_emoji: false, key: Some(key) })
    }

    fn bitmap_glyph(
        &mut self,
        request: &Request<'_>,
        sprite: Sprite,
        is_shrunk: bool,
        out: &mut Vec<Sprite>,
    ) -> Found {
        let Request { mut pen, is_bold, placed, .. } = *request;
        if self.snaps {
            pen.x = self.snap(pen.x);
        }
        if !(is_bold || is_shrunk || self.outline.is_some()) {
            out.push(sprite);
            return Found { scale: placed.scale, origin: pen, is_emoji: false, key: None };
        }
        let (key, found) = self.locate(&Request { pen, ..*request }, [is_shrunk || !is_bold; 2]);
        // The sprite is placed from the key alone, so that the cached picture is the same whichever
        // label makes it.
        let size =
            self.fonts.face(key.font).map_or(1.0, |face| quadrille_text::Face::metrics(face).units);
        let sprite = sprite.placed(f32::from_bits(key.size) / size, shift(key));
        if is_shrunk {
            self.cache.hold(Key::Glyph(key), self.textures, out, |textures| {
                bake::shrunk(sprite, key.bold, textures)
            });
        } else if is_bold && !sprite.reading.is_colored() {
            self.cache.hold(Key::Glyph(key), self.textures, out, |textures| {
                bake::bold(sprite, key.bold, textures)
            });
        } else {
            out.extend(
                (0..=key.bold).rev().map(|step| sprite.placed(1.0, Vec2::X * f32::from(step))),
            );
        }
        found
    }

    #[cfg(feature = "outline-fonts")]
    #[inline]
    fn outline_glyph(&mut self, request: &Request<'_>, out: &mut Vec<Sprite>) -> Option<Found> {
        use quadrille_text::{Face, internal::CoverageInternals};

        use crate::cache::{Pixels, Raster};

        /// Up to this size, rounding each letter to a pixel would show in the spacing.
        const MAX_SHIFTED_SIZE: f32 = 32.0;
        /// From Arabic to Mongolian.
        const JOINED_SCRIPTS: std::ops::Range<char> = '\u{600}'..'\u{1900}';

        let Request { placed, text, .. } = *request;
        let size = placed.size * self.pixels_per_unit;
        // Ideographs are many and evenly spaced, so they take one place in the cache, not four.
        let is_shifted = size <= MAX_SHIFTED_SIZE && placed.advance < 0.95 * placed.size
            || size <= MAX_SHIFTED_JOINED_SIZE
                && text.starts_with(|first| JOINED_SCRIPTS.contains(&first));
        let is_color = self.fonts.has_color && self.fonts.face(request.font)?.is_color();
        let (key, found) = self.locate(request, [is_shifted && !is_color, false]);
        let Some(Typeface::Outline(rasterizer)) =
            self.fonts.face_mut(request.font).filter(|_| size > 0.0)
        else {
            return None;
        };
        self.cache.hold(Key::Glyph(key), self.textures, out, |_| {
            let size = f32::from_bits(key.size);
            if let Some(glyph) = rasterizer.rasterize_color(key.index, size, key.foreground.into())
            {
                return Raster {
                    pixels: Pixels::Color(glyph.pixels, glyph.size),
                    corner: glyph.offset,
                };
            }
            let glyph = rasterizer.rasterize(key.index, size, shift(key).x);
            Raster {
                pixels: Pixels::Coverage(glyph.coverage.smeared(key.bold)),
                corner: glyph.offset,
            }
        });
        Some(Found { is_emoji: out.last()?.reading.is_colored(), ..found })
    }

    /// Appends the tiles of the outline around the `sprites` of a glyph. They lie as those do.
    #[inline]
    pub(crate) fn outline(
        &mut self,
        sprites: &[Sprite],
        found: &Found,
        is_italic: bool,
        out: &mut Vec<Sprite>,
    ) {
        let Some(width) = self.outline else { return };
        let Some(key) = found.key else { return };
        if sprites.is_empty() {
            return;
        }
        let width = if self.is_enlarged(found) {
            (width / (found.scale * self.pixels_per_unit)).max(1.0)
        } else {
            width
        };
        self.cache.hold(
            Key::Outline(key, width.to_bits(), is_italic),
            self.textures,
            out,
            |textures| {
                let leaned = |sprite: &Sprite| {
                    if is_italic { sprite.leaning(shift(key).y) } else { *sprite }
                };
                bake::outline(&Vec::from_iter(sprites.iter().map(leaned)), width, textures)
            },
        );
    }

    /// Whether the texels of a glyph's pictures are larger than pixels.
    #[inline]
    pub(crate) fn is_enlarged(&self, found: &Found) -> bool {
        found.scale != self.pixels_per_unit.recip()
    }
}

impl Found {
    /// The y of the baseline that the sprites stand on.
    pub(crate) fn baseline(&self) -> f32 {
        self.origin.y + self.key.map_or(0.0, |key| shift(key).y * self.scale)
    }
}

/// The pixel and the phase that a place in pixels is drawn at.
#[inline]
pub(crate) fn quantize(at: f32, is_shifted: bool) -> (i64, u8) {
    if !is_shifted {
        return (nearest(at), 0);
    }
    let phases = nearest(at * PHASES);
    (phases.div_euclid(PHASES as i64), phases.rem_euclid(PHASES as i64) as u8)
}

/// Rounds halves up, in a few instructions: `f32::round` is a call into the C library on the oldest
/// x86-64, and a cast must saturate.
#[inline]
fn nearest(number: f32) -> i64 {
    // Adding this rounds a number, and leaves it in the lowest bits.
    const SHIFT: f64 = (3_u64 << 51) as f64;
    const TIE_BREAK: f64 = 1e-6;
    (f64::from(number) + TIE_BREAK + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}

fn shift(key: GlyphKey) -> Vec2 {
    Vec2::new(key.phase.0.into(), key.phase.1.into()) / PHASES
}
