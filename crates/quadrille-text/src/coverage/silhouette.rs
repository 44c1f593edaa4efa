//! Grows a shape by an outline. The time is in proportion to the picture's area, plus the outline's
//! length times its width.
//!
//! In a pixel with coverage c, the shape's edge lies c - 0.5 from the centre. So the outline around
//! that pixel covers another by c plus a *gain*: the width less their distance. Each pixel takes
//! the most that any gives it. Most have ink so near that they are full, or none near enough to
//! count. Only the rest search the ring of offsets at which the gain is partial.

use super::Coverage;

const FULL: i16 = 255;

/// The shape dilated by a disc whose radius is `width`.
pub(super) fn dilate(shape: &Coverage, width: f32) -> Coverage {
    let width = width.clamp(0.0, Coverage::MAX_OUTLINE);
    let reach = width.ceil() as i32;
    let gain = |x: i32, y: i32| {
        let beyond = width - ((x * x + y * y) as f32).sqrt();
        (beyond.clamp(-1.0, 1.0) * f32::from(FULL)).round() as i16
    };
    let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y, gain(x, y))));
    let ring = Vec::from_iter(square.filter(|&(.., gain)| gain.abs() < FULL));
    // For each distance from its middle row, how far a disc of some least gain reaches.
    let disc = |least: i16| {
        let row = |y| (0..=reach).take_while(|&x| gain(x, y) >= least).count() as u8;
        Vec::from_iter((0..=reach).map(row))
    };
    let inner = disc(FULL);
    let outer = disc(1 - FULL);

    let columns = shape.size[0].max(1) as usize;
    let mut grown = shape.clone();
    let mut is_full = Vec::new();
    let mut is_near = Vec::new();
    let distances = shape.rows_to_ink();
    for (y, (row, distances)) in
        (0..).zip(grown.levels.chunks_mut(columns).zip(distances.chunks(columns)))
    {
        spread(distances, &inner, &mut is_full);
        spread(distances, &outer, &mut is_near);
        for (x, (level, (&is_full, &is_near))) in
            (0..).zip(row.iter_mut().zip(is_full.iter().zip(&is_near)))
        {
            if is_full {
                *level = u8::MAX;
            } else if is_near {
                let given = ring.iter().map(|&(right, down, gain)| {
                    match shape.level(x + right, y + down) {
                        0 => 0,
                        other => i16::from(other) + gain,
                    }
                });
                *level = given.fold(0, i16::max).min(FULL) as u8;
            }
        }
    }
    grown
}

impl Coverage {
    /// For each pixel, how many rows away the nearest ink in its column is, up to 255.
    fn rows_to_ink(&self) -> Vec<u8> {
        let columns = self.size[0].max(1) as usize;
        let mut distances =
            Vec::from_iter(self.levels.iter().map(|&level| if level > 0 { 0 } else { u8::MAX }));
        let mut carried = vec![u8::MAX; columns];
        let mut carry = |row: &mut [u8]| {
            for (own, carried) in row.iter_mut().zip(&mut carried) {
                *own = carried.saturating_add(1).min(*own);
                *carried = *own;
            }
        };
        distances.chunks_mut(columns).for_each(&mut carry);
        distances.chunks_mut(columns).rev().for_each(carry);
        distances
    }
}

/// Marks the pixels of a row that a disc around some ink covers.
fn spread(rows_to_ink: &[u8], disc: &[u8], is_covered: &mut Vec<bool>) {
    let carry = |left: &mut u8, &rows: &u8| {
        *left = left.saturating_sub(1).max(disc.get(usize::from(rows)).copied().unwrap_or(0));
        Some(*left > 0)
    };
    is_covered.clear();
    is_covered.extend(rows_to_ink.iter().scan(0, carry));
    let backwards = rows_to_ink.iter().rev().scan(0, carry);
    is_covered.iter_mut().rev().zip(backwards).for_each(|(own, from_right)| *own |= from_right);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coverage::CoverageInternals;

    #[test]
    fn the_outline_of_a_dot_is_a_disc() {
        let dot = Coverage::from_fn([1, 1], |_, _| 255).padded(6);
        for width in [1.0, 2.0, 3.0, 4.0] {
            let grown = dot.silhouette(width);
            let area: f32 = grown.levels.iter().map(|&level| f32::from(level) / 255.0).sum();
            let disc = std::f32::consts::PI * (width + 0.5) * (width + 0.5);
            assert!((area - disc).abs() < 0.05 * disc, "width {width}: {area}, not {disc}");
        }
    }

    #[test]
    fn each_pixel_takes_the_most_that_any_other_gives_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for width in [0.0, 0.5, 1.0, 1.5, 2.0, 4.0, 7.3, 13.0] {
            let blot =
                Coverage::from_fn([9, 7], |_, _| [0, 0, 0, 255, random.u8(..)][random.usize(..5)]);
            let blot = blot.padded(random.i32(0..12));
            let [columns, rows] = blot.size.map(|side| side as i32);
            let from_every_pixel = Coverage::from_fn(blot.size, |x, y| {
                let given = (0..columns * rows).map(|index| {
                    let from_x = index % columns;
                    let from_y = index / columns;
                    let distance = (from_x as f32 - x as f32).hypot(from_y as f32 - y as f32);
                    match blot.level(from_x, from_y) {
                        0 => 0,
                        level => (f32::from(level) + ((width - distance) * 255.0).round()) as u8,
                    }
                });
                given.max().unwrap()
            });
            assert_eq!(blot.silhouette(width), from_every_pixel, "width {width}");
        }
    }

    #[test]
    fn a_soft_edge_moves_out_by_the_width() {
        let edge =
            Coverage::from_fn([8, 9], |x, _| [255, 255, 64].get(x as usize).copied().unwrap_or(0));
        let row = |picture: Coverage| (0..8).map(|x| picture.level(x, 4)).collect::<Vec<_>>();
        assert_eq!(row(edge.silhouette(3.0)), [255, 255, 255, 255, 255, 64, 0, 0]);
        assert_eq!(
            row(edge.encoded_with(edge.silhouette(3.0))),
            [255, 255, 160, 128, 128, 32, 0, 0]
        );
    }
}
