//! Menus: pop-ups built around a child `list`.

use super::{close, open, opened};
use crate::{
    Overlay,
    overlay::{OverlayKind, Place},
    stage::{
        ObjectId, Pivot, Stage, Table, controller, geometry, input::interaction, list, relation,
    },
};

const CHECKED_CONTROLLER: &str = "checked";
/// How long the pointer rests on an item before its submenu opens, in seconds.
const SUBMENU_DELAY: f64 = 0.1;

#[derive(Debug, Default)]
pub(super) struct Menus {
    /// The submenu of each item that has one.
    submenus: Table<ObjectId>,
    /// The item under the pointer, and the seconds until its submenu opens.
    hovered: Option<(ObjectId, f64)>,
}

impl Menus {
    pub(super) fn forget(&mut self, id: ObjectId) {
        self.submenus.remove(id);
        self.hovered.take_if(|(item, _)| *item == id);
    }
}

pub(in crate::stage) fn list_in(stage: &Stage, popup: ObjectId) -> Option<ObjectId> {
    stage.objects.child_named(popup, "list").filter(|&list| stage.lists.contains_key(list))
}

/// Fits a pop-up's list to at most this many items, and the pop-up around that.
pub(in crate::stage) fn fit_to_items(
    stage: &mut Stage,
    popup: ObjectId,
    rows: usize,
    width: Option<f32>,
) {
    let Some(list) = list_in(stage, popup) else { return };
    let margin = stage.objects[popup].size - stage.objects[list].size;
    // The list and the pop-up keep their margin, whatever relations the designer gave them.
    relation::without_following(stage, popup, |stage| {
        if let Some(width) = width {
            geometry::resize_along(stage, list, 0, width - margin.x, Pivot::Ignored);
        }
        list::fit_to_items(stage, list, rows);
    });
    relation::without_following(stage, list, |stage| {
        geometry::resize(stage, popup, stage.objects[list].size + margin, Pivot::Ignored)
    });
    for item in stage.objects[list].children.clone() {
        interaction::refresh(stage, item);
    }
}

pub(crate) fn submenu(stage: &Stage, item: ObjectId) -> Option<ObjectId> {
    stage
        .overlays
        .menus
        .submenus
        .get(item)
        .copied()
        .filter(|&menu| stage.objects.get(menu).is_some())
}

pub(crate) fn set_submenu(stage: &mut Stage, item: ObjectId, menu: Option<ObjectId>) {
    stage.overlays.menus.submenus.remove(item);
    if let Some(menu) = menu {
        stage.overlays.menus.submenus.insert(item, menu);
    }
}

/// The open menu that an object is an item of.
fn menu_of(stage: &Stage, item: ObjectId) -> Option<ObjectId> {
    let list = stage.objects.holder(item)?;
    let menu = opened(stage, stage.objects[list].parent?).filter(|open| open.design.is_menu)?.id;
    (list_in(stage, menu) == Some(list)).then_some(menu)
}

pub(in crate::stage) fn is_grayed_item(stage: &Stage, item: ObjectId) -> bool {
    stage.objects[item].is_grayed && menu_of(stage, item).is_some()
}

pub(in crate::stage) fn hover_item(stage: &mut Stage, item: ObjectId, is_hovered: bool) {
    stage.overlays.menus.hovered.take_if(|(other, _)| *other == item);
    if is_hovered && menu_of(stage, item).is_some() {
        stage.overlays.menus.hovered = Some((item, SUBMENU_DELAY));
    }
}

pub(in crate::stage) fn is_waiting(stage: &Stage) -> bool {
    stage.overlays.menus.hovered.is_some()
}

pub(in crate::stage) fn advance(stage: &mut Stage, seconds: f64) {
    let Some((item, left)) = stage.overlays.menus.hovered.take() else { return };
    if left > seconds {
        stage.overlays.menus.hovered = Some((item, left - seconds));
    } else {
        show_submenu(stage, item);
    }
}

/// Opens an item's submenu, and closes that of any other item.
fn show_submenu(stage: &mut Stage, item: ObjectId) -> Option<()> {
    let menu = menu_of(stage, item)?;
    let wanted =
        submenu(stage, item).filter(|&submenu| submenu != menu && !stage.objects[item].is_grayed);
    let above = stage
        .overlays
        .open
        .iter()
        .skip_while(|open| open.id != menu)
        .nth(1)
        .filter(|open| open.design.is_menu)
        .map(|open| open.id);
    if above != wanted {
        if let Some(other) = above {
            close(stage, other);
        }
        let submenu = wanted.filter(|&submenu| opened(stage, submenu).is_none())?;
        open(stage, submenu, Overlay::of(OverlayKind::Popup(Place::Beside(item))).with_menu(true));
    }
    Some(())
}

pub(in crate::stage) fn click_item(stage: &mut Stage, item: ObjectId) -> Option<()> {
    let menu = menu_of(stage, item)?;
    if submenu(stage, item).is_some() {
        return show_submenu(stage, item);
    }
    if let Some(checked) = controller::controller_named(stage, item, CHECKED_CONTROLLER)
        && let page @ (1 | 2) = controller::all(stage, item)[checked].page
    {
        controller::turn(stage, item, checked, 3 - page);
    }
    let below = stage.overlays.open.iter().rev().skip_while(|open| open.id != menu);
    let first = below.take_while(|open| open.design.is_menu).last()?.id;
    close(stage, first);
    Some(())
}
