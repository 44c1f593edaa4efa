//! What lies at the root: objects that fill the screen or stay on top, and the shade under a modal.

use std::collections::BTreeMap;

use quadrille_draw::{Insets, Rect, View, glam::Vec2};
use quadrille_scene::{Node, NodeId, SceneError};

use crate::{
    FullScreen,
    stage::{Object, ObjectId, Pivot, Stage, geometry, picture, text},
};

#[derive(Debug, Default)]
pub(super) struct Screen {
    filling: BTreeMap<ObjectId, FullScreen>,
    /// The centred objects, each with the position that centring gave it. An object that has since
    /// been moved is no longer kept centred.
    centered: BTreeMap<ObjectId, (Vec2, Vec2)>,
    /// The objects without a parent that have a sorting order.
    lifted: Vec<ObjectId>,
    shade: Option<NodeId>,
}

pub(crate) fn set_view(stage: &mut Stage, view: View) {
    if stage.router.widgets.view() == view {
        return;
    }
    stage.router.widgets.set_view(view);
    let level = (view.scale().ceil() as usize).clamp(1, 4) - 1;
    if std::mem::replace(&mut stage.library.level, level) != level && stage.library.has_variants() {
        picture::reload_all(stage);
        text::refit_all_text(stage);
    }
    follow_screen(stage);
    if stage.overlays.screen.shade.is_some() {
        restack(stage);
    }
}

pub(crate) fn set_safe_area(stage: &mut Stage, insets: Insets) {
    stage.router.widgets.set_safe_area(insets);
    follow_screen(stage);
}

pub(crate) fn full_screen(stage: &Stage, id: ObjectId) -> Option<FullScreen> {
    stage.overlays.screen.filling.get(&id).copied()
}

pub(crate) fn set_full_screen(stage: &mut Stage, id: ObjectId, area: Option<FullScreen>) {
    let filling = &mut stage.overlays.screen.filling;
    filling.retain(|&other, _| other != id && stage.objects.get(other).is_some());
    if let Some(area) = area {
        filling.insert(id, area);
        fill(stage, id, area);
    }
}

pub(crate) fn center(stage: &mut Stage, id: ObjectId) {
    let object = &stage.objects[id];
    let parent = object.parent.map(|parent| Rect::from_size(stage.objects[parent].size));
    let room = parent.unwrap_or(stage.router.widgets.safe_area());
    geometry::place_corner(stage, id, room.min + ((room.size() - object.size) / 2.0).trunc());
    if parent.is_none() {
        let centered = &mut stage.overlays.screen.centered;
        centered.retain(|&other, _| stage.objects.get(other).is_some());
        let object = &stage.objects[id];
        centered.insert(id, (object.position, object.bounds().center()));
    }
}

fn follow_screen(stage: &mut Stage) {
    for (id, area) in stage.overlays.screen.filling.clone() {
        if stage.objects.get(id).is_some() {
            fill(stage, id, area);
        }
    }
    for (id, (position, middle)) in std::mem::take(&mut stage.overlays.screen.centered) {
        // A resize changes one of the two, depending on the pivot.
        let is_unmoved =
            |object: &Object| object.position == position || object.bounds().center() == middle;
        if stage.objects.get(id).is_some_and(is_unmoved) {
            center(stage, id);
        }
    }
}

fn fill(stage: &mut Stage, id: ObjectId, area: FullScreen) {
    let rect = match area {
        FullScreen::View => stage.router.widgets.view().bounds(),
        FullScreen::SafeArea => stage.router.widgets.safe_area(),
    };
    if !rect.is_empty() {
        // A side that `Fit` made a whole number may come out slightly larger, through rounding in
        // the scale.
        geometry::resize(stage, id, (rect.size() - 0.01).ceil(), Pivot::Ignored);
        geometry::place_corner(stage, id, rect.min);
    }
}

pub(in crate::stage) fn lift(stage: &mut Stage, id: ObjectId) {
    stage.overlays.screen.lifted.retain(|&other| other != id);
    stage.overlays.screen.lifted.push(id);
    restack(stage);
}

/// Orders the scene's root, from the bottom: ordinary objects, windows that trap input, objects
/// with a sorting order, and pop-ups.
pub(in crate::stage) fn restack(stage: &mut Stage) {
    restack_nodes(stage).unwrap_or_else(|error| stage.fail(error));
}

fn restack_nodes(stage: &mut Stage) -> Result<(), SceneError> {
    let modal = super::top_modal(stage);
    let objects = &stage.objects;
    let Screen { lifted, shade, .. } = &mut stage.overlays.screen;
    let scene = &mut stage.scene;
    lifted.retain(|&id| objects.get(id).is_some_and(|object| object.sorting_order > 0));
    lifted.sort_by_key(|&id| objects[id].sorting_order);
    if let Some(old) = shade.take() {
        _ = scene.remove(old);
    }
    let (popups, windows): (Vec<super::Open>, Vec<_>) = stage
        .overlays
        .open
        .iter()
        .filter(|open| open.traps)
        .partition(|open| matches!(open.design.kind, super::OverlayKind::Popup(_)));
    let order = windows
        .iter()
        .map(|open| open.id)
        .chain(lifted.iter().copied())
        .chain(popups.iter().map(|open| open.id));
    for node in order.map(|id| objects[id].node) {
        if modal == Some(node) && shade.is_none() {
            let screen = stage.router.widgets.view().bounds();
            let rect = Node::rect(screen.size().ceil())
                .with_position(screen.min)
                .with_color(stage.settings.modal_color);
            *shade = Some(scene.add(NodeId::ROOT, rect)?);
        }
        scene.reparent(node, NodeId::ROOT, usize::MAX)?;
    }
    Ok(())
}
