//! What game code sets and reads.

use std::ops::Range;

use quadrille_draw::Rect;
use quadrille_scene::{NodeId, Scene};

use super::Ui;
use crate::{
    Error, Layout, Modifiers, Overlay, Pane, Scroller, Sequence, State, TweenId, Widget,
    edit::Field, pointer::Cargo, widget::Role,
};

/// # Widgets
impl Ui {
    /// Gives a node behaviour, in place of any that it had.
    pub fn set_widget(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        widget: Widget,
    ) -> Result<(), Error> {
        self.settled_at = None;
        self.widgets.insert(scene, &mut self.surface, node, widget)
    }

    /// Takes a node's behaviour away, and leaves the node.
    pub fn remove_widget(&mut self, scene: &mut Scene, node: NodeId) {
        self.settled_at = None;
        self.widgets.remove(scene, node);
    }

    /// A widget's state, as of the last input or event.
    pub fn state(&self, node: NodeId) -> Result<State, Error> {
        self.widgets.state(node).ok_or(Error::wrong_kind(node, "a widget"))
    }

    /// A disabled widget still blocks the pointer, but neither it nor any in it reacts or takes the focus.
    pub fn set_enabled(&mut self, node: NodeId, enabled: bool) -> Result<(), Error> {
        self.edit(node, "a widget", |widget| {
            widget.enabled = enabled;
            Some(())
        })
    }

    /// Sets what a widget carries when it is dragged. With `None` it cannot be.
    pub fn set_payload(
        &mut self,
        node: NodeId,
        payload: impl Into<Option<u64>>,
    ) -> Result<(), Error> {
        self.edit(node, "a widget", |widget| {
            widget.payload = payload.into();
            Some(())
        })
    }

    /// Whether a widget is on.
    pub fn is_on(&self, node: NodeId) -> Result<bool, Error> {
        self.read(node, "a widget", |widget| Some(widget.is_on))
    }

    /// Switches a toggle or a radio button, or marks any other widget as selected.
    pub fn set_on(&mut self, node: NodeId, is_on: bool) -> Result<(), Error> {
        self.edit(node, "a widget", |_| Some(()))?;
        self.widgets.set_on(node, is_on);
        Ok(())
    }

    /// A slider's value.
    pub fn value(&self, node: NodeId) -> Result<f64, Error> {
        self.read(node, "a slider", |widget| {
            if let Role::Slider(slider) = &widget.role { Some(slider.value()) } else { None }
        })
    }

    /// Sets a slider's value, within its range.
    pub fn set_value(&mut self, node: NodeId, value: f64) -> Result<(), Error> {
        self.edit(node, "a slider", |widget| match &mut widget.role {
            Role::Slider(slider) => Some(_ = slider.set_value(value)),
            _ => None,
        })
    }

    /// The index of a drop-down's chosen option.
    pub fn choice(&self, node: NodeId) -> Result<usize, Error> {
        self.options(node).map(|(choice, _)| choice)
    }

    /// Chooses an option of a drop-down.
    pub fn set_choice(&mut self, node: NodeId, index: usize) -> Result<(), Error> {
        Error::check_index(node, index, self.options(node)?.1)?;
        self.settled_at = None;
        self.widgets.choose(node, index);
        Ok(())
    }

    /// Picks up a widget's payload without a pointer. It follows the focus, until the player accepts or cancels.
    pub fn pick_up(&mut self, scene: &mut Scene, node: NodeId) -> Result<(), Error> {
        let payload = self.edit(node, "a widget with a payload", |widget| widget.payload)?;
        self.put_down(scene, false);
        self.cargo = Some(Cargo::pick_up(&mut self.surface, node, payload, None));
        Ok(())
    }

    /// Has a node follow what is being carried, over all others. It is removed when that is dropped, or
    /// at once if it has been.
    pub fn set_ghost(&mut self, scene: &mut Scene, ghost: NodeId) -> Result<(), Error> {
        scene.reparent(ghost, NodeId::ROOT, usize::MAX)?;
        scene.set_hittable(ghost, false)?;
        self.surface.layouts.set_floating(scene, ghost, Some([None; 2]));
        let spare = self
            .cargo
            .as_mut()
            .map_or(Some(ghost), |cargo| cargo.ghost.replace(ghost).filter(|&old| old != ghost));
        spare.into_iter().for_each(|spare| _ = scene.remove(spare));
        Ok(())
    }

    fn options(&self, node: NodeId) -> Result<(usize, usize), Error> {
        self.read(node, "a drop-down", |widget| match &widget.role {
            Role::DropDown(drop_down) => Some((drop_down.choice, drop_down.options.len())),
            _ => None,
        })
    }

    fn read<T>(
        &self,
        node: NodeId,
        expected: &'static str,
        read: impl FnOnce(&Widget) -> Option<T>,
    ) -> Result<T, Error> {
        self.widgets.get(node).and_then(read).ok_or(Error::wrong_kind(node, expected))
    }

    fn edit<T>(
        &mut self,
        node: NodeId,
        expected: &'static str,
        edit: impl FnOnce(&mut Widget) -> Option<T>,
    ) -> Result<T, Error> {
        self.settled_at = None;
        self.widgets.edit(node).and_then(edit).ok_or(Error::wrong_kind(node, expected))
    }
}

/// # Text
impl Ui {
    /// The text of a text box, without what an input method is still composing.
    pub fn text(&self, node: NodeId) -> Result<&str, Error> {
        self.field(node).map(Field::text)
    }

    /// Replaces the text of a text box, and empties its history. Its filter and its length do not apply.
    pub fn set_text(&mut self, node: NodeId, text: &str) -> Result<(), Error> {
        self.edit_field(node).map(|field| field.set_text(text))
    }

    /// The selected bytes of a text box. With none, the range is empty and at the caret.
    pub fn selection(&self, node: NodeId) -> Result<Range<usize>, Error> {
        self.field(node).map(Field::selection)
    }

    /// Selects some bytes of a text box, and puts the caret at their end.
    pub fn set_selection(&mut self, node: NodeId, bytes: Range<usize>) -> Result<(), Error> {
        self.edit_field(node).map(|field| field.select(bytes))
    }

    /// Inserts text in the text box that has the focus, as one step to undo. Returns whether there is one.
    pub fn paste(&mut self, text: &str) -> bool {
        self.settled_at = None;
        self.edit_text(|field| field.insert(text, false))
    }

    /// Whether a text box has the focus. The keyboard is then the UI's, and a phone should show its own.
    pub fn is_typing(&self) -> bool {
        self.focus.node.is_some_and(|node| self.widgets.field(node).is_some())
    }

    /// The caret in UI units, for an input method's window. With none, the input method should be off:
    /// no text box has the focus, or it is for a password.
    pub fn caret_rect(&self, scene: &Scene) -> Option<Rect> {
        self.widgets.field(self.focus.node?).filter(|field| !field.is_password())?.caret_rect(scene)
    }

    fn field(&self, node: NodeId) -> Result<&Field, Error> {
        self.widgets.field(node).ok_or(Error::wrong_kind(node, "a text box"))
    }

    fn edit_field(&mut self, node: NodeId) -> Result<&mut Field, Error> {
        self.settled_at = None;
        self.widgets.edit_field(node).ok_or(Error::wrong_kind(node, "a text box"))
    }
}

/// # Focus and overlays
impl Ui {
    /// The widget that has the focus.
    pub fn focus(&self) -> Option<NodeId> {
        self.focus.node
    }

    /// Gives a widget the focus, and scrolls it into view; or takes the focus away.
    pub fn set_focus(
        &mut self,
        scene: &Scene,
        node: impl Into<Option<NodeId>>,
    ) -> Result<(), Error> {
        let node = node.into();
        if let Some(node) = node.filter(|&node| !self.search(scene).can_focus(node)) {
            return Err(Error::wrong_kind(
                node,
                "a visible and enabled widget that takes the focus, inside any open overlay",
            ));
        }
        self.settled_at = None;
        self.give_focus(scene, node);
        Ok(())
    }

    /// Gives the focus to the first widget at or under a node that can take it. Returns whether there is one.
    pub fn focus_within(&mut self, scene: &Scene, node: NodeId) -> bool {
        let first = self.search(scene).first_in(node);
        first.is_some() && self.set_focus(scene, first).is_ok()
    }

    /// What [`Ui::set_focus_shown`] sets.
    pub fn is_focus_shown(&self) -> bool {
        self.focus.is_shown
    }

    /// Sets whether [`When::Focused`](crate::When::Focused) holds for the focus. Keys and a gamepad turn
    /// that on, and a press turns it off. Turn it on at the start if there is no pointer.
    pub fn set_focus_shown(&mut self, is_shown: bool) {
        self.settled_at = None;
        self.focus.is_shown = is_shown;
    }

    /// The modifiers that are held.
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// Shows a node over the others, and gives the focus to its first widget.
    pub fn open(&mut self, scene: &mut Scene, node: NodeId, overlay: Overlay) -> Result<(), Error> {
        self.settled_at = None;
        self.open_overlay(scene, node, overlay, None)
    }

    /// Closes an overlay and all that were opened after it. One that is not open stays as it is.
    pub fn close(&mut self, scene: &mut Scene, node: NodeId) {
        if let Some(level) = self.overlays.level_of(node) {
            self.settled_at = None;
            self.close_from(scene, level);
        }
    }

    /// Whether a node is open as an overlay.
    pub fn is_open(&self, node: NodeId) -> bool {
        self.overlays.level_of(node).is_some()
    }
}

/// # Layout
impl Ui {
    /// What [`Ui::set_layout`] set.
    pub fn layout(&self, node: NodeId) -> Option<&Layout> {
        self.surface.layouts.layout(node)
    }

    /// Sets how a node is sized and placed. Its box follows by itself when children come, go, hide or get
    /// other text or sizes.
    pub fn set_layout(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        layout: impl Into<Option<Layout>>,
    ) -> Result<(), Error> {
        self.settled_at = None;
        self.surface.layouts.set(scene, node, layout.into())
    }

    /// Runs pending layouts now, as [`Ui::next_event`] would.
    pub fn update_layout(&mut self, scene: &mut Scene) {
        self.lay_out(scene, false);
    }

    /// A node's box in UI units: that of its layout, or else its hit area, or else its content. Pending
    /// layouts run first.
    pub fn frame(&mut self, scene: &mut Scene, node: NodeId) -> Result<Rect, Error> {
        scene.visible(node)?;
        self.lay_out(scene, false);
        Ok(self.surface.frame(scene, node))
    }
}

/// # Scrolling
impl Ui {
    /// Makes a group scroll, in place of any earlier way.
    pub fn set_pane(&mut self, scene: &mut Scene, node: NodeId, pane: Pane) -> Result<(), Error> {
        let bars = pane.bars.clone();
        self.panes.insert(scene, &mut self.surface, node, pane)?;
        bars.into_iter().try_for_each(|bar| {
            let own = self.widgets.get(bar.track).cloned().unwrap_or_else(Widget::listener);
            self.set_widget(scene, bar.track, own.with_role(Role::ScrollBar(bar, node)))
        })
    }

    /// How far a pane is scrolled.
    pub fn scroller(&self, pane: NodeId) -> Result<&Scroller, Error> {
        self.panes.scroller(pane).ok_or(Error::wrong_kind(pane, "a pane"))
    }

    /// The same, to scroll it. Pending layouts run first, so that it knows its reach.
    pub fn scroller_mut(
        &mut self,
        scene: &mut Scene,
        pane: NodeId,
    ) -> Result<&mut Scroller, Error> {
        if self.panes.get(pane).is_some_and(|pane| pane.design.content.is_some()) {
            self.lay_out(scene, false);
        }
        self.settled_at = None;
        self.panes.scroller_mut(pane).ok_or(Error::wrong_kind(pane, "a pane"))
    }

    /// Scrolls the panes around a node as little as it takes to show it.
    pub fn scroll_into_view(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        is_animated: bool,
    ) -> Result<(), Error> {
        let frame = self.frame(scene, node)?;
        self.panes.reveal(scene, node, frame, is_animated);
        Ok(())
    }

    /// How many rows a virtual list has.
    pub fn row_count(&self, pane: NodeId) -> Result<usize, Error> {
        let list = self.panes.get(pane).and_then(|pane| pane.list.as_ref());
        list.map(|list| list.count()).ok_or(Error::wrong_kind(pane, VIRTUAL_LIST))
    }

    /// Adds rows to the end of a virtual list, or takes them off.
    pub fn set_row_count(&mut self, pane: NodeId, count: usize) -> Result<(), Error> {
        let old = self.row_count(pane)?;
        self.replace_rows(pane, count.min(old)..old, count.saturating_sub(old))
    }

    /// Puts `count` new rows in place of some, which may be none or the same number. The other rows keep
    /// their nodes, and those in view their places.
    pub fn replace_rows(
        &mut self,
        pane: NodeId,
        rows: Range<usize>,
        count: usize,
    ) -> Result<(), Error> {
        let live = self
            .panes
            .wake(pane)
            .and_then(|pane| Some((pane.list.as_mut()?, &mut pane.design.scroller)));
        let (list, scroller) = live.ok_or(Error::wrong_kind(pane, VIRTUAL_LIST))?;
        list.splice(scroller, rows, count);
        Ok(())
    }

    /// Jumps as little as it takes to show a row of a virtual list.
    pub fn scroll_to_row(&mut self, pane: NodeId, index: usize) -> Result<(), Error> {
        Error::check_index(pane, index, self.row_count(pane)?)?;
        self.panes
            .wake(pane)
            .and_then(|pane| pane.list.as_mut())
            .into_iter()
            .for_each(|list| list.target = Some(index));
        Ok(())
    }

    /// The same, and the first widget in the row gets the focus.
    pub fn focus_row(&mut self, pane: NodeId, index: usize) -> Result<(), Error> {
        self.scroll_to_row(pane, index)?;
        self.focus.awaited_row = Some((pane, index));
        Ok(())
    }

    /// The index of the row that a node is in, in the nearest virtual list above it.
    pub fn row_index(&self, scene: &Scene, node: NodeId) -> Option<usize> {
        let list = self
            .panes
            .around(scene, scene.parent(node).ok()??)
            .find_map(|(_, pane)| pane.list.as_ref())?;
        scene.ancestors(node).find_map(|row| list.index_of(row))
    }
}

const VIRTUAL_LIST: &str = "a pane with rows";

/// # Tweens
impl Ui {
    /// Starts a tween or a sequence. When it comes to a property that an earlier one is moving, it takes
    /// that over, and the earlier one begins nothing more.
    pub fn play(
        &mut self,
        scene: &mut Scene,
        tweens: impl Into<Sequence>,
    ) -> Result<TweenId, Error> {
        Ok(self.tweens.play(scene, &mut self.surface, tweens.into())?)
    }

    /// Whether it is running or waiting.
    pub fn is_playing(&self, tween: TweenId) -> bool {
        self.tweens.is_playing(tween)
    }

    /// Stops it where it is, with no event.
    pub fn stop(&mut self, tween: TweenId) {
        self.tweens.stop(tween);
    }

    /// Ends it now, with the values that its present round would end in.
    pub fn finish(&mut self, scene: &mut Scene, tween: TweenId) {
        self.tweens.finish(scene, &mut self.surface, tween);
    }
}
