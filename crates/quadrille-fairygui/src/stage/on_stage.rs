//! Which objects are *on stage*, FairyGUI's term for being in the display list. An object is on
//! stage unless it, its group or an ancestor is hidden internally. Only there do clips play and
//! transitions start by themselves.
//!
//! Leaving takes effect when the call ends. Arriving waits for the next update, so that the game
//! can place and fill a new instance before it begins to play.

use super::{ObjectId, Stage, picture, sound, transition};

/// The objects that may have left the stage or come on it, and have yet to be checked.
#[derive(Debug, Default)]
pub(super) struct Checks {
    leaving: Vec<ObjectId>,
    coming: Vec<ObjectId>,
}

/// Queues a check of an object that is new, or has been hidden or shown internally.
pub(super) fn recheck(stage: &mut Stage, id: ObjectId) {
    let object = &stage.objects[id];
    if object.is_on_stage {
        stage.on_stage_checks.leaving.push(id);
    }
    if object.parent.is_none_or(|parent| stage.objects[parent].is_on_stage) {
        stage.on_stage_checks.coming.push(id);
    }
}

pub(super) fn settle_departures(stage: &mut Stage) {
    while let Some(id) = stage.on_stage_checks.leaving.pop() {
        propagate(stage, id, false);
    }
}

pub(super) fn settle(stage: &mut Stage) {
    settle_departures(stage);
    for id in std::mem::take(&mut stage.on_stage_checks.coming) {
        propagate(stage, id, true);
    }
}

fn belongs_on_stage(stage: &Stage, id: ObjectId) -> bool {
    let object = &stage.objects[id];
    !object.is_hidden_internally
        && !object.is_group_hidden_internally
        && object.parent.is_none_or(|parent| stage.objects[parent].is_on_stage)
}

/// Brings an object and its descendants on stage or takes them off, parents first.
fn propagate(stage: &mut Stage, id: ObjectId, is_coming: bool) {
    let changes = |stage: &Stage, id| {
        stage.objects.get(id).is_some_and(|object| object.is_on_stage != is_coming)
            && belongs_on_stage(stage, id) == is_coming
    };
    let mut pending = Vec::from_iter(changes(stage, id).then_some(id));
    while let Some(id) = pending.pop() {
        stage.objects[id].is_on_stage = is_coming;
        picture::note_playback(stage, id);
        sound::play_for_stage(stage, id, is_coming);
        transition::follow_stage(stage, id, is_coming);
        let object = &stage.objects[id];
        pending.extend(
            object
                .children
                .iter()
                .chain(&object.attachments)
                .rev()
                .filter(|&&child| changes(stage, child)),
        );
    }
}
