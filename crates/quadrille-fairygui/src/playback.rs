//! How a transition is played, and what code may put in its keys.

use quadrille_draw::{Color, glam::Vec2};
use quadrille_ui::Repeat;

/// How [`Ui::play_transition_with`](crate::Ui::play_transition_with) plays a transition. The
/// default is once, forwards and without delay. Times are in seconds. A *round* is one pass through
/// the timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    pub(crate) repeat: Repeat,
    pub(crate) delay: f64,
    pub(crate) start: f64,
    pub(crate) end: f64,
    pub(crate) is_reversed: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            repeat: Repeat::Times(1),
            delay: 0.0,
            start: 0.0,
            end: f64::INFINITY,
            is_reversed: false,
        }
    }
}

impl Playback {
    /// Sets how many rounds are played.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// Sets how long the transition waits before its first round.
    #[must_use]
    pub fn with_delay(self, seconds: f32) -> Self {
        Self { delay: seconds.max(0.0).into(), ..self }
    }

    /// Sets where on the timeline each round begins. Earlier sounds and labels are skipped.
    #[must_use]
    pub fn with_start(self, seconds: f32) -> Self {
        Self { start: if seconds.is_finite() { seconds.max(0.0).into() } else { 0.0 }, ..self }
    }

    /// Sets where on the timeline each round ends. A tween that runs past that time keeps the value
    /// that it has there.
    #[must_use]
    pub fn with_end(self, seconds: f32) -> Self {
        Self { end: seconds.max(0.0).into(), ..self }
    }

    /// Sets whether the transition plays backwards.
    #[must_use]
    pub fn with_reverse(self, is_reversed: bool) -> Self {
        Self { is_reversed, ..self }
    }
}

/// The value of a key, for [`Ui::set_key_value`](crate::Ui::set_key_value).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum KeyValue<'a> {
    /// An alpha or a rotation.
    Number(f32),
    /// A position, a size, a scale, a pivot or a skew; or a shake's amplitude and duration.
    Pair(Vec2),
    /// A colour.
    Color(Color),
    /// Brightness, contrast, saturation and hue.
    Filter([f32; 4]),
    /// Whether the target is visible.
    Visible(bool),
    /// Whether a clip plays, and the frame that it goes to, if any.
    Animation(bool, Option<usize>),
    /// A text, in which no markup is read.
    Text(&'a str),
    /// The URL of an icon or a sound, or the name of a nested transition.
    Name(&'a str),
}

/// Where a tween takes an object, for [`Ui::play_tween`](crate::Ui::play_tween).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// A position, as [`Ui::set_position`](crate::Ui::set_position) takes it.
    Position(Vec2),
    /// A size, as [`Ui::set_size`](crate::Ui::set_size) takes it.
    Size(Vec2),
    /// A scale, as [`Ui::set_scale`](crate::Ui::set_scale) takes it.
    Scale(Vec2),
    /// A rotation, in degrees clockwise.
    Rotation(f32),
    /// An opacity, from 0 to 1.
    Alpha(f32),
    /// A colour, as [`Ui::set_color`](crate::Ui::set_color) takes it.
    Color(Color),
    /// The value of a progress bar or a slider. [`Ui::value`](crate::Ui::value) returns the goal at
    /// once, while the bar and the title move towards it.
    Value(f64),
}

/// Names a tween that [`Ui::play_tween`](crate::Ui::play_tween) started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TweenId(pub(crate) u64);
