//! Finds the glyphs of a label that can be seen, and how finely there is room to draw them. Nothing
//! is rasterised for this.

use std::ops::Range;

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_text::{Face, Layout, Line, PlacedGlyph};
use rustc_hash::FxHashSet;

use crate::{
    Culled, Label, Viewport,
    fonts::Fonts,
    layouts::LaidOut,
    pictures::{MAX_SHIFTED_JOINED_SIZE, quantize},
    sprite::ITALIC_SLANT,
};

/// Leaves room for snapping, hinting and the border of a picture.
const MARGIN_PIXELS: f32 = 3.0;
/// A glyph of a smaller size in pixels may come out blank, and yet have ink at another scale.
const FAINT_SIZE: f32 = 3.0;
/// No glyph gets coarser than this size in pixels.
const LEAST_RASTER_SIZE: f32 = 4.0;

/// The glyphs to draw, line by line. It keeps its memory from one label to the next.
#[derive(Debug, Default)]
pub(crate) struct Selection {
    /// The index of each line that is near, and its part of `glyphs`.
    pub(crate) lines: Vec<(usize, Range<usize>)>,
    /// Indices into the layout's glyphs.
    pub(crate) glyphs: Vec<u32>,
    /// How many of the layout's glyphs are revealed.
    pub(crate) revealed: usize,
    /// The distinct pictures, in the order of their first glyphs.
    pictures: Vec<Picture>,
    /// The face, glyph, size and phase of each, and the span of one that takes the text's colour.
    known_pictures: FxHashSet<(u8, u32, u32, u8, Option<u32>)>,
}

#[derive(Debug)]
struct Picture {
    /// In pixels.
    size: f32,
    area: f32,
    /// Where its first glyph is in the selection.
    first: usize,
}

impl Picture {
    fn area_at(&self, raster_size: f32) -> f32 {
        self.area * (raster_size / self.size).min(1.0).powi(2)
    }
}

impl Selection {
    fn truncate(&mut self, count: usize) {
        self.glyphs.truncate(count);
        self.lines.retain(|(_, chosen)| chosen.start < count);
        self.lines.iter_mut().for_each(|(_, chosen)| chosen.end = chosen.end.min(count));
    }
}

/// How much a label's pictures take of the glyph cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    /// At most this many pixels.
    pub(crate) pixels: f32,
    /// The size in pixels from which larger glyphs are enlarged.
    pub(crate) raster_size: f32,
    /// Whether glyphs were taken out of the selection, because no size was coarse enough.
    pub(crate) is_cut: bool,
}

pub(crate) struct Culler<'a> {
    pub(crate) label: &'a Label,
    pub(crate) text: &'a LaidOut,
    pub(crate) viewport: &'a Viewport,
    pub(crate) fonts: &'a mut Fonts,
}

impl Culler<'_> {
    pub(crate) fn select(&mut self, selection: &mut Selection) -> Culled {
        let layout = &self.text.layout;
        let window = self.viewport.visible;
        let shadow = self.label.effects.shadow.map(|(offset, _)| offset);
        let is_seen = |ink: Rect| {
            ink.overlaps(window)
                || shadow.is_some_and(|offset| ink.translated(offset).overlaps(window))
        };
        let revealed = self.label.effects.revealed;
        selection.revealed =
            revealed.map_or(usize::MAX, |count| layout.glyphs_of_first(count as usize));
        selection.lines.clear();
        selection.glyphs.clear();

        let reach = self.text.reach + self.margin(self.text.reach, self.text.largest_size);
        let faint = FAINT_SIZE / self.viewport.pixels_per_unit();
        let mut left_out = Rect::NOTHING;
        for (number, line) in layout.lines().iter().enumerate() {
            let range =
                line.glyphs.start.min(selection.revealed)..line.glyphs.end.min(selection.revealed);
            let corners = [line.left, line.left + line.width].map(|x| Vec2::new(x, line.baseline));
            let inline = Rect::new(line.left, line.top, line.width, line.height).inflated(1.0);
            let all = Rect::around(corners).inflated(reach).union(inline);
            if range.is_empty() {
                continue;
            }
            if !is_seen(all) {
                left_out = left_out.union(all);
                continue;
            }
            let start = selection.glyphs.len();
            let is_inside = window.contains_rect(all);
            for (index, placed) in (range.start as u32..).zip(&layout.glyphs()[range]) {
                if placed.size < faint {
                    left_out = left_out.union(all);
                }
                let ink = if is_inside { all } else { self.ink(placed, line, reach, &is_seen) };
                if is_inside || is_seen(ink) {
                    selection.glyphs.push(index);
                } else {
                    left_out = left_out.union(ink);
                }
            }
            selection.lines.push((number, start..selection.glyphs.len()));
        }
        let left_out =
            shadow.map_or(left_out, |offset| left_out.union(left_out.translated(offset)));
        Culled { left_out, window }
    }

    /// How far effects and snapping take ink beyond the bounds of a glyph this high and large.
    fn margin(&self, height: f32, size: f32) -> f32 {
        let scale = self.viewport.pixels_per_unit();
        let outline = self.label.effects.outline_pixels(scale).unwrap_or(0.0);
        ITALIC_SLANT * height + Layout::bold_width(size) + (outline + MARGIN_PIXELS) / scale
    }

    /// Encloses the ink of a glyph or an image: tightly, if it is anywhere near what is seen.
    fn ink(
        &mut self,
        placed: &PlacedGlyph,
        line: &Line,
        reach: f32,
        is_seen: &impl Fn(Rect) -> bool,
    ) -> Rect {
        if placed.glyph.is_none() {
            let slot = Rect::new(placed.x, line.top, placed.advance, line.height);
            return slot.inflated(self.margin(0.0, 0.0));
        }
        let pen = Vec2::new(placed.x, line.baseline);
        let loose = Rect { min: pen - reach, max: pen + reach };
        if !is_seen(loose) || self.viewport.visible.contains_rect(loose) {
            return loose;
        }
        let pen = pen + Vec2::from(placed.offset) - Vec2::Y * placed.rise;
        self.bounds(placed).map_or(Rect::NOTHING, |own| {
            let height = own.min.y.abs().max(own.max.y.abs());
            own.translated(pen).inflated(self.margin(height, placed.size))
        })
    }

    /// The bounds of a glyph from its pen, unless it has no ink.
    fn bounds(&mut self, placed: &PlacedGlyph) -> Option<Rect> {
        let (face, index) = placed.glyph?;
        let Rect { min, max } =
            self.fonts.face_mut(self.text.chain[usize::from(face)])?.bounds(index)?;
        Some(Rect { min: min * placed.scale, max: max * placed.scale })
    }

    /// The finest way to draw the selected glyphs in `share` pixels. The largest get coarser first.
    pub(crate) fn demand(&mut self, selection: &mut Selection, share: f32) -> Demand {
        let scale = self.viewport.pixels_per_unit();
        let outline = self.label.effects.outline_pixels(scale);
        let area = |size: Vec2, channels: f32| {
            let own = (size * scale + 2.0).element_product() * channels;
            own + outline.map_or(0.0, |width| (size * scale + 2.0 * width + 2.0).element_product())
        };
        let any_channels = if self.fonts.has_color { 4.0 } else { 1.0 };
        let loose =
            selection.glyphs.len() as f32 * area(Vec2::splat(2.0 * self.text.reach), any_channels);
        let mut demand =
            Demand { pixels: loose, raster_size: Label::MAX_RASTER_SIZE, is_cut: false };
        if loose <= share {
            return demand;
        }

        selection.pictures.clear();
        selection.known_pictures.clear();
        for (first, &index) in selection.glyphs.iter().enumerate() {
            let placed = &self.text.layout.glyphs()[index as usize];
            let Some((face, index)) = placed.glyph else { continue };
            let size = placed.size * scale;
            // A glyph has a picture for each shift within a pixel that it comes at.
            let (_, phase) = quantize(placed.x * scale, size <= MAX_SHIFTED_JOINED_SIZE);
            let font = self.text.chain[usize::from(face)];
            let span = self.fonts.uses_foreground(font, index).then_some(placed.span);
            if selection.known_pictures.insert((face, index, placed.size.to_bits(), phase, span)) {
                let is_color = self.fonts.face(font).is_some_and(Face::is_color);
                let channels = if is_color { 4.0 } else { 1.0 };
                let area = self.bounds(placed).map_or(0.0, |own| area(own.size(), channels));
                selection.pictures.push(Picture { size, area, first });
            }
        }
        let total = |size: f32| selection.pictures.iter().map(|one| one.area_at(size)).sum::<f32>();
        while total(demand.raster_size) > share && demand.raster_size > LEAST_RASTER_SIZE {
            demand.raster_size = (demand.raster_size * std::f32::consts::FRAC_1_SQRT_2).round();
        }
        demand.pixels = 0.0;
        for picture in &selection.pictures {
            let pixels = demand.pixels + picture.area_at(demand.raster_size);
            if pixels > share {
                selection.truncate(picture.first);
                return Demand { is_cut: true, ..demand };
            }
            demand.pixels = pixels;
        }
        demand
    }
}
