//! Sounds, which come out as events.

use super::{ObjectId, Stage, construct};
use crate::{
    Event,
    format::{ItemData, Settings, Sound, Str},
};

#[derive(Debug)]
pub(super) struct Sounds {
    click: Sound,
    /// The URLs of the sounds for coming on stage and for leaving it.
    stage: [Str; 2],
}

fn sounds_of(stage: &mut Stage, id: ObjectId) -> &mut Sounds {
    stage.sounds.get_or_insert(id, || Sounds {
        click: Sound { url: Str::default(), volume: 1.0 },
        stage: Default::default(),
    })
}

pub(super) fn set_stage_sounds(stage: &mut Stage, id: ObjectId, urls: &[Str; 2]) {
    if urls.iter().any(|url| !url.is_empty()) {
        sounds_of(stage, id).stage = urls.clone();
    }
}

pub(super) fn set_click_sound(stage: &mut Stage, id: ObjectId, sound: &Sound) {
    if !sound.url.is_empty() || sound.volume != 1.0 {
        sounds_of(stage, id).click = sound.clone();
    }
}

pub(super) fn apply_settings(stage: &mut Stage, id: ObjectId, settings: &Settings) {
    if let Some(url) = settings.sound.as_ref().filter(|url| !url.is_empty()) {
        sounds_of(stage, id).click.url = url.clone();
    }
    if let Some(volume) = settings.volume {
        sounds_of(stage, id).click.volume = volume;
    }
}

pub(super) fn play_for_stage(stage: &mut Stage, id: ObjectId, is_coming: bool) {
    if let Some(sounds) = stage.sounds.get(id) {
        play(stage, id, &Sound { url: sounds.stage[usize::from(!is_coming)].clone(), volume: 1.0 });
    }
}

pub(super) fn play_for_click(stage: &mut Stage, id: ObjectId) {
    let mut sound = stage
        .sounds
        .get(id)
        .map_or(Sound { url: Str::default(), volume: 1.0 }, |sounds| sounds.click.clone());
    if sound.url.is_empty() && stage.objects[id].kind == crate::ObjectKind::Button {
        sound.url = stage.settings.button_sound.as_str().into();
    }
    play(stage, id, &sound);
}

pub(super) fn play(stage: &mut Stage, id: ObjectId, sound: &Sound) {
    if sound.url.is_empty() || !stage.spend(id, sound.url.len()) {
        return;
    }
    let asset =
        stage.library.resolve(&sound.url).filter(|asset| matches!(asset.data, ItemData::Sound));
    match asset.and_then(|asset| asset.path()) {
        Some(file) if stage.spend(id, file.as_os_str().len()) => {
            stage.router.report(Event::Sound { file, volume: sound.volume.clamp(0.0, 1.0) })
        }
        Some(_) => {}
        None => construct::warn_missing(stage, id, &sound.url),
    }
}
