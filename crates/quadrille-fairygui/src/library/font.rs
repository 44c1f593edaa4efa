//! A package's bitmap fonts, as fonts of the scene.

use std::sync::Arc;

use quadrille_draw::{Color, ColorSpace, Picture, Rect, Sampling, Texture, TextureId, glam::Vec2};
use quadrille_font::{Channels, Descriptor, Glyph};
use quadrille_scene::{BitmapFont, FontId, PageContent, Scene, Turn};
use rustc_hash::FxHashMap;

use super::{Asset, Library, visual::Placed};
use crate::format::{self, ItemData};

/// The width of the page that turned glyphs are copied to, unless one is wider.
const PAGE_WIDTH: f32 = 1024.0;
const MAX_COPIED_TEXELS: f32 = 4096.0 * 4096.0;

#[derive(Debug)]
pub(crate) struct BitmapFace {
    pub(crate) font: FontId,
    pub(crate) asset: Asset,
    /// The page that its turned glyphs were copied to.
    copy: Option<TextureId>,
    /// The size that it is always drawn at, unless it is resizable.
    pub(crate) fixed_size: Option<f32>,
    pub(crate) is_tintable: bool,
    size: f32,
    line_height: f32,
    /// Each image glyph has a line height of its own. The scene's font has the greatest.
    heights: FxHashMap<u32, f32>,
}

impl BitmapFace {
    pub(super) fn remove_from(&self, scene: &mut Scene) {
        scene.remove_font(self.font);
        if let Some(page) = self.copy {
            _ = scene.remove_texture(page);
        }
    }

    /// How much higher the font's lines are than `text` needs, at a text size.
    pub(crate) fn spare_height(&self, text: &str, size: f32) -> f32 {
        let heights = text.chars().filter_map(|character| self.heights.get(&character.into()));
        let needed = heights.copied().reduce(f32::max).unwrap_or(self.line_height);
        (self.line_height - needed) * size / self.size
    }
}

impl Library {
    /// The bitmap font at a URL, which is added to the scene when it is first asked for. Also
    /// returns how many texels were read to do so, for the work budget.
    pub(crate) fn bitmap_face(
        &mut self,
        url: &str,
        scene: &mut Scene,
    ) -> (Result<Arc<BitmapFace>, String>, usize) {
        let Some(asset) = self.resolve(url) else {
            return (Err("it is in no loaded package".to_owned()), 0);
        };
        let ItemData::Font(font) = &asset.data else {
            return (Err("it is not a font".to_owned()), 0);
        };
        let mut texels = 0;
        let (level, density) = glyph_level(&asset, font, self.level);
        let load = || load(&asset, font, (level, density), scene, &mut texels).map(Arc::new);
        (self.faces.entry((asset.key(), level)).or_insert_with(load).clone(), texels)
    }
}

/// The resolution level and the density of a font's glyphs. Image glyphs use their `@2x` or higher
/// variants only if every glyph has one, all of the same density.
fn glyph_level(asset: &Asset, font: &format::BitmapFont, level: usize) -> (usize, f32) {
    let images = font.glyphs.iter().filter_map(|glyph| asset.owner.package.item(&glyph.image));
    let mut densities = images.map(|image| asset.owner.variant(image, level).1.round());
    let density =
        densities.next().filter(|&first| first > 1.0 && densities.all(|other| other == first));
    density.map_or((0, 1.0), |density| (level, density))
}

fn load(
    asset: &Asset,
    font: &format::BitmapFont,
    (level, density): (usize, f32),
    scene: &mut Scene,
    texels: &mut usize,
) -> Result<BitmapFace, String> {
    let images: Vec<_> =
        font.glyphs.iter().map(|one| asset.owner.package.item(&one.image)).collect();
    let image_sizes = || images.iter().map(|image| image.map_or(Vec2::ZERO, |image| image.size));
    let first_height = image_sizes().next().map_or(0.0, |size| size.y);
    let size = [font.size, first_height, font.line_height].into_iter().find(|&size| size > 0.0);
    let size = size.unwrap_or(1.0);

    let pictures: Vec<_> = if font.is_sheet {
        vec![asset.owner.placed(&asset.id)]
    } else {
        images
            .iter()
            .map(|&image| asset.owner.placed(&asset.owner.variant(image?, level).0.id))
            .collect()
    };
    let is_copied = pictures.iter().flatten().any(|one| one.turn != Turn::None);
    let Pages { regions, places } =
        if is_copied { Pages::copied(&pictures, scene)? } else { Pages::shared(&pictures) };
    let copy = regions.first().filter(|_| is_copied).map(|&(page, _)| page);

    let area = |&(texture, region): &(TextureId, Rect)| {
        let whole = scene.texture(texture).map_or(Vec2::ZERO, Texture::uv_size);
        region.size().min(whole).element_product()
    };
    *texels = regions.iter().map(area).sum::<f32>() as usize;

    let mut heights = FxHashMap::default();
    let mut descriptor = Descriptor::default();
    for ((index, stored), image_size) in font.glyphs.iter().enumerate().zip(image_sizes()) {
        let mut glyph = Glyph::default();
        let mut offset = stored.offset * density;
        let picture = if font.is_sheet { 0 } else { index };
        glyph.id = stored.code.into();
        glyph.advance = stored.advance;
        if let (Some(placed), Some((page, origin))) = (pictures[picture], places[picture]) {
            let (inset, size) = if font.is_sheet {
                (stored.origin, stored.size)
            } else {
                (Vec2::ZERO, placed.upright_size())
            };
            offset += if font.is_sheet { Vec2::ZERO } else { placed.offset };
            glyph.page = page;
            glyph.origin = (origin + inset).into();
            glyph.size = size.into();
        }
        if !font.is_sheet {
            let advances = [stored.advance, font.default_advance, stored.offset.x + image_size.x];
            glyph.advance =
                density * advances.into_iter().find(|&advance| advance != 0.0).unwrap_or(0.0);
            heights.insert(glyph.id, size.max(image_size.y + stored.offset.y.max(0.0)));
        }
        if font.has_channels {
            glyph.channels = Channels::from_chnl(stored.channel);
        }
        glyph.offset = offset.into();
        descriptor.glyphs.push(glyph);
    }

    // Glyphs stand on the bottom of their own line height.
    let stated = if font.line_height > 0.0 { font.line_height } else { size };
    let line_height = heights.values().copied().reduce(f32::max).unwrap_or(stated);
    for glyph in &mut descriptor.glyphs {
        glyph.offset[1] += heights.get(&glyph.id).map_or(0.0, |own| density * (line_height - own));
    }
    let mut space = Glyph::default();
    space.id = ' '.into();
    space.advance = density * (size / 2.0).round_ties_even();
    descriptor.glyphs.push(space);
    descriptor.info.face = asset.name.to_string();
    descriptor.info.size = density * size;
    descriptor.common.line_height = density * line_height;
    descriptor.common.base = density * line_height;

    let content = if font.has_channels { PageContent::Coverage } else { PageContent::Color };
    let whole = BitmapFont::in_atlas(descriptor.into(), regions).with_content(content);
    Ok(BitmapFace {
        font: scene.add_font(whole).map_err(|error| error.to_string())?,
        asset: asset.clone(),
        copy,
        fixed_size: (!font.is_resizable).then_some(size),
        is_tintable: font.is_tintable || font.has_channels,
        size,
        line_height,
        heights,
    })
}

/// A font's pages, and the page and top left corner of each of its pictures.
struct Pages {
    regions: Vec<(TextureId, Rect)>,
    places: Vec<Option<(u32, Vec2)>>,
}

impl Pages {
    /// A page is the part of an atlas that holds glyphs, so text shares draws with sprites.
    fn shared(pictures: &[Option<Placed>]) -> Self {
        let mut regions: Vec<(TextureId, Rect)> = Vec::new();
        for placed in pictures.iter().flatten() {
            match regions.iter_mut().find(|(texture, _)| *texture == placed.texture) {
                Some((_, region)) => *region = region.union(placed.region),
                None => regions.push((placed.texture, placed.region)),
            }
        }
        let place = |placed: &Placed| {
            let page = regions.iter().position(|(texture, _)| *texture == placed.texture)?;
            Some((page as u32, placed.region.min - regions[page].1.min))
        };
        Self { places: pictures.iter().map(|one| place(one.as_ref()?)).collect(), regions }
    }

    /// Glyphs cannot be drawn turned, so they are copied upright into rows of one page.
    fn copied(pictures: &[Option<Placed>], scene: &mut Scene) -> Result<Self, String> {
        let sizes = pictures.iter().flatten().map(Placed::upright_size);
        let width = sizes.map(|size| size.x).fold(PAGE_WIDTH, f32::max);
        let mut pen = Vec2::ZERO;
        let mut size = Vec2::ZERO;
        let mut place = |placed: &Placed| {
            let own = placed.upright_size();
            let corner = if pen.x + own.x > width { Vec2::new(0.0, size.y + 1.0) } else { pen };
            pen = corner + Vec2::X * (own.x + 1.0);
            size = size.max(corner + own);
            (0, corner)
        };
        let places: Vec<_> = pictures.iter().map(|one| one.as_ref().map(&mut place)).collect();
        if size.x * size.y > MAX_COPIED_TEXELS {
            return Err(format!("its turned glyphs cover more than {MAX_COPIED_TEXELS} texels"));
        }

        let [width, height] = size.as_uvec2().to_array();
        let mut texels = vec![Color::TRANSPARENT; (width * height) as usize];
        for (placed, (_, corner)) in pictures.iter().flatten().zip(places.iter().flatten()) {
            let Some(atlas) = scene.texture(placed.texture) else { continue };
            let [columns, rows] = placed.upright_size().as_uvec2().into();
            let corner = corner.as_uvec2();
            for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
                let index = ((corner.y + y) * width + corner.x + x) as usize;
                if let Some(texel) = texels.get_mut(index) {
                    *texel = upright_texel(placed, atlas, Vec2::new(x as f32, y as f32) + 0.5);
                }
            }
        }
        let page = Picture::from_fn([width, height], |x, y| texels[(y * width + x) as usize]);
        let page = Texture::try_from(page).map_err(|error| error.to_string())?;
        let page = scene.add_texture(page.with_name("upright glyphs"));
        Ok(Self { regions: vec![(page, Rect::from_size(size))], places })
    }
}

fn upright_texel(placed: &Placed, atlas: &Texture, at: Vec2) -> Color {
    let Rect { min, max } = placed.region;
    let stored = match placed.turn {
        Turn::Clockwise => Vec2::new(max.x - at.y, min.y + at.x),
        Turn::CounterClockwise => Vec2::new(min.x + at.y, max.y - at.x),
        _ => min + at,
    };
    let sample = |texture: &Texture| {
        texture.sample(0, stored / atlas.uv_size(), Sampling::Nearest, ColorSpace::Gamma)
    };
    let color = sample(atlas);
    let alpha = atlas.alpha_texture().map_or(1.0, |alpha| sample(alpha).y);
    Color::from_vec4(color.with_w(color.w * alpha))
}
