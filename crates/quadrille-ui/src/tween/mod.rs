//! Values that change over time.

mod ease;
mod id;
mod path;
mod player;
mod property;
mod sequence;

use std::{sync::Arc, time::Duration};

use quadrille_draw::{
    Color,
    glam::{Vec2, Vec4},
};
use quadrille_scene::NodeId;

use crate::builders::builders;
pub use ease::Ease;
pub use id::TweenId;
pub use path::Path;
pub(crate) use player::Player;
use property::Property;
pub use sequence::Sequence;

/// How often something runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// This many times in all, and at least once.
    Times(u32),
    /// Until it is stopped.
    Forever,
}

impl Repeat {
    fn total(self, once: Duration) -> Duration {
        match self {
            _ if once.is_zero() => once,
            Self::Times(times) => once.saturating_mul(times.max(1)),
            Self::Forever => Duration::MAX,
        }
    }
}

/// One property of one node on its way to a value, for [`Ui::play_tween`](crate::Ui::play_tween).
///
/// It starts from the value that the node has when its delay is over, and takes 0.3 seconds with
/// [`Ease::QuadOut`] unless it is told otherwise. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Tween {
    node: NodeId,
    property: Property,
    from: Option<Vec4>,
    to: Vec4,
    path: Option<Arc<Path>>,
    ease: Ease,
    delay: Duration,
    duration: Duration,
    repeat: Repeat,
    yoyo: bool,
}

macro_rules! constructors {
    ($($name:ident($type:ty): $property:ident, $vector:expr;)+) => {$(
        #[doc = concat!("Tweens what [`Scene::set_", stringify!($name), "`](quadrille_scene::Scene::set_", stringify!($name), ") sets.")]
        pub fn $name(node: NodeId, to: $type) -> Self {
            Self::new(node, Property::$property, $vector(to))
        }
    )+};
}

impl Tween {
    constructors! {
        position(impl Into<Vec2>): Position, pair;
        size(impl Into<Vec2>): Size, pair;
        scale(impl Into<Vec2>): Scale, pair;
        pivot(impl Into<Vec2>): Pivot, pair;
        skew(impl Into<Vec2>): Skew, pair;
        tilt(impl Into<Vec2>): Tilt, pair;
        rotation(f32): Rotation, Vec4::splat;
        alpha(f32): Alpha, Vec4::splat;
        blur(f32): Blur, Vec4::splat;
        color(Color): Color, Color::to_vec4;
    }

    /// Moves a node along a path, whose points are offsets from where the node is at the start.
    pub fn along(node: NodeId, path: Path) -> Self {
        Self { path: Some(Arc::new(path)), ..Self::new(node, Property::Position, Vec4::ZERO) }
    }

    /// Tweens a number for any other purpose, such as a fill, a filter or a counter. It comes out as
    /// [`Event::Tweened`](crate::Event::Tweened) for as long as the node is there.
    pub fn value(node: NodeId, from: f32, to: f32) -> Self {
        Self { from: Some(Vec4::splat(from)), ..Self::new(node, Property::Value, Vec4::splat(to)) }
    }

    /// Shows or hides a node at once, as a step of a sequence.
    pub fn visible(node: NodeId, visible: bool) -> Self {
        Self::new(node, Property::Visible, Vec4::splat(visible.into())).with_duration(0.0)
    }

    /// Removes a node at once, as a step of a sequence.
    pub fn remove(node: NodeId) -> Self {
        Self::new(node, Property::Removal, Vec4::ZERO).with_duration(0.0)
    }

    fn new(node: NodeId, property: Property, to: Vec4) -> Self {
        Self {
            node,
            property,
            from: None,
            to,
            path: None,
            ease: Ease::QuadOut,
            delay: Duration::ZERO,
            duration: Duration::from_millis(300),
            repeat: Repeat::Times(1),
            yoyo: false,
        }
    }

    builders! {
        /// Sets how it speeds up and slows down.
        with_ease(ease: Ease);
        /// Sets how often it runs. The delay comes only before the first run.
        with_repeat(repeat: Repeat);
        /// Sets whether every second run goes backwards.
        with_yoyo(yoyo: bool);
    }

    /// Sets how long one run takes.
    #[must_use]
    pub fn with_duration(self, seconds: f32) -> Self {
        Self { duration: duration(seconds), ..self }
    }

    /// Sets how long it waits.
    #[must_use]
    pub fn with_delay(self, seconds: f32) -> Self {
        Self { delay: duration(seconds), ..self }
    }

    /// A sequence of this, and then another.
    pub fn then(self, next: Self) -> Sequence {
        Sequence::from(self).then(next)
    }

    /// A sequence of this and another at the same time.
    pub fn and(self, other: Self) -> Sequence {
        Sequence::from(self).and(other)
    }

    /// How long all its runs take.
    fn length(&self) -> Duration {
        self.repeat.total(self.duration)
    }

    /// The share of the way that it has come, before the ease.
    fn progress(&self, elapsed: Duration) -> f32 {
        if self.duration.is_zero() {
            return 1.0;
        }
        let (nanos, once) = (elapsed.min(self.length()).as_nanos(), self.duration.as_nanos());
        // The end belongs to the last run.
        let run = nanos / once - u128::from(elapsed >= self.length());
        let share = (nanos - run * once) as f32 / once as f32;
        if self.yoyo && run % 2 == 1 { 1.0 - share } else { share }
    }
}

fn pair(value: impl Into<Vec2>) -> Vec4 {
    Vec4::from((value.into(), Vec2::ZERO))
}

/// Whole microseconds, so that a tenth of a second is exactly that. What is not a positive number is none.
fn duration(seconds: f32) -> Duration {
    match (f64::from(seconds) * 1e6).round() as u64 {
        u64::MAX => Duration::MAX,
        micros => Duration::from_micros(micros),
    }
}
