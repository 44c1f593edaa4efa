//! Scales pictures so that every texel counts, however small the result.

/// Scales rows of `N` channels by `scale` and moves them by `shift`, onto a picture of `size`.
///
/// A pixel is the mean of what lies under it, and of at least one texel's width, which enlarges
/// smoothly. Outside the source there is nothing, so colours must be premultiplied.
pub fn resample<const N: usize>(
    (texels, columns): (&[[u8; N]], usize),
    scale: [f32; 2],
    shift: [f32; 2],
    size: [u32; 2],
) -> Vec<[u8; N]> {
    let rows = texels.chunks_exact(columns.max(1));
    let weights = |axis: usize, length: usize| {
        Vec::from_iter((0..size[axis]).map(|pixel| {
            footprint((pixel as f32 + 0.5 - shift[axis]) / scale[axis], scale[axis].recip(), length)
        }))
    };
    let across = weights(0, columns);
    let down = weights(1, rows.len());
    let narrowed = Vec::from_iter(
        rows.flat_map(|row| across.iter().map(|under| mean(under, |x| row[x].map(f32::from)))),
    );
    let places = down.iter().flat_map(|under| (0..across.len()).map(move |x| (under, x)));
    let pixels = places.map(|(under, x)| mean(under, |y| narrowed[y * across.len() + x]));
    pixels.map(|pixel| pixel.map(|level| (level + 0.5) as u8)).collect()
}

/// The texels under a pixel along one axis, and the share of each.
fn footprint(centre: f32, width: f32, length: usize) -> Vec<(usize, f32)> {
    let width = width.max(1.0);
    let (start, end) = (centre - width / 2.0, centre + width / 2.0);
    let share = |texel: usize| (end.min(texel as f32 + 1.0) - start.max(texel as f32)) / width;
    (start as usize..(end.ceil() as usize).min(length)).map(|texel| (texel, share(texel))).collect()
}

#[inline]
fn mean<const N: usize>(under: &[(usize, f32)], texel: impl Fn(usize) -> [f32; N]) -> [f32; N] {
    under.iter().fold([0.0; N], |sum, &(index, share)| {
        let texel = texel(index);
        std::array::from_fn(|channel| sum[channel] + share * texel[channel])
    })
}
