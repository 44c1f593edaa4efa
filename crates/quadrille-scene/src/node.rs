//! A node before it joins a scene, and the properties that it keeps there.

use quadrille_draw::{
    Blend, Color, ColorMask, ColorMatrix, CustomMaterialId, RenderState, Stencil, TextureId,
    glam::Vec2, internal::Homography,
};

use crate::{
    BackdropBlur, Clip, DropShadow, HitArea, Image, Label, Shape, Triangles,
    children::Children,
    content::{Content, Figure},
    flatten::RareHoldings,
    pose::Pose,
};

/// A node to give to [`Scene::add`](crate::Scene::add).
///
/// It is skewed, scaled, tilted and rotated about its pivot, in that order, and then moved. Each
/// `with_` method has a setter and a getter of the same name on [`Scene`](crate::Scene).
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) position: Vec2,
    pub(crate) body: Body,
}

impl Node {
    /// A node that holds others. Later children cover earlier ones.
    #[inline]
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

    /// A shape with smooth edges. The node's colour multiplies its fill and its stroke.
    pub fn shape(shape: Shape) -> Self {
        Self::new(Content::geometry(Figure::Shape(shape)))
    }

    /// Triangles of your own.
    pub fn mesh(triangles: Triangles) -> Self {
        Self::new(Content::geometry(Figure::Triangles(triangles)))
    }

    /// Text, whose first line has its top at the origin.
    #[inline]
    pub fn text(label: Label) -> Self {
        Self::new(Content::text(label))
    }

    #[inline]
    fn new(content: Content) -> Self {
        Self { position: Vec2::ZERO, body: Body::new(content) }
    }
}

/// Where a masked node shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    pub(crate) rotation: f32,
    pub(crate) alpha: f32,
    pub(crate) color: Color,
    pub(crate) blend: Blend,
    pub(crate) color_mask: ColorMask,
    pub(crate) visible: bool,
    pub(crate) grayed: bool,
    pub(crate) alpha_clip: bool,
    pub(crate) hittable: bool,
    pub(crate) pixel_snap: bool,
    pub(crate) pose: Option<Box<Pose>>,
    pub(crate) effects: Option<Box<Effects>>,
}

/// What few nodes have.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effects {
    pub(crate) clip: Option<Clip>,
    pub(crate) filter: Option<ColorMatrix>,
    pub(crate) custom_material: Option<CustomMaterialId>,
    pub(crate) stencil: Stencil,
    pub(crate) layer: bool,
    pub(crate) blur: f32,
    pub(crate) drop_shadow: Option<DropShadow>,
    pub(crate) backdrop_blur: Option<BackdropBlur>,
    pub(crate) hit_area: Option<Box<HitArea>>,
    /// The index of the mask's node.
    pub(crate) mask: Option<(u32, MaskMode)>,
    pub(crate) holdings: RareHoldings,
}

impl Body {
    #[inline]
    pub(crate) fn new(content: Content) -> Self {
        Self {
            content,
            rotation: 0.0,
            alpha: 1.0,
            color: Color::WHITE,
            blend: Blend::NORMAL,
            color_mask: ColorMask::ALL,
            visible: true,
            grayed: false,
            alpha_clip: false,
            hittable: true,
            pixel_snap: false,
            pose: None,
            effects: None,
        }
    }

    #[inline]
    pub(crate) fn pose(&self) -> &Pose {
        self.pose.as_deref().unwrap_or(&Pose::NONE)
    }

    pub(crate) fn pose_mut(&mut self) -> &mut Pose {
        self.pose.get_or_insert_with(|| Box::new(Pose::NONE))
    }

    /// Whether its transform only scales and moves.
    #[inline]
    pub(crate) fn is_upright(&self) -> bool {
        let is_flat = |pose: &Pose| pose.skew == Vec2::ZERO && pose.tilt == Vec2::ZERO;
        self.rotation == 0.0 && self.pose.as_deref().is_none_or(is_flat)
    }

    /// Where the origin of an upright node goes.
    #[inline]
    pub(crate) fn offset(&self, position: Vec2) -> Vec2 {
        self.pose.as_ref().map_or(position, |pose| position + pose.pivot * (1.0 - pose.scale))
    }

    /// From its own space to its parent's, before it is moved to its position. Most nodes have none.
    #[inline]
    pub(crate) fn transform(&self) -> Option<Homography> {
        (self.rotation != 0.0 || self.pose.is_some()).then(|| self.pose().transform(self.rotation))
    }

    pub(crate) fn clip(&self) -> Option<Clip> {
        self.effects.as_ref()?.clip
    }

    #[inline]
    pub(crate) fn custom_material(&self) -> Option<CustomMaterialId> {
        self.effects.as_ref()?.custom_material
    }

    #[inline]
    pub(crate) fn hit_area(&self) -> Option<&HitArea> {
        self.effects.as_ref()?.hit_area.as_deref()
    }

    pub(crate) fn filter(&self) -> Option<ColorMatrix> {
        self.effects.as_ref()?.filter
    }

    #[inline]
    pub(crate) fn render_state(&self) -> RenderState {
        let stencil = self.effects.as_ref().map_or(Stencil::OFF, |effects| effects.stencil);
        RenderState::new(self.blend, stencil, self.color_mask)
    }

    #[inline]
    pub(crate) fn mask(&self) -> Option<(u32, MaskMode)> {
        self.effects.as_ref()?.mask
    }

    /// Whether it can have, or can have had, a layer, a backdrop or a shadow.
    #[inline]
    pub(crate) fn may_have_pictures(&self) -> bool {
        self.effects.is_some() || matches!(self.content, Content::Text(_))
    }

    /// One of its effects, or the default if it has none.
    #[inline]
    pub(crate) fn effect<T: Default>(&self, read: impl FnOnce(&Effects) -> T) -> T {
        self.effects.as_deref().map(read).unwrap_or_default()
    }

    pub(crate) fn effects_mut(&mut self) -> &mut Effects {
        self.effects.get_or_insert_default()
    }

    /// Its alpha within 0 to 1; 0 if that is not a number.
    #[inline]
    pub(crate) fn opacity(&self) -> f32 {
        if self.alpha > 0.0 { self.alpha.min(1.0) } else { 0.0 }
    }
}
