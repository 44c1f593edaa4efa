//! What a node shows.

use quadrille_draw::{Color, Rect, TextureId, Textures, glam::Vec2};
use quadrille_mesh::{
    Brush, Mesh, MeshError, Patch, PixelGrid, Surface,
    internal::{BrushInternals, ImageInternals, PixelGridInternals},
    projective_quad,
};
use quadrille_typeset::Culled;

use crate::{
    Image, Label, Shape, Triangles,
    children::Children,
    flatten::{Meshed, Zoom},
};

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Group(Children),
    Rect(Vec2),
    Image(Image),
    Quad(TextureId, [Vec2; 4]),
    Text(Box<Text>),
    Geometry(Box<Geometry>),
}

/// A shape or a user's mesh, and what it was last meshed into.
#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub(crate) figure: Figure,
    pub(crate) meshed: Meshed,
    /// What a shape was meshed for.
    pub(crate) surface: Option<Surface>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Shape(Shape),
    Triangles(Triangles),
}

impl Figure {
    pub(crate) fn bounds(&self) -> Rect {
        match self {
            Self::Shape(shape) => shape.bounds(),
            Self::Triangles(triangles) => triangles.bounds(),
        }
    }
}

/// A label, and what it was last meshed into.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(crate) label: Label,
    pub(crate) meshed: Meshed,
    /// What that mesh leaves out.
    pub(crate) culled: Culled,
    pub(crate) zoom: Zoom,
}

impl Content {
    #[inline]
    pub(crate) fn text(label: Label) -> Self {
        Self::Text(Box::new(Text {
            label,
            meshed: Meshed::default(),
            culled: Culled::default(),
            zoom: Zoom::default(),
        }))
    }

    pub(crate) fn geometry(figure: Figure) -> Self {
        Self::Geometry(Box::new(Geometry { figure, meshed: Meshed::default(), surface: None }))
    }

    /// What it was last meshed into, if it remembers.
    #[inline]
    pub(crate) fn meshed(&self) -> Option<&Meshed> {
        match self {
            Self::Text(text) => Some(&text.meshed),
            Self::Geometry(geometry) => Some(&geometry.meshed),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn meshed_mut(&mut self) -> Option<&mut Meshed> {
        match self {
            Self::Text(text) => Some(&mut text.meshed),
            Self::Geometry(geometry) => Some(&mut geometry.meshed),
            _ => None,
        }
    }

    /// Whether its quads, or its size, depend on a texture.
    pub(crate) fn reads(&self, texture: TextureId) -> bool {
        match self {
            Self::Image(image) => image.texture() == texture,
            Self::Quad(own, _) => *own == texture,
            _ => self.meshed().is_some_and(|meshed| {
                meshed.parts.iter().any(|part| part.texture == Some(texture))
            }),
        }
    }

    /// What errors call it.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Group(_) => "a group",
            Self::Rect(_) => "a rect",
            Self::Image(_) => "an image",
            Self::Quad(..) => "a quad",
            Self::Text(_) => "text",
            Self::Geometry(geometry) => match &geometry.figure {
                Figure::Shape(shape) if shape.size().is_none() => "a polygon or a line",
                Figure::Shape(_) => "a shape",
                Figure::Triangles(_) => "a mesh",
            },
        }
    }

    /// The size of content that covers a rectangle at the origin.
    #[inline]
    pub(crate) fn size(&self, textures: &Textures) -> Option<Vec2> {
        match self {
            Self::Rect(size) => Some(*size),
            Self::Image(image) if image.is_whole() => Some(image.size(textures)),
            _ => None,
        }
    }

    /// The one patch that most images and all rects are, where they need not snap to pixels.
    #[inline(always)]
    pub(crate) fn as_patch(&self, textures: &Textures) -> Option<(Brush, Patch)> {
        match self {
            Self::Rect(size) => {
                Some((Brush::SOLID, Patch::new(Rect::from_size(*size), Rect::default())))
            }
            Self::Image(image) => image.as_patch(textures),
            _ => None,
        }
    }

    /// Meshes the kinds of content that are not remembered.
    #[inline]
    pub(crate) fn mesh(
        &self,
        color: Color,
        textures: &Textures,
        grid: Option<PixelGrid>,
        mesh: &mut Mesh,
    ) -> Result<(), MeshError> {
        match self {
            Self::Rect(size) => {
                let rect = Rect::from_size(grid.map_or(*size, |grid| grid.snap_size(*size)));
                mesh.push_patch(&Brush::SOLID, Patch::new(rect, Rect::default()), color);
            }
            Self::Image(image) => mesh.push_image(image, textures, grid, color)?,
            Self::Quad(id, corners) => {
                let (brush, size, color) = match textures.get(*id) {
                    Some(texture) => (Brush::whole_image(*id, texture), texture.uv_size(), color),
                    None => (Brush::SOLID, Vec2::ZERO, Color::PLACEHOLDER),
                };
                mesh.push_quad(&brush, projective_quad(*corners, Rect::from_size(size), color));
            }
            Self::Group(_) | Self::Text(_) | Self::Geometry(_) => {}
        }
        Ok(())
    }
}
