//! Which sprite to show when.

use std::{sync::Arc, time::Duration};

use crate::Sprite;

/// Sprites shown in turn. It has no clock: ask it for the frame at a time of your own. Clones
/// share their frames.
///
/// ```
/// # use std::time::Duration;
/// # use quadrille_mesh::{Animation, Sprite};
/// # let atlas = quadrille_draw::TextureId::default();
/// let frames = (0..4).map(|i| Sprite::new(atlas, [i as f32 * 32.0, 0.0, 32.0, 32.0]));
/// let coin = Animation::new(frames.map(|frame| (frame, Duration::from_millis(100))));
/// assert_eq!(coin.frame_at(Duration::from_millis(650)), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Animation {
    frames: Arc<[Frame]>,
    swings: bool,
    repeat_delay: Duration,
    loops: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Frame {
    sprite: Sprite,
    duration: Duration,
    /// In nanoseconds from the start.
    end: u128,
}

impl Animation {
    /// Frames with how long each lasts, repeated for ever.
    pub fn new(frames: impl IntoIterator<Item = (Sprite, Duration)>) -> Self {
        let frames = frames.into_iter().scan(0, |end, (sprite, duration)| {
            *end += duration.as_nanos();
            Some(Frame { sprite, duration, end: *end })
        });
        Self { frames: frames.collect(), ..Self::default() }
    }

    /// Sets whether each loop plays forwards and then back, without doubling the end frames.
    #[must_use]
    pub fn with_swing(self, swings: bool) -> Self {
        Self { swings, ..self }
    }

    /// Holds the first frame this much longer in every loop but the first.
    #[must_use]
    pub fn with_repeat_delay(self, repeat_delay: Duration) -> Self {
        Self { repeat_delay, ..self }
    }

    /// Stops after this many loops: on the last frame, or on the first if it swings.
    #[must_use]
    pub fn with_loops(self, loops: u32) -> Self {
        Self { loops: Some(loops), ..self }
    }

    /// The frames, with how long each lasts.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = (Sprite, Duration)> {
        self.frames.iter().map(|frame| (frame.sprite, frame.duration))
    }

    /// The sprite of one of the frames.
    pub fn sprite(&self, frame: usize) -> Option<Sprite> {
        self.frames.get(frame).map(|frame| frame.sprite)
    }

    /// The index of the frame that shows `time` after the start; 0 if there are none.
    pub fn frame_at(&self, time: Duration) -> usize {
        let last = self.frames.len().saturating_sub(1);
        let end = |frame: usize| self.frames.get(frame).map_or(0, |frame| frame.end);
        let way_back = if self.swings { end(last.saturating_sub(1)) - end(0) } else { 0 };
        let length = end(last) + way_back;
        let period = (length + self.repeat_delay.as_nanos()).max(1);
        let played = time.as_nanos() / period;
        let within = time.as_nanos() % period;
        let has_ended = |loops: u32| played + u128::from(within >= length) >= loops.into();
        if self.loops.is_some_and(has_ended) {
            return if self.swings { 0 } else { last };
        }
        if within < end(last) {
            self.frames.partition_point(|frame| frame.end <= within)
        } else {
            // On the way back the frames run in reverse, so the time that is left of the loop
            // counts forwards from the end of the first frame.
            let left = length.saturating_sub(within);
            self.frames.partition_point(|frame| frame.end < end(0) + left)
        }
    }

    /// The sprite that shows `time` after the start, unless there are no frames.
    pub fn sprite_at(&self, time: Duration) -> Option<Sprite> {
        self.sprite(self.frame_at(time))
    }
}
