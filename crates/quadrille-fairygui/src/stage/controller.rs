//! Controllers: sets of pages, one of them current, that gears and widgets follow.

use std::sync::Arc;

use super::{
    ObjectId, Stage, gear,
    list::{selection, tree},
    pane, transition,
    transition::{run, run::Ending},
    widget::{button, combo_box},
};
use crate::{
    Playback,
    format::{self, Action, ActionKind, HomePage, Str},
};

#[derive(Debug)]
pub(crate) struct Controller {
    pub(crate) design: Arc<format::Controller>,
    pub(crate) page: usize,
    previous: Option<usize>,
    /// Set while a change of page is being applied, so that no action turns the controller back.
    is_turning: bool,
    /// The index of each action that has played a transition, and the number of that run.
    played: Vec<(usize, u64)>,
}

/// The controllers of one component.
#[derive(Debug)]
pub(crate) struct Controllers {
    all: Vec<Controller>,
    /// Set until the controllers have first been applied. Until then, the component's buttons do
    /// not turn them.
    is_building: bool,
}

impl Controller {
    /// The id of the current page. None if the controller has no pages.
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

/// Adds a component's controllers, on their home pages. Nothing follows them until
/// [`apply_controllers`].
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
        let controller = Controller {
            design: design.clone(),
            page: home.unwrap_or(0),
            previous: None,
            is_turning: false,
            played: Vec::new(),
        };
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

/// Finds a controller by a name that a package gave, and charges the search to the budget.
pub(super) fn seek_controller(stage: &mut Stage, id: ObjectId, name: &str) -> Option<usize> {
    let count = stage.controllers.get(id)?.all.len();
    if stage.spend(id, count + 1) { controller_named(stage, id, name) } else { None }
}

/// Turns a controller to a page, and applies its gears and actions. Does nothing if the page or the
/// controller does not exist.
pub(crate) fn turn(stage: &mut Stage, id: ObjectId, index: usize, page: usize) {
    let can_turn = |one: &Controller| one.page != page && page < one.design.pages.len();
    if controller(stage, id, index).is_some_and(can_turn) {
        stage.react(id, |stage| {
            let controller = &mut stage.controllers[id].all[index];
            controller.previous = Some(std::mem::replace(&mut controller.page, page));
            let was_turning = std::mem::replace(&mut controller.is_turning, true);
            apply_controller(stage, id, index);
            stage.controllers[id].all[index].is_turning = was_turning;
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
        selection::list_follows_controller(stage, child, index, page);
        combo_box::combo_box_follows_controller(stage, child, index, page);
        button::button_follows_controller(stage, child, index);
    }
    for (number, action) in design.actions.iter().enumerate() {
        if stage.spend(id, stage.objects[id].children.len() + action.from.len() + action.to.len()) {
            run_action(stage, id, index, (number, action));
        }
    }
}

fn run_action(
    stage: &mut Stage,
    id: ObjectId,
    index: usize,
    (number, action): (usize, &Action),
) -> Option<()> {
    let is_set_off = stage.controllers[id].all[index].sets_off(action);
    let (name, repeat, delay, finishes_on_exit) = match &action.kind {
        ActionKind::Turn { child, controller, page } => {
            if is_set_off {
                turn_other(stage, id, index, [child, controller, page]);
            }
            return Some(());
        }
        ActionKind::Play { transition, repeat, delay, finishes_on_exit } => {
            (transition, *repeat, *delay, *finishes_on_exit)
        }
    };
    let transition = transition::seek(stage, id, name).filter(|_| stage.settings.auto_plays)?;
    let played = &stage.controllers[id].all[index].played;
    let is_own_run =
        run::number(stage, transition).is_some_and(|run| played.contains(&(number, run)));
    match (is_set_off, is_own_run) {
        (true, true) => run::set_repeat(stage, transition, repeat),
        (true, false) => {
            run::play(stage, transition, Playback::default().with_repeat(repeat).with_delay(delay));
            let run = run::number(stage, transition)?;
            let played = &mut stage.controllers[id].all[index].played;
            played.retain(|&(other, _)| other != number);
            played.push((number, run));
        }
        (false, true) if finishes_on_exit => run::stop(stage, transition, Ending::FinishQuietly),
        (false, _) => {}
    }
    Some(())
}

fn turn_other(
    stage: &mut Stage,
    id: ObjectId,
    index: usize,
    [child, name, page]: [&Str; 3],
) -> Option<()> {
    let mut children = stage.objects[id].children.iter().copied();
    let owner = if child.is_empty() {
        id
    } else {
        children.find(|&other| stage.objects[other].design_id == *child)?
    };
    let other =
        seek_controller(stage, owner, name).filter(|&other| (owner, other) != (id, index))?;
    let own = controller(stage, id, index)?;
    let design = &controller(stage, owner, other).filter(|other| !other.is_turning)?.design;
    let page = match &**page {
        "~1" => Some(own.page),
        "~2" => Some(design.index_of_name(&own.design.pages.get(own.page)?.name).unwrap_or(0)),
        page_id => design.index_of_id(page_id),
    };
    stage.spend(id, design.pages.len());
    turn(stage, owner, other, page?);
    Some(())
}

/// An object's controllers. Empty if it is not a component.
pub(crate) fn all(stage: &Stage, id: ObjectId) -> &[Controller] {
    stage.controllers.get(id).map_or(&[], |controllers| &controllers.all)
}

pub(super) fn is_building(stage: &Stage, id: ObjectId) -> bool {
    stage.controllers.get(id).is_some_and(|controllers| controllers.is_building)
}
