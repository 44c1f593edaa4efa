//! What a font's pages hold. Descriptors often misstate it, so it is checked against the pixels.

use std::fmt;

use quadrille_draw::Channel;
use quadrille_font::{ChannelContent, FieldKind, Font};

use super::pixels::Pixels;

/// Levels this close count as equal, since palettes and compression move them.
const NOISE: u8 = 8;

/// What the pages of a bitmap font hold.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PageContent {
    /// Coverage, in one channel.
    Coverage,
    /// Coverage in one channel, with 255 for none: black on white.
    Inverted,
    /// Painted colours, which the text's colour multiplies.
    Color,
    /// The glyph in one channel, and glyph and outline together in another.
    Outlined,
    /// The outline in the lower half of one channel's range, and the glyph in the upper.
    Encoded,
    /// The distance to the edge, in one channel: SDF.
    Distance {
        /// How many pixels of the page the levels 0 to 255 span.
        range: f32,
    },
    /// The distance to the edge, as the median of red, green and blue: MSDF.
    MultiDistance {
        /// How many pixels of the page the levels 0 to 255 span.
        range: f32,
    },
}

impl PageContent {
    /// The range that is assumed for a distance field that states none.
    pub const USUAL_RANGE: f32 = 4.0;
}

impl fmt::Display for PageContent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coverage => f.write_str("coverage"),
            Self::Inverted => f.write_str("inverted coverage"),
            Self::Color => f.write_str("painted colour"),
            Self::Outlined => f.write_str("glyph and outline in two channels"),
            Self::Encoded => f.write_str("glyph and outline in one channel"),
            Self::Distance { range } => write!(f, "SDF with a range of {range}"),
            Self::MultiDistance { range } => write!(f, "MSDF with a range of {range}"),
        }
    }
}

/// What one pass over the pixels finds.
pub(super) struct Survey {
    varies: [bool; 4],
    is_grey: bool,
    /// Whatever is visible is white, premultiplied or not.
    is_white: bool,
    is_black: bool,
    /// Red never exceeds alpha.
    red_within_alpha: bool,
    /// A bit for each corner of the colour cube that some texel lies near.
    corners: u8,
}

impl Survey {
    pub(super) fn of(pages: &[Pixels]) -> Self {
        let (mut least, mut most) = ([255; 4], [0; 4]);
        let [mut tinge, mut shade, mut light, mut unlike_alpha, mut excess, mut corners] = [0; 6];
        let texels = || pages.iter().flat_map(|page| &page.texels);
        // Alpha that is 0 throughout hides nothing: it is just not used.
        let least_alpha = if texels().all(|texel| texel[3] == 0) { 255 } else { 0 };
        for page in pages {
            for &texel in page.texels.chunk_by(|one, next| one == next).map(|run| &run[0]) {
                least = std::array::from_fn(|i| least[i].min(texel[i]));
                most = std::array::from_fn(|i| most[i].max(texel[i]));
                let [r, g, b, a] = texel;
                let low = r.min(g).min(b);
                let high = r.max(g).max(b);
                let seen =
                    |level: u8| (u16::from(level) * u16::from(a.max(least_alpha)) / 255) as u8;
                tinge = seen(high - low).max(tinge);
                shade = seen(255 - low).max(shade);
                light = seen(high).max(light);
                unlike_alpha = low.abs_diff(a).max(high.abs_diff(a)).max(unlike_alpha);
                if a > 0 {
                    excess = r.saturating_sub(a).max(excess);
                }
                corners |= u8::from(high - low > 127) << (r >> 7 | g >> 7 << 1 | b >> 7 << 2);
            }
        }
        Self {
            varies: std::array::from_fn(|i| most[i].saturating_sub(least[i]) > NOISE),
            is_grey: tinge <= NOISE,
            is_white: shade.min(unlike_alpha) <= NOISE,
            is_black: light <= NOISE,
            red_within_alpha: excess <= NOISE,
            corners,
        }
    }

    pub(super) fn varies(&self, channel: Channel) -> bool {
        self.varies[channel as usize]
    }

    /// The channel to read for a glyph that names none.
    pub(super) fn main_channel(&self) -> Channel {
        let by_preference = [Channel::Alpha, Channel::Red, Channel::Green, Channel::Blue];
        by_preference.into_iter().find(|&channel| self.varies(channel)).unwrap_or(Channel::Alpha)
    }

    /// The channels that are declared to hold the glyph and its silhouette, if they hold anything.
    pub(super) fn outlined_channels(&self, font: &Font) -> Option<[Channel; 2]> {
        let holding = |content| {
            let holds = |&one: &Channel| declared(font, one) == content && self.varies(one);
            Channel::ALL.into_iter().find(holds)
        };
        Some([holding(ChannelContent::Glyph)?, holding(ChannelContent::Silhouette)?])
    }

    /// `packed` is a channel that some glyph names.
    pub(super) fn content(
        &self,
        font: &Font,
        pages: &[Pixels],
        packed: Option<Channel>,
    ) -> PageContent {
        let has_outline = font.info.outline > 0.0;
        let has_alpha = self.varies(Channel::Alpha);
        let channel = packed.unwrap_or(self.main_channel());
        if let Some(field) = font.distance_field {
            let is_multi = matches!(field.kind, FieldKind::Msdf | FieldKind::Mtsdf);
            return match is_multi && packed.is_none() && !self.is_white {
                true => PageContent::MultiDistance { range: field.range },
                false => PageContent::Distance { range: field.range },
            };
        }

        // In a packed font and on an 8-bit page, the setting of alpha describes every channel.
        let is_encoded = [Channel::Alpha, channel]
            .iter()
            .take(if packed.is_some() { 1 } else { 2 })
            .any(|&one| declared(font, one) == ChannelContent::Encoded);
        let is_outlined = self.outlined_channels(font).is_some_and(|channels| match channels {
            [Channel::Red, Channel::Alpha] => {
                self.is_grey && self.red_within_alpha && !self.is_white
            }
            [glyph, silhouette] => pages.iter().all(|page| {
                let is_within = |texel: &[u8; 4]| {
                    texel[glyph as usize].saturating_sub(NOISE) <= texel[silhouette as usize]
                };
                page.texels.iter().all(is_within) && (has_alpha || !self.is_grey)
            }),
        });
        let is_one_channel = if has_alpha {
            let is_black_preset = self.is_black && font.common.red == ChannelContent::Zero;
            self.is_white || is_black_preset
        } else {
            self.is_grey || self.varies.iter().filter(|&&varies| varies).count() == 1
        };
        let is_light = |page: &Pixels| page.has_light_background(channel);
        if has_outline && is_encoded && (packed.is_some() || self.is_grey || is_one_channel) {
            PageContent::Encoded
        } else if has_outline && is_outlined && packed.is_none() {
            PageContent::Outlined
        } else if packed.is_some() || is_one_channel {
            let is_inverted = self.varies(channel) && pages.iter().all(is_light);
            if is_inverted { PageContent::Inverted } else { PageContent::Coverage }
        } else if !has_alpha && self.corners == 0b0111_1110 {
            // Opaque, and in all six pure hues: early MSDF files carry no marker.
            PageContent::MultiDistance { range: PageContent::USUAL_RANGE }
        } else {
            PageContent::Color
        }
    }
}

fn declared(font: &Font, channel: Channel) -> ChannelContent {
    let common = &font.common;
    [common.red, common.green, common.blue, common.alpha][channel as usize]
}
