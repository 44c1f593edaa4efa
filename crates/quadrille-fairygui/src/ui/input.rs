//! The focus, typing, tooltips and dragging.

use std::ops::Range;

use quadrille_draw::Rect;
use quadrille_scene::NodeId;

use super::Ui;
use crate::{
    Error, ObjectId, ObjectKind,
    stage::{
        Stage,
        input::{focus, interest, interest::Interest, router},
        property, text,
    },
};

/// # The focus and typing
///
/// Keys and a gamepad reach every button, slider, combo box, input text, link and item, and any pane that has none of those.
impl Ui {
    /// The object that has the focus.
    pub fn focus(&self) -> Option<ObjectId> {
        focus::focus(&self.stage)
    }

    /// Gives the focus to an object, or to the first in it that takes it; or takes the focus away.
    pub fn set_focus(&mut self, id: impl Into<Option<ObjectId>>) -> Result<(), Error> {
        self.act(Stage::flush)?;
        let Some(id) = id.into() else {
            let (widgets, scene) = self.widgets();
            return Ok(widgets.set_focus(scene, None)?);
        };
        let node = self.node(id)?;
        let (widgets, scene) = self.widgets();
        let is_given = widgets.set_focus(scene, node).is_ok();
        self.require(
            id,
            "a shown and touchable object that takes the focus, inside any modal or pop-up",
            |_| is_given.then_some(()),
        )
    }

    /// Sets whether the focus is shown. Keys and a gamepad turn that on, and a press turns it off. Turn it on
    /// at the start if there is no pointer.
    pub fn set_focus_shown(&mut self, is_shown: bool) {
        self.stage.router.widgets.set_focus_shown(is_shown);
    }

    /// What [`Ui::set_focus_shown`] sets.
    pub fn is_focus_shown(&self) -> bool {
        self.stage.router.widgets.is_focus_shown()
    }

    /// Sets whether keys and a gamepad move the focus and click, as they do by default. Turn it off during
    /// play, so that a HUD leaves them to the game. A modal, a pop-up and a focused input text still get them.
    pub fn set_navigation(&mut self, navigation: bool) {
        self.stage.router.widgets.set_navigation(navigation);
    }

    /// What [`Ui::set_navigation`] set.
    pub fn navigation(&self) -> bool {
        self.stage.router.widgets.navigation()
    }

    /// Whether an input text or a text box has the focus. The keyboard is then the UI's.
    pub fn is_typing(&self) -> bool {
        self.stage.router.widgets.is_typing()
    }

    /// The selected bytes of an input text. With none, the range is empty and at the caret.
    pub fn text_selection(&mut self, id: ObjectId) -> Result<Range<usize>, Error> {
        let node = self.text_box(id)?;
        Ok(self.stage.router.widgets.text_selection(node)?)
    }

    /// Selects some bytes of an input text, and puts the caret at their end.
    pub fn set_text_selection(&mut self, id: ObjectId, bytes: Range<usize>) -> Result<(), Error> {
        let node = self.text_box(id)?;
        Ok(self.stage.router.widgets.set_text_selection(node, bytes)?)
    }

    fn text_box(&mut self, id: ObjectId) -> Result<NodeId, Error> {
        self.change(id, Stage::flush)?;
        self.require(id, "an input text", |stage| {
            text::entry::text_box(stage, property::field_of(stage, id)?)
        })
    }

    /// Whether an object itself takes the focus.
    pub fn is_focusable(&self, id: ObjectId) -> Result<bool, Error> {
        self.object(id).map(|_| interest::is_focusable(&self.stage, id))
    }

    /// Sets that, in place of what its kind says.
    pub fn set_focusable(&mut self, id: ObjectId, focusable: bool) -> Result<(), Error> {
        self.change_interest(id, |interest| interest.is_focusable = Some(focusable))?;
        self.act(|stage| text::entry::refresh(stage, id))
    }

    /// Inserts text in the input text that has the focus, as if it were typed. Returns whether there is one.
    pub fn paste(&mut self, text: &str) -> Result<bool, Error> {
        self.act(|stage| {
            router::settle(stage);
            let is_taken = stage.router.widgets.paste(text);
            router::settle(stage);
            is_taken
        })
    }

    /// The caret in UI units, for an input method's window. With none, the input method should be off.
    pub fn caret_rect(&self) -> Option<Rect> {
        self.stage.router.widgets.caret_rect(&self.stage.scene)
    }

    /// The number of the phone's keyboard that the designer chose for an input text; 0 is the usual one.
    pub fn keyboard_type(&self, id: ObjectId) -> Result<i32, Error> {
        let field = self.require(id, "an input text", |stage| {
            property::field_of(stage, id)
                .filter(|&field| stage.objects[field].kind == ObjectKind::InputText)
        })?;
        Ok(self.stage.fields[field].design.input.keyboard)
    }
}

/// # Tooltips and dragging
impl Ui {
    /// An object's tooltip; empty for none.
    pub fn tooltip(&self, id: ObjectId) -> Result<&str, Error> {
        Ok(self.interest(id)?.map_or("", |interest| self.translation().of(&interest.tooltip)))
    }

    /// Sets that. No markup is read. It shows in [`Settings::tooltip`](crate::Settings::tooltip).
    pub fn set_tooltip(&mut self, id: ObjectId, text: &str) -> Result<(), Error> {
        self.change_interest(id, |interest| interest.tooltip = text.into())
    }

    /// What [`Ui::set_draggable`] set.
    pub fn is_draggable(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.interest(id)?.is_some_and(|interest| interest.moves == Some(id)))
    }

    /// Sets whether a pointer can move an object.
    pub fn set_draggable(&mut self, id: ObjectId, draggable: bool) -> Result<(), Error> {
        self.change_interest(id, |interest| interest.moves = draggable.then_some(id))
    }

    /// What [`Ui::set_drag_bounds`] set.
    pub fn drag_bounds(&self, id: ObjectId) -> Result<Option<Rect>, Error> {
        Ok(self.interest(id)?.and_then(|interest| interest.drag_bounds))
    }

    /// Keeps a draggable object or a window inside an area, in UI units.
    pub fn set_drag_bounds(
        &mut self,
        id: ObjectId,
        bounds: impl Into<Option<Rect>>,
    ) -> Result<(), Error> {
        self.change_interest(id, |interest| interest.drag_bounds = bounds.into())
    }

    /// What [`Ui::set_payload`] set.
    pub fn payload(&self, id: ObjectId) -> Result<Option<u64>, Error> {
        Ok(self.interest(id)?.and_then(|interest| interest.payload))
    }

    /// Lets the player drag a number out of an object, which stays where it is. Its icon follows the pointer.
    pub fn set_payload(
        &mut self,
        id: ObjectId,
        payload: impl Into<Option<u64>>,
    ) -> Result<(), Error> {
        self.change_interest(id, |interest| interest.payload = payload.into())
    }

    /// What [`Ui::set_drop_target`] set.
    pub fn is_drop_target(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.interest(id)?.is_some_and(|interest| interest.is_drop_target))
    }

    /// Sets whether a payload can be dropped on an object.
    pub fn set_drop_target(&mut self, id: ObjectId, is_drop_target: bool) -> Result<(), Error> {
        self.change_interest(id, |interest| interest.is_drop_target = is_drop_target)
    }

    /// Picks up an object's payload without a pointer. It follows the focus, until the player accepts or cancels.
    pub fn pick_up(&mut self, id: ObjectId) -> Result<(), Error> {
        let payload = self.payload(id)?;
        let node = self.require(id, "an object with a payload", |stage| {
            payload.map(|_| stage.objects[id].node)
        })?;
        let (widgets, scene) = self.widgets();
        Ok(widgets.pick_up(scene, node)?)
    }

    fn interest(&self, id: ObjectId) -> Result<Option<&Interest>, Error> {
        self.object(id).map(|_| self.stage.interests.get(id))
    }

    fn change_interest(
        &mut self,
        id: ObjectId,
        change: impl FnOnce(&mut Interest),
    ) -> Result<(), Error> {
        self.change(id, |stage| interest::change(stage, id, change))
    }
}
