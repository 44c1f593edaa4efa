//! The mouse and the fingers: where each is, and what its press has become.

mod carried;

use std::time::Duration;

use quadrille_draw::glam::Vec2;
use quadrille_scene::NodeId;

use crate::PointerId;
pub(crate) use carried::Carried;

const DOUBLE_CLICK: Duration = Duration::from_millis(350);
const LONG_PRESS: Duration = Duration::from_millis(500);
/// A press that has ever been further away is no strict click.
const STRAY_PIXELS: f32 = 50.0;
/// Further fingers are ignored.
const MOST_POINTERS: usize = 16;

impl PointerId {
    pub(crate) fn is_touch(self) -> bool {
        self != Self::Mouse
    }

    /// A release within this many pixels of the press is a click on what was pressed, wherever it is.
    pub(crate) fn click_pixels(self) -> f32 {
        if self.is_touch() { 50.0 } else { 10.0 }
    }

    /// How many pixels it takes to pick something up.
    pub(crate) fn carry_pixels(self) -> f32 {
        if self.is_touch() { 10.0 } else { 4.0 }
    }

    /// How many units it takes to drag a pane.
    pub(crate) fn scroll_units(self) -> f32 {
        if self.is_touch() { 20.0 } else { 8.0 }
    }
}

#[derive(Debug)]
pub(crate) struct Pointer {
    pub(crate) id: PointerId,
    pub(crate) point: Vec2,
    /// What is under it and the ancestors of that, the innermost first.
    pub(crate) hovered: Vec<NodeId>,
    pub(crate) press: Option<Press>,
    /// Whether the UI took the press of the secondary button, and the widget that did.
    pub(crate) right_press: Option<(bool, Option<NodeId>)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Press {
    pub(crate) origin: Vec2,
    /// Whether it began on the UI. If not, it stays the game's wherever it goes.
    pub(crate) is_taken: bool,
    pub(crate) target: Option<NodeId>,
    /// The widgets that were told of it: the nearest, and a handle around that.
    pub(crate) listener: Option<NodeId>,
    pub(crate) handle: Option<NodeId>,
    pub(crate) gesture: Gesture,
    /// How many pixels it is from its origin along the farther axis, and the most that it has been.
    pub(crate) pixels: f32,
    pub(crate) most_pixels: f32,
    pub(crate) long_press: Option<Duration>,
    /// The widget whose pop-up it closed, which its click must not open again.
    pub(crate) dismissed: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// It may yet become a click, a scroll or a drag.
    Undecided,
    Captured(NodeId, Grasp),
    Scrolling(NodeId),
    Carrying,
    /// It was a long press.
    Held,
    /// It has had its effect, or lost its widget, and its release does nothing.
    Spent,
}

/// Where a widget was taken hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grasp {
    Anywhere,
    /// From the pointer to a window's position.
    Window(Vec2),
    /// From the pointer to a slider's value as a share of its range, or the position of a bar's pane.
    Grip(f64),
}

impl Press {
    pub(crate) fn new(origin: Vec2, is_taken: bool, target: Option<NodeId>) -> Self {
        Self {
            origin,
            is_taken,
            target,
            listener: None,
            handle: None,
            gesture: Gesture::Undecided,
            pixels: 0.0,
            most_pixels: 0.0,
            long_press: None,
            dismissed: None,
        }
    }

    /// Whether it has ever left the distance of a click.
    pub(crate) fn has_strayed(&self, pointer: PointerId) -> bool {
        self.most_pixels > pointer.click_pixels()
    }

    pub(crate) fn is_strict_click(&self, pointer: PointerId) -> bool {
        self.most_pixels <= STRAY_PIXELS && self.pixels <= pointer.click_pixels()
    }

    pub(crate) fn await_long_press(&mut self, now: Duration) {
        self.long_press = Some(now.saturating_add(LONG_PRESS));
    }
}

#[derive(Debug, Default)]
pub(crate) struct Pointers {
    pub(crate) all: Vec<Pointer>,
    last_press: Option<Series>,
}

/// Presses in quick succession on one widget.
#[derive(Clone, Copy, Debug)]
struct Series {
    node: NodeId,
    point: Vec2,
    time: Duration,
    count: u32,
}

impl Pointers {
    pub(crate) fn index_of(&self, id: PointerId) -> Option<usize> {
        self.all.iter().position(|pointer| pointer.id == id)
    }

    pub(crate) fn find_or_add(&mut self, id: PointerId, point: Vec2) -> Option<usize> {
        if self.index_of(id).is_none() && (self.all.len() < MOST_POINTERS || !id.is_touch()) {
            self.all.push(Pointer {
                id,
                point,
                hovered: Vec::new(),
                press: None,
                right_press: None,
            });
        }
        self.index_of(id)
    }

    pub(crate) fn presses(&self) -> impl Iterator<Item = &Press> {
        self.all.iter().filter_map(|pointer| pointer.press.as_ref())
    }

    /// Counts a press on a widget. One within `reach` of the last goes on from its count.
    pub(crate) fn count_press(&mut self, node: NodeId, point: Vec2, reach: f32, time: Duration) {
        let goes_on = |last: &Series| {
            last.node == node
                && time - last.time <= DOUBLE_CLICK
                && last.point.distance(point) <= reach
        };
        let count = self.last_press.filter(goes_on).map_or(1, |last| last.count.saturating_add(1));
        self.last_press = Some(Series { node, point, time, count });
    }

    /// How many presses in a row a widget has had.
    pub(crate) fn press_count(&self, node: NodeId) -> u32 {
        self.last_press.filter(|last| last.node == node).map_or(1, |last| last.count)
    }
}
