//! Shapes, and meshes of the file's own.

use quadrille_draw::{Color, Vertex, glam::Vec2};
use quadrille_scene::{Cap, Gradient, Join, Node, Paint, Radii, Shape, Stroke, Triangles};
use serde::Deserialize;

use super::{
    Reader,
    values::{Hex, Numbers, Optionally, Whole, names},
};
use crate::{
    AssetError,
    json::{Either, Object},
};

names!(JoinName for Join { Miter, Bevel, Round });
names!(CapName for Cap { Butt, Square, Round });

/// One radius, or one for each corner.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number, or four: clockwise from the top left")]
pub(super) enum RadiusField {
    All(f32),
    Each([f32; 4]),
}

impl From<RadiusField> for Radii {
    fn from(field: RadiusField) -> Self {
        match field {
            RadiusField::All(radius) => radius.into(),
            RadiusField::Each(radii) => radii.into(),
        }
    }
}

/// A colour, a gradient, or `"none"`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Either<String, GradientFields>")]
struct PaintField(
    #[cfg_attr(test, schemars(with = "Either<String, GradientFields>"))] Option<Paint>,
);

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GradientFields {
    linear: Option<Numbers<4>>,
    radial: Option<Numbers<3>>,
    stops: Vec<(f32, Hex)>,
}

impl TryFrom<Either<String, GradientFields>> for PaintField {
    type Error = String;

    fn try_from(field: Either<String, GradientFields>) -> Result<Self, String> {
        let GradientFields { linear, radial, stops } = match field {
            Either::Short(text) if text == "none" => return Ok(Self(None)),
            Either::Short(text) => {
                let color = text.parse::<Color>().map_err(|cause| cause.to_string())?;
                return Ok(Self(Some(color.into())));
            }
            Either::Long(gradient) => gradient,
        };
        let stops = stops.iter().map(|&(offset, color)| (offset, color.0));
        let gradient = match (linear, radial) {
            _ if stops.len() == 0 => return Err("a gradient needs a stop".into()),
            (Some(Numbers([x0, y0, x1, y1])), None) => Gradient::linear([x0, y0], [x1, y1], stops),
            (None, Some(Numbers([x, y, radius]))) => Gradient::radial([x, y], radius, stops),
            _ => return Err("a gradient is either `linear` or `radial`".into()),
        };
        Ok(Self(Some(gradient.into())))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct StrokeFields {
    width: Option<f32>,
    color: Option<PaintField>,
    join: Option<JoinName>,
    cap: Option<CapName>,
}

impl From<StrokeFields> for Stroke {
    fn from(fields: StrokeFields) -> Self {
        let paint = fields
            .color
            .map_or(Color::WHITE.into(), |paint| paint.0.unwrap_or(Color::TRANSPARENT.into()));
        Self::new(fields.width.unwrap_or(1.0), paint)
            .with(fields.join.map(Join::from), Self::with_join)
            .with(fields.cap.map(Cap::from), Self::with_cap)
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct StyleFields {
    fill: Option<PaintField>,
    stroke: Option<StrokeFields>,
    smooth: Option<bool>,
}

impl StyleFields {
    fn node(self, shape: Shape) -> Node {
        let filled = match self.fill {
            None => shape,
            Some(PaintField(None)) => shape.without_fill(),
            Some(PaintField(Some(paint))) => shape.with_fill(paint),
        };
        let stroked = filled.with(self.stroke.map(Stroke::from), Shape::with_stroke);
        Node::shape(stroked.with(self.smooth, Shape::with_smooth_edges))
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct RectFields {
    size: Numbers<2>,
    radius: Option<RadiusField>,
}

/// A plain rectangle, unless it has a fill, a stroke, a radius or `smooth`, which need a shape.
pub(super) fn rect(object: &mut Object<'_>) -> Result<Node, AssetError> {
    let style: StyleFields = object.take()?;
    let RectFields { size, radius } = object.finish()?;
    Ok(match (&style, radius) {
        (StyleFields { fill: None, stroke: None, smooth: None }, None) => Node::rect(size.0),
        _ => style.node(Shape::rounded_rect(size.0, radius.map(Radii::from).unwrap_or_default())),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct EllipseFields {
    size: Numbers<2>,
    thickness: Option<f32>,
    start: Option<f32>,
    sweep: Option<f32>,
}

pub(super) fn ellipse(object: &mut Object<'_>) -> Result<Node, AssetError> {
    let style: StyleFields = object.take()?;
    let EllipseFields { size, thickness, start, sweep } = object.finish()?;
    Ok(style.node(match (thickness, sweep) {
        (None, None) => Shape::ellipse(size.0),
        _ => Shape::arc(
            size.0,
            thickness.unwrap_or(f32::INFINITY),
            start.unwrap_or(0.0),
            sweep.unwrap_or(360.0),
        ),
    }))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct RegularFields {
    size: Numbers<2>,
    sides: Whole<3, { Shape::MAX_POINTS as u32 }>,
    start: Option<f32>,
    #[serde(default)]
    distances: Vec<f32>,
}

pub(super) fn regular_polygon(object: &mut Object<'_>) -> Result<Node, AssetError> {
    let style: StyleFields = object.take()?;
    let RegularFields { size, sides: Whole(sides), start, distances } = object.finish()?;
    let start = start.unwrap_or(0.0);
    if distances.is_empty() {
        return Ok(style.node(Shape::regular_polygon(size.0, sides, start)));
    }
    if !(sides as usize).is_multiple_of(distances.len()) {
        let cause =
            format_args!("{} of them do not repeat evenly over {sides} sides", distances.len());
        return Err(object.error("distances", cause));
    }
    Ok(style.node(Shape::star(size.0, start, distances.into_iter().cycle().take(sides as usize))))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct PolygonFields {
    points: Vec<Numbers<2>>,
}

pub(super) fn polygon(object: &mut Object<'_>) -> Result<Node, AssetError> {
    let style: StyleFields = object.take()?;
    let PolygonFields { points } = object.finish()?;
    Ok(style.node(Shape::polygon(points.iter().map(|point| point.0))))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LineFields {
    points: Vec<Numbers<2>>,
    stroke: Option<StrokeFields>,
    smooth: Option<bool>,
}

pub(super) fn line(object: &mut Object<'_>) -> Result<Node, AssetError> {
    let LineFields { points, stroke, smooth } = object.finish()?;
    let stroke = stroke.map_or(Stroke::new(1.0, Color::WHITE), Stroke::from);
    let line = Shape::line(points.iter().map(|point| point.0), stroke);
    Ok(Node::shape(line.with(smooth, Shape::with_smooth_edges)))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct MeshFields {
    points: Vec<Numbers<2>>,
    indices: Vec<Whole<0, { u32::MAX }>>,
    colors: Option<Vec<Hex>>,
    texture: Option<String>,
    uvs: Option<Vec<Numbers<2>>>,
}

impl Reader<'_> {
    pub(super) fn mesh(&self, object: &mut Object<'_>) -> Result<Node, AssetError> {
        let MeshFields { points, indices, colors, texture, uvs } = object.finish()?;
        let texture = texture.map(|name| self.texture_named(object, &name)).transpose()?;
        let uv_count = uvs.as_ref().map(Vec::len).or(texture.map(|_| 0));
        for (field, count) in [("colors", colors.as_ref().map(Vec::len)), ("uvs", uv_count)] {
            if let Some(count) = count.filter(|&count| count != points.len()) {
                return Err(object
                    .error(field, format_args!("there are {count} for {} points", points.len())));
            }
        }
        let vertex = |(i, point): (usize, &Numbers<2>)| {
            let uv = uvs.as_ref().map_or(Vec2::ZERO, |uvs| uvs[i].0.into());
            Vertex::new(
                point.0.into(),
                uv,
                colors.as_ref().map_or(Color::WHITE, |colors| colors[i].0),
            )
        };
        let vertices: Vec<_> = points.iter().enumerate().map(vertex).collect();
        let indices: Vec<_> = indices.iter().map(|index| index.0).collect();
        let triangles =
            Triangles::new(vertices, &indices).map_err(|cause| object.error("indices", cause))?;
        Ok(Node::mesh(triangles.with(texture, Triangles::with_texture)))
    }
}
