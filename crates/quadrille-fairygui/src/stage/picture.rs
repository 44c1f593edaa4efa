//! Images and movie clips, on their own or in a loader.

use std::time::Duration;

use quadrille_draw::{Color, Insets, Rect, TextureId};
use quadrille_scene::{Corner, Fill, Flip, Image, Node, Scene, SceneError, Side, Tiling};

use super::{ObjectId, Stage, gear, paint, paint::Leaf};
use crate::{
    format::{self, FillMethod, GearKind},
    library::{Source, Visual},
};

#[derive(Debug)]
pub(crate) struct Picture {
    pub(crate) settings: format::Picture,
    pub(super) source: Option<Source>,
    visual: Option<Visual>,
    /// Where in its box a loader shows the picture. Other pictures fill their object's box.
    area: Option<Rect>,
    /// How far the clip has played.
    clock: Duration,
    /// How fast the clock runs. A transition sets this.
    speed: f32,
}

impl Picture {
    /// Sets the clock to the start of the frame that the settings name.
    pub(super) fn seek(&mut self) {
        if let Some(Visual::Moving(clip)) = &self.visual {
            let frame = self.settings.frame.min(clip.frames().len().saturating_sub(1));
            self.clock = clip.frames().take(frame).map(|(_, duration)| duration).sum();
        }
    }

    fn image(&self) -> Option<Image> {
        let mut image = frame_of(self.visual.as_ref()?, self.settings.frame)?;
        if let Some(fill) = self.settings.fill {
            let stretched = image.with_nine_slice(Insets::ZERO).with_tiling(Tiling::NONE);
            image = stretched.with_fill(scene_fill(fill));
        }
        Some(match self.settings.flip {
            [false, false] => image,
            [true, false] => image.with_flip(Flip::Horizontal),
            [false, true] => image.with_flip(Flip::Vertical),
            [true, true] => image.with_flip(Flip::Both),
        })
    }
}

/// A frame of a clip, or else the image. None for a blank frame.
pub(super) fn frame_of(visual: &Visual, frame: usize) -> Option<Image> {
    match visual {
        Visual::Still(image) => Some(image.clone()),
        Visual::Moving(clip) => {
            let sprite = clip.sprite(frame.min(clip.frames().len().checked_sub(1)?))?;
            (sprite.texture() != TextureId::default()).then(|| Image::from(sprite))
        }
    }
}

fn scene_fill(fill: format::Fill) -> Fill {
    use Corner::{BottomLeft, BottomRight, TopLeft, TopRight};
    use Side::{Bottom, Left, Right, Top};
    let origin = usize::from(fill.origin % 4);
    let amount = fill.amount;
    let side = [Top, Bottom, Left, Right][origin];
    let is_far = origin % 2 == 1;
    let radial = match fill.method {
        FillMethod::Horizontal => return Fill::linear(if is_far { Right } else { Left }, amount),
        FillMethod::Vertical => return Fill::linear(if is_far { Bottom } else { Top }, amount),
        FillMethod::Radial90 => {
            Fill::radial_90([TopLeft, TopRight, BottomLeft, BottomRight][origin], amount)
        }
        FillMethod::Radial180 => Fill::radial_180(side, amount),
        FillMethod::Radial360 => Fill::radial_360(side, amount),
    };
    radial.with_clockwise(fill.is_clockwise)
}

pub(super) fn add_picture(
    stage: &mut Stage,
    id: ObjectId,
    settings: format::Picture,
    source: Option<Source>,
) {
    stage.pictures.insert(
        id,
        Picture {
            settings,
            source: None,
            visual: None,
            area: None,
            clock: Duration::ZERO,
            speed: 1.0,
        },
    );
    set_source(stage, id, source);
}

/// Reloads every picture, after the view's scale has chosen other `@2x` variants.
pub(super) fn reload_all(stage: &mut Stage) {
    for id in Vec::from_iter(stage.pictures.iter().map(|(id, _)| id)) {
        set_source(stage, id, stage.pictures[id].source.clone());
    }
}

pub(super) fn set_source(stage: &mut Stage, id: ObjectId, source: Option<Source>) {
    let visual = source.as_ref().and_then(|source| stage.library.visual(source));
    stage.pictures[id].source = source;
    if let Some(Visual::Moving(clip)) = &visual {
        stage.spend(id, clip.frames().len());
    }
    stage.pictures[id].visual = visual;
    stage.pictures[id].seek();
    note_playback(stage, id);
    stage.repaint(id);
}

pub(super) fn set_tint(stage: &mut Stage, id: ObjectId, color: Color) {
    stage.pictures[id].settings.color = color;
    stage.repaint(id);
}

pub(super) fn set_area(stage: &mut Stage, id: ObjectId, area: Rect) {
    stage.pictures[id].area = Some(area);
    stage.repaint(id);
}

pub(super) fn note_playback(stage: &mut Stage, id: ObjectId) {
    let Some(picture) = stage.pictures.get(id) else { return };
    if picture.settings.is_playing
        && picture.speed > 0.0
        && stage.objects[id].is_on_stage
        && matches!(picture.visual, Some(Visual::Moving(_)))
    {
        stage.playing.insert(id);
    } else {
        stage.playing.remove(&id);
    }
}

pub(crate) fn set_playback(
    stage: &mut Stage,
    id: ObjectId,
    is_playing: Option<bool>,
    frame: Option<usize>,
) {
    let Some(picture) = stage.pictures.get_mut(id) else { return };
    picture.settings.is_playing = is_playing.unwrap_or(picture.settings.is_playing);
    if let Some(frame) = frame {
        picture.settings.frame = frame;
        picture.seek();
        stage.repaint(id);
    }
    note_playback(stage, id);
    gear::record_gear(stage, id, GearKind::Animation);
}

/// Sets how much of a picture shows, and returns whether it has a fill method.
pub(crate) fn set_fill_amount(stage: &mut Stage, id: ObjectId, amount: f32) -> bool {
    let fill = stage.pictures.get_mut(id).and_then(|picture| picture.settings.fill.as_mut());
    let Some(fill) = fill else { return false };
    if std::mem::replace(&mut fill.amount, amount) != amount {
        stage.repaint(id);
    }
    true
}

pub(super) fn set_speed(stage: &mut Stage, id: ObjectId, speed: f32) {
    if let Some(picture) = stage.pictures.get_mut(id) {
        picture.speed = speed;
    }
    note_playback(stage, id);
}

pub(super) fn advance_clips(stage: &mut Stage, elapsed: Duration) {
    let playing = std::mem::take(&mut stage.playing);
    for &id in &playing {
        let seconds = elapsed.as_secs_f64() * f64::from(stage.pictures[id].speed);
        advance_clip(stage, id, Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    }
    stage.playing = playing;
}

pub(super) fn advance_clip(stage: &mut Stage, id: ObjectId, elapsed: Duration) {
    let Some(Picture { visual: Some(Visual::Moving(clip)), clock, settings, .. }) =
        stage.pictures.get_mut(id)
    else {
        return;
    };
    *clock = clock.saturating_add(elapsed);
    let frame = clip.frame_at(*clock);
    if std::mem::replace(&mut settings.frame, frame) != frame {
        stage.repaint(id);
    }
}

pub(super) fn paint_picture(stage: &mut Stage, id: ObjectId) -> Result<(), SceneError> {
    let picture = &stage.pictures[id];
    let area = picture.area.unwrap_or(Rect::from_size(stage.objects[id].size));
    let leaf = Leaf { position: area.min, color: picture.settings.color };
    let content = picture.image().map(|image| (image.with_size(area.size()), leaf));
    paint::paint_leaf(stage, id, content, Node::image, Scene::set_image)
}
