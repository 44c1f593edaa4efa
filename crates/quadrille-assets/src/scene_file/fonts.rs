//! Fonts and inline images. `docs/fonts.md` describes their fields.

use std::path::PathBuf;

use quadrille_draw::{Channel, Rect, TextureId};
use quadrille_scene::{BitmapFont, FontId, PageContent};
#[cfg(feature = "outline-fonts")]
use quadrille_text::{FaceError, OutlineFace};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    Reader,
    image::OpenTexture,
    sections::Opened,
    sprite::{SpriteFields, TrimFields, TurnName},
    values::{Named, Numbers, Optionally, Positive, Whole, look_up, names},
};
use crate::{AssetError, FontFile, font::OpenFont, json::Either};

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
    weight: Option<Positive>,
    axes: Named<f32>,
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
    texture: Option<String>,
    region: Option<Numbers<4>>,
    turn: Option<TurnName>,
    trim: Option<TrimFields>,
    atlas: Option<String>,
    sprite: Option<String>,
    size: Option<Numbers<2>>,
}

type FontEntry = Either<String, FontFields>;

pub(super) struct OpenEntry {
    font: OpenFont,
    fields: FontFields,
    path: PathBuf,
}

impl<'a> Reader<'a> {
    pub(super) fn open_fonts(
        &mut self,
        sections: &TextSections<'a>,
        textures: &[Opened<'a, OpenTexture>],
    ) -> Result<Vec<Opened<'a, OpenEntry>>, AssetError> {
        let sizes = textures.iter().map(|one| (one.name.clone(), one.asset.color.size)).collect();
        self.open_section(sections.fonts, |reader, _, entry| reader.open_font(entry, &sizes))
    }

    pub(super) fn text_sections(
        &mut self,
        sections: TextSections<'a>,
        fonts: Vec<Opened<'a, OpenEntry>>,
    ) -> Result<(), AssetError> {
        if let Some(bytes) = sections.glyph_cache_budget {
            self.scene.set_glyph_cache_budget(bytes.0 as usize);
        }
        self.names.fonts = self.load_section(fonts, Self::font)?;
        // A second pass, since a font may fall back on a later one.
        self.open_section(sections.fonts, Self::fallbacks)?;
        self.open_section(sections.inline_images, Self::inline_image).map(drop)
    }

    fn open_font(
        &mut self,
        entry: FontEntry,
        texture_sizes: &Named<[u32; 2]>,
    ) -> Result<OpenEntry, String> {
        let fields = match entry {
            Either::Short(file) => FontFields { file: Some(file), ..FontFields::default() },
            Either::Long(fields) => fields,
        };
        let path = self.source.resolve(fields.file.as_deref().ok_or("missing field `file`")?);
        let (loader, budget) = (&mut *self.loader, &mut self.budget);
        let font = match &fields.pages {
            None => loader.open_font(&path, fields.face.map_or(0, |face| face.0), budget),
            Some(pages) => {
                self.font_textures.extend(pages.iter().map(|page| page.texture.clone()));
                // Each region is copied to find out what it holds, and some copies are kept, so the
                // budget is charged for them.
                let bytes = |page: &RegionFields| {
                    let [width, height] = *texture_sizes.get(&page.texture)?;
                    let whole = Rect::from_size([width as f32, height as f32]);
                    let region =
                        page.region.map_or(whole, |region| whole.intersection(region.0.into()));
                    (!region.is_empty()).then(|| 4 * region.size().element_product() as u64)
                };
                let charged = budget.charge(&path, pages.iter().filter_map(bytes).sum());
                let font = charged.and_then(|()| loader.open_descriptor(&path, budget));
                font.map(|font| OpenFont::Bitmap(Box::new(font), Vec::new()))
            }
        };
        Ok(OpenEntry { font: font.map_err(|error| error.to_string())?, fields, path })
    }

    fn font(
        &mut self,
        name: &str,
        OpenEntry { font, fields, path }: OpenEntry,
    ) -> Result<FontId, String> {
        let file = match (font, &fields.pages) {
            (OpenFont::Bitmap(font, _), Some(pages)) => {
                let region = |page: &RegionFields| self.region(&page.texture, page.region);
                let regions: Vec<_> = pages.iter().map(region).collect::<Result<_, _>>()?;
                Ok(FontFile::Bitmap(Box::new(BitmapFont::in_atlas(*font, regions))))
            }
            (font, _) => font.decode(&path),
        };
        let font = match file.map_err(|error| error.to_string())? {
            FontFile::Bitmap(font) => {
                let added = self.scene.add_font(fields.apply(*font)?);
                added.map_err(|cause| AssetError::new(&path, cause).to_string())
            }
            #[cfg(feature = "outline-fonts")]
            FontFile::Outline(face) => match fields.first_bitmap_field() {
                Some(field) => Err(format!("`{field}` is for bitmap fonts")),
                None => match fields.vary(*face) {
                    Ok(face) => Ok(self.scene.add_outline_font(face)),
                    Err(cause) => Err(AssetError::new(&path, cause).to_string()),
                },
            },
        }?;
        self.scene.set_font_name(name, font).map_err(|cause| cause.to_string())?;
        Ok(font)
    }

    fn fallbacks(&mut self, name: &str, entry: FontEntry) -> Result<(), String> {
        let Either::Long(FontFields { fallbacks, .. }) = entry else { return Ok(()) };
        let font = |name: &str| look_up(&self.names.fonts, name, "fonts").copied();
        let chain: Vec<_> = fallbacks.iter().map(|name| font(name)).collect::<Result<_, _>>()?;
        self.scene.set_fallbacks(font(name)?, &chain).map_err(|cause| cause.to_string())
    }

    fn inline_image(&mut self, name: &str, fields: InlineImageFields) -> Result<(), String> {
        let InlineImageFields { texture, region, turn, trim, atlas, sprite, size } = fields;
        texture.as_ref().map(|texture| self.region(texture, region)).transpose()?;
        let sprite = self.sprite(&SpriteFields { texture, region, turn, trim, atlas, sprite });
        let sprite = sprite.map_err(|(field, cause)| format!("{field}: {cause}"))?;
        let size = size.map_or(sprite.size() / sprite.density(), |size| size.0.into());
        self.scene.set_inline_sprite(name, sprite, size);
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
}

impl FontFields {
    fn apply(&self, font: BitmapFont) -> Result<BitmapFont, String> {
        if self.weight.is_some() || !self.axes.is_empty() {
            return Err("`weight` and `axes` are for variable fonts".to_owned());
        }
        let declared = font.font().distance_field.map(|field| field.range);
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
    fn vary(&self, face: OutlineFace) -> Result<OutlineFace, FaceError> {
        let weight = self.weight.map(|weight| ("wght", weight.0));
        let mut axes =
            weight.into_iter().chain(self.axes.iter().map(|(tag, &value)| (&**tag, value)));
        axes.try_fold(face, |face, (tag, value)| face.with_axis(tag, value))
    }

    #[cfg(feature = "outline-fonts")]
    fn first_bitmap_field(&self) -> Option<&'static str> {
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
