//! The tweens of gears, of the game's code and of scroll bars. A property has at most one.

use std::{collections::BTreeMap, ops::Bound};

use quadrille_draw::glam::{Vec2, Vec4};

use super::{ObjectId, Pivot, Stage, gear, gear::DisplayLock, numbers};
use crate::{
    Event, TweenId,
    format::{Property, Timing},
};

#[derive(Debug, Default)]
pub(super) struct Tweens {
    running: BTreeMap<(ObjectId, Property), Running>,
    /// How many tweens the game has started.
    played: u64,
}

#[derive(Debug)]
pub(crate) struct Tween {
    pub(crate) property: Property,
    pub(crate) to: Vec4,
    pub(crate) timing: Timing,
    pub(crate) delay: f32,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    /// A gear's tween: what a resize keeps in place, and whether the object stays shown until the
    /// end.
    Gear {
        pivot: Pivot,
        locks_display: bool,
    },
    Game(TweenId),
    /// A scroll bar's fade, whose end is not reported.
    Widget,
}

#[derive(Debug)]
struct Running {
    tween: Tween,
    from: Vec4,
    /// The seconds since the delay ended; negative during the delay.
    elapsed: f64,
    lock: Option<DisplayLock>,
}

pub(crate) fn next_id(stage: &mut Stage) -> TweenId {
    stage.tweens.played += 1;
    TweenId(stage.tweens.played)
}

/// Starts a tween from the value that is shown now. A gear leaves a running tween alone if it has
/// the same goal.
pub(crate) fn start(stage: &mut Stage, id: ObjectId, tween: Tween) {
    let key = (id, tween.property);
    let is_gear = matches!(tween.cause, Cause::Gear { .. });
    if is_gear && stage.tweens.running.get(&key).is_some_and(|running| running.tween.to == tween.to)
    {
        return;
    }
    stop(stage, id, tween.property);
    let from = numbers::read(stage, id, tween.property);
    if !is_gear || from != tween.to {
        let locks = matches!(tween.cause, Cause::Gear { locks_display: true, .. });
        let lock = if locks { gear::lock_display(stage, id) } else { None };
        stage
            .tweens
            .running
            .insert(key, Running { elapsed: (-tween.delay.max(0.0)).into(), tween, from, lock });
    }
}

/// Stops any tween of a property, which keeps its present value.
pub(crate) fn stop(stage: &mut Stage, id: ObjectId, property: Property) {
    if let Some(lock) =
        stage.tweens.running.remove(&(id, property)).and_then(|running| running.lock)
    {
        gear::unlock_display(stage, lock);
    }
}

pub(super) fn forget(stage: &mut Stage, id: ObjectId) {
    stage
        .tweens
        .running
        .extract_if((id, Property::Position)..=(id, Property::Progress), |_, _| true)
        .for_each(drop);
}

/// Shifts both ends of a tween by as much as a relation has moved or resized its object. Returns
/// whether there is such a tween.
pub(super) fn shift(stage: &mut Stage, id: ObjectId, property: Property, change: Vec2) -> bool {
    let Some(running) = stage.tweens.running.get_mut(&(id, property)) else { return false };
    running.from += numbers::pair(change);
    running.tween.to += numbers::pair(change);
    true
}

pub(super) fn is_any_running(stage: &Stage) -> bool {
    !stage.tweens.running.is_empty()
}

pub(super) fn advance(stage: &mut Stage, seconds: f64) {
    // A value that is set can start or stop others, so the map is searched anew for each.
    let mut after = Bound::Unbounded;
    while let Some((&(id, property), running)) =
        stage.tweens.running.range_mut((after, Bound::Unbounded)).next()
    {
        after = Bound::Excluded((id, property));
        running.elapsed += seconds;
        if running.elapsed < 0.0 {
            continue;
        }
        let Tween { to, ref timing, cause, .. } = running.tween;
        let has_ended = running.elapsed >= timing.length();
        let value =
            if has_ended { to } else { running.from.lerp(to, timing.share(running.elapsed)) };
        if has_ended {
            stop(stage, id, property);
        }
        match cause {
            Cause::Gear { pivot, .. } => gear::without_recording(stage, id, |stage| {
                numbers::write(stage, id, property, value, pivot)
            }),
            Cause::Game(_) | Cause::Widget => {
                numbers::write(stage, id, property, value, Pivot::Kept)
            }
        }
        match cause {
            Cause::Gear { .. } if has_ended => stage.router.report_once(Event::GearStopped(id)),
            Cause::Game(tween) if has_ended => stage.router.report(Event::TweenEnded(tween)),
            _ => {}
        }
    }
}
