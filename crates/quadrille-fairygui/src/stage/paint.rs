//! Tells the scene what has changed.

use quadrille_draw::{Color, Rect, glam::Vec2};
use quadrille_scene::{Clip, Node, NodeId, Scene, SceneError};

use super::{Object, ObjectId, Stage};

/// How much of an object the scene has yet to hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stale {
    Fresh,
    /// Its transform, alpha, grey or visibility.
    Placement,
    /// What it shows, too.
    Content,
}

/// How the one image, shape or text of an object is drawn.
pub(super) struct Leaf {
    pub(super) position: Vec2,
    pub(super) color: Color,
}

impl Stage {
    /// The object, for a change to its placement.
    pub(super) fn edit(&mut self, id: ObjectId) -> &mut Object {
        self.mark(id, Stale::Placement)
    }

    /// The object, for a change to what it shows.
    pub(super) fn repaint(&mut self, id: ObjectId) -> &mut Object {
        self.mark(id, Stale::Content)
    }

    fn mark(&mut self, id: ObjectId, stale: Stale) -> &mut Object {
        let object = &mut self.objects[id];
        if object.stale == Stale::Fresh {
            self.awaiting_paint.push(id);
        }
        object.stale = object.stale.max(stale);
        object
    }

    pub(crate) fn paint(&mut self) {
        while let Some(id) = self.awaiting_paint.pop() {
            let Some(object) = self.objects.get_mut(id) else { continue };
            let stale = std::mem::replace(&mut object.stale, Stale::Fresh);
            self.paint_object(id, stale).unwrap_or_else(|error| self.fail(error));
        }
    }

    fn paint_object(&mut self, id: ObjectId, stale: Stale) -> Result<(), SceneError> {
        let is_desaturated = self.objects[id].is_grayed && !self.has_own_gray_look(id);
        let (object, scene) = (&self.objects[id], &mut self.scene);
        scene.set_position(object.node, object.bounds().min)?;
        scene.set_pivot(object.node, object.pivot * object.size)?;
        scene.set_scale(object.node, object.scale)?;
        scene.set_skew(object.node, object.skew)?;
        scene.set_rotation(object.node, object.rotation)?;
        scene.set_alpha(object.node, object.alpha)?;
        scene.set_visible(object.node, object.is_shown())?;
        scene.set_grayed(object.node, is_desaturated)?;
        if scene.layer(object.node)? {
            // Unity draws it to a picture of its own box.
            scene.set_clip(object.node, Clip::new(Rect::from_size(object.size)))?;
        }
        match stale {
            Stale::Fresh | Stale::Placement => Ok(()),
            _ if self.containers.contains_key(id) => self.paint_container(id),
            _ if self.pictures.contains_key(id) => self.paint_picture(id),
            _ if self.graphs.contains_key(id) => self.paint_graph(id),
            _ if self.fields.contains_key(id) => self.paint_text(id),
            Stale::Content => Ok(()),
        }
    }

    /// Shows `content` in an object's leaf, which is made when it is first needed, or hides that.
    pub(super) fn paint_leaf<T>(
        &mut self,
        id: ObjectId,
        content: Option<(T, Leaf)>,
        make: fn(T) -> Node,
        replace: fn(&mut Scene, NodeId, T) -> Result<(), SceneError>,
    ) -> Result<(), SceneError> {
        let (object, scene) = (&mut self.objects[id], &mut self.scene);
        let Some((content, Leaf { position, color })) = content else {
            return object.leaf.map_or(Ok(()), |leaf| scene.set_visible(leaf, false));
        };
        let leaf = match object.leaf {
            Some(leaf) => replace(scene, leaf, content).map(|()| leaf)?,
            None => scene.insert(object.node, 0, make(content).with_blend(object.blend))?,
        };
        object.leaf = Some(leaf);
        scene.set_visible(leaf, true)?;
        scene.set_position(leaf, position)?;
        scene.set_color(leaf, color)
    }
}
