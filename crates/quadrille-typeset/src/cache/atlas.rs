//! The glyph cache's texture, and the room in it.
//!
//! Each page is four *cells*. A cell holds pictures of one channel, four to a texel, or else colour
//! pictures, so emoji share the texture of their text. An empty cell can become either kind.

use etagere::{AllocId, AtlasAllocator, size2};
use quadrille_draw::{
    TexelFormat, Texture, TextureId, TextureRegion, Textures, internal::TexturesInternals,
};

/// The first of these that fits the budget is the side of a page.
const PAGE_SIDES: [u32; 5] = [1024, 512, 256, 128, 64];
const CELLS_PER_PAGE: usize = 4;
/// A larger picture is cut into tiles, which pack well and leave out what is blank.
const MAX_TILE_SIDE: u32 = 256;

/// The room that one tile has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    cell: u16,
    /// The channel; 0 in a cell of colour.
    pub(super) plane: u8,
    allocation: AllocId,
    pub(super) origin: [u32; 2],
}

impl Spot {
    pub(super) fn page(&self) -> u8 {
        (usize::from(self.cell) / CELLS_PER_PAGE) as u8
    }
}

pub(super) struct Atlas {
    budget: usize,
    page_side: u32,
    pub(super) texture: TextureId,
    /// An allocator for each channel of a cell, one for all of them, or none if it is empty.
    cells: Vec<Vec<AtlasAllocator>>,
}

impl Atlas {
    pub(super) fn new(budget: usize) -> Self {
        let fits = |side: &u32| (side * side * 4) as usize <= budget;
        let page_side =
            PAGE_SIDES.into_iter().find(fits).unwrap_or(PAGE_SIDES[PAGE_SIDES.len() - 1]);
        Self { budget, page_side, texture: TextureId::default(), cells: Vec::new() }
    }

    fn page_bytes(&self) -> usize {
        (self.page_side * self.page_side * 4) as usize
    }

    pub(super) fn bytes(&self) -> usize {
        self.cells.len() / CELLS_PER_PAGE * self.page_bytes()
    }

    /// The most bytes that it may come to.
    pub(super) fn limit(&self) -> usize {
        (self.budget / self.page_bytes()).clamp(1, Texture::MAX_PAGES) * self.page_bytes()
    }

    pub(super) fn tile_side(&self) -> u32 {
        (self.page_side / 2).min(MAX_TILE_SIDE)
    }

    /// Doubles the pages, within the limit. Returns false if that is reached.
    pub(super) fn grow(&mut self, textures: &mut Textures) -> bool {
        let before = self.cells.len() / CELLS_PER_PAGE;
        let pages = (2 * before).clamp(1, self.limit() / self.page_bytes());
        if before == 0 {
            let texels = vec![0; self.page_bytes()];
            let Ok(texture) = Texture::new([self.page_side; 2], TexelFormat::Data, texels) else {
                return false;
            };
            self.texture = textures.add(texture.with_name("glyph cache"));
        } else if pages > before {
            textures.add_pages(self.texture, pages - before);
        }
        self.cells.resize(pages * CELLS_PER_PAGE, Vec::new());
        pages > before
    }

    /// Finds room for a tile of 1 or 4 channels. If `spares_a_cell`, the last empty cell is not
    /// given to a kind that has cells while the other kind has none, so that text cannot shut emoji
    /// out, nor the reverse.
    pub(super) fn allocate(
        &mut self,
        size: [u32; 2],
        channels: usize,
        spares_a_cell: bool,
    ) -> Option<Spot> {
        let cells = 0..self.cells.len();
        if let Some(spot) = cells.rev().find_map(|cell| self.allocate_in(cell, size, channels)) {
            return Some(spot);
        }
        let count = |planes: usize| self.cells.iter().filter(|cell| cell.len() == planes).count();
        if spares_a_cell && count(0) == 1 && count(channels) == 0 {
            return None;
        }
        let cell = self.cells.iter().position(Vec::is_empty)?;
        let side = self.page_side as i32 / 2;
        self.cells[cell].resize(4 / channels, AtlasAllocator::new(size2(side, side)));
        self.allocate_in(cell, size, channels)
    }

    /// [`Atlas::allocate`] in the cell where `freed` was, which is far quicker.
    pub(super) fn allocate_again(
        &mut self,
        freed: Spot,
        size: [u32; 2],
        channels: usize,
    ) -> Option<Spot> {
        match self.cells[usize::from(freed.cell)].is_empty() {
            true => self.allocate(size, channels, false),
            false => self.allocate_in(freed.cell.into(), size, channels),
        }
    }

    fn allocate_in(
        &mut self,
        cell: usize,
        [width, height]: [u32; 2],
        channels: usize,
    ) -> Option<Spot> {
        let planes = Some(&mut self.cells[cell]).filter(|planes| planes.len() * channels == 4)?;
        let size = size2(width as i32, height as i32);
        let (plane, found) =
            (0..).zip(planes).find_map(|(at, plane)| Some((at, plane.allocate(size)?)))?;
        let corner = [cell % 2, cell / 2 % 2].map(|half| half as u32 * self.page_side / 2);
        let origin =
            [corner[0] + found.rectangle.min.x as u32, corner[1] + found.rectangle.min.y as u32];
        Some(Spot { cell: cell as u16, plane, allocation: found.id, origin })
    }

    pub(super) fn free(&mut self, spot: Spot) {
        let planes = &mut self.cells[usize::from(spot.cell)];
        planes[usize::from(spot.plane)].deallocate(spot.allocation);
        if planes.iter().all(AtlasAllocator::is_empty) {
            planes.clear();
        }
    }

    /// Writes a tile of 1 or 4 channels.
    pub(super) fn write(&self, spot: Spot, size: [u32; 2], bytes: &[u8], textures: &mut Textures) {
        let region = TextureRegion { page: spot.page().into(), origin: spot.origin, size };
        let rows = textures.get(self.texture).into_iter().flat_map(|pages| pages.rows(region));
        let mut texels = Vec::from_iter(rows).concat();
        if texels.len() == bytes.len() {
            texels.copy_from_slice(bytes);
        } else {
            let channel = texels.iter_mut().skip(spot.plane.into()).step_by(4);
            channel.zip(bytes).for_each(|(to, &level)| *to = level);
        }
        // This fails only if the caller has taken the texture away, and then nothing shows it.
        _ = textures.update(self.texture, region, &texels);
    }
}
