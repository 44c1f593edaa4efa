//! Turns the selected glyphs of a label into coloured sprites.

use quadrille_draw::{Color, Rect, glam::Vec2};
use quadrille_text::{Line, PlacedGlyph, Rgba, Style};

use crate::{
    Label, Viewport,
    cull::Selection,
    layouts::LaidOut,
    merge::{Identity, Merger, Outline},
    paint::{Inked, Painting},
    pictures::{Found, Pictures, Request},
    sprite::Sprite,
};

/// How far the middle of each rule is below the baseline, per unit of text size.
const UNDERLINE_DROP: f32 = 0.12;
const STRIKE_DROP: f32 = -0.28;
/// The text size that gives a rule each unit of its thickness.
const SIZE_PER_THICKNESS: f32 = 16.0;

/// The result of composing, and scratch space that is kept so that the next label does not
/// allocate.
#[derive(Debug, Default)]
pub(crate) struct Composition {
    pub(crate) painting: Painting,
    /// The sprites of the current glyph, and then those of its outline.
    sprites: Vec<Sprite>,
    outline_tiles: Vec<Sprite>,
    /// The translucent outlines, which wait to be merged.
    outlines: Vec<Outline>,
    merger: Merger,
}

pub(crate) struct Composer<'a> {
    pub(crate) label: &'a Label,
    pub(crate) text: &'a LaidOut,
    pub(crate) color: Color,
    pub(crate) viewport: &'a Viewport,
    pub(crate) pictures: Pictures<'a>,
    pub(crate) out: &'a mut Composition,
}

impl<'a> Composer<'a> {
    /// Fills the painting. Returns whether all glyphs were drawn, and the area in pixels of the
    /// translucent outlines. Those are merged only if that area is within `share`.
    pub(crate) fn compose(mut self, selection: &Selection, share: f32) -> (bool, f32) {
        self.out.painting.clear();
        self.out.outlines.clear();
        let is_whole = self.add_lines(selection).is_some();

        let Composition { outlines, merger, painting, .. } = self.out;
        let area = |one: &Outline| one.ink.sprite.patch.rect.size().element_product();
        let pixels = outlines.iter().map(area).sum::<f32>() * self.pictures.pixels_per_unit.powi(2);
        if pixels > share {
            painting.outlines.extend(outlines.drain(..).map(|one| one.ink));
        }
        if !outlines.is_sorted_by_key(|one| one.ink.span_alpha) {
            outlines.sort_by_key(|one| one.ink.span_alpha);
        }
        for alike in outlines.chunk_by(|one, next| one.ink.span_alpha == next.ink.span_alpha) {
            merger.merge(alike, &mut self.pictures, &mut painting.outlines);
        }
        (is_whole, pixels)
    }

    fn add_lines(&mut self, selection: &Selection) -> Option<()> {
        let layout = &self.text.layout;
        let effects = &self.label.effects;
        let may_have_rules =
            effects.underline || effects.strike || !self.label.text.spans().is_empty();
        for (line, chosen) in &selection.lines {
            let line = &layout.lines()[*line];
            for &index in &selection.glyphs[chosen.clone()] {
                self.check_room()?;
                self.add_glyph(&layout.glyphs()[index as usize], line);
            }
            let end = if may_have_rules {
                line.glyphs.end.min(selection.revealed)
            } else {
                line.glyphs.start
            };
            let kind = |placed: &PlacedGlyph| (placed.span, placed.is_right_to_left());
            for run in layout.glyphs()[line.glyphs.start..end]
                .chunk_by(|one, next| kind(one) == kind(next))
            {
                self.check_room()?;
                self.add_rules(run, line);
            }
        }
        Some(())
    }

    #[inline]
    fn check_room(&self) -> Option<()> {
        let Painting { glyphs, images, .. } = &self.out.painting;
        (glyphs.len() + images.len() < self.viewport.most_glyphs).then_some(())
    }

    #[inline]
    fn style(&self, placed: &PlacedGlyph) -> &'a Style {
        self.label.text.spans().get(placed.span as usize).map_or(Style::PLAIN, |span| &span.style)
    }

    #[inline]
    fn add_glyph(&mut self, placed: &PlacedGlyph, line: &Line) {
        let style = self.style(placed);
        let Some((face, index)) = placed.glyph else { return self.add_image(placed, style, line) };
        let font = self.text.chain[usize::from(face)];
        let foreground = if self.pictures.fonts.uses_foreground(font, index) {
            self.foreground(style, line)
        } else {
            Color::WHITE
        };
        let [right, down] = placed.offset;
        let snap = |length: f32| {
            if self.pictures.snaps && length != 0.0 { self.pictures.snap(length) } else { length }
        };
        let request = Request {
            font,
            index,
            placed,
            text: &self.label.text.as_str()[placed.byte as usize..],
            pen: Vec2::new(placed.x + right, snap(line.baseline - placed.rise) + snap(down)),
            is_bold: style.bold || self.label.layout.bold,
            foreground,
        };
        self.out.sprites.clear();
        let Some(found) = self.pictures.glyph(&request, &mut self.out.sprites) else { return };
        let is_italic = style.italic || self.label.effects.italic;
        if self.pictures.outline.is_some() {
            self.add_outline(&found, is_italic, style);
        }

        let flat = self.flat_color(style);
        let span_alpha = span_alpha(style);
        for index in 0..self.out.sprites.len() {
            let sprite = self.out.sprites[index].placed(found.scale, found.origin);
            let sprite = if is_italic { sprite.leaning(found.baseline()) } else { sprite };
            let mut colors = match flat {
                Some(color) => [color; 4],
                None => self.corner_colors(sprite.patch.rect, self.whole(&found), style, line),
            };
            if found.is_emoji {
                colors = colors.map(|own| Color::WHITE.with_alpha(own.a));
            }
            self.add(Inked { sprite, colors, span_alpha });
        }
    }

    /// The colour for the layers of a colour glyph that take the text's. They are part of one cached
    /// picture, so under a gradient they get its middle. Alpha is left to the glyph's vertices.
    #[cold]
    fn foreground(&self, style: &Style, line: &Line) -> Color {
        let whole = Rect::new(0.0, line.top, 1.0, line.height);
        let middle = Rect::around([whole.center()]);
        let color = self
            .flat_color(style)
            .unwrap_or_else(|| self.corner_colors(middle, whole, style, line)[0]);
        color.with_alpha(u8::MAX)
    }

    /// Encloses the sprites that were just found.
    fn whole(&self, found: &Found) -> Rect {
        let placed = self.out.sprites.iter().map(|sprite| sprite.placed(found.scale, found.origin));
        placed.fold(Rect::NOTHING, |all, one| all.union(one.patch.rect))
    }

    /// Adds part of a glyph or a rule, with any outline that its font has baked.
    #[inline]
    fn add(&mut self, ink: Inked) {
        let effects = &self.label.effects;
        let painting = &mut self.out.painting;
        if self.pictures.outline.is_none() && ink.sprite.reading.outline().is_some() {
            let outline = effects.outline.map_or(Color::BLACK, |(_, color)| color);
            painting
                .outlines
                .push(Inked { colors: ink.colors.map(|color| faded_as(outline, color)), ..ink });
        }
        painting.glyphs.push(ink);
    }

    /// Adds the outline around the sprites that were just found.
    fn add_outline(&mut self, found: &Found, is_italic: bool, style: &Style) {
        let mut tiles = std::mem::take(&mut self.out.outline_tiles);
        tiles.clear();
        self.pictures.outline(&self.out.sprites, found, is_italic, &mut tiles);
        let entry =
            self.pictures.cache.latest_entry().filter(|_| !self.pictures.is_enlarged(found));
        for tile in &tiles {
            self.push_outline(
                tile.placed(found.scale, found.origin),
                entry.map(Identity::Cached),
                style,
            );
        }
        self.out.outline_tiles = tiles;
    }

    #[inline]
    fn push_outline(&mut self, sprite: Sprite, identity: Option<Identity>, style: &Style) {
        let effects = &self.label.effects;
        let span_alpha = span_alpha(style);
        let own = effects.outline.map_or(Color::BLACK, |(_, color)| color);
        let color = faded_as(faded_as(own, self.color), Color::WHITE.with_alpha(span_alpha));
        let ink = Inked { sprite, colors: [color; 4], span_alpha };
        let is_opaque = color.a == u8::MAX
            && !self.viewport.is_translucent
            && effects.shadow.is_none_or(|(_, shadow)| shadow.a == u8::MAX);
        if is_opaque || span_alpha == 0 {
            self.out.painting.outlines.push(ink);
        } else {
            self.out.outlines.push(Outline { ink, identity });
        }
    }

    /// The one colour of a span's glyphs, unless they have several.
    #[inline]
    fn flat_color(&self, style: &Style) -> Option<Color> {
        let effects = &self.label.effects;
        (style.colors.is_none() && effects.corners.is_none() && effects.gradient.is_none()).then(
            || if style.tint == [255; 4] { self.color } else { self.color * color(style.tint) },
        )
    }

    /// The colours at the corners of part of a glyph, all of which lies in `whole`.
    #[inline(never)]
    fn corner_colors(&self, part: Rect, whole: Rect, style: &Style, line: &Line) -> [Color; 4] {
        let effects = &self.label.effects;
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

    /// Adds the rules under and through some glyphs of one style and direction.
    fn add_rules(&mut self, run: &[PlacedGlyph], line: &Line) {
        let effects = &self.label.effects;
        let first = &run[0];
        let style = self.style(&run[0]);
        let rules = [
            (style.underline || effects.underline, UNDERLINE_DROP),
            (style.strike || effects.strike, STRIKE_DROP),
        ];
        for (_, drop) in rules.into_iter().filter(|&(is_on, _)| is_on) {
            let thickness = (first.size / SIZE_PER_THICKNESS).round().max(1.0);
            let baseline = line.baseline - first.rise;
            let top = if self.pictures.follows_scale {
                self.pictures.snap(baseline)
            } else {
                baseline.round()
            } + (drop * first.size - thickness / 2.0).round();
            let boxes =
                run.iter().map(|placed| Rect::new(placed.x, top, placed.advance, thickness));
            let rect = boxes
                .fold(Rect::NOTHING, Rect::union)
                .intersection(Rect::new(line.left, top, line.width, thickness));
            if rect.is_empty() {
                continue;
            }
            if let Some(width) = self.pictures.outline {
                let around = rect.inflated(width.round() / self.pictures.pixels_per_unit);
                self.push_outline(Sprite::solid(around), Some(Identity::Rule(rect)), style);
            }
            let colors = self.corner_colors(rect, rect, style, line);
            self.add(Inked { sprite: Sprite::solid(rect), colors, span_alpha: span_alpha(style) });
        }
    }

    fn add_image(&mut self, placed: &PlacedGlyph, style: &Style, line: &Line) {
        let Pictures { fonts, snaps, .. } = &self.pictures;
        let Some(image) = style.image.as_deref().and_then(|name| fonts.images.get(name)) else {
            return;
        };
        let corner = Vec2::new(placed.x, line.baseline - placed.image_ascent(image.size.y));
        let corner = if *snaps { corner.map(|at| self.pictures.snap(at)) } else { corner };
        let text = self.color * color(style.tint);
        let tint = if style.tints_image { text } else { faded_as(Color::WHITE, text) };
        let rect = Rect::from_size(image.size * placed.scale).translated(corner);
        self.out.painting.images.push((image.sprite, rect, tint));
    }
}

/// The alpha of a span's tint, times that of the most opaque corner of its colour.
#[inline]
fn span_alpha(style: &Style) -> u8 {
    let Some(corners) = style.colors else { return style.tint[3] };
    let own = corners.into_iter().map(|[.., alpha]| alpha).max().unwrap_or(u8::MAX);
    faded_as(color(style.tint), Color::WHITE.with_alpha(own)).a
}

fn color([r, g, b, a]: Rgba) -> Color {
    Color::rgba(r, g, b, a)
}

/// One colour with its alpha multiplied by another's.
#[inline]
fn faded_as(color: Color, other: Color) -> Color {
    if other.a == u8::MAX { color } else { color * Color::WHITE.with_alpha(other.a) }
}
