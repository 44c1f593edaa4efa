//! One entry of an atlas's `frames`.

use std::time::Duration;

use quadrille_draw::{Insets, Rect, TextureId, glam::Vec2};
use quadrille_scene::{Sprite, Turn};
use serde::Deserialize;

use super::{Entry, polygons::Polygon};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FrameFields {
    pub(super) filename: Option<String>,
    /// The size is that of the upright sprite.
    frame: Area,
    rotated: Option<bool>,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    pivot: Option<Point>,
    anchor: Option<Point>,
    borders: Option<Borders>,
    /// The centre cell.
    scale9_borders: Option<Area>,
    /// In milliseconds.
    duration: Option<f32>,
    #[serde(rename = "verticesUV")]
    vertices_uv: Option<Vec<[f32; 2]>>,
    triangles: Option<Vec<[usize; 3]>>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Area {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Borders {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

/// A number, which many tools write as a string.
#[derive(Deserialize)]
pub(super) struct Number(serde_json::Value);

impl Number {
    pub(super) fn positive(&self) -> Option<f32> {
        let number = self.0.as_f64().or_else(|| self.0.as_str()?.trim().parse().ok())? as f32;
        (number > 0.0 && number.is_finite()).then_some(number)
    }
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

impl From<Size> for Vec2 {
    fn from(Size { w, h }: Size) -> Self {
        Self::new(w, h)
    }
}

impl From<Area> for Rect {
    fn from(Area { x, y, w, h }: Area) -> Self {
        Self::new(x, y, w, h)
    }
}

impl Area {
    /// The borders around it, in a picture of this size.
    pub(super) fn borders_in(self, size: Vec2) -> [f32; 4] {
        [self.x, self.y, size.x - self.x - self.w, size.y - self.y - self.h]
    }
}

impl FrameFields {
    /// Its texels, in a picture of the size `packed_size`.
    pub(super) fn region(&self, packed_size: Vec2) -> Result<Rect, String> {
        let Area { x, y, w, h } = self.frame;
        let [across, down] = if self.rotated == Some(true) { [h, w] } else { [w, h] };
        let region = Rect::new(x, y, across, down);
        let Vec2 { x: width, y: height } = packed_size;
        if w < 0.0 || h < 0.0 || !Rect::from_size(packed_size).contains_rect(region) {
            return Err(format!(
                "{across}×{down} texels at {x}, {y} are not inside the picture's {width}×{height}"
            ));
        }
        Ok(region)
    }

    /// Its outline, if it was packed as a polygon.
    pub(super) fn polygon(&self, region: Rect) -> Result<Option<Polygon>, String> {
        let (Some(points), Some(triangles)) = (&self.vertices_uv, &self.triangles) else {
            return Ok(None);
        };
        if let Some(index) = triangles.as_flattened().iter().find(|&&index| index >= points.len()) {
            return Err(format!(
                "`triangles` names vertex {index}, but there are {}",
                points.len()
            ));
        }
        let triangles = triangles.iter().map(|corners| corners.map(|index| points[index].into()));
        Ok(Some(Polygon { region, triangles: triangles.collect() })
            .filter(|one| !one.triangles.is_empty()))
    }

    pub(super) fn entry(
        &self,
        texture: TextureId,
        region: Rect,
        density: f32,
    ) -> Result<Entry, String> {
        let turn = if self.rotated == Some(true) { Turn::Clockwise } else { Turn::None };
        let offset = self.sprite_source_size.map_or(Vec2::ZERO, Vec2::from);
        let full =
            self.source_size.map_or(offset + Vec2::new(self.frame.w, self.frame.h), Vec2::from);
        let sprite = Sprite::new(texture, region).with_turn(turn).with_trim(offset, full);
        let borders =
            self.borders.map(|Borders { left, top, right, bottom }| [left, top, right, bottom]);
        let duration = self.duration.map(|ms| Duration::try_from_secs_f64(f64::from(ms) / 1000.0));
        Ok(Entry {
            sprite: sprite.with_density(density),
            borders: borders
                .or(self.scale9_borders.map(|center| center.borders_in(full)))
                .map(Insets::from),
            pivot: self.pivot.or(self.anchor).map(Vec2::from),
            duration: duration.transpose().map_err(|cause| format!("duration: {cause}"))?,
        })
    }
}
