//! Fills an outline by the nonzero rule.
//!
//! Each row of pixels is cut by many thin lines, and along each the covered length is exact. Summing
//! signed areas would be exact both ways, but it counts twice where contours overlap, as those of
//! variable fonts do, and that leaves steps in straight edges.

use skrifa::outline::OutlinePen;

use super::RasterGlyph;
use crate::Coverage;

const LINES_PER_ROW: usize = 16;
/// How far the segments of a curve may stray from it, in pixels.
const TOLERANCE: f32 = 0.02;
const MAX_SEGMENTS_PER_CURVE: f32 = 128.0;
/// Far more than any real glyph has. A damaged one may have more, and is blank.
const MAX_CROSSINGS: usize = 1 << 23;

type Point = [f32; 2];

/// Takes an outline with y up, and keeps its memory from one to the next.
#[derive(Default)]
pub(super) struct Filler {
    shift: f32,
    start: Point,
    pen: Point,
    /// With y down.
    edges: Vec<[Point; 2]>,
    /// The x and the winding of each crossing, line after line.
    crossings: Vec<(f32, i32)>,
    /// Where the crossings of each line end.
    line_ends: Vec<usize>,
    /// For one row, how much more each pixel is covered than the one before it.
    steps: Vec<f32>,
}

impl Filler {
    /// Begins an outline that lies `shift` pixels to the right.
    pub(super) fn begin(&mut self, shift: f32) {
        self.edges.clear();
        self.shift = shift;
        self.start = [0.0; 2];
        self.pen = [0.0; 2];
    }

    /// The left, top, right and bottom of the outline, unless it is empty.
    pub(super) fn bounds(&self) -> Option<[f32; 4]> {
        let points = self.edges.as_flattened().iter().map(|&[x, y]| [x, y, x, y]);
        points.reduce(|all, one| {
            [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])]
        })
    }

    /// The picture of the outline, unless it is empty or goes beyond `reach`.
    pub(super) fn fill(&mut self, reach: f32) -> Option<RasterGlyph> {
        self.close();
        let bounds = self.bounds().filter(|sides| sides.iter().all(|side| side.abs() <= reach))?;
        let corner = [bounds[0].floor(), bounds[1].floor()];
        let size = [0, 1].map(|axis| (bounds[axis + 2].ceil() - corner[axis]) as u32);
        self.cross(corner, size[1] as usize * LINES_PER_ROW)?;

        let width = size[0] as usize;
        let mut start = 0;
        let mut levels = Vec::with_capacity(width * size[1] as usize);
        for row in self.line_ends.chunks_exact(LINES_PER_ROW) {
            self.steps.clear();
            self.steps.resize(width + 2, 0.0);
            for &end in row {
                add_line(&mut self.crossings[start..end], &mut self.steps);
                start = end;
            }
            let mut covered = 0.0;
            levels.extend(self.steps[..width].iter().map(|step| {
                covered += step;
                (covered * (255.0 / LINES_PER_ROW as f32) + 0.5) as u8
            }));
        }
        let coverage = Coverage::from_levels(size, levels);
        Some(RasterGlyph { coverage, offset: corner.map(|at| at as i32) })
    }

    /// Finds where the edges cross each line, and groups that by line with a counting sort.
    fn cross(&mut self, [left, top]: Point, lines: usize) -> Option<()> {
        let in_lines = |y: f32| (y - top) * LINES_PER_ROW as f32 - 0.5;
        let crossed = |[from, to]: &[Point; 2]| {
            let line = |y: f32| (in_lines(y).ceil() as usize).min(lines);
            line(from[1].min(to[1]))..line(from[1].max(to[1]))
        };
        let total: usize = self.edges.iter().map(|edge| crossed(edge).len()).sum();
        if total > MAX_CROSSINGS {
            return None;
        }
        let next = &mut self.line_ends;
        next.clear();
        next.resize(lines, 0);
        self.edges
            .iter()
            .for_each(|edge| next[crossed(edge)].iter_mut().for_each(|count| *count += 1));
        // Turns each line's count into the place where its crossings start.
        let mut start = 0;
        for entry in next.iter_mut() {
            let count = *entry;
            *entry = start;
            start += count;
        }

        self.crossings.resize(total, (0.0, 0));
        for edge @ [from, to] in &self.edges {
            let start = in_lines(from[1]);
            let winding = if to[1] > from[1] { 1 } else { -1 };
            let slope = (to[0] - from[0]) / (in_lines(to[1]) - start);
            for line in crossed(edge) {
                self.crossings[next[line]] =
                    (from[0] - left + (line as f32 - start) * slope, winding);
                next[line] += 1;
            }
        }
        Some(())
    }

    fn point(&self, x: f32, y: f32) -> Point {
        [x + self.shift, -y]
    }

    fn edge_to(&mut self, to: Point) {
        if to != self.pen {
            self.edges.push([std::mem::replace(&mut self.pen, to), to]);
        }
    }

    /// Adds a Bézier curve, whose first point is the pen.
    fn flatten<const N: usize>(&mut self, points: [Point; N]) {
        let bend = |three: &[Point]| {
            let [x, y] = [0, 1].map(|axis| three[0][axis] - 2.0 * three[1][axis] + three[2][axis]);
            (x * x + y * y).sqrt()
        };
        // Wang's formula.
        let stray =
            ((N - 1) * (N - 2)) as f32 / 8.0 * points.windows(3).map(bend).fold(0.0, f32::max);
        let segments = (stray / TOLERANCE).sqrt().ceil().min(MAX_SEGMENTS_PER_CURVE);
        for step in 1..segments as u32 {
            let t = step as f32 / segments;
            let mut at = points;
            for index in (1..N).rev().flat_map(|count| 0..count) {
                at[index] = [0, 1]
                    .map(|axis| at[index][axis] + (at[index + 1][axis] - at[index][axis]) * t);
            }
            self.edge_to(at[0]);
        }
        self.edge_to(points[N - 1]);
    }
}

/// Adds the stretches of one line that are inside the outline.
#[inline]
fn add_line(crossings: &mut [(f32, i32)], steps: &mut [f32]) {
    crossings.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
    let mut winding = 0;
    let width = (steps.len() - 2) as f32;
    for &mut (x, turn) in crossings {
        let change = f32::from(winding + turn != 0) - f32::from(winding != 0);
        winding += turn;
        let x = x.clamp(0.0, width);
        let pixel = x as usize;
        let before = x - (x as u32) as f32;
        steps[pixel] += change * (1.0 - before);
        steps[pixel + 1] += change * before;
    }
}

impl OutlinePen for Filler {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.start = self.point(x, y);
        self.pen = self.start;
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.edge_to(self.point(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.flatten([self.pen, self.point(cx, cy), self.point(x, y)]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.flatten([self.pen, self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y)]);
    }

    fn close(&mut self) {
        self.edge_to(self.start);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Four cubic arcs, which stray from a circle by 0.03% of its radius.
    fn circle(filler: &mut Filler, [x, y]: Point, radius: f32) {
        let (r, k) = (radius, 0.552_284_8 * radius);
        filler.move_to(x + r, y);
        filler.curve_to(x + r, y + k, x + k, y + r, x, y + r);
        filler.curve_to(x - k, y + r, x - r, y + k, x - r, y);
        filler.curve_to(x - r, y - k, x - k, y - r, x, y - r);
        filler.curve_to(x + k, y - r, x + r, y - k, x + r, y);
    }

    #[test]
    fn each_pixel_has_the_share_that_lies_in_any_of_some_overlapping_discs() {
        const SAMPLES: u16 = 64;
        let discs = [([0.3, 0.2], 9.4), ([1.1, 0.2], 9.4), ([14.0, -3.7], 6.1)];
        let mut filler = Filler::default();
        discs.iter().for_each(|&(centre, radius)| circle(&mut filler, centre, radius));
        let RasterGlyph { coverage, offset } = filler.fill(100.0).unwrap();
        let exact = Coverage::from_fn(coverage.size(), |x, y| {
            let along = |pixel: u32, axis: usize, sample: u16| {
                (pixel as i32 + offset[axis]) as f32
                    + (f32::from(sample) + 0.5) / f32::from(SAMPLES)
            };
            let is_inside = |sample: &u16| {
                let (x, y) = (along(x, 0, sample % SAMPLES), -along(y, 1, sample / SAMPLES));
                discs.iter().any(|&([cx, cy], radius)| (x - cx).hypot(y - cy) < radius)
            };
            ((0..SAMPLES * SAMPLES).filter(is_inside).count() * 255 / 4096) as u8
        });
        let errors =
            coverage.levels().iter().zip(exact.levels()).map(|(one, other)| one.abs_diff(*other));
        // Half the distance between two lines, and the tolerance of a curve.
        assert!(errors.max().unwrap() <= 8 + 5);
    }
}
