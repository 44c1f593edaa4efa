//! Compares pictures. Every tolerance of the suite is declared here.

use std::path::Path;

use anyhow::Context;
use quadrille::draw::{Color, Picture};

use crate::Result;

/// How far two pictures may differ.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// Of 255, in each premultiplied channel.
    levels: u8,
    /// How many pixels in a thousand may differ by more.
    strays_per_thousand: usize,
}

impl Tolerance {
    /// Opaque fills, and one backend against itself.
    pub const EXACT: Self = Self::levels(0);
    /// A formula against one or two blends, each rounded to 8 bits.
    pub const ROUNDING: Self = Self::levels(2);
    /// Bilinear filtering and stacks of blends. Drivers weigh texels with as few as 4 bits.
    pub const FILTERING: Self = Self::levels(5);
    /// Two rasterisers on turned edges, where a pixel's centre may fall on either side.
    pub const EDGES: Self = Self { strays_per_thousand: 2, ..Self::FILTERING };

    /// For references that come with a tolerance for each pixel.
    pub const fn levels(levels: u8) -> Self {
        Self { levels, strays_per_thousand: 0 }
    }

    /// Whether two colours count as the same.
    pub fn allows(self, one: Color, other: Color) -> bool {
        difference(one, other) <= self.levels
    }
}

/// Panics if the pictures differ, and leaves both and their difference in the temporary folder.
#[track_caller]
pub fn assert_same(actual: &Picture, expected: &Picture, tolerance: Tolerance) {
    let size @ [width, height] = actual.size();
    assert_eq!(size, expected.size(), "the pictures differ in size");
    let is_wrong = |x, y| !tolerance.allows(actual.pixel(x, y), expected.pixel(x, y));
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let wrong: Vec<_> = places.filter(|&(x, y)| is_wrong(x, y)).collect();
    if wrong.len() <= actual.pixels().len() * tolerance.strays_per_thousand / 1000 {
        return;
    }
    let marked =
        Picture::from_fn(size, |x, y| if is_wrong(x, y) { Color::WHITE } else { Color::BLACK });
    let folder = tempfile::tempdir().unwrap().keep();
    for (name, picture) in [("actual", actual), ("expected", expected), ("difference", &marked)] {
        save_png(picture, folder.join(name).with_extension("png")).unwrap();
    }
    let error = |&&(x, y): &&(u32, u32)| difference(actual.pixel(x, y), expected.pixel(x, y));
    let &(x, y) = wrong.iter().max_by_key(error).unwrap();
    panic!(
        "{} pixels are beyond {tolerance:?}; ({x}, {y}) is {:?} and should be {:?}; see {}",
        wrong.len(),
        actual.pixel(x, y),
        expected.pixel(x, y),
        folder.display()
    );
}

/// Panics unless one pixel has this colour.
#[track_caller]
pub fn assert_color(picture: &Picture, [x, y]: [u32; 2], expected: Color, tolerance: Tolerance) {
    let ([width, height], actual) = (picture.size(), picture.pixel(x, y));
    assert!(x < width && y < height, "({x}, {y}) is outside {picture:?}");
    assert!(
        tolerance.allows(actual, expected),
        "({x}, {y}) is {actual:?} and should be {expected:?}"
    );
}

/// Reads a reference picture.
pub fn load_png(path: impl AsRef<Path>) -> Result<Picture> {
    let path = path.as_ref();
    let image = image::open(path).with_context(|| path.display().to_string())?.into_rgba8();
    Ok(Picture::from_fn(image.dimensions().into(), |x, y| {
        let [r, g, b, a] = image.get_pixel(x, y).0;
        Color::rgba(r, g, b, a)
    }))
}

/// Writes a picture, to look at.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> Result {
    let [width, height] = picture.size();
    Ok(image::save_buffer(path, picture.as_rgba(), width, height, image::ColorType::Rgba8)?)
}

/// Premultiplied, because a colour with little alpha is stored with little precision.
fn difference(one: Color, other: Color) -> u8 {
    let [one, other] = [one, other].map(|color| {
        let rgba = color.to_vec4();
        (rgba.truncate() * rgba.w).extend(rgba.w)
    });
    ((one - other).abs().max_element() * 255.0).round() as u8
}
