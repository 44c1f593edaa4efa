//! From a shape to its outlines and their fringes.

use std::fmt;

use quadrille_draw::{Color, glam::Vec2};

use super::{
    Paint, Shape, Stroke, Surface,
    canvas::{Canvas, FILL, STROKE, Triangulator},
    contours::Contours,
    figure::{Figure, Form},
    stroke,
};
use crate::{Mesh, MeshError, grid::PixelGridInternals};

/// A shape larger than this many pixels has lost all precision, and is not drawn.
const MAX_PIXELS: f32 = 1e12;

/// Meshes shapes, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Tessellator {
    /// The outline, and the inner edge of a border.
    outlines: [Contours; 2],
    /// The outer and the inner side of each outline's fringe.
    fringes: [[Contours; 2]; 2],
    interior: Triangulator,
}

impl fmt::Debug for Tessellator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tessellator").finish_non_exhaustive()
    }
}

impl Tessellator {
    /// Adds a shape to `mesh`, multiplied by `color`. A degenerate one adds nothing.
    pub fn push(
        &mut self,
        mesh: &mut Mesh,
        shape: &Shape,
        surface: &Surface,
        color: Color,
    ) -> Result<(), MeshError> {
        let bounds = shape.bounds();
        let from_pixels = surface.to_pixels.inverse();
        let reach = surface.to_pixels.abs() * bounds.min.abs().max(bounds.max.abs());
        if bounds.is_empty() || !from_pixels.is_finite() || reach.max_element() > MAX_PIXELS {
            return Ok(());
        }
        let fill = shape.fill.as_ref().unwrap_or(&Paint::CLEAR);
        let stroke = shape.stroke.as_ref().map_or(&Paint::CLEAR, |stroke| &stroke.paint);
        fill.check().and(stroke.check())?;
        let mut canvas = Canvas {
            quads: 0,
            mesh,
            paints: [fill, stroke],
            tint: surface.color_space.decode(color.to_vec4()),
            space: surface.color_space,
            from_pixels,
            fringe: if shape.is_smooth && surface.is_smooth { 1.0 } else { 0.0 },
        };
        match &shape.figure {
            Figure::Boxed { size, form } => {
                self.boxed(&mut canvas, surface, *size, form, shape.stroke.as_ref())?
            }
            Figure::Path { points, is_closed } => {
                self.path(&mut canvas, surface, points, *is_closed, shape.stroke.as_ref())?
            }
        }
        if canvas.is_full() { Err(MeshError::TooManyQuads) } else { Ok(()) }
    }

    fn boxed(
        &mut self,
        canvas: &mut Canvas,
        surface: &Surface,
        size: Vec2,
        form: &Form,
        stroke: Option<&Stroke>,
    ) -> Result<(), MeshError> {
        form.check()?;
        let size = surface.grid.map_or(size, |grid| grid.snap_size(size));
        let scale = surface.scales().max_element();
        self.trace(0, surface, |out| form.trace(size, Vec2::ZERO, scale, out));
        let Some(stroke) = stroke else {
            self.area(canvas, FILL);
            return Ok(());
        };
        let width = Vec2::splat(stroke.width);
        let width = surface.grid.map_or(width, |grid| grid.snap_length(width));
        let drawn_width = width.max(canvas.fringe / (surface.scales() * form.stroke_thickness()));
        self.trace(1, surface, |out| form.trace(size, drawn_width, scale, out));
        let share = (width / drawn_width).max_element();
        let thickness = self.outlines[1].thickness();
        if thickness > 0.0 {
            self.bordered(canvas, share, thickness, !matches!(form, Form::Arc { .. }));
        } else {
            self.area(canvas, share);
        }
        Ok(())
    }

    fn path(
        &mut self,
        canvas: &mut Canvas,
        surface: &Surface,
        points: &[Vec2],
        is_closed: bool,
        stroke: Option<&Stroke>,
    ) -> Result<(), MeshError> {
        stroke::check(points, stroke.map_or(0.0, |stroke| stroke.width))?;
        if is_closed && !canvas.paints[0].is_clear() {
            self.trace(0, surface, |out| stroke::trace_polygon(points, out));
            self.area(canvas, FILL);
        }
        if let Some(stroke) = stroke {
            self.trace(0, surface, |out| {
                stroke.trace(points, is_closed, surface.scales().max_element(), out)
            });
            self.area(canvas, STROKE);
        }
        Ok(())
    }

    fn trace(&mut self, outline: usize, surface: &Surface, trace: impl FnOnce(&mut Contours)) {
        let outline = &mut self.outlines[outline];
        outline.clear();
        trace(outline);
        outline.magnify(surface.to_pixels);
    }

    /// Draws all that is inside the outline.
    fn area(&mut self, canvas: &mut Canvas, share: f32) {
        let [outline, _] = &self.outlines;
        let [[outer, inner], _] = &mut self.fringes;
        // What is thinner than the fringe gets fainter, and not thinner.
        let core = outline.thickness().clamp(0.0, canvas.fringe);
        let coverage = if canvas.fringe > 0.0 { core } else { 1.0 };
        if outline.is_empty() || core.is_nan() {
            return;
        }
        outline.offset([(outer, canvas.fringe - core / 2.0), (inner, -core / 2.0)]);
        if canvas.fringe > 0.0 {
            canvas.strip((outer, Vec2::new(share, 0.0)), (inner, Vec2::new(share, coverage)));
        }
        self.interior.fill(canvas, &[inner], Vec2::new(share, coverage));
    }

    /// Draws a border and the fill inside it. The two blend across one fringe, because a fringe for
    /// each would let the background through. If `are_alike`, an outer and an inner outline with
    /// equally many points match point for point, so the border can be a strip.
    fn bordered(&mut self, canvas: &mut Canvas, share: f32, fill_thickness: f32, are_alike: bool) {
        // A fill that is thinner than the fringe keeps its area by taking less of the colour.
        let core = fill_thickness.min(canvas.fringe);
        let strength = if core < canvas.fringe { 2.0 * core / (core + canvas.fringe) } else { 1.0 };
        for ((outline, [outer, inner]), core) in
            self.outlines.iter().zip(&mut self.fringes).zip([canvas.fringe, core])
        {
            outline.offset([(outer, canvas.fringe / 2.0), (inner, -core / 2.0)]);
        }
        let [[outside, border_outer], [border_inner, inside]] = &self.fringes;
        let border = Vec2::new(share, 1.0);
        let fill = Vec2::new(share * (1.0 - strength), 1.0);
        if canvas.fringe > 0.0 {
            canvas.strip((outside, border.with_y(0.0)), (border_outer, border));
            canvas.strip((border_inner, border), (inside, fill));
        }
        match (border_outer.only(), border_inner.only()) {
            (Some(outer), Some(inner)) if are_alike && outer.len() == inner.len() => {
                canvas.strip((border_outer, border), (border_inner, border));
            }
            _ => self.interior.fill(canvas, &[border_outer, border_inner], border),
        }
        if !canvas.paints[0].is_clear() || strength < 1.0 {
            self.interior.fill(canvas, &[inside], fill);
        }
    }
}
