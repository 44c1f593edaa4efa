//! The nodes that show text. `docs/fonts.md` describes their fields.

use quadrille_scene::{Label, Node};
use quadrille_text::{
    Align, Direction, Features, Language, LayoutOptions, Markup, Overflow, VerticalAlign, WordBreak,
};
use serde::Deserialize;

use super::{
    Reader,
    values::{Hex, Numbers, Optionally, Positive, Whole, look_up, names},
};
use crate::{AssetError, json::Object};

names!(AlignName for Align { Left, Center, Right, Start, End });
names!(VerticalAlignName for VerticalAlign { Top, Middle, Bottom });
names!(OverflowName for Overflow { Visible, Ellipsis, Shrink });
names!(DirectionName for Direction { Auto, LeftToRight, RightToLeft });
names!(WordBreakName for WordBreak { Normal, KeepAll });
names!(MarkupName for Markup { Ubb, Ngui });

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct LayoutFields {
    font_size: Option<Positive>,
    width: Option<f32>,
    height: Option<f32>,
    wrap: Option<bool>,
    align: Option<AlignName>,
    vertical_align: Option<VerticalAlignName>,
    anchor: Option<Numbers<2>>,
    letter_spacing: Option<f32>,
    line_spacing: Option<f32>,
    overflow: Option<OverflowName>,
    kerning: Option<bool>,
    bold: Option<bool>,
    direction: Option<DirectionName>,
    word_break: Option<WordBreakName>,
    language: Option<String>,
    features: Option<Vec<String>>,
    fit_fallbacks: Option<bool>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct TextFields {
    font: String,
    text: String,
    markup: Option<MarkupName>,
    gradient: Option<[Hex; 2]>,
    corner_colors: Option<[Hex; 4]>,
    shadow: Option<ShadowFields>,
    outline: Option<OutlineFields>,
    italic: Option<bool>,
    underline: Option<bool>,
    strike: Option<bool>,
    packed_encoding: Option<PackedEncoding>,
    revealed: Option<Whole<0, { u32::MAX }>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct ShadowFields {
    offset: Numbers<2>,
    color: Hex,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct OutlineFields {
    width: Option<f32>,
    color: Hex,
}

#[derive(Deserialize, PartialEq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum PackedEncoding {
    Exact,
    Ngui,
}

impl Reader<'_> {
    pub(super) fn text(&self, object: &mut Object<'_>) -> Result<Node, AssetError> {
        let layout = object.take::<LayoutFields>()?;
        let layout = layout.options().map_err(|(field, cause)| object.error(field, cause))?;
        let fields: TextFields = object.finish()?;
        let font = *look_up(&self.names.fonts, &fields.font, "fonts")
            .map_err(|cause| object.error("font", cause))?;
        let text = match fields.markup {
            Some(markup) => Markup::from(markup).parse(&fields.text),
            None => fields.text.into(),
        };
        let label = Label::new(font, text)
            .with_layout(layout)
            .with(fields.gradient, |label, [top, bottom]| label.with_gradient(top.0, bottom.0))
            .with(fields.corner_colors, |label, all| label.with_corner_colors(all.map(|one| one.0)))
            .with(fields.shadow, |label, shadow| label.with_shadow(shadow.offset.0, shadow.color.0))
            .with(fields.outline, |label, outline| {
                label.with_outline(outline.width.unwrap_or(1.0), outline.color.0)
            })
            .with(fields.italic, Label::with_italic)
            .with(fields.underline, Label::with_underline)
            .with(fields.strike, Label::with_strike)
            .with_revealed(fields.revealed.map(|count| count.0 as usize))
            .with_ngui_encoding(fields.packed_encoding == Some(PackedEncoding::Ngui));
        Ok(Node::text(label))
    }
}

impl LayoutFields {
    /// An error names its field.
    fn options(self) -> Result<LayoutOptions, (&'static str, String)> {
        let language = self.language.map(|tag| tag.parse::<Language>()).transpose();
        let language = language.map_err(|cause| ("language", cause.to_string()))?;
        let features = self.features.map(|list| list.join(",").parse::<Features>()).transpose();
        let features = features.map_err(|cause| ("features", cause.to_string()))?;
        Ok(LayoutOptions::default()
            .with(self.font_size.map(|size| size.0), LayoutOptions::with_size)
            .with(self.width, LayoutOptions::with_width)
            .with(self.height, LayoutOptions::with_height)
            .with(self.wrap, LayoutOptions::with_wrap)
            .with(self.align.map(Into::into), LayoutOptions::with_align)
            .with(self.vertical_align.map(Into::into), LayoutOptions::with_vertical_align)
            .with(self.anchor.map(|anchor| anchor.0), LayoutOptions::with_anchor)
            .with(self.letter_spacing, LayoutOptions::with_letter_spacing)
            .with(self.line_spacing, LayoutOptions::with_line_spacing)
            .with(self.overflow.map(Into::into), LayoutOptions::with_overflow)
            .with(self.kerning, LayoutOptions::with_kerning)
            .with(self.bold, LayoutOptions::with_bold)
            .with(self.direction.map(Into::into), LayoutOptions::with_direction)
            .with(self.word_break.map(Into::into), LayoutOptions::with_word_break)
            .with(language, LayoutOptions::with_language)
            .with(features, LayoutOptions::with_features)
            .with(self.fit_fallbacks, LayoutOptions::with_fit_fallbacks))
    }
}
