//! Lists, trees and combo boxes.

use std::ops::Range;

use super::Ui;
use crate::{
    Error, ObjectId,
    format::{Choice, ListItem},
    library::Asset,
    stage::{
        Stage, list,
        list::{VirtualList, selection, tree, virtual_items},
        object,
        widget::combo_box,
    },
};

const TREE_ITEM: &str = "an item of a tree";

/// # Lists
///
/// [`Ui::children`] gives a list's items, and [`Ui::remove`] removes one.
impl Ui {
    /// Appends an instance of the list's default item.
    pub fn add_item(&mut self, list: ObjectId) -> Result<ObjectId, Error> {
        self.insert_item(list, usize::MAX, None)
    }

    /// Inserts a new item at `index`, or at the end if `index` is past it. `component` names a
    /// component, an image or a movie clip; `None` is the list's default item.
    pub fn insert_item(
        &mut self,
        list: ObjectId,
        index: usize,
        component: Option<&str>,
    ) -> Result<ObjectId, Error> {
        self.make_item(list, index, component, 0)
    }

    /// Appends an instance of a tree's default item as the last child of `folder`. If `folder` was
    /// a leaf, it becomes a folder.
    pub fn add_item_under(&mut self, folder: ObjectId) -> Result<ObjectId, Error> {
        let (tree, depth) = self.require(folder, TREE_ITEM, |stage| {
            Some((stage.objects[folder].parent?, stage.tree_nodes.get(folder)?.depth))
        })?;
        let index = self.item_index(folder)? + 1 + tree::descendants(&self.stage, folder).len();
        let item = self.make_item(tree, index, None, depth + 1)?;
        self.act(|stage| tree::make_folder(stage, folder)).map(|()| item)
    }

    /// Removes every item of a list, such as those that the designer left as examples.
    pub fn clear_items(&mut self, list: ObjectId) -> Result<(), Error> {
        self.item_count(list)?;
        if self.stage.virtual_lists.contains_key(list) {
            self.set_item_count(list, 0)
        } else {
            self.act(|stage| list::clear_items(stage, list))
        }
    }

    /// How many items a list has.
    pub fn item_count(&self, list: ObjectId) -> Result<usize, Error> {
        self.require(list, "a list", |stage| stage.lists.get(list))?;
        Ok(list::item_count(&self.stage, list))
    }

    /// The item at an index. A virtual list has objects only for those in view.
    pub fn item_at(&mut self, list: ObjectId, index: usize) -> Result<Option<ObjectId>, Error> {
        self.check_index(list, index, self.item_count(list)?)?;
        if !self.stage.virtual_lists.contains_key(list) {
            return Ok(Some(self.children(list)?[index]));
        }
        self.act(Stage::run_layouts)?;
        Ok(list::items(&self.stage, list).find(|&(other, _)| other == index).map(|(_, item)| item))
    }

    /// The index of an item in its list.
    pub fn item_index(&self, item: ObjectId) -> Result<usize, Error> {
        let list = self.object(item)?.parent.filter(|&list| self.stage.lists.contains_key(list));
        self.require(item, "an item of a list", |stage| list::index_of(stage, list?, item))
    }

    /// Scrolls to an item, which gets the focus by the next event or frame.
    pub fn focus_item(&mut self, list: ObjectId, index: usize) -> Result<(), Error> {
        self.check_index(list, index, self.item_count(list)?)?;
        self.act(Stage::run_layouts)?;
        self.act(|stage| list::focus_item(stage, list, index))
    }

    /// Resizes a list so that it shows `count` items, or all of them if it has fewer.
    pub fn fit_to_items(&mut self, list: ObjectId, count: usize) -> Result<(), Error> {
        self.item_count(list)?;
        self.act(|stage| list::fit_to_items(stage, list, count))
    }

    /// Whether a folder of a tree is open.
    pub fn is_expanded(&self, folder: ObjectId) -> Result<bool, Error> {
        Ok(self.require(folder, TREE_ITEM, |stage| stage.tree_nodes.get(folder))?.is_expanded)
    }

    /// Opens or closes a folder of a tree.
    pub fn set_expanded(&mut self, folder: ObjectId, expanded: bool) -> Result<(), Error> {
        self.is_expanded(folder)?;
        self.act(|stage| tree::set_expanded(stage, folder, expanded))
    }

    fn make_item(
        &mut self,
        list: ObjectId,
        index: usize,
        component: Option<&str>,
        depth: usize,
    ) -> Result<ObjectId, Error> {
        let asset = self.item_asset(list, component)?;
        let is_last = index >= self.children(list)?.len();
        self.require(list, "a list that is not virtual", |stage| {
            (!stage.virtual_lists.contains_key(list)).then_some(())
        })?;
        self.act(|stage| {
            let item =
                list::add_item(stage, list, &asset, &ListItem { depth, ..ListItem::default() })?;
            if !is_last {
                object::reorder(stage, item, index);
            }
            Ok(item)
        })?
    }

    fn item_asset(&self, list: ObjectId, component: Option<&str>) -> Result<Asset, Error> {
        let default =
            &self.require(list, "a list", |stage| stage.lists.get(list))?.design.default_item;
        let url = self.require(list, "one with a default item", |_| {
            component.or((!default.is_empty()).then_some(&**default))
        })?;
        self.stage.library.component_or_picture(url)
    }

    pub(super) fn check_index(
        &self,
        id: ObjectId,
        index: usize,
        count: usize,
    ) -> Result<(), Error> {
        if index < count {
            Ok(())
        } else {
            Err(Error::NoSuchItem { owner: self.stage.objects.label(id), index, count })
        }
    }
}

/// # Virtual lists
///
/// A virtual list has objects only for the items in view, and asks you to fill each one by
/// [`Event::ItemShown`](crate::Event::ItemShown). An item is measured once you have filled it.
impl Ui {
    /// Makes a list virtual, with `count` items, and asks for the items in view to be filled again.
    /// The list must scroll, and have a default item.
    pub fn set_item_count(&mut self, list: ObjectId, count: usize) -> Result<(), Error> {
        if !self.stage.virtual_lists.contains_key(list) {
            let asset = self.item_asset(list, None)?;
            self.require(list, "a list that scrolls, and no tree", |stage| {
                stage.panes.get(list).filter(|_| !tree::is_tree(stage, list))
            })?;
            self.act(|stage| virtual_items::make_virtual(stage, list, asset))?;
        }
        self.act(|stage| virtual_items::set_count(stage, list, count))
    }

    /// Replaces a range of a virtual list's items by `count` new ones, and asks for the items in
    /// view to be filled again. An empty range inserts. The selection, the focus and the view stay
    /// with their items.
    pub fn replace_items(
        &mut self,
        list: ObjectId,
        items: Range<usize>,
        count: usize,
    ) -> Result<(), Error> {
        self.virtual_list(list)?;
        self.act(|stage| virtual_items::splice(stage, list, items, count))
    }

    /// Whether the first item of a virtual list follows the last: see [`Ui::set_looping`].
    pub fn is_looping(&self, list: ObjectId) -> Result<bool, Error> {
        self.virtual_list(list).map(VirtualList::is_looping)
    }

    /// Sets whether the first item of a virtual list follows the last, without end.
    pub fn set_looping(&mut self, list: ObjectId, looping: bool) -> Result<(), Error> {
        self.virtual_list(list)?;
        self.act(|stage| virtual_items::set_looping(stage, list, looping))
    }

    /// Replaces the object of a virtual list's item by an instance of another component, and
    /// returns that instance. Call it on [`Event::ItemShown`](crate::Event::ItemShown), before you
    /// fill the item.
    pub fn exchange_item(&mut self, item: ObjectId, component: &str) -> Result<ObjectId, Error> {
        let list = self.object(item)?.parent.unwrap_or(item);
        self.virtual_list(list)?;
        let asset = self.item_asset(list, Some(component))?;
        let other = self.act(|stage| virtual_items::exchange(stage, list, item, &asset))?;
        self.require(item, "an item in view", |_| other)
    }

    fn virtual_list(&self, list: ObjectId) -> Result<&VirtualList, Error> {
        self.require(list, "a virtual list", |stage| stage.virtual_lists.get(list))
    }
}

/// # Selections and choices
impl Ui {
    /// The indices of the selected items of a list, or that of a combo box's choice.
    pub fn selection(&self, id: ObjectId) -> Result<Vec<usize>, Error> {
        self.selectable_count(id)?;
        let choice = self
            .stage
            .combo_boxes
            .get(id)
            .map(|combo_box| combo_box.selected.into_iter().collect());
        Ok(choice.unwrap_or_else(|| selection::selected(&self.stage, id)))
    }

    /// Selects one item of a list and no other, or one choice of a combo box. `None` clears the
    /// selection.
    pub fn select(&mut self, id: ObjectId, index: impl Into<Option<usize>>) -> Result<(), Error> {
        let count = self.selectable_count(id)?;
        let index = index.into();
        if let Some(index) = index {
            self.check_index(id, index, count)?;
        }
        let select = if self.stage.combo_boxes.contains_key(id) {
            combo_box::choose
        } else {
            selection::select_only
        };
        self.act(|stage| select(stage, id, index))
    }

    /// Adds an item of a list to the selection, or takes it out.
    pub fn set_item_selected(
        &mut self,
        list: ObjectId,
        index: usize,
        selected: bool,
    ) -> Result<(), Error> {
        self.check_index(list, index, self.item_count(list)?)?;
        self.act(|stage| selection::set_item_selected(stage, list, index, selected))
    }

    /// The titles that a combo box chooses among.
    pub fn choices(&self, id: ObjectId) -> Result<Vec<&str>, Error> {
        Ok(self.entries(id)?.iter().map(|choice| &**self.translation().of(&choice.title)).collect())
    }

    /// The value that the designer gave each choice of a combo box.
    pub fn choice_values(&self, id: ObjectId) -> Result<Vec<&str>, Error> {
        Ok(self.entries(id)?.iter().map(|choice| &*choice.value).collect())
    }

    /// Replaces the choices of a combo box, and selects the first. No markup is read in them.
    pub fn set_choices(
        &mut self,
        id: ObjectId,
        titles: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), Error> {
        self.entries(id)?;
        let choices = titles
            .into_iter()
            .map(|title| Choice { title: title.as_ref().into(), ..Choice::default() })
            .collect();
        self.act(|stage| combo_box::set_choices(stage, id, choices, Some(0)))
    }

    fn entries(&self, id: ObjectId) -> Result<&[Choice], Error> {
        Ok(&self.require(id, "a combo box", |stage| stage.combo_boxes.get(id))?.choices)
    }

    fn selectable_count(&self, id: ObjectId) -> Result<usize, Error> {
        self.require(id, "a list, a tree or a combo box", |stage| {
            let items = || stage.lists.contains_key(id).then(|| list::item_count(stage, id));
            stage.combo_boxes.get(id).map(|combo_box| combo_box.choices.len()).or_else(items)
        })
    }
}
