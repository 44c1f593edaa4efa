//! Every widget, its state, and the nodes that show that.

use quadrille_draw::Rect;
use quadrille_scene::{HitArea, NodeId, Scene, internal::Observe};

use super::{Role, State, When, Widget};
use crate::{Error, Event, NodeMap, edit::Field, surface::Surface};

#[derive(Debug, Default)]
pub(crate) struct Widgets {
    /// A new widget has no state yet.
    widgets: NodeMap<(Widget, Option<State>)>,
    /// The radio button that is on in each group.
    radios: NodeMap<NodeId>,
    /// Those whose parts or whose state may be out of date.
    outdated: Vec<NodeId>,
    /// Those that were hovered, pressed or the like at the last update, which may have ended since.
    transient: Vec<NodeId>,
}

impl Widgets {
    pub(crate) fn insert(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        node: NodeId,
        mut widget: Widget,
    ) -> Result<(), Error> {
        Self::check(scene, node, &widget)?;
        self.remove(scene, surface, node);
        scene.watch(node)?;
        widget.tints.retain(|tint| tint.0.is_some());
        for index in 0..widget.tints.len() {
            let part = widget.tints[2 * index].1;
            widget.tints.insert(0, (None, part, scene.color(part)?));
        }
        // A focus ring must not push the widget's neighbours aside.
        for &(when, part) in &widget.shown {
            if !matches!(when, When::Selected | When::Unselected) {
                surface.layouts.set_decoration(scene, part, true);
            }
        }
        let mut hidden = Vec::from_iter(widget.tooltip.into_iter().chain(widget.menu));
        match &mut widget.role {
            Role::Slider(slider) => {
                surface.layouts.set_natural_size(scene, node, slider.size);
                for part in slider.fill.into_iter().chain(slider.grip) {
                    surface.layouts.set_floating(scene, part, Some([None; 2]));
                }
            }
            Role::ComboBox(combo_box) => {
                hidden.push(combo_box.list);
                for (index, &option) in combo_box.choices.iter().enumerate() {
                    if self.get(option).is_none() {
                        self.insert(scene, surface, option, Widget::button())?;
                    }
                    self.set_selected(option, index == combo_box.selection);
                }
            }
            Role::TextBox(field) => field.attach(scene, surface, node)?,
            _ => {}
        }
        // One that is shared may be showing for another widget.
        for part in hidden.into_iter().filter(|&part| !surface.layouts.is_floating(part)) {
            scene.set_visible(part, false)?;
        }
        let selected = widget.selected;
        self.widgets.insert(node, (widget, None));
        self.set_selected(node, selected);
        Ok(())
    }

    fn check(scene: &Scene, node: NodeId, widget: &Widget) -> Result<(), Error> {
        let looks =
            widget.shown.iter().map(|look| look.1).chain(widget.tints.iter().map(|tint| tint.1));
        let mut parts =
            Vec::from_iter(looks.chain(widget.tooltip).chain(widget.menu).chain([node]));
        match &widget.role {
            Role::Slider(slider) => {
                slider.fill.map(|fill| scene.size(fill)).transpose()?;
                parts.extend(slider.grip);
            }
            Role::ComboBox(combo_box) => {
                combo_box.caption.map(|caption| scene.label(caption)).transpose()?;
                Error::check_index(node, combo_box.selection, combo_box.choices.len().max(1))?;
                parts.extend(combo_box.choices.iter().chain([&combo_box.list]));
            }
            Role::Handle(window) => parts.extend(window),
            _ => {}
        }
        Ok(parts.into_iter().try_for_each(|part| scene.visible(part).map(drop))?)
    }

    pub(crate) fn remove(&mut self, scene: &mut Scene, surface: &mut Surface, node: NodeId) {
        let Some((widget, _)) = self.widgets.remove(&node) else { return };
        for (_, part) in widget.shown {
            surface.layouts.set_decoration(scene, part, false);
        }
        for (_, part, color) in widget.tints.into_iter().filter(|tint| tint.0.is_none()) {
            _ = scene.set_color(part, color);
        }
        match widget.role {
            Role::Radio(group) if self.radios.get(&group) == Some(&node) => {
                _ = self.radios.remove(&group)
            }
            Role::TextBox(field) => field.detach(scene),
            _ => {}
        }
    }

    pub(crate) fn get(&self, node: NodeId) -> Option<&Widget> {
        self.widgets.get(&node).map(|(widget, _)| widget)
    }

    /// The widget, for a change that may show.
    pub(crate) fn edit(&mut self, node: NodeId) -> Option<&mut Widget> {
        let (widget, _) = self.widgets.get_mut(&node)?;
        if self.outdated.last() != Some(&node) {
            self.outdated.push(node);
        }
        Some(widget)
    }

    pub(crate) fn state(&self, node: NodeId) -> Option<State> {
        self.widgets.get(&node).map(|(_, state)| state.unwrap_or_default())
    }

    pub(crate) fn field(&self, node: NodeId) -> Option<&Field> {
        if let Role::TextBox(field) = &self.get(node)?.role { Some(field) } else { None }
    }

    pub(crate) fn edit_field(&mut self, node: NodeId) -> Option<&mut Field> {
        self.field(node)?;
        if let Role::TextBox(field) = &mut self.edit(node)?.role { Some(field) } else { None }
    }

    /// The widgets at or above a node, the innermost first.
    pub(crate) fn around<'a>(
        &'a self,
        scene: &'a Scene,
        node: NodeId,
    ) -> impl Iterator<Item = (NodeId, &'a Widget)> {
        scene.ancestors(node).filter_map(|node| Some((node, self.get(node)?)))
    }

    /// Whether no widget at or above a node is disabled.
    pub(crate) fn is_enabled(&self, scene: &Scene, node: NodeId) -> bool {
        self.around(scene, node).all(|(_, widget)| widget.enabled)
    }

    pub(crate) fn is_settled(&self) -> bool {
        self.outdated.is_empty()
    }

    /// Switches off the other of a radio button's group.
    pub(crate) fn set_selected(&mut self, node: NodeId, selected: bool) {
        let Some(widget) = self.edit(node) else { return };
        widget.selected = selected;
        if let (Role::Radio(group), true) = (&widget.role, selected) {
            let group = *group;
            if let Some(other) = self.radios.insert(group, node).filter(|&other| other != node) {
                self.set_selected(other, false);
            }
        }
    }

    /// Does nothing to what is not a combo box.
    pub(crate) fn choose(&mut self, node: NodeId, index: usize) {
        let Some(Widget { role: Role::ComboBox(combo_box), .. }) = self.edit(node) else { return };
        let earlier = std::mem::replace(&mut combo_box.selection, index);
        let [earlier, chosen] = [earlier, index].map(|index| combo_box.choices.get(index).copied());
        if let Some(earlier) = earlier {
            self.set_selected(earlier, false);
        }
        if let Some(chosen) = chosen {
            self.set_selected(chosen, true);
        }
    }

    /// Updates the parts and the states of those that have changed. `conditions` are those of [`When`]
    /// that hold now and that a widget does not know by itself.
    pub(crate) fn update(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        conditions: &[(NodeId, When)],
    ) {
        let changed = self.outdated.len();
        self.outdated.append(&mut self.transient);
        self.transient.extend(conditions.iter().map(|&(node, _)| node));
        self.outdated.extend(&self.transient);
        for (index, node) in self.outdated.drain(..).enumerate() {
            let Some((widget, shown)) = self.widgets.get_mut(&node) else { continue };
            let own = State::default()
                .with(When::Selected, widget.selected)
                .with(When::Unselected, !widget.selected)
                .with(When::Disabled, !widget.enabled);
            let state = conditions
                .iter()
                .fold(own, |state, &(other, when)| state.with(when, other == node));
            let earlier = shown.replace(state);
            if earlier != Some(state) {
                show_state(scene, widget, state);
            }
            if earlier.unwrap_or(own) != state {
                surface.emit(Event::StateChanged { node, state });
            }
            if index < changed || earlier != Some(state) {
                show_parts(scene, surface, node, widget, state);
            }
        }
    }
}

fn show_state(scene: &mut Scene, widget: &Widget, state: State) {
    for &(_, part) in &widget.shown {
        _ = scene.set_visible(
            part,
            widget.shown.iter().any(|&(when, other)| other == part && state.is(when)),
        );
    }
    for &(_, part, color) in
        widget.tints.iter().filter(|tint| tint.0.is_none_or(|when| state.is(when)))
    {
        _ = scene.set_color(part, color);
    }
}

fn show_parts(
    scene: &mut Scene,
    surface: &Surface,
    node: NodeId,
    widget: &mut Widget,
    state: State,
) {
    let own_size = match &mut widget.role {
        Role::Slider(slider) => {
            slider.show(scene, surface, node);
            Some(slider.size)
        }
        Role::ComboBox(combo_box) => {
            combo_box.show(scene);
            None
        }
        Role::TextBox(field) => Some(field.show(scene, surface, node, state.is(When::Focused))),
        _ => None,
    };
    // A rect, an image or a shape has taken the size of its box.
    if let Some(size) =
        surface.layouts.size(node).or(own_size).filter(|_| scene.size(node).is_err())
    {
        _ = scene.set_hit_area(node, HitArea::new(Rect::from_size(size)));
    }
}
