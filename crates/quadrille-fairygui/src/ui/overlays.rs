//! Windows, pop-ups and the screen.

use super::Ui;
use crate::{
    Error, FullScreen, ObjectId, Overlay,
    overlay::{OverlayKind, Place},
    stage::{
        Seat, construct, object, overlay,
        overlay::{menu, screen},
    },
};

/// # Windows and pop-ups
///
/// They are instances from [`Ui::create`]. One that has closed is off stage until it is opened again.
impl Ui {
    /// Shows an instance over the others.
    pub fn open(&mut self, id: ObjectId, overlay: Overlay) -> Result<(), Error> {
        self.check_overlay(id, overlay)?;
        self.act(|stage| overlay::open(stage, id, overlay))
    }

    /// Closes a pop-up if it is open, and else opens it, unless this very press has closed it.
    pub fn toggle(&mut self, id: ObjectId, overlay: Overlay) -> Result<(), Error> {
        self.check_overlay(id, overlay)?;
        self.act(|stage| overlay::toggle(stage, id, overlay))
    }

    /// Closes it, with the pop-ups above it. One that was never opened leaves the stage too, with no event.
    pub fn close(&mut self, id: ObjectId) -> Result<(), Error> {
        self.check_top(id)?;
        self.act(|stage| {
            overlay::close(stage, id);
            overlay::put_away(stage, id);
        })
    }

    /// Whether it is open.
    pub fn is_open(&self, id: ObjectId) -> Result<bool, Error> {
        self.object(id).map(|_| overlay::is_open(&self.stage, id))
    }

    /// What [`Ui::set_submenu`] set.
    pub fn submenu(&self, item: ObjectId) -> Result<Option<ObjectId>, Error> {
        self.object(item).map(|_| menu::submenu(&self.stage, item))
    }

    /// Gives an item of a menu another, which opens beside it when it is hovered or clicked.
    pub fn set_submenu(
        &mut self,
        item: ObjectId,
        submenu: impl Into<Option<ObjectId>>,
    ) -> Result<(), Error> {
        let submenu = submenu.into();
        self.item_index(item)?;
        submenu.map(|submenu| self.check_overlay(submenu, Overlay::below(item))).transpose()?;
        self.act(|stage| {
            submenu.into_iter().for_each(|submenu| overlay::put_away(stage, submenu));
            menu::set_submenu(stage, item, submenu);
        })
    }

    /// Covers a window's `contentArea`, or with none the whole screen, with a new instance that takes the input.
    /// [`Ui::remove`] that to end the wait. A window's goes when the window closes, too.
    pub fn show_wait_pane(
        &mut self,
        window: impl Into<Option<ObjectId>>,
        component: &str,
    ) -> Result<ObjectId, Error> {
        let (window, asset) = (window.into(), self.stage.library.component(component)?);
        window.map(|window| self.check_top(window)).transpose()?;
        self.act(|stage| {
            let pane = construct::instantiate(stage, &asset, window, Seat::Added)?;
            match window {
                Some(window) => overlay::set_wait_pane(stage, window, Some(pane)),
                None => {
                    overlay::open(stage, pane, Overlay::of(OverlayKind::Wait).with_dismissal(false))
                }
            }
            Ok(pane)
        })?
    }

    /// Moves an object to the middle of its parent. One without a parent goes to the middle of the safe
    /// area, and follows that until it is moved.
    pub fn center(&mut self, id: ObjectId) -> Result<(), Error> {
        self.change(id, |stage| screen::center(stage, id))
    }

    /// What [`Ui::set_full_screen`] set.
    pub fn full_screen(&self, id: ObjectId) -> Result<Option<FullScreen>, Error> {
        self.object(id).map(|_| screen::full_screen(&self.stage, id))
    }

    /// Has an instance keep the size of the view, or of its safe area. [`Fit`](crate::Fit) gives a view for a
    /// design size.
    pub fn set_full_screen(
        &mut self,
        id: ObjectId,
        area: impl Into<Option<FullScreen>>,
    ) -> Result<(), Error> {
        self.check_top(id)?;
        self.act(|stage| screen::set_full_screen(stage, id, area.into()))
    }

    /// What [`Ui::set_sorting_order`] set.
    pub fn sorting_order(&self, id: ObjectId) -> Result<u16, Error> {
        Ok(self.object(id)?.sorting_order)
    }

    /// An order above 0 keeps an object over its ordinary siblings, the highest on top.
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
