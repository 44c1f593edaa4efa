//! Fits a text into its box: the steps in their order, shrinking and alignment.

use super::{
    Align, Layout, Overflow, PlacedGlyph, VerticalAlign, breaking::SLACK, reorder::Reorderer,
    sizing::Sizer, words::mark_words,
};
use crate::{Face, shape::Shaper, source::Source};

/// Scratch space, kept from one layout to the next so that they do not allocate.
#[derive(Default)]
pub(super) struct Workspace {
    shaper: Shaper,
    /// Whether the shaped glyphs say where lines may break. Text that fits never needs that.
    has_words: bool,
    word_starts: Vec<usize>,
    uncut: Vec<PlacedGlyph>,
    reorderer: Reorderer,
}

impl Layout {
    pub(super) fn fit<F: Face + ?Sized>(&mut self, source: &Source<'_, F>) {
        let mut work = self.workspace.0.take().unwrap_or_default();
        work.shaper.shape(source);
        work.has_words = false;
        self.truncated = false;

        let mut sizer = Sizer { source, zoom: 1.0 };
        let fits = self.flow(&sizer, &mut work);
        match source.options.overflow {
            Overflow::Shrink if !fits => self.shrink(&mut sizer, &mut work),
            Overflow::Ellipsis if !fits => self.truncate(&sizer, &mut work.uncut),
            _ => {}
        }
        for line in &mut self.lines {
            let glyphs = &mut self.glyphs[line.glyphs.clone()];
            work.reorderer.reorder(line, glyphs, sizer.letter_spacing());
        }
        self.measure();
        self.text_size = source.size() * sizer.zoom;
        self.align(source);
        self.workspace.0 = Some(work);
    }

    /// Lays the text out from the top left, in the order of reading. Returns whether it fits the
    /// box with its words whole.
    fn flow<F: Face + ?Sized>(&mut self, sizer: &Sizer<'_, F>, work: &mut Workspace) -> bool {
        let options = &sizer.source.options;
        let shaped = &mut work.shaper.glyphs;
        self.glyphs.clear();
        sizer.size_all(shaped, &mut self.glyphs);

        let is_exceeded =
            |&width: &f32| self.glyphs.iter().map(PlacedGlyph::right).sum::<f32>() > width;
        let limit =
            options.width.filter(|_| options.wrap).map(|width| width + SLACK).filter(is_exceeded);
        if limit.is_some() && !work.has_words {
            work.has_words = true;
            mark_words(sizer.source.text, options.word_break, &mut work.word_starts, shaped);
            self.glyphs.iter_mut().zip(&*shaped).for_each(|(to, from)| to.boundary = from.boundary);
        }
        let splits_word = self.break_lines(sizer, limit.unwrap_or(f32::INFINITY));
        let mut top = 0.0;
        for line in &mut self.lines {
            line.top = top;
            line.baseline += top;
            top += line.height + options.line_spacing * sizer.zoom;
        }
        self.measure();
        !splits_word && within(self.size[0], options.width) && within(self.size[1], options.height)
    }

    fn measure(&mut self) {
        let widest = self.lines.iter().map(|line| line.width).fold(0.0, f32::max);
        self.size = [widest, self.lines.last().map_or(0.0, |last| last.top + last.height)];
    }

    fn shrink<F: Face + ?Sized>(&mut self, sizer: &mut Sizer<'_, F>, work: &mut Workspace) {
        let full = sizer.source.size();
        let mut fitting = 1;
        let mut too_large = full.ceil() as u32;
        while too_large > fitting + 1 {
            let size = u32::midpoint(fitting, too_large);
            sizer.zoom = size as f32 / full;
            if self.flow(sizer, work) {
                fitting = size;
            } else {
                too_large = size;
            }
        }
        sizer.zoom = (fitting as f32 / full).min(1.0);
        self.flow(sizer, work);
    }

    /// Offsets are whole, so glyphs stay sharp. Text that is too large for the box begins in it.
    fn align<F: Face + ?Sized>(&mut self, source: &Source<'_, F>) {
        let options = &source.options;
        let down = match options.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Middle => 0.5,
            VerticalAlign::Bottom => 1.0,
        };
        let [width, height] =
            [options.width.unwrap_or(self.size[0]), options.height.unwrap_or(self.size[1])];
        // An infinite box has no point to anchor, so it is not moved.
        let [left, top] = [width * options.anchor[0], height * options.anchor[1]]
            .map(|shift| if shift.is_finite() { shift.round() } else { 0.0 });
        let down = ((height - self.size[1]) * down).floor().max(0.0) - top;
        for line in &mut self.lines {
            line.top += down;
            line.baseline += down;
            let glyphs = &mut self.glyphs[line.glyphs.clone()];
            let own = glyphs.first().and_then(|first| source.style(first.span).align);
            let room = width - line.width;
            let align = if room < -SLACK { Align::Start } else { own.unwrap_or(options.align) };
            let offset = match (align, line.is_right_to_left) {
                (Align::Left, _) | (Align::Start, false) | (Align::End, true) => 0.0,
                (Align::Center, _) => (room.max(0.0) / 2.0).floor(),
                _ => {
                    if room < -SLACK {
                        room.floor()
                    } else {
                        room.max(0.0).floor()
                    }
                }
            };
            line.left = offset - left;
            if line.left != 0.0 {
                glyphs.iter_mut().for_each(|placed| placed.x += line.left);
            }
        }
    }
}

pub(super) fn within(length: f32, limit: Option<f32>) -> bool {
    limit.is_none_or(|limit| length <= limit + SLACK)
}
