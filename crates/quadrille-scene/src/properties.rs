//! The properties of nodes: a builder method, a setter and a getter for each.

use quadrille_draw::{Blend, Color, ColorMask, ColorMatrix, Stencil, glam::Vec2};
use quadrille_text::StyledText;

use crate::{
    Clip, Fault, Image, Label, Node, NodeId, Scene, SceneError, content::Content, node::Body,
    tree::Change,
};

/// Each line has the three names, the argument's type and the stored type, then how to read the
/// value from `body` and where to write it.
macro_rules! properties {
    ($body:ident: $(
        $(#[$doc:meta])+
        $get:ident, $with:ident, $set:ident($argument:ty) -> $type:ty = $read:expr, $place:expr;
    )+) => {
        impl Node {$(
            $(#[$doc])+
            #[inline]
            #[must_use]
            pub fn $with(mut self, $get: $argument) -> Self {
                let $body = &mut self.body;
                $place = $get.into();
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
                }
                Ok(())
            }
        )+}
    };
}

properties! { body:
    /// Sets the rotation, in degrees clockwise.
    rotation, with_rotation, set_rotation(f32) -> f32 = body.rotation, body.rotation;
    /// Sets the scale along each axis. A negative one mirrors.
    scale, with_scale, set_scale(impl Into<Vec2>) -> Vec2 = body.scale, body.scale;
    /// Shows or hides the node and all under it.
    visible, with_visible, set_visible(bool) -> bool = body.visible, body.visible;
    /// Sets the opacity, from 0 to 1, which multiplies that of all under the node.
    alpha, with_alpha, set_alpha(f32) -> f32 = body.alpha, body.alpha;
    /// Sets whether the node and all under it turn grey. That comes before its filter.
    grayed, with_grayed, set_grayed(bool) -> bool = body.grayed, body.grayed;
    /// Sets a colour filter on the node and all under it. A child's filter acts before its parent's.
    filter, with_filter, set_filter(impl Into<Option<ColorMatrix>>) -> Option<ColorMatrix> =
        body.filter(), body.effects_mut().filter;
    /// Sets a clip on the node and all under it.
    clip, with_clip, set_clip(impl Into<Option<Clip>>) -> Option<Clip> =
        body.clip(), body.effects_mut().clip;
    /// Sets whether [`Scene::hit_test`] can find the node or any under it, as it can by default.
    hittable, with_hittable, set_hittable(bool) -> bool = body.hittable, body.hittable;
    /// Sets the colour that multiplies the node's own content. Children do not inherit it.
    color, with_color, set_color(Color) -> Color = body.color, body.color;
    /// Sets the blend mode of the node's own content.
    blend, with_blend, set_blend(Blend) -> Blend = body.state.blend, body.state.blend;
    /// Sets the channels that the node's own content writes.
    color_mask, with_color_mask, set_color_mask(ColorMask) -> ColorMask =
        body.state.color_mask, body.state.color_mask;
    /// Sets raw stencil state on the node's own content. It must not be under a mask.
    stencil, with_stencil, set_stencil(Stencil) -> Stencil = body.state.stencil, body.state.stencil;
    /// Sets whether the node's own content drops fragments with alpha under 0.001 (`ALPHA_MASK`).
    alpha_clip, with_alpha_clip, set_alpha_clip(bool) -> bool = body.alpha_clip, body.alpha_clip;
}

impl Node {
    /// Sets where the node's origin is in its parent.
    #[inline]
    #[must_use]
    pub fn with_position(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }
}

impl Scene {
    /// What [`Scene::set_position`] sets.
    pub fn position(&self, id: NodeId) -> Result<Vec2, SceneError> {
        Ok(self.tree.hot[self.tree.find(id)? as usize].position)
    }

    /// Sets where the node's origin is in its parent.
    #[inline]
    pub fn set_position(
        &mut self,
        id: NodeId,
        position: impl Into<Vec2>,
    ) -> Result<(), SceneError> {
        let (index, position) = (self.tree.find(id)?, position.into());
        let hot = &mut self.tree.hot[index as usize];
        if std::mem::replace(&mut hot.position, position) != position
            && !hot.tether.is_some_and(|tether| self.builder.pull(tether, position, &mut self.list))
        {
            self.tree.mark(index, Change::Moved);
        }
        Ok(())
    }

    /// The size of a rect or an image.
    pub fn size(&self, id: NodeId) -> Result<Vec2, SceneError> {
        self.body(id)?
            .content
            .size(self.list.textures())
            .ok_or_else(|| not(id, "a rect or an image"))
    }

    /// Resizes a rect or an image.
    pub fn set_size(&mut self, id: NodeId, size: impl Into<Vec2>) -> Result<(), SceneError> {
        match self.content_mut(id)? {
            Content::Rect(stored) => *stored = size.into(),
            Content::Image(image) => image.set_size(size.into()),
            _ => return Err(not(id, "a rect or an image")),
        }
        Ok(())
    }

    /// What an image node shows.
    pub fn image(&self, id: NodeId) -> Result<&Image, SceneError> {
        let Content::Image(image) = &self.body(id)?.content else {
            return Err(not(id, "an image"));
        };
        Ok(image)
    }

    /// Replaces what an image node shows.
    pub fn set_image(&mut self, id: NodeId, image: impl Into<Image>) -> Result<(), SceneError> {
        let Content::Image(stored) = self.content_mut(id)? else { return Err(not(id, "an image")) };
        *stored = image.into();
        Ok(())
    }

    /// Moves the corners of a quad.
    pub fn set_corners(
        &mut self,
        id: NodeId,
        corners: [impl Into<Vec2>; 4],
    ) -> Result<(), SceneError> {
        let Content::Quad(_, stored) = self.content_mut(id)? else { return Err(not(id, "a quad")) };
        *stored = corners.map(Into::into);
        Ok(())
    }

    /// What a text node shows.
    #[inline]
    pub fn label(&self, id: NodeId) -> Result<&Label, SceneError> {
        let Content::Text(text) = &self.body(id)?.content else { return Err(not(id, "text")) };
        Ok(&text.label)
    }

    /// Replaces what a text node shows.
    pub fn set_label(&mut self, id: NodeId, label: Label) -> Result<(), SceneError> {
        if *self.label(id)? != label {
            *self.label_mut(id)? = label;
        }
        Ok(())
    }

    /// Replaces the characters of a text node. No markup is read.
    #[inline]
    pub fn set_text(&mut self, id: NodeId, text: &str) -> Result<(), SceneError> {
        let shown = self.label(id)?.text();
        if shown.as_str() != text || !shown.spans().is_empty() {
            self.label_mut(id)?.text_mut().set_plain(text);
        }
        Ok(())
    }

    /// Replaces the characters of a text node, and their styles.
    pub fn set_styled_text(&mut self, id: NodeId, text: StyledText) -> Result<(), SceneError> {
        if *self.label(id)?.text() != text {
            *self.label_mut(id)?.text_mut() = text;
        }
        Ok(())
    }

    #[inline]
    fn label_mut(&mut self, id: NodeId) -> Result<&mut Label, SceneError> {
        let Content::Text(text) = self.content_mut(id)? else { return Err(not(id, "text")) };
        text.meshed = None;
        Ok(&mut text.label)
    }

    #[inline]
    fn body(&self, id: NodeId) -> Result<&Body, SceneError> {
        Ok(&self.tree[self.tree.find(id)?].body)
    }

    #[inline]
    fn content_mut(&mut self, id: NodeId) -> Result<&mut Content, SceneError> {
        let index = self.tree.find(id)?;
        self.tree.mark(index, Change::Any);
        Ok(&mut self.tree[index].body.content)
    }
}

fn not(id: NodeId, expected: &'static str) -> SceneError {
    SceneError::new(id, Fault::WrongKind { expected })
}
