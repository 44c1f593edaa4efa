//! Sprites that were packed as polygons, whose rectangles hold parts of their neighbours.
//!
//! Each is copied to a rectangle of its own, under the rest of the picture. It is then like any other
//! sprite to slices, fills, clips and filtering, and is still one quad.

use quadrille_draw::{
    Rect, TexelFormat, Texture,
    glam::{UVec2, Vec2},
};

use crate::Loader;

/// A texel belongs to a polygon if its centre is inside, or within this many texels of an edge.
/// Packers may put an edge exactly through the centre of a visible texel.
const MARGIN: f32 = 0.01;

/// A sprite's rectangle and its outline, both in texture coordinates.
pub(super) struct Polygon {
    pub(super) region: Rect,
    pub(super) triangles: Vec<[Vec2; 3]>,
}

impl Polygon {
    /// The area that copying it has to visit, in texture coordinates. The budget is charged for it.
    pub(super) fn area_visited(&self) -> f32 {
        let area = |rect: Rect| if rect.is_empty() { 0.0 } else { rect.size().element_product() };
        let bounds =
            self.triangles.iter().map(|&corners| Rect::around(corners).intersection(self.region));
        area(self.region) + bounds.map(area).sum::<f32>()
    }
}

/// Returns the grown picture, and moves each region to its copy.
pub(super) fn copy_to_rectangles(
    texture: &Texture,
    polygons: &mut [&mut Polygon],
) -> Result<Texture, String> {
    let [width, height] = texture.size();
    let scale = UVec2::new(width, height).as_vec2() / texture.uv_size();
    let texels_of = |rect: Rect| {
        let [min, max] = [(rect.min * scale).floor(), (rect.max * scale).ceil()];
        let [min, max] = [min, max].map(|at| at.as_uvec2().min(UVec2::new(width, height)));
        (min, max.saturating_sub(min))
    };

    // Shelf packing: the copies go in rows below the picture, tallest first.
    polygons.sort_by_key(|polygon| std::cmp::Reverse(texels_of(polygon.region).1.y));
    let mut pen = UVec2::new(0, height);
    let mut bottom = height;
    let mut places = Vec::new();
    for polygon in &*polygons {
        let (_, size) = texels_of(polygon.region);
        if pen.x + size.x > width {
            pen = UVec2::new(0, bottom);
        }
        places.push(pen);
        pen.x += size.x;
        bottom = bottom.max(pen.y + size.y);
        if bottom > Texture::MAX_SIZE || u64::from(width * bottom) > 2 * Loader::MAX_PICTURE_TEXELS
        {
            return Err(
                "its polygon-packed sprites are too large for one texture when set apart".into()
            );
        }
    }

    let mut texels = texture.texels().as_chunks::<4>().0.to_vec();
    texels.resize(width as usize * bottom as usize, [0; 4]);
    let index = |at: UVec2| (at.y * width + at.x) as usize;
    for (polygon, place) in polygons.iter_mut().zip(places) {
        let (origin, _) = texels_of(polygon.region);
        for &corners in &polygon.triangles {
            let (first, size) = texels_of(Rect::around(corners).intersection(polygon.region));
            let all = (0..size.y).flat_map(|y| (0..size.x).map(move |x| first + UVec2::new(x, y)));
            for at in all.filter(|at| contains(corners, (at.as_vec2() + 0.5) / scale)) {
                texels[index(at - origin + place)] = texels[index(at)];
            }
        }
        polygon.region = polygon.region.translated((place.as_vec2() - origin.as_vec2()) / scale);
    }
    let grown = Texture::new([width, bottom], TexelFormat::Color, texels.into_flattened());
    let grown = grown.map_err(|cause| cause.to_string())?.with_name(texture.name());
    Ok(grown.with_uv_size(UVec2::new(width, bottom).as_vec2() / scale))
}

/// Whether a triangle of either winding contains the point.
fn contains([a, b, c]: [Vec2; 3], point: Vec2) -> bool {
    let winding = (b - a).perp_dot(c - a).signum();
    let is_inside = |(from, to): (Vec2, Vec2)| {
        winding * (to - from).perp_dot(point - from) >= -MARGIN * from.distance(to)
    };
    [(a, b), (b, c), (c, a)].into_iter().all(is_inside)
}
