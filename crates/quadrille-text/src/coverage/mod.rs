//! One-channel pictures of glyphs.

mod silhouette;

/// How much of each pixel a shape covers, from 0 to 255.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    size: [u32; 2],
    levels: Vec<u8>,
}

impl Coverage {
    /// The widest outline in pixels.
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

    /// A picture of these rows, which are cut or padded to its size.
    pub fn from_levels(size: [u32; 2], mut levels: Vec<u8>) -> Self {
        levels.resize(size[0] as usize * size[1] as usize, 0);
        Self { size, levels }
    }
}

/// What only Quadrille's own crates need of a [`Coverage`]: drawing outlines and bold glyphs.
pub trait CoverageInternals {
    /// A picture in which nothing is covered.
    fn blank(size: [u32; 2]) -> Self;

    /// Draws `level` over a pixel, as blending would, unless it lies outside the picture.
    fn cover(&mut self, x: i32, y: i32, level: u8);

    /// The picture with an empty border around it, or cropped if `margin` is negative.
    #[must_use]
    fn padded(&self, margin: i32) -> Self;

    /// The shape dragged `width` pixels to the right, which makes it bold.
    #[must_use]
    fn smeared(&self, width: u8) -> Self;

    /// The shape together with an outline of `width` pixels, within the same rectangle.
    ///
    /// This is a true dilation by a disc, so the outline is closed and even however thin the shape.
    #[must_use]
    fn silhouette(&self, width: f32) -> Self;

    /// The shape and its [`silhouette`](Self::silhouette), of the same size, in one channel, as
    /// BMFont's setting 2 has them: the outline fades in up to level 127, and the shape over it
    /// from 128. That takes an outline of at least one pixel.
    #[must_use]
    fn encoded_with(&self, silhouette: Self) -> Self;
}

impl CoverageInternals for Coverage {
    fn blank(size: [u32; 2]) -> Self {
        Self { size, levels: vec![0; size[0] as usize * size[1] as usize] }
    }

    #[inline]
    fn cover(&mut self, x: i32, y: i32, level: u8) {
        if (x as u32) < self.size[0] && (y as u32) < self.size[1] {
            let stored = &mut self.levels[y as usize * self.size[0] as usize + x as usize];
            *stored += ((u16::from(255 - *stored) * u16::from(level) + 127) / 255) as u8;
        }
    }

    fn padded(&self, margin: i32) -> Self {
        let size = self.size.map(|side| side.saturating_add_signed(2 * margin));
        Self::from_fn(size, |x, y| self.level(x as i32 - margin, y as i32 - margin))
    }

    fn smeared(&self, width: u8) -> Self {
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

    fn silhouette(&self, width: f32) -> Self {
        silhouette::dilate(self, width)
    }

    fn encoded_with(&self, mut silhouette: Self) -> Self {
        for (whole, &shape) in silhouette.levels.iter_mut().zip(&self.levels) {
            *whole = u16::from(shape.max(*whole)).midpoint(u16::from(shape) + 1) as u8;
        }
        silhouette
    }
}
