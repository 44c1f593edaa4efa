//! What a field shows, whatever its box: styled text, a font, and the objects in its lines. It is made once for each text.

use std::sync::Arc;

use quadrille_draw::glam::Vec2;
use quadrille_scene::FontId;
use quadrille_text::{StyledText, internal::StyledTextInternals};

use super::{html, html::Element, inline};
use crate::{
    ObjectKind, WarningKind,
    library::{self, BitmapFace},
    stage::{ObjectId, Stage, object},
};

/// The space on each side of an object in text.
pub(super) const INLINE_MARGIN: f32 = 1.0;
const LINK_COLOR: [u8; 4] = [0x3a, 0x67, 0xcc, 0xff];
const TEXELS_PER_STEP: usize = 32;

#[derive(Debug)]
pub(super) struct Content {
    pub(super) text: StyledText,
    pub(super) font: FontId,
    pub(super) face: Option<Arc<BitmapFace>>,
    /// The object for each inline image of the text, in order.
    pub(super) inlines: Vec<ObjectId>,
}

/// A field's content, which is made on first use. None if there is nothing to show, or no font to
/// show it in.
pub(super) fn content(stage: &mut Stage, id: ObjectId) -> Option<Arc<Content>> {
    let field = &stage.fields[id];
    if field.content.is_some() {
        return field.content.clone();
    }
    let (parsed, elements) = field.parse(&stage.library.translation);
    let font = field.design.font.clone();
    if parsed.as_str().is_empty() && field.kind != ObjectKind::InputText {
        return None;
    }
    let (font, face) = font_of(stage, id, &font)?;
    let (text, inlines) = adapt(stage, id, &parsed, &elements, face.as_deref());
    if stage.check().is_err() {
        forget(stage, id);
        return None;
    }
    Some(stage.fields[id].content.insert(Arc::new(Content { text, font, face, inlines })).clone())
}

pub(super) fn forget(stage: &mut Stage, id: ObjectId) {
    stage.fields[id].content = None;
    if stage.fields[id].kind == ObjectKind::RichText {
        for inline in stage.objects[id].attachments.clone().into_iter().rev() {
            object::discard(stage, inline);
        }
    }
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
            Err(cause) => stage.warn(
                id,
                WarningKind::Missing,
                format!("the font `{name}` was not loaded, so {outcome}: {cause}"),
            ),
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

/// Keeps the styles that this field and its font can show, and makes its inline objects.
fn adapt(
    stage: &mut Stage,
    id: ObjectId,
    parsed: &StyledText,
    elements: &[Element],
    face: Option<&BitmapFace>,
) -> (StyledText, Vec<ObjectId>) {
    let field = &stage.fields[id];
    let is_rich = field.kind == ObjectKind::RichText;
    let is_single_line = field.design.is_single_line;
    let mut inlines = Vec::new();
    let text = parsed.rewritten(usize::MAX, |out, text, style| {
        let mut style = style.clone();
        if style.link.is_some() {
            style.underline = true;
            style.colors = style.colors.or(Some([LINK_COLOR; 4]));
        }
        if let Some(face) = face {
            style.bold = false;
            style.italic = false;
            style.underline = false;
            style.strike = false;
            style.size = style.size.filter(|_| face.fixed_size.is_none());
            style.colors = style.colors.filter(|_| face.is_tintable);
        }
        match style.image.take() {
            None if is_single_line => out.append(&text.replace(['\r', '\n'], ""), &style),
            None => out.append(text, &style),
            Some(image) => {
                for _ in text.chars().filter(|_| is_rich) {
                    let made = match html::element_of(&image, elements) {
                        Some(element) => inline::add_element(stage, id, element),
                        None => inline::add_picture(stage, id, &html::decode(&image)),
                    };
                    let Some(made) = made else { continue };
                    out.push_image(
                        &inline::space(
                            stage,
                            id,
                            stage.objects[made].design_size + Vec2::X * 2.0 * INLINE_MARGIN,
                        ),
                        &style,
                    );
                    inlines.push(made);
                }
            }
        }
    });
    (text, inlines)
}
