//! Controllers: sets of pages, one of them current, that gears and widgets follow.

use std::sync::Arc;

use super::{ObjectId, Stage};
use crate::format::{self, Action, HomePage, Str};

#[derive(Debug)]
pub(crate) struct Controller {
    pub(crate) design: Arc<format::Controller>,
    pub(crate) page: usize,
    previous: Option<usize>,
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

impl Stage {
    /// On their home pages, but not yet applied.
    pub(super) fn add_controllers(&mut self, id: ObjectId, designs: &[Arc<format::Controller>]) {
        self.containers[id].is_building = true;
        for design in designs {
            let home = match &design.home {
                HomePage::First => None,
                HomePage::Index(index) => Some(*index).filter(|&index| index < design.pages.len()),
                HomePage::Branch => design.index_of_name(&self.library.branch),
                HomePage::Variable(name) => {
                    self.globals.get(&**name).and_then(|page| design.index_of_name(page))
                }
            };
            let controller =
                Controller { design: design.clone(), page: home.unwrap_or(0), previous: None };
            self.containers[id].controllers.push(controller);
            if !self.spend(id, design.pages.len() + 1) {
                break;
            }
        }
    }

    pub(super) fn apply_controllers(&mut self, id: ObjectId) {
        for index in 0..self.containers[id].controllers.len() {
            self.apply_controller(id, index);
        }
        self.containers[id].is_building = false;
    }

    pub(super) fn controller(&self, id: ObjectId, index: usize) -> Option<&Controller> {
        self.containers.get(id)?.controllers.get(index)
    }

    pub(crate) fn controller_named(&self, id: ObjectId, name: &str) -> Option<usize> {
        self.containers.get(id)?.controllers.iter().position(|one| &*one.design.name == name)
    }

    /// The same for a name from a package, which pays for the search.
    pub(super) fn seek_controller(&mut self, id: ObjectId, name: &str) -> Option<usize> {
        let count = self.containers.get(id)?.controllers.len();
        self.spend(id, count + 1).then(|| self.controller_named(id, name)).flatten()
    }

    /// Does nothing for a page or a controller that is not there.
    pub(crate) fn turn(&mut self, id: ObjectId, index: usize, page: usize) {
        let can_turn = |one: &Controller| one.page != page && page < one.design.pages.len();
        if self.controller(id, index).is_some_and(can_turn) {
            self.react(id, |stage| {
                let controller = &mut stage.containers[id].controllers[index];
                controller.previous = Some(std::mem::replace(&mut controller.page, page));
                stage.apply_controller(id, index);
                stage.tree_cell_turned(id, index);
            });
        }
    }

    pub(super) fn turn_to_id(&mut self, id: ObjectId, index: usize, page_id: &str) {
        let Some(design) = self.controller(id, index).map(|one| one.design.clone()) else { return };
        if self.spend(id, design.pages.len())
            && let Some(page) = design.index_of_id(page_id)
        {
            self.turn(id, index, page);
        }
    }

    /// Turns the controller of this name, if there is one.
    pub(super) fn turn_named(&mut self, id: ObjectId, name: &str, page: usize) {
        if let Some(index) = self.seek_controller(id, name) {
            self.turn(id, index, page);
        }
    }

    /// Turns the controller of an object's parent that the object is tied to.
    pub(super) fn turn_parent(&mut self, id: ObjectId, index: Option<usize>, page: usize) {
        if let (Some(parent), Some(index)) = (self.objects.holder(id), index) {
            self.turn(parent, index, page);
        }
    }

    fn apply_controller(&mut self, id: ObjectId, index: usize) {
        let design = self.containers[id].controllers[index].design.clone();
        if !self.spend(id, self.objects[id].children.len() + design.actions.len()) {
            return;
        }
        for child in self.objects[id].children.clone() {
            self.apply_gears(child, index);
            let page = self.containers[id].controllers[index].page;
            self.pane_follows_controller(child, index, page);
            self.list_follows_controller(child, index, page);
            self.combo_box_follows_controller(child, index, page);
            self.button_follows_controller(child, index);
        }
        for action in &design.actions {
            let search = self.objects[id].children.len() + action.from.len() + action.to.len();
            if self.spend(id, search) && self.containers[id].controllers[index].sets_off(action) {
                self.run_action(id, index, action);
            }
        }
    }

    fn run_action(&mut self, id: ObjectId, index: usize, action: &Action) -> Option<()> {
        let mut children = self.objects[id].children.iter().copied();
        let owner = match action.child.is_empty() {
            true => id,
            false => children.find(|&child| self.objects[child].design_id == action.child)?,
        };
        let other = self.seek_controller(owner, &action.controller)?;
        let (own, design) = (self.controller(id, index)?, &self.controller(owner, other)?.design);
        let page = match &*action.page {
            "~1" => Some(own.page),
            "~2" => design.index_of_name(&own.design.pages.get(own.page)?.name),
            page_id => design.index_of_id(page_id),
        };
        self.spend(id, design.pages.len());
        self.turn(owner, other, page?);
        Some(())
    }
}
