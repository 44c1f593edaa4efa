//! What each kind of key does.

use std::time::Duration;

use quadrille_draw::glam::{Vec2, Vec4};
use quadrille_ui::Repeat;

use super::{
    TransitionId, run,
    run::{Context, Ending, INSTANT},
    seek, shift_of, target_of,
};
use crate::{
    Event, Playback,
    format::{Easing, Key, KeyAction, KeyTween, Numbers, Property},
    stage::{
        ObjectId, Pivot, Stage, gear, geometry, numbers, numbers::pair, picture, property,
        skeleton, sound,
    },
};

/// How often a shake changes its direction, in a second.
const SHAKE_RATE: f64 = 60.0;

/// How far a key has come in the current round.
#[derive(Clone, Copy, Debug)]
pub(super) enum Progress {
    /// Not yet due. For a tween, this holds how far relations had moved its target when the round
    /// began; later moves do not shift the tween.
    Waiting(Option<Vec2>),
    Tweening(Endpoints),
    /// Holds the offset that the shake has given its target.
    Shaking(Vec2),
    /// Holds the nested transition, and the number of its run.
    Nesting(TransitionId, u64),
    Done,
}

/// The values that a tween goes between, and the axes that it writes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Endpoints {
    from: Vec4,
    to: Vec4,
    axes: [bool; 2],
}

impl Progress {
    /// When a key that begins at `due` next starts or ends. `cut` is when the round is cut off.
    pub(super) fn next_cue(self, key: &Key, due: f64, cut: f64) -> f64 {
        match self {
            Self::Waiting(_) => due,
            Self::Tweening(_) | Self::Shaking(_) => (due + length_of(key)).min(cut),
            Self::Nesting(..) => cut,
            Self::Done => f64::INFINITY,
        }
    }

    /// The transition that the key started, while that run lasts.
    pub(super) fn nested(self, stage: &Stage) -> Option<TransitionId> {
        let Self::Nesting(inner, number) = self else { return None };
        (run::number(stage, inner) == Some(number)).then_some(inner)
    }
}

pub(super) fn takes_time(key: &Key) -> bool {
    key.tween.is_some() || matches!(key.action, KeyAction::Shake { .. } | KeyAction::Play { .. })
}

fn length_of(key: &Key) -> f64 {
    match key.action {
        KeyAction::Shake { duration, .. } => duration.into(),
        _ => key.tween.as_ref().map_or(0.0, |tween| tween.timing.length()),
    }
}

/// Brings a key to the time of its run, which has just moved on by `step`. Returns its new
/// progress, and how much of the step was left over when it ended.
pub(super) fn update(
    stage: &mut Stage,
    context: &Context,
    (index, due): (usize, f64),
    mut progress: Progress,
    mut step: f64,
) -> (Progress, f64) {
    let key = &context.design.keys[index];
    let elapsed = context.time - due;
    let Some(target) = target_of(stage, context.id.owner, key) else {
        return (Progress::Done, 0.0);
    };
    let is_passed_over = |time: f64| time < context.playback.start - INSTANT;
    if let Progress::Waiting(shift) = progress {
        let shift = shift.unwrap_or_else(|| shift_of(stage, context.id.owner, target));
        if elapsed < -INSTANT {
            return (Progress::Waiting(key.tween.as_ref().map(|_| shift)), 0.0);
        }
        let is_silent = is_passed_over(due) && matches!(key.action, KeyAction::Sound(_));
        progress = if is_silent {
            Progress::Done
        } else {
            begin(stage, context, key, (target, shift), elapsed.max(0.0))
        };
        if !is_passed_over(due) {
            report_label(stage, context, key, false);
        }
        step = elapsed.max(0.0);
    }
    let has_ended = elapsed >= length_of(key) - INSTANT;
    let is_cut = context.time >= context.playback.end - INSTANT;
    let elapsed = if has_ended { f64::INFINITY } else { elapsed.min(context.playback.end - due) };
    match progress {
        Progress::Tweening(endpoints) => {
            show_tween(stage, context, key, target, endpoints, elapsed);
            if has_ended && !is_passed_over(due + length_of(key)) {
                report_label(stage, context, key, true);
            }
        }
        Progress::Shaking(offset) => {
            progress = Progress::Shaking(shake(
                stage,
                key,
                target,
                offset,
                if is_cut { f64::INFINITY } else { elapsed },
            ))
        }
        Progress::Nesting(..) => return advance_nested(stage, progress, step, is_cut),
        Progress::Waiting(_) | Progress::Done => {}
    }
    (if has_ended || is_cut { Progress::Done } else { progress }, 0.0)
}

fn advance_nested(
    stage: &mut Stage,
    progress: Progress,
    step: f64,
    is_cut: bool,
) -> (Progress, f64) {
    let Some(inner) = progress.nested(stage) else { return (Progress::Done, step) };
    match run::advance(stage, inner, step) {
        Some(left_over) => (Progress::Done, left_over),
        None if is_cut => {
            run::stop(stage, inner, Ending::InPlace);
            (Progress::Done, 0.0)
        }
        None => (progress, 0.0),
    }
}

/// Ends a key because its run has been stopped.
pub(super) fn cut_short(
    stage: &mut Stage,
    context: &Context,
    index: usize,
    mut progress: Progress,
    ending: Ending,
) {
    let key = &context.design.keys[index];
    let finishes = ending != Ending::InPlace;
    let Some(target) = target_of(stage, context.id.owner, key) else { return };
    if finishes && let Progress::Waiting(shift) = progress {
        let shift = shift.unwrap_or_else(|| shift_of(stage, context.id.owner, target));
        if !matches!(key.action, KeyAction::Sound(_) | KeyAction::Play { .. }) {
            progress = begin(stage, context, key, (target, shift), 0.0);
        }
        report_label(stage, context, key, false);
    }
    match progress {
        Progress::Tweening(endpoints) if finishes => {
            show_tween(stage, context, key, target, endpoints, f64::INFINITY);
            report_label(stage, context, key, true);
        }
        Progress::Shaking(offset) => _ = shake(stage, key, target, offset, f64::INFINITY),
        _ => {
            if let Some(inner) = progress.nested(stage) {
                run::stop(stage, inner, ending);
            }
        }
    }
}

/// Applies a key, or starts it if it takes time. `late` is how long ago it was due.
fn begin(
    stage: &mut Stage,
    context: &Context,
    key: &Key,
    (target, shift): (ObjectId, Vec2),
    late: f64,
) -> Progress {
    match (&key.action, &key.tween) {
        (&KeyAction::Set(property, start), Some(tween)) => {
            return Progress::Tweening(endpoints_of(
                stage,
                context,
                (target, shift),
                (property, start),
                tween,
            ));
        }
        (&KeyAction::Set(property, value), None) => write(
            stage,
            target,
            property,
            resolve(stage, context, (target, shift), property, value),
            value.axes,
        ),
        (KeyAction::Animation { is_playing, frame, names }, _) => {
            gear::without_recording(stage, target, |stage| {
                picture::set_playback(stage, target, Some(*is_playing), *frame)
            });
            skeleton::set_names(stage, target, names);
            picture::set_speed(stage, target, run::speed(stage, context.id));
            if *is_playing && late > INSTANT {
                picture::advance_clip(
                    stage,
                    target,
                    Duration::try_from_secs_f64(late).unwrap_or_default(),
                );
            }
        }
        (KeyAction::Visible(is_visible), _) => property::set_visible(stage, target, *is_visible),
        (KeyAction::Sound(sound), _) => sound::play(stage, target, sound),
        (KeyAction::Play { transition, repeat }, _) => {
            return play_nested(stage, context, target, transition, *repeat)
                .unwrap_or(Progress::Done);
        }
        (KeyAction::Shake { .. }, _) => return Progress::Shaking(Vec2::ZERO),
        (KeyAction::Text { text, is_plain }, _) => {
            let text =
                if *is_plain { property::as_markup(stage, target, text) } else { text.clone() };
            gear::without_recording(stage, target, |stage| {
                property::set_text(stage, target, &text)
            });
        }
        (KeyAction::Icon(url), _) => {
            gear::without_recording(stage, target, |stage| property::set_icon(stage, target, url))
        }
    }
    Progress::Done
}

fn play_nested(
    stage: &mut Stage,
    context: &Context,
    target: ObjectId,
    name: &str,
    repeat: Repeat,
) -> Option<Progress> {
    let inner = seek(stage, target, name).filter(|&inner| inner != context.id)?;
    if repeat == Repeat::Times(0) {
        run::stop(stage, inner, Ending::InPlace);
        return None;
    }
    let playback =
        Playback::default().with_repeat(repeat).with_reverse(context.playback.is_reversed);
    run::nest(stage, inner, playback, context.id).map(|number| Progress::Nesting(inner, number))
}

/// Converts a key's numbers to the value that its target gets, allowing for fractions and for moves
/// by relations.
fn resolve(
    stage: &Stage,
    context: &Context,
    (target, shift): (ObjectId, Vec2),
    property: Property,
    numbers: Numbers,
) -> Vec4 {
    let owner = context.id.owner;
    match property {
        Property::Position if target == owner => numbers.values + pair(context.base),
        Property::Position if numbers.is_percent => {
            numbers.values * pair(stage.objects[owner].size)
        }
        Property::Position => numbers.values + pair(shift),
        _ => numbers.values,
    }
}

fn with_axes(mut base: Vec4, other: Vec4, axes: [bool; 2]) -> Vec4 {
    for axis in (0..4).filter(|&axis| axes[axis.min(1)]) {
        base[axis] = other[axis];
    }
    base
}

fn endpoints_of(
    stage: &mut Stage,
    context: &Context,
    (target, shift): (ObjectId, Vec2),
    (property, start): (Property, Numbers),
    tween: &KeyTween,
) -> Endpoints {
    if matches!(tween.timing.easing, Easing::Drawn(_)) {
        stage.spend(target, Easing::SAMPLES);
    }
    let present = numbers::read(stage, target, property);
    let is_reversed = context.playback.is_reversed;
    let over = |base: Vec4, numbers: Numbers| {
        with_axes(base, resolve(stage, context, (target, shift), property, numbers), numbers.axes)
    };
    if let Some(route) = &tween.route {
        let from =
            over(present - if is_reversed { pair(route.at(1.0)) } else { Vec4::ZERO }, start);
        return Endpoints { from, to: from, axes: [true; 2] };
    }
    let (first, last) = if is_reversed { (tween.end, start) } else { (start, tween.end) };
    let from = over(present, first);
    Endpoints {
        from,
        to: over(from, last),
        axes: [0, 1].map(|axis| first.axes[axis] || last.axes[axis]),
    }
}

fn show_tween(
    stage: &mut Stage,
    context: &Context,
    key: &Key,
    target: ObjectId,
    endpoints: Endpoints,
    elapsed: f64,
) {
    let (&KeyAction::Set(property, _), Some(tween)) = (&key.action, &key.tween) else { return };
    let share = tween.timing.share(elapsed);
    let value = match &tween.route {
        Some(route) => {
            endpoints.from
                + pair(route.at(if context.playback.is_reversed { 1.0 - share } else { share }))
        }
        None => endpoints.from.lerp(endpoints.to, share),
    };
    write(stage, target, property, value, endpoints.axes);
}

fn write(stage: &mut Stage, target: ObjectId, property: Property, value: Vec4, axes: [bool; 2]) {
    let value = if axes == [true; 2] {
        value
    } else {
        with_axes(numbers::read(stage, target, property), value, axes)
    };
    gear::without_recording(stage, target, |stage| {
        numbers::write(stage, target, property, value, Pivot::Kept)
    });
}

/// Replaces one offset by the next, so that it adds to other motion. The same time gives the same offset.
fn shake(stage: &mut Stage, key: &Key, target: ObjectId, earlier: Vec2, elapsed: f64) -> Vec2 {
    let KeyAction::Shake { amplitude, duration } = key.action else { return earlier };
    let noise =
        ((elapsed * SHAKE_RATE) as u32).wrapping_add(1).wrapping_pow(3).wrapping_mul(0x9e37_79b9);
    let signs = Vec2::from([31, 27].map(|bit| if noise >> bit & 1 == 1 { 1.0 } else { -1.0 }));
    let offset = signs * amplitude * (1.0 - elapsed as f32 / duration).max(0.0);
    gear::without_recording(stage, target, |stage| {
        geometry::place(stage, target, stage.objects[target].position - earlier + offset)
    });
    offset
}

/// Reports the label at a key's start or, if `is_last`, at its end. In reverse, a tween meets its
/// end label first.
fn report_label(stage: &mut Stage, context: &Context, key: &Key, is_last: bool) {
    let end_label = key
        .tween
        .as_ref()
        .filter(|_| is_last != context.playback.is_reversed)
        .map(|tween| &tween.end_label);
    let label = end_label.unwrap_or(&key.label);
    let component = context.id.owner;
    let name = &context.design.name;
    if !label.is_empty() && stage.spend(component, name.len() + label.len()) {
        stage.router.report(Event::LabelReached {
            component,
            transition: name.to_string(),
            label: label.to_string(),
        });
    }
}
