//! Controllers and their pages.

use super::Ui;
use crate::{Error, ObjectId, stage::controller};

/// A page of a controller. A string or a number converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Page<'a> {
    /// The page of this name.
    Name(&'a str),
    /// The page at this index, from 0. Many pages have no name.
    Index(usize),
}

impl<'a> From<&'a str> for Page<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for Page<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// # Controllers
impl Ui {
    /// The index of the page that a component's controller is on.
    pub fn page(&self, id: ObjectId, controller: &str) -> Result<usize, Error> {
        let index = self.controller(id, controller)?;
        Ok(controller::all(&self.stage, id)[index].page)
    }

    /// The name of each page of a component's controller. Many are empty.
    pub fn pages(&self, id: ObjectId, controller: &str) -> Result<Vec<&str>, Error> {
        let index = self.controller(id, controller)?;
        let pages = &controller::all(&self.stage, id)[index].design.pages;
        Ok(pages.iter().map(|page| &*page.name).collect())
    }

    /// Turns a component's controller to a page. All gears, and whatever is tied to it, follow.
    pub fn set_page<'a>(
        &mut self,
        id: ObjectId,
        controller: &str,
        page: impl Into<Page<'a>>,
    ) -> Result<(), Error> {
        let index = self.controller(id, controller)?;
        let names = self.pages(id, controller)?;
        let (found, wanted) = match page.into() {
            Page::Name(name) => (names.iter().position(|&other| other == name), name.to_owned()),
            Page::Index(at) => ((at < names.len()).then_some(at), at.to_string()),
        };
        let page = found.ok_or_else(|| {
            let known = names.iter().enumerate().map(|(at, name)| match *name {
                "" => at.to_string(),
                name => format!("{at} ({name})"),
            });
            let owner =
                format!("the controller `{controller}` of {}", self.stage.objects.label(id));
            Error::not_found(owner, "page", wanted, known)
        })?;
        self.act(|stage| controller::turn(stage, id, index, page))
    }

    fn controller(&self, id: ObjectId, name: &str) -> Result<usize, Error> {
        self.require(id, "a component", |stage| stage.containers.get(id))?;
        controller::controller_named(&self.stage, id, name).ok_or_else(|| {
            let names = controller::all(&self.stage, id).iter().map(|one| &*one.design.name);
            Error::not_found(self.stage.objects.label(id), "controller", name, names)
        })
    }
}
