//! Which channel of a packed page holds a glyph, and NGUI's way of saying so in a colour.

use glam::{BVec4, Vec4};

const NGUI_SCALE: f32 = 0.49;
const NGUI_MARK: f32 = 0.51;

/// One channel of a texture. The numbers index RGBA.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// Red; also the only channel of a one-channel texture.
    Red = 0,
    /// Green.
    Green = 1,
    /// Blue.
    Blue = 2,
    /// Alpha.
    Alpha = 3,
}

impl Channel {
    /// The channels in RGBA order.
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Alpha];

    /// The channel that BMFont's `chnl` names, if it names exactly one.
    #[inline]
    pub const fn from_chnl(chnl: u8) -> Option<Self> {
        match chnl {
            1 => Some(Self::Blue),
            2 => Some(Self::Green),
            4 => Some(Self::Red),
            8 => Some(Self::Alpha),
            _ => None,
        }
    }

    /// Hides this channel in a colour as NGUI does: colour × 0.49, plus 0.51 on the channel.
    ///
    /// Stored in bytes, the colour keeps 126 of its 256 levels and is off by one level at most.
    pub fn encode_ngui(self, rgba: Vec4) -> Vec4 {
        rgba * NGUI_SCALE + Vec4::AXES[self as usize] * NGUI_MARK
    }

    /// Undoes [`Channel::encode_ngui`]: the colour, and the channel if exactly one is marked.
    pub fn decode_ngui(encoded: Vec4) -> (Vec4, Option<Self>) {
        let marked = BVec4::from(encoded.to_array().map(|level| level > 0.5));
        let rgba = (encoded - Vec4::from(marked) * NGUI_MARK) / NGUI_SCALE;
        let channel = Self::ALL.into_iter().find(|&one| marked.bitmask() == 1 << one as u32);
        (rgba.clamp(Vec4::ZERO, Vec4::ONE), channel)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Color;

    #[test]
    fn chnl_counts_from_blue() {
        use Channel::*;
        let named = [0, 1, 2, 4, 8, 15].map(Channel::from_chnl);
        assert_eq!(named, [None, Some(Blue), Some(Green), Some(Red), Some(Alpha), None]);
    }

    #[test]
    fn the_worked_example_encodes_and_decodes() {
        let encoded = Channel::Red.encode_ngui(Vec4::new(0.2, 0.3, 0.4, 0.5));
        assert!(encoded.abs_diff_eq(Vec4::new(0.608, 0.147, 0.196, 0.245), 1e-6));
        let stored = Color::from_vec4(encoded);
        assert_eq!(stored, Color::rgba(155, 37, 50, 62));
        let (decoded, channel) = Channel::decode_ngui(stored.to_vec4());
        assert!(decoded.abs_diff_eq(Vec4::new(0.1997, 0.2961, 0.4002, 0.4962), 1e-4));
        assert_eq!(channel, Some(Channel::Red));
    }

    #[test]
    fn every_level_on_every_channel_survives_bytes() {
        for channel in Channel::ALL {
            for level in 0..=255 {
                let color = Color::rgba(level, level, level, level).to_vec4();
                let encoded = channel.encode_ngui(color);
                assert!(Channel::decode_ngui(encoded).0.abs_diff_eq(color, 1e-6));

                let (decoded, found) = Channel::decode_ngui(Color::from_vec4(encoded).to_vec4());
                assert_eq!(found, Some(channel));
                assert!(decoded.abs_diff_eq(color, 1.021 / 255.0), "level {level}: {decoded}");
            }
        }
    }

    #[test]
    fn a_colour_that_was_not_encoded_names_no_channel() {
        assert_eq!(Channel::decode_ngui(Vec4::ONE).1, None);
        assert_eq!(Channel::decode_ngui(Vec4::ZERO).1, None);
    }
}
