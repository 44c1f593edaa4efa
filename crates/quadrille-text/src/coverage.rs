//! One-channel pictures of glyphs.

/// How much of each pixel a shape covers, from 0 to 255.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    size: [u32; 2],
    levels: Vec<u8>,
}

impl Coverage {
    /// The widest outline in pixels. The time to make one grows with the square of its width.
    pub const MAX_OUTLINE: f32 = 64.0;

    /// A picture whose levels come from a function of x and y.
    pub fn from_fn(size: [u32; 2], mut level: impl FnMut(u32, u32) -> u8) -> Self {
        let places = (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y)));
        Self { size, levels: places.map(|(x, y)| level(x, y)).collect() }
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Every level, row by row from the top.
    pub fn levels(&self) -> &[u8] {
        &self.levels
    }

    /// The level of a pixel; 0 outside the picture.
    #[inline]
    pub fn level(&self, x: i32, y: i32) -> u8 {
        let inside = (x as u32) < self.size[0] && (y as u32) < self.size[1];
        if inside { self.levels[y as usize * self.size[0] as usize + x as usize] } else { 0 }
    }

    /// Whether nothing is covered.
    pub fn is_blank(&self) -> bool {
        self.levels.iter().all(|&level| level == 0)
    }
}

#[doc(hidden)] // For the scene, which bakes outlines and bold glyphs.
impl Coverage {
    /// A picture in which nothing is covered.
    pub fn blank(size: [u32; 2]) -> Self {
        Self { size, levels: vec![0; size[0] as usize * size[1] as usize] }
    }

    /// Draws `level` over a pixel, as blending would, unless it lies outside the picture.
    #[inline]
    pub fn cover(&mut self, x: i32, y: i32, level: u8) {
        let under = self.level(x, y);
        self.raise(x, y, under + ((u16::from(255 - under) * u16::from(level) + 127) / 255) as u8);
    }

    #[inline]
    fn raise(&mut self, x: i32, y: i32, level: u8) {
        if (x as u32) < self.size[0] && (y as u32) < self.size[1] {
            let stored = &mut self.levels[y as usize * self.size[0] as usize + x as usize];
            *stored = level.max(*stored);
        }
    }

    /// The picture with an empty border around it, or cropped if `margin` is negative.
    #[must_use]
    pub fn padded(&self, margin: i32) -> Self {
        let size = self.size.map(|side| side.saturating_add_signed(2 * margin));
        Self::from_fn(size, |x, y| self.level(x as i32 - margin, y as i32 - margin))
    }

    /// The shape dragged `width` pixels to the right, which makes it bold.
    #[must_use]
    pub fn smeared(&self, width: u8) -> Self {
        let [columns, wider] = [self.size[0], self.size[0] + u32::from(width)];
        let mut smeared = Self::blank([wider, self.size[1]]);
        let rows = self.levels.chunks(columns.max(1) as usize);
        for (row, to) in rows.zip(smeared.levels.chunks_mut(wider.max(1) as usize)) {
            for step in 0..=usize::from(width) {
                to[step..].iter_mut().zip(row).for_each(|(to, &level)| *to = level.max(*to));
            }
        }
        smeared
    }

    /// The shape together with an outline of `width` pixels, within the same rectangle.
    ///
    /// This is a true dilation by a disc, so the outline is closed and even however thin the shape.
    #[must_use]
    pub fn silhouette(&self, width: f32) -> Self {
        let [columns, rows] = self.size.map(|side| side as i32);
        let reach = width.clamp(0.0, Self::MAX_OUTLINE).ceil() as i32;
        // A pixel with coverage c has its edge c - 0.5 from its centre, so it gives c plus this.
        let gain = |x: i32, y: i32| {
            let beyond = width.min(Self::MAX_OUTLINE) - ((x * x + y * y) as f32).sqrt();
            (beyond.clamp(-1.0, 1.0) * 255.0).round() as i16
        };
        let disc: Vec<Vec<i16>> =
            (-reach..=reach).map(|y| (-reach..=reach).map(|x| gain(x, y)).collect()).collect();
        let own_gain = gain(0, 0).max(0) as u8;

        let mut grown = self.clone();
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let level = self.level(x, y);
            if level == 0 {
                continue;
            }
            grown.raise(x, y, level.saturating_add(own_gain));
            // Some neighbour is at least 0.41 nearer to any other pixel, and so gives it as much.
            let least = level.saturating_sub(104).max(1);
            let neighbours = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
            if neighbours.iter().all(|&(x, y)| self.level(x, y) >= least) {
                continue;
            }
            let (left, right) = ((x - reach).max(0), (x + reach + 1).min(columns));
            for row in (y - reach).max(0)..(y + reach + 1).min(rows) {
                let gains = &disc[(row - y + reach) as usize][(left - x + reach) as usize..];
                let stored = &mut grown.levels[row as usize * columns as usize..];
                for (stored, gain) in stored[left as usize..right as usize].iter_mut().zip(gains) {
                    *stored = ((i16::from(level) + gain).clamp(0, 255) as u8).max(*stored);
                }
            }
        }
        grown
    }

    /// The shape and its [`silhouette`](Self::silhouette), of the same size, in one channel, as
    /// BMFont's setting 2 has them: the outline fades in up to level 127, and the shape over it
    /// from 128. That takes an outline of at least one pixel.
    #[must_use]
    pub fn encoded_with(&self, mut silhouette: Self) -> Self {
        for (whole, &shape) in silhouette.levels.iter_mut().zip(&self.levels) {
            *whole = u16::from(shape.max(*whole)).midpoint(u16::from(shape) + 1) as u8;
        }
        silhouette
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn passing_over_inner_pixels_changes_nothing() {
        let mut random = fastrand::Rng::with_seed(1);
        for width in [1.0, 1.5, 2.0, 4.0] {
            let blot = Coverage::from_fn([9, 7], |_, _| [0, 255, random.u8(..)][random.usize(..3)]);
            let blot = blot.smeared(1).padded(3);
            let [columns, rows] = blot.size.map(|side| side as i32);
            let from_every_pixel = Coverage::from_fn(blot.size, |x, y| {
                let given = (0..columns * rows).map(|index| {
                    let (from_x, from_y) = (index % columns, index / columns);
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
