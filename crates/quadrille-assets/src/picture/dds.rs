//! The first picture of a DDS file.
//!
//! The header is read here because BMFont's 8-bit pages set a flag that DDS libraries reject.

use std::borrow::Cow;

use quadrille_draw::BlockFormat;

use super::stored::{BGRA, Container, Format, GREY, RGBA};

/// The `VkFormat` of ASTC 4×4.
const FIRST_ASTC: u32 = 157;
const HAS_FOUR_CC: u32 = 0x4;
const HAS_ALPHA: u32 = 0x1 | 0x2;
const HAS_LUMINANCE: u32 = 0x2_0000;

pub(super) struct Dds<'a> {
    file: &'a [u8],
    format: Format,
    start: usize,
}

impl<'a> Dds<'a> {
    pub(super) fn new(file: &'a [u8]) -> Result<Self, String> {
        format(file).map(|(format, start)| Self { file, format, start })
    }
}

impl Container for Dds<'_> {
    fn format(&self) -> Format {
        self.format
    }

    fn level_count(&self) -> u32 {
        word(self.file, 28).unwrap_or(0)
    }

    fn level(&self, size: [u32; 2], level: u32) -> Result<Cow<'_, [u8]>, String> {
        let bytes = |level| self.format.level_bytes(size, level);
        let start = self.start + (0..level).map(bytes).sum::<usize>();
        let needed = start + bytes(level);
        let cut_short = || format!("the file has {} of its {needed} bytes", self.file.len());
        self.file.get(start..needed).map(Cow::from).ok_or_else(cut_short)
    }
}

pub(super) fn size(file: &[u8]) -> Result<[u32; 2], String> {
    Ok([word(file, 16)?, word(file, 12)?])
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
        b"ATI2" | b"BC5U" => (83, 128),
        _ => return Err(format!("byte 84: format `{}` is not supported", four_cc.escape_ascii())),
    };
    let format = match dxgi_format {
        27..=29 => Format::Masks(4, RGBA),
        61 => Format::Masks(1, GREY),
        65 => Format::Masks(1, [0, 0, 0, 0xff]),
        87 | 90 | 91 => Format::Masks(4, BGRA),
        70..=72 => Format::Color(BlockFormat::BC1_RGBA),
        73..=75 => Format::Color(BlockFormat::BC2),
        76..=78 => Format::Color(BlockFormat::BC3),
        79 | 80 => Format::BC4,
        82 | 83 => Format::BC5,
        94 | 95 => Format::BC6H,
        96 => Format::BC6H_SIGNED,
        97..=99 => Format::Color(BlockFormat::BC7),
        // NVIDIA's tools number each size of ASTC block as typeless, UNORM, sRGB and nothing.
        133..=187
            if let Some(astc) =
                BlockFormat::from_vulkan(FIRST_ASTC + (dxgi_format - 133) / 4 * 2) =>
        {
            Format::Color(astc)
        }
        other => return Err(format!("byte 128: DXGI format {other} is not supported")),
    };
    Ok((format, start))
}

fn word(file: &[u8], offset: usize) -> Result<u32, String> {
    let bytes = file.get(offset..).and_then(<[u8]>::first_chunk);
    bytes.copied().map(u32::from_le_bytes).ok_or_else(|| "the header is cut short".to_owned())
}
