//! Puts a bitmap font's pages among the caller's textures.

use quadrille_draw::{
    Channel, Rect, Sampling, TexelFormat, Texture, TextureError, TextureId, Textures, glam::Vec2,
};
use quadrille_font::{Font, Glyph};

use super::{
    BitmapFont, LoadedFont, Page, PageContent, Pictures,
    content::Survey,
    lies_on,
    pixels::{Pixels, stack},
};
use crate::{TextError, sprite::Reading};

/// A font's pages, and what they were found to hold.
struct Examined<'a> {
    font: &'a Font,
    pixels: Vec<Pixels>,
    sampling: Sampling,
    survey: Survey,
    content: PageContent,
    is_packed: bool,
    channel: Channel,
}

impl BitmapFont {
    pub(crate) fn load(self, textures: &mut Textures) -> Result<LoadedFont, TextError> {
        let found = self.examine(textures)?;
        let sizes = found.page_sizes()?;
        let shared = match &self.pictures {
            Pictures::Atlas(regions) => regions
                .iter()
                .zip(&sizes)
                .map(|(&(atlas, region), &size)| found.share(atlas, region, size, textures))
                .collect(),
            Pictures::Own(pages) => pages.is_empty().then(Vec::new),
        };
        let (pages, own_texture) = match shared {
            Some(pages) => (pages, None),
            None => {
                let (texture, reading) = found.convert()?;
                let texture = textures.add(texture);
                let page = |layer: usize| Page {
                    texture,
                    layer: layer as u8,
                    scale: Vec2::ONE,
                    origin: Vec2::ZERO,
                    size: sizes[layer],
                    reading,
                };
                ((0..found.pixels.len()).map(page).collect(), Some(texture))
            }
        };
        let Examined { content, is_packed, .. } = found;
        let mut loaded = LoadedFont {
            font: self.font,
            content,
            own_texture,
            pages,
            is_packed,
            has_neighbours: Vec::new(),
            reach: 0.0,
            is_mipmapped: false,
        };
        loaded.survey(textures);
        Ok(loaded)
    }

    fn examine(&self, textures: &Textures) -> Result<Examined<'_>, TextError> {
        let sources: Vec<(&Texture, u32, Rect)> = match &self.pictures {
            Pictures::Own(pages) => pages
                .iter()
                .flat_map(|own| {
                    (0..own.page_count())
                        .map(move |page| (own, page, Rect::from_size(own.uv_size())))
                })
                .collect(),
            Pictures::Atlas(regions) => regions
                .iter()
                .map(|&(atlas, region)| {
                    Ok((textures.get(atlas).ok_or(TextureError::Removed)?, 0, region))
                })
                .collect::<Result<_, TextError>>()?,
        };
        let is_readable =
            |one: &Texture| one.alpha_texture().into_iter().chain([one]).all(Texture::is_readable);
        if !sources.iter().all(|&(texture, ..)| is_readable(texture)) {
            return Err(TextureError::Unreadable.into());
        }
        let font = &self.font;
        let inked = || font.glyphs.iter().filter(|glyph| glyph.has_picture());
        if let Some(&Glyph { id, page, .. }) =
            inked().find(|glyph| glyph.page as usize >= sources.len())
        {
            return Err(TextError::MissingPage { id, page, pages: sources.len() });
        }
        Self::check_page_sizes(
            sources.iter().map(|&(texture, _, region)| Pixels::region(texture, 0, region).size),
        )?;
        let pixels: Vec<_> = sources
            .iter()
            .map(|&(texture, page, region)| Pixels::cut(texture, page, region))
            .collect();
        let survey = Survey::of(&pixels);

        // The descriptor's `packed` flag is often wrong. A font counts as packed if a glyph names a
        // channel that has anything in it.
        let mut named = inked().filter_map(|glyph| Channel::from_chnl(glyph.channels.chnl()));
        let packed =
            named.find(|&channel| survey.varies(channel)).filter(|_| self.channel.is_none());
        let content =
            self.content.unwrap_or_else(|| survey.content(font, &pixels, self.channel.or(packed)));
        Ok(Examined {
            font,
            sampling: self
                .sampling
                .or(sources.first().map(|source| source.0.sampling()))
                .unwrap_or_default(),
            is_packed: packed.is_some() && is_one_channel(content),
            channel: self.channel.unwrap_or(survey.main_channel()),
            content,
            pixels,
            survey,
        })
    }
}

impl Examined<'_> {
    /// The size of a page in the units of the rectangles, if the descriptor's is credible.
    fn declared_size(&self) -> Option<Vec2> {
        let size = Vec2::from(self.font.common.page_size);
        let begins_inside =
            |glyph: &Glyph| !glyph.has_picture() || Vec2::from(glyph.origin).cmplt(size).all();
        let is_uniform = self.pixels.windows(2).all(|pair| pair[0].size == pair[1].size);
        (size.min_element() > 0.0 && is_uniform && self.font.glyphs.iter().all(begins_inside))
            .then_some(size)
    }

    /// The size of each page in the units of the rectangles. Generators leave a few glyphs off
    /// their pages, but if half of them are, these are the wrong pictures.
    fn page_sizes(&self) -> Result<Vec<Vec2>, TextError> {
        let declared = self.declared_size();
        let size = |page: &Pixels| declared.unwrap_or(page.size.map(|side| side as f32).into());
        let sizes: Vec<_> = self.pixels.iter().map(size).collect();
        let inked = || self.font.glyphs.iter().filter(|glyph| glyph.has_picture());
        let strays = || inked().filter(|glyph| !lies_on(glyph, sizes[glyph.page as usize]));
        match strays().next().filter(|_| 2 * strays().count() >= inked().count()) {
            Some(&Glyph { id, page, .. }) => {
                let [width, height] = self.pixels[page as usize].size;
                Err(TextError::OffPage { id, page, width, height })
            }
            None => Ok(sizes),
        }
    }

    /// A page that is drawn straight from an atlas, if the atlas can be read as it is.
    fn share(
        &self,
        texture: TextureId,
        region: Rect,
        size: Vec2,
        textures: &Textures,
    ) -> Option<Page> {
        let atlas = textures.get(texture).filter(|atlas| atlas.alpha_texture().is_none())?;
        let in_alpha = self.content == PageContent::Coverage
            && self.channel == Channel::Alpha
            && !self.is_packed;
        let reading = match (atlas.format(), self.content) {
            (TexelFormat::Color, PageContent::Color) => Reading::Atlas { is_white: false },
            (TexelFormat::Color, _)
                if in_alpha && self.pixels.iter().all(Pixels::is_straight_white) =>
            {
                Reading::Atlas { is_white: true }
            }
            (TexelFormat::Color, _) if in_alpha => Reading::Coverage(Channel::Alpha),
            (TexelFormat::Data, PageContent::Coverage | PageContent::Encoded) => {
                self.unnamed(self.channel)
            }
            _ => return None,
        };
        let scale = self.declared_size().map_or(Vec2::ONE, |size| region.size() / size);
        Some(Page { texture, layer: 0, scale, origin: region.min, size, reading })
    }

    /// The font's own texture, with no more channels than it needs, and how to read it.
    fn convert(&self) -> Result<(Texture, Reading), TextureError> {
        let pages = &self.pixels[..];
        let channel = self.channel as usize;
        let flip = if self.content == PageContent::Inverted || self.has_inverted_distances() {
            255
        } else {
            0
        };
        let mut texture = match self.content {
            PageContent::Color => stack(pages, TexelFormat::Color, |texel| texel),
            PageContent::Outlined => {
                let declared = self.survey.outlined_channels(self.font);
                let [glyph, silhouette] = declared.unwrap_or([Channel::Red, Channel::Alpha]);
                stack(pages, TexelFormat::Data, |texel| {
                    [glyph, glyph, glyph, silhouette].map(|from| texel[from as usize])
                })
            }
            content if is_one_channel(content) && !self.is_packed => {
                stack(pages, TexelFormat::Coverage, |texel| [texel[channel] ^ flip])
            }
            _ => stack(pages, TexelFormat::Data, |texel| texel.map(|level| level ^ flip)),
        }?;
        if let Some(size) = self.declared_size() {
            texture = texture.with_uv_size(size);
        }
        if let PageContent::Distance { range } | PageContent::MultiDistance { range } = self.content
        {
            texture = texture.with_distance_range(range);
        }
        let texture = texture.with_sampling(self.sampling).with_name(&self.font.info.face);
        Ok((texture, self.unnamed(Channel::Red)))
    }

    /// Whether distances grow outward, as in early MSDF files. The corner of a glyph's rectangle
    /// lies outside the glyph, so it is then high.
    fn has_inverted_distances(&self) -> bool {
        if !matches!(self.content, PageContent::Distance { .. } | PageContent::MultiDistance { .. })
        {
            return false;
        }
        let declared = self.declared_size();
        let is_corner_high = |glyph: &Glyph| {
            let page = self.pixels.get(glyph.page as usize)?;
            let size = Vec2::from(page.size.map(|side| side as f32));
            let at = (Vec2::from(glyph.origin) * size / declared.unwrap_or(size)).min(size - 1.0);
            let texel = page.texels.get(at.y as usize * page.size[0] as usize + at.x as usize)?;
            let named = Channel::from_chnl(glyph.channels.chnl()).filter(|_| self.is_packed);
            Some(match self.content {
                PageContent::Distance { .. } => texel[named.unwrap_or(self.channel) as usize] > 127,
                _ => texel[..3].iter().filter(|&&level| level > 127).count() >= 2,
            })
        };
        let corners = || {
            self.font.glyphs.iter().filter(|glyph| glyph.has_picture()).filter_map(is_corner_high)
        };
        corners().filter(|&is_high| is_high).count() * 10 > corners().count() * 9
    }

    /// How to read a glyph that names no channel.
    fn unnamed(&self, channel: Channel) -> Reading {
        if self.is_packed { Reading::Icon } else { reading(self.content, channel) }
    }
}

fn is_one_channel(content: PageContent) -> bool {
    !matches!(
        content,
        PageContent::Color | PageContent::Outlined | PageContent::MultiDistance { .. }
    )
}

pub(super) fn reading(content: PageContent, channel: Channel) -> Reading {
    match content {
        PageContent::Coverage | PageContent::Inverted => Reading::Coverage(channel),
        PageContent::Color => Reading::Color,
        PageContent::Outlined => Reading::Outlined,
        PageContent::Encoded => Reading::Encoded(channel),
        PageContent::Distance { .. } => Reading::Distance(channel),
        PageContent::MultiDistance { .. } => Reading::MultiDistance,
    }
}
