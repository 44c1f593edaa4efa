//! What every part of a [`Ui`](crate::Ui) works with: the screen, the clock, the boxes and the events.

use std::{collections::VecDeque, time::Duration};

use quadrille_draw::{Rect, View, glam::Vec2};
use quadrille_scene::{NodeId, Scene};

use crate::{Event, layout::Layouts};

#[derive(Debug)]
pub(crate) struct Surface {
    pub(crate) view: View,
    pub(crate) now: Duration,
    pub(crate) layouts: Layouts,
    pub(crate) events: VecDeque<Event>,
    pub(crate) statistics: Statistics,
}

/// The work that a [`Ui`](crate::Ui) has done since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The nodes that hit tests and searches for the focus looked at.
    pub nodes_visited: u64,
    /// The nodes that were looked at to find the size of a group without a flow.
    pub nodes_measured: u64,
    /// How often a box was sized or its children were placed.
    pub boxes_laid_out: u64,
    /// How often a tween set a value.
    pub tweens_stepped: u64,
    /// How often a pane was brought up to date.
    pub panes_updated: u64,
}

impl Surface {
    pub(crate) fn new(view: View) -> Self {
        Self {
            view,
            now: Duration::ZERO,
            layouts: Layouts::new(view.bounds()),
            events: VecDeque::new(),
            statistics: Statistics::default(),
        }
    }

    pub(crate) fn emit(&mut self, event: Event) {
        self.events.push_back(event);
    }

    /// A node's box in its own space: that of its layout, or else its hit area, or else its content.
    pub(crate) fn local_frame(&self, scene: &Scene, node: NodeId) -> Rect {
        let laid_out = self.layouts.size(node).map(Rect::from_size);
        let frame = laid_out.or_else(|| Some(scene.hit_area(node).ok()??.rect()));
        let frame = frame.or_else(|| scene.local_bounds(node).ok());
        frame.filter(|frame| !frame.is_empty()).unwrap_or(Rect::from_size(Vec2::ONE))
    }

    /// A node's box in UI units.
    pub(crate) fn frame(&self, scene: &Scene, node: NodeId) -> Rect {
        scene.rect_to_ui(node, self.local_frame(scene, node)).unwrap_or(Rect::NOTHING)
    }

    /// The nearest whole pixel, in UI units. Text between pixels would blur.
    pub(crate) fn snap(&self, length: f64) -> f64 {
        let scale = f64::from(self.view.scale());
        (length * scale).round() / scale
    }
}

/// Whether a node is in the scene, and neither it nor an ancestor is hidden.
pub(crate) fn is_shown(scene: &Scene, node: NodeId) -> bool {
    scene.contains(node) && scene.ancestors(node).all(|node| scene.visible(node) == Ok(true))
}

/// Whether a node is `ancestor` or under it.
pub(crate) fn is_within(scene: &Scene, node: NodeId, ancestor: NodeId) -> bool {
    scene.ancestors(node).any(|node| node == ancestor)
}

pub(crate) fn to_local(scene: &Scene, node: NodeId, point: Vec2) -> Option<Vec2> {
    scene.to_local(node, point).ok()?
}

/// The upright rectangle, in a node's own space, around one in UI units.
pub(crate) fn rect_to_local(scene: &Scene, node: NodeId, rect: Rect) -> Rect {
    Rect::around(rect.corners().into_iter().filter_map(|corner| to_local(scene, node, corner)))
}

/// Sets the width (0) or the height (1) of a rect, an image or a shape.
pub(crate) fn resize_along(scene: &mut Scene, node: NodeId, axis: usize, length: f32) {
    if let Ok(mut size) = scene.size(node)
        && std::mem::replace(&mut size[axis], length) != length
    {
        _ = scene.set_size(node, size);
    }
}

pub(crate) fn move_along(scene: &mut Scene, node: NodeId, axis: usize, coordinate: f32) {
    if let Ok(mut position) = scene.position(node) {
        position[axis] = coordinate;
        _ = scene.set_position(node, position);
    }
}
