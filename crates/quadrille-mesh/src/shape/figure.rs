//! The outline of each kind of shape.

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    sync::Arc,
};

use i_overlay::mesh::float::{
    outline::offset::OutlineOffset,
    style::{LineJoin, OutlineStyle},
};
use quadrille_draw::{
    Rect,
    glam::{DVec2, Vec2},
};
use smallvec::SmallVec;

use super::{
    Shape,
    contours::{Contours, widen},
};
use crate::MeshError;

/// How far, in pixels, a chord may stray from its curve.
const TOLERANCE: f32 = 0.04;
/// The fewest and the most chords to a full turn.
const CHORDS: [f32; 2] = [12.0, 800.0];
/// A shape that reaches further from its origin has lost all precision, and is not drawn.
const REACH: Rect = Rect::new(-1e9, -1e9, 2e9, 2e9);

/// The radius of each corner of a rectangle, clockwise from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Radii([f32; 4]);

impl Radii {}

impl From<f32> for Radii {
    /// The same radius at every corner.
    fn from(all: f32) -> Self {
        Self([all; 4])
    }
}

impl From<[f32; 4]> for Radii {
    /// From `[top_left, top_right, bottom_right, bottom_left]`.
    fn from(radii: [f32; 4]) -> Self {
        Self(radii)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Figure {
    Boxed { size: Vec2, form: Form },
    Path { points: Arc<[Vec2]>, is_closed: bool },
}

impl Figure {
    /// Nothing, if the figure is degenerate. A path's stroke reaches `margin` from it.
    pub(super) fn bounds(&self, margin: f32) -> Rect {
        let bounds = match self {
            Self::Boxed { size, form }
                if form.is_finite() && !Rect::from_size(*size).is_empty() =>
            {
                let reach = (form.longest_spoke() - 1.0) * size.min_element() / 2.0;
                Rect::from_size(*size).inflated(reach)
            }
            Self::Path { points, is_closed }
                if points.len() >= 2 + usize::from(*is_closed)
                    && points.iter().all(|at| at.is_finite()) =>
            {
                Rect::around(points.iter().copied()).inflated(margin)
            }
            _ => Rect::NOTHING,
        };
        if REACH.contains_rect(bounds) && !bounds.is_empty() { bounds } else { Rect::NOTHING }
    }
}

/// What is drawn in a rectangle.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Rect(Radii),
    Ellipse,
    Arc { thickness: f32, start: f32, sweep: f32 },
    Star { sides: usize, start: f32, distances: Option<Arc<[f32]>> },
}

impl Form {
    pub(super) fn check(&self) -> Result<(), MeshError> {
        match *self {
            Self::Star { sides, .. } if sides > Shape::MAX_POINTS => {
                Err(MeshError::TooManyPoints { points: sides })
            }
            _ => Ok(()),
        }
    }

    fn is_finite(&self) -> bool {
        match self {
            Self::Rect(_) | Self::Ellipse => true,
            Self::Arc { thickness, start, sweep } => {
                !(thickness + sweep).is_nan() && start.is_finite()
            }
            Self::Star { start, distances, .. } => {
                start.is_finite()
                    && distances.iter().flat_map(|all| all.iter()).all(|one| one.is_finite())
            }
        }
    }

    /// How far the furthest corner of a star lies, as a share of the radius. It is at least 1.
    fn longest_spoke(&self) -> f32 {
        let Self::Star { distances: Some(distances), .. } = self else { return 1.0 };
        distances.iter().copied().fold(1.0, f32::max)
    }

    /// How thick a stroke of width 1 is across an edge. A polygon's is thinner, because it is
    /// measured along the radii.
    pub(super) fn stroke_thickness(&self) -> f32 {
        if let Self::Star { sides, .. } = self { (PI / (*sides).max(3) as f32).cos() } else { 1.0 }
    }

    /// Adds the outline, `inset` inside the true one, for `scale` pixels to a unit. An inset
    /// outline has the same points as the true one where it can.
    pub(super) fn trace(&self, size: Vec2, inset: Vec2, scale: f32, out: &mut Contours) {
        let center = size / 2.0;
        let half = size / 2.0 - inset;
        if half.min_element() <= 0.0 {
            return;
        }
        let chords =
            |radius: f32, angle: f32| (angle / chord_angle(radius * scale)).ceil().max(1.0) as u32;
        match *self {
            Self::Rect(radii) => {
                let mut points = SmallVec::<[Vec2; 64]>::new();
                let mut quarter = Quarter::default();
                // From a corner's centre to where its arc begins.
                let mut start = Vec2::NEG_X;
                for outer in radii.fitted(size) {
                    let radii = (outer - inset).max(Vec2::ZERO);
                    let steps = if radii == Vec2::ZERO { 0 } else { chords(outer, FRAC_PI_2) };
                    let middle = center + (start + start.perp()) * (half - radii);
                    let point = |direction: &Vec2| middle + radii * start.rotate(*direction);
                    points.extend(quarter.directions(steps).iter().map(point));
                    start = start.perp();
                }
                out.push(points);
            }
            Self::Ellipse => {
                out.push(arc(center, half, 0.0, TAU, chords(center.max_element(), TAU)).skip(1))
            }
            Self::Arc { thickness, sweep, .. } if thickness <= 0.0 || sweep == 0.0 => {}
            Self::Arc { thickness, sweep, .. } if sweep.abs() >= 360.0 => {
                let hole = center - thickness;
                let steps = chords(center.max_element(), TAU);
                if hole.min_element() <= 0.0 {
                    out.push(arc(center, half, 0.0, TAU, steps).skip(1));
                } else if 2.0 * inset.max_element() < thickness {
                    out.push(arc(center, half, 0.0, TAU, steps).skip(1));
                    out.push(arc(center, hole + inset, 0.0, TAU, steps).skip(1).rev());
                }
            }
            Self::Arc { thickness, start, sweep } => {
                let start = (start % 360.0 + sweep.min(0.0)).to_radians();
                let sweep = sweep.abs().to_radians();
                let hole = center - thickness;
                let steps = chords(center.max_element(), sweep);
                let (hole, inner_steps) =
                    if hole.min_element() > 0.0 { (hole, steps) } else { (Vec2::ZERO, 0) };
                let outline = arc(center, center, start, sweep, steps)
                    .chain(arc(center, hole, start, sweep, inner_steps).rev());
                if inset == Vec2::ZERO {
                    return out.push(outline);
                }
                let join = LineJoin::Round(chord_angle(inset.max_element() * scale).into());
                let style = OutlineStyle::new(f64::from(-inset.max_element())).line_join(join);
                out.extend(&widen(outline).outline(&style));
            }
            Self::Star { sides, start, ref distances } => {
                let radius = center.min_element();
                out.push((0..sides).map(|i| {
                    let share = distances.as_ref().map_or(1.0, |distances| distances[i]);
                    let angle = (start % 360.0).to_radians() + TAU * i as f32 / sides as f32;
                    radius
                        + Vec2::from_angle(angle) * (radius * share - inset.max_element()).max(0.0)
                }));
            }
        }
    }
}

/// The directions that cut a quarter turn into steps. Most rectangles have four equal corners.
#[derive(Default)]
struct Quarter(SmallVec<[Vec2; 32]>);

impl Quarter {
    fn directions(&mut self, steps: u32) -> &[Vec2] {
        if self.0.len() != steps as usize + 1 {
            // In double precision, turning step by step is as exact as a sine for each.
            let step = DVec2::from_angle(std::f64::consts::FRAC_PI_2 / f64::from(steps.max(1)));
            let turned = std::iter::successors(Some(DVec2::X), |&before| Some(step.rotate(before)));
            self.0.clear();
            self.0.extend(turned.take(steps as usize + 1).map(|direction| direction.as_vec2()));
        }
        &self.0
    }
}

/// The angle of the longest chord that is close enough to a circle of `radius` pixels.
pub(super) fn chord_angle(radius: f32) -> f32 {
    (8.0 * TOLERANCE / radius).sqrt().clamp(TAU / CHORDS[1], TAU / CHORDS[0])
}

/// Both ends of an elliptic arc, and the points that cut it into `steps`.
fn arc(
    center: Vec2,
    radii: Vec2,
    start: f32,
    sweep: f32,
    steps: u32,
) -> impl DoubleEndedIterator<Item = Vec2> + ExactSizeIterator {
    let step = sweep / steps.max(1) as f32;
    (0..steps + 1).map(move |i| center + radii * Vec2::from_angle(start + step * i as f32))
}

/// What only Quadrille's own crates need of [`Radii`].
pub trait RadiiInternals {
    /// The radii as drawn on a rectangle of `size`: from 0 to half its shorter side.
    fn fitted(self, size: Vec2) -> [f32; 4];
}

impl RadiiInternals for Radii {
    fn fitted(self, size: Vec2) -> [f32; 4] {
        self.0.map(|radius| radius.max(0.0).min(size.min_element() / 2.0))
    }
}
