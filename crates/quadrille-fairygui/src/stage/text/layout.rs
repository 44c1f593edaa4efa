//! Lays a field's text out in its box, with FairyGUI's margins and line heights.

use std::sync::Arc;

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_scene::Label;
use quadrille_text::{
    Align, Layout, LayoutOptions, Overflow, PlacedGlyph, StyledText, internal::StyledTextInternals,
};

use super::{
    STEPS_PER_BYTE, content,
    content::{Content, INLINE_MARGIN},
    entry, inline, links,
};
use crate::{
    format::{self, AutoSize},
    stage::{ObjectId, Stage, geometry, property},
};

/// The space between the box and the text, on every side.
pub(super) const GUTTER: f32 = 2.0;
/// The ascent and the height of a line of an outline font, whatever the face says.
const LINE_METRICS: [f32; 2] = [1.0, 1.25];

/// Text that has been measured.
#[derive(Debug)]
pub(super) struct Typeset {
    content: Arc<Content>,
    label: Label,
    layout: Layout,
    /// The room over each line that none of its glyphs needs.
    spare_height: f32,
}

impl Typeset {
    fn size(&self) -> Vec2 {
        geometry::rounded(
            Vec2::from(self.layout.size()) - Vec2::Y * self.spare_height + 2.0 * GUTTER,
        )
    }
}

/// The box that a field's text needs, or none if it has no font. The measurement is kept for the
/// layout that follows.
pub(super) fn text_size(stage: &mut Stage, id: ObjectId) -> Option<Vec2> {
    if super::is_empty(stage, id) && !entry::is_entry(stage, id) {
        return Some(Vec2::ZERO);
    }
    let typeset = typeset(stage, id)?;
    let line = (LINE_METRICS[1] * stage.fields[id].design.size).round_ties_even() + 2.0 * GUTTER;
    let least = if entry::is_entry(stage, id) {
        Vec2::new(stage.fields[id].design.size, line)
    } else {
        Vec2::ZERO
    };
    Some(stage.fields[id].measured.insert(Box::new(typeset)).size().max(least))
}

pub(in crate::stage) fn lay_out_text(stage: &mut Stage, id: ObjectId) {
    stage.fields[id].shown = None;
    stage.repaint(id);
    let typeset =
        stage.fields[id].measured.take().map(|measured| *measured).or_else(|| typeset(stage, id));
    let Some(typeset) = typeset else { return links::mark_links(stage, id, Vec::new()) };
    let design = &stage.fields[id].design;
    let object = &stage.objects[id];
    let text_size = typeset.size();
    let inset = match design.auto_size {
        // If something else has resized the box, the pivots of the two coincide.
        AutoSize::Both => {
            (object.size - text_size.max(object.limits.min).min(object.limits.max)) * object.pivot
        }
        AutoSize::Height => Vec2::ZERO,
        _ => Vec2::Y * ((object.size.y - text_size.y) * design.vertical_align).trunc().max(0.0),
    };
    let origin = inset + Vec2::new(GUTTER, GUTTER - typeset.spare_height);
    let Typeset { content, mut label, layout, .. } = typeset;
    if design.auto_size == AutoSize::Fixed
        && let Some(end) = first_byte_outside(&layout, object.size - origin)
    {
        *label.text_mut() = label.text().rewritten(end, StyledText::append);
    }
    entry::fit_entry(stage, id, &label, inset.y);
    place_inlines(stage, &content.inlines, (label.text(), &layout), origin);
    links::mark_links(stage, id, links::areas(label.text(), &layout, origin));
    stage.fields[id].shown = Some((label, origin));
}

/// Moves the inline objects to their places in the text, and hides those that the box has cut off.
fn place_inlines(
    stage: &mut Stage,
    inlines: &[ObjectId],
    (text, layout): (&StyledText, &Layout),
    origin: Vec2,
) {
    let lines = layout.lines().iter().filter(|_| !inlines.is_empty());
    let glyphs = lines
        .flat_map(|line| layout.glyphs()[line.glyphs.clone()].iter().map(move |one| (line, one)));
    let mut slots = Vec::from_iter(glyphs.filter(|(_, placed)| {
        placed.glyph.is_none() && text.style_at(placed.byte as usize).image.is_some()
    }));
    slots.sort_by_key(|(_, placed)| placed.byte);
    for (index, &inline) in inlines.iter().enumerate() {
        property::set_hidden_internally(stage, inline, index >= slots.len());
        let Some((line, placed)) = slots.get(index) else { continue };
        let size = stage.objects[inline].design_size;
        let corner =
            Vec2::new(placed.x + INLINE_MARGIN, line.baseline - placed.image_ascent(size.y));
        inline::place(
            stage,
            inline,
            Rect::from_size(size * placed.scale).translated(origin + corner),
        );
    }
}

/// Measures a field's text. None if there is nothing to show, or no font to show it in.
fn typeset(stage: &mut Stage, id: ObjectId) -> Option<Typeset> {
    let bytes = super::byte_count(stage, id);
    if !stage.spend(id, bytes * STEPS_PER_BYTE) {
        return None;
    }
    let content = content::content(stage, id)?;
    let design = &stage.fields[id].design;
    let object = &stage.objects[id];
    let size = content.face.as_ref().and_then(|face| face.fixed_size).unwrap_or(design.size);
    let spare_height =
        content.face.as_ref().map_or(0.0, |face| face.spare_height(content.text.as_str(), size));
    let room = (object.size - 2.0 * GUTTER).max(Vec2::ZERO);
    let most_width = Some(object.limits.max.x - 2.0 * GUTTER).filter(|most| most.is_finite());
    let align = match design.align {
        Align::Left if stage.settings.mirrors_alignment => Align::Start,
        Align::Right if stage.settings.mirrors_alignment => Align::End,
        designed => designed,
    };
    let mut options = LayoutOptions::default()
        .with_size(size)
        .with_align(align)
        .with_letter_spacing(design.letter_spacing)
        .with_line_spacing(design.leading - 1.0 - spare_height)
        .with_wrap(!design.is_single_line || most_width.is_some())
        .with_kerning(false);
    options.width = most_width.or((design.auto_size != AutoSize::Both).then_some(room.x));
    if design.auto_size == AutoSize::Ellipsis {
        options = options
            .with_width(room.x)
            .with_height(room.y + GUTTER)
            .with_overflow(Overflow::Ellipsis);
    }
    let mut label = label_of(design, &content, options);
    let mut layout = stage.scene.measure(&label).ok()?;

    let [width, height] = layout.size();
    let options = label.layout_mut();
    let is_too_tall = layout.lines().len() > 1 && height > room.y + GUTTER;
    let earlier = *options;
    if design.auto_size == AutoSize::Shrink && (is_too_tall || width > room.x) {
        *options = earlier.with_width(room.x).with_overflow(Overflow::Shrink);
        options.height = is_too_tall.then_some(room.y + GUTTER);
    } else if align != Align::Left || layout.lines().iter().any(|line| line.left != 0.0) {
        // Lines are aligned in the box that the text ends up with.
        let least = if design.auto_size == AutoSize::Both {
            object.limits.min.x - 2.0 * GUTTER
        } else {
            room.x
        };
        options.width = if most_width.is_some() || options.width.is_none() && least > 0.0 {
            Some(width.ceil().max(least))
        } else {
            options.width
        };
    }
    if *options != earlier {
        layout = stage.scene.measure(&label).ok()?;
    }
    Some(Typeset { content, label, layout, spare_height })
}

fn label_of(design: &format::Text, content: &Content, options: LayoutOptions) -> Label {
    let mut label = Label::new(content.font, content.text.clone());
    label = match content.face {
        Some(_) => label.with_layout(options.with_substitute(None)),
        None => label
            .with_layout(options.with_line_metrics(LINE_METRICS))
            .with_bold(design.bold)
            .with_italic(design.italic)
            .with_underline(design.underline)
            .with_strike(design.strike),
    };
    if let Some((color, width)) = design.outline.filter(|&(_, width)| width > 0.0) {
        label = label.with_outline(width, color);
    }
    if let Some((color, offset)) = design.shadow.filter(|&(_, offset)| offset != Vec2::ZERO) {
        label = label.with_shadow(offset, color);
    }
    label
}

/// The byte at which a box of fixed size cuts its text. It drops whole lines and glyphs, but never
/// the first line or a line's first glyph.
fn first_byte_outside(layout: &Layout, limit: Vec2) -> Option<usize> {
    /// How near to the right edge of the box a glyph may end.
    const EDGE: f32 = 1.5;
    match layout.lines() {
        [line] => {
            // A line that is too long runs over the side that it ends on.
            let is_outside = |one: &&PlacedGlyph| {
                if line.is_right_to_left {
                    one.x < EDGE - GUTTER
                } else {
                    one.x + one.advance > limit.x - EDGE
                }
            };
            let mut later = layout.glyphs().iter().filter(|one| one.byte > 0);
            later.find(is_outside).map(|one| one.byte as usize)
        }
        lines => {
            let mut later = lines.iter().skip(1);
            later.find(|line| line.top + line.height > limit.y).map(|line| line.bytes.start)
        }
    }
}
