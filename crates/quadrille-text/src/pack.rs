//! Lays glyph pictures out on pages, four to a texel.

use std::cmp::Reverse;

use quadrille_font::{ChannelContent, Channels, Descriptor};

use crate::{Coverage, builders::builders, coverage::CoverageInternals};

/// Keeps bilinear sampling from reaching a neighbour.
const GAP: u32 = 1;
/// BMFont's order.
const CHANNELS: [Channels; 4] = [Channels::BLUE, Channels::GREEN, Channels::RED, Channels::ALPHA];

/// How to lay out pages. The default is channel-packed pages of 1024 pixels, with no outline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackOptions {
    /// The width and height of a page.
    pub page_size: u32,
    /// Whether each channel holds its own glyphs. If not, pages are white with alpha.
    pub channel_pack: bool,
    /// The width of an outline to bake, up to [`Coverage::MAX_OUTLINE`].
    pub outline: u8,
    /// Pages are named `NAME_0.png` and so on.
    pub name: String,
}

impl Default for PackOptions {
    fn default() -> Self {
        Self { page_size: 1024, channel_pack: true, outline: 0, name: "font".to_owned() }
    }
}

impl PackOptions {
    builders! {
        with_page_size(page_size: u32);
        with_channel_pack(channel_pack: bool);
        with_outline(outline: u8);
        with_name(name: impl Into<String>);
    }

    pub(crate) fn check_fit(&self, id: u32, [width, height]: [u32; 2]) -> Result<(), PackError> {
        let needed = width.max(height) + 2 * (GAP + u32::from(self.outline));
        let page = self.page_size;
        let character = char::from_u32(id).unwrap_or(char::REPLACEMENT_CHARACTER);
        if needed > page {
            Err(PackError::GlyphTooLarge { character, needed, page })
        } else {
            Ok(())
        }
    }

    fn planes_per_page(&self) -> usize {
        if self.channel_pack { CHANNELS.len() } else { 1 }
    }
}

/// Why glyphs could not be packed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message explains its variant and fields")]
pub enum PackError {
    #[error("a page of {size} px is not from 1 to {} px", PackedFont::MAX_PAGE_SIZE)]
    #[non_exhaustive]
    PageSize { size: u32 },
    #[error("an outline of {width} px is wider than {} px", Coverage::MAX_OUTLINE)]
    #[non_exhaustive]
    Outline { width: u8 },
    #[error("{glyphs} glyphs came with {pictures} pictures")]
    #[non_exhaustive]
    PictureCount { glyphs: usize, pictures: usize },
    #[error("glyph {character:?} needs {needed} px, but pages are {page} px wide")]
    #[non_exhaustive]
    GlyphTooLarge { character: char, needed: u32, page: u32 },
    #[error(
        "the glyphs need {pages} pages, but a font has {} at most: use larger pages",
        PackedFont::MAX_PAGES
    )]
    #[non_exhaustive]
    TooManyPages { pages: usize },
    #[error(
        "the glyphs need more than the {} texels that a font may have: use fewer or smaller ones",
        PackedFont::MAX_TEXELS
    )]
    TooLarge,
    #[error("the face has only colour pictures, which are not packed: use it as a fallback")]
    NoOutlines,
}

/// A BMFont with its pictures.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PackedFont {
    /// The descriptor.
    pub descriptor: Descriptor,
    /// The RGBA rows of each page. Save them as they are: premultiplying would erase glyphs.
    pub pages: Vec<Vec<u8>>,
}

impl PackedFont {
    /// The longest side of a page.
    pub const MAX_PAGE_SIZE: u32 = 8192;
    /// The most pages, which is all that the binary syntax and an array texture hold.
    pub const MAX_PAGES: usize = 256;
    /// The most texels on all pages together: as many as 8 pages of 4096 have.
    pub const MAX_TEXELS: u64 = 1 << 27;

    /// Packs `pictures`, one for each glyph of `descriptor`. The glyphs' offsets and advances are
    /// kept, and their rectangles are replaced. The same input always gives the same output.
    pub fn new(
        mut descriptor: Descriptor,
        mut pictures: Vec<Coverage>,
        options: &PackOptions,
    ) -> Result<Self, PackError> {
        let side = options.page_size;
        if pictures.len() != descriptor.glyphs.len() {
            let glyphs = descriptor.glyphs.len();
            let pictures = pictures.len();
            return Err(PackError::PictureCount { glyphs, pictures });
        }
        options.check_room(pictures.iter().map(Coverage::size))?;
        for (glyph, picture) in descriptor.glyphs.iter_mut().zip(&mut pictures) {
            let margin = i32::from(options.outline);
            if picture.is_blank() {
                *picture = Coverage::default();
            } else {
                options.check_fit(glyph.id, picture.size())?;
                *picture = picture.padded(margin);
                glyph.offset = glyph.offset.map(|offset| offset - margin as f32);
            }
            glyph.size = picture.size().map(|side| side as f32);
        }

        let places = shelve(&pictures, side);
        let planes_per_page = options.planes_per_page();
        let page_count =
            places.iter().map(|place| place.0).max().unwrap_or(0) / planes_per_page + 1;
        if page_count > Self::MAX_PAGES {
            return Err(PackError::TooManyPages { pages: page_count });
        }
        if page_count as u64 * u64::from(side).pow(2) > Self::MAX_TEXELS {
            return Err(PackError::TooLarge);
        }
        let empty =
            if options.channel_pack || options.outline > 0 { [0; 4] } else { [255, 255, 255, 0] };
        let mut pages = vec![empty.repeat(side as usize * side as usize); page_count];
        for ((glyph, picture), (plane, origin)) in
            descriptor.glyphs.iter_mut().zip(&pictures).zip(places)
        {
            glyph.page = (plane / planes_per_page) as u32;
            glyph.channels = if options.channel_pack { CHANNELS[plane % 4] } else { Channels::ALL };
            glyph.origin = origin.map(|at| at as f32);
            paint(&mut pages[glyph.page as usize], origin, picture, glyph.channels, options);
        }
        describe_pages(&mut descriptor, page_count, options);
        Ok(Self { descriptor, pages })
    }
}

/// The plane and top left corner of each picture: rows, filled with the tallest pictures first.
fn shelve(pictures: &[Coverage], side: u32) -> Vec<(usize, [u32; 2])> {
    let mut by_height: Vec<_> =
        (0..pictures.len()).filter(|&index| pictures[index].size()[0] > 0).collect();
    by_height.sort_by_key(|&index| Reverse([1, 0].map(|axis| pictures[index].size()[axis])));
    let mut places = vec![(0, [0; 2]); pictures.len()];
    let mut plane = 0;
    let mut x = GAP;
    let mut y = GAP;
    let mut next_row = GAP;
    for index in by_height {
        let [width, height] = pictures[index].size().map(|length| length + GAP);
        if x + width > side {
            x = GAP;
            y = next_row;
        }
        if y + height > side {
            plane += 1;
            x = GAP;
            y = GAP;
            next_row = GAP;
        }
        places[index] = (plane, [x, y]);
        x += width;
        next_row = next_row.max(y + height);
    }
    places
}

fn paint(
    page: &mut [u8],
    origin: [u32; 2],
    glyph: &Coverage,
    channels: Channels,
    options: &PackOptions,
) {
    let mut copy = |picture: &Coverage, channel: usize| {
        for (x, y) in
            (0..picture.size()[1]).flat_map(|y| (0..picture.size()[0]).map(move |x| (x, y)))
        {
            let texel =
                (origin[1] + y) as usize * options.page_size as usize + (origin[0] + x) as usize;
            page[texel * 4 + channel] = picture.level(x as i32, y as i32);
        }
    };
    let width = f32::from(options.outline);
    match (channels.rgba_index(), options.outline) {
        (channel, 0) => copy(glyph, channel.unwrap_or(3)),
        (Some(channel), _) => copy(&glyph.encoded_with(glyph.silhouette(width)), channel),
        (None, _) => {
            (0..3).for_each(|channel| copy(glyph, channel));
            copy(&glyph.silhouette(width), 3);
        }
    }
}

fn describe_pages(descriptor: &mut Descriptor, pages: usize, options: &PackOptions) {
    use ChannelContent::{Encoded, Glyph, One, Silhouette};
    let (alpha, color) = match (options.channel_pack, options.outline) {
        (true, 0) => (Glyph, Glyph),
        (true, _) => (Encoded, Encoded),
        (false, 0) => (Glyph, One),
        (false, _) => (Silhouette, Glyph),
    };
    let common = &mut descriptor.common;
    [common.alpha, common.red, common.green, common.blue] = [alpha, color, color, color];
    common.packed = options.channel_pack;
    common.page_size = [options.page_size as f32; 2];
    descriptor.info.outline = options.outline.into();
    descriptor.info.spacing = [GAP as f32; 2];
    descriptor.pages = (0..pages).map(|page| format!("{}_{page}.png", options.name)).collect();
}

/// What only Quadrille's own crates need of [`PackOptions`].
pub trait PackOptionsInternals {
    /// Whether glyphs of these sizes could be within the limits, to ask before making them.
    fn check_room(&self, sizes: impl IntoIterator<Item = [u32; 2]>) -> Result<(), PackError>;
}

impl PackOptionsInternals for PackOptions {
    fn check_room(&self, sizes: impl IntoIterator<Item = [u32; 2]>) -> Result<(), PackError> {
        if !(1..=PackedFont::MAX_PAGE_SIZE).contains(&self.page_size) {
            return Err(PackError::PageSize { size: self.page_size });
        }
        if f32::from(self.outline) > Coverage::MAX_OUTLINE {
            return Err(PackError::Outline { width: self.outline });
        }
        let outlined = |side: u32| f64::from(side) + 2.0 * f64::from(self.outline);
        let area: f64 = sizes.into_iter().map(|[x, y]| outlined(x) * outlined(y)).sum();
        let room = PackedFont::MAX_TEXELS as f64 * self.planes_per_page() as f64;
        if area > room { Err(PackError::TooLarge) } else { Ok(()) }
    }
}
