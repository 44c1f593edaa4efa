//! Dragging an object, and carrying its payload.

use quadrille_draw::{Rect, glam::Vec2};
use quadrille_scene::{Node, NodeId};
use quadrille_ui::PointerId;

use crate::{
    Event,
    stage::{ObjectId, Stage, geometry, picture, property},
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Drag {
    pointer: PointerId,
    moved: ObjectId,
    /// The pointer at the press, and the object's box then, in UI units.
    origin: Vec2,
    frame: Rect,
    position: Vec2,
    has_begun: bool,
}

pub(super) fn begin(
    stage: &mut Stage,
    id: ObjectId,
    origin: Vec2,
    pointer: PointerId,
) -> Option<()> {
    let moved = stage.interactions.get(id)?.moves?;
    let frame = geometry::frame(stage, moved);
    let position = stage.objects[moved].position;
    stage.router.drags.retain(|other| other.pointer != pointer && other.moved != moved);
    stage.router.drags.push(Drag { pointer, moved, origin, frame, position, has_begun: false });
    Some(())
}

pub(super) fn follow_pointer(stage: &mut Stage, point: Vec2, pointer: PointerId) -> Option<()> {
    let view = stage.router.widgets.view();
    let least_pixels = if pointer == PointerId::Mouse { 2.0 } else { 10.0 };
    let drag = stage.router.drags.iter_mut().find(|drag| drag.pointer == pointer)?;
    drag.has_begun |= (point - drag.origin).abs().max_element() * view.scale() >= least_pixels;
    let Drag { moved, origin, frame, position, has_begun: true, .. } = *drag else { return None };
    let screen = view.bounds();
    let holder = stage.scene.parent(stage.objects.get(moved)?.node).ok()??;
    // The point that is held stays on screen, so that the object can always be reached again.
    let mut way =
        if screen.is_empty() { point } else { point.min(screen.max).max(screen.min) } - origin;
    if let Some(bounds) =
        stage.interactions.get(moved).and_then(|interaction| interaction.drag_bounds)
    {
        way = way.min(bounds.max - frame.max).max(bounds.min - frame.min);
    }
    let in_holder = |point: Vec2| stage.scene.to_local(holder, point).ok()?;
    let position = position + in_holder(origin + way)? - in_holder(origin)?;
    geometry::place(stage, moved, geometry::rounded(position));
    stage.router.report_once(Event::Dragged(moved));
    Some(())
}

pub(super) fn let_go(stage: &mut Stage, pointer: PointerId) {
    let ended = stage.router.drags.extract_if(.., |drag| drag.pointer == pointer).last();
    if let Some(drag) = ended.filter(|drag| drag.has_begun) {
        stage.router.report(Event::DragEnded(drag.moved));
    }
}

/// Begins carrying a payload. The source's icon follows the pointer, at its natural size.
pub(super) fn pick_up(stage: &mut Stage, source: ObjectId, payload: u64) {
    let icon =
        property::icon(stage, source).and_then(|url| stage.library.picture(&url, &stage.scene));
    let image = icon.and_then(|(icon, size)| {
        Some(picture::frame_of(&stage.library.visual(&icon)?, 0)?.with_size(size))
    });
    if let Some(ghost) =
        image.and_then(|image| stage.scene.add(NodeId::ROOT, Node::image(image)).ok())
    {
        stage
            .router
            .widgets
            .set_ghost(&mut stage.scene, ghost)
            .unwrap_or_else(|error| stage.fail(error));
    }
    stage.router.report(Event::PickedUp { source, payload });
}

pub(super) fn put_down(stage: &mut Stage, source: ObjectId, target: Option<NodeId>, payload: u64) {
    let target = target.and_then(|node| stage.objects.with_node(node));
    stage.router.report(Event::Dropped { source, target, payload });
}
