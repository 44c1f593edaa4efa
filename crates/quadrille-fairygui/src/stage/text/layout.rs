//! Sets a field's text in its box, by FairyGUI's measures.

use std::sync::Arc;

use quadrille_draw::{Rect, TextureId, glam::Vec2};
use quadrille_scene::{FontId, Label};
use quadrille_text::{Layout, LayoutOptions, Overflow, PlacedGlyph, StyledText};

use super::html;
use crate::{
    ObjectKind, WarningKind,
    format::{AutoSize, Picture},
    library::{self, BitmapFace, Visual},
    stage::{ObjectId, Stage, construct, geometry, object, picture},
};

/// The space between the box and the text, on every side.
const GUTTER: f32 = 2.0;
/// The ascent and the height of a line of an outline font, whatever the face says.
const LINE_METRICS: [f32; 2] = [1.0, 1.25];
/// The space on each side of a picture in text.
const IMAGE_MARGIN: f32 = 1.0;
const LINK_COLOR: [u8; 4] = [0x3a, 0x67, 0xcc, 0xff];
/// What one character costs to parse, lay out and mesh, as steps of the budget.
const STEPS_PER_BYTE: usize = 4;
const TEXELS_PER_STEP: usize = 32;

/// Text that has been measured.
struct Typeset {
    label: Label,
    layout: Layout,
    /// The room over each line that none of its glyphs needs.
    spare_height: f32,
    /// Each picture in it, in order, and its size.
    pictures: Vec<(Option<Visual>, Vec2)>,
}

impl Typeset {
    fn size(&self) -> Vec2 {
        (Vec2::from(self.layout.size()) - Vec2::Y * self.spare_height + 2.0 * GUTTER).round()
    }
}

/// The box that a field's text needs, unless it has no font.
pub(super) fn text_size(stage: &mut Stage, id: ObjectId) -> Option<Vec2> {
    match stage.fields[id].design.text.is_empty() {
        true => Some(Vec2::ZERO),
        false => typeset(stage, id).map(|typeset| typeset.size()),
    }
}

pub(in crate::stage) fn lay_out_text(stage: &mut Stage, id: ObjectId) {
    for picture in stage.objects[id].attachments.clone().into_iter().rev() {
        object::discard(stage, picture);
    }
    stage.fields[id].shown = None;
    stage.repaint(id);
    let Some(typeset) = typeset(stage, id) else { return };
    let (design, size) = (&stage.fields[id].design, stage.objects[id].size);
    let down = match design.auto_size {
        AutoSize::Both | AutoSize::Height => 0.0,
        _ => ((size.y - typeset.size().y) * design.vertical_align).trunc().max(0.0),
    };
    let origin = Vec2::new(GUTTER, GUTTER + down - typeset.spare_height);
    let Typeset { mut label, layout, pictures, .. } = typeset;
    let end = match design.auto_size {
        AutoSize::Fixed => first_byte_outside(&layout, size - origin),
        _ => None,
    };
    if let Some(end) = end {
        *label.text_mut() = label.text().rewritten(end, StyledText::append);
    }

    let is_picture = |byte: u32| {
        let byte = byte as usize;
        end.is_none_or(|end| byte < end) && label.text().style_at(byte).image.is_some()
    };
    let lines = layout.lines().iter().filter(|_| !pictures.is_empty());
    let glyphs = lines
        .flat_map(|line| layout.glyphs()[line.glyphs.clone()].iter().map(move |one| (line, one)));
    let slots = glyphs.filter(|(_, placed)| placed.glyph.is_none() && is_picture(placed.byte));
    for ((line, placed), (visual, size)) in slots.zip(pictures.clone()) {
        let Some(image) = construct::attach_image(stage, id, size * placed.scale) else { break };
        let corner =
            Vec2::new(placed.x + IMAGE_MARGIN, line.baseline - placed.image_ascent(size.y));
        picture::add_picture(stage, image, Picture::PLAIN, visual);
        geometry::place(stage, image, (origin + corner).round());
    }
    stage.fields[id].shown = Some((label, origin));
}

/// None if there is nothing to show, or no font to show it in.
fn typeset(stage: &mut Stage, id: ObjectId) -> Option<Typeset> {
    let design = stage.fields[id].design.clone();
    let bytes = design.text.len() + design.prompt.len() + design.font.len();
    if !stage.spend(id, bytes * STEPS_PER_BYTE) {
        return None;
    }
    let (parsed, control) = stage.fields[id].parse();
    if let Some(tag) = control {
        stage.warn_unsupported(id, format!("<{tag}> in rich text is not shown"));
    }
    if parsed.as_str().is_empty() {
        return None;
    }
    let (font, face) = font_of(stage, id, &design.font)?;
    stage.fields[id].is_tintable = face.as_ref().is_none_or(|face| face.is_tintable);
    let (text, pictures) = adapt(stage, id, &parsed, face.as_deref());

    let size = face.as_ref().and_then(|face| face.fixed_size).unwrap_or(design.size);
    let spare_height = face.as_ref().map_or(0.0, |face| face.spare_height(text.as_str(), size));
    let object = &stage.objects[id];
    let room = (object.size - 2.0 * GUTTER).max(Vec2::ZERO);
    let mut options = LayoutOptions::default()
        .with_size(size)
        .with_align(design.align)
        .with_letter_spacing(design.letter_spacing)
        .with_line_spacing(design.leading - 1.0 - spare_height)
        .with_wrap(!design.is_single_line)
        .with_kerning(false)
        .with_width(room.x);
    match design.auto_size {
        AutoSize::Both => {
            options.width = Some(object.limits.max.x - 2.0 * GUTTER).filter(|max| max.is_finite())
        }
        AutoSize::Shrink => {
            options = options.with_height(room.y + GUTTER).with_overflow(Overflow::Shrink)
        }
        AutoSize::Ellipsis => {
            options = options.with_height(room.y + GUTTER).with_overflow(Overflow::Ellipsis)
        }
        AutoSize::Fixed | AutoSize::Height => {}
    }
    let mut label = Label::new(font, text);
    label = match face {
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

    let mut layout = stage.scene.measure(&label).ok()?;
    let least_width = object.limits.min.x - 2.0 * GUTTER;
    if design.auto_size == AutoSize::Both && (options.width.is_some() || least_width > 0.0) {
        // Lines are aligned in the box that the text ends up with.
        label.layout_mut().width = Some(layout.size()[0].ceil().max(least_width));
        layout = stage.scene.measure(&label).ok()?;
    }
    Some(Typeset { label, layout, spare_height, pictures })
}

fn font_of(
    stage: &mut Stage,
    id: ObjectId,
    name: &str,
) -> Option<(FontId, Option<Arc<BitmapFace>>)> {
    let default = stage.library.default_font;
    let outcome =
        if default.is_some() { "the default font stands in" } else { "its text is not drawn" };
    if library::is_url(name) {
        let (face, texels_read) = stage.library.bitmap_face(name, &mut stage.scene);
        stage.spend(id, texels_read / TEXELS_PER_STEP);
        match face {
            Ok(face) => return Some((face.font, Some(face))),
            Err(cause) => {
                let message = format!("the font `{name}` was not loaded, so {outcome}: {cause}");
                stage.warn(id, WarningKind::Missing, message);
            }
        }
    } else if let Some(font) = stage.library.family(name) {
        return Some((font, None));
    } else if !name.is_empty() {
        stage.warn(id, WarningKind::Missing, format!("no font is set for `{name}`, so {outcome}"));
    } else if default.is_none() {
        stage.warn(id, WarningKind::Missing, format!("no default font is set, so {outcome}"));
    }
    Some((default?, None))
}

/// Keeps the styles that this field and its font can show, and finds its pictures.
fn adapt(
    stage: &mut Stage,
    id: ObjectId,
    parsed: &StyledText,
    face: Option<&BitmapFace>,
) -> (StyledText, Vec<(Option<Visual>, Vec2)>) {
    let field = &stage.fields[id];
    let (is_rich, is_single_line) =
        (field.kind == ObjectKind::RichText, field.design.is_single_line);
    let mut pictures = Vec::new();
    let text = parsed.rewritten(usize::MAX, |out, text, style| {
        let mut style = style.clone();
        if style.link.is_some() && is_rich {
            (style.underline, style.colors) = (true, style.colors.or(Some([LINK_COLOR; 4])));
        }
        if let Some(face) = face {
            (style.bold, style.italic, style.underline, style.strike) = Default::default();
            style.size = style.size.filter(|_| face.fixed_size.is_none());
            style.colors = style.colors.filter(|_| face.is_tintable);
        }
        match style.image.take() {
            None if is_single_line => out.append(&text.replace(['\r', '\n'], ""), &style),
            None => out.append(text, &style),
            Some(source) if is_rich => {
                let (visual, size) = inline_picture(stage, id, &source);
                let space = inline_space(stage, id, size + Vec2::X * 2.0 * IMAGE_MARGIN);
                for _ in text.chars() {
                    out.push_image(&space, &style);
                    pictures.push((visual.clone(), size));
                }
            }
            Some(_) => {}
        }
    });
    (text, pictures)
}

fn inline_picture(stage: &mut Stage, id: ObjectId, source: &str) -> (Option<Visual>, Vec2) {
    let mut parts = source.split(html::SIZE_SEPARATOR);
    let url = html::unprotect(parts.next().unwrap_or_default());
    let (visual, natural) = stage.library.picture(&url, &stage.scene).unwrap_or_else(|| {
        construct::warn_missing(stage, id, &url);
        (None, Vec2::ZERO)
    });
    let mut stated = parts.map(|length| length.trim().parse::<u16>().ok().map(f32::from));
    (visual, natural.to_array().map(|length| stated.next().flatten().unwrap_or(length)).into())
}

/// The name of a blank inline image. Pictures are objects of their own, so that clips can play.
fn inline_space(stage: &mut Stage, id: ObjectId, size: Vec2) -> String {
    let name = format!("fairygui space {size}");
    // The scene looks through all its nodes for labels that show the name.
    if !stage.inline_spaces.contains(&name) && stage.spend(id, stage.scene.node_count()) {
        stage.inline_spaces.insert(name.clone());
        stage.scene.set_inline_image(&name, TextureId::default(), Rect::default(), size);
    }
    name
}

/// A fixed box drops whole lines and glyphs, but never its first line or a line's first glyph.
fn first_byte_outside(layout: &Layout, limit: Vec2) -> Option<usize> {
    /// How near to the right edge of the box a glyph may end.
    const EDGE: f32 = 1.5;
    match layout.lines() {
        [line] => {
            // A line that is too long runs over the side that it ends on.
            let is_outside = |one: &&PlacedGlyph| match line.is_right_to_left {
                true => one.x < EDGE - GUTTER,
                false => one.x + one.advance > limit.x - EDGE,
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
