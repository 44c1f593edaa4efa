//! Controllers: sets of pages, one of them current, that gears and widgets follow.

use std::sync::Arc;

use super::{
    ObjectId, Stage, gear, list,
    list::tree,
    pane,
    widget::{button, combo_box},
};
use crate::format::{self, Action, HomePage, Str};

#[derive(Debug)]
pub(crate) struct Controller {
    pub(crate) design: Arc<format::Controller>,
    pub(crate) page: usize,
    previous: Option<usize>,
}

/// Those of one component.
#[derive(Debug)]
pub(crate) struct Controllers {
    all: Vec<Controller>,
    /// Until they have first been applied, its buttons do not turn them.
    is_building: bool,
}

impl Controller {
    /// None if it has no pages.
    pub(super) fn page_id(&self) -> Option<&Str> {
        self.design.pages.get(self.page).map(|page| &page.id)
    }

    fn sets_off(&self, action: &Action) -> bool {
        let is_among = |page: Option<usize>, ids: &[Str]| {
            let page = page.and_then(|page| self.design.pages.get(page));
            ids.is_empty() || page.is_some_and(|page| ids.contains(&page.id))
        };
        is_among(self.previous, &action.from) && is_among(Some(self.page), &action.to)
    }
}

/// On their home pages, but not yet applied.
pub(super) fn add_controllers(
    stage: &mut Stage,
    id: ObjectId,
    designs: &[Arc<format::Controller>],
) {
    stage.controllers.insert(id, Controllers { all: Vec::new(), is_building: true });
    for design in designs {
        let home = match &design.home {
            HomePage::First => None,
            HomePage::Index(index) => Some(*index).filter(|&index| index < design.pages.len()),
            HomePage::Branch => design.index_of_name(&stage.library.branch),
            HomePage::Variable(name) => {
                stage.globals.get(&**name).and_then(|page| design.index_of_name(page))
            }
        };
        let controller =
            Controller { design: design.clone(), page: home.unwrap_or(0), previous: None };
        stage.controllers[id].all.push(controller);
        if !stage.spend(id, design.pages.len() + 1) {
            break;
        }
    }
}

pub(super) fn apply_controllers(stage: &mut Stage, id: ObjectId) {
    for index in 0..stage.controllers[id].all.len() {
        apply_controller(stage, id, index);
    }
    stage.controllers[id].is_building = false;
}

pub(super) fn controller(stage: &Stage, id: ObjectId, index: usize) -> Option<&Controller> {
    stage.controllers.get(id)?.all.get(index)
}

pub(crate) fn controller_named(stage: &Stage, id: ObjectId, name: &str) -> Option<usize> {
    stage.controllers.get(id)?.all.iter().position(|one| &*one.design.name == name)
}

/// The same for a name from a package, which pays for the search.
pub(super) fn seek_controller(stage: &mut Stage, id: ObjectId, name: &str) -> Option<usize> {
    let count = stage.controllers.get(id)?.all.len();
    stage.spend(id, count + 1).then(|| controller_named(stage, id, name)).flatten()
}

/// Does nothing for a page or a controller that is not there.
pub(crate) fn turn(stage: &mut Stage, id: ObjectId, index: usize, page: usize) {
    let can_turn = |one: &Controller| one.page != page && page < one.design.pages.len();
    if controller(stage, id, index).is_some_and(can_turn) {
        stage.react(id, |stage| {
            let controller = &mut stage.controllers[id].all[index];
            controller.previous = Some(std::mem::replace(&mut controller.page, page));
            apply_controller(stage, id, index);
            tree::tree_cell_turned(stage, id, index);
        });
    }
}

pub(super) fn turn_to_id(stage: &mut Stage, id: ObjectId, index: usize, page_id: &str) {
    let Some(design) = controller(stage, id, index).map(|one| one.design.clone()) else { return };
    if stage.spend(id, design.pages.len())
        && let Some(page) = design.index_of_id(page_id)
    {
        turn(stage, id, index, page);
    }
}

/// Turns the controller of this name, if there is one.
pub(super) fn turn_named(stage: &mut Stage, id: ObjectId, name: &str, page: usize) {
    if let Some(index) = seek_controller(stage, id, name) {
        turn(stage, id, index, page);
    }
}

/// Turns the controller of an object's parent that the object is tied to.
pub(super) fn turn_parent(stage: &mut Stage, id: ObjectId, index: Option<usize>, page: usize) {
    if let (Some(parent), Some(index)) = (stage.objects.holder(id), index) {
        turn(stage, parent, index, page);
    }
}

fn apply_controller(stage: &mut Stage, id: ObjectId, index: usize) {
    let design = stage.controllers[id].all[index].design.clone();
    if !stage.spend(id, stage.objects[id].children.len() + design.actions.len()) {
        return;
    }
    for child in stage.objects[id].children.clone() {
        gear::apply_gears(stage, child, index);
        let page = stage.controllers[id].all[index].page;
        pane::pane_follows_controller(stage, child, index, page);
        list::list_follows_controller(stage, child, index, page);
        combo_box::combo_box_follows_controller(stage, child, index, page);
        button::button_follows_controller(stage, child, index);
    }
    for action in &design.actions {
        let search = stage.objects[id].children.len() + action.from.len() + action.to.len();
        if stage.spend(id, search) && stage.controllers[id].all[index].sets_off(action) {
            run_action(stage, id, index, action);
        }
    }
}

fn run_action(stage: &mut Stage, id: ObjectId, index: usize, action: &Action) -> Option<()> {
    let mut children = stage.objects[id].children.iter().copied();
    let owner = match action.child.is_empty() {
        true => id,
        false => children.find(|&child| stage.objects[child].design_id == action.child)?,
    };
    let other = seek_controller(stage, owner, &action.controller)?;
    let (own, design) = (controller(stage, id, index)?, &controller(stage, owner, other)?.design);
    let page = match &*action.page {
        "~1" => Some(own.page),
        "~2" => design.index_of_name(&own.design.pages.get(own.page)?.name),
        page_id => design.index_of_id(page_id),
    };
    stage.spend(id, design.pages.len());
    turn(stage, owner, other, page?);
    Some(())
}

/// Empty for what is no component.
pub(crate) fn all(stage: &Stage, id: ObjectId) -> &[Controller] {
    stage.controllers.get(id).map_or(&[], |controllers| &controllers.all)
}

pub(super) fn is_building(stage: &Stage, id: ObjectId) -> bool {
    stage.controllers.get(id).is_some_and(|controllers| controllers.is_building)
}
