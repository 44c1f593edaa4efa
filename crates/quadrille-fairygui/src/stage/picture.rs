//! Images and movie clips, on their own or in a loader.

use std::time::Duration;

use quadrille_draw::{Color, Insets, Rect, TextureId};
use quadrille_scene::{Corner, Fill, Flip, Image, Node, Scene, SceneError, Side, Tiling};

use super::{ObjectId, Stage, gear, paint, paint::Leaf};
use crate::{
    format::{self, FillMethod, GearKind},
    library::Visual,
};

#[derive(Debug)]
pub(crate) struct Picture {
    pub(crate) settings: format::Picture,
    pub(super) visual: Option<Visual>,
    /// Where a loader shows it. Other pictures cover their object.
    area: Option<Rect>,
    /// How far into its clip it is.
    clock: Duration,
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
        let mut image = match self.visual.as_ref()? {
            Visual::Still(image) => image.clone(),
            Visual::Moving(clip) => {
                let last = clip.frames().len().checked_sub(1)?;
                let sprite = clip.sprite(self.settings.frame.min(last))?;
                (sprite.texture() != TextureId::default()).then(|| Image::from(sprite))?
            }
        };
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

fn scene_fill(fill: format::Fill) -> Fill {
    use Corner::{BottomLeft, BottomRight, TopLeft, TopRight};
    use Side::{Bottom, Left, Right, Top};
    let (origin, amount) = (usize::from(fill.origin % 4), fill.amount);
    let (side, is_far) = ([Top, Bottom, Left, Right][origin], origin % 2 == 1);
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
    visual: Option<Visual>,
) {
    stage
        .pictures
        .insert(id, Picture { settings, visual: None, area: None, clock: Duration::ZERO });
    set_visual(stage, id, visual);
}

pub(super) fn set_visual(stage: &mut Stage, id: ObjectId, visual: Option<Visual>) {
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

fn note_playback(stage: &mut Stage, id: ObjectId) {
    let picture = &stage.pictures[id];
    if picture.settings.is_playing && matches!(picture.visual, Some(Visual::Moving(_))) {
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

/// Returns whether the object has a fill.
pub(crate) fn set_fill_amount(stage: &mut Stage, id: ObjectId, amount: f32) -> bool {
    let fill = stage.pictures.get_mut(id).and_then(|picture| picture.settings.fill.as_mut());
    let Some(fill) = fill else { return false };
    if std::mem::replace(&mut fill.amount, amount) != amount {
        stage.repaint(id);
    }
    true
}

/// Returns whether any clip is playing.
pub(crate) fn advance_clips(stage: &mut Stage, elapsed: Duration) -> bool {
    let playing = std::mem::take(&mut stage.playing);
    for &id in &playing {
        let picture = &mut stage.pictures[id];
        let Some(Visual::Moving(clip)) = &picture.visual else { continue };
        picture.clock = picture.clock.saturating_add(elapsed);
        let frame = clip.frame_at(picture.clock);
        if std::mem::replace(&mut picture.settings.frame, frame) != frame {
            stage.repaint(id);
        }
    }
    stage.playing = playing;
    !stage.playing.is_empty()
}

pub(super) fn paint_picture(stage: &mut Stage, id: ObjectId) -> Result<(), SceneError> {
    let picture = &stage.pictures[id];
    let area = picture.area.unwrap_or(Rect::from_size(stage.objects[id].size));
    let leaf = Leaf { position: area.min, color: picture.settings.color };
    let content = picture.image().map(|image| (image.with_size(area.size()), leaf));
    paint::paint_leaf(stage, id, content, Node::image, Scene::set_image)
}
