//! `quadrille font inspect`.

use std::path::PathBuf;

use anyhow::Result;
use quadrille::{
    assets::Loader,
    font::{Channels, Font},
};
use serde_json::{Value, json};

use super::characters::describe_ranges;
use crate::output;

const CHANNELS: [(&str, Channels); 5] = [
    ("blue", Channels::BLUE),
    ("green", Channels::GREEN),
    ("red", Channels::RED),
    ("alpha", Channels::ALPHA),
    ("all", Channels::ALL),
];

#[derive(clap::Args)]
pub(crate) struct Inspect {
    /// A descriptor in any syntax.
    font: PathBuf,
    /// Print one JSON object.
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(super) fn run(self) -> Result<()> {
        let font = Loader::new().font_without_pages(&self.font)?;
        output::result(if self.json { for_programs(&font).to_string() } else { for_people(&font) })
    }
}

fn for_programs(font: &Font) -> Value {
    let channels: serde_json::Map<_, _> =
        glyphs_by_channel(font).map(|(name, count)| (name.to_owned(), count.into())).collect();
    let distance_field = font
        .distance_field
        .map(|field| json!({ "type": field.kind.name(), "range": number(field.range.into()) }));
    json!({
        "face": font.info.face,
        "size": number(font.size().into()),
        "outline": number(font.info.outline.into()),
        "line_height": number(font.common.line_height.into()),
        "base": number(font.common.base.into()),
        "glyphs": font.glyphs.len(),
        "kernings": font.kernings.len(),
        "advance_sum": number(font.glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum()),
        "has_fallback_glyph": font.fallback_index().is_some(),
        "pages": font.pages,
        "page_size": font.common.page_size.map(|side| number(side.into())),
        "packed": font.common.packed,
        "glyphs_by_channel": channels,
        "distance_field": distance_field,
    })
}

fn for_people(font: &Font) -> String {
    let (info, common) = (&font.info, &font.common);
    let channels: Vec<_> =
        glyphs_by_channel(font).map(|(name, count)| format!("{count} in {name}")).collect();
    let settings = [
        ("alpha", common.alpha),
        ("red", common.red),
        ("green", common.green),
        ("blue", common.blue),
    ]
    .map(|(name, content)| format!("{name}: {content:?}").to_lowercase());
    let fallback =
        if font.fallback_index().is_some() { ", one of them for missing characters" } else { "" };
    let (size, [width, height]) = (font.size(), common.page_size);
    let packed = if common.packed { format!("yes: {}", channels.join(", ")) } else { "no".into() };
    let mut rows = vec![
        ("face", info.face.clone()),
        ("size", format!("{size} px, line height {}, base {}", common.line_height, common.base)),
        ("glyphs", format!("{}{fallback}", font.glyphs.len())),
        ("characters", describe_ranges(font.characters())),
        ("kerning pairs", font.kernings.len().to_string()),
        ("pages", format!("{} of {width}×{height}: {}", font.pages.len(), font.pages.join(", "))),
        ("packed", packed),
        ("channels", settings.join(", ")),
    ];
    if info.outline > 0.0 {
        rows.push(("outline", format!("{} px", info.outline)));
    }
    if let Some(field) = font.distance_field {
        rows.push(("distances", format!("{}, range {} px", field.kind.name(), field.range)));
    }
    rows.iter().map(|(name, value)| format!("{name:<15}{value}")).collect::<Vec<_>>().join("\n")
}

fn glyphs_by_channel(font: &Font) -> impl Iterator<Item = (&'static str, usize)> {
    let count = |channels| {
        font.glyphs.iter().filter(|glyph| glyph.has_picture() && glyph.channels == channels).count()
    };
    CHANNELS
        .map(|(name, channels)| (name, count(channels)))
        .into_iter()
        .filter(|&(_, count)| count > 0)
}

/// A whole number without `.0`, and a fraction without the digits that `f32` adds to it.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!((value * 1e4).round() / 1e4) }
}
