//! The compressed formats that GPUs sample directly.

use std::fmt;

/// A family of compressed formats, which a Vulkan device offers as one feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// `textureCompressionBC`, on desktops.
    Bc,
    /// `textureCompressionETC2`, on phones.
    Etc2,
    /// `textureCompressionASTC_LDR`, on phones.
    Astc,
}

/// A compressed format for colour. Whether it is decoded from sRGB follows the scene's colour space.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockFormat {
    /// The `VkFormat` of its UNORM form. That of its sRGB form is the next.
    unorm: u32,
}

const FIRST_ASTC: u32 = 157;
#[rustfmt::skip]
const ASTC_BLOCKS: [[u32; 2]; 14] = [
    [4, 4], [5, 4], [5, 5], [6, 5], [6, 6], [8, 5], [8, 6], [8, 8], [10, 5], [10, 6], [10, 8], [10, 10],
    [12, 10], [12, 12],
];
const NAMES: [(BlockFormat, &str); 8] = [
    (BlockFormat::BC1_RGB, "BC1 RGB"),
    (BlockFormat::BC1_RGBA, "BC1 RGBA"),
    (BlockFormat::BC2, "BC2"),
    (BlockFormat::BC3, "BC3"),
    (BlockFormat::BC7, "BC7"),
    (BlockFormat::ETC2_RGB, "ETC2 RGB"),
    (BlockFormat::ETC2_RGB_A1, "ETC2 RGB A1"),
    (BlockFormat::ETC2_RGBA, "ETC2 RGBA"),
];

impl BlockFormat {
    /// DXT1 without alpha.
    pub const BC1_RGB: Self = Self { unorm: 131 };
    /// DXT1 with one bit of alpha.
    pub const BC1_RGBA: Self = Self { unorm: 133 };
    /// DXT3.
    pub const BC2: Self = Self { unorm: 135 };
    /// DXT5.
    pub const BC3: Self = Self { unorm: 137 };
    /// BPTC.
    pub const BC7: Self = Self { unorm: 145 };
    /// ETC2 without alpha, which also reads ETC1.
    pub const ETC2_RGB: Self = Self { unorm: 147 };
    /// ETC2 with one bit of alpha.
    pub const ETC2_RGB_A1: Self = Self { unorm: 149 };
    /// ETC2 with eight bits of alpha.
    pub const ETC2_RGBA: Self = Self { unorm: 151 };

    /// ASTC with blocks of this many texels, if there is such a format.
    pub fn astc(block_size: [u32; 2]) -> Option<Self> {
        let index = ASTC_BLOCKS.iter().position(|&size| size == block_size)?;
        Some(Self { unorm: FIRST_ASTC + 2 * index as u32 })
    }

    /// The format with this `VkFormat`, UNORM or sRGB.
    pub fn from_vulkan(number: u32) -> Option<Self> {
        let astc = ASTC_BLOCKS.into_iter().filter_map(Self::astc);
        let mut all = NAMES.into_iter().map(|(format, _)| format).chain(astc);
        all.find(|format| [false, true].map(|srgb| format.to_vulkan(srgb)).contains(&number))
    }

    /// Its `VkFormat`.
    pub const fn to_vulkan(self, is_srgb: bool) -> u32 {
        self.unorm + is_srgb as u32
    }

    /// Its family.
    pub const fn compression(self) -> Compression {
        match self.unorm {
            FIRST_ASTC.. => Compression::Astc,
            number if number >= Self::ETC2_RGB.unorm => Compression::Etc2,
            _ => Compression::Bc,
        }
    }

    /// The width and height of a block, in texels.
    pub fn block_size(self) -> [u32; 2] {
        self.unorm.checked_sub(FIRST_ASTC).map_or([4, 4], |at| ASTC_BLOCKS[at as usize / 2])
    }

    /// The bytes of a picture of this size.
    pub fn bytes(self, [width, height]: [u32; 2]) -> usize {
        let [across, down] = self.block_size();
        let small = [Self::BC1_RGB, Self::BC1_RGBA, Self::ETC2_RGB, Self::ETC2_RGB_A1];
        let blocks = width.div_ceil(across) as usize * height.div_ceil(down) as usize;
        blocks * if small.contains(&self) { 8 } else { 16 }
    }

    pub(super) fn has_alpha(self) -> bool {
        ![Self::BC1_RGB, Self::ETC2_RGB].contains(&self)
    }
}

impl fmt::Display for BlockFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.block_size();
        match NAMES.iter().find(|(format, _)| format == self) {
            Some((_, name)) => f.write_str(name),
            None => write!(f, "ASTC {width}×{height}"),
        }
    }
}

impl fmt::Debug for BlockFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
