//! Plays sequences.
//!
//! Each start and end is a *cue*. Cues are taken in the order of their times, and at those times, however
//! many fall into one frame. That is why no result depends on the frame rate. Between cues, a frame only
//! passes over the tweens that are running.

use std::{cmp::Reverse, collections::BinaryHeap, time::Duration};

use quadrille_draw::glam::Vec4;
use quadrille_scene::{NodeId, Scene, SceneError};
use rustc_hash::FxHashMap;

use super::{Ease, Repeat, Sequence, Tween, TweenId, pair, property::Property};
use crate::{Event, layout::Move, surface::Surface};

/// Cues that fall on the same time are taken in the order of these variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cue {
    End(TweenId, usize),
    Start(TweenId, usize),
    RoundEnd(TweenId),
}

#[derive(Debug)]
struct Playing {
    sequence: Sequence,
    round_start: Duration,
    /// For each step that is running, its index among all those.
    slots: Vec<Option<usize>>,
    /// Whether a later tween has taken over one of its properties, after which it starts no further step.
    is_cut: bool,
}

/// A step that is under way. For the common kind, which runs once in a straight line, this is all that a
/// frame reads.
#[derive(Clone, Copy, Debug)]
struct Running {
    from: Vec4,
    to: Vec4,
    start: Duration,
    /// The reciprocal of its duration in nanoseconds; 0 for a tween of any other kind.
    rate: f32,
    node: NodeId,
    property: Property,
    ease: Ease,
    step: (TweenId, usize),
}

#[derive(Debug, Default)]
pub(crate) struct Player {
    played: u64,
    playing: FxHashMap<TweenId, Playing>,
    cues: BinaryHeap<Reverse<(Duration, Cue)>>,
    /// Cues of stopped sequences are thrown out once there are this many in all.
    most_cues: usize,
    running: Vec<Running>,
    /// The step that drives each property.
    drivers: FxHashMap<(NodeId, Property), (TweenId, usize)>,
}

impl Player {
    pub(crate) fn play(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        sequence: Sequence,
    ) -> Result<TweenId, SceneError> {
        for (_, tween) in &sequence.steps {
            tween.property.read(scene, tween.node)?;
        }
        if self.cues.len() > self.most_cues {
            let playing = &self.playing;
            self.cues.retain(
                |Reverse((_, Cue::End(id, _) | Cue::Start(id, _) | Cue::RoundEnd(id)))| {
                    playing.contains_key(id)
                },
            );
            self.most_cues = 2 * self.cues.len() + 64;
        }
        self.played += 1;
        let (id, slots) = (TweenId(self.played), vec![None; sequence.steps.len()]);
        self.playing
            .insert(id, Playing { sequence, round_start: surface.now, slots, is_cut: false });
        self.cue_round(id);
        self.take_cues(scene, surface);
        Ok(id)
    }

    pub(crate) fn is_playing(&self, id: TweenId) -> bool {
        self.playing.contains_key(&id)
    }

    /// When a tween next sets a value or ends.
    pub(crate) fn next_change(&self, now: Duration) -> Option<Duration> {
        let next_cue = self.cues.peek().filter(|_| !self.playing.is_empty());
        if self.running.is_empty() { next_cue.map(|Reverse((time, _))| *time) } else { Some(now) }
    }

    /// Leaves its values where they are.
    pub(crate) fn stop(&mut self, id: TweenId) {
        let steps = self.playing.get(&id).map_or(0, |playing| playing.slots.len());
        for step in 0..steps {
            self.take_running((id, step));
        }
        self.playing.remove(&id);
    }

    /// Sets the last value of each step that has an end, and stops.
    pub(crate) fn finish(&mut self, scene: &mut Scene, surface: &mut Surface, id: TweenId) {
        let Some(playing) = self.playing.get(&id) else { return };
        for (step, (start, tween)) in playing.sequence.steps.iter().enumerate() {
            let is_over = playing.slots[step].is_none()
                && (playing.is_cut || playing.round_start.saturating_add(*start) <= surface.now);
            if let Ok(present) = tween.property.read(scene, tween.node)
                && !is_over
                && tween.length() < Duration::MAX
            {
                let value = value_at(tween, tween.from.unwrap_or(present), tween.length());
                emit(scene, surface, id, tween, value);
            }
        }
        self.end(surface, id);
    }

    /// Moves a node's whole way with its anchors, so that one which is sliding in still ends at them.
    pub(crate) fn follow(&mut self, scene: &mut Scene, Move { node, from, distance }: Move) {
        for Playing { sequence, slots, .. } in self.playing.values_mut() {
            for ((_, tween), slot) in sequence.steps.iter_mut().zip(slots) {
                if (tween.node, tween.property) != (node, Property::Position) {
                    continue;
                }
                tween.from = tween.from.map(|from| from + pair(distance));
                tween.to += pair(distance);
                if let Some(slot) = *slot {
                    self.running[slot].from += pair(distance);
                    self.running[slot].to += pair(distance);
                }
                _ = scene.set_position(node, from + distance);
            }
        }
    }

    pub(crate) fn advance(&mut self, scene: &mut Scene, surface: &mut Surface) {
        self.take_cues(scene, surface);
        surface.statistics.tweens_stepped += self.running.len() as u64;
        let (now, mut orphans) = (surface.now, Vec::new());
        for running in &self.running {
            let is_there = if running.rate > 0.0 {
                let nanos = (now.as_secs() - running.start.as_secs()) as i64 * 1_000_000_000
                    + i64::from(now.subsec_nanos())
                    - i64::from(running.start.subsec_nanos());
                let value =
                    running.from.lerp(running.to, running.ease.at(nanos as f32 * running.rate));
                running.property.write(scene, running.node, value)
            } else {
                self.show(scene, surface, running, now)
            };
            if !is_there {
                orphans.push(running.step);
            }
        }
        for step in orphans {
            self.take_running(step);
            self.end_if_idle(scene, surface, step.0);
        }
    }

    fn take_cues(&mut self, scene: &mut Scene, surface: &mut Surface) {
        while let Some(&Reverse((time, cue))) = self.cues.peek()
            && time <= surface.now
        {
            self.cues.pop();
            match cue {
                Cue::Start(id, step) => self.start(scene, surface, (id, step), time),
                Cue::End(id, step) => {
                    if let Some(running) = self.running((id, step)) {
                        self.show(scene, surface, &running, time);
                        self.take_running((id, step));
                        self.end_if_idle(scene, surface, id);
                    }
                }
                Cue::RoundEnd(id) => self.end_round(surface, id, time),
            }
        }
    }

    fn cue_round(&mut self, id: TweenId) {
        let Some(Playing { sequence, round_start, .. }) = self.playing.get(&id) else { return };
        let starts = sequence
            .steps
            .iter()
            .enumerate()
            .map(|(step, (start, _))| (*start, Cue::Start(id, step)));
        for (offset, cue) in starts.chain([(sequence.length, Cue::RoundEnd(id))]) {
            self.cues.push(Reverse((round_start.saturating_add(offset), cue)));
        }
    }

    fn start(
        &mut self,
        scene: &mut Scene,
        surface: &mut Surface,
        step: (TweenId, usize),
        time: Duration,
    ) {
        let Some(playing) = self.playing.get(&step.0).filter(|playing| !playing.is_cut) else {
            return;
        };
        let Tween { node, property, .. } = playing.sequence.steps[step.1].1;
        if property != Property::Value
            && let Some(earlier) =
                self.drivers.get(&(node, property)).and_then(|&driver| self.running(driver))
        {
            self.show(scene, surface, &earlier, time);
            self.take_running(earlier.step);
            if let Some(other) =
                self.playing.get_mut(&earlier.step.0).filter(|_| earlier.step.0 != step.0)
            {
                other.is_cut = true;
                self.end_if_idle(scene, surface, earlier.step.0);
            }
        }
        let Ok(present) = property.read(scene, node) else {
            return self.end_if_idle(scene, surface, step.0);
        };
        let Some(playing) = self.playing.get_mut(&step.0) else { return };
        let tween = &mut playing.sequence.steps[step.1].1;
        let is_plain = tween.path.is_none()
            && tween.repeat == Repeat::Times(1)
            && property != Property::Value
            && tween.duration.as_secs() < u32::MAX.into();
        let rate = if is_plain { (tween.duration.as_nanos() as f32).recip() } else { 0.0 };
        let (from, to, ease) = (*tween.from.get_or_insert(present), tween.to, tween.ease);
        self.cues.push(Reverse((time.saturating_add(tween.length()), Cue::End(step.0, step.1))));
        playing.slots[step.1] = Some(self.running.len());
        self.running.push(Running { from, to, start: time, rate, node, property, ease, step });
        self.drivers.insert((node, property), step);
    }

    /// When another sequence next begins to move a property of this one's.
    fn next_takeover(&self, id: TweenId) -> Option<Duration> {
        let steps = &self.playing.get(&id)?.sequence.steps;
        let takeovers = self.cues.iter().filter_map(|&Reverse((time, cue))| {
            let Cue::Start(other, step) = cue else { return None };
            let (_, rival) =
                &self.playing.get(&other).filter(|other| !other.is_cut)?.sequence.steps[step];
            let is_shared = |(_, own): &(Duration, Tween)| {
                (own.node, own.property) == (rival.node, rival.property)
            };
            (rival.property != Property::Value && steps.iter().any(is_shared)).then_some(time)
        });
        takeovers.min()
    }

    fn end_round(&mut self, surface: &mut Surface, id: TweenId, time: Duration) {
        let is_behind = self
            .playing
            .get(&id)
            .is_some_and(|playing| (surface.now - time) / 2 >= playing.sequence.length);
        let takeover = is_behind.then(|| self.next_takeover(id)).flatten();
        let undisturbed = takeover.unwrap_or(surface.now).min(surface.now) - time;
        let Some(Playing { sequence, round_start, is_cut, .. }) = self.playing.get_mut(&id) else {
            return;
        };
        let left = match sequence.repeat {
            _ if *is_cut || sequence.length.is_zero() => 0,
            Repeat::Times(times) => times.saturating_sub(1),
            Repeat::Forever => u32::MAX,
        };
        if left == 0 {
            return self.end(surface, id);
        }
        // Rounds are alike, so a long frame passes over all but the last that fits it.
        let fitting = undisturbed.as_nanos() / sequence.length.as_nanos();
        let skipped = fitting.saturating_sub(1).min((left - 1).into()) as u32;
        *round_start = time + sequence.length * skipped;
        if let Repeat::Times(times) = &mut sequence.repeat {
            *times = left - skipped;
        }
        self.cue_round(id);
    }

    /// Ends a sequence that has nothing running, and can begin nothing more.
    fn end_if_idle(&mut self, scene: &Scene, surface: &mut Surface, id: TweenId) {
        let Some(Playing { sequence, slots, is_cut, round_start }) = self.playing.get(&id) else {
            return;
        };
        let is_endless = sequence.length == Duration::MAX;
        let may_begin = |(start, tween): &(Duration, Tween)| {
            let is_ahead =
                *start < Duration::MAX && round_start.saturating_add(*start) > surface.now;
            scene.contains(tween.node) && (!is_endless || is_ahead)
        };
        if (*is_cut || !sequence.steps.iter().any(may_begin)) && slots.iter().all(Option::is_none) {
            self.end(surface, id);
        }
    }

    fn end(&mut self, surface: &mut Surface, id: TweenId) {
        if self.playing.get(&id).is_some_and(|playing| !playing.is_cut) {
            surface.emit(Event::TweenEnded(id));
        }
        self.stop(id);
    }

    fn running(&self, (id, step): (TweenId, usize)) -> Option<Running> {
        Some(self.running[self.playing.get(&id)?.slots[step]?])
    }

    fn take_running(&mut self, (id, step): (TweenId, usize)) -> Option<()> {
        let slot = self.playing.get_mut(&id)?.slots[step].take()?;
        let Running { node, property, .. } = self.running.swap_remove(slot);
        self.drivers.remove(&(node, property));
        let (moved, step) = self.running.get(slot)?.step;
        self.playing.get_mut(&moved)?.slots[step] = Some(slot);
        Some(())
    }

    /// Returns whether its node was there.
    #[inline(never)]
    fn show(
        &self,
        scene: &mut Scene,
        surface: &mut Surface,
        running: &Running,
        time: Duration,
    ) -> bool {
        let (id, step) = running.step;
        let Some(playing) = self.playing.get(&id) else { return false };
        let tween = &playing.sequence.steps[step].1;
        emit(scene, surface, id, tween, value_at(tween, running.from, time - running.start))
    }
}

fn value_at(tween: &Tween, from: Vec4, elapsed: Duration) -> Vec4 {
    let share = tween.ease.at(tween.progress(elapsed));
    tween
        .path
        .as_ref()
        .map_or_else(|| from.lerp(tween.to, share), |path| from + pair(path.at(share)))
}

fn emit(scene: &mut Scene, surface: &mut Surface, id: TweenId, tween: &Tween, value: Vec4) -> bool {
    let is_there = tween.property.write(scene, tween.node, value);
    if is_there && tween.property == Property::Value {
        surface.emit(Event::Tweened { tween: id, node: tween.node, value: value.x });
    }
    is_there
}
