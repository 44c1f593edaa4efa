//! Lists: components whose children are items, laid out in order and selected as buttons.

mod layout;
mod tree;

use std::sync::Arc;

pub(crate) use tree::TreeNode;

use super::{ObjectId, Seat, Stage};
use crate::{
    Error, Event, ObjectKind,
    format::{self, ListItem, Selection, Stacking},
};

#[derive(Debug)]
pub(crate) struct List {
    pub(crate) design: Arc<format::List>,
    /// So that the controller does not narrow a selection of several to one.
    is_turning_controller: bool,
}

impl Stage {
    pub(super) fn add_list(
        &mut self,
        id: ObjectId,
        design: &Arc<format::List>,
    ) -> Result<(), Error> {
        self.lists.insert(id, List { design: design.clone(), is_turning_controller: false });
        self.add_container(id, &design.viewport, true)?;
        for stored in &design.items {
            let url = if stored.url.is_empty() { &design.default_item } else { &stored.url };
            if let Some(item) = self.instantiate_url(url, id, Seat::Added) {
                self.adopt_item(item, stored);
            }
            self.check()?;
        }
        Ok(())
    }

    /// Makes an instance that has just been put in a list one of its items.
    pub(crate) fn adopt_item(&mut self, item: ObjectId, stored: &ListItem) {
        if let Some(button) = self.buttons.get_mut(item) {
            button.switches_on_click = false;
        }
        self.objects[item].name = stored.name.clone();
        self.apply_caption(item, &stored.caption);
        self.apply_overrides(item, &stored.overrides);
        let Some(list) = self.objects.holder(item) else { return };
        if self.objects[list].kind == ObjectKind::Tree {
            self.add_tree_node(item, stored.depth, stored.is_folder);
        }
        self.items_changed(list);
    }

    /// Which of a list's items cover which can change when any comes or goes.
    pub(super) fn items_changed(&mut self, id: ObjectId) {
        if self.lists.get(id).is_some_and(|list| list.design.stacking != Stacking::Ascending) {
            self.restack_later(id);
        }
    }

    /// Whether a list leaves room for an item. Any other component does for every child.
    pub(super) fn keeps_place_for(&self, id: ObjectId, child: ObjectId) -> bool {
        let child = &self.objects[child];
        let keeps =
            |list: &List| !child.is_withheld && (child.is_visible || !list.design.folds_hidden);
        self.lists.get(id).is_none_or(keeps)
    }

    /// The children of any component, the lowest first.
    pub(super) fn stacked_children(
        &self,
        id: ObjectId,
    ) -> impl DoubleEndedIterator<Item = ObjectId> {
        let children = &self.objects[id].children;
        let apex = match self.lists.get(id).map(|list| list.design.stacking) {
            Some(Stacking::Descending) => 0,
            Some(Stacking::Arch { apex }) => apex.min(children.len()),
            _ => children.len(),
        };
        children[..apex].iter().chain(children[apex..].iter().rev()).copied()
    }

    pub(crate) fn is_selected(&self, id: ObjectId) -> bool {
        self.buttons.get(id).is_some_and(|button| button.is_selected)
    }

    /// Selects one item and no other, or none.
    pub(crate) fn select_only(&mut self, id: ObjectId, index: Option<usize>) {
        let items = self.objects[id].children.clone();
        self.spend(id, items.len());
        for (at, item) in items.into_iter().enumerate() {
            self.set_selected(item, Some(at) == index);
        }
        self.announce_selection(id, index);
    }

    fn announce_selection(&mut self, id: ObjectId, index: Option<usize>) {
        if let (Some(index), false) = (index, self.lists[id].is_turning_controller) {
            self.lists[id].is_turning_controller = true;
            self.turn_parent(id, self.lists[id].design.selection_controller, index);
            self.lists[id].is_turning_controller = false;
        }
    }

    pub(super) fn list_follows_controller(&mut self, id: ObjectId, controller: usize, page: usize) {
        if let Some(list) = self.lists.get(id)
            && list.design.selection_controller == Some(controller)
            && list.design.selection != Selection::Never
            && !list.is_turning_controller
        {
            self.select_only(id, Some(page));
        }
    }

    /// `target` is what was hit, inside the item.
    pub(super) fn click_item(&mut self, list: ObjectId, item: ObjectId, target: ObjectId) {
        let Some(index) = self.objects[list].children.iter().position(|&one| one == item) else {
            return;
        };
        let design = self.lists[list].design.clone();
        match design.selection {
            _ if !self.buttons.contains_key(item) => {}
            Selection::One => self.select_only(list, Some(index)),
            Selection::Several => {
                self.set_selected(item, !self.is_selected(item));
                self.announce_selection(list, self.is_selected(item).then_some(index));
            }
            Selection::Never => {}
        }
        if design.click_expands {
            self.click_tree_cell(item, target);
        }
        if design.scrolls_to_clicked && self.panes.contains_key(list) {
            self.run_layout(list);
            self.scroll_to_show(list, self.objects[item].bounds());
        }
        self.router.report(Event::ItemClicked { list, item, index });
    }
}
