//! Makes a bitmap font from an outline face.

use std::collections::BTreeSet;

use quadrille_font::{Descriptor, Glyph, Kerning};
use skrifa::MetadataProvider;

use super::Rasterizer;
use crate::{Face, PackError, PackOptions, PackedFont, pack::PackOptionsInternals};

impl Rasterizer {
    /// A bitmap font of those `characters` that the face has, at `size` pixels to the em, with the
    /// face's kerning. Metrics are whole pixels. `progress` is called once for each glyph.
    pub fn bake(
        &mut self,
        characters: &BTreeSet<char>,
        size: u16,
        options: &PackOptions,
        mut progress: impl FnMut(),
    ) -> Result<PackedFont, PackError> {
        if self.face().font().is_none_or(|font| font.outline_glyphs().format().is_none()) {
            return Err(PackError::NoOutlines);
        }
        let size = f32::from(size);
        let metrics = self.face().metrics();
        // Adding zero turns the -0 that rounding may give into 0.
        let pixels = |units: f32| (units * size / metrics.units).round() + 0.0;
        let found = |&character: &char| Some((u32::from(character), self.face().find(character)?));
        let glyphs: Vec<_> = characters.iter().filter_map(found).collect();

        let cell = |advance: f32| [pixels(advance) as u32, size as u32];
        options.check_room(glyphs.iter().map(|(_, glyph)| cell(glyph.advance)))?;

        let mut font = Descriptor::default();
        font.info.face = self.face().name().to_owned();
        font.info.size = size;
        font.common.base = pixels(metrics.ascent);
        font.common.line_height = font.common.base + pixels(metrics.descent);
        let mut pictures = Vec::new();
        for &(id, source) in &glyphs {
            let raster = self.rasterize(source.index, size, 0.0);
            let mut glyph = Glyph::default();
            glyph.id = id;
            glyph.advance = pixels(source.advance);
            glyph.offset = [raster.offset[0] as f32, raster.offset[1] as f32 + font.common.base];
            options.check_fit(id, raster.coverage.size())?;
            font.glyphs.push(glyph);
            pictures.push(raster.coverage);
            progress();
        }

        let face = self.face();
        for &(first, left) in
            glyphs.iter().filter(|(_, glyph)| face.kerning.may_begin_pair(glyph.index))
        {
            let pairs = glyphs.iter().map(|&(second, right)| Kerning {
                first,
                second,
                amount: pixels(face.kerning(left.index, right.index)),
            });
            font.kernings.extend(pairs.filter(|pair| pair.amount != 0.0));
        }
        PackedFont::new(font, pictures, options)
    }
}
