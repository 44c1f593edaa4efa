//! Lists, trees, combo boxes and scrolling.

use quadrille_draw::glam::Vec2;

use super::Ui;
use crate::{
    Error, ObjectId,
    format::ListItem,
    stage::{Seat, Stage, construct, list, list::tree, object, pane, widget::combo_box},
};

const HAS_SELECTION: &str = "a list, a tree or a combo box";
const SCROLLS: &str = "a list or a component that scrolls";

/// # Lists and scrolling
///
/// [`Ui::children`] gives a list's items, and [`Ui::remove`] removes one.
impl Ui {
    /// Appends an instance of the list's default item.
    pub fn add_item(&mut self, list: ObjectId) -> Result<ObjectId, Error> {
        self.insert_item(list, usize::MAX, None)
    }

    /// Puts a new item at `index`, or at the end: of this component, or else of the default one.
    pub fn insert_item(
        &mut self,
        list: ObjectId,
        index: usize,
        component: Option<&str>,
    ) -> Result<ObjectId, Error> {
        self.make_item(list, index, component, 0)
    }

    /// Appends an instance of a tree's default item under another, which becomes a folder.
    pub fn add_item_under(&mut self, folder: ObjectId) -> Result<ObjectId, Error> {
        let (tree, depth) = self.require(folder, "an item of a tree", |stage| {
            Some((stage.objects[folder].parent?, stage.tree_nodes.get(folder)?.depth))
        })?;
        let place = self.children(tree)?.iter().rposition(|&cell| cell == folder).unwrap_or(0);
        let index = place + 1 + tree::descendants(&self.stage, folder).len();
        let item = self.make_item(tree, index, None, depth + 1)?;
        self.act(|stage| tree::set_folder(stage, folder, true)).map(|()| item)
    }

    fn make_item(
        &mut self,
        list: ObjectId,
        index: usize,
        component: Option<&str>,
        depth: usize,
    ) -> Result<ObjectId, Error> {
        let default =
            &self.require(list, "a list", |stage| stage.lists.get(list))?.design.default_item;
        let url = component.or((!default.is_empty()).then_some(&**default));
        let url = self.require(list, "one with a default item", |_| url)?;
        let asset = self.stage.library.component(url)?;
        let is_last = index >= self.children(list)?.len();
        self.act(|stage| {
            let item = construct::instantiate(stage, &asset, Some(list), Seat::Added)?;
            list::adopt_item(stage, item, &ListItem { depth, ..ListItem::default() });
            if !is_last {
                object::reorder(stage, item, index);
            }
            Ok(item)
        })?
    }

    /// Removes every item of a list, such as those that the designer left as examples.
    pub fn clear_items(&mut self, list: ObjectId) -> Result<(), Error> {
        self.require(list, "a list", |stage| stage.lists.get(list))?;
        let items = self.children(list)?.to_vec();
        self.act(|stage| items.into_iter().rev().for_each(|item| object::discard(stage, item)))
    }

    /// Opens or closes a folder of a tree.
    pub fn set_expanded(&mut self, folder: ObjectId, expanded: bool) -> Result<(), Error> {
        self.require(folder, "an item of a tree", |stage| stage.tree_nodes.get(folder))?;
        self.act(|stage| tree::set_expanded(stage, folder, expanded))
    }

    /// The titles that a combo box chooses among, for a pop-up of your own.
    pub fn choices(&self, id: ObjectId) -> Result<Vec<&str>, Error> {
        let combo_box = self.require(id, "a combo box", |stage| stage.combo_boxes.get(id))?;
        Ok(combo_box.choices.iter().map(|choice| &*choice.title).collect())
    }

    /// The indices of the selected items of a list, or that of a combo box's choice.
    pub fn selection(&self, id: ObjectId) -> Result<Vec<usize>, Error> {
        if let Some(combo_box) = self.stage.combo_boxes.get(id) {
            return Ok(combo_box.selected.into_iter().collect());
        }
        self.require(id, HAS_SELECTION, |stage| stage.lists.get(id))?;
        let items = self.children(id)?.iter().enumerate();
        Ok(items
            .filter(|(_, item)| list::is_selected(&self.stage, **item))
            .map(|(index, _)| index)
            .collect())
    }

    /// Selects one item of a list and no other, or one choice of a combo box; or none.
    pub fn select(&mut self, id: ObjectId, index: impl Into<Option<usize>>) -> Result<(), Error> {
        let (count, select): (_, fn(&mut Stage, _, _)) = match self.stage.combo_boxes.get(id) {
            Some(combo_box) => (combo_box.choices.len(), combo_box::choose),
            None => {
                self.require(id, HAS_SELECTION, |stage| stage.lists.get(id))?;
                (self.children(id)?.len(), list::select_only)
            }
        };
        match index.into() {
            Some(index) if index >= count => {
                Err(Error::NoSuchItem { owner: self.stage.objects.label(id), index, count })
            }
            index => self.act(|stage| select(stage, id, index)),
        }
    }

    /// How far a pane is scrolled from the start of its content.
    pub fn scroll_position(&mut self, id: ObjectId) -> Result<Vec2, Error> {
        self.act(Stage::run_layouts)?;
        Ok(self.require(id, SCROLLS, |stage| stage.panes.get(id))?.position)
    }

    /// Scrolls a pane as near to a position as it can go. An infinite one is the end.
    pub fn scroll_to(&mut self, id: ObjectId, position: impl Into<Vec2>) -> Result<(), Error> {
        self.scroll_position(id)?;
        self.act(|stage| pane::scroll_to(stage, id, position.into()))
    }

    /// Scrolls the pane that holds an object, as little as it takes to show that.
    pub fn scroll_into_view(&mut self, id: ObjectId) -> Result<(), Error> {
        let pane = self.require(id, "in a list or a component that scrolls", |stage| {
            stage.objects[id].parent.filter(|&parent| stage.panes.contains_key(parent))
        })?;
        let area = self.bounds_in_parent(id)?;
        self.act(|stage| pane::scroll_to_show(stage, pane, area))
    }
}
