//! A piece of text's picture: where it lies, and how its texels are read.

use quadrille_draw::{
    Channel, Color, ColorSpace, Rect, Source, Texture, TextureId, Vertex, glam::Vec2,
};
use quadrille_mesh::{Brush, Mesh, Patch};

/// How far italics lean to the right, per unit of height.
const ITALIC_SLANT: f32 = 0.2;

/// What a sprite's texels mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reading {
    Coverage(Channel),
    /// The outline in the lower half of the range, and the glyph in the upper.
    Encoded(Channel),
    /// The glyph in red, and the silhouette in alpha.
    Outlined,
    Distance(Channel),
    MultiDistance,
    Color,
    /// Colour on a page of data.
    Icon,
    /// Part of an atlas. The image shader draws it, so it batches with the atlas's sprites.
    Atlas {
        brush: Brush,
        is_white: bool,
    },
    Solid,
}

impl Reading {
    pub(crate) fn is_colored(self) -> bool {
        matches!(self, Self::Color | Self::Icon | Self::Atlas { is_white: false, .. })
    }

    /// How to read the outline that is baked into the texels.
    pub(crate) fn outline(self) -> Option<Source> {
        match self {
            Self::Encoded(channel) => Some(Source::EncodedOutline(channel)),
            Self::Outlined => Some(Source::Outline),
            _ => None,
        }
    }

    /// How to read the glyph's shape, without any colour of its own.
    pub(crate) fn shape(self) -> Source {
        match self {
            Self::Coverage(channel) => Source::Channel(channel),
            Self::Encoded(channel) => Source::EncodedGlyph(channel),
            Self::Outlined => Source::Channel(Channel::Red),
            Self::Distance(channel) => Source::Distance(channel),
            Self::MultiDistance => Source::MultiDistance,
            Self::Color | Self::Icon | Self::Atlas { .. } => Source::Channel(Channel::Alpha),
            Self::Solid => Source::Solid,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprite {
    pub(crate) patch: Patch,
    pub(crate) texture: TextureId,
    pub(crate) page: u8,
    pub(crate) reading: Reading,
    /// Whether the texels beside it belong to no other glyph.
    pub(crate) has_margin: bool,
    /// The y of the baseline that it leans about, if it is italic.
    pub(crate) pivot: Option<f32>,
}

impl Sprite {
    pub(crate) fn new(patch: Patch, texture: TextureId, page: u8, reading: Reading) -> Self {
        Self { patch, texture, page, reading, has_margin: true, pivot: None }
    }

    pub(crate) fn solid(rect: Rect) -> Self {
        Self::new(Patch::new(rect, Rect::default()), TextureId::default(), 0, Reading::Solid)
    }

    /// The sprite scaled about the origin, then moved.
    #[inline]
    pub(crate) fn placed(mut self, scale: f32, pen: Vec2) -> Self {
        let Rect { min, max } = self.patch.rect;
        self.patch.rect = Rect { min: min * scale + pen, max: max * scale + pen };
        self
    }

    /// The sprite in italics. Its sides move out into the margin, where filtering smooths them.
    pub(crate) fn leaning(mut self, baseline: f32) -> Self {
        let Patch { rect, texels } = &mut self.patch;
        if self.has_margin {
            let half_texel = 0.5 * rect.size().x / texels.size().x;
            (rect.min.x, rect.max.x) = (rect.min.x - half_texel, rect.max.x + half_texel);
            (texels.min.x, texels.max.x) = (texels.min.x - 0.5, texels.max.x + 0.5);
        }
        Self { pivot: Some(baseline), ..self }
    }

    fn lean_at(&self, y: f32) -> Vec2 {
        Vec2::new(self.pivot.map_or(0.0, |baseline| (baseline - y) * ITALIC_SLANT), 0.0)
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.patch.rect.corners().map(|corner| corner + self.lean_at(corner.y)))
    }

    /// How many pixels its edges take to fade, which is more than one if its texels are enlarged.
    pub(crate) fn edge_width(&self, pixels_per_unit: f32) -> f32 {
        match self.reading {
            Reading::Distance(_) | Reading::MultiDistance | Reading::Solid => 1.0,
            _ => (pixels_per_unit * self.patch.rect.size().y / self.patch.texels.size().y).max(1.0),
        }
    }

    /// The brush that shows the glyph, in its own colours if it has any.
    pub(crate) fn fill(&self, ngui_encoding: bool) -> Brush {
        match self.reading {
            Reading::Atlas { brush, .. } => brush,
            Reading::Color => self.brush(Source::Color, ngui_encoding),
            Reading::Icon => self.brush(Source::Icon, ngui_encoding),
            reading => self.brush(reading.shape(), ngui_encoding),
        }
    }

    pub(crate) fn brush(&self, source: Source, ngui_encoding: bool) -> Brush {
        match source {
            Source::Solid => Brush::SOLID,
            Source::Channel(one) if ngui_encoding => {
                Brush::ngui_glyph(self.texture, self.page, one)
            }
            _ => Brush::glyph(self.texture, self.page, source),
        }
    }

    pub(crate) fn draw(&self, brush: &Brush, offset: Vec2, colors: [Color; 4], mesh: &mut Mesh) {
        if self.pivot.is_none() && colors == [colors[0]; 4] {
            let patch = Patch::new(self.patch.rect.translated(offset), self.patch.texels);
            return mesh.push_patch(brush, patch, colors[0]);
        }
        let place = |at: Vertex| {
            Vertex::new(at.position + self.lean_at(at.position.y) + offset, at.uv, at.color)
        };
        mesh.push_quad(brush, self.patch.vertices(colors).map(place));
    }

    /// How much of the pixel around a point the glyph covers, and how much its silhouette does.
    /// This mirrors `shaders/text.wgsl`.
    pub(crate) fn coverage(&self, texture: Option<&Texture>, at: Vec2, pixel: f32) -> [f32; 2] {
        let Patch { rect, texels } = self.patch;
        let along = (at - self.lean_at(at.y) - rect.min) / rect.size();
        if !(along.cmpge(Vec2::ZERO).all() && along.cmplt(Vec2::ONE).all()) {
            return [0.0; 2];
        }
        let Some(texture) = texture else { return [f32::from(self.reading == Reading::Solid); 2] };
        let uv = (texels.min + along * texels.size()) / texture.uv_size();
        let texel = texture.sample(self.page.into(), uv, texture.sampling(), ColorSpace::Gamma);
        let from_distance = |distance: f32| {
            let texels_per_pixel = pixel * texels.size().x / rect.size().x;
            (distance - 0.5) * texture.distance_range() / texels_per_pixel + 0.5
        };
        let covered = match self.reading {
            Reading::Coverage(channel) => [texel[channel as usize]; 2],
            Reading::Encoded(channel) => {
                [-1.0, 0.0].map(|less| 2.0 * texel[channel as usize] + less)
            }
            Reading::Outlined => [texel.x, texel.w],
            Reading::Distance(channel) => [from_distance(texel[channel as usize]); 2],
            Reading::MultiDistance => {
                [from_distance(texel.x.min(texel.y).max(texel.x.max(texel.y).min(texel.z))); 2]
            }
            _ => [texel.w; 2],
        };
        covered.map(|share| share.clamp(0.0, 1.0))
    }
}
