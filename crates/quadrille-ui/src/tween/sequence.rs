//! Tweens on one timeline.

use std::time::Duration;

use super::{Repeat, Tween};
use crate::builders::builders;

/// Tweens that follow each other or run together, for [`Ui::play_tween`](crate::Ui::play_tween).
#[derive(Clone, Debug, PartialEq)]
pub struct Sequence {
    /// Each with the time at which its delay is over.
    pub(super) steps: Vec<(Duration, Tween)>,
    /// When the delay of the latest step began.
    latest: Duration,
    pub(super) length: Duration,
    pub(super) repeat: Repeat,
}

impl Sequence {
    /// Adds a tween that begins when all earlier ones have ended.
    #[must_use]
    pub fn then(self, next: Tween) -> Self {
        Self { latest: self.length, ..self }.and(next)
    }

    /// Adds a tween that begins with the last one.
    #[must_use]
    pub fn and(mut self, other: Tween) -> Self {
        let start = self.latest.saturating_add(other.delay);
        self.length = self.length.max(start.saturating_add(other.length()));
        self.steps.push((start, other));
        self
    }

    builders! {
        /// Sets how often all of it runs. Each round starts from the values that the first did.
        with_repeat(repeat: Repeat);
    }
}

impl From<Tween> for Sequence {
    fn from(first: Tween) -> Self {
        Self {
            steps: Vec::new(),
            latest: Duration::ZERO,
            length: Duration::ZERO,
            repeat: Repeat::Times(1),
        }
        .and(first)
    }
}
