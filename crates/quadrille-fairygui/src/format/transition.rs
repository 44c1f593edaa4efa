//! Transitions: keys on a timeline, each of which sets or tweens one property of one object.

use std::sync::Arc;

use quadrille_draw::glam::{Vec2, Vec4};
use quadrille_ui::Repeat;

use super::{
    Easing, Phrase, Route, Sound, Str, Timing,
    cursor::{Blocks, Cursor, Result},
    timing::read_times,
};

#[derive(Clone, Debug)]
pub(crate) struct Transition {
    pub(crate) name: Str,
    /// Whether its targets stay shown while it plays, whatever their display gears say.
    pub(crate) locks_display: bool,
    pub(crate) plays_off_stage: bool,
    pub(crate) finishes_off_stage: bool,
    /// If the transition plays on coming on stage: how often, and after what delay.
    pub(crate) auto_play: Option<(Repeat, f32)>,
    pub(crate) keys: Vec<Key>,
}

#[derive(Clone, Debug)]
pub(crate) struct Key {
    pub(crate) time: f32,
    /// The index of a child, or none for the component.
    pub(crate) target: Option<usize>,
    pub(crate) label: Str,
    pub(crate) action: KeyAction,
    /// Only a [`KeyAction::Set`] can have a tween.
    pub(crate) tween: Option<KeyTween>,
}

#[derive(Clone, Debug)]
pub(crate) struct KeyTween {
    pub(crate) timing: Timing,
    pub(crate) end_label: Str,
    pub(crate) end: Numbers,
    /// A path of offsets from the start value. If there is one, `end` is not used.
    pub(crate) route: Option<Arc<Route>>,
}

#[derive(Clone, Debug)]
pub(crate) enum KeyAction {
    Set(Property, Numbers),
    /// `names` are a skeleton's animation and skin.
    Animation {
        is_playing: bool,
        frame: Option<usize>,
        names: [Option<Str>; 2],
    },
    Visible(bool),
    Sound(Sound),
    /// Plays a nested transition, or stops it if `repeat` is zero times.
    Play {
        transition: Str,
        repeat: Repeat,
    },
    Shake {
        amplitude: f32,
        duration: f32,
    },
    /// The game's own text is plain, and the designer's is markup.
    Text {
        text: Phrase,
        is_plain: bool,
    },
    Icon(Str),
}

/// What can be tweened, as up to four numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Property {
    Position,
    Size,
    Scale,
    Pivot,
    Skew,
    Alpha,
    Rotation,
    Color,
    /// Brightness, contrast, saturation and hue.
    Filter,
    /// How far a progress bar has come from its earlier value. No key has it.
    Progress,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbers {
    pub(crate) values: Vec4,
    /// Whether x is given, and whether y is.
    pub(crate) axes: [bool; 2],
    /// Whether a position is a fraction of the component's size.
    pub(crate) is_percent: bool,
}

impl From<Vec4> for Numbers {
    fn from(values: Vec4) -> Self {
        Self { values, axes: [true; 2], is_percent: false }
    }
}

impl Transition {
    pub(super) fn read(at: &mut Cursor<'_>) -> Result<Self> {
        let name = at.string()?;
        Self::read_named(at, name.clone())
            .map_err(|error| error.within(format_args!("transition `{name}`")))
    }

    fn read_named(at: &mut Cursor<'_>, name: Str) -> Result<Self> {
        let options = at.i32()?;
        let plays_itself = at.bool()?;
        let repeat = read_times(at)?;
        let delay = at.f32()?;
        Ok(Self {
            name,
            locks_display: options & 1 != 0,
            plays_off_stage: options & 2 != 0,
            finishes_off_stage: options & 4 != 0,
            auto_play: plays_itself.then_some((repeat, delay)),
            keys: at.records(|at| Key::read(&at.blocks()?))?.into_iter().flatten().collect(),
        })
    }

    /// The time that reverse play is mirrored in. Repeats, shakes and nested transitions do not count.
    pub(crate) fn length(&self) -> f32 {
        self.keys.iter().map(Key::end_time).fold(0.0, f32::max)
    }
}

impl Key {
    /// None for an unknown action.
    fn read(blocks: &Blocks<'_>) -> Result<Option<Self>> {
        let mut head = blocks.require(0)?;
        let number = head.u8()?;
        let time = head.f32()?.max(0.0);
        let target = head.index()?;
        let label = head.string()?;
        let is_tweened = head.bool()?;
        let Some(action) = KeyAction::read(number, &mut blocks.require(2)?)? else {
            return Ok(None);
        };
        let tween = match action {
            KeyAction::Set(property, _) if is_tweened && property != Property::Pivot => {
                Some(KeyTween::read(blocks, property)?)
            }
            _ => None,
        };
        Ok(Some(Self { time, target, label, action, tween }))
    }

    /// When the first run of the key's tween ends, or the key's own time if it has no tween.
    pub(crate) fn end_time(&self) -> f32 {
        self.time + self.tween.as_ref().map_or(0.0, |tween| tween.timing.duration)
    }
}

impl KeyTween {
    fn read(blocks: &Blocks<'_>, property: Property) -> Result<Self> {
        let mut head = blocks.require(1)?;
        let mut tail = blocks.require(3)?;
        let duration = head.f32()?.max(0.0);
        let ease = head.u8()?;
        let repeat = u32::try_from(head.i32()?)
            .map_or(Repeat::Forever, |repeats| Repeat::Times(repeats + 1));
        let yoyo = head.bool()?;
        let end_label = head.string()?;
        let end = Numbers::read(property, &mut tail)?;
        let route = tail.since(2, Route::read)?;
        let timing = Timing { easing: Easing::read(ease, &mut tail)?, duration, repeat, yoyo };
        Ok(Self {
            timing,
            end_label,
            end,
            route: route.filter(|_| property == Property::Position).map(Arc::new),
        })
    }
}

impl KeyAction {
    fn read(number: u8, at: &mut Cursor<'_>) -> Result<Option<Self>> {
        let set = |property: Property, at: &mut Cursor<'_>| {
            Ok(Self::Set(property, Numbers::read(property, at)?))
        };
        Ok(Some(match number {
            0 => set(Property::Position, at)?,
            1 => set(Property::Size, at)?,
            2 => set(Property::Scale, at)?,
            3 => set(Property::Pivot, at)?,
            4 => set(Property::Alpha, at)?,
            5 => set(Property::Rotation, at)?,
            6 => set(Property::Color, at)?,
            7 => Self::Animation {
                is_playing: at.bool()?,
                frame: usize::try_from(at.i32()?).ok(),
                names: at.since(6, |at| Ok([at.nullable()?, at.nullable()?]))?,
            },
            8 => Self::Visible(at.bool()?),
            9 => Self::Sound(Sound::read(at)?),
            10 => Self::Play { transition: at.string()?, repeat: read_times(at)? },
            11 => Self::Shake { amplitude: at.f32()?, duration: at.f32()?.max(0.0) },
            12 => set(Property::Filter, at)?,
            13 => set(Property::Skew, at)?,
            14 => Self::Text { text: (*at.string()?).into(), is_plain: false },
            15 => Self::Icon(at.string()?),
            _ => return Ok(None),
        }))
    }
}

impl Numbers {
    fn read(property: Property, at: &mut Cursor<'_>) -> Result<Self> {
        let pair = |at: &mut Cursor<'_>| Ok(Vec4::from((at.pair()?, Vec2::ZERO)));
        Ok(match property {
            Property::Position | Property::Size => Self {
                axes: [at.bool()?, at.bool()?],
                values: pair(at)?,
                is_percent: property == Property::Position && at.since(2, Cursor::bool)?,
            },
            // These also store a flag for each axis, which has no effect.
            Property::Pivot | Property::Skew => at.take(2).and_then(|_| pair(at))?.into(),
            Property::Scale => pair(at)?.into(),
            Property::Alpha | Property::Rotation | Property::Progress => {
                Vec4::splat(at.f32()?).into()
            }
            Property::Color => at.color()?.to_vec4().into(),
            Property::Filter => Vec4::from(at.four()?).into(),
        })
    }
}
