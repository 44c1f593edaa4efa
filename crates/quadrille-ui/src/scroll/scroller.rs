//! The physics of a pane, with FairyGUI's constants.

use std::time::Duration;

use quadrille_draw::{
    Rect,
    glam::{DVec2, Vec2},
};

use super::{
    Axis, Edge,
    motion::{Motion, SCROLL_TIME},
};

/// What is left of a glide's speed after a sixtieth of a second.
const DECELERATION: f64 = 0.967;
/// What is left of a drag's speed after its pointer has rested that long.
const REST_DECAY: f64 = 0.833;
/// A pull that is let go further than this past an edge is reported.
const PULL_DISTANCE: f64 = 10.0;

/// Where a pane comes to rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Snap {
    /// Anywhere.
    #[default]
    None,
    /// At a multiple of its own size.
    Pages,
    /// Where a child of the content, or an item, begins.
    Items,
    /// At a multiple of this length.
    Every(f32),
}

/// What the builder methods of [`Pane`](crate::Pane) set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is explained at its builder method")]
pub struct ScrollerOptions {
    pub snap: Snap,
    pub bounce: bool,
    pub inertia: bool,
    pub dragging: bool,
    pub scroll_step: f32,
    pub sticking: bool,
    /// How far it can be pulled past its start and its end. An infinite length means half the view.
    pub most_pull: [f32; 2],
}

impl Default for ScrollerOptions {
    fn default() -> Self {
        Self {
            snap: Snap::None,
            bounce: true,
            inertia: true,
            dragging: true,
            scroll_step: 50.0,
            sticking: false,
            most_pull: [f32::INFINITY; 2],
        }
    }
}

/// How far a pane is scrolled, and how that moves. Positions are doubles, since a long list needs them.
#[derive(Clone, Debug, PartialEq)]
pub struct Scroller {
    pub(super) axes: [Motion; 2],
    /// Where the view begins in the pane's node.
    pub(super) origin: Vec2,
    /// How it behaves.
    pub options: ScrollerOptions,
    drag: Option<Drag>,
    /// Notches that have not yet added up to a step of a pane that snaps.
    notches: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Drag {
    /// The offset at the press.
    start: DVec2,
    /// How far the pointer has pulled, and had by the last frame.
    pulled: DVec2,
    counted: DVec2,
    velocity: DVec2,
    rested: f64,
}

impl Drag {
    fn decay(&mut self) {
        let frames = 60.0 * std::mem::take(&mut self.rested) - 1.0;
        if frames > 1.0 {
            self.velocity *= REST_DECAY.powf(frames);
        }
    }
}

impl Scroller {
    /// It scrolls along x, along y, or both.
    pub fn new(axes: [bool; 2]) -> Self {
        Self {
            axes: axes.map(|scrolls| Motion { scrolls, ..Motion::default() }),
            origin: Vec2::ZERO,
            options: ScrollerOptions::default(),
            drag: None,
            notches: Vec2::ZERO,
        }
    }

    /// How far it is scrolled, from 0 to its reach.
    pub fn position(&self) -> DVec2 {
        self.each(|motion| motion.clamp(motion.offset))
    }

    /// [`Scroller::position`], but negative or past the reach while it is pulled.
    pub fn offset(&self) -> DVec2 {
        self.each(|motion| motion.offset)
    }

    /// The position that an animated scroll will end at, or else the present one.
    pub fn destination(&self) -> DVec2 {
        self.each(Motion::destination)
    }

    /// The greatest position.
    pub fn reach(&self) -> DVec2 {
        self.each(Motion::reach)
    }

    /// The size of the view.
    pub fn view_size(&self) -> Vec2 {
        self.each(|motion| motion.view).as_vec2()
    }

    /// The size of the content.
    pub fn content_size(&self) -> DVec2 {
        self.each(|motion| motion.content)
    }

    /// The axis that pages, items and pulls are along: the vertical one, unless it scrolls only sideways.
    pub fn main_axis(&self) -> Axis {
        if self.axes[1].scrolls { Axis::Vertical } else { Axis::Horizontal }
    }

    /// The page that is nearest to its destination along an axis.
    pub fn page(&self, axis: Axis) -> usize {
        let motion = &self.axes[axis as usize];
        let position = motion.destination();
        // The last page may be a short one.
        let pages = position / motion.view;
        (if position == motion.reach() { pages.ceil() } else { pages.round() }) as usize
    }

    /// Whether it is being dragged, or is gliding.
    pub fn is_moving(&self) -> bool {
        self.drag.is_some() || self.is_gliding()
    }

    /// Sets the view, in the space of the pane's node, and the size of the content.
    pub fn set_extent(&mut self, view: Rect, content: impl Into<DVec2>) {
        let usable = |length: f64| if length.is_finite() { length.max(0.0) } else { 0.0 };
        self.origin = view.min;
        let (view, content) =
            (view.size().as_dvec2().map(usable).max(DVec2::ONE), content.into().map(usable));
        let main = self.main_axis() as usize;
        for (axis, motion) in self.axes.iter_mut().enumerate() {
            let (reach, was_at_end) =
                (motion.reach(), motion.destination() >= motion.reach() - 0.5);
            (motion.view, motion.content) = (view[axis], content[axis]);
            if self.drag.is_some() || motion.reach() == reach {
                continue;
            }
            let sticks = self.options.sticking && was_at_end && axis == main;
            match motion.glide {
                Some(glide) if sticks && glide.is_aimed => {
                    motion.glide_to(motion.reach(), SCROLL_TIME, true)
                }
                None if sticks => motion.offset = motion.reach(),
                None => motion.offset = motion.resting(motion.offset),
                Some(_) => {}
            }
        }
    }

    /// Sets where its items begin, for [`Snap::Items`].
    pub fn set_stops(&mut self, corners: impl IntoIterator<Item = impl Into<DVec2>>) {
        self.axes.iter_mut().for_each(|motion| motion.stops.clear());
        for corner in corners.into_iter().map(Into::into).filter(|corner| corner.is_finite()) {
            self.axes[0].stops.push(corner.x);
            self.axes[1].stops.push(corner.y);
        }
        self.axes.iter_mut().for_each(|motion| motion.stops.sort_by(f64::total_cmp));
    }

    /// The page or the item that is nearest to a position, if it snaps.
    pub fn nearest_rest(&self, position: impl Into<DVec2>) -> DVec2 {
        let position = position.into();
        [0, 1]
            .map(|axis| {
                if position[axis].is_nan() {
                    f64::NAN
                } else {
                    self.snapped(axis, position[axis], 0.0)
                }
            })
            .into()
    }

    /// Goes as near to a position as it can. An infinite one is the end.
    pub fn scroll_to(&mut self, position: impl Into<DVec2>, is_animated: bool) {
        let position = position.into();
        for (axis, motion) in
            self.axes.iter_mut().enumerate().filter(|(axis, _)| !position[*axis].is_nan())
        {
            let target = motion.clamp(position[axis]);
            if is_animated && self.drag.is_none() {
                motion.glide_to(target, SCROLL_TIME, true);
            } else {
                if let Some(drag) = &mut self.drag {
                    drag.start[axis] += target - motion.offset;
                }
                (motion.offset, motion.glide) = (target, None);
            }
        }
    }

    /// Scrolls as little as it takes to show the part of the content between two corners, or to its page.
    pub fn scroll_to_show(
        &mut self,
        min: impl Into<DVec2>,
        max: impl Into<DVec2>,
        is_animated: bool,
    ) {
        let (min, max, view) = (min.into(), max.into(), self.view_size().as_dvec2());
        let position = match self.options.snap {
            // Rounding must not take a corner to the page before.
            Snap::Pages => ((min + 0.01) / view).floor() * view,
            _ => self.destination().max(max - view).min(min),
        };
        if position != self.destination() {
            self.scroll_to(position, is_animated);
        }
    }

    /// Scrolls by a distance, and then on to a page or an item if it snaps. Returns whether it moves.
    pub fn step(&mut self, distance: impl Into<Vec2>, is_animated: bool) -> bool {
        let (distance, before) = (distance.into().as_dvec2(), self.destination());
        let target = DVec2::from(
            [0, 1].map(|axis| self.snapped(axis, before[axis] + distance[axis], distance[axis])),
        );
        self.scroll_to(DVec2::select(distance.cmpeq(DVec2::ZERO), DVec2::NAN, target), is_animated);
        self.destination() != before
    }

    /// What [`Scroller::hold_open`] set.
    pub fn held_open(&self, edge: Edge) -> f32 {
        self.axes[self.main_axis() as usize].held_open[edge as usize] as f32
    }

    /// Has it rest this far past an edge, as while a header shows that it is refreshing. 0 closes that.
    pub fn hold_open(&mut self, edge: Edge, distance: f32) {
        let motion = &mut self.axes[self.main_axis() as usize];
        let distance = if distance.is_finite() { f64::from(distance).max(0.0) } else { 0.0 };
        motion.held_open[edge as usize] = distance;
        let rest = match edge {
            Edge::Start => (motion.offset <= 0.0).then_some(-distance),
            Edge::End => (motion.offset >= motion.reach()).then(|| motion.reach() + distance),
        };
        if let Some(rest) = rest.filter(|_| self.drag.is_none()) {
            motion.glide_to(rest, SCROLL_TIME, true);
        }
    }

    pub(crate) fn is_gliding(&self) -> bool {
        self.axes.iter().any(|motion| motion.glide.is_some())
    }

    pub(crate) fn is_dragged(&self) -> bool {
        self.drag.is_some()
    }

    /// Whether a press would stop a fling.
    pub(crate) fn is_coasting(&self) -> bool {
        self.axes.iter().any(|motion| motion.glide.is_some_and(|glide| !glide.is_aimed))
    }

    /// Whether a drag along an axis would move it: within its range, or at least by pulling.
    pub(crate) fn takes_drag(&self, axis: usize, needs_reach: bool) -> bool {
        let motion = &self.axes[axis];
        self.options.dragging
            && !self.is_dragged()
            && motion.scrolls
            && (motion.reach() > 0.0 || self.options.bounce && !needs_reach)
    }

    /// Returns whether it can go that way.
    pub(crate) fn turn_wheel(&mut self, mut notches: Vec2) -> bool {
        let (reach, position) = (self.reach(), self.destination());
        // Most wheels turn one way only, which then serves a pane that scrolls sideways.
        if reach.y == 0.0 {
            notches = Vec2::X * notches.element_sum();
        }
        if self.options.scroll_step == 0.0
            || (position + notches.as_dvec2()).clamp(DVec2::ZERO, reach) == position
        {
            return false;
        }
        if self.options.snap != Snap::None {
            let turned = self.notches + notches;
            (notches, self.notches) = (turned.trunc(), turned.fract());
        }
        let step = if self.options.snap == Snap::Pages {
            self.view_size()
        } else {
            Vec2::splat(self.options.scroll_step)
        };
        self.step(notches * step, false);
        true
    }

    pub(crate) fn grab(&mut self) {
        for motion in &mut self.axes {
            motion.glide = None;
        }
        // Past an edge the content has moved half as far as a pointer would have.
        self.drag = Some(Drag { start: 2.0 * self.offset() - self.position(), ..Drag::default() });
    }

    /// `moved` is the pointer's whole way since the press.
    pub(crate) fn drag(&mut self, moved: Vec2) {
        let Some(drag) = &mut self.drag else { return };
        drag.pulled = -moved.as_dvec2();
        for (axis, motion) in self.axes.iter_mut().enumerate().filter(|(_, motion)| motion.scrolls)
        {
            let wanted = drag.start[axis] + drag.pulled[axis];
            let inside = motion.clamp(wanted);
            let [back, on] = self.options.most_pull.map(|most| match most {
                _ if !self.options.bounce => 0.0,
                0.0..f32::INFINITY => most.into(),
                _ => motion.view / 2.0,
            });
            motion.offset = inside + ((wanted - inside) / 2.0).clamp(-back, on);
        }
    }

    /// Ends a drag, and returns the edge that it was pulled past. The speed that makes a fling is in
    /// pixels, of which a unit has `pixels`.
    pub(crate) fn release(&mut self, pixels: f32, is_touch: bool) -> Option<Edge> {
        let mut drag = self.drag.take()?;
        drag.decay();
        let overshoot = self.offset() - self.position();
        for axis in 0..2 {
            let motion = &self.axes[axis];
            let least_speed =
                if is_touch && self.options.snap != Snap::Pages { 1000.0 } else { 500.0 };
            let velocity =
                if self.options.inertia && motion.scrolls { drag.velocity[axis] } else { 0.0 };
            let (distance, duration) = fling(velocity, pixels.into(), least_speed);
            let target = motion.offset + distance;
            let rest = match self.options.snap {
                _ if overshoot[axis] != 0.0 => motion.resting(motion.offset),
                Snap::Pages => motion.page_for(target, drag.start[axis]),
                _ => self.snapped(axis, target, 0.0),
            };
            // A way that snapping has shortened takes less time.
            let share = if overshoot[axis] == 0.0 {
                ((rest - motion.offset) / distance).abs().min(1.0)
            } else {
                0.0
            };
            let is_aimed = share == 0.0 || distance == 0.0 || self.options.snap == Snap::Pages;
            self.axes[axis].glide_to(rest, (duration * share).max(SCROLL_TIME), is_aimed);
        }
        let pulled = overshoot[self.main_axis() as usize];
        (pulled.abs() > PULL_DISTANCE).then_some(if pulled < 0.0 { Edge::Start } else { Edge::End })
    }

    pub(crate) fn advance(&mut self, elapsed: Duration) {
        let elapsed = elapsed.as_secs_f64();
        self.axes.iter_mut().for_each(|motion| motion.advance(elapsed, self.options.bounce));
        let Some(drag) = self.drag.as_mut().filter(|_| elapsed > 0.0) else { return };
        let step = drag.pulled - std::mem::replace(&mut drag.counted, drag.pulled);
        drag.rested += elapsed;
        if step != DVec2::ZERO {
            drag.decay();
            drag.velocity = drag.velocity.lerp(step / elapsed, (10.0 * elapsed).min(1.0));
        }
    }

    /// Keeps what is in view where it is, when content before it has grown by `distance`. A drag or a glide
    /// goes on undisturbed.
    pub fn shift(&mut self, axis: Axis, distance: f64) {
        let distance = if distance.is_finite() { distance } else { 0.0 };
        self.axes[axis as usize].shift(distance);
        self.axes[axis as usize].content += distance;
        if let Some(drag) = &mut self.drag {
            drag.start[axis as usize] += distance;
        }
    }

    fn snapped(&self, axis: usize, target: f64, direction: f64) -> f64 {
        let motion = &self.axes[axis];
        match self.options.snap {
            Snap::None => target,
            Snap::Items => motion.nearest_stop(target, direction, None),
            Snap::Pages => motion.nearest_stop(target, direction, Some(motion.view)),
            Snap::Every(length) => {
                motion.nearest_stop(target, direction, Some(f64::from(length).max(1.0)))
            }
        }
    }

    fn each(&self, read: impl Fn(&Motion) -> f64) -> DVec2 {
        self.axes.each_ref().map(read).into()
    }
}

/// How far and how long content glides that was let go at this velocity.
fn fling(velocity: f64, pixels: f64, least_speed: f64) -> (f64, f64) {
    let speed = velocity.abs() * pixels;
    let strength = ((speed - least_speed).max(0.0) / least_speed).powi(2).min(1.0);
    // It glides until it would move a pixel in a frame.
    let duration = (60.0 / (speed * strength)).ln() / (60.0 * DECELERATION.ln());
    if duration > 0.0 && duration.is_finite() {
        ((0.4 * velocity * strength * duration).trunc(), duration)
    } else {
        (0.0, 0.0)
    }
}
