//! A user's own geometry.

use std::sync::Arc;

use quadrille_draw::{Color, Rect, TextureId, Textures, Vertex, glam::Vec2};

use crate::{Brush, Mesh, MeshError, brush::BrushInternals};

/// Indexed triangles in either winding, drawn in order and with hard edges. Clones share the data.
#[derive(Clone, Debug, PartialEq)]
pub struct Triangles {
    vertices: Arc<[Vertex]>,
    /// Neighbouring triangles are paired; a lone one repeats a corner.
    quads: Arc<[[u32; 4]]>,
    texture: Option<TextureId>,
    bounds: Rect,
}

impl Triangles {
    /// Triangles in their vertices' colours, with three indices to each.
    pub fn new(vertices: impl Into<Arc<[Vertex]>>, indices: &[u32]) -> Result<Self, MeshError> {
        let vertices: Arc<[Vertex]> = vertices.into();
        let (triangles, []) = indices.as_chunks() else {
            return Err(MeshError::PartialTriangle { indices: indices.len() });
        };
        if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(MeshError::NoSuchVertex { index, vertices: vertices.len() });
        }
        let positions = vertices.iter().map(|vertex| vertex.position);
        let bounds = Rect::around(positions.filter(|position| position.is_finite()));
        Ok(Self { vertices, quads: pair_up(triangles).collect(), texture: None, bounds })
    }

    /// Multiplies the colours by a texture. The vertices' coordinates are in texels.
    #[must_use]
    pub fn with_texture(self, texture: TextureId) -> Self {
        Self { texture: Some(texture), ..self }
    }

    /// Encloses the vertices.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether a point is in any triangle.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.quads().any(|quad| crate::projective::uv_at(&quad, point).is_some())
    }

    fn quads(&self) -> impl Iterator<Item = [Vertex; 4]> {
        self.quads.iter().map(|quad| quad.map(|index| self.vertices[index as usize]))
    }
}

impl Mesh {
    /// Adds triangles, multiplied by `color`.
    pub fn push_triangles(&mut self, triangles: &Triangles, textures: &Textures, color: Color) {
        let (brush, color) = match triangles.texture.map(|id| (id, textures.get(id))) {
            None => (Brush::SOLID, color),
            Some((id, Some(texture))) => (Brush::whole_image(id, texture), color),
            Some((_, None)) => (Brush::SOLID, Color::PLACEHOLDER),
        };
        for mut quad in triangles.quads() {
            quad.iter_mut().for_each(|vertex| vertex.color = vertex.color * color);
            self.push_quad(&brush, quad);
        }
    }
}

/// Joins each triangle with the next, if the two share an edge and wind alike.
pub(crate) fn pair_up(triangles: &[[u32; 3]]) -> impl Iterator<Item = [u32; 4]> {
    let turns = |[a, b, c]: [u32; 3]| [[a, b, c], [b, c, a], [c, a, b]];
    let mut rest = triangles.iter().copied().peekable();
    std::iter::from_fn(move || {
        let first = rest.next()?;
        let joined = rest.peek().and_then(|&second| {
            turns(first).into_iter().find_map(|[a, b, c]| {
                let [_, d, _] = turns(second).into_iter().find(|t| (t[0], t[2]) == (c, a))?;
                Some([a, b, c, d])
            })
        });
        if joined.is_some() {
            rest.next();
        }
        joined.or(Some([first[0], first[1], first[2], first[2]]))
    })
}
