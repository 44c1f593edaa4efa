//! Whether objects are *on stage*: open, and with no display gear hiding them or what holds them.
//!
//! A departure counts when its call ends. An arrival waits for the next frame, so that the game can place and
//! fill what it has created before that begins to play.

use super::{ObjectId, Stage, picture, sound, transition};

#[derive(Debug, Default)]
pub(super) struct Presence {
    leaving: Vec<ObjectId>,
    coming: Vec<ObjectId>,
}

/// For an object that is new, or has been withheld or let go.
pub(super) fn note(stage: &mut Stage, id: ObjectId) {
    let object = &stage.objects[id];
    if object.is_on_stage {
        stage.presence.leaving.push(id);
    }
    if object.parent.is_none_or(|parent| stage.objects[parent].is_on_stage) {
        stage.presence.coming.push(id);
    }
}

pub(super) fn settle_departures(stage: &mut Stage) {
    while let Some(id) = stage.presence.leaving.pop() {
        spread(stage, id, false);
    }
}

pub(super) fn settle(stage: &mut Stage) {
    settle_departures(stage);
    for id in std::mem::take(&mut stage.presence.coming) {
        spread(stage, id, true);
    }
}

fn belongs_on_stage(stage: &Stage, id: ObjectId) -> bool {
    let object = &stage.objects[id];
    !object.is_withheld
        && !object.is_withheld_by_group
        && object.parent.is_none_or(|parent| stage.objects[parent].is_on_stage)
}

/// Parents come first.
fn spread(stage: &mut Stage, id: ObjectId, is_coming: bool) {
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
