//! Solid quads that share their corners, such as the fringe of a shape.

use quadrille_draw::{
    Color, Rect, Vertex,
    glam::{Vec2, Vec2Swizzles, Vec4, Vec4Swizzles},
    internal::{QuadRef, Record},
};

use super::Mesh;
use crate::Brush;

impl Mesh {
    /// Adds a solid quad between each rung and the next, in two records for each. A rung is a point
    /// on the left in `xy` and one on the right in `zw`, and each side has one colour.
    ///
    /// A strip with a point that is not finite is dropped.
    #[inline]
    pub(crate) fn push_strip(
        &mut self,
        colors: [Color; 2],
        rungs: impl ExactSizeIterator<Item = Vec4>,
    ) {
        let Some(quads @ 1..) = (rungs.len() as u32).checked_sub(1) else { return };
        let placement = self.placement;
        let scale = placement.scale.xyxy();
        let offset = placement.offset.xyxy();
        let colors = colors.map(|color| placement.color(color));
        let attributes = Brush::SOLID.attributes.with_state(placement.state);
        let corner =
            |at: Vec2, color| Record::corner(Vertex::new(at, Vec2::ZERO, color), attributes);

        // A strip that follows another is joined to it, so that both are one part. The extra rung
        // between them repeats a point of each, which makes two *joints*: quads without area.
        let end = self.records.len();
        let joins = self.parts.last().is_some_and(|last| last.first.stride() == 2);
        let start = end + if joins { 2 } else { 0 };
        self.records.resize(start + 2 * rungs.len(), corner(Vec2::ZERO, colors[0]));
        let mut least = Vec4::INFINITY;
        let mut most = Vec4::NEG_INFINITY;
        let mut sum = Vec4::ZERO;
        for (rung, records) in rungs.zip(self.records[start..].as_chunks_mut().0) {
            let placed = rung * scale + offset;
            least = least.min(placed);
            most = most.max(placed);
            sum += placed;
            *records = [corner(placed.xy(), colors[0]), corner(placed.zw(), colors[1])];
        }
        let bounds = Rect { min: least.xy().min(least.zw()), max: most.xy().max(most.zw()) };
        if bounds.is_empty() || !sum.is_finite() {
            return self.records.truncate(end);
        }
        if joins {
            self.records[end] = self.records[start + 1];
            self.records[end + 1] = self.records[end - 2];
        }
        let has_ink = colors.iter().any(|color| color.a > 0);
        self.extend_parts(&Brush::SOLID, QuadRef::strip(start as u32), bounds, has_ink);
        if let Some(part) = self.parts.last_mut() {
            part.quads += quads - 1 + if joins { 2 } else { 0 };
        }
    }
}
