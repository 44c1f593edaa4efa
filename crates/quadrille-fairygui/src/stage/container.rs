//! What components and lists share: a margin, a clip, a mask and a hit area.

use std::sync::Arc;

use quadrille_draw::{Insets, Rect, glam::Vec2};
use quadrille_scene::{self as scene, Clip, Node, NodeId, SceneError};

use super::{ObjectId, Stage, input::interaction, list, pane};
use crate::{
    Error,
    format::{self, Component, HitBitmap, Overflow, Viewport},
    library::Loaded,
};

#[derive(Debug)]
pub(crate) struct Container {
    pub(super) margin: Insets,
    pub(super) softness: Vec2,
    hides_overflow: bool,
    /// The group that is clipped. A component without a margin, a clip or a pane needs none.
    window: Option<NodeId>,
    /// The group that holds the children.
    pub(super) content: NodeId,
    /// Where the children's origin is.
    pub(super) offset: Vec2,
    /// The part of `offset` that aligns the items of a list.
    alignment: Vec2,
    /// Whether any child has a sorting order.
    is_sorted: bool,
    pub(super) clip: Option<Clip>,
    pub(crate) is_opaque: bool,
    pub(super) mask: Option<ObjectId>,
    pub(super) hit_area: Option<HitArea>,
    needs_restacking: bool,
}

#[derive(Debug)]
pub(super) enum HitArea {
    Bitmap(Arc<HitBitmap>, Vec2),
    Child(ObjectId),
}

pub(super) fn add_container(
    stage: &mut Stage,
    id: ObjectId,
    viewport: &Viewport,
    is_list: bool,
) -> Result<(), Error> {
    let own = stage.objects[id].node;
    let is_bare = matches!(viewport.overflow, Overflow::Visible) && viewport.margin == Insets::ZERO;
    let window =
        if is_list || !is_bare { Some(stage.scene.add(own, Node::group())?) } else { None };
    let content = window.map_or(Ok(own), |window| stage.scene.add(window, Node::group()))?;
    let container = Container {
        margin: viewport.margin,
        softness: viewport.softness,
        hides_overflow: matches!(viewport.overflow, Overflow::Hidden),
        window,
        content,
        offset: Vec2::ZERO,
        alignment: Vec2::ZERO,
        is_sorted: false,
        clip: None,
        is_opaque: is_list,
        mask: None,
        hit_area: None,
        needs_restacking: false,
    };
    stage.containers.insert(id, container);
    if let Overflow::Scroll(pane) = &viewport.overflow {
        pane::add_pane(stage, id, pane);
    }
    fit_container(stage, id);
    Ok(())
}

pub(super) fn finish_container(
    stage: &mut Stage,
    id: ObjectId,
    design: &Component,
    mask: Option<(usize, bool)>,
    package: &Loaded,
) {
    let child = |index: usize| stage.objects[id].children.get(index).copied();
    let container = &mut stage.containers[id];
    container.is_opaque = design.is_opaque;
    container.mask = mask.and_then(|(index, _)| child(index));
    container.hit_area = design.hit_area.as_ref().and_then(|area| match area {
        format::HitArea::Bitmap { image, offset } => {
            Some(HitArea::Bitmap(package.package.hit_bitmaps.get(image)?.clone(), *offset))
        }
        format::HitArea::Child(index) => child(*index).map(HitArea::Child),
    });
    if let Some(HitArea::Child(child)) = container.hit_area {
        stage.repaint(child).is_hit_area = true;
    }
}

pub(crate) fn set_opaque(stage: &mut Stage, id: ObjectId, is_opaque: bool) {
    stage.containers[id].is_opaque = is_opaque;
    stage.repaint(id);
}

/// The box less the margin.
pub(super) fn inner_box(stage: &Stage, id: ObjectId) -> Rect {
    let Insets { left, top, right, bottom } = stage.containers[id].margin;
    Rect { min: Vec2::new(left, top), max: stage.objects[id].size - Vec2::new(right, bottom) }
}

/// The box in which the children are seen: inside the margin and any scroll bars.
pub(super) fn view(stage: &Stage, id: ObjectId) -> Rect {
    stage.panes.get(id).map_or_else(|| inner_box(stage, id), |pane| pane.view)
}

pub(super) fn fit_container(stage: &mut Stage, id: ObjectId) {
    if stage.lists.contains_key(id) {
        list::invalidate_layout(stage, id, None);
    }
    if stage.panes.contains_key(id) {
        pane::fit_pane(stage, id);
    }
    frame_content(stage, id);
}

/// Works out the clip, and where the children's origin is.
pub(super) fn frame_content(stage: &mut Stage, id: ObjectId) {
    let view = view(stage, id);
    let (scrolled, clip) = match stage.panes.get(id) {
        Some(pane) => (pane.scrolled(), pane::pane_clip(stage, id)),
        None => {
            let Container { hides_overflow, softness: Vec2 { x, y }, .. } = stage.containers[id];
            (Vec2::ZERO, hides_overflow.then(|| Clip::new(view).with_softness([x, y, x, y])))
        }
    };
    let container = &mut stage.containers[id];
    container.offset = view.min + container.alignment - scrolled;
    container.clip = clip;
    stage.repaint(id);
}

pub(super) fn restack_later(stage: &mut Stage, id: ObjectId) {
    stage.containers[id].needs_restacking = true;
    stage.repaint(id);
}

/// Restacks a component's children, after one of them has been given a sorting order.
pub(super) fn sort_children(stage: &mut Stage, id: ObjectId) {
    stage.containers[id].is_sorted = true;
    restack_later(stage, id);
}

pub(super) fn note_new_child(stage: &mut Stage, id: ObjectId) {
    if stage.containers.get(id).is_some_and(|container| container.is_sorted) {
        restack_later(stage, id);
    }
}

/// Puts an attachment inside the clip, where it is not scrolled.
pub(super) fn put_behind_content(stage: &mut Stage, id: ObjectId, attachment: ObjectId) {
    if let Some(window) = stage.containers[id].window {
        let moved = stage.scene.reparent(stage.objects[attachment].node, window, 0);
        moved.unwrap_or_else(|error| stage.fail(error));
    }
}

/// A component's hit area, and the node to set it on. With a mask that is the content node, so that
/// the mask cuts the component's own area too.
fn hit_area_of_container(stage: &Stage, id: ObjectId) -> (NodeId, Option<scene::HitArea>) {
    let object = &stage.objects[id];
    let container = &stage.containers[id];
    let (node, origin) = match container.mask {
        Some(_) => (container.content, -container.offset),
        None => (object.node, Vec2::ZERO),
    };
    let own = Rect::from_size(object.size).translated(origin);
    let is_opaque = container.is_opaque || interaction::is_solid(stage, id);
    let area = match &container.hit_area {
        Some(HitArea::Bitmap(bitmap, offset)) => {
            let scale = object.size / object.source_size;
            let place =
                Rect::from_size(bitmap.pixels() * scale).translated(origin + *offset * scale);
            scene::HitArea::new(own).with_bitmap(place, bitmap.size, bitmap.bits.clone())
        }
        Some(HitArea::Child(child)) => {
            let child = &stage.objects[*child];
            let reach = own.union(child.bounds().translated(origin + container.offset));
            scene::HitArea::new(reach).with_area_of(child.node)
        }
        None if is_opaque && container.hides_overflow => {
            scene::HitArea::new(inner_box(stage, id).translated(origin))
        }
        None if is_opaque || object.is_hit_area => scene::HitArea::new(own),
        None => return (node, None),
    };
    (node, Some(area.with_opaque(is_opaque).with_confinement(container.hit_area.is_some())))
}

pub(super) fn paint_container(stage: &mut Stage, id: ObjectId) -> Result<(), SceneError> {
    let (node, area) = hit_area_of_container(stage, id);
    stage.scene.set_hit_area(node, area)?;
    let container = &mut stage.containers[id];
    let content = container.content;
    let mask = container.mask;
    if let Some(window) = container.window {
        stage.scene.set_clip(window, container.clip)?;
        stage.scene.set_position(content, container.offset)?;
    }
    if std::mem::take(&mut container.needs_restacking) {
        let mut stacked =
            Vec::from_iter(list::stacked_children(stage, id).filter(|&child| Some(child) != mask));
        stacked.sort_by_key(|&child| stage.objects[child].sorting_order);
        let wanted: Vec<_> = stacked.into_iter().map(|child| stage.objects[child].node).collect();
        let in_place = stage.scene.children(content)?.zip(&wanted);
        let in_place = in_place.take_while(|(found, wanted)| found == *wanted).count();
        for &node in &wanted[in_place..] {
            stage.scene.reparent(node, content, usize::MAX)?;
        }
    }
    Ok(())
}

/// Shifts the children, to align the items of a list.
pub(super) fn align(stage: &mut Stage, id: ObjectId, alignment: Vec2) {
    stage.containers[id].alignment = alignment;
    frame_content(stage, id);
}
