//! Collects quads into records, grouped by what can share a draw.

mod records;
mod strip;

use quadrille_draw::{
    Color, Material, Quad, Rect, Shader, TextureId, Vertex,
    glam::{Mat2, Vec2, Vec2Swizzles, Vec4Swizzles},
    internal::{QuadRef, Record, RectInternals, TexelLimits, stretches},
};

use crate::{Brush, Patch};
pub use records::{MeshTables, Tile};

/// What a [`Mesh`] bakes into each quad. Baking saves a small node a state of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Multiplies positions.
    pub scale: Vec2,
    /// Is then added to them.
    pub offset: Vec2,
    /// Multiplies alpha.
    pub alpha: f32,
    /// The index of the state that the records read.
    pub state: u32,
}

impl Default for Placement {
    fn default() -> Self {
        Self { scale: Vec2::ONE, offset: Vec2::ZERO, alpha: 1.0, state: 0 }
    }
}

impl Placement {
    /// The record and the part for one patch that is confined to its texels, without the cost of a
    /// [`Mesh`]. None unless the patch fits in one record.
    #[inline(always)]
    pub fn sprite(&self, brush: &Brush, patch: Patch, color: Color) -> Option<(Record, Part)> {
        let texels = patch.whole_texels().filter(|_| !patch.rect.is_empty())?;
        let (record, part) = self.record(brush, patch.rect, texels, color)?;
        Some(match brush.texture {
            Some(_) => (record.confined_to_itself(), part.showing(patch.texels.size())),
            None => (record, part),
        })
    }

    /// An upright quad, unless it is not finite.
    #[inline(always)]
    fn record(
        &self,
        brush: &Brush,
        rect: Rect,
        texels: [u16; 4],
        color: Color,
    ) -> Option<(Record, Part)> {
        let sides = rect.sides() * self.scale.xyxy() + self.offset.xyxy();
        let near = sides.xyxy();
        let far = sides.zwzw();
        let color = self.color(color);
        let part = Part {
            texture: brush.texture,
            shader: brush.shader,
            has_ink: color.a > 0,
            first: QuadRef::rect(0),
            quads: 1,
            bounds: Rect { min: near.min(far).xy(), max: near.max(far).zw() },
            density: 0.0,
        };
        let attributes = brush.attributes.with_state(self.state);
        let record =
            Record::rect(Rect::from_sides(sides), texels, brush.stored_color(color), attributes);
        (far - near).is_finite().then_some((record, part))
    }

    #[inline]
    fn point(&self, local: Vec2) -> Vec2 {
        local * self.scale + self.offset
    }

    #[inline]
    pub(crate) fn color(&self, color: Color) -> Color {
        if self.alpha == 1.0 { color } else { color.faded(self.alpha) }
    }
}

/// Consecutive quads with one texture, one shader and one form of record.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The texture; none if the quads are solid.
    pub texture: Option<TextureId>,
    /// The shader that they need.
    pub shader: Shader,
    /// Whether any of them has alpha.
    pub has_ink: bool,
    /// The first quad, counted from the mesh's first record.
    pub first: QuadRef,
    /// How many quads there are.
    pub quads: u32,
    /// The bounds of the quads as placed.
    pub bounds: Rect,
    /// The most texture coordinates to a unit in any direction, among confined images.
    pub density: f32,
}

impl Part {
    /// The part with the density of one upright quad that shows this many texels across and down.
    #[inline(always)]
    fn showing(self, texels: Vec2) -> Self {
        Self { density: (texels.abs() / self.bounds.size()).max_element(), ..self }
    }

    /// Its quads, from the records of its mesh.
    pub fn unpack(self, records: &[Record]) -> impl Iterator<Item = Quad> {
        (0..self.quads).filter_map(move |index| self.first.nth(index).read(records))
    }
}

/// Quads in the order of drawing. One without area, or that is not finite, is dropped.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub(crate) placement: Placement,
    pub(crate) records: Vec<Record>,
    pub(crate) parts: Vec<Part>,
}

impl Mesh {
    /// The quads, first to last, each with its texture and shader. They are what
    /// [`DrawList::push`](quadrille_draw::DrawList::push) takes.
    pub fn quads(&self) -> impl Iterator<Item = (Material, Quad)> {
        self.parts.iter().flat_map(|part| {
            let mut material = Material::default();
            material.texture = part.texture;
            material.variant.shader = part.shader;
            part.unpack(&self.records).map(move |quad| (material, quad))
        })
    }

    /// Empties the mesh, keeping its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.reset(Placement::default());
    }

    /// Adds an upright quad in one colour.
    #[inline]
    pub fn push_patch(&mut self, brush: &Brush, patch: Patch, color: Color) {
        self.push_oriented(brush, patch, false, color);
    }

    /// [`Mesh::push_patch`] for texels that may be `transposed`: their x then runs down the patch
    /// and their y across it. The quad takes one record if its texels are whole numbers, and else
    /// four.
    #[inline]
    pub(crate) fn push_oriented(
        &mut self,
        brush: &Brush,
        patch: Patch,
        transposed: bool,
        color: Color,
    ) {
        if patch.rect.is_empty() {
            return;
        }
        // A single record can only be confined to its own texels. A quad with other limits takes
        // four records, since a wide filter would reach past those limits.
        let is_loose =
            || brush.limits != TexelLimits::NONE && brush.limits != TexelLimits::new(patch.texels);
        let Some(texels) = patch.whole_texels().filter(|_| !is_loose()) else {
            return self.push_quad(brush, patch.oriented_vertices(transposed, [color; 4]));
        };
        if let Some((record, part)) = self.placement.record(brush, patch.rect, texels, color) {
            let first = QuadRef::rect(self.records.len() as u32);
            self.extend_parts(brush, first, part.bounds, part.has_ink);
            let is_confined = brush.limits != TexelLimits::NONE;
            let record = if is_confined { record.confined_to_itself() } else { record };
            let shown = patch.texels.size();
            self.raise_density(brush, || {
                part.showing(if transposed { shown.yx() } else { shown }).density
            });
            self.records.push(if transposed { record.transposed() } else { record });
        }
    }

    /// Adds any quad. Its triangles are corners 0 1 2 and 2 3 0.
    pub fn push_quad(&mut self, brush: &Brush, mut vertices: [Vertex; 4]) {
        for vertex in &mut vertices {
            vertex.position = self.placement.point(vertex.position);
            vertex.color = self.placement.color(vertex.color);
        }
        let bounds = Rect::around(vertices.map(|vertex| vertex.position));
        if bounds.is_empty() || !vertices.iter().all(|at| (at.position + at.uv * at.q).is_finite())
        {
            return;
        }
        let has_ink = vertices.iter().any(|vertex| vertex.color.a > 0);
        self.extend_parts(brush, QuadRef::corners(self.records.len() as u32), bounds, has_ink);
        self.raise_density(brush, || density(&vertices));
        let attributes = brush.attributes.with_state(self.placement.state);
        vertices.iter_mut().for_each(|vertex| vertex.color = brush.stored_color(vertex.color));
        self.records.extend(Record::corners(vertices, attributes, brush.limits));
    }

    /// Adds a convex polygon as a strip of quads, by pairing its points from both ends of the list.
    pub(crate) fn push_convex<T>(
        &mut self,
        brush: &Brush,
        points: &[T],
        vertex: impl Fn(&T) -> Vertex,
    ) {
        for rung in 0..points.len().saturating_sub(1) / 2 {
            let last = points.len() - 1 - rung;
            self.push_quad(brush, [rung, rung + 1, last - 1, last].map(|i| vertex(&points[i])));
        }
    }

    #[inline]
    pub(crate) fn extend_parts(
        &mut self,
        brush: &Brush,
        first: QuadRef,
        bounds: Rect,
        has_ink: bool,
    ) {
        let Brush { texture, shader, .. } = *brush;
        match self.parts.last_mut() {
            Some(last)
                if (last.texture, last.shader) == (texture, shader)
                    && last.first.stride() == first.stride() =>
            {
                last.quads += 1;
                last.has_ink |= has_ink;
                last.bounds = last.bounds.union(bounds);
            }
            _ => self.parts.push(Part {
                texture,
                shader,
                has_ink,
                first,
                quads: 1,
                bounds,
                density: 0.0,
            }),
        }
    }

    /// Notes the density of the latest quad.
    #[inline]
    fn raise_density(&mut self, brush: &Brush, density: impl FnOnce() -> f32) {
        if brush.limits != TexelLimits::NONE
            && !matches!(brush.shader, Shader::Text(_))
            && let Some(last) = self.parts.last_mut()
        {
            last.density = last.density.max(density());
        }
    }
}

/// [`Part::density`] of any quad. That of a projective quad varies across it, and is taken to be
/// infinite.
fn density(vertices: &[Vertex; 4]) -> f32 {
    if vertices.iter().any(|vertex| vertex.q != vertices[0].q) {
        return f32::INFINITY;
    }
    let of_triangle = |corners: [usize; 3]| {
        let [a, b, c] = corners.map(|index| vertices[index]);
        let sides = Mat2::from_cols(b.position - a.position, c.position - a.position);
        let texels = Mat2::from_cols(b.uv - a.uv, c.uv - a.uv);
        sides.try_inverse().map_or(0.0, |inverse| stretches(texels * inverse)[1])
    };
    of_triangle([0, 1, 2]).max(of_triangle([2, 3, 0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECT: Rect = Rect::new(1.0, 2.0, 3.0, 4.0);

    #[test]
    fn placement_is_baked_and_a_mirror_keeps_true_bounds() {
        let mut mesh = Mesh::default();
        let scale = Vec2::new(-2.0, 1.0);
        mesh.reset(Placement { scale, offset: Vec2::splat(10.0), alpha: 0.5, state: 7 });
        mesh.push_patch(&Brush::SOLID, Patch::new(RECT, RECT), Color::WHITE);
        let corner = mesh.quads().next().unwrap().1.vertices[0];
        assert_eq!((corner.position, corner.color.a), (Vec2::new(8.0, 12.0), 128));
        assert_eq!(mesh.records()[0].attributes().state(), 7);
        assert_eq!(mesh.parts()[0].bounds, Rect::new(2.0, 12.0, 6.0, 4.0));
    }

    #[test]
    fn fractional_texels_take_four_records_and_degenerate_quads_none() {
        let mut mesh = Mesh::default();
        let [empty, endless] = [0.0, f32::INFINITY].map(|width| Rect::new(0.0, 0.0, width, 1.0));
        for (rect, texels) in
            [(RECT, RECT), (RECT, RECT.inflated(0.5)), (empty, RECT), (endless, RECT)]
        {
            mesh.push_patch(&Brush::SOLID, Patch::new(rect, texels), Color::WHITE);
        }
        let firsts: Vec<_> = mesh.parts().iter().map(|part| part.first).collect();
        assert_eq!(
            (firsts, mesh.records().len()),
            (vec![QuadRef::rect(0), QuadRef::corners(1)], 5)
        );
    }
}
