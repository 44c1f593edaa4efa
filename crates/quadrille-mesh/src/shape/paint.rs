//! Colours and gradients.

use std::{f32::consts::TAU, ops::Range, sync::Arc};

use quadrille_draw::{
    Color, ColorSpace,
    glam::{Vec2, Vec3, Vec4},
};

use crate::{
    MeshError,
    cut::{Convex, split},
};

/// A radial gradient is drawn as this many wedges, each with a linear gradient. The error is at
/// most 0.12% of the radius.
const WEDGES: u32 = 64;

/// What a fill or a stroke is drawn in. A [`Color`] or a [`Gradient`] converts to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// Colours that vary with position.
    Gradient(Gradient),
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

/// Colours at stops from 0 to 1, laid out in the shape's own units. The end colours carry on
/// beyond the end stops, and two stops at one offset make a hard step.
///
/// Colours are mixed with straight alpha, in the space that the scene blends in.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    origin: Vec2,
    spread: Spread,
    stops: Arc<[(f32, Color)]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spread {
    Along(Vec2),
    Radius(f32),
}

impl Gradient {
    /// The most stops.
    pub const MAX_STOPS: usize = 256;

    pub(super) fn is_opaque(&self) -> bool {
        !self.stops.is_empty() && self.stops.iter().all(|(_, color)| color.a == u8::MAX)
    }

    /// A gradient that is at 0 at `from`, and at 1 at `to`.
    pub fn linear(
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        let from = from.into();
        Self::new(from, Spread::Along(to.into() - from), stops)
    }

    /// A gradient that is at 0 at `center`, and at 1 at `radius` from it.
    pub fn radial(
        center: impl Into<Vec2>,
        radius: f32,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        Self::new(center.into(), Spread::Radius(radius), stops)
    }

    fn new(origin: Vec2, spread: Spread, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut stops: Vec<_> = stops.into_iter().filter(|stop| stop.0.is_finite()).collect();
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        Self { origin, spread, stops: stops.into() }
    }

    fn cut_wedges(
        &self,
        polygon: &[Vec4],
        wedges: Range<u32>,
        each: &mut dyn FnMut(&[Vec4], Vec2),
    ) {
        let middle = (wedges.start + wedges.end) as f32 / 2.0;
        let direction = Vec2::from_angle(middle * TAU / WEDGES as f32);
        if polygon.is_empty() {
            return;
        }
        if wedges.len() == 1 {
            each(polygon, direction);
        } else {
            let [before, after] = split(polygon, |at| direction.perp_dot(at - self.origin));
            self.cut_wedges(&before, wedges.start..middle as u32, each);
            self.cut_wedges(&after, middle as u32..wedges.end, each);
        }
    }

    /// `slope` is the change of offset with position.
    fn cut_bands(
        &self,
        polygon: &[Vec4],
        slope: Vec2,
        space: ColorSpace,
        each: &mut dyn FnMut(&[Vec4], &Ramp),
    ) {
        let offset = slope.extend(-slope.dot(self.origin));
        let decode = |color: Color| space.decode(color.to_vec4());
        let mut rest = Convex::from_slice(polygon);
        let mut before = None;
        for &(end, color) in self.stops.iter() {
            let band;
            if offset.is_finite() {
                [band, rest] = split(&rest, |at| offset.dot(at.extend(1.0)) - end);
                let (start, start_color) = before.unwrap_or((end - 1.0, color));
                if start < end && !band.is_empty() {
                    let share = (offset - Vec3::Z * start) / (end - start);
                    each(&band, &Ramp { colors: [start_color, color].map(decode), share });
                }
            }
            before = Some((end, color));
        }
        if !rest.is_empty() {
            each(&rest, &Ramp::flat(decode(before.map_or(Color::TRANSPARENT, |stop| stop.1))));
        }
    }
}

/// A colour that is affine in position.
pub(super) struct Ramp {
    colors: [Vec4; 2],
    /// Its dot product with `(x, y, 1)` is the share of the second colour.
    share: Vec3,
}

impl Ramp {
    fn flat(color: Vec4) -> Self {
        Self { colors: [color; 2], share: Vec3::ZERO }
    }

    pub(super) fn at(&self, point: Vec2) -> Vec4 {
        self.colors[0].lerp(self.colors[1], self.share.dot(point.extend(1.0)).clamp(0.0, 1.0))
    }
}

impl Paint {
    pub(super) const CLEAR: Self = Self::Solid(Color::TRANSPARENT);

    pub(super) fn check(&self) -> Result<(), MeshError> {
        match self {
            Self::Gradient(Gradient { stops, .. }) if stops.len() > Gradient::MAX_STOPS => {
                Err(MeshError::TooManyStops { stops: stops.len() })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_clear(&self) -> bool {
        matches!(self, Self::Solid(Color { a: 0, .. }))
    }

    /// Cuts a convex polygon into pieces across which vertex colours can draw this paint.
    pub(super) fn cut(
        &self,
        polygon: &[Vec4],
        space: ColorSpace,
        each: &mut dyn FnMut(&[Vec4], &Ramp),
    ) {
        match self {
            Self::Solid(color) => each(polygon, &Ramp::flat(space.decode(color.to_vec4()))),
            Self::Gradient(gradient) => match gradient.spread {
                Spread::Along(run) => {
                    gradient.cut_bands(polygon, run / run.length_squared(), space, each)
                }
                Spread::Radius(radius) => {
                    let to_chord = radius.max(0.0) * (TAU / 2.0 / WEDGES as f32).cos();
                    gradient.cut_wedges(polygon, 0..WEDGES, &mut |wedge, direction| {
                        gradient.cut_bands(wedge, direction / to_chord, space, each);
                    });
                }
            },
        }
    }
}
