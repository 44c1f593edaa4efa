//! What a quad is filled with.

use quadrille_draw::{
    Channel, Color, GlyphMode, Rect, Shader, Source, Texture, TextureId,
    internal::{Attributes, TexelLimits},
};

/// What a quad is filled with: a texture, and the way to read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub(crate) texture: Option<TextureId>,
    pub(crate) shader: Shader,
    pub(crate) attributes: Attributes,
    pub(crate) limits: TexelLimits,
    ngui_channel: Option<Channel>,
}

impl Brush {
    /// The quad's own colour.
    pub const SOLID: Self = Self {
        texture: None,
        shader: Shader::Image,
        attributes: Attributes::SOLID,
        limits: TexelLimits::NONE,
        ngui_channel: None,
    };

    /// The colours of `texture`, whose id is `id`.
    #[inline]
    pub fn image(id: TextureId, texture: &Texture) -> Self {
        let shader =
            if texture.alpha_texture().is_some() { Shader::CombinedImage } else { Shader::Image };
        Self { shader, ..Self::plain_image(id) }
    }

    /// Keeps filtering inside a region, so that no neighbour on the texture shows. A glyph then
    /// needs `RICH_GLYPHS`, and [`Brush::ngui_glyph`] is not confined.
    #[inline]
    #[must_use]
    pub fn confined_to(self, region: Rect) -> Self {
        let shader = match self.shader {
            Shader::Text(GlyphMode::Plain) => Shader::Text(GlyphMode::Rich),
            other => other,
        };
        Self { shader, limits: TexelLimits::new(region), ..self }
    }

    /// A page of a font.
    #[inline]
    pub fn glyph(id: TextureId, page: u8, source: Source) -> Self {
        let shader = Shader::Text(GlyphMode::needed_by(source));
        let attributes = Attributes::new(source, page);
        Self { texture: Some(id), shader, attributes, ..Self::SOLID }
    }

    /// A page of a packed font, with the channel hidden in the colour as NGUI does it.
    pub fn ngui_glyph(id: TextureId, page: u8, channel: Channel) -> Self {
        Self { ngui_channel: Some(channel), ..Self::glyph(id, page, Source::NguiChannel) }
    }

    #[inline]
    pub(crate) fn stored_color(&self, color: Color) -> Color {
        let encode = |channel: Channel| Color::from_vec4(channel.encode_ngui(color.to_vec4()));
        self.ngui_channel.map_or(color, encode)
    }
}

/// What only Quadrille's own crates need of a [`Brush`].
pub trait BrushInternals {
    /// [`Brush::image`], confined to the whole texture so that it can be resampled.
    fn whole_image(id: TextureId, texture: &Texture) -> Self;

    /// [`Brush::image`] for a texture that is known to have no alpha texture.
    fn plain_image(id: TextureId) -> Self;

    /// Whether both have the same texture and shader, so that their quads make one part.
    fn shares_draw(&self, other: &Self) -> bool;
}

impl BrushInternals for Brush {
    fn whole_image(id: TextureId, texture: &Texture) -> Self {
        Self::image(id, texture).confined_to(Rect::from_size(texture.uv_size()))
    }

    #[inline]
    fn plain_image(id: TextureId) -> Self {
        Self { texture: Some(id), attributes: Attributes::new(Source::Color, 0), ..Self::SOLID }
    }

    fn shares_draw(&self, other: &Self) -> bool {
        (self.texture, self.shader) == (other.texture, other.shader)
    }
}
