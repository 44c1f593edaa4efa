//! Colours, and the two spaces they can be blended in.

use std::{fmt, ops::Mul, str::FromStr};

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4, Vec4Swizzles};

/// An sRGB colour with straight alpha, a byte a channel.
#[repr(C, align(4))]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

impl Color {
    /// Opaque white, which leaves a texture as it is.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0);
    /// Zero in every channel.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// What is shown in place of a texture that was removed: magenta.
    pub const PLACEHOLDER: Self = Self::hex(0xff00ff);

    /// An opaque colour from its three channels.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour from its four channels.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xrrggbb`. The top byte is ignored: for alpha, use
    /// [`Color::with_alpha`].
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgba(r, g, b, 255)
    }

    /// The same colour with another opacity.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The colour with its opacity multiplied by `alpha`.
    #[inline]
    #[must_use]
    pub fn faded(self, alpha: f32) -> Self {
        self.with_alpha((f32::from(self.a) * alpha + 0.5) as u8)
    }

    /// The nearest colour to four channels in 0..1.
    #[inline]
    pub fn from_vec4(rgba: Vec4) -> Self {
        let [r, g, b, a] = (rgba * 255.0 + 0.5).to_array().map(|level| level as u8);
        Self { r, g, b, a }
    }

    /// The four channels in 0..1.
    #[inline]
    pub fn to_vec4(self) -> Vec4 {
        Vec4::from_array(self.to_array().map(f32::from)) / 255.0
    }

    /// The four channels, red first.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The colour a fraction `t` of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self::from_vec4(self.to_vec4().lerp(other.to_vec4(), t))
    }
}

impl From<[u8; 4]> for Color {
    #[inline]
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    #[inline]
    fn from(color: Color) -> Self {
        color.to_array()
    }
}

impl Mul for Color {
    type Output = Self;

    fn mul(self, tint: Self) -> Self {
        Self::from_vec4(self.to_vec4() * tint.to_vec4())
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes(self.to_array()))
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: write #rrggbb or #rrggbbaa")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.trim().strip_prefix('#').unwrap_or_default();
        match (digits.len(), u32::from_str_radix(digits, 16)) {
            (_, Ok(_)) if digits.starts_with('+') => Err(ParseColorError(text.to_owned())),
            (6, Ok(rgb)) => Ok(Self::hex(rgb)),
            (8, Ok(rgba)) => Ok(Self::hex(rgba >> 8).with_alpha(rgba as u8)),
            _ => Err(ParseColorError(text.to_owned())),
        }
    }
}

/// Which values are sampled, filtered and blended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorSpace {
    /// The stored sRGB values, as image editors do. Needs a UNORM target.
    #[default]
    Gamma,
    /// Light: colours are decoded first. Needs an sRGB or floating-point target.
    Linear,
}

impl ColorSpace {
    /// An sRGB colour as this space blends it. Alpha is never converted.
    #[inline]
    pub fn decode(self, rgba: Vec4) -> Vec4 {
        self.convert(rgba, srgb_to_linear)
    }

    /// A blended colour back in sRGB.
    pub fn encode(self, rgba: Vec4) -> Vec4 {
        self.convert(rgba, linear_to_srgb)
    }

    /// The value that clears a target to `background`: decoded, then premultiplied.
    pub fn clear_value(self, background: Color) -> Vec4 {
        let color = self.decode(background.to_vec4());
        (color.xyz() * color.w).extend(color.w)
    }

    #[inline]
    fn convert(self, rgba: Vec4, curve: impl Fn(f32) -> f32) -> Vec4 {
        match self {
            Self::Gamma => rgba,
            Self::Linear => Vec3::map(rgba.xyz(), curve).extend(rgba.w),
        }
    }
}

/// The exact sRGB curve. Unity's cubic approximation shows dark greys up to 5 levels too dark.
pub(crate) fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// The inverse of [`srgb_to_linear`].
fn linear_to_srgb(value: f32) -> f32 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_text_has_alpha_last() {
        assert_eq!("#203040".parse(), Ok(Color::rgba(0x20, 0x30, 0x40, 255)));
        assert_eq!("#FFcc0080".parse(), Ok(Color::rgba(255, 0xcc, 0, 0x80)));
        assert_eq!(Color::rgba(1, 2, 3, 4).to_string(), "#01020304");
        for wrong in ["", "#", "203040", "#fff", "#+12345", "#12345g", "#一二"] {
            assert!(wrong.parse::<Color>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn the_srgb_curve_is_the_exact_one() {
        for (level, light) in [(8., 0.002428), (16., 0.005182), (64., 0.051269), (192., 0.527115)] {
            assert!((srgb_to_linear(level / 255.0) - light).abs() < 1e-6);
        }
        for level in 0..=255 {
            let color = Color::rgba(level, level, level, level);
            let light = ColorSpace::Linear.decode(color.to_vec4());
            assert_eq!(Color::from_vec4(ColorSpace::Linear.encode(light)), color);
        }
    }
}
