//! The layouts of the long labels that were meshed last.
//!
//! Such a label is meshed again whenever it scrolls, types a letter or changes colour, and shaping
//! it would take far longer than the few glyphs that are seen.

use quadrille_draw::glam::Vec2;
use quadrille_text::{Layout, LayoutOptions, PlacedGlyph, StyledText};

use crate::{
    FontId, Label, TextError,
    fonts::{Chain, Fonts},
};

/// A shorter text is laid out anew each time.
const LEAST_KEPT_BYTES: usize = 256;
const MOST_KEPT: usize = 64;

/// A label's glyphs in their places.
#[derive(Debug, Default)]
pub(crate) struct LaidOut {
    pub(crate) layout: Layout,
    pub(crate) chain: Chain,
    /// How far any glyph's ink lies from its pen on the line's baseline, along either axis.
    pub(crate) reach: f32,
    pub(crate) largest_size: f32,
}

impl LaidOut {
    fn set(&mut self, label: &Label, fonts: &Fonts) -> Result<(), TextError> {
        fonts.lay_out(label, &mut self.layout, &mut self.chain)?;
        self.reach = 0.0;
        self.largest_size = 0.0;
        let face = |placed: &PlacedGlyph| placed.glyph.map(|(face, _)| face);
        for run in self
            .layout
            .glyphs()
            .chunk_by(|one, next| (one.span, face(one)) == (next.span, face(next)))
        {
            let first = &run[0];
            let own = face(first).and_then(|face| fonts.face(self.chain[usize::from(face)]));
            let ink = own.map_or(0.0, |face| face.reach() * first.scale).max(first.size);
            let offsets = run.iter().map(|placed| Vec2::from(placed.offset).abs());
            let offset = offsets.fold(Vec2::ZERO, Vec2::max).max_element();
            self.reach = self.reach.max(ink + offset + first.rise.abs());
            self.largest_size = self.largest_size.max(first.size);
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
struct Kept {
    owner: u32,
    font: FontId,
    text: StyledText,
    options: LayoutOptions,
    laid_out: LaidOut,
}

#[derive(Debug, Default)]
pub(crate) struct Layouts {
    /// The layout of the latest short label. It is never reused, but its allocations are.
    short: LaidOut,
    /// The latest is last.
    kept: Vec<Kept>,
}

impl Layouts {
    pub(crate) fn of(
        &mut self,
        owner: u32,
        label: &Label,
        fonts: &Fonts,
    ) -> Result<&LaidOut, TextError> {
        if label.text.as_str().len() < LEAST_KEPT_BYTES {
            self.short.set(label, fonts)?;
            return Ok(&self.short);
        }
        let own = self.kept.iter().position(|kept| kept.owner == owner);
        let reused = own.or((self.kept.len() == MOST_KEPT).then_some(0));
        let mut kept = reused.map(|index| self.kept.remove(index)).unwrap_or_default();
        let is_same =
            (kept.font, &kept.options, &kept.text) == (label.font, &label.layout, &label.text);
        if !is_same {
            kept.laid_out.set(label, fonts)?;
            kept.text.clone_from(&label.text);
        }
        kept.owner = owner;
        kept.font = label.font;
        kept.options = label.layout;
        Ok(&self.kept.push_mut(kept).laid_out)
    }

    #[inline]
    pub(crate) fn forget(&mut self, owner: u32) {
        self.kept.retain(|kept| kept.owner != owner);
    }

    /// Drops every layout, as is needed when a font or an inline image has changed.
    pub(crate) fn forget_all(&mut self) {
        self.kept.clear();
    }
}
