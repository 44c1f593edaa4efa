//! The properties of nodes: a builder method, a setter and a getter for each.

use quadrille_draw::{Blend, Color, ColorMask, ColorMatrix, CustomMaterialId, Stencil, glam::Vec2};
use quadrille_mesh::internal::ShapeInternals;
use quadrille_text::StyledText;

use crate::{
    BackdropBlur, Clip, DropShadow, Fill, HitArea, Image, Label, Node, NodeId, Scene, SceneError,
    Shape, Sprite, Triangles,
    content::{Content, Figure},
    node::Body,
    tree::Change,
};

/// Each line has the three names, the argument's type and the stored type, then how to read the
/// value from `body` and where to write it, and last any further method of the tree to call.
macro_rules! properties {
    ($body:ident: $(
        $(#[$doc:meta])+
        $get:ident, $with:ident, $set:ident($argument:ty) -> $type:ty = $read:expr, $place:expr $(, $then:ident)?;
    )+) => {
        impl Node {$(
            $(#[$doc])+
            #[inline]
            #[must_use]
            pub fn $with(mut self, $get: $argument) -> Self {
                let ($body, value): (_, $type) = (&mut self.body, $get.into());
                // Writing a default would allocate the rare properties for nothing.
                if $read != value {
                    $place = value;
                }
                self
            }
        )+}

        impl Scene {$(
            #[doc = concat!("What [`Scene::", stringify!($set), "`] sets.")]
            pub fn $get(&self, id: NodeId) -> Result<$type, SceneError> {
                let $body = self.body(id)?;
                Ok($read)
            }

            $(#[$doc])+
            #[inline]
            pub fn $set(&mut self, id: NodeId, $get: $argument) -> Result<(), SceneError> {
                let (index, value): (_, $type) = (self.tree.find(id)?, $get.into());
                let $body = &mut self.tree[index].body;
                if $read != value {
                    $place = value;
                    self.tree.mark(index, Change::Any);
                    $(self.tree.$then(index);)?
                }
                Ok(())
            }
        )+}
    };
}

properties! { body:
    /// Sets the rotation, in degrees clockwise.
    rotation, with_rotation, set_rotation(f32) -> f32 = body.rotation, body.rotation, report_placement;
    /// Sets the scale along each axis. A negative one mirrors.
    scale, with_scale, set_scale(impl Into<Vec2>) -> Vec2 = body.pose().scale, body.pose_mut().scale, report_placement;
    /// Sets the point, in the node's own units, that stays put when it is scaled, rotated, skewed
    /// or tilted. The position is still that of the origin before any of those.
    pivot, with_pivot, set_pivot(impl Into<Vec2>) -> Vec2 = body.pose().pivot, body.pose_mut().pivot, report_placement;
    /// Sets the skew, in degrees clockwise: `x` turns the y axis, and `y` turns the x axis.
    skew, with_skew, set_skew(impl Into<Vec2>) -> Vec2 = body.pose().skew, body.pose_mut().skew, report_placement;
    /// Tilts the node and all under it in perspective, by degrees: `x` takes the top away from the
    /// eye, and `y` the right side. Past 90 its back shows, mirrored.
    tilt, with_tilt, set_tilt(impl Into<Vec2>) -> Vec2 = body.pose().tilt, body.pose_mut().tilt, report_placement;
    /// Sets how far the eye is from a tilted node's pivot; 2000 units by default.
    perspective, with_perspective, set_perspective(f32) -> f32 =
        body.pose().perspective, body.pose_mut().perspective, report_placement;
    /// Sets whether the node and all under it keep to whole pixels while they are upright: their
    /// origins, sizes, borders and clips. On [`NodeId::ROOT`], that is the whole scene.
    pixel_snap, with_pixel_snap, set_pixel_snap(bool) -> bool = body.pixel_snap, body.pixel_snap;
    /// Shows or hides the node and all under it.
    visible, with_visible, set_visible(bool) -> bool = body.visible, body.visible, report;
    /// Sets the opacity, from 0 to 1, which multiplies that of all under the node.
    alpha, with_alpha, set_alpha(f32) -> f32 = body.alpha, body.alpha;
    /// Sets whether the node and all under it turn grey. That comes before its filter.
    grayed, with_grayed, set_grayed(bool) -> bool = body.grayed, body.grayed;
    /// Sets a colour filter on the node and all under it. A child's filter acts before its parent's.
    filter, with_filter, set_filter(impl Into<Option<ColorMatrix>>) -> Option<ColorMatrix> =
        body.filter(), body.effects_mut().filter;
    /// Sets a material of [`Scene::custom_materials_mut`] on the node, and on all under it that have
    /// none of their own.
    custom_material, with_custom_material, set_custom_material(impl Into<Option<CustomMaterialId>>)
        -> Option<CustomMaterialId> = body.custom_material(), body.effects_mut().custom_material;
    /// Sets a clip on the node and all under it.
    clip, with_clip, set_clip(impl Into<Option<Clip>>) -> Option<Clip> =
        body.clip(), body.effects_mut().clip, report_clip;
    /// Sets whether the node and all under it are flattened to one picture, to which its alpha, filter,
    /// blend mode, clip and mask then apply.
    layer, with_layer, set_layer(bool) -> bool = body.effect(|own| own.layer), body.effects_mut().layer;
    /// Sets the sigma of a Gaussian blur, in the node's own units. Any above 0 makes it a layer.
    blur, with_blur, set_blur(f32) -> f32 = body.effect(|own| own.blur), body.effects_mut().blur;
    /// Sets a shadow under the node and all under it, which makes it a layer.
    drop_shadow, with_drop_shadow, set_drop_shadow(impl Into<Option<DropShadow>>) -> Option<DropShadow> =
        body.effect(|own| own.drop_shadow), body.effects_mut().drop_shadow;
    /// Sets frosted glass under the node.
    backdrop_blur, with_backdrop_blur, set_backdrop_blur(impl Into<Option<BackdropBlur>>)
        -> Option<BackdropBlur> = body.effect(|own| own.backdrop_blur), body.effects_mut().backdrop_blur;
    /// Sets whether [`Scene::hit_test`] can find the node or any under it, as it can by default.
    hittable, with_hittable, set_hittable(bool) -> bool = body.hittable, body.hittable;
    /// Sets the colour that multiplies the node's own content. Children do not inherit it: to
    /// tint or brighten a group, give it a filter.
    color, with_color, set_color(Color) -> Color = body.color, body.color;
    /// Sets the blend mode of the node's own content, or of its layer.
    blend, with_blend, set_blend(Blend) -> Blend = body.blend, body.blend;
    /// Sets the channels that the node's own content writes.
    color_mask, with_color_mask, set_color_mask(ColorMask) -> ColorMask =
        body.color_mask, body.color_mask;
    /// Sets raw stencil state on the node's own content. It must not be under a mask.
    stencil, with_stencil, set_stencil(Stencil) -> Stencil =
        body.render_state().stencil, body.effects_mut().stencil;
    /// Sets whether the node's own content drops fragments with alpha under 0.001 (`ALPHA_MASK`).
    alpha_clip, with_alpha_clip, set_alpha_clip(bool) -> bool = body.alpha_clip, body.alpha_clip;
}

impl Node {
    /// What [`Scene::set_hit_area`] sets.
    #[must_use]
    pub fn with_hit_area(mut self, area: HitArea) -> Self {
        self.body.effects_mut().hit_area = Some(Box::new(area));
        self
    }
}

impl Scene {
    /// What [`Scene::set_hit_area`] sets.
    pub fn hit_area(&self, id: NodeId) -> Result<Option<&HitArea>, SceneError> {
        Ok(self.body(id)?.hit_area())
    }

    /// Sets where [`Scene::hit_test`] finds the node, even if it is a group.
    pub fn set_hit_area(
        &mut self,
        id: NodeId,
        area: impl Into<Option<HitArea>>,
    ) -> Result<(), SceneError> {
        let (index, area) = (self.tree.find(id)?, area.into());
        let body = &mut self.tree[index].body;
        if body.hit_area() != area.as_ref() {
            body.effects_mut().hit_area = area.map(Box::new);
            self.tree.mark(index, Change::Any);
        }
        Ok(())
    }

    /// The size of a rect, an image, or a shape that was given one. For a label, see
    /// [`Scene::measure`]; for any node, [`Scene::bounds`].
    pub fn size(&self, id: NodeId) -> Result<Vec2, SceneError> {
        match &self.body(id)?.content {
            Content::Rect(size) => Ok(*size),
            Content::Image(image) => Ok(image.size(self.list.textures())),
            _ => {
                self.shape(id).ok().and_then(Shape::size).ok_or_else(|| self.wrong_kind(id, SIZED))
            }
        }
    }

    /// Resizes a rect, an image, or a shape that was given a size.
    pub fn set_size(&mut self, id: NodeId, size: impl Into<Vec2>) -> Result<(), SceneError> {
        match self.content_mut(id)? {
            Content::Rect(stored) => *stored = size.into(),
            Content::Image(image) => image.set_size(size),
            _ => {
                let mut shape = self.shape(id).map_err(|_| self.wrong_kind(id, SIZED))?.clone();
                *shape.size_mut().ok_or_else(|| self.wrong_kind(id, SIZED))? = size.into();
                self.set_shape(id, shape)?;
            }
        }
        Ok(())
    }

    /// What an image node shows.
    pub fn image(&self, id: NodeId) -> Result<&Image, SceneError> {
        let Content::Image(image) = &self.body(id)?.content else {
            return Err(self.wrong_kind(id, "an image"));
        };
        Ok(image)
    }

    /// Replaces what an image node shows.
    pub fn set_image(&mut self, id: NodeId, image: impl Into<Image>) -> Result<(), SceneError> {
        self.edit_image(id, |shown| *shown = image.into())
    }

    /// Shows another sprite in an image node, and keeps the image's other options. With
    /// [`Animation::sprite_at`](crate::Animation::sprite_at), that plays an animation.
    pub fn set_sprite(&mut self, id: NodeId, sprite: Sprite) -> Result<(), SceneError> {
        if !self.image(id)?.shows(sprite) {
            self.edit_image(id, |image| image.set_sprite(sprite))?;
        }
        Ok(())
    }

    /// Sets how much of an image node is shown.
    pub fn set_fill(
        &mut self,
        id: NodeId,
        fill: impl Into<Option<Fill>>,
    ) -> Result<(), SceneError> {
        let fill = fill.into();
        if self.image(id)?.fill() != fill {
            self.edit_image(id, |image| image.set_fill(fill))?;
        }
        Ok(())
    }

    fn edit_image(&mut self, id: NodeId, edit: impl FnOnce(&mut Image)) -> Result<(), SceneError> {
        let Content::Image(image) = self.content_mut(id)? else {
            return Err(self.wrong_kind(id, "an image"));
        };
        edit(image);
        Ok(())
    }

    /// What a shape node shows.
    pub fn shape(&self, id: NodeId) -> Result<&Shape, SceneError> {
        match self.figure(id)? {
            Some(Figure::Shape(shape)) => Ok(shape),
            _ => Err(self.wrong_kind(id, "a shape")),
        }
    }

    /// Replaces what a shape node shows.
    pub fn set_shape(&mut self, id: NodeId, shape: Shape) -> Result<(), SceneError> {
        if *self.shape(id)? == shape { Ok(()) } else { self.set_figure(id, Figure::Shape(shape)) }
    }

    /// Replaces what a mesh node shows.
    pub fn set_mesh(&mut self, id: NodeId, triangles: Triangles) -> Result<(), SceneError> {
        match self.figure(id)? {
            Some(Figure::Triangles(_)) => self.set_figure(id, Figure::Triangles(triangles)),
            _ => Err(self.wrong_kind(id, "a mesh")),
        }
    }

    fn figure(&self, id: NodeId) -> Result<Option<&Figure>, SceneError> {
        let Content::Geometry(geometry) = &self.body(id)?.content else { return Ok(None) };
        Ok(Some(&geometry.figure))
    }

    fn set_figure(&mut self, id: NodeId, figure: Figure) -> Result<(), SceneError> {
        if let Content::Geometry(geometry) = self.content_mut(id)? {
            geometry.figure = figure;
        }
        Ok(())
    }

    /// Moves the corners of a quad.
    pub fn set_corners(
        &mut self,
        id: NodeId,
        corners: [impl Into<Vec2>; 4],
    ) -> Result<(), SceneError> {
        let Content::Quad(_, stored) = self.content_mut(id)? else {
            return Err(self.wrong_kind(id, "a quad"));
        };
        *stored = corners.map(Into::into);
        Ok(())
    }

    /// What a text node shows.
    #[inline]
    pub fn label(&self, id: NodeId) -> Result<&Label, SceneError> {
        let Content::Text(text) = &self.body(id)?.content else {
            return Err(self.wrong_kind(id, "text"));
        };
        Ok(&text.label)
    }

    /// Replaces what a text node shows.
    pub fn set_label(&mut self, id: NodeId, label: Label) -> Result<(), SceneError> {
        if *self.label(id)? != label {
            self.edit_label(id, |shown| *shown = label)?;
        }
        Ok(())
    }

    /// Replaces the characters of a text node. No markup is read.
    #[inline]
    pub fn set_text(&mut self, id: NodeId, text: &str) -> Result<(), SceneError> {
        let index = self.tree.find(id)?;
        let Content::Text(shown) = &mut self.tree[index].body.content else {
            return Err(self.wrong_kind(id, "text"));
        };
        let shown = shown.label.text_mut();
        if shown.as_str() != text || !shown.spans().is_empty() {
            shown.set_plain(text);
            self.tree.report(index);
            let (flattener, mut parts) = self.split();
            flattener.retext(index, &mut parts);
        }
        Ok(())
    }

    /// Replaces the characters of a text node, and their styles.
    pub fn set_styled_text(&mut self, id: NodeId, text: StyledText) -> Result<(), SceneError> {
        if *self.label(id)?.text() != text {
            self.edit_label(id, |label| *label.text_mut() = text)?;
        }
        Ok(())
    }

    /// Shows only the first `graphemes` of a text node, or all for `None`. None of them moves.
    pub fn set_revealed(
        &mut self,
        id: NodeId,
        graphemes: impl Into<Option<usize>>,
    ) -> Result<(), SceneError> {
        let graphemes = graphemes.into();
        if self.label(id)?.revealed() != graphemes {
            self.edit_label(id, |label| label.set_revealed(graphemes))?;
        }
        Ok(())
    }

    #[inline]
    fn edit_label(&mut self, id: NodeId, edit: impl FnOnce(&mut Label)) -> Result<(), SceneError> {
        let Content::Text(text) = self.content_mut(id)? else {
            return Err(self.wrong_kind(id, "text"));
        };
        edit(&mut text.label);
        Ok(())
    }

    #[inline]
    fn body(&self, id: NodeId) -> Result<&Body, SceneError> {
        Ok(&self.tree[self.tree.find(id)?].body)
    }

    #[inline]
    fn content_mut(&mut self, id: NodeId) -> Result<&mut Content, SceneError> {
        let index = self.tree.find(id)?;
        self.tree.remesh(index);
        Ok(&mut self.tree[index].body.content)
    }
}

const SIZED: &str = "a rect, an image or a shape with a size";
