//! Shader keywords, as one choice per axis.

use std::fmt;

use crate::Source;

/// Which shader draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shader {
    /// The image shader, `NOT_COMBINED`.
    #[default]
    Image,
    /// The image shader, `COMBINED`: a second texture's green channel multiplies alpha.
    CombinedImage,
    /// The text shader.
    Text(GlyphMode),
}

/// The text shader's own axis. Each mode also draws what [`GlyphMode::Plain`] draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GlyphMode {
    /// No keyword: the channel travels in the glyph's own bits.
    #[default]
    Plain,
    /// `NGUI_CHANNELS`: the channel may travel in the colour.
    NguiChannels,
    /// `RICH_GLYPHS`: distance fields, outlines, icons, and glyphs that touch their neighbours.
    Rich,
}

impl GlyphMode {
    /// The simplest mode that can read `source`.
    #[inline]
    pub const fn needed_by(source: Source) -> Self {
        match source {
            Source::NguiChannel => Self::NguiChannels,
            Source::Channel(_) | Source::Color | Source::Solid => Self::Plain,
            _ => Self::Rich,
        }
    }
}

/// The colour axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorMode {
    /// `NOT_GRAYED`.
    #[default]
    NotGrayed,
    /// `GRAYED`: every quad becomes its luma.
    Grayed,
    /// `COLOR_FILTER`: each quad has its own matrix, which covers the other two modes.
    ColorFilter,
}

/// The clip axis. Each mode does all that the ones before it do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ClipMode {
    /// `NOT_CLIPPED`.
    #[default]
    NotClipped,
    /// `CLIPPED`: fragments outside the clip are dropped.
    Clipped,
    /// `SOFT_CLIPPED`: alpha also ramps inside each edge.
    SoftClipped,
    /// `ALPHA_MASK`: fragments with alpha under 0.001 are also dropped.
    AlphaMask,
}

/// A shader and its keywords.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Variant {
    /// The shader, with its own axis.
    pub shader: Shader,
    /// The colour axis.
    pub color: ColorMode,
    /// The clip axis.
    pub clip: ClipMode,
    /// `CLIP_CHAIN`: more than one clip record applies. Needs [`ClipMode::SoftClipped`] or more.
    pub clip_chain: bool,
    /// `RESAMPLED`: a quad that is confined to some texels shows the mean of those under each pixel.
    /// It also serves [`Weighting::InShader`](crate::Weighting::InShader). Only images have it.
    pub resampled: bool,
}

impl Variant {
    /// A variant that reads one clip record at most.
    pub const fn new(shader: Shader, color: ColorMode, clip: ClipMode) -> Self {
        Self { shader, color, clip, clip_chain: false, resampled: false }
    }

    /// Every variant that the shaders have.
    pub fn all() -> impl Iterator<Item = Self> {
        use {ClipMode::*, ColorMode::*, GlyphMode::*, Shader::*};
        let shaders = [Image, CombinedImage, Text(Plain), Text(NguiChannels), Text(Rich)];
        let single = [NotClipped, Clipped, SoftClipped, AlphaMask].map(|clip| (clip, false));
        let clips = single.into_iter().chain([(SoftClipped, true), (AlphaMask, true)]);
        let colored = |shader| [NotGrayed, Grayed, ColorFilter].map(|color| (shader, color));
        let plain = shaders.into_iter().flat_map(colored).flat_map(move |(shader, color)| {
            clips.clone().map(move |(clip, clip_chain)| Self {
                clip_chain,
                ..Self::new(shader, color, clip)
            })
        });
        let resampled = plain.clone().map(|variant| Self { resampled: true, ..variant });
        plain.chain(resampled.filter(|variant| variant.is_resampled()))
    }

    /// Whether more than one clip record is read.
    pub fn follows_clip_chain(self) -> bool {
        self.clip_chain && self.clip >= ClipMode::SoftClipped
    }

    /// Whether it has the keyword `RESAMPLED`.
    pub const fn is_resampled(self) -> bool {
        self.resampled && !matches!(self.shader, Shader::Text(_))
    }

    /// The name of the shader's source file, without its extension.
    pub const fn shader_name(self) -> &'static str {
        match self.shader {
            Shader::Image | Shader::CombinedImage => "image",
            Shader::Text(_) => "text",
        }
    }

    /// The keywords, in the order of the shader's `multi_compile` lines.
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        let own = match self.shader {
            Shader::Image => Some("NOT_COMBINED"),
            Shader::CombinedImage => Some("COMBINED"),
            Shader::Text(GlyphMode::Plain) => None,
            Shader::Text(GlyphMode::NguiChannels) => Some("NGUI_CHANNELS"),
            Shader::Text(GlyphMode::Rich) => Some("RICH_GLYPHS"),
        };
        let color = ["NOT_GRAYED", "GRAYED", "COLOR_FILTER"][self.color as usize];
        let clip = ["NOT_CLIPPED", "CLIPPED", "SOFT_CLIPPED", "ALPHA_MASK"][self.clip as usize];
        own.into_iter()
            .chain([color, clip])
            .chain(self.follows_clip_chain().then_some("CLIP_CHAIN"))
            .chain(self.is_resampled().then_some("RESAMPLED"))
    }

    /// The narrowest variant that draws the quads of both just as their own variants would.
    #[inline]
    pub(crate) fn widen(self, other: Self) -> Option<Self> {
        // A wider variant must be able to act as a narrower one, given neutral table entries. No
        // entry turns off the discard of `ALPHA_MASK`, so such quads never share a draw with
        // others.
        if (self.clip == ClipMode::AlphaMask) != (other.clip == ClipMode::AlphaMask) {
            return None;
        }
        let shader = match (self.shader, other.shader) {
            (ours, theirs) if ours == theirs => ours,
            (Shader::Text(GlyphMode::Plain), text @ Shader::Text(_))
            | (text @ Shader::Text(_), Shader::Text(GlyphMode::Plain)) => text,
            _ => return None,
        };
        Some(Self {
            shader,
            color: if self.color == other.color { self.color } else { ColorMode::ColorFilter },
            clip: self.clip.max(other.clip),
            clip_chain: self.clip_chain || other.clip_chain,
            resampled: self.resampled || other.resampled,
        })
    }
}

impl fmt::Display for Variant {
    /// The keywords, with spaces between them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.keywords().collect::<Vec<_>>().join(" "))
    }
}
