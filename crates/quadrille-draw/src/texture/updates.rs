//! Changes to a texture's texels, and what a backend must know to follow them.

use super::{Texture, TextureError, TextureRegion};

/// How many updates a backend may fall behind before it must upload the whole texture.
const REMEMBERED_UPDATES: usize = 1024;

impl Texture {
    /// Replaces the texels of a region. A backend then uploads only those.
    pub fn update(&mut self, region: TextureRegion, texels: &[u8]) -> Result<(), TextureError> {
        let TextureRegion { page, origin: [x, y], size: [width, height] } = region;
        if !self.is_readable() {
            return Err(TextureError::Unreadable);
        }
        if !self.holds(region) {
            return Err(TextureError::Region { region });
        }
        let row_bytes = width as usize * self.format.bytes();
        let expected = row_bytes * height as usize;
        if texels.len() != expected {
            return Err(TextureError::Length { expected, actual: texels.len() });
        }
        for (y, row) in (y..).zip(texels.chunks(row_bytes)) {
            let start = self.offset(page, x, y);
            self.texels[start..start + row_bytes].copy_from_slice(row);
        }
        if self.updates.len() == REMEMBERED_UPDATES {
            self.updates.pop_front();
        }
        self.updates.push_back(region);
        self.revision += 1;
        Ok(())
    }

    /// Appends blank pages, up to [`Texture::MAX_PAGES`] in all.
    pub(crate) fn add_pages(&mut self, pages: usize) {
        self.pages = (self.pages as usize + pages).min(Self::MAX_PAGES) as u32;
        self.texels.resize(self.offset(self.pages, 0, 0), 0);
        self.note_whole_update();
    }

    pub(crate) fn release(&mut self) {
        self.texels = Vec::new();
        if let Some(alpha) = &mut self.alpha {
            alpha.release();
        }
    }

    pub(crate) fn restore(&mut self, from: Self) -> Result<(), TextureError> {
        let kind = |one: &Self| (one.size, one.pages, one.format.bytes(), one.blocks);
        let kinds = |one: &Self| (kind(one), one.alpha_texture().map(kind));
        if kinds(self) != kinds(&from) {
            return Err(TextureError::Unlike);
        }
        self.texels = from.texels;
        if let Some((own, from)) = self.alpha.as_mut().zip(from.alpha) {
            own.texels = from.texels;
        }
        self.note_whole_update();
        Ok(())
    }

    fn note_whole_update(&mut self) {
        self.updates.clear();
        self.revision += 1;
    }

    /// Counts the changes to the texels.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// The regions updated since `revision`, or `None` if that is too long ago to tell.
    pub fn updates_since(
        &self,
        revision: u64,
    ) -> Option<impl Iterator<Item = TextureRegion> + Clone> {
        let missed = usize::try_from(self.revision.checked_sub(revision)?).ok()?;
        Some(self.updates.range(self.updates.len().checked_sub(missed)?..).copied())
    }
}
