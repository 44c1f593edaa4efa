//! What a node shows.

use quadrille_draw::{Color, Rect, TextureId, Textures, glam::Vec2};
use quadrille_mesh::{Brush, Mesh, Part, Patch, Placement, projective_quad};
use smallvec::SmallVec;

use crate::{Image, Label, children::Children, image::PLACEHOLDER};

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Group(Children),
    Rect(Vec2),
    Image(Image),
    Quad(TextureId, [Vec2; 4]),
    Text(Box<Text>),
}

/// A label, and what it was last meshed into. Other content is cheaper to mesh than to remember.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    pub(crate) label: Label,
    /// What the stored mesh was made with, unless the label has changed since.
    pub(crate) meshed: Option<Meshed>,
    pub(crate) parts: SmallVec<[Part; 1]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Meshed {
    pub(crate) placement: Placement,
    pub(crate) color: Color,
    /// Only for a label that is rasterised for the view.
    pub(crate) pixels_per_unit: Option<f32>,
}

impl Content {
    pub(crate) fn text(label: Label) -> Self {
        Self::Text(Box::new(Text { label, meshed: None, parts: SmallVec::new() }))
    }

    /// The size of content that is a rectangle at the origin.
    pub(crate) fn size(&self, textures: &Textures) -> Option<Vec2> {
        match self {
            Self::Rect(size) => Some(*size),
            Self::Image(image) => Some(image.size(textures)),
            Self::Group(_) | Self::Quad(..) | Self::Text(_) => None,
        }
    }

    /// Meshes anything but text, which needs fonts.
    #[inline]
    pub(crate) fn mesh(&self, color: Color, textures: &Textures, mesh: &mut Mesh) {
        match self {
            Self::Rect(size) => {
                let patch = Patch::new(Rect::from_size(*size), Rect::default());
                mesh.push_patch(&Brush::SOLID, patch, color);
            }
            Self::Image(image) => image.mesh(color, textures, mesh),
            Self::Quad(id, corners) => {
                let (brush, size, color) = match textures.get(*id) {
                    Some(texture) => (Brush::image(*id, texture), texture.uv_size(), color),
                    None => (Brush::SOLID, Vec2::ZERO, PLACEHOLDER),
                };
                mesh.push_quad(&brush, projective_quad(*corners, Rect::from_size(size), color));
            }
            Self::Group(_) | Self::Text(_) => {}
        }
    }
}
