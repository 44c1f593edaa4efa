//! What all the quads of a draw share.

use crate::{CustomMaterialId, RenderState, TextureId, Variant};

/// What all the quads of a draw share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Material {
    /// The texture; none when every quad is solid.
    pub texture: Option<TextureId>,
    /// The shader and its keywords.
    pub variant: Variant,
    /// The fixed-function state.
    pub state: RenderState,
    /// The texture of any clip that takes its alpha from a sprite.
    pub clip_texture: Option<TextureId>,
    /// A shader of the user's that changes each fragment's colour, before any filter or clip.
    pub custom: Option<CustomMaterialId>,
}

impl Material {
    /// A material with no clip texture and no custom shader.
    #[inline]
    pub const fn new(texture: Option<TextureId>, variant: Variant, state: RenderState) -> Self {
        Self { texture, variant, state, clip_texture: None, custom: None }
    }

    /// This material with each set of keywords: all that its draws could widen or change to.
    pub fn variants(self) -> impl Iterator<Item = Self> {
        Variant::all().map(move |variant| Self { variant, ..self })
    }

    /// The material that draws the quads of both in one draw, if there is one.
    ///
    /// Keywords widen to cover both, and solid quads go with any texture and shader.
    #[inline]
    pub fn merge(&self, other: &Self) -> Option<Self> {
        let (mut ours, mut theirs) = (self.variant, other.variant);
        match (self.texture, other.texture) {
            (Some(one), Some(another)) if one != another => return None,
            (None, _) => ours.shader = theirs.shader,
            (_, None) => theirs.shader = ours.shader,
            _ => {}
        }
        let clips_differ = self.clip_texture.zip(other.clip_texture).is_some_and(|(a, b)| a != b);
        // A custom shader can read the texture under a solid quad too.
        let custom = |material: &Self| material.custom.map(|id| (id, material.texture));
        if self.state != other.state || clips_differ || custom(self) != custom(other) {
            return None;
        }
        Some(Self {
            texture: self.texture.or(other.texture),
            variant: ours.widen(theirs)?,
            clip_texture: self.clip_texture.or(other.clip_texture),
            ..*self
        })
    }

    /// Whether this material, as it is, can draw the quads of `other`.
    #[inline]
    pub fn covers(&self, other: &Self) -> bool {
        self == other || self.merge(other) == Some(*self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{ClipMode::*, ColorMode::*, *};

    fn solid(color: ColorMode, clip: ClipMode) -> Material {
        Material::new(None, Variant::new(Shader::Image, color, clip), RenderState::default())
    }

    #[test]
    fn keywords_widen_but_the_discard_does_not() {
        let merged = solid(Grayed, Clipped).merge(&solid(NotGrayed, SoftClipped));
        assert_eq!(merged, Some(solid(ColorFilter, SoftClipped)));
        assert_eq!(solid(Grayed, NotClipped).merge(&solid(Grayed, AlphaMask)), None);
        assert!(solid(ColorFilter, Clipped).covers(&solid(Grayed, NotClipped)));
        assert!(!solid(Grayed, Clipped).covers(&solid(NotGrayed, Clipped)));
    }

    #[test]
    fn solid_quads_join_any_texture() {
        let mut textures = Textures::default();
        let [one, another] = [(); 2].map(|()| Some(textures.add(Texture::solid(Color::WHITE))));
        let mut text = Material { texture: one, ..Material::default() };
        text.variant.shader = Shader::Text(GlyphMode::Plain);
        assert_eq!(Material::default().merge(&text), Some(text));
        assert_eq!(text.merge(&Material::default()), Some(text));
        assert_eq!(text.merge(&Material { texture: another, ..text }), None);
    }
}
