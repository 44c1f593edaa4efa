//! One table on the device: an integer image that holds its bytes row after row.
//!
//! A storage buffer would be plainer, but lavapipe reads those one word and one vertex at a time.
//! On Zen 3, that makes a frame of text take 1.8 times as long as one from vertex buffers.

use std::ops::Range;

use ash::vk;
use bytemuck::Pod;
use quadrille_draw::{TextureRegion, internal::Table};

use crate::{
    barrier::Use,
    descriptors::Descriptor,
    error::Result,
    gpu::Owned,
    memory::{Image, Shape},
    resources::Resources,
    uploads::{Destination, Uploads},
};

const LEAST_TEXELS: u32 = 64;
/// RADV and MoltenVK run a draw or a blit for each region of a copy, so on a GPU scattered changes go
/// in this many runs at most, with what lies between them. A CPU driver copies a region in no time.
const MOST_RUNS: usize = 64;

/// A table without its element type, so that the upload code is not compiled once for each of the
/// five tables. A small frame spends much of its time on instruction-cache misses, and this avoids
/// most.
struct Contents<'list> {
    bytes: &'list [u8],
    texel_bytes: usize,
    entry_texels: u32,
    texels: u32,
}

impl<'list> Contents<'list> {
    #[inline]
    fn of<T: Pod>(table: &'list [T]) -> Self {
        const { assert!(size_of::<T>() == 4 || size_of::<T>().is_multiple_of(16)) };
        let texel_bytes = size_of::<T>().min(16);
        let entry_texels = (size_of::<T>() / texel_bytes) as u32;
        let texels = table.len() as u32 * entry_texels;
        Self { bytes: bytemuck::cast_slice(table), texel_bytes, entry_texels, texels }
    }
}

/// Its image is replaced when it is too small. A table that is still empty has none.
pub(crate) struct TableCopy {
    name: &'static str,
    /// The stages that have read it so far, which a write must wait for.
    pub(crate) past_use: Use,
    /// The stages that may read it, which must wait for a write.
    possible_use: Use,
    image: Option<Box<(Owned<vk::ImageView>, Image)>>,
    handle: vk::Image,
    /// In texels: a power of two, or 0.
    capacity: u32,
}

impl TableCopy {
    pub(crate) fn new(name: &'static str, possible_use: Use) -> Self {
        Self {
            name,
            past_use: Use::TABLE,
            possible_use,
            image: None,
            handle: vk::Image::null(),
            capacity: 0,
        }
    }

    /// Uploads what has changed since the revision that the image holds, or everything if that is
    /// not known. `changes` is working memory.
    #[inline]
    pub(crate) fn sync<T: Pod>(
        &mut self,
        table: &Table<T>,
        held: Option<u64>,
        changes: &mut Vec<Range<u32>>,
        shared: &mut Resources,
    ) -> Result<()> {
        let contents = Contents::of(table);
        if contents.texels > self.capacity {
            self.grow(&contents, shared)?;
        } else if held.is_some_and(|held| table.changes_since(held, changes)) {
            if changes.is_empty() {
                return Ok(());
            }
            if !shared.gpu.is_cpu {
                join_nearest(changes, MOST_RUNS);
            }
            return self.write(&contents, changes, self.past_use, &mut shared.uploads);
        }
        self.write_all(&contents, &mut shared.uploads)
    }

    /// Uploads `entries` in place of all that it holds.
    pub(crate) fn replace<T: Pod>(&mut self, entries: &[T], shared: &mut Resources) -> Result<()> {
        let contents = Contents::of(entries);
        if contents.texels > self.capacity {
            self.grow(&contents, shared)?;
        }
        self.write_all(&contents, &mut shared.uploads)
    }

    /// How many texels the image has. That changes exactly when the image is replaced.
    pub(crate) fn capacity(&self) -> u32 {
        self.capacity
    }

    /// Replaces the image by an empty one that has room.
    #[cold]
    fn grow(&mut self, contents: &Contents, shared: &mut Resources) -> Result<()> {
        let capacity = contents.texels.next_power_of_two().max(LEAST_TEXELS);
        let format = match contents.texel_bytes {
            4 => vk::Format::R32_UINT,
            _ => vk::Format::R32G32B32A32_UINT,
        };
        let usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
        let image = Image::new(&shared.gpu, self.name, shape(capacity), format, usage)?;
        let view = image.view(vk::ImageViewType::TYPE_2D, vk::ImageAspectFlags::COLOR)?;
        self.handle = image.handle();
        self.capacity = capacity;
        shared.discard(self.image.replace(Box::new((view, image))));
        Ok(())
    }

    pub(crate) fn descriptor(&self) -> Descriptor {
        match self.image.as_deref() {
            Some((view, _)) => Descriptor::Image(**view, Use::TABLE.layout),
            None => Descriptor::Unused,
        }
    }

    /// Uploads the whole table, whatever the image holds.
    fn write_all(&self, contents: &Contents, uploads: &mut Uploads) -> Result<()> {
        let everything = 0..contents.texels / contents.entry_texels;
        self.write(contents, &[everything], self.past_use.discarded(), uploads)
    }

    #[inline(never)]
    fn write(
        &self,
        contents: &Contents,
        changes: &[Range<u32>],
        before: Use,
        uploads: &mut Uploads,
    ) -> Result<()> {
        let &Contents { bytes, texel_bytes, entry_texels, .. } = contents;
        let runs = changes.iter().map(|run| run.start * entry_texels..run.end * entry_texels);
        let total = runs.clone().map(|run| run.len() * texel_bytes).sum::<usize>() as u64;
        if total == 0 {
            return Ok(());
        }
        let shape = shape(self.capacity);
        let mut writer = uploads.write_image(
            Destination { image: self.handle, before, after: self.possible_use },
            total,
        )?;
        for run in runs {
            let mut left = &bytes[run.start as usize * texel_bytes..];
            for (origin, size) in rectangles(run, shape.size[0]) {
                let (texels, rest) = left.split_at((size[0] * size[1]) as usize * texel_bytes);
                writer
                    .add(0, TextureRegion { page: 0, origin, size }, texels.len())
                    .copy_from_slice(texels);
                left = rest;
            }
        }
        Ok(())
    }
}

/// Joins sorted runs across ever wider gaps, until there are `most` or fewer.
fn join_nearest(runs: &mut Vec<Range<u32>>, most: usize) {
    let mut gap = 1;
    while runs.len() > most {
        runs.dedup_by(|next, kept| {
            let joins = next.start - kept.end <= gap;
            if joins {
                kept.end = next.end;
            }
            joins
        });
        gap *= 2;
    }
}

/// Nearly square, since drivers pad an image to whole tiles.
fn shape(capacity: u32) -> Shape {
    let rows = 1 << (capacity.trailing_zeros() / 2);
    Shape::flat([capacity / rows, rows])
}

/// The origin and size of what a run of texels covers: the end of a row, whole rows, and the
/// beginning of another.
#[inline]
fn rectangles(mut run: Range<u32>, row: u32) -> impl Iterator<Item = ([u32; 2], [u32; 2])> {
    std::iter::from_fn(move || {
        let origin = [run.start % row, run.start / row];
        let left = run.end - run.start;
        let width = left.min(row - origin[0]);
        let height = if width == row { left / row } else { 1 };
        run.start += width * height;
        (left > 0).then_some((origin, [width, height]))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_cut_where_rows_end() {
        let cut = |run| Vec::from_iter(rectangles(run, 16));
        assert_eq!(cut(5..5), []);
        assert_eq!(cut(15..18), [([15, 0], [1, 1]), ([0, 1], [2, 1])]);
        assert_eq!(cut(16..48), [([0, 1], [16, 2])]);
        assert_eq!(cut(6..72), [([6, 0], [10, 1]), ([0, 1], [16, 3]), ([0, 4], [8, 1])]);
    }
}
