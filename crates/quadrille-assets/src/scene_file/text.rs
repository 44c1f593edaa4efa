//! Fonts, and the nodes that show text.

use quadrille_scene::{FontId, Label, Node};
use serde::Deserialize;

use super::{
    Reader,
    json::Object,
    values::{Hex, Numbers, Optionally, look_up},
};
use crate::AssetError;

#[derive(Deserialize)]
struct TextFields {
    font: String,
    text: String,
    gradient: Option<[Hex; 2]>,
    shadow: Option<ShadowFields>,
    packed_encoding: Option<PackedEncoding>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShadowFields {
    offset: Numbers<2>,
    color: Hex,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum PackedEncoding {
    Exact,
    Ngui,
}

impl Reader<'_> {
    pub(super) fn font(&mut self, _name: &str, file: String) -> Result<FontId, AssetError> {
        let path = self.resolve(&file);
        self.loader.font(&mut self.scene, path)
    }

    pub(super) fn text(&self, object: &mut Object<'_>) -> Result<Node, AssetError> {
        let fields: TextFields = object.finish()?;
        let font = look_up(&self.names.fonts, &fields.font, "fonts")
            .map_err(|cause| object.error("font", cause))?;
        let label = Label::new(font, fields.text)
            .with(fields.gradient, |label, [top, bottom]| label.with_gradient(top.0, bottom.0))
            .with(fields.shadow, |label, shadow| label.with_shadow(shadow.offset.0, shadow.color.0))
            .with_ngui_encoding(fields.packed_encoding == Some(PackedEncoding::Ngui));
        Ok(Node::text(label))
    }
}
