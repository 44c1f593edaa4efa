//! Curves for a node to follow.

use quadrille_draw::glam::Vec2;

/// Lines and curves from the origin. Its time is shared among them by the straight distances between
/// their points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// Cubic Béziers, each with the length at which it ends.
    spans: Vec<([Vec2; 4], f32)>,
}

impl Path {
    /// A path that has not left the origin.
    pub fn new() -> Self {
        Self::default()
    }

    /// Goes on in a straight line.
    #[must_use]
    pub fn line_to(self, to: impl Into<Vec2>) -> Self {
        let (from, to) = (self.end(), to.into());
        self.cubic_to(from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0), to)
    }

    /// Goes on in a quadratic Bézier curve.
    #[must_use]
    pub fn quadratic_to(self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let (from, control, to) = (self.end(), control.into(), to.into());
        self.cubic_to(from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to)
    }

    /// Goes on in a cubic Bézier curve.
    #[must_use]
    pub fn cubic_to(
        mut self,
        first: impl Into<Vec2>,
        second: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> Self {
        let (from, to) = (self.end(), to.into());
        self.push([from, first.into(), second.into(), to], from.distance(to));
        self
    }

    /// Goes on smoothly through some points, in a Catmull-Rom spline, and takes as long to each.
    #[must_use]
    pub fn through(mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let mut all = vec![self.end(); 2];
        all.extend(points.into_iter().map(Into::into));
        let length: f32 = all.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let each = length / (all.len() - 2) as f32;
        all.push(all[all.len() - 1]);
        for &[before, from, to, after] in all.array_windows() {
            self.push([from, from + (to - before) / 6.0, to - (after - from) / 6.0, to], each);
        }
        self
    }

    /// The point at a share of its time, from 0 to 1.
    pub fn at(&self, share: f32) -> Vec2 {
        let wanted = share.max(0.0) * self.length();
        let index = self.spans.partition_point(|&(_, end)| end <= wanted);
        let Some(&([from, first, second, to], end)) = self.spans.get(index) else {
            return self.end();
        };
        let start = index.checked_sub(1).map_or(0.0, |before| self.spans[before].1);
        let t = (wanted - start) / (end - start);
        let middle = first.lerp(second, t);
        from.lerp(first, t).lerp(middle, t).lerp(middle.lerp(second.lerp(to, t), t), t)
    }

    fn push(&mut self, points: [Vec2; 4], length: f32) {
        // A loop ends where it began, and would get no time.
        let around = || points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        self.spans.push((points, self.length() + if length > 0.0 { length } else { around() }));
    }

    fn end(&self) -> Vec2 {
        self.spans.last().map_or(Vec2::ZERO, |(points, _)| points[3])
    }

    fn length(&self) -> f32 {
        self.spans.last().map_or(0.0, |&(_, end)| end)
    }
}
