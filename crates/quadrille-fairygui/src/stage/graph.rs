//! Graphs: the editor's rectangles, ellipses and polygons.

use std::sync::Arc;

use quadrille_draw::{Color, glam::Vec2};
use quadrille_scene::{Join, Node, Scene, SceneError, Shape, Stroke};

use super::{ObjectId, Stage, paint, paint::Leaf};
use crate::format::{self, Outline};

#[derive(Debug)]
pub(super) struct Graph {
    design: Arc<format::Graph>,
    pub(super) fill: Color,
}

impl Graph {
    pub(super) fn shape(&self, size: Vec2) -> Shape {
        let design = &*self.design;
        let mut stroke = Stroke::new(design.line_width, design.line_color);
        let shape = match &design.outline {
            Outline::Rectangle([0.0, 0.0, 0.0, 0.0]) => Shape::rect(size),
            &Outline::Rectangle([top_left, top_right, bottom_left, bottom_right]) => {
                Shape::rounded_rect(size, [top_left, top_right, bottom_right, bottom_left])
            }
            Outline::Ellipse => Shape::ellipse(size),
            Outline::Polygon(points) => {
                stroke = stroke.with_join(Join::Bevel);
                Shape::polygon(points.iter().copied())
            }
            Outline::Regular { sides, start_angle, distances } => {
                let distances = (0..*sides).map(|corner| *distances.get(corner).unwrap_or(&1.0));
                Shape::star(size, *start_angle, distances)
            }
        };
        let shape = if self.fill.a > 0 { shape.with_fill(self.fill) } else { shape.without_fill() };
        if design.line_width > 0.0 { shape.with_stroke(stroke) } else { shape }
    }
}

/// Adds a graph's shape. A graph without a design draws nothing, and only holds a place.
pub(super) fn add_graph(stage: &mut Stage, id: ObjectId, design: Option<Arc<format::Graph>>) {
    let Some(design) = design else { return };
    let corners = match &design.outline {
        Outline::Polygon(points) => points.len(),
        Outline::Regular { sides, .. } => *sides,
        Outline::Rectangle(_) | Outline::Ellipse => 0,
    };
    stage.spend(id, corners * 16);
    stage.graphs.insert(id, Graph { fill: design.fill_color, design });
    stage.repaint(id);
}

pub(super) fn paint_graph(stage: &mut Stage, id: ObjectId) -> Result<(), SceneError> {
    let shape = stage.graphs[id].shape(stage.objects[id].size);
    let leaf = Leaf { position: Vec2::ZERO, color: Color::WHITE };
    paint::paint_leaf(stage, id, Some((shape, leaf)), Node::shape, Scene::set_shape)
}

pub(super) fn set_fill(stage: &mut Stage, id: ObjectId, color: Color) {
    stage.graphs[id].fill = color;
    stage.repaint(id);
}
