//! Makes the quads of a leaf, unless it has them already.

use quadrille_draw::{Color, Rect, glam::Vec2, internal::Tables};
use quadrille_mesh::{
    Mesh, MeshError, Surface, Tessellator,
    internal::{MeshTables, Part, Placement, SurfaceInternals},
};
use quadrille_typeset::{
    Viewport,
    internal::{LabelInternals, TypesetterInternals, ViewportInternals},
};
use smallvec::SmallVec;

use super::{Parts, label, leaf::Leaf, zoom::Zooms};
use crate::{
    Fault, Shape,
    content::{Content, Figure},
    node::Body,
};

/// Finding that a shape has too many quads is slow, so a walk meshes no new shape after this many.
const MOST_OVERFLOWED_SHAPES: u32 = 2;

/// What a label, a shape or a user's mesh was last meshed into. Other content is cheaper to mesh
/// than to remember.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meshed {
    pub(crate) status: Status,
    inputs: Inputs,
    pub(crate) parts: SmallVec<[Part; 1]>,
}

/// How much of a [`Meshed`] is valid for its inputs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Status {
    /// The content has changed. The parts are those of the last build.
    #[default]
    Outdated,
    /// Meshing fails.
    Failed,
    /// The parts are valid, but the node holds no records for them.
    Measured,
    /// The parts and the node's records are valid.
    Stored,
}

/// All that a mesh depends on, but for the content and the index of its state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Inputs {
    placement: Placement,
    color: Color,
    /// The scale that a label is rasterised for, if it is.
    pixels_per_unit: Option<f32>,
    /// Whether a label's outlines are to be merged.
    is_translucent: bool,
}

impl Meshed {
    #[inline]
    pub(super) fn placement(&self) -> Placement {
        self.inputs.placement
    }

    /// Takes a point from the node's own space to that of the parts.
    pub(crate) fn place(&self, point: Vec2) -> Vec2 {
        point * self.inputs.placement.scale + self.inputs.placement.offset
    }

    #[inline]
    pub(super) fn raster_scale(&self) -> Option<f32> {
        self.inputs.pixels_per_unit
    }

    #[inline]
    pub(super) fn lose_records(&mut self) {
        if self.status == Status::Stored {
            self.status = Status::Measured;
        }
    }
}

/// What [`Mesher::check`] finds.
pub(super) enum Need {
    /// The leaf is far from view, within these bounds, and is too costly to mesh just to measure it.
    Nothing(Rect),
    /// It would fail as it did before.
    SameFault,
    /// Its [`Meshed`] is valid, with this status.
    Known(Status),
    /// It has to be meshed.
    Meshing,
}

#[derive(Debug, Default)]
pub(super) struct Mesher {
    /// The latest leaf's quads.
    pub(super) mesh: Mesh,
    tessellator: Box<Tessellator>,
    /// Counts the shapes of this walk that had too many quads.
    overflowed_shapes: u32,
    pub(super) zooms: Zooms,
}

impl Mesher {
    pub(super) fn begin_walk(&mut self) {
        self.overflowed_shapes = 0;
    }

    /// Whether this walk meshes no more new shapes.
    pub(super) fn has_given_up(&self) -> bool {
        self.overflowed_shapes >= MOST_OVERFLOWED_SHAPES
    }

    /// Finds what a leaf needs. If it has a [`Meshed`], its present inputs are stored there.
    #[inline]
    pub(super) fn check(&mut self, leaf: &Leaf, parts: &mut Parts) -> Need {
        let slot = &mut parts.tree[leaf.index];
        let blend = leaf.render_state(slot).blend;
        let context = leaf.context;
        let Body { content, color, .. } = &mut slot.body;
        let placement = Placement { state: 0, ..leaf.placement };
        let mut inputs = Inputs { placement, color: leaf.color(*color), ..Inputs::default() };
        let meshed = match content {
            Content::Text(text) if !leaf.is_baked => {
                let mut is_valid =
                    text.culled.bounds().is_empty() || text.culled.holds_for(context.seen_here());
                if let Some(scale) = label::raster_scale(&text.label, context, parts.fonts) {
                    inputs.pixels_per_unit =
                        Some(self.zooms.follow(leaf.index, &mut text.zoom, scale));
                    inputs.is_translucent =
                        text.label.is_outlined() && label::shows_overlaps(context, blend);
                    let was_idle =
                        text.meshed.status == Status::Stored && slot.summary.last_piece().is_none();
                    // The glyphs of an idle label may have been evicted from the cache.
                    if is_valid && was_idle {
                        is_valid = parts.fonts.wake(leaf.index);
                    }
                }
                if !is_valid {
                    text.meshed.status = Status::Outdated;
                }
                &mut text.meshed
            }
            Content::Text(text) => &mut text.meshed,
            Content::Geometry(geometry) => {
                let bounds = geometry.figure.bounds();
                if !context.is_near(bounds) {
                    return Need::Nothing(bounds);
                }
                let surface = matches!(geometry.figure, Figure::Shape(_))
                    .then(|| context.surface(bounds.center(), parts.list.color_space()));
                // A shape that had too many quads will seldom have fewer when it is a little
                // larger, and each failed attempt is slow.
                let is_a_little_larger = |(now, then): (Surface, Surface)| {
                    (1.0..2.0).contains(&(now.magnification() / then.magnification()))
                };
                if geometry.meshed.status == Status::Failed
                    && surface.zip(geometry.surface).is_some_and(is_a_little_larger)
                {
                    return Need::SameFault;
                }
                if std::mem::replace(&mut geometry.surface, surface) != surface {
                    geometry.meshed.status = Status::Outdated;
                }
                &mut geometry.meshed
            }
            _ => {
                let outline = leaf.outline(content, parts.list.textures());
                let is_far = !outline.is_empty() && !context.is_near(outline);
                return if is_far { Need::Nothing(outline) } else { Need::Meshing };
            }
        };
        if std::mem::replace(&mut meshed.inputs, inputs) != inputs {
            meshed.status = Status::Outdated;
        }
        match meshed.status {
            Status::Outdated => Need::Meshing,
            Status::Failed => Need::SameFault,
            status => Need::Known(status),
        }
    }

    /// Makes a leaf's quads in [`Mesher::mesh`], after [`Mesher::check`], while nodes hold
    /// `held_records`.
    #[inline]
    pub(super) fn make(
        &mut self,
        leaf: &Leaf,
        held_records: u32,
        parts: &mut Parts,
    ) -> Result<(), Fault> {
        let Parts { tree, fonts, list } = parts;
        let Body { content, color, .. } = &mut tree[leaf.index].body;
        let color = leaf.color(*color);
        let mesh = &mut self.mesh;
        mesh.reset(leaf.placement);
        let (outcome, meshed) = match content {
            Content::Text(text) => {
                let Inputs { pixels_per_unit, is_translucent, .. } = text.meshed.inputs;
                let mut viewport = Viewport::default();
                if !leaf.is_baked {
                    viewport = pixels_per_unit
                        .map_or(viewport, |scale| viewport.with_scale(scale))
                        .with_visible(leaf.context.near_here())
                        .with_translucency(is_translucent)
                        .with_most_glyphs(label::most_glyphs(held_records));
                }
                let made = fonts.mesh(
                    leaf.index,
                    &text.label,
                    color,
                    &viewport,
                    mesh,
                    list.textures_mut(),
                );
                let outcome = match made {
                    Ok(culled) => {
                        text.culled = culled;
                        Ok(())
                    }
                    Err(error) => Err(Fault::Text(error)),
                };
                (outcome, &mut text.meshed)
            }
            Content::Geometry(geometry) => {
                let made = match (&geometry.figure, &geometry.surface) {
                    (Figure::Shape(shape), Some(surface)) => self.shape(shape, surface, color),
                    (Figure::Shape(_), None) => Ok(()),
                    (Figure::Triangles(triangles), _) => {
                        mesh.push_triangles(triangles, list.textures(), color);
                        Ok(())
                    }
                };
                (made.map_err(Fault::Mesh), &mut geometry.meshed)
            }
            _ => {
                return content.mesh(color, list.textures(), leaf.grid, mesh).map_err(Fault::Mesh);
            }
        };
        meshed.parts.clear();
        meshed.status = Status::Failed;
        outcome?;
        for &part in self.mesh.parts() {
            meshed.parts.push(part);
        }
        meshed.status = Status::Measured;
        Ok(())
    }

    fn shape(&mut self, shape: &Shape, surface: &Surface, color: Color) -> Result<(), MeshError> {
        let pushed = self.tessellator.push(&mut self.mesh, shape, surface, color);
        self.overflowed_shapes += u32::from(pushed == Err(MeshError::TooManyQuads));
        pushed
    }
}
