//! The field `layout`.

#![cfg_attr(not(feature = "ui"), expect(dead_code, reason = "the fields are still checked"))]

use serde::Deserialize;

use quadrille_scene::NodeId;

use super::{
    Reader,
    values::{Numbers, Positive, Whole},
};

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct BoxFields {
    flow: Option<Flow>,
    columns: Option<Vec<LengthField>>,
    rows: Option<Vec<LengthField>>,
    anchors: Option<AnchorFields>,
    safe_area: Option<bool>,
    width: Option<LengthField>,
    height: Option<LengthField>,
    min_width: Option<LengthField>,
    min_height: Option<LengthField>,
    max_width: Option<LengthField>,
    max_height: Option<LengthField>,
    aspect_ratio: Option<Positive>,
    margin: Option<Sides>,
    padding: Option<Sides>,
    gap: Option<Gap>,
    wrap: Option<bool>,
    grow: Option<f32>,
    shrink: Option<f32>,
    align: Option<AlignmentName>,
    justify: Option<AlignmentName>,
    align_self: Option<AlignmentName>,
    span: Option<[Whole<1, 256>; 2]>,
    pivot: Option<Numbers<2>>,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Flow {
    Row,
    Column,
    Grid,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum AlignmentName {
    Start,
    Center,
    End,
    Stretch,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct AnchorFields {
    left: Option<f32>,
    center_x: Option<f32>,
    right: Option<f32>,
    top: Option<f32>,
    center_y: Option<f32>,
    bottom: Option<f32>,
}

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "expected a number, or \"auto\", or a string such as \"50%\" or \"1fr\""
)]
enum LengthField {
    Units(f32),
    Other(String),
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number, or 4 numbers: left, top, right and bottom")]
enum Sides {
    All(f32),
    Each(Numbers<4>),
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected a number, or 2 numbers: across and down")]
enum Gap {
    Both(f32),
    Each(Numbers<2>),
}

impl Reader<'_> {
    #[cfg(feature = "ui")]
    pub(super) fn set_layout(
        &mut self,
        node: NodeId,
        fields: &BoxFields,
        is_group: bool,
    ) -> Result<(), String> {
        self.ui.set_layout(&mut self.scene, node, fields.layout(is_group)?).map_err(|error| {
            match error {
                quadrille_ui::Error::LayoutTooDeep { .. } => {
                    format!("flows nest more than {} deep", quadrille_ui::Layout::MAX_DEPTH)
                }
                other => other.to_string(),
            }
        })
    }

    #[cfg(not(feature = "ui"))]
    pub(super) fn set_layout(&mut self, _: NodeId, _: &BoxFields, _: bool) -> Result<(), String> {
        Err("it needs the feature `ui`".into())
    }
}

#[cfg(feature = "ui")]
mod conversion {
    use quadrille_draw::Insets;
    use quadrille_ui::{Alignment, Anchor, Layout, Length};

    use super::{super::values::Optionally, *};

    impl BoxFields {
        /// The error names the field.
        pub(super) fn layout(&self, is_group: bool) -> Result<Layout, String> {
            let tracks = |name: &str, tracks: &Option<Vec<LengthField>>| match tracks {
                Some(_) if self.flow != Some(Flow::Grid) => {
                    Err(format!("{name}: only a grid has them"))
                }
                Some(all) if all.len() > Layout::MAX_TRACKS.into() => {
                    Err(format!("{name}: there are more than {}", Layout::MAX_TRACKS))
                }
                _ => tracks
                    .iter()
                    .flatten()
                    .map(|track| track.length(name, true))
                    .collect::<Result<Vec<_>, _>>(),
            };
            let length = |name: &str, field: &Option<LengthField>| {
                field.as_ref().map_or(Ok(Length::Auto), |field| field.length(name, false))
            };
            let columns = tracks("columns", &self.columns)?;
            let layout = match self.flow {
                None => Layout::new(),
                Some(_) if !is_group => return Err("flow: only a group has one".into()),
                Some(Flow::Row) => Layout::row(),
                Some(Flow::Column) => Layout::column(),
                Some(Flow::Grid) => Layout::grid(columns),
            };
            Ok(layout
                .with_rows(tracks("rows", &self.rows)?)
                .with(self.anchors.map(AnchorFields::both).transpose()?, |layout, [x, y]| {
                    layout.with_anchors(x, y)
                })
                .with(self.safe_area, Layout::with_safe_area)
                .with_width(length("width", &self.width)?)
                .with_height(length("height", &self.height)?)
                .with_min_width(length("min_width", &self.min_width)?)
                .with_min_height(length("min_height", &self.min_height)?)
                .with_max_width(length("max_width", &self.max_width)?)
                .with_max_height(length("max_height", &self.max_height)?)
                .with(self.aspect_ratio, |layout, ratio| layout.with_aspect_ratio(ratio.0))
                .with(self.margin.map(Sides::insets), Layout::with_margin)
                .with(self.padding.map(Sides::insets), Layout::with_padding)
                .with(self.gap.map(Gap::pair), Layout::with_gap)
                .with(self.wrap, Layout::with_wrap)
                .with(self.grow, Layout::with_grow)
                .with(self.shrink, Layout::with_shrink)
                .with(self.align.map(AlignmentName::alignment), Layout::with_align)
                .with(self.justify.map(AlignmentName::alignment), Layout::with_justify)
                .with(self.align_self.map(AlignmentName::alignment), Layout::with_align_self)
                .with(self.span, |layout, span| {
                    layout.with_span(span.map(|tracks| tracks.0 as u16))
                })
                .with(self.pivot, |layout, pivot| layout.with_pivot_share(pivot.0)))
        }
    }

    impl AnchorFields {
        fn both(self) -> Result<[Anchor; 2], String> {
            let anchor = |names: &str, distances: [Option<f32>; 3]| match distances {
                [start, None, None] => Ok(Anchor::Start(start.unwrap_or(0.0))),
                [None, Some(center), None] => Ok(Anchor::Center(center)),
                [None, None, Some(end)] => Ok(Anchor::End(end)),
                [Some(start), None, Some(end)] => Ok(Anchor::Stretch(start, end)),
                _ => Err(format!("anchors: {names}")),
            };
            Ok([
                anchor(
                    "`center_x` cannot stand with `left` or `right`",
                    [self.left, self.center_x, self.right],
                )?,
                anchor(
                    "`center_y` cannot stand with `top` or `bottom`",
                    [self.top, self.center_y, self.bottom],
                )?,
            ])
        }
    }

    impl LengthField {
        fn length(&self, name: &str, is_track: bool) -> Result<Length, String> {
            let text = match self {
                Self::Units(units) => return Ok(Length::Units(*units)),
                Self::Other(text) => text.trim(),
            };
            let number = |suffix: &str| {
                text.strip_suffix(suffix)?
                    .trim()
                    .parse::<f32>()
                    .ok()
                    .filter(|number| number.is_finite())
            };
            let parts = number("fr").filter(|_| is_track).map(Length::Parts);
            let length = number("%")
                .map(|percent| Length::Share(percent / 100.0))
                .or(parts)
                .or((text == "auto").then_some(Length::Auto));
            let track = if is_track { ", or parts such as \"1fr\"" } else { "" };
            length.ok_or_else(|| {
                format!(
                    "{name}: `{text}` is not a number, \"auto\", or a share such as \"50%\"{track}"
                )
            })
        }
    }

    impl Sides {
        fn insets(self) -> Insets {
            match self {
                Self::All(all) => all.into(),
                Self::Each(each) => each.0.into(),
            }
        }
    }

    impl Gap {
        fn pair(self) -> [f32; 2] {
            match self {
                Self::Both(both) => [both; 2],
                Self::Each(each) => each.0,
            }
        }
    }

    impl AlignmentName {
        fn alignment(self) -> Alignment {
            match self {
                Self::Start => Alignment::Start,
                Self::Center => Alignment::Center,
                Self::End => Alignment::End,
                Self::Stretch => Alignment::Stretch,
            }
        }
    }
}
