//! What lies at the root: objects that fill the screen or stay on top, and the shade under a modal.

use quadrille_draw::View;
use quadrille_scene::{Node, NodeId, SceneError};

use crate::stage::{ObjectId, Pivot, Stage, geometry, picture, text};

#[derive(Debug, Default)]
pub(super) struct Screen {
    filling: Vec<ObjectId>,
    /// Those without a parent that have a sorting order.
    lifted: Vec<ObjectId>,
    shade: Option<NodeId>,
}

pub(crate) fn set_view(stage: &mut Stage, view: View) {
    if stage.router.behavior.view() == view {
        return;
    }
    stage.router.behavior.set_view(view);
    let level = (view.scale().ceil() as usize).clamp(1, 4) - 1;
    if std::mem::replace(&mut stage.library.level, level) != level && stage.library.has_variants() {
        picture::reload_all(stage);
        text::refit_all_text(stage);
    }
    fill_screen(stage);
    if stage.overlays.screen.shade.is_some() {
        restack(stage);
    }
}

pub(crate) fn is_full_screen(stage: &Stage, id: ObjectId) -> bool {
    stage.overlays.screen.filling.contains(&id)
}

pub(crate) fn set_full_screen(stage: &mut Stage, id: ObjectId, is_full: bool) {
    stage.overlays.screen.filling.retain(|&other| other != id);
    stage.overlays.screen.filling.extend(is_full.then_some(id));
    fill_screen(stage);
}

fn fill_screen(stage: &mut Stage) {
    let screen = stage.router.behavior.view().bounds();
    stage.overlays.screen.filling.retain(|&id| stage.objects.get(id).is_some());
    for id in stage.overlays.screen.filling.clone().into_iter().filter(|_| !screen.is_empty()) {
        // A fitted side is whole but for the rounding of the scale.
        geometry::resize(stage, id, (screen.size() - 0.01).ceil(), Pivot::Ignored);
        geometry::place_corner(stage, id, screen.min);
    }
}

pub(in crate::stage) fn lift(stage: &mut Stage, id: ObjectId) {
    stage.overlays.screen.lifted.retain(|&other| other != id);
    stage.overlays.screen.lifted.push(id);
    restack(stage);
}

/// From the bottom: ordinary objects, what traps input, what has a sorting order, and pop-ups.
pub(in crate::stage) fn restack(stage: &mut Stage) {
    restack_nodes(stage).unwrap_or_else(|error| stage.fail(error));
}

fn restack_nodes(stage: &mut Stage) -> Result<(), SceneError> {
    let (modal, objects) = (super::top_modal(stage), &stage.objects);
    let (Screen { lifted, shade, .. }, scene) = (&mut stage.overlays.screen, &mut stage.scene);
    lifted.retain(|&id| objects.get(id).is_some_and(|object| object.sorting_order > 0));
    lifted.sort_by_key(|&id| objects[id].sorting_order);
    shade.take().into_iter().for_each(|old| _ = scene.remove(old));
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
            let screen = stage.router.behavior.view().bounds();
            let rect = Node::rect(screen.size().ceil())
                .with_position(screen.min)
                .with_color(stage.settings.modal_color);
            *shade = Some(scene.add(NodeId::ROOT, rect)?);
        }
        scene.reparent(node, NodeId::ROOT, usize::MAX)?;
    }
    Ok(())
}
