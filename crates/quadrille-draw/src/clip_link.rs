//! The clips of a quad as plain data, for a backend of your own.

use glam::{Mat3, Vec2, Vec4};

use crate::{ColorSpace, Rect, TexelFormat, Texture};

/// A smooth outline or a sprite drops fragments with a smaller factor.
const LEAST_FACTOR: f32 = 0.001;

/// One of the clips on a quad. A fragment must pass them all, and the least of their factors, cut to 0
/// to 1, multiplies its alpha. Each `Vec4` has a value for the left, top, right and bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClipLink {
    /// Two pairs of parallel edges. A point's *depths* are its dot products with the two axes, and then
    /// the negatives of those.
    #[non_exhaustive]
    Edges {
        /// Unit normals, in UI units.
        axes: [Vec2; 2],
        /// A fragment passes if no depth is under these.
        least_depths: Vec4,
        /// The depths at which the factor is 0.
        fade_starts: Vec4,
        /// What the factor gains in a unit of depth. An edge with 0 is hard.
        fade_rates: Vec4,
    },
    /// A rectangle in a plane of its own, which may be tilted.
    #[non_exhaustive]
    InPlane {
        /// Takes `(x, y, 1)` in UI units to the plane, times z. No fragment with z at or under 0 passes.
        to_plane: Mat3,
        /// The rectangle reaches this far from the plane's origin.
        half_size: Vec2,
        /// What passes within it.
        shape: ClipShape,
    },
}

/// What a [`ClipLink::InPlane`] lets through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ClipShape {
    /// All of the rectangle. The factor gains these rates in a unit from each edge; one with 0 is hard.
    Soft(Vec4),
    /// The factor is a half plus the distance in pixels inside the outline with these radii, clockwise
    /// from the top left. A fragment passes from 0.001 on.
    Rounded([f32; 4]),
    /// The factor is the alpha of the material's clip texture, or its red if it has one channel, times
    /// the green of any alpha texture. A fragment in the rectangle passes from 0.001 on.
    #[non_exhaustive]
    Sprite {
        /// A point of the plane plus this is its `uv`, from 0 to 1 across the texture.
        center: Vec2,
        /// What `uv` is clamped to.
        readable: Rect,
    },
}

impl ClipLink {
    /// What it multiplies alpha by at a point in UI units; nothing if it drops the fragment. `steps`
    /// gives the change of the point over a pixel in x and in y, and `texture` is the clip texture.
    #[inline]
    pub fn factor(
        &self,
        point: Vec2,
        steps: impl Fn() -> [Vec2; 2],
        texture: Option<&Texture>,
    ) -> Option<f32> {
        let (to_plane, half, shape) = match *self {
            Self::Edges { axes, least_depths, fade_starts, fade_rates } => {
                let depths = both_ways(axes.map(|axis| axis.dot(point)).into());
                return depths
                    .cmpge(least_depths)
                    .all()
                    .then(|| ramp(depths - fade_starts, fade_rates));
            }
            Self::InPlane { to_plane, half_size, shape } => (to_plane, half_size, shape),
        };
        let here = Some(to_plane * point.extend(1.0)).filter(|here| here.z > 0.0)?;
        let at = here.truncate() / here.z;
        let depths = Vec4::from((half, half)) + both_ways(at);
        let is_inside = depths.min_element() >= 0.0;
        match shape {
            ClipShape::Soft(rates) => is_inside.then(|| ramp(depths, rates)),
            ClipShape::Rounded(radii) => {
                let (depth, outwards) = rounded_depth(at, half, radii);
                let per_pixel = steps().map(|step| {
                    let moved = to_plane * step.extend(0.0);
                    outwards.dot(moved.truncate() - at * moved.z) / here.z
                });
                Some(0.5 + depth / Vec2::from(per_pixel).length())
                    .filter(|&factor| factor >= LEAST_FACTOR)
                    .map(|factor| factor.min(1.0))
            }
            ClipShape::Sprite { center, readable } => {
                let uv = (center + at).max(readable.min).min(readable.max);
                let alpha = texture.map_or(1.0, |texture| alpha(texture, uv));
                (is_inside && alpha >= LEAST_FACTOR).then_some(alpha)
            }
        }
    }
}

fn both_ways(along: Vec2) -> Vec4 {
    Vec4::from((along, -along))
}

fn ramp(depths: Vec4, rates: Vec4) -> f32 {
    Vec4::select(rates.cmpgt(Vec4::ZERO), depths * rates, Vec4::ONE).min_element().clamp(0.0, 1.0)
}

/// How far inside the outline a point is, and the way out.
fn rounded_depth(at: Vec2, half: Vec2, radii: [f32; 4]) -> (f32, Vec2) {
    let radius = radii[[[0, 1], [3, 2]][usize::from(at.y >= 0.0)][usize::from(at.x >= 0.0)]];
    let beyond = at.abs() - half + radius;
    let along_an_axis = if beyond.x > beyond.y { Vec2::X } else { Vec2::Y };
    let outwards = if beyond.min_element() > 0.0 { beyond.normalize() } else { along_an_axis };
    (radius - outwards.dot(beyond), Vec2::select(at.cmplt(Vec2::ZERO), -outwards, outwards))
}

fn alpha(texture: &Texture, uv: Vec2) -> f32 {
    let sample = |from: &Texture| from.sample(0, uv, texture.sampling(), ColorSpace::Gamma);
    match texture.alpha_texture() {
        Some(alpha) => sample(texture).w * sample(alpha).y,
        None if texture.format() == TexelFormat::Coverage => sample(texture).x,
        None => sample(texture).w,
    }
}
