//! What a press becomes as it moves or waits: a capture, a scroll, a drag or a long press.

use quadrille_draw::glam::Vec2;
use quadrille_scene::{NodeId, Scene};

use super::Ui;
use crate::{
    Event, Overlay, PointerId,
    pointer::{Carried, Gesture, Grasp, Press},
    surface::to_local,
    widget::Role,
};

/// FairyGUI's speeds of a fling are for a phone with this many pixels along its longer side.
const REFERENCE_SCREEN: f32 = 1136.0;

impl Ui {
    /// A widget that captures is pressed. Returns none if the press has done all that it will.
    pub(super) fn grasp(&mut self, scene: &mut Scene, node: NodeId, point: Vec2) -> Option<Grasp> {
        let (local, surface) = (to_local(scene, node, point)?, &mut self.surface);
        match &mut self.widgets.edit(node)?.role {
            &mut Role::Handle(Some(window)) => {
                let parent = scene.parent(window).ok()??;
                scene.reparent(window, parent, usize::MAX).ok()?;
                return Some(Grasp::Window(
                    scene.position(window).ok()? - to_local(scene, parent, point)?,
                ));
            }
            Role::Slider(slider) => {
                let (share, is_on_grip) = slider.share_at(scene, surface, node, local);
                if !is_on_grip && slider.slide_to(share) {
                    surface.emit(Event::Slid { node, value: slider.value() });
                }
                return Some(Grasp::Grip(if is_on_grip { slider.share() - share } else { 0.0 }));
            }
            Role::ScrollBar(bar, pane) => {
                return bar.press(surface, self.panes.scroller_mut(*pane)?, local).map(Grasp::Grip);
            }
            Role::TextBox(field) => {
                field.point_at(scene, local, self.pointers.press_count(node), self.modifiers.shift)
            }
            _ => {}
        }
        Some(Grasp::Anywhere)
    }

    /// A pointer has moved.
    pub(super) fn continue_press(&mut self, scene: &mut Scene, index: usize) {
        let pointer = &self.pointers.all[index];
        let (id, point) = (pointer.id, pointer.point);
        let Some(mut press) = pointer.press else { return };
        let pixels = (point - press.origin).abs().max_element() * self.surface.view.scale();
        press.pixels = pixels;
        press.most_pixels = press.most_pixels.max(pixels);
        press.long_press = press.long_press.filter(|_| !press.has_strayed(id));
        if matches!(press.gesture, Gesture::Undecided | Gesture::Held) {
            self.decide(scene, id, point, &mut press, pixels);
        }
        match press.gesture {
            Gesture::Captured(node, grasp) => {
                _ = self.drag_widget(scene, id, node, grasp, [press.origin, point])
            }
            Gesture::Scrolling(pane) => {
                if let (Some(moved), Some(scroller)) =
                    (way_in(scene, pane, press.origin, point), self.panes.scroller_mut(pane))
                {
                    scroller.drag(moved);
                }
            }
            _ => {}
        }
        self.pointers.all[index].press = Some(press);
    }

    pub(super) fn take_long_presses(&mut self, scene: &mut Scene) {
        for index in 0..self.pointers.all.len() {
            let pointer = &mut self.pointers.all[index];
            let Some(press) = &mut pointer.press else { continue };
            let is_due = press.long_press.take_if(|due| *due <= self.surface.now).is_some();
            let (Some(node), Some(target), point, true) =
                (press.listener, press.target, pointer.point, is_due)
            else {
                continue;
            };
            press.gesture = Gesture::Held;
            if self.widgets.get(node).is_some_and(|widget| widget.long_press) {
                self.surface.emit(Event::LongPressed { node, target, point });
            }
            if self.pointers.all[index].id.is_touch()
                && self.open_menu(scene, node, Overlay::at(point))
            {
                self.end_press(scene, index, false);
            }
        }
    }

    pub(super) fn release_pane(&mut self, id: PointerId, node: NodeId, is_released: bool) {
        let view = self.surface.view;
        let longer_side = view.size().into_iter().max().filter(|&side| side > 0 && id.is_touch());
        let pixels = view.scale() * longer_side.map_or(1.0, |side| REFERENCE_SCREEN / side as f32);
        let pulled = self.panes.scroller_mut(node).and_then(|scroller| {
            scroller.release(if is_released { pixels } else { 0.0 }, id.is_touch())
        });
        if let Some(edge) = pulled.filter(|_| is_released) {
            self.surface.emit(Event::Pulled { node, edge });
        }
    }

    /// Finds what the carried payload is over, and moves its ghost there.
    pub(super) fn aim_cargo(&mut self, scene: &mut Scene) {
        let Some(carried) = &mut self.carried else { return };
        let (under, point) = match carried.carrier.and_then(|id| self.pointers.index_of(id)) {
            Some(index) => {
                (self.pointers.all[index].hovered.first().copied(), self.pointers.all[index].point)
            }
            None => (self.focus.node, self.focus.frame.center().lerp(self.focus.frame.min, 0.5)),
        };
        let target = under.and_then(|under| {
            self.widgets.around(scene, under).find(|(_, widget)| widget.is_drop_target)
        });
        carried.target =
            target.map(|(node, _)| node).filter(|&node| self.widgets.is_enabled(scene, node));
        carried.show(scene, &self.surface, point);
    }

    pub(super) fn put_down(&mut self, scene: &mut Scene, is_dropped: bool) {
        if let Some(carried) = self.carried.take() {
            carried.put_down(scene, &mut self.surface, is_dropped);
        }
        for press in self.pointers.all.iter_mut().filter_map(|pointer| pointer.press.as_mut()) {
            if press.gesture == Gesture::Carrying {
                press.gesture = Gesture::Spent;
            }
        }
    }

    /// A mouse picks a payload up at once. A finger scrolls instead if it goes the way of a pane, unless
    /// it has been held first.
    fn decide(
        &mut self,
        scene: &Scene,
        id: PointerId,
        point: Vec2,
        press: &mut Press,
        pixels: f32,
    ) {
        let Some(target) = press.target.filter(|&target| scene.contains(target)).or(press.listener)
        else {
            return;
        };
        if !self.widgets.is_enabled(scene, target) {
            return;
        }
        let pane = self
            .pane_for(scene, target, press.origin, point)
            .filter(|_| press.gesture != Gesture::Held);
        let mut sources = self
            .widgets
            .around(scene, target)
            .filter_map(|(node, widget)| Some((node, widget.payload?)));
        let source =
            sources.next().filter(|_| self.carried.is_none() && (pane.is_none() || !id.is_touch()));
        drop(sources);
        press.gesture = match (source, pane) {
            (Some((source, payload)), _) if pixels >= id.carry_pixels() => {
                self.carried = Some(Carried::pick_up(&mut self.surface, source, payload, Some(id)));
                Gesture::Carrying
            }
            (None, Some((pane, units))) if units >= id.scroll_units() => {
                self.panes.grab(pane);
                Gesture::Scrolling(pane)
            }
            _ => return,
        };
        self.tell_release(id, press);
    }

    /// The innermost pane that scrolls the way that a pointer has mostly gone, and how far that is. One
    /// with somewhere to go comes before one that can only be pulled.
    fn pane_for(
        &self,
        scene: &Scene,
        target: NodeId,
        origin: Vec2,
        point: Vec2,
    ) -> Option<(NodeId, f32)> {
        [true, false].into_iter().find_map(|needs_reach| {
            self.panes.around(scene, target).find_map(|(node, pane)| {
                let moved = way_in(scene, node, origin, point)?.abs();
                pane.design
                    .scroller
                    .takes_drag(moved.max_position(), needs_reach)
                    .then(|| (node, moved.max_element()))
            })
        })
    }

    fn drag_widget(
        &mut self,
        scene: &mut Scene,
        pointer: PointerId,
        node: NodeId,
        grasp: Grasp,
        [origin, point]: [Vec2; 2],
    ) -> Option<()> {
        let (local, surface) = (to_local(scene, node, point)?, &mut self.surface);
        match (&mut self.widgets.edit(node)?.role, grasp) {
            (&mut Role::Handle(Some(window)), Grasp::Window(offset)) => {
                // The spot that is held stays on screen, so the window can always be taken again.
                let screen = surface.layouts.safe_area();
                let held = to_local(
                    scene,
                    scene.parent(window).ok()??,
                    point.min(screen.max).max(screen.min),
                )?;
                scene
                    .set_position(
                        window,
                        (held + offset).map(|length| surface.snap(length.into()) as f32),
                    )
                    .ok()?;
                surface.emit(Event::Dragged { node, point, pointer });
            }
            (Role::Handle(_), _) => surface.emit(Event::Dragged { node, point, pointer }),
            (Role::Slider(slider), Grasp::Grip(offset)) => {
                let (share, _) = slider.share_at(scene, surface, node, local);
                if slider.slide_to(share + offset) {
                    surface.emit(Event::Slid { node, value: slider.value() });
                }
            }
            (Role::ScrollBar(bar, pane), Grasp::Grip(position)) => {
                bar.drag(
                    surface,
                    self.panes.scroller_mut(*pane)?,
                    position,
                    way_in(scene, node, origin, point)?,
                );
            }
            (Role::TextBox(field), _) if self.pointers.press_count(node) == 1 => {
                field.point_at(scene, local, 1, true)
            }
            _ => {}
        }
        Some(())
    }
}

/// From one point in UI units to another, in a node's own space.
fn way_in(scene: &Scene, node: NodeId, from: Vec2, to: Vec2) -> Option<Vec2> {
    Some(to_local(scene, node, to)? - to_local(scene, node, from)?).filter(|way| way.is_finite())
}
