//! Fits lines into their box: shrinking, ellipses and alignment.

use super::{
    Align, Layout, Overflow, PlacedGlyph, VerticalAlign,
    breaking::{SLACK, hangs, place, width},
    shape::Shaper,
};
use crate::Face;

impl Layout {
    pub(super) fn fit<F: Face + ?Sized>(&mut self, mut shaper: Shaper<'_, F>) {
        self.truncated = false;
        let fits = self.flow(&shaper);
        match shaper.options.overflow {
            Overflow::Shrink if !fits => self.shrink(&mut shaper),
            Overflow::Ellipsis if !fits => self.truncate(&shaper),
            _ => {}
        }
        self.text_size = shaper.size * shaper.zoom;
        self.align(&shaper);
    }

    /// Lays the text out from the top left. Returns whether it fits the box with its words whole.
    fn flow<F: Face + ?Sized>(&mut self, shaper: &Shaper<'_, F>) -> bool {
        self.glyphs.clear();
        shaper.shape(&mut self.glyphs);
        let splits_word = self.break_lines(shaper);
        let mut top = 0.0;
        for line in &mut self.lines {
            (line.top, line.baseline) = (top, top + line.baseline);
            top += line.height + shaper.options.line_spacing * shaper.zoom;
        }
        self.measure();
        let limits = [shaper.options.width, shaper.options.height];
        !splits_word && (0..2).all(|axis| within(self.size[axis], limits[axis]))
    }

    fn measure(&mut self) {
        let widest = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        self.size = [widest, self.lines.last().map_or(0.0, |last| last.top + last.height)];
    }

    fn shrink<F: Face + ?Sized>(&mut self, shaper: &mut Shaper<'_, F>) {
        let (mut fitting, mut too_large) = (1, shaper.size.ceil() as u32);
        while too_large > fitting + 1 {
            let size = u32::midpoint(fitting, too_large);
            shaper.zoom = size as f32 / shaper.size;
            *(if self.flow(shaper) { &mut fitting } else { &mut too_large }) = size;
        }
        shaper.zoom = (fitting as f32 / shaper.size).min(1.0);
        self.flow(shaper);
    }

    fn truncate<F: Face + ?Sized>(&mut self, shaper: &Shaper<'_, F>) {
        let (limit, height) = (shaper.options.width, shaper.options.height);
        let kept = self
            .lines
            .iter()
            .take_while(|line| within(line.top + line.height, height))
            .count()
            .max(1);
        let drops_lines = self.lines.drain(kept..).any(|line| !line.glyphs.is_empty());
        let mark = if shaper.has('…') { "…" } else { "..." };

        std::mem::swap(&mut self.glyphs, &mut self.uncut);
        self.glyphs.clear();
        let mut ellipsis = Vec::new();
        for (index, line) in self.lines.iter_mut().enumerate() {
            let (start, whole) = (self.glyphs.len(), &self.uncut[line.glyphs.clone()]);
            if within(line.width, limit) && !(drops_lines && index + 1 == kept) {
                self.glyphs.extend(whole);
            } else {
                let mut shape_after = |last: Option<&PlacedGlyph>| {
                    ellipsis.clear();
                    let span = last
                        .map(|last| last.span)
                        .filter(|&span| shaper.style(span).image.is_none());
                    shaper.shape_run(mark, 0, span.unwrap_or(u32::MAX), &mut ellipsis);
                    width(&ellipsis)
                };
                let last = whole.iter().rposition(|placed| {
                    let end = placed.x + placed.advance;
                    within(end, limit)
                        && !hangs(shaper.character(placed))
                        && within(end + shape_after(Some(placed)), limit)
                });
                shape_after(last.map(|last| &whole[last]));
                let (shown, cut) = whole.split_at(last.map_or(0, |last| last + 1));
                let pen = shown.last().map_or(0.0, |last| last.x + last.advance);
                line.end = (cut.first().map_or(line.bytes.end, |first| first.byte as usize), pen);
                line.width = place(&mut ellipsis, pen);
                self.glyphs.extend(shown);
                self.glyphs.extend(
                    ellipsis.iter().map(|&dot| PlacedGlyph { byte: line.end.0 as u32, ..dot }),
                );
                self.truncated = true;
            }
            line.glyphs = start..self.glyphs.len();
        }
        self.measure();
    }

    /// Offsets are whole, so glyphs stay sharp. In the box they are never negative, so the text's
    /// start stays seen.
    fn align<F: Face + ?Sized>(&mut self, shaper: &Shaper<'_, F>) {
        let options = shaper.options;
        let offset = |room: f32, share: f32| (room * share).floor().max(0.0);
        let down = match options.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Middle => 0.5,
            VerticalAlign::Bottom => 1.0,
        };
        let [width, height] =
            [options.width.unwrap_or(self.size[0]), options.height.unwrap_or(self.size[1])];
        // A box without an end has no point to anchor.
        let [left, top] = [width * options.anchor[0], height * options.anchor[1]]
            .map(|shift| if shift.is_finite() { shift.round() } else { 0.0 });
        let down = offset(height - self.size[1], down) - top;
        for line in &mut self.lines {
            (line.top, line.baseline) = (line.top + down, line.baseline + down);
            let glyphs = &mut self.glyphs[line.glyphs.clone()];
            let own = glyphs.first().and_then(|first| shaper.style(first.span).align);
            let right = match own.unwrap_or(options.align) {
                Align::Left if left == 0.0 => continue,
                Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
            line.left = offset(width - line.width, right) - left;
            glyphs.iter_mut().for_each(|placed| placed.x += line.left);
        }
    }
}

fn within(length: f32, limit: Option<f32>) -> bool {
    limit.is_none_or(|limit| length <= limit + SLACK)
}
