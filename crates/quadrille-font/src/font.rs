//! A descriptor, indexed for look-up.

use std::{collections::hash_map::Entry, hash::Hash, ops::Deref};

use encoding_rs::Encoding;
use rustc_hash::FxHashMap;

use crate::{
    Common, DistanceField, Glyph, Info, Kerning, charset,
    pairs::{self, Pairs},
};

/// The records of a font, to edit. [`Font::from`] makes them searchable.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Descriptor {
    /// How the font was made.
    pub info: Info,
    /// What all glyphs share.
    pub common: Common,
    /// The file name of each page, as written.
    pub pages: Vec<String>,
    /// Present if the pages are declared to hold distances.
    pub distance_field: Option<DistanceField>,
    /// The glyphs.
    pub glyphs: Vec<Glyph>,
    /// The kerning pairs.
    pub kernings: Vec<Kerning>,
}

/// A bitmap font without its pictures. It reads as a [`Descriptor`] in which ids and pairs are
/// distinct: of repeated ones, the last counts.
#[derive(Clone, Debug)]
pub struct Font {
    descriptor: Descriptor,
    /// The glyph index of each character of the basic plane, up to the last that the font has.
    basic: Vec<u32>,
    /// The glyph index of each other character, and of the fallback glyph.
    astral: FxHashMap<u32, u32>,
    pairs: Pairs,
}

const BASIC_PLANE: u32 = 0x10000;
const ABSENT: u32 = u32::MAX;

impl Font {
    /// The glyph of a character.
    pub fn glyph(&self, character: char) -> Option<&Glyph> {
        self.glyphs.get(self.glyph_index(character)?)
    }

    /// Where the glyph of a character is in [`Descriptor::glyphs`].
    #[inline]
    pub fn glyph_index(&self, character: char) -> Option<usize> {
        let code = u32::from(character);
        let index =
            if code < BASIC_PLANE { self.basic.get(code as usize) } else { self.astral.get(&code) };
        index.filter(|&&index| index != ABSENT).map(|&index| index as usize)
    }

    /// The characters that it has, in no particular order.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        let basic = (0..).zip(&self.basic).filter(|(_, index)| **index != ABSENT);
        basic.map(|(code, _)| code).chain(self.astral.keys().copied()).filter_map(char::from_u32)
    }

    /// Where the picture for missing characters is in [`Descriptor::glyphs`].
    pub fn fallback_index(&self) -> Option<usize> {
        self.astral.get(&Glyph::FALLBACK_ID).map(|&index| index as usize)
    }

    /// The extra pen movement between two glyphs.
    #[inline]
    pub fn kerning(&self, first: &Glyph, second: &Glyph) -> f32 {
        self.pairs.amount(first.id, second.id)
    }

    /// The size at which a pixel of a page is one unit: that of `info`, else the line height.
    #[inline]
    pub fn size(&self) -> f32 {
        let stated = [self.info.size.abs(), self.common.line_height];
        stated.into_iter().find(|&size| size > 0.0).unwrap_or(1.0)
    }

    /// The records, to edit.
    pub fn into_descriptor(self) -> Descriptor {
        self.descriptor
    }
}

impl From<Descriptor> for Font {
    fn from(mut descriptor: Descriptor) -> Self {
        if !descriptor.glyphs.is_sorted_by(|one, next| one.id < next.id) {
            keep_last(&mut descriptor.glyphs, |glyph| glyph.id);
        }
        let mut pairs = Pairs::new(&descriptor.kernings);
        if pairs.has_repeats() {
            keep_last(&mut descriptor.kernings, pairs::key);
            pairs = Pairs::new(&descriptor.kernings);
        }
        let code_page = code_page_of(&descriptor);
        let mut basic = Vec::new();
        let mut astral = FxHashMap::default();
        astral.reserve(descriptor.glyphs.iter().filter(|glyph| glyph.id >= BASIC_PLANE).count());
        for (index, glyph) in (0..).zip(&descriptor.glyphs) {
            let decoded = code_page.and_then(|code_page| charset::decode(code_page, glyph.id));
            let code = decoded.map_or(glyph.id, u32::from);
            if code < BASIC_PLANE {
                basic.resize(basic.len().max(code as usize + 1), ABSENT);
                basic[code as usize] = index;
            } else {
                astral.insert(code, index);
            }
        }
        Self { descriptor, basic, astral, pairs }
    }
}

/// The code page of a font's ids. Many generators write `unicode=0` although their ids are Unicode,
/// so a code page applies only if the character set is known and every id fits in a byte.
fn code_page_of(font: &Descriptor) -> Option<&'static Encoding> {
    let is_byte = |id: u32| id < 256 || id == Glyph::FALLBACK_ID;
    let applies = !font.info.unicode && font.glyphs.iter().all(|glyph| is_byte(glyph.id));
    charset::code_page(&font.info.charset).filter(|_| applies)
}

/// Lets each record replace an earlier one with the same key.
fn keep_last<T: Copy, K: Hash + Eq>(records: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let mut places = FxHashMap::with_capacity_and_hasher(records.len(), Default::default());
    for index in 0..records.len() {
        let kept = places.len() as u32;
        let place = match places.entry(key(&records[index])) {
            Entry::Occupied(earlier) => *earlier.get(),
            Entry::Vacant(new) => *new.insert(kept),
        };
        records[place as usize] = records[index];
    }
    records.truncate(places.len());
}

impl Deref for Font {
    type Target = Descriptor;

    #[inline]
    fn deref(&self) -> &Descriptor {
        &self.descriptor
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        self.descriptor == other.descriptor
    }
}
