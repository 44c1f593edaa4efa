//! A mesh as records, which the scene and the typesetter read and write directly.

use quadrille_draw::{
    Color, Rect,
    glam::{Vec2Swizzles, Vec4, Vec4Swizzles},
    internal::{Attributes, QuadRef, Record},
};

use super::{Mesh, Part, Placement};
use crate::{Brush, Patch};

/// Whole texels and the way to read them, prepared for [`MeshTables::try_push_run`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    texels: [u16; 4],
    attributes: Attributes,
}

impl Tile {
    /// The tile, unless the texels are not whole numbers.
    pub fn new(brush: &Brush, texels: Rect) -> Option<Self> {
        let texels = Patch::new(texels, texels).whole_texels()?;
        Some(Self { texels, attributes: brush.attributes })
    }
}

/// What is inside a [`Mesh`].
pub trait MeshTables {
    /// [`Mesh::clear`], with the placement of the quads to come.
    fn reset(&mut self, placement: Placement);

    /// The quads.
    fn records(&self) -> &[Record];

    /// The quads in groups, first to last.
    fn parts(&self) -> &[Part];

    /// Does what [`Mesh::push_patch`] would do for each quad, but checks and groups them only once.
    /// Their rectangles must have area, and their brushes must share a draw with `brush`.
    ///
    /// If an item is `None`, or a quad is not finite, nothing is added and the result is false.
    #[must_use]
    fn try_push_run(
        &mut self,
        brush: &Brush,
        color: Color,
        quads: impl Iterator<Item = Option<(Rect, Tile)>>,
    ) -> bool;
}

impl MeshTables for Mesh {
    #[inline]
    fn reset(&mut self, placement: Placement) {
        self.placement = placement;
        self.records.clear();
        self.parts.clear();
    }

    #[inline]
    fn records(&self) -> &[Record] {
        &self.records
    }

    #[inline]
    fn parts(&self) -> &[Part] {
        &self.parts
    }

    #[inline]
    fn try_push_run(
        &mut self,
        brush: &Brush,
        color: Color,
        quads: impl Iterator<Item = Option<(Rect, Tile)>>,
    ) -> bool {
        let placement = self.placement;
        let start = self.records.len();
        let scale = placement.scale.xyxy();
        let offset = placement.offset.xyxy();
        let color = placement.color(color);
        let stored = brush.stored_color(color);
        let (mut least, mut most) = (Vec4::INFINITY, Vec4::NEG_INFINITY);
        for quad in quads {
            let Some((rect, tile)) = quad else {
                self.records.truncate(start);
                return false;
            };
            let sides = Vec4::from((rect.min, rect.max)) * scale + offset;
            least = least.min(sides);
            most = most.max(sides);
            let rect = Rect { min: sides.xy(), max: sides.zw() };
            let attributes = tile.attributes.with_state(placement.state);
            self.records.push(Record::rect(rect, tile.texels, stored, attributes));
        }
        let Some(later) = (self.records.len() - start).checked_sub(1) else { return true };
        if !(most - least).is_finite() {
            self.records.truncate(start);
            return false;
        }
        let bounds = Rect { min: least.xy().min(least.zw()), max: most.xy().max(most.zw()) };
        self.extend_parts(brush, QuadRef::rect(start as u32), bounds, color.a > 0);
        if let Some(part) = self.parts.last_mut() {
            part.quads += later as u32;
        }
        true
    }
}
