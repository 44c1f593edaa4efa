//! Sliders.

use std::ops::RangeInclusive;

use quadrille_draw::glam::Vec2;
use quadrille_scene::{NodeId, Scene};

use crate::{
    Direction,
    builders::builders,
    layout::clamp_size,
    surface::{Surface, move_along, resize_along},
};

/// A slider without a step takes this many presses of a key from end to end.
const KEY_STEPS: f64 = 20.0;

/// A number on a track, for [`Widget::slider`](crate::Widget::slider).
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    pub(super) size: Vec2,
    ends: [f64; 2],
    value: f64,
    step: f64,
    pub(super) fill: Option<NodeId>,
    pub(super) grip: Option<NodeId>,
}

impl Slider {
    /// The track is the widget's box, of this size unless a layout gives it another. The value rises to
    /// the right, or upwards if the size is taller than wide.
    pub fn new(size: impl Into<Vec2>, range: RangeInclusive<f64>, value: f64) -> Self {
        let ends =
            <[f64; 2]>::from(range.into_inner()).map(|end| if end.is_finite() { end } else { 0.0 });
        let mut slider = Self {
            size: clamp_size(size),
            ends,
            value: ends[0],
            step: 0.0,
            fill: None,
            grip: None,
        };
        slider.set_value(value);
        slider
    }

    builders! {
        /// Has the player set only whole steps from the start of the range, or its end.
        with_step(step: f64);
        /// Sets a rect, an image or a shape in the widget, which reaches from the start to the value.
        with_fill(fill: NodeId);
        /// Sets a node in the widget, which is moved along the middle of the track.
        with_grip(grip: NodeId);
    }

    pub(crate) fn value(&self) -> f64 {
        self.value
    }

    /// Returns whether that was a change.
    pub(crate) fn set_value(&mut self, value: f64) -> bool {
        let [start, end] = self.ends;
        let value =
            if value.is_nan() { self.value } else { value.clamp(start.min(end), start.max(end)) };
        std::mem::replace(&mut self.value, value) != value
    }

    /// Goes to the step that is nearest to a share of the range. Returns whether that was a change.
    pub(crate) fn slide_to(&mut self, share: f64) -> bool {
        let [start, end] = self.ends;
        let way = (end - start) * share;
        // Dividing by 10 gives 0.3 where multiplying by 0.1 does not.
        let stepped = (way / self.step).round() / self.step.recip();
        self.set_value(if share >= 1.0 {
            end
        } else {
            start + if self.step > 0.0 { stepped } else { way }
        })
    }

    /// Returns whether it changed, or none if it does not lie that way.
    pub(crate) fn nudge(&mut self, direction: Direction) -> Option<bool> {
        let range = (self.ends[1] - self.ends[0]).abs();
        let share = if self.step > 0.0 { self.step / range } else { KEY_STEPS.recip() };
        let is_more = matches!(direction, Direction::Right | Direction::Up);
        (direction.axis() == self.axis())
            .then(|| self.slide_to(self.share() + if is_more { share } else { -share }))
    }

    /// The share of the range at a point of the widget's space, and whether the grip is there.
    pub(crate) fn share_at(
        &self,
        scene: &Scene,
        surface: &Surface,
        node: NodeId,
        point: Vec2,
    ) -> (f64, bool) {
        let (length, grip) = self.lengths(scene, surface, node);
        let along = if self.axis() == 0 { point.x } else { length - point.y };
        let travel = (length - grip).max(1.0);
        let share = f64::from((along - grip / 2.0) / travel);
        (share, (share - self.share()).abs() <= f64::from(grip / 2.0 / travel))
    }

    pub(crate) fn share(&self) -> f64 {
        let share = (self.value - self.ends[0]) / (self.ends[1] - self.ends[0]);
        if share.is_finite() { share } else { 0.0 }
    }

    pub(super) fn show(&self, scene: &mut Scene, surface: &Surface, node: NodeId) {
        let ((length, grip), axis) = (self.lengths(scene, surface, node), self.axis());
        let filled = surface.snap(f64::from(length - grip) * self.share()) as f32 + grip / 2.0;
        let center = if axis == 0 { filled } else { length - filled };
        if let Some(fill) = self.fill {
            resize_along(scene, fill, axis, filled);
            move_along(scene, fill, axis, if axis == 0 { 0.0 } else { center });
        }
        if let Some(grip) = self.grip {
            let middle = surface.local_frame(scene, grip).center();
            let breadth = surface.layouts.size(node).unwrap_or(self.size)[1 - axis];
            move_along(scene, grip, axis, center - middle[axis]);
            move_along(
                scene,
                grip,
                1 - axis,
                surface.snap((breadth / 2.0 - middle[1 - axis]).into()) as f32,
            );
        }
    }

    fn axis(&self) -> usize {
        usize::from(self.size.y > self.size.x)
    }

    /// The lengths of the track and of the grip.
    fn lengths(&self, scene: &Scene, surface: &Surface, node: NodeId) -> (f32, f32) {
        let grip = self.grip.map_or(Vec2::ZERO, |grip| surface.local_frame(scene, grip).size());
        (surface.layouts.size(node).unwrap_or(self.size)[self.axis()], grip[self.axis()])
    }
}
