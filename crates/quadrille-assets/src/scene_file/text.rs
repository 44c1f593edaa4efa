//! Fonts, and the nodes that show text. `docs/fonts.md` describes their fields.

use quadrille_draw::{Channel, Rect, TextureId};
use quadrille_scene::{BitmapFont, FontId, Label, Node, PageContent};
use quadrille_text::{Align, LayoutOptions, Markup, Overflow, VerticalAlign};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Reader,
    values::{Hex, Numbers, Optionally, Whole, look_up, names},
};
use crate::{
    AssetError, FontFile,
    json::{Either, Object},
};

names!(AlignName for Align { Left, Center, Right });
names!(VerticalAlignName for VerticalAlign { Top, Middle, Bottom });
names!(OverflowName for Overflow { Visible, Ellipsis, Shrink });
names!(MarkupName for Markup { Ubb, Ngui });
names!(ChannelName for Channel { Red, Green, Blue, Alpha });

/// The fields of the top level that concern text.
#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct TextSections<'a> {
    #[serde(borrow)]
    #[cfg_attr(test, schemars(with = "Option<super::schema::Section<FontFields>>"))]
    fonts: Option<&'a RawValue>,
    #[serde(borrow)]
    #[cfg_attr(test, schemars(with = "Option<super::values::Named<InlineImageFields>>"))]
    inline_images: Option<&'a RawValue>,
    glyph_cache_budget: Option<Whole<0, { 1 << 30 }>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct FontFields {
    file: Option<String>,
    face: Option<Whole<0, 65535>>,
    fallbacks: Vec<String>,
    content: Option<ContentName>,
    distance_range: Option<Positive>,
    channel: Option<ChannelName>,
    offsets_from_baseline: bool,
    filter: Option<super::image::SamplingName>,
    pages: Option<Vec<RegionFields>>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum ContentName {
    Coverage,
    Inverted,
    Color,
    Outlined,
    Encoded,
    Sdf,
    Msdf,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct RegionFields {
    texture: String,
    region: Option<Numbers<4>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct InlineImageFields {
    texture: String,
    region: Option<Numbers<4>>,
    size: Option<Numbers<2>>,
}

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

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "f32")]
struct Positive(f32);

impl TryFrom<f32> for Positive {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        if number > 0.0 { Ok(Self(number)) } else { Err(format!("{number} is not above 0")) }
    }
}

type FontEntry = Either<String, FontFields>;

impl<'a> Reader<'a> {
    pub(super) fn text_sections(&mut self, sections: TextSections<'a>) -> Result<(), AssetError> {
        if let Some(bytes) = sections.glyph_cache_budget {
            self.scene.set_glyph_cache_budget(bytes.0 as usize);
        }
        self.names.fonts = self.section(sections.fonts, Self::font)?;
        // A second pass, since a font may fall back on a later one.
        self.section(sections.fonts, Self::fallbacks)?;
        self.section(sections.inline_images, Self::inline_image).map(drop)
    }

    fn font(&mut self, _name: &str, entry: FontEntry) -> Result<FontId, String> {
        let fields = match entry {
            Either::Short(file) => FontFields { file: Some(file), ..FontFields::default() },
            Either::Long(fields) => fields,
        };
        let path = self.source.resolve(fields.file.as_deref().ok_or("missing field `file`")?);
        let file = match &fields.pages {
            None => self.loader.font_file(&path, fields.face.map_or(0, |face| face.0)),
            Some(pages) => {
                let region = |page: &RegionFields| self.region(&page.texture, page.region);
                let regions: Vec<_> = pages.iter().map(region).collect::<Result<_, _>>()?;
                let font = self.loader.descriptor(&path);
                font.map(|font| FontFile::Bitmap(Box::new(BitmapFont::in_atlas(font, regions))))
            }
        };
        match file.map_err(|error| error.to_string())? {
            FontFile::Bitmap(font) => {
                let added = self.scene.add_font(fields.apply(*font)?);
                added.map_err(|cause| AssetError::new(&path, cause).to_string())
            }
            #[cfg(feature = "outline-fonts")]
            FontFile::Outline(face) => match fields.first_about_pages() {
                Some(field) => Err(format!("`{field}` is for bitmap fonts")),
                None => Ok(self.scene.add_outline_font(*face)),
            },
        }
    }

    fn fallbacks(&mut self, name: &str, entry: FontEntry) -> Result<(), String> {
        let Either::Long(FontFields { fallbacks, .. }) = entry else { return Ok(()) };
        let font = |name: &str| look_up(&self.names.fonts, name, "fonts").copied();
        let chain: Vec<_> = fallbacks.iter().map(|name| font(name)).collect::<Result<_, _>>()?;
        self.scene.set_fallbacks(font(name)?, &chain).map_err(|cause| cause.to_string())
    }

    fn inline_image(&mut self, name: &str, fields: InlineImageFields) -> Result<(), String> {
        let (texture, region) = self.region(&fields.texture, fields.region)?;
        let size = fields.size.map_or(region.size(), |size| size.0.into());
        self.scene.set_inline_image(name, texture, region, size);
        Ok(())
    }

    /// Part of a texture; all of it by default.
    fn region(
        &self,
        texture: &str,
        region: Option<Numbers<4>>,
    ) -> Result<(TextureId, Rect), String> {
        let id = *look_up(&self.names.textures, texture, "textures")?;
        let whole = self.scene.texture(id).map(|texture| Rect::from_size(texture.uv_size()));
        let whole = whole.unwrap_or_default();
        let region = region.map_or(whole, |region| region.0.into());
        let is_inside = !region.is_empty() && whole.contains_rect(region);
        is_inside.then_some((id, region)).ok_or_else(|| {
            format!(
                "the region is not inside `{texture}`, which is {}×{}",
                whole.max.x, whole.max.y
            )
        })
    }

    pub(super) fn text(&self, object: &mut Object<'_>) -> Result<Node, AssetError> {
        let layout = object.take::<LayoutFields>()?.options();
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
            .with_ngui_encoding(fields.packed_encoding == Some(PackedEncoding::Ngui));
        Ok(Node::text(label))
    }
}

impl FontFields {
    fn apply(&self, font: BitmapFont) -> Result<BitmapFont, String> {
        let declared = font.descriptor().distance_field.map(|field| field.range);
        let given = self.distance_range.map(|range| range.0);
        let range = given.or(declared).unwrap_or(PageContent::USUAL_RANGE);
        let content = match (self.content, given) {
            (Some(ContentName::Sdf), _) => Some(PageContent::Distance { range }),
            (Some(ContentName::Msdf), _) => Some(PageContent::MultiDistance { range }),
            (_, Some(_)) => Err("`distance_range` needs a `content` of `sdf` or `msdf`")?,
            (Some(ContentName::Coverage), _) => Some(PageContent::Coverage),
            (Some(ContentName::Inverted), _) => Some(PageContent::Inverted),
            (Some(ContentName::Color), _) => Some(PageContent::Color),
            (Some(ContentName::Outlined), _) => Some(PageContent::Outlined),
            (Some(ContentName::Encoded), _) => Some(PageContent::Encoded),
            (None, None) => None,
        };
        let font = font
            .with(content, BitmapFont::with_content)
            .with(self.channel.map(Into::into), BitmapFont::with_channel)
            .with(self.filter.map(Into::into), BitmapFont::with_sampling);
        Ok(if self.offsets_from_baseline { font.with_offsets_from_baseline() } else { font })
    }

    #[cfg(feature = "outline-fonts")]
    fn first_about_pages(&self) -> Option<&'static str> {
        let given = [
            ("content", self.content.is_some()),
            ("distance_range", self.distance_range.is_some()),
            ("channel", self.channel.is_some()),
            ("filter", self.filter.is_some()),
            ("offsets_from_baseline", self.offsets_from_baseline),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}

impl LayoutFields {
    fn options(self) -> LayoutOptions {
        LayoutOptions::default()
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
    }
}
