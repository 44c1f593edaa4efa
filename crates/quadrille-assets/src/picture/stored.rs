//! Texels as DDS and KTX2 files store them, and how the CPU decodes those.

use std::borrow::Cow;

use quadrille_draw::{BlockFormat, Color, ColorSpace, glam::Vec3};

pub(super) const RGBA: [u32; 4] = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
pub(super) const BGRA: [u32; 4] = [0xff_0000, 0xff00, 0xff, 0xff00_0000];
pub(super) const GREY: [u32; 4] = [0xff, 0xff, 0xff, 0];

/// Decodes a block into 16 texels of RGBA.
type DecodeBlock = fn(&[u8], &mut [u8]);

#[derive(Clone, Copy)]
pub(super) enum Format {
    /// Bytes per texel, and the bits of red, green, blue and alpha. A channel with none is full.
    Masks(usize, [u32; 4]),
    /// A colour format, which a device may take as it is.
    Color(BlockFormat),
    /// Bytes per block of 4×4 texels. These have no sRGB form, so they are always decoded.
    Blocks(usize, DecodeBlock),
}

impl Format {
    pub(super) const BC4: Self = Self::Blocks(8, bc4);
    pub(super) const BC5: Self = Self::Blocks(16, bc5);
    pub(super) const BC6H: Self = Self::Blocks(16, |block, rgba| bc6h(block, rgba, false));
    pub(super) const BC6H_SIGNED: Self = Self::Blocks(16, |block, rgba| bc6h(block, rgba, true));

    /// The bytes of one mip level of a picture.
    pub(super) fn level_bytes(self, size: [u32; 2], level: u32) -> usize {
        let size = size.map(|side| (side >> level).max(1));
        let [width, height] = size.map(|side| side as usize);
        match self {
            Self::Masks(bytes, _) => width * height * bytes,
            Self::Color(format) => format.bytes(size),
            Self::Blocks(bytes, _) => width.div_ceil(4) * height.div_ceil(4) * bytes,
        }
    }

    /// Rows of RGBA, from exactly the bytes of the largest level.
    pub(super) fn decode(self, level: &[u8], size: [u32; 2]) -> Result<Vec<u8>, String> {
        let decode_block = match self {
            Self::Masks(bytes, masks) => {
                let texels = level.chunks(bytes);
                return Ok(texels
                    .flat_map(|texel| masks.map(|mask| channel(texel, mask)))
                    .collect());
            }
            Self::Color(format) => decoder(format).ok_or_else(|| {
                format!("{format} cannot be decoded: it needs a device that has enabled the format")
            })?,
            Self::Blocks(_, decode_block) => decode_block,
        };
        let [width, height] = size.map(|side| side as usize);
        let columns = width.div_ceil(4);
        let mut rgba = vec![0; 4 * width * height];
        for (index, block) in level.chunks(self.level_bytes([4, 4], 0)).enumerate() {
            let (left, top) = (index % columns * 4, index / columns * 4);
            let mut texels = [0; 64];
            decode_block(block, &mut texels);
            let kept = 4 * (width - left).min(4);
            for (y, row) in (top..height).zip(texels.chunks(16)) {
                rgba[4 * (y * width + left)..][..kept].copy_from_slice(&row[..kept]);
            }
        }
        Ok(rgba)
    }
}

/// A file of one format, with mip levels.
pub(super) trait Container {
    fn format(&self) -> Format;

    /// How many levels it says that it has.
    fn level_count(&self) -> u32;

    /// Exactly the bytes of a level of its first picture, whose size is `size`.
    fn level(&self, size: [u32; 2], level: u32) -> Result<Cow<'_, [u8]>, String>;
}

fn decoder(format: BlockFormat) -> Option<DecodeBlock> {
    Some(match format {
        BlockFormat::BC1_RGB => |block, rgba| {
            bcdec_rs::bc1(block, rgba, 16);
            rgba.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
        },
        BlockFormat::BC1_RGBA => |block, rgba| bcdec_rs::bc1(block, rgba, 16),
        BlockFormat::BC2 => |block, rgba| bcdec_rs::bc2(block, rgba, 16),
        BlockFormat::BC3 => |block, rgba| bcdec_rs::bc3(block, rgba, 16),
        BlockFormat::BC7 => |block, rgba| bcdec_rs::bc7(block, rgba, 16),
        _ => return None,
    })
}

fn bc4(block: &[u8], rgba: &mut [u8]) {
    let mut levels = [0; 16];
    bcdec_rs::bc4(block, &mut levels, 4, false);
    rgba.copy_from_slice(levels.map(|grey| [grey, grey, grey, 255]).as_flattened());
}

fn bc5(block: &[u8], rgba: &mut [u8]) {
    let mut pairs = [[0; 2]; 16];
    bcdec_rs::bc5(block, pairs.as_flattened_mut(), 8, false);
    rgba.copy_from_slice(pairs.map(|[red, green]| [red, green, 0, 255]).as_flattened());
}

/// What is brighter than white becomes white.
fn bc6h(block: &[u8], rgba: &mut [u8], is_signed: bool) {
    let mut light = [[0.0; 3]; 16];
    bcdec_rs::bc6h_float(block, light.as_flattened_mut(), 12, is_signed);
    let encode = |rgb| Color::from_vec4(ColorSpace::Linear.encode(Vec3::from(rgb).extend(1.0)));
    rgba.copy_from_slice(light.map(|rgb| encode(rgb).to_array()).as_flattened());
}

fn channel(texel: &[u8], mask: u32) -> u8 {
    let bits = texel.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
    let (value, full) = (u64::from(bits & mask), u64::from(mask));
    (value * 255 + full / 2).checked_div(full).unwrap_or(255) as u8
}
