//! The states and the values of widgets.

use quadrille_scene::{NodeId, Scene};

use crate::{Error, State, Ui, Widget, pointer::Carried, widget::Role};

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
        self.widgets.remove(scene, &mut self.surface, node);
    }

    /// A widget's state, as of the last input or event.
    pub fn state(&self, node: NodeId) -> Result<State, Error> {
        self.widgets.state(node).ok_or(Error::wrong_kind(node, "a widget"))
    }

    /// What [`Ui::set_enabled`] set.
    pub fn is_enabled(&self, node: NodeId) -> Result<bool, Error> {
        self.read(node, "a widget", |widget| Some(widget.enabled))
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

    /// Whether a toggle or a radio button is on, or another widget is marked as selected.
    pub fn is_selected(&self, node: NodeId) -> Result<bool, Error> {
        self.read(node, "a widget", |widget| Some(widget.selected))
    }

    /// Switches a toggle or a radio button, or marks any other widget as selected.
    pub fn set_selected(&mut self, node: NodeId, selected: bool) -> Result<(), Error> {
        self.edit(node, "a widget", |_| Some(()))?;
        self.widgets.set_selected(node, selected);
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

    /// The index of a combo box's selected choice.
    pub fn selection(&self, node: NodeId) -> Result<usize, Error> {
        self.selection_and_count(node).map(|(choice, _)| choice)
    }

    /// Selects a choice of a combo box.
    pub fn select(&mut self, node: NodeId, index: usize) -> Result<(), Error> {
        Error::check_index(node, index, self.selection_and_count(node)?.1)?;
        self.settled_at = None;
        self.widgets.choose(node, index);
        Ok(())
    }

    /// Picks up a widget's payload without a pointer. It follows the focus, until the player accepts or cancels.
    pub fn pick_up(&mut self, scene: &mut Scene, node: NodeId) -> Result<(), Error> {
        let payload = self.edit(node, "a widget with a payload", |widget| widget.payload)?;
        self.put_down(scene, false);
        self.carried = Some(Carried::pick_up(&mut self.surface, node, payload, None));
        Ok(())
    }

    /// Has a node follow what is being carried, over all others. It is removed when that is dropped, or
    /// at once if it has been.
    pub fn set_ghost(&mut self, scene: &mut Scene, ghost: NodeId) -> Result<(), Error> {
        scene.reparent(ghost, NodeId::ROOT, usize::MAX)?;
        scene.set_hittable(ghost, false)?;
        self.surface.layouts.set_floating(scene, ghost, Some([None; 2]));
        let spare = self.carried.as_mut().map_or(Some(ghost), |carried| {
            carried.ghost.replace(ghost).filter(|&old| old != ghost)
        });
        if let Some(spare) = spare {
            scene.remove(spare)?;
        }
        Ok(())
    }

    fn selection_and_count(&self, node: NodeId) -> Result<(usize, usize), Error> {
        self.read(node, "a combo box", |widget| match &widget.role {
            Role::ComboBox(combo_box) => Some((combo_box.selection, combo_box.choices.len())),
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
