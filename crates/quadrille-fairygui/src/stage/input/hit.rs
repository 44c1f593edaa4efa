//! Which object takes the pointer. As in FairyGUI, images, clips and plain text never do: it goes
//! through them to the component that holds them, if that is opaque.

use quadrille_draw::{Rect, glam::Vec2};

use crate::{
    ObjectKind,
    stage::{ObjectId, Stage, container::HitArea},
};

impl Stage {
    /// `point` is in UI units.
    pub(crate) fn hit_test(&self, point: Vec2) -> Option<ObjectId> {
        self.roots.iter().rev().find_map(|&root| self.hit(root, point))
    }

    fn point_in_child(&self, id: ObjectId, point: Vec2) -> Vec2 {
        self.to_parent(id).inverse().transform_point2(point)
    }

    /// `point` is in the parent's space.
    fn hit(&self, id: ObjectId, point: Vec2) -> Option<ObjectId> {
        let object = &self.objects[id];
        if !object.is_shown() || !object.is_touchable {
            return None;
        }
        let point = self.point_in_child(id, point);
        let attached = || object.attachments.iter().rev().find_map(|&one| self.hit(one, point));
        let itself = || self.covers(id, point).then_some(id);
        match object.kind {
            _ if self.containers.contains_key(id) => {
                attached().or_else(|| self.hit_container(id, point))
            }
            ObjectKind::Graph if self.graphs.contains_key(id) => itself(),
            ObjectKind::Loader => attached().or_else(itself),
            ObjectKind::RichText | ObjectKind::InputText => itself(),
            _ => None,
        }
    }

    fn hit_container(&self, id: ObjectId, point: Vec2) -> Option<ObjectId> {
        let (object, container) = (&self.objects[id], &self.containers[id]);
        let is_in = |child| self.covers(child, self.point_in_child(child, point));
        let is_in_area = container.hit_area.as_ref().map(|area| match area {
            HitArea::Bitmap(bits, offset) => {
                holds(Rect::from_size(object.size), point)
                    && bits.is_solid(point * object.source_size / object.size - *offset)
            }
            HitArea::Child(child) => is_in(*child),
        });
        let is_masked_out =
            container.mask.is_some_and(|(mask, is_reversed)| is_in(mask) == is_reversed);
        if is_in_area == Some(false) || is_masked_out {
            return None;
        }
        let sees_children = container.clip.is_none_or(|clip| holds(clip.rect(), point));
        let is_mask = |child| container.mask.is_some_and(|(mask, _)| mask == child);
        let mut children =
            self.stacked_children(id).rev().filter(|&child| sees_children && !is_mask(child));
        let is_solid = container.is_opaque || self.panes.contains_key(id);
        children.find_map(|child| self.hit(child, point)).or_else(|| {
            is_in_area.unwrap_or_else(|| is_solid && self.covers(id, point)).then_some(id)
        })
    }

    /// Whether a point of an object's own space is in its shape, or else in its box.
    fn covers(&self, id: ObjectId, point: Vec2) -> bool {
        let size = self.objects[id].size;
        match self.graphs.get(id) {
            Some(graph) => graph.encloses(size, point),
            None => holds(Rect::from_size(size), point),
        }
    }
}

/// With the top and left edges only, so that neighbours share no point.
fn holds(rect: Rect, point: Vec2) -> bool {
    (rect.min.cmple(point) & point.cmplt(rect.max)).all()
}
