//! Where a node takes the pointer, if that is not where it draws.

use std::sync::Arc;

use quadrille_draw::{Rect, glam::Vec2};

use crate::{NodeId, Shape};

/// An area of a node's own space in which [`Scene::hit_test`](crate::Scene::hit_test) finds the node
/// itself, in place of what it draws. A group is found there if none of its children is.
#[derive(Clone, Debug, PartialEq)]
pub struct HitArea {
    rect: Rect,
    pub(crate) outline: Outline,
    pub(crate) is_opaque: bool,
    pub(crate) confines: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    Whole,
    Shape(Shape),
    Bitmap { place: Rect, size: [u32; 2], bits: Arc<[u8]> },
    Node(NodeId),
}

impl HitArea {
    /// A rectangle.
    pub fn new(rect: impl Into<Rect>) -> Self {
        Self { rect: rect.into(), outline: Outline::Whole, is_opaque: true, confines: false }
    }

    /// Keeps the part that a shape covers.
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { outline: Outline::Shape(shape), ..self }
    }

    /// Keeps the part where a bitmap that is stretched over `place` has a 1. Its rows follow each
    /// other without padding, and the lowest bit of a byte comes first.
    #[must_use]
    pub fn with_bitmap(self, place: impl Into<Rect>, size: [u32; 2], bits: Arc<[u8]>) -> Self {
        Self { outline: Outline::Bitmap { place: place.into(), size, bits }, ..self }
    }

    /// Keeps the part that the hit area of another node covers, even while that node is hidden.
    #[must_use]
    pub fn with_area_of(self, node: NodeId) -> Self {
        Self { outline: Outline::Node(node), ..self }
    }

    /// Sets whether the node itself is found in the area, as it is by default.
    #[must_use]
    pub fn with_opaque(self, is_opaque: bool) -> Self {
        Self { is_opaque, ..self }
    }

    /// Sets whether the node's children are found only inside the area.
    #[must_use]
    pub fn with_confinement(self, confines: bool) -> Self {
        Self { confines, ..self }
    }

    /// The rectangle.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Whether it holds a point, leaving aside the area of any other node.
    pub(crate) fn contains(&self, point: Vec2) -> bool {
        self.rect.contains(point)
            && match &self.outline {
                Outline::Whole | Outline::Node(_) => true,
                Outline::Shape(shape) => shape.contains(point),
                Outline::Bitmap { place, size: [width, height], bits } => {
                    let share = (point - place.min) / place.size();
                    let [x, y] = [share.x * *width as f32, share.y * *height as f32];
                    let bit =
                        (y as usize).saturating_mul(*width as usize).saturating_add(x as usize);
                    place.contains(point)
                        && bits.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 == 1)
                }
            }
    }
}
