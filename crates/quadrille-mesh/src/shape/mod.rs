//! Shapes with smooth edges.
//!
//! A shape becomes closed contours, at the detail that its size in pixels calls for. Each contour
//! gets a fringe one pixel wide, across which alpha falls to 0, and the rest is triangulated. So a
//! shape is ordinary solid quads, and shares a draw with any sprite or text.

mod canvas;
mod contours;
mod figure;
mod paint;
mod stroke;
mod surface;
mod tessellate;

use quadrille_draw::{Color, Rect, glam::Vec2};

use contours::Contours;
use figure::{Figure, Form};
pub use figure::{Radii, RadiiInternals};
pub use paint::{Gradient, Paint};
pub use stroke::{Cap, Join, Stroke};
pub use surface::{Surface, SurfaceInternals};
pub use tessellate::Tessellator;

/// A figure with a fill and a stroke. It begins with a white fill and no stroke.
///
/// A shape that is given a size lies in the rectangle from the origin to that size, stroke and
/// all. On a shape that is given points, the stroke is centred on the outline. Angles are degrees,
/// clockwise from the right.
///
/// ```
/// # use quadrille_draw::{Color, glam::vec2};
/// # use quadrille_mesh::{Shape, Stroke};
/// let button = Shape::rounded_rect([120.0, 40.0], 12.0)
///     .with_fill(Color::hex(0x2f6fde))
///     .with_stroke(Stroke::new(2.0, Color::WHITE));
/// assert!(button.contains(vec2(12.0, 1.0)) && !button.contains(vec2(1.0, 1.0)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    figure: Figure,
    fill: Option<Paint>,
    stroke: Option<Stroke>,
    is_smooth: bool,
}

impl Shape {
    /// The most points in a polygon or a line, and the most sides of a regular polygon.
    pub const MAX_POINTS: usize = 1 << 14;
    /// The most pairs of edges whose bounds overlap, with the stroke, in a polygon or a line.
    pub const MAX_CROSSINGS: usize = 1 << 16;
    /// The most quads that a shape is cut into.
    pub const MAX_QUADS: usize = 1 << 18;

    /// A rectangle.
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Self::rounded_rect(size, 0.0)
    }

    /// A rectangle with round corners. Each radius is cut to half the shorter side.
    pub fn rounded_rect(size: impl Into<Vec2>, radii: impl Into<Radii>) -> Self {
        Self::boxed(size, Form::Rect(radii.into()))
    }

    /// An ellipse.
    pub fn ellipse(size: impl Into<Vec2>) -> Self {
        Self::boxed(size, Form::Ellipse)
    }

    /// A slice of an ellipse, from `start` through `sweep`, which may be negative.
    pub fn sector(size: impl Into<Vec2>, start: f32, sweep: f32) -> Self {
        Self::arc(size, f32::INFINITY, start, sweep)
    }

    /// The outer `thickness` of an ellipse.
    pub fn ring(size: impl Into<Vec2>, thickness: f32) -> Self {
        Self::arc(size, thickness, 0.0, 360.0)
    }

    /// A slice of a ring, from `start` through `sweep`, which may be negative.
    pub fn arc(size: impl Into<Vec2>, thickness: f32, start: f32, sweep: f32) -> Self {
        Self::boxed(size, Form::Arc { thickness, start, sweep })
    }

    /// A regular polygon with a corner at the angle `start`, in the largest circle that touches
    /// the top and the left side. Its stroke is measured along the radii.
    pub fn regular_polygon(size: impl Into<Vec2>, sides: u32, start: f32) -> Self {
        Self::boxed(size, Form::Star { sides: sides as usize, start, distances: None })
    }

    /// A regular polygon whose corners lie at these shares of its radius: a star, or a radar chart.
    pub fn star(
        size: impl Into<Vec2>,
        start: f32,
        distances: impl IntoIterator<Item = f32>,
    ) -> Self {
        let distances: std::sync::Arc<[f32]> = distances.into_iter().collect();
        Self::boxed(size, Form::Star { sides: distances.len(), start, distances: Some(distances) })
    }

    /// A polygon in either winding. It may be concave or cross itself, and is filled where its
    /// winding number is not 0.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::new(Figure::Path {
            points: points.into_iter().map(Into::into).collect(),
            is_closed: true,
        })
    }

    /// A line through some points. It has no fill, and is not darker where it crosses itself.
    pub fn line(points: impl IntoIterator<Item = impl Into<Vec2>>, stroke: Stroke) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self::new(Figure::Path { points, is_closed: false }).with_stroke(stroke)
    }

    fn boxed(size: impl Into<Vec2>, form: Form) -> Self {
        Self::new(Figure::Boxed { size: size.into(), form })
    }

    fn new(figure: Figure) -> Self {
        Self { figure, fill: Some(Color::WHITE.into()), stroke: None, is_smooth: true }
    }

    /// Sets the fill: a [`Color`] or a [`Gradient`].
    #[must_use]
    pub fn with_fill(self, paint: impl Into<Paint>) -> Self {
        Self { fill: Some(paint.into()), ..self }
    }

    /// Leaves only the stroke. Unlike a transparent fill, the inside is then no part of the shape.
    #[must_use]
    pub fn without_fill(self) -> Self {
        Self { fill: None, ..self }
    }

    /// Sets the stroke. One without width is none.
    #[must_use]
    pub fn with_stroke(self, stroke: Stroke) -> Self {
        Self { stroke: Some(stroke).filter(|stroke| stroke.width > 0.0), ..self }
    }

    /// Sets whether edges are smooth, as they are by default. Shapes with hard edges can be laid
    /// side by side without a faint line between them.
    #[must_use]
    pub fn with_smooth_edges(self, is_smooth: bool) -> Self {
        Self { is_smooth, ..self }
    }

    /// The size that it was given, unless it was given points.
    pub fn size(&self) -> Option<Vec2> {
        if let Figure::Boxed { size, .. } = self.figure { Some(size) } else { None }
    }

    /// Encloses the shape and its stroke. Smoothing may reach a pixel or two further.
    pub fn bounds(&self) -> Rect {
        self.figure.bounds(self.stroke.as_ref().map_or(0.0, Stroke::reach))
    }

    /// Whether a point is in the fill or the stroke, however transparent they are.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        let spot = Rect { min: point, max: point };
        let is_inside = |trace: &dyn Fn(&mut Contours)| {
            let mut contours = Contours::default();
            trace(&mut contours);
            contours.encloses(point)
        };
        match &self.figure {
            _ if !self.bounds().contains_rect(spot) => false,
            Figure::Boxed { size, form } => {
                let width = self.stroke.as_ref().map_or(0.0, |stroke| stroke.width);
                let is_within =
                    |inset: f32| is_inside(&|out| form.trace(*size, Vec2::splat(inset), 1.0, out));
                form.check().is_ok() && is_within(0.0) && (self.fill.is_some() || !is_within(width))
            }
            Figure::Path { points, is_closed } => {
                let is_filled =
                    *is_closed && self.fill.is_some() && contours::winding(points, point) != 0;
                is_filled
                    || self
                        .stroke
                        .as_ref()
                        .is_some_and(|stroke| stroke.covers(points, *is_closed, point))
            }
        }
    }
}

/// What only Quadrille's own crates need of a [`Shape`].
pub trait ShapeInternals {
    /// Its size and its radii, if it is a rectangle.
    fn as_rect(&self) -> Option<(Vec2, [f32; 4])>;

    /// Its size and its radii, if it is a rectangle through which nothing shows.
    fn as_opaque_rect(&self) -> Option<(Vec2, [f32; 4])>;

    /// The size, to change.
    fn size_mut(&mut self) -> Option<&mut Vec2>;
}

impl ShapeInternals for Shape {
    fn as_rect(&self) -> Option<(Vec2, [f32; 4])> {
        let Figure::Boxed { size, form: Form::Rect(radii) } = self.figure else { return None };
        Some((size, radii.fitted(size)))
    }

    fn as_opaque_rect(&self) -> Option<(Vec2, [f32; 4])> {
        let is_opaque = |paint: &Paint| match paint {
            Paint::Solid(color) => color.a == u8::MAX,
            Paint::Gradient(gradient) => gradient.is_opaque(),
        };
        let paints = [self.fill.as_ref()?]
            .into_iter()
            .chain(self.stroke.as_ref().map(|stroke| &stroke.paint));
        self.as_rect().filter(|_| paints.into_iter().all(is_opaque))
    }

    fn size_mut(&mut self) -> Option<&mut Vec2> {
        if let Figure::Boxed { size, .. } = &mut self.figure { Some(size) } else { None }
    }
}
