//! Blurs a picture. All lengths are pixels.
//!
//! A picture is shrunk until its sigma is 1.5 to 3 texels, blurred along each of the node's axes, and
//! enlarged as it is shown. So the cost is that of reading it once, whatever the sigma.

use quadrille_draw::{
    Blur, DrawList, LayerContent, Rect,
    glam::{Mat2, Vec2},
    internal::{BlurInternals, stretches},
};

use super::pictures::{Chain, Kind, Pages, Picture, Step};
use crate::{Fault, Scene};

/// Shrinking and enlarging blur too, by this variance in texels.
const RESAMPLING_VARIANCE: f32 = 0.25;

/// The narrow axis of a blur decides how far it is shrunk, but is taken to be no narrower than the
/// long one divided by this. That bounds the samples. The narrow axis then blurs by up to a
/// fiftieth of the long.
const MOST_ELONGATION: f32 = 16.0;

/// A Gaussian along two axes, each as long as its sigma.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gaussian([Vec2; 2]);

impl Gaussian {
    /// `axes` are the pixels to a unit of the node.
    pub(super) fn new(axes: Mat2, sigma: f32) -> Self {
        let along =
            |axis: Vec2| axis.normalize_or_zero() * (axis.length() * sigma).min(Scene::MAX_SIGMA);
        Self(
            [axes.x_axis, axes.y_axis]
                .map(|axis| if sigma > 0.0 { along(axis) } else { Vec2::ZERO }),
        )
    }

    /// Whether it changes any pixel.
    pub(super) fn is_visible(self) -> bool {
        self.0.iter().any(|axis| axis.length() > 0.25)
    }

    /// How far a pixel spreads across and down.
    pub(super) fn reach(self) -> Vec2 {
        let spread = 3.0 * (self.0[0].abs() + self.0[1].abs()) + 3.0 * self.shrinkage();
        if self.is_visible() { spread.ceil() } else { Vec2::ZERO }
    }

    /// The pixels to a texel of the shrunk picture: 1, or an even number, so that each bilinear
    /// sample averages exactly 2×2 pixels.
    fn shrinkage(self) -> f32 {
        let [least, most] = stretches(Mat2::from_cols(self.0[0], self.0[1]));
        (2.0 * (least.max(most / MOST_ELONGATION) / 3.0).floor()).max(1.0)
    }
}

/// Adds the pictures of one node to a list.
pub(super) struct PictureWriter<'a> {
    pub(super) chain: &'a mut Chain,
    pub(super) kind: Kind,
    pub(super) pages: &'a mut Pages,
    pub(super) list: &'a mut DrawList,
}

impl PictureWriter<'_> {
    /// A picture of whole pixels.
    pub(super) fn full_size(
        &mut self,
        step: Step,
        area: Rect,
        content: LayerContent,
    ) -> Result<Picture, Fault> {
        self.chain.push(
            (self.kind, step),
            area,
            area.size().round().as_uvec2(),
            content,
            self.pages,
            self.list,
        )
    }

    /// Blurs `source` beyond its edges, as far as that lies in `window`. Texels lie on a grid
    /// through `grid_origin`, so that what is blurred does not shimmer when its bounds change.
    pub(super) fn blur_outwards(
        &mut self,
        source: Picture,
        gaussian: Gaussian,
        window: Rect,
        grid_origin: Vec2,
    ) -> Result<Picture, Fault> {
        if !gaussian.is_visible() {
            return Ok(source);
        }
        let stride = gaussian.shrinkage();
        let Rect { min, max } = widened(source.area, gaussian.reach()).intersection(window);
        let phase = grid_origin.rem_euclid(Vec2::splat(stride));
        let [min, max] = [((min - phase) / stride).floor(), ((max - phase) / stride).ceil()];
        let area = Rect { min: min * stride + phase, max: max * stride + phase };
        self.blur(source, gaussian, area, max - min, false)
    }

    /// Blurs `source` within its own edges, at which it is mirrored.
    pub(super) fn blur_mirrored(
        &mut self,
        source: Picture,
        gaussian: Gaussian,
    ) -> Result<Picture, Fault> {
        self.blur(
            source,
            gaussian,
            source.area,
            (source.area.size() / gaussian.shrinkage()).ceil(),
            true,
        )
    }

    fn blur(
        &mut self,
        mut source: Picture,
        gaussian: Gaussian,
        area: Rect,
        size: Vec2,
        is_mirrored: bool,
    ) -> Result<Picture, Fault> {
        let stride = area.size() / size;
        let is_shrunk = gaussian.shrinkage() > 1.0;
        let lessened = |axis: Vec2| {
            let variance = (axis / stride).length_squared()
                - if is_shrunk { RESAMPLING_VARIANCE } else { 0.0 };
            (axis / stride).normalize_or_zero() * variance.max(0.0).sqrt()
        };
        let [first, second] = gaussian.0.map(|axis| Some(lessened(axis)));
        // The first step has no sigma, and only shrinks.
        let steps = [(Step::Odd, None), (Step::Even, first), (Step::Odd, second)];
        for (step, sigma) in steps.into_iter().skip(usize::from(!is_shrunk)) {
            let scale = source.texels().size() / source.area.size();
            let mut blur = Blur::new(source.texture, source.region);
            blur.origin = (area.min - source.area.min) * scale;
            blur.stride = if sigma.is_some() { Vec2::ONE } else { stride };
            blur.sigma = sigma;
            blur.is_mirrored = is_mirrored;
            source = self.chain.push(
                (self.kind, step),
                area,
                size.as_uvec2(),
                LayerContent::Blur(blur),
                self.pages,
                self.list,
            )?;
        }
        Ok(source)
    }
}

pub(super) fn widened(rect: Rect, margin: Vec2) -> Rect {
    if rect.is_empty() {
        Rect::NOTHING
    } else {
        Rect { min: rect.min - margin, max: rect.max + margin }
    }
}

pub(super) fn scaled(rect: Rect, factor: f32) -> Rect {
    Rect { min: rect.min * factor, max: rect.max * factor }
}

/// The pixels whose centres a rectangle of UI units may cover, and no fewer.
pub(super) fn whole_pixels(rect: Rect, pixels_per_unit: f32) -> Rect {
    let Rect { min, max } = scaled(rect, pixels_per_unit);
    if rect.is_empty() {
        Rect::NOTHING
    } else {
        Rect { min: (min + 0.01).floor(), max: (max - 0.01).ceil() }
    }
}
