//! A node before it joins a scene, and the properties that it keeps there.

use quadrille_draw::{
    Color, ColorMatrix, Insets, Rect, RenderState, TextureId,
    glam::{Affine2, Mat2, Vec2},
};

use crate::{Image, Label, children::Children, content::Content};

/// A node to give to [`Scene::add`](crate::Scene::add).
///
/// It is scaled, then rotated about its origin, then moved. Each `with_` method has a setter and a
/// getter of the same name on [`Scene`](crate::Scene).
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) position: Vec2,
    pub(crate) body: Body,
}

impl Node {
    /// A node that holds others. Later children cover earlier ones.
    pub fn group() -> Self {
        Self::new(Content::Group(Children::default()))
    }

    /// A solid rectangle.
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Self::new(Content::Rect(size.into()))
    }

    /// A texture or a sprite.
    pub fn image(image: impl Into<Image>) -> Self {
        Self::new(Content::Image(image.into()))
    }

    /// A texture seen in perspective, on the corners of a convex shape: those for its top left,
    /// top right, bottom right and bottom left.
    pub fn quad(texture: TextureId, corners: [impl Into<Vec2>; 4]) -> Self {
        Self::new(Content::Quad(texture, corners.map(Into::into)))
    }

    /// Text, whose first line has its top at the origin.
    pub fn text(label: Label) -> Self {
        Self::new(Content::text(label))
    }

    fn new(content: Content) -> Self {
        Self { position: Vec2::ZERO, body: Body::new(content) }
    }
}

/// A rectangle, in a node's own space, outside which the node and its children change no pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    rect: Rect,
    softness: Insets,
}

impl Clip {
    /// A clip with hard edges.
    pub fn new(rect: impl Into<Rect>) -> Self {
        Self { rect: rect.into(), softness: Insets::ZERO }
    }

    /// Makes alpha rise from 0 at each edge to 1 this far inside it.
    #[must_use]
    pub fn with_softness(self, softness: impl Into<Insets>) -> Self {
        Self { softness: softness.into(), ..self }
    }

    /// The rectangle.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The width of each edge's ramp.
    pub fn softness(&self) -> Insets {
        self.softness
    }
}

/// Where a masked node shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaskMode {
    /// Where the mask's alpha is at least 0.001.
    #[default]
    Inside,
    /// Everywhere else.
    Outside,
}

/// All of a node but its position.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) content: Content,
    pub(crate) scale: Vec2,
    pub(crate) rotation: f32,
    pub(crate) alpha: f32,
    pub(crate) color: Color,
    pub(crate) state: RenderState,
    pub(crate) visible: bool,
    pub(crate) grayed: bool,
    pub(crate) alpha_clip: bool,
    pub(crate) hittable: bool,
    pub(crate) effects: Option<Box<Effects>>,
}

/// What few nodes have, with the table entries that it was given; 0 before it needs one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub(crate) clip: Option<Clip>,
    pub(crate) filter: Option<ColorMatrix>,
    /// The index of the mask's node.
    pub(crate) mask: Option<(u32, MaskMode)>,
    pub(crate) clip_entry: u32,
    pub(crate) filter_entry: u32,
    pub(crate) cover_record: u32,
}

impl Body {
    pub(crate) fn new(content: Content) -> Self {
        Self {
            content,
            scale: Vec2::ONE,
            rotation: 0.0,
            alpha: 1.0,
            color: Color::WHITE,
            state: RenderState::default(),
            visible: true,
            grayed: false,
            alpha_clip: false,
            hittable: true,
            effects: None,
        }
    }

    pub(crate) fn clip(&self) -> Option<Clip> {
        self.effects.as_ref()?.clip
    }

    pub(crate) fn filter(&self) -> Option<ColorMatrix> {
        self.effects.as_ref()?.filter
    }

    #[inline]
    pub(crate) fn mask(&self) -> Option<(u32, MaskMode)> {
        self.effects.as_ref()?.mask
    }

    pub(crate) fn effects_mut(&mut self) -> &mut Effects {
        self.effects.get_or_insert_default()
    }

    /// Its alpha within 0 to 1; 0 if that is not a number.
    #[inline]
    pub(crate) fn opacity(&self) -> f32 {
        if self.alpha > 0.0 { self.alpha.min(1.0) } else { 0.0 }
    }

    /// From its own space to its parent's.
    #[inline]
    pub(crate) fn transform(&self, position: Vec2) -> Affine2 {
        let (sin, cos) = if self.rotation == 0.0 { (0.0, 1.0) } else { sin_cos(self.rotation) };
        let axes = [Vec2::new(cos, sin) * self.scale.x, Vec2::new(-sin, cos) * self.scale.y];
        Affine2::from_mat2_translation(Mat2::from_cols(axes[0], axes[1]), position)
    }
}

/// Quarter turns are exact, so that they keep edges on pixels and clips upright.
fn sin_cos(degrees: f32) -> (f32, f32) {
    let (sin, cos) = (degrees % 360.0).to_radians().sin_cos();
    if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) }
}
