//! The ways in which a quad can read its texture; see `shaders/text.wgsl`.

use crate::Channel;

/// What a quad takes from its texture. The image shader knows only `Color` and `Solid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// Coverage, from one channel.
    Channel(Channel),
    /// The whole texel.
    Color,
    /// Nothing: the quad is its own colour.
    Solid,
    /// Coverage, from the channel marked in the quad's colour.
    NguiChannel,
    /// The whole texel of a data page, decoded as colour: an icon in a packed font.
    Icon,
    /// Coverage, from the distance in one channel.
    Distance(Channel),
    /// The glyph, from the upper half of a channel that also holds its outline.
    EncodedGlyph(Channel),
    /// The outline, from the lower half of such a channel.
    EncodedOutline(Channel),
    /// Coverage, from the distance that is the median of red, green and blue.
    MultiDistance,
    /// The outline, from the silhouette in alpha and the glyph in red.
    Outline,
}

impl Source {
    /// Sources that name a channel have it in their two lowest bits.
    #[inline]
    pub(crate) const fn number(self) -> u32 {
        match self {
            Self::Channel(channel) => channel as u32,
            Self::Color => 4,
            Self::Solid => 5,
            Self::NguiChannel => 6,
            Self::Icon => 7,
            Self::Distance(channel) => 8 + channel as u32,
            Self::EncodedGlyph(channel) => 12 + channel as u32,
            Self::EncodedOutline(channel) => 16 + channel as u32,
            Self::MultiDistance => 20,
            Self::Outline => 21,
        }
    }

    pub(crate) fn from_number(number: u32) -> Self {
        let channel = Channel::ALL[number as usize % 4];
        match number {
            0..4 => Self::Channel(channel),
            4 => Self::Color,
            6 => Self::NguiChannel,
            7 => Self::Icon,
            8..12 => Self::Distance(channel),
            12..16 => Self::EncodedGlyph(channel),
            16..20 => Self::EncodedOutline(channel),
            20 => Self::MultiDistance,
            21 => Self::Outline,
            _ => Self::Solid,
        }
    }
}
