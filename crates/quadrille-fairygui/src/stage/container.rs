//! What components and lists share: a margin, a clip, a mask and controllers.

use std::sync::Arc;

use quadrille_draw::{Insets, Rect, glam::Vec2};
use quadrille_scene::{self as scene, Clip, Node, NodeId, SceneError};

use super::{ObjectId, Stage, controller::Controller};
use crate::{
    Error,
    format::{self, Component, HitBitmap, Overflow, Viewport},
    library::Loaded,
};

#[derive(Debug)]
pub(crate) struct Container {
    pub(crate) controllers: Vec<Controller>,
    /// Until its controllers have first been applied, its buttons do not turn them.
    pub(super) is_building: bool,
    pub(super) margin: Insets,
    pub(super) softness: Vec2,
    hides_overflow: bool,
    /// The group that is clipped, if the object's own node will not do.
    window: Option<NodeId>,
    /// The group that holds the children.
    pub(super) content: NodeId,
    /// Where the children's origin is.
    pub(super) offset: Vec2,
    /// The part of `offset` that aligns the items of a list.
    pub(super) alignment: Vec2,
    pub(super) clip: Option<Clip>,
    pub(super) is_opaque: bool,
    pub(super) mask: Option<ObjectId>,
    pub(super) hit_area: Option<HitArea>,
    needs_restacking: bool,
}

#[derive(Debug)]
pub(super) enum HitArea {
    Bitmap(Arc<HitBitmap>, Vec2),
    Child(ObjectId),
}

impl Stage {
    pub(super) fn add_container(
        &mut self,
        id: ObjectId,
        viewport: &Viewport,
        is_list: bool,
    ) -> Result<(), Error> {
        let own = self.objects[id].node;
        let is_bare =
            matches!(viewport.overflow, Overflow::Visible) && viewport.margin == Insets::ZERO;
        let window =
            (is_list || !is_bare).then(|| self.scene.add(own, Node::group())).transpose()?;
        let content = window.map_or(Ok(own), |window| self.scene.add(window, Node::group()))?;
        let container = Container {
            controllers: Vec::new(),
            is_building: false,
            margin: viewport.margin,
            softness: viewport.softness,
            hides_overflow: matches!(viewport.overflow, Overflow::Hidden),
            window,
            content,
            offset: Vec2::ZERO,
            alignment: Vec2::ZERO,
            clip: None,
            is_opaque: is_list,
            mask: None,
            hit_area: None,
            needs_restacking: false,
        };
        self.containers.insert(id, container);
        if let Overflow::Scroll(pane) = &viewport.overflow {
            self.add_pane(id, pane);
        }
        self.fit_container(id);
        Ok(())
    }

    pub(super) fn finish_container(
        &mut self,
        id: ObjectId,
        design: &Component,
        mask: Option<(usize, bool)>,
        package: &Loaded,
    ) {
        let child = |index: usize| self.objects[id].children.get(index).copied();
        let container = &mut self.containers[id];
        container.is_opaque = design.is_opaque;
        container.mask = mask.and_then(|(index, _)| child(index));
        container.hit_area = design.hit_area.as_ref().and_then(|area| match area {
            format::HitArea::Bitmap { image, offset } => {
                Some(HitArea::Bitmap(package.package.hit_bitmaps.get(image)?.clone(), *offset))
            }
            format::HitArea::Child(index) => child(*index).map(HitArea::Child),
        });
        if let Some(HitArea::Child(child)) = container.hit_area {
            self.repaint(child).is_hit_area = true;
        }
    }

    /// The box less the margin.
    pub(super) fn inner_box(&self, id: ObjectId) -> Rect {
        let Insets { left, top, right, bottom } = self.containers[id].margin;
        Rect { min: Vec2::new(left, top), max: self.objects[id].size - Vec2::new(right, bottom) }
    }

    /// Where the children are seen.
    pub(super) fn view(&self, id: ObjectId) -> Rect {
        self.panes.get(id).map_or_else(|| self.inner_box(id), |pane| pane.view)
    }

    pub(super) fn fit_container(&mut self, id: ObjectId) {
        if self.lists.contains_key(id) {
            self.request_layout(id);
        }
        if self.panes.contains_key(id) {
            self.fit_pane(id);
        }
        self.frame_content(id);
    }

    /// Works out the clip, and where the children's origin is.
    pub(super) fn frame_content(&mut self, id: ObjectId) {
        let view = self.view(id);
        let (scrolled, clip) = match self.panes.get(id) {
            Some(pane) => (pane.offset.trunc(), self.pane_clip(id)),
            None => {
                let Container { hides_overflow, softness: Vec2 { x, y }, .. } = self.containers[id];
                (Vec2::ZERO, hides_overflow.then(|| Clip::new(view).with_softness([x, y, x, y])))
            }
        };
        let container = &mut self.containers[id];
        (container.offset, container.clip) = (view.min + container.alignment - scrolled, clip);
        self.repaint(id);
    }

    pub(super) fn restack_later(&mut self, id: ObjectId) {
        self.containers[id].needs_restacking = true;
        self.repaint(id);
    }

    /// With the node that has it. A mask is on the content, and cuts the component's own area too.
    fn hit_area_of_container(&self, id: ObjectId) -> (NodeId, Option<scene::HitArea>) {
        let (object, container) = (&self.objects[id], &self.containers[id]);
        let (node, origin) = match container.mask {
            Some(_) => (container.content, -container.offset),
            None => (object.node, Vec2::ZERO),
        };
        let own = Rect::from_size(object.size).translated(origin);
        let area = match &container.hit_area {
            Some(HitArea::Bitmap(bitmap, offset)) => {
                let scale = object.size / object.source_size;
                let place =
                    Rect::from_size(bitmap.pixels() * scale).translated(origin + *offset * scale);
                scene::HitArea::new(own).with_bitmap(place, bitmap.size, bitmap.bits.clone())
            }
            Some(HitArea::Child(child)) => {
                let child = &self.objects[*child];
                let reach = own.union(child.bounds().translated(origin + container.offset));
                scene::HitArea::new(reach).with_area_of(child.node)
            }
            None if container.is_opaque || object.is_hit_area => scene::HitArea::new(own),
            None => return (node, None),
        };
        (
            node,
            Some(
                area.with_solid(container.is_opaque).with_confinement(container.hit_area.is_some()),
            ),
        )
    }

    pub(super) fn paint_container(&mut self, id: ObjectId) -> Result<(), SceneError> {
        let (node, area) = self.hit_area_of_container(id);
        self.scene.set_hit_area(node, area)?;
        let container = &mut self.containers[id];
        let (content, mask) = (container.content, container.mask);
        if let Some(window) = container.window {
            self.scene.set_clip(window, container.clip)?;
            self.scene.set_position(content, container.offset)?;
        }
        if std::mem::take(&mut container.needs_restacking) {
            let stacked = self.stacked_children(id).filter(|&child| Some(child) != mask);
            let wanted: Vec<_> = stacked.map(|child| self.objects[child].node).collect();
            let in_place = self.scene.children(content)?.zip(&wanted);
            let in_place = in_place.take_while(|(found, wanted)| found == *wanted).count();
            for &node in &wanted[in_place..] {
                self.scene.reparent(node, content, usize::MAX)?;
            }
        }
        Ok(())
    }
}
