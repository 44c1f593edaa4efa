//! The first picture of a KTX2 file.

use std::{borrow::Cow, io::Read};

use ktx2::{Reader, SupercompressionScheme as Scheme};
use quadrille_draw::BlockFormat;

use super::stored::{BGRA, Container, Format, GREY, RGBA};

pub(super) struct Ktx<'a> {
    reader: Reader<&'a [u8]>,
    format: Format,
}

impl<'a> Ktx<'a> {
    pub(super) fn new(file: &'a [u8]) -> Result<Self, String> {
        use ktx2::Format as Vk;
        let reader =
            Reader::new(file).map_err(|cause| format!("the KTX2 header is damaged: {cause}"))?;
        let is_upward =
            |(key, value): (&str, &[u8])| key == "KTXorientation" && value.contains(&b'u');
        if reader.key_value_data().any(is_upward) {
            return Err("its rows run upwards: write it with the origin at the top left".into());
        }
        let basis = "Basis Universal is not supported: transcode it to BC, ETC2 or ASTC";
        let format = match reader.header().format.ok_or(basis)? {
            Vk::R8_UNORM | Vk::R8_SRGB => Format::Masks(1, GREY),
            Vk::R8G8B8_UNORM | Vk::R8G8B8_SRGB => Format::Masks(3, [RGBA[0], RGBA[1], RGBA[2], 0]),
            Vk::R8G8B8A8_UNORM | Vk::R8G8B8A8_SRGB => Format::Masks(4, RGBA),
            Vk::B8G8R8A8_UNORM | Vk::B8G8R8A8_SRGB => Format::Masks(4, BGRA),
            Vk::BC4_UNORM_BLOCK => Format::BC4,
            Vk::BC5_UNORM_BLOCK => Format::BC5,
            Vk::BC6H_UFLOAT_BLOCK => Format::BC6H,
            Vk::BC6H_SFLOAT_BLOCK => Format::BC6H_SIGNED,
            other => Format::Color(
                BlockFormat::from_vulkan(other.value())
                    .ok_or_else(|| format!("byte 12: format {other:?} is not supported"))?,
            ),
        };
        Ok(Self { reader, format })
    }

    pub(super) fn size(&self) -> [u32; 2] {
        let header = self.reader.header();
        [header.pixel_width, header.pixel_height.max(1)]
    }
}

impl Container for Ktx<'_> {
    fn format(&self) -> Format {
        self.format
    }

    fn level_count(&self) -> u32 {
        self.reader.levels().len() as u32
    }

    fn level(&self, size: [u32; 2], level: u32) -> Result<Cow<'_, [u8]>, String> {
        let stored = self.reader.levels().nth(level as usize).map_or(&[][..], |level| level.data);
        let needed = self.format.level_bytes(size, level);
        let fail = |cause: &dyn std::fmt::Display| format!("level {level}: {cause}");
        let bytes: Cow<'_, [u8]> = match self.reader.header().supercompression_scheme {
            None => stored[..needed.min(stored.len())].into(),
            Some(Scheme::Zstandard) => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(stored)
                    .map_err(|cause| fail(&cause))?;
                let mut bytes = Vec::new();
                decoder
                    .take(needed as u64)
                    .read_to_end(&mut bytes)
                    .map_err(|cause| fail(&cause))?;
                bytes.into()
            }
            Some(Scheme::ZLIB) => {
                let inflated =
                    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(stored, needed);
                // Further layers or faces follow the first picture, so reaching the limit is no error.
                inflated
                    .unwrap_or_else(|stopped| match stopped.status {
                        miniz_oxide::inflate::TINFLStatus::HasMoreOutput => stopped.output,
                        _ => Vec::new(),
                    })
                    .into()
            }
            Some(other) => {
                return Err(format!("byte 44: supercompression {other:?} is not supported"));
            }
        };
        let cut_short = || fail(&format_args!("it has {} of its {needed} bytes", bytes.len()));
        if bytes.len() == needed { Ok(bytes) } else { Err(cut_short()) }
    }
}
