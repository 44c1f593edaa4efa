//! The outline of a node's frosted glass.

use std::f32::consts::FRAC_PI_2;

use quadrille_draw::{Rect, Textures, glam::Vec2};
use quadrille_mesh::internal::ShapeInternals;

use crate::{
    content::{Content, Figure},
    layer::usable,
    node::Body,
};

/// A round corner is this many straight steps. Its edge parts a picture from its own blur, so it is faint.
const STEPS: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Glass {
    /// In the node's own space.
    pub(super) rect: Rect,
    /// Clockwise from the top left.
    radii: [f32; 4],
    pub(super) sigma: f32,
}

impl Glass {
    pub(super) const NONE: Self = Self { rect: Rect::NOTHING, radii: [0.0; 4], sigma: 0.0 };

    pub(super) fn of(body: &Body, textures: &Textures) -> Option<Self> {
        let blur = body.effects.as_ref()?.backdrop_blur?;
        let sigma = usable(blur.sigma);
        if let Some(rect) = blur.rect {
            return Some(Self { rect, radii: [0.0; 4], sigma });
        }
        let (size, radii) = match &body.content {
            Content::Rect(size) => (*size, [0.0; 4]),
            Content::Image(image) => (image.size(textures), [0.0; 4]),
            Content::Geometry(geometry) if let Figure::Shape(shape) = &geometry.figure => {
                shape.as_rect()?
            }
            _ => return None,
        };
        Some(Self { rect: Rect::from_size(size), radii, sigma })
    }

    /// Quads that cover it. With round corners they are strips from its left side to its right.
    pub(super) fn quads(self) -> impl Iterator<Item = [Vec2; 4]> {
        let Self {
            rect: Rect { min, max },
            radii: [top_left, top_right, bottom_right, bottom_left],
            ..
        } = self;
        let steps = if self.radii == [0.0; 4] { 0 } else { STEPS };
        // How far a point of a corner of radius 1 is from the upright side, and from the level one.
        let inset = |step: usize| 1.0 - Vec2::from_angle(FRAC_PI_2 * step as f32 / STEPS as f32);
        let top = (0..=steps).rev().map(inset).map(move |inset| {
            [
                min + inset * top_left,
                Vec2::new(max.x - inset.x * top_right, min.y + inset.y * top_right),
            ]
        });
        let bottom = (0..=steps).map(inset).map(move |inset| {
            [
                Vec2::new(min.x + inset.x * bottom_left, max.y - inset.y * bottom_left),
                max - inset * bottom_right,
            ]
        });
        let rungs = top.chain(bottom);
        rungs.clone().zip(rungs.skip(1)).map(|([a, b], [d, c])| [a, b, c, d])
    }
}
