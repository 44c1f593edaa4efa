//! Windows, modals and pop-ups.
//!
//! An overlay *traps* input if the pointer and the focus cannot leave it. `quadrille-ui` enforces
//! that, for all but plain windows.

pub(crate) mod menu;
pub(crate) mod popup;
pub(crate) mod screen;

use quadrille_scene::NodeId;
use quadrille_ui::{self as ui, internal::Embed};

use super::{
    ObjectId, Stage, Table,
    input::{focus, interaction},
    object, property,
    widget::{button, combo_box},
};
use crate::{
    Event, FullScreen, Overlay,
    overlay::{OverlayKind, Place},
};

#[derive(Debug, Default)]
pub(super) struct Overlays {
    /// The open overlays, in the order in which they were opened.
    open: Vec<Open>,
    /// The pop-ups that the present press has closed.
    dismissed: Vec<ObjectId>,
    /// Each window's wait pane.
    waits: Table<ObjectId>,
    menus: menu::Menus,
    screen: screen::Screen,
}

#[derive(Clone, Copy, Debug)]
struct Open {
    id: ObjectId,
    design: Overlay,
    traps: bool,
}

fn opened(stage: &Stage, id: ObjectId) -> Option<Open> {
    stage.overlays.open.iter().copied().find(|open| open.id == id)
}

pub(crate) fn is_open(stage: &Stage, id: ObjectId) -> bool {
    opened(stage, id).is_some()
}

/// Opens an instance, which must have no parent.
pub(crate) fn open(stage: &mut Stage, id: ObjectId, design: Overlay) {
    let is_blocked = |open: &Open| {
        open.traps && open.id != id && !matches!(open.design.kind, OverlayKind::Popup(_))
    };
    let traps = design.kind != OverlayKind::Window || stage.overlays.open.iter().any(is_blocked);
    release(stage, id);
    stage.overlays.open.push(Open { id, design, traps });
    property::set_visible(stage, id, true);
    property::set_hidden_internally(stage, id, false);
    if design.is_menu {
        menu::fit_to_items(stage, id, usize::MAX, None);
    }
    match design.kind {
        OverlayKind::Popup(place) => popup::place(stage, id, place),
        OverlayKind::Wait => screen::set_full_screen(stage, id, Some(FullScreen::View)),
        OverlayKind::Window | OverlayKind::Modal => {
            if let Some(area) = frame_part(stage, id, "dragArea") {
                interaction::change(stage, area, |interaction| interaction.moves = Some(id));
            }
        }
    }
    object::reorder(stage, id, usize::MAX);
    stage.flush();
    if traps {
        trap(stage, id, design);
    } else if focus::focus(stage).is_some() && !stage.router.widgets.is_typing() {
        _ = stage.router.widgets.set_focus(&stage.scene, stage.objects[id].node);
    }
    screen::restack(stage);
}

fn trap(stage: &mut Stage, id: ObjectId, design: Overlay) {
    let overlay = match design.kind {
        OverlayKind::Popup(Place::By(owner, _) | Place::Beside(owner)) => {
            ui::Overlay::below(stage.objects[owner].node)
        }
        OverlayKind::Popup(Place::At(point)) => ui::Overlay::at(point),
        _ => ui::Overlay::modal(),
    };
    let overlay = overlay.with_dismissal(design.dismissal);
    if let Err(error) =
        stage.router.widgets.open_in_place(&mut stage.scene, stage.objects[id].node, overlay)
    {
        close(stage, id);
        stage.fail(error);
    }
}

/// Takes an overlay off the stack. The pop-ups above it close, and the windows above it stay open.
/// None if it was not open.
fn release(stage: &mut Stage, id: ObjectId) -> Option<()> {
    let level = stage.overlays.open.iter().position(|open| open.id == id)?;
    if stage.overlays.open.remove(level).traps {
        stage.router.widgets.close(&mut stage.scene, stage.objects[id].node);
        for above in
            Vec::from(&stage.overlays.open[level..]).into_iter().filter(|above| above.traps)
        {
            if matches!(above.design.kind, OverlayKind::Popup(_)) {
                close(stage, above.id);
            } else if stage.objects[above.id].is_shown()
                && !stage.router.widgets.is_open(stage.objects[above.id].node)
            {
                trap(stage, above.id, above.design);
            }
        }
    }
    Some(())
}

/// Closes an overlay. Its instance goes off stage, and can be opened again.
pub(crate) fn close(stage: &mut Stage, id: ObjectId) {
    if release(stage, id).is_some() {
        property::set_hidden_internally(stage, id, true);
        set_wait_pane(stage, id, None);
        screen::restack(stage);
        match combo_box::owner_of(stage, id) {
            Some(owner) => button::show_button_state(stage, owner),
            None => stage.router.report(Event::Closed(id)),
        }
    }
}

/// Takes an instance off stage, unless it is open.
pub(crate) fn hide_unless_open(stage: &mut Stage, id: ObjectId) {
    property::set_hidden_internally(stage, id, !is_open(stage, id));
}

/// Takes an object that is being removed off the stack, with no event.
pub(super) fn forget(stage: &mut Stage, id: ObjectId) {
    if release(stage, id).is_some() {
        screen::restack(stage);
    }
}

pub(super) fn note_destroyed(stage: &mut Stage, id: ObjectId) {
    stage.overlays.waits.remove(id);
    stage.overlays.menus.forget(id);
}

/// Closes an overlay that `quadrille-ui` has closed, unless it has been opened again since.
pub(super) fn note_closed(stage: &mut Stage, id: ObjectId) {
    if opened(stage, id).is_some_and(|open| open.traps)
        && !stage.router.widgets.is_open(stage.objects[id].node)
    {
        if stage.router.is_pointing {
            stage.overlays.dismissed.push(id);
        }
        close(stage, id);
    }
}

pub(super) fn forget_dismissed(stage: &mut Stage) {
    stage.overlays.dismissed.clear();
}

/// Closes an overlay if it is open, and otherwise opens it, unless the current press has just
/// closed it.
pub(crate) fn toggle(stage: &mut Stage, id: ObjectId, design: Overlay) {
    if is_open(stage, id) {
        close(stage, id);
    } else if !stage.overlays.dismissed.contains(&id) {
        open(stage, id, design);
    }
}

/// Acts on the player's wish to close an overlay: closes it, or asks the game to.
pub(super) fn dismiss(stage: &mut Stage, id: ObjectId) {
    match opened(stage, id).map(|open| open.design) {
        Some(Overlay { kind: OverlayKind::Wait, .. }) | None => {}
        Some(Overlay { dismissal: true, .. }) => close(stage, id),
        Some(_) => stage.router.report(Event::CloseRequested(id)),
    }
}

/// Dismisses the window that has the focus, or else the latest. Returns whether there is any.
pub(super) fn cancel_window(stage: &mut Stage) -> bool {
    let focused = focus::focus(stage).and_then(|id| opened(stage, stage.objects.root_of(id)));
    let window = focused.or(stage
        .overlays
        .open
        .iter()
        .copied()
        .rfind(|open| stage.objects[open.id].is_shown()));
    let Some(window) = window else { return false };
    dismiss(stage, window.id);
    true
}

pub(super) fn click_close_button(stage: &mut Stage, id: ObjectId) {
    let window = stage.objects.root_of(id);
    if is_open(stage, window) && frame_part(stage, window, "closeButton") == Some(id) {
        dismiss(stage, window);
    }
}

/// Brings a pressed window to the front. `pressed` is the object that was hit and its ancestors,
/// the outermost last.
pub(super) fn raise_pressed(stage: &mut Stage, pressed: &[ObjectId]) {
    if let Some(window) =
        pressed.last().and_then(|&root| opened(stage, root)).filter(|open| !open.traps)
    {
        object::reorder(stage, window.id, usize::MAX);
    }
}

pub(super) fn frame_part(stage: &Stage, window: ObjectId, name: &str) -> Option<ObjectId> {
    stage.objects.child_named(stage.objects.child_named(window, "frame")?, name)
}

/// Lays an instance in a window over its `contentArea`, or over all of it, in place of any earlier one.
pub(crate) fn set_wait_pane(stage: &mut Stage, window: ObjectId, pane: Option<ObjectId>) {
    if let Some(old) =
        stage.overlays.waits.remove(window).filter(|&old| stage.objects.get(old).is_some())
    {
        object::discard(stage, old);
    }
    if let Some(pane) = pane {
        stage.overlays.waits.insert(window, pane);
        popup::cover(stage, pane, window, frame_part(stage, window, "contentArea"));
    }
}

/// The node of the topmost modal, which the shade lies under.
fn top_modal(stage: &Stage) -> Option<NodeId> {
    stage
        .overlays
        .open
        .iter()
        .rfind(|open| open.design.kind == OverlayKind::Modal)
        .map(|open| stage.objects[open.id].node)
}
