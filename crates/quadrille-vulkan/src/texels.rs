//! Puts the texels of a texture into staging memory, in the form that its image holds.

use quadrille_draw::{ColorSpace, Texture, TextureRegion};
use smallvec::SmallVec;

use crate::{
    error::Result,
    memory::Shape,
    uploads::{Destination, Uploads},
};

/// The updates of a usual frame fit inline, so it allocates nothing.
type Regions = SmallVec<[TextureRegion; 32]>;

/// A texture's texels, premultiplied in a colour space or as they are.
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a> {
    pub(crate) texture: &'a Texture,
    pub(crate) premultiplied: Option<ColorSpace>,
}

impl Texels<'_> {
    /// The regions that have changed since `revision`, or none if they are not known, or if
    /// uploading the whole texture takes no more bytes.
    pub(crate) fn changes_since(self, revision: u64) -> Option<Regions> {
        let regions = without_overlaps(self.texture.updates_since(revision)?);
        let bytes: usize = regions.iter().map(|&region| self.staged_bytes(region)).sum();
        (bytes < self.texture.texels().len()).then_some(regions)
    }

    pub(crate) fn write_all(self, to: Destination, uploads: &mut Uploads) -> Result<()> {
        let shape = Shape::of(self.texture);
        let whole = |page, size| TextureRegion { page, origin: [0, 0], size };
        let Some(format) = self.texture.block_format() else {
            let pages = Regions::from_iter((0..shape.layers).map(|page| whole(page, shape.size)));
            return self.write(&pages, to, uploads);
        };
        let mut blocks = self.texture.texels();
        let mut writer = uploads.write_image(to, blocks.len() as u64)?;
        for level in 0..shape.levels {
            let size = shape.size_of_level(level);
            let (own, smaller) = blocks.split_at(format.bytes(size));
            writer.add(level, whole(0, size), own.len()).copy_from_slice(own);
            blocks = smaller;
        }
        Ok(())
    }

    pub(crate) fn write(
        self,
        regions: &[TextureRegion],
        to: Destination,
        uploads: &mut Uploads,
    ) -> Result<()> {
        let total: usize = regions.iter().map(|&region| self.staged_bytes(region)).sum();
        let mut writer = uploads.write_image(to, total as u64)?;
        for &region in regions {
            let staged = writer.add(0, region, self.staged_bytes(region));
            if let Some(space) = self.premultiplied {
                self.texture.premultiply(region, space, staged.as_chunks_mut().0);
            } else {
                let rows = staged.chunks_mut(self.row_bytes(region));
                rows.zip(self.texture.rows(region)).for_each(|(to, from)| to.copy_from_slice(from));
            }
        }
        Ok(())
    }

    fn row_bytes(self, region: TextureRegion) -> usize {
        region.size[0] as usize * self.texture.format().bytes()
    }

    /// Rounded up, because each region must start on a multiple of four bytes.
    fn staged_bytes(self, region: TextureRegion) -> usize {
        (self.row_bytes(region) * region.size[1] as usize).next_multiple_of(4)
    }
}

/// Replaces regions that overlap by one around them, since the regions of a copy may not overlap.
fn without_overlaps(regions: impl Iterator<Item = TextureRegion>) -> Regions {
    let end = |region: &TextureRegion, axis: usize| region.origin[axis] + region.size[axis];
    let overlap = |one: &TextureRegion, other: &TextureRegion| {
        let along =
            |axis| one.origin[axis] < end(other, axis) && other.origin[axis] < end(one, axis);
        one.page == other.page && along(0) && along(1)
    };
    let mut apart = Regions::new();
    for mut new in regions {
        while let Some(index) = apart.iter().position(|old| overlap(old, &new)) {
            let old = apart.swap_remove(index);
            let origin = [0, 1].map(|axis| old.origin[axis].min(new.origin[axis]));
            let size = [0, 1].map(|axis| end(&old, axis).max(end(&new, axis)) - origin[axis]);
            new = TextureRegion { origin, size, ..new };
        }
        apart.push(new);
    }
    apart
}
