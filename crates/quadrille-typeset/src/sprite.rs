//! A piece of text's picture: where it lies, and how its texels are read.

use quadrille_draw::{
    Channel, Color, ColorSpace, Rect, Source, Texture, TextureId, TextureRegion, Vertex, glam::Vec2,
};
use quadrille_mesh::{Brush, Mesh, Patch, internal::BrushInternals};

/// How far italics lean to the right, per unit of height.
pub(crate) const ITALIC_SLANT: f32 = 0.2;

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
        is_white: bool,
    },
    Solid,
}

impl Reading {
    pub(crate) fn is_colored(self) -> bool {
        matches!(self, Self::Color | Self::Icon | Self::Atlas { is_white: false, .. })
    }

    /// Whether the mean of its texels gives the mean of what they show.
    pub(crate) fn is_linear(self) -> bool {
        matches!(self, Self::Coverage(_) | Self::Color | Self::Icon | Self::Atlas { .. })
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

/// What lies in the texels around a sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Surroundings {
    /// Nothing, or more of the same glyph.
    Margin,
    /// Nothing, but the page may end there.
    Clear,
    /// Other ink, which filtering must not reach.
    Neighbours,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprite {
    pub(crate) patch: Patch,
    pub(crate) texture: TextureId,
    pub(crate) page: u8,
    pub(crate) reading: Reading,
    pub(crate) surroundings: Surroundings,
    /// The y of the baseline that it leans about, if it is italic.
    pub(crate) pivot: Option<f32>,
}

impl Sprite {
    pub(crate) fn new(patch: Patch, texture: TextureId, page: u8, reading: Reading) -> Self {
        Self { patch, texture, page, reading, surroundings: Surroundings::Margin, pivot: None }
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
        if self.surroundings == Surroundings::Margin {
            let half_texel = 0.5 * rect.size().x / texels.size().x;
            rect.min.x -= half_texel;
            rect.max.x += half_texel;
            texels.min.x -= 0.5;
            texels.max.x += 0.5;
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
    /// It is measured in pixels.
    pub(crate) fn edge_width(&self) -> f32 {
        match self.reading {
            Reading::Distance(_) | Reading::MultiDistance | Reading::Solid => 1.0,
            _ => (self.patch.rect.size().y / self.patch.texels.size().y).max(1.0),
        }
    }

    /// The brush that shows the glyph, in its own colours if it has any.
    #[inline(always)]
    pub(crate) fn fill(&self, ngui_encoding: bool) -> Brush {
        match self.reading {
            Reading::Atlas { .. } => self.confine(Brush::plain_image(self.texture)),
            Reading::Color => self.brush(Source::Color, ngui_encoding),
            Reading::Icon => self.brush(Source::Icon, ngui_encoding),
            reading => self.brush(reading.shape(), ngui_encoding),
        }
    }

    /// The brush that shows the outline in its texels. A solid sprite is all outline.
    #[inline]
    pub(crate) fn outline_brush(&self) -> Brush {
        self.brush(self.reading.outline().unwrap_or(Source::Solid), false)
    }

    #[inline(always)]
    pub(crate) fn brush(&self, source: Source, ngui_encoding: bool) -> Brush {
        match source {
            Source::Solid => Brush::SOLID,
            Source::Channel(one)
                if ngui_encoding && self.surroundings != Surroundings::Neighbours =>
            {
                Brush::ngui_glyph(self.texture, self.page, one)
            }
            _ => self.confine(Brush::glyph(self.texture, self.page, source)),
        }
    }

    #[inline]
    fn confine(&self, brush: Brush) -> Brush {
        match self.surroundings {
            Surroundings::Neighbours => brush.confined_to(self.patch.texels),
            _ => brush,
        }
    }

    #[inline(always)]
    pub(crate) fn draw(&self, brush: &Brush, offset: Vec2, colors: [Color; 4], mesh: &mut Mesh) {
        if self.pivot.is_none() && colors == [colors[0]; 4] {
            let patch = Patch::new(self.patch.rect.translated(offset), self.patch.texels);
            return mesh.push_patch(brush, patch, colors[0]);
        }
        self.draw_corners(brush, offset, colors, mesh);
    }

    #[inline(never)]
    fn draw_corners(&self, brush: &Brush, offset: Vec2, colors: [Color; 4], mesh: &mut Mesh) {
        let place = |at: Vertex| {
            Vertex::new(at.position + self.lean_at(at.position.y) + offset, at.uv, at.color)
        };
        mesh.push_quad(brush, self.patch.vertices(colors).map(place));
    }

    /// Whether each of its texels lies on one pixel, given that it is measured in those.
    pub(crate) fn is_aligned(&self, texture: &Texture) -> bool {
        let Patch { rect, texels } = self.patch;
        let page = Vec2::from(texture.size().map(|side| side as f32));
        self.pivot.is_none()
            && (rect.size(), texture.uv_size()) == (texels.size(), page)
            && [rect.min, rect.max, texels.min].iter().all(|at| at.fract() == Vec2::ZERO)
            && Rect::from_size(page).contains_rect(texels)
    }

    /// Visits the texels of a sprite of one channel that are not 0, each with its x and y in the
    /// sprite.
    #[inline]
    pub(crate) fn for_each_level(&self, texture: &Texture, mut visit: impl FnMut(i32, i32, u8)) {
        let (Reading::Coverage(channel) | Reading::Encoded(channel)) = self.reading else { return };
        let [origin, size] =
            [self.patch.texels.min, self.patch.texels.size()].map(|at| at.as_uvec2().to_array());
        let rows = texture.rows(TextureRegion { page: self.page.into(), origin, size });
        for (y, row) in (0..).zip(rows) {
            let levels = row.iter().skip(channel as usize).step_by(texture.format().bytes());
            (0..)
                .zip(levels)
                .filter(|&(_, &level)| level > 0)
                .for_each(|(x, &level)| visit(x, y, level));
        }
    }

    /// How much of the pixel around a point the glyph covers, and how much its silhouette does. It is
    /// measured in pixels. This mirrors `shaders/text.wgsl`.
    pub(crate) fn coverage(&self, texture: Option<&Texture>, at: Vec2) -> [f32; 2] {
        let Patch { rect, texels } = self.patch;
        let along = (at - self.lean_at(at.y) - rect.min) / rect.size();
        if !(along.cmpge(Vec2::ZERO).all() && along.cmplt(Vec2::ONE).all()) {
            return [0.0; 2];
        }
        let Some(texture) = texture else { return [f32::from(self.reading == Reading::Solid); 2] };
        let mut uv = (texels.min + along * texels.size()) / texture.uv_size();
        if self.surroundings == Surroundings::Neighbours {
            uv = uv.max(texels.min / texture.uv_size() + texture.half_texel());
            uv = uv.min(texels.max / texture.uv_size() - texture.half_texel());
        }
        let texel = texture.sample(self.page.into(), uv, texture.sampling(), ColorSpace::Gamma);
        let from_distance = |distance: f32| {
            let texels_per_pixel = texels.size().x / rect.size().x;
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
