//! How content moves along one axis. Lengths are UI units, and times seconds.

/// How long an animated scroll takes, and a glide at least.
pub(super) const SCROLL_TIME: f64 = 0.3;
/// How far a glide runs past an edge before it turns back.
const BOUNCE: f64 = 20.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Motion {
    pub(super) scrolls: bool,
    pub(super) view: f64,
    pub(super) content: f64,
    /// How far it is scrolled. That leaves the range while it is pulled.
    pub(super) offset: f64,
    /// How far past the start and the end it rests.
    pub(super) held_open: [f64; 2],
    pub(super) glide: Option<Glide>,
    /// Where items begin, in order.
    pub(super) stops: Vec<f64>,
}

/// A move that slows down as a cubic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Glide {
    from: f64,
    pub(super) to: f64,
    elapsed: f64,
    duration: f64,
    /// Whether it has a place to reach, and is not mere inertia.
    pub(super) is_aimed: bool,
}

impl Motion {
    pub(super) fn reach(&self) -> f64 {
        if self.scrolls { (self.content - self.view).ceil().max(0.0) } else { 0.0 }
    }

    pub(super) fn clamp(&self, offset: f64) -> f64 {
        offset.max(0.0).min(self.reach())
    }

    /// The nearest offset at which it can rest.
    pub(super) fn resting(&self, offset: f64) -> f64 {
        offset.max(-self.held_open[0]).min(self.reach() + self.held_open[1])
    }

    pub(super) fn destination(&self) -> f64 {
        self.clamp(self.glide.filter(|glide| glide.is_aimed).map_or(self.offset, |glide| glide.to))
    }

    pub(super) fn glide_to(&mut self, to: f64, duration: f64, is_aimed: bool) {
        let glide = Glide { from: self.offset, to, elapsed: 0.0, duration, is_aimed };
        self.glide = (to != self.offset).then_some(glide);
    }

    /// Moves it and its glide alike, as when content before the view has grown.
    pub(super) fn shift(&mut self, distance: f64) {
        self.offset += distance;
        if let Some(glide) = &mut self.glide {
            glide.from += distance;
            glide.to += distance;
        }
    }

    /// The time at which a glide meets an edge is worked out, so the frame rate does not matter.
    pub(super) fn advance(&mut self, elapsed: f64, bounces: bool) {
        let Some(mut glide) = self.glide.take() else { return };
        glide.elapsed += elapsed;
        let (edge, way) = (self.resting(glide.to), glide.to - glide.from);
        let overshoot = if bounces && !glide.is_aimed { BOUNCE } else { 0.0 };
        let turn = edge + (glide.to - edge).clamp(-overshoot, overshoot);
        let share = ((turn - glide.from) / way).clamp(0.0, 1.0);
        let end = glide.duration * (1.0 - (1.0 - share).cbrt());
        if glide.elapsed < end {
            self.offset = glide.to - way * (1.0 - glide.elapsed / glide.duration).powi(3);
            self.glide = Some(glide);
        } else {
            self.offset = turn;
            self.glide_to(edge, SCROLL_TIME, true);
            self.advance(glide.elapsed - end, bounces);
        }
    }

    /// The stop that is nearest to `target`. With a `direction` it lies that way, so that a step
    /// shorter than an item still moves. The end of the content is a stop too.
    pub(super) fn nearest_stop(&self, target: f64, direction: f64, interval: Option<f64>) -> f64 {
        if target <= 0.0 || target >= self.reach() {
            return target;
        }
        let around = match interval {
            Some(length) => {
                [0.0, 1.0].map(|next| Some(((target / length).floor() + next) * length))
            }
            None => {
                let after = self.stops.partition_point(|&stop| stop <= target);
                [after.wrapping_sub(1), after].map(|index| self.stops.get(index).copied())
            }
        };
        let is_ahead =
            |stop: &f64| direction == 0.0 || (stop - self.destination()) * direction > 0.0;
        let distance = |stop: &f64| (stop - target).abs();
        let ahead = around.into_iter().flatten().filter(is_ahead);
        ahead
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
            .map_or(target, |stop| self.clamp(stop))
    }

    /// The start of the page that a drag from `pressed`, which would end at `target`, turns to.
    pub(super) fn page_for(&self, target: f64, pressed: f64) -> f64 {
        let page_of = |offset: f64| offset / self.view;
        // Inertia reaches only the next page, unless the drag itself went further.
        let (home, dragged) = (page_of(pressed).round(), page_of(self.offset));
        let (least, most) = ((home - 1.0).min(dragged.floor()), (home + 1.0).max(dragged.ceil()));
        let page = page_of(target).floor();
        let next_length = self.view.min(self.content - (page + 1.0) * self.view);
        let share = match target - pressed {
            way if way.abs() > self.view => 0.5,
            0.0.. => 0.3,
            _ => 0.7,
        };
        let turns = target - page * self.view >= share * next_length;
        self.clamp((page + f64::from(turns)).max(least).min(most) * self.view)
    }
}
