//! The fields that name a sprite, and those that name several to show in turn.

use std::time::Duration;

use quadrille_draw::{Rect, Texture};
use quadrille_scene::{Animation, Image, Sprite, Turn};
use serde::Deserialize;

use super::{
    Reader,
    values::{Numbers, Optionally, Whole, look_up, names},
};
use crate::{
    Atlas,
    json::{Either, suggest},
};

const DEFAULT_INTERVAL: Duration = Duration::from_millis(100);

/// The field at fault, and why.
pub(super) type Refusal = (&'static str, String);

names!(TurnName for Turn { None, Clockwise, CounterClockwise });

#[derive(Clone, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct SpriteFields {
    pub(super) texture: Option<String>,
    pub(super) region: Option<Numbers<4>>,
    pub(super) turn: Option<TurnName>,
    pub(super) trim: Option<TrimFields>,
    pub(super) atlas: Option<String>,
    pub(super) sprite: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct TrimFields {
    offset: Numbers<2>,
    size: Numbers<2>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct AnimationFields {
    name: Option<String>,
    frames: Option<Vec<Either<String, FrameFields>>>,
    interval: Option<Seconds>,
    swing: Option<bool>,
    repeat_delay: Option<Seconds>,
    loops: Option<Whole<1, { u32::MAX }>>,
    time: Option<Seconds>,
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct FrameFields {
    sprite: Option<String>,
    region: Option<Numbers<4>>,
    duration: Option<Seconds>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "f64")]
struct Seconds(#[cfg_attr(test, schemars(with = "f64"))] Duration);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        let refusal = |_| format!("{seconds} is not a number of seconds from 0 on");
        Duration::try_from_secs_f64(seconds).map(Self).map_err(refusal)
    }
}

/// An animation, and how far it has played at time 0.
#[derive(Debug)]
pub(super) struct Playing {
    animation: Animation,
    head_start: Duration,
}

impl Playing {
    pub(super) fn sprite_at(&self, time: Duration) -> Option<Sprite> {
        self.animation.sprite_at(time.saturating_add(self.head_start))
    }
}

impl Reader<'_> {
    pub(super) fn sprite(&self, fields: &SpriteFields) -> Result<Sprite, Refusal> {
        let SpriteFields { texture, region, turn, trim, atlas, sprite } = fields;
        let is_described =
            texture.is_some() || region.is_some() || turn.is_some() || trim.is_some();
        match (self.atlas_of(fields)?, sprite) {
            (Some(_), _) if is_described => Err((
                "atlas",
                "it takes the place of `texture`, `region`, `turn` and `trim`".into(),
            )),
            (Some(found), Some(name)) => found.sprite(name).ok_or_else(|| {
                let atlas = atlas.as_deref().unwrap_or_default();
                let advice = match found.missing_sheets() {
                    [] => suggest(name, found.names()),
                    [sheet, ..] => format!("; its linked sheet {} was not found", sheet.display()),
                };
                ("sprite", format!("`{atlas}` has no `{name}`{advice}"))
            }),
            (Some(_), None) => Err(("atlas", "name a `sprite` of it".into())),
            (None, Some(_)) => Err(("sprite", "name its `atlas`".into())),
            (None, None) => {
                let name = texture
                    .as_ref()
                    .ok_or(("texture", "name one, or an `atlas` and a `sprite`".into()))?;
                let id = *look_up(&self.names.textures, name, "textures")
                    .map_err(|cause| ("texture", cause))?;
                let whole = Rect::from_size(
                    self.scene.texture(id).map(Texture::uv_size).unwrap_or_default(),
                );
                Ok(Sprite::new(id, region.map_or(whole, |region| region.0.into()))
                    .with(*turn, |sprite, turn| sprite.with_turn(turn.into()))
                    .with(*trim, |sprite, trim| sprite.with_trim(trim.offset.0, trim.size.0)))
            }
        }
    }

    /// The sprite, with the borders that its atlas gives it.
    pub(super) fn sliced_sprite(&self, fields: &SpriteFields) -> Result<Image, Refusal> {
        let sprite = self.sprite(fields)?;
        let entry = self.atlas_of(fields)?.zip(fields.sprite.as_ref());
        Ok(entry.and_then(|(atlas, name)| atlas.image(name)).unwrap_or(sprite.into()))
    }

    /// Each frame is the node's own sprite, with another name or region.
    pub(super) fn animation(
        &mut self,
        fields: AnimationFields,
        own: &SpriteFields,
    ) -> Result<Playing, String> {
        let interval = fields.interval.map_or(DEFAULT_INTERVAL, |interval| interval.0);
        let frame = |frame: Either<String, FrameFields>| {
            let FrameFields { sprite, region, duration } = match frame {
                Either::Short(name) => FrameFields { sprite: Some(name), ..FrameFields::default() },
                Either::Long(fields) => fields,
            };
            let sprite = self.sprite(&SpriteFields { sprite, region, ..own.clone() });
            let sprite = sprite.map_err(|(field, cause)| format!("frames: {field}: {cause}"))?;
            Ok((sprite, duration.map_or(interval, |duration| duration.0)))
        };
        let animation = match (fields.name, fields.frames) {
            (None, Some(frames)) => {
                Animation::new(frames.into_iter().map(frame).collect::<Result<Vec<_>, String>>()?)
            }
            (Some(name), None) => self.named_animation(own, name, interval)?,
            _ => return Err("give either `frames` or a `name`".into()),
        };
        let animation = animation
            .with(fields.swing, Animation::with_swing)
            .with(fields.repeat_delay, |animation, delay| animation.with_repeat_delay(delay.0))
            .with(fields.loops, |animation, loops| animation.with_loops(loops.0));
        Ok(Playing { animation, head_start: fields.time.map_or(Duration::ZERO, |time| time.0) })
    }

    fn named_animation(
        &mut self,
        own: &SpriteFields,
        name: String,
        interval: Duration,
    ) -> Result<Animation, String> {
        let key = (own.atlas.clone().ok_or("a `name` needs an `atlas`")?, name, interval);
        if let Some(known) = self.named_animations.get(&key) {
            return Ok(known.clone());
        }
        let (atlas, name) = (look_up(&self.names.atlases, &key.0, "atlases")?, &key.1);
        let animation = atlas.animation(name, interval).ok_or_else(|| {
            format!("the atlas has no animation `{name}`, and no sprites such as `{name}_1`")
        })?;
        let bytes = animation.frames().len() * size_of::<(Sprite, [Duration; 2])>();
        self.budget.charge(self.source.path, bytes as u64).map_err(|error| error.to_string())?;
        Ok(self.named_animations.entry(key).or_insert(animation).clone())
    }

    fn atlas_of(&self, fields: &SpriteFields) -> Result<Option<&Atlas>, Refusal> {
        let atlas = fields.atlas.as_ref().map(|name| look_up(&self.names.atlases, name, "atlases"));
        atlas.transpose().map_err(|cause| ("atlas", cause))
    }
}
