//! The first picture of a DDS file.
//!
//! The header is read here because BMFont's 8-bit pages set a flag that DDS libraries reject.

const HAS_FOUR_CC: u32 = 0x4;
const HAS_ALPHA: u32 = 0x1 | 0x2;
const HAS_LUMINANCE: u32 = 0x2_0000;

const RGBA: [u32; 4] = [0xff, 0xff00, 0xff_0000, 0xff00_0000];
const BGRA: [u32; 4] = [0xff_0000, 0xff00, 0xff, 0xff00_0000];

/// Decodes a block into rows that are the given number of bytes apart.
type DecodeBlock = fn(&[u8], &mut [u8], usize);

enum Format {
    /// Bytes per texel, and the bits of red, green, blue and alpha. A channel with none is full.
    Masks(usize, [u32; 4]),
    /// Bytes per block of 4×4 texels.
    Blocks(usize, DecodeBlock),
}

pub(super) fn size(file: &[u8]) -> Result<[u32; 2], String> {
    Ok([word(file, 16)?, word(file, 12)?])
}

pub(super) fn decode(file: &[u8], size: [u32; 2]) -> Result<Vec<u8>, String> {
    let [width, height] = size.map(|side| side as usize);
    let (format, start) = format(file)?;
    let data = |length: usize| {
        let needed = start + length;
        let cut_short = || format!("the file has {} of its {needed} bytes", file.len());
        file.get(start..needed).ok_or_else(cut_short)
    };
    let rgba = match format {
        Format::Masks(bytes, masks) => {
            let texels = data(width * height * bytes)?.chunks(bytes);
            texels.flat_map(|texel| masks.map(|mask| level(texel, mask))).collect()
        }
        Format::Blocks(bytes, decode_block) => {
            let (columns, rows) = (width.div_ceil(4), height.div_ceil(4));
            let (blocks, pitch) = (data(columns * rows * bytes)?.chunks(bytes), columns * 16);
            let mut padded = vec![0; pitch * rows * 4];
            for (index, block) in blocks.enumerate() {
                let corner = index / columns * 4 * pitch + index % columns * 16;
                decode_block(block, &mut padded[corner..], pitch);
            }
            padded.chunks(pitch).take(height).flat_map(|row| &row[..width * 4]).copied().collect()
        }
    };
    Ok(rgba)
}

/// The format, and where the texels begin.
fn format(file: &[u8]) -> Result<(Format, usize), String> {
    let (flags, bits) = (word(file, 80)?, word(file, 88)?);
    if flags & HAS_FOUR_CC == 0 {
        let [red, green, blue, alpha] = [92, 96, 100, 104].map(|offset| word(file, offset));
        let color = if flags & HAS_LUMINANCE != 0 { [red?; 3] } else { [red?, green?, blue?] };
        let masks = [color[0], color[1], color[2], if flags & HAS_ALPHA != 0 { alpha? } else { 0 }];
        return match bits {
            8 | 16 | 24 | 32 if masks != [0; 4] => {
                Ok((Format::Masks(bits as usize / 8, masks), 128))
            }
            _ => Err(format!("byte 88: texels of {bits} bits with these masks are not supported")),
        };
    }
    let four_cc = word(file, 84)?.to_le_bytes();
    let (dxgi_format, start) = match &four_cc {
        b"DX10" => (word(file, 128)?, 148),
        b"DXT1" => (71, 128),
        b"DXT3" => (74, 128),
        b"DXT5" => (77, 128),
        b"ATI1" | b"BC4U" => (80, 128),
        _ => return Err(format!("byte 84: format `{}` is not supported", four_cc.escape_ascii())),
    };
    let format = match dxgi_format {
        27..=29 => Format::Masks(4, RGBA),
        61 => Format::Masks(1, [0xff, 0xff, 0xff, 0]),
        65 => Format::Masks(1, [0, 0, 0, 0xff]),
        87 | 90 | 91 => Format::Masks(4, BGRA),
        70..=72 => Format::Blocks(8, bcdec_rs::bc1),
        73..=75 => Format::Blocks(16, bcdec_rs::bc2),
        76..=78 => Format::Blocks(16, bcdec_rs::bc3),
        79 | 80 => Format::Blocks(8, bc4_as_grey),
        97..=99 => Format::Blocks(16, bcdec_rs::bc7),
        other => return Err(format!("byte 128: DXGI format {other} is not supported")),
    };
    Ok((format, start))
}

fn bc4_as_grey(block: &[u8], rgba: &mut [u8], pitch: usize) {
    let mut levels = [0; 16];
    bcdec_rs::bc4(block, &mut levels, 4, false);
    for (index, grey) in levels.into_iter().enumerate() {
        rgba[index / 4 * pitch + index % 4 * 4..][..4].copy_from_slice(&[grey, grey, grey, 255]);
    }
}

fn level(texel: &[u8], mask: u32) -> u8 {
    let bits = texel.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
    let (value, full) = (u64::from(bits & mask), u64::from(mask));
    (value * 255 + full / 2).checked_div(full).unwrap_or(255) as u8
}

fn word(file: &[u8], offset: usize) -> Result<u32, String> {
    let bytes = file.get(offset..).and_then(<[u8]>::first_chunk);
    bytes.copied().map(u32::from_le_bytes).ok_or_else(|| "the header is cut short".to_owned())
}
