//! The fonts and the inline images that labels can name.

use std::ops::Range;

use quadrille_draw::{TextureId, glam::Vec2, internal::Registry};
use quadrille_mesh::Sprite;
use quadrille_text::Layout;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{FontId, Label, TextError, typeface::Typeface};

/// The most faces that one label draws from, with those of its spans' fonts.
const MAX_CHAIN: usize = 256;

/// A label's font and its fallbacks, then those of the fonts that its spans name.
pub(crate) type Chain = SmallVec<[FontId; 8]>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct InlineImage {
    pub(crate) sprite: Sprite,
    pub(crate) size: Vec2,
}

#[derive(Debug)]
struct Entry {
    face: Typeface,
    fallbacks: Vec<FontId>,
}

#[derive(Debug, Default)]
pub(crate) struct Fonts {
    entries: Registry<Entry>,
    pub(crate) names: FxHashMap<String, FontId>,
    pub(crate) images: FxHashMap<String, InlineImage>,
    /// Whether a font with colour glyphs of its own was ever added.
    pub(crate) has_color: bool,
}

impl Fonts {
    pub(crate) fn add(&mut self, face: Typeface) -> FontId {
        self.has_color |= quadrille_text::Face::is_color(&face);
        FontId(self.entries.insert(Entry { face, fallbacks: Vec::new() }))
    }

    pub(crate) fn remove(&mut self, font: FontId) -> Option<Typeface> {
        self.names.retain(|_, named| *named != font);
        Some(self.entries.remove(font.0)?.face)
    }

    #[inline]
    pub(crate) fn face(&self, font: FontId) -> Option<&Typeface> {
        Some(&self.entries.get(font.0)?.face)
    }

    #[inline]
    pub(crate) fn face_mut(&mut self, font: FontId) -> Option<&mut Typeface> {
        Some(&mut self.entries.get_mut(font.0)?.face)
    }

    /// Whether a glyph is in colour, and has layers that take the text's colour.
    #[inline]
    pub(crate) fn uses_foreground(&mut self, font: FontId, index: u32) -> bool {
        self.has_color && self.face_mut(font).is_some_and(|face| face.uses_foreground(index))
    }

    pub(crate) fn any_reads(&self, texture: TextureId) -> bool {
        self.entries
            .values()
            .filter_map(|entry| entry.face.bitmap())
            .any(|font| font.reads(texture))
    }

    pub(crate) fn set_fallbacks(
        &mut self,
        font: FontId,
        fallbacks: &[FontId],
    ) -> Result<(), TextError> {
        let are_known = fallbacks.iter().all(|&fallback| self.face(fallback).is_some());
        let entry = self.entries.get_mut(font.0).filter(|_| are_known);
        entry.ok_or(TextError::UnknownFont)?.fallbacks = fallbacks.to_vec();
        Ok(())
    }

    /// A font and those of its fallbacks that are still there.
    #[inline]
    fn with_fallbacks(&self, font: FontId) -> impl Iterator<Item = (FontId, &Typeface)> {
        self.entries.get(font.0).into_iter().flat_map(move |entry| {
            let fallbacks = entry.fallbacks.iter().filter_map(|&id| Some((id, self.face(id)?)));
            [(font, &entry.face)].into_iter().chain(fallbacks)
        })
    }

    /// The fonts that a label's spans name.
    #[inline]
    fn of_spans(&self, label: &Label) -> impl Iterator<Item = FontId> {
        let names = label.text.spans().iter().filter_map(|span| span.style.font.as_deref());
        names.filter_map(|name| self.names.get(name).copied())
    }

    /// Whether any font that a label may draw from is an outline font.
    #[inline]
    pub(crate) fn has_outline_font(&self, label: &Label) -> bool {
        let has_any = |font: FontId| {
            let is_outline = |face: &Typeface| face.bitmap().is_none();
            self.entries.get(font.0).is_some_and(|entry| {
                is_outline(&entry.face)
                    || entry.fallbacks.iter().any(|&id| self.face(id).is_some_and(is_outline))
            })
        };
        cfg!(feature = "outline-fonts")
            && (has_any(label.font) || self.of_spans(label).any(has_any))
    }

    /// Lays a label out, and fills `chain` with the fonts that its glyphs name by index.
    pub(crate) fn lay_out(
        &self,
        label: &Label,
        layout: &mut Layout,
        chain: &mut Chain,
    ) -> Result<(), TextError> {
        let mut faces = SmallVec::<[&Typeface; 8]>::new();
        let mut ranges = SmallVec::<[(FontId, Range<usize>); 2]>::new();
        chain.clear();
        for font in [label.font].into_iter().chain(self.of_spans(label)) {
            if ranges.iter().all(|(known, _)| *known != font) && faces.len() < MAX_CHAIN {
                let start = faces.len();
                for (id, face) in self.with_fallbacks(font).take(MAX_CHAIN - start) {
                    chain.push(id);
                    faces.push(face);
                }
                ranges.push((font, start..faces.len()));
            }
        }
        if chain.first() != Some(&label.font) {
            return Err(TextError::UnknownFont);
        }
        let image_size = |name: &str| Some(self.images.get(name)?.size.to_array());
        let named = |name: &str| {
            let font = self.names.get(name)?;
            ranges.iter().find(|(known, _)| known == font).map(|(_, range)| range.clone())
        };
        layout.set_with_fonts(&label.text, &faces, &label.layout, image_size, named);
        Ok(())
    }
}
