//! Colour glyphs that are pictures: the `CBDT` and `sbix` tables.

use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    bitmap::{BitmapData, BitmapFormat, BitmapGlyph, Origin},
    instance::Size,
};
use tiny_skia::Pixmap;

use super::ColorGlyph;
use crate::resample::resample;

/// The longest side of a picture that is decoded.
const MAX_SIDE: u32 = 2048;

pub(super) fn has_color_strikes(font: &FontRef<'_>) -> bool {
    let strikes = font.bitmap_strikes();
    matches!(strikes.format(), Some(BitmapFormat::Cbdt | BitmapFormat::Sbix)) && !strikes.is_empty()
}

/// Scales the picture that is nearest above `size`. `units` are the face's to the em.
pub(super) fn draw(
    font: &FontRef<'_>,
    glyph: GlyphId,
    size: f32,
    units: f32,
    reach: f32,
) -> Option<ColorGlyph> {
    let bitmap = font.bitmap_strikes().glyph_for_size(Size::new(size), glyph)?;
    let (texels, [columns, rows]) = premultiplied(&bitmap)?;
    let scale = [size / bitmap.ppem_x, size / bitmap.ppem_y];
    let height = match bitmap.placement_origin {
        Origin::TopLeft => 0.0,
        Origin::BottomLeft => rows as f32,
    };
    // An `sbix` picture is placed from the corner of the glyph's outline, if that has any.
    let near = [
        bitmap.bearing_x * size / units + bitmap.inner_bearing_x * scale[0],
        -(bitmap.bearing_y * size / units + (bitmap.inner_bearing_y + height) * scale[1]),
    ];
    let far = [near[0] + columns as f32 * scale[0], near[1] + rows as f32 * scale[1]];
    if !near.iter().chain(&far).all(|side| side.abs() <= reach) {
        return None;
    }
    let corner = near.map(f32::floor);
    let size = [0, 1].map(|axis| (far[axis].ceil() - corner[axis]) as u32);
    let shift = [0, 1].map(|axis| near[axis] - corner[axis]);
    let pixels = resample((&texels, columns as usize), scale, shift, size);
    Some(ColorGlyph::from_premultiplied(pixels, size, corner.map(|at| at as i32)))
}

fn premultiplied(bitmap: &BitmapGlyph<'_>) -> Option<(Vec<[u8; 4]>, [u32; 2])> {
    match bitmap.data {
        BitmapData::Png(file) => {
            // The file's own header gives the size that it decodes to.
            let sides = file.get(16..24)?.as_chunks().0;
            let is_small = sides.iter().all(|&side| u32::from_be_bytes(side) <= MAX_SIDE);
            let picture = is_small.then(|| Pixmap::decode_png(file))?.ok()?;
            Some((picture.data().as_chunks().0.to_vec(), [picture.width(), picture.height()]))
        }
        BitmapData::Bgra(bytes) => {
            let texels = bytes.as_chunks().0.iter().map(|&[b, g, r, a]| [r, g, b, a]);
            Some((texels.collect(), [bitmap.width, bitmap.height]))
        }
        BitmapData::Mask(_) => None,
    }
}
