//! Windows, pop-ups and the screen.

use super::Ui;
use crate::{
    Error, FullScreen, ObjectId, Overlay,
    overlay::{OverlayKind, Place},
    stage::{
        ChildKind, construct, object, overlay,
        overlay::{menu, screen},
    },
};

/// # Windows and pop-ups
///
/// A window or a pop-up is an instance from [`Ui::create`]. Once closed, it is kept off stage until
/// it is opened again.
impl Ui {
    /// Shows an instance over the others, as a window, a pop-up or a menu.
    pub fn open(&mut self, id: ObjectId, overlay: Overlay) -> Result<(), Error> {
        self.check_overlay(id, overlay)?;
        self.act(|stage| overlay::open(stage, id, overlay))
    }

    /// Closes a pop-up if it is open, and otherwise opens it. A pop-up that the current press has
    /// just closed stays closed, so one button can both open and close it.
    pub fn toggle(&mut self, id: ObjectId, overlay: Overlay) -> Result<(), Error> {
        self.check_overlay(id, overlay)?;
        self.act(|stage| overlay::toggle(stage, id, overlay))
    }

    /// Closes a window or a pop-up, and the pop-ups above it. An instance that was never opened
    /// goes off stage too, with no event.
    pub fn close(&mut self, id: ObjectId) -> Result<(), Error> {
        self.check_top(id)?;
        self.act(|stage| {
            overlay::close(stage, id);
            overlay::hide_unless_open(stage, id);
        })
    }

    /// Whether an instance is open as a window, a pop-up or a menu.
    pub fn is_open(&self, id: ObjectId) -> Result<bool, Error> {
        self.object(id).map(|_| overlay::is_open(&self.stage, id))
    }

    /// The submenu of a menu's item: see [`Ui::set_submenu`].
    pub fn submenu(&self, item: ObjectId) -> Result<Option<ObjectId>, Error> {
        self.object(item).map(|_| menu::submenu(&self.stage, item))
    }

    /// Gives a menu's item a submenu, which opens beside the item when that is hovered or clicked.
    pub fn set_submenu(
        &mut self,
        item: ObjectId,
        submenu: impl Into<Option<ObjectId>>,
    ) -> Result<(), Error> {
        let submenu = submenu.into();
        self.item_index(item)?;
        if let Some(submenu) = submenu {
            self.check_overlay(submenu, Overlay::below(item))?;
        }
        self.act(|stage| {
            if let Some(submenu) = submenu {
                overlay::hide_unless_open(stage, submenu);
            }
            menu::set_submenu(stage, item, submenu);
        })
    }

    /// Covers a window's `contentArea` with a new instance of `component`, which takes the input.
    /// With no window, it covers the whole screen. Pass the returned instance to [`Ui::remove`] to
    /// end the wait. Closing the window removes it too.
    pub fn show_wait_pane(
        &mut self,
        window: impl Into<Option<ObjectId>>,
        component: &str,
    ) -> Result<ObjectId, Error> {
        let window = window.into();
        let asset = self.stage.library.component(component)?;
        if let Some(window) = window {
            self.check_top(window)?;
        }
        self.act(|stage| {
            let pane = construct::instantiate(stage, &asset, window, ChildKind::Added)?;
            match window {
                Some(window) => overlay::set_wait_pane(stage, window, Some(pane)),
                None => {
                    overlay::open(stage, pane, Overlay::of(OverlayKind::Wait).with_dismissal(false))
                }
            }
            Ok(pane)
        })?
    }

    /// Moves an object to the middle of its parent. An object without a parent goes to the middle
    /// of the safe area, and stays centred there until it is moved.
    pub fn center(&mut self, id: ObjectId) -> Result<(), Error> {
        self.change(id, |stage| screen::center(stage, id))
    }

    /// The area that an instance fills: see [`Ui::set_full_screen`].
    pub fn full_screen(&self, id: ObjectId) -> Result<Option<FullScreen>, Error> {
        self.object(id).map(|_| screen::full_screen(&self.stage, id))
    }

    /// Keeps an instance the size of the view, or of the view's safe area. [`Fit`](crate::Fit)
    /// gives a view for a design size.
    pub fn set_full_screen(
        &mut self,
        id: ObjectId,
        area: impl Into<Option<FullScreen>>,
    ) -> Result<(), Error> {
        self.check_top(id)?;
        self.act(|stage| screen::set_full_screen(stage, id, area.into()))
    }

    /// An object's sorting order: see [`Ui::set_sorting_order`].
    pub fn sorting_order(&self, id: ObjectId) -> Result<u16, Error> {
        Ok(self.object(id)?.sorting_order)
    }

    /// Sets an object's sorting order. An order above 0 keeps the object over its ordinary
    /// siblings, with the highest order on top.
    pub fn set_sorting_order(&mut self, id: ObjectId, order: u16) -> Result<(), Error> {
        self.change(id, |stage| object::set_sorting_order(stage, id, order))
    }

    fn check_top(&self, id: ObjectId) -> Result<(), Error> {
        self.require(id, "an instance from `create`", |stage| {
            stage.objects[id].parent.is_none().then_some(())
        })
    }

    fn check_overlay(&self, id: ObjectId, overlay: Overlay) -> Result<(), Error> {
        if let OverlayKind::Popup(Place::By(owner, _)) = overlay.kind {
            self.require(owner, "outside the pop-up that is placed by it", |stage| {
                (stage.objects.root_of(owner) != id).then_some(())
            })?;
        }
        self.check_top(id)
    }
}
