//! One playing of a transition.
//!
//! Time moves from *cue* to cue, each the start or the end of a key, however many fall into a frame. A nested
//! transition is moved on by the one that started it. So no result depends on the frame rate.
//!
//! A key can set off anything, even a stop of its own transition. So a run is looked up by its number after each.

use std::sync::Arc;

use quadrille_draw::glam::Vec2;
use quadrille_ui::Repeat;

use super::{TransitionId, get, get_mut, key, key::Progress, target_of};
use crate::{
    Error, Event, Playback, Ui,
    format::{self, KeyAction},
    stage::{Stage, gear, gear::DisplayLock, picture},
};

/// Times closer than this many seconds count as equal, because the editor's frame times do not add
/// up exactly.
pub(super) const INSTANT: f64 = 1e-4;

#[derive(Debug)]
pub(super) struct Run {
    pub(super) number: u64,
    /// How the run plays. The repeat and the delay count down as it does.
    playback: Playback,
    /// The transition that it is nested in.
    outer: Option<TransitionId>,
    is_paused: bool,
    /// The current pass through the timeline. None during the delay.
    round: Option<Round>,
    locks: Vec<DisplayLock>,
}

#[derive(Debug)]
struct Round {
    time: f64,
    /// Where the component was when the round began.
    base: Vec2,
    /// The index of each key in the order of play, when it is due, and how far it has come.
    keys: Vec<(usize, f64, Progress)>,
}

/// What a key needs to know of its run.
pub(super) struct Context {
    pub(super) id: TransitionId,
    pub(super) design: Arc<format::Transition>,
    pub(super) playback: Playback,
    pub(super) base: Vec2,
    pub(super) time: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every property keeps its present value.
    InPlace,
    /// Every key takes its last value.
    Finish,
    /// Every key takes its last value, and the end is not reported.
    FinishQuietly,
}

fn run_of(stage: &mut Stage, id: TransitionId, number: u64) -> Option<&mut Run> {
    get_mut(stage, id).run.as_deref_mut().filter(|run| run.number == number)
}

/// The number of a transition's run, if it is playing.
pub(crate) fn number(stage: &Stage, id: TransitionId) -> Option<u64> {
    super::all(stage, id.owner).get(id.index)?.run.as_ref().map(|run| run.number)
}

pub(crate) fn is_paused(stage: &Stage, id: TransitionId) -> bool {
    get(stage, id).run.as_ref().is_some_and(|run| run.is_paused)
}

pub(crate) fn set_paused(stage: &mut Stage, id: TransitionId, is_paused: bool) {
    if let Some(run) = &mut get_mut(stage, id).run {
        run.is_paused = is_paused;
    }
    retime_clips(stage, id);
}

pub(in crate::stage) fn set_repeat(stage: &mut Stage, id: TransitionId, repeat: Repeat) {
    if let Some(run) = &mut get_mut(stage, id).run {
        run.playback.repeat = repeat;
    }
}

/// A transition, then the one that it is nested in, and so on outwards.
fn nesting(stage: &Stage, id: TransitionId) -> impl Iterator<Item = TransitionId> {
    std::iter::successors(Some(id), |&id| {
        get(stage, id).run.as_ref()?.outer.filter(|&outer| number(stage, outer).is_some())
    })
}

/// How fast a transition's time passes: the time scale of the outermost transition around it, or 0
/// if any of them is paused.
pub(super) fn speed(stage: &Stage, id: TransitionId) -> f32 {
    nesting(stage, id)
        .try_fold(1.0, |_, id| (!is_paused(stage, id)).then(|| get(stage, id).time_scale))
        .unwrap_or(0.0)
}

/// Gives a transition's speed to the movie clips that it, or one nested in it, has keys for.
pub(super) fn retime_clips(stage: &mut Stage, id: TransitionId) {
    let design = get(stage, id).design.clone();
    let speed = speed(stage, id);
    for key in design.keys.iter().filter(|key| matches!(key.action, KeyAction::Animation { .. })) {
        if let Some(clip) = target_of(stage, id.owner, key) {
            picture::set_speed(stage, clip, speed);
        }
    }
    let keys = get(stage, id).run.iter().flat_map(|run| &run.round).flat_map(|round| &round.keys);
    for inner in Vec::from_iter(keys.filter_map(|(_, _, progress)| progress.nested(stage))) {
        retime_clips(stage, inner);
    }
}

/// Starts a transition. If it is already playing, that run is finished first.
pub(crate) fn play(stage: &mut Stage, id: TransitionId, playback: Playback) {
    start(stage, id, playback, None);
    advance(stage, id, 0.0);
}

/// Starts a transition inside `outer`, and returns the number of its run. Fails the call if the
/// nesting is circular or too deep.
pub(super) fn nest(
    stage: &mut Stage,
    id: TransitionId,
    playback: Playback,
    outer: TransitionId,
) -> Option<u64> {
    let chain = Vec::from_iter(nesting(stage, outer));
    let object = || stage.objects.label(id.owner);
    let error = match chain.iter().position(|&other| other == id) {
        Some(again) => {
            let names = chain[..=again]
                .iter()
                .rev()
                .chain([&id])
                .map(|&one| get(stage, one).design.name.to_string());
            Error::TransitionCycle { object: object(), chain: names.collect() }
        }
        None if chain.len() >= Ui::MAX_DEPTH => Error::TransitionsTooDeep { object: object() },
        None => {
            start(stage, id, playback, Some(outer));
            return number(stage, id);
        }
    };
    if let Some(&outermost) = chain.last() {
        stop(stage, outermost, Ending::InPlace);
    }
    stage.fail(error);
    None
}

fn start(stage: &mut Stage, id: TransitionId, playback: Playback, outer: Option<TransitionId>) {
    stop(stage, id, Ending::Finish);
    // Its last keys may have started it again.
    stop(stage, id, Ending::InPlace);
    stage.transitions.runs += 1;
    let number = stage.transitions.runs;
    get_mut(stage, id).run = Some(Box::new(Run {
        number,
        playback,
        outer,
        is_paused: false,
        round: None,
        locks: Vec::new(),
    }));
    if outer.is_none() {
        stage.transitions.playing.insert(number, id);
    }
}

pub(crate) fn stop(stage: &mut Stage, id: TransitionId, ending: Ending) {
    let Some(run) = get_mut(stage, id).run.take() else { return };
    stage.transitions.playing.remove(&run.number);
    let design = get(stage, id).design.clone();
    if let Some(Round { time, base, keys }) = run.round {
        stage.spend(id.owner, keys.len());
        let context = Context { id, design: design.clone(), playback: run.playback, base, time };
        for (index, _, progress) in keys {
            key::cut_short(stage, &context, index, progress, ending);
        }
    }
    if run.is_paused || run.outer.is_some() {
        retime_clips(stage, id);
    }
    for lock in run.locks {
        gear::unlock_display(stage, lock);
    }
    if ending == Ending::Finish && run.outer.is_none() && stage.spend(id.owner, design.name.len()) {
        stage.router.report(Event::TransitionEnded {
            component: id.owner,
            transition: design.name.to_string(),
        });
    }
}

/// Moves a transition on. If it ends, this returns the seconds that are left over.
pub(super) fn advance(stage: &mut Stage, id: TransitionId, seconds: f64) -> Option<f64> {
    let mut left_over = None;
    stage.react(id.owner, |stage| left_over = advance_rounds(stage, id, seconds));
    left_over
}

fn advance_rounds(stage: &mut Stage, id: TransitionId, mut left: f64) -> Option<f64> {
    let run = get_mut(stage, id).run.as_deref_mut().filter(|run| !run.is_paused)?;
    let number = run.number;
    if run.round.is_none() {
        let waited = left.min(run.playback.delay);
        run.playback.delay -= waited;
        left -= waited;
        let is_due = run.playback.delay <= INSTANT;
        if !is_due {
            return None;
        }
        lock_targets(stage, id, number);
        begin_round(stage, id, number)?;
    }
    loop {
        let (length, spare) = finish_round(stage, id, number, left)?;
        let design = get(stage, id).design.clone();
        let repeat = &mut run_of(stage, id, number)?.playback.repeat;
        let rounds_left = match *repeat {
            Repeat::Times(times) if length > INSTANT => times.saturating_sub(1),
            Repeat::Times(_) => 0,
            _ if length > INSTANT => u32::MAX,
            // No key takes time, so the transition only sets values, and once is enough.
            _ if !design.keys.iter().any(key::takes_time) => 0,
            _ => {
                stop(stage, id, Ending::InPlace);
                stage.fail(Error::EndlessTransition {
                    object: stage.objects.label(id.owner),
                    transition: design.name.to_string(),
                });
                return None;
            }
        };
        if rounds_left == 0 {
            stop(stage, id, Ending::Finish);
            return Some(spare);
        }
        // Rounds are alike, so a long frame passes over all but the last that fits it.
        let skipped = ((spare / length).floor() - 1.0).max(0.0);
        let skipped = if let Repeat::Times(times) = repeat {
            let skipped = (skipped as u32).min(rounds_left - 1);
            *times = rounds_left - skipped;
            skipped.into()
        } else {
            skipped
        };
        left = (spare - skipped * length).max(0.0);
        begin_round(stage, id, number)?;
    }
}

fn lock_targets(stage: &mut Stage, id: TransitionId, number: u64) -> Option<()> {
    let design = Some(get(stage, id).design.clone()).filter(|design| design.locks_display)?;
    let targets = Vec::from_iter(
        design
            .keys
            .iter()
            .filter_map(|key| target_of(stage, id.owner, key))
            .filter(|&target| target != id.owner),
    );
    run_of(stage, id, number)?.locks =
        targets.into_iter().filter_map(|target| gear::lock_display(stage, target)).collect();
    Some(())
}

fn begin_round(stage: &mut Stage, id: TransitionId, number: u64) -> Option<()> {
    let design = get(stage, id).design.clone();
    let base = stage.objects[id.owner].position;
    let run = run_of(stage, id, number)?;
    let Playback { start, end, is_reversed, .. } = run.playback;
    let length = design.length();
    let keys = design
        .keys
        .iter()
        .map(|key| f64::from(if is_reversed { length - key.end_time() } else { key.time }));
    let keys = keys
        .enumerate()
        .filter(|&(_, due)| due <= end + INSTANT)
        .map(|(index, due)| (index, due, Progress::Waiting(None)));
    let keys = if is_reversed { keys.rev().collect() } else { keys.collect() };
    run.round = Some(Round { time: start, base, keys });
    Some(())
}

/// Plays on for up to `left` seconds. If the round ends, this returns its length and the seconds left over.
fn finish_round(
    stage: &mut Stage,
    id: TransitionId,
    number: u64,
    mut left: f64,
) -> Option<(f64, f64)> {
    loop {
        let design = get(stage, id).design.clone();
        if !stage.spend(id.owner, design.keys.len() + 1) {
            return None;
        }
        let Run { playback, round: Some(round), .. } = run_of(stage, id, number)? else {
            return None;
        };
        let cues = round.keys.iter().map(|&(index, due, progress)| {
            progress.next_cue(&design.keys[index], due, playback.end)
        });
        let step = (cues.fold(f64::INFINITY, f64::min) - round.time).clamp(0.0, left);
        round.time += step;
        left -= step;
        let context =
            Context { id, design, playback: *playback, base: round.base, time: round.time };
        let count = round.keys.len();
        // How much of the step came after the last key had ended.
        let mut spare = step;
        let mut is_over = true;
        for place in 0..count {
            let (index, due, progress) =
                *run_of(stage, id, number)?.round.as_ref()?.keys.get(place)?;
            if !matches!(progress, Progress::Done) {
                let (progress, unused) = key::update(stage, &context, (index, due), progress, step);
                run_of(stage, id, number)?.round.as_mut()?.keys.get_mut(place)?.2 = progress;
                spare = spare.min(unused);
                is_over &= matches!(progress, Progress::Done);
            }
        }
        if is_over {
            return Some((context.time - spare - context.playback.start, left + spare));
        } else if left <= 0.0 {
            return None;
        }
    }
}
