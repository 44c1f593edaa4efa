//! How a tween goes from its start to its end: eases, repeats and paths.

use std::sync::{Arc, OnceLock};

use quadrille_draw::glam::Vec2;
use quadrille_ui::{Ease, Path, Repeat};

use super::cursor::{Cursor, Result};

const CUSTOM_EASE: u8 = 31;

#[derive(Clone, Debug)]
pub(crate) struct Timing {
    pub(crate) easing: Easing,
    /// The length of one run, in seconds.
    pub(crate) duration: f32,
    pub(crate) repeat: Repeat,
    pub(crate) yoyo: bool,
}

impl Timing {
    pub(crate) fn once(easing: Easing, duration: f32) -> Self {
        Self { easing, duration: duration.max(0.0), repeat: Repeat::Times(1), yoyo: false }
    }

    /// How long all its runs take.
    pub(crate) fn length(&self) -> f64 {
        match self.repeat {
            Repeat::Times(runs) => f64::from(runs) * f64::from(self.duration),
            _ => f64::INFINITY,
        }
    }

    /// The eased progress after `elapsed` seconds, where 0 is the start value and 1 the end value.
    /// An endless tween gives its start value for an infinite time.
    pub(crate) fn share(&self, elapsed: f64) -> f32 {
        let runs = elapsed.max(0.0) / f64::from(self.duration);
        let (run, time) = match self.repeat {
            _ if self.duration <= 0.0 => return 1.0,
            Repeat::Times(last) if runs >= f64::from(last) => (f64::from(last) - 1.0, 1.0),
            _ if runs.is_infinite() => (0.0, 0.0),
            _ => (runs.floor(), runs.fract() as f32),
        };
        self.easing.at(if self.yoyo && run % 2.0 == 1.0 { 1.0 - time } else { time })
    }
}

/// A number of times, where a negative one is for ever.
pub(super) fn read_times(at: &mut Cursor<'_>) -> Result<Repeat> {
    Ok(u32::try_from(at.i32()?).map_or(Repeat::Forever, Repeat::Times))
}

#[derive(Clone, Debug)]
pub(crate) enum Easing {
    Named(Ease),
    /// A custom curve, read as y for x. Its samples, sorted by x, are taken on first use.
    Drawn(Arc<(Route, OnceLock<Vec<Vec2>>)>),
}

impl Easing {
    /// How many points of a drawn curve are taken.
    pub(crate) const SAMPLES: usize = 201;

    /// `at` is where the curve lies, if the number says that there is one.
    pub(super) fn read(number: u8, at: &mut Cursor<'_>) -> Result<Self> {
        Ok(match number {
            CUSTOM_EASE => at.since(4, Route::read)?.map_or(Self::Named(Ease::Linear), |curve| {
                Self::Drawn(Arc::new((curve, OnceLock::new())))
            }),
            _ => Self::Named(Ease::ALL.get(usize::from(number)).copied().unwrap_or(Ease::QuadOut)),
        })
    }

    fn at(&self, time: f32) -> f32 {
        let (curve, points) = match self {
            Self::Named(ease) => return ease.at(time),
            Self::Drawn(_) if time <= 0.0 || time >= 1.0 => return time,
            Self::Drawn(drawn) => &**drawn,
        };
        let points = points.get_or_init(|| {
            let last = Self::SAMPLES - 1;
            let inner = (1..last).map(|step| curve.at(step as f32 / last as f32));
            let mut points =
                Vec::from_iter([Vec2::ZERO].into_iter().chain(inner).chain([Vec2::ONE]));
            points.sort_by(|one, other| one.x.total_cmp(&other.x));
            points
        });
        // As in FairyGUI, the line through the next two points is followed back.
        let next = points.partition_point(|point| point.x < time).min(points.len() - 2);
        let from = points[next];
        let way = points[next + 1] - points[next];
        from.y + if way.x > 0.0 { way.y * (time - from.x) / way.x } else { 0.0 }
    }
}

/// A path that need not begin at the origin.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    start: Vec2,
    path: Path,
}

/// The way from a point to the next, with its control points.
#[derive(Clone, Copy, PartialEq)]
enum Curve {
    Spline,
    Quadratic(Vec2),
    Cubic(Vec2, Vec2),
    Straight,
}

impl Route {
    /// None if it has no points.
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Option<Self>> {
        let count = at.count()?;
        let points = at.repeat(count, |at| {
            let kind = at.u8()?;
            let point = at.pair()?;
            let curve = match kind {
                0 => Curve::Spline,
                1 => Curve::Quadratic(at.pair()?),
                2 => Curve::Cubic(at.pair()?, at.pair()?),
                _ => Curve::Straight,
            };
            Ok((point, curve))
        })?;
        let Some(&(start, _)) = points.first() else { return Ok(None) };
        let spans = Vec::from_iter(
            points.array_windows().map(|[(_, curve), (end, _)]| (*curve, *end - start)),
        );
        let runs = spans.chunk_by(|one, next| one.0 == Curve::Spline && next.0 == Curve::Spline);
        let path = runs.fold(Path::new(), |path, run| match run[0] {
            (Curve::Spline, _) => path.through(run.iter().map(|&(_, end)| end)),
            (Curve::Quadratic(control), end) => path.quadratic_to(control - start, end),
            (Curve::Cubic(first, second), end) => path.cubic_to(first - start, second - start, end),
            (Curve::Straight, end) => path.line_to(end),
        });
        Ok(Some(Self { start, path }))
    }

    pub(crate) fn at(&self, share: f32) -> Vec2 {
        self.start + self.path.at(share)
    }
}
