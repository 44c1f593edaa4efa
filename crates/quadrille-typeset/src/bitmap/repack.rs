//! Takes the glyphs out of a font's pages, to pack them four to a texel.

use quadrille_draw::{Channel, Texture, Textures, glam::Vec2};
use quadrille_font::{DistanceField, FieldKind, Glyph};
use quadrille_text::{Coverage, PackOptions, PackedFont, internal::PackOptionsInternals};

use super::{BitmapFont, PageContent};
use crate::{
    TextError,
    sprite::{Reading, Sprite},
};

/// How far the levels of one colour may differ, as they do after a palette or compression.
const ONE_COLOR_TOLERANCE: u8 = 16;

impl BitmapFont {
    /// The same font on new pages, with the characters that `keep` accepts, the glyph for missing
    /// ones, and their kerning. It must have pages of its own, in one colour.
    pub fn repack(
        self,
        keep: impl Fn(char) -> bool,
        options: &PackOptions,
    ) -> Result<PackedFont, TextError> {
        let mut textures = Textures::default();
        let loaded = self.load(&mut textures)?;
        let texture = loaded.own_texture.and_then(|id| textures.get(id));
        let font = &loaded.font;
        let mut kept: Vec<_> = font.characters().filter(|&character| keep(character)).collect();
        kept.sort_unstable();
        let indices = kept.iter().filter_map(|&character| font.glyph_index(character));
        let indices: Vec<_> = indices.chain(font.fallback_index()).collect();

        let size = |&index: &usize| font.glyphs[index].size.map(|side| side.ceil() as u32);
        options.check_room(indices.iter().map(size))?;

        let is_one_color =
            loaded.content == PageContent::Color && texture.is_some_and(has_one_color);
        let picture = |&index: &usize| {
            let Some(sprite) = loaded.sprite(index as u32) else { return Ok(Coverage::default()) };
            let channel = match sprite.reading {
                Reading::Coverage(channel) => channel,
                Reading::Distance(channel) if options.outline == 0 => channel,
                Reading::Color if is_one_color => Channel::Alpha,
                Reading::Distance(_) | Reading::MultiDistance => Err(refusal("distance fields"))?,
                Reading::Encoded(_) | Reading::Outlined => Err(refusal("a baked outline"))?,
                _ => Err(refusal("painted colours"))?,
            };
            Ok(cut_out(Sprite { reading: Reading::Coverage(channel), ..sprite }, texture))
        };
        let pictures = indices.iter().map(picture).collect::<Result<_, TextError>>()?;

        let mut descriptor = font.clone().into_descriptor();
        descriptor.glyphs = indices.iter().map(|&index| font.glyphs[index]).collect();
        let ids: rustc_hash::FxHashSet<_> =
            descriptor.glyphs.iter().map(|glyph: &Glyph| glyph.id).collect();
        descriptor.kernings.retain(|pair| ids.contains(&pair.first) && ids.contains(&pair.second));
        descriptor.distance_field = match loaded.content {
            PageContent::Distance { range } => Some(DistanceField::new(FieldKind::Sdf, range)),
            _ => None,
        };
        Ok(PackedFont::new(descriptor, pictures, options)?)
    }
}

fn refusal(what: &'static str) -> TextError {
    TextError::NotOneColor { what }
}

fn cut_out(sprite: Sprite, texture: Option<&Texture>) -> Coverage {
    let rect = sprite.patch.rect;
    // What is larger than any page is refused by the packer, without being sampled first.
    let size = rect.size().ceil().as_uvec2().to_array();
    if size.iter().any(|&side| side > PackedFont::MAX_PAGE_SIZE) {
        return Coverage::from_fn([PackedFont::MAX_PAGE_SIZE + 1, 1], |_, _| 255);
    }
    Coverage::from_fn(size, |x, y| {
        let [level, _] = sprite.coverage(texture, rect.min + Vec2::new(x as f32, y as f32) + 0.5);
        (level * 255.0 + 0.5) as u8
    })
}

fn has_one_color(texture: &Texture) -> bool {
    let mut solid = texture.texels().as_chunks::<4>().0.iter().filter(|texel| texel[3] > 127);
    let Some(first) = solid.next() else { return true };
    solid.all(|texel| (0..3).all(|i| texel[i].abs_diff(first[i]) <= ONE_COLOR_TOLERANCE))
}
