//! Turns laid-out text into coloured sprites.

use std::hash::{DefaultHasher, Hash, Hasher};

use quadrille_draw::{Color, Rect, Registry, Textures, glam::Vec2};
use quadrille_mesh::{Brush, Patch};
use quadrille_text::{Layout, Line, PlacedGlyph, Rgba, Style};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    Chain, FontId, InlineImage, Label, TextError, bake,
    cache::{GlyphCache, Key},
    paint::Painting,
    sprite::{Reading, Sprite},
    typeface::Typeface,
};

/// How far the middle of each line is below the baseline, per unit of text size.
const UNDERLINE_DROP: f32 = 0.12;
const STRIKE_DROP: f32 = -0.28;
/// The text size that gives such a line each unit of its thickness.
const SIZE_PER_THICKNESS: f32 = 16.0;

/// One glyph: a sprite, unless it is blank, cut into tiles, or drawn twice to be bold.
type Sprites = SmallVec<[Sprite; 2]>;

/// How a glyph is rasterised, if it has to be.
#[derive(Clone, Copy)]
struct Detail {
    /// The view's, or fewer for a glyph that would be huge.
    pixels_per_unit: f32,
    /// How many of those pixels thicker the strokes are.
    bold: u8,
}

pub(crate) struct Composer<'a> {
    pub(crate) owner: u32,
    pub(crate) label: &'a Label,
    pub(crate) color: Color,
    pub(crate) pixels_per_unit: f32,
    /// Whether baselines go to whole pixels, which outline fonts do not give them by themselves.
    pub(crate) snaps: bool,
    /// Whether the label is meshed again when the view's scale changes. If not, it must not use that.
    pub(crate) follows_scale: bool,
    pub(crate) chain: Chain,
    pub(crate) faces: &'a mut Registry<Typeface>,
    pub(crate) images: &'a FxHashMap<String, InlineImage>,
    pub(crate) cache: &'a mut GlyphCache,
    pub(crate) textures: &'a mut Textures,
    pub(crate) painting: &'a mut Painting,
}

impl<'a> Composer<'a> {
    pub(crate) fn compose(mut self, layout: &Layout) -> Result<(), TextError> {
        self.painting.clear();
        for line in layout.lines() {
            for run in
                layout.glyphs()[line.glyphs.clone()].chunk_by(|one, next| one.span == next.span)
            {
                let style = self.style(&run[0]);
                for placed in run {
                    self.add_glyph(placed, style, line)?;
                    if self.painting.glyphs.len() > Label::MAX_GLYPHS {
                        return Err(TextError::TooManyGlyphs);
                    }
                }
                self.add_rules(run, style, line);
            }
        }
        self.add_outline(layout)
    }

    fn style(&self, placed: &PlacedGlyph) -> &'a Style {
        self.label.text.spans().get(placed.span as usize).map_or(Style::PLAIN, |span| &span.style)
    }

    fn snap(&self, length: f32) -> f32 {
        (length * self.pixels_per_unit).round() / self.pixels_per_unit
    }

    fn add_glyph(
        &mut self,
        placed: &PlacedGlyph,
        style: &Style,
        line: &Line,
    ) -> Result<(), TextError> {
        let Some((face, index)) = placed.glyph else {
            self.add_image(placed, style, line);
            return Ok(());
        };
        let mut pen = Vec2::new(placed.x, line.baseline - placed.rise);
        if self.snaps {
            pen.y = self.snap(pen.y);
        }
        let is_bold = style.bold || self.label.layout.bold;
        let size = placed.size * self.pixels_per_unit;
        let pixels_per_unit = self.pixels_per_unit * (Label::MAX_RASTER_SIZE / size).min(1.0);
        let bold = (Layout::bold_width(placed.size) * pixels_per_unit).round().max(1.0);
        let detail = Detail { pixels_per_unit, bold: if is_bold { bold as u8 } else { 0 } };
        let font = self.chain[usize::from(face)];
        let sprites = match &self.faces[font.0] {
            Typeface::Bitmap(loaded, _) => match loaded.sprite(index) {
                Some(sprite) => {
                    self.bitmap_glyph(font, index, sprite, placed.scale, pen, detail)?
                }
                None => return Ok(()),
            },
            #[cfg(feature = "outline-fonts")]
            Typeface::Outline(_) => self.outline_glyph(font, index, placed, pen, detail)?,
        };
        let whole = sprites.iter().fold(Rect::NOTHING, |all, sprite| all.union(sprite.patch.rect));
        let is_italic = style.italic || self.label.effects.italic;
        for sprite in sprites {
            self.add(if is_italic { sprite.leaning(pen.y) } else { sprite }, whole, style, line);
        }
        Ok(())
    }

    fn bitmap_glyph(
        &mut self,
        font: FontId,
        index: u32,
        sprite: Sprite,
        scale: f32,
        mut pen: Vec2,
        Detail { pixels_per_unit, bold }: Detail,
    ) -> Result<Sprites, TextError> {
        let pixel = pixels_per_unit.recip();
        if self.snaps {
            pen.x = self.snap(pen.x);
        }
        if bold == 0 || sprite.reading.is_colored() {
            let copy = |step: u8| sprite.placed(scale, pen + Vec2::X * f32::from(step) * pixel);
            return Ok((0..=bold).rev().map(copy).collect());
        }
        let scale = scale * pixels_per_unit;
        let key = Key::Glyph { font, index, size: scale.to_bits(), phase: 0, bold };
        let reading =
            if sprite.reading.outline().is_some() { Reading::Encoded } else { Reading::Coverage };
        let pen = pen.map(|at| self.snap(at));
        let bake =
            |textures: &Textures| bake::bold(sprite.placed(scale, Vec2::ZERO), bold, textures);
        let tiles = self.cache.hold(self.owner, key, reading, self.textures, bake)?;
        Ok(tiles.map(|tile| tile.placed(pixel, pen)).collect())
    }

    #[cfg(feature = "outline-fonts")]
    fn outline_glyph(
        &mut self,
        font: FontId,
        index: u32,
        placed: &PlacedGlyph,
        pen: Vec2,
        Detail { pixels_per_unit, bold }: Detail,
    ) -> Result<Sprites, TextError> {
        /// Up to this size, rounding each letter to a pixel would show in the spacing.
        const MAX_SUBPIXEL_SIZE: f32 = 32.0;
        const PHASES: f32 = 4.0;

        let size = placed.size * pixels_per_unit;
        let (Typeface::Outline(rasterizer), true) = (&mut self.faces[font.0], size > 0.0) else {
            return Ok(Sprites::new());
        };
        // Ideographs are many and evenly spaced, so they take one place in the cache, not four.
        let is_letter = placed.advance < 0.95 * placed.size;
        let steps = if is_letter && size <= MAX_SUBPIXEL_SIZE { PHASES } else { 1.0 };
        let x = (pen.x * self.pixels_per_unit * steps).round() / steps;
        let shift = x - x.floor();
        let key =
            Key::Glyph { font, index, size: size.to_bits(), phase: (shift * PHASES) as u8, bold };
        let tiles = self.cache.hold(self.owner, key, Reading::Coverage, self.textures, |_| {
            let glyph = rasterizer.rasterize(index, size, shift);
            Ok((glyph.coverage.smeared(bold), glyph.offset))
        })?;
        let pen = pen.with_x(x.floor() / self.pixels_per_unit);
        Ok(tiles.map(|tile| tile.placed(pixels_per_unit.recip(), pen)).collect())
    }

    /// Adds part of a glyph, all of which lies in `whole`.
    fn add(&mut self, sprite: Sprite, whole: Rect, style: &Style, line: &Line) {
        let colors = self.colors(sprite.patch.rect, whole, style, line);
        let effects = &self.label.effects;
        if sprite.reading.outline().is_some() && effects.outline_width().is_none() {
            let outline = effects.outline.map_or(Color::BLACK, |(_, color)| color);
            self.painting.outlines.push((sprite, colors.map(|color| faded_as(outline, color))));
        }
        self.painting.glyphs.push((sprite, colors));
    }

    fn colors(&self, part: Rect, whole: Rect, style: &Style, line: &Line) -> [Color; 4] {
        let effects = &self.label.effects;
        if style.colors.is_none() && effects.corners.is_none() && effects.gradient.is_none() {
            return [if style.tint == [255; 4] {
                self.color
            } else {
                self.color * color(style.tint)
            }; 4];
        }
        part.corners().map(|corner| {
            let along = ((corner - whole.min) / whole.size()).clamp(Vec2::ZERO, Vec2::ONE);
            let blend = |corners: [Color; 4]| {
                let [top_left, top_right, bottom_right, bottom_left] = corners.map(Color::to_vec4);
                top_left
                    .lerp(top_right, along.x)
                    .lerp(bottom_left.lerp(bottom_right, along.x), along.y)
            };
            let mut product = match style.colors {
                Some(own) => blend(own.map(|own| faded_as(color(own), self.color))),
                None => self.color.to_vec4(),
            };
            if let Some(corners) = effects.corners {
                product *= blend(corners);
            }
            if let Some([top, bottom]) = effects.gradient {
                let down = (corner.y - line.top) / line.height;
                product *= top.to_vec4().lerp(bottom.to_vec4(), down.clamp(0.0, 1.0));
            }
            Color::from_vec4(product * color(style.tint).to_vec4())
        })
    }

    /// Adds the lines under and through some glyphs of one style.
    fn add_rules(&mut self, run: &[PlacedGlyph], style: &Style, line: &Line) {
        let (effects, first, last) = (&self.label.effects, &run[0], &run[run.len() - 1]);
        let rules = [
            (style.underline || effects.underline, UNDERLINE_DROP),
            (style.strike || effects.strike, STRIKE_DROP),
        ];
        for (_, drop) in rules.into_iter().filter(|&(is_on, _)| is_on) {
            let thickness = (first.size / SIZE_PER_THICKNESS).round().max(1.0);
            let baseline = line.baseline - first.rise;
            let top = if self.follows_scale { self.snap(baseline) } else { baseline.round() }
                + (drop * first.size - thickness / 2.0).round();
            let right = (last.x + last.advance).min(line.left + line.width);
            let rect =
                Rect { min: Vec2::new(first.x, top), max: Vec2::new(right, top + thickness) };
            self.add(Sprite::solid(rect), rect, style, line);
        }
    }

    fn add_image(&mut self, placed: &PlacedGlyph, style: &Style, line: &Line) {
        let Some(image) = style.image.as_deref().and_then(|name| self.images.get(name)) else {
            return;
        };
        let Some(texture) = self.textures.get(image.texture) else { return };
        let reading = Reading::Atlas {
            brush: Brush::image(image.texture, texture).confined_to(image.region),
            is_white: false,
        };
        let sprite = Sprite::new(
            Patch::new(Rect::from_size(image.size), image.region),
            image.texture,
            0,
            reading,
        );
        let corner = Vec2::new(placed.x, line.baseline - placed.image_ascent(image.size.y));
        let corner = if self.snaps { corner.map(|at| self.snap(at)) } else { corner };
        let text = self.color * color(style.tint);
        let tint = if style.tints_image { text } else { faded_as(Color::WHITE, text) };
        self.painting.images.push((sprite.placed(placed.scale, corner), [tint; 4]));
    }

    fn add_outline(self, layout: &Layout) -> Result<(), TextError> {
        let effects = &self.label.effects;
        let (Some(width), Some((_, color))) = (effects.outline_width(), effects.outline) else {
            return Ok(());
        };
        let key = Key::Outline(self.hash_of_shapes(layout, width));
        let shapes = self.painting.glyphs.iter().map(|&(sprite, _)| sprite);
        let bake =
            |textures: &Textures| bake::outline(shapes, width, self.pixels_per_unit, textures);
        let tiles = self.cache.hold(self.owner, key, Reading::Encoded, self.textures, bake)?;
        let (pixel, colors) = (self.pixels_per_unit.recip(), [faded_as(color, self.color); 4]);
        self.painting.outlines.extend(tiles.map(|tile| (tile.placed(pixel, Vec2::ZERO), colors)));
        Ok(())
    }

    /// A label that only moves or changes colour finds its outline again under this.
    fn hash_of_shapes(&self, layout: &Layout, width: f32) -> u64 {
        let mut hasher = DefaultHasher::new();
        (&self.chain[..], [width, self.pixels_per_unit].map(f32::to_bits)).hash(&mut hasher);
        for placed in layout.glyphs() {
            let is_bold = self.style(placed).bold || self.label.layout.bold;
            (placed.glyph, [placed.x, placed.size].map(f32::to_bits), is_bold).hash(&mut hasher);
        }
        for (sprite, _) in &self.painting.glyphs {
            let Rect { min, max } = sprite.bounds();
            [min.x, min.y, max.x, max.y].map(f32::to_bits).hash(&mut hasher);
        }
        hasher.finish()
    }
}

fn color([r, g, b, a]: Rgba) -> Color {
    Color::rgba(r, g, b, a)
}

/// One colour with its alpha multiplied by another's.
fn faded_as(color: Color, other: Color) -> Color {
    color * Color::WHITE.with_alpha(other.a)
}
