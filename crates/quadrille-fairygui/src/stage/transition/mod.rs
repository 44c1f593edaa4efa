//! Transitions. This module holds each component's transitions, `run` plays one, and `key` applies
//! one key.

mod key;
pub(crate) mod run;

use std::{collections::BTreeMap, ops::Bound, sync::Arc};

use quadrille_draw::glam::Vec2;
use rustc_hash::FxHashMap;

use super::{ObjectId, Stage, Table};
use crate::{
    Event, Playback,
    format::{self, Key},
};
use run::{Ending, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TransitionId {
    pub(crate) owner: ObjectId,
    index: usize,
}

#[derive(Debug, Default)]
pub(super) struct Transitions {
    timelines: Table<Timelines>,
    /// The transitions that are playing and are not nested in another, by the number of their run.
    playing: BTreeMap<u64, TransitionId>,
    runs: u64,
}

/// The transitions of one component.
#[derive(Debug)]
struct Timelines {
    all: Vec<Transition>,
    /// The objects that keys name by index: the component's designed children, and then any targets
    /// that the game chose.
    targets: Vec<ObjectId>,
    /// How far relations have moved each child, and so its position keys.
    shifts: FxHashMap<ObjectId, Vec2>,
}

#[derive(Debug)]
pub(crate) struct Transition {
    /// Shared with other instances until the game changes a key.
    pub(crate) design: Arc<format::Transition>,
    pub(crate) time_scale: f32,
    run: Option<Box<Run>>,
}

pub(super) fn add_transitions(
    stage: &mut Stage,
    id: ObjectId,
    designs: &[Arc<format::Transition>],
    targets: Vec<ObjectId>,
) {
    if !designs.is_empty() && stage.spend(id, designs.len()) {
        let all = designs
            .iter()
            .map(|design| Transition { design: design.clone(), time_scale: 1.0, run: None })
            .collect();
        let timelines = Timelines { all, targets, shifts: FxHashMap::default() };
        stage.transitions.timelines.insert(id, timelines);
    }
}

pub(super) fn forget(stage: &mut Stage, id: ObjectId) {
    for run in stage
        .transitions
        .timelines
        .remove(id)
        .into_iter()
        .flat_map(|gone| gone.all)
        .filter_map(|gone| gone.run)
    {
        stage.transitions.playing.remove(&run.number);
    }
}

/// Empty for an object that has none.
pub(crate) fn all(stage: &Stage, owner: ObjectId) -> &[Transition] {
    stage.transitions.timelines.get(owner).map_or(&[], |timelines| &timelines.all)
}

pub(crate) fn named(stage: &Stage, owner: ObjectId, name: &str) -> Option<TransitionId> {
    all(stage, owner)
        .iter()
        .position(|one| &*one.design.name == name)
        .map(|index| TransitionId { owner, index })
}

/// Finds a transition by a name that a package gave, and charges the search to the budget.
pub(super) fn seek(stage: &mut Stage, owner: ObjectId, name: &str) -> Option<TransitionId> {
    if stage.spend(owner, all(stage, owner).len()) { named(stage, owner, name) } else { None }
}

pub(crate) fn get(stage: &Stage, id: TransitionId) -> &Transition {
    &all(stage, id.owner)[id.index]
}

fn get_mut(stage: &mut Stage, id: TransitionId) -> &mut Transition {
    &mut stage.transitions.timelines[id.owner].all[id.index]
}

/// The object that a key acts on. None if it has been removed, or never existed.
pub(crate) fn target_of(stage: &Stage, owner: ObjectId, key: &Key) -> Option<ObjectId> {
    let child = |index: usize| stage.transitions.timelines[owner].targets.get(index).copied();
    key.target.map_or(Some(owner), child).filter(|&target| stage.objects.get(target).is_some())
}

/// Returns the index by which keys can name an object, adding the object if need be.
pub(crate) fn add_target(stage: &mut Stage, owner: ObjectId, target: ObjectId) -> usize {
    let targets = &mut stage.transitions.timelines[owner].targets;
    let objects = &stage.objects;
    let known = targets.iter().position(|&other| other == target);
    let vacant = known.or_else(|| targets.iter().position(|&other| objects.get(other).is_none()));
    let index = vacant.unwrap_or(targets.len());
    targets.resize(targets.len().max(index + 1), target);
    targets[index] = target;
    index
}

pub(crate) fn keys_mut(stage: &mut Stage, id: TransitionId) -> &mut [Key] {
    &mut Arc::make_mut(&mut get_mut(stage, id).design).keys
}

pub(crate) fn set_time_scale(stage: &mut Stage, id: TransitionId, scale: f32) {
    get_mut(stage, id).time_scale = scale;
    run::retime_clips(stage, id);
}

pub(super) fn shift_keys(stage: &mut Stage, child: ObjectId, step: Vec2) {
    if let Some(timelines) =
        stage.objects.holder(child).and_then(|owner| stage.transitions.timelines.get_mut(owner))
    {
        *timelines.shifts.entry(child).or_default() += step;
    }
}

pub(crate) fn shift_of(stage: &Stage, owner: ObjectId, target: ObjectId) -> Vec2 {
    stage.transitions.timelines[owner].shifts.get(&target).copied().unwrap_or_default()
}

pub(super) fn follow_stage(stage: &mut Stage, owner: ObjectId, is_on_stage: bool) {
    for id in (0..all(stage, owner).len()).map(|index| TransitionId { owner, index }) {
        let Transition { design, run, .. } = get(stage, id);
        match design.auto_play.filter(|_| stage.settings.auto_plays) {
            Some((repeat, delay)) if is_on_stage && run.is_none() => {
                run::play(stage, id, Playback::default().with_repeat(repeat).with_delay(delay))
            }
            _ if is_on_stage || design.plays_off_stage => {}
            _ if let Some(run) = run => {
                let is_outermost = stage.transitions.playing.contains_key(&run.number);
                let transition = design.name.to_string();
                let ending =
                    if design.finishes_off_stage { Ending::FinishQuietly } else { Ending::InPlace };
                run::stop(stage, id, ending);
                if is_outermost && stage.spend(owner, transition.len()) {
                    stage.router.report(Event::TransitionStopped { component: owner, transition });
                }
            }
            _ => {}
        }
    }
}

pub(super) fn is_any_moving(stage: &Stage) -> bool {
    stage.transitions.playing.values().any(|&id| run::speed(stage, id) > 0.0)
}

/// Moves the playing transitions on in the order in which they began, so that the latest wins where
/// two set one property.
pub(super) fn advance(stage: &mut Stage, seconds: f64) {
    let mut after = 0;
    let latest = stage.transitions.runs;
    while let Some((&number, &id)) =
        stage.transitions.playing.range((Bound::Excluded(after), Bound::Included(latest))).next()
    {
        after = number;
        run::advance(stage, id, seconds * f64::from(run::speed(stage, id)));
    }
}
