//! Tells the scene what has changed.

use quadrille_draw::{Color, Rect, glam::Vec2};
use quadrille_scene::{Clip, HitArea, Node, NodeId, Scene, SceneError};

use super::{ObjectId, Stage, backlog::Stale};
use crate::ObjectKind;

/// How the one image, shape or text of an object is drawn.
pub(super) struct Leaf {
    pub(super) position: Vec2,
    pub(super) color: Color,
}

impl Stage {
    pub(super) fn paint_object(&mut self, id: ObjectId, stale: Stale) -> Result<(), SceneError> {
        let is_desaturated = self.objects[id].is_grayed && !self.has_own_gray_look(id);
        let (object, scene) = (&self.objects[id], &mut self.scene);
        scene.set_position(object.node, object.bounds().min)?;
        scene.set_pivot(object.node, object.pivot * object.size)?;
        scene.set_scale(object.node, object.scale)?;
        scene.set_skew(object.node, object.skew)?;
        scene.set_rotation(object.node, object.rotation)?;
        scene.set_alpha(object.node, object.alpha)?;
        scene.set_visible(object.node, object.is_shown())?;
        scene.set_hittable(object.node, object.is_touchable)?;
        scene.set_grayed(object.node, is_desaturated)?;
        if scene.layer(object.node)? {
            // Unity draws it to a picture of its own box.
            scene.set_clip(object.node, Clip::new(Rect::from_size(object.size)))?;
        }
        if stale < Stale::Content {
            return Ok(());
        } else if self.containers.contains_key(id) {
            return self.paint_container(id);
        }
        self.scene.set_hit_area(self.objects[id].node, self.hit_area_of_leaf(id))?;
        match id {
            _ if self.pictures.contains_key(id) => self.paint_picture(id),
            _ if self.graphs.contains_key(id) => self.paint_graph(id),
            _ if self.fields.contains_key(id) => self.paint_text(id),
            _ => Ok(()),
        }
    }

    /// As in FairyGUI, images, clips and plain text take no pointer: it goes through them to the
    /// component that holds them, if that is opaque. As a mask they count by their box.
    fn hit_area_of_leaf(&self, id: ObjectId) -> Option<HitArea> {
        if let Some(graph) = self.graphs.get(id) {
            let shape = graph.shape(self.objects[id].size).with_fill(Color::WHITE);
            return Some(HitArea::new(shape.bounds()).with_shape(shape));
        }
        let object = &self.objects[id];
        let is_mask =
            object.parent.and_then(|parent| self.containers.get(parent)?.mask) == Some(id);
        let is_solid = is_mask
            || matches!(
                object.kind,
                ObjectKind::Loader | ObjectKind::RichText | ObjectKind::InputText
            );
        (is_solid || object.is_hit_area)
            .then(|| HitArea::new(Rect::from_size(object.size)).with_solid(is_solid))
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
            None => scene.insert(
                object.node,
                0,
                make(content).with_blend(object.blend).with_hittable(false),
            )?,
        };
        object.leaf = Some(leaf);
        scene.set_visible(leaf, true)?;
        scene.set_position(leaf, position)?;
        scene.set_color(leaf, color)
    }
}
