//! Creating, finding and removing objects.

use quadrille_scene::NodeId;

use super::Ui;
use crate::{
    Error, ObjectId, ObjectKind,
    stage::{ChildKind, construct, list::tree, object},
};

/// # Objects
impl Ui {
    /// Creates an instance of a component over all others, at the origin.
    ///
    /// `component` is `Package/Name`, or a `ui://` URL.
    pub fn create(&mut self, component: &str) -> Result<ObjectId, Error> {
        let asset = self.stage.library.component(component)?;
        self.act(|stage| construct::instantiate(stage, &asset, None, ChildKind::Added))?
    }

    /// Creates an instance, an image or a clip inside a component, over its other children. In a list it is the last item.
    pub fn create_in(&mut self, parent: ObjectId, component: &str) -> Result<ObjectId, Error> {
        self.require(parent, "a component", |stage| stage.containers.get(parent))?;
        if self.stage.lists.contains_key(parent) {
            return self.insert_item(parent, usize::MAX, Some(component));
        }
        let asset = self.stage.library.component_or_picture(component)?;
        self.act(|stage| construct::instantiate(stage, &asset, Some(parent), ChildKind::Added))?
    }

    /// Removes an instance that you created, or an item of a list, with all that is in it.
    pub fn remove(&mut self, id: ObjectId) -> Result<(), Error> {
        if self.object(id)?.child_kind != ChildKind::Added {
            return Err(Error::Designed { object: self.stage.objects.label(id) });
        }
        self.check_not_virtual(id)?;
        let mut removed = tree::descendants(&self.stage, id).to_vec();
        removed.push(id);
        self.act(|stage| {
            for id in removed {
                object::discard(stage, id);
            }
        })
    }

    /// Puts an object over its siblings, as for a window that was clicked.
    pub fn raise(&mut self, id: ObjectId) -> Result<(), Error> {
        if self.object(id)?.child_kind == ChildKind::Attached {
            return Err(Error::Designed { object: self.stage.objects.label(id) });
        }
        self.check_not_virtual(id)?;
        self.act(|stage| object::reorder(stage, id, usize::MAX))
    }

    /// The child at a path of names between dots, such as `frame.closeButton`.
    pub fn find(&self, parent: ObjectId, path: &str) -> Result<ObjectId, Error> {
        self.object(parent)?;
        object::descend(&self.stage, parent, path).map_err(|(reached, name)| {
            let children = self.stage.objects[reached].children.iter();
            let names = children.map(|&child| &*self.stage.objects[child].name);
            Error::not_found(self.stage.objects.label(reached), "child", name, names)
        })
    }

    /// The children of a component, the lowest first, or the items of a list, in order.
    pub fn children(&self, id: ObjectId) -> Result<&[ObjectId], Error> {
        Ok(&self.object(id)?.children)
    }

    /// The object that holds this one. An instance from [`Ui::create`] has no parent.
    pub fn parent(&self, id: ObjectId) -> Result<Option<ObjectId>, Error> {
        Ok(self.object(id)?.parent)
    }

    /// Whether an id names an object of this UI that has not been removed.
    pub fn contains(&self, id: ObjectId) -> bool {
        self.object(id).is_ok()
    }

    /// An object's name in the editor. An instance that you created has none.
    pub fn name(&self, id: ObjectId) -> Result<&str, Error> {
        Ok(&self.object(id)?.name)
    }

    /// An object's kind, such as a button or a list.
    pub fn kind(&self, id: ObjectId) -> Result<ObjectKind, Error> {
        Ok(self.object(id)?.kind)
    }

    /// The custom data that the designer gave an object.
    pub fn user_data(&self, id: ObjectId) -> Result<&str, Error> {
        Ok(&self.object(id)?.user_data)
    }

    /// The scene's group node for an object. Nodes that you add to the group move, fade and hide
    /// with the object, so an empty graph can hold the place of a minimap.
    pub fn node(&self, id: ObjectId) -> Result<NodeId, Error> {
        Ok(self.object(id)?.node)
    }

    fn check_not_virtual(&self, id: ObjectId) -> Result<(), Error> {
        let is_virtual =
            self.object(id)?.parent.is_some_and(|list| self.stage.virtual_lists.contains_key(list));
        self.require(id, "an object of its own: a virtual list has a count of items", |_| {
            (!is_virtual).then_some(())
        })
    }
}
