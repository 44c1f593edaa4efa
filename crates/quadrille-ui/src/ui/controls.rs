//! What a click does, and the overlays that open and close by it.

use quadrille_draw::glam::Vec2;
use quadrille_scene::{NodeId, Scene};

use super::Ui;
use crate::{Error, Event, Overlay, edit::Field, widget::Role};

impl Ui {
    /// `dismissed` is the widget whose pop-up this same press has closed.
    pub(super) fn click(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        target: NodeId,
        point: Vec2,
        dismissed: Option<NodeId>,
    ) {
        let Some(widget) = self.widgets.get(node) else { return };
        let level = self.overlays.level_around(scene, node);
        let around = level.map(|level| self.overlays.all()[level]);
        let is_in_menu = around.is_some_and(|open| open.design.is_menu);
        let mut stays_open = widget.captures() || !widget.focusable;
        match &widget.role {
            Role::Toggle | Role::Radio(_)
                if !(widget.selected && matches!(widget.role, Role::Radio(_))) =>
            {
                let selected = !widget.selected;
                self.widgets.set_selected(node, selected);
                self.surface.emit(Event::Toggled { node, selected });
            }
            Role::ComboBox(combo_box) if dismissed != Some(node) => {
                let (list, chosen) =
                    (combo_box.list, combo_box.choices.get(combo_box.selection).copied());
                let overlay = Overlay::below(node).with_menu(true);
                stays_open = self.open_overlay(scene, list, overlay, Some(node)).is_ok();
                if let Some(chosen) = chosen.filter(|&chosen| self.search(scene).can_focus(chosen))
                {
                    self.give_focus(scene, Some(chosen));
                }
            }
            _ if is_in_menu && widget.menu.is_some() => {
                stays_open =
                    dismissed == Some(node) || self.open_menu(scene, node, Overlay::beside(node))
            }
            _ => {}
        }
        self.surface.emit(Event::Clicked { node, target, point });
        let (Some(level), Some(open), true) = (level, around, is_in_menu && !stays_open) else {
            return;
        };
        let opener = open.opener.and_then(|opener| Some((opener, &self.widgets.get(opener)?.role)));
        let lowest = match opener {
            Some((opener, Role::ComboBox(combo_box))) if combo_box.list == open.node => {
                let Some(index) = combo_box.choices.iter().position(|&option| option == node)
                else {
                    return;
                };
                self.widgets.choose(opener, index);
                self.surface.emit(Event::Chosen { node: opener, index });
                level
            }
            // A submenu closes with the menus that led to it.
            _ => self.overlays.all()[..level]
                .iter()
                .rposition(|open| !open.design.is_menu)
                .map_or(0, |below| below + 1),
        };
        self.close_from(scene, lowest);
    }

    /// Opens the menu of a widget, or of the nearest above it that has one. Returns whether there was any.
    pub(super) fn open_menu(&mut self, scene: &mut Scene, below: NodeId, overlay: Overlay) -> bool {
        let found =
            self.widgets.around(scene, below).find_map(|(node, widget)| Some((node, widget.menu?)));
        let Some((node, menu)) = found else { return false };
        self.surface.emit(Event::MenuOpened { node, menu });
        self.open_overlay(scene, menu, overlay.with_menu(true), Some(node)).is_ok()
    }

    pub(super) fn open_overlay(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        overlay: Overlay,
        opener: Option<NodeId>,
    ) -> Result<(), Error> {
        if let Some(level) = self.overlays.level_of(node) {
            self.close_from(scene, level);
        }
        self.tooltips.hide(scene, &mut self.surface);
        self.overlays.push(
            scene,
            &mut self.surface,
            &mut self.tweens,
            (node, overlay),
            opener,
            self.focus.node,
        )?;
        self.lay_out(scene, false);
        let first = self.search(scene).first();
        self.give_focus(scene, first);
        Ok(())
    }

    pub(super) fn close_from(&mut self, scene: &mut Scene, level: usize) {
        let earlier = self.overlays.close_from(scene, &mut self.surface, &mut self.tweens, level);
        let restored = earlier.filter(|&earlier| self.search(scene).can_focus(earlier));
        self.give_focus(scene, restored);
        self.focus.needs_revealing = false;
    }

    /// `edit` returns whether the text changed. This returns whether a text box has the focus.
    pub(super) fn edit_text(&mut self, edit: impl FnOnce(&mut Field) -> bool) -> bool {
        let Some((node, field)) =
            self.focus.node.and_then(|node| Some((node, self.widgets.edit_field(node)?)))
        else {
            return false;
        };
        // Text that comes a character at a time is one change.
        if edit(field) && self.surface.events.back() != Some(&Event::TextChanged(node)) {
            self.surface.emit(Event::TextChanged(node));
        }
        true
    }
}
