//! The focus, typing, tooltips and dragging.

use std::ops::Range;

use quadrille_draw::Rect;
use quadrille_scene::NodeId;

use super::Ui;
use crate::{
    Error, ObjectId, ObjectKind,
    stage::{
        Stage,
        input::{focus, interaction, interaction::Interaction, router},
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

    /// Gives the focus to an object, or to the first focusable object inside it. `None` takes the
    /// focus away.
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

    /// Sets whether the focus ring is shown. Keys and a gamepad turn it on, and a press turns it
    /// off. Turn it on at the start if there is no pointer.
    pub fn set_focus_shown(&mut self, is_shown: bool) {
        self.stage.router.widgets.set_focus_shown(is_shown);
    }

    /// Whether the focus ring is shown: see [`Ui::set_focus_shown`].
    pub fn is_focus_shown(&self) -> bool {
        self.stage.router.widgets.is_focus_shown()
    }

    /// Sets whether keys and a gamepad move the focus and click, as they do by default. Turn it off during
    /// play, so that a HUD leaves them to the game. A modal, a pop-up and a focused input text still get them.
    pub fn set_navigation(&mut self, navigation: bool) {
        self.stage.router.widgets.set_navigation(navigation);
    }

    /// Whether keys and a gamepad move the focus and click: see [`Ui::set_navigation`].
    pub fn navigation(&self) -> bool {
        self.stage.router.widgets.navigation()
    }

    /// Whether an input text or a text box has the focus. The keyboard is then the UI's.
    pub fn is_typing(&self) -> bool {
        self.stage.router.widgets.is_typing()
    }

    /// The selected bytes of an input text. If nothing is selected, the range is empty and at the
    /// caret.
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
        self.object(id).map(|_| interaction::is_focusable(&self.stage, id))
    }

    /// Sets whether an object itself takes the focus, overriding the default for its kind.
    pub fn set_focusable(&mut self, id: ObjectId, focusable: bool) -> Result<(), Error> {
        self.change_interaction(id, |interaction| interaction.is_focusable = Some(focusable))?;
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

    /// The caret in UI units, for placing an input method's window. If there is no caret, the input
    /// method should be off.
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
        Ok(self
            .interaction(id)?
            .map_or("", |interaction| self.translation().of(&interaction.tooltip)))
    }

    /// Sets an object's tooltip, in which no markup is read. It is shown in the label that
    /// [`Settings::tooltip`](crate::Settings::tooltip) names.
    pub fn set_tooltip(&mut self, id: ObjectId, text: &str) -> Result<(), Error> {
        self.change_interaction(id, |interaction| interaction.tooltip = text.into())
    }

    /// Whether a pointer can move an object: see [`Ui::set_draggable`].
    pub fn is_draggable(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.interaction(id)?.is_some_and(|interaction| interaction.moves == Some(id)))
    }

    /// Sets whether a pointer can move an object.
    pub fn set_draggable(&mut self, id: ObjectId, draggable: bool) -> Result<(), Error> {
        self.change_interaction(id, |interaction| interaction.moves = draggable.then_some(id))
    }

    /// The area that an object stays inside while it is dragged: see [`Ui::set_drag_bounds`].
    pub fn drag_bounds(&self, id: ObjectId) -> Result<Option<Rect>, Error> {
        Ok(self.interaction(id)?.and_then(|interaction| interaction.drag_bounds))
    }

    /// Keeps a draggable object or a window inside an area, in UI units.
    pub fn set_drag_bounds(
        &mut self,
        id: ObjectId,
        bounds: impl Into<Option<Rect>>,
    ) -> Result<(), Error> {
        self.change_interaction(id, |interaction| interaction.drag_bounds = bounds.into())
    }

    /// The number that the player can drag out of an object: see [`Ui::set_payload`].
    pub fn payload(&self, id: ObjectId) -> Result<Option<u64>, Error> {
        Ok(self.interaction(id)?.and_then(|interaction| interaction.payload))
    }

    /// Gives an object a payload: a number that the player can drag to a drop target. The object
    /// stays where it is, and its icon follows the pointer.
    pub fn set_payload(
        &mut self,
        id: ObjectId,
        payload: impl Into<Option<u64>>,
    ) -> Result<(), Error> {
        self.change_interaction(id, |interaction| interaction.payload = payload.into())
    }

    /// Whether a payload can be dropped on an object: see [`Ui::set_drop_target`].
    pub fn is_drop_target(&self, id: ObjectId) -> Result<bool, Error> {
        Ok(self.interaction(id)?.is_some_and(|interaction| interaction.is_drop_target))
    }

    /// Sets whether a payload can be dropped on an object.
    pub fn set_drop_target(&mut self, id: ObjectId, is_drop_target: bool) -> Result<(), Error> {
        self.change_interaction(id, |interaction| interaction.is_drop_target = is_drop_target)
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

    fn interaction(&self, id: ObjectId) -> Result<Option<&Interaction>, Error> {
        self.object(id).map(|_| self.stage.interactions.get(id))
    }

    fn change_interaction(
        &mut self,
        id: ObjectId,
        change: impl FnOnce(&mut Interaction),
    ) -> Result<(), Error> {
        self.change(id, |stage| interaction::change(stage, id, change))
    }
}
