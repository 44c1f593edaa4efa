//! The vertex stage, as in `shaders/tables.wgsl` and `shade_corner` of `shaders/quad.wgsl`.

use std::ops::{Add, Mul, Sub};

use quadrille_draw::{
    Channel, ColorSpace, GlyphMode, Inherited, Quad, Rect, Shader, Source, Texture,
    glam::{Mat4, Vec2, Vec3, Vec4},
};

/// What is interpolated across a triangle.
#[derive(Clone, Copy)]
struct Corner {
    /// In UI units, as xy / z.
    position: Vec3,
    /// The texture is sampled at xy / z.
    texcoord: Vec3,
    color: Vec4,
}

/// A quad in UI units, with what all its fragments share.
pub(crate) struct PlacedQuad<'a> {
    corners: [Corner; 4],
    pub(crate) source: Source,
    pub(crate) page: u32,
    /// The texture coordinates that the image shader and `RICH_GLYPHS` stay between.
    pub(crate) readable: Rect,
    pub(crate) inherited: Inherited<'a>,
}

/// The vertex stage of a shader, with what one draw binds to it.
pub(crate) struct VertexShader<'a> {
    pub(crate) space: ColorSpace,
    pub(crate) shader: Shader,
    pub(crate) texture: &'a Texture,
}

impl VertexShader<'_> {
    pub(crate) fn place<'list>(
        &self,
        quad: &Quad,
        inherited: Inherited<'list>,
    ) -> PlacedQuad<'list> {
        let Self { space, shader, texture } = *self;
        let Quad { vertices, mut source, page, readable: Rect { min, max }, .. } = *quad;
        let mut colors = vertices.map(|vertex| vertex.color.to_vec4());
        if source == Source::NguiChannel && shader == Shader::Text(GlyphMode::NguiChannels) {
            source = Source::Channel(Channel::decode_ngui(colors[0]).1.unwrap_or(Channel::Red));
            colors = colors.map(|color| Channel::decode_ngui(color).0);
        }
        let corners = std::array::from_fn(|i| Corner {
            position: inherited.transform * vertices[i].position.extend(1.0),
            texcoord: (vertices[i].uv / texture.uv_size()).extend(1.) * vertices[i].q,
            color: space.decode(colors[i]) * Vec3::ONE.extend(inherited.alpha),
        });
        let margin = texture.half_texel();
        let readable =
            Rect { min: min / texture.uv_size() + margin, max: max / texture.uv_size() - margin };
        PlacedQuad { corners, source, page: page.into(), readable, inherited }
    }
}

impl PlacedQuad<'_> {
    pub(crate) fn triangles(&self) -> [Triangle; 2] {
        [[0, 1, 2], [2, 3, 0]].map(|indices| Triangle(indices.map(|i| self.corners[i])))
    }
}

/// Half a quad. Each method takes the weights of the three corners.
pub(crate) struct Triangle([Corner; 3]);

impl Triangle {
    pub(crate) fn project(&self, projection: &Mat4) -> [Vec4; 3] {
        self.0.map(|Corner { position: at, .. }| *projection * Vec4::new(at.x, at.y, 0.0, at.z))
    }

    pub(crate) fn position(&self, weights: Vec3) -> Vec2 {
        let position = self.interpolate(weights, |corner| corner.position);
        position.truncate() / position.z
    }

    pub(crate) fn uv(&self, weights: Vec3) -> Vec2 {
        let texcoord = self.interpolate(weights, |corner| corner.texcoord);
        texcoord.truncate() / texcoord.z
    }

    pub(crate) fn color(&self, weights: Vec3) -> Vec4 {
        self.interpolate(weights, |corner| corner.color)
    }

    /// Adds differences to the first corner, so that a value which all corners share comes out
    /// exactly.
    fn interpolate<T>(&self, weights: Vec3, value: impl Fn(&Corner) -> T) -> T
    where
        T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
    {
        let (a, b, c) = (value(&self.0[0]), value(&self.0[1]), value(&self.0[2]));
        a + (b - a) * weights.y + (c - a) * weights.z
    }
}
